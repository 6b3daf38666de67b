from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Count, Max, Min, Q
from django.utils import timezone

from newsroom.jobs.queue import job_models
from newsroom.models import Job, Spend


@dataclass(frozen=True)
class Health:
    waiting: int
    running: int
    stalled: bool
    cap_reached: bool

    @property
    def ok(self) -> bool:
        """What a monitor should watch."""
        return not self.stalled

    @property
    def banner(self) -> str:
        if self.stalled:
            return "Checks are waiting and no worker is running them. Ask an admin to restart the Desk."
        return cap_message() if self.cap_reached else ""


def cap_message() -> str:
    return (
        f"Today's spending cap for Claude (${settings.DESK_DAILY_CAP:.2f}) has been reached. "
        "Check again tomorrow, or ask an admin to raise it."
    )


def queue_health() -> Health:
    """A lane has stalled when work has been waiting for a while and no worker has shown a sign of life."""
    recently = timezone.now() - timedelta(seconds=settings.DESK_STALL_SECONDS)
    rows = [
        row
        for model in job_models()
        for row in model.objects.filter(status__in=Job.UNFINISHED)
        .values("lane")
        .annotate(
            waiting=Count("pk", filter=Q(status=Job.Status.QUEUED)),
            running=Count("pk", filter=Q(status=Job.Status.RUNNING)),
            since=Min("due_at"),
            heartbeat=Max("heartbeat_at", filter=Q(status=Job.Status.RUNNING)),
        )
    ]
    overdue = {row["lane"] for row in rows if row["since"] < recently}
    alive = {row["lane"] for row in rows if row["heartbeat"] and row["heartbeat"] > recently}
    stalled = any(not _between_jobs(lane) for lane in overdue - alive)
    spent = Spend.today()
    return Health(
        waiting=sum(row["waiting"] for row in rows),
        running=sum(row["running"] for row in rows),
        stalled=stalled,
        cap_reached=0 < spent >= settings.DESK_DAILY_CAP,
    )


def _between_jobs(lane: str) -> bool:
    recently = timezone.now() - timedelta(seconds=settings.DESK_STALL_SECONDS)
    return any(
        model.objects.filter(lane=lane, finished_at__gt=recently, heartbeat_at__gt=recently).exists()
        for model in job_models()
    )
