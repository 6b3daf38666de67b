"""What the records share: the write lock, immutability, and engine records as JSON."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NoReturn, TypeVar

from django.db import OperationalError, connection, models, transaction
from pydantic import TypeAdapter

from newsroom.errors import NotSaved

log = logging.getLogger(__name__)

T = TypeVar("T")
M = TypeVar("M", bound=models.Model)
_WRITE_LOCK = 0x6465736B


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that runs alone, so that what it has read stays true until it commits.

    SQLite has one writer anyway. Ours take milliseconds, so PostgreSQL gets the same rule in place of
    row locks that sources and articles would have to take in an agreed order.
    """
    try:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_WRITE_LOCK])
            yield
    except OperationalError as error:
        log.error("A change was not saved: %s", error)
        raise NotSaved(
            f"Nothing was saved ({error}). Try again, and tell an admin if it persists."
        ) from error


class Unalterable(Exception):
    """An attempt to rewrite the record."""


class ImmutableQuerySet(models.QuerySet[M]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise Unalterable(f"{self.model.__name__} records cannot be changed.")

    def delete(self) -> NoReturn:
        raise Unalterable(f"{self.model.__name__} records cannot be deleted.")


class Immutable(models.Model):
    objects = ImmutableQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise Unalterable(f"{type(self).__name__} records cannot be changed.")
        super().save(force_insert=True, using=kwargs.get("using"))

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise Unalterable(f"{type(self).__name__} records cannot be deleted.")


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def to_json(record: object) -> Any:
    return _adapter(type(record)).dump_python(record, mode="json", exclude_defaults=True)


def from_json(kind: type[T], data: object) -> T:
    return _adapter(kind).validate_python(data)


def storable(value: Any) -> Any:
    """PostgreSQL stores no NUL. A space in its place keeps every offset."""
    if isinstance(value, str):
        return value.replace("\0", " ")
    if isinstance(value, dict):
        return {storable(key): storable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [storable(item) for item in value]
    return value
