"""A document's full text, searching an article's evidence, and pictures of PDF pages."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice, pairwise

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import patch_cache_control

from newsroom import evidence, permissions
from newsroom.models import Document
from newsroom.views import differences, pdf_pages
from newsroom.views.base import Request, article_for, number, words
from newsroom.views.decisions import entry_for
from newsroom.views.differences import Piece
from verification.evidence import PlaceKind
from verification.ledger import Span

_PART = 200_000  # characters on one screen of a very long document
_WINDOW = 500  # of a search result
_RESULTS = 8
_MATCHES = 5000  # of one word in one document


@dataclass(frozen=True)
class Found:
    document: Document
    name: str
    span: Span
    pieces: list[Piece]


def viewer(request: Request, pk: int) -> HttpResponse:
    document = _document_for(request, pk)
    text = document.text
    spot = _spot(request)
    first = min(number(request.GET.get("at"), max(0, spot.start - _PART // 2)), len(text))
    last = min(first + _PART, len(text))
    record = document.record()
    pages = [place for place in record.places if place.kind is PlaceKind.PAGE and place.number]
    numbers = {place.start: place.number for place in pages}
    cuts = sorted({first, last, *(at for at in numbers if first < at < last)})
    sections = [
        (
            numbers.get(start),
            differences.marked(
                text[start:end],
                [Span(spot.start - start, spot.end - start)] if spot.overlaps(Span(start, end)) else [],
            ),
        )
        for start, end in pairwise(cuts)
    ]
    page = next((place.number for place in pages if place.end > spot.start), None)
    name = _name_for(request, document)
    claim = number(request.GET.get("claim"))
    entry = entry_for(request, claim) if claim else None
    context = {
        "document": document,
        "name": name,
        "written": record.date,
        "first": first,
        "sections": sections,
        "earlier": max(0, first - _PART) if first else None,
        "later": last if last < len(text) else None,
        "spot": spot,
        "pdf_page": page
        if document.source and not re.search(r"\.(pptx?|xlsx?|od[ps]|tiff?)$", name, re.I)
        else None,
        "entry": entry,
        "can_point": entry
        and entry.blocking
        and permissions.can_sign_off(request.user, entry.in_check.article),
    }
    return render(request, "sources/document.html", context)


def page_picture(request: Request, pk: int, page: int) -> HttpResponse:
    document = _document_for(request, pk)
    source = document.source
    if source is None or not source.file:
        raise Http404
    with source.file.open("rb") as file:
        wanted = pdf_pages.Wanted(
            source.name, source.content_type, document.name, page, _spot(request).of(document.text)
        )
        picture = pdf_pages.draw_apart(file.read(), wanted)
    if not picture:
        raise Http404
    response = HttpResponse(picture, content_type="image/png")
    patch_cache_control(response, private=True, max_age=300)
    return response


def search(request: Request, pk: int) -> HttpResponse:
    """The passages that hold most of the words, in all the evidence that an editor may point to."""
    article = article_for(request, pk)
    query = words(request)
    patterns = differences.search_patterns(query)
    documents = evidence.usable_documents(article).select_related("source").defer("details")
    names = dict(article.attached.values_list("source", "name"))
    ranked = [
        (len(matches), document, window, [span for spans in matches.values() for span in spans])
        for document in documents
        for window, matches in _windows(document.text, patterns).items()
    ]
    ranked.sort(key=lambda found: -found[0])
    results = [
        Found(
            document,
            document.named(names.get(document.source_id or 0, "")),
            window,
            differences.marked(
                window.of(document.text), [Span(s - window.start, e - window.start) for s, e in spans]
            ),
        )
        for _, document, window, spans in ranked[:_RESULTS]
    ]
    context = {
        "results": results,
        "query": query,
        "claim": number(request.GET.get("claim")),
        "can_point": "pointing" in request.GET,
    }
    return render(request, "claims/found.html", context)


def _windows(text: str, patterns: list[re.Pattern[str]]) -> dict[Span, dict[int, list[Span]]]:
    """For each paragraph, or stretch of a long one, where each pattern matches."""
    matches = sorted(
        (Span(*match.span()), index)
        for index, pattern in enumerate(patterns)
        for match in islice(pattern.finditer(text), _MATCHES)
    )
    windows: dict[Span, dict[int, list[Span]]] = defaultdict(lambda: defaultdict(list))
    window = Span(0, 0)
    for span, index in matches:
        if not window.contains(span):
            reach = max(window.end, span.start - _WINDOW // 3)
            start = text.rfind("\n\n", reach, span.start) + 1 or (
                reach and text.find(" ", reach, span.start) + 1
            )
            start = max(start, reach)
            start += len(text[start : span.start]) - len(text[start : span.start].lstrip())
            end = text.find("\n\n", span.end, span.end + _WINDOW)
            if end < 0:
                end = text.find(" ", span.end + _WINDOW // 2, span.end + _WINDOW)
            window = Span(min(start, span.start), end if end >= 0 else min(len(text), span.end + _WINDOW))
        windows[window][index].append(span)
    return windows


def _spot(request: Request) -> Span:
    return Span(number(request.GET.get("start")), number(request.GET.get("end")))


def _document_for(request: Request, pk: int) -> Document:
    document = get_object_or_404(Document.objects.select_related("source", "snapshot"), pk=pk)
    if not permissions.can_see_document(request.user, document):
        raise Http404
    return document


def _name_for(request: Request, document: Document) -> str:
    if document.source is None:
        return document.name
    return document.named(permissions.upload_seen_by(request.user, document.source).name)
