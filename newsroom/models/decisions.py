"""What people decided, and the history of everything."""

from django.db import models
from django.utils import timezone

from newsroom.models.articles import Article, Revision
from newsroom.models.base import Immutable
from newsroom.models.checks import Check, Entry
from newsroom.models.sources import Document, Source
from newsroom.models.users import User


class AttestationQuerySet(models.QuerySet["Attestation"]):
    def standing(self) -> "AttestationQuerySet":
        return self.filter(withdrawn_at=None, superseded_by=None)


class Attestation(models.Model):
    """An editor's responsibility for one entry, and for any later entry with the same fingerprint."""

    class Ground(models.TextChoices):
        DESK_WRONG = "desk_wrong", "The Desk was wrong"
        RISK_ACCEPTED = "risk_accepted", "I accept the risk"

    article = models.ForeignKey(Article, models.PROTECT, related_name="attestations")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="attestations")
    fingerprint = models.TextField()
    editor = models.ForeignKey(User, models.PROTECT, related_name="attestations")
    ground = models.CharField(max_length=15, choices=Ground)
    reason = models.TextField()
    own_work = models.BooleanField(default=False)  # allowed because the Desk had one editor
    created_at = models.DateTimeField(default=timezone.now)

    # The passage that the editor pointed to, if any.
    document = models.ForeignKey(Document, models.PROTECT, null=True, blank=True, related_name="+")
    start = models.PositiveIntegerField(default=0)
    end = models.PositiveIntegerField(default=0)
    passage = models.TextField(blank=True)

    withdrawn_at = models.DateTimeField(null=True, blank=True)
    superseded_by = models.ForeignKey(Check, models.PROTECT, null=True, blank=True, related_name="+")

    objects = AttestationQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Cleared by {self.editor}"


class Release(Immutable):
    article = models.ForeignKey(Article, models.PROTECT, related_name="releases")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="releases")
    on_check = models.ForeignKey(Check, models.PROTECT, related_name="+")
    editor = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    publish_at = models.DateTimeField(null=True, blank=True)  # null means at once
    own_work = models.BooleanField(default=False)
    attestations = models.ManyToManyField(Attestation, related_name="+")
    acknowledged = models.ManyToManyField(Entry, related_name="+")  # unverifiable quotations
    override_reason = models.TextField(blank=True)
    overrode = models.JSONField(default=list, blank=True)  # what the gate said against it

    def __str__(self) -> str:
        return f"Release of {self.revision}"


class Event(Immutable):
    """A line of history. `user` is null when the Desk acted by itself."""

    article = models.ForeignKey(Article, models.PROTECT, null=True, blank=True, related_name="history")
    source = models.ForeignKey(Source, models.PROTECT, null=True, blank=True, related_name="history")
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    action = models.CharField(max_length=30)
    detail = models.TextField()  # a sentence for people
    data = models.JSONField(default=dict, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.detail
