"""Accessibility, and hostile markup."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import newsroom
from tests.conftest import FLAWED, RELEASE
from tests.reading import making
from tests.support.desk import RunningDesk
from tests.support.dns_server import DnsServer
from tests.support.web_server import WebServer, answer

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


@pytest.mark.parametrize("options", [{}, PHONE | {"color_scheme": "dark"}], ids=["desktop", "dark phone"])
def test_axe_finds_nothing_serious_and_nothing_overflows(options, visit, desk, story):
    url = story(f"{FLAWED}\nThe building has 37 skylights.\n")
    page, axe, faults = visit(desk, "ada", **options), Axe(), []

    def examine():
        for violation in axe.run(page, options={"resultTypes": ["violations"]}).response["violations"]:
            if violation["impact"] in ("serious", "critical"):
                faults.append((page.url, violation["id"], [node["html"] for node in violation["nodes"]][:3]))
        if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
            faults.append((page.url, "wider than the screen"))

    pages = ["/", "/articles/new/", "/library/?q=roof", "/sources/1/", "/documents/1/", "/dashboard/"]
    pages += [
        "/policy/",
        "/sweeps/",
        "/login/",
        *(url + tab for tab in ("sources/", "history/", "report/", "")),
    ]
    for address in pages:
        page.goto(address)
        examine()
    page.locator("#open-attest").click()
    examine()
    page.locator("#open-point").click()
    page.get_by_label("Search all the evidence").fill("repairs")
    page.get_by_label("Use this passage").first.check()
    examine()
    page.locator("#fix-all").click()
    expect(page.locator(".diff ins").first).to_be_visible()
    examine()
    page.keyboard.press("?")
    examine()
    assert not faults


def test_hostile_markup_shows_as_text_and_nothing_remote_is_loaded(visit, tmp_path):
    with WebServer() as elsewhere, DnsServer({"news.test": ["127.0.0.1"]}) as dns:
        beacon = elsewhere.add("/beacon", answer("seen"), host="127.0.0.1")
        hostile = f'<img class=hostile src={beacon} onerror="document.title=1">'
        shown = hostile.replace("<", "&lt;")
        live = f'<script src="{beacon}"></script><link rel=stylesheet href="{beacon}">{hostile}'
        body = "".join(f"<p>{line}</p>" for line in (RELEASE * 8).splitlines())
        html = f"<html><body>{live}<p>The sign read {shown} in red.</p>{body}</body></html>"
        cited = elsewhere.add("/story", answer(html))
        files = {
            "<img class=hostile src=x>.eml": making.email(f"{RELEASE}\n{hostile}", html=html),
            "saved.html": html.encode(),
        }
        draft = f"# Sign {shown}\n\nThe repairs cost $450,000 {shown}, [the Gazette reported]({cited}).\n"
        resolver = "{}:{}".format(*dns.address)
        online = {"DESK_OFFLINE": "0", "DESK_RESOLVERS": resolver, "DESK_FETCH_ALLOW": "news.test"}
        with RunningDesk(tmp_path, **online) as desk:
            desk.call(newsroom.hire)
            url = f"/articles/{desk.call(newsroom.submit, draft, files)}/"
            page, asked = visit(desk, "edith"), []
            page.on("request", lambda request: asked.append(request.url))
            page.goto(url)
            page.locator("#open-attest").click()
            page.keyboard.type("1")
            page.get_by_label("Reason").fill(hostile)
            page.keyboard.press("Enter")
            expect(page.locator("#notices")).to_contain_text("Cleared")

            tabs = ("", "sources/", "history/", "report/", "revisions/1/", "search/?q=hostile")
            others = ["/", "/library/?q=hostile", "/sources/1/", "/checks/1/"]
            page.goto(f"{url}sources/")
            documents = [link.get_attribute("href") for link in page.locator("[href^='/documents/']").all()]
            assert len(documents) == 3  # the email, the saved page and the fetched page
            for address in [*others, *documents, *(url + tab for tab in tabs)]:
                page.goto(address)
                assert "<img class=hostile" in page.locator("body").inner_text(), address
                assert not page.locator(".hostile").count(), address
            assert all(address.startswith(f"{desk.url}/") for address in asked)
            assert [path for path, _ in elsewhere.requests] == ["/story"]
