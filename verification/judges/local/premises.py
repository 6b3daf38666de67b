"""Writes passages out as a premise that stands on its own."""

from collections.abc import Iterable, Sequence
from email.utils import parseaddr

from verification.evidence import Document, PlaceKind
from verification.judges.protocol import Claim
from verification.passages.corpus import Corpus, Passage

_ENVELOPE = ("From:", "Date:", "To:", "Cc:", "Sent:")
_NOTE = 80  # words


def is_envelope(passage: Passage) -> bool:
    return passage.statement.startswith(_ENVELOPE) and any(
        place.kind is PlaceKind.HEADER for place in passage.document.places_at(*passage.span)
    )


def note_around(corpus: Corpus, passage: Passage) -> list[Passage]:
    """A passage with as much of its message as says what it is about."""
    around = [other for other in corpus.around(passage, 2, 1) if not is_envelope(other)]
    near = within(sorted(around, key=lambda other: abs(other.number - passage.number)), _NOTE)
    subject = [p for p in corpus.passages_of(passage.document)[:6] if p.statement.startswith("Subject:")]
    return list(dict.fromkeys([*subject[:1], *near]))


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


def write_premise(claim: Claim, passages: Sequence[Passage], workings: Iterable[str] = ()) -> str:
    """In source order, each under its speaker's name, since "we", "I" and "she said" depend on it."""
    parts, speaking = [], ""
    for passage in sorted(passages, key=lambda passage: passage.number):
        speaker = claim.speaker_of(passage)
        names_its_speaker = speaker and speaker.split()[-1] in passage.statement
        voice = speaker if speaker and not names_its_speaker else _sender(passage.document)
        if voice != speaking and not (names_its_speaker and not voice):
            parts.append(f"{voice or 'A document'} said:")
        speaking = voice
        parts.append(closed(passage.statement))
    return " ".join([*parts, *workings])


def _sender(document: Document) -> str:
    name = parseaddr(document.sender)[0] or document.sender.partition("<")[0].strip()
    return "" if "@" in name else name


def closed(statement: str) -> str:
    return statement + "." if statement[-1].isalnum() else statement
