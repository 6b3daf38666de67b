"""What a draft is checked against: documents, the gaps in them, and cited pages."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class PlaceKind(StrEnum):
    PAGE = "page"  # also a slide or a sheet
    ROW = "row"
    HEADER = "header"
    FOOTER = "footer"
    FOOTNOTE = "footnote"  # also endnotes and speaker's notes
    COMMENT = "comment"
    ALT_TEXT = "alt_text"
    QUOTED_REPLY = "quoted_reply"
    OCR = "ocr"


@dataclass(frozen=True, slots=True)
class Place:
    """A labelled stretch of a document's text. Places may overlap.

    A table row is one line with " | " between its cells; `columns` holds the heading of each
    cell and `label` the table's title or units, if it has any.
    """

    start: int
    end: int
    kind: PlaceKind
    label: str = ""
    columns: tuple[str, ...] = ()
    number: int | None = None  # of a page, from 1


class Origin(StrEnum):
    SOURCE = "source"
    CITED_PAGE = "cited_page"
    AUTHOR_NOTES = "author_notes"
    BRIEF = "brief"
    STANDING_FACTS = "standing_facts"


@dataclass(frozen=True, slots=True)
class Document:
    """One message, attachment or page, whole.

    A blank line ends a paragraph. A single line break ends a list item or a row, or is only a wrap.
    """

    name: str  # its path inside the original: "release.eml > facts.pdf"
    text: str
    sender: str = ""  # an attachment has its message's sender and date
    date: datetime | None = None
    places: tuple[Place, ...] = ()
    origin: Origin = Origin.SOURCE
    key: str = ""  # the caller's own identifier, handed back in excerpts
    url: str = ""
    off_the_record: bool = False
    superseded: bool = False

    def places_at(self, start: int, end: int) -> list[Place]:
        return [place for place in self.places if place.start < end and start < place.end]


@dataclass(frozen=True, slots=True)
class Gap:
    """A part of the evidence that was not read."""

    document: str
    reason: str
    remedy: str = ""


@dataclass(frozen=True, slots=True)
class Reading:
    documents: tuple[Document, ...] = ()
    gaps: tuple[Gap, ...] = ()


class Outcome(StrEnum):
    WHOLE = "whole"
    PARTIAL = "partial"  # a cap, the deadline or a paywall cut it short
    NOT_RETRIEVED = "not_retrieved"  # blocked, challenged, timed out, or we are offline
    DEAD = "dead"  # 404 or 410
    REFUSED = "refused"  # malformed, or not a public address
    NO_SUCH_DOMAIN = "no_such_domain"


@dataclass(frozen=True, slots=True)
class CitedPage:
    """A link's snapshot."""

    url: str
    outcome: Outcome
    detail: str = ""
    fetched_at: datetime | None = None
    reading: Reading = Reading()


@dataclass(frozen=True, slots=True)
class Evidence:
    documents: tuple[Document, ...] = ()
    gaps: tuple[Gap, ...] = ()
    pages: tuple[CitedPage, ...] = ()
