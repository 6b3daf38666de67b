"""What Word, PowerPoint and Excel files share: a zip of XML parts, with pictures, charts and objects."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from verification.reading.flow import Flow
from verification.reading.formats import read_part
from verification.reading.part import Part
from verification.reading.pictures import picture_text
from verification.reading.tables import add_grid

Element: TypeAlias = etree._Element


def parse_xml(data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(data, parser)


def name_of(element: Element) -> str:
    """The tag without its namespace, which differs between the strict and the usual standard."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element | None, name: str) -> str:
    items = element.items() if element is not None else ()
    return next((str(value) for key, value in items if key.rpartition("}")[2] == name), "")


def reference(element: Element) -> str:
    """The id of the part that an element points to."""
    wanted = ("relationships}id", "relationships}embed", "relationships}dm", "relationships}link")
    return next((str(value) for key, value in element.items() if key.endswith(wanted)), "")


def drawn_paragraphs(element: Element) -> Iterator[str]:
    for paragraph in element.iter("{*}p"):
        yield "".join(node.text or " " for node in paragraph.iter("{*}t", "{*}br"))


@dataclass(frozen=True, slots=True)
class Link:
    kind: str  # "image", "header", "chart"
    path: str


class Package:
    def __init__(self, data: bytes, part: Part) -> None:
        self.part = part
        self.archive = zipfile.ZipFile(io.BytesIO(data))
        self.paths = {name.lower().replace("\\", "/"): name for name in self.archive.namelist()}
        self._links: dict[str, dict[str, Link]] = {}
        self._opened: set[str] = set()
        part.unpack(sum(entry.file_size for entry in self.archive.infolist()))

    def raw(self, path: str) -> bytes:
        return self.archive.read(self.paths.get(path.lower(), path))

    def xml(self, path: str) -> Element:
        return parse_xml(self.raw(path))

    def links(self, path: str) -> dict[str, Link]:
        if path not in self._links:
            folder, name = posixpath.split(path)
            listing = posixpath.join(folder, "_rels", f"{name}.rels")
            self._links[path] = {
                attribute(link, "Id"): Link(
                    attribute(link, "Type").rpartition("/")[2],
                    posixpath.normpath(posixpath.join("/", folder, unquote(attribute(link, "Target"))))[1:],
                )
                for link in (self.xml(listing) if listing.lower() in self.paths else ())
                if attribute(link, "TargetMode") != "External"
            }
        return self._links[path]

    def linked(self, path: str, *kinds: str) -> list[str]:
        return [link.path for link in self.links(path).values() if link.kind in kinds]

    @property
    def main(self) -> str:
        return self.linked("", "officeDocument")[0]

    def add_linked(self, flow: Flow, path: str, element: Element) -> None:
        """Add the picture, chart, diagram or object that an element of the part at `path` points to."""
        if link := self.links(path).get(reference(element)):
            self.add(flow, link)

    def add(self, flow: Flow, link: Link) -> None:
        if link.path in self._opened:
            return
        self._opened.add(link.path)
        name = posixpath.basename(link.path)
        with self.part.guarded(f"Its part {name}"):
            if link.kind == "image" and link.path.lower() in self.paths:
                flow.extend(picture_text(self.raw(link.path), self.part))
            elif link.kind in ("chart", "chartEx"):
                _add_chart(flow, self.xml(link.path))
            elif link.kind == "diagramData":
                for paragraph in drawn_paragraphs(self.xml(link.path)):
                    flow.paragraph(paragraph)
            elif link.kind in ("oleObject", "package", "video", "audio"):
                read_part(self.raw(link.path), self.part.child(name))


def _add_chart(flow: Flow, chart: Element) -> None:
    """A chart's titles, and the values it draws as a table."""
    for paragraph in drawn_paragraphs(chart):
        flow.paragraph(paragraph)
    headings, columns = [""], []
    labels: dict[str, str] = {}
    for series in chart.iter("{*}ser", "{*}data"):
        headings.append(" ".join(value.text or "" for value in series.iterfind("{*}tx//{*}v")))
        labels |= _points(series, "cat", "xVal", "strDim")
        columns.append(_points(series, "val", "yVal", "numDim"))
    indexes = dict.fromkeys(index for column in columns for index in column)
    rows = [[labels.get(index, ""), *(column.get(index, "") for column in columns)] for index in indexes]
    add_grid(flow, [headings, *rows], headed=any(headings))


def _points(series: Element, *names: str) -> dict[str, str]:
    points: dict[str, str] = {}
    for values in series.iterchildren(*(f"{{*}}{name}" for name in names)):
        code = values.findtext(".//{*}formatCode") or ""
        for point in values.iter("{*}pt"):
            points.setdefault(attribute(point, "idx"), _shown("".join(point.itertext()).strip(), code))
    return points


def _shown(value: str, code: str) -> str:
    try:
        number = float(value)
        if "yy" in code.lower():
            return (date(1899, 12, 30) + timedelta(days=number)).isoformat()
    except (ValueError, OverflowError):
        return value
    return f"{number * 100:.10g}%" if "%" in code else f"{number:.12g}"
