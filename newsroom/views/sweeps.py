"""Sweeps: what one would cost, its progress, and before and after."""

from django.core.paginator import Paginator
from django.db.models import Count, F, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from newsroom import actions
from newsroom.errors import Refused
from newsroom.models import Check, Job, Sweep
from newsroom.views.base import PAGE_SIZE, Request, action, admins_only


def index(request: Request) -> HttpResponse:
    admins_only(request)
    offered = [selection for selection in Sweep.Selection if selection != Sweep.Selection.CHOSEN]
    try:
        previews = [(selection, actions.preview_sweep(request.user, selection)) for selection in offered]
        refusal = ""
    except Refused as error:
        previews, refusal = [], str(error)
    sweeps = Sweep.objects.select_related("started_by").annotate(
        total=Count("checks"), unfinished=Count("checks", filter=Q(checks__status__in=Job.UNFINISHED))
    )
    context = {"previews": previews, "refusal": refusal, "sweeps": sweeps.order_by("-pk")[:PAGE_SIZE]}
    return render(request, "desk/sweeps.html", context)


@action
def start(request: Request) -> str:
    sweep = actions.start_sweep(request.user, request.POST.get("selection", ""))
    return reverse("sweep", args=[sweep.pk])


def detail(request: Request, pk: int) -> HttpResponse:
    admins_only(request)
    sweep = get_object_or_404(Sweep, pk=pk)
    compared = sweep.checks.filter(status=Job.Status.DONE).exclude(previous=None)
    totals = compared.aggregate(
        articles=Count("pk"),
        held_before=Count("pk", filter=Q(previous__blockers__gt=0)),
        held_after=Count("pk", filter=Q(blockers__gt=0)),
        newly_held=Count("pk", filter=Q(previous__blockers=0, blockers__gt=0)),
        newly_passed=Count("pk", filter=Q(previous__blockers__gt=0, blockers=0)),
    )
    # Those that changed come first.
    rows = sweep.checks.annotate(same=Q(blockers=F("previous__blockers")) | ~Q(status=Job.Status.DONE))
    rows = rows.select_related("article", "previous").order_by("same", "pk")
    rows = rows.defer(*Check.BULKY, *(f"previous__{field}" for field in Check.BULKY))
    progress = sweep.progress()
    context = {
        "sweep": sweep,
        "progress": progress,
        "finished": progress["total"] - progress["unfinished"],
        "totals": totals,
        "page": Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "desk/sweep.html", context)


@action
def stop(request: Request, pk: int) -> str:
    admins_only(request)
    actions.stop_sweep(request.user, get_object_or_404(Sweep, pk=pk))
    return reverse("sweep", args=[pk])
