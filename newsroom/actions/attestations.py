from dataclasses import dataclass

from django.utils import timezone

from newsroom import gate, permissions, standing
from newsroom.actions.base import require_editor, require_sign_off, required, working_on
from newsroom.errors import Conflict, Refused
from newsroom.evidence import usable_documents
from newsroom.models import Article, Attestation, Document, Entry, User


@dataclass(frozen=True)
class Passage:
    """Source text that an editor selected."""

    document: Document
    start: int
    end: int


def attest(
    user: User, entry: Entry, *, ground: str, reason: str = "", passage: Passage | None = None
) -> Attestation:
    """Take responsibility for a blocking entry. A passage may stand as the reason.

    The entry may be from the last finished check while a newer one runs; the attestation then counts
    if the newer check has the same entry.
    """
    with working_on(user, entry.in_check.article) as article:
        require_sign_off(user, article)
        if ground not in Attestation.Ground.values:
            raise Refused("Say whether the Desk was wrong or you are accepting the risk.")
        if not entry.blocking:
            raise Refused("This claim does not block the article, so it needs no attestation.")
        if not Entry.objects.filter(in_check=article.last_check_id, fingerprint=entry.fingerprint).exists():
            raise Conflict("This claim or its verdict has changed since you opened it.")
        if earlier := gate.standing_attestations(article.pk).get(entry.fingerprint):
            raise Conflict(f"{earlier.editor} has already attested this claim.")
        attestation = Attestation(
            article=article,
            entry=entry,
            fingerprint=entry.fingerprint,
            editor=user,
            ground=ground,
            own_work=permissions.wrote(user, article),
        )
        if passage:
            _point(attestation, article, passage)
            reason = reason.strip() or "The selected passage supports it."
        attestation.reason = required(reason, "a reason")
        attestation.save()
        detail = f"Attested “{entry.record.text}”. {Attestation.Ground(ground).label}: {attestation.reason}"
        if attestation.own_work:
            detail += " (Their own article; the Desk has no other editor.)"
        standing.record(user, "attested", detail, article=article, attestation=attestation.pk)
        standing.refresh(article)
        return attestation


def withdraw(user: User, attestation: Attestation) -> None:
    require_editor(user)
    with working_on(user, attestation.article) as article:
        if article.attestations.standing().filter(pk=attestation.pk).update(withdrawn_at=timezone.now()):
            detail = f"Withdrew the attestation of “{attestation.entry.record.text}”."
            standing.record(user, "withdrawn", detail, article=article, attestation=attestation.pk)
            standing.refresh(article)
            if article.release and article.release.attestations.filter(pk=attestation.pk).exists():
                standing.flag(article, "An attestation that its release rested on was withdrawn.")


def _point(attestation: Attestation, article: Article, passage: Passage) -> None:
    document = usable_documents(article).filter(pk=passage.document.pk).first()
    if document is None:
        raise Refused("Select text in one of this article's sources that is on the record and current.")
    text = document.text[passage.start : passage.end]
    if not 0 <= passage.start < passage.end <= len(document.text) or not text.strip():
        raise Refused("Select the words in the source that support the claim.")
    attestation.document, attestation.passage = document, text
    attestation.start, attestation.end = passage.start, passage.end
