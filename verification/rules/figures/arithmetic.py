"""Figures that no passage states, but that follow from those that belong to the claim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

import regex

from verification.passages.corpus import Passage
from verification.rules.figures.agreement import Fit, fit
from verification.rules.figures.operands import Operand, operands_for, show, togetherness
from verification.rules.values import units
from verification.rules.values.bounds import directions_in
from verification.rules.values.numbers import equal
from verification.rules.values.quantities import Form, Quantity
from verification.rules.values.survey import Printed, Stated, Survey

_TRIED = 16  # the most operands that are tried together
_COMPARES = regex.compile(
    r"(?i)\b(?:than|another|additional|add(?:s|ed|ing)?|extra|remain\w*|rest|left|leav\w+|short|shy|gap|margin|by"
    r"|others?|differen\w+|sav\w+|over|under|above|below|ahead|behind|beyond|need\w*|vacan\w+|unfilled|los[est]\w*"
    r"|deficit|shortfall|surplus|balance|separat\w+|lead|led|apart|longer|shorter|cheaper|earl(?:y|ier)|later?"
    r"|still|from|off|yet|without|not)\b"
)
_TOTALS = regex.compile(r"(?i)\b(?:total\w*|combined|together|altogether|in all|overall|both|between them|bring\w*)\b")
_RATE = regex.compile(r"(?i)\b(?:each|per|apiece|average\w*|every)\b")


@dataclass(frozen=True, slots=True)
class Derivation:
    value: float  # in the printed figure's unit
    working: str
    passages: tuple[Passage, ...]
    strength: float  # how surely the operands belong to the claim, on the scale of `Survey.affinity`
    operands: tuple[Stated[Quantity], ...] = ()
    direction: int = 0


class Arithmetic:
    """The sums open to one printed figure."""

    def __init__(self, survey: Survey, printed: Printed[Quantity]) -> None:
        self.printed = printed
        self.target = printed.mention
        self.text = printed.sentence.text
        self.operands = operands_for(survey, printed)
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

    def _gives(self, value: float, used: Sequence[Operand] = ()) -> bool:
        """A sum whose answer is one of its own operands, give or take rounding, shows nothing."""
        if fit(self.target, value) < Fit.ROUNDED:
            return False
        return equal(value, self.target.value) or all(fit(self.target, o.value) < Fit.ROUNDED for o in used)

    def _like_target(self, operands: Sequence[Operand]) -> list[Operand]:
        target = self.target
        in_points = target.unit == units.POINTS or (not target.unit and target.nouns[:1] == ("point",))

        def is_like(quantity: Quantity) -> bool:
            if quantity.unit == target.unit or (in_points and quantity.unit == units.PERCENT):
                return True
            if quantity.unit and target.unit:
                return False
            bare, unit = (target, quantity.unit) if quantity.unit else (quantity, target.unit)
            return bare.cell or bare.or_scaled > 1 or (not bare.counted and unit in units.UNSPOKEN)

        return [operand for operand in operands if is_like(operand.quantity)]

    def _pairs(self, operands: Sequence[Operand]) -> Iterator[tuple[Operand, Operand]]:
        single = [operand for operand in operands if not operand.is_total][:_TRIED]
        totals = [operand for operand in operands if operand.is_total][: _TRIED // 2]
        for one, other in permutations([*single, *totals], 2):
            if one.value != other.value and not (one.is_total and other.is_total and one.shares_parts(other)):
                yield one, other

    def _derived(self, value: float, working: str, used: Sequence[Operand], *, cued: bool, direction: int = 0) -> Derivation:
        """Operands belong to the claim when one is tied to it, and the others are too or stand beside that one.

        `cued` says that the draft's wording calls for this kind of sum.
        """
        anchor = max(used, key=lambda operand: operand.tie)
        beside = [togetherness(operand.stated.passage, anchor.stated.passage) for operand in used]
        strength = min(max(o.tie, anchor.tie * near) for o, near in zip(used, beside, strict=True))
        strength *= 2.0 if cued else 0.8
        if equal(value, self.target.value):
            # The more digits that come out right, the less likely it is chance.
            strength += 0.6 * min(beside) * (len(f"{value:.10g}".replace(".", "").strip("0")) - 1)
        elif not self.target.bound and self.target.dimension != "share":
            strength *= 0.7
        stated = tuple(part for operand in used for part in operand.parts)
        return Derivation(value, working, tuple(s.passage for s in stated), strength, stated, direction)

    def _sums(self) -> Iterator[Derivation]:
        like = [o for o in self._like_target(self.single) if o.value < self.target.value * 1.2 and not o.quantity.in_range]
        cued = bool(_TOTALS.search(self.text))
        for group in (*combinations(like[:_TRIED], 2), *combinations(like[:7], 3)):
            total = sum(operand.value for operand in group)
            if self._gives(total, group) and _can_be_added(group):
                working = _added([operand.counted for operand in group], show(total, self.target.unit))
                listed = len({operand.stated.passage for operand in group}) == 1
                moved = any(_is_change(operand) or operand.in_draft for operand in group)
                yield self._derived(total, working, group, cued=cued or listed or moved)
        for whole in self._like_target(self.operands):
            if whole.is_total and self._gives(whole.value) and all(fit(self.target, p.mention.value) < Fit.ROUNDED for p in whole.parts):
                working = _added([part.mention.text for part in whole.parts], show(whole.value, self.target.unit))
                yield self._derived(whole.value, working, [whole], cued=cued or whole.quantity.cell)

    def _differences(self) -> Iterator[Derivation]:
        around = f"{self.printed.before(30)} {self.printed.after(30)}"
        cued = bool(self.target.direction or _COMPARES.search(around) or directions_in(around))
        like = self._like_target(self.operands)
        for high, low in self._pairs(like):
            gap = high.value - low.value
            if gap > 0 and not high.shares_parts(low) and self._gives(gap, (high, low)):
                direction, working = _moved(high, low, show(gap, self.target.unit))
                yield self._derived(gap, working, (high, low), cued=cued or _is_change(low), direction=direction)
        if regex.match(r" (?:\w+ )?others?\b", self.printed.after()):
            for whole in like[:_TRIED]:
                if whole.value - 1 == self.target.value:
                    working = f"One and {self.target.text} others make {whole.counted}."
                    yield self._derived(self.target.value, working, [whole], cued=True)

    def _ratios(self) -> Iterator[Derivation]:
        is_multiple = self.target.unit == units.MULTIPLE
        changes = bool(self.target.direction or directions_in(f"{self.printed.before(40)} {self.printed.after(25)}"))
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
        if togetherness(part.stated.passage, whole.stated.passage) > 0.5 and not part.shares_parts(whole):
            if self._gives(share := part.value / both * 100):
                working = f"{part.shown} out of {show(both, part.quantity.unit)} is {text}."
                yield self._derived(share, working, (part, whole), cued=False)

    def _change(self, old: Operand, new: Operand) -> Iterator[Derivation]:
        change, text = (new.value / old.value - 1) * 100, self.target.text
        direction = 1 if change > 0 else -1
        order = _order(old, new)
        if order >= 0 and (order or direction * self.target.direction >= 0) and self._gives(abs(change)):
            working = f"From {old.shown} to {new.shown} is a {'rise' if change > 0 else 'fall'} of {text}."
            yield self._derived(abs(change), working, (new, old), cued=True, direction=direction * bool(order))
        if change < 0 and _is_change(new):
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
                value = base.value * round(theirs / ours) if theirs > ours else base.value / round(ours / theirs)
                if self._gives(value):
                    working = f"{base.shown} a {base.quantity.period} is {target.text} a {target.period}."
                    yield self._derived(value, working, [base], cued=True)
            for other in self.single[: _TRIED // 2]:
                for value, wording, cued in self._scalings(base, other) if not base.shares_parts(other) else ():
                    if self._gives(value, [base]) and other.value != 1:
                        yield self._derived(value, f"{wording} is {target.text}.", (base, other), cued=cued)

    def _scalings(self, base: Operand, other: Operand) -> Iterator[tuple[float, str, bool]]:
        if other.quantity.unit == units.PERCENT:
            part = base.value * other.value / 100
            yield part, f"{other.shown} of {base.counted}", not base.is_total
            if direction := other.quantity.direction:
                yield base.value + part * direction, f"{base.shown} {'plus' if direction > 0 else 'less'} {other.shown}", False
                if before := 1 + direction * other.value / 100:
                    yield base.value / before, f"{base.shown} before a change of {other.shown}", False
        elif other.quantity.dimension in ("", "time") or (other.quantity.unit and _RATE.search(base.stated.after(20))):
            if not base.is_total and (base.quantity.period or _RATE.search(base.stated.scan.text) or _TOTALS.search(self.text)):
                yield base.value * other.value, f"{other.counted} at {base.shown} each", True
            if self.target.period or _RATE.search(f"{self.printed.before(30)} {self.printed.after(30)}"):
                yield base.value / other.value, f"{base.shown} divided among {other.counted}", True


def _added(parts: Sequence[str], total: str) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]} make {total} in all."


def _can_be_added(group: Sequence[Operand]) -> bool:
    """Things that can be added stand together, or are of one kind, or are all printed."""
    if len({operand.stated for operand in group}) < len(group):
        return False
    kinds = {operand.quantity.unit or operand.quantity.counted for operand in group}
    return (
        all(togetherness(group[0].stated.passage, other.stated.passage) > 0.5 for other in group)
        or all(operand.in_draft for operand in group)
        or (len(kinds) == 1 and len(group) == 2)
    )


def _is_change(operand: Operand) -> bool:
    added = regex.search(r"(?i)\b(?:add\w*|another)\b", operand.stated.before(16) + operand.stated.after(12))
    return bool(operand.quantity.direction or added)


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
