"""A source's terms: off the record, embargoed, superseded. They hold for every article that uses it."""

from datetime import datetime

from django.utils import timezone

from newsroom import permissions, standing
from newsroom.actions.base import require_editor
from newsroom.errors import Conflict, Refused
from newsroom.models import Article, Source, User, writing


def set_terms(
    user: User, source: Source, *, off_the_record: bool, embargo_until: datetime | None, version: int
) -> None:
    """A person's decision, which settles what the source says of itself. No date means no embargo.

    `version` is the `Source.version` that the person saw.
    """
    with writing():
        source = Source.objects.get(pk=source.pk)
        permissions.require(
            permissions.can_set_terms(user, source), "Only its uploader or an editor may set its terms."
        )
        if version != source.version:
            raise Conflict("This source's terms changed while you were looking at them.")
        if _loosens(source, off_the_record, embargo_until):
            permissions.require(
                permissions.can_loosen_terms(user, source), "Only an editor may loosen this source's terms."
            )
        # Nobody can overrule words that have not been read yet.
        seen = source.status != Source.Status.PENDING
        source.record_decided = seen
        source.embargo_decided = seen or embargo_until is not None
        _apply(user, source, off_the_record, embargo_until)


def supersede(user: User, source: Source, by: Source | None) -> None:
    """`by` corrects `source`: articles get it and are re-checked, and released ones flagged. None undoes."""
    with writing():
        source = Source.objects.get(pk=source.pk)
        permissions.require(
            permissions.can_set_terms(user, source), "Only its uploader or an editor may set its terms."
        )
        if source.superseded_by_id == (by.pk if by else None):
            return
        # It takes a source out of the evidence, as detaching does.
        if not permissions.can_loosen_terms(user, source):
            require_editor(user)
        if by:
            permissions.require(permissions.can_see_source(user, by), "You may not use that source.")
            by = Source.objects.get(pk=by.pk)
            if source in (by, *_successors(by)):
                raise Refused("A source cannot be superseded by itself, or by one that it supersedes.")
        source.superseded_by = by
        source.version += 1
        source.save()
        detail = "Marked it superseded by a later source." if by else "Marked it no longer superseded."
        standing.record(user, "superseded", detail, source=source, by=by.pk if by else None)
        for article in source.articles.all():
            attach_successors(user, article, source)
            if by and article.release_id:
                standing.flag(article, "A source that it used has been superseded.")
        cause = "A source was superseded" if by else "A source is no longer superseded"
        standing.recheck_all(source.articles.all(), user, cause)


def tighten(user: User, source: Source, *, off_the_record: bool, embargo_until: datetime | None) -> None:
    """Add an upload's terms to those the source already has."""
    off_the_record = off_the_record or source.off_the_record
    later = max(filter(None, (embargo_until, source.embargo_until)), default=None)
    if (off_the_record, later) != (source.off_the_record, source.embargo_until):
        source.embargo_decided = source.embargo_decided or later is not None
        _apply(user, source, off_the_record, later)


def attach_successors(user: User, article: Article, source: Source) -> bool:
    added = [
        article.attached.get_or_create(source=later, defaults={"name": later.name, "added_by": user})[1]
        for later in _successors(source)
    ]
    return any(added)


def _successors(source: Source) -> list[Source]:
    chain = []
    while source.superseded_by:
        source = source.superseded_by
        chain.append(source)
    return chain


def _loosens(source: Source, off_the_record: bool, embargo_until: datetime | None) -> bool:
    if source.off_the_record and not off_the_record:
        return True
    if embargo_until is None:
        return source.embargo_until is not None or source.needs_embargo_date
    return source.embargo_until is not None and embargo_until < source.embargo_until


def _apply(user: User, source: Source, off_the_record: bool, embargo_until: datetime | None) -> None:
    evidence_changed = off_the_record != source.off_the_record
    source.off_the_record, source.embargo_until = off_the_record, embargo_until
    source.version += 1
    source.save()
    embargo = "no embargo"
    if embargo_until:
        embargo = f"embargoed until {timezone.localtime(embargo_until):%Y-%m-%d %H:%M}"
    detail = f"Set its terms: {'off' if off_the_record else 'on'} the record, {embargo}."
    standing.record(user, "terms", detail, source=source)
    if source.embargoed and embargo_until:
        for article in source.articles.exclude(release=None).select_related("release"):
            assert article.release is not None
            if (article.release.publish_at or article.release.created_at) < embargo_until:
                standing.flag(article, "It was released before the embargo on one of its sources ends.")
    if evidence_changed:
        standing.recheck_all(source.articles.exclude(current_check=None), user, "A source's terms changed")
    for article in source.articles.filter(state=Article.State.READY):
        standing.refresh(article)
