"""Sums, differences and products that follow from the figures that belong to the claim."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import regex

from verification.rules.figures.agreement import Fit, fit
from verification.rules.figures.cues import RATE, is_change, is_extra, is_gap, is_total
from verification.rules.figures.operands import Operand, described, show, togetherness
from verification.rules.figures.reckoning import TRIED, Derivation, Reckoning, order_of
from verification.rules.values import units
from verification.rules.values.numbers import equal, number_value
from verification.rules.values.quantity import Form
from verification.words import stem

_PER_SUM = regex.compile(r"(?: \w+){0,2}? (?:per|for every|for each) [$£€]?([1-9][\d,]*)")
_SPLIT = regex.compile(r"(?i)\b(?:split|shared?|divided?)\b.{0,30}\b(?:evenly|equally|50[-/]50)")
_MATCHED = regex.compile(r"(?i)\b(?:dollar[ -]for[ -]dollar|one[ -](?:to|for)[ -]one|1:1)\b")


class Arithmetic(Reckoning):
    def derivations(self) -> Iterator[Derivation]:
        if self.target.unit != units.MULTIPLE:
            yield from self._sums()
        if self.target.unit not in (units.MULTIPLE, units.PERCENT):
            yield from self._differences()
            yield from self._products()

    def _like_target(self, operands: Sequence[Operand]) -> list[Operand]:
        target = self.target
        in_points = target.unit == units.POINTS or (not target.unit and target.nouns[:1] == ("point",))

        def is_like(operand: Operand) -> bool:
            if operand.quantity.is_age and target.counted and not target.unit:
                return False
            if operand.unit == target.unit or (in_points and operand.unit == units.PERCENT):
                return True
            if operand.unit and target.unit:
                return False
            bare, unit = (target, operand.unit) if operand.unit else (operand.quantity, target.unit)
            # A table's cells are in miles only if its document speaks of miles.
            is_measure = unit and unit.dimension in ("time", "length", "area", "mass", "volume")
            is_named = not (unit and is_measure) or stem(unit.name) in operand.stated.document.text.lower()
            return (
                (bare.cell and is_named)
                or (bare.or_scaled > 1 and operand.value > bare.value)
                or (not bare.counted and unit in units.UNSPOKEN)
            )

        return [operand for operand in operands if is_like(operand)]

    def _sums(self) -> Iterator[Derivation]:
        like = [
            o
            for o in self._like_target(self.single)
            if o.value < self.target.value * 1.2 and not o.quantity.in_range
        ]
        cued = is_total(self.printed)
        for one, other in combinations(like[:TRIED], 2):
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
        is_level = self.printed.before(6).endswith((" to ", " from "))
        for high, low in self._pairs(like):
            gap = high.value - low.value
            counted = {operand.quantity.counted for operand in (high, low) if not operand.quantity.unit} - {
                ""
            }
            apart = len(counted) > 1 and high.stated.passage is not low.stated.passage
            # A level less a change is another level, never a second change.
            apart = apart or (is_extra(self.printed) and is_extra(low.stated) and not is_change(high.stated))
            apart = apart or bool(self.target.unit and not (cued or high.unit or low.unit))
            apart = apart or (is_level and not is_change(low.stated) and bool(order_of(high, low)))
            if gap > 0 and not apart and not high.shares_parts(low) and self._gives(gap, (high, low)):
                direction, working = _moved(high, low, show(gap, self.target.unit))
                yield self._derived(
                    gap, working, (high, low), cued=cued or is_change(low.stated), direction=direction
                )
        if regex.match(r" (?:\w+ )?others?\b", self.printed.after()):
            for whole in like[:TRIED]:
                if whole.value - 1 == self.target.value:
                    working = f"One and {self.target.text} others make {whole.counted}."
                    yield self._derived(self.target.value, working, [whole], cued=True)

    def _products(self) -> Iterator[Derivation]:
        target = self.target
        for base in self._like_target(self.operands)[: TRIED // 2]:
            # A heading or an opening "the monthly limit" gives its period to every figure after it.
            named = [name for name, _ in units.periods_in(base.stated.before(200))]
            period = base.quantity.period or (named[0] if named and base.in_draft else "")
            theirs, ours = units.TIMES_A_YEAR.get(period), units.TIMES_A_YEAR.get(target.period)
            if theirs and ours and theirs != ours:
                value = (
                    base.value * round(theirs / ours) if theirs > ours else base.value / round(ours / theirs)
                )
                if self._gives(value):
                    working = f"{base.shown} a {period} is {target.text} a {target.period}."
                    yield self._derived(value, working, [base], cued=True)
            yield from self._halved_or_matched(base)
            for other in self.single[: TRIED // 2]:
                for value, wording, cued in (
                    self._scalings(base, other) if not base.shares_parts(other) else ()
                ):
                    if self._gives(value, [base]) and other.value > 1 and base.value != 1:
                        yield self._derived(value, f"{wording} is {target.text}.", (base, other), cued=cued)

    def _halved_or_matched(self, base: Operand) -> Iterator[Derivation]:
        """Words may stand for the second operand, as in "split evenly" and "dollar for dollar"."""
        for passage in self.corpus.around(base.stated.passage) if base.unit and not base.is_total else ():
            for cue, factor, wording in ((_SPLIT, 0.5, "Half of"), (_MATCHED, 2, "Twice")):
                if cue.search(passage.statement) and equal(base.value * factor, self.target.value):
                    working = f"{wording} {base.shown} is {self.target.text}."
                    yield self._derived(self.target.value, working, [base], cued=True)

    def _scalings(self, base: Operand, other: Operand) -> Iterator[tuple[float, str, bool]]:
        if other.quantity.unit == units.PERCENT:
            part = base.value * other.value / 100
            yield (
                part,
                f"{other.shown} of {base.counted}",
                not base.is_total and other.quantity.form is Form.NUMBER and equal(part, self.target.value),
            )
            if other.in_draft and base.in_draft and is_gap(self.printed):
                yield base.value - part, f"The rest of {base.counted} after {other.shown}", True
            if direction := other.quantity.direction:
                yield (
                    base.value + part * direction,
                    f"{base.shown} {'plus' if direction > 0 else 'less'} {other.shown}",
                    False,
                )
                if before := 1 + direction * other.value / 100:
                    yield base.value / before, f"{base.shown} before a change of {other.shown}", False
        elif other.unit == units.MULTIPLE:
            if other.stated.passage is base.stated.passage:
                yield base.value * other.value, f"{other.value:g} times {base.shown}", True
        elif per := _PER_SUM.match(base.stated.after()):
            yield (
                base.value * other.value / number_value(per[1]),
                f"{other.shown} at {base.shown}{per.group()}",
                True,
            )
        elif other.quantity.dimension in ("", "time") or (
            other.quantity.unit and RATE.search(base.stated.after(20))
        ):
            per_period = other.quantity.unit and other.quantity.unit.name == f"{base.quantity.period}s"
            per_item = not other.quantity.unit and (
                RATE.search(f"{base.stated.before(30)} {base.stated.after(20)}") or base.quantity.period
            )
            is_beside = base.stated.passage is other.stated.passage and not other.quantity.unit
            # "Each of the 40 homes gets $500", and "three four-year terms".
            if is_beside and (
                other.stated.before(20).lower().startswith("each of")
                or base.quantity.span.start == other.quantity.span.end + 1
            ):
                per_item = True
            # Any two small counts multiply to something, so the rate must be of the thing counted.
            if not (base.unit or base.in_draft or base.stated.passage is other.stated.passage):
                per_item = per_item and base.quantity.counted == self.target.counted
            if not base.is_total and (
                per_item or (per_period and self.target.period != base.quantity.period)
            ):
                yield base.value * other.value, f"{other.counted} at {base.shown} each", True
            is_each = RATE.search(f"{self.printed.before(16)} {self.printed.after(16)}") or (
                is_beside and regex.search(r"(?i)\beach\b", self.printed.before())
            )
            if is_each or (self.target.period and other.quantity.unit):
                yield base.value / other.value, f"{base.shown} divided among {other.counted}", True


def _added(parts: Sequence[str], total: str) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]} make {total} in all."


def _moved(high: Operand, low: Operand, gap: str) -> tuple[int, str]:
    direction = order_of(low, high)
    if direction > 0:
        return 1, f"From {low.shown} to {high.shown} is a rise of {gap}."
    if direction < 0:
        return -1, f"From {high.shown} to {low.shown} is a fall of {gap}."
    return 0, f"{high.counted} is {gap} more than {low.counted}."
