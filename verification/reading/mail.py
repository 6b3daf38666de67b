"""Internet mail: .eml and .mbox, and web pages saved as one .mht file."""

import binascii
import re
from datetime import datetime
from email import errors
from email.message import Message
from email.utils import parsedate_to_datetime

from verification.reading import limits, mime
from verification.reading.characters import charset_of, decode
from verification.reading.dates import parse_date, with_zone
from verification.reading.flow import Block, Flow
from verification.reading.formats import format_of, read_part
from verification.reading.message import keep_message, merge_versions, sent_by
from verification.reading.part import SPLIT_IT, Part, Unreadable
from verification.reading.plain import add_plain

_MBOX_SEPARATOR = re.compile(rb"^From \S* .*\d\d:\d\d.*\n(?=[\x21-\x39\x3b-\x7e]+:)", re.MULTILINE)
_BOUNDARY = re.compile(rb"(?im)^--(\S{1,200})[ \t]*\r?\ncontent-")
_PASTED_PART = re.compile(r"(?im)^[ \t]*--([!#-~]{1,200})[ \t]*\r?\ncontent-")
_IN_BASE64 = re.compile(r"(?im)^content-transfer-encoding: *base64")
_WHOLE_PAGE = re.compile(rb"(?i)\s*<(?:!doctype html|html)\b")
_ENRICHED = ("text/enriched", "text/richtext")
_UUENCODED = re.compile(r"^begin [0-7]{3,4} (.+?)\r?\n((?:[ -`]*\r?\n)+?)end\r?$", re.MULTILINE)
_HEADER_BLOCKS = ("delivery-status", "disposition-notification", "feedback-report", "global-delivery-status")
_NO_CONTENT = re.compile(r"signature$|pgp-keys|pgp-encrypted|applefile|text/css|javascript|^font/|amp-html")


def read_mbox(data: bytes, part: Part) -> None:
    messages = [message for message in _MBOX_SEPARATOR.split(data) if message.strip()]
    if len(messages) == 1:
        read_mail(messages[0], part)
        return
    if len(messages) > limits.MAX_PARTS:
        raise Unreadable(f"It holds more than {limits.MAX_PARTS:,} messages.", SPLIT_IT)
    for number, message in enumerate(messages, 1):
        child = part.child(f"message {number}")
        with child.guarded():
            read_mail(re.sub(rb"(?m)^>(>*From )", rb"\1", message), child)


def read_mail(data: bytes, part: Part) -> None:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = decode(data).encode()
    _read_message(mime.parse(data.removeprefix(b"\xef\xbb\xbf").lstrip()), part)


def read_wrapped(data: bytes, part: Part) -> None:
    """The signed body of a message, whose sender and date are on the wrapper."""
    part.keep(_Body(part).read(mime.parse(data)))


def _read_message(message: Message, part: Part) -> None:
    part.check_room()
    charset = next(filter(None, message.get_charsets()), "")
    part = sent_by(
        part, mime.header_text(message.get("From", ""), charset), header_date(message.get("Date", ""))
    )
    keep_message(part, mime.header_text(message.get("Subject", ""), charset), _Body(part).read(message))


def header_date(written: str) -> datetime | None:
    try:
        return with_zone(parsedate_to_datetime(written))
    except (ValueError, OverflowError):
        return parse_date(written)


def html_body(data: bytes, charset: str, part: Part) -> tuple[list[Block], str]:
    """What an HTML body shows, and all its text, hidden or not."""
    from verification.reading.html import add_html, load_html

    page, flow = load_html(data, f"text/html; charset={charset}"), Flow()
    add_html(flow, page, part)
    return flow.blocks, page.get_text(" ")


