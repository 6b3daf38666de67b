"""One file or message inside a source, and where its reader puts what it finds."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime

from verification.evidence import Document, Gap
from verification.reading import limits
from verification.reading.dates import find_dateline
from verification.reading.flow import Block, compose, tidy

ASK_AGAIN = "Ask the sender for another copy, or paste its text as a source."
SPLIT_IT = "Split it, or upload only the part that the article uses."
TYPE_IT = "Check it by eye, and paste what it says as a source."
UNLOCK_IT = "Open it with its password, save a copy without one, and upload that."


class Unreadable(Exception):
    """A part that cannot be read. The reason is written for the reporter."""

    def __init__(self, reason: str, remedy: str = ASK_AGAIN) -> None:
        super().__init__(reason)
        self.remedy = remedy


class Locked(Unreadable):
    def __init__(self) -> None:
        super().__init__("It needs a password to open.", UNLOCK_IT)


@dataclass
class Findings:
    """Everything found in one source so far, and what that has cost."""

    documents: list[Document] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    names: dict[str, int] = field(default_factory=dict)
    pictures: dict[bytes, list[Block]] = field(default_factory=dict)  # OCR text, by the picture's hash
    started: float = field(default_factory=time.monotonic)
    parts: int = 0
    unpacked_bytes: int = 0
    characters: int = 0
    wanted: str = ""  # the path of a PDF to hand back; only what leads to it is opened
    found: bytes | None = None

    def leads_to_wanted(self, path: str) -> bool:
        return self.found is None and f"{self.wanted} > ".startswith(f"{path} > ")


@dataclass(frozen=True)
class Part:
    name: str
    findings: Findings = field(default_factory=Findings)
    content_type: str = ""
    sender: str = ""
    date: datetime | None = None
    depth: int = 0

    @property
    def suffix(self) -> str:
        _, dot, suffix = self.name.rpartition(" > ")[2].rpartition(".")
        return suffix.lower() if dot else ""

    def child(self, name: str, content_type: str = "") -> "Part":
        path = f"{self.name} > {tidy(name)[:150] or 'attachment'}"
        count = self.findings.names[path] = self.findings.names.get(path, 0) + 1
        if count > 1:
            stem, dot, suffix = path.rpartition(".")
            path = f"{stem} ({count}).{suffix}" if dot and " " not in suffix else f"{path} ({count})"
        return replace(self, name=path, content_type=content_type, depth=self.depth + 1)

    def document(self, blocks: list[Block], date: datetime | None = None) -> Document:
        text, places = compose(blocks)
        return Document(self.name, text, self.sender, self.date or date or find_dateline(text), places)

    def keep(self, blocks: list[Block], date: datetime | None = None) -> None:
        self.keep_document(self.document(blocks, date))

    def keep_document(self, document: Document) -> None:
        if self.findings.characters + len(document.text) > limits.MAX_CHARACTERS:
            raise Unreadable(f"The source holds more than {limits.MAX_CHARACTERS:,} characters.", SPLIT_IT)
        self.findings.characters += len(document.text)
        if document.text.count("\ufffd") > max(3, len(document.text) // 200):
            self.gap("Some of its characters are garbled: the file is not in the encoding it declares.")
        if document.text:
            # A file comes before what is inside it, though its reader may finish with those first.
            documents = self.findings.documents
            position = len(documents)
            while position and documents[position - 1].name.startswith(f"{document.name} > "):
                position -= 1
            documents.insert(position, document)

    def gap(self, reason: str, remedy: str = ASK_AGAIN) -> None:
        self.findings.gaps.append(Gap(self.name, reason, remedy))

    def unpack(self, size: int) -> None:
        """Account for compressed bytes before they are expanded."""
        if self.findings.unpacked_bytes + size > limits.MAX_UNPACKED_BYTES:
            megabytes = limits.MAX_UNPACKED_BYTES // limits.MEGABYTE
            raise Unreadable(f"The source unpacks to more than {megabytes} MB.", SPLIT_IT)
        self.findings.unpacked_bytes += size

    def check_room(self) -> None:
        self.findings.parts += 1
        if self.depth > limits.MAX_DEPTH:
            raise Unreadable(f"It is nested more than {limits.MAX_DEPTH} files deep.", "Upload it by itself.")
        if self.findings.parts > limits.MAX_PARTS:
            raise Unreadable(f"The source holds more than {limits.MAX_PARTS:,} files.", SPLIT_IT)

    @contextmanager
    def guarded(self, what: str = "It") -> Iterator[None]:
        """Turn a failure into a gap, so that one bad part never costs the rest."""
        try:
            yield
        except Unreadable as error:
            self.gap(str(error), error.remedy)
        except MemoryError:
            self.gap(f"{what} needs more memory to read than one source may use.", SPLIT_IT)
        except Exception as error:  # parsers raise anything at all on damaged files
            detail = tidy(str(error))[:120] or type(error).__name__
            self.gap(f"{what} is damaged or in a form that could not be read ({detail}).")
