"""PDF: pdfminer gives the text and its positions; PDFium draws pages, to see what a reader sees."""

import io
import logging
import threading
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import pypdfium2 as pdfium
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdfinterp import PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFStream, dict_value, list_value, resolve1
from pdfminer.psparser import PSLiteral, literal_name
from pdfminer.utils import Matrix, apply_matrix_rect, decode_text

from verification.evidence import PlaceKind
from verification.reading import limits
from verification.reading.flow import Flow, Tag, tidy
from verification.reading.formats import read_part
from verification.reading.layout import Piece
from verification.reading.part import SPLIT_IT, Locked, Part, Unreadable
from verification.reading.pdf_marks import Interpreter, Marks
from verification.reading.pdf_page import PageReader
from verification.reading.reflow import Page, reflow

if TYPE_CHECKING:
    from PIL.Image import Image

logging.getLogger("pdfminer").setLevel(logging.ERROR)

_PDFIUM = threading.RLock()  # it is not thread-safe
_HIDDEN_ANNOTATION = 0b100010
_PASSWORD_FIELD = 1 << 13


def read_pdf(data: bytes, part: Part) -> None:
    with _PDFIUM:
        try:
            drawn = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise Locked from None
            raise Unreadable("The PDF is damaged or cut short.") from None
        try:
            _read(data, drawn, part)
        finally:
            drawn.close()


def _read(data: bytes, drawn: pdfium.PdfDocument, part: Part) -> None:
    if len(drawn) > limits.MAX_PAGES:
        raise Unreadable(f"It has {len(drawn):,} pages; the limit is {limits.MAX_PAGES:,}.", SPLIT_IT)
    catalog, sources = _parse(data, drawn)
    if b"%%EOF" not in data[-4096:] and b"startxref" not in data[-100_000:]:
        part.gap("The PDF is cut short, so some of it may be missing.")
    resources = PDFResourceManager()
    has_layers = bool(dict_value(dict_value(catalog.get("OCProperties", {})).get("D", {})).get("OFF"))
    pages: list[Page] = []
    seen: set[object] = set()
    for index in range(len(drawn)):
        with part.guarded(f"Page {index + 1}"):
            width, height = drawn.get_page_size(index)
            reader = PageReader(part, index + 1, width, height, partial(_draw, drawn, index), seen)
            marks = Marks(resources)
            try:
                matrix = _interpret(sources[index], marks)
            except Exception:  # PDFium can draw much that pdfminer cannot parse
                pages.append(reader.by_ocr(garbled=True))
                continue
            notes = [dict_value(note) for note in list_value(sources[index].annots or [])]
            notes = [note for note in notes if not _whole(note.get("F")) & _HIDDEN_ANNOTATION]
            pages.append(reader.read(marks, list(_fields(notes, matrix, height)), has_layers=has_layers))
            _add_comments(pages[-1], notes, part)
    part.keep(reflow(pages))
    with part.guarded("An attachment to it"):
        for index in range(drawn.count_attachments()):
            attachment = drawn.get_attachment(index)
            if not attachment.get_name().endswith(".joboptions"):  # printer settings
                read_part(bytes(attachment.get_data()), part.child(attachment.get_name()))
    _read_dynamic_form(catalog, part)


def _parse(data: bytes, drawn: pdfium.PdfDocument) -> tuple[dict[str, Any], list[PDFPage]]:
    """pdfminer's view of the file, or of PDFium's mended copy when the two disagree."""
    for mended in (False, True):
        file = io.BytesIO(b"" if mended else data)
        try:
            if mended:
                drawn.save(file, flags=pdfium.raw.FPDF_REMOVE_SECURITY)
            document = PDFDocument(PDFParser(file))
            pages = list(PDFPage.create_pages(document))
        except Exception:
            continue
        if len(pages) == len(drawn):
            return document.catalog, pages
    return {}, []


