import pytest
from bs4 import BeautifulSoup
from django.test import Client


class Person(Client):
    """Somebody at a browser. `send` posts a form as the pages do."""

    def __init__(self, user):
        super().__init__()
        if user:
            self.force_login(user)

    def page(self, url, **query):
        response = self.get(url, query or None)
        assert response.status_code == 200
        return BeautifulSoup(response.content, "lxml")

    def reads(self, url, selector="main", **query):
        return " ".join(self.page(url, **query).select_one(selector).get_text().split())

    def send(self, url, **fields):
        return self.post(url, fields, headers={"HX-Request": "true", "HX-Current-URL": "/elsewhere/"})

    def does(self, url, **fields):
        """Returns the address that comes next."""
        response = self.send(url, **fields)
        assert response.status_code == 200, response.content.decode()
        return response["HX-Redirect"]


@pytest.fixture
def browsing(db):
    return Person


def blockers(article):
    article.refresh_from_db()
    return list(article.last_check.entries.filter(severity="blocking"))
