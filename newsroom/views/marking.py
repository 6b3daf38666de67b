"""The current draft with a ledger's claims marked in place.

While a re-check runs the ledger is of an earlier revision. Its claims follow their sentences into the new
text, and a sentence that has changed shows as not yet checked.
"""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import groupby

from rapidfuzz.distance import Indel

from newsroom import ledgers
from newsroom.models import Attestation, Entry
from verification import ledger
from verification.draft.model import Draft
from verification.ledger import Severity, Span, Verdict

_VERDICTS = {
    Verdict.CONFIRMED: "Confirmed",
    Verdict.INACCURATE: "The source says otherwise",
    Verdict.UNSUPPORTED: "Unsupported",
    Verdict.MISQUOTATION: "Misquotation",
    Verdict.CONFLICTING: "The sources disagree",
    Verdict.INCOMPLETE: "Not fully checked",
    Verdict.UNVERIFIABLE: "Its link could not be read",
    Verdict.FABRICATED_LINK: "No such website",
    Verdict.BREACH: "Against the brief or a source’s terms",
    Verdict.ASSERTS_NOTHING: "Asserts nothing",
}
# A stronger mark is drawn over a weaker.
_TONES = ["nothing", "confirmed", "minor", "cleared", *reversed(Entry.Group.values)]


@dataclass(frozen=True)
class Mark:
    claim: ledgers.Claim
    span: Span  # in the draft on the page

    @property
    def record(self) -> ledger.Entry:
        return self.claim.record

    @property
    def attestation(self) -> Attestation | None:
        return self.claim.attestation if self.claim.entry.blocking else None

    @property
    def key(self) -> str:
        return self.claim.entry.fingerprint

    @property
    def tone(self) -> str:
        if self.attestation:
            return "cleared"
        if self.claim.unresolved:
            return str(self.claim.entry.group)
        if self.record.severity is Severity.MINOR:
            return "minor"
        return "nothing" if self.record.verdict is Verdict.ASSERTS_NOTHING else "confirmed"

    @property
    def verdict(self) -> str:
        return _VERDICTS[self.record.verdict]

    @property
    def label(self) -> str:
        if self.claim.unresolved:
            return Entry.Group(self.tone).label
        return {"cleared": "Cleared by editor", "minor": "Worth a look"}.get(self.tone, self.verdict)


@dataclass(frozen=True)
class Run:
    text: str
    mark: Mark | None
    pending: bool  # a sentence that no finished check has seen
    first: bool  # of its mark's runs


def place(claims: list[ledgers.Claim], checked: Draft, current: Draft) -> tuple[list[Mark], list[Span]]:
    """The claims whose sentences still stand, and the sentences that are new."""
    if checked is current:
        return [Mark(claim, claim.record.span) for claim in claims], []
    old, new = checked.sentences, current.sentences
    same = Indel.opcodes([s.text for s in old], [s.text for s in new]).as_matching_blocks()
    kept = {at_old + step: at_new + step for at_old, at_new, size in same for step in range(size)}
    starts = [sentence.span.start for sentence in old]
    marks = []
    for claim in claims:
        span = claim.record.span
        first, last = (max(0, bisect_right(starts, at) - 1) for at in (span.start, span.end - 1))
        if all(index in kept for index in range(first, last + 1)):
            shift = new[kept[first]].span.start - starts[first]
            marks.append(Mark(claim, Span(span.start + shift, span.end + shift)))
    standing = set(kept.values())
    return marks, [sentence.span for index, sentence in enumerate(new) if index not in standing]


def blocks(
    draft: Draft, marks: list[Mark], pending: list[Span], selected: Mark | None = None
) -> list[tuple[str, list[Run]]]:
    """Each block's kind, and its text in runs."""
    unmarked, unchecked = -1, -2
    owners = [unmarked] * len(draft.text)
    order = sorted(marks, key=lambda m: (m is selected, _TONES.index(m.tone), m.span.start - m.span.end))
    for owner, span in [*((unchecked, span) for span in pending), *enumerate(m.span for m in order)]:
        owners[span.start : span.end] = [owner] * (span.end - span.start)
    seen = set()
    laid_out = []
    for block in draft.blocks:
        runs, at = [], block.span.start
        for owner, characters in groupby(owners[block.span.start : block.span.end]):
            end = at + len(list(characters))
            mark = order[owner] if owner >= 0 else None
            runs.append(Run(draft.text[at:end], mark, owner == unchecked, owner not in seen))
            seen.add(owner)
            at = end
        laid_out.append((str(block.kind), runs))
    return laid_out