def _interpret(page: PDFPage, marks: Marks) -> Matrix:
    """Run the page's instructions, measuring from the corner of the part that is shown."""
    (left, right), (bottom, top) = (
        (
            max(min(page.mediabox[n::2]), min(page.cropbox[n::2])),
            min(max(page.mediabox[n::2]), max(page.cropbox[n::2])),
        )
        for n in (0, 1)
    )
    matrix: Matrix = {
        90: (0, -1, 1, 0, -bottom, right),
        180: (-1, 0, 0, -1, right, top),
        270: (0, 1, -1, 0, top, -left),
    }.get(page.rotate, (1, 0, 0, 1, -left, -bottom))
    Interpreter(marks.rsrcmgr, marks).render_contents(page.resources, page.contents, ctm=matrix)
    return matrix


def _draw(drawn: pdfium.PdfDocument, index: int, scale: float) -> "Image":
    page = drawn[index]
    try:
        scale = min(scale, 4000 / max(page.get_size()))
        return page.render(scale=scale, draw_annots=False).to_pil().convert("RGB")
    finally:
        page.close()


def _whole(item: object) -> int:
    number = resolve1(item)
    return number if isinstance(number, int) else 0


def _text(item: object) -> str:
    item = resolve1(item)
    if isinstance(item, PDFStream):
        item = item.get_data()
    if isinstance(item, list):
        return ", ".join(map(_text, item))
    if isinstance(item, bytes):
        return tidy(
            item.decode("utf-8-sig", "replace") if item.startswith(b"\xef\xbb\xbf") else decode_text(item)
        )
    return literal_name(item) if isinstance(item, PSLiteral) else ""


def _inherited(field: dict[str, Any], key: str) -> object:
    for _ in range(limits.MAX_DEPTH):
        if key in field or "Parent" not in field:
            break
        field = dict_value(field["Parent"])
    return field.get(key)


def _fields(notes: list[dict[str, Any]], matrix: Matrix, height: float) -> Iterator[Piece]:
    """Filled-in form values and typed-on text, each where it is shown."""
    for note in notes:
        kind, value = _text(note.get("Subtype")), ""
        if kind == "FreeText":
            value = _text(note.get("Contents"))
        elif kind == "Widget" and not _whole(_inherited(note, "Ff")) & _PASSWORD_FIELD:
            value = _text(_inherited(note, "V"))
            if _text(_inherited(note, "FT")) == "Btn":
                value = "" if (_text(note.get("AS")) or value) in ("", "Off") else "☒"
            for option in map(resolve1, list_value(_inherited(note, "Opt") or [])):
                if isinstance(option, list) and len(option) == 2 and _text(option[0]) == value:
                    value = _text(option[1])
        if value and len(corners := [resolve1(n) for n in list_value(note.get("Rect", []))]) == 4:
            left, bottom, right, top = apply_matrix_rect(matrix, tuple(corners))
            yield Piece(value, left, right, height - top + min((top - bottom) / 2 + 4, 14), 10)


def _add_comments(page: Page, notes: list[dict[str, Any]], part: Part) -> None:
    flow = Flow()
    for note in notes:
        kind = _text(note.get("Subtype"))
        if kind == "FileAttachment":
            file = dict_value(note.get("FS", {}))
            stream = resolve1(dict_value(file.get("EF", {})).get("F"))
            if isinstance(stream, PDFStream):
                read_part(stream.get_data(), part.child(_text(file.get("UF") or file.get("F"))))
        if kind not in ("Widget", "Link", "Popup", "FreeText"):
            label = f"Comment by {author}" if (author := _text(note.get("T"))) else "Comment"
            flow.paragraph(_text(note.get("Contents")), *page.tags[:1], Tag(PlaceKind.COMMENT, label))
    page.asides += flow.blocks


def _read_dynamic_form(catalog: dict[str, Any], part: Part) -> None:
    """Such a form's pages say only "Please wait"; what was typed in is kept as XML."""
    if resolve1(catalog.get("NeedsRendering")) is not True:
        return
    part.gap(
        "It is a dynamic form, whose layout only Adobe Reader can show.",
        "Print it to PDF there, and add that.",
    )
    packets = resolve1(dict_value(catalog.get("AcroForm", {})).get("XFA"))
    for name, packet in zip(packets[::2], packets[1::2], strict=False) if isinstance(packets, list) else ():
        if _text(name) == "datasets":
            read_part(b'<?xml version="1.0"?>' + resolve1(packet).get_data(), part.child("form values"))
