"""Finds days, months and years, and places them on the calendar from the date of their message."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import pairwise

import regex

from verification.ledger import Span
from verification.rules.values.mention import Mention
from verification.rules.values.numbers import BELOW_100, ORDINAL, any_of, number_value
from verification.words import FUNCTION_WORDS

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_AP_MONTHS = "Jan. Feb. March April May June July Aug. Sept. Oct. Nov. Dec.".split()  # noqa: SIM905


@dataclass(eq=False, kw_only=True)
class Day(Mention):
    """Holds the parts that were written. `dates` is where they fall, likeliest first."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None  # Monday is 0
    shift: int | None = None  # "tomorrow", "last year": so many `shift_unit`s from the day of writing
    shift_unit: str = ""
    lead: str = ""  # "last", "next" or "this"
    season: str = ""
    years: int = 1  # ten for "the 1920s"
    nth: int = 0  # "the first Thursday of May"; -1 for "the end of the month"
    recurring: bool = False  # "Tuesdays"
    until: "Day | None" = None  # the other end of a range that this one opens
    end_of_range: int = 0  # -1 opens a range, 1 closes it
    dates: list[date] = field(default_factory=list)

    @property
    def grain(self) -> str:
        if self.day or self.nth or self.weekday is not None or self.shift_unit == "day":
            return "day"
        return "month" if self.month or self.shift_unit == "month" else "year"

    @property
    def token(self) -> str:
        if self.day:
            return f"{self.month}/{self.day}"
        if self.weekday is not None:
            return WEEKDAYS[self.weekday]
        return MONTHS[self.month - 1] if self.month else f"#{self.year}" if self.year else self.text.lower()

    @property
    def weekdays(self) -> set[int]:
        if self.weekday is not None:
            return {self.weekday}
        return {self.dates[0].weekday()} if self.grain == "day" and self.dates else set()

    def same_as(self, other: Mention) -> bool:
        if not isinstance(other, Day) or self.grain != other.grain:
            return False
        if self.year and other.year and self.year != other.year:
            return False
        if self.season and other.season and self.season != other.season:
            return False
        if self.grain == "day" and not (self.day and other.day):
            spelt, placed = (self, other) if self.day else (other, self)
            if spelt.day and placed.dates:
                options = placed.dates[: 2 if placed.lead == "next" or not placed.lead else 1]
                return any(spelt.day == option.day and spelt.month in (None, option.month) for option in options)
            return bool(self.weekdays & other.weekdays)
        return self.token == other.token or (self.day == other.day is not None and not (self.month and other.month))

    def rivals(self, other: Mention) -> bool:
        return isinstance(other, Day) and self.grain == other.grain


def in_full(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]}, {MONTHS[day.month - 1]} {day.day}, {day.year}"


def in_news_style(month: int, day: int) -> str:
    return f"{_AP_MONTHS[month - 1]} {day}"


