"""What a PDF holds besides its pages' own marks: form values, comments and alt text."""

from collections.abc import Iterator
from typing import Any

from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import PDFStream, dict_value, list_value, resolve1
from pdfminer.psparser import PSLiteral, literal_name
from pdfminer.utils import Matrix, apply_matrix_rect, decode_text

from verification.evidence import PlaceKind
from verification.reading import limits
from verification.reading.flow import Block, Flow, Tag, tidy
from verification.reading.formats import read_part
from verification.reading.layout import Piece
from verification.reading.part import Part
from verification.reading.reflow import Page

_HIDDEN = 0b100010
_PASSWORD_FIELD = 1 << 13


def shown_annotations(page: PDFPage) -> list[dict[str, Any]]:
    notes = [dict_value(note) for note in list_value(page.annots or [])]
    return [note for note in notes if not _whole(note.get("F")) & _HIDDEN]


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


def form_values(notes: list[dict[str, Any]], matrix: Matrix, height: float) -> Iterator[Piece]:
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


def add_comments(page: Page, notes: list[dict[str, Any]], part: Part) -> None:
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


def add_alt_text(catalog: dict[str, Any], pages: dict[object, Page]) -> None:
    todo, seen = [(catalog.get("StructTreeRoot"), None)], set()
    while todo:
        item, page_id = todo.pop()
        node = resolve1(item)
        if id(node) in seen or not isinstance(node, dict | list):
            continue
        seen.add(id(node))
        if isinstance(node, list):
            todo += [(child, page_id) for child in reversed(node)]
            continue
        page_id = getattr(node.get("Pg"), "objid", page_id)
        if _text(node.get("S")) == "Figure" and page_id in pages and (text := _text(node.get("Alt"))):
            pages[page_id].asides.append(Block(text, (*pages[page_id].tags[:1], Tag(PlaceKind.ALT_TEXT))))
        todo.append((node.get("K"), page_id))


def read_dynamic_form(catalog: dict[str, Any], part: Part) -> None:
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
