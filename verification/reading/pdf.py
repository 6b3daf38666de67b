"""PDF: pdfminer gives the text and its positions; PDFium draws pages, to see what a reader sees."""

import io
import logging
import threading
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import pypdfium2 as pdfium
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdfinterp import PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import dict_value
from pdfminer.utils import Matrix

from verification.reading import limits
from verification.reading.formats import read_part
from verification.reading.part import SPLIT_IT, TYPE_IT, Locked, Part, Unreadable
from verification.reading.pdf_annotations import (
    add_alt_text,
    add_comments,
    form_values,
    read_dynamic_form,
    shown_annotations,
)
from verification.reading.pdf_marks import Interpreter, Marks
from verification.reading.pdf_page import PageReader
from verification.reading.reflow import Page, reflow

if TYPE_CHECKING:
    from PIL.Image import Image

logging.getLogger("pdfminer").setLevel(logging.ERROR)

_PDFIUM = threading.RLock()  # it is not thread-safe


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
    ending = data.rstrip(b"\0")[-100_000:]
    if b"%%EOF" not in ending[-4096:] and b"startxref" not in ending:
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
            notes, fields = shown_annotations(sources[index]), []
            with part.guarded(f"The form on page {index + 1}"):
                fields = list(form_values(notes, matrix, height))
            pages.append(reader.read(marks, fields, has_layers=has_layers))
            add_comments(pages[-1], notes, part)
    with suppress(Exception):  # a broken tree of tags takes nothing from what the pages show
        add_alt_text(catalog, dict(zip((source.pageid for source in sources), pages, strict=False)))
    blocks = reflow(pages)
    part.keep(blocks)
    if not blocks and not drawn.count_attachments():
        part.gap("No text was found in it, even by OCR.", TYPE_IT)
    with part.guarded("An attachment to it"):
        for index in range(drawn.count_attachments()):
            attachment = drawn.get_attachment(index)
            if not attachment.get_name().endswith(".joboptions"):  # printer settings
                read_part(bytes(attachment.get_data()), part.child(attachment.get_name()))
    read_dynamic_form(catalog, part)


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
