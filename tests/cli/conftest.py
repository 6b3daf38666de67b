import json

import pytest

from newsroom.cli import main
from tests.support.claude_server import ClaudeServer


@pytest.fixture
def claude(monkeypatch, tmp_path):
    """An offline Desk in an empty folder, with Claude played by a server on loopback."""
    monkeypatch.chdir(tmp_path)
    with ClaudeServer() as server:
        for name, value in {**server.environment, "DESK_OFFLINE": "1"}.items():
            monkeypatch.setenv(name, value)
        yield server


class Printed:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def desk(claude, capsys):
    def desk(*arguments):
        judge = ["--judge", "claude"] if arguments[0] in ("check", "eval") else []
        try:
            status = main([*map(str, arguments), *judge])
        except SystemExit as stop:
            status = stop.code
        return Printed(status, *capsys.readouterr())

    return desk
