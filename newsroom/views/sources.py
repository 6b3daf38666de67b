"""An article's sources and brief."""

from dataclasses import dataclass

from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from newsroom import actions, forms, library, permissions
from newsroom.errors import Conflict
from newsroom.models import Article, ArticleSource, Document, Source, User
from newsroom.views.base import Overtaken, Request, action, article_for, cleaned, number, words
from newsroom.views.written import restore_offsets
from verification.evidence import Gap


@dataclass(frozen=True)
class Attached:
    link: ArticleSource
    visible: bool  # if not, the page says only that there is one
    documents: list[tuple[int, str]]  # key, and path inside the source
    gaps: list[Gap]

    @property
    def plain(self) -> bool:
        """It has no parts to list."""
        return not self.gaps and [path for _, path in self.documents] == [""]


def attached_sources(user: User, article: Article) -> list[Attached]:
    links = list(article.attached.select_related("source"))
    restore_offsets(link.source for link in links)
    keys = [link.source_id for link in links]
    visible = set(permissions.visible_sources(user).filter(pk__in=keys).values_list("pk", flat=True))
    by_source: dict[int | None, list[Document]] = {}
    for document in (
        Document.objects.filter(source__in=visible, reading=F("source__reading"))
        .select_related("source")
        .defer("text", "details")
    ):
        by_source.setdefault(document.source_id, []).append(document)
    return [
        Attached(
            link,
            link.source_id in visible,
            [
                (document.pk, document.name.partition(" > ")[2])
                for document in by_source.get(link.source_id, [])
            ],
            link.source.gaps_named(link.name) if link.source_id in visible else [],
        )
        for link in links
    ]


def sources(request: Request, pk: int) -> HttpResponse:
    user, article = request.user, article_for(request, pk)
    assert article.revision is not None
    attached = attached_sources(user, article)
    if query := words(request):
        used = {item.link.source_id for item in attached}
        offered = [hit.source for hit in library.search(user, query, limit=10) if hit.source.pk not in used]
    else:
        offered = library.suggest(user, article.revision.draft.text, article=article)
    restore_offsets(offered)
    context = {
        "article": article,
        "sources": attached,
        "reading": any(item.link.source.status == Source.Status.PENDING for item in attached),
        "links": article.last_check.snapshots.prefetch_related("documents") if article.last_check else [],
        "query": query,
        "offered": offered,
        "can_detach": permissions.can_loosen(user, article),
        "members": User.objects.filter(is_active=True).order_by("first_name", "username"),
    }
    return render(request, "articles/sources.html", context)


@action
def add(request: Request, pk: int) -> str:
    article = article_for(request, pk)
    added = actions.add_sources(request.user, article, cleaned(forms.SourcesForm, request).some_sources())
    messages.success(request, "Source added." if len(added) == 1 else f"{len(added)} sources added.")
    if "from" in request.POST:  # added for a claim, which stays on the card until the check answers
        return f"{article.get_absolute_url()}?from={number(request.POST['from'])}"
    return _page(article)


@action
def attach(request: Request, pk: int, source: int) -> str:
    article = article_for(request, pk)
    chosen = get_object_or_404(permissions.visible_sources(request.user), pk=source)
    actions.attach(request.user, article, chosen)
    messages.success(request, "Source added.")
    return _page(article)


@action
def detach(request: Request, pk: int, source: int) -> str:
    article = article_for(request, pk)
    actions.detach(request.user, article, get_object_or_404(article.sources, pk=source))
    messages.success(request, "Source removed. It stays in the library.")
    return _page(article)


@action
def set_brief(request: Request, pk: int) -> str:
    article = article_for(request, pk)
    given = cleaned(forms.BriefForm, request).cleaned_data
    try:
        actions.set_brief(request.user, article, given["brief"], version=given["version"])
    except Conflict as conflict:
        article.refresh_from_db()
        raise Overtaken(conflict, "", article.brief, article.brief_version) from conflict
    messages.success(request, "Brief saved.")
    return _page(article)


def _page(article: Article) -> str:
    return reverse("article-sources", args=[article.pk])
