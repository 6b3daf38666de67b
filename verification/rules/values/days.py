"""Finds days, months and years, and places them on the calendar from the date of their message."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

import regex

from verification.ledger import Span
from verification.rules.values.day import MONTHS, SHIFTS, WEEKDAYS, Day, place
from verification.rules.values.numbers import BELOW_100, ORDINAL, any_of, number_value
from verification.words import FUNCTION_WORDS

_MONTH = (
    r"(?<month>(?:january|february|march|april|may|june|july|august|september|october|november|december)\b"
    r"|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b(?: ?\.)?)"
)
_WEEKDAY = (
    r"(?<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day(?<plural>s)?\b"
    r"|(?-i:Mon|Tues?|Weds?|Thu(?:rs?)?|Fri|Sat|Sun|MON|TUE|WED|THU|FRI|SAT|SUN)\b\.?(?! \p{Lu}\p{Ll}{4}))"
)
_DAY = (
    r"(?<day>(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?)(?!\w|[.,:]\d\d(?!\d\d)|,\d{3}\b|%| ?[ap]\.?m\b"
    r"| percent)"
)
_YEAR = r"(?<year>1[6-9]\d\d|20\d\d)(?![\w%]|[.,]\d)"
_SEASON = "spring|summer|fall|autumn|winter"
_LITTLE_WORD = any_of([*FUNCTION_WORDS - {"of"}, "instead", "not", "now"]) + r"\b"
_DATE = regex.compile(
    r"(?i)(?<![\w$£€]|\d[.,/:])(?:(?<year>(?:1[6-9]|20)\d0|(?<=['’‘])\d0)(?<decade>['’]?s)\b"
    rf"|(?<season>{_SEASON}) (?:of )?{_YEAR}|(?<year>(?<=\b(?:in|since|of) )(?:nineteen"
    rf"|twenty) (?=[a-z]+(?:ty|teen)\b){BELOW_100})"
    rf"|(?<nth>first|second|third|fourth) {_WEEKDAY} (?:of|in) {_MONTH}|(?<end>end of (?:the|this) month)"
    rf"|(?:(?<lead>last|next|this) )?(?:{_WEEKDAY} ?,? \(?(?:the )?)?"
    rf"(?:{_MONTH} ?(?:the )?(?:{_DAY}|(?<day>{ORDINAL})(?= ?[,.]))(?: ?,? {_YEAR})?"
    rf"|(?:{_DAY}|(?<day>{ORDINAL})(?= of))(?: day)?(?: of)?[ -]{_MONTH}(?! ?\d\d?\b(?![:.]\d"
    rf"| ?[ap]\.?m))(?:,?[ -]{_YEAR})?"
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
_MORE_DAYS = regex.compile(
    rf"(?i)(?<joint> ?[-–—] ?| (?:to|through|thru|until|and|or|&) "
    rf"|, (?:and )?(?!\d+ (?:people|feet|\w+[^siu\W]s)\b)){_DAY}"
    r"(?=[,.;:)]|$| (?:at|and|in|from|to|for|with|on|or|the|this|when|as|by|will|is|are|\||\(|\p{Lu})"
    rf"|(?<=[-–—] ?\w+))(?:, {_YEAR})?"
)
_EARLIER_DAY = regex.compile(rf"(?i)(?<![\w.,:$]){_DAY}(?<joint> ?[-–—] ?| (?:to|and) )$")
_TO = regex.compile(r"(?i),? ?(?:[-–—]|to|through|thru|until) ?")
_BEFORE_MONTH = regex.compile(
    r"(?i)\b(?:in|of|since|until|by|through|from|to|for|last|next|this|early|late|mid|and|between|before"
    r"|after|each|every)[ -]$"
)
_RECURS = regex.compile(
    r"(?i)\b(?:every|each|first|second|third|fourth|[1-4](?:st|nd|rd|th)|every other) "
    r"(?:\w+day(?:,|,? and|,? or) )*$"
)
_HABITUAL = regex.compile(r"(?: (?:and|or) \w+day)? (?:night|morning|afternoon|evening)s\b")
_COUNTED = regex.compile(
    r" (?:people|\p{Ll}{2,}[^siu\W]s|feet|square)\b|[A-Z]? (?:[NSEW]\. )?(?:\p{Lu}\w+ ){1,2}(?:St|Ave"
    r"|Road|Rd|Blvd|Dr|Lane|Way)"
)
_BEFORE_YEAR = regex.compile(
    r"(?i)\b(?:in|since|the|its|his|her|their|a|fiscal|year|of|until|by|summer|fall|spring|winter) $"
)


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
        day.dates = place(day, text, written)
    return found


def heading_date(line: str, known: Sequence[date]) -> date | None:
    """The day that a heading gives for its notes. `known` is the dates of the story's other sources."""
    days = [day for day in find_days(line, max(known, default=None)) if day.day and day.month]
    if len(days) != 1 or not days[0].dates or (line.endswith(".") and not known):
        return None
    heading = days[0].dates[0]
    return heading if not known or any(abs((heading - other).days) <= 10 for other in known) else None


def _read(text: str, match: regex.Match[str]) -> Day | None:
    day = Day(span=Span(*match.span()), text=match.group(), lead=(match["lead"] or "").lower())
    if match["near"]:
        day.shift, day.shift_unit = SHIFTS.get(match["near"].lower(), 0), "day"
    elif match["unit"]:
        day.shift, day.shift_unit = SHIFTS[day.lead], match["unit"].lower()
    day.season = (match["season"] or "").lower().replace("autumn", "fall")
    day.years = 10 if match["decade"] else 1
    day.nth = int(number_value(match["nth"])) if match["nth"] else -1 if match["end"] else 0
    if match["weekday"]:
        day.weekday = [name[:3] for name in WEEKDAYS].index(match["weekday"][:3].title())
        day.recurring = bool(
            match["plural"]
            or _RECURS.search(text, max(0, match.start() - 50), match.start())
            or _HABITUAL.match(text, match.end())
        )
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
        fraction = (
            not match["year"] and not match["weekday"] and day.day in (2, 3, 4, 8) and day.month < day.day
        )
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
        return (led and len(name) > 3 and name != "march") or text[: match.start()].endswith("in ")
    if regex.match(r" \p{Lu}\p{Ll}", text[match.end() : match.end() + 3]):
        return False
    return led or (name.title() in MONTHS and name.title() not in ("March", "April", "May", "June", "August"))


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
            days.insert(
                0,
                Day(
                    span=Span(*before.span("day")),
                    text=before["day"],
                    year=day.year,
                    month=day.month,
                    day=number,
                ),
            )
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
