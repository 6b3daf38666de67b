import pytest

from tests.support.claude_server import ClaudeServer


@pytest.fixture
def claude(monkeypatch):
    monkeypatch.delenv("DESK_CLAUDE_MODEL", raising=False)
    with ClaudeServer() as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        yield server
