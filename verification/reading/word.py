"""Word documents, read from their XML: python-docx leaves out notes, text boxes and insertions."""

from verification.evidence import PlaceKind
from verification.reading.flow import LINE, Block, Flow, Tag, flatten, raised
from verification.reading.formats import read_part
from verification.reading.office import Element, Package, attribute, name_of, reference
from verification.reading.part import Part
from verification.reading.tables import Cell, add_table
from verification.reading.word_markup import Numbering, Styles, character_text, value, whole

_NOTES = {"footnote": PlaceKind.FOOTNOTE, "endnote": PlaceKind.FOOTNOTE, "comment": PlaceKind.COMMENT}
_OPERATORS = {"den": "/", "sup": "^", "sub": "_"}
_LINKS = frozenset({"blip", "imagedata", "chart", "relIds", "OLEObject"})


def read_word(data: bytes, part: Part) -> None:
    part.keep(_Word(Package(data, part)).read())


class _Word:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.path = package.main
        self.styles = Styles(self._sole("styles"))
        self.numbering = Numbering(self._sole("numbering"), self.styles)
        self.notes: dict[tuple[str, str], tuple[str, Element]] = {}
        self.note_counts = dict.fromkeys(_NOTES, 0)
        self.aside = Flow()  # notes and text boxes wait here until their paragraph or table has ended
        self.table_depth = 0

    def _sole(self, kind: str) -> Element | None:
        paths = [path for path in self.package.linked(self.path, kind) if path.lower() in self.package.paths]
        with self.package.part.guarded(f"Its list of {kind}"):
            return self.package.xml(paths[0]) if paths else None
        return None

    def read(self) -> list[Block]:
        for kind in _NOTES:
            for path in self.package.linked(self.path, f"{kind}s"):
                with self.package.part.guarded(f"Its list of {kind}s"):
                    self.notes |= {(kind, attribute(n, "id")): (path, n) for n in self.package.xml(path)}
        flow = Flow()
        self._add_margin(flow, PlaceKind.HEADER)
        flow.extend(self._story(self.path, self.package.xml(self.path)))
        for kind, key in [note for note in self.notes if note[0] == "comment"]:  # replies have no anchor
            self._note(kind, key)
        flow.extend(self.aside.blocks)
        self.aside = Flow()
        self._add_margin(flow, PlaceKind.FOOTER)
        return flow.blocks

    def _add_margin(self, flow: Flow, kind: PlaceKind) -> None:
        seen = set()
        for path in self.package.linked(self.path, kind.value):
            with self.package.part.guarded(f"A {kind.value} in it"):
                blocks = self._story(path, self.package.xml(path))
                if flatten(blocks) not in seen:
                    seen.add(flatten(blocks))
                    flow.extend(blocks, Tag(kind))

    def _story(self, path: str, root: Element) -> list[Block]:
        """The body, a header, a note or a text box: each has its own paragraphs."""
        outer = self.path, self.aside, self.table_depth
        self.path, self.aside, self.table_depth = path, Flow(), 0
        try:
            flow = Flow()
            self._children(flow, root)
            self._add_aside(flow)
            return flow.blocks
        finally:
            self.path, self.aside, self.table_depth = outer

    def _children(self, flow: Flow, element: Element) -> None:
        for child in self.styles.visible_children(element):
            self._element(flow, child)

    def _element(self, flow: Flow, element: Element) -> None:
        name = name_of(element)
        if text := character_text(element):
            if text == "\n":
                flow.line_break()
            elif text.isdecimal() and value(element.getparent(), "rPr/vertAlign") == "superscript":
                flow.write(raised(text))
            else:
                flow.write(text)
        elif name == "p":
            self._paragraph(flow, element)
        elif name == "tbl":
            self._table(flow, element)
        elif name == "txbxContent":
            self.aside.extend(self._story(self.path, element))
        elif name.removesuffix("Reference") in _NOTES:
            self._note(name.removesuffix("Reference"), attribute(element, "id"))
        elif name == "altChunk":
            self._imported(self.package.links(self.path)[reference(element)].path)
        elif name == "object" and element.find("{*}OLEObject") is not None:  # its picture is only a preview
            self.package.add_linked(self.aside, self.path, element.find("{*}OLEObject"))
        elif name in _LINKS:
            self.package.add_linked(self.aside, self.path, element)
        elif name == "ddList":
            entries = element.findall("{*}listEntry")[whole(value(element, "result")) :]
            flow.write(attribute(entries[0], "val") if entries else "")
        elif name == "checkBox":
            ticked = (value(element, "checked") or value(element, "default")) in ("on", "1", "true")
            flow.write("☒ " if ticked else "☐ ")
        else:
            if name in ("docPr", "cNvPr", "shape"):
                self._describe(flow, element)
            elif name in _OPERATORS and len(element):  # without these, one half would read "12"
                flow.write(_OPERATORS[name])
            elif name == "textpath":
                self.aside.paragraph(attribute(element, "string"))
            self._children(flow, element)

    def _describe(self, flow: Flow, element: Element) -> None:
        drawing = next(element.iterancestors("{*}inline", "{*}anchor"), None)
        described = attribute(element, "descr") or attribute(element, "alt")
        outer = drawing.find("{*}docPr") if drawing is not None else None
        if name_of(element) == "cNvPr" and described in ("", attribute(outer, "descr")):
            return
        floats = drawing is not None and name_of(drawing) == "anchor"
        for text in dict.fromkeys((attribute(element, "title"), described)):
            if floats:
                self.aside.paragraph(text, Tag(PlaceKind.ALT_TEXT))
            else:
                flow.alt_text(text)

    def _paragraph(self, flow: Flow, paragraph: Element) -> None:
        joins_next = value(paragraph, "pPr/rPr/del") or value(paragraph, "pPr/rPr/moveFrom")
        label = None if joins_next else self.numbering.label(paragraph)
        if label:
            flow.write(f"{label} ")
        self._children(flow, paragraph)
        if joins_next:
            return
        following = paragraph.getnext()
        if label is not None and following is not None and value(following, "pPr/numPr"):
            flow.end(LINE)
        else:
            flow.end()
        self._add_aside(flow)

    def _add_aside(self, flow: Flow) -> None:
        if not self.table_depth and self.aside.blocks:
            flow.extend(self.aside.blocks)
            self.aside = Flow()

    def _note(self, kind: str, key: str) -> None:
        if found := self.notes.pop((kind, key), None):
            path, note = found
            self.note_counts[kind] += 1
            author = attribute(note, "author")
            label = f"Comment by {author}" if author else f"{kind.title()} {self.note_counts[kind]}"
            self.aside.extend(self._story(path, note), Tag(_NOTES[kind], label))

    def _table(self, flow: Flow, table: Element) -> None:
        self.table_depth += 1
        rows: list[list[Cell]] = []
        for row in self._within(table, "tr"):
            cells: list[Cell] = [[] for _ in range(min(whole(value(row, "trPr/gridBefore")), 63))]
            for cell in self._within(row, "tc"):
                content = Flow()
                self._children(content, cell)
                above = rows[-1][len(cells)] if rows and len(cells) < len(rows[-1]) else []
                merged = value(cell, "tcPr/vMerge") in ("on", "continue") and len(flatten(above)) < 100
                cells.append(content.blocks or (above if merged else []))
                cells += [[]] * (min(whole(value(cell, "tcPr/gridSpan")), 63) - 1)
            rows.append(cells)
        self.table_depth -= 1
        add_table(flow, rows, headed=bool(value(table, "tr/trPr/tblHeader")))
        self._add_aside(flow)

    def _within(self, element: Element, wanted: str) -> list[Element]:
        """Rows or cells, also inside content controls."""
        return [
            found
            for child in self.styles.visible_children(element)
            for found in ([child] if name_of(child) == wanted else self._within(child, wanted))
        ]

    def _imported(self, path: str) -> None:
        """A file that Word merges into the body when it opens the document."""
        outer = self.package.part
        child = outer.child(path.rpartition("/")[2])
        with outer.guarded("A part imported into it"):
            read_part(self.package.raw(path), child)
