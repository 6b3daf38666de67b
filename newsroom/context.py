"""What every page's frame needs."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.functional import SimpleLazyObject
from django_htmx.middleware import HtmxDetails

from newsroom.jobs.health import queue_health


def uncached_fragments(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    """A page and its fragment share an address, and Back must never show the fragment."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        patch_vary_headers(response, ["HX-Request"])
        if HtmxDetails(request):
            add_never_cache_headers(response)
        return response

    return middleware


def frame(request: HttpRequest) -> dict[str, Any]:
    return {
        "frame": "frames/fragment.html" if HtmxDetails(request) else "frames/whole.html",
        "polling": "Desk-Poll" in request.headers,  # a poll must not use up a notice
        "health": SimpleLazyObject(queue_health),
    }
