"""Windows metafiles, which is how Office keeps a table or chart that was pasted as a picture."""

import re
import struct
from collections.abc import Iterator

from verification.reading.flow import Block, Flow
from verification.reading.tables import add_grid

_PLACEABLE = b"\xd7\xcd\xc6\x9a"
_GLYPH_INDEXES = 0x10

Drawn = tuple[int, int, str] | bytes  # text at (x, y), or a bitmap


def is_metafile(data: bytes) -> bool:
    return data[40:44] == b" EMF" or data.startswith((_PLACEABLE, b"\1\0\x09\0", b"\2\0\x09\0"))


def metafile_contents(data: bytes) -> tuple[list[Block], list[bytes]]:
    lines: dict[int, dict[int, str]] = {}
    bitmaps = []
    for drawn in _enhanced(data) if data[40:44] == b" EMF" else _classic(data):
        if isinstance(drawn, bytes):
            bitmaps.append(drawn)
        elif drawn[2].strip():
            line = lines.setdefault(drawn[1], {})
            line[drawn[0]] = line.get(drawn[0], "") + drawn[2]
    rows = [[text for _, text in sorted(line.items())] for line in lines.values()]
    flow = Flow()
    if len({len(row) for row in rows if len(row) > 1}) == 1:
        add_grid(flow, rows)
    else:
        for row in rows:
            flow.paragraph(("" if all(len(text) == 1 for text in row) else " ").join(row))
    return flow.blocks, bitmaps


def _enhanced(data: bytes) -> Iterator[Drawn]:
    position = 0
    while position + 8 <= len(data):
        kind, size = struct.unpack_from("<II", data, position)
        record = data[position : position + size]
        position += max(size, 8)
        if kind == 84:  # EMR_EXTTEXTOUTW
            x, y, count, offset, options = struct.unpack_from("<iiIII", record, 36)
            if not options & _GLYPH_INDEXES:
                yield x, y, record[offset : offset + 2 * count].decode("utf-16-le", "ignore")
        elif kind == 70 and (held := re.search(rb"\x89PNG\r\n|\xff\xd8\xff[\xdb\xe0\xe1]", record[:200])):
            yield record[held.start() :]  # a picture in an EMF+ comment
        elif kind == 81:  # EMR_STRETCHDIBITS
            header, header_size, bits, bits_size = struct.unpack_from("<4I", record, 48)
            yield record[header : header + header_size] + record[bits : bits + bits_size]


def _classic(data: bytes) -> Iterator[Drawn]:
    position = 40 if data.startswith(_PLACEABLE) else 18
    while position + 6 <= len(data):
        words, kind = struct.unpack_from("<IH", data, position)
        record = data[position + 6 : position + 2 * words]
        position += max(2 * words, 6)
        if kind == 0x0A32:  # META_EXTTEXTOUT
            y, x, count, options = struct.unpack_from("<hhHH", record)
            start = 16 if options & 6 else 8
            yield x, y, record[start : start + count].decode("cp1252", "ignore")
        elif kind == 0x0521:  # META_TEXTOUT
            count = int.from_bytes(record[:2], "little")
            y, x = struct.unpack_from("<hh", record, 2 + count + count % 2)
            yield x, y, record[2 : 2 + count].decode("cp1252", "ignore")
        elif kind == 0x0F43:  # META_STRETCHDIB
            yield record[22:]
