import hashlib
import re
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django import template
from django.template.loader import select_template
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from newsroom import permissions
from newsroom.models import Source, Upload, User
from newsroom.views import differences
from newsroom.views.differences import Piece
from verification.evidence import Outcome
from verification.ledger import Span, Verdict

register = template.Library()

_CSRF_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')  # differs at every rendering
_OUTCOMES = {
    Outcome.WHOLE: "Read whole",
    Outcome.PARTIAL: "Partly read",
    Outcome.NOT_RETRIEVED: "Not retrieved",
    Outcome.DEAD: "Dead link",
    Outcome.REFUSED: "Not a public address",
    Outcome.NO_SUCH_DOMAIN: "No such website",
}
_NEAR_DAYS = {-1: "Yesterday", 0: "Today", 1: "Tomorrow"}


@register.simple_tag
def posts(name: str, *keys: object) -> SafeString:
    """A form's attributes."""
    return format_html('method="post" action="{0}" hx-post="{0}"', reverse(name, args=keys))


@register.simple_block_tag(takes_context=True)
def live(
    context: template.Context, content: str, name: str, fast: object = False, url: str = ""
) -> SafeString:
    """A region that fetches its page again, and is replaced when it has changed. See static/desk.js."""
    return format_html(
        '<div id="{0}" data-digest="{1}">{4}<span hidden data-poll hx-get="{2}" '
        'hx-trigger="every {3}s, refresh" '
        'hx-select="#{0}" hx-target="#{0}" hx-swap="outerHTML" hx-sync="{5}:abort"></span></div>',
        name,
        hashlib.sha256(f"{bool(fast)}{_CSRF_TOKEN.sub('', content)}".encode()).hexdigest()[:16],
        url or context["request"].get_full_path(),
        1 if fast else 6,
        content,
        "this" if name == "banner" else "#page",
    )


@register.simple_tag(takes_context=True)
def include_if_present(context: template.Context, name: str) -> str:
    return select_template([name, "parts/nothing.html"]).template.render(context)  # type: ignore[attr-defined]


@register.simple_tag
def in_our_time() -> str:
    return f"{timezone.get_current_timezone_name().rpartition('/')[2].replace('_', ' ')} time."


@register.filter
def pieces(parts: Iterable[Piece]) -> SafeString:
    html = "".join(f"<{mark}>{escape(text)}</{mark}>" if mark else escape(text) for text, mark in parts)
    # A browser drops a bare carriage return, which would shift the offsets of a selection.
    return mark_safe(html.replace("\r", "&#13;"))


@register.filter
def changed_to(old: str, new: str) -> SafeString:
    return pieces(differences.changes(old, new))


@register.filter
def marking(text: str, query: str) -> SafeString:
    matches = [match for pattern in differences.search_patterns(query) for match in pattern.finditer(text)]
    return pieces(differences.marked(text, [Span(*match.span()) for match in matches]))


@register.filter
def outcome(name: str) -> str:
    return _OUTCOMES[Outcome(name)]


@register.filter
def when(moment: datetime | None) -> str:
    if not moment:
        return ""
    moment, today = timezone.localtime(moment), timezone.localdate()
    day = _NEAR_DAYS.get((moment.date() - today).days)
    day = day or format_date(moment, "N j" if moment.year == today.year else "N j, Y")
    return f"{day}, {format_date(moment, 'P')}"


@register.filter
def as_written(moment: datetime | None, layout: str = "N j, Y") -> str:
    """Django's `date` would move it into the newsroom's time zone, and so perhaps to another day."""
    return format_date(moment, layout) if moment else ""


@register.filter
def other_day_here(moment: datetime | None) -> str:
    """The newsroom's date at that moment, if it was not the sender's."""
    if not moment or not moment.tzinfo or timezone.localdate(moment) == moment.date():
        return ""
    return format_date(timezone.localdate(moment), "N j")


@register.filter
def past(moment: datetime | None) -> bool:
    return moment is not None and moment < timezone.now()


@register.filter
def upload_for(source: Source, user: User) -> Upload:
    return permissions.upload_seen_by(user, source)


@register.filter
def decider(name: Any) -> str:
    """ "rule:quotation" as "the quotation rule", and "judge:local (confirmed)" likewise."""
    match = re.fullmatch(r"(rule|judge):(\S+)(?: \((\w+)\))?", str(name))
    if not match:
        return str(name)
    kind, which, verdict = match.groups()
    who = "Claude" if which == "claude" else f"the {which.replace('_', ' ')} {kind}"
    if verdict == Verdict.CONFIRMED:  # a word that must not appear on a claim that is held or attested
        return f"{who}, which had passed it"
    return f"{who}, which had said “{verdict.replace('_', ' ')}”" if verdict else who
