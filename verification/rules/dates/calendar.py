"""Accounts for each day, month and year in the draft."""

from collections.abc import Iterable
from datetime import date, timedelta
from functools import cached_property

import regex

from verification.ledger import Entry, Fix, Kind, Span, Verdict
from verification.passages.corpus import Passage
from verification.rules.case import Case, Finding, Settled
from verification.rules.dates.wording import as_source, corrected, described
from verification.rules.values.days import MONTHS, WEEKDAYS, Day, find_days, in_full, on_calendar, tense_of
from verification.rules.values.quantities import Quantity
from verification.rules.values.survey import Printed, Stated, Survey, excerpts, survey_of

_SPEAKS = (
    r"(?:said|says|announc\w+|told|wrote|releas\w+|report(?:ed|s)|confirm\w+|warn\w+|urg\w+|statement|email|letter"
    r"|memo|issu\w+|publish\w+|unveil\w+|sent|post(?:ed)?|added|disclos\w+|advis\w+|notice|interview|update)"
)
_SAID_ON = regex.compile(rf"(?i)\b{_SPEAKS}(?:(?<!said(?! (?:in|at|by|during|to) )|says) (?!will|would|that|is|was|from|until|by|for)[\w'’-]+){{0,3}}? (?:on )?$")
_NEXT_DAY = regex.compile(r"\b(?:(?:next|following|previous|same) (?:day|morning|night|evening)|(?:day|night) (?:before|after)|overnight)\b")
_MONTH_LEAD = regex.compile(r"(?i)\b(?:in|since|until|by|through|from|for|of|early|late|mid)[ -]$")
_SEASON = regex.compile(r"(?i)\b(?:spring|summer|fall|autumn|winter|quarter|end of|year-end|Christmas|Thanksgiving|Halloween|Easter|(?-i:Day))\b")
_THIS_YEAR = regex.compile(r"(?i)\b(?:this|last|next) (?:year|season)\b|\byears ago\b")
_WEEK = timedelta(7)
_ON_SAID = regex.compile(rf"(?i)(?:['’]s)?,? (?:\w+ )?{_SPEAKS}\b")


def check_dates(case: Case) -> Iterable[Finding]:
    survey = survey_of(case)
    for printed in survey.printed(Day):
        if not printed.quoted and (finding := Dated(survey, printed).decide()):
            yield finding


