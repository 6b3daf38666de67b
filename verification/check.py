"""One pass over one draft and one exact set of evidence."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from time import perf_counter

from verification.brief import Brief
from verification.case_file import gaps_in, open_case
from verification.claims import list_claims
from verification.draft.model import Draft
from verification.errors import UnusableInput
from verification.evidence import Evidence
from verification.judges.protocol import Claim, Hearing, Judge, Progress, no_progress
from verification.ledger import Entry, Ledger, Verdict
from verification.policy import Policy
from verification.rules import RULES_VERSION
from verification.rules.case import Case
from verification.rules.run import apply_rules
from verification.verdicts import anchor, judged_entry, overrule, route, soften

_CLAUDE_FAMILY = ("claude", "anthropic", "opus", "sonnet", "haiku", "fable")


def check(
    draft: Draft,
    evidence: Evidence,
    judge: Judge,
    *,
    policy: Policy | None = None,
    brief: Brief | None = None,
    drafter: str = "",
    memo: Mapping[str, str] | None = None,
    progress: Progress = no_progress,
) -> Ledger:
    """Check `draft`. `drafter` names the model that wrote it; `memo` is an earlier ledger's."""
    if not draft.sentences:
        raise UnusableInput("The draft has no text to check.")
    seconds: dict[str, float] = {}

    @contextmanager
    def step(name: str, doing: str) -> Iterator[None]:
        progress(doing, 0, 1)
        started = perf_counter()
        yield
        seconds[name] = seconds.get(name, 0.0) + perf_counter() - started

    with step("passages", "Indexing the evidence"):
        case = open_case(draft, evidence, policy or Policy(), brief or Brief())
    with step("rules", "Applying the rules"):
        findings = apply_rules(case)
    with step("passages", "Finding passages"):
        claims = list_claims(case, findings)
    with step("judge", "Judging claims"):
        hearing, judged = _hear(judge, case, claims, memo or {}, progress)
        own_family = any(name in drafter.lower() for name in _CLAUDE_FAMILY)
        if judge.name == "claude" and (own_family or _needs_an_umpire(claims, judged)):
            hearing, judged = _second_reading(hearing, judged, case, claims, memo or {}, progress, own_family)

    gaps = gaps_in(evidence)
    ruled = [route(case, finding, gaps) for finding in findings if isinstance(finding, Entry)]
    entries = overrule(draft, soften(case, ruled, judged), [route(case, entry, gaps) for entry in judged])
    return Ledger(
        entries=anchor(draft, entries),
        gaps=gaps,
        searched=tuple(document.name for document in case.corpus.documents),
        judge=judge.name,
        model=judge.model,
        prompt_version=judge.prompt_version,
        rules_version=RULES_VERSION,
        policy=case.policy.name,
        usage=hearing.usage,
        seconds=seconds,
        trace=hearing.trace,
        memo=hearing.memo,
    )


def _hear(
    judge: Judge, case: Case, claims: Sequence[Claim], memo: Mapping[str, str], progress: Progress
) -> tuple[Hearing, list[Entry]]:
    hearing = judge.hear(claims, case.corpus, memo, progress) if claims else Hearing(())
    answers = zip(claims, hearing.judgments, strict=True)
    return hearing, [judged_entry(case, claim, judgment, judge.name) for claim, judgment in answers]


def _needs_an_umpire(claims: Sequence[Claim], judged: Sequence[Entry]) -> bool:
    """Claude confirms what a rule's inference doubts. That is not worth downloading the local models for."""
    if not any(c.doubts and not c.overruled and not e.blocking for c, e in zip(claims, judged, strict=True)):
        return False
    from verification.judges.local.models import are_installed

    return are_installed()


def _second_reading(
    first: Hearing,
    judged: Sequence[Entry],
    case: Case,
    claims: Sequence[Claim],
    memo: Mapping[str, str],
    progress: Progress,
    own_family: bool,
) -> tuple[Hearing, list[Entry]]:
    """A model shares its family's blind spots, so there a firm contradiction from the local judge blocks.

    Where the two judges agree, the local one's calibrated score goes with the claim.
    """
    from verification.judges.local import LocalJudge

    second, rejudged = _hear(LocalJudge(), case, claims, memo, progress)
    entries = []
    for entry, local in zip(judged, rejudged, strict=True):
        if own_family and local.verdict is Verdict.INACCURATE and not entry.blocking:
            entry = replace(local, overrode=f"{entry.decided_by} ({entry.verdict})")
        elif entry.verdict is local.verdict is Verdict.CONFIRMED:
            entry = replace(entry, score=local.score)
        entries.append(entry)
    return replace(first, trace=first.trace + second.trace, memo=first.memo | second.memo), entries
