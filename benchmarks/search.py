"""Times library search and suggestions at 100,000 sources: `python benchmarks/search.py [SOURCES]`.

It fills a temporary SQLite database with generated sources of 300 words, whose frequencies follow Zipf's law.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from itertools import accumulate

import django

WORDS = [f"word{rank}" for rank in range(50_000)]
WEIGHTS = list(accumulate(1 / (rank + 1) for rank in range(len(WORDS))))


def main(count: int) -> None:
    from django.core.management import call_command

    from newsroom import library
    from newsroom.models import Document, Source, Upload, User, writing

    call_command("migrate", verbosity=0)
    chance = random.Random(1)
    uploader, reader = User.objects.create(username="uploader"), User.objects.create(username="reader")
    for start in range(0, count, 2000):
        with writing():
            sources = Source.objects.bulk_create(
                Source(name=f"{n}.txt", sha256=str(n), status="read", reading=1, off_the_record=n % 20 == 0)
                for n in range(start, min(count, start + 2000))
            )
            Upload.objects.bulk_create(Upload(source=s, user=uploader, name=s.name) for s in sources)
            texts = (" ".join(chance.choices(WORDS, cum_weights=WEIGHTS, k=300)) for _ in sources)
            library.index(
                Document.objects.bulk_create(
                    Document(source=source, reading=1, name=source.name, text=text)
                    for source, text in zip(sources, texts, strict=True)
                )
            )

    drafts = list(Document.objects.filter(pk__in=chance.sample(range(1, count), 40)))
    trials = {
        "a common word": lambda n: library.search(reader, WORDS[n]),
        "a rare word": lambda n: library.search(reader, WORDS[-n - 1]),
        "two words": lambda n: library.search(reader, f"{WORDS[n]} {WORDS[2000 + n]}"),
        "a phrase of common words": lambda n: library.search(reader, f'"{WORDS[n]} {WORDS[n + 1]}"'),
        "suggestions for a draft": lambda n: library.suggest(uploader, drafts[n].text),
    }
    print(f"{count:,} sources; CPU milliseconds, median and 95th percentile of {len(drafts)}")
    for name, trial in trials.items():
        times = []
        for n in range(len(drafts)):
            started = time.process_time()
            trial(n)
            times.append(1000 * (time.process_time() - started))
        print(f"{name:26}{statistics.median(times):7.1f}{statistics.quantiles(times, n=20)[-1]:7.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "newsroom.settings",
            "DESK_DATA_DIR": folder,
            "DATABASE_URL": "",
        }
        django.setup()
        main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
