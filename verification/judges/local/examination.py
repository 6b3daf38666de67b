"""Examines one claim: a first reading, and more of them for the words that stay in doubt."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from verification.judges.local.calibration import Array, Fault, Probe
from verification.judges.local.homes import Homes
from verification.judges.local.hypotheses import Hypothesis, restated
from verification.judges.local.marks import mark_words
from verification.judges.local.premises import closed, note_around, within, write_premise
from verification.judges.local.scales import Reading, Scales
from verification.judges.local.search import Search
from verification.judges.protocol import Claim
from verification.passages.corpus import Corpus, Passage
from verification.rules.corrections.updates import Update

# Log odds of a fault. Outside these, more reading changes nothing.
_PLAIN, _HOPELESS = -1.5, 5.0
_WIDER = 140  # words
_MOST_UPDATES = 2


class Lately(NamedTuple):
    """The claim read against a later message alone."""

    passage: Passage
    words: list[int]  # those at issue
    reading: Reading
    update: Update | None = None


@dataclass(slots=True)
class Examination:
    claim: Claim
    hypothesis: Hypothesis
    search: Search
    corpus: Corpus
    homes: Homes
    ranked: list[Passage]
    shown: list[Passage]
    marks: dict[str, Array]
    premise: str
    probe: Probe = field(init=False)
    first: Reading = field(init=False)
    wider: list[Passage] = field(default_factory=list)
    second: Reading | None = None  # against other passages, and the draft's sound sentences beside it
    updated: Lately | None = None  # a later message has the doubted word
    outdated: list[Lately] = field(default_factory=list)  # a later message has another value

    def faults(self, reading: Reading) -> Array:
        """Log odds, for each word (row) and each fault that shows in such a reading (column)."""
        marked = np.column_stack(list(self.marks.values())) @ self.probe.by_mark
        return (reading.doubts + marked)[:, : Fault.REPLACED]

    def by_word(self, reading: Reading) -> Array:
        return np.logaddexp.reduce(self.faults(reading), axis=1)

    @property
    def risk(self) -> float:
        return float(np.logaddexp.reduce(self.by_word(self.first)))

    @property
    def doubted(self) -> int:
        return int(self.by_word(self.first).argmax())

    @property
    def is_sound(self) -> bool:
        return self.risk < 0 and not (self.claim.overruled or self.claim.doubts)


def prepare(claim: Claim, search: Search, corpus: Corpus, repeated: Container[str]) -> Examination:
    hypothesis = restated(claim)
    ranked = search.ranked(hypothesis.text)
    shown = search.with_homes(hypothesis.text, within(ranked, min(170, 55 + 3 * len(hypothesis.words))))
    homes = Homes(claim, hypothesis, list(dict.fromkeys([*ranked, *search.passages])), corpus)
    marks = mark_words(claim, hypothesis, search, homes, shown, repeated)
    premise = write_premise(claim, shown, hypothesis.workings)
    return Examination(claim, hypothesis, search, corpus, homes, ranked, shown, marks, premise)


def read_first(found: Examination, scales: Scales) -> None:
    found.probe, found.first = scales.probe, scales.weigh(found.premise, found.hypothesis.words)


def read_wider(found: Examination, neighbours: Sequence[str], scales: Scales) -> None:
    """The first premise may have lacked a passage; and a headline or a transition sums up its neighbours."""
    if _PLAIN < found.risk < _HOPELESS:
        homes = [home for home in found.homes.of(found.doubted)[:1] if home not in found.shown]
        unseen = [passage for passage in found.ranked[2:] if passage not in found.shown]
        found.wider = within(dict.fromkeys([*found.ranked[:2], *homes, *unseen]), _WIDER)
        premise = write_premise(found.claim, found.wider, found.hypothesis.workings)
        found.second = scales.weigh(" ".join([*map(closed, neighbours), premise]), found.hypothesis.words)


def read_updated(found: Examination, scales: Scales) -> None:
    """Shown an old value and its replacement together, the model finds the new one contradicted."""
    word = found.doubted
    if found.by_word(found.first)[word] > _PLAIN and (home := found.homes.latest(word)):
        found.updated = Lately(home, [word], _against_note(found, home, scales))


def read_outdated(found: Examination, scales: Scales) -> None:
    """And it finds the old one supported."""
    found.outdated = []
    for update in [update for update in found.claim.updates if update.is_stale][:_MOST_UPDATES]:
        words = [
            index for index, origin in enumerate(found.hypothesis.origins) if origin.overlaps(update.span)
        ]
        if words:
            home = update.new.passage
            found.outdated.append(Lately(home, words, _against_note(found, home, scales), update))


def _against_note(found: Examination, home: Passage, scales: Scales) -> Reading:
    premise = write_premise(found.claim, note_around(found.corpus, home))
    return scales.weigh(premise, found.hypothesis.words)
