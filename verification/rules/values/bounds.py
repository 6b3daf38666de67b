"""The words around a figure that bound it or give its direction."""

from enum import StrEnum

import regex


class Bound(StrEnum):
    EXACT = ""
    ABOUT = "about"
    NEARLY = "nearly"
    OVER = "more than"
    AT_LEAST = "at least"
    UNDER = "less than"
    AT_MOST = "up to"

    @property
    def side(self) -> int:
        """1 when the true value lies above the figure, -1 when below."""
        return 1 if self in (Bound.OVER, Bound.AT_LEAST) else 0 if self in (Bound.EXACT, Bound.ABOUT) else -1


_MORE = r"(?:more|greater|higher|older|longer|larger|bigger|taller|wider|faster|better|later) than"
_LESS = r"(?:less|fewer|lower|younger|shorter|smaller|slower|sooner) than"
_SLIGHTLY = r"(?:(?:just|slightly|a little|a bit|well|somewhat) )?"
_NOT = r"(?:no|not|cannot|never)(?: to| be)?"
_LEADING = {
    Bound.AT_MOST: rf"{_NOT} (?:{_MORE}|exceed(?:ing)?|over|above)|up to|at most|as (?:many|much|high"
    r"|long) as"
    r"|(?:a )?max(?:imum|\.)?(?: of)?:?|capped at|limited to|≤",
    Bound.AT_LEAST: rf"{_NOT} (?:{_LESS}|under|below)|at least|as (?:few|little|low) as|≥"
    r"|(?:a )?min(?:imum|\.)(?: of)?:?",
    Bound.NEARLY: r"nearly|almost|(?:just|slightly|a little) (?:under|below|shy of|short of|less than)"
    r"|approaching|not quite",
    Bound.OVER: rf"{_SLIGHTLY}(?:{_MORE}|over|above)|upwards? of|in excess of|exceed(?:s|ed|ing)?|north of|>",
    Bound.UNDER: rf"{_SLIGHTLY}(?:{_LESS}|under|below)|<",
    Bound.ABOUT: r"about|around|roughly|approximately|approx\.?|some|(?:an )?estimated|close to|near|circa|~",
}
_BOUNDS = list(_LEADING)
_BEFORE = regex.compile(
    r"(?i)(?<!\w)(?:"
    + "|".join(f"({words})" for words in _LEADING.values())
    + r") ?(?:(?:the )?age (?:of )?)?$"
)
_AFTER = regex.compile(
    r"(?i)(?<more>\+|-plus\b| plus(?= [a-z]{4})|(?: \w+| of age)? (?:or|and) (?:more|older|over|up|above"
    r"|higher|greater|longer|larger|bigger|wider|taller)"
    r"\b(?! (?:than|to|the|\$?\d))| minimum\b)"
    r"|(?<less>(?: \w+| of age)? (?:or|and) (?:less|fewer|younger|under|below|lower|shorter|smaller"
    r"|lighter)\b(?! (?:than|the|\$?\d))"
    r"| max(?:imum)?\b)|(?<about> or so\b|-odd\b|-ish\b)"
)
_MOVES_UP = regex.compile(
    r"(?i)(?:\b(?:go(?:es|ing|ne)?|went|add(?:s|ed|ing)?|bump\w*|mov\w+|lead\w*|now|we are)|\d|['’]re) $"
)
_CEILING = regex.compile(r"(?i)\b(?:max(?:imum)?|cap(?:s|ped)?|limit(?:s|ed)?|ceiling|within)\b")
_FLOOR = regex.compile(r"(?i)\b(?:minimum|start(?:s|ing)? at)\b")

_RISE = (
    r"r[io]s(?:e|es|en|ing)|(?<!(?:ma[kd]e|making|tak(?:e|ing)|took|sign|set|pick|show|line|open|put"
    r"|clean|back|give|gave|end)(?:s|e?d)? )up|increas\w+|gr[eo]w(?:s|n|th|ing)?|gain\w*|jump\w*|climb\w*"
    r"|surg\w+|soar\w*"
    r"|rais\w+|hik\w+|boost\w*|higher|more"
)
_FALL = (
    r"f[ae]ll(?:s|en|ing)?|(?<!(?:shut|tear|tore|torn|turn|step|break|broke|put|knock|burn)(?:s"
    r"|p?ed)? )down|decreas\w+|declin\w+|drop\w*|slip\w*|dip\w*|shr[aiu]nk\w*|plung\w+|slid\w*"
    r"|cut(?:s|ting)?|reduc\w+|lower\w*|less|fewer|tumbl\w+"
)
_DIRECTION = rf"(?:(?<rise>{_RISE})|(?<fall>{_FALL}))\b"
_DIRECTION_BEFORE = regex.compile(rf"(?i)\b{_DIRECTION}(?:(?: \p{{L}}+){{0,3}} by| of| an average of)? $")
_DIRECTION_AFTER = regex.compile(rf"(?i) {_DIRECTION}")
_ANY_DIRECTION = regex.compile(rf"(?i)\b{_DIRECTION}")


def bound_before(text: str, offset: int) -> tuple[Bound, int]:
    """The bound that leads into the figure at `offset`, and where it starts."""
    match = _BEFORE.search(text, max(0, offset - 36), offset)
    if not match or (
        match.group().startswith("up to")
        and _MOVES_UP.search(text, max(0, match.start() - 12), match.start())
    ):
        return Bound.EXACT, offset
    return _BOUNDS[(match.lastindex or 0) - 1], match.start()


def bound_after(text: str, offset: int) -> Bound:
    match = _AFTER.match(text, offset)
    if not match:
        return Bound.EXACT
    return Bound.AT_LEAST if match["more"] else Bound.AT_MOST if match["less"] else Bound.ABOUT


def implied_side(lead: str) -> int:
    """As `Bound.side`, for wording such as "the maximum grant is"."""
    return bool(_FLOOR.search(lead)) - bool(_CEILING.search(lead))


def direction_at(text: str, start: int, end: int) -> int:
    """1 when the figure is the size of a rise, -1 of a fall."""
    match = _DIRECTION_BEFORE.search(text, max(0, start - 60), start) or _DIRECTION_AFTER.match(text, end)
    return 0 if not match else 1 if match["rise"] else -1


def directions_in(text: str) -> set[int]:
    return {1 if match["rise"] else -1 for match in _ANY_DIRECTION.finditer(text)}
