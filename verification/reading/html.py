"""HTML: all the text a reader sees, with its block boundaries, tables and alt text."""

import base64
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice

import bs4
from bs4.dammit import EncodingDetector
from bs4.element import PreformattedString

from verification.evidence import PlaceKind
from verification.reading.characters import charset_of, decode
from verification.reading.dates import parse_date
from verification.reading.flow import LINE, Flow, Tag, flatten, raised, tidy
from verification.reading.part import Part
from verification.reading.pictures import picture_text
from verification.reading.plain import add_plain
from verification.reading.tables import Cell, add_table
from verification.reading.visibility import Look, Visibility

_PARAGRAPHS = frozenset(
    """address article aside blockquote body caption center details dl fieldset figcaption figure footer form
    h1 h2 h3 h4 h5 h6 header hr legend main menu nav ol p section summary td textarea th ul""".split()  # noqa: SIM905
)
_LINES = frozenset({"div", "li", "dt", "dd", "option", "tr", "text"})
_SPACED = frozenset({"button", "label", "select", "time", "img", "svg"})
_SECTIONS = frozenset({"article", "main", "blockquote", "section"})
_PLACES = {"header": PlaceKind.HEADER, "footer": PlaceKind.FOOTER}
_PUBLISHED = re.compile(r"(?i)published|pub_?date|^(?:dc\.|dcterms\.)?(?:date|issued|date\.issued)$")
_LINKED_DATA_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_FILE_NAME = re.compile(r"(?i)\S+\.(?:png|jpe?g|gif|webp|svg)(?:@\S+)?|(?:cid:|https?://)\S+")
_MAX_SPAN = 200


def read_html(data: bytes, part: Part) -> None:
    page = load_html(data, part.content_type)
    flow = Flow()
    if page.title and not page.title.find_parent("svg"):
        flow.paragraph(page.title.get_text(), Tag(PlaceKind.HEADER, "Page title"))
    titled = len(flow.blocks)
    add_html(flow, page, part)
    shown = len(flatten(flow.blocks[titled:]))
    # The text is withheld, since nobody may ever see it; but pages also hide it until a script has run.
    if not shown or (page.find("script") and len(tidy(page.get_text(" "))) > 1000 + 5 * shown):
        part.gap(
            "Little or none of its text shows without a browser.", "Print the page to PDF, and add that."
        )
    part.keep(flow.blocks, _published(page))


def load_html(data: bytes, content_type: str = "") -> bs4.BeautifulSoup:
    in_page = EncodingDetector.find_declared_encoding(data[:20_000], True, search_entire_document=True) or ""
    # A label that could be read as ASCII was not written in UTF-16.
    return parse_html(decode(data, charset_of(content_type) or in_page.replace("utf-16", "utf-8")))


def parse_html(markup: str) -> bs4.BeautifulSoup:
    # Browsers show what follows a closing tag, where mailing lists add their text; lxml drops it.
    markup = re.sub(r"(?i)</(?:html|body)\s*>|\0", "", markup)
    with warnings.catch_warnings(action="ignore"):
        return bs4.BeautifulSoup(markup, "lxml", huge_tree=True)


def add_html(flow: Flow, page: bs4.BeautifulSoup, part: Part) -> None:
    _Walk(flow, page, part).run()


def _published(page: bs4.BeautifulSoup) -> datetime | None:
    written = [
        str(element.get("content") or element.get("datetime") or "")
        for element in page.find_all(["meta", "time"])
        if any(_PUBLISHED.search(str(element.get(key, ""))) for key in ("property", "name", "itemprop"))
    ]
    for script in page.find_all("script", type="application/ld+json"):
        written += _LINKED_DATA_DATE.findall(script.string or "")
    return next(filter(None, map(parse_date, written)), None)


@dataclass
class _Table:
    rows: list[list[Cell]] = field(default_factory=list)
    hanging: dict[int, tuple[int, Cell]] = field(default_factory=dict)  # column: last row, cell
    headed: bool = True

    def add(self, cell: Cell, element: bs4.Tag) -> None:
        if not self.rows:
            self.rows.append([])
        row = self.rows[-1]
        while (above := self.hanging.get(len(row))) and above[0] >= len(self.rows):
            row.append(above[1])
        if len(self.rows) == 1 and cell and element.name != "th":
            self.headed = False
        for content in [cell] + [[]] * (_span(element, "colspan") - 1):
            if (depth := _span(element, "rowspan")) > 1:
                label = content if sum(len(block.text) for block in content) < 100 else []
                self.hanging[len(row)] = (len(self.rows) + depth - 1, label)
            row.append(content)


def _span(cell: bs4.Tag, attribute: str) -> int:
    written = str(cell.get(attribute, ""))[:4]
    return min(max(int(written), 1), _MAX_SPAN) if written.isdecimal() else 1


