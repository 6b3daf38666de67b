"""Submitting a draft, and editing it whole."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from newsroom import actions, forms, library, permissions
from newsroom.errors import Conflict, Refused
from newsroom.models import Source
from newsroom.views.base import Overtaken, Request, action, article_for, cleaned, number
from verification.draft import guess_format


def new(request: Request) -> HttpResponse:
    from_library = permissions.visible_sources(request.user).filter(pk=number(request.GET.get("source")))
    return render(request, "articles/new.html", {"chosen": from_library.prefetch_related("uploads__user")})


@require_POST
def suggestions(request: Request) -> HttpResponse:
    """A POST, to keep the draft out of addresses and logs. It changes nothing."""
    ticked = [number(key) for key in request.POST.getlist("library")]
    chosen = permissions.visible_sources(request.user).filter(pk__in=ticked).prefetch_related("uploads__user")
    text = request.POST.get("text", "")[:20_000].replace("\0", " ")
    suggested = [source for source in library.suggest(request.user, text) if source.pk not in ticked]
    return render(request, "sources/suggestions.html", {"chosen": chosen, "suggested": suggested})


@action
def submit(request: Request) -> str:
    form = cleaned(forms.ArticleForm, request)
    given = form.cleaned_data
    uploaded = form.uploaded()
    if uploaded and given["text"].strip():
        raise Refused("You have both pasted a draft and chosen a file. Clear one of them.")
    if not uploaded and not given["text"].strip():
        raise Refused("Paste the draft, or choose its file.")
    article = actions.submit(
        request.user,
        *(uploaded or (given["text"], guess_format(given["text"]))),
        new_sources=form.new_sources(),
        library=Source.objects.filter(pk__in=given["library"]),
        brief=given["brief"],
        drafter=given["drafter"],
        deadline=given["deadline"],
    )
    return article.get_absolute_url()


def edit(request: Request, pk: int) -> HttpResponse:
    return render(request, "articles/edit.html", {"article": article_for(request, pk)})


@action
def revise(request: Request, pk: int) -> str:
    article = article_for(request, pk)
    form = cleaned(forms.RevisionForm, request)
    given = form.cleaned_data
    edited = get_object_or_404(article.revisions, number=given["version"])
    text, format = form.uploaded() or (given["text"], edited.format)
    if text == edited.text.replace("\r\n", "\n") and edited == article.revision:
        messages.info(request, "The draft is unchanged.")
        return article.get_absolute_url()
    try:
        revision = actions.revise(
            request.user, article, text, base=edited.number, format=format, note=given["note"]
        )
    except Conflict as conflict:
        theirs = article_for(request, pk).revision
        assert theirs is not None
        raise Overtaken(conflict, edited.text, theirs.text, theirs.number) from conflict
    messages.success(request, f"Saved as revision {revision.number}.")
    return article.get_absolute_url()


@action
def undo(request: Request, pk: int, version: int, restore: int) -> str:
    article = article_for(request, pk)
    earlier = get_object_or_404(article.revisions, number=restore)
    note = f"Went back to revision {earlier.number}."
    actions.revise(request.user, article, earlier.text, base=version, format=earlier.format, note=note)
    messages.success(request, note)
    return article.get_absolute_url()
