"""When a source was written, by its own account."""

import re
from datetime import UTC, datetime

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = rf"(?P<date>{_MONTH} {_DAY},? \d{{4}}|{_DAY} {_MONTH},? \d{{4}}|\d{{4}}-\d\d-\d\d)"
_WEEKDAY = r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6}[.,]{0,2} )?"
_TIME = r"(?:\d\d?:\d\d ?[ap]\.?m\.?(?: [A-Z]{2,3}T)?,? )?"
_ISSUED = r"(?:for )?(?:immediate )?release(?:d| date)?|(?:press|news) release|published|posted|issued|dated"
_DATELINES = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        rf"^(?:{_ISSUED})(?: on)?[\s:|,–—-]+{_TIME}{_WEEKDAY}{_DATE}",
        # A reporter's notes, headed "Phone interview June 3, 2026".
        rf"\A[^\n]{{0,60}}?\b(?:interviews?|notes|transcript|recorded|posted)\b[^\n\"“]{{0,50}}?\b{_DATE}",
        # "ALBANY, N.Y., March 3, 2026 -- " and "ALBANY (March 3, 2026) - "
        rf"^(?-i:[A-Z]{{3}})[A-Z .,'-]{{0,40}}?(?:, | \(| [–—-] ){_WEEKDAY}{_DATE}\)? ?[–—/-](?! ?\d)",
        rf"^(?:date: )?{_WEEKDAY}{_DATE}$",
    )
]
_EVENT_DETAILS = re.compile(
    r"\s*(?:(?:time|where|location|place|venue)\b|\d{1,2}(?::\d\d)? ?(?:[ap]\.?m\b|[–-] ?\d))", re.IGNORECASE
)
_TOP = 700


def find_dateline(text: str) -> datetime | None:
    top = text[: text.find("\n", _TOP)] if "\n" in text[_TOP:] else text
    for pattern in _DATELINES:
        for match in pattern.finditer(top[: _TOP * 2]):
            # A flyer's date, followed by a time or a place, is the event's and not the writer's.
            if pattern is _DATELINES[0] or not _EVENT_DETAILS.match(text, match.end()):
                return parse_date(match["date"])
    return None


def parse_date(written: str) -> datetime | None:
    """A whole, unambiguous date, or None. With no time it is noon, the same day in most zones."""
    from dateutil import parser

    numeric = re.search(r"(?<![\d/.-])(\d\d?)[/.-](\d\d?)[/.-]\d{2,4}", written)
    if numeric and numeric[1] != numeric[2] and max(int(numeric[1]), int(numeric[2])) <= 12:
        return None
    try:
        first, second = (
            parser.parse(written[:80], default=default, fuzzy=True, tzinfos=lambda _, offset: offset or 0)
            for default in (datetime(2001, 1, 1, 12), datetime(2002, 3, 3, 12))
        )
        return with_zone(first) if first == second else None
    except (ValueError, OverflowError):
        return None


def with_zone(moment: datetime) -> datetime:
    """With a plain offset, so that any two dates compare and can be stored."""
    return datetime.fromisoformat(moment.isoformat()) if moment.tzinfo else moment.replace(tzinfo=UTC)
