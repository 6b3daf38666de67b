import pytest

from newsroom import actions, gate
from newsroom.jobs import queue
from newsroom.models import Article, Check
from tests.conftest import FAITHFUL, FLAWED
from tests.newsroom.helpers import attest_all, release
from verification.errors import JudgeUnavailable
from verification.ledger import Verdict


def swept(admin, selection):
    return [result.article for result in actions.sweep_results(admin, actions.start_sweep(admin, selection))]


def test_each_selection_takes_its_own_articles(checked, editor, admin, work):
    held, attested, old = checked(FLAWED), checked(FLAWED), checked(FAITHFUL)
    attest_all(editor, attested)
    release(editor, attested)
    Check.objects.filter(article=old).update(rules_version="0")
    assert swept(admin, "held") == [held]
    assert swept(admin, "attested") == [attested]
    assert swept(admin, "outdated") == [old]
    with pytest.raises(actions.Refused, match="being checked already"):
        swept(admin, "held")


def test_the_preview_estimates_from_what_claude_has_cost(held, admin, judge):
    assert actions.preview_sweep(admin, "held").estimated_cost == 0
    judge.name = "claude"
    Check.objects.update(cost=0.4)
    preview = actions.preview_sweep(admin, "held")
    assert (preview.count, preview.estimated_cost) == (1, 0.4)


def test_a_waiting_sweep_closes_no_gate(ready, admin):
    actions.start_sweep(admin, "chosen", Article.objects.all())
    assert gate.decide(ready).open


def test_a_sweep_flags_a_released_article_and_never_unpublishes(ready, editor, admin, judge, work):
    released = release(editor, ready)
    judge.verdict = Verdict.INACCURATE
    sweep = actions.start_sweep(admin, "chosen", Article.objects.all())
    work(ready)
    assert (ready.state, ready.release) == ("released", released) and "found a problem" in ready.flag
    (result,) = actions.sweep_results(admin, sweep)
    assert result.before.blockers == 0 < result.after.blockers


def test_a_sweeps_failure_leaves_the_last_check_standing(ready, admin, judge, work):
    def unavailable(*arguments):
        raise JudgeUnavailable("Out of credit.")

    judge.hear = unavailable
    sweep = actions.start_sweep(admin, "chosen", Article.objects.all())
    work(ready)
    assert (sweep.progress()["failed"], ready.state) == (1, "ready")


def test_stopping_keeps_what_was_done_and_cancels_the_rest(checked, admin, work):
    for _ in range(3):
        checked(FLAWED)
    sweep = actions.start_sweep(admin, "held")
    queue.work("background")
    actions.stop_sweep(admin, sweep)
    work()
    assert sweep.progress() == {
        "total": 3,
        "done": 1,
        "cancelled": 2,
        "failed": 0,
        "unfinished": 0,
        "cost": 0,
    }
    assert Article.objects.filter(state="held").count() == 3


def test_an_editors_recheck_takes_an_article_out_of_the_sweep(held, editor, admin):
    sweep = actions.start_sweep(admin, "held")
    check = actions.recheck(editor, held)
    assert queue.work("desk") and not queue.work("background")
    held.refresh_from_db()
    assert (held.last_check, sweep.progress()["cancelled"]) == (check, 1)


def test_the_sweeping_worker_may_retire_only_when_the_sweep_is_over(held, admin, work, monkeypatch):
    from django_q.conf import Conf

    from newsroom.management.commands.clusters import _retire_when_idle

    monkeypatch.setattr(Conf, "MAX_RSS", None)
    actions.start_sweep(admin, "held")
    _retire_when_idle()
    assert Conf.MAX_RSS is None
    work()
    _retire_when_idle()
    assert Conf.MAX_RSS
