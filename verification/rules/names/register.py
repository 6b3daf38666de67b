"""Every word of the evidence, indexed so that a name can be looked up however it is written."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property

import regex

from verification.evidence import Document
from verification.ledger import Excerpt, Span
from verification.passages.corpus import Passage
from verification.rules.case import Case
from verification.rules.names import lexicon
from verification.rules.names.lexicon import key_of
from verification.rules.names.mentions import WORD, Line, Name, is_distinctive
from verification.rules.names.roles import titles_of
from verification.words import content_stems

# Enough mentions to learn what a name is, however often the evidence repeats it.
_SAMPLE = 30
_LONGEST = 1000  # characters
_BETWEEN_WORDS = regex.compile(r"\s\p{Ll}+\s(?=\p{Ll})")
_LOCATING = lexicon.keys("the a an at in on near")


class Sort(Enum):
    PERSON = auto()
    STREET = auto()
    SITE = auto()
    WATER = auto()
    PEOPLE = auto()  # French, Kenyans
    AREA = auto()
    BODY = auto()
    PROGRAMME = auto()
    OTHER = auto()


class SourceLine(Line):
    """A passage of the evidence, or a message's sender, who is shown by the passage that opens it."""

    def __init__(self, passage: Passage, *, sender: bool = False) -> None:
        super().__init__(passage.document.sender if sender else passage.text, passage.span.start)
        self.passage = passage
        self.sender = sender

    @property
    def document(self) -> Document:
        return self.passage.document

    @property
    def excerpt(self) -> Excerpt:
        return self.passage.excerpt


class Register:
    def __init__(self, case: Case) -> None:
        self.corpus = case.corpus
        self._pieces = {p: [SourceLine(piece) for piece in _cut(p)] for p in case.corpus.passages}
        self.lines = [line for pieces in self._pieces.values() for line in pieces]
        self._positions = {line: position for position, line in enumerate(self.lines)}
        self.senders = [
            SourceLine(passages[0], sender=True)
            for document in case.corpus.documents
            if document.sender and (passages := case.corpus.passages_of(document))
        ]
        self._by_key: dict[str, list[SourceLine]] = defaultdict(list)
        self.spellings: dict[str, None] = {}  # each word as written, in a fixed order
        for line in (*self.lines, *self.senders):
            words = WORD.findall(line.text)
            self.spellings.update(dict.fromkeys(words))
            for key in set(map(key_of, words)):
                self._by_key[key].append(line)
        self._sorts: dict[tuple[str, ...], Sort] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._by_key

    def lines_of(self, passage: Passage) -> list[SourceLine]:
        return self._pieces[passage]

    def lines_with(self, key: str) -> list[SourceLine]:
        return self._by_key.get(key, [])

    def around(self, line: SourceLine, before: int = 1, after: int = 1) -> list[SourceLine]:
        if line.sender:
            return [line]
        position = self._positions[line]
        window = self.lines[max(0, position - before) : position + after + 1]
        return [other for other in window if other.document is line.document]

    def with_stem(self, stem: str) -> list[SourceLine]:
        pieces = (line for passage in self.corpus.with_stem(stem) for line in self._pieces[passage])
        return [line for line in pieces if stem in line.passage.stems]

    def find(self, keys: Sequence[str], slack: int = 0) -> Iterator[tuple[SourceLine, int, int]]:
        """Where these words stand in order, in any case, with up to `slack` others among them."""
        for line in min(map(self.lines_with, keys), key=len):
            for first in (index for index, key in enumerate(line.keys) if key == keys[0]):
                window = iter(enumerate(line.keys[first : first + len(keys) + slack], first))
                found = [next((index for index, key in window if key == wanted), -1) for wanted in keys]
                if -1 not in found:
                    yield line, first, found[-1] + 1

    def has(self, keys: Sequence[str], slack: int = 0) -> bool:
        return any(self.find(keys, slack))

    def names_with(self, key: str) -> list[tuple[SourceLine, Name]]:
        lines = self.lines_with(key)[:_SAMPLE]
        return [(line, name) for line in lines for name in line.names if key in name.keys]

    @cached_property
    def capitalised(self) -> list[str]:
        """The keys of the words that are written with a capital somewhere."""
        return list(dict.fromkeys(key_of(word) for word in self.spellings if word[0].isupper()))

    def sort_of(self, name: Name) -> Sort:
        """What a name stands for, by its own words or else by how the evidence uses it."""
        if sort := _sort_by_words(name):
            return sort
        if name.keys not in self._sorts:
            self._sorts[name.keys] = self._sort_by_use(name.keys)
        sort = self._sorts[name.keys]
        return (_sort_by_position(name) or sort) if sort is Sort.OTHER else sort

    def _sort_by_use(self, keys: tuple[str, ...]) -> Sort:
        votes: Counter[Sort] = Counter()
        for _, other in self.names_with(keys[-1]):
            sort = _sort_by_words(other) or _sort_by_position(other)
            shortened = sort is Sort.PERSON and keys in (other.keys[:1], other.keys[-len(keys) :])
            if sort and (shortened or other.keys == keys):
                votes[sort] += 4 if other.titled else 2 if sort is Sort.AREA else 1
        return votes.most_common(1)[0][0] if votes else Sort.OTHER


