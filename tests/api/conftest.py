import pytest
from django.test import Client

from newsroom.api import tokens
from tests.conftest import FAITHFUL, RELEASE

STORY = {"text": FAITHFUL, "sources": [{"name": "release.txt", "text": RELEASE}]}


class Program:
    def __init__(self, user):
        self.secret = tokens.issue(user, "pipeline")
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.secret}"})

    def get(self, path, **query):
        return self.client.get(f"/api{path}", query)

    def post(self, path, body=None, **headers):
        return self.client.post(f"/api{path}", body, "application/json", headers=headers)

    def submit(self, **changes):
        """The new article's path."""
        response = self.post("/articles", STORY | changes)
        assert response.status_code == 201, response.text
        return f"/articles/{response.json()['id']}"


@pytest.fixture
def program(reporter):
    return Program(reporter)
