"""A source's figure, worded to stand in the draft's sentence."""

import regex

from verification.ledger import Fix, Span
from verification.rules.figures.agreement import Fit, values_of
from verification.rules.values import numbers, units
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.sightings import Printed, Stated


def as_source(printed: Printed[Quantity], stated: Stated[Quantity], fit: Fit) -> tuple[Span, str | None]:
    """A span of the draft, and what the judge should read there. None leaves the draft's words."""
    ours, theirs = printed.mention, stated.mention
    unchanged = printed.span, None
    if _reads_the_same(ours, theirs):
        return unchanged
    if (
        ours.form is not theirs.form
        and not (ours.is_amount and theirs.is_amount)
        and ours.form is not Form.VAGUE
    ):
        return unchanged
    if ours.form is Form.VAGUE:
        if fit is Fit.EXACT:
            return unchanged
        of = 3 if printed.after(4) == " of " else 0
        return Span(printed.span.start, printed.span.end + of), theirs.text
    if ours.period and ours.dimension == "time" and not theirs.period:
        return unchanged  # "seven days a week" is not "a week a week"
    # These have no wording that fits where the draft's stands.
    if ours.unit in (units.MULTIPLE, units.OCCASIONS) or ours.compound or theirs.compound or ours.in_range:
        return unchanged
    if (theirs.form is Form.FRACTION and ours.form is not Form.FRACTION) or (
        theirs.or_scaled > 1 and not theirs.cell
    ):
        return unchanged
    same_unit = ours.unit == theirs.unit or not (ours.unit and theirs.unit)
    # An exact figure keeps the draft's bound unless the source has the same one: the judge weighs the rest.
    keeps_bound = fit is Fit.EXACT and ours.bound is not theirs.bound and ours.bound.side * theirs.side <= 0
    leads = all(q.span.start < q.number.start or not q.bound for q in (ours, theirs))
    if fit is not Fit.EXACT and theirs.bound and not ours.bound:
        keeps_bound = True
    with_bound = leads and not keeps_bound and (theirs.bound or fit is not Fit.EXACT)
    with_unit = not same_unit or (ours.unit == theirs.unit and ours.dimension in ("share", "$", "£", "€"))
    if (ours.unit and ours.number.of(printed.scan.text).lower() in ("a", "an")) or "half" in ours.text:
        with_unit = bool(theirs.unit)
    span, wording = (
        Span(
            quantity.span.start if with_bound else quantity.number.start,
            quantity.span.end if with_unit else quantity.number.end,
        )
        for quantity in (ours, theirs)
    )
    text = wording.of(stated.scan.text)
    if theirs.cell or theirs.in_range or (ours.unit and not theirs.unit and not ours.text[0].isalnum()):
        # A bare cell or the low end of a range is no English without its scale and unit.
        if fit is Fit.EXACT or not (values := values_of(theirs, ours)):
            return unchanged
        value = min(values, key=lambda value: abs(value - ours.value))
        unit = "%" if ours.form is Form.FRACTION else ""
        span = Span(ours.span.start, ours.number.end)
        text = _symbol(printed) + numbers.in_digits(value) + unit
    takes_of = regex.match(r" (?:the|its|their|his|her|all|an?)\b", printed.after(7)) or (
        ours.counted and printed.after(4) != " of " and theirs.form is not Form.FRACTION
    )
    if ours.form is Form.FRACTION and takes_of:
        text = text.removesuffix(" of") + " of"
    if printed.mention.span.start > 0 and text[:1].isupper() and text[1:2].islower():
        text = text[0].lower() + text[1:]
    # "An 18-month search" and "18 months of searching" do not fit in each other's place.
    if with_unit and _is_adjective(ours) != _is_adjective(theirs):
        return unchanged
    if regex.search(r"\b(?:capped|limited|exceed|max|min(?:imum|\.))|[~<>≤≥]|^\.", text):
        return unchanged
    return printed.in_draft(span), text


def _is_adjective(quantity: Quantity) -> bool:
    return bool(regex.search(r"-\p{L}+$", quantity.text)) and quantity.span.end > quantity.number.end


def _reads_the_same(ours: Quantity, theirs: Quantity) -> bool:
    """Whether the two differ only as "about 7%" does from "approximately seven percent"."""
    if ours.value != theirs.value or ours.form is not theirs.form:
        return False
    if ours.unit and theirs.unit and ours.unit != theirs.unit:
        return False
    scales = {bool(regex.search(numbers.SCALE, quantity.text.lower())) for quantity in (ours, theirs)}
    return len(scales) == 1


def corrected(printed: Printed[Quantity], stated: Stated[Quantity]) -> Fix | None:
    """The source's value in the draft's style."""
    ours, theirs = printed.mention, stated.mention
    scale = theirs.or_scaled if ours.value >= theirs.or_scaled / 10 else 1
    if ours.form is Form.NAME or ours.form is Form.ORDINAL:
        return Fix(printed.in_draft(ours.number), theirs.number.of(stated.scan.text))
    if Form.FRACTION in (ours.form, theirs.form) or (ours.unit and theirs.unit and ours.unit != theirs.unit):
        return Fix(printed.span, theirs.text)
    value = theirs.value * scale
    number = numbers.in_news_style(value)
    if value < 10 and (
        _symbol(printed) or ours.dimension == "share" or (not ours.worded and ours.value < 10)
    ):
        number = numbers.in_digits(value)
    if _symbol(printed) and value < 1000 and not value.is_integer():
        number = f"{value:.2f}"
    bound = f"{theirs.bound} " if theirs.span.start < theirs.number.start else ""
    text = bound + _symbol(printed) + number
    span = printed.in_draft(Span(ours.span.start, ours.number.end))
    return Fix(span, text[0].upper() + text[1:] if ours.text[0].isupper() else text)


def _symbol(printed: Printed[Quantity]) -> str:
    first = printed.scan.text[printed.mention.number.start]
    return first if first in units.CURRENCIES else ""
