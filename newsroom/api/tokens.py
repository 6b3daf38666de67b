"""Issuing, recognising and revoking tokens."""

import hashlib
import logging
import secrets
from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from newsroom import permissions, standing
from newsroom.actions.base import required
from newsroom.api.models import Token
from newsroom.errors import Refused
from newsroom.models import User, writing

log = logging.getLogger(__name__)

_NAME_LENGTH = 100


def issue(user: User, name: str) -> str:
    """The secret, which cannot be had again."""
    permissions.require(permissions.is_member(user), "Log in to make a token.")
    name = required(name, "a name that says which program will use the token")
    if len(name) > _NAME_LENGTH:
        raise Refused(f"A token's name has at most {_NAME_LENGTH} characters.")
    secret = f"desk_{secrets.token_urlsafe(32)}"
    with writing():
        token = Token.objects.create(user=user, name=name, digest=_digest(secret), ending=secret[-4:])
        standing.record(user, "token_issued", f"Made the API token “{name}”.", token=token.pk)
    return secret


def revoke(user: User, token: Token) -> None:
    permissions.require(token.user_id == user.pk or permissions.is_admin(user), "This is not your token.")
    with writing():
        if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
            detail = f"Revoked {token.user}'s API token “{token.name}”."
            standing.record(user, "token_revoked", detail, token=token.pk)


def holder_of(secret: str) -> User | None:
    live = Token.objects.filter(digest=_digest(secret), revoked_at=None, user__is_active=True)
    token = live.select_related("user").first()
    if token is None:
        return None
    # A program that polls must not take the write lock with every request.
    if not token.last_used_at or timezone.now() - token.last_used_at > timedelta(minutes=1):
        try:
            Token.objects.filter(pk=token.pk).update(last_used_at=timezone.now())
        except OperationalError as error:  # reading still works on a full disk
            log.warning("Could not note a token's use: %s", error)
    return token.user


def _digest(secret: str) -> str:
    """256 random bits cannot be guessed, so they need no salt and no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()
