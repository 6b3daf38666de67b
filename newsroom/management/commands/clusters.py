import os
import signal
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django_q.brokers import get_broker
from django_q.cluster import Cluster
from django_q.signals import post_spawn

from newsroom.jobs import judging
from newsroom.models import Job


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
            Cluster(get_broker(Job.Lane.READING.value)).start()
            post_spawn.connect(warm_up)
            Cluster(get_broker(Job.Lane.DESK.value)).start()
            post_spawn.disconnect(warm_up)
            os.nice(10)
            Cluster(get_broker(Job.Lane.BACKGROUND.value)).start()
            signal.signal(signal.SIGTERM, lambda *_: sys.exit())
            sys.stdin.read()  # until the supervisor has gone
        except Exception as error:
            self.stderr.write(f"The workers could not start: {error}")
        finally:
            os.killpg(0, signal.SIGKILL)
