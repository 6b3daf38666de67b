"""The result of a check: one entry for each claim."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from verification.evidence import Document, Gap, Origin, PlaceKind


class Span(NamedTuple):
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Verdict(StrEnum):
    CONFIRMED = "confirmed"
    INACCURATE = "inaccurate"
    UNSUPPORTED = "unsupported"
    MISQUOTATION = "misquotation"
    CONFLICTING = "conflicting"
    INCOMPLETE = "incomplete"
    UNVERIFIABLE = "unverifiable"
    FABRICATED_LINK = "fabricated_link"
    BREACH = "breach"
    ASSERTS_NOTHING = "asserts_nothing"


class Severity(StrEnum):
    NONE = "none"
    MINOR = "minor"
    BLOCKING = "blocking"


class Kind(StrEnum):
    STATEMENT = "statement"
    QUOTATION = "quotation"
    FIGURE = "figure"
    DATE = "date"
    NAME = "name"
    ATTRIBUTION = "attribution"
    IDENTIFIER = "identifier"
    LINK = "link"
    BRIEF = "brief"
    TERMS = "terms"


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A located stretch of evidence."""

    document: str
    start: int
    end: int
    text: str
    key: str = ""
    origin: Origin = Origin.SOURCE
    sender: str = ""
    date: str = ""  # ISO 8601
    place: str = ""  # "page 3, footnote"
    ocr: bool = False
    off_the_record: bool = False

    @classmethod
    def of(cls, document: Document, start: int, end: int) -> "Excerpt":
        places = document.places_at(start, end)
        labels = (
            f"page {place.number}" if place.number else place.kind.replace("_", " ") for place in places
        )
        return cls(
            document=document.name,
            start=start,
            end=end,
            text=document.text[start:end],
            key=document.key,
            origin=document.origin,
            sender=document.sender,
            date=document.date.isoformat() if document.date else "",
            place=", ".join(dict.fromkeys(labels)),
            ocr=any(place.kind is PlaceKind.OCR for place in places),
            off_the_record=document.off_the_record,
        )


@dataclass(frozen=True, slots=True)
class Fix:
    """The smallest change the evidence supports. `span` is in the draft's prose."""

    span: Span
    replacement: str


@dataclass(frozen=True, slots=True)
class Entry:
    """One claim and its verdict. Spans are in the draft's prose, `Draft.text`."""

    span: Span
    kind: Kind
    verdict: Verdict
    severity: Severity
    reason: str
    decided_by: str  # "rule:quotation", "judge:local"
    evidence: tuple[Excerpt, ...] = ()
    focus: Span | None = None  # the words at issue
    working: str = ""  # how a figure or date was derived, or the words a quotation omits
    fix: Fix | None = None
    nothing_found: bool = False  # finding failed, not judging: `evidence` is only the nearest passage
    inferred: bool = False  # the rule had to infer which of the source's values the claim is about
    overrode: str = ""
    score: float | None = None  # the local judge's calibrated chance that the claim is faithful
    # The check fills in the rest.
    start: int = 0  # offsets into the draft as it was written, `Draft.source`
    end: int = 0
    text: str = ""
    fingerprint: str = ""  # equal while the claim, its context, verdict and evidence are unchanged

    @property
    def blocking(self) -> bool:
        return self.severity is Severity.BLOCKING


@dataclass(frozen=True, slots=True)
class Usage:
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0.0  # US dollars


@dataclass(frozen=True, slots=True)
class Ledger:
    entries: tuple[Entry, ...]
    gaps: tuple[Gap, ...] = ()
    searched: tuple[str, ...] = ()  # the name of every document
    judge: str = ""
    model: str = ""
    prompt_version: str = ""
    rules_version: str = ""
    policy: str = ""
    usage: Usage = Usage()
    seconds: dict[str, float] = field(default_factory=dict)  # by step
    trace: list[dict[str, Any]] = field(default_factory=list)  # what the judge was shown, and answered
    memo: dict[str, str] = field(default_factory=dict)  # judge's work that a re-check may reuse

    @property
    def blockers(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.blocking]

    @property
    def status(self) -> str:
        return "held" if self.blockers else "passed"
