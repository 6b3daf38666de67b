"""Checks a draft on disk against sources on disk."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from verification.brief import Brief, parse_brief
from verification.check import check
from verification.draft import load_draft
from verification.draft.model import Draft
from verification.evidence import Evidence, Reading
from verification.judges import choose_judge
from verification.judges.protocol import Judge, Progress, no_progress
from verification.ledger import Ledger
from verification.links import LinkSettings, cite
from verification.policy import Policy
from verification.reading.disk import FilePath, read_bytes, read_source, read_text

_READINGS_KEPT = 200  # so that a long batch does not hold every source it has read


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
        readings = [self._readings.pop(path) for path in paths]
        earlier = list(self._readings.items())[-_READINGS_KEPT:]
        self._readings = dict([*earlier, *zip(paths, readings, strict=True)])
        return Evidence(
            documents=tuple(document for reading in readings for document in reading.documents),
            gaps=tuple(gap for reading in readings for gap in reading.gaps),
            pages=cite((link.url for link in draft.links), self.links, self.progress),
        )


def read_draft(path: FilePath) -> Draft:
    return load_draft(read_bytes(path), Path(path).name)


def read_brief(path: FilePath) -> Brief:
    return parse_brief(read_text(path))
