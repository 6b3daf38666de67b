"""How the Desk is doing: holds, false holds, time to clear and cost."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from statistics import fmean, median

from django.db.models import Count, Q, Sum
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header

from newsroom import exports
from newsroom.models import Article, Attestation, Check, Job, Spend
from newsroom.views.base import Request, editors_only, number

_PERIODS = (7, 30, 90)
_TIMED_CHECKS = 500


@dataclass(frozen=True)
class Bar:
    label: str
    value: str
    share: float  # of the chart's height or width, out of 100
    at: float = 0  # along a chart of days, out of 100


@dataclass(frozen=True)
class DailyChart:
    bars: list[Bar]
    width: float
    top: str
    first: date
    last: date


def dashboard(request: Request) -> HttpResponse:
    editors_only(request)
    period = number(request.GET.get("days"))
    period = period if period in _PERIODS else 30
    days = [timezone.localdate() - timedelta(days=back) for back in reversed(range(period))]
    since = timezone.make_aware(datetime.combine(days[0], time.min))

    held: dict[date, list[float]] = defaultdict(list)
    minutes: dict[date, list[float]] = defaultdict(list)
    articles = Article.objects.filter(created_at__gte=since).exclude(last_check=None)
    for created_at, held_at, cleared_at in articles.values_list("created_at", "held_at", "cleared_at"):
        day = timezone.localdate(created_at)
        held[day].append(held_at is not None)
        if held_at and cleared_at:
            minutes[day].append((cleared_at - held_at).total_seconds() / 60)
    all_held = [value for values in held.values() for value in values]
    all_minutes = [value for values in minutes.values() for value in values]

    attestations = Attestation.objects.filter(created_at__gte=since, withdrawn_at=None)
    wrong = Q(ground=Attestation.Ground.DESK_WRONG)
    false_holds = attestations.filter(wrong).values_list("entry__decided_by").annotate(Count("pk"))
    spending = Spend.objects.filter(at__gte=since)
    by_step = list(spending.values_list("step").annotate(Sum("cost")))
    dearest = spending.values_list("article__headline", "article").annotate(sum=Sum("cost")).order_by("-sum")
    spent = sum(cost for _, cost in by_step)
    context = {
        "period": period,
        "periods": _PERIODS,
        "checked": len(all_held),
        "held": sum(all_held),
        "hold_rate": _percent(fmean(all_held)) if all_held else "–",
        "time_to_clear": _duration(median(all_minutes)) if all_minutes else "–",
        "cleared": len(all_minutes),
        "decisions": attestations.aggregate(wrong=Count("pk", filter=wrong), risk=Count("pk", filter=~wrong)),
        "spent": spent,
        "cost_each": spent / len(all_held) if all_held else 0,
        "holds_chart": _daily(days, {day: fmean(values) for day, values in held.items()}, _percent, top=1),
        "clearing_chart": _daily(days, {day: median(values) for day, values in minutes.items()}, _duration),
        "false_holds": _ranked(list(false_holds), str),
        "cost_by_step": _ranked(by_step, _dollars),
        "cost_by_article": _ranked([(headline, cost) for headline, _, cost in dearest[:8]], _dollars),
        "seconds_by_step": _ranked(_seconds_by_step(since), "{:.2f} s".format),
    }
    return render(request, "desk/dashboard.html", context)


def cases(request: Request) -> StreamingHttpResponse:
    editors_only(request)
    headers = {"Content-Disposition": content_disposition_header(True, "decisions.jsonl") or ""}
    return StreamingHttpResponse(exports.decisions_as_cases(), "application/x-ndjson", headers=headers)


def _seconds_by_step(since: datetime) -> list[tuple[str, float]]:
    checks = Check.objects.filter(status=Job.Status.DONE, finished_at__gte=since).order_by("-finished_at")
    timings = list(checks.values_list("seconds", flat=True)[:_TIMED_CHECKS])
    totals: Counter[str] = Counter()
    for seconds in timings:
        totals.update(seconds)
    return [(step, total / len(timings)) for step, total in totals.items()]


def _daily(
    days: list[date], values: dict[date, float], worded: Callable[[float], str], top: float = 0
) -> DailyChart:
    top = top or max(values.values(), default=0) or 1
    slot = 100 / len(days)
    bars = [
        # A day that measured zero keeps a sliver, unlike a day with nothing to measure.
        Bar(
            f"{day:%b} {day.day}", worded(values[day]), max(1, 100 * values[day] / top), slot * (index + 0.15)
        )
        for index, day in enumerate(days)
        if day in values
    ]
    return DailyChart(bars, slot * 0.7, worded(top), days[0], days[-1])


def _ranked(values: Sequence[tuple[str, float]], worded: Callable[[float], str]) -> list[Bar]:
    top = max((value for _, value in values), default=0) or 1
    ordered = sorted(values, key=lambda pair: -pair[1])
    return [Bar(label, worded(value), 100 * value / top) for label, value in ordered]


def _percent(share: float) -> str:
    return f"{share:.0%}"


def _dollars(cost: float) -> str:
    return f"${cost:,.2f}"


def _duration(minutes: float) -> str:
    if minutes < 1.5:
        return f"{minutes * 60:.0f} s"
    return f"{minutes:.0f} min" if minutes < 120 else f"{minutes / 60:.1f} h"
