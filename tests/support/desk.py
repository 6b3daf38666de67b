"""A real `desk serve`, with its own processes and data folder."""

import multiprocessing
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]

# The stand-in judge obeys these.
FATAL = "This sentence kills its worker."
ENDLESS = "This sentence waits to be let go."  # until the data folder has a file named "go"


def wait_for(condition, seconds=120, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Timed out waiting for {what}"
        time.sleep(0.1)
    return result


def _set_up_django(environment):
    os.environ.clear()
    os.environ.update(environment)
    import django

    django.setup()


class RunningDesk:
    """`with RunningDesk(tmp_path) as desk:` gives `desk.url`, and `desk.password` for the user "admin".

    `judge` is "credulous" (instant, so that only rules hold an article), "local" or "claude". Further
    keywords are environment variables. `desk.call(function, *args)` runs a module-level function against
    the Desk's database.
    """

    def __init__(self, folder, *options, judge="credulous", **variables):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.options = options
        self.log = self.folder / "serve.log"
        inherited = {k: v for k, v in os.environ.items() if k != "DATABASE_URL"}
        self.environment = inherited | {
            "DESK_DATA_DIR": str(self.folder / "data"),
            "DESK_OFFLINE": "1",
            "DESK_JUDGE": "" if judge == "credulous" else judge,
            "DJANGO_SETTINGS_MODULE": "tests.support.stand_in"
            if judge == "credulous"
            else "newsroom.settings",
            "PYTHONPATH": str(CHECKOUT),
            **{name: str(value) for name, value in variables.items()},
        }
        self.process = None
        self.url = self.password = ""
        self._pool = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *exception):
        self.stop()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def start(self):
        with self.log.open("ab") as log:
            offset = log.tell()
            command = [sys.executable, "-m", "django", "serve", "--port", "0", *self.options]
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)

        def announced():
            output = self.log.read_bytes()[offset:].decode(errors="replace")
            assert self.process.poll() is None, output
            return re.search(r"(?:is at (\S+)/|workers are running).*\n", output)

        found = wait_for(announced, what="the Desk to start")
        self.url = found[1]
        if password := re.search(r"with the password (\S+)", found.string):
            self.password = password[1]
        return self

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(60)

    def call(self, function, *args, **kwargs):
        context = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(1, context, _set_up_django, (self.environment,))
        return self._pool.submit(function, *args, **kwargs).result(180)

    def manage(self, *arguments):
        command = [sys.executable, "-m", "django", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=180)
