"""One Chromium and one running Desk, whose stand-in judge leaves every hold to the rules."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium, newsroom
from tests.conftest import FLAWED, PASSWORD, RELEASE
from tests.support.desk import RunningDesk, wait_for

PATIENCE = 30_000  # milliseconds


@pytest.fixture(scope="package")
def browser():
    """It lasts for this folder only: Django refuses database work while Playwright's event loop runs."""
    if not chromium.find():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="package")
def desk(browser, tmp_path_factory):
    with RunningDesk(tmp_path_factory.mktemp("desk")) as desk:
        desk.call(newsroom.hire)
        yield desk


@pytest.fixture
def visit(browser):
    """`visit(desk, name)` gives a page, logged in. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def open_page(desk, name, **options):
        contexts.append(browser.new_context(base_url=desk.url, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        chromium.log_in(page, desk.url, name, PASSWORD)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(visit, desk):
    return visit(desk, "edith")


@pytest.fixture
def story(desk):
    """`story(text, files)` has the reporter submit a draft, and gives its address once it is checked."""

    def submit(text=FLAWED, files=None):
        pk = desk.call(newsroom.submit, text, files or {"release.txt": RELEASE.encode()})
        wait_for(lambda: desk.call(newsroom.state, pk) != "checking")
        return f"/articles/{pk}/"

    return submit