_MONTH = (
    r"(?<month>(?:january|february|march|april|may|june|july|august|september|october|november|december)\b"
    r"|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b(?: ?\.)?)"
)
_WEEKDAY = (
    r"(?<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day(?<plural>s)?\b"
    r"|(?-i:Mon|Tues?|Weds?|Thu(?:rs?)?|Fri|Sat|Sun|MON|TUE|WED|THU|FRI|SAT|SUN)\b\.?(?! \p{Lu}\p{Ll}{4}))"
)
_DAY = r"(?<day>(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?)(?!\w|[.,:]\d\d(?!\d\d)|,\d{3}\b|%| ?[ap]\.?m\b| percent)"
_YEAR = r"(?<year>1[6-9]\d\d|20\d\d)(?![\w%]|[.,]\d)"
_SEASON = "spring|summer|fall|autumn|winter"
_LITTLE_WORD = any_of([*FUNCTION_WORDS - {"of"}, "instead", "not", "now"]) + r"\b"
_DATE = regex.compile(
    r"(?i)(?<![\w$£€]|\d[.,/:])(?:(?<year>(?:1[6-9]|20)\d0|(?<=['’‘])\d0)(?<decade>['’]?s)\b"
    rf"|(?<season>{_SEASON}) (?:of )?{_YEAR}|(?<year>(?<=\b(?:in|since|of) )(?:nineteen|twenty) (?=[a-z]+(?:ty|teen)\b){BELOW_100})"
    rf"|(?<nth>first|second|third|fourth) {_WEEKDAY} (?:of|in) {_MONTH}|(?<end>end of (?:the|this) month)"
    rf"|(?:(?<lead>last|next|this) )?(?:{_WEEKDAY} ?,? \(?(?:the )?)?"
    rf"(?:{_MONTH} ?(?:the )?(?:{_DAY}|(?<day>{ORDINAL})(?= ?[,.]))(?: ?,? {_YEAR})?"
    rf"|(?:{_DAY}|(?<day>{ORDINAL})(?= of))(?: day)?(?: of)?[ -]{_MONTH}(?! ?\d\d?\b(?![:.]\d| ?[ap]\.?m))(?:,?[ -]{_YEAR})?"
    rf"|(?<year>(?:19|20)\d\d)-(?<m>[01]\d)-(?<day>[0-3]\d)(?!\d)"
    rf"|(?<m>[0-3]?\d)/(?<day>[0-3]?\d)(?:/(?<year>(?:19|20)?\d\d))?(?![\d/])"
    rf"|{_MONTH}(?:,? (?:of )?{_YEAR})?)"
    rf"|(?:(?<lead>last|next|this) )?{_WEEKDAY}(?:,? the (?<day>\d\d?(?:st|nd|rd|th))\b)?"
    rf"|(?<=\bthe )(?<day>[123]?\d(?:st|nd|rd|th))(?= ?[,.;)!?-]|$| {_LITTLE_WORD})"
    r"|(?<near>today|tonight|tomorrow|yesterday|last night|this (?:morning|afternoon|evening))\b"
    rf"|(?<lead>last|next|this)(?<!the \w{{4}}) (?<unit>year|month|{_SEASON})\b"
    r"|(?<=\b(?:of|in|since|FY) ?)['’‘](?<year>\d\d)\b|FY ?(?<year>\d\d)\b"
    rf"|(?:FY ?)?{_YEAR}(?:[-–/](?<short>\d\d)\b(?![-/]\d))?)"
)
_SHIFTS = {"last": -1, "next": 1, "this": 0, "tomorrow": 1, "yesterday": -1, "last night": -1}
_MORE_DAYS = regex.compile(
    rf"(?i)(?<joint> ?[-–—] ?| (?:to|through|thru|until|and|or|&) |, (?:and )?){_DAY}"
    rf"(?=[,.;:)]|$| (?:at|and|in|from|to|for|with|on|or|the|this|when|as|by|will|is|are|\||\(|\p{{Lu}})|(?<=[-–—] ?\w+))(?:, {_YEAR})?"
)
_EARLIER_DAY = regex.compile(rf"(?i)(?<![\w.,:$]){_DAY}(?<joint> ?[-–—] ?| (?:to|and) )$")
_TO = regex.compile(r"(?i),? ?(?:[-–—]|to|through|thru|until) ?")
_BEFORE_MONTH = regex.compile(
    r"(?i)\b(?:in|of|since|until|by|through|from|to|for|last|next|this|early|late|mid|and|between|before|after|each|every)[ -]$"
)
_COUNTED = regex.compile(r" (?:people|\p{Ll}{2,}[^siu\W]s|feet|square)\b|[A-Z]? (?:[NSEW]\. )?(?:\p{Lu}\w+ ){1,2}(?:St|Ave|Road|Rd|Blvd|Dr|Lane|Way)")
_BEFORE_YEAR = regex.compile(r"(?i)\b(?:in|since|the|its|his|her|their|a|fiscal|year|of|until|by|summer|fall|spring|winter) $")
_PAST = regex.compile(r"(?i)\b(?:was|were|had|did|held|took|began|met|won|lost|left|since|\w{3,}ed)\b")
_FUTURE = regex.compile(r"(?i)\b(?:will|shall|would|is|are|scheduled|slated|planned|plans?|expected|set|due|until|join)\b|['’]ll\b")


