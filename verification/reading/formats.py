"""Know a file by its bytes, and hand it to its reader."""

import io
import re
import zipfile
from pkgutil import resolve_name

from verification.evidence import Reading
from verification.reading import limits
from verification.reading.part import SPLIT_IT, TYPE_IT, Findings, Locked, Part, Unreadable

# Readers are named, not imported, so that an email does not pay for loading the PDF library.
_READERS = {
    "text": "text:read_text",
    "markdown": "text:read_markdown",
    "csv": "text:read_csv",
    "calendar": "invitations:read_invitation",
    "html": "html:read_html",
    "xml": "xml_text:read_xml",
    "mail": "mail:read_mail",
    "mbox": "mail:read_mbox",
    "outlook": "outlook:read_outlook",
    "tnef": "tnef:read_tnef",
    "smime": "smime:read_smime",
    "pdf": "pdf:read_pdf",
    "docx": "word:read_word",
    "doc": "legacy_word:read_legacy_word",
    "rtf": "rtf:read_rtf",
    "pptx": "slides:read_slides",
    "xlsx": "sheets:read_sheets",
    "xls": "sheets:read_legacy_sheets",
    "odf": "opendocument:read_opendocument",
    "converted": "converted:read_converted",
    "embedded": "compound:read_embedded",
    "picture": "pictures:read_picture",
    "zip": "archives:read_zip",
    "tar": "archives:read_tar",
    "gzip": "archives:read_gzip",
}
_SIGNATURES = {
    "rtf": rb"(?:\xef\xbb\xbf)?\s*\{\\rtf",
    "tnef": rb"\x78\x9f\x3e\x22",
    "gzip": rb"\x1f\x8b\x08",
    "tar": rb".{257}ustar[\0 ]",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP"
    rb"|.{4}ftyp(?:avif|hei|mif1)|\0\0\0\x0cjP|\0\0\x01\0.\0|\x01\0\0\0.{36} EMF|\xd7\xcd\xc6\x9a",
    "recording": rb"ID3[\2-\4]|\xff[\xfb\xf3\xf2]|RIFF.{4}(?:WAVE|AVI )|.{4}ftyp"
    rb"|OggS\0|fLaC\0|\x1a\x45\xdf\xa3",
    "smime": rb"\x30.{1,5}\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07",
    "nothing": rb"\0\x05\x16\x07|\0\0\0\x01Bud1|-----BEGIN PGP (?:SIGNATURE|PUBLIC KEY)",
}
_STREAMS = {
    "encryptedpackage": "locked",
    "__properties_version1.0": "outlook",
    "worddocument": "doc",
    "workbook": "xls",
    "book": "xls",
    "powerpoint document": "converted",
    "catalog": "nothing",  # Windows thumbnails
}
_MAIL_HEADER = re.compile(
    r"(?im)^(?:mime-version|received|message-id|return-path|delivered-to|x-mailer): |^content-type: *\w+/"
)
_HTML = re.compile(
    r"(?is)(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*<(?:!doctype html|html|head|body|meta|title)\b"
)
_HTML_FRAGMENT = re.compile(r"(?i)<(?:p|div|table|h[1-6]|span|article|section|script|style|ul|!--)[\s>]")


def read(data: bytes, name: str, *, content_type: str = "") -> Reading:
    """All the documents in a file, and a gap for each part that could not be read."""
    part = Part(name, content_type=content_type)
    if refusal := too_large(data, name):
        return refusal
    if data:
        read_part(data, part)
    if not part.findings.documents and not part.findings.gaps:
        part.gap("No text was found in it." if data else "The file is empty.", TYPE_IT)
    return Reading(tuple(part.findings.documents), tuple(dict.fromkeys(part.findings.gaps)))


def find_pdf(data: bytes, name: str, path: str, *, content_type: str = "") -> bytes | None:
    """The bytes of the PDF that `read` gives as the document `path`, however deep in the file it lies."""
    findings = Findings(wanted=path)
    read_part(data, Part(name, findings, content_type))
    return findings.found


