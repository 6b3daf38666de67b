"""Reads a source, once for each version of the reader."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from newsroom import library, standing
from newsroom.jobs import queue
from newsroom.jobs.lease import Lease
from newsroom.models import Article, Check, Document, Job, ReadingJob, Snapshot, Source, writing
from newsroom.models.base import storable, to_json
from verification import evidence
from verification.evidence import Gap, Outcome, Reading


def reader_version() -> str:
    from verification.reading import READER_VERSION

    return str(READER_VERSION)


def warm_up(**kwargs: Any) -> None:
    """Start the reader's process, so that the first upload need not wait for it."""
    from verification.reading import read_capped

    read_capped(b"<p>Ready.</p>", "ready.html")


def queue_reading(source: Source) -> None:
    queue.cancel(source.reading_jobs.filter(lane=Job.Lane.BACKGROUND, status=Job.Status.QUEUED))
    if not source.reading_jobs.filter(status__in=Job.UNFINISHED).exists():
        ReadingJob.objects.create(source=source, lane=Job.Lane.READING)
        queue.wake(Job.Lane.READING)


def queue_outdated() -> int:
    """After an upgrade, read again in the background the files that an older reader read."""
    outdated = Source.objects.exclude(file="").exclude(reader_version__in=["", reader_version()])
    with writing():
        idle = outdated.exclude(reading_jobs__status__in=Job.UNFINISHED).values_list("pk", flat=True)
        jobs = ReadingJob.objects.bulk_create(
            ReadingJob(source_id=pk, lane=Job.Lane.BACKGROUND) for pk in idle
        )
    return len(jobs)


def run(job: ReadingJob, lease: Lease) -> None:
    lease.progress("Reading", 0, 1)
    stated = (False, "")  # a public page binds nobody
    fetched: dict[str, Any] = {}
    if not job.source.url:
        reading = _read(job.source)
        stated = _stated_terms(reading)
    elif job.lane == Job.Lane.BACKGROUND:  # for a newer reader, the page as it was
        reading = _read_page(job.source)
    else:
        reading, fetched = _fetch(job.source)
    with lease.finishing():
        Source.objects.filter(pk=job.source_id).update(**fetched)
        _keep(Source.objects.get(pk=job.source_id), reading, *stated)


def store_original(sha256: str, data: bytes) -> str:
    # A file left by a crash may be cut short, so it is not reused: storage picks another name.
    return default_storage.save(f"{sha256[:2]}/{sha256}", ContentFile(data))


def record_failure(job: ReadingJob) -> None:
    """A source that could not be read is a gap, which checks can go on with. Earlier text is kept."""
    source = Source.objects.get(pk=job.source_id)
    if source.status == Source.Status.PENDING:
        _keep(
            source, Reading(gaps=(Gap(source.name, job.error, "Ask an editor to read it again."),)), False, ""
        )


def store_documents(
    documents: Iterable[evidence.Document], *, source: Source | None = None, snapshot: Snapshot | None = None
) -> list[Document]:
    rows = []
    for document in documents:
        details = storable(to_json(document))
        rows.append(
            Document(
                source=source,
                snapshot=snapshot,
                reading=source.reading if source else 0,
                name=details.pop("name"),
                text=details.pop("text"),
                sender=details.get("sender", ""),
                date=document.date if document.date and document.date.tzinfo else None,
                details=details,
            )
        )
    return Document.objects.bulk_create(rows)


def _read(source: Source) -> Reading:
    from verification.reading import read_capped

    with source.file.open("rb") as file:
        return read_capped(file.read(), source.name, content_type=source.content_type)


def _read_page(source: Source) -> Reading:
    from verification.reading import read_page

    with source.file.open("rb") as file:
        return _as_source(source, read_page(file.read(), source.url, source.content_type))


def _fetch(source: Source) -> tuple[Reading, dict[str, Any]]:
    """The page's text, and the fields that point to its bytes."""
    from verification.links import LinkSettings, retrieve

    page, data, content_type = retrieve(source.url, LinkSettings.from_environment())
    if source.status == Source.Status.READ and page.outcome is not Outcome.WHOLE:
        return Reading(), {}  # a paywall that has gone up since does not cost us the page
    sha256 = hashlib.sha256(data).hexdigest()
    if not data or not page.reading.documents or sha256 == source.sha256:
        return _as_source(source, page), {}
    file = store_original(sha256, data)
    fields = {"file": file, "sha256": sha256, "size": len(data), "content_type": storable(content_type)}
    return _as_source(source, page), fields


def _as_source(source: Source, page: evidence.CitedPage) -> Reading:
    if page.outcome is Outcome.WHOLE or page.reading.gaps:
        return page.reading
    gap = Gap(source.name, f"The page was not retrieved whole. {page.detail}", "Upload a saved copy of it.")
    return Reading(page.reading.documents, (gap,))


def _stated_terms(reading: Reading) -> tuple[bool, str]:
    from verification.terms import stated_terms

    stated = [stated_terms(document) for document in reading.documents]
    return any(s.off_the_record for s in stated), next((s.embargo for s in stated if s.embargo), "")


def _keep(source: Source, reading: Reading, says_off_the_record: bool, embargo: str) -> None:
    first = source.status == Source.Status.PENDING
    gaps = [storable(to_json(gap)) for gap in reading.gaps]
    old = [replace(document.record(), key="") for document in source.current_documents()]
    source.reader_version = reader_version()
    unchanged = old == list(reading.documents) and gaps == source.gaps
    if not first and (unchanged or (old and not reading.documents)):
        source.save()  # a failed second reading does not cost us the first
        return

    source.reading += 1
    source.gaps = gaps
    documents = store_documents(reading.documents, source=source)
    library.index(documents)
    if not any(document.text.strip() for document in documents):
        source.status = Source.Status.UNREADABLE if gaps else Source.Status.READ
    else:
        source.status = Source.Status.PARTIAL if gaps else Source.Status.READ
    if documents:
        source.sender, source.date = documents[0].sender, documents[0].date
    if (says_off_the_record, embargo) != (source.says_off_the_record, source.stated_embargo):
        source.version += 1
    if says_off_the_record and not (source.record_decided and source.says_off_the_record):
        source.off_the_record, source.record_decided = True, False
    if embargo and not source.stated_embargo and source.embargo_until is None:
        source.embargo_decided = False
    source.says_off_the_record, source.stated_embargo = says_off_the_record, storable(embargo)
    source.save()
    standing.record(None, "read", f"{source.get_status_display()}.", source=source)
    users = Article.objects.filter(sources=source)
    if not first:
        standing.recheck_all(users, None, "A source was read again, and its text changed")
    elif Check.objects.filter(article__in=users, status=Job.Status.QUEUED).update(due_at=timezone.now()):
        queue.wake()  # they were waiting for this
