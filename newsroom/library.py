"""Full-text search over every source: FTS5 on SQLite, tsvector on PostgreSQL.

The index gives document numbers, newest first; the ORM then keeps what the person may see. Ranking by
relevance would score every match of a common word, which is too slow for a large library.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.db import connection
from django.db.models import F, QuerySet

from newsroom import permissions
from newsroom.models import Article, Document, Source, User
from verification.words import FUNCTION_WORDS, find_words

_BATCH = 200
_CHUNK = 200_000  # characters; a tsvector holds at most a megabyte
_COMMON = 100  # a word in this many documents says little about which one a draft used
_TELLING_WORDS = 40
_TERM = re.compile(r'["“]([^"“”]+)["”]|([^\s"“”]+)')


@dataclass(frozen=True)
class Hit:
    source: Source
    document: Document
    start: int  # of the first matching word in `document.text`
    end: int
    snippet: str


def index(documents: Iterable[Document]) -> None:
    rows = [(document.pk, f"{document.name}\n{document.sender}\n{document.text}") for document in documents]
    value = "%s"
    if connection.vendor == "postgresql":
        value = "to_tsvector('english', %s)"
        rows = [(pk, text[at : at + _CHUNK + 200]) for pk, text in rows for at in range(0, len(text), _CHUNK)]
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO newsroom_search (rowid, words) VALUES (%s, {value})", rows)


def search(user: User, query: str, *, limit: int = 25, before: int | None = None) -> list[Hit]:
    """Sources with every word and "quoted phrase". For the next page, pass the last hit's `document.pk`."""
    terms = [phrase or word for phrase, word in _TERM.findall(query.replace("\0", " "))]
    terms = [term for term in terms if find_words(term)][:30]
    found: dict[int | None, int] = {}  # a document for each source
    while terms and len(found) < limit:
        numbers = _matching(terms, _BATCH, before)
        for source, document in _readable(user, numbers).order_by("-pk").values_list("source", "pk"):
            found.setdefault(source, document)
        if len(numbers) < _BATCH:
            break
        before = numbers[-1]
    documents = Document.objects.filter(pk__in=list(found.values())[:limit]).defer("details").order_by("-pk")
    return [
        _hit(d, terms) for d in documents.select_related("source").prefetch_related("source__uploads__user")
    ]


def suggest(user: User, text: str, *, article: Article | None = None, limit: int = 5) -> list[Source]:
    """The sources that share most of a draft's rarer words, leaving out those `article` already has."""
    words = _telling_words(text)
    scores: Counter[int] = Counter()
    shared: Counter[int] = Counter()
    for word in words:
        numbers = _matching([word], _COMMON)
        for number in numbers:
            scores[number] += math.log(1 + _COMMON / len(numbers))  # type: ignore[assignment]
            shared[number] += 1
    best = [number for number, _ in scores.most_common(_BATCH) if shared[number] >= max(3, len(words) // 4)]
    candidates = _readable(user, best).filter(source__superseded_by=None)
    if article:
        candidates = candidates.exclude(source__uses__article=article)
    source_of = dict(candidates.values_list("pk", "source"))
    ranked = list(dict.fromkeys(source_of[number] for number in best if number in source_of))[:limit]
    sources = Source.objects.prefetch_related("uploads__user").in_bulk(ranked)
    return [sources[pk] for pk in ranked]


def _readable(user: User, numbers: list[int]) -> QuerySet[Document]:
    documents = Document.objects.filter(pk__in=numbers)
    visible = permissions.visible_sources(user).filter(pk__in=documents.values("source"))
    return documents.filter(source__in=visible, reading=F("source__reading"))


def _matching(terms: list[str], limit: int, before: int | None = None) -> list[int]:
    # Quoted, so that nothing a person types is an operator.
    query = " ".join('"' + term.replace('"', " ") + '"' for term in terms)
    if connection.vendor == "postgresql":
        match = "words @@ websearch_to_tsquery('english', %s)"
    else:
        match = "newsroom_search MATCH %s"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT rowid FROM newsroom_search WHERE {match} AND rowid < %s ORDER BY rowid DESC LIMIT %s",
            [query, before or 2**62, limit],
        )
        return [number for (number,) in cursor.fetchall()]


def _telling_words(text: str) -> list[str]:
    """Names and figures first, then the longest words."""
    weights: dict[str, tuple[bool, int]] = {}
    for word in find_words(text):
        if len(word.form) > 2 and word.form not in FUNCTION_WORDS:
            weights.setdefault(word.form, (not text[word.start].islower(), len(word.form)))
    return sorted(weights, key=weights.__getitem__, reverse=True)[:_TELLING_WORDS]


def _hit(document: Document, terms: list[str]) -> Hit:
    assert document.source is not None
    pattern = "|".join(re.escape(term) for term in terms)
    match = re.search(rf"\b(?:{pattern})", document.text, re.IGNORECASE)
    start, end = match.span() if match else (0, 0)
    words = document.text[max(0, start - 80) : end + 160].split()
    if start > 80:  # the word at a cut may be part of one
        words[:1] = ["…"]
    if end + 160 < len(document.text):
        words[-1:] = ["…"]
    snippet = " ".join(words)
    return Hit(document.source, document, start, end, snippet)
