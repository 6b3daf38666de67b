"""Laid-out pages as running text: wraps joined, and headers, footers and notes out of the way."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from verification.evidence import PlaceKind
from verification.reading.columns import column_edges, column_of, runs_of
from verification.reading.flow import LINE, PARAGRAPH, Block, Flow, Tag, tidy
from verification.reading.layout import LIST_MARK, Chunk, Piece, Row
from verification.reading.tables import add_grid

_FINISHED = re.compile(r"(?<!\b[A-Z])(?<!\b(?:No|Mr|Ms|Dr|St))[.!?:。][\"”’')\]]*(?: ?[⁰¹²³⁴-⁹]+)?$")
_LABEL = re.compile(r"[A-Z][\w .'/-]{0,30}: ")
_NOTE_MARK = re.compile(r" ?(?:[⁰¹²³⁴-⁹*∗†‡§]|\d{1,3}\.? ?[A-Z(“\"h])")
_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?\W*|\W*(?:more|continued)\W*"
)
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table|Photo|Chart) ?\d")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_COMPOUND = re.compile(
    r"(?i)(?:self|well|non|anti|long|short|high|low|full|half|first|second|third|two|three|four|five|year|all)-.*"
    r"|.*-(?:based|owned|related|income|term|old|year|time|profit|free|scale|class|level|funded|known|led|run)"
)
_MARGIN = 0.13
_MOST_FURNITURE = 40  # pieces on a page; a map has thousands of labels in its margins
_UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]{2}")


@dataclass
class Page:
    rows: list[Row]
    height: float  # 0 for a picture, which has no margins
    tags: tuple[Tag, ...] = ()
    asides: list[Block] = field(default_factory=list)  # comments, and the text of pictures


def reflow(pages: Sequence[Page]) -> list[Block]:
    return _Reflow(pages).blocks()


class _Reflow:
    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = pages
        sizes: Counter[int] = Counter()
        self.vocabulary: set[str] = set()
        for line in (
            line for page in pages for row in page.rows for cell in row.cells for line in cell.lines
        ):
            sizes[round(line.size)] += len(line.text)
        for row in (row for page in pages for row in page.rows):
            # The halves of a broken word are no evidence of anything.
            self.vocabulary.update(_WORD.findall(re.sub(r"(?<!\w)\w+- \w+", " ", row.text.lower())))
        self.body_size = max(sizes, key=sizes.__getitem__, default=0)
        self.repeats = Counter(key for page in pages for key in {_key(row) for row in _in_margins(page)})
        self.body = Flow()
        self.waiting: list[Block] = []  # set aside until the open sentence has ended
        self.open: Chunk | None = None
        self.columns: tuple[str, ...] = ()

    def blocks(self) -> list[Block]:
        margins: dict[str, Block] = {}
        for page in self.pages:
            outlying = _in_margins(page)[:_MOST_FURNITURE]
            furniture = {id(row) for row in outlying if self._is_furniture(row, page)}
            rows, notes = [], Flow()
            for row in page.rows:
                if id(row) in furniture:
                    tag = Tag(PlaceKind.HEADER if row.top < page.height / 2 else PlaceKind.FOOTER)
                    if not _PAGE_NUMBER.fullmatch(row.text):
                        block = Block(tidy(row.text), (*page.tags, tag))
                        margins.setdefault(re.sub(r"(?i)^\d+ | \d+$|page \d+", "", row.text), block)
                else:
                    rows.append(row)
            for row in self._take_footnotes(rows, page):
                notes.extend(self._paragraphs(row.cells[0]), *page.tags, Tag(PlaceKind.FOOTNOTE, "Footnote"))
            self._add_page(rows, page.tags)
            self.waiting += [*notes.blocks, *page.asides]
        self._close()
        headers = [block for block in margins.values() if block.tags[-1].kind is PlaceKind.HEADER][:1]
        return [*headers, *self.body.blocks, *(block for block in margins.values() if block not in headers)]

    def _is_furniture(self, row: Row, page: Page) -> bool:
        others = [other for other in page.rows if other is not row]
        size = row.cells[0].size
        if len(row.cells) > 1 and any(len(o.cells) > 1 and abs(o.top - row.top) < 4 * size for o in others):
            return False  # a row of a table, or its repeated headings
        outermost = all(o.top > row.top for o in others) or all(o.bottom < row.bottom for o in others)
        if _PAGE_NUMBER.fullmatch(row.text) and (outermost and len(self.pages) > 1):
            return True
        if self.repeats[_key(row)] > 1:
            return True
        # A short document's running header may be drawn only once, above a sentence that runs on.
        below = min((o for o in others if o.top > row.bottom), key=lambda o: o.top, default=None)
        if below and row.bottom < page.height * _MARGIN and page is not self.pages[0]:
            return below.text[0].islower() and not row.text[0].islower() and len(row.cells[0].lines) < 3
        return outermost and row.top > page.height * 0.92 and len(row.cells[0].lines) == 1 and len(others) > 0

    def _take_footnotes(self, rows: list[Row], page: Page) -> list[Row]:
        """Small print that starts with a mark, with no larger text below it."""
        small = self.body_size * 0.93
        notes: list[Row] = []
        for row in rows:
            chunk = row.cells[0]
            if len(row.cells) > 1 or chunk.size > small or row.top < page.height / 2:
                continue
            follows = notes and 0 <= row.top - notes[-1].bottom < 2 * chunk.size
            below = (
                c for o in rows if o.top > row.top for c in o.cells if c.lines[0].overlaps(chunk.lines[0])
            )
            if follows or (_NOTE_MARK.match(chunk.text) and all(cell.size <= small for cell in below)):
                notes.append(row)
        taken = set(map(id, notes))
        rows[:] = [row for row in rows if id(row) not in taken]
        return notes

    def _add_page(self, rows: list[Row], tags: tuple[Tag, ...]) -> None:
        runs = list(runs_of(rows))
        for number, run in enumerate(runs):
            chunk = run[0].cells[0]
            is_table = len(run[0].cells) > 1
            label = len(chunk.lines) == 1 and " " not in chunk.text and not _FINISHED.search(chunk.text)
            if not is_table and not label and self._carries_on(chunk):
                self._add_chunk(chunk, tags, joined=True)
            elif self.open and self.open.is_prose and self._interrupts(runs[number : number + 80]):
                # A caption or a side box has come between the halves of a sentence.
                aside = Flow()
                aside.extend(self._table(run) if is_table else self._paragraphs(chunk), *tags)
                self.waiting += aside.blocks
            elif is_table:
                self._close()
                self.body.tags = tags
                self._table(run, self.body, continued=number == 0)
                self.body.tags = ()
            else:
                self._close()
                self._add_chunk(chunk, tags, joined=False)

    def _interrupts(self, runs: list[list[Row]]) -> bool:
        """Whether the open sentence resumes further on, before any other running text begins."""
        passed: set[int] = set()
        for chunk in (run[0].cells[0] for run in runs if len(run[0].cells) == 1):
            sentence = chunk.is_prose or _FINISHED.search(chunk.lines[-1].text)
            if sentence and chunk.lines[0].text[0].islower() and self._carries_on(chunk):
                return round(chunk.size) not in passed
            if chunk.is_prose and not _CAPTION.match(chunk.text):
                passed.add(round(chunk.size))
        return False

    def _carries_on(self, chunk: Chunk) -> bool:
        if not self.open or _CAPTION.match(chunk.text):
            return False
        last, first = self.open.lines[-1], chunk.lines[0]
        if abs(first.size - last.size) > 0.12 * last.size or _starts_item(first):
            return False
        if first.text[0].islower():
            return True
        if last.runs_on and (len(chunk.lines) > 1 or _FINISHED.search(chunk.text) or len(first.text) > 40):
            return not (last.text.endswith("-") and last.text[-2:-1].islower())
        full = self.open.is_prose and not _would_fit(last, first, self.open.right - self.open.left)
        goes_on = chunk.is_prose or bool(_FINISHED.search(chunk.text))
        return full and goes_on and first.base < last.base and first.bold == last.bold

    def _add_chunk(self, chunk: Chunk, tags: tuple[Tag, ...], *, joined: bool) -> None:
        blocks = self.body.blocks
        for number, block in enumerate(self._paragraphs(chunk)):
            joint = block.joint
            if joined and number == 0 and blocks and self.open:
                before = blocks.pop()
                hyphen = "\xad" if self.open.text.endswith("\xad") else ""
                text, joint = self._join(before.text + hyphen, block.text)
                blocks.append(Block(text, before.tags, before.joint))
            blocks.append(Block(block.text, tags, joint))
        quoting = blocks and blocks[-1].text.count("“") > blocks[-1].text.count("”")
        unfinished = quoting or not _FINISHED.search(chunk.lines[-1].text)
        self.open = chunk if unfinished and (joined or chunk.text.count(" ") > 3) else None

    def _close(self) -> None:
        self.open = None
        self.body.extend(self.waiting)
        self.waiting = []

    def _paragraphs(self, chunk: Chunk) -> list[Block]:
        drops = sorted(lower.base - upper.base for upper, lower in pairwise(chunk.lines))
        width = chunk.right - chunk.left
        blocks, texts, joint = [], [chunk.lines[0].text], PARAGRAPH
        for upper, lower in pairwise(chunk.lines):
            parting = _parting(upper, lower, width, drops[len(drops) // 4])
            if parting:
                blocks.append(Block(tidy("".join(texts)), joint=joint))
                texts, joint = [lower.text], parting
            else:
                texts[-1:] = [*self._join(texts[-1], lower.text), lower.text]
        return [block for block in (*blocks, Block(tidy("".join(texts)), joint=joint)) if block.text]

    def _join(self, upper: str, lower: str) -> tuple[str, str]:
        """The upper line and what follows it, deciding whether a hyphen at its end is the word's own."""
        if upper.endswith("\xad"):
            return upper[:-1], ""
        if _UNSPACED.fullmatch(upper[-1:] + lower[:1]) or re.search(r"\S[—–/]$", upper[-2:]):
            return upper, ""
        if not re.search(r"\w[-‐]$", upper[-2:]) or re.match(r"(?:and|or|to) ", lower):
            return upper, " "
        head, tail = upper[:-1].rpartition(" ")[2].lower().lstrip("(“\"'"), _WORD.match(lower)
        if not tail or not head[-1:].isalpha() or (lower[0].isupper() and not upper[-2].isupper()):
            return upper, ""
        rest = tail.group().lower()
        if head + rest in self.vocabulary:
            return upper[:-1], ""
        known = (
            f"{head}-{rest}" in self.vocabulary or _COMPOUND.fullmatch(f"{head}-{rest}") or "-" in head + rest
        )
        both_words = min(len(head), len(rest)) > 3 and {head, rest} <= self.vocabulary
        return (upper if known or both_words else upper[:-1]), ""

    def _table(self, rows: list[Row], flow: Flow | None = None, *, continued: bool = False) -> list[Block]:
        flow = flow or Flow()
        edges = column_edges(rows)
        grid = [[""] * len(edges) for _ in rows]
        for cells, row in zip(grid, rows, strict=True):
            column = -1
            for cell in row.cells:
                column = max(column + 1, column_of(cell, edges))  # two cells never share one
                cells[column : column + 1] = [" ".join(block.text for block in self._paragraphs(cell))]
        repeated = [tidy(cell) for cell in grid[0]] == list(self.columns)
        inherited = self.columns if continued and len(self.columns) == len(edges) and not repeated else ()
        add_grid(flow, grid, columns=inherited)
        columns = flow.blocks[-1].tags[-1].columns if flow.blocks and flow.blocks[-1].tags else ()
        self.columns = columns or self.columns
        return flow.blocks


