"""Finds times of day."""

from dataclasses import dataclass

import regex

from verification.ledger import Span
from verification.rules.values.mention import Mention
from verification.rules.values.numbers import CARDINALS, any_of, number_value

HALF_DAY = 12 * 60


@dataclass(eq=False, kw_only=True)
class Time(Mention):
    minutes: int  # after midnight
    sure: bool = True  # false when it could be morning or evening
    end_of_range: int = 0  # -1 opens a range, 1 closes it

    @property
    def token(self) -> str:
        return f"@{self.minutes % HALF_DAY}"

    def same_as(self, other: Mention) -> bool:
        if not isinstance(other, Time):
            return False
        return self.minutes == other.minutes if self.sure and other.sure else self.token == other.token

    @property
    def in_news_style(self) -> str:
        hour, minute = divmod(self.minutes, 60)
        if self.sure and self.minutes % HALF_DAY == 0:
            return "noon" if hour else "midnight"
        half = "" if not self.sure else " p.m." if hour >= 12 else " a.m."
        return f"{hour % 12 or 12}{f':{minute:02}' if minute else ''}{half}"


_HOUR_WORD = any_of([word for word, value in CARDINALS.items() if 1 <= value <= 12])
_HALF = r"(?: ?(?<half>[ap])(?:\. ?m\b\.?|m\b)|(?<=\d)(?<half>[ap])\b)"
_TIME = regex.compile(
    rf"(?i)(?<![\w$£€.,]|\d:)(?:(?:12(?::00)? ?)?(?<named>noon|midday|midnight)\b"
    rf"|(?<hour>[01]\d|2[0-3])(?<minute>[0-5]\d)(?<military> ?(?:hours|hrs)\b|(?<=\bat 0\d\d\d)\b)"
    rf"|(?:(?<past>half|quarter|(?:five|ten|twenty|twenty-five)(?= past| after))"
    rf" (?<way>past|after|to) (?=\d\d?\b|{_HOUR_WORD}\b))?(?<hour>2[0-4]|[01]?\d"
    rf"|{_HOUR_WORD}\b)"
    r"(?:(?<mark>: ?|\.)(?<minute>[0-5]\d)(?::\d\d(?:\.\d+)?)?|(?<=[a-z])[ -](?<spoken>fifteen|thirty"
    r"|forty-five)\b)?(?![\d%])"
    rf"(?<oclock> o['’]clock)?(?:{_HALF}| (?:in the |this |that |at )(?<part>morning|afternoon|evening"
    r"|night)\b)?)"
)
_TO = regex.compile(r"(?i) ?(?:[-–—]+|to|until|till|through|and|or) ?")
_LEADS_TO_HOUR = regex.compile(
    r"(?i)(?:\b(?:at|until|till?|by|after|before|around|about|past|from|\w+day|doors|opens?|\d+ to) |@ ?"
    r"|\d ?[-–] ?)$"
)
_ENDS_HOUR = regex.compile(
    r"(?i)[.,;)!?](?!\d)|$|-?ish| (?:on|at|in|to|for|and|or|so|but|if|with|sharp|tonight|today|tomorrow"
    r"|\w+day)\b| ?[-–]"
)
_CONTRASTED = regex.compile(
    r"(?i)(?:noon|midnight|[ap]\.?m\.?|:\d\d),? (?:not|rather than|instead of) (?:at )?$"
)
_OPENS_HOURS = regex.compile(r"(?i) ?(?:[-–]|to|till?|until) ?(?:1[0-2]|[1-9])\b(?![,.]\d)")


def find_times(text: str, *, loosely: bool = False) -> list[Time]:
    """`loosely` also takes a bare hour, as in "doors open at 7", which may be some other number."""
    found: list[Time] = []
    later: Time | None = None
    # Backwards, since "6-8 p.m." puts the half of the day last.
    for match in reversed(list(_TIME.finditer(text))):
        time = _read(match)
        is_time = (
            time.sure
            or bool(match["oclock"] or match["spoken"] or match["way"] == "past")
            or (match["mark"] or "").startswith(":")
        )
        joint = text[match.end() : later.span.start] if later else ""
        if (
            later
            and _TO.fullmatch(joint)
            and (is_time or (later.sure and not _ends_date(text, match.start())))
        ):
            if not time.sure and later.sure:
                _borrow_half(time, later)
            if joint.strip() not in ("and", "or") or text[: match.start()].endswith("etween "):
                time.end_of_range, later.end_of_range = -1, 1
        elif not is_time:
            lead = _LEADS_TO_HOUR.search(text, max(0, match.start() - 11), match.start())
            closes = lead and lead.group()[0].isdigit()
            placed = (
                closes
                or (lead and _ENDS_HOUR.match(text, match.end()))
                or _OPENS_HOURS.match(text, match.end())
            )
            contrasted = _CONTRASTED.search(
                text, max(0, match.start() - 24), match.start()
            ) and _ENDS_HOUR.match(text, match.end())
            if not (contrasted or (loosely and placed)):
                continue
        found.append(later := time)
    return found[::-1]


def _ends_date(text: str, offset: int) -> bool:
    return bool(
        regex.search(r"(?:\b[JFMASOND][a-z]{2,8}\.? |\d/)$", text[max(0, offset - 11) : offset])
    ) and not (text[:offset].endswith(("day ", "days ", "From ", "Open ")))


def _read(match: regex.Match[str]) -> Time:
    span, text = Span(*match.span()), match.group()
    if match["named"]:
        return Time(span=span, text=text, minutes=0 if match["named"].lower() == "midnight" else HALF_DAY)
    hour, minute = (
        int(number_value(match["hour"])),
        int(number_value(match["minute"] or match["spoken"] or "0")),
    )
    if match["past"]:
        minute = {"half": 30, "quarter": 15}.get(match["past"].lower()) or int(number_value(match["past"]))
        minute *= -1 if match["way"] == "to" else 1
    half = (match["half"] or "").lower() or {"": "", "morning": "a"}.get((match["part"] or "").lower(), "p")
    if half and hour <= 12:
        hour = hour % 12 + (12 if half == "p" else 0)
    clocked = (match["mark"] or "").startswith(":") or bool(match["military"])
    sure = bool(half) or (clocked and (hour > 12 or match["hour"].startswith("0") or bool(match["military"])))
    return Time(span=span, text=text, minutes=(hour * 60 + minute) % (2 * HALF_DAY), sure=sure)


def _borrow_half(start: Time, end: Time) -> None:
    """The start of a range is the last such hour before its end."""
    start.minutes = (end.minutes - ((end.minutes - start.minutes) % HALF_DAY or HALF_DAY)) % (2 * HALF_DAY)
    start.sure = True
