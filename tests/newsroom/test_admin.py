import pytest
from django.contrib import admin as django_admin

from newsroom.models import Article, Sweep, User
from tests.conftest import PASSWORD

ARTICLES = "/admin/newsroom/article/"


@pytest.fixture
def client(client, admin):
    client.force_login(admin)
    return client


def recheck(client, articles, **extra):
    return client.post(ARTICLES, {"action": "recheck", "_selected_action": [a.pk for a in articles], **extra})


def test_only_admins_get_in(client, editor):
    assert client.get("/admin/").status_code == 200
    client.force_login(editor)
    assert client.get("/admin/").status_code == 302


def test_no_record_of_an_article_and_no_task_can_be_written_in_the_admin(rf, admin):
    request = rf.get("/")
    request.user = admin
    writable = {
        model._meta.label
        for model, page in django_admin.site._registry.items()
        if page.has_add_permission(request)
        or page.has_change_permission(request)
        or page.has_delete_permission(request)
    }
    assert {label for label in writable if label.startswith(("newsroom.", "django_q."))} == {"newsroom.User"}


def test_an_article_can_be_read_but_not_changed(client, held):
    page = f"{ARTICLES}{held.pk}/change/"
    assert client.get(ARTICLES).status_code == client.get(page).status_code == 200
    assert client.post(page, {"state": "released"}).status_code == 403


def test_one_article_is_rechecked_at_once(client, held):
    recheck(client, [held])
    assert Article.objects.get().current_check.lane == "desk" and not Sweep.objects.exists()


def test_many_become_a_sweep_after_the_cost_is_shown(client, held, ready):
    assert "2 articles will be checked" in recheck(client, [held, ready]).text
    assert not Sweep.objects.exists()
    recheck(client, [held, ready], confirmed="yes")
    assert Sweep.objects.get().checks.count() == 2


def test_an_admin_adds_an_editor_and_history_records_it(client, admin):
    form = {"username": "noor", "role": "editor", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/admin/newsroom/user/add/", form).status_code == 302
    noor = User.objects.get(username="noor")
    assert noor.is_editor and not noor.is_staff and noor.check_password(PASSWORD)
    assert "noor is now editor" in client.get("/admin/newsroom/event/").text


def test_the_last_admin_cannot_step_down(client, admin):
    form = {"username": admin.username, "role": "editor", "is_active": "on"}
    assert "needs an admin" in client.post(f"/admin/newsroom/user/{admin.pk}/change/", form).text


@pytest.mark.parametrize("page", ["/login/", "/admin/login/"])
def test_logins_are_throttled(client, admin, page):
    client.logout()
    for _ in range(5):
        client.post(page, {"username": admin.username, "password": "a guess"})
    assert client.post(page, {"username": admin.username, "password": PASSWORD}).status_code == 429
    elsewhere = client.post(page, {"username": admin.username, "password": PASSWORD}, REMOTE_ADDR="192.0.2.7")
    assert elsewhere.status_code == 302


def test_pages_forbid_inline_and_remote_code(client):
    policy = client.get("/admin/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "unsafe" not in policy
