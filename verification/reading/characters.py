"""Bytes to text."""

import codecs
from email.message import Message

import webencodings

_ASCII = bytes(range(128))


def charset_of(content_type: str) -> str:
    header = Message()
    header["Content-Type"] = content_type
    return header.get_content_charset() or ""


def decode(data: bytes, declared: str = "") -> str:
    """By its byte-order mark, else as declared, with labels meaning what they do to a browser."""
    return webencodings.decode(data, _encoding(data, declared))[0]


def _encoding(data: bytes, declared: str) -> webencodings.Encoding:
    high_bytes = len(data.translate(None, _ASCII))
    as_utf8 = data.decode("utf-8", "replace")
    # Text in another encoding is next to never valid UTF-8, and a saved page keeps its old label.
    if high_bytes > 8 * as_utf8.count("\ufffd") and data.count(0) * 10 < len(data):
        return webencodings.UTF8
    declared = "" if declared.endswith("ascii") else declared  # what a program says when it does not know
    # Labels as programs mistype them: "3Dkoi8-r" was quoted twice, and "cp-850" has a hyphen too many.
    declared = declared.removeprefix("3d").strip("\"' ").replace("cp-", "cp")
    if not high_bytes and b"\x1b$B" in data and declared != "iso-2022-jp-2":
        declared = "iso2022_jp_ext"  # its escapes announce it
    elif (
        not high_bytes
        and 0 not in data
        and declared.startswith(("utf-16", "unicode"))
        and "7" not in declared
    ):
        declared = ""
    known = webencodings.lookup(declared)
    if known and known.name == "utf-8" and high_bytes and as_utf8.count("\ufffd") > high_bytes / 2:
        declared, known = "", None
    if known and known.name != "replacement" and not known.name.startswith("iso-2022"):
        return known
    try:
        b" ".decode(declared, "replace")  # "hex" is a codec too, but not of text
        return webencodings.Encoding(declared, codecs.lookup(declared))
    except LookupError:
        if high_bytes > max(20, len(data) // 5):  # not a Western language
            from charset_normalizer import from_bytes

            if best := from_bytes(data).best():
                return webencodings.Encoding(best.encoding, codecs.lookup(best.encoding))
        return webencodings.lookup("windows-1252")


def join_halves(text: str) -> str:
    """Formats built on UTF-16 write a rare character as two."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
