"""The evidence for one request: all of it where it fits, and otherwise a part at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from verification.evidence import Document, Origin
from verification.judges.claude.prompt import framed, json_lines
from verification.judges.protocol import Claim
from verification.ledger import Excerpt
from verification.passages.corpus import Corpus, Passage

_OVERLAP = 3  # passages repeated from one part in the next, so that no thought is cut in two


def whole(corpus: Corpus) -> str:
    shown = (_document(number, d, d.text) for number, d in enumerate(corpus.documents, 1))
    return "\n\n".join(shown) or "There are no documents."


def extracts(corpus: Corpus, passages: Iterable[Passage]) -> str:
    numbers = {id(document): number for number, document in enumerate(corpus.documents, 1)}
    shown = []
    for _, group in groupby(sorted(set(passages), key=lambda p: p.number), lambda p: id(p.document)):
        chosen = list(group)
        document = chosen[0].document
        runs = (list(run) for _, run in groupby(enumerate(chosen), lambda pair: pair[1].number - pair[0]))
        pieces = (_stretch(run[0][1], run[-1][1]) for run in runs)
        shown.append(_document(numbers[id(document)], document, "\n[...]\n".join(["", *pieces, ""]).strip()))
    return "\n\n".join(shown) or "[...]"


def nearest(corpus: Corpus, claims: Sequence[Claim], cited: Iterable[Excerpt], room: int) -> set[Passage]:
    """What is already cited, then every claim's best passage, then its next best, while they fit."""
    cited = [
        *cited,
        *(x for claim in claims for found in (*claim.quoted, *claim.settled) for x in found.evidence),
    ]
    ranked = [passage for excerpt in cited for passage in corpus.passages_in(excerpt)]
    ranked += [p for rank in zip_longest(*(claim.passages for claim in claims)) for p in rank if p]
    chosen: set[Passage] = set()
    for passage in ranked:
        fresh = set(corpus.around(passage, 2, 2)) - chosen
        if (size := sum(map(_size, fresh))) <= room:
            chosen |= fresh
            room -= size
    return chosen


def parts(corpus: Corpus, room: int) -> Iterator[list[Passage]]:
    """All the evidence, in order, in parts that fit."""
    part: list[Passage] = []
    used = 0
    for passage in corpus.passages:
        if used and used + _size(passage) > room:
            yield part
            part, used = [p for p in part[-_OVERLAP:] if _size(p) < room // 20], 0
        part.append(passage)
        used += _size(passage)
    if used:
        yield part


def _size(passage: Passage) -> int:
    return passage.span.end - passage.span.start + 1


def _stretch(first: Passage, last: Passage) -> str:
    text = first.document.text[first.span.start : last.span.end]
    if first.row and first.row.columns:  # a row means nothing without its headings
        return "\n".join(filter(None, (first.row.label, " | ".join(first.row.columns), text)))
    return text


def _document(number: int, document: Document, text: str) -> str:
    heading = {
        "document": number,
        "name": document.name,
        "kind": "" if document.origin is Origin.SOURCE else document.origin.replace("_", " "),
        "sender": document.sender,
        "date": f"{document.date:%A %Y-%m-%d %H:%M %z}" if document.date else "",
    }
    return framed("document", f"{json_lines([heading])}\n{text}")
