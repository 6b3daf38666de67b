"""A draft as its reader sees it, tied back to the text as it was written."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from verification.ledger import Span


class Format(StrEnum):
    MARKDOWN = "markdown"
    TEXT = "text"
    HTML = "html"  # also WordPress block markup; a Word draft is converted when it is loaded


class BlockKind(StrEnum):
    HEADLINE = "headline"
    SUBHEADING = "subheading"
    PARAGRAPH = "paragraph"
    LIST_ITEM = "list_item"
    BLOCK_QUOTE = "block_quote"
    CAPTION = "caption"  # also alt text
    ROW = "row"


@dataclass(frozen=True, slots=True)
class Block:
    span: Span
    kind: BlockKind


@dataclass(frozen=True, slots=True)
class Sentence:
    span: Span
    text: str
    block: Block

    @property
    def is_heading(self) -> bool:
        return self.block.kind in (BlockKind.HEADLINE, BlockKind.SUBHEADING)


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    span: Span  # the link's text


class Marks(StrEnum):
    DOUBLE = "double"
    SINGLE = "single"
    BLOCK = "block"


@dataclass(frozen=True, slots=True)
class Quotation:
    """Words between one pair of quotation marks, or one block quotation."""

    span: Span  # without the marks
    marks: Marks = Marks.DOUBLE
    closed: bool = True  # false when it runs on into the next paragraph, or a mark is missing


@dataclass(frozen=True, slots=True)
class Draft:
    """All spans are in `text`: the prose without markup, with a blank line between blocks."""

    source: str
    format: Format
    text: str
    blocks: tuple[Block, ...]
    sentences: tuple[Sentence, ...]
    quotations: tuple[Quotation, ...]
    links: tuple[Link, ...]
    starts: Sequence[int]  # for each character of `text`, where it starts in `source`
    ends: Sequence[int]
    front_matter_end: int = 0  # in `source`

    def in_source(self, span: Span) -> Span:
        return Span(self.starts[span.start], self.ends[span.end - 1])
