"""Finds where the evidence has each word of a claim, and whether that is in a later message."""

from collections.abc import Sequence
from datetime import timedelta
from enum import IntEnum
from functools import lru_cache

import regex

from verification.evidence import Document
from verification.judges.local.hypotheses import Hypothesis
from verification.judges.local.premises import is_envelope
from verification.judges.protocol import Claim
from verification.passages.corpus import Corpus, Passage
from verification.rules.values.errata import is_correction
from verification.rules.values.numbers import CARDINALS
from verification.words import content_stems, stem

LONGEST_NOTE = 260  # words
_STILL_NEWS = timedelta(days=45)
_NUMERALS = {stem(word): f"{value:g}" for word, value in CARDINALS.items()}
_SUFFIX = regex.compile(r"(?<=\d)(?:st|nd|rd|th|[ap]m?)$")


class Later(IntEnum):
    """How plainly one document updates another."""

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


@lru_cache(maxsize=4096)
def forms_in(text: str) -> frozenset[str]:
    """Stems, with one form for "7", "seven", "7th" and "7pm"."""
    return frozenset(_NUMERALS.get(each) or _SUFFIX.sub("", each) for each in content_stems(text))


class Homes:
    def __init__(
        self, claim: Claim, hypothesis: Hypothesis, field: Sequence[Passage], corpus: Corpus
    ) -> None:
        """`field` is the passages searched, best first."""
        self._claim, self._hypothesis, self._field, self._corpus = claim, hypothesis, field, corpus
        wording = {form for form in forms_in(hypothesis.text) if not form[0].isdigit()}
        # The passage that the claim retells, whatever values it gives.
        self.retold = max(field, key=lambda passage: len(wording & passage.stems))

    def of(self, index: int) -> list[Passage]:
        forms, origin = forms_in(self._hypothesis.words[index]), self._hypothesis.origins[index]
        located = {
            passage
            for known in self._claim.settled
            if known.span.overlaps(origin)
            for excerpt in known.evidence
            for passage in self._corpus.passages_in(excerpt)
        }
        return [p for p in self._field if p in located or (forms and forms <= forms_in(p.statement))]

    def latest(self, index: int) -> Passage | None:
        """Where something written after the retold passage has the word."""
        forms, retold = forms_in(self._hypothesis.words[index]), self.retold
        paired = [
            update.new.passage
            for update in self._claim.updates
            if not update.is_stale and update.span.overlaps(self._hypothesis.origins[index])
        ]
        # A note that gives only a new value may share no other word with the draft.
        unsearched = [
            passage
            for note in self._corpus.documents
            if any(map(str.isdigit, forms)) and how_much_later(note, retold.document) >= Later.DATED
            for passage in self._corpus.passages_of(note)
            if forms <= forms_in(passage.statement) and not is_envelope(passage)
        ]
        homes = [
            home
            for home in (*paired, *self.of(index), *unsearched)
            if home in paired
            or self.lateness(home)
            or (home.document is retold.document and home.number > retold.number)
        ]
        return max(homes, key=self.lateness, default=None)

    def lateness(self, home: Passage) -> Later:
        return how_much_later(home.document, self.retold.document)
