import os
import signal
import sys
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django_q.brokers import get_broker
from django_q.cluster import Cluster
from django_q.conf import Conf
from django_q.signals import post_execute_in_worker, post_spawn

from newsroom.jobs import judging, queue, reading
from newsroom.models import Job

# More than a worker needs without the local models. macOS counts in bytes, and Linux in kilobytes.
_LEAN = 500_000_000 if sys.platform == "darwin" else 500_000


def _retire_when_idle(**kwargs: Any) -> None:
    """A sweep loads a second copy of the models. django-q2 replaces a worker that is over MAX_RSS."""
    Conf.MAX_RSS = _LEAN
    with suppress(DatabaseError):  # an exception here would end the worker with a lock held
        if any(queue.due(model, Job.Lane.BACKGROUND).exists() for model in queue.job_models()):
            Conf.MAX_RSS = None


class Command(BaseCommand):
    help = "Runs a django-q2 cluster for each lane. `desk serve` starts and supervises this; use that."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true")

    def handle(self, *args: Any, demo: bool, **options: Any) -> None:
        if os.getsid(0) != os.getpid():
            raise CommandError("Run `desk serve --worker-only` instead.")

        def warm_up(**kwargs: Any) -> None:
            judging.warm_up(demo=demo)

        # Each cluster forks here, and keeps the signals and priority of that moment.
        try:
            post_spawn.connect(reading.warm_up)
            Cluster(get_broker(Job.Lane.READING.value)).start()
            post_spawn.disconnect(reading.warm_up)
            post_spawn.connect(warm_up)
            Cluster(get_broker(Job.Lane.DESK.value)).start()
            post_spawn.disconnect(warm_up)
            os.nice(10)
            post_execute_in_worker.connect(_retire_when_idle)
            Cluster(get_broker(Job.Lane.BACKGROUND.value)).start()
            signal.signal(signal.SIGTERM, lambda *_: sys.exit())
            sys.stdin.read()  # until the supervisor has gone
        except Exception as error:
            self.stderr.write(f"The workers could not start: {error}")
        finally:
            os.killpg(0, signal.SIGKILL)
