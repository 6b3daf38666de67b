"""Logging in, error pages, and the Desk's health."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django_htmx.middleware import HtmxDetails

from newsroom.jobs.health import queue_health
from newsroom.views.base import Request, problem


class Login(auth.LoginView):
    template_name = "accounts/login.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if HtmxDetails(request):  # a session ended under an open page, which may hold typed text
            message = "You have been logged out. Log in again in another tab, then try this again."
            return problem(request, 401, "Logged out", message, login=True)
        return super().get(request, *args, **kwargs)


class PasswordChange(auth.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("queue")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your password has been changed.")
        return super().form_valid(form)


@login_not_required
@never_cache
def health(request: Request) -> HttpResponseBase:
    try:
        queue = queue_health()
    except DatabaseError:
        return JsonResponse({"ok": False, "database": False}, status=503)
    facts = {"ok": queue.ok, "database": True, "waiting": queue.waiting, "running": queue.running}
    return JsonResponse(facts, status=200 if queue.ok else 503)


def banner(request: Request) -> HttpResponse:
    return render(request, "parts/banner.html")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # The request's body may be what is wrong with it, so nothing here reads it.
    message = (
        "The Desk could not take this request. It takes up to 500 files and 20 MB of typed text at once, "
        "and only at the address that it was set up with."
    )
    template = "parts/problem.html" if HtmxDetails(request) else "500.html"
    response = render(None, template, {"title": "Bad request", "message": message}, status=400)
    response["Desk-Problem"] = "1"
    return response


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, "Not allowed", str(exception) or "Your role does not allow that.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, "Not found", "There is nothing here, or it is not yours to see.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "This form has expired, or cookies are blocked. Log in again in another tab, then try again."
    return problem(request, 403, "The form has expired", message, login=True)
