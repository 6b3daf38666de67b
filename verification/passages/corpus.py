"""All the evidence that may confirm a claim, cut into sentences and indexed by word."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from heapq import nsmallest

import regex

from verification.evidence import Document, Place, PlaceKind
from verification.ledger import Excerpt, Span
from verification.sentences import split_sentences
from verification.words import content_stems

_LONGEST_SENTENCE = 900  # characters
_READABLE = regex.compile(r"(?s)\S(?:.{0,350}\S)?(?!\S)|\S{350}")


@dataclass(frozen=True, slots=True, eq=False)
class Passage:
    """One sentence, list item or table row of a document."""

    number: int  # its position in `Corpus.passages`
    document: Document
    span: Span
    paragraph: int  # passages of one paragraph share it
    statement: str  # the text on one line; a row has its column headings written in
    stems: frozenset[str]
    row: Place | None = None

    @property
    def text(self) -> str:
        return self.span.of(self.document.text)

    @property
    def excerpt(self) -> Excerpt:
        return Excerpt.of(self.document, *self.span)


class Corpus:
    def __init__(self, documents: Iterable[Document]) -> None:
        # A fixed order, so that the order of upload changes no verdict.
        self.documents = sorted(
            documents, key=lambda d: (d.date.isoformat() if d.date else "", d.text, d.name)
        )
        self.passages: list[Passage] = []
        self._by_document: dict[int, list[Passage]] = {}
        self._by_stem: dict[str, list[Passage]] = defaultdict(list)
        for document in self.documents:
            self._add(document)

    def _add(self, document: Document) -> None:
        first, previous_end = len(self.passages), 0
        paragraph = self.passages[-1].paragraph + 1 if self.passages else 0
        for span, row in _cut(document):
            paragraph += document.text.count("\n", previous_end, span.start) > 1
            previous_end = span.end
            statement = _row_statement(span.of(document.text), row) if row else span.of(document.text)
            statement = " ".join(statement.split())
            stems = frozenset(content_stems(statement))
            passage = Passage(len(self.passages), document, span, paragraph, statement, stems, row)
            self.passages.append(passage)
            for stem in stems:
                self._by_stem[stem].append(passage)
        self._by_document[id(document)] = self.passages[first:]

    def only(self, documents: Iterable[Document]) -> "Corpus":
        """The same passages, with searches confined to `documents`."""
        narrowed = copy(self)
        narrowed.documents = list(documents)
        narrowed._by_stem = defaultdict(list)
        for document in narrowed.documents:
            for passage in self.passages_of(document):
                for stem in passage.stems:
                    narrowed._by_stem[stem].append(passage)
        return narrowed

    def passages_of(self, document: Document) -> list[Passage]:
        return self._by_document[id(document)]

    def stems_of(self, document: Document) -> frozenset[str]:
        return frozenset().union(*(passage.stems for passage in self.passages_of(document)))

    def passage_at(self, document: Document, offset: int) -> Passage:
        passages = self.passages_of(document)
        return passages[max(0, bisect_right(passages, offset, key=lambda p: p.span.start) - 1)]

    def passages_in(self, excerpt: Excerpt) -> list[Passage]:
        """The passages that an excerpt touches."""
        for document in self.documents:
            if document.name == excerpt.document and document.text.startswith(excerpt.text, excerpt.start):
                first, last = (self.passage_at(document, at) for at in (excerpt.start, excerpt.end - 1))
                return self.passages[first.number : last.number + 1]
        return []

    def with_stem(self, stem: str) -> list[Passage]:
        return self._by_stem.get(stem, [])

    def around(self, passage: Passage, before: int = 1, after: int = 1) -> list[Passage]:
        """The passage and its neighbours in the same document."""
        window = self.passages[max(0, passage.number - before) : passage.number + after + 1]
        return [other for other in window if other.document is passage.document]

    def search(self, text: str, limit: int = 5) -> list[Passage]:
        """The passages that share most with `text`, best first."""
        scores: dict[Passage, float] = defaultdict(float)
        for stem in sorted(set(content_stems(text))):
            for passage in self.with_stem(stem):
                scores[passage] += 1
        return nsmallest(limit, scores, key=lambda p: (-scores[p] / (len(p.stems) + 20) ** 0.5, p.number))


def _cut(document: Document) -> list[tuple[Span, Place | None]]:
    pieces: list[tuple[Span, Place | None]] = []
    start = 0
    for row in sorted((p for p in document.places if p.kind is PlaceKind.ROW), key=lambda p: p.start):
        if row.start >= start:
            pieces += [(span, None) for span in _sentences(document.text, start, row.start)]
            pieces.append((Span(row.start, row.end), row))
            start = row.end
    return pieces + [(span, None) for span in _sentences(document.text, start, len(document.text))]


def _sentences(text: str, start: int, end: int) -> Iterator[Span]:
    """Text with no full stops, such as a machine transcript, is cut into lengths that a judge can read."""
    for sentence in split_sentences(text, start, end):
        if sentence.end - sentence.start <= _LONGEST_SENTENCE:
            yield sentence
        else:
            yield from (Span(*piece.span()) for piece in _READABLE.finditer(text, *sentence))


def _row_statement(line: str, row: Place) -> str:
    cells = [cell.strip() for cell in line.split("|")]
    if len(cells) != len(row.columns) or tuple(cells) == row.columns:
        return line
    pairs = (
        f"{heading}: {cell}" if heading else cell
        for heading, cell in zip(row.columns, cells, strict=True)
        if cell
    )
    return "; ".join([row.label, *pairs] if row.label else pairs) + "."
