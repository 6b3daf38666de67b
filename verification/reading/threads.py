"""The messages inside a message: each inline forward has its own sender and date."""

import re
from dataclasses import replace
from datetime import datetime

from verification.evidence import Document, Place, PlaceKind
from verification.reading.dates import parse_date
from verification.reading.part import Part

ATTRIBUTION = re.compile(
    r"^(?P<intro>[^\n]{0,200}(?:\n[^\n]{0,100})??)"
    r"\b(?:wrote|writes|a écrit|escribió|schrieb[^\n]{0,80}) ?:\s*$",
    re.MULTILINE,
)
_FROM = "From|De|Von|Van|Da|От"
_SENT = "Date|Sent|Envoyé|Enviado(?: el)?|Fecha|Gesendet|Datum|Verzonden|Data|Inviato|Дата"
_SUBJECT = "Subject|Objet|Asunto|Betreff|Onderwerp|Oggetto|Assunto|Тема"
_FIELD = (
    rf"\*?(?:{_FROM}|{_SENT}|{_SUBJECT}|To|Cc|Bcc|Reply-To|Importance|Attachments|À|Para|An|Aan|A|Кому) ?:\*?"
)
_MARKER = r"[-_ ]*(?:Begin )?(?:forwarded|original) message\b[^\n]{0,80}"
_HEADER = re.compile(
    rf"^(?P<marker>{_MARKER}\n+)?(?P<fields>(?:{_FIELD}.*\n(?:(?!{_FIELD}).*[@>].*\n){{0,5}}?\n?)+{_FIELD}.*)",
    re.IGNORECASE | re.MULTILINE,
)
_WHEN = re.compile(r"(?s)^On .*(?:\d:\d\d(?::\d\d)?(?:\s?[AP]M)?(?: [+-]\d{4})?|\b\d{4}\b|/\d\d\b),?\s")


def keep_thread(document: Document, part: Part, body_start: int = 0, subject: str = "") -> None:
    """Keep a message, and each one that it forwards or answers in Outlook's way, apart."""
    document = replace(
        document, places=tuple(_with_author(place, document.text) for place in document.places)
    )
    headers = [
        header
        for header in _HEADER.finditer(document.text, body_start)
        if _field(header, _FROM) and (_field(header, _SENT) or header["marker"] or _field(header, _SUBJECT))
    ]
    starts = [header.start() for header in headers] + [len(document.text)]
    part.keep_document(_slice(document, 0, starts[0]))
    for header, end in zip(headers, starts[1:], strict=True):
        sender = _field(header, _FROM).replace("[mailto:", "<").replace("]", ">")
        message = _slice(document, header.start(), end)
        fields = header.start("fields") - header.start()
        # The quotation marks around a whole message are only how it was passed on.
        places = [p for p in message.places if p.kind is not PlaceKind.QUOTED_REPLY or p.start > fields]
        places.insert(
            0, Place(0, min(len(header.group()), len(message.text)), PlaceKind.HEADER, "Message header")
        )
        answered = re.match(r"(?i)\W*(?:\w+\] *)?(?:re|aw|sv)\b", subject)
        if answered and "forwarded" not in (header["marker"] or "").lower():
            places.append(Place(0, len(message.text), PlaceKind.QUOTED_REPLY, sender))
        subject = _field(header, _SUBJECT)
        name = part.child(subject or "forwarded message").name if header.start() else part.name
        date = _date(header, document)
        part.keep_document(replace(message, name=name, sender=sender, date=date, places=tuple(places)))


def _field(header: re.Match[str], names: str) -> str:
    found = re.search(rf"(?im)^\*?(?:{names}) ?:\*?(?: \|)?(.*)", header["fields"])
    return found[1].strip() if found else ""


def _date(header: re.Match[str], carrier: Document) -> datetime | None:
    written = _field(header, _SENT)
    date = parse_date(written)
    if date and not date.utcoffset() and carrier.date and not re.search(r"GMT|UTC|\+0000", written):
        return date.replace(tzinfo=carrier.date.tzinfo)  # a forward shows the forwarder's local time
    return date


def _with_author(place: Place, text: str) -> Place:
    if place.kind is not PlaceKind.QUOTED_REPLY:
        return place
    before = text[max(0, place.start - 320) : place.start].rstrip().rpartition("\n\n")[2]
    lines = before.split("\n")
    above = "\n".join(lines[-2:]) if len(lines) > 1 and lines[-2].startswith("On ") else lines[-1]
    # Apple Mail puts the line inside the quotation.
    said = ATTRIBUTION.match(above) or ATTRIBUTION.match(text[place.start : place.start + 320])
    return replace(place, label=" ".join(_WHEN.sub("", said["intro"]).split()).strip(",")) if said else place


def _slice(document: Document, start: int, end: int) -> Document:
    if (start, end) == (0, len(document.text)):
        return document
    text = document.text[start:end].rstrip()
    places = tuple(
        replace(place, start=max(place.start - start, 0), end=min(place.end - start, len(text)))
        for place in document.places_at(start, start + len(text))
    )
    return replace(document, text=text, places=places)
