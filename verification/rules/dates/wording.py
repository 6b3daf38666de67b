"""A source's date, worded to stand in the draft's sentence."""

import regex

from verification.ledger import Fix, Span
from verification.rules.values.day import MONTHS, WEEKDAYS, Day, in_full, in_news_style
from verification.rules.values.sightings import Printed, Stated

_PREPOSITION = regex.compile(r"(?i)\b(?:of|from|than|since|until|by|in|through|for|to|over|with) $")
_MODIFIES = regex.compile(r"['’]s\b| (?:night|morning|afternoon|evening)\b")


def described(stated: Stated[Day]) -> str:
    """The source's words, with the date they mean if they do not spell it out."""
    day = stated.mention
    if day.grain == "day" and day.dates and not (day.day and day.weekday is not None):
        return f"“{day.text}” ({in_full(day.dates[0])})"
    if day.shift_unit == "year" and day.dates:
        return f"“{day.text}” ({day.dates[0].year})"
    return day.text


def as_source(printed: Printed[Day], stated: Stated[Day]) -> tuple[Span, str | None, str]:
    """A span of the draft, what the judge should read there, and the working."""
    ours, theirs = printed.mention, stated.mention
    span, working = printed.span, ""
    spelt_alike = (
        ours.token == theirs.token and ours.weekday is None
    ) or ours.weekday == theirs.weekday is not None
    if not spelt_alike and theirs.dates:
        when = next((option for option in theirs.dates if option.day == ours.day), theirs.dates[0])
        month = f"{MONTHS[when.month - 1]} {when.year}"
        meant = (
            in_full(when) if theirs.grain == "day" else month if theirs.grain == "month" else str(when.year)
        )
        working = f"The source's “{theirs.text}” is {meant}."
        if ours.shift is not None and theirs.year:
            working = f"{theirs.text[0].upper()}{theirs.text[1:]} is {ours.text.lower()}."
    if ours.grain != theirs.grain or ours.years != theirs.years or ours.season != theirs.season:
        is_worked_out = ours.shift is not None or theirs.shift is not None or (ours.year and not theirs.year)
        return span, None, working if is_worked_out else ""
    if ours.year and ours.year == theirs.year and ours.grain == "year":
        return span, None, ""
    # One end of "June 12-14" is no date by itself.
    if any(regex.fullmatch(r"\d\d?(?:st|nd|rd|th)?(?:, \d{4})?", day.text) for day in (ours, theirs)):
        return span, None, ""
    if ours.recurring != theirs.recurring or (ours.year and not theirs.year and not theirs.dates):
        return span, None, ""
    if ours.weekday is not None and ours.token == theirs.token and not ours.day:
        return span, None, ""
    if spelt_alike and ours.weekday is None:
        return span, None, ""
    # "This year's budget" and "the Saturday night show" take no other date in that place.
    is_modifier = _MODIFIES.match(printed.after()) and theirs.shift is None
    if (
        is_modifier
        or (ours.end_of_range and theirs.shift is not None)
        or not regex.search(r"\p{L}|^\d{4}$", theirs.text)
    ):
        return span, None, working
    wording = theirs.text
    if ours.text.endswith(".") and span.end == printed.sentence.span.end:
        span = Span(span.start, span.end - 1)
    if theirs.shift is not None and ours.shift is None:
        wording = wording.lower()
        if preposition := regex.search(r"(?i)\b(?:on|in) $", printed.before(4)):
            span = Span(span.start - len(preposition.group()), span.end)
        elif ours.grain != "day" or printed.before(4).lower() == "the ":
            return span, None, working
        if wording.startswith(("tonight", "this ", "last night")):
            if not (part := regex.match(r" (?:night|morning|afternoon|evening)\b", printed.after())):
                return span, wording, working
            # The judge must still see "morning" where the source says "night".
            return (
                (Span(span.start, span.end + part.end()), wording, working)
                if wording.endswith(part.group()[1:])
                else (printed.span, None, working)
            )
    elif ours.shift is not None and theirs.shift is None:
        preposition_for = "on" if theirs.grain == "day" else "in"
        wording = wording if _PREPOSITION.search(printed.before(9)) else f"{preposition_for} {wording}"
    return span, wording, working


def corrected(printed: Printed[Day], stated: Stated[Day]) -> Fix | None:
    """The source's date in the draft's style, as fine as the draft's and no finer."""
    ours, theirs = printed.mention, stated.mention
    when = theirs.dates[0] if theirs.dates else None
    year, month, day = (when.year, when.month, when.day) if when else (theirs.year, theirs.month, theirs.day)
    weekday = next((WEEKDAYS[n] for n in theirs.weekdays), "")
    if ours.shift is not None:
        return None
    if ours.day and month and day:
        if ours.text[0].isdigit() and "/" not in ours.text:
            wording = f"{day} {MONTHS[month - 1]}" if len(ours.text) > 4 else str(day)
        else:
            wording = (
                in_news_style(month, day)
                if "." in ours.text or len(MONTHS[(ours.month or 1) - 1]) < 6
                else f"{MONTHS[month - 1]} {day}"
            )
        wording = f"{weekday}, {wording}" if ours.weekday is not None and weekday else wording
        wording += f", {year}" if ours.year and year and str(ours.year) in ours.text else ""
    elif ours.grain == "day":
        wording = "" if ours.day else weekday + "s" * ours.text.endswith("s")
    elif ours.month:
        wording = MONTHS[month - 1] + (f" {year}" if ours.year and year else "") if month else ""
    else:
        wording = theirs.text if ours.season or ours.years > 1 else str(year or "")
    return Fix(printed.span, wording) if wording else None
