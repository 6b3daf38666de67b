"""What every kind of sum shares: which operands are tried, and how surely a result belongs to the claim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from verification.passages.corpus import Passage
from verification.rules.figures.agreement import Fit, fit
from verification.rules.figures.operands import Operand, togetherness
from verification.rules.values.bounds import Bound
from verification.rules.values.numbers import equal, significant_digits
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.sightings import Printed, Stated
from verification.rules.values.survey import Survey

TRIED = 16  # the most operands that are tried together


@dataclass(frozen=True, slots=True)
class Derivation:
    value: float  # in the printed figure's unit
    working: str
    passages: tuple[Passage, ...]
    strength: float  # how surely the operands belong to the claim, on the scale of `Survey.affinity`
    operands: tuple[Stated[Quantity], ...] = ()
    direction: int = 0
    cued: bool = True  # the draft's wording calls for this kind of sum


class Reckoning:
    """The operands open to one printed figure."""

    def __init__(self, survey: Survey, printed: Printed[Quantity], operands: Sequence[Operand]) -> None:
        self.printed = printed
        self.target = printed.mention
        self.text = printed.sentence.text
        self.operands = operands
        self.in_draft = survey.figures
        self.corpus = survey.corpus
        self.single = [operand for operand in self.operands if not operand.is_total]

    @property
    def _tolerance(self) -> float:
        """Of many sums some come near any figure, so a sum must come nearer than a stated value."""
        if self.target.bound in (Bound.AT_LEAST, Bound.AT_MOST):
            return 0.01
        if self.target.dimension in ("share", "multiple"):
            return 0.1 if self.target.value > 1 else 1
        return 0.07 if self.target.bound else 0.01

    def _gives(self, value: float, used: Sequence[Operand] = ()) -> bool:
        """A sum whose answer is one of its own operands, give or take rounding, shows nothing."""
        if fit(self.target, value) < Fit.ROUNDED:
            return False
        if self.target.form is Form.NUMBER and abs(value - self.target.value) > self._tolerance * value:
            return False
        return equal(value, self.target.value) or all(fit(self.target, o.value) < Fit.ROUNDED for o in used)

    def _pairs(self, operands: Sequence[Operand]) -> Iterator[tuple[Operand, Operand]]:
        single = [operand for operand in operands if not operand.is_total]
        totals = [operand for operand in operands if operand.is_total]
        totals = sorted(totals, key=lambda total: not total.in_draft)[: TRIED // 2]
        # A whole or a baseline is often stated far from the claim, so the closest few meet many more.
        far = list(product(single[:3], single[TRIED : TRIED * 4]))
        for one, other in [
            *permutations([*single[:TRIED], *totals], 2),
            *far,
            *(pair[::-1] for pair in far),
        ]:
            if one.value != other.value and not (one.is_total and other.is_total and one.shares_parts(other)):
                yield one, other

    def _derived(
        self, value: float, working: str, used: Sequence[Operand], *, cued: bool, direction: int = 0
    ) -> Derivation:
        """Operands belong to the claim when each is tied to it, or stands beside one that is."""
        anchor = max(used, key=lambda operand: operand.tie)
        beside = [togetherness(operand.stated.passage, anchor.stated.passage) for operand in used]
        # What the draft prints elsewhere is part of the story, wherever the evidence has it.
        beside = [
            max(near, 0.6 * (o.value > 12 and o.value in self.in_draft))
            for o, near in zip(used, beside, strict=True)
        ]
        strength = min(max(o.tie, anchor.tie * near) for o, near in zip(used, beside, strict=True))
        strength *= 2.0 if cued else 0.5
        if value <= 12 and not self.target.unit:
            strength *= 0.6
        if equal(value, self.target.value):
            # The more digits that come out right, the less likely it is chance.
            strength += (0.6 if cued else 0.3) * min(beside) * (len(significant_digits(value)) - 1)
        elif not self.target.bound and self.target.dimension != "share":
            strength *= 0.7
        if cued and (len(used) > 1 or used[0].is_total) and min(beside) > 0.8 and value > 12:
            strength = max(strength, 0.45)
        stated = tuple(part for operand in used for part in operand.parts)
        return Derivation(value, working, tuple(s.passage for s in stated), strength, stated, direction, cued)


def order_of(earlier: Operand, later: Operand) -> int:
    """1 when the source moves from `earlier` to `later`, -1 for the reverse, 0 when it does not say."""
    if earlier.stated.passage is not later.stated.passage or earlier.is_total or later.is_total:
        return 0
    start, end = (operand.stated.before(5).lower() == "from " for operand in (earlier, later))
    # Of two changes in one sentence, the start of one has nothing to do with the end of the other.
    begins, ends = (earlier, later) if start else (later, earlier)
    others = (
        m for m in begins.stated.scan.mentions if m is not begins.quantity and begins.quantity.rivals(m)
    )
    text, at = begins.stated.scan.text, ends.quantity.span.start
    starts = [m.span.start for m in others if text[: m.span.start].endswith("from ")]
    is_nearest = all(abs(begins.quantity.span.start - at) < abs(other - at) for other in starts)
    return (start - end) * is_nearest
