"""Sending a release to WordPress: exactly the text that was checked, or nothing."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format

from newsroom import actions, gate, standing
from newsroom.actions.base import require_editor, working_on
from newsroom.errors import Refused
from newsroom.jobs import queue
from newsroom.jobs.lease import Lease
from newsroom.jobs.queue import JobFailed, NotYet
from newsroom.models import Article, Job, Release, User
from newsroom.wordpress import following, people
from newsroom.wordpress.client import WordPress
from newsroom.wordpress.models import Post, Publication
from newsroom.wordpress.posts import RemotePost, read_post, write_post
from newsroom.wordpress.text import PostText

# WordPress publishes at once what is scheduled under a minute ahead, which could break an embargo.
_TOO_SOON_TO_SCHEDULE = timedelta(minutes=3)
_ALREADY_OUT = "The post is already published, and scheduling it would take it down. Release it with no time."


def queue_publication(*, release: Release, **signal: Any) -> None:
    """Runs in the release's own transaction, so a refusal here undoes the release."""
    post = Post.objects.filter(article=release.article_id).first()
    if post is None:
        return
    text = PostText.from_draft(release.revision.text)
    text.require_checkable()
    if release.publish_at and post.status == "publish":
        raise Refused(_ALREADY_OUT)
    _queue(post, release)


def send_again(user: User, article: Article) -> None:
    require_editor(user)
    with working_on(user, article) as article:
        last = Publication.objects.filter(post__article=article).last()
        if last is None or not last.can_be_repeated:
            raise Refused("There is no failed release of this revision to send.")
        standing.record(user, "wordpress", "Sent the release to WordPress again.", article=article)
        if article.flag == last.failure:
            actions.clear_flag(user, article, "sent it again.")
        _queue(last.post, last.release)


def _queue(post: Post, release: Release) -> None:
    queue.cancel(post.publications.filter(status=Job.Status.QUEUED))
    Publication.objects.create(post=post, release=release)
    queue.wake()


def run(job: Publication, lease: Lease) -> None:
    post, release = job.post, job.release
    if post.publications.filter(pk__lt=job.pk, status=Job.Status.RUNNING).exists():
        raise NotYet("Waiting for an earlier release")
    if release.publish_at and timedelta() < release.publish_at - timezone.now() < _TOO_SOON_TO_SCHEDULE:
        raise NotYet("Waiting for its time")
    text = PostText.from_draft(release.revision.text)
    with WordPress(post.site.url) as wordpress:
        if job.attempts == 1:
            _require_open_gate(release)  # a wait for a running check costs WordPress no request
        remote = read_post(wordpress, post.number)
        if not _is_out(remote, text, release):  # an earlier attempt may have lost only its answer
            _require_unchanged(wordpress, post, remote, text, lease)
            remote = _send(wordpress, post, remote, release, lease)
    if remote.status not in Post.LIVE:
        raise JobFailed(f"WordPress took the text, but left the post with the status “{remote.status}”.")
    with lease.finishing():
        post.refresh_from_db()
        following.follow(post, remote, None)  # flags it, should WordPress have altered a published text
        answer = f"WordPress {'published' if remote.status == 'publish' else 'scheduled'} "
        answer += f"revision {release.revision.number}"
        if remote.status == "future" and remote.date:
            answer += f" for {date_format(timezone.localtime(remote.date), 'l, N j, Y, P T')}"
        answer += "." if remote.text.digest == text.digest else ", but altered its text."
        Publication.objects.filter(pk=job.pk).update(answer=answer)
        standing.record(None, "wordpress", f"{answer} {post.url}", article=release.article)


def _is_out(remote: RemotePost, text: PostText, release: Release) -> bool:
    if remote.text.digest != text.digest:
        return False
    on_time = release.publish_at is not None and remote.date == _whole_second(release.publish_at)
    return remote.status == "publish" or (remote.status == "future" and on_time)


def _require_unchanged(
    wordpress: WordPress, post: Post, remote: RemotePost, text: PostText, lease: Lease
) -> None:
    """WordPress has no conditional update, so this comparison comes as late as it can."""
    post.refresh_from_db()
    changed = remote.text.digest not in (post.digest, text.digest)
    writer = people.writer_of(wordpress, remote, edited=True) if changed else None
    with lease.holding():
        following.follow(post, remote, writer)
    if changed:
        raise JobFailed("The post changed in WordPress after it was checked, so nothing was published.")
    if remote.status not in ("pending", *Post.LIVE):
        raise JobFailed(
            f"The post is now {post.status_in_words}. Set it to pending review, then send it again."
        )
    if remote.text.elsewhere.split() != text.elsewhere.split():
        raise JobFailed(
            "The Desk does not change a featured image's caption, a gallery's captions, a synced pattern "
            "or a footnote. Make that change in WordPress. Nothing was published."
        )


def _send(wordpress: WordPress, post: Post, remote: RemotePost, release: Release, lease: Lease) -> RemotePost:
    text = PostText.from_draft(release.revision.text)
    schedule = {"status": "publish"}
    if release.publish_at:
        if release.publish_at > timezone.now():
            if remote.status == "publish":
                raise JobFailed(_ALREADY_OUT)
            schedule["status"] = "future"
        schedule["date_gmt"] = f"{_whole_second(release.publish_at):%Y-%m-%dT%H:%M:%S}"
    _require_open_gate(release)
    if remote.status == "pending":
        # Saving runs filters that may strip markup. Learn what they do while nobody can read the result.
        saved = write_post(wordpress, post.number, text.fields)
        with lease.holding():
            following.follow(post, saved, None)
        if saved.text.digest != text.digest:
            raise JobFailed("WordPress altered the text as it saved it, so nothing was published.")
        _require_open_gate(release)
    return write_post(wordpress, post.number, text.fields | schedule)


def _require_open_gate(release: Release) -> None:
    """Time has passed since the release, and more of it before a retry."""
    article = Article.objects.get(pk=release.article_id)
    if article.revision_id != release.revision_id:
        raise JobFailed("The draft changed after its release, so nothing was published.")
    if release.override_reason:
        return
    decision = gate.decide(article, at=max(release.publish_at or timezone.now(), timezone.now()))
    if any(obstacle.cause == gate.Cause.CHECKING for obstacle in decision.obstacles):
        raise NotYet("Waiting for a new check")
    if not decision.open:
        raise JobFailed(f"The gate has closed since the release. {' '.join(decision.reasons)}")


def _whole_second(moment: datetime) -> datetime:
    """Rounded up, so never before an embargo's end."""
    return (moment.astimezone(UTC) + timedelta(microseconds=999_999)).replace(microsecond=0)
