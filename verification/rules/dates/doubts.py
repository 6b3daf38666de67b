"""Honest readings of a date. While one remains, no likeness of words is ground enough to hold it."""

from datetime import timedelta

import regex

from verification.draft.model import BlockKind
from verification.passages.corpus import Passage
from verification.rules.dates import weekdays
from verification.rules.dates.dated import SHUT, Dated
from verification.rules.values.day import Day, place
from verification.rules.values.mention import Mention
from verification.rules.values.sightings import Printed, Stated
from verification.rules.values.survey import Survey
from verification.words import content_stems

_EXCLUDED = regex.compile(
    r"(?i)\b(?:but|except|excluding|other than|apart from|besides)(?: (?:for|on|in))?"
    r"(?: \w+days?(?:,|,? and|,? or))* $"
)
_UNRELATED = 0.15  # of the tie to the other date
_LASTING = regex.compile(r"(?i)\b(?:week(?:end|long)?s?|days|nights|\w+-day|overnight)\b")
_IN_OTHER_WORDS = regex.compile(
    r"\b(?:\p{Lu}[\w'’]+ (?:Day|Eve)|Christmas|Thanksgiving|Halloween|Easter|Juneteenth|Fourth of July"
    r"|(?:end|start|beginning|first|middle|rest) of (?:\w+ ){0,2}(?:year|month|week|quarter)"
    r"|year[- ]end|(?:within|in|after) \w+ (?:\w+ )?(?:days|weeks|hours)|(?:a|one) week from"
    r"|(?:day|week)s? (?:later|earlier|before|after|ago)"
    r"|(?:that|same) (?:day|morning|afternoon|evening|night))\b"
)
_STARTS = regex.compile(
    r"(?i)\b(?:(?:begin|start|resum|reopen)\w*|clos\w+(?: \w+){0,2}|from|as of|effective|effect)(?: on)? $"
)
_ENDS = regex.compile(
    r"(?i)\b(?:through|thru|until|till|after|before|(?:end|expir)\w*"
    r"|(?:last|final) \w+ (?:is|was|will be))(?: on)? $"
)
_AS_OF = regex.compile(r"(?i)\b(?:by|as of|through)(?: (?:early|late|midday))? $")
_COUNTED_FROM_ELSEWHERE = {
    grain: regex.compile(
        rf"(?i)\b(?:(?:{units})s? (?:before|after|earlier|later|ago|prior)"
        rf"|(?:previous|prior|preceding|following|coming|past|same) (?:\w+ )?(?:{units})"
        rf"|(?:last|next|this) (?:{unread}))\b"
    )
    for grain, units, unread in (
        ("year", "year|yr|decade|season", "yr|season|(?:school|fiscal|budget) year"),
        ("month", "month|mo|week|wk", "mo|week|wk"),
    )
}


def may_be_right(dated: Dated) -> bool:
    return (
        _is_excluded(dated)
        or _may_be_unplaced_day(dated)
        or _may_be_counted(dated)
        or _is_across_a_boundary(dated)
        or _is_the_same_end(dated)
        or _is_as_of_sending(dated)
        or _has_both_dates(dated)
        or _may_be_worked_out(dated)
        or _is_unlike_its_rival(dated)
        or _has_a_fair_match(dated)
        or _ends_a_stated_length(dated)
        or _is_after_midnight(dated)
        or any(_is_of_the_same_thing(dated, match) for match in dated.matches)
    )


def _is_excluded(dated: Dated) -> bool:
    """ "Every day but Sunday" and "closed Sundays" are right because the source does not have Sunday."""
    wording = _EXCLUDED if dated.is_one_occasion else SHUT
    close = [stated for stated in dated.pool if stated.passage in dated.near[:3]]
    if dated.rival and dated.tie(dated.rival) >= 1.5:
        close = [dated.rival]
    ours, theirs = wording.search(dated.printed.before()), any(wording.search(s.before()) for s in close)
    return not theirs if ours else theirs and not dated.is_one_occasion


def _may_be_unplaced_day(dated: Dated) -> bool:
    """An undated source's "tomorrow" may be any day, and its "Friday" any date."""
    return dated.day.grain == "day" and any(
        stated.mention.grain == "day"
        and not (stated.mention.dates or stated.mention.day or stated.mention.recurring)
        and (stated.mention.shift is not None or not dated.is_weekday)
        and stated.passage in dated.near[:3]
        and dated.tie(stated) >= 0.5 * dated.tie(dated.rival)
        for stated in dated.pool
    )


def _may_be_counted(dated: Dated) -> bool:
    """The passage gives a year or a month only as "the year before" or "last week"."""
    wording = _COUNTED_FROM_ELSEWHERE.get(dated.day.grain)
    if not wording or dated.day.shift is not None:
        return False
    return dated.tie(dated.rival) < 1.5 and any(wording.search(p.statement) for p in dated.near[:2])


def _is_across_a_boundary(dated: Dated) -> bool:
    """What holds "through June 30" changes on July 1, and what starts on July 1 was not so until June 30."""
    if dated.day.grain != "day":
        return False
    for ours, theirs, step in ((_STARTS, _ENDS, 1), (_ENDS, _STARTS, -1)):
        edges = (s for s in dated.pool if s.mention.grain == "day" and theirs.search(s.before()))
        if ours.search(dated.printed.before()) and any(
            dated.falls_on(when + timedelta(step)) for edge in edges for when in edge.mention.dates[:1]
        ):
            return True
    return False


