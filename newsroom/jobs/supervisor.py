"""Keeps this machine's workers alive."""

import contextlib
import logging
import os
import signal
import subprocess
import sys
import threading
import time
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, close_old_connections

from newsroom.errors import NotSaved
from newsroom.jobs import queue
from newsroom.models import Job

log = logging.getLogger(__name__)


class Supervisor:
    """Runs the clusters as one process group, since django-q2's children outlive their parent."""

    def __init__(self, *, demo: bool = False) -> None:
        self._command = [sys.executable, "-P", "-m", "django", "clusters", *(["--demo"] if demo else [])]
        self._patience = max(settings.DESK_LEASE_SECONDS, 10)
        self._start()

    def watch(self, stopping: threading.Event) -> None:
        while not stopping.wait(1):
            try:
                if trouble := self._trouble():
                    log.warning("Restarting the workers: %s.", trouble)
                    self.stop()
                    self._start()
                queue.recover()
                queue.tick.send_robust(type(self))
            except (DatabaseError, NotSaved) as error:
                log.warning("The queue is out of reach: %s", error)
                close_old_connections()

    def stop(self) -> None:
        """At once: a job writes its result in one transaction, so an interrupted one simply runs again."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.communicate()
        with contextlib.suppress(DatabaseError):  # then their leases run out instead
            queue.hand_back(queue.worker_name(self._process.pid))

    def _start(self) -> None:
        # The group ends itself when this pipe closes, which it does even if we are killed outright.
        self._process = subprocess.Popen(self._command, stdin=subprocess.PIPE, start_new_session=True)
        self._started = time.monotonic()

    def _trouble(self) -> str:
        if self._process.poll() is not None:
            return f"they ended with status {self._process.returncode}"
        # A worker killed while idle takes its cluster's lock with it, and its replacement waits for ever.
        if time.monotonic() - self._started > 2 * self._patience:
            worker = queue.worker_name(self._process.pid)
            for lane in Job.Lane:
                if queue.neglected(lane, worker, timedelta(seconds=self._patience)):
                    return f"nothing is taking {lane} jobs"
        return ""
