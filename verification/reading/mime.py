"""MIME as mail programs really write it: the parts of a message, their headers and their bytes."""

import binascii
import quopri
import re
from contextlib import suppress
from email import errors, message_from_bytes
from email.header import decode_header
from email.message import Message
from email.policy import Compat32

from verification.reading.characters import decode
from verification.reading.part import Unreadable

# The standard forbids encoding an attached message, so the parser would open it undecoded.
ENCODED_MESSAGE = "application/x-encoded-message"
_PART_HEADERS = re.compile(
    rb"(\n--\S+[ \t]*\r?\n)((?i:content-|mime-version)(?:[^\r\n]+\r?\n){1,40})(?=\r?\n)"
)
_BASE64_LINES = re.compile(rb"(?:\s*+[A-Za-z0-9+/]++={0,2})*+\s*")


class _RawHeaders(Compat32):
    """Hands headers back as they came: the stricter policies raise on mail that people really get."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return re.sub(r"\r?\n", "", value)


def parse(data: bytes) -> Message:
    if re.match(rb"[^\r\n]*\r\r\n", data):  # its line ends were converted twice
        data = data.replace(b"\r\r\n", b"\r\n")
    end = found.start() if (found := re.search(rb"\n\r?\n", data)) else 0
    body = _PART_HEADERS.sub(lambda part: part[1] + _mended(part[2]), data[end:])
    return message_from_bytes(_mended(data[:end]) + body, policy=_RawHeaders())


def _mended(head: bytes) -> bytes:
    """One stray line among the headers would turn the rest of them, and the MIME structure, into text."""
    head = re.sub(rb";[ \t]*\r?\n(?=[\w*-]+=)", b"; ", head)
    head = re.sub(rb"(?im)^(content-type:\s*[\w.+-]+/[\w.+-]+)\s+(?=\w+=)", rb"\1; ", head)
    if re.search(rb"(?im)^content-transfer-encoding:\W*(?:base64|quoted)", head):
        head = re.sub(
            rb"(?im)^(content-type:\s*)message/(?:rfc822|global)(?![\w-])",
            rb"\1" + ENCODED_MESSAGE.encode(),
            head,
        )
    last = list(re.finditer(rb"(?im)^(?:content-[\w-]+|subject|from|date) ?:", head))
    cut = last[-1].start() if last else 0
    named = re.sub(rb"(?m)^([\w-]+) +:", rb"\1:", head[:cut])
    return re.sub(rb"\n(?![\x21-\x39\x3b-\x7e]+:|[ \t]|\Z)", b"\n ", named) + head[cut:]


def header_text(raw: str, charset: str = "") -> str:
    text = decode(raw.encode("utf-8", "surrogateescape"), charset) if not raw.isascii() else raw

    def decoded(words: re.Match[str]) -> str:
        try:
            pieces = decode_header(words.group())
        except errors.HeaderParseError:
            return words.group()
        return "".join(decode(p, (c or "").split("*")[0]) if isinstance(p, bytes) else p for p, c in pieces)

    word = r"=\?[^?]+\?[bqBQ]\?[^?]*\?="
    return re.sub(rf"{word}(?:\s*{word})*", decoded, text)


def children_of(entity: Message) -> list[Message]:
    return [child for child in entity.get_payload() if isinstance(child, Message)]


def payload(entity: Message) -> bytes:
    """Its decoded bytes. Ask once: this uses up the header that names the encoding."""
    encoding = entity.get("Content-Transfer-Encoding", "").lower()
    if "uue" not in encoding:
        del entity["Content-Transfer-Encoding"]
    data = entity.get_payload(decode=True)
    data = data if isinstance(data, bytes) else b""
    if "quoted" in encoding:
        return quopri.decodestring(re.sub(rb"=[ \t]+(?=\r?\n)", b"=", data))
    is_prose = re.match(rb"\s*(?:\S{1,30} ){3}", data)
    if "base64" not in encoding or is_prose:
        return data
    try:
        return b"".join(_from_base64(run, number) for number, run in enumerate(re.split(rb"=\s+", data)))
    except binascii.Error:
        raise Unreadable(f"{file_name(entity) or 'A part of it'} is cut short or wrongly encoded.") from None


def _from_base64(run: bytes, number: int) -> bytes:
    """Padding ends a run. What follows is another run, or a mailing list's footer that was never encoded."""
    if not number or (_BASE64_LINES.fullmatch(run) and b" " not in run.strip()):
        return binascii.a2b_base64(run + b"==")
    return b"\n\n" + run


def is_cut(entity: Message) -> bool:
    if entity.is_multipart() or entity.get("Content-Transfer-Encoding", "").lower() != "base64":
        return False
    raw = str(entity.get_payload())
    return not raw.endswith(("\n", "=")) and len("".join(raw.split())) % 4 != 0


def file_name(entity: Message) -> str:
    with suppress(TypeError, ValueError):  # a name given both whole and in pieces
        return header_text(entity.get_filename() or "").replace("\\", "/").rpartition("/")[2]
    return "attachment"
