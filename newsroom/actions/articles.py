"""Submitting, revising and handing over articles."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from newsroom import mail, permissions, standing
from newsroom.actions import revisions, sources
from newsroom.actions.base import (
    as_text,
    refusing_bad_input,
    require_access,
    require_editor,
    required,
    working_on,
)
from newsroom.errors import Conflict, Refused
from newsroom.models import Article, Check, Job, Revision, Source, User, writing
from verification.brief import Brief


def submit(
    user: User,
    text: str,
    format: str,
    *,
    new_sources: Iterable[sources.NewSource] = (),
    library: Iterable[Source] = (),
    brief: str = "",
    drafter: str = "",
    deadline: datetime | None = None,
) -> Article:
    permissions.require(permissions.is_member(user), "Log in to submit a draft.")
    draft = revisions.parse(text, format)
    _parse_brief(brief)
    staged = sources.stage(new_sources)
    with writing():
        article = Article.objects.create(author=user, brief=brief, deadline=deadline)
        article.writers.add(user)
        revisions.make_current(article, revisions.add_revision(article, user, draft, drafter=drafter), user)
        standing.record(user, "submitted", "Submitted the draft.", article=article)
        sources.link_staged(user, article, staged)
        for source in library:
            sources.link(user, article, source)
        standing.queue_check(article, user, "Submitted")
    return article


def revise(
    user: User,
    article: Article,
    text: str,
    *,
    base: int,
    format: str = "",
    drafter: str | None = None,
    note: str = "",
) -> Revision:
    """`base` is the number of the revision that was edited. Unchanged text makes no revision."""
    article = Article.objects.get(pk=article.pk)
    require_access(user, article)
    old = article.revision
    assert old is not None
    if (text, format or old.format) == (old.text, old.format):
        return old
    draft = revisions.parse(text, format or old.format)
    undoes = article.revisions.filter(text=text).exists()
    rewrites = not undoes and not revisions.only_fixes(article, old.draft, draft)
    with working_on(user, article) as article:
        if base != old.number or article.revision_id != old.pk:
            assert article.revision is not None
            raise Conflict(f"{article.revision.created_by} changed the draft while you were editing it.")
        revision = revisions.add_revision(
            article, user, draft, drafter=old.drafter if drafter is None else drafter, note=note
        )
        if rewrites:
            article.writers.add(user)
        revisions.make_current(article, revision, user)
        detail = f"Saved {str(revision).lower()}. {note}".strip()
        standing.record(user, "revised", detail, article=article, revision=revision.number)
        standing.queue_check(article, user, "Revised")
    return revision


def recheck(user: User, article: Article, *, fresh: bool = True) -> Check:
    """`fresh` fetches cited pages again and reuses no judgment. A second click joins the first."""
    with working_on(user, article) as article:
        check = article.current_check
        if check and check.unfinished and check.lane == Job.Lane.DESK and not check.error:
            return check
        standing.record(user, "recheck", "Asked for another check.", article=article)
        return standing.queue_check(article, user, "Checked again", fresh=fresh)


def set_brief(user: User, article: Article, text: str, *, version: int) -> None:
    """`version` is the `brief_version` that was edited."""
    with working_on(user, article) as article:
        if text == article.brief:
            return
        if version != article.brief_version:
            raise Conflict("Somebody else changed the brief while you were editing it.")
        if _loosens(_parse_brief(article.brief), _parse_brief(text)):
            permissions.require(
                permissions.can_loosen(user, article), "After a check, only an editor may loosen the brief."
            )
        standing.record(user, "brief", "Changed the brief.", article=article, old=article.brief, new=text)
        article.brief = text
        article.brief_version += 1
        standing.queue_check(article, user, "The brief changed")


def set_deadline(user: User, article: Article, deadline: datetime | None) -> None:
    with working_on(user, article) as article:
        article.deadline = deadline
        article.save(update_fields=["deadline"])
        when = f"{timezone.localtime(deadline):%Y-%m-%d %H:%M}" if deadline else "none"
        standing.record(user, "deadline", f"Set the deadline to {when}.", article=article)


def assign(user: User, article: Article, holder: User | None) -> None:
    require_editor(user)
    if holder and not holder.is_active:
        raise Refused(f"{holder} no longer has an account.")
    with working_on(user, article) as article:
        article.holder, article.returned_at = holder, None
        article.save(update_fields=["holder", "returned_at"])
        detail = f"Handed it to {holder}." if holder else "Put it back in the queue."
        standing.record(user, "assigned", detail, article=article)


def return_to_reporter(user: User, article: Article, note: str) -> None:
    require_editor(user)
    note = required(note, "a note that says what the reporter should do")
    with working_on(user, article) as article:
        article.holder, article.returned_at, article.return_note = article.author, timezone.now(), note
        article.save(update_fields=["holder", "returned_at", "return_note"])
        standing.record(user, "returned", f"Returned it to {article.author}: {note}", article=article)
        transaction.on_commit(lambda: mail.tell_reporter(article, user))


def _parse_brief(text: str) -> Brief:
    from verification.brief import parse_brief

    with refusing_bad_input():
        return parse_brief(as_text(text, "The brief"))


def _loosens(old: Brief, new: Brief) -> bool:
    longer = old.max_words is not None and (new.max_words is None or new.max_words > old.max_words)
    return (
        longer
        or set(new.facts) != set(old.facts)  # a fact that is taken out may be one that the draft contradicts
        or not set(old.forbidden_phrases) <= set(new.forbidden_phrases)
        or not set(old.forbidden_patterns) <= set(new.forbidden_patterns)
    )
