"""The queue: what is waiting, soonest deadline first."""

from django.core.paginator import Paginator
from django.db.models import Count, F, Q
from django.http import HttpResponse
from django.shortcuts import render

from newsroom import permissions
from newsroom.models import Article, Entry
from newsroom.views.base import PAGE_SIZE, Request, words

State = Article.State
_OPEN = Q(state__in=[State.HELD, State.FAILED, State.CHECKING, State.READY])
_FLAGGED = ~Q(flag="")


def queue(request: Request) -> HttpResponse:
    user = request.user
    lists = {
        "open": ("Open", _OPEN | _FLAGGED),
        "held": ("Held", Q(state__in=[State.HELD, State.FAILED])),
        "ready": ("Ready", Q(state=State.READY)),
        "mine": ("With me", Q(holder=user)),
        "flagged": ("Flagged", _FLAGGED | Q(overridden=True)),
        "released": ("Released", Q(state=State.RELEASED)),
        "all": ("All", Q(pk__gt=0)),
    }
    query = words(request)
    show = request.GET.get("show", "")
    show = show if show in lists else "all" if query else "open"

    articles = permissions.visible_articles(user)
    for word in query.split()[:10]:
        by_name = Q(author__username__iexact=word) | Q(author__last_name__iexact=word)
        articles = articles.filter(Q(headline__icontains=word) | by_name | Q(author__first_name__iexact=word))
    if (group := request.GET.get("problem")) in Entry.Group.values:
        articles = articles.filter(**{f"{group}__gt": 0})
    counts = articles.aggregate(**{name: Count("pk", filter=test) for name, (_, test) in lists.items()})

    listed = articles.filter(lists[show][1]).select_related("author", "holder").defer("brief")
    if show in ("released", "all"):
        listed = listed.order_by("-updated_at")
    else:
        listed = listed.order_by(F("deadline").asc(nulls_last=True), "pk")
    paginator = Paginator(listed, PAGE_SIZE)
    paginator.count = counts[show]
    context = {
        "page": paginator.get_page(request.GET.get("page")),
        "lists": [(name, label, counts[name]) for name, (label, _) in lists.items()],
        "show": show,
        "query": query,
        "group": group,
        "groups": Entry.Group.choices,
        "returned": Article.objects.filter(holder=user).exclude(returned_at=None).order_by("returned_at"),
    }
    return render(request, "articles/queue.html", context)