def find_days(text: str, written: date | None = None) -> list[Day]:
    """`written` is the date of the message that `text` comes from."""
    found: list[Day] = []
    for match in _DATE.finditer(text):
        if (not found or match.start() >= found[-1].span.end) and (day := _read(text, match)):
            found += _with_other_days(text, match, day)
    for first, last in pairwise(found):
        if first.grain == last.grain and _TO.fullmatch(text, first.span.end, last.span.start):
            first.until, first.end_of_range, last.end_of_range = last, -1, 1
    for day in found:
        day.dates = _place(day, text, written)
    return found


def heading_date(line: str, known: Sequence[date]) -> date | None:
    """The day that a heading gives for its notes. `known` is the dates of the story's other sources."""
    for day in find_days(line, max(known, default=None)):
        if day.day and day.month and day.dates and not day.end_of_range:
            is_timely = any(abs((day.dates[0] - other).days) <= 10 for other in known)
            if is_timely or not (known or line.endswith(".")):
                return day.dates[0]
    return None


def _read(text: str, match: regex.Match[str]) -> Day | None:
    day = Day(span=Span(*match.span()), text=match.group(), lead=(match["lead"] or "").lower())
    if match["near"]:
        day.shift, day.shift_unit = _SHIFTS.get(match["near"].lower(), 0), "day"
    elif match["unit"]:
        day.shift, day.shift_unit = _SHIFTS[day.lead], match["unit"].lower()
    day.season = (match["season"] or "").lower().replace("autumn", "fall")
    day.years = 10 if match["decade"] else 1
    day.nth = int(number_value(match["nth"])) if match["nth"] else -1 if match["end"] else 0
    if match["weekday"]:
        day.weekday = [name[:3] for name in WEEKDAYS].index(match["weekday"][:3].title())
        day.recurring = bool(match["plural"]) or text[: match.start()].lower().endswith(("every ", "each "))
    if match["year"]:
        century, _, rest = match["year"].partition(" ")
        day.year = int(number_value(century) * 100 + number_value(rest) if rest else century)
        day.year += 0 if day.year > 99 else 2000 if day.year < 45 else 1900
    if match["day"]:
        day.day = int(number_value(match["day"]))
    if match["month"]:
        day.month = [name[:3] for name in MONTHS].index(match["month"][:3].title()) + 1
        # A full stop after a whole name ends the sentence.
        if not _is_month(text, match):
            return None
    elif match["m"]:
        day.month = int(match["m"])
        if day.month > 12 and day.day:
            day.month, day.day = day.day, day.month
        fraction = not match["year"] and not match["weekday"] and day.day in (2, 3, 4, 8) and day.month < day.day
        if not (1 <= day.month <= 12 and day.day) or fraction or match.group() == "24/7":
            return None
    return day if (day.day or 0) <= 31 else None


def may_be_count(day: Day, text: str, *, surely: bool) -> bool:
    """Whether four digits that look like a year may be a count, a table's cell or a house number."""
    if not (day.year and day.text == str(day.year)):
        return False
    led_as_year = _BEFORE_YEAR.search(text, max(0, day.span.start - 10), day.span.start)
    if _COUNTED.match(text, day.span.end):
        return not (surely and led_as_year)
    return not surely and not led_as_year and bool(regex.search(r"[:|] $", text[: day.span.start][-2:]))


def _is_month(text: str, match: regex.Match[str]) -> bool:
    """May, march and august are also ordinary words, and April and June are also people."""
    name = match["month"]
    led = bool(_BEFORE_MONTH.search(text, max(0, match.start() - 9), match.start("month")))
    if match["day"] or match["year"]:
        return name != "may" or led or match.start("month") < match.start("day") or bool(match["year"])
    if name[0].islower():
        return led and len(name) > 3 and name != "march" or text[: match.start()].endswith("in ")
    if regex.match(r" \p{Lu}\p{Ll}", text[match.end() : match.end() + 3]):
        return False
    return led or name.title() in MONTHS and name.title() not in ("March", "April", "May", "June", "August")


