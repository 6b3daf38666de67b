"""The judges, and the choice between them."""

import os
from typing import TYPE_CHECKING

from verification.errors import UnusableInput

if TYPE_CHECKING:
    from verification.judges.protocol import Judge

JUDGES = ("local", "claude")


def choose_judge(name: str | None, *, offline: bool) -> "Judge":
    """The judge asked for by name; else Claude where there is a key and a network; else the local one."""
    if not name:
        name = "claude" if os.environ.get("ANTHROPIC_API_KEY", "").strip() and not offline else "local"
    if name == "claude":
        from verification.judges.claude import ClaudeJudge

        return ClaudeJudge()
    if name == "local":
        from verification.judges.local import LocalJudge

        return LocalJudge()
    raise UnusableInput(f"There is no judge called {name!r}. Choose {' or '.join(JUDGES)}.")
