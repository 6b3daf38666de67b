"""For formats that mark only where paragraphs, cells and rows end: Rich Text and old Word."""

from verification.evidence import PlaceKind
from verification.reading.flow import Block, Flow, Tag, flatten
from verification.reading.tables import Cell, add_table


class Story:
    """The body, or one header, note or text box."""

    def __init__(self, kind: PlaceKind | None = None) -> None:
        self.kind = kind
        self.flow = Flow()  # the open paragraph or cell
        self.aside = Flow()  # waits until that paragraph or table has ended
        self._done = Flow()
        self._rows: list[list[Cell]] = [[]]
        self._margins: dict[str, tuple[PlaceKind, list[Block]]] = {}
        self._notes = 0

    def write(self, text: str) -> None:
        self.flow.write(text)

    def end_paragraph(self, *, in_table: bool = False) -> None:
        self.flow.end()
        if in_table:
            return
        add_table(self._done, self._rows)
        self._done.extend(self.flow.blocks)
        self._done.extend(self.aside.blocks)
        self.flow, self.aside, self._rows = Flow(), Flow(), [[]]

    def end_cell(self) -> None:
        self._rows[-1].append(self.flow.blocks)
        self.flow = Flow()

    def end_row(self) -> None:
        self._rows.append([])

    def add_aside(self, story: "Story") -> None:
        blocks = story.finish()
        if story.kind in (PlaceKind.HEADER, PlaceKind.FOOTER):
            self._margins.setdefault(flatten(blocks), (story.kind, blocks))
        elif story.kind:
            self._notes += story.kind is PlaceKind.FOOTNOTE
            label = f"Footnote {self._notes}" if story.kind is PlaceKind.FOOTNOTE else "Comment"
            self.aside.extend(blocks, Tag(story.kind, label))
        else:
            self.aside.extend(blocks)

    def finish(self) -> list[Block]:
        self.end_paragraph()
        headers = Flow()
        for kind, blocks in self._margins.values():
            (headers if kind is PlaceKind.HEADER else self._done).extend(blocks, Tag(kind))
        return headers.blocks + self._done.blocks
