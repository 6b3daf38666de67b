"""Bringing sources in, and attaching them to articles."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlsplit

from django.core.files.storage import default_storage
from django.db import transaction

from newsroom import permissions, standing
from newsroom.actions import terms
from newsroom.actions.base import require_access, require_editor, working_on
from newsroom.actions.revisions import note_reporters_answer
from newsroom.errors import Refused
from newsroom.jobs.reading import queue_reading, store_original
from newsroom.models import Article, ArticleSource, Source, User, writing

_NAME_LENGTH = 255


@dataclass(frozen=True)
class NewSource:
    """A file or pasted text, or with no `data`, a page to fetch from `url`.

    `url` with `data` is a saved copy of that cited page. Terms given here only ever tighten a source's.
    """

    name: str = ""
    data: bytes | None = None
    content_type: str = ""
    url: str = ""
    author_notes: bool = False
    off_the_record: bool = False
    embargo_until: datetime | None = None

    @classmethod
    def pasted(cls, text: str, name: str = "", **details: object) -> "NewSource":
        content_type = "text/plain; charset=utf-8"
        return cls(name or "Pasted notes", text.encode(errors="replace"), content_type, **details)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Staged:
    new: NewSource
    name: str
    sha256: str = ""
    file: str = ""


def add_to_library(user: User, new_sources: Iterable[NewSource]) -> list[Source]:
    """A duplicate gives the source that is already there."""
    permissions.require(permissions.is_member(user), "Log in to add a source.")
    staged = stage(new_sources)
    with writing():
        return [_enter(user, item) for item in staged]


def add_sources(user: User, article: Article, new_sources: Iterable[NewSource]) -> list[Source]:
    require_access(user, Article.objects.get(pk=article.pk))
    staged = stage(new_sources)
    with working_on(user, article) as article:
        sources, changed = link_staged(user, article, staged)
        if changed:
            _evidence_changed(user, article, "A source was added")
        return sources


def attach(user: User, article: Article, source: Source) -> None:
    """Use a source from the library."""
    with working_on(user, article) as article:
        if link(user, article, source):
            _evidence_changed(user, article, "A source was added")


def detach(user: User, article: Article, source: Source) -> None:
    with working_on(user, article) as article:
        permissions.require(
            permissions.can_loosen(user, article), "After a check, only an editor may remove a source."
        )
        if attached := article.attached.filter(source=source).first():
            _record(user, "detached", "Removed", attached)
            attached.delete()
            _evidence_changed(user, article, "A source was removed")


def reread(user: User, source: Source) -> None:
    """Read a file again, or fetch an address again. Articles are re-checked if the text differs."""
    require_editor(user)
    with writing():
        standing.record(user, "reread", "Asked for it to be read again.", source=source)
        queue_reading(source)


def stage(new_sources: Iterable[NewSource]) -> list[Staged]:
    """Put the files in storage, which may be across a network and so comes before the transaction."""
    named = [(new, _vetted_name(new)) for new in new_sources]
    return [Staged(new, name) if new.data is None else _store(new, name, new.data) for new, name in named]


def link_staged(user: User, article: Article, staged: list[Staged]) -> tuple[list[Source], bool]:
    sources, changed = [], False
    for item in staged:
        sources.append(_enter(user, item))
        use, url = ArticleSource.Use.SOURCE, ""
        if item.new.url and item.file:
            use, url = ArticleSource.Use.SAVED_COPY, item.new.url.strip()
        elif item.new.author_notes:
            use = ArticleSource.Use.AUTHOR_NOTES
        changed |= link(user, article, sources[-1], use=use, url=url)
    return sources, changed


def link(
    user: User, article: Article, source: Source, *, use: str = ArticleSource.Use.SOURCE, url: str = ""
) -> bool:
    """Attach a source and whatever has superseded it. Says whether anything changed."""
    permissions.require(permissions.can_see_source(user, source), "You may not use that source.")
    source = Source.objects.get(pk=source.pk)
    name = permissions.upload_seen_by(user, source).name
    attached, changed = article.attached.get_or_create(
        source=source, defaults={"name": name, "use": use, "url": url, "added_by": user}
    )
    if url and not attached.url:
        attached.use, attached.url, changed = use, url, True
        attached.save()
    if changed:
        _record(user, "attached", "Added", attached)
    return terms.attach_successors(user, article, source) or changed


def _record(user: User, action: str, verb: str, attached: ArticleSource) -> None:
    source = attached.source
    # Whoever works on the article reads its history, so a name that may be secret is left out.
    secret = source.off_the_record or source.status == Source.Status.PENDING
    name = "a source" if secret else attached.name
    standing.record(user, action, f"{verb} {name}.", article=attached.article, source_id=source.pk)


def _evidence_changed(user: User, article: Article, cause: str) -> None:
    article.refresh_from_db()  # tightening a source's terms may already have queued a check
    note_reporters_answer(article, user)
    standing.queue_check(article, user, cause)


def _vetted_name(new: NewSource) -> str:
    from verification.reading import MAX_SOURCE_BYTES

    url = new.url.strip()
    if (url or new.data is None) and not _is_web_address(url):
        raise Refused(f"“{url}” is not a web address. It must start with http:// or https://.")
    name = " ".join(new.name.replace("\0", " ").split())[-_NAME_LENGTH:] or url or "Untitled"
    if new.data is not None and len(new.data) > MAX_SOURCE_BYTES:
        raise Refused(f"{name} is over the limit of {MAX_SOURCE_BYTES // 2**20} MB for one source.")
    return name.encode(errors="replace").decode()


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and url.isprintable()


def _store(new: NewSource, name: str, data: bytes) -> Staged:
    sha256 = hashlib.sha256(data).hexdigest()
    if known := Source.objects.filter(sha256=sha256, url="").first():
        return Staged(new, name, sha256, known.file.name or "")
    try:
        return Staged(new, name, sha256, store_original(sha256, data))
    except OSError as error:
        raise Refused(f"{name} could not be stored: {error.strerror or error}. Nothing was saved.") from error


def _enter(user: User, item: Staged) -> Source:
    new = item.new
    source = Source.objects.filter(sha256=item.sha256, url="").first() if item.sha256 else None
    if source is None:
        source = Source.objects.create(
            sha256=item.sha256,
            file=item.file,
            url="" if item.file else new.url.strip(),
            name=item.name,
            content_type=new.content_type,
            size=len(new.data or b""),
        )
        queue_reading(source)
    elif item.file != source.file.name:  # brought twice at the same moment
        transaction.on_commit(lambda: default_storage.delete(item.file), robust=True)
    _, first_time = source.uploads.get_or_create(user=user, defaults={"name": item.name})
    if first_time:
        standing.record(user, "uploaded", f"Added it as {item.name}.", source=source)
    terms.tighten(user, source, off_the_record=new.off_the_record, embargo_until=new.embargo_until)
    return source
