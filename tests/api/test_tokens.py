import re

import pytest
from django.core import serializers
from django.core.exceptions import PermissionDenied

from newsroom.api import tokens
from newsroom.api.endpoints import api
from newsroom.api.models import Token
from newsroom.models import Event
from tests.api.conftest import Program


def test_a_token_made_in_the_browser_is_shown_once_and_works_until_revoked(client, reporter):
    client.force_login(reporter)
    page = client.post("/tokens/", {"name": "<b>Night</b> writer"})
    secret = re.search(r"desk_[\w-]{40,}", page.text)[0]
    assert "no-store" in page["Cache-Control"] and "&lt;b&gt;Night" in page.text
    assert secret not in client.get("/tokens/").text
    assert secret not in serializers.serialize("json", [*Token.objects.all(), *Event.objects.all()])

    bearer = {"Authorization": f"Bearer {secret}"}
    assert client.get("/api/articles", headers=bearer).status_code == 200
    assert Token.objects.get().last_used_at is not None
    client.post(f"/tokens/{Token.objects.get().pk}/revoke/")
    assert client.get("/api/articles", headers=bearer).status_code == 401


def test_a_token_needs_a_name(client, reporter):
    client.force_login(reporter)
    assert "Give a name" in client.post("/tokens/", {"name": " "}).text
    assert not Token.objects.exists()


def test_only_its_user_or_an_admin_revokes_a_token(client, program, editor, admin):
    token = Token.objects.get()
    client.force_login(editor)
    assert client.post(f"/tokens/{token.pk}/revoke/").status_code == 404
    with pytest.raises(PermissionDenied):
        tokens.revoke(editor, token)
    assert program.get("/articles").status_code == 200
    client.force_login(admin)
    client.post("/admin/api/token/", {"action": "revoke", "_selected_action": [token.pk]})
    assert program.get("/articles").status_code == 401


def test_every_operation_refuses_a_session_and_a_wrong_token(client, admin, ready):
    client.force_login(admin)
    operations = [(method, path) for path, one in api.get_openapi_schema()["paths"].items() for method in one]
    assert operations
    for method, path in operations:
        for headers in ({}, {"Authorization": "Bearer desk_wröng"}):
            response = client.generic(method.upper(), path.format(pk=ready.pk), headers=headers)
            assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_a_token_has_its_users_present_role(ready, other_reporter):
    program, path = Program(other_reporter), f"/articles/{ready.pk}"
    assert program.get("/articles").json() == []
    answers = [
        program.get(path),
        program.get(f"{path}/ledger"),
        program.post(f"{path}/gate", {"text": ""}),
        program.post(f"{path}/revisions", {"text": "Mine.", "base": 1}),
        program.post(f"{path}/sources", {"sources": []}),
        program.post(f"{path}/checks"),
    ]
    assert {answer.status_code for answer in answers} == {404}
    other_reporter.role = "editor"
    other_reporter.save()
    assert program.get(path).status_code == 200
    other_reporter.is_active = False
    other_reporter.save()
    assert program.get(path).status_code == 401
