"""Turns the rules' findings and the judge's answers into ledger entries. Rules have the last word."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

import regex

from verification.claims import by_sentence
from verification.draft.model import Draft, Sentence
from verification.evidence import Gap
from verification.judges.protocol import Claim, Judgment
from verification.ledger import Entry, Kind, Severity, Verdict
from verification.rules.case import Case
from verification.rules.links import resting_on_unread_page
from verification.stakes import may_pass_in_doubt

_NOT_FOUND = (Verdict.UNSUPPORTED, Verdict.INCOMPLETE, Verdict.UNVERIFIABLE)
_LEANS_BACK = regex.compile(r"(?i)\b(?:he|she|it|they|his|her|its|their|this|that|these|those)\b")


def judged_entry(case: Case, claim: Claim, judgment: Judgment, judge: str) -> Entry:
    if judgment.verdict in (Verdict.CONFIRMED, Verdict.ASSERTS_NOTHING):
        severity = Severity.NONE
    elif judgment.borderline and not case.policy.strict and may_pass_in_doubt(claim, case.corpus):
        severity = Severity.MINOR
    else:
        severity = Severity.BLOCKING
    workings = [judgment.working, *(settled.working for settled in claim.settled)]
    return Entry(
        claim.sentence.span,
        Kind.STATEMENT,
        judgment.verdict,
        severity,
        judgment.reason,
        f"judge:{judge}",
        judgment.evidence,
        focus=judgment.focus,
        working=" ".join(dict.fromkeys(filter(None, workings))),
        score=judgment.score,
    )


def soften(case: Case, ruled: Sequence[Entry], judged: Sequence[Entry]) -> list[Entry]:
    """An objection that rests on inference is only worth a look when a calibrated judge confirms the claim.

    Rules can misread which value belongs to which claim, and that judge has weighed the objection.
    Exact objections, and all under the strict policy, stand regardless.
    """
    sure = {e.span for e in judged if e.verdict is Verdict.CONFIRMED and e.score is not None}
    return [
        replace(
            entry,
            verdict=Verdict.UNSUPPORTED,
            severity=Severity.MINOR,
            reason=f"The judge finds this supported, but a rule reads the source differently: {entry.reason}",
            fix=None,
        )
        if entry.inferred and entry.blocking and entry.span in sure and not case.policy.strict
        else entry
        for entry in ruled
    ]


def overrule(draft: Draft, ruled: Sequence[Entry], judged: Sequence[Entry]) -> list[Entry]:
    """A sentence that a rule objects to has that objection alone, with a note of what it overrode."""
    judgments = {entry.span: entry for entry in judged}
    overrode: dict[int, str] = {}
    for sentence, entries in zip(draft.sentences, by_sentence(draft.sentences, ruled), strict=True):
        # A bad link or a breach of the brief says nothing of whether the sentence is supported.
        objections = [
            e for e in entries if e.severity is not Severity.NONE and e.kind not in (Kind.LINK, Kind.BRIEF)
        ]
        judgment = judgments.get(sentence.span)
        if not (objections and judgment) or (judgment.blocking and not any(e.blocking for e in objections)):
            continue
        del judgments[sentence.span]
        if judgment.severity is Severity.NONE:
            overrode |= {id(entry): f"{judgment.decided_by} ({judgment.verdict})" for entry in objections}
    return [replace(entry, overrode=overrode.get(id(entry), "")) for entry in ruled] + [*judgments.values()]


def route(case: Case, entry: Entry, gaps: Sequence[Gap]) -> Entry:
    """An objection stands only on evidence that was all there to read, and was read reliably."""
    if entry.severity is Severity.NONE or entry.kind in (Kind.LINK, Kind.BRIEF, Kind.TERMS):
        return entry
    if not entry.nothing_found and entry.verdict not in _NOT_FOUND:
        if entry.blocking and entry.evidence and entry.evidence[0].ocr:
            reason = f"The source is a picture of text, which may have been misread. {entry.reason}"
            return replace(entry, verdict=Verdict.INCOMPLETE, reason=reason, fix=None)
        return entry
    entry = replace(entry, nothing_found=True)
    if entry.verdict is Verdict.INCOMPLETE:
        return entry
    sentence = next((s for s in case.draft.sentences if s.span.overlaps(entry.span)), None)
    focus = entry.focus if entry.score is None else None  # a judge points only roughly
    if sentence and (page := resting_on_unread_page(case, sentence, focus)):
        reason = f"The draft credits this to {page.url}, which could not be read. {page.detail}".strip()
        severity = Severity.BLOCKING if case.policy.strict else Severity.MINOR
        return replace(entry, verdict=Verdict.UNVERIFIABLE, severity=severity, reason=reason, fix=None)
    if gaps:
        unread = "; ".join(dict.fromkeys(gap.document for gap in gaps))
        reason = f"Nothing that could be read supports this, but some evidence was not read: {unread}."
        return replace(entry, verdict=Verdict.INCOMPLETE, severity=Severity.BLOCKING, reason=reason, fix=None)
    return entry


def anchor(draft: Draft, entries: Sequence[Entry]) -> tuple[Entry, ...]:
    """The entries in reading order, tied to the draft as written and given their fingerprints."""
    entries = sorted(entries, key=lambda entry: (entry.span, entry.focus or entry.span, entry.decided_by))
    contexts: dict[int, list[str]] = {id(entry): [] for entry in entries}
    previous = None
    for sentence, touching in zip(draft.sentences, by_sentence(draft.sentences, entries), strict=True):
        for entry in touching:
            contexts[id(entry)] += [_context(sentence, previous), sentence.text]
        previous = sentence
    seen: Counter[str] = Counter()
    anchored = []
    for entry in entries:
        text = entry.span.of(draft.text)
        focus = entry.focus.of(draft.text) if entry.focus else ""
        evidence = [(excerpt.document, excerpt.text) for excerpt in entry.evidence]
        basis = repr((text, focus, entry.kind, entry.verdict, entry.reason, contexts[id(entry)], evidence))
        seen[basis] += 1
        fingerprint = sha256(f"{basis}{seen[basis]}".encode()).hexdigest()[:32]
        start, end = draft.in_source(entry.span)
        anchored.append(replace(entry, start=start, end=end, text=text, fingerprint=fingerprint))
    return tuple(anchored)


def _context(sentence: Sentence, previous: Sentence | None) -> str:
    leans = previous and (previous.block == sentence.block or _LEANS_BACK.search(sentence.text))
    return previous.text if previous and leans else ""
