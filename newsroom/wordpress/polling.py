"""Looking for posts that are pending review, and for posts that went round the gate."""

from datetime import datetime, timedelta
from itertools import takewhile
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from newsroom.jobs import queue
from newsroom.jobs.lease import Lease
from newsroom.models import Job, writing
from newsroom.wordpress import following, people
from newsroom.wordpress.client import WordPress, WordPressError
from newsroom.wordpress.models import Poll, Post, Site
from newsroom.wordpress.posts import FIELDS, RemotePost, date_of, read_posts

# `modified_after` is compared with the site's local time, and its clock is not ours.
_OVERLAP = timedelta(days=1)
# Without these, WordPress leaves other people's posts out of its lists and says nothing.
_RIGHTS = ("edit_others_posts", "edit_published_posts", "publish_posts")
_LIVE = ",".join(Post.LIVE)


def queue_poll(*, now: bool = False, **signal: Any) -> None:
    """Every machine's supervisor calls it every second. There is only ever one poll."""
    if not settings.DESK_WORDPRESS_URL:
        return
    recently = timezone.now() - timedelta(seconds=0 if now else settings.DESK_WORDPRESS_SECONDS)
    in_hand = Poll.objects.filter(Q(status__in=Job.UNFINISHED) | Q(finished_at__gt=recently))
    if in_hand.exists():
        return
    with writing():
        if not in_hand.exists():
            Poll.objects.all().delete()
            site, _ = Site.objects.get_or_create(url=settings.DESK_WORDPRESS_URL)
            Poll.objects.create(site=site, lane=Job.Lane.BACKGROUND)
            queue.wake(Job.Lane.BACKGROUND)


def run(job: Poll, lease: Lease) -> None:
    site, began = job.site, timezone.now()
    try:
        with WordPress(site.url) as wordpress:
            _require_rights(wordpress)
            _poll(wordpress, site, began, lease)
    except WordPressError as error:
        raise queue.JobFailed(str(error)) from None  # shown at once; the next poll is its retry
    with lease.finishing():
        site.polled_at, site.problem = began, ""
        site.save()


def _require_rights(wordpress: WordPress) -> None:
    me = wordpress.get("users/me", _fields="capabilities")
    if not isinstance(me, dict) or not isinstance(rights := me.get("capabilities"), dict):
        raise WordPressError("The site did not answer as WordPress's API does.")
    if missing := [right for right in _RIGHTS if not rights.get(right)]:
        raise WordPressError(f"The Desk's WordPress user lacks {', '.join(missing)}. Make it an Editor.")


def _poll(wordpress: WordPress, site: Site, began: datetime, lease: Lease) -> None:
    if site.archive_end is None:
        newest = wordpress.get("posts", status=_LIVE, orderby="id", per_page=1, _fields="id")
        site.archive_end = site.newest = newest[0]["id"] if newest else 0
        with lease.holding():
            site.save()
    wanted = _worth_reading(wordpress, site)
    answers = list(wordpress.numbered("posts", wanted, status="any,trash", _fields=FIELDS))
    remotes = sorted(read_posts(wordpress, answers), key=lambda remote: remote.number)
    for done, remote in enumerate(remotes):
        lease.progress("Reading posts", done, len(remotes))
        _follow(wordpress, site, remote, began, lease)
    with lease.holding():
        site.posts.filter(number__in=wanted - {remote.number for remote in remotes}).update(status="deleted")


def _worth_reading(wordpress: WordPress, site: Site) -> set[int]:
    """Their text is compared, since the time of change has whole seconds and misses captions."""
    since = (site.polled_at or site.connected_at) - _OVERLAP
    listing = {"orderby": "id", "_fields": "id,date_gmt"}
    pending = wordpress.each("posts", status="pending", **listing)
    changed = wordpress.each("posts", status=_LIVE, modified_after=f"{since:%Y-%m-%dT%H:%M:%S}", **listing)
    # A post created with a date in the past has that date as its time of change too.
    created = takewhile(
        lambda post: post["id"] > site.newest, wordpress.each("posts", status=_LIVE, **listing)
    )
    live = [*changed, *created]
    site.newest = max([site.newest, *(post["id"] for post in live)])
    # No list shows that a post was withdrawn, or that its scheduled time has come.
    watched = Q(status__in=("pending", "future")) | Q(status="publish", date__gt=since)
    known = site.posts.filter(watched | Q(number__in=[post["id"] for post in live]))
    return {
        *(post["id"] for post in pending),
        *(post["id"] for post in live if not _in_archive(site, post)),
        *known.values_list("number", flat=True),
    }


def _in_archive(site: Site, post: Any) -> bool:
    date = date_of(post)
    return post["id"] <= site.archive_end and date is not None and date <= site.connected_at


def _follow(wordpress: WordPress, site: Site, remote: RemotePost, began: datetime, lease: Lease) -> None:
    known = site.posts.filter(number=remote.number).first() or Post()
    same_text = known.digest == remote.text.digest
    if same_text and not known.problem and (known.status, known.date) == (remote.status, remote.date):
        return
    writer = None if same_text else people.writer_of(wordpress, remote, edited=bool(known.article_id))
    with lease.holding():
        post, _ = site.posts.get_or_create(number=remote.number)
        # What was read may be older than what a publication wrote. The next poll will tell.
        if not post.publications.filter(Q(status__in=Job.UNFINISHED) | Q(finished_at__gte=began)).exists():
            following.follow(post, remote, writer)
