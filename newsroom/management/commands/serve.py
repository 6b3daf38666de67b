import hashlib
import os
import secrets
import signal
import threading
from typing import Any

import waitress
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from newsroom import standing
from newsroom.jobs.reading import queue_outdated
from newsroom.jobs.supervisor import Supervisor
from newsroom.models import Event, User, writing


class Command(BaseCommand):
    help = "Sets up the Desk if need be, then runs its web server and workers until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="load and check a few invented stories")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 picks a free one")
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on (default: loopback)"
        )
        parser.add_argument("--worker-only", action="store_true", help="serve no pages: for more machines")

    def handle(self, *args: Any, demo: bool, host: str, port: int, worker_only: bool, **options: Any) -> None:
        if os.name != "posix":
            raise CommandError("The server needs Linux or macOS. On Windows, run it in WSL.")
        if host not in ("127.0.0.1", "::1", "localhost") and not settings.DESK_URL:
            raise CommandError("To serve other machines, set DESK_URL to the address that people will type.")
        server = None if worker_only else _listen(host, port)
        self._update_database(may_migrate=not worker_only)

        stopping = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopping.set())
        supervisor = Supervisor(demo=demo)
        try:
            if server:
                self._open(server, demo)
            else:
                self._say("The Desk's workers are running. Ctrl-C stops them.")
            supervisor.watch(stopping)
        finally:
            supervisor.stop()
            if server:
                server.task_dispatcher.shutdown()  # lets requests in hand finish

    def _update_database(self, *, may_migrate: bool) -> None:
        try:
            executor = MigrationExecutor(connection)
        except OperationalError as error:
            raise CommandError(f"The database could not be opened: {error}") from error
        unknown = set(executor.loader.applied_migrations) - set(executor.loader.disk_migrations)
        if any(app == "newsroom" for app, _ in unknown):
            raise CommandError("This database was written by a later version of the Desk. Upgrade this one.")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if not may_migrate:
                raise CommandError("The database is not up to date. Start the main server first.")
            self._say("Setting up the database.")
            call_command("migrate", verbosity=0, skip_checks=True)

    def _open(self, server: Any, demo: bool) -> None:
        password = _first_password()
        queue_outdated()
        if demo:
            from newsroom.demo import load_demo

            load_demo()
        threading.Thread(target=server.run, daemon=True).start()
        # A name such as "localhost" gives a server with several sockets.
        several = getattr(server, "effective_listen", None)
        host, port = several[0] if several else (server.effective_host, server.effective_port)
        local = f"http://{f'[{host}]' if ':' in host else host}:{port}/"
        self._say(f"The Desk keeps its data in {settings.DATA_DIR}")
        if password:
            self._say(f"Log in as admin, with the password {password} (then choose your own).")
        self._say(f"The Desk is at {local}" + (f" behind {settings.DESK_URL}" if settings.DESK_URL else ""))

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _listen(host: str, port: int) -> Any:
    proxy = {
        "trusted_proxy": settings.DESK_PROXY,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
    }
    try:
        return waitress.create_server(
            get_wsgi_application(),
            host=host,
            port=port,
            threads=8,
            asyncore_use_poll=True,
            **(proxy if settings.DESK_URL else {}),
        )
    except (OSError, ValueError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port} ({error}). Choose another with --port."
        ) from error


def _first_password() -> str:
    """Make the first admin. Until they have logged in, each start gives them a new password."""

    def mark(user: User) -> str:
        return hashlib.sha256(user.password.encode()).hexdigest()

    if User.objects.exists():
        admin = User.objects.filter(username="admin", last_login=None).first()
        if not admin or not Event.objects.filter(action="first_admin", data__mark=mark(admin)).exists():
            return ""
    else:
        admin = User(username="admin", role=User.Role.ADMIN)
    password = secrets.token_urlsafe(12)
    admin.password = make_password(password)
    with writing():
        admin.save()
        standing.record(None, "first_admin", "Gave the first admin a password.", mark=mark(admin))
    return password
