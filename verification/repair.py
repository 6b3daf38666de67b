"""Proposes fixes. It never clears its own work: each new draft must be checked afresh."""

from collections.abc import Collection, Sequence
from typing import Protocol

from verification.draft.editing import replace
from verification.draft.model import Draft
from verification.ledger import Entry, Excerpt, Fix, Kind, Ledger, Span, Verdict

# What could not be checked may well be right, and a link or a word budget is not mended by rewording.
_REWRITABLE = (Verdict.INACCURATE, Verdict.UNSUPPORTED, Verdict.MISQUOTATION, Verdict.CONFLICTING)


class Rewriter(Protocol):
    def rewrite(self, sentence: str, objections: Sequence[str], evidence: Sequence[Excerpt]) -> str | None:
        """The new sentence, "" to cut it, or None for no suggestion."""
        ...


def suggest(
    draft: Draft, entry: Entry, rewriter: Rewriter | None = None, *, ledger: Ledger | None = None
) -> Fix | None:
    """The rule's own fix, or else the rewriter's.

    A rewriter needs `ledger`, since only another entry may show that the sentence is off the record.
    """
    if entry.fix or not rewriter:
        return entry.fix
    if ledger is None:
        raise TypeError("suggest() needs the entry's ledger before it can use a rewriter.")
    return _rewritten(draft, [entry], rewriter, ledger.entries)


def fix_round(
    draft: Draft, ledger: Ledger, rewriter: Rewriter | None = None, skip: Collection[str] = ()
) -> str | None:
    """The draft's source with its blockers fixed, or None if none can be. `skip` holds fingerprints."""
    blockers = [entry for entry in ledger.blockers if entry.fingerprint not in skip]
    fixes: list[Fix] = []
    for entry in blockers:
        if entry.fix and not any(_collide(entry.fix.span, fix.span) for fix in fixes):
            fixes.append(tidy_cut(draft, entry.fix))
    # An editor has vouched for a skipped claim's words, so they are not reworded.
    vouched = [entry.span for entry in ledger.entries if entry.fingerprint in skip]
    by_sentence: dict[Span, list[Entry]] = {}
    for entry in blockers if rewriter else ():
        if entry.verdict in _REWRITABLE:
            by_sentence.setdefault(whole_sentences(draft, entry.span), []).append(entry)
    for span, entries in by_sentence.items():
        taken = [*vouched, *(fix.span for fix in fixes)]
        if not rewriter or any(span.overlaps(other) or span.contains(other) for other in taken):
            continue
        if fix := _rewritten(draft, entries, rewriter, ledger.entries):
            fixes.append(fix)
    source = replace(draft, _apart(fixes))
    return source if source != draft.source and source.strip() else None


def _rewritten(
    draft: Draft, entries: Sequence[Entry], rewriter: Rewriter, others: Sequence[Entry]
) -> Fix | None:
    span = whole_sentences(draft, entries[0].span)
    beside = [other for other in others if other.span.overlaps(span)]
    if entries[0].verdict not in _REWRITABLE or any(map(_is_confidential, [*entries, *beside])):
        return None
    evidence = list(dict.fromkeys(excerpt for entry in (*entries, *beside) for excerpt in entry.evidence))
    sentence = span.of(draft.text)
    rewrite = rewriter.rewrite(sentence, [entry.reason for entry in entries], evidence)
    if rewrite is None or rewrite.split() == sentence.split():
        return None
    return tidy_cut(draft, Fix(span, rewrite))


def _is_confidential(entry: Entry) -> bool:
    return entry.kind is Kind.TERMS or any(excerpt.off_the_record for excerpt in entry.evidence)


def whole_sentences(draft: Draft, span: Span) -> Span:
    touched = [s.span for s in draft.sentences if s.span.overlaps(span) or s.span.contains(span)]
    return Span(min(s.start for s in (span, *touched)), max(s.end for s in (span, *touched)))


def tidy_cut(draft: Draft, fix: Fix) -> Fix:
    """A cut sentence takes one of its spaces with it."""
    text, span = draft.text, fix.span
    if fix.replacement or span != whole_sentences(draft, span):
        return fix
    if text[span.start - 1 : span.start] == " ":
        return Fix(Span(span.start - 1, span.end), "")
    return Fix(Span(span.start, span.end + (text[span.end : span.end + 1] == " ")), "")


def _collide(one: Span, other: Span) -> bool:
    return one == other or one.overlaps(other)


def _apart(fixes: Sequence[Fix]) -> list[Fix]:
    """Two cut sentences may both claim the space between them."""
    apart: list[Fix] = []
    for fix in sorted(fixes, key=lambda fix: fix.span):
        start = max(fix.span.start, apart[-1].span.end if apart else 0)
        apart.append(Fix(Span(start, max(start, fix.span.end)), fix.replacement))
    return apart
