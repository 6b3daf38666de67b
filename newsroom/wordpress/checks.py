"""A half-set or unsafe connection stops the Desk at start-up."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks


def check_connection(**kwargs: Any) -> list[checks.CheckMessage]:
    fault = connection_fault()
    return [checks.Error(fault, hint="See docs/wordpress.md.", id="wordpress.E001")] if fault else []


def connection_fault() -> str:
    given = [settings.DESK_WORDPRESS_URL, settings.DESK_WORDPRESS_USER, settings.DESK_WORDPRESS_PASSWORD]
    if not any(given):
        return ""
    if not all(given):
        return "Set all of DESK_WORDPRESS_URL, DESK_WORDPRESS_USER and DESK_WORDPRESS_PASSWORD, or none."
    malformed = "DESK_WORDPRESS_URL must be the site's address, such as https://news.example.org."
    try:
        parts = urlsplit(settings.DESK_WORDPRESS_URL)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            return malformed
    except ValueError:
        return malformed
    if "@" in parts.netloc or parts.query or parts.fragment:
        return malformed
    if parts.scheme == "http" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
        return "DESK_WORDPRESS_URL must start with https://, or the password would travel in the clear."
    return ""
