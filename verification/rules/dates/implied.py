"""Dates that a source implies and does not spell out."""

from datetime import timedelta

import regex

from verification.rules.case import Settled
from verification.rules.dates.dated import Dated
from verification.rules.values.day import Day, in_full
from verification.rules.values.mention import stopped
from verification.rules.values.quantity import Quantity
from verification.rules.values.sightings import Stated, excerpts

_STARTS_OR_ENDS = regex.compile(r"(?i)\b(?:start|begin|began|end)(?:s|ed|n?ing)? (?:on )?$")
_NEXT_DAY = regex.compile(
    r"\b(?:(?:next|following|previous|same) (?:day|morning|night|evening)|(?:day|night) (?:before|after)"
    r"|overnight)\b"
)
_OFFSET = regex.compile(r" (?:later|earlier|after|before|ago|from)\b")
_THIS_YEAR = regex.compile(r"\b(?:this|last|next) (?:year|season)\b|\byears ago\b")
_NEIGHBOURING_YEAR = regex.compile(
    r"\b(?:the|a) (?:(?<back>year (?:before|earlier)|(?:previous|prior) year)|year (?:after|later)"
    r"|(?:next|following) year)\b"
)
_NEIGHBOURING_DAY = regex.compile(
    r"(?i)\bthe (?:(?<back>(?:day|night|evening|morning|afternoon) before"
    r"|(?:previous|prior) (?:day|night|evening))"
    r"|(?:day|morning|night) after|(?:next|following) (?:day|morning|afternoon|evening|night))\b"
    r"|\b(?:thereafter|after that)\b"
)
_LONGEST = 10**5  # days
_LONGEST_RANGE = 400


def counted_from_another(dated: Dated) -> Settled | None:
    """The date is a stated length of time before or after another, as in "two days later"."""
    near = dated.near[:5]
    starts = {s.mention.dates[0]: s.passage for s in dated.pool if s.passage in near and s.mention.dates}
    for length in dated.survey.pool(Quantity, dated.printed.sentence):
        days = _offset(dated, length) if length.passage in near else None
        for start, passage in (starts | dated.sent).items():
            if not days or not 400 < start.year < 9000:
                continue
            for end, word in ((start + days, "after"), (start - days, "before")):
                if dated.falls_on(end):
                    working = stopped(f"{length.mention.text} {word} {in_full(start)} is {dated.day.text}")
                    return Settled(dated.printed.span, excerpts([length.passage, passage]), working=working)
    return None


def year_beside_another(dated: Dated) -> Settled | None:
    """The source has "seven in 2025, two the year before"."""
    for stated in dated.pool if dated.day.grain == "year" else ():
        step = (
            _NEIGHBOURING_YEAR.search(stated.passage.statement) if stated.passage in dated.near[:2] else None
        )
        if step and stated.mention.grain == "year" and stated.mention.dates:
            year = stated.mention.dates[0].year + (-1 if step["back"] else 1)
            if dated.day.year == year:
                working = f"The source's “{step.group()}” is {year}."
                return Settled(dated.printed.span, excerpts([stated.passage]), working=working)
    return None


def day_beside_another(dated: Dated) -> Settled | None:
    """The source gives the day as "the evening before" another, or as what follows the end of a period."""
    corpus = dated.survey.corpus
    close = {other for passage in dated.near[:6] for other in corpus.around(passage)}
    for passage in sorted(close, key=lambda other: other.number) if dated.day.grain == "day" else ():
        for step in _NEIGHBOURING_DAY.finditer(passage.statement):
            for stated in dated.pool:
                since = passage.number - stated.passage.number
                if stated.document is not passage.document or not 0 <= since <= 4 or stated.is_postmark:
                    continue
                for start in stated.mention.dates[:1] if stated.mention.grain == "day" else ():
                    when = start + timedelta(-1 if step["back"] else 1)
                    if dated.falls_on(when):
                        working = f"The source's “{step.group()}” is {in_full(when)}."
                        return Settled(
                            dated.printed.span, excerpts([passage, stated.passage]), working=working
                        )
    return None


