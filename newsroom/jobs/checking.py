"""Runs a check: gathers the evidence, fetches cited pages, calls the engine and writes the ledger."""

import time
from dataclasses import dataclass, replace
from datetime import timedelta

from django.utils import timezone

from newsroom import standing
from newsroom.evidence import Gathered, evidence_digest, gather
from newsroom.jobs import judging, queue
from newsroom.jobs.carrying import carry_over
from newsroom.jobs.lease import Lease
from newsroom.jobs.reading import store_documents
from newsroom.models import Article, Check, Entry, Job, Revision, Snapshot, Source
from newsroom.models.base import storable, to_json
from verification.brief import parse_brief
from verification.check import check as run_engine
from verification.ledger import Ledger
from verification.links import LinkSettings, cite

_SNAPSHOT_LIFE = timedelta(hours=24)  # for re-checks after an edit
_READING = "Reading the sources"


@dataclass(frozen=True)
class Examination:
    ledger: Ledger
    gathered: Gathered
    snapshots: list[Snapshot]


def run(check: Check, lease: Lease) -> None:
    previous = None if check.fresh else check.previous
    examination = examine(check.revision, lease, previous=previous, demo=check.demo)
    with lease.finishing():
        write_ledger(check, examination)
        article = Article.objects.get(pk=check.article_id)
        if article.revision_id != check.revision_id:
            return
        if examination.gathered.digest == evidence_digest(article):
            standing.adopt(article, Check.objects.defer(*Check.BULKY).get(pk=check.pk))
        else:
            standing.queue_check(article, None, "The evidence changed during the check", lane=check.lane)


def examine(revision: Revision, lease: Lease, *, previous: Check | None, demo: bool) -> Examination:
    """Check a revision against its article's evidence, reusing what `previous` fetched and judged."""
    with lease.holding():
        gathered = gather(Article.objects.get(pk=revision.article_id))
        # Queued again in this transaction, or a reader that ended just now would find no check to wake.
        if unread := any(source.status == Source.Status.PENDING for source in gathered.sources):
            lease.postpone(_READING)
    if unread:
        raise queue.NotYet(_READING)
    judge = judging.available(revision.article_id, lease, demo=demo)
    draft = revision.draft
    urls = list(dict.fromkeys(link.url for link in draft.links))
    started = time.perf_counter()
    snapshots = _snapshots(urls, previous, lease, demo)
    fetching = time.perf_counter() - started
    ledger = run_engine(
        draft,
        gathered.with_pages([snapshot.record for snapshot in snapshots]),
        judge,
        policy=gathered.policy,
        brief=parse_brief(gathered.brief),
        drafter=revision.drafter,
        memo=previous.memo if previous else None,
        progress=lease.progress,
    )
    if not ledger.entries:
        raise queue.JobFailed("The check examined no sentence.")
    return Examination(replace(ledger, seconds={"links": fetching} | ledger.seconds), gathered, snapshots)


def write_ledger(check: Check, examination: Examination) -> None:
    ledger = examination.ledger
    Check.objects.filter(pk=check.pk).update(
        status=Job.Status.DONE,
        finished_at=timezone.now(),
        evidence_digest=examination.gathered.digest,
        judge=ledger.judge,
        model=ledger.model,
        prompt_version=ledger.prompt_version,
        rules_version=ledger.rules_version,
        policy=ledger.policy,
        blockers=len(ledger.blockers),
        requests=ledger.usage.requests,
        input_tokens=ledger.usage.input_tokens,
        output_tokens=ledger.usage.output_tokens,
        cost=ledger.usage.cost,
        seconds=ledger.seconds,
        gaps=storable([to_json(gap) for gap in ledger.gaps]),
        searched=storable(ledger.searched),
        trace=storable(ledger.trace),
        memo=storable(ledger.memo),
    )
    check.sources.set(examination.gathered.sources)
    check.snapshots.set(examination.snapshots)
    Entry.objects.bulk_create(
        Entry(
            in_check=check,
            kind=entry.kind,
            verdict=entry.verdict,
            severity=entry.severity,
            decided_by=entry.decided_by,
            fingerprint=entry.fingerprint,
            data=storable(to_json(entry)),
        )
        for entry in carry_over(check, ledger, examination.gathered.digest)
    )


def _snapshots(urls: list[str], previous: Check | None, lease: Lease, offline: bool) -> list[Snapshot]:
    recent = previous.snapshots.filter(fetched_at__gt=timezone.now() - _SNAPSHOT_LIFE) if previous else ()
    known = {snapshot.url: snapshot for snapshot in recent}
    if missing := [url for url in urls if url not in known]:
        links = LinkSettings(offline=True) if offline else LinkSettings.from_environment()
        pages = cite(missing, links, progress=lease.progress)
        with lease.holding():
            for page in pages:
                known[page.url] = Snapshot.objects.create(
                    url=page.url,
                    outcome=page.outcome,
                    detail=storable(page.detail),
                    gaps=storable([to_json(gap) for gap in page.reading.gaps]),
                )
                store_documents(page.reading.documents, snapshot=known[page.url])
    return [known[url] for url in urls if url in known]
