import re
from collections.abc import Iterator
from contextlib import contextmanager

from newsroom import permissions
from newsroom.errors import Refused
from newsroom.models import Article, User, writing
from verification.errors import UnusableInput


@contextmanager
def working_on(user: User, article: Article) -> Iterator[Article]:
    """The article as it is now, in a transaction, for someone who may work on it."""
    with writing():
        article = Article.objects.get(pk=article.pk)
        require_access(user, article)
        yield article


def require_access(user: User, article: Article) -> None:
    permissions.require(permissions.can_work_on(user, article), "This is not your article.")


def require_editor(user: User) -> None:
    permissions.require(permissions.is_editor(user), "Only an editor may do that.")


def require_admin(user: User) -> None:
    permissions.require(permissions.is_admin(user), "Only an admin may do that.")


def require_sign_off(user: User, article: Article) -> None:
    require_editor(user)
    permissions.require(
        permissions.can_sign_off(user, article), "You wrote this article, so another editor must sign it off."
    )


def as_text(text: str, what: str) -> str:
    """No database stores these characters, and they come from a broken file or program, not a person."""
    if re.search("[\0\ud800-\udfff]", text):
        raise Refused(f"{what} is not text: it holds a NUL or half of a character.")
    return text


def required(text: str, what: str) -> str:
    if not (text := as_text(text, "What you wrote").strip()):
        raise Refused(f"Give {what}.")
    return text


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    try:
        yield
    except UnusableInput as error:
        raise Refused(str(error)) from error
