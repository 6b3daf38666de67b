"""Whether a figure in the draft is an honest way to print a value."""

from enum import IntEnum

from verification.rules.values import units
from verification.rules.values.bounds import Bound
from verification.rules.values.numbers import equal
from verification.rules.values.quantity import Form, Quantity
from verification.words import stem


class Fit(IntEnum):
    NONE = 0
    WRONG_SIDE = 1  # "more than 5,000" for 4,870
    LOOSE = 2  # not false, but not how anyone rounds: "more than 100" for 240
    ROUNDED = 3
    EXACT = 4


def values_of(stated: Quantity, printed: Quantity) -> list[float]:
    """`stated` in the unit of `printed`. Empty when they measure different things."""
    values = [stated.value, stated.value * stated.or_scaled][: 1 + (stated.or_scaled > 1)]
    values += [stated.compound] if stated.compound else []
    values += [value / printed.or_scaled for value in values if printed.or_scaled > 1]
    if stated.unit and printed.unit:
        return [v for value in values if (v := units.convert(value, stated.unit, printed.unit)) is not None]
    if stated.unit == printed.unit:
        return values
    bare, measured = (printed, stated) if stated.unit else (stated, printed)
    if bare.is_pronoun:
        return []
    if measured.unit == units.OCCASIONS:
        return values
    if measured.unit and stem(measured.unit.name) in bare.nouns:
        return values  # "25 unpaid minutes"
    if measured.unit and measured.dimension == "length" and bare.text.endswith("K"):
        race = units.KILOMETERS.size / measured.unit.size  # a 10K
        return [stated.value * race if bare is stated else stated.value / race]
    if bare.cell:
        return values + [value * 100 for value in values if printed.dimension == "share" and value <= 1]
    # An age or a temperature often goes without its unit; a number that counts something has none.
    if (
        bare.counted
        or measured.form is Form.FRACTION
        or (bare.bound.side != measured.bound.side and measured.dimension == "share")
    ):
        return []
    return values


def fit(printed: Quantity, value: float) -> Fit:
    if printed.form is Form.VAGUE:
        return Fit.ROUNDED if printed.value * 0.75 <= value < printed.value * 500 else Fit.NONE
    if equal(printed.value, value) or (printed.compound and equal(printed.compound, value)):
        return Fit.EXACT
    if not printed.is_amount or not value:
        return Fit.NONE
    gap, side = abs(printed.value - value), 1 if value > printed.value else -1
    if gap > 0.5 * value and not printed.bound.side:
        return Fit.NONE
    reach = _reach(printed)
    if printed.bound.side:
        close = gap <= reach and gap <= (0.15 if printed.bound is Bound.NEARLY else 0.5) * printed.value
        if side == printed.bound.side:
            if printed.bound in (Bound.AT_MOST, Bound.AT_LEAST) and gap > 0.1 * value:
                return Fit.LOOSE
            if close or gap <= 0.05 * value:
                return Fit.ROUNDED
            return Fit.LOOSE if printed.bound is not Bound.NEARLY or gap <= 0.15 * value else Fit.NONE
        if (
            printed.bound in (Bound.AT_MOST, Bound.AT_LEAST)
            and _drops_digits(printed, value)
            and printed.step < 1
        ):
            return Fit.LOOSE
        return Fit.WRONG_SIDE if gap <= min(reach, 0.15 * value) else Fit.NONE
    if printed.bound is Bound.ABOUT:
        if gap <= reach * 0.7 and gap <= 0.15 * value:
            return Fit.ROUNDED
        return Fit.LOOSE if gap <= min(reach, 0.25 * value) else Fit.NONE
    if printed.form is Form.FRACTION:
        return Fit.ROUNDED if gap <= reach * 0.3 else Fit.LOOSE if gap <= reach * 0.6 else Fit.NONE
    if _drops_digits(printed, value):
        return Fit.ROUNDED
    return Fit.LOOSE if gap <= printed.step / 2 and gap <= 0.04 * value and value > 100 else Fit.NONE


def _reach(printed: Quantity) -> float:
    """How far a hedged figure may lie from the true one."""
    if printed.form is Form.FRACTION:
        return printed.value * 0.2 if printed.unit == units.MULTIPLE else min(printed.value * 0.24, 10)
    by_fives = round(printed.value / printed.step) % 5 == 0
    return printed.step * (5 if by_fives and printed.value >= 10 * printed.step else 1)


def _drops_digits(printed: Quantity, value: float) -> bool:
    """Rounding that needs no hedge: "$2.5 million" for $2,480,000, or "6%" for 6.2%."""
    gap = abs(printed.value - value)
    if printed.step <= 1 or printed.value >= 10**6:
        shown = min(printed.step, 10 ** ((len(str(int(printed.value))) - 1) // 3 * 3))
        return gap <= shown * 0.5001 and gap <= 0.12 * value
    if printed.value < 1000:
        return gap <= 0.5
    return gap <= printed.step / 2 and gap <= 0.02 * value


def best_fit(printed: Quantity, stated: Quantity) -> Fit:
    if stated.form is Form.VAGUE:
        if printed.form is not Form.VAGUE:
            return Fit.NONE
        return Fit.EXACT if printed.value == stated.value else min(fit(printed, stated.value), Fit.LOOSE)
    is_length = printed.dimension == stated.dimension == "length"
    if is_length and printed.unit != stated.unit and printed.value == stated.value:
        return Fit.NONE  # 50 yards is near 50 meters, but it is no conversion
    values = values_of(stated, printed)
    found = max((fit(printed, value) for value in values), default=Fit.NONE)
    if not stated.is_amount and found is not Fit.EXACT:
        return Fit.NONE
    if (
        found < Fit.ROUNDED
        and stated.form is Form.FRACTION
        and printed.is_amount
        and printed.unit == stated.unit
    ):
        # "A third" in the source may stand for the draft's 33%.
        return Fit.LOOSE if fit(stated, printed.value) >= Fit.ROUNDED else found
    if stated.bound.side and printed.bound.side == stated.bound.side and printed.form is Form.NUMBER:
        # Between two bounds, a looser one is a changed figure.
        return found if any(abs(value - printed.value) <= 0.08 * value for value in values) else Fit.NONE
    if (
        found is Fit.NONE
        and printed.unit
        and stated.unit
        and printed.unit != stated.unit
        and not printed.bound
    ):
        # A conversion is seldom exact, and nobody hedges "six weeks" for 45 days.
        near = any(
            abs(v - printed.value) <= min(printed.step / 2, 0.1 * v) or abs(v - printed.value) <= 0.02 * v
            for v in values
        )
        return Fit.ROUNDED if near else found
    return found
