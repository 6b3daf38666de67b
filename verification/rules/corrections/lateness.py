"""Whether one document may bring another up to date."""

from datetime import timedelta
from enum import IntEnum

from verification.evidence import Document
from verification.passages.selection import LONGEST_NOTE
from verification.rules.values.errata import is_correction

_STILL_NEWS = timedelta(days=45)


class Later(IntEnum):
    NO = 0
    PERHAPS = 1  # it has no date
    DATED = 2
    FOLLOW_UP = 3  # from the same sender, or it speaks of a correction


def how_much_later(note: Document, other: Document) -> Later:
    if note is other or note.text.count(" ") > LONGEST_NOTE:
        return Later.NO
    if note.date and other.date:
        seconds = note.date.timestamp() - other.date.timestamp()
        if not 0 < seconds <= _STILL_NEWS.total_seconds():
            return Later.NO
    if (note.date and note.sender and note.sender == other.sender) or is_correction(note.text):
        return Later.FOLLOW_UP
    return Later.DATED if note.date else Later.PERHAPS
