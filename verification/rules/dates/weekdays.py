"""Weekdays against the calendar, and against the days on which the sources were sent."""

from datetime import date, timedelta

import regex

from verification.evidence import Document
from verification.ledger import Entry, Fix, Span
from verification.rules.dates.dated import Dated, as_day
from verification.rules.dates.wording import corrected, described
from verification.rules.values.day import MONTHS, WEEKDAYS, Day, in_full, on_calendar, tense_of
from verification.rules.values.days import find_days
from verification.rules.values.sightings import Stated
from verification.words import stem

_SPEAKS = (
    r"(?:said|says|announc\w+|told|wrote|releas\w+|report(?:ed|s)|confirm\w+|warn\w+|urg\w+|statement|email"
    r"|letter|memo|issu\w+|publish\w+|unveil\w+|sent|post(?:ed)?|added|disclos\w+|advise[ds]|notice|interview"
    r"|update)"
)
# "Said in a statement Monday" dates the saying; "said it closed Monday" does not.
_SAID_ON = regex.compile(
    rf"(?i)\b{_SPEAKS}(?:(?<!said(?! (?:in|at|by|during|to) )|says)"
    r" (?!will|would|that|is|was|from|until|by|for)[\w'’-]+){0,3}? (?:on )?$"
)
_ON_SAID = regex.compile(rf"(?i)(?:['’]s)?,? (?:\w+ )?{_SPEAKS}\b")
_WAS_SAID = regex.compile(rf"(?i)\b(?:according to|(?={_SPEAKS}\b)(?:said|says|told|wrote|sent|\w+ed))\b")
_OCCASION = regex.compile(r"(?i)\b(interview|briefing|conference|meeting|hearing) (?:on )?$")
_TO_COME = regex.compile(r"\b(?:will|would|could|may|might|should|must|can|to be)\b[\w ]*$")


def is_day_of_speech(dated: Dated) -> bool:
    """Whether this is when something was said, as in "officials announced Monday"."""
    day, printed = dated.day, dated.printed
    if day.grain != "day" or not dated.is_one_occasion or day.lead or _TO_COME.search(printed.before(30)):
        return False
    return bool(_SAID_ON.search(printed.before()) or _ON_SAID.match(printed.after()))


def against_the_calendar(dated: Dated) -> Entry | None:
    """The draft's weekday and date disagree with each other."""
    ours, matches = dated.day, dated.matches
    if ours.weekday is None or not (ours.day and ours.month and matches):
        return None
    if any(stated.mention.day and stated.mention.weekday == ours.weekday for stated in matches):
        return None
    match = matches[0]
    placed = [stated.mention for stated in matches if stated.mention.dates]
    placed = placed or [day for sent in dated.sent for day in find_days(match.mention.text, sent)]
    years = [ours.year] if ours.year else [when.year for day in placed for when in day.dates[:1]]
    options = [found for year in years if (found := on_calendar(year, ours.month, ours.day))]
    if options and all(option.weekday() != ours.weekday for option in options):
        actual = options[0]
        spelt = f"{MONTHS[actual.month - 1]} {actual.day}, {actual.year},"
        reason = f"{spelt} is a {WEEKDAYS[actual.weekday()]}, not a {WEEKDAYS[ours.weekday]}"
        return dated.inaccurate(reason, [match.passage], _fix(dated, actual))
    if not options and match.mention.weekday is not None and match.mention.day:
        reason = f"The source says {match.mention.text}, not {ours.text}"
        return dated.inaccurate(reason, [match.passage], corrected(dated.printed, match))
    return None


def when_nothing_was_said(dated: Dated) -> Entry | None:
    """The draft dates a statement to a weekday on which no source was sent, or tells of one."""
    if not (dated.is_weekday and dated.sent) or dated.tie(dated.rival) >= 1:
        return None
    if not _WAS_SAID.search(dated.printed.sentence.text):
        return None  # "the notice takes effect Friday" dates no statement
    if _may_be_of_another_day(dated) or any(_could_be_said_on(dated, stated) for stated in dated.matches):
        return None
    sent, passage = next(iter(dated.sent.items()))
    return dated.inaccurate(
        f"The source is dated {in_full(sent)}, not a {dated.day.token}", [passage], _fix(dated, sent)
    )


def _may_be_of_another_day(dated: Dated) -> bool:
    """Notes have no postmark. They may have no day at all, or a new one above each conversation."""
    if not dated.near or (notes := dated.near[0].document).date:
        return False
    return not dated.survey.written(notes) or any(
        _heads_notes(match, notes) and match.passage.number <= dated.near[0].number for match in dated.matches
    )


