"""The page where people make and revoke their tokens."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from newsroom.api import tokens
from newsroom.errors import Refused
from newsroom.views.base import Request, action


@never_cache
def token_list(request: Request) -> HttpResponse:
    """A new secret is in this one answer, never in a redirect, a message or the session."""
    secret = refusal = ""
    if request.method == "POST":
        try:
            secret = tokens.issue(request.user, request.POST.get("name", ""))
        except Refused as error:
            refusal = str(error)
    context = {"tokens": request.user.tokens.all(), "secret": secret, "refusal": refusal}
    return render(request, "api/tokens.html", context, status=422 if refusal else 200)


@action
def revoke(request: Request, pk: int) -> str:
    token = get_object_or_404(request.user.tokens, pk=pk)
    tokens.revoke(request.user, token)
    messages.success(request, f"“{token.name}” no longer works.")
    return reverse("tokens")
