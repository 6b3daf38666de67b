import pytest

from newsroom import actions
from newsroom.jobs import reading as reading_jobs
from tests.conftest import FAITHFUL, RELEASE
from tests.newsroom.helpers import blockers, note
from tests.support.dns_server import DnsServer
from tests.support.web_server import WebServer, answer, page
from verification.links import LinkSettings

PLAN = "The plan for the library adds 12 skylights above the reading room, the architect said on the site."


@pytest.fixture
def web(monkeypatch):
    names = {"news.test": ["127.0.0.1"]}
    with WebServer() as server, DnsServer(names) as one, DnsServer(names) as two:
        settings = LinkSettings(resolvers=(one.address, two.address), allowed=("news.test",))
        monkeypatch.setattr(LinkSettings, "from_environment", lambda: settings)
        yield server


def test_a_saved_copy_does_not_excuse_a_domain_that_does_not_exist(web, checked):
    url = "https://invented.test/plan"
    article = checked(f"{FAITHFUL}\nRead [the plan]({url}).\n", RELEASE, note(PLAN, url=url))
    assert [entry.verdict for entry in blockers(article)] == ["fabricated_link"]


def test_a_saved_copy_does_not_hide_what_the_page_says(web, checked):
    url = web.add("/plan", answer(page(PLAN)))
    article = checked(f"{FAITHFUL}\nRead [the plan]({url}).\n", RELEASE, note("Parking is free.", url=url))
    assert {url, "note.txt"} <= set(article.last_check.searched)


def test_a_page_added_by_address_keeps_its_bytes_for_a_newer_reader(web, reporter, work, monkeypatch):
    (source,) = actions.add_to_library(
        reporter, [actions.NewSource(url=web.add("/plan", answer(page(PLAN))))]
    )
    work(source)
    with source.file.open("rb") as file:
        original = file.read()
    assert PLAN.encode() in original and source.size == len(original)
    (uploaded,) = actions.add_to_library(reporter, [actions.NewSource("plan.html", original)])
    assert uploaded != source
    work()

    web.add("/plan", answer(page("The plan for the library has been withdrawn, the architect said today.")))
    monkeypatch.setattr(reading_jobs, "reader_version", lambda: "newer")
    reading_jobs.queue_outdated()
    work(source)
    assert source.reader_version == "newer" and PLAN in source.current_documents().get().text


def test_a_paywall_that_goes_up_later_does_not_cost_the_page(web, editor, work):
    (source,) = actions.add_to_library(editor, [actions.NewSource(url=web.add("/plan", answer(page(PLAN))))])
    work()
    web.add("/plan", answer(page("Subscribe to continue reading.")))
    actions.reread(editor, source)
    work(source)
    assert source.status == "read" and PLAN in source.current_documents().get().text
