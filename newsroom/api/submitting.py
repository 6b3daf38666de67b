"""Submitting at most once, however often and however nearly at once a program asks."""

import hashlib
import json

from django.core.files.storage import default_storage

from newsroom import actions, permissions
from newsroom.actions import revisions, sources
from newsroom.api.models import Submission
from newsroom.api.requests import ArticleIn
from newsroom.models import Source, User, writing


def submit_once(user: User, given: ArticleIn, key: str) -> tuple[int, bool]:
    """The article's key, and whether this call made it."""
    # Without defaults, so that a field added in a later version does not make an old request new.
    content = json.dumps(given.model_dump(exclude_defaults=True), sort_keys=True, default=str)
    digest = hashlib.sha256(content.encode()).hexdigest()
    key = key or digest
    if earlier := _earlier(user, key, digest):
        return earlier, False

    text, format = given.written()
    revisions.parse(text, format)
    library = from_library(user, given.library)
    staged = sources.stage(given.new_sources())  # storage may be across a network: not in the transaction
    try:
        with writing():
            if earlier := _earlier(user, key, digest):
                return earlier, False
            article = actions.submit(
                user,
                text,
                format,
                library=library,
                brief=given.brief,
                drafter=given.drafter,
                deadline=given.deadline,
            )
            sources.link_staged(user, article, staged)  # no worker sees the check before this commits
            Submission.objects.create(user=user, key=key, digest=digest, article=article)
            return article.pk, True
    finally:
        _discard_unused(staged)


def from_library(user: User, keys: list[int]) -> list[Source]:
    found = permissions.visible_sources(user).in_bulk(keys)
    if missing := [str(key) for key in keys if key not in found]:
        raise actions.Refused(f"The library has no source {', '.join(missing)} that you may use.")
    return [found[key] for key in keys]


def _earlier(user: User, key: str, digest: str) -> int | None:
    earlier = Submission.objects.filter(user=user, key=key).first()
    if earlier and earlier.digest != digest:
        raise actions.Conflict(
            f"This Idempotency-Key made article {earlier.article_id} from a different request. "
            "Add a revision to that article, or use another key."
        )
    return earlier.article_id if earlier else None


def _discard_unused(staged: list[sources.Staged]) -> None:
    """A request that was refused, or lost the race, leaves no file."""
    kept = Source.objects.filter(sha256__in=[item.sha256 for item in staged]).values_list("file", flat=True)
    for file in {item.file for item in staged if item.file} - set(kept):
        default_storage.delete(file)
