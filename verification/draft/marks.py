"""Pairs quotation marks, in a draft or a source, as people really type them."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from verification.draft.model import Marks, Quotation
from verification.ledger import Span
from verification.sentences import split_sentences

_DOUBLE = regex.compile(r"""["“”„‟«»＂「」『』〝〞〟❝❞《》″ʺ˝〃]|``|''|‘‘(?!‘)|’’(?!’)""")
_SINGLE = regex.compile(r"(?<![`'])[`'](?![`'])|[‘’‹›‚❛❜′´ʼ＇]")
_ELISION = regex.compile(
    r"(?i)(?:\d\ds?\b(?![ ,]\d|['’])|(?:em|til|till|tis|twas|n|cause|bout|s|re|ve|ll|d|m)\b)"
)
_OPENING = "“„‟«``‘‘‹「『〝❝《"
_STRAIGHT = '"＂″ʺ˝〃'
_BEFORE_OPENING = "([{—–-/‘“"


class _Mark(NamedTuple):
    start: int
    end: int
    opens: bool | None  # None when neither its shape nor its neighbours tell
    doubtful: bool = False  # it may be an inch mark or an apostrophe


def find_quotations(text: str, start: int, end: int) -> list[Quotation]:
    """The outermost quotations of the paragraph `text[start:end]`."""
    found = [*_doubles(text, start, end), *_singles(text, start, end)]
    outermost: list[Quotation] = []
    for quotation in sorted(found, key=lambda q: (q.span.start, -q.span.end)):
        inner = quotation.span.of(text)
        first = quotation.span.start + len(inner) - len(inner.lstrip())
        span = Span(first, quotation.span.start + len(inner.rstrip()))
        if outermost and span.start < outermost[-1].span.end:
            if span.end <= outermost[-1].span.end or quotation.marks is Marks.SINGLE:
                continue
            outermost.pop()  # apostrophes that looked like a pair never hide a quotation
        if any(character.isalnum() for character in inner):
            outermost.append(Quotation(span, quotation.marks, quotation.closed))
    return outermost


def _double_mark(text: str, found: regex.Match[str], start: int, end: int) -> _Mark:
    before = text[found.start() - 1] if found.start() > start else " "
    after = text[found.end()] if found.end() < end else " "
    opens: bool | None = None
    if found.start() == start:
        opens = True
    elif found.end() == end:
        opens = False
    elif before.isspace() != after.isspace() and after not in ",;:?!)":
        opens = before.isspace()
    elif before in _BEFORE_OPENING and after.isalnum() and found.group() != "”":
        opens = True
    elif found.group() not in _STRAIGHT:
        opens = found.group() in _OPENING
    elif before.isalnum() and not after.isalpha():
        opens = False
    return _Mark(found.start(), found.end(), opens, doubtful=before.isdigit() or before in "½¼¾")


def _doubles(text: str, start: int, end: int) -> Iterator[Quotation]:
    marks = [_double_mark(text, found, start, end) for found in _DOUBLE.finditer(text, start, end)]
    opened: int | None = None
    nested, free = False, start
    for number, mark in enumerate(marks):
        coming = marks[number + 1 : number + 3]
        closers = [other.opens is False for other in coming]
        if opened is None:
            if mark.opens is not False and not mark.doubtful:
                opened = mark.end
            elif closers[:1] == [True] and not mark.doubtful:
                opened = mark.end  # the space is on the wrong side of it
            elif not mark.doubtful:
                yield Quotation(Span(_sentence_start(text, free, mark.start), mark.start), closed=False)
                free = mark.end
        elif mark.opens and closers == [True, True]:
            nested = True
        elif nested:
            nested = False
        elif mark.opens and closers[:1] == [True]:
            yield Quotation(Span(opened, mark.start), closed=False)
            opened = mark.end
        elif not (mark.doubtful and closers[:1] == [True] and not coming[0].doubtful):
            yield Quotation(Span(opened, mark.start))
            opened, free = None, mark.end
    if opened is not None:
        yield Quotation(Span(opened, end), closed=False)


def _sentence_start(text: str, start: int, end: int) -> int:
    sentences = split_sentences(text, start, end)
    return sentences[-1].start if sentences else start


def _single_marks(text: str, start: int, end: int) -> Iterator[_Mark]:
    for found in _SINGLE.finditer(text, start, end):
        before = text[found.start() - 1] if found.start() > start else " "
        after = text[found.end()] if found.end() < end else " "
        if (before.isspace() or before in '([—–:"“' or text.endswith("said,", start, found.start())) and (
            after.isalnum() or after in "[$£€#….“"
        ):
            if found.group() != "’" or after.isupper():
                yield _Mark(
                    found.start(), found.end(), True, doubtful=bool(_ELISION.match(text, found.end()))
                )
        elif found.group() == "`" and before.isspace():
            yield _Mark(found.start(), found.end(), True)
        elif not after.isalnum() and (found.group() != "‘" or before in ",.?!"):
            apostrophe = before.isdigit() or text.endswith(("s", "in"), start, found.start())
            yield _Mark(found.start(), found.end(), False, doubtful=apostrophe)


def _singles(text: str, start: int, end: int) -> Iterator[Quotation]:
    marks = list(_single_marks(text, start, end))
    opened: _Mark | None = None
    for number, mark in enumerate(marks):
        if mark.opens:
            if opened is None or (opened.doubtful and not mark.doubtful):
                opened = mark
            elif not mark.doubtful and not text[max(start, opened.start - 2) : opened.start].strip(" ,:"):
                continue  # nested in a quotation that is plainly speech
            elif not mark.doubtful:
                opened = mark
        elif opened:
            following = marks[number + 1] if number + 1 < len(marks) else None
            if mark.doubtful and following and not following.opens and not following.doubtful:
                continue
            elided = opened.doubtful and (mark.doubtful or mark.start - opened.end < 3)
            if not elided and not (opened.doubtful and text[mark.start - 1].isspace()):
                yield Quotation(Span(opened.end, mark.start), Marks.SINGLE)
            opened = None
    if opened and not opened.doubtful and not text[max(start, opened.start - 2) : opened.start].strip(" ,:"):
        yield Quotation(Span(opened.end, end), Marks.SINGLE, closed=False)
