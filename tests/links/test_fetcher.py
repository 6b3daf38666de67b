import gzip
import ssl
import threading
from dataclasses import replace

import pytest
import trustme

from tests.support.web_server import WebServer, answer, page
from verification.errors import UnusableInput
from verification.links import cite, fetcher
from verification.links.fetcher import fetch

FARE = "The ferry fare will rise to £5 on the first day of the new timetable."
STORY = page(FARE)


def text_of(cited):
    return "".join(document.text for document in cited.reading.documents)


def test_a_page_is_read_whole_in_its_own_charset(snapshot, web):
    body = STORY.replace("<body>", '<head><meta charset="windows-1252"></head><body>').encode("cp1252")
    cited = snapshot(web.add("/fares", answer(gzip.compress(body), content_encoding="gzip")))
    assert cited.outcome == "whole" and FARE in text_of(cited) and cited.fetched_at
    assert web.requests[0][1]["Host"] == f"news.test:{web.port}"


def test_links_that_are_not_pages_are_left_out_and_repeats_fetched_once(link_settings, web):
    url = web.add("/fares", answer(STORY))
    others = ["mailto:tips@news.test", "tel:+15550100", "/about", "story.html", "#top", ""]
    pages = cite([url, *others, f"{url}#table", url], link_settings)
    assert [cited.url for cited in pages] == [url, f"{url}#table"] and len(web.requests) == 1


def test_pages_are_fetched_at_the_same_time(link_settings, web):
    together = threading.Barrier(4, timeout=20)

    def route(handler):
        together.wait()
        answer(STORY)(handler)

    assert {cited.outcome for cited in cite([web.add(f"/{n}", route) for n in range(4)], link_settings)} == {
        "whole"
    }


def test_too_many_links_are_refused_outright(link_settings):
    with pytest.raises(UnusableInput, match="501"):
        cite([f"http://news.test/{n}" for n in range(501)], replace(link_settings, offline=True))


@pytest.mark.parametrize(("status", "outcome"), [(404, "dead"), (410, "dead"), (206, "not_retrieved")])
def test_the_status_decides_the_outcome(snapshot, web, status, outcome):
    assert snapshot(web.add("/page", answer(STORY, status))).outcome == outcome


def test_a_name_that_resolves_to_a_private_address_is_refused(snapshot, web):
    assert snapshot(web.add("/page", answer(STORY)), allowed=()).outcome == "refused"
    assert not web.requests


@pytest.mark.parametrize("host", ["127.0.0.1", "0x7f.1", "inside.test"])
def test_each_redirect_is_vetted(snapshot, web, resolvers, host):
    resolvers[0].records["inside.test"] = ["127.0.0.1"]
    inside = web.add("/inside", answer(STORY), host)
    assert snapshot(web.add("/out", answer(status=302, location=inside))).outcome == "refused"
    assert [path for path, _ in web.requests] == ["/out"]


def test_a_redirect_is_followed_with_its_cookie(snapshot, web):
    web.add("/new", answer(STORY))
    url = web.add("/old", answer(status=301, location="new", set_cookie="seen=1"))
    assert (snapshot(url).url, snapshot(url).outcome) == (url, "whole")
    assert web.requests[1][1]["Cookie"] == "seen=1"


@pytest.mark.parametrize("location", ["/loop", "http://lapsed.test/"])
def test_a_redirect_to_nowhere_is_not_fabrication(snapshot, web, location):
    assert snapshot(web.add("/loop", answer(status=302, location=location))).outcome == "not_retrieved"


@pytest.mark.parametrize(("host", "outcome"), [("news.test", "whole"), ("other.test", "not_retrieved")])
def test_the_certificate_is_checked_against_the_name(snapshot, monkeypatch, only_our_servers, host, outcome):
    authority, theirs, ours = (
        trustme.CA(),
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER),
        ssl.create_default_context(),
    )
    authority.issue_cert(host).configure_cert(theirs)
    authority.configure_trust(ours)
    monkeypatch.setattr(fetcher, "_tls", lambda: ours)
    with WebServer(theirs) as secure:
        only_our_servers.add(("127.0.0.1", secure.port))
        assert snapshot(secure.add("/", answer(STORY)).replace("http:", "https:")).outcome == outcome


def test_dripped_headers_meet_the_deadline(snapshot, web):
    cited = snapshot(web.add("/slow", web.drip(b"HTTP/1.1 200 OK\r\nX-Slow: a")), deadline=0.4)
    assert cited.outcome == "not_retrieved" and "0.4 seconds" in cited.detail


def test_a_page_cut_by_the_deadline_is_partial(snapshot, web):
    start = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n{STORY}".encode()
    cited = snapshot(web.add("/slow", web.drip(start)), deadline=1.5)
    assert cited.outcome == "partial" and "ferry fare" in text_of(cited) and cited.reading.gaps


@pytest.mark.parametrize(
    "route",
    [
        answer(STORY, content_length=9999),
        answer(gzip.compress(STORY.encode())[:-8], content_encoding="gzip"),
        answer(gzip.compress(STORY.encode()) * 2, content_encoding="gzip"),
    ],
)
def test_a_page_that_ends_early_is_never_whole(snapshot, web, route):
    assert snapshot(web.add("/cut", route)).outcome == "partial"


def test_the_cap_is_on_decoded_bytes(link_settings, web):
    url = web.add("/bomb", answer(gzip.compress(b"a" * 5_000_000), content_encoding="gzip"))
    download = fetch(url, replace(link_settings, max_bytes=50_000))
    assert (download.outcome, len(download.body)) == ("partial", 50_000)


def test_stacked_compression_is_not_expanded(snapshot, web):
    body = gzip.compress(gzip.compress(STORY.encode()))
    assert snapshot(web.add("/twice", answer(body, content_encoding="gzip, gzip"))).outcome == "not_retrieved"