def too_large(data: bytes, name: str) -> Reading | None:
    if len(data) <= limits.MAX_SOURCE_BYTES:
        return None
    part = Part(name)
    part.gap(f"It is larger than {limits.MAX_SOURCE_BYTES // limits.MEGABYTE} MB.", SPLIT_IT)
    return Reading(gaps=tuple(part.findings.gaps))


def read_part(data: bytes, part: Part) -> None:
    findings = part.findings
    if findings.wanted and not findings.leads_to_wanted(part.name):
        return
    with part.guarded():
        part.check_room()
        kind = format_of(data, part)
        if kind == "pdf" and part.name == findings.wanted:
            findings.found = data
            return
        if kind == "locked":
            raise Locked
        if kind == "recording":
            raise Unreadable("It is a sound or video recording.", "Add a transcript as a source.")
        if kind == "unknown":
            raise Unreadable(
                "It is not in a format that the Desk reads.", "Save it as PDF or Word and add that."
            )
        if kind != "nothing":
            resolve_name(f"verification.reading.{_READERS[kind]}")(data, part)


def format_of(data: bytes, part: Part) -> str:
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        return _zip_format(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        import olefile

        streams = {path[0].lower() for path in olefile.OleFileIO(io.BytesIO(data)).listdir()}
        return next((kind for stream, kind in _STREAMS.items() if stream in streams), "embedded")
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return kind
    wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    head = data[:8192].decode("utf-16" if wide else "utf-8-sig", "replace").lstrip()
    kind = _text_format(head, part)
    if kind not in ("mail", "mbox") and re.search(rb"%PDF-\d\.\d\s*(?:%|\d+ \d+ obj)|\A%PDF-", data[:1024]):
        return "pdf"
    controls = len(re.findall(r"[\x00-\x08\x0e-\x1a]", head.rstrip("\0\x1a")))
    declared_wide = "utf-16" in part.content_type.lower()
    return "unknown" if controls > len(head) / 50 and kind != "mail" and not declared_wide else kind


def _zip_format(data: bytes) -> str:
    archive = zipfile.ZipFile(io.BytesIO(data))
    names = [name.replace("\\", "/") for name in archive.namelist()]
    if "[Content_Types].xml" in names:
        for folder, kind in (("word/", "docx"), ("ppt/", "pptx"), ("xl/", "xlsx")):
            if any(name.startswith(folder) for name in names):
                return kind
        return "unknown"
    if "content.xml" in names and "META-INF/manifest.xml" in names:
        return "odf"
    if any(name.endswith(".iwa") for name in names):  # Apple's Pages, Numbers and Keynote
        return "unknown"
    return "converted" if "META-INF/container.xml" in names else "zip"


def _text_format(head: str, part: Part) -> str:
    """Text formats shade into each other, so here the name and the declared type have a say."""
    declared = part.content_type.partition(";")[0].strip().lower()
    headers = re.split(r"\r?\n\r?\n", head)[0]
    if re.match(r"From \S* .*\d\d:\d\d.*\n[!-9;-~]+:", head):
        return "mbox"
    named_mail = part.suffix in ("eml", "mht", "mhtml") or declared == "message/rfc822"
    if re.match(r"[!-9;-~]+ ?:|>?From ", head) and (named_mail or _MAIL_HEADER.search(headers)):
        return "mail"
    if named_mail and _MAIL_HEADER.search(head):
        return "mail"
    if re.match(r"(?i)BEGIN:(?:VCALENDAR|VCARD)", head):
        return "calendar"
    if _HTML.match(head) or part.suffix in ("html", "htm", "xhtml") or "html" in declared:
        return "html"
    if part.suffix in ("md", "markdown") or declared == "text/markdown":
        return "markdown"
    if part.suffix in ("csv", "tsv") or declared in ("text/csv", "text/tab-separated-values"):
        return "csv"
    if head.startswith(("<?xml", "<svg")):
        return "xml"
    if head.startswith("%!PS"):
        return "unknown"
    return "html" if _HTML_FRAGMENT.match(head) else "text"