def _cut(passage: Passage) -> Iterator[Passage]:
    """A transcript without stops is one long passage. Its pieces end between lower-case words."""
    text, (start, end) = passage.document.text, passage.span
    if end - start <= _LONGEST:
        yield passage
        return
    while start < end:
        limit = min(end, start + _LONGEST)
        space = _BETWEEN_WORDS.search(text, min(limit, start + _LONGEST // 2), limit)
        stop = end if limit == end else space.end() if space else text.rfind(" ", start, limit) + 1 or limit
        yield replace(passage, span=Span(start, stop), stems=frozenset(content_stems(text[start:stop])))
        start = stop


def _sort_by_words(name: Name) -> Sort | None:
    keys = name.keys
    surname = keys[-1] not in lexicon.GENERIC or keys[-1] in lexicon.ALSO_SURNAMES
    if surname and any(map(is_distinctive, keys)) and (name.titled or _described(name)):
        return Sort.PERSON
    if len(keys) > 1 and not (surname and keys[0] in lexicon.nicknames() and name.before not in _LOCATING):
        last = keys[-2] if keys[-1] in lexicon.DIRECTIONS else keys[-1]
        for sort, endings in (
            (Sort.STREET, lexicon.STREETS),
            (Sort.WATER, lexicon.WATERS),
            (Sort.SITE, lexicon.SITES),
            (Sort.AREA, lexicon.AREAS),
            (Sort.BODY, lexicon.BODIES),
            (Sort.PROGRAMME, lexicon.PROGRAMMES),
        ):
            if last in endings:
                return sort
    if len("".join(keys)) > 3 and keys in lexicon.regions() and not name.speaks:
        return Sort.PEOPLE if keys[-1] in lexicon.peoples() else Sort.AREA
    return None


def _described(name: Name) -> bool:
    """Whether a title stands in apposition to it. In "Lee of Dover, a nurse" that is not Dover's."""
    return name.before not in _LOCATING | {"of", "for"} and bool(titles_of(name.line, name.first, name.end))


def _sort_by_position(name: Name) -> Sort | None:
    keys = name.keys
    if name.before in ("in", "near") and not name.tokens[-1].possessive:
        return Sort.AREA
    if len(keys) == 1 and name.tokens[0].acronym:
        return Sort.BODY
    if name.before in _LOCATING or not 1 < len(keys) <= 4 or keys[0] in lexicon.GENERIC:
        return None
    unusual = [not lexicon.is_ordinary(token.text) for token in name.tokens]
    aged = name.line.key_at(name.end).isdigit() and name.line.tokens[name.end].gap == ", "
    surnamed = name.speaks or aged or unusual[-1] or lexicon.is_proper(keys[-1])
    personal = keys[0] in lexicon.nicknames() or (surnamed and any(unusual))
    return Sort.PERSON if personal else None