def _offset(dated: Dated, length: Stated[Quantity]) -> timedelta | None:
    """`length`, if it belongs to the claim and is fine enough to fix the printed date."""
    quantity, unit = length.mention, length.mention.unit
    if (
        not unit
        or unit.dimension != "time"
        or quantity.bound.side
        or not 1 <= quantity.value * unit.size <= _LONGEST
    ):
        return None
    is_fine_enough = {"day": unit.size <= 7, "month": unit.size < 365, "year": unit.size > 30}[
        dated.day.grain
    ]
    is_tied = dated.survey.affinity(dated.printed, length) >= max(0.3, dated.tie(dated.rival))
    belongs = _OFFSET.match(length.after()) or (is_tied and not dated.is_weekday)
    return timedelta(round(quantity.value * unit.size)) if is_fine_enough and belongs else None


def may_be_implied(dated: Dated) -> bool:
    """The date lies inside a stated range, or the source gives it only as "the next day" or "this year"."""
    ours = dated.day
    if any(_is_within(dated, stated) for stated in dated.pool if stated.passage in dated.near[:5]):
        return True
    if ours.day and any(_is_in_another_week(dated, stated) for stated in dated.pool):
        return True
    words = " ".join(passage.statement for passage in dated.near[:3]).lower()
    if ours.day and _follows_from_the_week(dated, words):
        return True
    if dated.is_weekday and ("weekend" if ours.token in ("Saturday", "Sunday") else "weekday") in words:
        return dated.tie(dated.rival) < 1
    if ours.grain == "year" and not (ours.season or dated.matches):
        is_written = any(str(ours.year) in passage.text for passage in dated.near)
        return is_written or bool(not dated.sent and _THIS_YEAR.search(words))
    if dated.rival and dated.rival.mention.shift == 0 and dated.tie(dated.rival) >= 1.5:
        return False  # the source says "today" of this very thing
    return ours.grain == "day" and bool(_NEXT_DAY.search(words))


def _follows_from_the_week(dated: Dated, words: str) -> bool:
    """The source gives no date, only "this weekend" or a weekday that comes round again."""
    close = [stated.mention for stated in dated.pool if stated.passage in dated.near[:3]]
    if any(day.day and day.dates and day.dates[0] not in dated.sent for day in close):
        return False
    weekdays = {day.weekday for day in close if day.recurring}
    ahead = 36 if weekdays else 10
    weekdays |= {4, 5, 6} if "this weekend" in words else set()
    days = (sent + timedelta(n) for sent in dated.sent for n in range(ahead))
    return any(when.weekday() in weekdays and dated.falls_on(when) for when in days)


def _is_in_another_week(dated: Dated, stated: Stated[Day]) -> bool:
    """Notes run over several days, so their bare "Thursday" may be a week from where it seems."""
    theirs = stated.mention
    if stated.document.date or theirs.day or theirs.weekday is None or stated.passage not in dated.near[:3]:
        return False
    return any(dated.falls_on(when + timedelta(days)) for when in theirs.dates[:1] for days in (-7, 7, 14))


def _is_within(dated: Dated, start: Stated[Day]) -> bool:
    ours, first, last, rival = dated.day, start.mention, start.mention.until, dated.rival
    if not last or ours.end_of_range or dated.tie(rival) > 2 * dated.tie(start):
        return False
    is_an_end = ours.day or _STARTS_OR_ENDS.search(dated.printed.before())
    if is_an_end and rival and rival.mention in (first, last):
        return False  # the draft is about one end
    if ours.weekday is not None and first.weekday is not None and last.weekday is not None and not first.day:
        return (ours.weekday - first.weekday) % 7 <= (last.weekday - first.weekday) % 7
    length = (last.dates[0] - first.dates[0]).days if first.dates and last.dates else 0
    return length <= _LONGEST_RANGE and any(
        dated.falls_on(first.dates[0] + timedelta(n)) for n in range(length)
    )
