from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from django_q.models import OrmQ

from newsroom import actions
from newsroom.jobs import checking, queue
from newsroom.jobs.health import queue_health
from newsroom.jobs.lease import Lease, LeaseLost
from newsroom.models import Check, ReadingJob
from tests.conftest import FAITHFUL, RELEASE
from tests.newsroom.helpers import causes, note
from verification.errors import JudgeUnavailable


@pytest.fixture
def queued(reporter, work):
    """An article whose source has been read and whose check is waiting."""
    article = actions.submit(reporter, FAITHFUL, "markdown", new_sources=[note(RELEASE)])
    queue.work("reading")
    return article


def age(**fields):
    Check.objects.update(**{name: timezone.now() - timedelta(minutes=m) for name, m in fields.items()})


def failing(judge, error, times=99):
    hear, calls = judge.hear, []

    def fail(*arguments):
        calls.append(1)
        if len(calls) <= times:
            raise error
        return hear(*arguments)

    judge.hear = fail
    return calls


def test_a_job_delivered_twice_runs_once(queued):
    assert [queue.work("desk"), queue.work("desk")] == [True, False]
    assert Check.objects.get().attempts == 1


def test_a_rolled_back_action_leaves_no_task(reporter):
    with transaction.atomic():
        actions.submit(reporter, FAITHFUL, "markdown")
        assert OrmQ.objects.filter(key="desk").exists()
        transaction.set_rollback(True)
    assert not OrmQ.objects.exists()


def test_a_check_waits_for_its_sources_without_using_an_attempt(reporter, work):
    article = actions.submit(reporter, FAITHFUL, "markdown", new_sources=[note(RELEASE)])
    queue.work("desk")
    assert Check.objects.values_list("status", "attempts").get() == ("queued", 0)
    work(article)
    assert article.state == "ready"


def test_a_worker_given_up_for_dead_cannot_write_a_second_ledger(queued, work):
    slow = queue.claim("desk")
    age(heartbeat_at=5)
    queue.recover()
    work(queued)
    entries = queued.last_check.entries.count()
    with pytest.raises(LeaseLost):
        checking.run(slow, Lease(slow))
    assert queued.last_check.entries.count() == entries


def test_a_living_workers_job_is_left_alone(queued):
    queue.claim("desk")
    queue.recover()
    assert Check.objects.get().status == "running"


def test_a_lost_task_is_sent_again_but_only_once(queued):
    OrmQ.objects.all().delete()
    queue.recover()
    queue.recover()
    assert OrmQ.objects.filter(key="desk").count() == 1


def test_a_passing_failure_is_retried(queued, judge, work):
    failing(judge, JudgeUnavailable("Overloaded.", worth_retrying=True), times=2)
    work(queued)
    assert (queued.state, queued.last_check.attempts, queued.last_check.error) == ("ready", 3, "")


def test_retries_wait(queued, judge, work, settings):
    settings.DESK_RETRY_SECONDS = 60
    calls = failing(judge, JudgeUnavailable("Overloaded.", worth_retrying=True))
    work(queued)
    assert (len(calls), queued.state, queued.current_check.error) == (1, "checking", "Overloaded.")


@pytest.mark.parametrize(
    "error, attempts",
    [(JudgeUnavailable("Out of credit."), 1), (RuntimeError("Out of credit."), queue.MAX_ATTEMPTS)],
)
def test_a_lasting_failure_holds_the_article_and_says_why(queued, judge, work, error, attempts):
    calls = failing(judge, error)
    work(queued)
    assert (len(calls), queued.state, causes(queued)) == (attempts, "failed", ["failed"])
    assert "Out of credit." in queued.worst_problem


def test_a_secret_in_a_failure_reaches_neither_page_nor_log(queued, judge, work, monkeypatch, caplog):
    from newsroom.redaction import RedactingFormatter

    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-test-0123456789")
    failing(judge, RuntimeError("Bad header: sk-test-0123456789"))
    work(queued)
    for shown in (queued.worst_problem, RedactingFormatter().format(caplog.records[0])):
        assert "Bad header: [hidden]" in shown and "sk-test" not in shown


def test_a_source_whose_reading_keeps_failing_becomes_a_gap(reporter, work, monkeypatch):
    article = actions.submit(reporter, FAITHFUL, "markdown", new_sources=[note(RELEASE)])
    monkeypatch.setattr("verification.reading.read_capped", lambda *_, **__: 1 / 0)
    work(article)
    assert ReadingJob.objects.get().status == "failed"
    assert article.state == "held" and article.unchecked == article.blockers


def test_the_queue_has_stalled_only_when_work_waits_and_nobody_works(queued, reporter):
    actions.submit(reporter, FAITHFUL, "markdown")
    assert queue_health().ok
    age(due_at=5)
    assert not queue_health().ok and "no worker" in queue_health().banner
    queue.claim("desk")
    assert queue_health().ok
    age(heartbeat_at=5)
    assert not queue_health().ok
