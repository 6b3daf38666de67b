from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from newsroom.views.base import PAGE_SIZE, Request, action, article_for, editors_only
from newsroom.wordpress import polling, publishing
from newsroom.wordpress.models import Post, Site


def connection(request: Request) -> HttpResponse:
    editors_only(request)
    site = Site.connected()
    posts = Post.objects.filter(site=site).select_related("site", "article").order_by("-pk")
    context = {
        "url": settings.DESK_WORDPRESS_URL,
        "site": site,
        "unchecked": posts.exclude(problem="").filter(status__in=("pending", *Post.LIVE)),
        "posts": posts.exclude(article=None)[:PAGE_SIZE],
    }
    return render(request, "wordpress/connection.html", context)


@action
def poll_now(request: Request) -> str:
    editors_only(request)
    polling.queue_poll(now=True)
    messages.info(request, "The Desk is asking WordPress.")
    return reverse("wordpress")


@action
def send_again(request: Request, pk: int) -> str:
    article = article_for(request, pk)
    publishing.send_again(request.user, article)
    return article.get_absolute_url()
