"""From pieces of text at positions on a page to paragraphs and tables, in reading order.

A PDF draws its text in reading order far more often than geometry could guess it, so that order
is kept, and mended only where it interleaves columns or draws a table a column at a time.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median

from verification.words import FUNCTION_WORDS

LIST_MARK = re.compile(r"[^\w\s$€£(\"“‘'+<>=]|o|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-zA-Z]|[ivx]{1,4})[.)]")
NUMBER = re.compile(r"\W{0,3}\d[\d.,/:-]*\W{0,2}")


@dataclass(slots=True)
class Piece:
    """Words on one line with no wide gap between them. Lengths run right and down."""

    text: str
    left: float
    right: float
    base: float
    size: float
    bold: bool = False
    ruled_off: bool = False  # from the piece to its left

    def level_with(self, other: "Piece") -> bool:
        return abs(self.base - other.base) < 0.5 * max(self.size, other.size)

    def precedes(self, other: "Piece") -> bool:
        return self.level_with(other) and other.left > self.right - self.size

    def overlaps(self, other: "Piece") -> bool:
        return self.left < other.right and other.left < self.right

    @property
    def runs_on(self) -> bool:
        return self.text.endswith((",", "-", "\xad", "&")) or self.text.rpartition(" ")[2] in FUNCTION_WORDS


@dataclass(slots=True)
class Chunk:
    """Lines that follow one another down the page: a paragraph or several, or a cell."""

    lines: list[Piece]
    in_row: bool = False

    @property
    def left(self) -> float:
        return min(line.left for line in self.lines)

    @property
    def right(self) -> float:
        return max(line.right for line in self.lines)

    @property
    def top(self) -> float:
        return self.lines[0].base - self.size * 0.8

    @property
    def bottom(self) -> float:
        return self.lines[-1].base + self.size * 0.1

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def is_prose(self) -> bool:
        return len(self.lines) > 1 and self.text.count(" ") >= 4.5 * len(self.lines)

    @property
    def is_list(self) -> bool:
        texts = [line.text for line in self.lines]
        entries = sum(not text[0].islower() and text.count(" ") < 7 for text in texts)
        return entries >= 0.8 * len(texts) and not any(
            line.runs_on for line in self.lines[:-1] if line.text != "-"
        )


@dataclass(slots=True)
class Row:
    """Chunks side by side. A row of one is running text."""

    cells: list[Chunk] = field(default_factory=list)

    @property
    def top(self) -> float:
        return min(cell.top for cell in self.cells)

    @property
    def bottom(self) -> float:
        return max(cell.bottom for cell in self.cells)

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)


def arrange(pieces: list[Piece]) -> list[Row]:
    return _gather_strays(_rows(_chunks(_untangle(_rejoin(pieces)))))


def line_by_line(pieces: Iterable[Piece]) -> list[list[Piece]]:
    lines: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.base):
        if not lines or not lines[-1][0].level_with(piece):
            lines.append([])
        lines[-1].append(piece)
    return [sorted(line, key=lambda piece: piece.left) for line in lines]


def _rejoin(pieces: list[Piece]) -> list[Piece]:
    """Mend lines that only look like cells: stretched by justification, or after a bullet."""
    by_height = sorted(pieces, key=lambda piece: piece.base)
    heights = [piece.base for piece in by_height]

    def bridged(left: Piece, right: Piece) -> bool:
        reach = 2.4 * left.size
        near = by_height[bisect_left(heights, left.base - reach) : bisect_right(heights, left.base + reach)]
        near = [other for other in near[:200] if not other.level_with(right)]
        if any(
            abs(o.left - right.left) < 0.5 or abs(o.left + o.right - right.left - right.right) < 1
            for o in near
        ):
            return False
        return any(o.left <= left.right and o.right >= right.left and o.text.count(" ") > 3 for o in near)

    joined: list[Piece] = []
    for piece in pieces:
        last = joined[-1] if joined else None
        if last and last.precedes(piece) and not piece.ruled_off:
            gap = (piece.left - last.right) / last.size
            figure = NUMBER.fullmatch(piece.text)
            marked = gap < 5 and LIST_MARK.fullmatch(last.text) and not figure
            if marked or last.text in ("$", "€", "£") or (gap < 2.5 and not figure and bridged(last, piece)):
                space = "" if last.text in ("$", "€", "£") else " "
                joined[-1] = replace(piece, text=f"{last.text}{space}{piece.text}", left=last.left)
                continue
        joined.append(piece)
    return joined


def _untangle(pieces: list[Piece]) -> list[Piece]:
    """Where columns of prose were drawn straight across the page, put each after the other."""
    pairs = [
        (left, right)
        for left, right in pairwise(pieces)
        if left.precedes(right) and min(left.text.count(" "), right.text.count(" ")) >= 3
    ]
    wrapped = sum(left.text[0].islower() + right.text[0].islower() for left, right in pairs)
    if len(pairs) < 3 or wrapped < 0.6 * len(pairs):
        return pieces
    starts = sorted(right.left for _, right in pairs)
    gutter = starts[len(starts) // 2] - median(right.size for _, right in pairs) * 0.6
    ordered: list[Piece] = []
    sides: tuple[list[Piece], list[Piece]] = ([], [])
    for line in [*line_by_line(pieces), []]:
        if not line or any(
            piece.left < gutter - piece.size and piece.right > gutter + piece.size for piece in line
        ):
            ordered += [*_untangle(sides[0]), *_untangle(sides[1])] if all(sides) else [*sides[0], *sides[1]]
            ordered += line
            sides = ([], [])
        else:
            for piece in line:
                sides[(piece.left + piece.right) / 2 > gutter].append(piece)
    return ordered


def _chunks(pieces: list[Piece]) -> list[Chunk]:
    chunks: list[Chunk] = []
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        neighbour = following if following and piece.precedes(following) else None
        if chunks and _continues(chunks[-1], piece, neighbour):
            chunks[-1].lines.append(piece)
        else:
            last = chunks[-1].lines[-1] if chunks else None
            beside = last is not None and piece.left >= last.right and piece.base < last.base + last.size
            chunks.append(Chunk([piece], in_row=beside))
    return chunks


def _continues(chunk: Chunk, piece: Piece, neighbour: Piece | None) -> bool:
    last = chunk.lines[-1]
    drop = (piece.base - last.base) / max(last.size, piece.size)
    wraps = piece.text[0].islower() or last.runs_on
    alike = abs(piece.size - last.size) < (0.4 if wraps else 0.15) * last.size and (
        wraps or piece.bold == last.bold
    )
    if not (
        alike and last.overlaps(piece) and 0.5 < drop < (2.6 if wraps or last.text.count(" ") > 6 else 1.7)
    ):
        return False
    if chunk.in_row and len(chunk.lines) == 1 and piece.left < last.left - 4 * last.size and not wraps:
        return False
    return not neighbour or (not last.overlaps(neighbour) and (wraps or chunk.in_row) and not chunk.is_prose)


def _rows(chunks: list[Chunk]) -> list[Row]:
    rows: list[Row] = []
    for chunk in chunks:
        if rows and _extends(rows[-1], chunk):
            rows[-1].cells.append(chunk)
        else:
            rows.append(Row([chunk]))
    return rows


def _extends(row: Row, chunk: Chunk) -> bool:
    last = row.cells[-1]
    if chunk.left < last.right - last.size or chunk.top > row.bottom or chunk.bottom < row.top:
        return False
    if max(len(last.lines), len(chunk.lines)) > 10 or (
        len(row.cells) == 1 and last.is_prose and chunk.is_prose
    ):
        return False
    return not _are_columns(last, chunk)


def _are_columns(left: Chunk, right: Chunk) -> bool:
    """Two columns of a table, as against two cells that each wrap."""
    count = min(len(left.lines), len(right.lines))
    if count < 2 or not (left.is_list and right.is_list):
        return False
    figures = any(all(re.search(r"\d", line.text) for line in side.lines[1:]) for side in (left, right))
    return count > 3 or (figures and (count > 2 or all(NUMBER.fullmatch(line.text) for line in right.lines)))


def _gather_strays(rows: list[Row]) -> list[Row]:
    """Make rows of cells that lie level with each other but were drawn apart."""
    owner = {
        id(line): number
        for number, row in enumerate(rows)
        if all(cell.is_list for cell in row.cells) and (len(row.cells) == 1 or _is_one_line(row))
        for cell in row.cells
        for line in cell.lines
    }
    groups: list[list[Piece]] = []
    for level in line_by_line(line for row in rows for cell in row.cells for line in cell.lines):
        groups.append([])
        for piece in level:
            if id(piece) not in owner or (groups[-1] and groups[-1][-1].overlaps(piece)):
                groups.append([])
            if id(piece) in owner:
                groups[-1].append(piece)
    strays = [group for group in groups if len({owner[id(piece)] for piece in group}) > 1]
    strays = [
        group
        for number, group in enumerate(strays)
        if _is_row(group, strays[max(0, number - 2) : number + 3])
    ]
    if not strays:
        return rows
    placed: dict[int, list[Row]] = {}
    for group in strays:
        first = min(owner[id(piece)] for piece in group)
        placed.setdefault(first, []).append(Row([Chunk([piece]) for piece in group]))
    taken = {id(piece) for group in strays for piece in group}
    gathered: list[Row] = []
    for number, row in enumerate(rows):
        lines = [line for cell in row.cells for line in cell.lines]
        if taken.isdisjoint(map(id, lines)):
            gathered.append(row)
        else:
            left_over = [Row([Chunk([line])]) for line in lines if id(line) not in taken]
            gathered += sorted([*placed.get(number, ()), *left_over], key=lambda row: row.top)
    return gathered


def _is_one_line(row: Row) -> bool:
    return all(len(cell.lines) == 1 for cell in row.cells)


def _is_row(group: list[Piece], near: list[list[Piece]]) -> bool:
    """Headings of two columns lie level by chance; a table has more rows, or labels its value."""
    first = group[0]
    stack = [other for other in near if abs(other[0].base - first.base) < 4 * first.size]
    lined_up = sum(other[0].overlaps(first) and other[1].left < group[-1].right for other in stack)
    figures = any(re.search(r"\d", piece.text) for other in stack for piece in other[1:]) or len(group) > 2
    labelled = first.text.endswith(":") and not group[1].text.endswith(":")
    return labelled or (lined_up > 1 and (figures or len(near) > 3))
