"""Checks and their ledgers, and the work that runs several: repairs and sweeps."""

from functools import cached_property
from typing import Any

from django.db import models
from django.utils import timezone

from newsroom.models.articles import Article, Revision
from newsroom.models.base import Immutable, Unalterable, from_json
from newsroom.models.jobs import Job
from newsroom.models.sources import Snapshot, Source
from newsroom.models.users import User
from verification import ledger
from verification.ledger import Severity, Verdict


class Sweep(models.Model):
    class Selection(models.TextChoices):
        HELD = "held", "Held articles"
        ATTESTED = "attested", "Articles released on an attestation"
        OUTDATED = "outdated", "Articles checked by an older judge or rule set"
        CHOSEN = "chosen", "Articles chosen in the admin"

    selection = models.CharField(max_length=10, choices=Selection)
    estimated_cost = models.FloatField(default=0)
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    started_at = models.DateTimeField(default=timezone.now)
    stopped_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Sweep {self.pk}"

    def progress(self) -> dict[str, Any]:
        """Its checks counted: total, unfinished, done, failed and cancelled, and their cost."""
        return self.checks.aggregate(
            total=models.Count("pk"),
            unfinished=models.Count("pk", filter=models.Q(status__in=Job.UNFINISHED)),
            **{s: models.Count("pk", filter=models.Q(status=s)) for s in ("done", "failed", "cancelled")},
            cost=models.Sum("cost", default=0.0),
        )


class Check(Job):
    """One pass over one revision and one exact set of evidence."""

    runner = "newsroom.jobs.checking.run"

    article = models.ForeignKey(Article, models.PROTECT, related_name="checks")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="checks")
    previous = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    sweep = models.ForeignKey(Sweep, models.PROTECT, null=True, blank=True, related_name="checks")
    requested_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    cause = models.TextField(blank=True)
    fresh = models.BooleanField(default=False)  # fetch cited pages again, and reuse no judgment
    demo = models.BooleanField(default=False)  # offline and with the local judge, whatever the settings

    evidence_digest = models.CharField(max_length=64, blank=True)
    sources = models.ManyToManyField(Source, related_name="+")
    snapshots = models.ManyToManyField(Snapshot, related_name="checks")
    judge = models.TextField(blank=True)
    model = models.TextField(blank=True)
    prompt_version = models.TextField(blank=True)
    rules_version = models.TextField(blank=True)
    policy = models.TextField(blank=True)
    blockers = models.PositiveIntegerField(default=0)  # the machine's count, before any attestation
    requests = models.PositiveIntegerField(default=0)
    input_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    cost = models.FloatField(default=0)
    seconds = models.JSONField(default=dict, blank=True)  # by step
    gaps = models.JSONField(default=list, blank=True)
    searched = models.JSONField(default=list, blank=True)
    # Large, and last so that SQLite can skip them: `.defer(*Check.BULKY)` in lists.
    trace = models.JSONField(default=list, blank=True)
    memo = models.JSONField(default=dict, blank=True)

    BULKY = ("trace", "memo")

    class Meta:
        indexes = [models.Index(fields=["finished_at"])]

    def __str__(self) -> str:
        return f"Check {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding and Check.objects.filter(pk=self.pk, status=Job.Status.DONE).exists():
            raise Unalterable("A finished check cannot be changed.")
        super().save(*args, **kwargs)

    def on_failure(self) -> None:
        from newsroom.standing import record_failure

        record_failure(self)


class Entry(Immutable):
    """A line of a ledger. `record` is the engine's whole entry; the columns are for queries."""

    class Group(models.TextChoices):
        WRONG = "wrong", "Wrong"
        NEEDS_SOURCE = "needs_source", "Needs a source"
        UNCHECKED = "unchecked", "Couldn't check"

    in_check = models.ForeignKey(Check, models.PROTECT, related_name="entries")
    kind = models.CharField(max_length=20)
    verdict = models.CharField(max_length=20)
    severity = models.CharField(max_length=10)
    decided_by = models.TextField()
    fingerprint = models.TextField()
    data = models.JSONField()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return self.record.text

    @cached_property
    def record(self) -> ledger.Entry:
        return from_json(ledger.Entry, self.data)

    @property
    def blocking(self) -> bool:
        return self.severity == Severity.BLOCKING

    @property
    def group(self) -> "Entry.Group | None":
        if self.severity == Severity.NONE:
            return None
        if self.verdict == Verdict.UNSUPPORTED:
            return self.Group.NEEDS_SOURCE
        if self.verdict in (Verdict.INCOMPLETE, Verdict.UNVERIFIABLE):
            return self.Group.UNCHECKED
        return self.Group.WRONG


class Repair(Job):
    """Rounds of fix and check, ending in a proposal."""

    class Decision(models.TextChoices):
        ACCEPTED = "accepted"
        REJECTED = "rejected"

    runner = "newsroom.jobs.repairing.run"
    priority = 6

    article = models.ForeignKey(Article, models.PROTECT, related_name="repairs")
    base = models.ForeignKey(Check, models.PROTECT, related_name="+")
    requested_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    only = models.TextField(blank=True)  # the fingerprint of the one blocker to fix, if not all
    # The check of the best round; null when no round gained anything.
    proposal = models.ForeignKey(Check, models.PROTECT, null=True, blank=True, related_name="+")
    decision = models.CharField(max_length=10, choices=Decision, blank=True)

    def __str__(self) -> str:
        return f"Repair {self.pk}"


class Spend(Immutable):
    """Money paid to Claude, kept also when the check that spent it was abandoned."""

    article = models.ForeignKey(Article, models.PROTECT, related_name="spending")
    step = models.CharField(max_length=10)  # "check" or "repair"
    cost = models.FloatField()
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"${self.cost:.2f}"

    @classmethod
    def today(cls) -> float:
        midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
        return cls.objects.filter(at__gte=midnight).aggregate(sum=models.Sum("cost", default=0.0))["sum"]
