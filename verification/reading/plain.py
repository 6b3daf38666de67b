"""Plain text: paragraphs, quoted replies, and tables drawn with bars, tabs or spaces."""

import re
from itertools import groupby

from verification.evidence import PlaceKind
from verification.reading.flow import LINE, Flow, Tag
from verification.reading.tables import add_grid

_QUOTE_MARKS = re.compile(r" {0,3}(?:> ?)+(?![\d=$])|(?:> ?)*> ")
_RULE = re.compile(r"[\s|+:=_─━┼├┤┌┐└┘┬┴-]+")
_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
_LEADER = re.compile(r" ?\.{4,} ?")
_LIST_MARK = re.compile(r"[-*•·o]|\(?\w{1,2}[.)]")


def add_plain(flow: Flow, text: str, *, replies: bool = False) -> None:
    """With `replies`, lines under ">" are someone's earlier message."""
    lines = [_unquote(line) for line in text.replace("\r\r\n", "\n").splitlines()]
    depth = 0
    for level, group in groupby(lines, key=lambda line: min(line[0], 20)):
        while replies and depth != level:
            if depth < level:
                flow.open(Tag(PlaceKind.QUOTED_REPLY))
            else:
                flow.close()
            depth += 1 if depth < level else -1
        for filled, paragraph in groupby((line for _, line in group), key=lambda line: bool(line.strip())):
            if filled:
                _add_paragraph(flow, list(paragraph))
    for _ in range(depth):
        flow.close()


def _unquote(line: str) -> tuple[int, str]:
    marks = _QUOTE_MARKS.match(line)
    return (marks.group().count(">"), line[marks.end() :]) if marks else (0, line)


def _add_paragraph(flow: Flow, lines: list[str]) -> None:
    flow.end()
    ruled = [len(line.strip()) > 2 and bool(_RULE.fullmatch(line)) for line in lines]
    headed = {lines[number - 1] for number, rule in enumerate(ruled) if rule and number}
    lines = [line for line, rule in zip(lines, ruled, strict=True) if not rule]
    for kind, group in groupby(lines, key=_separator):
        run = list(group)
        if kind and len(run) > 1 and (grid := _grid(run, kind)):
            add_grid(flow, grid, headed=run[0] in headed and run[1] not in headed)
            continue
        for line in run:
            flow.write(line)
            flow.end(LINE)
    flow.end()


def _separator(line: str) -> str:
    line = _LEADER.sub("  ", line).strip(" ")
    return next((mark for mark in ("|", "│", "\t", "  ") if mark in line.strip("\t")), "")


def _grid(lines: list[str], separator: str) -> list[list[str]]:
    if separator == "  ":
        grid = _aligned_grid(lines)
    else:
        fenced = all(line.lstrip(" ").startswith(separator) for line in lines)
        grid = [
            (line.strip()[1:] if fenced and separator != "\t" else line).split(separator) for line in lines
        ]
    listed = all(len(row) == 2 and _LIST_MARK.fullmatch(row[0].strip()) for row in grid)
    labelled = all(len(row) == 2 and row[0].strip().endswith(":") for row in grid)
    return [] if listed or labelled else grid


def _aligned_grid(lines: list[str]) -> list[list[str]]:
    """Cells part at two spaces, and are a table only if they line up: prose has such spaces too."""
    lines = [_LEADER.sub(lambda dots: " " * len(dots.group()), line) for line in lines]
    cells = [list(_ALIGNED_CELL.finditer(line)) for line in lines]
    columns: list[list[int]] = []
    for start, end in sorted({cell.span() for row in cells for cell in row}):
        if columns and start < columns[-1][1]:
            columns[-1][1] = max(columns[-1][1], end)
        else:
            columns.append([start, end])
    if len(columns) >= max(map(len, cells)):
        return [[line[start:end] for start, end in columns] for line in lines]
    # Typed in a proportional font, columns drift, but each row has the same cells and one is a number.
    grid = [[cell.group() for cell in row] for row in cells]
    regular = len({len(row) for row in grid}) == 1
    figures = all(any(len(cell) < 16 and re.search(r"\d", cell) for cell in row[1:]) for row in grid[1:])
    return grid if regular and figures else []
