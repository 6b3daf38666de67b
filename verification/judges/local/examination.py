"""Examines one claim: a quick reading first, then wider ones for as long as it stays in doubt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from verification.judges.local import contrasts, hypotheses
from verification.judges.local.premises import within, write_premise
from verification.judges.local.search import Search
from verification.judges.local.support import Scales, Support
from verification.judges.protocol import Claim
from verification.passages.corpus import Passage

_NEAR, _WIDE, _NARROW = 75, 210, 35  # words in a premise
_SETTLED = 2.0  # log odds past which more reading changes nothing
_DOUBTFUL = 0.0
_HOPELESS = -2.0


@dataclass(slots=True)
class Examination:
    claim: Claim
    search: Search
    hypothesis: str
    ranked: list[Passage]
    readings: list[Support] = field(default_factory=list)
    shown: list[Passage] = field(default_factory=list)  # the passages of the best reading
    by_draft: float | None = None  # against the draft's own confirmed sentences
    swap: Support | None = None
    reversal: Support | None = None

    @property
    def best(self) -> Support:
        return max(self.readings, key=lambda reading: reading.score)

    @property
    def settled(self) -> bool:
        return self.best.score >= _SETTLED

    @property
    def doubtful(self) -> bool:
        return self.best.score < _DOUBTFUL


def examine(claim: Claim, search: Search, scales: Scales) -> Examination:
    hypothesis = hypotheses.restated(claim)
    found = Examination(claim, search, hypothesis, search.ranked(hypothesis))
    workings = hypotheses.workings(claim, all_of_them=False)

    def read(words: int, wording: str, workings: Sequence[str], hastily: bool = False) -> None:
        passages = within(found.ranked, words)
        found.readings.append(scales.weigh(write_premise(passages, workings), wording, hastily=hastily))
        if found.best is found.readings[-1]:
            found.shown = passages

    read(_NEAR, hypothesis, workings, hastily=True)
    if claim.overruled and found.best.score < _HOPELESS:
        return found
    if not found.settled:
        read(_WIDE, hypothesis, workings)
    if found.doubtful and hypotheses.as_written(claim) != hypothesis:
        read(_NEAR, hypotheses.as_written(claim), hypotheses.workings(claim, all_of_them=True))
    if not found.settled:
        _contrast(found, scales)
    return found


def _contrast(found: Examination, scales: Scales) -> None:
    near, first = within(found.ranked, _NEAR), found.readings[0]

    def best_of(changed: Iterable[str], premise: str = first.premise) -> Support | None:
        promising = [text for text in changed if scales.glance(premise, text) > first.quick + 2]
        likeliest = max(promising, key=lambda text: scales.glance(premise, text), default=None)
        return scales.weigh(premise, likeliest) if likeliest else None

    swaps = contrasts.swaps(found.hypothesis, near)
    # The model cannot apply a correction. The rules have, so it reads the old value against the old words.
    for words, notice in contrasts.corrected_values(found.claim, found.search.corpus).items():
        with_old_value = [text for text, value in swaps.items() if value in words]
        old = best_of(with_old_value, write_premise([p for p in near if p.document is not notice]))
        if old and old.score > found.best.score:
            found.readings, found.shown = [old], near
            return
    found.swap = best_of(swaps)
    found.reversal = best_of(contrasts.reversals(found.hypothesis, near[:3]))


def read_in_context(found: Examination, neighbours: Sequence[str], scales: Scales) -> None:
    """A headline or a transition sums up sentences near it, and those have been confirmed already."""
    passages = within(found.ranked, _NARROW)
    premise = " ".join([*neighbours, write_premise(passages)])
    found.by_draft = scales.weigh(premise, hypotheses.as_written(found.claim)).score
