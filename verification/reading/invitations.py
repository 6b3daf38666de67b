"""Calendar invitations and contact cards."""

import re
from datetime import date, datetime

from icalendar import Component

from verification.reading.characters import charset_of, decode
from verification.reading.flow import Flow
from verification.reading.formats import read_part
from verification.reading.part import Part
from verification.reading.plain import add_plain

_LABELS = {
    "SUMMARY": "Event",
    "DTSTART": "Starts",
    "DTEND": "Ends",
    "DUE": "Due",
    "RRULE": "Repeats",
    "LOCATION": "Location",
    "STATUS": "Status",
    "ORGANIZER": "Organizer",
    "ATTENDEE": "Invited",
    "URL": "Link",
    "COMMENT": "Comment",
    "DESCRIPTION": "Description",
}
_CARD_LINE = re.compile(r"(?im)^(?:\w+\.)?(FN|ORG|TITLE|ROLE|TEL|EMAIL|ADR|URL|NOTE)\b[^:\n]*:(.*)")


def read_invitation(data: bytes, part: Part) -> None:
    text = decode(data, charset_of(part.content_type)).strip()
    flow = Flow()
    if text.upper().startswith("BEGIN:VCARD"):
        values = [value for _, value in _CARD_LINE.findall(re.sub(r"\r?\n[ \t]", "", text))]
        add_plain(
            flow, "\n".join(re.sub(r"\\n|;+", " ", value).replace("\\", "").strip() for value in values)
        )
    else:
        for calendar in Component.from_ical(text, multiple=True):
            for event in calendar.walk(select=lambda item: item.name in ("VEVENT", "VTODO", "VJOURNAL")):
                _add_event(flow, event, part)
    part.keep(flow.blocks)


def written_date(moment: date) -> str:
    day = f"{moment:%A, %B} {moment.day}, {moment.year}"
    if not isinstance(moment, datetime):
        return day
    half = "a.m." if moment.hour < 12 else "p.m."
    return f"{day}, {moment.hour % 12 or 12}:{moment:%M} {half} {moment:%Z}".strip()


def _add_event(flow: Flow, event: Component, part: Part) -> None:
    lines = [f"{label}: {_written(value)}" for key, label in _LABELS.items() for value in _values(event, key)]
    add_plain(flow, "\n".join(lines))
    for attachment in _values(event, "ATTACH"):
        if isinstance(content := getattr(attachment, "bytes", None), bytes):
            read_part(content, part.child(attachment.params.get("X-FILENAME", "attachment")))


def _values(event: Component, key: str) -> list:
    found = event.get(key, [])
    return [value for value in (found if isinstance(found, list) else [found]) if value != ""]


def _written(value: object) -> str:
    if isinstance(value, str):
        return f"{getattr(value, 'params', {}).get('CN', '')} {value.removeprefix('mailto:')}".strip()
    if isinstance(moment := getattr(value, "dt", None), date):
        return written_date(moment)
    return value.to_ical().decode() if hasattr(value, "to_ical") else str(value)
