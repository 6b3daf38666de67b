"""OpenDocument text, spreadsheets and slides."""

from verification.evidence import PlaceKind
from verification.reading.flow import Block, Flow, Tag, flatten
from verification.reading.formats import read_part
from verification.reading.office import Element, Package, attribute, name_of
from verification.reading.opendocument_colours import Colours
from verification.reading.part import Locked, Part
from verification.reading.pictures import picture_text
from verification.reading.tables import Cell, add_grid, add_table
from verification.reading.word_markup import whole

_UNSEEN = frozenset(
    {"tracked-changes", "note-citation", "creator", "creator-initials", "page-number", "forms", "binary-data"}
)
_ASIDES = {
    "note": (PlaceKind.FOOTNOTE, "Footnote"),
    "notes": (PlaceKind.FOOTNOTE, "Speaker's notes"),
    "annotation": (PlaceKind.COMMENT, "Comment"),
}
_MAX_REPEATS = 256  # sheets repeat their last cell and row to the edge of the grid


def read_opendocument(data: bytes, part: Part) -> None:
    package = Package(data, part)
    if b"encryption-data" in package.raw("META-INF/manifest.xml"):
        raise Locked
    part.keep(_Document(package, "").read())


class _Document:
    def __init__(self, package: Package, folder: str) -> None:
        self.package = package
        self.content = package.xml(f"{folder}content.xml")
        self.styles = (
            package.xml(f"{folder}styles.xml") if f"{folder}styles.xml".lower() in package.paths else None
        )
        self.hidden = {
            attribute(style, "name")
            for root in (self.content, self.styles)
            if root is not None
            for style in root.iter("{*}style")
            if any(attribute(properties, "display") in ("none", "false") for properties in style)
        }
        self.colours = Colours(*(root for root in (self.content, self.styles) if root is not None))
        self.column_style = ""
        self.aside = Flow()
        self.pages = 0

    def read(self) -> list[Block]:
        flow = Flow()
        self._add_margins(flow, PlaceKind.HEADER)
        flow.extend(self._story(self.content.find("{*}body")))
        self._add_margins(flow, PlaceKind.FOOTER)
        return flow.blocks

    def _add_margins(self, flow: Flow, kind: PlaceKind) -> None:
        is_sheet = self.content.find("{*}body/{*}spreadsheet") is not None
        for margin in self.styles.iterfind(".//{*}master-page/*") if self.styles is not None else ():
            # A spreadsheet's stock margins hold only fields: the sheet's name, the date, the page.
            stock = is_sheet and next(margin.iter("{*}sheet-name", "{*}page-number"), None) is not None
            if name_of(margin).startswith(kind.value) and not stock and not self._hides(margin):
                flow.extend(self._story(margin), Tag(kind))
        for declared in self.content.iter(f"{{*}}{kind.value}-decl"):
            flow.paragraph(declared.text or "", Tag(kind))

    def _story(self, element: Element) -> list[Block]:
        outer, self.aside = self.aside, Flow()
        flow = Flow()
        self._children(flow, element)
        flow.extend(self.aside.blocks)
        self.aside = outer
        return flow.blocks

    def _hides(self, element: Element) -> bool:
        return (
            name_of(element) in _UNSEEN
            or (name_of(element) == "date" and "purl.org" in element.tag)
            or attribute(element, "style-name") in self.hidden
            or attribute(element, "display") in ("none", "false")
            or attribute(element, "visibility") in ("collapse", "filter")
        )

    def _children(self, flow: Flow, element: Element) -> None:
        white = self.colours.hides_text_in(element, self.column_style)
        flow.write(" " if white else element.text or "")
        for child in element:
            if not self._hides(child):
                self._element(flow, child)
            flow.write(" " if white else child.tail or "")

    def _element(self, flow: Flow, element: Element) -> None:
        name = name_of(element)
        if name in ("s", "tab"):
            flow.write(" ")
        elif name == "line-break":
            flow.line_break()
        elif name in _ASIDES:
            self.aside.extend(self._story(element), Tag(*_ASIDES[name]))
        elif name in ("text-box", "custom-shape"):
            self.aside.extend(self._story(element))
        elif name in ("title", "desc") and "svg" in element.tag:
            flow.alt_text(element.text or "")
        elif name in ("image", "object", "object-ole"):
            self._embedded(element)
        elif name == "page" or (name == "table" and name_of(element.getparent()) == "spreadsheet"):
            self._page(flow, element)
        elif name == "table":
            self._table(flow, element)
        else:
            self._children(flow, element)
            if name in ("p", "h"):
                flow.end()
            if name in ("p", "h", "frame") and next(element.iterancestors("{*}table", "{*}p"), None) is None:
                flow.extend(self.aside.blocks)
                self.aside = Flow()

    def _page(self, flow: Flow, element: Element) -> None:
        self.pages += 1
        label, page = f"Slide {self.pages}", Flow()
        if name_of(element) == "page":
            page.extend(self._story(element))
        else:
            label = f"Sheet {attribute(element, 'name')}"
            page.paragraph(attribute(element, "name"))
            self._table(page, element)
            for shapes in element.iterchildren("{*}shapes"):
                page.extend(self._story(shapes))
        flow.extend(page.blocks, Tag(PlaceKind.PAGE, label, number=self.pages))

    def _table(self, flow: Flow, table: Element) -> None:
        rows: list[list[Cell]] = []
        columns = [
            (self._hides(column), attribute(column, "default-cell-style-name"))
            for column in table.iter("{*}table-column")
            if next(column.iterancestors("{*}table")) is table
            for _ in range(_repeats(column, "columns"))
        ]
        for row in table.iter("{*}table-row"):
            if self._hides(row) or next(row.iterancestors("{*}table")) is not table:
                continue
            cells: list[Cell] = []
            for cell in row:
                content = Flow()
                self.column_style = columns[len(cells)][1] if len(cells) < len(columns) else ""
                self._children(content, cell)
                cells += [content.blocks] * _repeats(cell, "columns")
            cells = [cell for at, cell in enumerate(cells) if at >= len(columns) or not columns[at][0]]
            while cells and not cells[-1]:
                cells.pop()
            rows += [cells] * (_repeats(row, "rows") if cells else 1)
        if name_of(table.getparent()) == "spreadsheet":
            add_grid(flow, [[flatten(cell) for cell in row] for row in rows])
        else:
            add_table(flow, rows)
        if next(table.iterancestors("{*}table"), None) is None:
            flow.extend(self.aside.blocks)
            self.aside = Flow()

    def _embedded(self, element: Element) -> None:
        path = attribute(element, "href").removeprefix("./").rstrip("/")
        package, part = self.package, self.package.part
        with part.guarded(f"Its part {path}"):
            if f"{path}/content.xml".lower() in package.paths:
                part.check_room()
                self.aside.extend(_Document(package, f"{path}/").read())
            elif path.lower() in package.paths and name_of(element) != "image":
                read_part(package.raw(path), part.child(path))
            # A picture that follows another element only stands in for it.
            elif path.lower() in package.paths and element.getprevious() is None:
                self.aside.extend(picture_text(package.raw(path), part))


def _repeats(element: Element, what: str) -> int:
    return min(whole(attribute(element, f"number-{what}-repeated")) or 1, _MAX_REPEATS)
