"""Real Desks that share a PostgreSQL database. Set DATABASE_URL to a server where databases may be made."""

import json
import os
import uuid
from collections import Counter
from urllib.parse import urlsplit

import pytest

from tests.newsroom import workload
from tests.newsroom.test_crashes import heard
from tests.support.desk import RunningDesk, wait_for

SERVER = os.environ.get("DATABASE_URL", "")

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not SERVER.startswith("postgres"), reason="DATABASE_URL names no PostgreSQL server"),
]


@pytest.fixture
def new_database():
    import psycopg

    names = []

    def create():
        names.append(f"desk_test_{uuid.uuid4().hex}")
        server.execute(f"CREATE DATABASE {names[-1]}")
        return urlsplit(SERVER)._replace(path=f"/{names[-1]}").geturl()

    with psycopg.connect(SERVER, autocommit=True) as server:
        yield create
        for name in names:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_two_machines_share_a_sweep_and_check_no_article_twice(tmp_path, new_database):
    storage = {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"location": str(tmp_path / "shared")},
    }
    shared = {
        "DATABASE_URL": new_database(),
        "DESK_SECRET_KEY": uuid.uuid4().hex,
        "DESK_STORAGE": json.dumps(storage),
        "STAND_IN_SECONDS": 0.2,
    }
    with (
        RunningDesk(tmp_path / "one", **shared) as one,
        RunningDesk(tmp_path / "other", "--worker-only", **shared) as other,
    ):
        articles = one.call(workload.submit_many, 30)
        wait_for(lambda: one.call(workload.idle), 300)
        sweep = one.call(workload.sweep, *articles)
        wait_for(lambda: one.call(workload.idle), 300)
        checks = one.call(workload.checks, sweep=sweep)
    assert [(c["article"], c["status"], c["attempts"]) for c in checks] == [
        (pk, "done", 1) for pk in articles
    ]
    assert len({check["worker"] for check in checks}) == 2
    hearings = Counter(sentence for _, sentence in heard(one) + heard(other))
    assert hearings == {workload.story(number): 2 for number in range(30)}  # on submission, and in the sweep


def test_twenty_people_write_at_once_and_a_backup_brings_it_all_back(tmp_path, new_database):
    with RunningDesk(tmp_path / "old", DATABASE_URL=new_database()) as desk:
        articles = [desk.call(workload.submit, workload.story(number), True) for number in range(20)]
        wait_for(lambda: desk.call(workload.idle))
        assert desk.call(workload.all_at_once, articles) == [2] * 20
        wait_for(lambda: desk.call(workload.idle))
        before = desk.call(workload.contents)
        assert desk.manage("backup", tmp_path / "desk.zip").returncode == 0
    restored = RunningDesk(tmp_path / "new", DATABASE_URL=new_database())
    assert restored.manage("restore", tmp_path / "desk.zip").returncode == 0
    with restored:
        assert restored.call(workload.contents) == before
        assert len(restored.call(workload.search, "librarian")) == 20
