"""Word 97 to 2003 (MS-DOC). Converters keep its deleted and hidden text and drop its headers."""

import re
import struct
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

from verification.evidence import PlaceKind
from verification.reading.characters import decode, join_halves
from verification.reading.compound import Folder, pictures_in, read_object
from verification.reading.part import Locked, Part
from verification.reading.pictures import picture_text
from verification.reading.stories import Story

# Positions in the file's list of tables.
_FOOTNOTES, _HEADERS, _CHARACTER_RUNS, _PARAGRAPH_RUNS, _PIECES, _ENDNOTES, _COMMENTS = (
    3,
    11,
    12,
    13,
    33,
    47,
    5,
)
_DELETED, _HIDDEN, _IN_TABLE, _ENDS_ROW = 0x0800, 0x083C, 0x2416, 0x2417
_SHAPES = 40
# Our own codes, for what `_switched_on` makes of several properties.
_WHITE, _SHADED, _STYLED = -1, -2, -3
_WHITE_INK = {0x2A42: b"\x08", 0x6870: b"\xff\xff\xff\0"}
_SHADINGS = (0x2A0C, 0x4866, 0xCA71, 0x442D, 0xC64D, 0x4A30)  # the last is a character style
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)
_TOKEN = re.compile(r"[\r\x07\x0b\x0c\x0e\x13\x14\x15]|[^\r\x07\x0b\x0c\x0e\x13\x14\x15]+")
_UNSEEN = "\0"
_FIRST_UNICODE_VERSION = 0x6A


def read_legacy_word(data: bytes, part: Part) -> None:
    read_word_folder(Folder.of(data), part)


def read_word_folder(folder: Folder, part: Part) -> None:
    main = folder.stream("worddocument")
    version, flags, start, end = struct.unpack_from("<2xH6xH12xII", main)
    if flags & 0x0100:
        raise Locked
    if version < _FIRST_UNICODE_VERSION:
        if flags & 0x0004:
            part.gap("It is a fast-saved Word 95 file, whose last edits may be missing.", "Save it as .docx.")
        text = decode(main[start:end])
        body = _story(text, 0, len(text), None, {})
    else:
        body = _File(
            main, folder.stream("1table" if flags & 0x0200 else "0table"), folder.stream("data")
        ).read()
    for picture in (*pictures_in(folder.stream("data")), *pictures_in(main)):
        body.aside.extend(picture_text(picture, part))
    part.keep(body.finish())
    for name in folder.folder("objectpool") if "objectpool" in folder else ():
        child = part.child("embedded object")
        with child.guarded():
            read_object(folder.folder("objectpool").folder(name), child)


