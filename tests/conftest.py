"""One small cast, and a worker that runs in the test's own process."""

import pytest

PASSWORD = "a long test password"

RELEASE = (
    "Harbor Library will reopen on March 3 after repairs to its roof.\n\n"
    "The repairs cost $410,000.\n\n"
    '"We kept every book dry," said Nora Vance, the head librarian.\n'
)
FAITHFUL = (
    "# Harbor Library will reopen\n\n"
    "Harbor Library will reopen on March 3 after repairs to its roof. The repairs cost $410,000.\n\n"
    '"We kept every book dry," said Nora Vance, the head librarian.\n'
)
# Two blockers: a wrong figure and an altered quotation.
FLAWED = FAITHFUL.replace("$410,000", "$450,000").replace("every book dry", "every book safe")


@pytest.fixture
def member(django_user_model):
    def create(name, role):
        return django_user_model.objects.create_user(name, f"{name}@example.com", PASSWORD, role=role)

    return create


@pytest.fixture
def reporter(member):
    return member("rita", "reporter")


@pytest.fixture
def other_reporter(member):
    return member("omar", "reporter")


@pytest.fixture
def editor(member):
    return member("edith", "editor")


@pytest.fixture
def other_editor(member):
    return member("emil", "editor")


@pytest.fixture
def admin(member):
    return member("ada", "admin")


@pytest.fixture
def judge(monkeypatch):
    """The worker's judge confirms everything, so that only the rules hold an article."""
    from newsroom.jobs import judging
    from tests.support.judges import Credulous

    credulous = Credulous()
    monkeypatch.setattr(judging, "configured", lambda demo=False: credulous)
    return credulous


@pytest.fixture
def work(db, judge, monkeypatch):
    """`work(article, ...)` runs every job that is due, then refreshes the records it was given."""
    from newsroom.jobs import queue
    from verification import reading

    monkeypatch.setattr(reading, "read_capped", reading.read)  # a process for each source is slow

    def run(*records):
        while queue.work("reading") or queue.work("desk") or queue.work("background"):
            pass
        for record in records:
            record.refresh_from_db()

    return run


@pytest.fixture
def checked(reporter, work):
    """`checked(text, *sources, by=user)` submits and checks a draft. A source is text or a NewSource."""
    from newsroom import actions

    def submit(text=FAITHFUL, *sources, by=reporter, **details):
        new = [
            actions.NewSource(f"release-{number}.txt", source.encode()) if isinstance(source, str) else source
            for number, source in enumerate(sources or [RELEASE], 1)
        ]
        article = actions.submit(by, text, "markdown", new_sources=new, **details)
        work(article)
        return article

    return submit


@pytest.fixture
def ready(checked):
    return checked(FAITHFUL)


@pytest.fixture
def held(checked):
    return checked(FLAWED)
