"""Bringing the Desk's record of a post up to date with what WordPress has."""

from copy import copy
from datetime import timedelta

from newsroom import actions, permissions, standing
from newsroom.errors import NotSaved, Refused
from newsroom.models import Article, Release, User
from newsroom.wordpress import people
from newsroom.wordpress.models import Post
from newsroom.wordpress.posts import RemotePost
from newsroom.wordpress.text import PostText


def follow(post: Post, remote: RemotePost, writer: User | None) -> None:
    """Take in new text, and flag what went round the gate. Call it inside `writing()`."""
    before = copy(post)
    post.status, post.date, post.problem = remote.status, remote.date, ""
    if remote.text.digest != post.digest:
        try:
            _take_in(post, remote.text, writer)
            post.digest = remote.text.digest
        except NotSaved:
            raise
        except Refused as refusal:
            post.problem = str(refusal)
    post.save()
    if post.article_id is None:
        return

    article = Article.objects.get(pk=post.article_id)
    new_problem = post.problem not in ("", before.problem)
    edited = post.digest != before.digest or new_problem
    if new_problem:
        actions.flag(article, f"The post changed in WordPress, and cannot be checked. {post.problem}")
    if before.status and post.status != before.status:
        standing.record(None, "wordpress", f"The post is now {post.status_in_words}.", article=article)
    if post.status not in Post.LIVE:
        return
    was_live = before.status in Post.LIVE
    if not _is_released(article.release, remote.text):
        if was_live and edited:
            actions.flag(
                article, f"The {post.status_in_words} post was edited in WordPress, around the gate."
            )
        elif not was_live:
            actions.flag(article, f"The post was {post.status_in_words} in WordPress, around the gate.")
    elif (not was_live or post.date != before.date) and _is_early(article.release, remote):
        actions.flag(
            article, f"WordPress has the post {post.status_in_words} before the time of its release."
        )


def _is_released(release: Release | None, text: PostText) -> bool:
    return release is not None and _has_digest(release.revision.text, text.digest)


def _is_early(release: Release | None, remote: RemotePost) -> bool:
    if release is None or release.publish_at is None or remote.date is None:
        return False
    return remote.date < release.publish_at - timedelta(seconds=1)  # WordPress keeps whole seconds


def _take_in(post: Post, text: PostText, writer: User | None) -> None:
    text.require_checkable()
    if post.article_id is None:
        post.article = actions.submit(writer or people.stand_in(), text.draft, "html")
        detail = f"Took in post {post.number} from WordPress, where it is {post.status_in_words}."
        standing.record(None, "wordpress", detail, article=post.article)
        return
    article = Article.objects.get(pk=post.article_id)
    assert article.revision is not None
    if _has_digest(article.revision.text, text.digest):
        return
    note = "The post changed in WordPress."
    if not _has_digest(article.revision.text, post.digest):
        note += f" This replaces the Desk's own changes, which revision {article.revision.number} keeps."
    user = writer if writer and permissions.can_work_on(writer, article) else people.stand_in()
    actions.revise(user, article, text.draft, base=article.revision.number, format="html", note=note)


def _has_digest(draft: str, digest: str) -> bool:
    try:
        return PostText.from_draft(draft).digest == digest
    except Refused:
        return False
