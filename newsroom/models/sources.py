"""Originals, what was read from them, and the snapshots of cited pages."""

from typing import Any

from django.db import models
from django.utils import timezone

from newsroom.models.base import Immutable, from_json
from newsroom.models.jobs import Job
from newsroom.models.users import User
from verification import evidence


def _renamed(path: str, stored: str, wanted: str) -> str:
    return wanted + path.removeprefix(stored) if wanted and path.startswith(stored) else path


class Source(models.Model):
    """An original, kept byte for byte and stored once, however many people bring it."""

    class Status(models.TextChoices):
        PENDING = "pending", "Waiting to be read"
        READ = "read", "Read"
        PARTIAL = "partial", "Partly read"
        UNREADABLE = "unreadable", "Could not be read"

    # A source added by its address has a file and a hash only once its page has been fetched whole.
    sha256 = models.CharField(max_length=64, blank=True)
    file = models.FileField(blank=True, max_length=200)
    url = models.TextField(blank=True)
    name = models.TextField()  # the first uploader's; show `permissions.upload_seen_by(...).name`
    content_type = models.TextField(blank=True)
    size = models.BigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    reader_version = models.CharField(max_length=40, blank=True)
    reading = models.PositiveIntegerField(default=0)  # how often it has been read
    gaps = models.JSONField(default=list, blank=True)
    sender = models.TextField(blank=True)
    date = models.DateTimeField(null=True, blank=True)

    off_the_record = models.BooleanField(default=False)
    says_off_the_record = models.BooleanField(default=False)
    record_decided = models.BooleanField(default=False)  # by a person, whose word outranks the source's
    embargo_until = models.DateTimeField(null=True, blank=True)
    stated_embargo = models.TextField(blank=True)  # the source's own words
    embargo_decided = models.BooleanField(default=False)
    superseded_by = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="supersedes"
    )
    version = models.PositiveIntegerField(default=0)  # of its terms

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sha256"], condition=models.Q(url=""), name="stored_once")
        ]
        indexes = [models.Index(fields=["sha256"]), models.Index(fields=["reader_version"])]

    def __str__(self) -> str:
        return self.name

    @property
    def needs_embargo_date(self) -> bool:
        return bool(self.stated_embargo) and not self.embargo_decided

    @property
    def embargoed(self) -> bool:
        return self.embargo_until is not None and self.embargo_until > timezone.now()

    def current_documents(self) -> models.QuerySet["Document"]:
        return self.documents.filter(reading=self.reading)

    def gaps_named(self, name: str = "") -> list[evidence.Gap]:
        return [
            from_json(evidence.Gap, gap | {"document": _renamed(gap["document"], self.name, name)})
            for gap in self.gaps
        ]


class Upload(models.Model):
    """One person's having brought a source, under their own name for it."""

    source = models.ForeignKey(Source, models.PROTECT, related_name="uploads")
    user = models.ForeignKey(User, models.PROTECT, related_name="uploads")
    name = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["source", "user"], name="one_upload_each")]

    def __str__(self) -> str:
        return self.name


class ReadingJob(Job):
    runner = "newsroom.jobs.reading.run"
    priority = 9  # after an upgrade these fill the background lane; checks go first

    source = models.ForeignKey(Source, models.PROTECT, related_name="reading_jobs")

    def __str__(self) -> str:
        return f"Reading of source {self.source_id}"

    def on_failure(self) -> None:
        from newsroom.jobs.reading import record_failure

        record_failure(self)


class Snapshot(Immutable):
    """A cited page as it was when it was fetched."""

    url = models.TextField()
    outcome = models.CharField(max_length=20)  # a `verification.evidence.Outcome`
    detail = models.TextField(blank=True)
    fetched_at = models.DateTimeField(default=timezone.now)
    gaps = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return self.url

    @property
    def record(self) -> evidence.CitedPage:
        reading = evidence.Reading(
            tuple(document.record(origin=evidence.Origin.CITED_PAGE) for document in self.documents.all()),
            tuple(from_json(evidence.Gap, gap) for gap in self.gaps),
        )
        return evidence.CitedPage(
            self.url, evidence.Outcome(self.outcome), self.detail, self.fetched_at, reading
        )


class Document(Immutable):
    """One message, attachment or page. An excerpt's `key` is its document's primary key.

    Reading a source again adds documents and keeps the old, which earlier ledgers point into.
    """

    source = models.ForeignKey(Source, models.PROTECT, null=True, blank=True, related_name="documents")
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, null=True, blank=True, related_name="documents")
    reading = models.PositiveIntegerField(default=0)
    name = models.TextField()
    sender = models.TextField(blank=True)
    date = models.DateTimeField(null=True, blank=True)
    details = models.JSONField(default=dict)  # the rest of the engine's record, such as its places
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def named(self, source_name: str) -> str:
        """Its path, for someone who knows its source by another name."""
        return _renamed(self.name, self.source.name, source_name) if self.source else self.name

    def record(self, **changes: Any) -> evidence.Document:
        stored = {"name": self.name, "text": self.text, "key": str(self.pk)}
        return from_json(evidence.Document, self.details | stored | changes)
