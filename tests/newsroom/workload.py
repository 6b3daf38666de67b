"""Steps that tests run against a real Desk's database, through `RunningDesk.call`."""

import hashlib
import resource
import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.db.models import Count

from newsroom import actions, gate, library
from newsroom.jobs.health import queue_health
from newsroom.jobs.queue import job_models
from newsroom.models import Article, Attestation, Check, Event, Job, Repair, Source, Spend, User
from tests.conftest import FAITHFUL, FLAWED, RELEASE
from tests.newsroom import helpers


def person(name, role):
    return User.objects.get_or_create(username=name, defaults={"role": role})[0]


def submit(opening, flawed=False):
    """`opening` is the first sentence, which the stand-in judge logs and obeys."""
    text = f"{opening}\n\n{FLAWED if flawed else FAITHFUL}"
    sources = [helpers.note(f"{opening}\n\n{RELEASE}")]
    return actions.submit(person("rita", "reporter"), text, "markdown", new_sources=sources).pk


def story(number):
    return f"This is story {number} of the week."


def submit_many(count, start=0):
    return [submit(story(number), flawed=number % 2) for number in range(start, start + count)]


def idle():
    return not any(model.objects.filter(status__in=Job.UNFINISHED).exists() for model in job_models())


def article(pk):
    return Article.objects.values("state", "worst_problem", "last_check").get(pk=pk)


def checks(**conditions):
    fields = ("pk", "article", "status", "attempts", "worker", "error")
    return list(Check.objects.filter(**conditions).order_by("pk").values(*fields, lines=Count("entries")))


def try_to_release(pk):
    try:
        helpers.release(person("edith", "editor"), Article.objects.get(pk=pk))
    except actions.Refused:
        return False
    return True


def recheck(pk):
    return actions.recheck(person("edith", "editor"), Article.objects.get(pk=pk)).pk


def sweep(*pks):
    return actions.start_sweep(person("ada", "admin"), "chosen", Article.objects.filter(pk__in=pks)).pk


def upload_and_attest(number, pk):
    """One of many people at once. All of them also bring the same file."""
    editor = person(f"editor-{number}", "editor")
    for round_ in range(3):
        actions.add_to_library(editor, [helpers.note(f"Note {number}.{round_}"), helpers.note("The same.")])
    return len(helpers.attest_all(editor, Article.objects.get(pk=pk)))


def all_at_once(articles):
    """A thread and a connection for each person, as in the web server."""
    barrier = threading.Barrier(len(articles))

    def begin(number):
        barrier.wait()
        return upload_and_attest(number, articles[number])

    with ThreadPoolExecutor(len(articles)) as people:
        return list(people.map(begin, range(len(articles))))


def contents():
    """All that a backup must bring back."""
    originals = {}
    for source in Source.objects.all():
        with source.file.open("rb") as file:
            originals[source.sha256] = hashlib.sha256(file.read()).hexdigest() == source.sha256
    return {
        "originals": originals,
        "articles": [
            (a.revision.text, a.state, gate.decide(a).reasons) for a in Article.objects.order_by("pk")
        ],
        "attestations": Attestation.objects.count(),
        "history": list(Event.objects.exclude(article=None).values_list("detail", flat=True)),
    }


def search(query):
    return [hit.document.text for hit in library.search(person("edith", "editor"), query)]


def submit_to_a_full_disk(what):
    """The refusal that a person sees when the database, or the folder of originals, cannot grow."""
    reporter, source = person("rita", "reporter"), helpers.note(RELEASE * 5000)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    if what == "database":
        connection.cursor().execute("PRAGMA max_page_count = 1")  # SQLite makes it the present size
    else:
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        actions.submit(reporter, FAITHFUL * 300, "markdown", new_sources=[source])
    except actions.Refused as refusal:
        return str(refusal)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        connection.close()
    return ""


def add_the_same_source_with_room():
    actions.add_to_library(person("rita", "reporter"), [helpers.note(RELEASE * 5000)])


def repair(pk):
    return actions.start_repair(person("edith", "editor"), Article.objects.get(pk=pk)).pk


def proposal(pk):
    return Repair.objects.get(pk=pk).proposal.revision.text


def spending():
    return list(Spend.objects.order_by("pk").values_list("step", flat=True)), queue_health().banner


def submit_text(text):
    return actions.submit(
        person("rita", "reporter"), text, "markdown", new_sources=[helpers.note(RELEASE)]
    ).pk


def verdicts(pk):
    return set(Article.objects.get(pk=pk).last_check.entries.values_list("verdict", flat=True))
