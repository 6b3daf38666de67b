"""Finds the names in a sentence of the draft or of the evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import regex

from verification.ledger import Span
from verification.rules.names import lexicon
from verification.rules.names.lexicon import is_ordinary, key_of
from verification.rules.names.offices import FUTURE, PAST, PRO_TEM, TEMPORARY, office_of

# Unlike `words.find_words`, this keeps "U.S." whole and parts "saidAnn", whose space was lost.
WORD = regex.compile(
    r"(?:\p{L}\.)+\p{L}(?![\p{L}\p{N}])|\p{Ll}{3,}(?=\p{Lu}\p{Ll})|[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:(?:['’]|(?<=\d)[.,](?=\d))[\p{L}\p{M}\p{N}]+)*"
)
_JOINS = regex.compile(r"\s*[-‐‑]\s?|\s+|\s*&\s*")
_OPENS = regex.compile(r"""[:!?|•“‘(\[—]|--|\s["'–-]|[.;]\s""")
_ORDINAL = regex.compile(r"\d+(?:st|nd|rd|th)")
_ADDRESS = regex.compile(r"\S+@\S+|(?:https?://|www\.)\S+|[@#]\w+|\b[\w.-]+\.(?:com|org|net|gov|edu)\b\S*")


class Token(NamedTuple):
    start: int
    end: int  # before any possessive ending
    text: str
    key: str
    gap: str  # what stands between it and the word before
    possessive: bool

    @property
    def capital(self) -> bool:
        return not self.text.islower() and not self.text[0].isdigit()

    @property
    def acronym(self) -> bool:
        return self.text.removesuffix("s").isupper() and len(self.key) > 1


class Line:
    """One sentence, with offsets counted from `offset`."""

    def __init__(self, text: str, offset: int = 0, *, is_heading: bool = False) -> None:
        self.text = text
        self.offset = offset
        self.is_heading = is_heading

    @cached_property
    def tokens(self) -> list[Token]:
        tokens, previous = [], 0
        for match in WORD.finditer(self.text):
            word = match.group()
            bare = word[:-2] if word[-2:].lower() in ("'s", "’s") else word
            possessive = bare != word or (word[-1] == "s" and self.text.startswith(("' ", "’ "), match.end()))
            start, gap = self.offset + match.start(), self.text[previous : match.start()]
            tokens.append(Token(start, start + len(bare), bare, key_of(bare), gap, possessive))
            previous = match.end()
        return tokens

    @cached_property
    def keys(self) -> list[str]:
        return [token.key for token in self.tokens]

    def key_at(self, index: int) -> str:
        return self.keys[index] if 0 <= index < len(self.keys) else ""

    def span(self, first: int, end: int) -> Span:
        return Span(self.tokens[first].start, self.tokens[end - 1].end)

    def wording(self, first: int, end: int) -> str:
        start, stop = self.span(first, end)
        return " ".join(self.text[start - self.offset : stop - self.offset].split())

    def joined(self, index: int) -> bool:
        """Whether this word runs on from the one before, with no punctuation to part them."""
        if not 0 < index < len(self.tokens):
            return False
        before, gap = self.tokens[index - 1], self.tokens[index].gap
        if gap.startswith(".") and (lexicon.is_abbreviation(before.text) or "." in before.text):
            gap = gap[1:] or " "
            if self._ends_address(index):
                return False
        return not before.possessive and bool(_JOINS.fullmatch(gap))

    def _ends_address(self, index: int) -> bool:
        """ "At 18 Main St. Tickets are free": this stop ends the sentence too."""
        street = self.keys[index - 1] in lexicon.STREETS and index > 1 and self.tokens[index - 2].capital
        word = self.tokens[index]
        return street and word.text.istitle() and is_ordinary(word.text) and word.key not in lexicon.GENERIC

    def opens(self, index: int) -> bool:
        """Whether any word would have a capital here."""
        return index == 0 or (not self.joined(index) and bool(_OPENS.search(self.tokens[index].gap)))

    @cached_property
    def headline_case(self) -> bool:
        """Whether capitals say nothing here, because every word has one."""
        words = [t for t in self.tokens if t.key not in lexicon.SMALL_WORDS and t.text[0].isalpha()]
        return (
            len(words) > 2
            and sum(not word.capital for word in words) <= len(words) // 8
            and (self.is_heading or self.text.isupper() or not self.text.rstrip().endswith("."))
        )

    @cached_property
    def names(self) -> list["Name"]:
        return list(find_names(self, [self.named(index) for index in range(len(self.tokens))]))

    def named(self, index: int) -> bool:
        """Whether this word is part of a name or of the title before one."""
        token = self.tokens[index]
        if _ORDINAL.fullmatch(token.key) and self.key_at(index + 1) in lexicon.STREETS:
            return self.tokens[index + 1].capital
        if not token.capital or self.in_address(token):
            return False
        leads = self.joined(index + 1) and self.tokens[index + 1].capital
        if token.key in lexicon.CALENDAR:
            # April Nguyen and Theresa May are people.
            given = token.key in lexicon.MONTHS_ALSO_NAMES
            return given and leads and not is_ordinary(self.tokens[index + 1].text)
        if len(token.key) == 1:
            return leads and self.tokens[index + 1].gap.startswith(".")
        if token.key in lexicon.SMALL_WORDS:
            return token.key == "will" and leads and not self.opens(index) and not self.headline_case
        if self.opens(index) or self.headline_case:
            return self.named_despite_position(index, leads)
        return True

    def named_despite_position(self, index: int, leads: bool) -> bool:
        token = self.tokens[index]
        if not is_ordinary(token.text) or (token.acronym and not self.text.isupper()):
            return True
        if self.headline_case:
            return not self.text.isupper() and len(self.tokens) <= 4
        return leads or self.key_at(index + 1) in lexicon.SAYING

    @cached_property
    def _addresses(self) -> list[Span]:
        return [Span(m.start() + self.offset, m.end() + self.offset) for m in _ADDRESS.finditer(self.text)]

    def in_address(self, token: Token) -> bool:
        return any(address.start <= token.start < address.end for address in self._addresses)


@dataclass(frozen=True, slots=True)
class Name:
    """Capitalised words in a row, without the title before them."""

    line: Line
    first: int
    end: int
    titled: bool = False

    @property
    def tokens(self) -> list[Token]:
        return self.line.tokens[self.first : self.end]

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(self.line.keys[self.first : self.end])

    @property
    def span(self) -> Span:
        return self.line.span(self.first, self.end)

    @property
    def text(self) -> str:
        return self.line.wording(self.first, self.end)

    @property
    def distinctive(self) -> list[str]:
        """The words that tell it from others of its sort."""
        words = [key for key in self.keys if is_distinctive(key)]
        # Canal Street and Park Avenue are made of common words, and are particular streets.
        street = len(self.keys) == 2 and self.keys[1] in _ONLY_STREETS
        return words or ([self.keys[0]] if street and self.keys[0] not in lexicon.AREAS else [])

    @property
    def before(self) -> str:
        return self.line.key_at(self.first - 1) if self.line.joined(self.first) else ""

    @property
    def after(self) -> str:
        return self.line.key_at(self.end) if self.line.joined(self.end) else ""

    @property
    def speaks(self) -> bool:
        return self.before in lexicon.SAYING or self.after in lexicon.SAYING


def is_distinctive(key: str) -> bool:
    return len(key) > 1 and key not in _INDISTINCT and not office_of(key)


_ONLY_STREETS = lexicon.STREETS - lexicon.keys("court place way square")
_INDISTINCT = (
    lexicon.GENERIC | lexicon.PARTICLES | lexicon.HONORIFICS | lexicon.SUFFIXES | lexicon.COMMONPLACE
) | (TEMPORARY | PAST | FUTURE | {"vice", "associate"})


def find_names(line: Line, named: Sequence[bool]) -> Iterator[Name]:
    index = 0
    while index < len(named):
        end = index + 1
        if named[index]:
            while step := _continues(line, named, end):
                end += step
            yield from _without_titles(line, index, end)
        index = end


def _continues(line: Line, named: Sequence[bool], index: int) -> int:
    """How many more words the name takes in: a capitalised one, and any particles before it."""
    for at in range(index, min(index + 3, len(named))):
        if not line.joined(at):
            break
        if named[at]:
            return at - index + 1
        if line.keys[at] not in lexicon.PARTICLES:
            break
    return 0


def _without_titles(line: Line, first: int, end: int) -> Iterator[Name]:
    """ "Dover Police Chief Ann Lee" names Dover Police and Ann Lee."""
    while end - first > 1 and line.keys[end - 1] in lexicon.SUFFIXES:
        end -= 1
    titles = [index for index in range(first, end) if _is_title(line, index, first, end)]
    for before, after in pairwise([first - 1, *titles, end]):
        start = before + 1
        while start < after and line.keys[start] in FUTURE | PAST | TEMPORARY | PRO_TEM:
            start += 1
        if after == end and (person := _after_portfolio(line, start, end)):
            yield Name(line, start, person)
            yield Name(line, person, end, titled=True)
        elif start < after:
            led = before in titles or (line.joined(start) and bool(office_of(line.keys[start - 1])))
            yield Name(line, start, after, titled=led and after == end)


def _after_portfolio(line: Line, first: int, end: int) -> int | None:
    """Where the person starts in "Director of Public Works Ann Lee"."""
    link = first - 1 - (line.key_at(first - 1) == "the")
    if line.key_at(link) not in ("of", "for") or not office_of(line.key_at(link - 1)) or end - first < 3:
        return None
    person = end - 2 - (len(line.keys[end - 2]) == 1 or line.tokens[end - 1].gap == "-")
    if person == first or not all(map(is_distinctive, (line.keys[person], line.keys[end - 1]))):
        return None
    words = [token.text for token in line.tokens[person:end]]
    return person if line.keys[person] in lexicon.nicknames() or not any(map(is_ordinary, words)) else None


def _is_title(line: Line, index: int, first: int, end: int) -> bool:
    token = line.tokens[index]
    if token.key in lexicon.HONORIFICS:
        return token.text.lower() != "drive" and index < end - 1
    if token.key in ("general", "major"):
        return len(token.text) == 3 or (index > first and bool(office_of(line.keys[index - 1])))
    if not office_of(token.key):
        return False
    if index == end - 1 and index > first:
        # Ann Bishop has a surname; the Dover Mayor has none.
        return line.keys[index - 1] not in lexicon.nicknames()
    # Bishop Street and the Teachers Union are named after a title.
    return line.key_at(index + 1) not in lexicon.GENERIC or end - index > 2
