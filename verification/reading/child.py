"""The process behind `read_capped`: reads one source after another until its parent goes."""

import contextlib
import copyreg
import os
import pickle
import queue
import signal
import sys
import threading
import time

from verification.evidence import PlaceKind
from verification.reading.formats import read
from verification.reading.limits import MAX_MEMORY_BYTES


def cap_memory() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows has no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    cap_memory()
    # Some releases of Python pickle an enum through getattr, which the parent refuses.
    copyreg.pickle(PlaceKind, lambda kind: (PlaceKind, (kind.value,)))
    # Libraries print; keep that out of the replies.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    requests: queue.SimpleQueue[tuple[bytes, str, str]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, os.dup(sys.stdin.fileno())), daemon=True).start()
    threading.Thread(target=_watch, args=(os.getppid(),), daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    while True:
        data, name, content_type = requests.get()
        pickle.dump(read(data, name, content_type=content_type), replies)
        replies.flush()


def _listen(requests: queue.SimpleQueue[tuple[bytes, str, str]], pipe: int) -> None:
    """The pipe closes when the parent dies, also in the middle of a long reading."""
    with os.fdopen(pipe, "rb") as stream:
        try:
            while True:
                requests.put(pickle.load(stream))
        finally:
            os._exit(0)


def _watch(parent: int) -> None:
    """A forked sibling can hold the pipe open after the parent has gone."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(0)


if __name__ == "__main__":
    main()
