"""“Fix all”: asking for it, and deciding on its proposal."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from newsroom import actions, forms, ledgers, permissions
from newsroom.models import Repair
from newsroom.views import differences
from newsroom.views.base import Request, action, article_for, cleaned
from newsroom.views.decisions import entry_for
from newsroom.views.marking import Mark


@action
def start(request: Request, pk: int) -> str:
    article = article_for(request, pk)
    chosen = cleaned(forms.ChoiceForm, request).cleaned_data["chosen"]
    repair = actions.start_repair(request.user, article, only=entry_for(request, chosen) if chosen else None)
    return reverse("repair", args=[repair.pk])


def proposal(request: Request, pk: int) -> HttpResponse:
    repair = _repair_for(request, pk)
    context: dict[str, object] = {"repair": repair, "article": repair.article}
    if check := repair.proposal:
        claims = ledgers.claims(request.user, check)
        context |= {
            "changes": differences.changes(repair.base.revision.draft.text, check.revision.draft.text),
            "remaining": [Mark(claim, claim.record.span) for claim in claims if claim.unresolved],
            "overtaken": repair.article.revision_id != repair.base.revision_id,
        }
    return render(request, "articles/repair.html", context)


@action
def accept(request: Request, pk: int) -> str:
    repair = _repair_for(request, pk)
    revision = actions.accept_repair(request.user, repair)
    undo = reverse("undo", args=[repair.article_id, revision.number, repair.base.revision.number])
    messages.success(request, "Fixes accepted.", extra_tags=undo)
    return repair.article.get_absolute_url()


@action
def reject(request: Request, pk: int) -> str:
    repair = _repair_for(request, pk)
    actions.reject_repair(request.user, repair)
    messages.success(request, "Fixes rejected. The draft is unchanged.")
    return repair.article.get_absolute_url()


def _repair_for(request: Request, pk: int) -> Repair:
    return get_object_or_404(Repair, pk=pk, article__in=permissions.visible_articles(request.user))
