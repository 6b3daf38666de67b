"""Reading in a child process, so that no file can hang a worker or use up its memory."""

import atexit
import contextlib
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

from verification.evidence import Gap, Reading
from verification.reading import limits
from verification.reading.formats import too_large
from verification.reading.part import SPLIT_IT

_KEPT_SETTINGS = ("PATH", "SYSTEMROOT", "TEMP", "TMP", "TMPDIR", "HOME", "USERPROFILE", "LD_LIBRARY_PATH")
_MAX_IDLE = 2
_RETIRING_BYTES = 20 * limits.MEGABYTE


def bare_environment() -> dict[str, str]:
    """For a process that parses strangers' files, and so is given none of our keys."""
    settings = {name: os.environ[name] for name in _KEPT_SETTINGS if name in os.environ}
    settings["PYTHONPATH"] = os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)])
    return settings | {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}


class _Child:
    def __init__(self) -> None:
        self.owner = os.getpid()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "verification.reading.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=bare_environment(),
        )

    def ask(self, request: tuple[bytes, str, str]) -> Reading:
        assert self.process.stdin and self.process.stdout
        pickle.dump(request, self.process.stdin)
        self.process.stdin.flush()
        return _Records(self.process.stdout).load()

    def stop(self) -> None:
        self.process.kill()
        with contextlib.suppress(OSError), self.process:  # closes its pipes and waits
            pass


class _Records(pickle.Unpickler):
    """Builds a reading and nothing else, whatever a file has done to the child."""

    def find_class(self, module: str, name: str) -> type:
        found = super().find_class(module, name) if module in ("verification.evidence", "datetime") else None
        if not isinstance(found, type) or "." in name:
            raise pickle.UnpicklingError(f"{module}.{name} is no part of a reading")
        return found


_idle: list[_Child] = []


def read_capped(
    data: bytes, name: str, *, content_type: str = "", seconds: float = limits.MAX_SECONDS
) -> Reading:
    """As `read`, under a time and memory cap. The child is kept for the next source."""
    if refusal := too_large(data, name):
        return refusal
    child = _idle_child() or _Child()
    late = threading.Event()

    def give_up() -> None:
        late.set()
        child.process.kill()

    timer = threading.Timer(seconds, give_up)
    timer.start()
    reusable = False
    try:
        reading = child.ask((data, name, content_type))
        reusable = len(data) < _RETIRING_BYTES and len(_idle) < _MAX_IDLE
        return reading
    except (EOFError, OSError, pickle.UnpicklingError):
        if late.is_set():
            return Reading(gaps=(Gap(name, f"Reading it took more than {seconds:g} seconds.", SPLIT_IT),))
        reason = "The reader stopped on it: it is damaged, or needs more memory than one source may use."
        return Reading(gaps=(Gap(name, reason, SPLIT_IT),))
    finally:
        timer.cancel()
        if reusable and not late.is_set():
            _idle.append(child)
        else:
            child.stop()


def _idle_child() -> _Child | None:
    with contextlib.suppress(IndexError):
        while child := _idle.pop():
            if child.owner != os.getpid():  # inherited through a fork, and still its parent's
                continue
            if child.process.poll() is None:
                return child
            child.stop()
    return None


@atexit.register
def stop_idle() -> None:
    while child := _idle_child():
        child.stop()
