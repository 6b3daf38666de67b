"""Every route, for every role and for a stranger."""

from types import SimpleNamespace

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from newsroom import actions
from newsroom.models import Event
from newsroom.views import pdf_pages
from tests.conftest import FAITHFUL, FLAWED, RELEASE
from tests.pages.conftest import blockers

ADMINS = {"admin"}
EDITORS = ADMINS | {"editor"}
STORY = EDITORS | {"author"}
MEMBERS = STORY | {"other reporter"}
ANYONE = MEMBERS | {"stranger"}


def routes(it):
    """Name: who may, the keys in its address, and the form to post if it is not a page."""
    article, source, claim = [it.held.pk], [it.source.pk], [it.blocker.pk]
    return {
        "login": (ANYONE, [], None),
        "health": (ANYONE, [], None),
        "logout": (MEMBERS, [], {}),
        "password": (MEMBERS, [], None),
        "banner": (MEMBERS, [], None),
        "queue": (MEMBERS, [], None),
        "new": (MEMBERS, [], None),
        "suggestions": (MEMBERS, [], {"text": FAITHFUL}),
        "submit": (MEMBERS, [], {"text": FAITHFUL}),
        "library": (MEMBERS, [], None),
        "add-to-library": (MEMBERS, [], {"notes": "New notes."}),
        "source": (MEMBERS, source, None),
        "original": (MEMBERS, source, None),
        "document": (MEMBERS, [it.document.pk], None),
        "page-picture": (MEMBERS, [it.document.pk, 1], None),
        "set-terms": (STORY, source, {"off_the_record": "on", "version": it.source.version}),
        "supersede": (EDITORS, source, {"chosen": it.spare.pk}),
        "reread": (EDITORS, source, {}),
        "article": (STORY, article, None),
        "awaited": (STORY, [*article, it.held.current_check_id], None),
        "edit": (STORY, article, None),
        "article-sources": (STORY, article, None),
        "search-evidence": (STORY, article, None),
        "history": (STORY, article, None),
        "revision": (STORY, [*article, 1], None),
        "report": (STORY, article, None),
        "export": (STORY, [*article, "json"], None),
        "revise": (STORY, article, {"text": FAITHFUL, "version": 1}),
        "undo": (STORY, [it.ready.pk, 2, 1], {}),
        "add-sources": (STORY, article, {"notes": "More notes."}),
        "attach": (STORY, [*article, it.spare.pk], {}),
        "detach": (EDITORS, [*article, *source], {}),
        "set-brief": (STORY, article, {"brief": "Word budget: 400", "version": 0}),
        "set-deadline": (STORY, article, {"deadline": "2031-05-01T09:00"}),
        "recheck": (STORY, article, {}),
        "accept-fix": (STORY, claim, {}),
        "edit-sentence": (STORY, claim, {"text": "The repairs cost $410,000."}),
        "start-repair": (STORY, article, {}),
        "repair": (STORY, [it.repair.pk], None),
        "accept-repair": (STORY, [it.repair.pk], {}),
        "reject-repair": (STORY, [it.repair.pk], {}),
        "attest": (EDITORS, claim, {"ground": "desk_wrong", "reason": "I rang them."}),
        "point": (EDITORS, claim, {"passage": f"{it.document.pk}:0:14"}),
        "withdraw": (EDITORS, [it.attestation.pk], {}),
        "assign": (EDITORS, article, {}),
        "return": (EDITORS, article, {"note": "Check the cost."}),
        "release": (EDITORS, [it.ready.pk], {"revision": 2}),
        "clear-flag": (EDITORS, article, {"note": "Corrected."}),
        "check": (EDITORS, [it.held.last_check_id], None),
        "policy": (EDITORS, [], None),
        "save-policy": (EDITORS, [], {"boilerplate": "Subscribe today.", "version": 0}),
        "dashboard": (EDITORS, [], None),
        "cases": (EDITORS, [], None),
        "override": (ADMINS, article, {"revision": 1, "reason": "Breaking."}),
        "sweeps": (ADMINS, [], None),
        "start-sweep": (ADMINS, [], {"selection": "held"}),
        "sweep": (ADMINS, [it.sweep.pk], None),
        "stop-sweep": (ADMINS, [it.sweep.pk], {}),
    }


