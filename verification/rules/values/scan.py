"""A sentence's values, each with the words that say what it is the value of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Generic, TypeVar

import regex

from verification.ledger import Span
from verification.rules.values import numbers, units
from verification.rules.values.codes import find_codes
from verification.rules.values.day import Day
from verification.rules.values.days import find_days, may_be_count
from verification.rules.values.mention import Mention
from verification.rules.values.quantities import find_quantities
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.times import find_times
from verification.words import FUNCTION_WORDS, content_stems, find_words, stem

M = TypeVar("M", bound=Mention, covariant=True)

_BLANK = "\x00"
# The comma before an age parts it from nothing.
_BREAK = regex.compile(
    r",(?! \x00{1,3},)|[;()—|]|\b(?:and|but|while|whereas|with|after|before|when|because|though|although)\b"
)
_SPACING = regex.compile(r"\s")
# Letters that match plain ones only when case is ignored would be found, and then not understood.
_PLAIN = str.maketrans("‐‑ſİı\u212a", "--sIiK")
# These stand beside values of every kind, so they tie a value to nothing.
_EMPTY = FUNCTION_WORDS | {"said", "says", "say", "according", "per", "s", "not", "no", "new", "one"}
_PRONOUN = regex.compile(r"(?:He|She|His|Her)\b")
_NAME = regex.compile(r"\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)+|^\p{Lu}\p{Ll}+")
_LARGE_SUM = regex.compile(r"[$£€](?:\d{1,3},\d{3}\b|[\d.]+ (million|billion))|\d,\d{3}\sdollars")
_FARTHEST = 0.2
_REACH = 40  # words; nothing farther bears on a value, and a run-on "sentence" stays cheap
_SCALE_NOTE = regex.compile(
    r"(?i)\b(?<word>thousand|million|billion)s?\b|(?<zeros>(?<!\d|\d,)000)s?\b|[$£€(] ?(?<short>mm?|k|bn?)\b"
)


@dataclass(frozen=True, slots=True)
class _Token:
    start: int
    form: str
    clause: int
    mention: Mention | None = None


@dataclass(eq=False)
class Scan:
    """One sentence or table row. `background` is the stems of what precedes it."""

    text: str
    mentions: Sequence[Mention]
    background: frozenset[str] = frozenset()
    is_row: bool = False
    subject: frozenset[str] = frozenset()  # the names that an opening "she" may stand for
    _contexts: dict[Mention, dict[str, float]] = field(default_factory=dict)

    @cached_property
    def _tokens(self) -> list[_Token]:
        rest = _blank(self.text, self.mentions)
        marks: list[tuple[int, str, Mention | None]] = [(m.span.start, m.token, m) for m in self.mentions]
        marks += [(w.start, stem(w.form), None) for w in find_words(rest) if w.form not in _EMPTY]
        breaks = regex.finditer(r"[;|]", rest) if self.is_row else _BREAK.finditer(rest)
        marks += [(match.start(), "", None) for match in breaks]
        tokens, clause, outer = [], 0, 0
        for start, form, mention in sorted(marks, key=lambda mark: mark[0]):
            if form:
                tokens.append(_Token(start, form, clause, mention))
            elif rest[start] == ")":
                clause = outer
            elif rest[start : start + 2] == "(" + _BLANK and not (tokens and tokens[-1].mention):
                outer = clause  # in "the garage (420 spaces)" the value belongs to what it follows
            else:
                # After an aside in brackets, the clause that it interrupted goes on.
                outer, clause = clause if rest[start] == "(" else outer, start + 1
        return tokens

    @cached_property
    def _positions(self) -> dict[Mention, int]:
        return {token.mention: index for index, token in enumerate(self._tokens) if token.mention}

    def context(self, mention: Mention) -> Mapping[str, float]:
        """How closely each word is tied to `mention`, from 1 down."""
        if mention not in self._contexts:
            weights = dict.fromkeys(self.background, _FARTHEST * 0.75)
            weights |= dict.fromkeys(self.subject, 0.6)
            for form, weight in self._row_ties(mention) if self.is_row else self._ties(mention):
                weights[form] = max(weights.get(form, 0), weight)
            weights.pop(mention.token, None)
            self._contexts[mention] = weights
        return self._contexts[mention]

    def _ties(self, mention: Mention) -> list[tuple[str, float]]:
        tokens, index = self._tokens, self._positions[mention]
        own = tokens[index].clause
        nearby = tokens[max(0, index - _REACH) : index + _REACH]
        # A clause with a like value of its own is about that value.
        taken = {t.clause for t in nearby if t.clause != own and t.mention and mention.rivals(t.mention)}
        ties = []
        for side in (tokens[max(0, index - _REACH) : index][::-1], tokens[index + 1 : index + _REACH]):
            weight, crossed = 1.0, {own}
            for token in side:
                crossed.add(token.clause)
                reach = weight * (1 if token.clause == own else 0.6 ** (len(crossed) - 1))
                is_rival = token.mention is not None and mention.rivals(token.mention)
                share = 0.5 if is_rival or token.clause in taken else 1
                ties.append((token.form, max(reach * share, _FARTHEST)))
                weight *= 0.7 if is_rival and token.clause == own else 0.88
        return ties

    def _row_ties(self, mention: Mention) -> list[tuple[str, float]]:
        """A cell belongs to its own heading and to the cells that name the row."""
        own = self._tokens[self._positions[mention]].clause
        valued = {t.clause for t in self._tokens if t.mention and mention.rivals(t.mention)}
        return [
            (t.form, 1.0 if t.clause == own else 0.1 if t.clause in valued else 0.8) for t in self._tokens
        ]


@dataclass(eq=False)
class Sighting(Generic[M]):
    """A value where it was written."""

    mention: M
    scan: Scan

    @property
    def context(self) -> Mapping[str, float]:
        return self.scan.context(self.mention)

    def before(self, length: int = 60) -> str:
        return self.scan.text[max(0, self.mention.span.start - length) : self.mention.span.start]

    def after(self, length: int = 60) -> str:
        return self.scan.text[self.mention.span.end : self.mention.span.end + length]


def scan(
    text: str,
    written: date | None = None,
    *,
    previous: str = "",
    in_evidence: bool = False,
    is_row: bool = False,
    table_note: str = "",
) -> Scan:
    text = _SPACING.sub(" ", text).translate(_PLAIN)
    mentions: list[Mention] = [*find_codes(text)]
    days = find_days(_blank(text, mentions), written)
    if not in_evidence:
        # "She was the 12th" gives no date.
        days = [
            day
            for day in days
            if day.month
            or not day.day
            or text[: day.span.start].endswith("on the ")
            or day.weekday is not None
        ]
    # "2015 homes" may be a year or a count. The evidence keeps both readings, the draft the likelier.
    counts = [day for day in days if may_be_count(day, text, surely=not in_evidence)]
    mentions += [day for day in days if day not in counts]
    mentions += find_times(_blank(text, mentions))
    quantities = find_quantities(_blank(text, mentions))
    mentions += counts if in_evidence else []
    if is_row:
        quantities = [q for q in quantities if _read_cell(q, text, table_note)]
    elif in_evidence:
        _lend_scale(quantities, f"{previous} {text}")
    mentions = sorted([*mentions, *quantities], key=lambda mention: mention.span)
    _lend_months([m for m in mentions if isinstance(m, Day)])
    if not mentions:
        return Scan(text, mentions)
    subject = " ".join(_NAME.findall(previous)[:2]) if _PRONOUN.match(text) else ""
    return Scan(text, mentions, frozenset(content_stems(previous)), is_row, frozenset(content_stems(subject)))


def scale_in(note: str) -> float:
    """The scale that a heading or a note gives to a table's cells."""
    match = _SCALE_NOTE.search(note)
    if not match:
        return 1
    if match["short"]:
        return numbers.SHORT_SCALES[match["short"].lower()]
    return numbers.SCALES[(match["word"] or "thousand").lower()]


