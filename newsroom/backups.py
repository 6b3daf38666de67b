"""A backup is one zip file: the database, every original, and the data folder's secret."""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection

from newsroom.errors import Refused
from newsroom.models import Article, Source

_SECRET = "secret-key"
_ORIGINALS = "originals/"


def back_up(target: Path) -> list[str]:
    """Safe while the Desk runs. Returns the originals that storage has lost or altered."""
    if target.exists():
        raise Refused(f"{target} already exists.")
    if not _has_tables():
        raise Refused(f"There is no Desk in {settings.DATA_DIR}. Set DESK_DATA_DIR to its data folder.")
    damaged = []
    # Beside the target, and renamed when whole, so that half a backup never looks like one.
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        dump, partial = Path(scratch, _database_name()), Path(scratch, "backup.zip")
        _dump(dump)
        partial.touch(mode=0o600)
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(dump, dump.name)
            archive.writestr(_SECRET, settings.SECRET_KEY)
            # Originals are never deleted, so a list taken after the dump covers all that it names.
            for name, sha256 in list(Source.objects.exclude(file="").values_list("file", "sha256")):
                data = _original(name)
                if data is not None:
                    archive.writestr(_ORIGINALS + name, data)
                if data is None or hashlib.sha256(data).hexdigest() != sha256:
                    damaged.append(name)
        partial.rename(target)
    return damaged


def restore(backup: Path) -> None:
    if _has_tables() and (Article.objects.exists() or Source.objects.exists()):
        raise Refused("This Desk already holds work. Restore into a new data folder or an empty database.")
    with zipfile.ZipFile(backup) as archive, tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        if not {_database_name(), _SECRET} <= set(archive.namelist()):
            raise Refused(f"{backup} is not a backup of a Desk on {connection.display_name}.")
        if damaged := archive.testzip():
            raise Refused(f"{backup} is damaged, at {damaged}. Nothing was restored.")
        # The database goes last: until then the Desk is empty, and a restore that failed can be repeated.
        for member in archive.namelist():
            if member.startswith(_ORIGINALS):
                name = member.removeprefix(_ORIGINALS)
                default_storage.delete(name)
                default_storage.save(name, ContentFile(archive.read(member)))
        secret = settings.DATA_DIR / _SECRET
        secret.touch(mode=0o600)
        secret.write_bytes(archive.read(_SECRET))
        _load(Path(archive.extract(_database_name(), scratch)))
    call_command("migrate", verbosity=0, skip_checks=True)


def _original(name: str) -> bytes | None:
    try:
        with default_storage.open(name) as file:
            return file.read()
    except FileNotFoundError:
        return None


def _has_tables() -> bool:
    return Source._meta.db_table in connection.introspection.table_names()


def _database_name() -> str:
    return f"database.{connection.vendor}"


def _dump(target: Path) -> None:
    if connection.vendor == "postgresql":
        _run_postgres("pg_dump", "--format=custom", f"--file={target}")
        return
    with closing(sqlite3.connect(target)) as copy:
        connection.connection.backup(copy)


def _load(dump: Path) -> None:
    if connection.vendor == "postgresql":
        _run_postgres("pg_restore", "--clean", "--if-exists", "--no-owner", "--single-transaction", str(dump))
        return
    with closing(sqlite3.connect(dump)) as copy:
        copy.backup(connection.connection)


def _run_postgres(program: str, *arguments: str) -> None:
    if not shutil.which(program):
        raise Refused(f"{program} is not installed. It comes with PostgreSQL's client programs.")
    # Django knows how to hand psql our connection, with the password kept off the command line.
    (_, *address, name), secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    command = [program, *address, f"--dbname={name}", *arguments]
    result = subprocess.run(command, env=os.environ | (secrets or {}), capture_output=True, text=True)
    if result.returncode:
        raise Refused(f"{program} failed: {result.stderr.strip()}")
