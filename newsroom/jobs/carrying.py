"""Keeps an attestation when the judge raises the same objection in other words.

Claude never words an answer twice alike, and an entry's fingerprint covers its wording. Without this,
every fresh check would undo the editors' decisions and flag the articles released on them.
"""

from dataclasses import replace

from newsroom.models import Attestation, Check
from verification.draft.model import Draft
from verification.evidence import Origin
from verification.ledger import Entry, Excerpt, Ledger, Verdict


def carry_over(check: Check, ledger: Ledger, digest: str) -> list[Entry]:
    """The ledger's entries, with an attested entry's fingerprint on each one that only rewords it."""
    entries = list(ledger.entries)
    standing = Attestation.objects.standing().filter(article=check.article_id)
    standing = standing.filter(entry__decided_by__startswith="judge:")
    attested = set(standing.values_list("fingerprint", flat=True))
    lost = standing.exclude(fingerprint__in=attested & {entry.fingerprint for entry in entries})
    bulky = (f"entry__in_check__{field}" for field in Check.BULKY)
    for attestation in lost.select_related("entry__in_check__revision").defer(*bulky):
        old, then = attestation.entry.record, attestation.entry.in_check
        for number, new in enumerate(entries):
            if (
                new.blocking
                and new.fingerprint not in attested
                and (new.text, new.kind, new.verdict) == (old.text, old.kind, old.verdict)
                and _context(check.revision.draft, new) == _context(then.revision.draft, old)
                and _same_evidence(old, new, same_sources=digest == then.evidence_digest)
            ):
                entries[number] = replace(new, fingerprint=old.fingerprint)
                break
    return entries


def _context(draft: Draft, entry: Entry) -> list[str]:
    return [sentence.text for sentence in draft.sentences if sentence.span.end <= entry.span.start][-1:]


def _same_evidence(old: Entry, new: Entry, *, same_sources: bool) -> bool:
    if new.verdict is Verdict.INCOMPLETE and not same_sources:
        return False  # something else may be unread now
    # A cited page can change while the sources do not.
    return all(
        (same_sources and excerpt.origin is not Origin.CITED_PAGE) or _was_shown(excerpt, old)
        for excerpt in new.evidence
    )


def _was_shown(excerpt: Excerpt, entry: Entry) -> bool:
    return any(
        shown.document == excerpt.document and (excerpt.text in shown.text or shown.text in excerpt.text)
        for shown in entry.evidence
    )
