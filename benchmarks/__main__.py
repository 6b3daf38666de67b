"""Runs the named benchmarks, or all of them, each in its own process so that none warms another."""

import argparse
import os
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

NAMES = ("interfaces", "checking", "reading", "search", "pages")


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        usage="%(prog)s [NAME...] [arguments]",
        description=__doc__,
        epilog=f"The names are {', '.join(NAMES)}. Arguments after them, --help too, go to each one named.",
    )
    names = list(takewhile(NAMES.__contains__, sys.argv[1:]))
    arguments = sys.argv[1 + len(names) :]
    if not names:
        if parser.parse_known_args(arguments)[1]:
            parser.error(f"{arguments[0]} is not a benchmark. Choose from {', '.join(NAMES)}.")
        names = list(NAMES)

    environment = os.environ | {"DESK_OFFLINE": "1", "PYTHONPATH": str(Path(__file__).resolve().parents[1])}
    failed = []
    for name in names:
        print(f"\n## {name.capitalize()}\n", flush=True)
        if subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *arguments], env=environment):
            failed.append(name)
    if failed:
        print(f"Failed: {', '.join(failed)}.", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
