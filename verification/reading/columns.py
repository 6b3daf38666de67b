"""Which rows of a page make one table, and where its columns lie."""

from collections import Counter
from collections.abc import Iterator

from verification.reading.layout import Chunk, Row


def runs_of(rows: list[Row]) -> Iterator[list[Row]]:
    """Each chunk of running text by itself, and the rows of a table together with its subheadings."""
    run: list[Row] = []
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        near = bool(run) and -row.cells[0].size * 2 < row.top - run[-1].bottom < 2.6 * row.cells[0].size
        if near and len(run) > 2 and len(row.cells) > len(run[-1].cells) > 1:
            # More columns, after more room than the rows above had: another table.
            near = row.top - run[-1].bottom < max(run[-1].top - run[-2].bottom, 0) + row.cells[0].size
        subheading = near and following and len(following.cells) > 1 and len(row.text) < 60
        if run and not (near and (len(row.cells) > 1 or subheading)):
            yield run
            run = []
        if run or len(row.cells) > 1:
            run.append(row)
        else:
            yield [row]
    if run:
        yield run


def column_edges(rows: list[Row]) -> list[list[float]]:
    """The usual rows say where the columns are; a cell that fits none of them starts another."""
    counts = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    edges: list[list[float]] = []
    for row in sorted(rows, key=lambda row: (-counts[len(row.cells)], -len(row.cells), -row.top)):
        spans = [(cell.left, cell.right) for cell in row.cells]
        for left, right in spans:
            met = [edge for edge in edges if left < edge[1] and edge[0] < right]
            if not met:
                edges.append([left, right])
            elif len(met) == 1 and len(spans) > 1:
                met[0][:] = [min(met[0][0], left), max(met[0][1], right)]
    edges.sort()
    # A heading set left of its figures is still their heading: no row fills both.
    users: list[set[int]] = [set() for _ in edges]
    for number, row in enumerate(rows):
        for cell in row.cells:
            users[column_of(cell, edges)].add(number)
    for column in range(len(edges) - 1, 0, -1):
        if users[column].isdisjoint(users[column - 1]):
            users[column - 1] |= users[column]
            edges[column - 1][1] = edges.pop(column)[1]
    return edges


def column_of(cell: Chunk, edges: list[list[float]]) -> int:
    """The first column that it covers much of, so that a heading over several starts at the first."""
    left, right = cell.left, cell.right
    shares = [
        (min(end, right) - max(start, left)) / max(min(end - start, right - left), 1) for start, end in edges
    ]
    return next((column for column, share in enumerate(shares) if share > 0.5), shares.index(max(shares)))
