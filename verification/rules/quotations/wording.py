"""Words as a quotation must match them: only their form is normalised."""

from enum import Enum, auto
from typing import NamedTuple

import regex

from verification.ledger import Span
from verification.rules.quotations.omissions import NEGATOR
from verification.words import FUNCTION_WORDS, fold

_TOKEN = regex.compile(
    r"(?:\p{L}\.)+\p{L}\b|\d[\d:]*(?=(?i:[ap]\.?m)\b)|(?i:(?:non|pre|anti|multi|semi|co|e)-(?=\p{L}))?"
    r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:(?:['’‘`´](?=\p{L})|(?<=\d)[.,:/](?=\d))[\p{L}\p{M}\p{N}]+)*"
    r"|[\p{Sc}%&+#@°<=≤≥]|(?<![\w-])[-−.](?=\d)(?<!\.\.)"
)
# No part of what was said: footnote marks, a transcript's time stamps and an editor's "[sic]".
_APPARATUS = regex.compile(
    r"(?m)\[\^?\d{1,3}\]|(?<=\p{L}{4}|[.,;:!?\"”])[⁰¹²³⁴-⁹]+|[\[(]sic[\])]|\[\d\d?:\d\d(?::\d\d)?\]"
    r"|\((?:\d\d?:)?\d\d:\d\d\)|^(?:\d+\n)?[\d:.,]{5,12} --> [\d:.,]{5,12}$|^\d\d:\d\d:\d\d\b"
)
_STYLING = regex.compile(r"(?<=\p{L})[.-]|(?<=\d),(?=\d{3}\b)|(?<=n)'(?=t$)")
_SAME_MARK = str.maketrans("‘`´ʼ−", "''''-")
_BROKEN = regex.compile(r"[-‐\u00ad][ \t]*\r?\n[ \t>]*|[\u00ad\u200b\u2060\ufeff]+")
_HYPHEN = regex.compile(r"[-‐‑][\u2060\u200b]?")
_PAUSE = regex.compile(r"[,;:!()—―…]|\.(?!$)|--|\s[-–]|[-–]\s")
_SETS_OFF_QUOTATION = regex.compile(r", ['‘\"“]|,['’\"”] ")  # one inside another
_SHORTENED = regex.compile(r"(?i)(?:\p{L}\.)*\p{L}|mrs?|ms|dr|st|[js]r|inc|co|ave|vs|etc|sen|rep|gov")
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
    COMMA = auto()  # one that an editor may add or drop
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
    spoken = _APPARATUS.sub(lambda mark: " " * len(mark[0]), text[start:end])
    previous = None
    for word in _TOKEN.finditer(spoken):
        between = spoken[previous.end() : word.start()] if previous else " "
        join = _join(between, previous[0], word[0]) if previous and between != " " else Join.SPACE
        form = fold(word[0].translate(_SAME_MARK))
        form = form if form.isalnum() else _STYLING.sub("", form)
        tokens.append(Token(start + word.start(), start + word.end(), form, join))
        previous = word
    return tokens


def _comma_matters(previous: str, following: str) -> bool:
    """As in "No, more fees", "the crews, who struck" and "time to eat, Ann"."""
    addressed = (
        following.istitle()
        and following[:2] not in ("I", "I'", "I’")
        and fold(previous) not in FUNCTION_WORDS
    )
    return bool(NEGATOR.fullmatch(previous) or following in ("who", "which", "not") or addressed)


def _join(between: str, previous: str, following: str) -> Join:
    if between.strip() == "," and not _comma_matters(previous, following):
        return Join.COMMA
    if _SETS_OFF_QUOTATION.fullmatch(between) and not NEGATOR.fullmatch(previous):
        return Join.COMMA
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
