"""What an evaluation records, and saves for a later comparison."""

from dataclasses import dataclass, field
from enum import StrEnum

from verification.ledger import Usage


class Fault(StrEnum):
    """Where an error lay."""

    FINDING = "finding"  # the evidence that settles it never reached the judge
    JUDGING = "judging"  # the judge had it, and decided wrongly
    RULE = "rule"  # a rule objected wrongly, or kept the sentence from the judge
    FAILED = "failed"  # the check itself did not finish


@dataclass(frozen=True, slots=True)
class Remark:
    """A ledger entry that bears on the result."""

    text: str
    verdict: str
    decided_by: str
    reason: str
    score: float | None = None
    evidence: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Result:
    """One article, or one story with one defect applied."""

    id: str
    collection: str
    group: str
    faithful: bool
    held: bool  # for a defect: held by something new, in the edited paragraph
    score: float  # the chance that the article is faithful
    kind: str = ""  # of defect
    edit: str = ""
    fault: Fault | None = None
    remarks: tuple[Remark, ...] = ()
    seconds: float | None = None  # only for a first check, which reuses nothing
    cpu_seconds: float | None = None
    usage: Usage = field(default_factory=Usage)

    @property
    def right(self) -> bool:
        return self.fault is None


@dataclass(slots=True)
class Run:
    judge: str
    model: str
    prompt_version: str
    rules_version: str
    policy: str
    results: list[Result] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # defects that could not be applied, and why
