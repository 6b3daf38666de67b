"""Real processes, killed."""

import os
import random
import signal
import time

import httpx
import pytest

from newsroom.jobs.queue import MAX_ATTEMPTS
from tests.newsroom import workload
from tests.newsroom.test_serve import ended, workers_of
from tests.support.desk import ENDLESS, FATAL, RunningDesk, wait_for

pytestmark = pytest.mark.slow


def heard(desk):
    """The process and first sentence of every hearing so far."""
    log = desk.folder / "data" / "heard.log"
    lines = log.read_text().splitlines() if log.exists() else []
    return [(int(pid), sentence) for pid, sentence in (line.split(" ", 1) for line in lines)]


def kill_worker(desk, pid):
    assert os.getpgid(pid) == workers_of(desk)
    os.kill(pid, signal.SIGKILL)


def test_fifty_checks_survive_being_killed_at_random(tmp_path):
    chance = random.Random(6)
    with RunningDesk(tmp_path, DESK_LEASE_SECONDS=4, STAND_IN_SECONDS=0.1) as desk:
        articles, released = [], set()
        for batch in range(10):
            articles += desk.call(workload.submit_many, 5, batch * 5)
            wait_for(lambda: len({sentence for _, sentence in heard(desk)}) > batch * 5)  # noqa: B023
            time.sleep(chance.uniform(0, 0.4))
            if batch % 2:
                kill_worker(desk, heard(desk)[-1][0])
            else:
                group = workers_of(desk)
                desk.stop(signal.SIGKILL)
                wait_for(lambda: ended(group), 20, "the workers to follow their server")  # noqa: B023
            released |= {pk for pk in articles[-5:] if desk.call(workload.try_to_release, pk)}
            unchecked = {c["article"] for c in desk.call(workload.checks) if c["status"] != "done"}
            assert not released & unchecked
            if not batch % 2:
                desk.start()
        wait_for(lambda: desk.call(workload.idle), 300)
        checks, contents = desk.call(workload.checks), desk.call(workload.contents)

    assert [(check["article"], check["status"]) for check in checks] == [(pk, "done") for pk in articles]
    assert any(check["attempts"] > 1 for check in checks), "no kill landed on a running check"
    assert (
        len({check["lines"] for check in checks[::2]}) == len({check["lines"] for check in checks[1::2]}) == 1
    )
    assert sum(line.startswith("Checked") for line in contents["history"]) == 50
    assert len(contents["originals"]) == 50 and all(contents["originals"].values())
    assert released <= set(articles[::2])
    assert {state for _, state, _ in contents["articles"][1::2]} == {"held"}


def test_an_article_that_always_kills_its_worker_fails_visibly_and_others_go_on(tmp_path):
    with RunningDesk(tmp_path, DESK_LEASE_SECONDS=3) as desk:
        fatal, other = desk.call(workload.submit, FATAL), desk.call(workload.submit, workload.story(1))
        wait_for(lambda: desk.call(workload.idle))
        failed = desk.call(workload.article, fatal)
        assert failed["state"] == "failed" and "The worker stopped" in failed["worst_problem"]
        assert [sentence for _, sentence in heard(desk)].count(FATAL) == MAX_ATTEMPTS
        assert desk.call(workload.article, other)["state"] == "ready"


def test_a_stalled_queue_fails_the_health_endpoint_until_the_workers_are_restarted(tmp_path):
    with RunningDesk(tmp_path, DESK_LEASE_SECONDS=3, DESK_STALL_SECONDS=3) as desk:

        def health():
            return httpx.get(f"{desk.url}/health/", trust_env=False, timeout=30).status_code

        assert health() == 200
        os.killpg(workers_of(desk), signal.SIGSTOP)
        article = desk.call(workload.submit, workload.story(1))
        wait_for(lambda: health() == 503)
        wait_for(lambda: desk.call(workload.article, article)["state"] == "ready")
        assert health() == 200


def test_a_job_that_runs_out_of_time_fails_visibly(tmp_path):
    with RunningDesk(tmp_path, DESK_JOB_SECONDS=8) as desk:
        article = desk.call(workload.submit, ENDLESS)
        wait_for(lambda: desk.call(workload.idle))
        assert "more than 8 seconds" in desk.call(workload.article, article)["worst_problem"]


def test_an_orderly_stop_costs_a_job_no_attempt(tmp_path):
    with RunningDesk(tmp_path) as desk:
        desk.call(workload.submit, ENDLESS)
        wait_for(lambda: heard(desk))
        desk.stop()
        assert [(check["status"], check["attempts"]) for check in desk.call(workload.checks)] == [
            ("queued", 0)
        ]


def test_an_editors_recheck_does_not_wait_behind_a_sweep(tmp_path):
    with RunningDesk(tmp_path) as desk:
        go = desk.folder / "data" / "go"
        go.touch()
        slow, urgent = desk.call(workload.submit, ENDLESS), desk.call(workload.submit, workload.story(1))
        wait_for(lambda: desk.call(workload.idle))
        go.unlink()
        sweep = desk.call(workload.sweep, slow)
        wait_for(lambda: len(heard(desk)) == 3)
        check = desk.call(workload.recheck, urgent)
        wait_for(lambda: desk.call(workload.article, urgent)["last_check"] == check)
        assert desk.call(workload.checks, sweep=sweep)[0]["status"] == "running"


def test_twenty_people_at_once_lose_no_write(tmp_path):
    with RunningDesk(tmp_path) as desk:
        articles = [desk.call(workload.submit, workload.story(number), True) for number in range(20)]
        wait_for(lambda: desk.call(workload.idle))
        assert desk.call(workload.all_at_once, articles) == [2] * 20
        wait_for(lambda: desk.call(workload.idle))
        contents = desk.call(workload.contents)
    assert (contents["attestations"], len(contents["originals"])) == (40, 20 + 60 + 1)
    assert {state for _, state, _ in contents["articles"]} == {"ready"}
    assert "ERROR" not in desk.log.read_text()
