"""Microsoft's compound files, and the objects that documents embed in them."""

import io
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from olefile import OleFileIO

from verification.reading import limits
from verification.reading.formats import read_part
from verification.reading.part import TYPE_IT, Part, Unreadable

# The record in which old Office files keep a JPEG or a PNG, and the length of what follows.
_PICTURE_RECORD = re.compile(rb"[\x1d\x1e\x2a]\xf0(.{4})(?:.{17}|.{33})(?=\x89PNG|\xff\xd8\xff)", re.DOTALL)
_METAFILE_RECORD = re.compile(rb"[\x1a\x1b]\xf0(.{4})(?:.{48}|.{64})\0\xfe(?=\x78)", re.DOTALL)
_WHOLE_FILES = ("package", "contents", "package_stream")
_NO_EVIDENCE = ("equation native",)


class Folder:
    """One storage of a compound file, which may be a whole document in itself."""

    def __init__(self, file: OleFileIO, entry: Any = None) -> None:
        self._file = file
        self._entries = {kid.name.lower(): kid for kid in (entry or file.root).kids}

    @classmethod
    def of(cls, data: bytes) -> "Folder":
        return cls(OleFileIO(io.BytesIO(data)))

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._entries))

    def folder(self, name: str) -> "Folder":
        return Folder(self._file, self._entries[name])

    def stream(self, name: str) -> bytes:
        entry = self._entries.get(name)
        # By entry, as looking each one up by name takes quadratic time.
        return self._file._open(entry.isectStart, entry.size).read() if entry and entry.size else b""


def pictures_in(stream: bytes) -> Iterator[bytes]:
    for record in _PICTURE_RECORD.finditer(stream):
        yield stream[record.end() : record.end(1) + int.from_bytes(record[1], "little")]
    for record in _METAFILE_RECORD.finditer(stream):
        with suppress(zlib.error):  # the pattern also turns up by chance
            packed = stream[record.end() : record.end(1) + int.from_bytes(record[1], "little")]
            yield zlib.decompressobj().decompress(packed, limits.MAX_SOURCE_BYTES)


def read_embedded(data: bytes, part: Part) -> None:
    read_object(Folder.of(data), part)


def read_object(folder: Folder, part: Part) -> None:
    part.check_room()
    if "worddocument" in folder:
        from verification.reading.legacy_word import read_word_folder

        read_word_folder(folder, part)
    elif "workbook" in folder:
        read_part(compound_file({"Workbook": folder.stream("workbook")}), part)
    elif "powerpoint document" in folder:
        names = ("PowerPoint Document", "Current User", "Pictures")
        read_part(compound_file({name: folder.stream(name.lower()) for name in names}), part)
    elif "\1ole10native" in folder:
        read_native(folder.stream("\1ole10native")[4:], part)
    elif name := next((name for name in _WHOLE_FILES if name in folder), None):
        content = folder.stream(name)
        if not content.startswith((b"PK", b"%PDF", b"BM", b"\xd7\xcd", b"\1\0")):
            raise Unreadable("It is not in a format that the Desk reads.", TYPE_IT)
        read_part(content, part)
    elif any(name.isprintable() and name not in _NO_EVIDENCE for name in folder):
        raise Unreadable("It is not in a format that the Desk reads.", "Save it as PDF, and add that.")


def read_native(native: bytes, part: Part) -> None:
    """A file dropped into a document: its name and two paths come before it."""
    packaged = re.match(rb"\x02\0([^\0]*)\0[^\0]*\0.{8}[^\0]*\0(.{4})", native, re.DOTALL)
    if packaged:
        content = native[packaged.end() :][: int.from_bytes(packaged[2], "little")]
        read_part(content, part.child(packaged[1].decode("cp1252", "replace").rpartition("\\")[2]))
    else:
        read_part(native, part)


def compound_file(streams: dict[str, bytes]) -> bytes:
    """A compound file of up to 31 streams, for a library that opens whole files only."""
    sector, end, free = 4096, 0xFFFFFFFE, 0xFFFFFFFF

    def entry(name: str, kind: int, following: int, child: int, start: int, size: int) -> bytes:
        written = name.encode("utf-16-le")
        return struct.pack(
            "<64sHBB3I36xIQ", written, len(written) + 2, kind, 1, free, following, child, start, size
        )

    chain, body = [end], b""
    directory = entry("Root Entry", 5, free, 1, end, 0)
    for number, name in enumerate(sorted(streams, key=lambda name: (len(name), name.upper())), 1):
        count = len(streams[name]) // sector + 1  # padded, so that none needs the table of small streams
        following = number + 1 if number < len(streams) else free
        directory += entry(name, 2, following, free, len(chain), count * sector)
        body += streams[name].ljust(count * sector, b"\0")
        chain += [*range(len(chain) + 1, len(chain) + count), end]
    tables = range(len(chain), len(chain) + len(chain) // 1023 + 1)
    chain += [0xFFFFFFFD] * len(tables)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H6x9I", 0x3E, 4, 0xFFFE, 12, 6, 1, len(tables), 0, 0, sector, end, 0, end, 0
    )
    header += struct.pack(f"<{len(tables)}I", *tables).ljust(436, b"\xff")
    table = struct.pack(f"<{len(chain)}I", *chain).ljust(len(tables) * sector, b"\xff")
    return header.ljust(sector, b"\0") + directory.ljust(sector, b"\0") + body + table
