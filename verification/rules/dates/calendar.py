"""Accounts for each day, month and year in the draft, or objects to it, or leaves it to the judge."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta

import regex

from verification.ledger import Entry, Kind, Verdict
from verification.rules.case import Case, Finding, Settled
from verification.rules.dates import weekdays
from verification.rules.dates.dated import Dated
from verification.rules.dates.doubts import may_be_right
from verification.rules.dates.implied import (
    counted_from_another,
    day_beside_another,
    may_be_implied,
    year_beside_another,
)
from verification.rules.dates.wording import as_source, corrected, described
from verification.rules.values.day import Day, in_full
from verification.rules.values.mention import stopped
from verification.rules.values.sightings import Stated, excerpts
from verification.rules.values.survey import survey_of

_MONTH_LEAD = regex.compile(r"(?i)\b(?:in|since|until|by|through|from|for|of|early|late|mid)[ -]$")
_SEASON_OR_HOLIDAY = regex.compile(
    r"(?i)\b(?:spring|summer|fall|autumn|winter|quarter|end of|year-end|Christmas|Thanksgiving|Halloween"
    r"|Easter|(?-i:Day))\b"
)


def check_dates(case: Case) -> Iterable[Finding]:
    survey = survey_of(case)
    for printed in survey.printed(Day):
        if not (printed.quoted or printed.mention.nth) and (finding := _decide(Dated(survey, printed))):
            yield finding


def _decide(dated: Dated) -> Finding | None:
    if clash := weekdays.against_the_calendar(dated):
        return replace(clash, inferred=False)
    finding = _absolute(dated) if dated.day.shift is None else _relative(dated)
    return None if isinstance(finding, Entry) and may_be_right(dated) else finding


def _absolute(dated: Dated) -> Finding | None:
    match = next((stated for stated in dated.matches if not stated.is_postmark), None)
    sent = next(filter(dated.falls_on, dated.sent), None) if dated.is_one_occasion else None
    is_speech = weekdays.is_day_of_speech(dated)
    if objection := weekdays.of_another_occasion(dated):
        return objection
    if sent and is_speech and dated.tie(match) < 1:
        return weekdays.of_another_message(dated, sent) or _sent_on(dated, sent)
    if is_speech and not sent and (objection := weekdays.when_nothing_was_said(dated)):
        return objection
    if sent and not is_speech and (objection := weekdays.for_yesterday(dated, sent)):
        return objection
    rests_on_postmark = sent and dated.tense < 0 and dated.tie(match) < 0.1
    if sent and rests_on_postmark and (objection := weekdays.of_another_message(dated, sent)):
        return objection
    if match and not dated.is_displaced:
        return _settled(dated, match)
    if sent and _is_of_the_day(dated, sent):
        return _sent_on(dated, sent)
    counted = counted_from_another(dated) or day_beside_another(dated) or year_beside_another(dated)
    return counted or (None if may_be_implied(dated) else _unmatched(dated, match))


def _is_of_the_day(dated: Dated, sent: date) -> bool:
    """What a message reports without a date is of its own day, unless the draft is about another."""
    rival, passage = dated.rival, dated.sent[sent]
    if dated.day.grain != "day":
        return dated.tie(rival) < 0.8
    if rival and dated.near[:1] == [passage] and rival.document is not passage.document:
        return dated.tie(rival) < 1.5
    is_of_the_claim = rival and dated.near[:1] == [rival.passage] and rival.mention.weekday is not None
    return dated.tie(rival) < (0.3 if dated.tense > 0 else 0.7 if is_of_the_claim else 1.0)


def _relative(dated: Dated) -> Finding | None:
    """The draft's own "tomorrow" counts from its publication, which may be any day. Only a year is safe."""
    matches = (s for s in dated.matches if s.mention.year or s.mention.shift is not None)
    match = dated.survey.closest(dated.printed, matches)
    rival = dated.rival if dated.day.shift_unit == "year" and dated.sent else None
    support = max(map(dated.tie, dated.matches), default=0)
    if rival and rival.mention.grain == "year" and dated.tie(rival) >= max(1.5, 3 * support):
        reason = f"The source says {described(rival)}, and was written in {max(dated.sent).year}"
        return dated.inaccurate(reason, [rival.passage])
    is_tied = match and (dated.tie(match) >= 0.3 or match.passage in dated.near[:2])
    return _settled(dated, match) if match and is_tied else None


def _settled(dated: Dated, match: Stated[Day]) -> Settled:
    span, wording, working = as_source(dated.printed, match)
    return Settled(span, excerpts([match.passage]), wording, working)


def _sent_on(dated: Dated, sent: date) -> Settled:
    working = f"The message was sent on {in_full(sent)}."
    return Settled(dated.printed.span, excerpts([dated.sent[sent]]), working=working)


def _unmatched(dated: Dated, match: Stated[Day] | None) -> Entry | None:
    ours, rival = dated.day, dated.rival
    if rival and dated.tie(rival) >= (0.4 if ours.grain == "day" else 0.5):
        reason = stopped(f"The source says {described(rival)}, not {ours.text}")
        reason += f" Its {match.mention.text} is the date of something else." if match else ""
        passages = [stated.passage for stated in (rival, match) if stated]
        return dated.inaccurate(reason, passages, corrected(dated.printed, rival))
    if dated.matches or not _would_be_stated(dated):
        return None
    reason = f"No source gives the date {ours.text}"
    return dated.printed.objection(Kind.DATE, Verdict.UNSUPPORTED, stopped(reason), dated.near[:1])


def _would_be_stated(dated: Dated) -> bool:
    """Whether the date's absence means anything. An undated source's "yesterday" could be any day."""
    ours, near = dated.day, dated.near[:3]
    if ours.day:
        close = [stated.mention for stated in dated.pool if stated.passage in near and not stated.is_postmark]
        # A writer often counts a day on or back from one that is given.
        beside = (when + timedelta(n) for day in close if day.day for when in day.dates[:1] for n in (-1, 1))
        return all(day.day or day.grain != "day" for day in close) and not any(map(dated.falls_on, beside))
    if dated.is_weekday:
        return False  # a writer can tell the weekday in too many ways
    if not dated.sent or ours.year:
        return bool(dated.sent)
    is_month = _MONTH_LEAD.search(dated.printed.before())
    return bool(is_month) and not any(_SEASON_OR_HOLIDAY.search(passage.statement) for passage in near)
