"""Words with their offsets, in a form that ignores typography."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex
import snowballstemmer

_LETTER = r"[\p{L}\p{Nd}\p{Nl}¼-¾⅐-⅞]"  # not superscripts, which are footnote marks
_WORD = regex.compile(rf"{_LETTER}(?:{_LETTER}|\p{{M}}|(?:['’]|(?<=\d)[.,](?=\d))(?={_LETTER}))*")

FUNCTION_WORDS = frozenset(
    """a about after again all also am an and any are as at be because been before being between both but by
    can could did do does during each for from had has have he her here hers him his how i if in into is it
    its just me more most my of off on once only or other our out over own same she should so some such than
    that the their them then there these they this those through to too under until up us very was we were
    what when where which while who whom whose why will with would you your""".split()  # noqa: SIM905
)


class Word(NamedTuple):
    start: int
    end: int
    form: str  # folded


def fold(text: str) -> str:
    """Lower case, with one form of each ligature and apostrophe."""
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


def find_words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    return [Word(m.start(), m.end(), fold(m.group())) for m in _WORD.finditer(text, start, end)]


@lru_cache(maxsize=200_000)
def stem(form: str) -> str:
    if form[0].isdigit():
        return form.replace(",", "")
    # A stemmer holds state, so threads cannot share one.
    return snowballstemmer.stemmer("english").stemWord(form)


def content_stems(text: str) -> list[str]:
    """The stems that say what a text is about, in order."""
    return [stem(form) for form in map(fold, _WORD.findall(text)) if form not in FUNCTION_WORDS]