def _is_the_same_end(dated: Dated) -> bool:
    """Both run "through" this date, so a date on which something starts is not its rival."""
    rival = dated.rival
    if not rival or _ENDS.search(rival.before()) or rival.mention.end_of_range > 0:
        return False
    ends = (match for match in dated.matches if match.mention.day and _ENDS.search(match.before()))
    return bool(dated.day.day and _ENDS.search(dated.printed.before()) and any(ends))


def _is_as_of_sending(dated: Dated) -> bool:
    """A message tells how things stand on its own day, whenever they began."""
    written = dated.survey.written(dated.near[0].document) if dated.near else None
    return bool(
        written and dated.tense <= 0 and dated.falls_on(written) and _AS_OF.search(dated.printed.before())
    )


def _has_both_dates(dated: Dated) -> bool:
    """A slip loses the right date. A draft that has it, and a source for this one, tells of two things."""
    rival, survey = dated.rival, dated.survey
    sources = [match for match in dated.matches if not match.is_postmark and dated.tie(match) > 0]
    if not (rival and sources):
        return False
    return dated.printed.sentence.block.kind is BlockKind.HEADLINE or is_printed_elsewhere(
        survey, dated.printed, rival
    )


def is_printed_elsewhere(survey: Survey, printed: Printed[Mention], rival: Stated[Mention]) -> bool:
    """Whether another sentence of the draft has the rival value, and is more surely about it."""
    return any(
        other.sentence is not printed.sentence
        and other.mention.same_as(rival.mention)
        and survey.affinity(other, rival) >= max(0.5, survey.affinity(printed, rival))
        for other in survey.printed(type(rival.mention))
    )


def _may_be_worked_out(dated: Dated) -> bool:
    """The passage tells when in words that no rule puts on the calendar, and gives this thing no date."""
    if dated.day.grain == "year" or weekdays.is_day_of_speech(dated):
        return False
    rival = dated.rival
    text = dated.printed.sentence.text
    vague = [
        p for p in dated.near[:3] if any(words not in text for words in _IN_OTHER_WORDS.findall(p.statement))
    ]
    if not rival or is_printed_elsewhere(dated.survey, dated.printed, rival):
        return bool(vague)
    needed = len(_in_common(dated, rival.passage))
    return any(len(_in_common(dated, p)) >= needed and not _has_a_date(dated, p) for p in vague)


def _is_unlike_its_rival(dated: Dated) -> bool:
    """A bare weekday may be in any week, so only the claim's own passage can set one against a date."""
    rival = dated.rival
    if not dated.day.day or weekdays.is_day_of_speech(dated):
        return False
    bare = [s.mention for s in dated.pool if s.passage in dated.near[:4] and not s.mention.day]
    its_dates = (when for sent in dated.sent for when in place(dated.day, "", sent)[:1])
    if {when.weekday() for when in its_dates} & {day.weekday for day in bare}:
        return not (rival and rival.mention.day and dated.tie(rival) >= 1)
    if not rival or rival.mention.day or dated.tie(rival) < 0.4:
        return False
    return rival.passage not in dated.near[:1] or is_printed_elsewhere(dated.survey, dated.printed, rival)


def _has_a_fair_match(dated: Dated) -> bool:
    """A weekday, month or year that a source has is wrong only if the claim has nothing to do with it."""
    rival = dated.rival
    matches = [match for match in dated.matches if not match.is_postmark]
    if dated.is_weekday:
        # One date in seven falls on any weekday, so one that is far from the claim is chance.
        matches = [
            m
            for m in matches
            if not m.mention.day or m.mention.weekday is not None or m.passage in dated.near[:3]
        ]
    if not (rival and matches) or dated.day.day or not dated.is_displaced:
        return False
    is_close = rival.passage in dated.near[:3] or dated.tie(rival) >= 1
    return not is_close or dated.tie(matches[0]) > _UNRELATED * dated.tie(rival)


def _ends_a_stated_length(dated: Dated) -> bool:
    """The source gives the first day of "a two-day fair" or of "the weekend", and the draft adds the last."""
    starts = (Dated(dated.survey, other) for other in dated.survey.beside(dated.printed))
    return any(
        not match.mention.until and _LASTING.search(match.passage.statement)
        for start in starts
        if start.day.until is dated.day
        for match in start.matches[:1]
    )


def _is_after_midnight(dated: Dated) -> bool:
    """Part of "last night" is early today."""
    is_early = dated.printed.before().lower().endswith("early ") or dated.printed.after().startswith(
        " morning"
    )
    nights = (s for s in dated.pool if regex.match(r"(?i).*night", s.mention.text + s.after(6)))
    return is_early and any(
        dated.falls_on(when + timedelta(1)) for s in nights for when in s.mention.dates[:1]
    )


def _has_a_date(dated: Dated, passage: Passage) -> bool:
    return any(stated.passage is passage for stated in dated.pool)


def _is_of_the_same_thing(dated: Dated, match: Stated[Day]) -> bool:
    """A passage on the draft's subject has the draft's date, whatever date another passage has."""
    rival = dated.rival
    if not rival or match.is_postmark or match.passage is rival.passage or match.scan.is_row:
        return False
    ours, theirs = (_in_common(dated, stated.passage) for stated in (match, rival))
    is_spelt = match.mention.token == dated.day.token or match.mention.shift is not None
    return is_spelt and len(ours - theirs) >= 2 and dated.tie(match) >= 0.25 * dated.tie(rival)


def _in_common(dated: Dated, passage: Passage) -> frozenset[str]:
    return (dated.survey.stems[dated.printed.sentence] & passage.stems) - set(content_stems(dated.day.text))
