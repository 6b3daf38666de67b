"""Excel workbooks, with values as they are displayed. Hidden sheets and rows are left out."""

import re
import struct
from collections.abc import Iterator
from html import unescape

from verification.evidence import PlaceKind
from verification.reading.compound import Folder, compound_file, pictures_in
from verification.reading.converted import convert, text_of
from verification.reading.flow import Flow, Tag
from verification.reading.office import Package, attribute, drawn_paragraphs, reference
from verification.reading.part import Part
from verification.reading.pictures import picture_text
from verification.reading.sheet_colours import without_white_cells, without_white_legacy_cells
from verification.reading.tables import add_grid

_UNCALCULATED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_MARGIN = re.compile(rb"<(?:\w+:)?(?:odd|even|first)(Header|Footer)[^>]*>[^<]+</[\w:]+>")
_MARGIN_CODE = re.compile(r'&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|[A-Za-z])')
_HEADER, _FOOTER, _CONTINUE, _DRAWINGS, _TEXT_OBJECT = 0x14, 0x15, 0x3C, 0xEB, 0x1B6


def read_sheets(data: bytes, part: Part) -> None:
    package = Package(data, part)
    flow = _cells(without_white_cells(data, package))
    if package.main.endswith(".xml"):
        for sheet in package.xml(package.main).iter("{*}sheet"):
            link = package.links(package.main).get(reference(sheet))
            if link and attribute(sheet, "state") in ("", "visible"):
                with part.guarded(f"Its sheet {attribute(sheet, 'name')}"):
                    _add_sheet_extras(flow, package, link.path, attribute(sheet, "name"))
    part.keep(flow.blocks)


def read_legacy_sheets(data: bytes, part: Part) -> None:
    workbook = Folder.of(data).stream("workbook")
    shown = without_white_legacy_cells(workbook)
    flow = _cells(compound_file({"Workbook": shown}) if shown else data)
    records = list(_records(workbook))
    for kind, pieces in records:
        if kind in (_HEADER, _FOOTER) and len(pieces[0]) > 3:
            _add_margin(flow, _string(pieces[0][2:]), is_header=kind == _HEADER)
        elif kind == _TEXT_OBJECT and len(pieces) > 2:  # a note or a text box; its last piece is formatting
            flow.paragraph("".join(map(_string, pieces[1:-1])), Tag(PlaceKind.COMMENT, "Note"))
    for picture in pictures_in(b"".join(b"".join(pieces) for kind, pieces in records if kind == _DRAWINGS)):
        flow.extend(picture_text(picture, part))
    part.keep(flow.blocks)


def _cells(data: bytes) -> Flow:
    flow, name, number = Flow(), "", 0
    for block in convert(data).blocks:
        if not (table := block.table):
            name = text_of(block)
            continue
        number += 1
        sheet = Flow()
        sheet.paragraph(name)
        grid = [
            [" ".join(map(text_of, cell.blocks)) if (cell := slot.cell) else "" for slot in row]
            for row in table.grid
        ]
        add_grid(sheet, grid)
        flow.extend(sheet.blocks, Tag(PlaceKind.PAGE, f"Sheet {name or number}", number=number))
    return flow


def _add_sheet_extras(flow: Flow, package: Package, path: str, name: str) -> None:
    sheet = package.raw(path)
    if _UNCALCULATED.search(sheet):
        package.part.gap(
            f"The sheet {name} has formulas whose results were never saved.",
            "Open it in a spreadsheet program, save it, and add it again.",
        )
    for margin in _MARGIN.finditer(sheet, max(0, sheet.rfind(b"sheetData>"))):
        written = unescape(margin.group().decode("utf-8", "replace").partition(">")[2].rpartition("<")[0])
        _add_margin(flow, written, is_header=margin[1] == b"Header")
    for comments in package.linked(path, "threadedComment") or package.linked(path, "comments"):
        for comment in package.xml(comments).iter("{*}comment", "{*}threadedComment"):
            label = f"Comment on {name} {attribute(comment, 'ref')}"
            flow.paragraph(
                "".join(node.text or "" for node in comment.iter("{*}text", "{*}t")),
                Tag(PlaceKind.COMMENT, label),
            )
    for drawing in package.linked(path, "drawing"):
        for paragraph in drawn_paragraphs(package.xml(drawing)):
            flow.paragraph(paragraph)
        for shape in package.xml(drawing).iter("{*}cNvPr"):
            flow.paragraph(attribute(shape, "descr"), Tag(PlaceKind.ALT_TEXT))
        for link in package.links(drawing).values():
            package.add(flow, link)
    for link in package.links(path).values():
        if link.kind in ("oleObject", "package"):
            package.add(flow, link)


def _add_margin(flow: Flow, written: str, *, is_header: bool) -> None:
    text = "&".join(_MARGIN_CODE.sub(" ", piece) for piece in written.split("&&"))
    flow.paragraph(text, Tag(PlaceKind.HEADER if is_header else PlaceKind.FOOTER))


def _records(stream: bytes) -> Iterator[tuple[int, list[bytes]]]:
    """Each record of an old workbook, with those that continue it."""
    position, open_kind = 0, 0
    pieces: list[bytes] = []
    while position + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, position)
        if kind != _CONTINUE:
            if open_kind in (_HEADER, _FOOTER, _DRAWINGS, _TEXT_OBJECT):
                yield open_kind, pieces
            open_kind, pieces = kind, []
        pieces.append(stream[position + 4 : position + 4 + size])
        position += 4 + size


def _string(piece: bytes) -> str:
    return piece[1:].decode("utf-16-le" if piece[:1] == b"\1" else "latin-1", "replace")
