"""Finds a name that has strayed from one item of a source into the draft's account of another."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from verification.rules.names.mentions import Line, Name
from verification.rules.names.objection import Objection
from verification.rules.names.register import Register, Sort, SourceLine
from verification.words import content_stems, stem

_Item = tuple[int, int]  # a document, and one of its paragraphs
_PLACES = {Sort.SITE, Sort.STREET}
_SAME_SUBJECT = 4  # words that the draft's paragraph and the source's have in common
_BY_CHANCE = 1
_SHORTEST_ITEM = 8  # content words; less is a heading, a signature or an address


class Strays:
    """Minutes, notes and roundups give each subject a paragraph, and its names belong to it."""

    def __init__(self, register: Register, draft: Iterable[Line]) -> None:
        self.register = register
        self.printed = {key for line in draft for key in line.keys}
        self.items: dict[_Item, list[SourceLine]] = defaultdict(list)
        for line in register.lines:
            self.items[_item_of(line)].append(line)

    def strayed(self, name: Name, paragraph: str, mentions: Sequence[SourceLine]) -> Objection | None:
        sort = self.register.sort_of(name)
        kindred = _PLACES if sort in _PLACES else {sort} & {Sort.PERSON}
        if not kindred or not mentions or any(line.sender for line in mentions):
            return None
        own = set(map(stem, name.keys))
        said, subject = (set(content_stems(text)) - own for text in (name.line.text, paragraph))
        homes = [self._stems(item) for item in {_item_of(line) for line in mentions}]
        if any(len(home) < _SHORTEST_ITEM or len(home & said) > _BY_CHANCE for home in homes):
            return None
        documents = {id(line.document) for line in mentions}
        items = dict.fromkeys(
            _item_of(line)
            for word in sorted(said)
            for line in self.register.with_stem(word)
            if id(line.document) in documents
        )
        best = max(items, key=lambda item: len(self._stems(item) & subject), default=None)
        needed = _SAME_SUBJECT + max(len(home & subject) for home in homes)
        if not best or len(self._stems(best) & subject) < needed:
            return None
        for line in self.items[best]:
            for other in line.names:
                left_out = other.distinctive and other.distinctive[-1] not in self.printed
                if left_out and self.register.sort_of(other) in kindred:
                    reason = (
                        f"The source names {other.text} here. It has {name.text} only on another subject."
                    )
                    return Objection(name.span, reason, line, inferred=True)
        return None

    def _stems(self, item: _Item) -> set[str]:
        return {word for line in self.items[item] for word in line.passage.stems}


def _item_of(line: SourceLine) -> _Item:
    return id(line.document), line.passage.paragraph
