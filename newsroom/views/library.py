"""The library of sources, and each source's terms."""

from pathlib import PurePath

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from newsroom import actions, forms, library, permissions
from newsroom.errors import Conflict
from newsroom.models import Source
from newsroom.templatetags.desk import when
from newsroom.views.base import PAGE_SIZE, Overtaken, Request, action, cleaned, number, words
from newsroom.views.written import restore_offsets


def source_for(request: Request, pk: int) -> Source:
    return get_object_or_404(permissions.visible_sources(request.user), pk=pk)


def index(request: Request) -> HttpResponse:
    query, before = words(request), number(request.GET.get("before"), 2**62)
    rows: list[tuple[Source, library.Hit | None]]
    if query:
        hits = library.search(request.user, query, limit=PAGE_SIZE // 2, before=before)
        rows = [(hit.source, hit) for hit in hits]
        older = hits[-1].document.pk if len(hits) == PAGE_SIZE // 2 else None
    else:
        newest = permissions.visible_sources(request.user).filter(pk__lt=before).order_by("-pk")
        rows = [(source, None) for source in newest.prefetch_related("uploads__user")[:PAGE_SIZE]]
        older = rows[-1][0].pk if len(rows) == PAGE_SIZE else None
    restore_offsets(source for source, _ in rows)
    reading = any(source.status == Source.Status.PENDING for source, _ in rows)
    context = {"rows": rows, "query": query, "older": older, "reading": reading}
    return render(request, "sources/library.html", context)


@action
def add(request: Request) -> str:
    added = actions.add_to_library(request.user, cleaned(forms.SourcesForm, request).some_sources())
    known = sum(source.status != Source.Status.PENDING for source in added)
    duplicates = f" {known} of them the library had already." if known else ""
    messages.success(request, f"Added {len(added)}.{duplicates}")
    return reverse("source", args=[added[0].pk]) if len(added) == 1 else reverse("library")


def detail(request: Request, pk: int) -> HttpResponse:
    user, source = request.user, source_for(request, pk)
    upload = permissions.upload_seen_by(user, source)
    visible = permissions.visible_sources(user).prefetch_related("uploads__user")
    if query := words(request):
        later = [hit.source for hit in library.search(user, query, limit=10) if hit.source != source]
    else:
        later = list(visible.filter(pk__gt=pk, superseded_by=None).order_by("-pk")[:5])
    restore_offsets([source, *later])
    context = {
        "source": source,
        "upload": upload,
        "reading": source.status == Source.Status.PENDING,
        "documents": [(d, d.named(upload.name)) for d in source.current_documents().defer("details")],
        "gaps": source.gaps_named(upload.name),
        "articles": permissions.visible_articles(user).filter(sources=source).order_by("-pk")[:PAGE_SIZE],
        "successor": visible.filter(pk=source.superseded_by_id or 0).first(),
        "later": later,
        "query": query,
        "can_set_terms": permissions.can_set_terms(user, source),
        "can_loosen": permissions.can_loosen_terms(user, source),
        "history": source.history.select_related("user").order_by("-pk") if user.is_editor else [],
    }
    return render(request, "sources/source.html", context)


def original(request: Request, pk: int) -> FileResponse:
    """Always a download of plain bytes: a stranger's HTML or SVG must never run as one of our pages."""
    source = source_for(request, pk)
    if not source.file:
        raise Http404
    name = PurePath(permissions.upload_seen_by(request.user, source).name).name
    if source.content_type.startswith("text/plain") and "." not in name:
        name += ".txt"
    return FileResponse(
        source.file.open("rb"), as_attachment=True, filename=name, content_type="application/octet-stream"
    )


@action
def set_terms(request: Request, pk: int) -> str:
    source = source_for(request, pk)
    try:
        actions.set_terms(request.user, source, **cleaned(forms.TermsForm, request).cleaned_data)
    except Conflict as conflict:
        source.refresh_from_db()
        embargo = (
            f"embargoed until {when(source.embargo_until)}" if source.embargo_until else "no embargo date"
        )
        theirs = f"{'Off' if source.off_the_record else 'On'} the record, {embargo}. {source.stated_embargo}"
        raise Overtaken(conflict, "", theirs, source.version) from conflict
    messages.success(request, "Terms saved.")
    return reverse("source", args=[pk])


@action
def supersede(request: Request, pk: int) -> str:
    source = source_for(request, pk)
    chosen = cleaned(forms.ChoiceForm, request).cleaned_data["chosen"]
    actions.supersede(request.user, source, source_for(request, chosen) if chosen else None)
    messages.success(request, "Saved. The articles that use it are being checked again.")
    return reverse("source", args=[pk])


@action
def reread(request: Request, pk: int) -> str:
    actions.reread(request.user, source_for(request, pk))
    messages.success(request, "It will be read again.")
    return reverse("source", args=[pk])
