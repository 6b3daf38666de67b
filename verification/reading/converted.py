"""Formats that anydoc parses for us, on this machine: spreadsheets, old PowerPoint and e-books."""

import struct
import zlib
from collections.abc import Iterable, Iterator

import anydoc

from verification.evidence import PlaceKind
from verification.reading import limits
from verification.reading.compound import Folder, pictures_in
from verification.reading.flow import Block, Flow, Tag
from verification.reading.formats import read_part
from verification.reading.part import SPLIT_IT, Locked, Part, Unreadable
from verification.reading.pictures import picture_text
from verification.reading.tables import add_table

_STRING, _OBJECT, _COMMENT, _HEADERS_AND_FOOTERS = 0x0FBA, 0x1011, 0x2EE0, 0x0FD9


def convert(data: bytes) -> anydoc.Document:
    try:
        return anydoc.to_document(data)
    except anydoc.EncryptedError:
        raise Locked from None
    except anydoc.ResourceLimitError:
        raise Unreadable("It is too large to read whole.", SPLIT_IT) from None


def read_converted(data: bytes, part: Part) -> None:
    document, flow = convert(data), Flow()
    is_slides = not data.startswith(b"PK")
    _add_blocks(flow, document.blocks, Tag(PlaceKind.FOOTNOTE, "Speaker's notes") if is_slides else None)
    for note in document.notes:
        flow.extend(_blocks(note.blocks), Tag(PlaceKind.FOOTNOTE, "Footnote"))
    if is_slides:
        _add_slide_extras(flow, Folder.of(data), part)
    else:
        for asset in document.assets:
            flow.extend(picture_text(asset.data, part) if asset.media_type.startswith("image/") else [])
    part.keep(flow.blocks)


def _blocks(blocks: Iterable[anydoc.Block]) -> list[Block]:
    flow = Flow()
    _add_blocks(flow, blocks, None)
    return flow.blocks


def _add_blocks(flow: Flow, blocks: Iterable[anydoc.Block], quoted: Tag | None) -> None:
    for block in blocks:
        if block.table:
            rows = [
                [_blocks(slot.cell.blocks) if slot.cell else [] for slot in row] for row in block.table.grid
            ]
            add_table(flow, rows)
        elif block.list:
            _add_blocks(flow, [inner for item in block.list.items for inner in item.blocks], quoted)
        elif block.blocks:
            flow.extend(_blocks(block.blocks), *filter(None, [quoted]))
        elif (text := text_of(block)) != "*":  # the slide's number
            flow.paragraph(text)


def text_of(item: anydoc.Block | anydoc.Inline) -> str:
    if item.kind == "line_break":
        return " "
    return item.text or getattr(item, "alt", None) or "".join(map(text_of, item.content or ()))


def _add_slide_extras(flow: Flow, folder: Folder, part: Part) -> None:
    """Comments, footers, embedded objects and pictures, which the converter leaves out."""
    seen = set()
    for parent, kind, instance, content in _records(memoryview(folder.stream("powerpoint document")), 0):
        is_text = parent == _HEADERS_AND_FOOTERS or (parent == _COMMENT and instance == 1)
        if kind == _STRING and is_text and bytes(content) not in seen:
            seen.add(bytes(content))
            place = PlaceKind.COMMENT if parent == _COMMENT else PlaceKind.FOOTER
            flow.paragraph(str(content, "utf-16-le", "replace"), Tag(place))
        elif kind == _OBJECT:
            child = part.child("embedded object")
            with child.guarded():
                size = min(int.from_bytes(content[:4], "little"), limits.MAX_SOURCE_BYTES) if instance else 0
                child.unpack(size)
                read_part(
                    zlib.decompressobj().decompress(content[4:], size) if size else bytes(content), child
                )
    for picture in pictures_in(folder.stream("pictures")):
        flow.extend(picture_text(picture, part))


def _records(data: memoryview, parent: int) -> Iterator[tuple[int, int, int, memoryview]]:
    position = 0
    while position + 8 <= len(data):
        head, kind, size = struct.unpack_from("<HHI", data, position)
        content = data[position + 8 : position + 8 + size]
        position += 8 + size
        if head & 0xF == 0xF or kind == 0x138B:  # a container, or the tag in which later versions add records
            yield from _records(content, kind)
        else:
            yield parent, kind, head >> 4, content
