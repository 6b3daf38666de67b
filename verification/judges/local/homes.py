"""Finds where the evidence has each word of a claim, and whether that is in a later message."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from verification.evidence import Document
from verification.judges.local.hypotheses import Hypothesis
from verification.judges.local.premises import is_envelope
from verification.judges.protocol import Claim
from verification.passages.corpus import Corpus, Passage
from verification.rules.corrections.lateness import Later, how_much_later
from verification.rules.corrections.updates import Update
from verification.rules.values.numbers import CARDINALS
from verification.words import content_stems, stem

_NUMERALS = {stem(word): f"{value:g}" for word, value in CARDINALS.items()}
_SUFFIX = regex.compile(r"(?<=\d)(?:st|nd|rd|th|[ap]m?)$")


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

    def updates_to(self, index: int) -> list[Update]:
        """Those whose new value is this word."""
        origin = self._hypothesis.origins[index]
        return [u for u in self._claim.updates if not u.is_stale and u.span.overlaps(origin)]

    def latest(self, index: int) -> Passage | None:
        """Where something written after the retold passage has the word."""
        forms, retold = forms_in(self._hypothesis.words[index]), self.retold
        paired = [update.new.passage for update in self.updates_to(index)]
        # A note that gives only a new value may share too few words with the draft to be searched.
        unsearched = [
            passage
            for note in self._corpus.documents
            if any(map(str.isdigit, forms)) and how_much_later(note, retold.document) >= Later.DATED
            if self._shares_a_subject(note)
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

    def _shares_a_subject(self, note: Document) -> bool:
        return sum(not stem[0].isdigit() for stem in self._corpus.stems_of(note) & self.retold.stems) >= 2

    def lateness(self, home: Passage | None) -> Later:
        return how_much_later(home.document, self.retold.document) if home else Later.NO
