"""The wheel, installed outside the checkout, with the real local model."""

import json
import os
import re
import subprocess
import sys
import zipfile
from contextlib import contextmanager

import httpx
import pytest
from bs4 import BeautifulSoup

from tests.conftest import FAITHFUL, FLAWED, RELEASE
from tests.support.desk import CHECKOUT, wait_for

pytestmark = [pytest.mark.slow, pytest.mark.model]

# Where the wheel holds each folder of the checkout.
SHIPPED = {
    "newsroom": "newsroom",
    "verification": "verification",
    "templates": "newsroom/templates",
    "static": "newsroom/static",
}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run(["uv", "build", "-q", "--out-dir", folder, CHECKOUT], check=True)  # by way of the sdist
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def desk(wheel, tmp_path_factory):
    """The installed command. Its environment has no development package to lean on."""
    venv = tmp_path_factory.mktemp("venv")
    subprocess.run(["uv", "venv", "-q", "--python", sys.executable, venv], check=True)
    pins = CHECKOUT / "requirements.txt"
    subprocess.run(["uv", "pip", "install", "-q", "--python", venv, "-c", pins, wheel], check=True)
    return venv / "bin/desk"


@pytest.fixture
def elsewhere(tmp_path):
    ours = ("PYTHONPATH", "DJANGO_SETTINGS_MODULE", "DATABASE_URL", "DESK_DATA_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in ours}
    return {"cwd": tmp_path, "env": environment | {"DESK_OFFLINE": "1"}}


def test_the_wheel_holds_every_module_template_and_static_file(wheel):
    expected = {
        f"{inside}/{path.relative_to(CHECKOUT / folder)}"
        for folder, inside in SHIPPED.items()
        for path in (CHECKOUT / folder).rglob("[!.]*")
        if path.is_file() and path.suffix != ".pyc"
    }
    with zipfile.ZipFile(wheel) as archive:
        assert expected - set(archive.namelist()) == set()


@pytest.mark.parametrize(
    ("draft", "code", "status"), [(FAITHFUL, 0, "passed"), (FLAWED, 1, "held")], ids=["faithful", "flawed"]
)
def test_desk_check_gives_its_verdict(desk, elsewhere, tmp_path, draft, code, status):
    (tmp_path / "story.md").write_text(draft)
    (tmp_path / "release.txt").write_text(RELEASE)
    command = [desk, "check", "story.md", "release.txt", "--json"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=900, **elsewhere)
    assert ran.returncode == code, ran.stdout + ran.stderr
    assert json.loads(ran.stdout)["status"] == status


@contextmanager
def logged_in_to_the_demo(desk, elsewhere):
    log = elsewhere["cwd"] / "serve.log"
    command = [desk, "serve", "--demo", "--port", "0"]
    with (
        log.open("wb") as output,
        subprocess.Popen(command, stdout=output, stderr=output, **elsewhere) as server,
    ):

        def announced():
            assert server.poll() is None, log.read_text()
            return re.search(r"with the password (\S+).*is at (\S+)\n", log.read_text(), re.DOTALL)

        try:
            password, url = wait_for(announced, what="the Desk to start").groups()
            with httpx.Client(base_url=url, follow_redirects=True, trust_env=False, timeout=60) as browser:
                browser.get("/login/")
                post(browser, "/login/", username="admin", password=password)
                yield browser
        finally:
            server.terminate()


def post(browser, path, **fields):
    return browser.post(path, data=fields | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})


def test_the_demo_checks_its_stories_and_serves_its_pages_whole(desk, elsewhere):
    with logged_in_to_the_demo(desk, elsewhere) as browser:
        token = re.search(r"desk_[\w-]{40,}", post(browser, "/tokens/", name="proof").text)[0]

        def checked():
            articles = browser.get("/api/articles", headers={"Authorization": f"Bearer {token}"}).json()
            return all(article["state"] != "checking" for article in articles) and articles

        articles = wait_for(checked, 900, "the demo's checks")
        assert {article["state"] for article in articles} == {"held", "ready"}
        paths = ["/", "/admin/", "/api/docs", "/wordpress/", *(f"/articles/{a['id']}/" for a in articles)]
        for path in paths:
            page = browser.get(path)
            assert (page.status_code, page.url.path) == (200, path)
            parts = BeautifulSoup(page.text, "lxml").select("link[href], script[src], img[src]")
            assert {browser.get(part.get("href") or part["src"]).status_code for part in parts} == {200}
