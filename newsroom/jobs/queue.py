"""The queue: our own rows, with django-q2 to wake the workers.

django-q2 may deliver a task twice, late, out of order, or for ever after it has killed its worker. So a
task carries no work. It only wakes a worker, which claims the most urgent row. The promise is that a
job may start more than once, but its result is written exactly once, by the worker that holds its claim.
"""

import logging
import os
import socket
import uuid
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.module_loading import import_string
from django_q.models import OrmQ
from django_q.tasks import async_task

from newsroom.errors import NotSaved, Refused
from newsroom.jobs.lease import Lease, LeaseLost
from newsroom.models import Job, writing
from newsroom.redaction import redact
from verification.errors import JudgeUnavailable, UnusableInput

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 4

# Sent about once a second by every supervisor, for apps that queue jobs by the clock.
tick = Signal()


class JobFailed(Exception):
    """A failure with a message for people."""

    def __init__(self, message: str, *, worth_retrying: bool = False) -> None:
        super().__init__(message)
        self.worth_retrying = worth_retrying


class NotYet(Exception):
    """The job waits for another. That costs it no attempt."""


def job_models() -> list[Any]:
    return sorted((m for m in apps.get_models() if issubclass(m, Job)), key=lambda m: m.priority)


def wake(lane: str = Job.Lane.DESK) -> None:
    """Call it in the transaction that creates a job."""
    unread = OrmQ.objects.filter(key=lane, lock__lte=timezone.now()).count()
    for _ in range(settings.DESK_WORKERS - unread):
        async_task("newsroom.jobs.queue.work", str(lane), cluster=str(lane))


def cancel(jobs: QuerySet[Any]) -> int:
    """A running job notices at its next heartbeat, and can no longer write its result."""
    unfinished = jobs.filter(status__in=Job.UNFINISHED)
    return unfinished.update(status=Job.Status.CANCELLED, claim=None, finished_at=timezone.now())


def work(lane: str = Job.Lane.DESK) -> bool:
    """The django-q2 task: run one job. Says whether there was one."""
    job = claim(lane)
    if job is None:
        return False
    if any(due(model, lane).exists() for model in job_models()):
        wake(lane)
    with Lease(job) as lease:
        try:
            import_string(job.runner)(job, lease)
            with lease.finishing():  # for a runner with nothing to write
                pass
        except LeaseLost:
            pass
        except NotYet as reason:
            lease.postpone(str(reason))
        except NotSaved as error:
            _give_back(job, str(error), retry=True)
        except (JobFailed, JudgeUnavailable, UnusableInput, Refused) as error:
            _give_back(job, str(error), retry=getattr(error, "worth_retrying", False))
        except SystemExit:  # how django-q2 ends a task that is out of time
            _give_back(job, f"It took more than {settings.DESK_JOB_SECONDS} seconds.", retry=False)
            raise
        except Exception as error:
            log.exception("%s failed", job)
            _give_back(job, f"{type(error).__name__}: {error}", retry=True)
    return True


def due(model: Any, lane: str) -> QuerySet[Any]:
    return model.objects.filter(status=Job.Status.QUEUED, lane=lane, due_at__lte=timezone.now())


def claim(lane: str) -> Job | None:
    for model in job_models():
        while pk := due(model, lane).order_by("pk").values_list("pk", flat=True).first():
            now, token = timezone.now(), uuid.uuid4()
            # Of the workers that saw this row, only one can change its status.
            won = (
                due(model, lane)
                .filter(pk=pk)
                .update(
                    status=Job.Status.RUNNING,
                    claim=token,
                    worker=worker_name(os.getpgrp()),
                    attempts=F("attempts") + 1,
                    started_at=now,
                    heartbeat_at=now,
                )
            )
            if won and (job := model.objects.filter(pk=pk, claim=token).first()):
                return job
    return None


def worker_name(process_group: int) -> str:
    """A machine's clusters are one process group."""
    return f"{socket.gethostname()}:{process_group}"


def recover() -> None:
    """Take back the jobs of dead workers, and wake a lane whose task was lost. Every supervisor runs it."""
    for model in job_models():
        silent = model.objects.filter(
            status=Job.Status.RUNNING,
            heartbeat_at__lt=timezone.now() - timedelta(seconds=settings.DESK_LEASE_SECONDS),
        )
        for job in silent:
            message = "The worker stopped while running it. It may have run out of memory."
            _give_back(job, message, retry=True, at_once=True)
    for lane in Job.Lane:
        if any(due(model, lane).exists() for model in job_models()):
            wake(lane)


def neglected(lane: str, worker: str, patience: timedelta) -> bool:
    """Has work been waiting in this lane for all of `patience`, while `worker` touched none?"""
    since = timezone.now() - patience
    return any(due(model, lane).filter(due_at__lt=since).exists() for model in job_models()) and not any(
        model.objects.filter(lane=lane, worker=worker, heartbeat_at__gt=since).exists()
        for model in job_models()
    )


def hand_back(worker: str) -> None:
    """After an orderly stop, which is no fault of the jobs it interrupted."""
    for model in job_models():
        model.objects.filter(status=Job.Status.RUNNING, worker=worker).update(
            status=Job.Status.QUEUED, claim=None, attempts=F("attempts") - 1
        )


def _give_back(job: Job, message: str, *, retry: bool, at_once: bool = False) -> None:
    message, now = redact(message).replace("\0", " "), timezone.now()
    with writing():
        row = type(job)._default_manager.filter(pk=job.pk, status=Job.Status.RUNNING, claim=job.claim)
        if retry and job.attempts < MAX_ATTEMPTS:
            wait = 0 if at_once else settings.DESK_RETRY_SECONDS * 2 ** (job.attempts - 1)
            row.update(
                status=Job.Status.QUEUED,
                claim=None,
                error=message,
                due_at=now + timedelta(seconds=wait),
                step="Waiting to try again",
                steps_total=0,
            )
            return
        if retry:
            message += f" It was tried {job.attempts} times."
        if row.update(status=Job.Status.FAILED, claim=None, error=message, finished_at=now):
            job.refresh_from_db()
            job.on_failure()
