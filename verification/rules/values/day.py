"""A day, month or year as it was written, and where it falls on the calendar."""

from dataclasses import dataclass, field
from datetime import date, timedelta

import regex

from verification.rules.values.mention import Mention

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_AP_MONTHS = "Jan. Feb. March April May June July Aug. Sept. Oct. Nov. Dec.".split()  # noqa: SIM905

SHIFTS = {"last": -1, "next": 1, "this": 0, "tomorrow": 1, "yesterday": -1, "last night": -1}
_PAST = regex.compile(
    r"(?i)\b(?:was|were|had|did|held|took|began|met|won|lost|left|since|broke|fell|struck|came|went|found"
    r"|caught|ran|gave|drew|tore|swept|sank|stole|\w{3,}ed)\b"
)
_FUTURE = regex.compile(
    r"(?i)\b(?:will|shall|would|is|are|scheduled|slated|planned|plans?|expected|set|due|until|join)\b"
    r"|['’]ll\b"
)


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
                return any(
                    spelt.day == option.day and spelt.month in (None, option.month) for option in options
                )
            return bool(self.weekdays & other.weekdays)
        return self.token == other.token or (
            self.day == other.day is not None and not (self.month and other.month)
        )

    def rivals(self, other: Mention) -> bool:
        return isinstance(other, Day) and self.grain == other.grain


def in_full(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]}, {MONTHS[day.month - 1]} {day.day}, {day.year}"


def in_news_style(month: int, day: int) -> str:
    return f"{_AP_MONTHS[month - 1]} {day}"


def on_calendar(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def tense_of(text: str) -> int:
    """-1 for the past, 1 for the future, 0 when the wording does not say."""
    return 1 if _FUTURE.search(text) else -1 if _PAST.search(text) else 0


def place(day: Day, text: str, written: date | None) -> list[date]:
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
        options = [
            on_calendar(m.year, m.month, day.day) for n in (-1, 0, 1) for m in _shifted(n, "month", written)
        ]
    else:
        options = [written + timedelta(n) for n in range(-7, 14 if day.lead == "next" else 8)]
    dates = [option for option in options if option]
    dates = [option for option in dates if option.weekday() == day.weekday] or dates
    tense = SHIFTS.get(day.lead) or tense_of(text)

    def distance(option: date) -> float:
        days = (option - (written if day.grain == "day" else written.replace(day=1))).days
        if day.lead in ("last", "next") and not days:
            return 1000
        if day.lead == "this" and days < 0 <= tense and day.weekday is not None:
            return 100 - days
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
