"""Writes a small data folder that every later version must open: `python -m tests.newsroom.stored_desk`.

Run it once for each release. Never write an earlier release's folder again.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.support.desk import RunningDesk, wait_for

STORED = Path(__file__).with_name("stored")


def _step(name, *arguments):
    from tests.newsroom import workload  # needs Django, which only the Desk's processes set up

    return getattr(workload, name)(*arguments)


def main():
    target = STORED / version("verification-desk")
    with tempfile.TemporaryDirectory() as scratch:
        with RunningDesk(scratch) as desk:
            released, attested, _, held = desk.call(_step, "submit_many", 4)
            wait_for(lambda: desk.call(_step, "idle"))
            desk.call(_step, "upload_and_attest", 1, attested)
            desk.call(_step, "try_to_release", released)
            desk.call(_step, "repair", held)
            wait_for(lambda: desk.call(_step, "idle"))
            contents = desk.call(_step, "contents")
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(Path(scratch, "data", "originals"), target / "originals")
        with closing(sqlite3.connect(Path(scratch, "data", "desk.sqlite3"))) as database:
            # It is published, so it keeps no password and no machine's name.
            database.executescript(
                "UPDATE newsroom_user SET password = '!'; DELETE FROM django_q_ormq;"
                "UPDATE newsroom_check SET worker = ''; UPDATE newsroom_repair SET worker = '';"
                "UPDATE newsroom_readingjob SET worker = '';"
            )
            database.execute("VACUUM INTO ?", [str(target / "desk.sqlite3")])
    (target / "expected.json").write_text(json.dumps(contents, indent=1) + "\n")


if __name__ == "__main__":
    main()
