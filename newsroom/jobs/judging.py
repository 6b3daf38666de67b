"""The worker's judge, kept between jobs so that the local model stays loaded."""

from functools import cache

from django.conf import settings

from newsroom.jobs.health import cap_message, cap_reached
from newsroom.jobs.queue import JobFailed
from newsroom.models import Spend
from verification.judges import choose_judge
from verification.judges.protocol import Judge


@cache
def _judge(name: str, offline: bool) -> Judge:
    return choose_judge(name or None, offline=offline)


def configured(*, demo: bool = False) -> Judge:
    return _judge("local", True) if demo else _judge(settings.DESK_JUDGE, settings.DESK_OFFLINE)


def affordable(*, demo: bool = False) -> Judge:
    """At the cap the job fails. The local judge never stands in for Claude unasked."""
    judge = configured(demo=demo)
    if judge.name == "claude" and cap_reached():
        raise JobFailed(cap_message())
    return judge


def spent(article_id: int, step: str, cost: float) -> None:
    if cost:
        Spend.objects.create(article_id=article_id, step=step, cost=cost)
