"""Ways to get a figure wrong while printing the right number."""

from typing import NamedTuple

import regex

from verification.rules.figures.agreement import Fit
from verification.rules.figures.basis import other_basis
from verification.rules.values import units
from verification.rules.values.bounds import Bound, directions_in
from verification.rules.values.mention import Mention
from verification.rules.values.quantity import Quantity
from verification.rules.values.sightings import Printed, Stated

_EXCLUDES = regex.compile(
    r"(?i)\b(?:not|no|never|nobody|none|cannot|unless|except|exempt\w*|ineligible|bar(?:s|red)?|ban(?:s|ned)?"
    r"|prohibit\w*|exclud\w+|accompanied|fail\w*|violat\w+|illegal|ticketed|fined|disqualif\w+)\b|n['’]t\b"
)


_ARRIVES = regex.compile(
    r"(?i)\b(?:r[io]se|increas|gr[eo]w|jump|climb|f[ae]ll|decreas|declin|drop|shr[aiu]nk|cut|rais)\w* to $"
)


class Fault(NamedTuple):
    reason: str
    replacement: str | None = None  # for the whole of the printed figure
    inferred: bool = False  # it rests on a reading of the words around the figure


def fault_in(printed: Printed[Quantity], stated: Stated[Quantity], fit: Fit) -> Fault | None:
    return (
        _bound(printed, stated, fit)
        or _period(printed, stated)
        or _basis(printed, stated)
        or _direction(printed, stated)
        or _start_or_end(printed, stated)
    )


def as_written(stated: Stated[Quantity]) -> str:
    """The figure with any bound that trails it."""
    trailing = (
        regex.match(r"(?: \w+)? (?:or|and) \w+|\+", stated.after()) if stated.mention.bound.side else None
    )
    leads = stated.mention.span.start < stated.mention.number.start
    return stated.mention.text + (trailing.group() if trailing and not leads else "")


def _bound(printed: Printed[Quantity], stated: Stated[Quantity], fit: Fit) -> Fault | None:
    ours, theirs = printed.mention, stated.mention
    if fit is Fit.WRONG_SIDE and theirs.side != ours.bound.side and not theirs.bound:
        relation = "less" if ours.bound.side > 0 else "more"
        return Fault(
            f"The source says {as_written(stated)}, which is {relation}, not “{ours.text}”.", theirs.text
        )
    if ours.bound.side * theirs.side >= 0:
        return None
    if not theirs.bound and (fit is not Fit.EXACT or ours.bound is Bound.NEARLY):
        return None
    # "Under 16 may not enter" and "must be at least 16" say the same.
    opposites = {Bound.AT_LEAST, Bound.UNDER}, {Bound.AT_MOST, Bound.OVER}
    if (not theirs.bound or {ours.bound, theirs.bound} in opposites) and _excludes(printed) != _excludes(
        stated
    ):
        return None
    limit = "a floor" if theirs.side > 0 else "a ceiling"
    leads = ours.span.start < ours.number.start
    bound = theirs.bound or (Bound.AT_LEAST if theirs.side > 0 else Bound.AT_MOST)
    replacement = (
        f"{bound} {printed.scan.text[ours.number.start : ours.span.end]}"
        if leads and fit is Fit.EXACT
        else None
    )
    reason = f"The source gives {limit}, “{as_written(stated)}”; the draft turns it around."
    # A "no" elsewhere in the sentence may turn a limit that is only implied.
    return Fault(reason, replacement, inferred=not theirs.bound and _excludes(stated))


def _excludes(figure: Printed[Quantity] | Stated[Quantity]) -> bool:
    return bool(_EXCLUDES.search(f"{figure.before()} {figure.after(45)}"))


def _period(printed: Printed[Quantity], stated: Stated[Quantity]) -> Fault | None:
    ours, theirs = printed.mention.period, stated.mention.period
    named = {name for name, _ in units.periods_in(stated.scan.text)}
    is_loose = not theirs and len(named) == 1 and units.TOTAL not in named | {ours}
    if is_loose and not named & {name for name, _ in units.periods_in(printed.scan.text)}:
        theirs = named.pop()  # the one period in the source's sentence is likely this figure's
    if not ours or not theirs or ours == theirs:
        return None
    if (
        ours in [name for name, _ in units.periods_in(stated.before(40) + " " + stated.after(40))]
        and ours == units.TOTAL
    ):
        return None
    if theirs in [
        name for name, _ in units.periods_in(printed.before(40) + " " + printed.after(40))
    ] and units.TOTAL in (ours, theirs):
        return None
    if theirs == units.TOTAL and ours == "year" and not regex.search(r"(?i)one-|over \w+", stated.scan.text):
        return None  # a budget's total is a year's
    said, printed_as = ("in total" if period == units.TOTAL else f"per {period}" for period in (theirs, ours))
    return Fault(f"The source gives {stated.mention.text} {said}, not {printed_as}.", inferred=is_loose)


def _basis(printed: Printed[Quantity], stated: Stated[Quantity]) -> Fault | None:
    basis = other_basis(printed, stated) if printed.mention.is_amount else None
    reason = f"The source gives {stated.mention.text} {basis}; the draft counts it otherwise."
    return Fault(reason, inferred=True) if basis else None


def _direction(printed: Printed[Quantity], stated: Stated[Quantity]) -> Fault | None:
    ours, theirs = printed.mention.direction, stated.mention.direction
    if ours * theirs >= 0 or ours in directions_in(stated.before(50) + " " + stated.after(25)):
        return None
    said, printed_as = ("a rise", "a fall")[::theirs]
    return Fault(f"The source gives {stated.mention.text} as {said}, not {printed_as}.", inferred=True)


def _start_or_end(printed: Printed[Quantity], stated: Stated[Quantity]) -> Fault | None:
    """The level before a change, the level after it and its size are three figures."""
    theirs = stated.mention
    if printed.before(4) == " by " and printed.mention.direction and _ARRIVES.search(stated.before()):
        return Fault(f"The source gives {theirs.text} as the new level, not the size of the change.")
    ours, source = _start_in(printed), _start_in(stated)
    prints_both = source and any(map(source.same_as, printed.scan.mentions))
    if ours is printed.mention and source and prints_both and not source.same_as(theirs):
        return Fault(f"The source goes from {source.text} to {theirs.text}; the draft turns it around.")
    return None


def _start_in(figure: Printed[Quantity] | Stated[Quantity]) -> Mention | None:
    """The figure that a sentence's one change starts from."""
    text, like = figure.scan.text, [other for other in figure.scan.mentions if figure.mention.rivals(other)]
    starts = [other for other in like if text[: other.span.start].endswith(" from ")]
    return starts[0] if len(starts) == 1 and len(like) == 2 else None
