"""The worker's judge, kept between jobs so that the local model stays loaded."""

import logging
import threading
from functools import cache, partial

from django.conf import settings

from newsroom.jobs.health import cap_message
from newsroom.jobs.lease import Lease
from newsroom.jobs.queue import NotYet
from newsroom.models import Spend
from verification.errors import JudgeUnavailable
from verification.judges import choose_judge
from verification.judges.protocol import Judge
from verification.ledger import Usage
from verification.repair import Rewriter

log = logging.getLogger(__name__)

_warm = threading.Event()
_warm.set()
_warming = {"step": "Loading the local model"}


@cache
def _judge(name: str, offline: bool) -> Judge:
    return choose_judge(name or None, offline=offline)


def configured(*, demo: bool = False) -> Judge:
    return _judge("local", True) if demo else _judge(settings.DESK_JUDGE, settings.DESK_OFFLINE)


def warm_up(*, demo: bool) -> None:
    """Download and load the local model in the background, so that the first check need not."""

    def note(step: str, done: int, total: int) -> None:
        _warming["step"] = f"{step} ({done:,} of {total:,} MB)" if total > 1 else step

    def prepare() -> None:
        try:
            if method := getattr(configured(demo=demo), "prepare", None):
                method(note)
        except JudgeUnavailable as error:
            log.warning("%s", error)  # the first check tries again, and reports it on the page
        finally:
            _warm.set()

    _warm.clear()
    threading.Thread(target=prepare, daemon=True).start()


def available(article_id: int, lease: Lease, *, demo: bool = False) -> Judge:
    judge = configured(demo=demo)
    if judge.name == "local":
        lease.progress(_warming["step"], 0, 1)
        if not _warm.wait(3):
            raise NotYet(_warming["step"])  # a long download must not use up the job's time
    if connection := getattr(judge, "connection", None):
        connection.before_request = partial(_may_ask, lease)
        connection.after_request = partial(_pay, article_id, "check")
    return judge


def rewriter(article_id: int, lease: Lease, *, demo: bool = False) -> Rewriter | None:
    if configured(demo=demo).name != "claude":
        return None
    from verification.judges.claude import ClaudeRewriter

    return ClaudeRewriter(
        before_request=partial(_may_ask, lease), after_request=partial(_pay, article_id, "repair")
    )


def _may_ask(lease: Lease) -> None:
    """Before each request, retries too: the job may have been cancelled for a source gone off the record."""
    with lease.holding():
        spent = Spend.today()
    if spent >= settings.DESK_DAILY_CAP:  # the job fails; the local judge never stands in unasked
        raise JudgeUnavailable(cap_message())


def _pay(article_id: int, step: str, usage: Usage) -> None:
    if usage.cost:
        Spend.objects.create(article_id=article_id, step=step, cost=usage.cost)
