"""Where an article stands: its current check, its summary in the queue, and its history.

Actions and jobs share these steps, and call them inside `writing()`.
"""

from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from newsroom import gate
from newsroom.jobs import queue
from newsroom.models import Article, Check, Entry, Event, Job, Repair, Source, User
from verification.ledger import Severity, Verdict

_HANDFUL = 3
_WORST_FIRST = [
    Verdict.MISQUOTATION,
    Verdict.BREACH,
    Verdict.FABRICATED_LINK,
    Verdict.INACCURATE,
    Verdict.CONFLICTING,
    Verdict.UNSUPPORTED,
    Verdict.INCOMPLETE,
    Verdict.UNVERIFIABLE,
]


def record(
    user: User | None,
    action: str,
    detail: str,
    *,
    article: Article | None = None,
    source: Source | None = None,
    **data: Any,
) -> Event:
    return Event.objects.create(
        user=user, action=action, detail=detail, article=article, source=source, data=data
    )


def queue_check(
    article: Article, user: User | None, cause: str, *, fresh: bool = False, lane: str = Job.Lane.DESK
) -> Check:
    """Save the article, and close its gate until a new check has run."""
    article.save()
    (check,) = _replace_checks(Article.objects.filter(pk=article.pk), user, cause, fresh, lane)
    article.refresh_from_db()
    return check


def recheck_all(articles: QuerySet[Article], user: User | None, cause: str) -> None:
    """Their evidence has changed. Only a handful, and any that somebody awaits, go in the editors' lane."""
    keys = list(articles.order_by("-updated_at").values_list("pk", flat=True))
    Event.objects.bulk_create(
        Event(user=user, action="evidence_changed", detail=f"{cause}.", article_id=key) for key in keys
    )
    awaited = Check.objects.filter(status__in=Job.UNFINISHED, lane=Job.Lane.DESK)
    urgent = {*keys[:_HANDFUL], *awaited.filter(article__in=articles).values_list("article", flat=True)}
    _replace_checks(articles.filter(pk__in=urgent), user, cause, False, Job.Lane.DESK)
    _replace_checks(articles.exclude(pk__in=urgent), user, cause, False, Job.Lane.BACKGROUND)


def _replace_checks(
    articles: QuerySet[Article], user: User | None, cause: str, fresh: bool, lane: str
) -> list[Check]:
    """Abandon all work on the articles as they were. It takes the same few queries however many there are."""
    theirs = Check.objects.filter(article=OuterRef("pk"))
    rows = articles.values_list(
        "pk",
        "revision",
        "last_check",
        Exists(theirs.filter(status__in=Job.UNFINISHED, fresh=True, sweep=None)),
        Exists(theirs.filter(demo=True)),
    )
    checks = [
        Check(
            article_id=article,
            revision_id=revision,
            previous_id=previous,
            requested_by=user,
            cause=cause,
            fresh=fresh or owed_a_fresh_one,
            lane=lane,
            demo=demo,
        )
        for article, revision, previous, owed_a_fresh_one, demo in rows
    ]
    if checks:
        queue.cancel(Check.objects.filter(article__in=articles))
        queue.cancel(Repair.objects.filter(article__in=articles))
        Check.objects.bulk_create(checks)
        articles.update(current_check=theirs.order_by("-pk").values("pk")[:1], updated_at=timezone.now())
        articles.exclude(release__revision=F("revision")).update(
            state=Article.State.CHECKING, worst_problem=""
        )
        queue.wake(lane)
    return checks


def adopt(article: Article, check: Check) -> None:
    """Make a finished check the article's own."""
    article.current_check = article.last_check = check
    _supersede_attestations(article, check)
    refresh(article)
    outcome = f"{check.blockers} blocking" if check.blockers else "nothing blocking"
    record(
        None, "checked", f"Checked {str(check.revision).lower()}: {outcome}.", article=article, check=check.pk
    )
    if article.state == Article.State.RELEASED and article.blockers:
        flag(article, f"A check after release found a problem. {article.worst_problem}")


def record_failure(check: Check) -> None:
    article = Article.objects.get(pk=check.article_id)
    record(None, "check_failed", f"The check failed. {check.error}", article=article, check=check.pk)
    if article.current_check_id == check.pk:
        refresh(article)
        if article.state == Article.State.RELEASED:
            flag(article, f"A check after release failed. {check.error}")


def flag(article: Article, reason: str) -> None:
    """Ask for another look at a released article. Nothing is ever unpublished."""
    if reason not in article.flag:
        article.flag = f"{article.flag}\n{reason}".strip()
        article.save(update_fields=["flag"])
        record(None, "flagged", reason, article=article)


def refresh(article: Article) -> None:
    """Work out the queue's summary again, and save the article."""
    check = Check.objects.defer(*Check.BULKY).get(pk=article.current_check_id or 0)
    now = timezone.now()
    if check.status == Job.Status.DONE:
        _count_blockers(article, check)
        _note_embargoes(article)
        article.state = Article.State.HELD if article.blockers else Article.State.READY
    elif check.unfinished:
        article.state = Article.State.CHECKING
    else:
        article.state = Article.State.FAILED
        article.worst_problem = f"The check failed. {check.error}"

    if article.release and article.release.revision_id == article.revision_id:
        article.state = Article.State.RELEASED
    elif article.state == Article.State.HELD:
        article.held_at = article.held_at or now
    elif article.state == Article.State.READY and article.held_at:
        article.cleared_at = article.cleared_at or now
    article.updated_at = now
    article.save()


def _note_embargoes(article: Article) -> None:
    sources = list(article.sources.only("embargo_until", "stated_embargo", "embargo_decided"))
    article.embargo_until = max(filter(None, (source.embargo_until for source in sources)), default=None)
    article.needs_embargo_date = any(source.needs_embargo_date for source in sources)


def _count_blockers(article: Article, check: Check) -> None:
    blockers, attestations = gate.resolve(check)
    groups = [entry.group for entry in blockers]
    article.wrong = groups.count(Entry.Group.WRONG)
    article.needs_source = groups.count(Entry.Group.NEEDS_SOURCE)
    article.unchecked = groups.count(Entry.Group.UNCHECKED)
    article.attested = len(attestations)
    worst = min(blockers, key=lambda entry: _WORST_FIRST.index(Verdict(entry.verdict)), default=None)
    if worst and any(excerpt.off_the_record for excerpt in worst.record.evidence):
        article.worst_problem = "It draws on an off-the-record source."  # the reason may name or quote it
    elif worst and worst.verdict == Verdict.MISQUOTATION:
        article.worst_problem = f"Misquotation. {worst.record.reason}"  # the queue does not show the claim
    else:
        article.worst_problem = worst.record.reason if worst else ""


def _supersede_attestations(article: Article, check: Check) -> None:
    """An attestation ends when the machine itself passes its claim."""
    standing = list(article.attestations.standing().select_related("entry", "editor"))
    entries = list(check.entries.all()) if standing else []
    for attestation in standing:
        claim = attestation.entry.record.text
        same = [entry for entry in entries if claim in entry.record.text]
        if same and all(entry.severity != Severity.BLOCKING for entry in same):
            attestation.superseded_by = check
            attestation.save()
            detail = f"A fresh check passed the claim that {attestation.editor} had attested."
            record(None, "attestation_superseded", detail, article=article, attestation=attestation.pk)
