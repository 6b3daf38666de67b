"""An article's record: its history, revisions, checks and exports."""

import json

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header

from newsroom import exports, ledgers
from newsroom.models import Check
from newsroom.views import differences, marking
from newsroom.views.base import Request, article_for, editors_only
from newsroom.views.marking import Mark
from newsroom.views.sources import attached_sources


def history(request: Request, pk: int) -> HttpResponse:
    article = article_for(request, pk)
    context = {
        "article": article,
        "events": article.history.select_related("user").order_by("-pk"),
        "revisions": article.revisions.select_related("created_by").defer("text").order_by("-number"),
        "checks": article.checks.select_related("revision")
        .defer(*Check.BULKY, "revision__text")
        .order_by("-pk"),
    }
    return render(request, "articles/history.html", context)


def revision(request: Request, pk: int, number: int) -> HttpResponse:
    article = article_for(request, pk)
    shown = get_object_or_404(article.revisions, number=number)
    before = article.revisions.filter(number__lt=number).last()
    context = {
        "article": article,
        "revision": shown,
        "before": before,
        "changes": differences.changes(before.text, shown.text) if before else [],
    }
    return render(request, "articles/revision.html", context)


def check(request: Request, pk: int) -> HttpResponse:
    """For editors only, since the trace quotes whatever the judge was shown."""
    editors_only(request)
    shown = get_object_or_404(Check.objects.defer("memo"), pk=pk)
    context = {
        "article": shown.article,
        "check": shown,
        "marks": [Mark(claim, claim.record.span) for claim in ledgers.claims(request.user, shown)],
        "trace": [
            [(name, _readable(value)) for name, value in step.items() if value] for step in shown.trace
        ],
    }
    return render(request, "articles/check.html", context)


def report(request: Request, pk: int) -> HttpResponse:
    article = article_for(request, pk)
    context = {
        "article": article,
        "sources": attached_sources(request.user, article),
        "events": article.history.select_related("user"),
    }
    if last := article.last_check:
        marks = [Mark(claim, claim.record.span) for claim in ledgers.claims(request.user, last)]
        context |= {
            "check": last,
            "marks": marks,
            "blocks": marking.blocks(last.revision.draft, marks, []),
            "ledger": ledgers.ledger_of(request.user, last),
        }
    return render(request, "articles/report.html", context)


def export(request: Request, pk: int, format: str) -> HttpResponse:
    article = article_for(request, pk)
    response: HttpResponse
    if format == "json":
        options = {"indent": 2, "ensure_ascii": False}
        response = JsonResponse(exports.whole_record(request.user, article), json_dumps_params=options)
    elif format == "csv":
        response = HttpResponse(exports.as_csv(request.user, article), content_type="text/csv; charset=utf-8")
    else:
        raise Http404
    response["Content-Disposition"] = content_disposition_header(True, f"article-{pk}.{format}") or ""
    return response


def _readable(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, indent=2, ensure_ascii=False)
