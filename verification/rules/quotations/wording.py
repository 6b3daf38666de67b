"""Words as a quotation must match them: only their form is normalised."""

from enum import Enum, auto
from typing import NamedTuple

import regex

from verification.ledger import Span
from verification.words import fold

_TOKEN = regex.compile(
    r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:(?:['’‘`´](?=\p{L})|(?<=\d)[.,:/](?=\d))[\p{L}\p{M}\p{N}]+)*"
    r"|[\p{Sc}%&+#@°<=≤≥]|(?<![\w-])[-−.](?=\d)(?<!\.\.)"
)
_SAME_MARK = str.maketrans("‘`´ʼ−", "''''-")
_BROKEN = regex.compile(r"[-‐\u00ad][ \t]*\r?\n[ \t>]*|[\u00ad\u200b\u2060\ufeff]+")
_HYPHEN = regex.compile(r"[-‐‑][\u2060\u200b]?")
_PAUSE = regex.compile(r"[,;:!()—―…]|\.(?!$)|--|\s[-–]|[-–]\s")
_SHORTENED = regex.compile(r"\p{L}|mrs?|ms|dr|st|[js]r|inc|co|ave|vs|etc|sen|rep|gov")
_ELLIPSIS = r"\[\s*(?:\.\s?){3}\s*\]|\[…\]|\((?:\.\.\.|…)\)|…|\.(?:\s?\.){2,}"
_BRACKETED = r"\p{L}*\[[^\[\]]*\]\p{L}*"
_CUTS = regex.compile(rf"(?<ellipsis>{_ELLIPSIS})|(?<bracket>{_BRACKETED})")
_CUTS_WITH_PARENTHESES = regex.compile(rf"(?<ellipsis>{_ELLIPSIS})|(?<bracket>{_BRACKETED}|\([^()]*\))")
_CAPITAL = regex.compile(r"\[(\p{L})\](?=\p{L})")


class Join(Enum):
    """What stands between a word and the one before."""

    SPACE = auto()
    HYPHEN = auto()
    BROKEN = auto()  # a line-end hyphen: this may be the rest of the word before
    PAUSE = auto()
    QUESTION = auto()
    EITHER = auto()  # a pause or none


class Token(NamedTuple):
    start: int
    end: int
    form: str
    join: Join


def tokenize(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    tokens: list[Token] = []
    for word in _TOKEN.finditer(text, start, end):
        between = text[tokens[-1].end : word.start()] if tokens else " "
        join = Join.SPACE if between == " " else _join(between, tokens[-1].form)
        tokens.append(Token(word.start(), word.end(), fold(word[0].translate(_SAME_MARK)), join))
    return tokens


def _join(between: str, previous: str) -> Join:
    if _BROKEN.fullmatch(between):
        return Join.BROKEN
    if _HYPHEN.fullmatch(between):
        return Join.HYPHEN
    if "?" in between:
        return Join.QUESTION
    if between == "–" or (between.strip() == "." and _SHORTENED.fullmatch(previous)):
        return Join.EITHER
    if _PAUSE.search(between):
        return Join.PAUSE
    return Join.EITHER if regex.search(r"\n\s*[\n•*-]|[\"“”'‘’\[\]|]", between) else Join.SPACE


def squash(text: str) -> str:
    """Letters and digits alone: a quick test of whether a text could hold some words."""
    return regex.sub(r"[\W_ʼ]+", "", fold(text))


class Segment(NamedTuple):
    """Words that must stand together in the source, and the cut that comes before them."""

    tokens: list[Token]
    ellipsis: bool = False
    brackets: tuple[Span, ...] = ()

    @property
    def span(self) -> Span:
        return Span(self.tokens[0].start, self.tokens[-1].end)


def cut_up(text: str, spans: list[Span], *, parentheses: bool = False) -> list[Segment]:
    """The segments of a quotation. A last one without words carries any closing bracket."""
    segments: list[Segment] = []
    ellipsis = False
    brackets: tuple[Span, ...] = ()
    for span in spans:
        start = span.start
        cuts = (_CUTS_WITH_PARENTHESES if parentheses else _CUTS).finditer(text, *span)
        for cut in [*(cut for cut in cuts if not _CAPITAL.match(cut[0])), None]:
            if tokens := _with_capitals_joined(text, tokenize(text, start, cut.start() if cut else span.end)):
                segments.append(Segment(tokens, ellipsis, brackets))
                ellipsis, brackets = False, ()
            if cut and cut["bracket"]:
                brackets = (*brackets, Span(*cut.span()))
            else:
                ellipsis = True  # an attribution may hide an omission too
            start = cut.end() if cut else start
    return [*segments, Segment([], ellipsis, brackets)]


def _with_capitals_joined(text: str, tokens: list[Token]) -> list[Token]:
    """ "[T]he" is "the"."""
    joined: list[Token] = []
    for token in tokens:
        if joined and text[joined[-1].end : token.start] == "]":
            joined[-1] = joined[-1]._replace(end=token.end, form=joined[-1].form + token.form)
        else:
            joined.append(token)
    return joined