class _File:
    def __init__(self, main: bytes, tables: bytes, data: bytes) -> None:
        self.main, self.tables, self.data = main, tables, data
        self.marks: dict[int, set[int]] = {}  # the properties of each paragraph, by where it ends
        paragraphs = list(self._runs(_PARAGRAPH_RUNS))
        unseen = self._unseen(paragraphs)
        in_tables = {end: found for _, end, found in paragraphs if _IN_TABLE in found}
        unseen_ends = [end for _, end, _ in unseen]
        characters: list[str] = []
        for offset, width, text in self._pieces():
            first = len(characters)
            characters += text
            for mark in re.finditer("[\r\x07]", text):
                self.marks[first + mark.start()] = in_tables.get(offset + mark.end() * width, set())
            for number in range(bisect_right(unseen_ends, offset), len(unseen)):
                start, end = (max(0, (edge - offset) // width) for edge in unseen[number][:2])
                if start >= len(text):
                    break
                # The marks of cells and fields stay, or all that follows would be misread.
                characters[first + start : first + end] = re.sub("[^\x07\x13-\x15]", _UNSEEN, text[start:end])
        self.text = "".join(characters)

    def _unseen(self, paragraphs: list[tuple[int, int, set[int]]]) -> list[tuple[int, int, set[int]]]:
        runs = list(self._runs(_CHARACTER_RUNS))
        white = sum(end - start for start, end, found in runs if _WHITE in found)
        # White text may lie over a shape, and where most of it is white the page is dark.
        plain = not self._table(_SHAPES) and white * 2 < sum(end - start for start, end, _ in runs)
        ends = [end for _, end, _ in paragraphs]

        def white_on_white(start: int, end: int, found: set[int]) -> bool:
            holders = paragraphs[bisect_right(ends, start) : bisect_right(ends, end - 1) + 1]
            grounds = found.union(*(properties for _, _, properties in holders))
            return _WHITE in found and grounds.isdisjoint({_SHADED, _STYLED, _IN_TABLE})

        return [run for run in runs if run[2] & {_DELETED, _HIDDEN} or (plain and white_on_white(*run))]

    def read(self) -> Story:
        lengths = struct.unpack_from("<8I", self.main, 76)
        _, footnotes, headers, _, comments, endnotes, boxes, header_boxes, end = accumulate(
            lengths, initial=0
        )
        body = _story(self.text, 0, footnotes, None, self.marks)
        asides: list[tuple[int, int, PlaceKind | None]] = [(boxes, header_boxes, None)]
        for table, start, kind in (
            (_FOOTNOTES, footnotes, PlaceKind.FOOTNOTE),
            (_ENDNOTES, endnotes, PlaceKind.FOOTNOTE),
            (_COMMENTS, comments, PlaceKind.COMMENT),
        ):
            asides += [(start + a, start + b, kind) for a, b in pairwise(self._numbers(table)[:-1])]
        # Six separators come first; then each section has two headers, two footers, a header and a footer.
        for number, (a, b) in enumerate(pairwise(self._numbers(_HEADERS)[6:-1])):
            asides.append(
                (headers + a, headers + b, PlaceKind.FOOTER if number % 6 in (2, 3, 5) else PlaceKind.HEADER)
            )
        for start, stop, place in [*asides, (header_boxes, end, PlaceKind.HEADER)]:
            body.add_aside(_story(self.text, start, stop, place, self.marks))
        return body

    def _table(self, index: int) -> bytes:
        offset, size = struct.unpack_from("<II", self.main, 154 + 8 * index)
        return self.tables[offset : offset + size]

    def _numbers(self, index: int) -> tuple[int, ...]:
        table = self._table(index)
        return struct.unpack_from(f"<{len(table) // 4}I", table)

    def _pieces(self) -> Iterator[tuple[int, int, str]]:
        """Each stretch of text, with its offset in the file and its bytes a character."""
        table, position = self._table(_PIECES), 0
        while table[position] == 1:
            position += 3 + struct.unpack_from("<H", table, position + 1)[0]
        count = (struct.unpack_from("<I", table, position + 1)[0] - 4) // 12
        edges = struct.unpack_from(f"<{count + 1}I", table, position + 5)
        for number, (start, end) in enumerate(pairwise(edges)):
            (offset,) = struct.unpack_from("<I", table, position + 11 + 4 * count + 8 * number)
            if offset & 0x40000000:
                offset = (offset & 0x3FFFFFFF) // 2
                yield offset, 1, self.main[offset : offset + end - start].decode("cp1252", "replace")
            else:  # positions count 16-bit units, so pairs are left apart until they are written
                yield offset, 2, "".join(map(chr, struct.unpack_from(f"<{end - start}H", self.main, offset)))

    def _runs(self, index: int) -> Iterator[tuple[int, int, set[int]]]:
        """Stretches of the file, each with the properties that are switched on in it."""
        numbers = self._numbers(index)
        for page_number in numbers[len(numbers) // 2 + 1 :]:
            page = self._page(page_number)
            count = page[511]
            for number, (start, end) in enumerate(pairwise(struct.unpack_from(f"<{count + 1}I", page))):
                at = 2 * page[4 * count + 4 + number * (1 if index == _CHARACTER_RUNS else 13)]
                if index == _CHARACTER_RUNS:
                    style, changes = b"", page[at + 1 : at + 1 + page[at]]
                else:
                    first, size = (at + 1, 2 * page[at] - 1) if page[at] else (at + 2, 2 * page[at + 1])
                    style, changes = page[first : first + 2], page[first + 2 : first + size]
                styled = {_STYLED} if any(style) else set()  # any style but Normal may be shaded
                yield start, end, _switched_on(changes, self.data) | styled if at else set()

    def _page(self, number: int) -> bytes:
        start = (number & 0x3FFFFF) * 512
        return self.main[start : start + 512]


def _switched_on(changes: bytes, data: bytes) -> set[int]:
    found, position = set(), 0
    while position + 2 < len(changes):
        code, operand = struct.unpack_from("<HB", changes, position)
        if code == 0x6646 and data:  # a wide table's properties are kept in another stream
            (start,) = struct.unpack_from("<I", changes, position + 2)
            return _switched_on(
                data[start + 2 : start + 2 + int.from_bytes(data[start : start + 2], "little")], b""
            )
        if operand in (1, 0x81):
            found.add(code)
        if code in _WHITE_INK:  # the exact colour follows the nearest of sixteen
            found.discard(_WHITE)
            found |= {_WHITE} if changes.startswith(_WHITE_INK[code], position + 2) else set()
        if code in _SHADINGS:
            found.add(_SHADED)
        long_size = int.from_bytes(changes[position + 2 : position + 4], "little") + 1
        position += 2 + (long_size if code == 0xD608 else _OPERAND_SIZES[code >> 13] or operand + 1)
    return found


def _story(text: str, start: int, end: int, kind: PlaceKind | None, marks: dict[int, set[int]]) -> Story:
    story = Story(kind)
    fields: list[bool] = []  # for each open field, whether this is still its code and not its result
    for token in _TOKEN.finditer(text, start, end):
        piece, properties = token.group(), marks.get(token.start(), set())
        if piece == "\x13":
            fields.append(True)
        elif piece in "\x14\x15":
            fields[-1:] = [False] if piece == "\x14" and fields else []
        elif piece == "\x07" and _ENDS_ROW in properties:
            story.end_row()
        elif piece == "\x07":
            story.end_cell()
        elif piece in "\r\x0c\x0e":
            story.end_paragraph(in_table=_IN_TABLE in properties)
        elif piece == "\x0b":
            story.flow.line_break()
        elif not any(fields):
            story.write(join_halves(piece.replace("\x1e", "-")))
    return story
