"""Ages, anniversaries and lengths of time that follow from the evidence's dates."""

from collections.abc import Iterator
from datetime import date
from itertools import combinations, pairwise

import regex

from verification.passages.corpus import Passage
from verification.rules.figures.agreement import Fit, fit
from verification.rules.figures.reckoning import Derivation
from verification.rules.values import units
from verification.rules.values.bounds import Bound
from verification.rules.values.day import MONTHS, Day
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.sightings import Printed, Stated
from verification.rules.values.survey import Survey
from verification.rules.values.times import Time

_DATES = 10  # the most that are tried together
_SLACK = {"day": 1, "month": 30, "year": 365}  # days that a date written so coarsely may be out by


def durations(survey: Survey, printed: Printed[Quantity]) -> Iterator[Derivation]:
    target = printed.mention
    # "A day camp", "every two weeks" and "more than a year earlier" are no spans between two dates.
    is_single = regex.search(r"(?i)\ban? (?!dec|cent)\w+$", target.text)
    is_schedule = printed.before(6).lower() == "every " or printed.after(7) == " a week"
    if target.compound or is_schedule or (is_single and not _is_a_length(printed)):
        return
    if target.dimension == "time" and target.unit:
        yield from _between_times(survey, printed, target.unit)
        yield from _between_days(survey, printed, target.unit)
    elif not target.unit and not target.counted and target.value > 9:
        # An age or an anniversary.
        yield from _between_days(survey, printed, units.YEARS)


def _is_a_length(printed: Printed[Quantity]) -> bool:
    return bool(printed.mention.bound or regex.match(r" (?:after|before|ago|ahead)\b", printed.after(8)))


def _tie(survey: Survey, printed: Printed[Quantity], stated: Stated[Day] | Stated[Time]) -> float:
    return survey.affinity(printed, stated) + 0.2 * survey.overlap(printed.sentence, stated.passage)


def _between_times(survey: Survey, printed: Printed[Quantity], unit: units.Unit) -> Iterator[Derivation]:
    if unit.size >= 1:
        return
    times = survey.pool(Time, printed.sentence)
    closest = sorted(times, key=lambda time: -_tie(survey, printed, time))[:5]
    for start, end in dict.fromkeys([*pairwise(times), *combinations(closest, 2)]):
        minutes = (end.mention.minutes - start.mention.minutes) % 1440
        for length, first, last in ((minutes, start, end), (1440 - minutes, end, start)):
            value = length / 1440 / unit.size
            if fit(printed.mention, value) >= Fit.ROUNDED:
                working = f"From {first.mention.text} to {last.mention.text} is {printed.mention.text}."
                strength = 2 * min(_tie(survey, printed, start), _tie(survey, printed, end))
                yield Derivation(value, working, (start.passage, end.passage), strength)


def _between_days(survey: Survey, printed: Printed[Quantity], unit: units.Unit) -> Iterator[Derivation]:
    days = [day for day in survey.pool(Day, printed.sentence) if day.mention.dates]
    days = sorted(days, key=lambda day: -_tie(survey, printed, day))[:_DATES]
    for one, other in combinations(days, 2):
        ties = _tie(survey, printed, one), _tie(survey, printed, other)
        strength = max(ties) * 2 if one.passage is other.passage else min(ties) * 2
        if one.document is other.document and abs(one.passage.number - other.passage.number) <= 3:
            strength = max(strength, max(ties))
        if one.mention.grain != other.mention.grain and one.passage is not other.passage:
            strength /= 2  # the two ends of one period are seldom written so differently
        slack = max(_SLACK[one.mention.grain], _SLACK[other.mention.grain])
        ends = sorted((day.mention.dates[0], _named(day.mention)) for day in (one, other))
        yield from _spanning(printed.mention, unit, ends, slack, (one.passage, other.passage), strength)
    for day in days:
        if today := survey.written(day.document):
            ends = sorted(
                [
                    (day.mention.dates[0], _named(day.mention)),
                    (today, f"{MONTHS[today.month - 1]} {today.day}, {today.year}"),
                ]
            )
            strength = _tie(survey, printed, day) * 2
            yield from _spanning(
                printed.mention, unit, ends, _SLACK[day.mention.grain], (day.passage,), strength
            )


def _named(day: Day) -> str:
    when = day.dates[0]
    month = MONTHS[when.month - 1]
    return {"day": f"{month} {when.day}, {when.year}", "month": f"{month} {when.year}"}.get(
        day.grain, str(when.year)
    )


def _spanning(
    target: Quantity,
    unit: units.Unit,
    ends: list[tuple[date, str]],
    slack: int,
    passages: tuple[Passage, ...],
    strength: float,
) -> Iterator[Derivation]:
    (start, start_name), (end, end_name) = ends
    if slack > unit.size * 1.1 or target.bound is Bound.AT_MOST or (end - start).days < unit.size * 0.4:
        return
    if slack == _SLACK["year"]:
        length = (end.year - start.year) * units.YEARS.size / unit.size
    else:
        length = (end - start).days / unit.size
    # Counted inclusively, in whole units gone by, or with the part that a coarse date leaves open.
    options = [length, float(round(length)), float(int(length))] if not target.bound.side else [length]
    if target.bound in (Bound.OVER, Bound.NEARLY):
        options.append(length + target.bound.side * slack / unit.size / 2)
    elif not target.bound and (unit == units.DAYS or target.form is Form.ORDINAL):
        options.append(round(length) + 1.0)
    for value in options:
        if value > 0 and fit(target, value) >= Fit.ROUNDED:
            counted = (
                target.text if target.unit and "-" not in target.text else f"{target.value:g} {unit.name}"
            )
            yield Derivation(value, f"From {start_name} to {end_name} is {counted}.", passages, strength)
            return
    if not target.bound and slack > 1 and abs(length - target.value) <= 1 and length > 2:
        yield Derivation(target.value, "", passages, min(strength, 0.9), cued=False)
