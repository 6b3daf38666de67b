"""Accounts for each time of day in the draft."""

from collections.abc import Iterable

import regex

from verification.ledger import Fix, Kind, Span, Verdict
from verification.rules.case import Case, Finding, Settled
from verification.rules.dates.doubts import is_printed_elsewhere
from verification.rules.values.mention import stopped
from verification.rules.values.quantity import Quantity
from verification.rules.values.sightings import Printed, Stated, excerpts
from verification.rules.values.survey import Survey, survey_of
from verification.rules.values.times import HALF_DAY, Time, find_times

_NEXT_SENTENCE = regex.compile(r" (?!\w+day\b|\w+\.? \d)\p{Lu}\p{Ll}")
# News style gives hours in figures, so "two in the morning and one at night" may be counts.
_COUNT = regex.compile(r"\p{L}+ (?:in the|this|that|at) \p{L}+")
_LENGTH = regex.compile(r"(?i)\b(?:hours?|minutes?|hrs?|mins?)\b")
_OFFSET = regex.compile(r"(?i)\b(?:hours?|minutes?) (?:earlier|later|before|after|longer|ahead|early|late)\b")
_ZONE = regex.compile(r" \(?([ECMP][SD]?T|UTC|GMT|BST|Eastern|Central|Mountain|Pacific|local)\b")
_HEDGE = regex.compile(
    r"(?i)\b(?:at )?(?:(?:shortly|just|minutes|a little|soon) )?(?:(?<before>before|by)|(?<after>after)"
    r"|about|around|near|roughly|approximately) $"
)


def check_times(case: Case) -> Iterable[Finding]:
    survey = survey_of(case)
    for printed in survey.printed(Time):
        if not printed.quoted and (finding := _decide(survey, printed)):
            yield finding


def _decide(survey: Survey, printed: Printed[Time]) -> Finding | None:
    time = printed.mention
    pool = [stated for stated in survey.pool(Time, printed.sentence) if survey.may_support(printed, stated)]
    matches = [stated for stated in pool if time.same_as(stated.mention)]
    match = max(matches, key=lambda s: survey.affinity(printed, s) + _in_same_range(printed, s), default=None)
    rival = survey.closest(
        printed, (s for s in pool if s not in matches and _could_replace(survey, printed, s))
    )
    if match and (
        _in_same_range(printed, match)
        and not (rival and survey.affinity(printed, rival) > 2 + 2 * survey.affinity(printed, match))
    ):
        return _stated(printed, match)
    if match and not (
        rival and (survey.outranks(printed, rival, matches) or _breaks_range(survey, printed, rival, match))
    ):
        return _stated(printed, match)
    if rival and (rounded := _rounded(printed, rival)):
        return rounded
    for passage in survey.near(printed.sentence)[:10]:
        # Notes give hours bare: "open 10 to 2".
        bare = [found for found in find_times(passage.statement, loosely=True) if not found.sure]
        opposed = (
            rival
            and survey.overlap(printed.sentence, rival.passage)
            > survey.overlap(printed.sentence, passage) + 1
        )
        if (
            not (match or opposed)
            and any(time.same_as(found) for found in bare)
            and survey.relevance.drawn_on(passage.document)
        ):
            found = next(found for found in bare if time.same_as(found))
            return Settled(
                printed.span,
                excerpts([passage]),
                working=stopped(f"The source's {found.text} is {time.in_news_style}"),
            )
    if rival and (correction := _corrected_to(survey, printed, rival)):
        return correction
    if _has_another_reading(survey, printed, pool) or _COUNT.fullmatch(time.text):
        return None
    if (
        rival
        and is_printed_elsewhere(survey, printed, rival)
        and _may_be_another_time(survey, printed, match)
    ):
        return None
    if rival and survey.affinity(printed, rival) >= 0.4:
        reason = stopped(f"The source says {rival.mention.in_news_style}, not {time.text}")
        passages = [rival.passage, *([match.passage] if match else [])]
        if match:
            reason += f" Its {match.mention.text} is the time of something else."
        return printed.objection(
            Kind.DATE, Verdict.INACCURATE, reason, passages, fix=corrected(printed, rival)
        )
    if (not time.sure and not time.text[0].isdigit()) or (pool and _HEDGE.search(printed.before(30))):
        return None
    if _is_a_bare_hour(survey, printed):
        return None
    nearest = survey.near(printed.sentence)[:1]
    return printed.objection(
        Kind.DATE, Verdict.UNSUPPORTED, stopped(f"No source gives the time {time.text}"), nearest
    )


