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
    words = _words(f"{flatten(shown)} {unseen}")
    letters, vocabulary = "".join(words), set(words)
    runs = set(zip(words, words[1:], words[2:], strict=False))
    paragraphs: list[list[Block]] = []
    for block in other:
        if block.joint == PARAGRAPH or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(block)
    merged = list(shown)
    for paragraph in paragraphs:
        own = _words(re.sub(r"^\d+\. ", "", flatten(paragraph)))
        own_runs = set(zip(own, own[1:], own[2:], strict=False))
        repeated = vocabulary.issuperset(own) and len(own_runs - runs) * 3 <= len(own_runs)
        if not repeated and "".join(own) not in letters:
            merged += paragraph
    return merged


def _words(text: str) -> list[str]:
    return _WORD.findall(_ADDRESSES.sub(" ", text).casefold())
