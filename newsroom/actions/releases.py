"""The only two ways out of the Desk: through the gate, or past it on an admin's word."""

from collections.abc import Collection
from datetime import datetime

from django.dispatch import Signal
from django.utils import timezone

from newsroom import gate, permissions, standing
from newsroom.actions.base import require_admin, require_editor, require_sign_off, required, working_on
from newsroom.errors import Conflict, Refused
from newsroom.models import Article, Release, User, writing

# Sent with `release`, inside its transaction: a receiver queues its own job and makes no network call.
released = Signal()


class GateClosed(Refused):
    def __init__(self, decision: gate.Decision) -> None:
        super().__init__(" ".join(decision.reasons))
        self.decision = decision


def release(
    user: User,
    article: Article,
    *,
    revision: int,
    acknowledged: Collection[int] = (),
    publish_at: datetime | None = None,
) -> Release:
    """`revision` is the number the editor read; `acknowledged` holds the keys of `to_acknowledge` entries."""
    with working_on(user, article) as article:
        require_sign_off(user, article)
        publish_at = _future(publish_at)
        decision = _decide(article, revision, publish_at)
        if not decision.open:
            raise GateClosed(decision)
        if any(entry.pk not in acknowledged for entry in decision.to_acknowledge):
            raise Refused("Acknowledge each quotation that could not be verified.")
        return _release(user, article, decision, publish_at)


def override(
    user: User, article: Article, *, revision: int, reason: str, publish_at: datetime | None = None
) -> Release:
    """Release whatever the gate says. The article stays marked for good."""
    require_admin(user)
    reason = required(reason, "a reason for releasing past the gate")
    with working_on(user, article) as article:
        publish_at = _future(publish_at)
        article.overridden = True
        return _release(user, article, _decide(article, revision, publish_at), publish_at, reason)


def flag(article: Article, reason: str) -> None:
    """For the Desk's own findings, such as a post that was published round the gate."""
    with writing():
        standing.flag(Article.objects.get(pk=article.pk), reason)


def clear_flag(user: User, article: Article, note: str) -> None:
    require_editor(user)
    note = required(note, "a note that says what was done")
    with working_on(user, article) as article:
        standing.record(user, "flag_cleared", f"Cleared the flag: {note}", article=article, flag=article.flag)
        article.flag = ""
        article.save(update_fields=["flag"])


def _future(publish_at: datetime | None) -> datetime | None:
    return publish_at if publish_at and publish_at > timezone.now() else None


def _decide(article: Article, revision: int, publish_at: datetime | None) -> gate.Decision:
    assert article.revision is not None
    if article.revision.number != revision:
        raise Conflict(f"{article.revision.created_by} changed the draft after you opened it. Read it again.")
    if article.release and article.release.revision_id == article.revision_id:
        raise Conflict(f"{article.release.editor} has already released this revision.")
    return gate.decide(article, at=publish_at)


def _release(
    user: User, article: Article, decision: gate.Decision, publish_at: datetime | None, override: str = ""
) -> Release:
    assert article.revision is not None and article.current_check_id is not None
    release = Release.objects.create(
        article=article,
        revision=article.revision,
        on_check_id=article.current_check_id,
        editor=user,
        publish_at=publish_at,
        own_work=permissions.wrote(user, article),
        override_reason=override,
        overrode=decision.reasons,
    )
    release.attestations.set(decision.attestations)
    what = str(article.revision).lower()
    if override:
        action, detail = "overridden", f"Released {what} past the gate: {override}"
    else:
        release.acknowledged.set(decision.to_acknowledge)
        action, detail = "released", f"Released {what}."
        article.flag = ""  # what was flagged has now been through the gate
    if release.own_work:
        detail += (
            " (Their own article.)" if override else " (Their own article; the Desk has no other editor.)"
        )
    standing.record(user, action, detail, article=article, release=release.pk)
    article.release, article.holder, article.returned_at = release, None, None
    standing.refresh(article)
    released.send(Release, release=release)
    return release
