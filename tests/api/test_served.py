"""The API of a real `desk serve`."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.support.desk import CHECKOUT, RunningDesk


def admins_token():
    from newsroom.api import tokens
    from newsroom.models import User

    return tokens.issue(User.objects.get(username="admin"), "tests")


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with RunningDesk(tmp_path_factory.mktemp("api")) as desk:
        desk.token = desk.call(admins_token)
        yield desk


def test_the_manuals_example_runs(desk):
    (example,) = re.findall(r"```python\n(.*?)```", (CHECKOUT / "docs/api.md").read_text(), re.DOTALL)
    environment = os.environ | {"DESK_URL": desk.url, "DESK_TOKEN": desk.token, "no_proxy": "127.0.0.1"}
    ran = subprocess.run(
        [sys.executable, "-c", example], env=environment, capture_output=True, text=True, timeout=120
    )
    assert re.fullmatch(r"inaccurate .*450,000.*\nopen: True\n", ran.stdout), ran.stdout + ran.stderr


def test_copies_that_arrive_at_once_make_one_article_and_one_file(desk):
    originals = desk.folder / "data/originals"
    before = len(list(originals.glob("*/*")))
    story = {"text": "The pier reopened. " * 500, "sources": [{"text": "The pier reopened."}]}
    headers = {"Authorization": f"Bearer {desk.token}"}
    with httpx.Client(headers=headers, trust_env=False, timeout=60) as http, ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: http.post(f"{desk.url}/api/articles", json=story), range(8)))
    assert sorted(answer.status_code for answer in answers) == [200] * 7 + [201]
    assert len({answer.json()["id"] for answer in answers}) == 1
    assert len(list(originals.glob("*/*"))) == before + 1


@pytest.fixture
def page():
    if not chromium.find() and not os.environ.get("CI"):
        pytest.skip("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        yield chromium.launch(playwright).new_page()


@pytest.mark.browser
def test_the_reference_page_works_under_the_policy_and_asks_no_other_host(desk, page):
    complaints, asked = [], []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("request", lambda request: asked.append(request.url))
    policy = page.goto(f"{desk.url}/api/docs").headers["content-security-policy"]
    page.get_by_role("button", name="Authorize").first.click()
    page.locator(".modal-ux input").fill(desk.token)
    page.locator(".modal-ux .authorize").click()
    page.locator(".modal-ux .btn-done").click()
    page.get_by_text("Submit A Draft").click()
    page.get_by_role("button", name="Try it out").click()
    with page.expect_response("**/api/articles") as submitted:
        page.get_by_role("button", name="Execute").click()
    assert submitted.value.status == 201
    assert "unsafe" not in policy and complaints == []
    assert all(url.startswith((desk.url, "data:")) for url in asked)
