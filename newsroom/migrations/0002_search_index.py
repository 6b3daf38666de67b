"""The library's full-text index, which the ORM has no field for. See newsroom/library.py."""

from typing import Any

from django.db import migrations

STATEMENTS = {
    "sqlite": [
        "CREATE VIRTUAL TABLE newsroom_search USING fts5"
        "(words, content='', tokenize='porter unicode61 remove_diacritics 2')"
    ],
    "postgresql": [
        "CREATE TABLE newsroom_search (rowid bigint NOT NULL, words tsvector NOT NULL)",
        "CREATE INDEX newsroom_search_words ON newsroom_search USING gin (words)",
        "CREATE INDEX newsroom_search_rowid ON newsroom_search (rowid)",
    ],
}


def create(apps: Any, editor: Any) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement)


def drop(apps: Any, editor: Any) -> None:
    editor.execute("DROP TABLE newsroom_search")


class Migration(migrations.Migration):
    dependencies = [("newsroom", "0001_initial")]
    operations = [migrations.RunPython(create, drop)]