class _Walk:
    """Keeps its own stack, since unclosed tags nest old pages deeper than Python recurses."""

    def __init__(self, flow: Flow, page: bs4.BeautifulSoup, part: Part) -> None:
        self.flow = flow
        self.part = part
        self.visibility = Visibility(page)
        self.tables: list[_Table] = []
        self.numbers: dict[int, int] = {}
        self.todo: list[tuple[bs4.PageElement, Look] | Callable[[], object]] = [(page, self.visibility.page)]

    def run(self) -> None:
        while self.todo:
            step = self.todo.pop()
            if callable(step):
                step()
                continue
            node, inherited = step
            if isinstance(node, bs4.Tag):
                look = self.visibility.look(node, inherited)
                if look and self._enter(node, look):
                    self.todo += [(child, look) for child in reversed(node.contents)]
            elif not isinstance(node, PreformattedString) and (inherited.shows_text or str(node).isspace()):
                self.flow.write(str(node))
        self.flow.end()

    def _enter(self, element: bs4.Tag, look: Look) -> bool:
        """Start an element, and say whether to go on into it."""
        name = element.name
        if name == "br":
            self.flow.line_break()
        elif name in ("img", "area", "input") and not look.invisible:
            self._picture_or_field(element)
        elif name == "noscript":  # its pictures are those that a script would have loaded
            self.todo += [(picture, look) for picture in reversed(element.find_all("img"))]
            return False
        elif name == "sup" and look.shows_text and (element.string or "").strip().isdecimal():
            self.flow.write(raised(element.get_text().strip()))
            return False
        elif name == "pre" and look.shows_text and not element.find(self._is_special):
            add_plain(self.flow, element.get_text())
            return False
        elif name == "table":
            self.tables.append(_Table())
            self.todo.append(self._end_table)
        elif name == "tr" and self.tables:
            self.tables[-1].rows.append([])
        elif name in ("td", "th") and self.tables:
            outer, self.flow = self.flow, Flow()
            self.todo.append(lambda: self._end_cell(element, outer))
        else:
            self._bound(element)
        return True

    def _is_special(self, element: bs4.Tag) -> bool:
        return element.name in ("br", "img") or self.visibility.hides(element)

    def _bound(self, element: bs4.Tag) -> None:
        name, flow = element.name, self.flow
        if name in _PARAGRAPHS or name in ("pre", "table"):
            flow.end()
            self.todo.append(flow.end)
        elif name in _LINES:
            # Mail programs write a div for each line; pages, one for each paragraph.
            end = flow.end if name == "div" and len(element.string or "") > 130 else lambda: flow.end(LINE)
            end()
            self.todo.append(end)
        elif name in _SPACED or _touches_sibling(element):
            flow.write(" ")
            if name in _SPACED:
                self.todo.append(lambda: flow.write(" "))
        elif name == "q":
            flow.write("“")
            self.todo.append(lambda: flow.write("”"))
        if name == "li" and element.parent and element.parent.name == "ol":
            start = str(element.parent.get("start", "1"))[:6]
            number = self.numbers.get(id(element.parent), int(start) if start.isdecimal() else 1)
            self.numbers[id(element.parent)] = number + 1
            if not element.find("p", recursive=False):
                flow.write(f"{number}. ")
        if kind := _place_of(element):
            flow.open(Tag(kind))
            self.todo.append(flow.close)

    def _picture_or_field(self, element: bs4.Tag) -> None:
        if element.name == "input" and element.get("type", "text") in ("text", "submit", "button", "number"):
            self.flow.write(f" {element.get('value', '')} ")
        alt = tidy(str(element.get("alt") or (element.name == "img" and element.get("title")) or ""))
        self.flow.write(" ")
        if not _FILE_NAME.fullmatch(alt):
            self.flow.alt_text(alt)
        kind, _, encoded = str(element.get("src", "")).partition(";base64,")
        if encoded and kind.startswith("data:image/") and len(encoded) > 2000 and "svg" not in kind:
            with self.part.guarded("A picture in it"):
                self.flow.extend(picture_text(base64.b64decode(encoded + "=="), self.part))

    def _end_cell(self, element: bs4.Tag, outer: Flow) -> None:
        self.tables[-1].add(self.flow.blocks, element)
        self.flow = outer

    def _end_table(self) -> None:
        table = self.tables.pop()
        add_table(self.flow, table.rows, headed=table.headed)


def _touches_sibling(element: bs4.Tag) -> bool:
    """Links or styled boxes written back to back are set apart by a stylesheet that we do not have."""
    before = element.previous_sibling
    if not isinstance(before, bs4.Tag) or element.name not in ("a", "span"):
        return False
    if element.name == "a":
        return before.name == "a" and before.get("href") != element.get("href")
    left, right = (before.string or "")[-2:], (element.string or "")[:1]
    return bool(element.get("class")) and len(left) == 2 and left.islower() and right.isupper()


def _place_of(element: bs4.Tag) -> PlaceKind | None:
    classes = element.get_attribute_list("class")
    if element.name == "blockquote" and (element.get("type") == "cite" or "gmail_quote" in classes):
        return PlaceKind.QUOTED_REPLY
    if "footnotes" in classes or element.get("role") in ("doc-footnote", "doc-endnotes"):
        return PlaceKind.FOOTNOTE
    if element.get("id") == "comments" or "comment-list" in classes or "commentlist" in classes:
        return PlaceKind.COMMENT
    if element.name in _PLACES and _SECTIONS.isdisjoint(
        parent.name for parent in islice(element.parents, 20)
    ):
        return _PLACES[element.name]
    return None
