"""The gate. It decides from the ledger itself, never from the summary kept for the queue."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format

from newsroom.evidence import WITHHELD, evidence_digest
from newsroom.models import Article, Attestation, Check, Entry, Job, Source
from verification.ledger import Kind, Severity, Verdict


class Cause(StrEnum):
    CHECKING = "checking"
    FAILED = "failed"
    STALE = "stale"
    BLOCKERS = "blockers"
    EMBARGO = "embargo"
    EMBARGO_DATE = "embargo_date"
    OTHER_TEXT = "other_text"


@dataclass(frozen=True)
class Obstacle:
    cause: Cause
    message: str


@dataclass(frozen=True)
class Decision:
    obstacles: list[Obstacle]
    blockers: list[Entry] = field(default_factory=list)  # not attested
    attestations: list[Attestation] = field(default_factory=list)  # those that an open gate rests on
    to_acknowledge: list[Entry] = field(default_factory=list)  # unverifiable quotations

    @property
    def open(self) -> bool:
        return not self.obstacles

    @property
    def reasons(self) -> list[str]:
        return [obstacle.message for obstacle in self.obstacles]


def decide(article: Article, *, at: datetime | None = None, text: str | None = None) -> Decision:
    """May the article be published at `at` (default now)? With `text`: may exactly that text be?"""
    article = Article.objects.select_related("revision").get(pk=article.pk)
    check = Check.objects.defer(*Check.BULKY).filter(pk=article.current_check_id or 0).first()
    obstacles = _embargoes(article, at or timezone.now())
    if text is not None and (article.revision is None or text != article.revision.text):
        obstacles.insert(0, Obstacle(Cause.OTHER_TEXT, "This is not the text that was checked."))
    if unusable := _unusable(article, check):
        return Decision([unusable, *obstacles])

    assert check is not None
    blockers, attestations = resolve(check)
    if blockers:
        claims = "1 claim blocks" if len(blockers) == 1 else f"{len(blockers)} claims block"
        obstacles.insert(0, Obstacle(Cause.BLOCKERS, f"{claims} this article."))
    quotations = check.entries.filter(kind=Kind.QUOTATION, verdict=Verdict.UNVERIFIABLE)
    return Decision(obstacles, blockers, attestations, list(quotations.exclude(severity=Severity.BLOCKING)))


def standing_attestations(article_id: int) -> dict[str, Attestation]:
    """By the fingerprint of the entries that they clear. One that points to a source falls with it."""
    usable = Source.objects.filter(articles=article_id, off_the_record=False, superseded_by=None)
    standing = Attestation.objects.standing().filter(
        Q(document__source=None) | Q(document__source__in=usable), article=article_id
    )
    return {attestation.fingerprint: attestation for attestation in standing.select_related("editor")}


def resolve(check: Check) -> tuple[list[Entry], list[Attestation]]:
    """A check's blocking entries that nobody has attested, and the attestations that clear the rest."""
    standing = standing_attestations(check.article_id)
    blocking = list(check.entries.filter(severity=Severity.BLOCKING))
    cleared = {entry.fingerprint for entry in blocking} & standing.keys()
    return (
        [entry for entry in blocking if entry.fingerprint not in cleared],
        [attestation for fingerprint, attestation in standing.items() if fingerprint in cleared],
    )


def _unusable(article: Article, check: Check | None) -> Obstacle | None:
    if check is None or check.unfinished:
        return Obstacle(Cause.CHECKING, "The check has not finished.")
    if check.status != Job.Status.DONE:
        return Obstacle(Cause.FAILED, f"The check failed. {check.error}".strip())
    if check.revision_id != article.revision_id or check.evidence_digest != evidence_digest(article):
        return Obstacle(Cause.STALE, "The draft or its evidence has changed since the check. Check it again.")
    if not check.entries.exists():
        return Obstacle(Cause.FAILED, "The check examined no sentence.")
    return None


def _embargoes(article: Article, at: datetime) -> list[Obstacle]:
    obstacles = []
    for link in article.attached.select_related("source"):
        source = link.source
        name = WITHHELD if source.off_the_record else link.name
        if source.needs_embargo_date:
            message = f"{name} names an embargo. Enter its date, or say that there is none."
            obstacles.append(Obstacle(Cause.EMBARGO_DATE, message))
        elif source.embargo_until and source.embargo_until > at:
            until = date_format(timezone.localtime(source.embargo_until), "l, N j, Y, P T")
            obstacles.append(Obstacle(Cause.EMBARGO, f"{name} is embargoed until {until}."))
    return obstacles
