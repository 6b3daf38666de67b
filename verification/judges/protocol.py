"""What a judge is asked, and what it answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from verification.draft.model import Sentence
from verification.ledger import Entry, Excerpt, Span, Usage, Verdict
from verification.passages.corpus import Corpus, Passage
from verification.rules.case import Settled
from verification.rules.corrections.updates import Update

Progress = Callable[[str, int, int], None]  # step, done, total


def no_progress(step: str, done: int, total: int) -> None:
    """For callers that show none."""


@dataclass(frozen=True, slots=True)
class Claim:
    sentence: Sentence
    context: str  # the sentence before, which a pronoun may lean on
    passages: tuple[Passage, ...]  # the nearest evidence, best first
    settled: tuple[Settled, ...] = ()
    quoted: tuple[Settled, ...] = ()  # quotations that the rule has confirmed
    related: Corpus | None = None  # the documents that bear on the draft at all
    overruled: bool = False  # an exact objection blocks it, so the judgment is only for the record
    doubts: tuple[Entry, ...] = ()  # the rules' inferred objections, for a calibrated judge to weigh
    updates: tuple[Update, ...] = ()  # what a later message may have replaced, likeliest first
    speaker_of: Callable[[Passage], str] = lambda passage: ""  # whose words a passage is, where that is sure


@dataclass(frozen=True, slots=True)
class Judgment:
    verdict: Verdict  # confirmed, inaccurate, unsupported, conflicting or incomplete
    reason: str
    evidence: tuple[Excerpt, ...] = ()
    working: str = ""
    score: float | None = None  # calibrated; never a model's own report of its confidence
    borderline: bool = False  # unsupported, but only just, and with a near passage located
    focus: Span | None = None  # the words at issue


@dataclass(frozen=True, slots=True)
class Hearing:
    judgments: Sequence[Judgment]  # one for each claim, in order
    usage: Usage = field(default_factory=Usage)
    trace: list[dict[str, Any]] = field(default_factory=list)
    memo: dict[str, str] = field(default_factory=dict)


class Judge(Protocol):
    name: str
    model: str
    prompt_version: str

    def hear(
        self, claims: Sequence[Claim], corpus: Corpus, memo: Mapping[str, str], progress: Progress
    ) -> Hearing:
        """Judge each claim. `memo` is an earlier hearing's, keyed by everything its answers rested on."""
        ...