def _corrected_to(survey: Survey, printed: Printed[Time], rival: Stated[Time]) -> Settled | None:
    """A correction may give both hours bare, and nothing of what they are for: "4, not 5"."""
    ours, theirs = (str(time.mention.minutes // 60 % 12 or 12) for time in (printed, rival))
    if printed.mention.minutes % 60:
        return None
    wording = regex.compile(rf"\b{ours},? (?:not|rather than|instead of) (?:at )?{theirs}\b")
    for passage in survey.corpus.with_stem(ours):
        if wording.search(passage.statement) and survey.relevance.drawn_on(passage.document):
            working = stopped(f"The source's {ours} is {printed.mention.in_news_style}")
            return Settled(printed.span, excerpts([passage]), working=working)
    return None


def _may_be_another_time(survey: Survey, printed: Printed[Time], match: Stated[Time] | None) -> bool:
    """Whether the draft's time has a source of its own, or could be an estimate or worked out."""
    near = survey.near(printed.sentence)[:2]
    worked_out = any(_LENGTH.search(text) for text in (printed.sentence.text, *(p.statement for p in near)))
    return bool(
        worked_out or _HEDGE.search(printed.before(30)) or (match and survey.affinity(printed, match))
    )


def corrected(printed: Printed[Time], stated: Stated[Time]) -> Fix:
    wording = stated.mention.in_news_style
    ends_sentence = printed.span.end == printed.sentence.span.end and printed.mention.text.endswith(".")
    if ends_sentence and not wording.endswith("."):
        wording += "."
    return Fix(printed.span, wording.rstrip(".") if printed.after(1) == "." else wording)


def _other_end(time: Printed[Time] | Stated[Time]) -> Time | None:
    times = [mention for mention in time.scan.mentions if isinstance(mention, Time)]
    end = time.mention.end_of_range
    index = times.index(time.mention) - end
    return times[index] if end and 0 <= index < len(times) else None


def _in_same_range(printed: Printed[Time], stated: Stated[Time]) -> bool:
    """Whether both are the same end of ranges whose other ends agree."""
    ours, theirs = _other_end(printed), _other_end(stated)
    return bool(
        ours
        and theirs
        and ours.same_as(theirs)
        and printed.mention.end_of_range == stated.mention.end_of_range
    )


def _breaks_range(survey: Survey, printed: Printed[Time], rival: Stated[Time], match: Stated[Time]) -> bool:
    return (
        _in_same_range(printed, rival)
        and not survey.may_replace(match, rival)
        and survey.affinity(printed, rival) > survey.affinity(printed, match) + 0.3
    )


def _could_replace(survey: Survey, printed: Printed[Time], stated: Stated[Time]) -> bool:
    if not survey.may_oppose(stated) or printed.mention.end_of_range * stated.mention.end_of_range < 0:
        return False
    other_end = _other_end(stated)
    if other_end and other_end.same_as(printed.mention) and not printed.mention.end_of_range:
        return False
    return not any(
        other.mention.same_as(stated.mention)
        and (
            other.mention.end_of_range
            or survey.affinity(other, stated) >= 0.6 * survey.affinity(printed, stated)
        )
        for other in survey.beside(printed)
    )


def _rounded(printed: Printed[Time], stated: Stated[Time]) -> Settled | None:
    """As in "shortly before 5 p.m." for 4:52."""
    hedge = _HEDGE.search(printed.before(30))
    later = (stated.mention.minutes - printed.mention.minutes + HALF_DAY // 2) % HALF_DAY - HALF_DAY // 2
    if (
        not hedge
        or not 0 < abs(later) <= 20
        or (hedge["after"] and later < 0)
        or (hedge["before"] and later > 0)
    ):
        return None
    settled = _settled(printed, stated)
    span = Span(printed.span.start - len(hedge.group()), settled.span.end)
    return Settled(
        span,
        settled.evidence,
        f"at {settled.as_source}",
        stopped(f"{stated.mention.text} is {hedge.group()}{printed.mention.text}"),
    )


def _has_another_reading(survey: Survey, printed: Printed[Time], pool: list[Stated[Time]]) -> bool:
    """A rounded time, a start plus a length, or the message's own time."""
    time, near = printed.mention, survey.near(printed.sentence)[:6]
    close = [stated for stated in pool if stated.passage in near]
    sent = near[0].document.date if near else None
    if any(_rounded(printed, stated) for stated in close):
        return True
    if sent and _HEDGE.search(printed.before(30)) and abs(sent.hour * 60 + sent.minute - time.minutes) <= 30:
        return True
    if any(_is_restyled(printed, stated) for stated in close):
        return True
    # "Doors open an hour earlier" gives a time without an hour.
    untimed = (p for p in near[:2] if not any(stated.passage is p for stated in close))
    if not any(time.same_as(s.mention) for s in pool) and any(_OFFSET.search(p.statement) for p in untimed):
        return True
    lengths = [
        (round(s.mention.value * s.mention.unit.size * 1440), s.passage)
        for s in survey.pool(Quantity, printed.sentence)
        if s.mention.unit and s.mention.dimension == "time" and s.mention.unit.size < 1
    ]
    return any(
        time.minutes in ((stated.mention.minutes + length) % 1440, (stated.mention.minutes - length) % 1440)
        for stated in close
        for length, passage in lengths
        if abs(stated.passage.number - passage.number) <= 1
        or (passage in near[:3] and abs(stated.passage.number - near[0].number) <= 1)
    )


def _is_a_bare_hour(survey: Survey, printed: Printed[Time]) -> bool:
    """People leave out "o'clock" in more ways than a rule can list: "between midnight and five"."""
    hour, minute = divmod(printed.mention.minutes % HALF_DAY, 60)
    stated = (value for passage in survey.near(printed.sentence)[:2] for value in survey.stated_in(passage))
    numbers = (s.mention for s in stated if isinstance(s.mention, Quantity) and s.mention.is_amount)
    return not minute and any(n.value == (hour or 12) and not (n.unit or n.nouns or n.cell) for n in numbers)


def _is_restyled(printed: Printed[Time], stated: Stated[Time]) -> bool:
    """Midnight for 11:59 p.m., or the same moment in another time zone."""
    apart = (printed.mention.minutes - stated.mention.minutes) % 1440
    if not printed.mention.minutes and apart in (1, 1439):
        return True
    ours, theirs = (_ZONE.match(time.after(20)) for time in (printed, stated))
    return bool(ours and theirs and ours[1][0] != theirs[1][0] and apart and not apart % 60)


def _stated(printed: Printed[Time], stated: Stated[Time]) -> Settled:
    """The judge can tell that "7 p.m." is "7:00 PM", but not that it is "19:00" or that noon is 12."""
    hours = [regex.match(r"\d+|\w+", time.mention.text.lower().lstrip("0")) for time in (printed, stated)]
    if len({hour.group() for hour in hours if hour}) == 1:
        return Settled(printed.span, excerpts([stated.passage]))
    return _settled(printed, stated)


def _settled(printed: Printed[Time], stated: Stated[Time]) -> Settled:
    span, wording = printed.span, stated.mention.text
    if not stated.mention.sure or (
        wording[-1].isdigit() and stated.mention.end_of_range < 0 and not printed.mention.end_of_range
    ):
        wording = printed.mention.text
    ends_sentence = span.end == printed.sentence.span.end or _NEXT_SENTENCE.match(printed.after())
    if printed.mention.text.endswith(".") and ends_sentence and not wording.endswith("."):
        span = Span(span.start, span.end - 1)
    return Settled(span, excerpts([stated.passage]), wording)
