"""White figures in an unfilled cell are hidden. The converter knows no colours, so they get Excel's
own format for a hidden value before it sees them."""

import io
import re
import struct
import zipfile

from lxml import etree

from verification.reading.office import Element, Package, attribute

_BLANK, _BLANK_NUMBER = ";;;", 392  # the last number that a workbook may give its own format
_WHITE_INDEXES = (1, 9)
_FONT, _STYLE, _SHEET, _PALETTE, _FORMAT = 0x31, 0xE0, 0x85, 0x92, 0x41E
_ALSO_FILLS = (0x1B0, 0x872, 0xE9)  # conditional formats, table styles, a picture behind the sheet


def without_white_cells(data: bytes, package: Package) -> bytes:
    paths = [path for path in package.linked(package.main, "styles") if path.endswith(".xml")]
    if not paths or paths[0].lower() not in package.paths:
        return data
    styles = package.xml(paths[0])
    fonts = [_is_white(font.find("{*}color")) for font in styles.iterfind("{*}fonts/{*}font")]
    white = {str(number) for number, is_white in enumerate(fonts) if is_white}
    bare = {str(number) for number, fill in enumerate(styles.iterfind("{*}fills/{*}fill")) if _is_bare(fill)}
    hiding = [
        style
        for style in styles.iterfind("{*}cellXfs/{*}xf")
        if style.get("fontId") in white and style.get("fillId", "0") in bare
    ]
    if not hiding or _fills_in_other_ways(package, styles):
        return data
    space = styles.tag.removesuffix("styleSheet")
    if styles.find("{*}numFmts") is None:
        styles.insert(0, etree.Element(f"{space}numFmts"))
    etree.SubElement(
        styles.find("{*}numFmts"), f"{space}numFmt", numFmtId=str(_BLANK_NUMBER), formatCode=_BLANK
    )
    for style in hiding:
        style.attrib.update({"numFmtId": str(_BLANK_NUMBER), "applyNumberFormat": "1"})
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, name in package.paths.items():
            archive.writestr(name, etree.tostring(styles) if path == paths[0].lower() else package.raw(name))
    return copy.getvalue()


def _is_white(colour: Element | None) -> bool:
    return attribute(colour, "tint") in ("", "0") and (
        attribute(colour, "rgb").upper().endswith("FFFFFF")
        or attribute(colour, "theme") == "0"
        or attribute(colour, "indexed") in map(str, _WHITE_INDEXES)
    )


def _is_bare(fill: Element) -> bool:
    pattern = fill.find("{*}patternFill")
    return pattern is not None and (
        attribute(pattern, "patternType") in ("", "none") or _is_white(pattern.find("{*}fgColor"))
    )


def _fills_in_other_ways(package: Package, styles: Element) -> bool:
    sheets = package.linked(package.main, "worksheet")
    return (
        styles.find("{*}dxfs/{*}dxf") is not None
        or any(package.linked(sheet, "table", "pivotTable", "image") for sheet in sheets)
        or any(re.search(rb"<(?:\w+:)?(?:colorScale|dataBar)\b", package.raw(sheet)) for sheet in sheets)
    )


def without_white_legacy_cells(workbook: bytes) -> bytes | None:
    """An Excel 97 workbook stream with the same change, or None if it needs none."""
    places: dict[int, list[int]] = {}  # of each kind of record's contents
    position = 0
    while position + 4 <= len(workbook):
        kind, size = struct.unpack_from("<HH", workbook, position)
        places.setdefault(kind, []).append(position + 4)
        position += 4 + size
    if workbook[4:6] != b"\0\6" or _STYLE not in places or any(kind in places for kind in _ALSO_FILLS):
        return None
    if any(workbook[at + 6 : at + 9] != b"\xff\xff\xff" for at in places.get(_PALETTE, ())):
        return None
    colours = [struct.unpack_from("<H", workbook, at + 4)[0] for at in places.get(_FONT, ())]
    # There is no font number 4.
    white = {number + (number > 3) for number, colour in enumerate(colours) if colour in _WHITE_INDEXES}
    changed = bytearray(workbook)
    for at in places[_STYLE]:
        font, pattern, fill = struct.unpack_from("<H12xIH", workbook, at)
        if font in white and (not pattern >> 26 or fill & 0x7F in _WHITE_INDEXES):
            struct.pack_into("<H", changed, at + 2, _BLANK_NUMBER)
    if changed == workbook:
        return None
    added = struct.pack("<4HB", _FORMAT, 5 + len(_BLANK), _BLANK_NUMBER, len(_BLANK), 0) + _BLANK.encode()
    for at in places.get(_SHEET, ()):
        struct.pack_into("<I", changed, at, struct.unpack_from("<I", changed, at)[0] + len(added))
    first = places[_STYLE][0] - 4
    return bytes(changed[:first] + added + changed[first:])
