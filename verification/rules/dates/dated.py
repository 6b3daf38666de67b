"""One printed date, and the evidence for and against it."""

from collections.abc import Iterable
from datetime import date, timedelta
from functools import cached_property

import regex

from verification.ledger import Entry, Fix, Kind, Span, Verdict
from verification.passages.corpus import Passage
from verification.rules.values.day import Day, tense_of
from verification.rules.values.mention import stopped
from verification.rules.values.sightings import Printed, Stated
from verification.rules.values.survey import Survey
from verification.rules.values.times import Time

_WEEK = timedelta(7)
SHUT = regex.compile(r"(?i)\b(?:but|except|closed|shut|dark|off|no|not)\b[\w ,]*$")


class Dated:
    def __init__(self, survey: Survey, printed: Printed[Day]) -> None:
        self.survey = survey
        self.printed = printed
        self.day = printed.mention
        self.near = survey.near(printed.sentence)
        self.pool = [s for s in survey.pool(Day, printed.sentence) if survey.may_support(printed, s)]
        self.is_weekday = self.day.weekday is not None and not self.day.day
        self.is_one_occasion = not (self.day.recurring or (self.is_weekday and self.day.end_of_range))
        self.tense = tense_of(regex.split(r"[,;:]| and ", printed.before(80))[-1])

    def tie(self, stated: Stated[Day] | None) -> float:
        if not stated:
            return 0.0
        return self.survey.affinity(self.printed, stated) + (stated is self._heading)

    @cached_property
    def _heading(self) -> Stated[Day] | None:
        """In a calendar, the date that heads the sentence's item, if it bears on the printed one."""
        item = self.near[0] if self.near else None
        headings = [
            stated
            for stated in self.pool
            if item
            and stated.document is item.document
            and stated.passage.number < item.number
            and len(stated.passage.statement) <= len(stated.mention.text) + 4
        ]
        if not (item and headings):
            return None
        return headings[-1] if self.prints(headings[-1].mention) or self._is_when_of(item) else None

    def _is_when_of(self, item: Passage) -> bool:
        """Whether the sentence gives the hour of an item that has no date but its heading's."""
        survey, sentence = self.survey, self.printed.sentence
        if survey.beside(self.printed) or self.tense < 0 or self.day.grain != "day":
            return False
        if any(stated.passage.paragraph == item.paragraph for stated in self.pool):
            return False
        hours = survey.printed(Time, sentence)
        return any(hour.mention.same_as(value.mention) for hour in hours for value in survey.stated_in(item))

    def inaccurate(self, reason: str, passages: Iterable[Passage], fix: Fix | None = None) -> Entry:
        return self.printed.objection(Kind.DATE, Verdict.INACCURATE, stopped(reason), passages, fix=fix)

    @cached_property
    def sent(self) -> dict[date, Passage]:
        """The day of each of the story's messages, with its passage nearest to this sentence."""
        survey, sentence = self.survey, self.printed.sentence
        passages = [
            passage
            for rank, passage in enumerate(self.near)
            if survey.relevance.of_the_story(passage.document)
            or (rank < 3 and survey.overlap(sentence, passage) >= 3)
        ]
        for document in filter(survey.relevance.of_the_story, survey.documents):
            passages += survey.corpus.passages_of(document)[:1]
        days: dict[date, Passage] = {}
        for passage in passages:
            if written := survey.written(passage.document):
                days.setdefault(written, passage)
        return days

    def falls_on(self, when: date) -> bool:
        return self.prints(as_day(when))

    def prints(self, stated: Day) -> bool:
        """Whether the printed date is `stated`, or the month or year that holds it."""
        ours = self.day
        if ours.shift is not None:
            is_that_year = any(option.year in self._shifted_years for option in stated.dates[:1])
            return is_that_year or ours.text.lower() == stated.text.lower()
        if ours.grain == "day":
            return ours.same_as(stated)
        options = stated.dates[:1] if stated.month or stated.grain == "day" else stated.dates
        if ours.year and ours.grain == "year":
            years = filter(None, (stated.year, *(option.year for option in options)))
            is_in_season = ours.season == stated.season or not (ours.season and stated.season)
            return is_in_season and any(0 <= year - ours.year < ours.years for year in years)
        its_years = [stated.year] if stated.year else [option.year for option in stated.dates[:2]]
        if stated.grain == "year" or (ours.year and its_years and ours.year not in its_years):
            return False
        return ours.month in [stated.month, *(option.month for option in options)]

    @cached_property
    def _shifted_years(self) -> list[int]:
        shift, unit = self.day.shift or 0, self.day.shift_unit
        shifts = [] if unit in ("day", "month") else [shift] if unit == "year" else [shift, 0]
        return [sent.year + n for sent in self.sent for n in shifts]

    @cached_property
    def matches(self) -> list[Stated[Day]]:
        """Likeliest first."""
        found = [
            s
            for s in self.pool
            if self.prints(s.mention) and (not self.is_weekday or self._could_be_meant(s))
        ]
        return sorted(
            found, key=lambda s: s.is_postmark - self.tie(s) - 0.3 * (s.mention.token == self.day.token)
        )

    def _could_be_meant(self, stated: Stated[Day]) -> bool:
        """A bare weekday is one close to now, or to a date that the draft spells out."""
        theirs, sentence = stated.mention, self.printed.sentence
        is_open = self.survey.printed(Time, sentence) and not SHUT.search(self.printed.before())
        if is_open and theirs.recurring and stated.before(7).lower() == "closed ":
            return False
        if not (theirs.dates and self.sent) or (theirs.weekday is not None and not theirs.day):
            return True
        when, first, last = theirs.dates[0], min(self.sent), max(self.sent)
        # A story may run long after its source was sent, but never before.
        if first - when < _WEEK and self.tie(stated) >= 1 and not _has_bare_weekday(stated):
            return True
        if self.tie(stated) < 0.3 and ((self.tense < 0 and when > last) or (self.tense > 0 and when < first)):
            return False
        if first - when < _WEEK and when - last <= 2 * _WEEK:
            return True
        anchors = (other.mention for other in self.survey.printed(Day) if other.mention.day)
        return any(anchor.same_as(as_day(when + timedelta(n))) for anchor in anchors for n in range(-3, 4))

    @cached_property
    def rival(self) -> Stated[Day] | None:
        """The other date that the draft's words best describe."""
        beside = [Dated(self.survey, other) for other in self.survey.beside(self.printed)]

        def is_taken(stated: Stated[Day]) -> bool:
            printers = (other for other in beside if other.prints(stated.mention))
            return any(
                other.day.end_of_range or other.tie(stated) >= 0.4 * self.tie(stated) for other in printers
            )

        others = (
            s for s in self.pool if s not in self.matches and self._could_replace(s) and not is_taken(s)
        )
        return max(others, key=self._likeness, default=None)

    def _could_replace(self, stated: Stated[Day]) -> bool:
        ours, theirs = self.day, stated.mention
        if ours.end_of_range * theirs.end_of_range < 0 or not self.survey.may_oppose(stated):
            return False
        if theirs.shift is not None and not theirs.dates:
            return False
        if self.is_weekday and not self.is_one_occasion:
            return theirs.weekday is not None or bool(
                ours.end_of_range and theirs.end_of_range and theirs.weekdays
            )
        if self.is_weekday:
            return bool(theirs.weekdays) and self.tense * self._tense_of(theirs) >= 0
        if ours.grain == "day":
            return theirs.grain == "day" and bool(theirs.day or theirs.dates)
        return bool(theirs.month if ours.month else theirs.year) or theirs.shift_unit == ours.grain

    def _tense_of(self, stated: Day) -> int:
        """Whether a day was past, or still to come, whenever the draft was written."""
        if not (self.sent and stated.dates):
            return 0
        when = stated.dates[0]
        return -1 if when < min(self.sent) else int((when - max(self.sent)).days > 1)

    def _likeness(self, stated: Stated[Day]) -> float:
        """A wrong date usually keeps some part of the right one."""
        ours, theirs = self.day, stated.mention
        kept = ours.day and theirs.day and (ours.day == theirs.day or ours.month == theirs.month)
        return self.tie(stated) * (2 if kept else 0.5 if ours.day and not theirs.day else 1)

    @property
    def is_displaced(self) -> bool:
        """Whether it has a match, but the draft's words are about its rival."""
        if not (self.matches and self.rival) or self.survey.may_replace(self.matches[0], self.rival):
            return False
        match, ours, theirs = self.matches[0], self.tie(self.matches[0]), self.tie(self.rival)
        if self.is_weekday:
            # One date in seven falls on any weekday, so a match by the calendar alone is weak.
            by_calendar = match.mention.weekday is None
            is_day_of_news = self.tense <= 0 and any(when in self.sent for when in match.mention.dates[:1])
            margin = 1.0 if is_day_of_news else 0.2 if by_calendar else 0.4
            return theirs >= max(2 * ours + margin, 0.3 if by_calendar and ours < 0.05 else 0.6)
        # Every date has a month and a year, so a match with no word in common with the claim is chance.
        if self.day.day and match.mention.day and not self.rival.mention.day:
            return False  # nobody writes one spelt-out date for "Monday" or "today"
        is_finer = match.mention.grain != self.day.grain
        if (is_finer or (ours < 0.05 and len(match.passage.stems) > 5)) and theirs >= 0.6 + 3 * ours:
            return True
        is_comparable = is_finer or self.rival.mention.grain == self.day.grain
        return is_comparable and self.survey.outranks(self.printed, self.rival, self.matches)


def _has_bare_weekday(stated: Stated[Day]) -> bool:
    days = (mention for mention in stated.scan.mentions if isinstance(mention, Day))
    return any(day.weekday is not None and not (day.day or day.recurring) for day in days)


def as_day(when: date) -> Day:
    return Day(span=Span(0, 0), text="", year=when.year, month=when.month, day=when.day, dates=[when])