def _blank(text: str, mentions: Sequence[Mention]) -> str:
    characters = list(text)
    for start, end in (mention.span for mention in mentions):
        characters[start:end] = _BLANK * (end - start)
    return "".join(characters)


def _read_cell(quantity: Quantity, row: str, note: str) -> bool:
    """Gives a cell the unit and scale of its heading. False for the "millions" of a heading."""
    if quantity.form is Form.VAGUE:
        return False
    heading = row[: quantity.span.start].rpartition("; ")[2]
    fills_cell = regex.search(r"(?:^|[:|] )[-−+(]?$", heading) and regex.match(
        r"\)?(?:[;*]| \||\.?$)", row[quantity.span.end :]
    )
    if not fills_cell or quantity.form not in (Form.NUMBER, Form.NAME):
        return True
    quantity.form, quantity.cell = Form.NUMBER, True
    quantity.unit = quantity.unit or units.unit_in(heading)
    quantity.period = quantity.period or next((name for name, _ in units.periods_in(heading)), "")
    if quantity.dimension != "share" and quantity.number.of(row)[-1].isdigit():
        if (scale := scale_in(heading)) > 1:
            quantity.value, quantity.step = round(quantity.value * scale, 9), quantity.step * scale
        else:
            # A title or a note need not cover every column.
            labels = " ".join(
                cell
                for cell in regex.split(r"; | \| ", row)[:2]
                if not regex.search(r"\d (?:m|b)illion", cell)
            )
            quantity.or_scaled = max(scale_in(labels), scale_in(note))
    return True


def _lend_scale(quantities: Sequence[Quantity], text: str) -> None:
    """In speech, "It cost $38,000. I borrowed 30" leaves out the thousands."""
    sums = _LARGE_SUM.findall(text)
    for quantity in quantities if sums else ():
        if quantity.form is Form.NUMBER and not (quantity.unit or quantity.nouns) and quantity.value < 1000:
            quantity.or_scaled = numbers.SCALES[sums[-1] or "thousand"]


def _lend_months(days: Sequence[Day]) -> None:
    """In "from May 4 to the 9th" the second day is in May too."""
    month = None
    for day in days:
        if day.day and not day.month and month:
            day.month = month
            day.dates = [found for found in day.dates if found.month == month]
        month = day.month or month


def shifted(span: Span, offset: int) -> Span:
    return Span(span.start + offset, span.end + offset)
