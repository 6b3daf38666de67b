"""Checks a draft on disk against sources on disk."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from verification.brief import Brief, parse_brief
from verification.check import check
from verification.draft import load_draft
from verification.draft.model import Draft
from verification.errors import UnusableInput
from verification.evidence import Evidence, Reading
from verification.judges import choose_judge
from verification.judges.protocol import Judge, Progress, no_progress
from verification.ledger import Ledger
from verification.links import LinkSettings, cite
from verification.policy import Policy
from verification.reading import MAX_SOURCE_BYTES, read_capped
from verification.reading.characters import decode
from verification.terms import apply_stated_terms

FilePath = str | PathLike[str]


def check_files(
    article: FilePath,
    sources: Iterable[FilePath] = (),
    *,
    judge: Judge | None = None,
    links: LinkSettings | None = None,
    policy: Policy | None = None,
    brief: Brief | None = None,
    drafter: str = "",
    progress: Progress = no_progress,
) -> Ledger:
    """Raises UnusableInput or JudgeUnavailable. The judge and link settings default to the environment's."""
    links = links or LinkSettings.from_environment()
    checker = FileChecker(judge or choose_judge(None, offline=links.offline), links, policy, progress)
    return checker.check(article, sources, brief=brief, drafter=drafter).ledger


@dataclass(frozen=True, slots=True)
class Checked:
    draft: Draft
    evidence: Evidence
    ledger: Ledger


class FileChecker:
    """Checks any number of articles, reading each source once."""

    def __init__(
        self,
        judge: Judge,
        links: LinkSettings,
        policy: Policy | None = None,
        progress: Progress = no_progress,
    ) -> None:
        self.judge = judge
        self.links = links
        self.policy = policy
        self.progress = progress
        self._readings: dict[Path, Reading] = {}

    def check(
        self, article: FilePath, sources: Iterable[FilePath], *, brief: Brief | None = None, drafter: str = ""
    ) -> Checked:
        draft = read_draft(article)
        evidence = self.evidence_for(draft, sources)
        ledger = check(
            draft,
            evidence,
            self.judge,
            policy=self.policy,
            brief=brief,
            drafter=drafter,
            progress=self.progress,
        )
        return Checked(draft, evidence, ledger)

    def evidence_for(self, draft: Draft, sources: Iterable[FilePath]) -> Evidence:
        paths = {Path(source).absolute(): source for source in sources}
        for done, (path, source) in enumerate(paths.items()):
            if path not in self._readings:
                self.progress("Reading sources", done, len(paths))
                self._readings[path] = read_source(source)
        readings = [self._readings[path] for path in paths]
        return Evidence(
            documents=tuple(document for reading in readings for document in reading.documents),
            gaps=tuple(gap for reading in readings for gap in reading.gaps),
            pages=cite((link.url for link in draft.links), self.links, self.progress),
        )


def read_draft(path: FilePath) -> Draft:
    return load_draft(read_bytes(path), Path(path).name)


def read_source(path: FilePath) -> Reading:
    """Exactly what a check sees of this file. With no person to ask, its own stated terms apply."""
    reading = read_capped(read_bytes(path), Path(path).name)
    return Reading(apply_stated_terms(reading.documents), reading.gaps)


def read_brief(path: FilePath) -> Brief:
    return parse_brief(read_text(path))


def read_text(path: FilePath) -> str:
    data = read_bytes(path)
    if len(data) > MAX_SOURCE_BYTES:
        raise UnusableInput(f"{path} is larger than {MAX_SOURCE_BYTES:,} bytes.")
    return decode(data)


def read_bytes(path: FilePath) -> bytes:
    """Stops one byte past the limit, which is enough for whoever reads them to refuse the file."""
    try:
        with open(path, "rb") as file:
            return file.read(MAX_SOURCE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise UnusableInput(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None
