"""What every kind of email has in common: a header, a body in one or two forms, and attachments."""

import re
from dataclasses import replace
from datetime import datetime
from email.utils import format_datetime

from verification.evidence import PlaceKind
from verification.reading.flow import LINE, PARAGRAPH, Block, Flow, Tag, flatten, tidy
from verification.reading.part import Part
from verification.reading.threads import keep_thread

_ADDRESSES = re.compile(r"(?:https?://|mailto:|cid:|tel:)\S+|\[image: ")
_LIST_NUMBER = re.compile(r"(?m)^\d+\.(?: |$)")
_WORD = re.compile(r"[^\W_]+")


def sent_by(part: Part, sender: str, date: datetime | None) -> Part:
    return replace(part, sender=tidy(sender), date=date)


def keep_message(part: Part, subject: str, body: list[Block]) -> None:
    fields = {"From": part.sender, "Date": part.date and format_datetime(part.date), "Subject": tidy(subject)}
    header = [Block(f"{name}: {value}", joint=LINE) for name, value in fields.items() if value]
    flow = Flow()
    flow.extend(header, Tag(PlaceKind.HEADER, "Message header"))
    flow.extend(body)
    keep_thread(part.document(flow.blocks), part, len(flatten(header)), subject)


def merge_versions(shown: list[Block], other: list[Block], unseen: str = "") -> list[Block]:
    """The version that a mail program shows, and any paragraph that only the other version has.

    `unseen` is all the text of the shown version, so that what it hides does not come back this way.
    """
    if not shown and not unseen.strip():
        return other
    words = _words(flatten(shown)) + _words(unseen)
    letters, vocabulary, runs = "".join(words), set(words), set(_runs(words))
    found_in = {
        run: number for number, block in reversed(list(enumerate(shown))) for run in _runs(_words(block.text))
    }
    added: dict[int, list[Block]] = {}
    position = len(shown) - 1 if not found_in.keys() & set(_runs(_words(flatten(other)))) else -1
    for paragraph in _paragraphs(other):
        own = _words(_LIST_NUMBER.sub("", "\n".join(block.text for block in paragraph)))
        own_runs = _runs(own)
        position = max([position, *(found_in.get(run, -1) for run in own_runs[-2:])])
        repeated = vocabulary.issuperset(own) and len(set(own_runs) - runs) * 3 <= len(own_runs)
        if not repeated and "".join(own) not in letters:
            paragraph[0] = replace(paragraph[0], joint=paragraph[0].joint if position in added else PARAGRAPH)
            added.setdefault(position, []).extend(paragraph)
    # Each goes where it stood, so that in a forward it stays with its own sender.
    merged: list[Block] = []
    waiting = added.get(-1, [])
    for number, block in enumerate(shown):
        if waiting and block.joint in (LINE, PARAGRAPH) and " | " not in block.text:
            merged += waiting
            waiting, block = [], replace(block, joint=PARAGRAPH)
        merged.append(block)
        waiting += added.get(number, [])
    return merged + waiting


def _paragraphs(blocks: list[Block]) -> list[list[Block]]:
    """Cut also between lines that do not wrap, since some programs leave no blank line at all."""
    paragraphs: list[list[Block]] = []
    for block in blocks:
        last = paragraphs[-1][-1].text if paragraphs else ""
        ended = block.joint == LINE and (len(last) < 50 or last.endswith((".", "?", "!")))
        if block.joint == PARAGRAPH or not paragraphs or (ended and " | " not in last):
            paragraphs.append([])
        paragraphs[-1].append(block)
    return paragraphs


def _runs(words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(words, words[1:], words[2:], strict=False))


def _words(text: str) -> list[str]:
    return _WORD.findall(_ADDRESSES.sub(" ", text).casefold())
