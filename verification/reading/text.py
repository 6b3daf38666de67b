"""Text files: notes, pasted messages, Markdown, CSV and calendar invitations."""

import csv
import io
import re
from collections import Counter

from verification.evidence import PlaceKind
from verification.reading.characters import charset_of, decode
from verification.reading.dates import parse_date
from verification.reading.flow import Flow, Tag
from verification.reading.part import Part
from verification.reading.plain import add_plain
from verification.reading.tables import add_grid
from verification.reading.threads import ATTRIBUTION, keep_thread

_FRONT_MATTER = re.compile(r"\A---\r?\n(\w+:.*?)\n---\r?\n", re.DOTALL)
_FRONT_DATE = re.compile(r"(?im)^(?:date|pub\w*|created): *['\"]?([^'\"\n]+)")
_FENCE = re.compile(r"(?m)^```\w*\s*\n?")
_DELIMITER_HINT = re.compile(r"\A\"?sep=(.)\"?\r?\n")


def read_text(data: bytes, part: Part) -> None:
    text = decode(data, charset_of(part.content_type))
    flow = Flow()
    add_plain(flow, text, replies=bool(ATTRIBUTION.search(text)))
    keep_thread(part.document(flow.blocks), part)


def read_markdown(data: bytes, part: Part) -> None:
    from markdown_it import MarkdownIt

    from verification.reading.html import add_html, parse_html

    text = decode(data, charset_of(part.content_type))
    flow, date = Flow(), None
    if front_matter := _FRONT_MATTER.match(text):
        fields = Flow()
        add_plain(fields, front_matter[1])
        flow.extend(fields.blocks, Tag(PlaceKind.HEADER, "Front matter"))
        date = next(filter(None, map(parse_date, _FRONT_DATE.findall(front_matter[1]))), None)
        text = text[front_matter.end() :]
    markdown = MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100}).enable(
        ["table", "strikethrough"]
    )
    add_html(flow, parse_html(markdown.render(text)), part)
    keep_thread(part.document(flow.blocks, date), part)


def read_csv(data: bytes, part: Part) -> None:
    text = decode(data, charset_of(part.content_type))
    text = _FENCE.sub("", text)
    if hint := _DELIMITER_HINT.match(text):
        text = text[hint.end() :]
    delimiter = hint[1] if hint else max(",;\t|", key=lambda mark: _regularity(text[:20_000], mark))
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    flow = Flow()
    add_grid(flow, _rows(text, delimiter))
    part.keep(flow.blocks)


def _rows(text: str, delimiter: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True))


def _regularity(sample: str, delimiter: str) -> tuple[int, int]:
    """How many rows share a width. Unlike csv.Sniffer, this is not thrown by titles above the table."""
    widths = Counter(len(row) for row in _rows(sample, delimiter) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
