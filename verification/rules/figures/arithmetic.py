"""Figures that no passage states, but that follow from those that belong to the claim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations, product

import regex

from verification.passages.corpus import Passage
from verification.rules.figures.agreement import Fit, fit
from verification.rules.figures.cues import is_change, is_gap, is_total
from verification.rules.figures.operands import Operand, described, operands_for, show, togetherness
from verification.rules.values import units
from verification.rules.values.bounds import Bound, directions_in
from verification.rules.values.numbers import equal, number_value, significant_digits
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.sightings import Printed, Stated
from verification.rules.values.survey import Survey

_TRIED = 16  # the most operands that are tried together
_PER_SUM = regex.compile(r"(?: \w+){0,2}? (?:per|for every|for each) [$£€]?([1-9][\d,]*)")
_RATE = regex.compile(r"(?i)\b(?:each|per|apiece|average\w*|every)\b")


@dataclass(frozen=True, slots=True)
class Derivation:
    value: float  # in the printed figure's unit
    working: str
    passages: tuple[Passage, ...]
    strength: float  # how surely the operands belong to the claim, on the scale of `Survey.affinity`
    operands: tuple[Stated[Quantity], ...] = ()
    direction: int = 0
    cued: bool = True  # the draft's wording calls for this kind of sum


class Arithmetic:
    """The sums open to one printed figure."""

    def __init__(self, survey: Survey, printed: Printed[Quantity]) -> None:
        self.printed = printed
        self.target = printed.mention
        self.text = printed.sentence.text
        self.operands = operands_for(survey, printed)
        self.in_draft = survey.figures
        self.single = [operand for operand in self.operands if not operand.is_total]

    def derivations(self) -> Iterator[Derivation]:
        if self.target.unit in (units.MULTIPLE, units.PERCENT):
            yield from self._ratios()
        if self.target.unit == units.PERCENT:
            yield from self._rests()
        if self.target.unit != units.MULTIPLE:
            yield from self._sums()
        if self.target.unit not in (units.MULTIPLE, units.PERCENT):
            yield from self._differences()
            yield from self._products()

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

    def _like_target(self, operands: Sequence[Operand]) -> list[Operand]:
        target = self.target
        in_points = target.unit == units.POINTS or (not target.unit and target.nouns[:1] == ("point",))

        def is_like(operand: Operand) -> bool:
            if operand.unit == target.unit or (in_points and operand.unit == units.PERCENT):
                return True
            if operand.unit and target.unit:
                return False
            bare, unit = (target, operand.unit) if operand.unit else (operand.quantity, target.unit)
            return (
                bare.cell
                or (bare.or_scaled > 1 and operand.value > bare.value)
                or (not bare.counted and unit in units.UNSPOKEN)
            )

        return [operand for operand in operands if is_like(operand)]

    def _pairs(self, operands: Sequence[Operand]) -> Iterator[tuple[Operand, Operand]]:
        single = [operand for operand in operands if not operand.is_total]
        totals = [operand for operand in operands if operand.is_total]
        totals = sorted(totals, key=lambda total: not total.in_draft)[: _TRIED // 2]
        # A whole or a baseline is often stated far from the claim, so the closest few meet many more.
        far = list(product(single[:3], single[_TRIED : _TRIED * 4]))
        for one, other in [
            *permutations([*single[:_TRIED], *totals], 2),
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

    def _sums(self) -> Iterator[Derivation]:
        like = [
            o
            for o in self._like_target(self.single)
            if o.value < self.target.value * 1.2 and not o.quantity.in_range
        ]
        cued = is_total(self.printed)
        for one, other in combinations(like[:_TRIED], 2):
            total = one.value + other.value
            if self._gives(total, (one, other)) and one.stated is not other.stated:
                near = togetherness(one.stated.passage, other.stated.passage)
                listed = near > 0.8 and self.target.unit != units.PERCENT
                grown = is_change(one.stated) != is_change(other.stated) and (
                    near > 0 or one.in_draft or other.in_draft
                )
                if cued or near > 0.5 or grown or (one.in_draft and other.in_draft):
                    working = _added([one.counted, other.counted], show(total, self.target.unit))
                    yield self._derived(total, working, (one, other), cued=cued or listed or grown)
        for whole in self._like_target(self.operands):
            if (
                whole.is_total
                and self._gives(whole.value)
                and all(fit(self.target, p.mention.value) < Fit.ROUNDED for p in whole.parts)
            ):
                working = _added(
                    [described(part) for part in whole.parts], show(whole.value, self.target.unit)
                )
                yield self._derived(
                    whole.value,
                    working,
                    [whole],
                    cued=cued or (whole.is_whole_list and whole.quantity.unit != units.PERCENT),
                )

    def _differences(self) -> Iterator[Derivation]:
        cued = is_gap(self.printed)
        like = self._like_target(self.operands)
        for high, low in self._pairs(like):
            gap = high.value - low.value
            counted = {operand.quantity.counted for operand in (high, low) if not operand.quantity.unit} - {
                ""
            }
            apart = len(counted) > 1 and high.stated.passage is not low.stated.passage
            if gap > 0 and not apart and not high.shares_parts(low) and self._gives(gap, (high, low)):
                direction, working = _moved(high, low, show(gap, self.target.unit))
                yield self._derived(
                    gap, working, (high, low), cued=cued or is_change(low.stated), direction=direction
                )
        if regex.match(r" (?:\w+ )?others?\b", self.printed.after()):
            for whole in like[:_TRIED]:
                if whole.value - 1 == self.target.value:
                    working = f"One and {self.target.text} others make {whole.counted}."
                    yield self._derived(self.target.value, working, [whole], cued=True)

    def _ratios(self) -> Iterator[Derivation]:
        is_multiple = self.target.unit == units.MULTIPLE
        changes = bool(
            self.target.direction or directions_in(f"{self.printed.before(40)} {self.printed.after(25)}")
        )
        amounts = [o for o in self.operands if o.quantity.unit != units.PERCENT or changes or is_multiple]
        for part, whole in self._pairs(amounts):
            ours, theirs = part.quantity, whole.quantity
            if not ours.rivals(theirs) or (ours.unit and theirs.unit and ours.unit != theirs.unit):
                continue
            if is_multiple:
                yield from self._multiple(part, whole)
                continue
            if ours.unit != units.PERCENT:
                yield from self._share(part, whole)
            if changes and not part.shares_parts(whole):
                yield from self._change(whole, part)

    def _multiple(self, part: Operand, whole: Operand) -> Iterator[Derivation]:
        if not part.shares_parts(whole) and self._gives(ratio := part.value / whole.value):
            working = f"{part.shown} is {self.target.text} {whole.shown}."
            if self.target.text.endswith(("ed", "es", "ing")):
                working = f"From {whole.shown} to {part.shown}, it {self.target.text}."
            yield self._derived(ratio, working, (part, whole), cued=True)

    def _share(self, part: Operand, whole: Operand) -> Iterator[Derivation]:
        share, text = part.value / whole.value * 100, self.target.text
        if share < 100 and self._gives(share):
            working = f"{part.counted} out of {whole.counted} is {text}."
            yield self._derived(share, working, (part, whole), cued=not self.target.direction)
        elif share < 100 and self.target.form is Form.FRACTION and self._gives(100 - share):
            working = f"Apart from {part.counted}, the rest of {whole.counted} is {text}."
            yield self._derived(100 - share, working, (part, whole), cued=False)
        both = part.value + whole.value
        are_listed = togetherness(part.stated.passage, whole.stated.passage) > 0.5
        if are_listed and not part.shares_parts(whole) and self._gives(share := part.value / both * 100):
            working = f"{part.shown} out of {show(both, part.quantity.unit)} is {text}."
            yield self._derived(share, working, (part, whole), cued=False)

    def _change(self, old: Operand, new: Operand) -> Iterator[Derivation]:
        change, text = (new.value / old.value - 1) * 100, self.target.text
        direction = 1 if change > 0 else -1
        order = _order(old, new)
        if order >= 0 and (order or direction * self.target.direction >= 0) and self._gives(abs(change)):
            working = f"From {old.shown} to {new.shown} is a {'rise' if change > 0 else 'fall'} of {text}."
            yield self._derived(
                abs(change),
                working,
                (new, old),
                cued=new.unit != units.PERCENT,
                direction=direction * bool(order),
            )
        if change < 0 and is_change(new.stated):
            for start in (old.value, old.value - new.value * (new.quantity.direction or 1)):
                if self._gives(share := new.value / start * 100):
                    working = f"A change of {new.shown} from {show(start, new.quantity.unit)} is {text}."
                    yield self._derived(share, working, (new, old), cued=True)

    def _rests(self) -> Iterator[Derivation]:
        shares = [operand for operand in self.operands if operand.quantity.unit == units.PERCENT]
        cued = bool(regex.search(r"(?i)\b(?:remain\w*|rest|other|balance|not|no)\b|n['’]t", self.text))
        for share in shares[:5]:
            if share.value < 100 and self._gives(100 - share.value):
                working = f"After {share.shown}, the rest is {self.target.text}."
                yield self._derived(100 - share.value, working, [share], cued=cued)

    def _products(self) -> Iterator[Derivation]:
        target = self.target
        for base in self._like_target(self.operands)[: _TRIED // 2]:
            theirs, ours = (units.TIMES_A_YEAR.get(quantity.period) for quantity in (base.quantity, target))
            if theirs and ours and theirs != ours:
                value = (
                    base.value * round(theirs / ours) if theirs > ours else base.value / round(ours / theirs)
                )
                if self._gives(value):
                    working = f"{base.shown} a {base.quantity.period} is {target.text} a {target.period}."
                    yield self._derived(value, working, [base], cued=True)
            for other in self.single[: _TRIED // 2]:
                for value, wording, cued in (
                    self._scalings(base, other) if not base.shares_parts(other) else ()
                ):
                    if self._gives(value, [base]) and other.value > 1 and base.value != 1:
                        yield self._derived(value, f"{wording} is {target.text}.", (base, other), cued=cued)

    def _scalings(self, base: Operand, other: Operand) -> Iterator[tuple[float, str, bool]]:
        if other.quantity.unit == units.PERCENT:
            part = base.value * other.value / 100
            yield (
                part,
                f"{other.shown} of {base.counted}",
                not base.is_total and other.quantity.form is Form.NUMBER and equal(part, self.target.value),
            )
            if direction := other.quantity.direction:
                yield (
                    base.value + part * direction,
                    f"{base.shown} {'plus' if direction > 0 else 'less'} {other.shown}",
                    False,
                )
                if before := 1 + direction * other.value / 100:
                    yield base.value / before, f"{base.shown} before a change of {other.shown}", False
        elif per := _PER_SUM.match(base.stated.after()):
            yield (
                base.value * other.value / number_value(per[1]),
                f"{other.shown} at {base.shown}{per.group()}",
                True,
            )
        elif other.quantity.dimension in ("", "time") or (
            other.quantity.unit and _RATE.search(base.stated.after(20))
        ):
            per_period = other.quantity.unit and other.quantity.unit.name == f"{base.quantity.period}s"
            per_item = not other.quantity.unit and (
                _RATE.search(f"{base.stated.before(30)} {base.stated.after(20)}") or base.quantity.period
            )
            if not base.is_total and (
                per_item or (per_period and self.target.period != base.quantity.period)
            ):
                yield base.value * other.value, f"{other.counted} at {base.shown} each", True
            if (self.target.period and other.quantity.unit) or _RATE.search(
                f"{self.printed.before(16)} {self.printed.after(16)}"
            ):
                yield base.value / other.value, f"{base.shown} divided among {other.counted}", True


def _added(parts: Sequence[str], total: str) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]} make {total} in all."


def _order(earlier: Operand, later: Operand) -> int:
    """1 when the source moves from `earlier` to `later`, -1 for the reverse, 0 when it does not say."""
    if earlier.stated.passage is not later.stated.passage or earlier.is_total or later.is_total:
        return 0
    start, end = (operand.stated.before(5).lower() == "from " for operand in (earlier, later))
    return start - end


def _moved(high: Operand, low: Operand, gap: str) -> tuple[int, str]:
    direction = _order(low, high)
    if direction > 0:
        return 1, f"From {low.shown} to {high.shown} is a rise of {gap}."
    if direction < 0:
        return -1, f"From {high.shown} to {low.shown} is a fall of {gap}."
    return 0, f"{high.counted} is {gap} more than {low.counted}."
