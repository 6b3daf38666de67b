"""Whose work a post is, among the Desk's own people."""

from django.utils.text import slugify

from newsroom.models import User
from newsroom.wordpress.client import WordPress, WordPressError
from newsroom.wordpress.posts import RemotePost


def writer_of(wordpress: WordPress, post: RemotePost, *, edited: bool) -> User | None:
    """The member with the WordPress user name of its author or, if `edited`, of whoever last saved it."""
    try:
        number = post.author
        if edited:
            latest = wordpress.get(f"posts/{post.number}/revisions", per_page=1, _fields="author")
            number = latest[0]["author"] if latest else 0
        # An editor's account may list authors, but may not see their email addresses.
        found = list(wordpress.numbered("users", [number], who="authors", context="view", _fields="slug"))
    except WordPressError as error:
        if error.worth_retrying:
            raise
        return None  # security plugins often close these lists
    slugs = [user["slug"] for user in found]
    members = [user for user in User.objects.filter(is_active=True) if _slug(user.username) in slugs]
    return members[0] if len(members) == 1 else None


def stand_in() -> User:
    """Signs what no member wrote. As stored it is inactive, so it cannot log in and counts as no editor."""
    user, _ = User.objects.get_or_create(
        username="(WordPress)",  # no form accepts this name, so it is nobody's
        defaults={"first_name": "WordPress", "password": "!", "is_active": False},
    )
    user.is_active, user.role = True, User.Role.EDITOR  # never saved: lets it revise anybody's article
    return user


def _slug(username: str) -> str:
    return slugify(username.replace(".", "-"))