def _key(row: Row) -> tuple[str, int]:
    text = re.sub(r"\d+", "#", row.text) if len(row.text) < 200 else row.text
    return text.strip("# "), round(row.top / 25)


def _in_margins(page: Page) -> list[Row]:
    if not page.height:
        return []
    return [
        row
        for row in page.rows
        if row.bottom < page.height * _MARGIN or row.top > page.height * (1 - _MARGIN)
    ]


def _starts_item(line: Piece) -> bool:
    mark, _, rest = line.text.partition(" ")
    return bool(rest and LIST_MARK.fullmatch(mark) and (not mark[0].isupper()) and mark not in "—–&")


def _would_fit(upper: Piece, lower: Piece, width: float) -> bool:
    """If the next word had room on this line, the writer ended the line, not the margin."""
    word = (lower.right - lower.left) * (len(lower.text.partition(" ")[0]) + 1) / len(lower.text)
    return upper.right - upper.left + word + 3 * upper.size < width


def _parting(upper: Piece, lower: Piece, width: float, leading: float) -> str:
    """What parts two lines, or "" where the first only wraps."""
    finished = _FINISHED.search(upper.text)
    spaced = lower.base - upper.base > leading * 1.25
    if upper.runs_on and not spaced and not _LABEL.match(lower.text):
        return ""
    if _starts_item(lower):
        return PARAGRAPH if spaced else LINE
    if lower.text[0].islower() and not (finished and spaced):
        return ""
    indented = 0.7 < (lower.left - upper.left) / lower.size < 5
    if spaced or (finished and (indented or _would_fit(upper, lower, width))):
        return PARAGRAPH
    return LINE if _would_fit(upper, lower, width) or len(upper.text) < 25 or _LABEL.match(lower.text) else ""