class _Body:
    """Walks a message's MIME tree: its text is returned and its attachments are read as parts."""

    def __init__(self, part: Part) -> None:
        self.part = part
        self.html_text = ""

    def read(self, entity: Message) -> list[Block]:
        with self.part.guarded("A part of it"):
            return self._read(entity)
        return []

    def _read(self, entity: Message) -> list[Block]:
        kind = entity.get_content_type()
        if kind == "multipart/encrypted":
            raise Unreadable("The message is encrypted.", "Open it in your mail program and paste its text.")
        if entity.get_content_subtype() in _HEADER_BLOCKS and entity.is_multipart():
            flow = Flow()
            for block in mime.children_of(entity):
                add_plain(
                    flow, "\n".join(f"{name}: {mime.header_text(value)}" for name, value in block.items())
                )
            return flow.blocks
        if kind == mime.ENCODED_MESSAGE or (entity.is_multipart() and kind.startswith("message/")):
            self._attached_message(entity)
            return []
        if entity.is_multipart():
            return self._multipart(entity) + self._parts_after_the_end(entity)
        if entity.get_content_maintype() == "multipart":
            return self._broken_multipart(entity)
        return [] if _NO_CONTENT.search(kind) else self._leaf(entity)

    def _multipart(self, entity: Message) -> list[Block]:
        children = mime.children_of(entity)
        unclosed = any(isinstance(defect, errors.CloseBoundaryNotFoundDefect) for defect in entity.defects)
        if unclosed and children and mime.is_cut(children[-1]):
            self.part.gap(
                "The message is cut short in its last attachment.", "Save the message again, whole."
            )
        if entity.get_content_subtype() != "alternative":
            return [block for child in children for block in self.read(child)]
        shown: list[Block] = []
        start = len(self.html_text)
        # A mail program shows the last version that it can, and plain text only if it must.
        children.sort(key=lambda child: child.get_content_type() != "text/plain")
        for child in reversed(children):
            seen = self.html_text[start:]
            shown = merge_versions(shown, self.read(child), seen)
        return shown

    def _parts_after_the_end(self, entity: Message) -> list[Block]:
        """A nested part that reuses the boundary closes the message early."""
        rest = (entity.epilogue or "").encode("utf-8", "surrogateescape")
        used = _BOUNDARY.search(rest)
        return self._with_boundary(rest, "multipart/mixed", used[1]) if used else []

    def _with_boundary(self, data: bytes, kind: str, boundary: bytes) -> list[Block]:
        return self.read(
            mime.parse(b'Content-Type: %s; boundary="%s"\n\n' % (kind.encode(), boundary) + data)
        )

    def _broken_multipart(self, entity: Message) -> list[Block]:
        """The declared boundary is missing, so look for the one that was used."""
        data = mime.payload(entity)
        used = _BOUNDARY.search(data)
        if used and used[1].decode("latin-1") != entity.get_boundary():
            return self._with_boundary(data, entity.get_content_type(), used[1])
        return self._text(decode(data, entity.get_content_charset() or ""), entity)

    def _attached_message(self, entity: Message) -> None:
        for inner in (
            mime.children_of(entity) if entity.is_multipart() else [mime.parse(mime.payload(entity))]
        ):
            if entity.get_content_subtype() in ("external-body", "partial"):
                self.part.gap("Part of the message was sent separately, and is not in this file.")
            child = self.part.child(
                mime.file_name(entity) or mime.header_text(inner.get("Subject", "")) or "message"
            )
            with child.guarded():
                _read_message(inner, child)

    def _leaf(self, entity: Message) -> list[Block]:
        data, name, kind = mime.payload(entity), mime.file_name(entity), entity.get_content_type()
        attached = bool(name) or entity.get_content_disposition() == "attachment"
        if kind in ("text/plain", "text/html", *_ENRICHED) and not attached:
            charset = charset_of(entity.get("Content-Type", ""))
            if kind in _ENRICHED:
                data = re.sub(rb"(?i)<param>[^<]*</param>", b"", data)
            if kind != "text/plain" or _WHOLE_PAGE.match(data):
                blocks, all_text = html_body(data, charset, self.part)
                self.html_text += all_text
                return blocks
            if format_of(data, Part("")) in ("text", "html", "mail", "mbox", "unknown"):
                return self._text(decode(data, charset), entity)
        if data.strip():
            label = name or f"attachment.{entity.get_content_subtype().rpartition('.')[2]}"
            read_part(data, self.part.child(label, entity.get("Content-Type", "")))
        elif name and entity.get("X-Apple-Content-Length"):
            self.part.child(name).gap("The attachment was not saved with the message.")
        return []

    def _text(self, text: str, entity: Message) -> list[Block]:
        for name, lines in _UUENCODED.findall(text):
            child = self.part.child(name)
            with child.guarded():
                read_part(b"".join(binascii.a2b_uu(line) for line in lines.splitlines() if line), child)
        text = _UUENCODED.sub("", text)
        if "-----BEGIN PGP MESSAGE-----" in text:
            self.part.gap("Part of the message is encrypted.", "Decrypt it and paste its text as a source.")
        if str(entity.get_param("format", "")).lower() == "flowed":
            text = _unflow(text, delete_space=str(entity.get_param("delsp", "")).lower() == "yes")
        flow = Flow()
        # A bounce, or a message pasted as its source, has MIME parts in its text.
        used = _PASTED_PART.search(text) if "base64" in text.lower() else None
        if used and _IN_BASE64.search(text, used.start()):
            parts, _, after = text[used.start() :].partition(f"--{used[1]}--")
            add_plain(flow, text[: used.start()], replies=True)
            parts = re.sub(r"(?m)^[ \t]+(?=--)", "", f"{parts}--{used[1]}--")
            flow.extend(self._with_boundary(parts.encode(), "multipart/mixed", used[1].encode()))
            text = after
        add_plain(flow, text, replies=True)
        return flow.blocks


def _unflow(text: str, *, delete_space: bool) -> str:
    """Join the lines that RFC 3676 marks as only wrapped."""
    pieces: list[str] = []
    open_marks = None
    for line in text.splitlines():
        words = line.lstrip(">")
        marks = line[: len(line) - len(words)]
        words = words.removeprefix(" ")
        if marks != open_marks or not words:
            pieces.append(f"\n{marks} " if marks else "\n")
        wrapped = words.endswith(" ") and words != "-- " and not words.isspace()
        pieces.append(words[:-1] if wrapped and delete_space else words)
        open_marks = marks if wrapped else None
    return "".join(pieces)
