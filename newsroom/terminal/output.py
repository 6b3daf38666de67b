"""Writing to a terminal. Drafts and sources are strangers' text, so nothing in them may act on it."""

import json
import os
import re
import shutil
import sys
import textwrap
from time import monotonic
from typing import Any

PASSED, HELD, FAILED = 0, 1, 2
BOLD, DIM, RED, GREEN, YELLOW = "1", "2", "1;31", "1;32", "1;33"

# Control characters, and the marks that reverse the direction of the text after them.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    return _ACTIVE.sub(lambda match: ascii(match.group())[1:-1], text.replace("\r\n", "\n"))


def say(text: str = "", style: str = "", *, indent: int = 0, wrap: bool = True) -> None:
    """Wrapped text is first put on one line, so that it cannot pose as a line of the report."""
    text, margin = harmless(text), " " * indent
    if wrap:
        width = max(40, min(shutil.get_terminal_size().columns, 110))
        lines = textwrap.wrap(
            " ".join(text.split()), width - indent, break_long_words=False, break_on_hyphens=False
        )
        text = "\n".join(lines)
    text = textwrap.indent(text, margin)
    coloured = style and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print(f"\x1b[{style}m{text}\x1b[0m" if coloured else text)


def complain(message: str) -> None:
    print(f"desk: {harmless(message)}", file=sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(value), flush=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class ProgressLine:
    """Progress on standard error: one line rewritten in a terminal, an occasional line in a log."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._shown_at = monotonic()
        self._seen: set[str] = set()

    def __call__(self, step: str, done: int, total: int) -> None:
        if step in self._seen and monotonic() - self._shown_at < (0.1 if self._live else 10):
            return
        self._seen.add(step)
        self._shown_at = monotonic()
        count = f" {done / total:.0%}" if total > 1000 else f" {done}/{total}" if total > 1 else ""
        line = harmless(f"{step}{count}")
        print(
            f"\r\x1b[K{line}" if self._live else line,
            end="" if self._live else "\n",
            file=sys.stderr,
            flush=True,
        )

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._live:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
