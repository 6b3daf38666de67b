from datetime import timedelta

import pytest
from django.utils import timezone

from newsroom import actions, gate
from newsroom.jobs import queue
from newsroom.models import Article, Check, Entry, NewsroomPolicy, Revision, Source
from newsroom.models.base import Unalterable
from tests.conftest import FAITHFUL, RELEASE
from tests.newsroom.helpers import attest_all, causes, note, release, revise, set_terms

CHANGES = {
    "edit the draft": lambda editor, article: revise(editor, article, "its roof", "the roof"),
    "add a source": lambda editor, article: actions.add_sources(editor, article, [note("Parking is free.")]),
    "remove a source": lambda editor, article: actions.detach(editor, article, article.sources.get()),
    "put a source off the record": lambda editor, article: set_terms(editor, article.sources.get(), True),
    "supersede a source": lambda editor, article: actions.supersede(
        editor, article.sources.get(), actions.add_to_library(editor, [note("A correction.")])[0]
    ),
    "change the brief": lambda editor, article: actions.set_brief(
        editor, article, "Word budget: 300", version=0
    ),
    "change the standing facts": lambda editor, article: actions.set_policy(
        editor, strict=False, boilerplate="", standing_facts="The harbor is old.", version=0
    ),
}


def test_a_faithful_article_is_released(ready, editor):
    assert ready.state == "ready"
    released = release(editor, ready)
    ready.refresh_from_db()
    assert (ready.state, released.revision.text, ready.overridden) == ("released", FAITHFUL, False)


def test_a_held_article_is_not_released_and_the_queue_says_why(held, editor):
    assert (held.state, held.wrong, held.needs_source, held.unchecked) == ("held", 2, 0, 0)
    reason = held.last_check.entries.get(verdict="misquotation").record.reason
    assert held.worst_problem == f"Misquotation. {reason}"
    with pytest.raises(actions.GateClosed, match="2 claims block"):
        release(editor, held)


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_after_the_check_closes_the_gate(ready, editor, change):
    CHANGES[change](editor, ready)
    with pytest.raises(actions.GateClosed):
        release(editor, ready)
    assert ready.state == "checking"


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_during_the_check_closes_the_gate(ready, editor, judge, change):
    hear = judge.hear

    def interrupted(*arguments):
        CHANGES[change](editor, ready)
        return hear(*arguments)

    judge.hear = interrupted
    check = actions.recheck(editor, ready)
    assert queue.work("desk")
    check.refresh_from_db()
    assert (check.status, check.entries.count()) == ("cancelled", 0)
    assert causes(ready) == ["checking"]


@pytest.mark.parametrize(
    "tamper",
    [
        lambda article: Source.objects.update(off_the_record=True),
        lambda article: article.attached.all().delete(),
        lambda article: Article.objects.update(brief="Word budget: 5"),
        lambda article: NewsroomPolicy.objects.create(strict=True),
    ],
)
def test_evidence_changed_without_an_action_still_closes_the_gate(ready, tamper):
    tamper(ready)
    assert causes(ready) == ["stale"]


def test_the_gate_ignores_the_queues_summary(held, editor):
    Article.objects.update(state="ready", wrong=0)
    assert causes(held) == ["blockers"]


def test_the_gate_opens_only_for_the_exact_text(ready):
    assert causes(ready, text=FAITHFUL) == []
    assert causes(ready, text=FAITHFUL + " ") == ["other_text"]


def test_an_editor_cannot_release_a_revision_they_have_not_seen(ready, reporter, editor, work):
    revise(reporter, ready, "its roof", "the roof")
    work()
    with pytest.raises(actions.Conflict):
        actions.release(editor, ready, revision=1)


def test_a_revision_is_released_once(ready, editor):
    release(editor, ready)
    with pytest.raises(actions.Conflict, match="already released"):
        release(editor, ready)


def test_an_embargo_holds_until_the_time_of_publication(checked, editor):
    until = timezone.now() + timedelta(days=2)
    article = checked(FAITHFUL, note(RELEASE, embargo_until=until))
    with pytest.raises(actions.GateClosed, match="embargoed until"):
        release(editor, article, publish_at=until - timedelta(minutes=1))
    assert release(editor, article, publish_at=until).publish_at == until


def test_a_source_that_names_an_embargo_asks_for_the_date(checked, reporter, editor):
    article = checked(FAITHFUL, "EMBARGOED UNTIL FRIDAY AT NOON\n\n" + RELEASE)
    assert causes(article) == ["embargo_date"]
    set_terms(editor, article.sources.get())
    assert causes(article) == []


def test_an_unverifiable_quotation_must_be_acknowledged(checked, editor):
    cited = '\n"The roof was a sieve," Vance said, [the Courier reported](https://courier.example/roof).\n'
    article = checked(FAITHFUL + cited)
    attest_all(editor, article)
    (quotation,) = gate.decide(article).to_acknowledge
    with pytest.raises(actions.Refused, match="Acknowledge"):
        release(editor, article)
    assert list(release(editor, article, acknowledged=[quotation.pk]).acknowledged.all()) == [quotation]


def test_an_override_needs_a_reason_and_stays_marked(held, admin):
    with pytest.raises(actions.Refused, match="reason"):
        actions.override(admin, held, revision=1, reason=" ")
    overridden = actions.override(admin, held, revision=1, reason="Breaking news.")
    actions.clear_flag(admin, held, "Looked at it.")
    held.refresh_from_db()
    assert (held.state, held.overridden) == ("released", True)
    assert overridden.overrode == ["2 claims block this article."]
    assert not gate.decide(held).open


def test_editing_a_released_article_needs_another_release(ready, reporter, editor, work):
    release(editor, ready)
    revise(reporter, ready, "$410,000", "$490,000")
    work(ready)
    assert (ready.state, ready.release.revision.number) == ("held", 1)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda: Entry.objects.update(severity="none"),
        lambda: Entry.objects.all().delete(),
        lambda: Entry.objects.first().save(),
        lambda: Entry.objects.first().delete(),
        lambda: Revision.objects.update(text="Something else."),
        lambda: Check.objects.get().save(),
    ],
)
def test_the_record_cannot_be_rewritten(held, rewrite):
    with pytest.raises(Unalterable):
        rewrite()


def test_the_queue_does_not_call_an_embargoed_article_ready(checked, editor, monkeypatch):
    article = checked(FAITHFUL, "EMBARGOED until Friday noon.\n\n" + RELEASE)
    assert article.get_state_display() == "Needs embargo date"
    until = timezone.now() + timedelta(hours=1)
    set_terms(editor, article.sources.get(), embargo_until=until)
    article.refresh_from_db()
    assert article.get_state_display() == "Embargoed"
    monkeypatch.setattr(timezone, "now", lambda: until)
    assert article.get_state_display() == "Ready to release"
