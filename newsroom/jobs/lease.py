"""A worker's hold on one job."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import F
from django.utils import timezone

from newsroom.models import Job, writing

log = logging.getLogger(__name__)

_PULSE = 0.4  # seconds between reports of progress


class LeaseLost(BaseException):
    """The job was cancelled or given to another worker.

    Not an Exception, so that it passes through code that turns its own failures into gaps.
    """


class Lease:
    """While it is open, a thread writes the job's heartbeat and progress."""

    def __init__(self, job: Job) -> None:
        self._row = type(job)._default_manager.filter(pk=job.pk, status=Job.Status.RUNNING, claim=job.claim)
        self._progress = ("Starting", 0, 0)
        self._lost = False
        self._closed = threading.Event()
        self._heart = threading.Thread(target=self._beat, daemon=True)

    def __enter__(self) -> "Lease":
        # Inside a caller's transaction no other connection could see the row.
        if not connection.in_atomic_block:
            self._heart.start()
        return self

    def __exit__(self, *exception: Any) -> None:
        self._closed.set()
        if self._heart.is_alive():
            self._heart.join()

    def progress(self, step: str, done: int, total: int) -> None:
        """The engine's progress callback, and the point at which cancelled work stops."""
        if self._lost:
            raise LeaseLost
        self._progress = (step, done, total)

    @contextmanager
    def holding(self) -> Iterator[None]:
        """A transaction that runs only while the job is still ours."""
        with writing():
            if not self._row.update(heartbeat_at=timezone.now()):
                raise LeaseLost
            yield

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """The transaction that writes the result and marks the job done: both, or neither."""
        with self.holding():
            self._row.update(status=Job.Status.DONE, claim=None, error="", finished_at=timezone.now())
            yield

    def postpone(self, step: str) -> None:
        self._row.update(
            status=Job.Status.QUEUED,
            claim=None,
            attempts=F("attempts") - 1,
            due_at=timezone.now() + timedelta(seconds=1),
            step=step,
        )

    def _beat(self) -> None:
        written, last = None, time.monotonic()
        while not self._closed.wait(min(_PULSE, settings.DESK_LEASE_SECONDS / 5)):
            step, done, total = progress = self._progress
            if progress == written and time.monotonic() - last < min(2, settings.DESK_LEASE_SECONDS / 5):
                continue
            try:
                self._lost = not self._row.update(
                    heartbeat_at=timezone.now(), step=step, steps_done=done, steps_total=total
                )
                written, last = progress, time.monotonic()
            except DatabaseError as error:
                log.warning("Could not write a job's heartbeat: %s", error)
                connection.close()
        connection.close()
