"""Tables as one line a row, each cell tied to its column's heading."""

import re
from collections.abc import Sequence

from verification.evidence import PlaceKind
from verification.reading.flow import LINE, PARAGRAPH, Block, Flow, Tag, flatten, tidy

Cell = list[Block]

_PERIOD = re.compile(r"(?i)\b(?:(?:FY ?)?(?:19|20)\d\d(?:[-–/]\d{2,4})?|FY ?\d\d|[QH][1-4])\b")
_FIGURE = re.compile(r"[^\w]{0,3}\d[\d.,:/\s-]*[^\w]{0,2}(?:[a-zA-Z.]{1,8}[^\w]?)?")
_LONGEST_TITLE = 160
_LONGEST_CELL = 400


def add_table(flow: Flow, rows: Sequence[Sequence[Cell]], *, headed: bool = False) -> None:
    """Add a table of rich cells, which may turn out only to lay out a page."""
    if _holds_data(rows, headed):
        add_grid(flow, [[flatten(cell) for cell in row] for row in rows], headed=headed, cells=rows)
        return
    for row in rows:
        filled = [cell for cell in row if cell]
        if all(len(cell) == 1 for cell in filled) and sum(len(c[0].text) > 60 for c in filled) < 2:
            flow.extend(Block(cell[0].text, cell[0].tags, " ") for cell in filled)
        else:
            for cell in filled:
                flow.extend(cell)


def _holds_data(rows: Sequence[Sequence[Cell]], headed: bool) -> bool:
    if sum(sum(map(bool, row)) > 1 for row in rows) < (1 if headed else 2):
        return False
    cells = [cell for row in rows for cell in row if cell]
    if any(tag.kind is PlaceKind.ROW for cell in cells for block in cell for tag in block.tags):
        return False
    essays = [cell for cell in cells if len(cell) > 1 and len(flatten(cell)) > _LONGEST_CELL]
    return len(essays) * (3 if headed else 12) <= len(cells) and all(len(flatten(c)) < 3000 for c in essays)


def add_grid(
    flow: Flow,
    grid: Sequence[Sequence[str]],
    *,
    headed: bool = False,
    columns: Sequence[str] = (),
    cells: Sequence[Sequence[Cell]] = (),
) -> None:
    """Add a data table. `columns` are the headings of one that began on an earlier page."""
    rows = _without_empty_columns(grid)
    before = flow.blocks[-2:]
    titles = [b.text for b in before if b.joint in (LINE, PARAGRAPH) and _could_be_title(b)]
    if not before or not _could_be_title(before[-1]):
        titles = []
    blocks: list[Block] = []
    headings, section, state = list(columns), "", "body" if columns else "top"
    for index, row in enumerate(rows):
        filled = [cell for cell in row if cell]
        if not filled:
            state = "break" if state in ("body", "break") else state
            continue
        tags = _tags_within(cells[index]) if cells else ()
        corner = state == "top" and len(row) == 2 and not row[0]
        if len(filled) == 1 and not corner and (state == "top" or (row[0] and not _is_figure(row[0]))):
            blocks.append(Block(filled[0], tags, LINE))
            if state == "top":
                titles.append(filled[0])
            else:
                section = filled[0]
            continue
        following = next((later for later in rows[index + 1 : index + 5] if sum(map(bool, later)) > 1), [])
        if state == "top" and len(filled) == 2 < sum(map(bool, following)) and filled[0].endswith(":"):
            titles.append(" ".join(filled))  # "Exported:", "March 3"
        elif state == "top" and (headed or _heads(row, rows[index + 1 : index + 9])):
            headings, state = list(row), "headings"
        elif state == "headings" and _spans(headings) and _is_subheading(row, following):
            headings = _stacked(headings, row)
        elif state == "break" and _stands_over_figures(row, following):
            headings, titles, section, state = list(row), [section] if section else titles, "", "headings"
        else:
            state = "body"
        width = max(number for number, cell in enumerate(row, 1) if cell)
        label = "; ".join(title[:_LONGEST_TITLE] for title in [*titles[-4:], section] if title)
        named = tuple((headings + [""] * width)[:width]) if state == "body" and headings else ()
        blocks.append(Block(" | ".join(row[:width]), (*tags, Tag(PlaceKind.ROW, label, named)), LINE))
    flow.extend(blocks)


def _without_empty_columns(grid: Sequence[Sequence[str]]) -> list[list[str]]:
    rows = [[tidy(cell).replace("|", "/") if cell else "" for cell in row] for row in grid]
    used = sorted({number for row in rows for number, cell in enumerate(row) if cell})
    return [[row[number] if number < len(row) else "" for number in used] for row in rows]


def _tags_within(row: Sequence[Cell]) -> tuple[Tag, ...]:
    """A row is one block, so what must not be forgotten about a cell is said of the whole row."""
    kept = (PlaceKind.OCR, PlaceKind.QUOTED_REPLY)
    return tuple({tag: None for cell in row for block in cell for tag in block.tags if tag.kind in kept})


def _could_be_title(block: Block) -> bool:
    aside = any(tag.kind not in (PlaceKind.PAGE, PlaceKind.OCR, PlaceKind.QUOTED_REPLY) for tag in block.tags)
    short = len(block.text) <= _LONGEST_TITLE and not aside
    return short and (not block.text.endswith((".", '"', "”")) or block.text.startswith("Table"))


def _is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell)) and bool(re.search(r"[\d$€£%]", _PERIOD.sub("", cell)))


def _heads(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    if any(map(_is_figure, row[1:])) and row[0]:
        return False
    if len(row) > 2 or not row[0]:
        return True
    # Two columns are as often labels and values, with no headings at all.
    values = [later[1] for later in below if later[1]]
    numbers = sum(any(map(str.isdigit, value)) for value in values)
    return not any(map(str.isdigit, _PERIOD.sub("", row[1]))) and len(row[1]) < 30 and numbers == len(values)


def _stands_over_figures(row: Sequence[str], following: Sequence[str]) -> bool:
    over = [_is_figure(below) for cell, below in zip(row, following, strict=False) if cell]
    return not any(map(_is_figure, row)) and sum(over) * 2 >= len(over) > 0


def _is_subheading(row: Sequence[str], following: Sequence[str]) -> bool:
    return _stands_over_figures(row, following) or not (row[0] or any(map(_is_figure, row)))


def _spans(headings: Sequence[str]) -> bool:
    return not all(headings[1:])


def _stacked(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """A heading that spans columns belongs to each of them."""
    headings, spanning = [], ""
    for number, (above, below) in enumerate(zip(upper, lower, strict=True)):
        spanning = above or (spanning if number > 1 and below else "")
        headings.append(spanning if spanning == below else f"{spanning} {below}".strip())
    return headings
