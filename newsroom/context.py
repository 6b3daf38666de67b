"""What every page's frame needs."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django_htmx.middleware import HtmxDetails

from newsroom.jobs.health import queue_health


def frame(request: HttpRequest) -> dict[str, Any]:
    return {
        "frame": "frames/fragment.html" if HtmxDetails(request) else "frames/whole.html",
        "polling": "Desk-Poll" in request.headers,  # a poll must not use up a notice
        "health": SimpleLazyObject(queue_health),
    }