def _with_other_days(text: str, match: regex.Match[str], day: Day) -> list[Day]:
    """In "June 12-14" and "12-14 June" the days share a month; in "2026-27" the years share a century."""
    days = [day]
    if match["short"] and day.year:
        span = Span(*match.span("short"))
        day.span = Span(day.span.start, match.end("year"))
        day.text = day.span.of(text)
        return [day, Day(span=span, text=match["short"], year=day.year // 100 * 100 + int(match["short"]))]
    if not (day.day and match["month"]):
        return days
    if match.start("day") < match.start("month"):
        before = _EARLIER_DAY.search(text, max(0, match.start() - 12), match.start())
        if before and (number := int(number_value(before["day"]))) < day.day:
            days.insert(0, Day(span=Span(*before.span("day")), text=before["day"], year=day.year, month=day.month, day=number))
        return days
    while not days[-1].year and (more := _MORE_DAYS.match(text, days[-1].span.end)):
        number = int(number_value(more["day"]))
        if number <= (days[-1].day or 0):
            break
        span = Span(more.start("day"), more.end())
        year = int(more["year"]) if more["year"] else None
        days.append(Day(span=span, text=span.of(text), year=year, month=day.month, day=number))
    for earlier in days:
        earlier.year = days[-1].year
    return days


def on_calendar(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def tense_of(text: str) -> int:
    """-1 for the past, 1 for the future, 0 when the wording does not say."""
    return 1 if _FUTURE.search(text) else -1 if _PAST.search(text) else 0


def _place(day: Day, text: str, written: date | None) -> list[date]:
    """A month stands on its first day, and a year on the first of January."""
    if day.year:
        return [found] if (found := on_calendar(day.year, day.month or 1, day.day or 1)) else []
    if not written or day.recurring or not 1 < written.year < 9998:
        return []
    if day.shift is not None:
        return _shifted(day.shift, day.shift_unit, written)
    options: list[date | None]
    if day.nth < 0:
        return [_shifted(1, "month", written)[0] - timedelta(1)]
    if day.month and day.nth:
        week = range(7 * day.nth - 6, 7 * day.nth + 1)
        options = [on_calendar(written.year + n, day.month, number) for n in (-1, 0, 1) for number in week]
    elif day.month:
        options = [on_calendar(written.year + n, day.month, day.day or 1) for n in (-1, 0, 1)]
    elif day.day:
        options = [on_calendar(m.year, m.month, day.day) for n in (-1, 0, 1) for m in _shifted(n, "month", written)]
    else:
        options = [written + timedelta(n) for n in range(-7, 14 if day.lead == "next" else 8)]
    dates = [option for option in options if option]
    dates = [option for option in dates if option.weekday() == day.weekday] or dates
    tense = _SHIFTS.get(day.lead) or tense_of(text)

    def distance(option: date) -> float:
        days = (option - (written if day.grain == "day" else written.replace(day=1))).days
        if day.lead in ("last", "next") and not days:
            return 1000
        return abs(days) * (4 if days * tense < 0 else 1.5 if days < 0 and not tense else 1)

    return sorted(dates, key=distance)


def _shifted(shift: int, unit: str, written: date) -> list[date]:
    if unit == "day":
        return [written + timedelta(shift)]
    if unit == "month":
        year, month = divmod(written.year * 12 + written.month - 1 + shift, 12)
        return [date(year, month + 1, 1)]
    # "Last summer" may be this year's or the year before's, and "this winter" spans two years.
    shifts = [shift] if unit == "year" else [shift, 0] if shift else [0, 1, -1] if unit == "winter" else [0]
    return [date(written.year + n, 1, 1) for n in shifts]
