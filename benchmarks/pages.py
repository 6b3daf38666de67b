"""How fast the pages answer with 10,000 articles and 100,000 sources.

Run `uv run python benchmarks/pages.py`. It fills a temporary SQLite data folder, then times each page
through the whole of Django (middleware, session, view and template), without a network.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from statistics import median, quantiles
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))

TARGET = 150  # milliseconds
PLACES = [
    f"{start}{end}" for start in ("Ash", "Elm", "Fen", "Oak", "Rye") for end in ("by", "ford", "ton", "wick")
]
THINGS = ["library", "bridge", "clinic", "school", "depot", "pier", "park", "market", "museum", "firehouse"]
chance = random.Random(1)


def story() -> tuple[str, str]:
    """A draft of 40 sentences with three errors, and its source."""
    lines = [
        f"The {thing} in {place} will get {number + 11} new benches, costing ${number + 40},500 this year."
        for number, (place, thing) in enumerate(zip(PLACES * 2, THINGS * 3 + THINGS[::-1], strict=True))
    ]
    source = "\n\n".join(" ".join(lines[at : at + 2]) for at in range(0, len(lines), 2))
    draft = source.replace("$43,500", "$93,500").replace("$55,500", "$95,500").replace("$71,500", "$97,500")
    return f"# New benches for the county\n\n{draft}\n", source


def checked_for_real(reporter: Any) -> Any:
    from newsroom import actions
    from newsroom.jobs import judging, queue
    from tests.support.judges import Credulous

    judging.configured = lambda demo=False: Credulous()
    draft, source = story()
    article = actions.submit(reporter, draft, "markdown", new_sources=[actions.NewSource.pasted(source)])
    while queue.work("reading") or queue.work("desk"):
        pass
    article.refresh_from_db()
    assert article.state == "held", article.worst_problem
    return article


def copy(rows: Any, times: int, **columns: str) -> None:
    """Repeat rows in SQL, which is many times faster than the ORM. `n` counts the copies from 1."""
    from django.db import connection

    meta = rows.model._meta
    names = [field.column for field in meta.concrete_fields if not field.primary_key]
    values = ", ".join(columns.get(name, f'"{name}"') for name in names)
    keys = ", ".join(map(str, rows.values_list("pk", flat=True)))
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {times}) "
            f"INSERT INTO {meta.db_table} ({', '.join(f'`{name}`' for name in names)}) "
            f"SELECT {values} FROM copies CROSS JOIN {meta.db_table} WHERE id IN ({keys}) ORDER BY n, id"
        )


def fill(reporter: Any, articles: int, sources: int) -> None:
    """Copies of one real check. Copy n of everything has the key n + 1."""
    from django.db.models import F
    from django.utils import timezone

    from newsroom import library, models

    article = checked_for_real(reporter)
    own = "n + 1"
    with models.writing():
        copy(models.Source.objects.all(), sources - 1, sha256="'copy' || n", off_the_record="n % 50 = 0")
        copy(models.Upload.objects.all(), sources - 1, source_id=own, name="'release-' || n || '.eml'")
        for first in range(2, sources + 1, 5000):
            batch = [
                models.Document(source_id=key, reading=1, name=f"release-{key}.eml", text=notice(key))
                for key in range(first, min(first + 5000, sources + 1))
            ]
            library.index(models.Document.objects.bulk_create(batch))
        more = articles - 1
        copy(
            models.Article.objects.all(),
            more,
            revision_id=own,
            current_check_id=own,
            last_check_id=own,
            headline="headline || ' ' || n",
            state="CASE WHEN n % 5 = 0 THEN 'held' ELSE 'released' END",
        )
        copy(models.Revision.objects.all(), more, article_id=own)
        copy(models.Check.objects.all(), more, article_id=own, revision_id=own)
        copy(models.Check.sources.through.objects.all(), more, check_id=own)
        copy(models.Entry.objects.all(), more, in_check_id=own)
        copy(article.attached.all(), more, article_id=own)
        copy(article.history.all(), more, article_id=own)
        for hour in range(48):
            due = models.Article.objects.alias(slot=F("pk") % 48).filter(slot=hour)
            due.update(deadline=timezone.now() + timedelta(hours=hour))


def notice(key: int) -> str:
    return " ".join(
        f"The council said the {chance.choice(THINGS)} in {chance.choice(PLACES)} would reopen under permit "
        f"P{key}x{line}, after work costing ${chance.randrange(10, 999)},000."
        for line in range(6)
    )


def measure(client: Any, address: Callable[[], str], requests: int) -> list[float]:
    times = []
    for _ in range(requests + 1):
        url = address()
        started = time.perf_counter()
        response = client.get(url, headers={"Host": "localhost"})
        times.append(1000 * (time.perf_counter() - started))
        assert response.status_code == 200, url
    return times[1:]  # the first compiles the templates


def run(articles: int, sources: int, requests: int) -> None:
    import django
    from django.core.management import call_command
    from django.test import Client

    django.setup()
    call_command("migrate", verbosity=0)
    from newsroom.models import User

    reporter, editor = Client(), Client()
    author = User.objects.create_user("reporter")
    reporter.force_login(author)
    editor.force_login(User.objects.create_user("editor", role="editor"))
    fill(author, articles, sources)

    def article() -> str:
        return f"/articles/{chance.randint(1, articles)}/"

    pages = {
        "Queue": (editor, lambda: "/"),
        "Queue, searched": (editor, lambda: f"/?q=benches+{chance.randint(1, 999)}"),
        "Queue, a late page of all": (editor, lambda: f"/?show=all&page={articles // 60}"),
        "Review": (editor, article),
        "Review, as a reporter": (reporter, article),
        "Library search, common words": (editor, lambda: f"/library/?q=council+{chance.choice(THINGS)}"),
        "Library search, a rare word": (editor, lambda: f"/library/?q=P{chance.randint(2, sources)}x3"),
        "Library search, as a reporter": (reporter, lambda: f"/library/?q={chance.choice(PLACES)}"),
        "Evidence search": (editor, lambda: f"{article()}search/?q=benches+{chance.choice(PLACES)}"),
        "Export, JSON": (editor, lambda: f"{article()}record.json"),
        "Export, CSV": (editor, lambda: f"{article()}record.csv"),
        "Export, printable report": (editor, lambda: f"{article()}report/"),
    }
    print(f"{articles:,} articles, {sources:,} sources, {requests} requests a page.\n")
    print(f"| Page | Median (ms) | 95th percentile (ms) | Within {TARGET} ms |\n|---|--:|--:|---|")
    for name, (client, address) in pages.items():
        times = measure(client, address, requests)
        slow = quantiles(times, n=20)[-1]
        print(
            f"| {name} | {median(times):.0f} | {slow:.0f} | {'yes' if slow <= TARGET else 'NO'} |", flush=True
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=10_000)
    parser.add_argument("--sources", type=int, default=100_000)
    parser.add_argument("--requests", type=int, default=60)
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {
            "DESK_DATA_DIR": folder,
            "DESK_OFFLINE": "1",
            "DJANGO_SETTINGS_MODULE": "newsroom.settings",
        }
        for name in ("DATABASE_URL", "DESK_STORAGE", "DESK_URL"):  # never a real Desk's
            os.environ.pop(name, None)
        run(**vars(parser.parse_args()))
