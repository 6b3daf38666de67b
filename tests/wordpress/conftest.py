import io
import os

import httpx
import pytest
from PIL import Image

from newsroom import actions
from newsroom.wordpress import polling
from newsroom.wordpress.models import Post
from tests.conftest import RELEASE
from tests.wordpress import real
from tests.wordpress.mock import MockWordPress

# "filtered" may not save unfiltered HTML, like every editor on a multisite network.
ROLES = {"desk": "editor", "filtered": "editor", "emil": "editor", "rita": "contributor", "guest": "author"}

TITLE = "Harbor Library will reopen"
EXCERPT = "Harbor Library will reopen on March 3."
BODY = (
    '<!-- wp:group {"layout":{"type":"constrained"},"metadata":{"name":"A \\u0026 B"}} -->\n'
    '<div class="wp-block-group"><!-- wp:paragraph {"dropCap":true} -->\n'
    '<p class="has-drop-cap">Harbor Library will reopen on <strong>March&nbsp;3</strong> after repairs to '
    "its roof. The repairs cost $410,000.</p>\n"
    "<!-- /wp:paragraph --></div>\n<!-- /wp:group -->\n\n"
    '<!-- wp:latest-posts {"postsToShow":3} /-->\n\n'
    "<!-- wp:paragraph -->\n<p>“We kept every book dry,” said Nora Vance, the head librarian.</p>\n"
    "<!-- /wp:paragraph -->"
)


class Newsroom:
    """What people do in WordPress, and a Desk that is connected to it."""

    def __init__(self, url, passwords, work):
        self.url, self.passwords, self.work = url, passwords, work

    def call(self, method, route, by="emil", query=None, **sent):
        query = {"rest_route": f"/wp/v2/{route}", "context": "edit", **(query or {})}
        auth = (by, self.passwords[by])
        response = httpx.request(
            method, self.url, params=query, auth=auth, trust_env=False, timeout=60, **sent
        )
        assert response.is_success, response.text
        return response.json()

    def write(self, by="emil", **fields):
        post = {"title": TITLE, "excerpt": EXCERPT, "content": BODY, "status": "pending"} | fields
        return self.call("POST", "posts", by, json=post)["id"]

    def edit(self, number, by="emil", **fields):
        self.call("POST", f"posts/{number}", by, json=fields)

    def delete(self, number, **query):
        self.call("POST", f"posts/{number}", query={"_method": "DELETE", **query})

    def picture(self, **fields):
        Image.new("RGB", (8, 8)).save(png := io.BytesIO(), "PNG")
        number = self.call("POST", "media", files={"file": ("roof.png", png.getvalue())})["id"]
        return self.call("POST", f"media/{number}", json=fields)["id"]

    def read(self, number):
        post = self.call("GET", f"posts/{number}")
        return post | {field: post[field]["raw"] for field in ("title", "excerpt", "content")}

    def poll(self, *records):
        polling.queue_poll(now=True)
        self.work(*records)

    def take_in(self, **fields):
        """A pending post, taken in and checked against its source."""
        number = self.write(**fields)
        self.poll()
        article = Post.objects.get(number=number).article
        self.work(article)
        return number, article


@pytest.fixture(scope="session")
def real_wordpress():
    if not real.INSTALLED and not os.environ.get("CI"):
        pytest.skip("needs Debian's wordpress, php-cli and mariadb-server")
    with real.running_wordpress(ROLES) as site:
        yield site


@pytest.fixture
def mock():
    with MockWordPress(ROLES) as server:
        yield server


@pytest.fixture
def connect(settings, work):
    def connect(url, passwords, user="desk"):
        settings.DESK_WORDPRESS_URL, settings.DESK_WORDPRESS_USER = url, user
        settings.DESK_WORDPRESS_PASSWORD = passwords[user]
        return Newsroom(url, passwords, work)

    return connect


@pytest.fixture
def mocked(mock, connect):
    return connect(mock.url, mock.passwords)


@pytest.fixture(params=["mock", pytest.param("real", marks=pytest.mark.slow)])
def site(request, connect):
    if request.param == "mock":
        return request.getfixturevalue("mocked")
    site = connect(*request.getfixturevalue("real_wordpress"))
    for post in site.call("GET", "posts", query={"status": "any,trash", "per_page": 100}):
        site.delete(post["id"], force=1)
    return site


@pytest.fixture
def sourced(editor, work):
    """`sourced(site, **fields)`: a post that has been taken in, given its source and checked."""

    def take_in(site, **fields):
        number, article = site.take_in(**fields)
        actions.add_sources(editor, article, [actions.NewSource("release.txt", RELEASE.encode())])
        work(article)
        return number, article

    return take_in


def blocked(article):
    return " | ".join(entry.record.text for entry in article.last_check.entries.all() if entry.blocking)


def history(article):
    return "\n".join(event.detail for event in article.history.all())
