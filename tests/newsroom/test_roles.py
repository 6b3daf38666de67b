"""Every action, for every role and for a stranger."""

import inspect
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import transaction

from newsroom import actions
from newsroom.models import Event, Repair, Sweep
from tests.conftest import FAITHFUL, FLAWED
from tests.newsroom.helpers import blockers, note

ADMINS = {"admin"}
EDITORS = ADMINS | {"editor"}
ON_THE_STORY = EDITORS | {"author"}
MEMBERS = ON_THE_STORY | {"other reporter"}
POLICY = {"boilerplate": "Subscribe today.", "standing_facts": "", "version": 0}

# Name, who may, and the call. A word after the name marks a variant.
TABLE = {
    "submit": (MEMBERS, lambda u, d: actions.submit(u, FAITHFUL, "markdown")),
    "add_to_library": (MEMBERS, lambda u, d: actions.add_to_library(u, [note("New.")])),
    "revise": (ON_THE_STORY, lambda u, d: actions.revise(u, d.held, FAITHFUL, base=1)),
    "recheck": (ON_THE_STORY, lambda u, d: actions.recheck(u, d.held)),
    "set_brief": (ON_THE_STORY, lambda u, d: actions.set_brief(u, d.held, "Word budget: 90", version=0)),
    "set_brief looser": (EDITORS, lambda u, d: actions.set_brief(u, d.held, "Facts:\n- It is.", version=0)),
    "set_deadline": (ON_THE_STORY, lambda u, d: actions.set_deadline(u, d.held, None)),
    "add_sources": (ON_THE_STORY, lambda u, d: actions.add_sources(u, d.held, [note("New.")])),
    "attach": (ON_THE_STORY, lambda u, d: actions.attach(u, d.held, d.spare)),
    "accept_fix": (ON_THE_STORY, lambda u, d: actions.accept_fix(u, d.entry)),
    "edit_sentence": (ON_THE_STORY, lambda u, d: actions.edit_sentence(u, d.entry, "It was dear.")),
    "start_repair": (ON_THE_STORY, lambda u, d: actions.start_repair(u, d.held)),
    "accept_repair": (ON_THE_STORY, lambda u, d: actions.accept_repair(u, d.repair)),
    "reject_repair": (ON_THE_STORY, lambda u, d: actions.reject_repair(u, d.repair)),
    "set_terms": (
        ON_THE_STORY,
        lambda u, d: actions.set_terms(u, d.source, off_the_record=True, embargo_until=None, version=0),
    ),
    "detach": (EDITORS, lambda u, d: actions.detach(u, d.held, d.source)),
    "supersede": (EDITORS, lambda u, d: actions.supersede(u, d.source, d.spare)),
    "reread": (EDITORS, lambda u, d: actions.reread(u, d.source)),
    "assign": (EDITORS, lambda u, d: actions.assign(u, d.held, None)),
    "return_to_reporter": (EDITORS, lambda u, d: actions.return_to_reporter(u, d.held, "Look again.")),
    "attest": (EDITORS, lambda u, d: actions.attest(u, d.entry, ground="desk_wrong", reason="I know.")),
    "withdraw": (EDITORS, lambda u, d: actions.withdraw(u, d.attestation)),
    "release": (EDITORS, lambda u, d: actions.release(u, d.ready, revision=1)),
    "clear_flag": (EDITORS, lambda u, d: actions.clear_flag(u, d.ready, "Dealt with.")),
    "set_policy": (EDITORS, lambda u, d: actions.set_policy(u, strict=False, **POLICY)),
    "set_policy strict": (ADMINS, lambda u, d: actions.set_policy(u, strict=True, **POLICY)),
    "override": (ADMINS, lambda u, d: actions.override(u, d.held, revision=1, reason="Breaking.")),
    "preview_sweep": (ADMINS, lambda u, d: actions.preview_sweep(u, "held")),
    "start_sweep": (ADMINS, lambda u, d: actions.start_sweep(u, "held")),
    "stop_sweep": (ADMINS, lambda u, d: actions.stop_sweep(u, d.sweep)),
    "sweep_results": (ADMINS, lambda u, d: actions.sweep_results(u, d.sweep)),
}
READ_ONLY = {"preview_sweep", "sweep_results"}


@pytest.fixture
def desk(checked, reporter, other_editor, admin, work):
    held, ready = checked(FLAWED), checked(FAITHFUL)
    (spare,) = actions.add_to_library(other_editor, [note("Spare.")])
    entry, quotation = blockers(held)
    attestation = actions.attest(other_editor, quotation, ground="desk_wrong", reason="I heard it.")
    actions.start_repair(reporter, held)
    work()
    return SimpleNamespace(
        held=held,
        ready=ready,
        source=held.sources.get(),
        spare=spare,
        entry=entry,
        attestation=attestation,
        repair=Repair.objects.get(),
        sweep=actions.start_sweep(admin, Sweep.Selection.CHOSEN, type(ready).objects.filter(pk=ready.pk)),
    )


def test_the_table_names_every_action():
    takes_a_user = {
        name
        for name, function in inspect.getmembers(actions, inspect.isfunction)
        if "user" in inspect.signature(function).parameters
    }
    assert {name.split()[0] for name in TABLE} == takes_a_user


@pytest.mark.parametrize("role", [*sorted(MEMBERS), "former admin", "stranger"])
def test_who_may_do_what(desk, role, reporter, other_reporter, editor, admin):
    cast = {
        "author": reporter,
        "other reporter": other_reporter,
        "editor": editor,
        "stranger": AnonymousUser(),
    }
    admin.is_active = role != "former admin"
    user, done = cast.get(role, admin), set()
    for name, (_, call) in TABLE.items():
        with transaction.atomic():
            history = Event.objects.count()
            try:
                call(user, desk)
                done.add(name)
            except PermissionDenied:
                pass
            assert (Event.objects.count() > history) == (name in done - READ_ONLY), name
            transaction.set_rollback(True)
    assert done == {name for name, (allowed, _) in TABLE.items() if role in allowed}