class Dated:
    """One printed date, and the evidence for and against it."""

    def __init__(self, survey: Survey, printed: Printed[Day]) -> None:
        self.survey = survey
        self.printed = printed
        self.day = printed.mention
        self.pool = [stated for stated in survey.pool(Day, printed.sentence) if survey.may_support(printed, stated)]
        self.near = survey.near(printed.sentence)

    def tie(self, stated: Stated[Day]) -> float:
        return self.survey.affinity(self.printed, stated)

    @cached_property
    def sent(self) -> dict[date, Passage]:
        """The day of each message that the draft draws on, with its passage nearest to this sentence."""
        corpus = self.survey.corpus
        story = filter(self.survey.relevance.of_the_story, self.survey.documents)
        firsts = [passage for document in story for passage in corpus.passages_of(document)[:1]]
        days: dict[date, Passage] = {}
        near = (p for n, p in enumerate(self.near) if self.survey.relevance.of_the_story(p.document) or (n < 3 and self.survey.overlap(self.printed.sentence, p) >= 3))
        for passage in [*near, *firsts]:
            if written := self.survey.written(passage.document):
                days.setdefault(written, passage)
        return days

    @cached_property
    def is_day_of_speech(self) -> bool:
        """Whether this is when something was said, as in "officials announced Monday"."""
        if self.day.recurring or self.day.lead or regex.search(r"\b(?:will|would|to be)\b[\w ]*$", self.printed.before(30)):
            return False
        return bool(_SAID_ON.search(self.printed.before()) or _ON_SAID.match(self.printed.after()))

    def _agrees(self, stated: Day) -> bool:
        ours = self.day
        if ours.grain == "day":
            return ours.same_as(stated)
        options = stated.dates[:1] if stated.month or stated.grain == "day" else stated.dates
        if ours.grain == "year":
            years = [year for year in (stated.year, *(option.year for option in options)) if year and ours.year]
            is_in_season = not (ours.season and stated.season) or ours.season == stated.season
            return is_in_season and any(0 <= year - (ours.year or 0) < ours.years for year in years)
        if stated.grain == "year" or (ours.year and stated.year and ours.year != stated.year):
            return False
        if ours.year and stated.dates and ours.year not in [option.year for option in stated.dates[:2]]:
            return False
        return ours.month in [stated.month, *(option.month for option in options)]

    def _could_replace(self, stated: Stated[Day]) -> bool:
        ours, theirs = self.day, stated.mention
        if ours.end_of_range * theirs.end_of_range < 0 or not self.survey.may_oppose(stated):
            return False
        if theirs.shift is not None and not theirs.dates:
            return False
        if not ours.day and ours.grain == "day" and self._tense * self._tense_of(theirs) < 0:
            return False
        if ours.grain == "day":
            comparable = (theirs.day or theirs.dates) if ours.day else theirs.weekdays
            if theirs.grain != "day" or not comparable:
                return False
        elif not ((theirs.month or theirs.shift_unit == "month") if ours.month else (theirs.year or (theirs.shift_unit == "year" and theirs.dates))):
            return False
        return not any(
            other is not self.printed
            and Dated(self.survey, other).prints(theirs)
            and (other.mention.end_of_range or self.survey.affinity(other, stated) >= 0.6 * self.tie(stated))
            for other in self.survey.printed(Day, self.printed.sentence)
        )

    @cached_property
    def _tense(self) -> int:
        return tense_of(regex.split(r"[,;]| and ", self.printed.before(80))[-1])

    def _tense_of(self, stated: Day) -> int:
        """Whether a day was past, or still to come, whenever the draft was written."""
        if not (self.sent and stated.dates):
            return 0
        return -1 if stated.dates[0] < min(self.sent) else int(stated.dates[0] > max(self.sent) + timedelta(1))

    def prints(self, stated: Day) -> bool:
        if self.day.shift is not None:
            return self.day.text.lower() == stated.text.lower() or bool(set(self._shifted_years) & {d.year for d in stated.dates[:1]})
        return self._agrees(stated)

    @cached_property
    def _shifted_years(self) -> list[int]:
        shift = self.day.shift or 0
        if self.day.shift_unit in ("day", "month"):
            return []
        shifts = [shift] if self.day.shift_unit == "year" else [shift, 0]
        return [sent.year + n for sent in self.sent for n in shifts]

    def decide(self) -> Finding | None:
        if self.day.nth:
            return None
        if self.day.shift is not None:
            return self._relative()
        matches = [stated for stated in self.pool if self._agrees(stated.mention)]
        if self.day.grain == "day" and not self.day.day:
            matches = [stated for stated in matches if self._could_be_meant(stated)]
        match = max(matches, key=lambda s: self.tie(s) + 0.3 * (s.mention.token == self.day.token) - s.is_postmark, default=None)
        if self.day.day and (clash := self._weekday_clash(matches, match)):
            return clash
        rival = max((s for s in self.pool if s not in matches and self._could_replace(s)), key=self._likeness, default=None)
        sent = next((day for day in self.sent if self._agrees(_as_day(day))), None)
        if self.day.grain == "day" and self.is_day_of_speech and self.sent:
            if sent and not (match and self.tie(match) >= 1):
                return self._other_message(sent) or self._sent_on(sent)
            if not sent and not self.day.day and not any(self._could_be_said_on(stated) for stated in matches):
                return self._not_sent_on(rival)
        if sent and self._tense < 0 and all(s.is_postmark or self.tie(s) < 0.1 for s in matches):
            if objection := self._other_message(sent):
                return objection
        if match and not match.is_postmark and not (rival and self._outranks(rival, match)):
            span, wording, working = as_source(self.printed, match)
            return Settled(span, excerpts([match.passage]), wording, working)
        if sent and rival and self.day.grain == "day" and self.near[:1] == [self.sent[sent]] and rival.document is not self.near[0].document:
            return self._sent_on(sent)
        if sent and not (rival and self.tie(rival) >= (0.8 if self.day.grain != "day" else 0.3 if self._tense > 0 else 1.0)):
            return self._sent_on(sent)
        if counted := self._counted_from_another(rival):
            return counted
        if self._has_another_reading(rival):
            return None
        return self._unmatched(rival, match)

    def _likeness(self, stated: Stated[Day]) -> float:
        """A wrong date usually keeps some part of the right one."""
        ours, theirs = self.day, stated.mention
        kept = ours.day and theirs.day and (ours.day == theirs.day or ours.month == theirs.month)
        return self.tie(stated) * (2 if kept else 0.5 if ours.day and not theirs.day else 1)

    def _could_be_meant(self, stated: Stated[Day]) -> bool:
        """One date in seven falls on any weekday. A bare weekday is one close to now, or to a date in the draft."""
        theirs = stated.mention
        if not (theirs.dates and self.sent) or self.tie(stated) >= 1 or (theirs.weekday is not None and not theirs.day):
            return True
        when = theirs.dates[0]
        if self.tie(stated) < 0.3 and (when > max(self.sent) if self._tense < 0 else self._tense and when < min(self.sent)):
            return False
        if min(self.sent) - _WEEK <= when <= max(self.sent) + 2 * _WEEK:
            return True
        anchors = (other.mention for other in self.survey.printed(Day) if other.mention.day)
        return any(anchor.same_as(_as_day(when + timedelta(n))) for anchor in anchors for n in range(-3, 4))

    def _outranks(self, rival: Stated[Day], match: Stated[Day]) -> bool:
        if self.day.day is None and self.day.grain == "day":
            # One date in seven falls on any weekday, so a match by calendar alone is weak.
            theirs, ours = self.tie(rival), self.tie(match)
            margin = 0.2 if match.mention.weekday is None else 0.4
            if self._tense <= 0 and match.mention.dates and match.mention.dates[0] in self.sent:
                margin = 1.0
            return theirs >= 2 * ours + margin and theirs >= (0.3 if match.mention.weekday is None and ours < 0.05 else 0.6) and not self.survey.may_replace(match, rival)
        # Every date has a month and a year, so a match with no word in common with the claim is chance.
        by_chance = match.mention.grain != self.day.grain or (self.tie(match) < 0.05 and len(match.passage.stems) > 5)
        if by_chance and self.tie(rival) >= 0.6 + 3 * self.tie(match) and not self.survey.may_replace(match, rival):
            return True
        if rival.mention.grain != self.day.grain and match.mention.grain == self.day.grain:
            return False
        return self.survey.outranks(self.printed, rival, [s for s in self.pool if self.prints(s.mention)])

    def _could_be_said_on(self, stated: Stated[Day]) -> bool:
        """Nothing was announced on a day that had not yet come."""
        written = self.survey.written(stated.document)
        if not written or not stated.mention.dates:
            return not stated.mention.recurring and self.tie(stated) >= (0.5 if written else 0.25)
        if tense_of(stated.scan.text) > 0 and stated.mention.dates[0] > max(self.sent):
            return self.tie(stated) >= 1
        return self.tie(stated) >= (0.25 if 0 <= (max(self.sent) - stated.mention.dates[0]).days <= 7 else 0.8)

    def _sent_on(self, sent: date) -> Settled:
        return Settled(self.printed.span, excerpts([self.sent[sent]]), working=f"The message was sent on {in_full(sent)}.")

    def _other_message(self, sent: date) -> Entry | None:
        """The day is that of one message, but the news is all from another."""
        quotes = any(q.span.overlaps(self.printed.sentence.span) for q in self.survey.case.draft.quotations)
        if self.day.day or self.day.grain != "day" or not self.near or quotes:
            return None
        home = self.near[0].document
        written = self.survey.written(home)
        if not written or written == sent or (written > sent and not self.is_day_of_speech):
            return None
        corpus = self.survey.corpus
        theirs = ours = 0
        for stem in self.survey.stems[self.printed.sentence]:
            days = {self.survey.written(p.document) for p in corpus.with_stem(stem) if self.survey.relevance.drawn_on(p.document)}
            theirs += written in days and sent not in days
            ours += written not in days and bool(days & {sent, None})
            # The speaker stands beside the day, and may be the other message's sender.
            ours += 2 * (self.printed.context.get(stem, 0) >= 0.7 and written not in days and sent in days)
        if theirs < 4 + 4 * ours:
            return None
        reason = f"This comes from a source dated {in_full(written)}, not a {WEEKDAYS[sent.weekday()]}."
        return self._object(Verdict.INACCURATE, reason, self.near[:1], self._weekday_fix(written))

    def _not_sent_on(self, rival: Stated[Day] | None) -> Entry | None:
        if rival and self.tie(rival) >= 1:
            return self._unmatched(rival, None)
        sent, passage = next(iter(self.sent.items()))
        reason = f"The source is dated {in_full(sent)}, not a {WEEKDAYS[self.day.weekday or 0]}."
        return self._object(Verdict.INACCURATE, reason, [passage], self._weekday_fix(sent))

    def _weekday_fix(self, actual: date) -> Fix | None:
        name = regex.search(rf"(?i){WEEKDAYS[self.day.weekday or 0][:3]}\w*", self.day.text)
        if not name:
            return None
        start = self.printed.span.start
        return Fix(Span(start + name.start(), start + name.end()), WEEKDAYS[actual.weekday()])

    def _weekday_clash(self, matches: list[Stated[Day]], match: Stated[Day] | None) -> Entry | None:
        """The draft's weekday and date disagree with each other."""
        ours = self.day
        if ours.weekday is None or not match or any(ours.weekday == s.mention.weekday and s.mention.day for s in matches):
            return None
        years = [ours.year] if ours.year else [option.year for s in matches for option in s.mention.dates[:1]]
        years = years or [o.year for sent in self.sent for day in find_days(match.mention.text, sent) for o in day.dates[:1]]
        options = [found for year in years if (found := on_calendar(year, ours.month or 0, ours.day or 0))]
        if options and ours.weekday not in [option.weekday() for option in options]:
            actual = options[0]
            reason = f"{MONTHS[actual.month - 1]} {actual.day}, {actual.year}, is a {WEEKDAYS[actual.weekday()]}, not a {WEEKDAYS[ours.weekday]}."
            return self._object(Verdict.INACCURATE, reason, [match.passage], self._weekday_fix(actual))
        if not options and match.mention.weekday is not None and match.mention.day:
            reason = f"The source says {match.mention.text}, not {ours.text}."
            return self._object(Verdict.INACCURATE, reason, [match.passage], corrected(self.printed, match))
        return None

    def _relative(self) -> Finding | None:
        """The draft's own "today" and "next month" count from its publication, which may be any day."""
        same = [s for s in self.pool if self.prints(s.mention) and (s.mention.year or s.mention.shift is not None)]
        match = self.survey.closest(self.printed, same)
        years = [s for s in self.pool if s not in same and self.day.shift_unit == "year" and self._could_replace(s)]
        rival = self.survey.closest(self.printed, years)
        if rival and self.sent and self.tie(rival) >= 1.5 and (not match or self._outranks(rival, match)):
            dated = [s for s in self.pool if self.prints(s.mention) and self.tie(s) >= self.tie(rival) / 3]
            if not dated and rival.mention.grain == "year":
                reason = f"The source says {described(rival)}, and was written in {max(self.sent).year}."
                return self._object(Verdict.INACCURATE, reason, [rival.passage])
        if not match or self.tie(match) < 0.3:
            return None
        span, wording, working = as_source(self.printed, match)
        return Settled(span, excerpts([match.passage]), wording, working)

    def _has_another_reading(self, rival: Stated[Day] | None) -> bool:
        """The date lies inside a stated range, or the source gives it only as "the next day"."""
        ours, near = self.day, self.near[:5]
        close = [stated for stated in self.pool if stated.passage in near]
        for stated in close:
            first, last = stated.mention, stated.mention.until
            if last and not ours.end_of_range and not (rival and self.tie(rival) > 2 * self.tie(stated)) and self._is_within(first, last) and not (ours.day and stated is rival):
                if not (ours.day and rival and rival.mention is last):
                    return True
        words = " ".join(passage.statement for passage in near[:3]).lower()
        if ours.weekday is not None and not ours.day and ("weekend" if ours.weekday > 4 else "weekday") in words:
            return not (rival and self.tie(rival) >= 1)
        return ours.grain == "day" and bool(_NEXT_DAY.search(words))

    def _counted_from_another(self, rival: Stated[Day] | None) -> Settled | None:
        """The date is a stated length of time before or after another, as in "two days later"."""
        near = self.near[:5]
        starts = {s.mention.dates[0]: s.passage for s in self.pool if s.passage in near and s.mention.dates} | self.sent
        for length in self.survey.pool(Quantity, self.printed.sentence):
            unit, value = length.mention.unit, length.mention.value
            if not unit or unit.dimension != "time" or length.passage not in near or not 1 <= value * unit.size <= 10**5:
                continue
            if not {"day": unit.size <= 7, "month": unit.size < 365, "year": unit.size > 30}[self.day.grain]:
                continue
            is_offset = regex.match(r" (?:later|earlier|after|before|ago|from)\b", length.after())
            tie = self.survey.affinity(self.printed, length)
            if length.mention.bound.side or (not is_offset and tie < max(0.3, self.tie(rival) if rival else 0)):
                continue
            for start, passage in starts.items():
                for sign, word in ((1, "after"), (-1, "before")) if 400 < start.year < 9000 else ():
                    end = start + sign * timedelta(round(value * unit.size))
                    if self._agrees(_as_day(end)) and (is_offset or self.day.day or self.day.grain != "day"):
                        working = f"{length.mention.text} {word} {in_full(start)} is {self.day.text}".rstrip(".")
                        return Settled(self.printed.span, excerpts([length.passage, passage]), working=f"{working}.")
        return None

    @property
    def _names_month(self) -> bool:
        """A season or a holiday in the source may stand for a month."""
        return bool(_MONTH_LEAD.search(self.printed.before())) and not any(_SEASON.search(p.statement) for p in self.near[:3])

    def _is_within(self, first: Day, last: Day) -> bool:
        if first.weekday is not None and last.weekday is not None and not first.day and self.day.weekday is not None:
            return (self.day.weekday - first.weekday) % 7 <= (last.weekday - first.weekday) % 7
        if not (first.dates and last.dates):
            return False
        length = (last.dates[0] - first.dates[0]).days
        return 0 < length <= 400 and any(self._agrees(_as_day(first.dates[0] + timedelta(n))) for n in range(length))

    def _unmatched(self, rival: Stated[Day] | None, match: Stated[Day] | None) -> Entry | None:
        ours = self.day
        if not match and ours.grain == "year" and not ours.season:
            if any(str(ours.year) in passage.text for passage in self.near):
                return None
            # Nothing says which year an undated source's "this year" is.
            if not self.sent and any(_THIS_YEAR.search(passage.statement) for passage in self.near[:3]):
                return None
        if rival and self.tie(rival) >= (0.4 if ours.grain == "day" else 0.5):
            reason = f"The source says {described(rival)}, not {ours.text}".rstrip(".") + "."
            if match:
                reason += f" Its {match.mention.text} is the date of something else."
            passages = [rival.passage, *([match.passage] if match else [])]
            return self._object(Verdict.INACCURATE, reason, passages, corrected(self.printed, rival))
        if match:
            return None
        # An undated source's "yesterday" or "next Friday" could be any day.
        unplaced = any(not s.mention.dates and not s.mention.day and s.mention.grain == "day" and s.passage in self.near[:3] for s in self.pool)
        if ours.day and not unplaced or (self.sent and ours.grain != "day" and (ours.year or self._names_month)):
            return self._object(Verdict.UNSUPPORTED, f"No source gives the date {ours.text}".rstrip(".") + ".", self.near[:1])
        if ours.weekday is not None and not ours.day and not ours.recurring and self.near and self.survey.written(self.near[0].document):
            sent = next(iter(self.sent), None)
            reason = f"No source puts this on a {WEEKDAYS[ours.weekday]}."
            return self._object(Verdict.UNSUPPORTED, reason + (f" The nearest is dated {in_full(sent)}." if sent else ""), self.near[:1])
        return None

    def _object(self, verdict: Verdict, reason: str, passages: Iterable[Passage], fix: Fix | None = None) -> Entry:
        return self.printed.objection(Kind.DATE, verdict, reason, passages, fix=fix)


def _as_day(day: date) -> Day:
    return Day(span=Span(0, 0), text="", year=day.year, month=day.month, day=day.day, dates=[day])