@pytest.fixture
def desk(checked, work, reporter, editor, admin, monkeypatch):
    monkeypatch.setattr(pdf_pages, "draw_apart", lambda *_: b"picture")
    held, ready, swept = checked(FLAWED), checked(FLAWED), checked(FLAWED)
    actions.revise(reporter, ready, FAITHFUL, base=1)
    blocker, other = blockers(held)
    attestation = actions.attest(editor, other, ground="risk_accepted", reason="I heard her say it.")
    repair = actions.start_repair(editor, held)
    (spare,) = actions.add_to_library(editor, [actions.NewSource.pasted(f"Correction. {RELEASE}")])
    work()
    sweep = actions.start_sweep(admin, "chosen", type(swept).objects.filter(pk=swept.pk))
    source = held.sources.get()
    return SimpleNamespace(
        held=held,
        ready=ready,
        blocker=blocker,
        attestation=attestation,
        repair=repair,
        spare=spare,
        sweep=sweep,
        source=source,
        document=source.documents.get(),
    )


def page_names(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from page_names(pattern.url_patterns)
        elif pattern.callback.__module__.startswith("newsroom.views."):
            yield pattern.name


def test_the_table_lists_every_page(desk):
    assert set(page_names(get_resolver().url_patterns)) <= set(routes(desk))


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_each_route_serves_exactly_the_roles_it_should(
    role, desk, browsing, reporter, other_reporter, editor, admin
):
    user = {"author": reporter, "other reporter": other_reporter, "editor": editor, "admin": admin}.get(role)
    wrong = []
    for name, (allowed, keys, form) in routes(desk).items():
        with transaction.atomic():
            person, url, history = browsing(user), reverse(name, args=keys), Event.objects.count()
            response = person.get(url) if form is None else person.post(url, form)
            sent_to_log_in = response.get("Location", "").startswith("/login/?next=")
            if role in allowed:
                right = response.status_code in (200, 204, 302) and not sent_to_log_in
            elif user:
                right = response.status_code in (403, 404) and Event.objects.count() == history
            else:
                right = (sent_to_log_in or name == "logout") and Event.objects.count() == history
            if not right:
                wrong.append((name, response.status_code))
            transaction.set_rollback(True)
    assert not wrong


def test_no_action_runs_on_a_get_or_without_its_token(desk, browsing, admin):
    person = browsing(admin)
    person.handler.enforce_csrf_checks = True
    for name, (_, keys, form) in routes(desk).items():
        if form is not None:
            url = reverse(name, args=keys)
            assert (person.get(url).status_code, person.post(url, form).status_code) == (405, 403), name


@pytest.mark.parametrize("nonsense", ["", "9" * 40, "-²\0", "0001-01-01T00:00"])
def test_nonsense_in_any_field_is_never_a_server_error(nonsense, desk, browsing, admin):
    person = browsing(admin)
    asked = (
        "q",
        "page",
        "show",
        "problem",
        "claim",
        "from",
        "start",
        "end",
        "at",
        "before",
        "days",
        "source",
    )
    optional = ("chosen", "library", "acknowledged", "deadline", "publish_at", "embargo_until", "addresses")
    for name, (_, keys, form) in routes(desk).items():
        if name == "logout":
            continue
        url = reverse(name, args=keys)
        for field in [None] if form is None else [*form, optional]:
            with transaction.atomic():
                if form is None:
                    response = person.get(url, dict.fromkeys(asked, nonsense))
                else:
                    spoiled = dict.fromkeys(field if field is optional else [field], nonsense)
                    response = person.send(url, **form | spoiled)
                assert response.status_code < 500, name
                transaction.set_rollback(True)
