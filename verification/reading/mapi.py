"""An Outlook message as its numbered properties, whether from a .msg file or a winmail.dat."""

import codecs
import locale
import re
import struct
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from verification.reading.characters import decode
from verification.reading.compound import Folder, read_object
from verification.reading.flow import Block, Flow, flatten
from verification.reading.formats import read_part
from verification.reading.mail import header_date, html_body, read_wrapped
from verification.reading.message import keep_message, merge_versions, sent_by
from verification.reading.part import Part
from verification.reading.plain import add_plain

MESSAGE_CLASS, SUBJECT, SUBMITTED, HEADERS = 0x001A, 0x0037, 0x0039, 0x007D
BODY, RTF_BODY, HTML_BODY = 0x1000, 0x1009, 0x1013
SENDER_NAME, CODE_PAGE, INTERNET_CODE_PAGE = 0x0C1A, 0x3FFD, 0x3FDE
FILE_DATA, SHORT_FILE_NAME = 0x3701, 0x3704
_NAMES = (0x0042, SENDER_NAME)
_ADDRESSES = (0x5D02, 0x5D01, 0x0065, 0x0C1F)
_FILE_NAMES = (0x3707, SHORT_FILE_NAME, 0x3001)
_DELIVERED, _STARTS, _ENDS, _LOCALE, _MIME_TYPE, _METHOD = 0x0E06, 0x0060, 0x0061, 0x3FF1, 0x370E, 0x3705
_CONTACT = (0x3001, 0x3A17, 0x3A16, 0x3A08, 0x3A1C, 0x3A15)  # name, title, company, phones, address
_CODE_PAGES = {1200: "utf-16-le", 20127: "ascii", 20866: "koi8-r", 21866: "koi8-u", 50220: "iso2022_jp"}
_ASIAN_CODE_PAGES = {"zh_TW": 950, "zh_HK": 950, "zh_CN": 936, "ja_JP": 932, "ko_KR": 949}
_WINDOWS_CODE_PAGES = {20866: 1251, 21866: 1251, 28595: 1251, 28592: 1250, 50220: 932, 51932: 932, 51949: 949}


@dataclass
class Item:
    """A message or an attachment."""

    properties: dict[int, bytes | str] = field(default_factory=dict)
    attachments: list["Item"] = field(default_factory=list)
    message: "Item | None" = None  # what an attachment holds, if it is a message
    embedded: Folder | None = None  # or if it is an object pasted into the body
    details: list[str] = field(default_factory=list)  # an appointment's place

    def raw(self, key: int) -> bytes:
        value = self.properties.get(key, b"")
        return value.encode() if isinstance(value, str) else value

    def number(self, key: int) -> int:
        return int.from_bytes(self.raw(key)[:4], "little")

    def text(self, charset: str, *keys: int) -> str:
        value = next((self.properties[key] for key in keys if self.properties.get(key)), "")
        return (value if isinstance(value, str) else decode(value.rstrip(b"\0"), charset)).strip("\0")

    def time(self, key: int) -> datetime | None:
        ticks = struct.unpack("<Q", self.raw(key)[:8].ljust(8, b"\0"))[0]
        return (
            datetime(1601, 1, 1, tzinfo=UTC) + timedelta(seconds=ticks // 10**7) if 0 < ticks < 2e17 else None
        )


def charset_for(code_page: int) -> str:
    name = _CODE_PAGES.get(code_page) or (
        f"iso-8859-{code_page - 28590}" if code_page // 100 in (285, 286) else ""
    )
    try:
        return codecs.lookup(name or f"cp{code_page}").name
    except LookupError:
        return ""


def read_item(item: Item, part: Part) -> None:
    part.check_room()
    charset = _charset(item)
    name = item.text(charset, *_NAMES)
    # An Exchange address, "/O=CITY/OU=...", means nothing to a reader.
    address = next((a for key in _ADDRESSES if "@" in (a := item.text(charset, key)) and "/" not in a), "")
    sender = f"{name} <{address}>" if name and address and address not in name else name or address
    written = re.search(r"(?im)^Date:(.*)", item.text(charset, HEADERS))
    date = (
        (header_date(written[1].strip()) if written else None)
        or item.time(SUBMITTED)
        or item.time(_DELIVERED)
    )
    part = sent_by(part, sender or part.sender, date or part.date)
    body = Flow()
    _add_details(body, item, charset)
    with part.guarded("Its body"):
        body.extend(_body(item, charset, part))
    keep_message(part, item.text(charset, SUBJECT), body.blocks)
    for attachment in item.attachments:
        _read_attachment(attachment, charset, part)


def _charset(item: Item) -> str:
    """Of its 8-bit text. Outlook often records the code page of the mail's journey instead, or none."""
    language = locale.windows_locale.get(item.number(_LOCALE), "")
    internet = item.number(INTERNET_CODE_PAGE)
    stated = (
        item.number(CODE_PAGE)
        or _ASIAN_CODE_PAGES.get(language)
        or _WINDOWS_CODE_PAGES.get(internet, internet)
    )
    return charset_for(stated) if stated not in (1200, 20127) else ""


def _add_details(flow: Flow, item: Item, charset: str) -> None:
    kind = item.text(charset, MESSAGE_CLASS).lower()
    lines = list(item.details)
    if kind.startswith(("ipm.appointment", "ipm.schedule")):
        from verification.reading.invitations import written_date

        times = {"Starts": item.time(_STARTS), "Ends": item.time(_ENDS)}
        lines += [f"{label}: {written_date(time)}" for label, time in times.items() if time]
    elif kind.startswith("ipm.contact"):
        lines += [item.text(charset, key) for key in _CONTACT]
    add_plain(flow, "\n".join(filter(None, lines)))


def _body(item: Item, charset: str, part: Part) -> list[Block]:
    plain = Flow()
    add_plain(plain, item.text(charset, BODY), replies=True)
    shown: list[Block] = []
    unseen = ""
    if html := item.raw(HTML_BODY).rstrip(b"\0"):
        shown, unseen = html_body(html, charset_for(item.number(INTERNET_CODE_PAGE)) or charset, part)
    elif item.raw(RTF_BODY):
        from compressed_rtf import decompress

        from verification.reading.rtf import rtf_body

        try:
            shown, unseen = rtf_body(decompress(item.raw(RTF_BODY)), part)
        except Exception:  # the library raises nothing narrower
            if not flatten(plain.blocks):
                raise
    return merge_versions(shown, plain.blocks, unseen)


def _read_attachment(attachment: Item, charset: str, part: Part) -> None:
    name, kind = attachment.text(charset, *_FILE_NAMES), attachment.text(charset, _MIME_TYPE)
    child = part.child(name or (attachment.message or attachment).text(charset, SUBJECT), kind)
    with child.guarded():
        if attachment.message:
            read_item(attachment.message, child)
        elif attachment.embedded is not None:
            read_object(attachment.embedded, child)
        elif kind == "multipart/signed":
            read_wrapped(attachment.raw(FILE_DATA), child)
        elif attachment.raw(FILE_DATA):
            read_part(attachment.raw(FILE_DATA), child)
        elif attachment.number(_METHOD) > 1:
            child.gap("The message only links to this attachment.", "Download it, and add it as a source.")
