from typing import ClassVar

from django.db import models
from django.utils import timezone


class Job(models.Model):
    """A row that one worker claims and runs. `newsroom.jobs.queue` finds every subclass by itself."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    class Lane(models.TextChoices):
        """Each is a django-q2 cluster."""

        READING = "reading"  # a long scan must not hold up checks
        DESK = "desk"  # somebody is waiting for it
        BACKGROUND = "background"  # sweeps

    UNFINISHED = (Status.QUEUED, Status.RUNNING)

    runner: ClassVar[str]  # dotted path of `def run(job, lease) -> None`
    priority: ClassVar[int] = 5  # lower runs first

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    lane = models.CharField(max_length=10, choices=Lane, default=Lane.DESK)
    attempts = models.PositiveSmallIntegerField(default=0)
    worker = models.TextField(blank=True)
    claim = models.UUIDField(null=True, blank=True)
    error = models.TextField(blank=True)  # why it failed, or why it is waiting to be tried again
    step = models.TextField(blank=True)
    steps_done = models.BigIntegerField(default=0)
    steps_total = models.BigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    heartbeat_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def unfinished(self) -> bool:
        return self.status in self.UNFINISHED

    @property
    def percent(self) -> int:
        return 100 * self.steps_done // self.steps_total if self.steps_total else 0

    def on_failure(self) -> None:
        """Runs in the transaction that marks the job failed for good."""
