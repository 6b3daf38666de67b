"""Writes passages out as a premise that stands on its own."""

from collections.abc import Iterable, Sequence
from email.utils import parseaddr
from itertools import groupby

from verification.evidence import Document
from verification.passages.corpus import Passage


def within(passages: Iterable[Passage], words: int) -> list[Passage]:
    """The best passages that fit, and always the very best."""
    kept: list[Passage] = []
    for passage in passages:
        length = passage.statement.count(" ") + 1
        if length <= words or not kept:
            kept.append(passage)
            words -= length
        if words < 8:
            break
    return kept


def write_premise(passages: Sequence[Passage], workings: Iterable[str] = ()) -> str:
    """In source order, each message under its sender's name, since "we" and "I" depend on it."""
    parts = []
    for _, group in groupby(sorted(passages, key=lambda p: p.number), key=lambda p: id(p.document)):
        together = list(group)
        parts += [_byline(together[0].document), *(_closed(passage.statement) for passage in together)]
    return " ".join(filter(None, [*parts, *dict.fromkeys(workings)]))


def _byline(document: Document) -> str:
    name = parseaddr(document.sender)[0] or document.sender.partition("<")[0].strip()
    return f"{name} said:" if name and "@" not in name else ""


def _closed(statement: str) -> str:
    return statement + "." if statement[-1].isalnum() else statement
