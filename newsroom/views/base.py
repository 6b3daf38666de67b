"""How every form is answered.

A form that succeeds is redirected. One that fails gets only a message, which the browser puts beside the
form: the form itself is never drawn again, so what was typed or chosen in it stays.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from newsroom import permissions
from newsroom.errors import Conflict, Refused
from newsroom.models import Article, User

F = TypeVar("F", bound=forms.Form)
PAGE_SIZE = 50


class Request(HttpRequest):
    user: User
    htmx: HtmxDetails


class Overtaken(Conflict):
    """A conflict that shows the other person's change, and offers to save over `version` knowingly."""

    def __init__(self, conflict: Conflict, before: str, theirs: str, version: int) -> None:
        super().__init__(str(conflict))
        self.before, self.theirs, self.version = before, theirs, version


def action(view: Callable[..., str]) -> Callable[..., HttpResponse]:
    """For a POST view that calls an action and returns the address to show next."""

    @require_POST
    @wraps(view)
    def answer(request: Request, **keys: Any) -> HttpResponse:
        try:
            url = view(request, **keys)
        except Refused as refusal:
            overtaken = refusal if isinstance(refusal, Overtaken) else None
            status = 409 if isinstance(refusal, Conflict) else 422
            return problem(request, status, "That was not done", str(refusal), overtaken=overtaken)
        if request.htmx and urlsplit(url).path != urlsplit(request.htmx.current_url or "").path:
            return HttpResponseClientRedirect(url)
        return redirect(url)

    return answer


def problem(request: HttpRequest, status: int, title: str, message: str, **context: Any) -> HttpResponse:
    context |= {"title": title, "message": message}
    if HtmxDetails(request):
        response = render(request, "parts/problem.html", context, status=status)
        response["Desk-Problem"] = "1"
        return response
    typed = [text for name, text in request.POST.items() if name in _TYPED and text]
    return render(request, "problem.html", context | {"typed": typed}, status=status)


_TYPED = ("text", "reason", "note", "notes", "brief", "boilerplate", "standing_facts")


def cleaned(form: type[F], request: Request) -> F:
    bound = form(request.POST, request.FILES)
    if not bound.is_valid():
        labels = {name: f"{bound[name].label}: " for name in bound.fields}
        raise Refused(" ".join(f"{labels.get(name, '')}{errors[0]}" for name, errors in bound.errors.items()))
    return bound


def number(text: str | None, default: int = 0) -> int:
    """From an address that somebody may have mistyped."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 18 else default


def words(request: Request, name: str = "q") -> str:
    return request.GET.get(name, "").replace("\0", " ").strip()[:500]


def article_for(request: Request, pk: int) -> Article:
    articles = permissions.visible_articles(request.user).select_related("author", "holder", "revision")
    return get_object_or_404(articles, pk=pk)


def editors_only(request: Request) -> None:
    permissions.require(permissions.is_editor(request.user), "This page is for editors.")


def admins_only(request: Request) -> None:
    permissions.require(permissions.is_admin(request.user), "This page is for admins.")