def _heads_notes(stated: Stated[Day], notes: Document) -> bool:
    return stated.document is notes and len(stated.before().split()) < 3


def _could_be_said_on(dated: Dated, stated: Stated[Day]) -> bool:
    """The less like a day of speech a stated date is, the more context it needs."""
    theirs, tie = stated.mention, dated.tie(stated)
    if not theirs.dates:
        return not theirs.recurring and tie >= 0.25
    days_ago = (max(dated.sent) - theirs.dates[0]).days
    if days_ago < 0 and tense_of(stated.scan.text) > 0:
        return tie >= 1
    return tie >= (0.25 if 0 <= days_ago <= 7 else 0.8)


def of_another_occasion(dated: Dated) -> Entry | None:
    """The draft has "at a briefing Monday", and its source dates the briefing to another day."""
    occasion, rival = _OCCASION.search(dated.printed.before()), dated.rival
    if not (occasion and rival and dated.is_weekday and dated.near):
        return None
    noun = stem(occasion[1].lower())
    if rival.document is not dated.near[0].document or rival.context.get(noun, 0) < 0.5:
        return None
    if any(noun in match.context or _heads_notes(match, rival.document) for match in dated.matches):
        return None
    reason = f"The source dates the {occasion[1]} {described(rival)}, not {dated.day.text}"
    return dated.inaccurate(reason, [rival.passage], corrected(dated.printed, rival))


def of_another_message(dated: Dated, sent: date) -> Entry | None:
    """The weekday is that of one message, but the news is all from another."""
    survey, sentence = dated.survey, dated.printed.sentence
    # A debunk quotes one source and is said by another.
    quotes = any(quotation.span.overlaps(sentence.span) for quotation in survey.case.draft.quotations)
    written = survey.written(dated.near[0].document) if dated.near else None
    if quotes or not (dated.is_weekday and written) or written == sent:
        return None
    if written > sent and not is_day_of_speech(dated):
        return None
    # The source's own text has that weekday, so the draft need not mean the day of any message.
    if _may_be_of_another_day(dated) or any(
        match.passage in dated.near[:3] and match.mention.weekday is not None and not match.is_postmark
        for match in dated.matches
    ):
        return None
    theirs = ours = 0
    for word in survey.stems[sentence]:
        documents = (passage.document for passage in survey.corpus.with_stem(word))
        days = set(map(survey.written, filter(survey.relevance.drawn_on, documents)))
        if written in days:
            theirs += sent not in days
        elif days & {sent, None}:
            is_speaker = sent in days and dated.printed.context.get(word, 0) >= 0.7
            ours += 3 if is_speaker else 1
    if theirs < 4 + 4 * ours:
        return None
    reason = f"This comes from a source dated {in_full(written)}, not a {dated.day.token}"
    return dated.inaccurate(reason, dated.near[:1], _fix(dated, written))


def for_yesterday(dated: Dated, sent: date) -> Entry | None:
    """The draft puts on a message's own day what the message says happened the day before."""
    survey = dated.survey
    if not dated.is_weekday or dated.tense >= 0:
        return None
    the_day_before = (
        stated
        for stated in dated.pool
        if stated.mention.dates[:1] == [sent - timedelta(1)]
        and stated.mention.shift
        and survey.may_oppose(stated)
    )
    stated = survey.closest(dated.printed, the_day_before)
    days = survey.printed(Day)
    # A writer who prints that day elsewhere has read the source rightly.
    if not stated or any(day.mention.same_as(as_day(stated.mention.dates[0])) for day in days):
        return None
    support = max((dated.tie(match) for match in dated.matches if not match.is_postmark), default=0)
    tellings = [s for s in dated.pool if s.document is stated.document and s.mention.shift is not None]
    # A story and its source both open with their news, in whatever words.
    are_openings = days[0] is dated.printed and tellings[0] is stated and support < 0.1
    if not are_openings and dated.tie(stated) < 0.3 + 2 * support:
        return None
    reason = f"The source says {described(stated)}, not {dated.day.text}"
    return dated.inaccurate(reason, [stated.passage], _fix(dated, stated.mention.dates[0]))


def _fix(dated: Dated, actual: date) -> Fix | None:
    name = regex.search(rf"(?i){WEEKDAYS[dated.day.weekday or 0][:3]}\w*", dated.day.text)
    start = dated.printed.span.start
    return Fix(Span(start + name.start(), start + name.end()), WEEKDAYS[actual.weekday()]) if name else None
