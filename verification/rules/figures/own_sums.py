"""Figures that follow from others in the draft, once those are accounted for."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from verification.rules.case import Settled
from verification.rules.figures.agreement import Fit, fit
from verification.rules.figures.cues import is_gap, is_total
from verification.rules.values import units
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.sightings import Printed

_TRIED = 8  # the most figures that are tried together


def from_own_figures(
    printed: Printed[Quantity], known: Sequence[tuple[Printed[Quantity], Settled]]
) -> Settled | None:
    """`known` is the settled figures of the same sentence."""
    target = printed.mention
    amounts = {
        other.mention: settled for other, settled in known[:_TRIED] if other.mention.form is Form.NUMBER
    }
    for value, working, used in _sums(printed, list(amounts)) if target.is_amount else ():
        if fit(target, value) >= Fit.ROUNDED and abs(value - target.value) <= 0.05 * value:
            evidence = dict.fromkeys(excerpt for operand in used for excerpt in amounts[operand].evidence)
            return Settled(printed.span, tuple(evidence), working=working)
    return None


def _sums(
    printed: Printed[Quantity], known: Sequence[Quantity]
) -> Iterator[tuple[float, str, Sequence[Quantity]]]:
    target = printed.mention
    for one in known:
        theirs, ours = units.TIMES_A_YEAR.get(one.period), units.TIMES_A_YEAR.get(target.period)
        if theirs and ours and theirs != ours and one.unit == target.unit:
            yield (
                one.value * theirs / ours,
                f"{one.text} a {one.period} is {target.text} a {target.period}.",
                [one],
            )
    for high, low in permutations(known, 2):
        if high.value <= low.value or high.unit != low.unit:
            continue
        if target.unit == units.PERCENT != high.unit and not target.direction:
            yield (
                low.value / high.value * 100,
                f"{low.text} out of {high.text} is {target.text}.",
                (high, low),
            )
        elif high.unit == target.unit != units.PERCENT:
            if is_gap(printed):
                yield (
                    high.value - low.value,
                    f"{high.text} is {target.text} more than {low.text}.",
                    (high, low),
                )
            if is_total(printed):
                yield (
                    high.value + low.value,
                    f"{high.text} and {low.text} make {target.text} in all.",
                    (high, low),
                )
