"""Sweeps check many articles again in the background. Each keeps its last check until the new one ends."""

from dataclasses import dataclass

from django.db.models import Avg, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from newsroom import standing
from newsroom.actions.base import require_admin
from newsroom.errors import Refused
from newsroom.jobs import judging, queue
from newsroom.models import Article, Check, Job, Release, Sweep, User, writing
from verification.errors import JudgeUnavailable

_USUAL_WORDS = (600, 4000)  # of a draft and its evidence, until this model has checked some here


@dataclass(frozen=True)
class Preview:
    count: int
    estimated_cost: float
    judge: str


@dataclass(frozen=True)
class Result:
    article: Article
    before: Check | None
    after: Check  # see its status: a stopped sweep cancels what is left


def preview_sweep(user: User, selection: str, chosen: QuerySet[Article] | None = None) -> Preview:
    require_admin(user)
    count = _articles(selection, chosen).count()
    name, model, _ = _judge()
    each = 0.0
    if name == "claude":
        from verification.judges.claude import estimate_cost

        recent = Check.objects.filter(model=model, cost__gt=0).filter(Q(fresh=True) | Q(previous=None))
        mean = recent.order_by("-pk").values("cost")[:200].aggregate(mean=Avg("cost"))["mean"]
        each = mean or estimate_cost(*_USUAL_WORDS, model)
    return Preview(count, count * each, name)


def start_sweep(user: User, selection: str, chosen: QuerySet[Article] | None = None) -> Sweep:
    """`chosen` goes with the selection "chosen"."""
    preview = preview_sweep(user, selection, chosen)
    with writing():
        articles = list(_articles(selection, chosen).values_list("pk", "revision", "last_check"))
        if not articles:
            raise Refused("No article fits, apart from any that are being checked already.")
        sweep = Sweep.objects.create(
            selection=selection, started_by=user, estimated_cost=preview.estimated_cost
        )
        Check.objects.bulk_create(
            Check(
                article_id=article,
                revision_id=revision,
                previous_id=previous,
                sweep=sweep,
                requested_by=user,
                cause=str(sweep),
                fresh=True,
                lane=Job.Lane.BACKGROUND,
            )
            for article, revision, previous in articles
        )
        standing.record(user, "sweep", f"Started a sweep of {len(articles)} articles.", sweep=sweep.pk)
        queue.wake(Job.Lane.BACKGROUND)
        return sweep


def stop_sweep(user: User, sweep: Sweep) -> None:
    require_admin(user)
    with writing():
        if queue.cancel(sweep.checks.all()):
            Sweep.objects.filter(pk=sweep.pk).update(stopped_at=timezone.now())
            standing.record(user, "sweep_stopped", "Stopped a sweep.", sweep=sweep.pk)


def sweep_results(user: User, sweep: Sweep) -> list[Result]:
    """Before and after, over the same articles. Compare the checks' `blockers`."""
    require_admin(user)
    bulky = [*Check.BULKY, *(f"previous__{field}" for field in Check.BULKY)]
    checks = sweep.checks.select_related("article", "previous").defer(*bulky).order_by("pk")
    return [Result(check.article, check.previous, check) for check in checks]


def _judge() -> tuple[str, str, str]:
    try:
        judge = judging.configured()
    except JudgeUnavailable as error:
        raise Refused(str(error)) from error
    return judge.name, judge.model, judge.prompt_version


def _articles(selection: str, chosen: QuerySet[Article] | None) -> QuerySet[Article]:
    busy = Check.objects.filter(article=OuterRef("pk"), status__in=Job.UNFINISHED)
    idle = Article.objects.filter(~Exists(busy)).order_by("pk")
    match selection:
        case Sweep.Selection.HELD:
            return idle.filter(state__in=[Article.State.HELD, Article.State.FAILED])
        case Sweep.Selection.ATTESTED:
            attested = Release.objects.filter(attestations__isnull=False)
            return idle.filter(state=Article.State.RELEASED, release__in=attested)
        case Sweep.Selection.OUTDATED:
            from verification.rules import RULES_VERSION

            name, model, prompt = _judge()
            return idle.exclude(last_check=None).exclude(
                last_check__judge=name,
                last_check__model=model,
                last_check__prompt_version=prompt,
                last_check__rules_version=RULES_VERSION,
            )
        case Sweep.Selection.CHOSEN if chosen is not None:
            return idle.filter(pk__in=chosen.values("pk"))
    raise Refused("Choose which articles to check again.")
