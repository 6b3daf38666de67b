import pytest
from django.core.exceptions import PermissionDenied

from newsroom import actions
from newsroom.models import Article, Snapshot
from tests.conftest import FAITHFUL, FLAWED, RELEASE
from tests.newsroom.helpers import blockers, note, revise

CITING = FAITHFUL + "\nRead [the plan](https://harbor.example/plan).\n"


@pytest.mark.parametrize(
    "text, format, message",
    [("  \n", "markdown", "no text|empty"), ("A\0B", "text", "NUL"), ("Words.", "pdf", "format")],
)
def test_an_unusable_draft_is_refused(reporter, text, format, message):
    with pytest.raises(actions.Refused, match=message):
        actions.submit(reporter, text, format)
    assert not Article.objects.exists()


def test_two_people_never_overwrite_each_other(ready, reporter, editor):
    actions.revise(editor, ready, FAITHFUL + "\nOne.", base=1)
    with pytest.raises(actions.Conflict, match="edith changed the draft"):
        actions.revise(reporter, ready, FAITHFUL + "\nTwo.", base=1)
    actions.set_brief(editor, ready, "Word budget: 300", version=0)
    with pytest.raises(actions.Conflict):
        actions.set_brief(reporter, ready, "Word budget: 200", version=0)


def test_saving_unchanged_text_keeps_the_check(ready, reporter):
    assert actions.revise(reporter, ready, FAITHFUL, base=1).number == 1
    assert ready.checks.count() == 1


def test_fixes_can_be_accepted_one_after_another_without_waiting_for_the_check(checked, editor, work):
    article = checked(FLAWED.replace("$450,000", "$45,000"))  # the first fix moves the second
    for entry in blockers(article):
        actions.accept_fix(editor, entry)
    work(article)
    assert (article.revision.text, article.state) == (FAITHFUL, "ready")


def test_a_fix_is_not_applied_to_a_sentence_that_somebody_changed(held, reporter, editor):
    figure = blockers(held)[0]
    revise(reporter, held, "cost $450,000", "were costly")
    with pytest.raises(actions.Conflict, match="sentence has changed"):
        actions.accept_fix(editor, figure)


def test_editing_a_quotations_entry_replaces_its_whole_sentence(held, editor):
    quotation = blockers(held)[1]
    assert actions.sentence_of(quotation).endswith("the head librarian.")
    revision = actions.edit_sentence(editor, quotation, "The books stayed <dry>.")
    assert revision.draft.sentences[-1].text == "The books stayed <dry>."


def test_after_a_check_a_reporter_may_tighten_the_brief_but_not_loosen_it(checked, reporter, editor):
    article = checked(FAITHFUL, brief="Word budget: 300")
    actions.set_brief(reporter, article, "Word budget: 200", version=0)
    for looser in ("Word budget: 900", "", "Word budget: 200\nFacts:\n- The repairs cost $450,000."):
        with pytest.raises(PermissionDenied):
            actions.set_brief(reporter, article, looser, version=1)
    actions.set_brief(editor, article, "", version=1)


def test_a_returned_article_reaches_its_reporter_and_comes_back_when_revised(
    held, reporter, editor, mailoutbox, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        actions.return_to_reporter(editor, held, "Check the cost.")
    held.refresh_from_db()
    assert held.holder == reporter and held.returned_at
    assert mailoutbox[0].to == [reporter.email] and "Check the cost." in mailoutbox[0].body
    revise(reporter, held, "$450,000", "$410,000")
    held.refresh_from_db()
    assert (held.holder, held.returned_at) == (None, None)


def test_a_mail_server_that_is_down_loses_nothing(
    held, editor, monkeypatch, django_capture_on_commit_callbacks
):
    def refuse(*arguments):
        raise ConnectionRefusedError

    monkeypatch.setattr("newsroom.mail.send_mail", refuse)
    with django_capture_on_commit_callbacks(execute=True):
        actions.return_to_reporter(editor, held, "Check the cost.")
    assert list(held.history.values_list("action", flat=True))[-2:] == ["returned", "mail_failed"]


def test_an_edit_reuses_cited_pages_and_a_recheck_fetches_them_again(checked, reporter, work):
    article = checked(CITING)
    revise(reporter, article, "its roof", "the roof")
    work(article)
    assert list(article.last_check.snapshots.all()) == [Snapshot.objects.get()]
    actions.recheck(reporter, article)
    work()
    assert Snapshot.objects.count() == 2


def test_an_edit_passes_the_last_memo_to_the_judge(checked, reporter, judge, work):
    hear, memos = judge.hear, []

    def remembering(claims, corpus, memo, progress):
        memos.append(dict(memo))
        hearing = hear(claims, corpus, memo, progress)
        hearing.memo["seen"] = "yes"
        return hearing

    judge.hear = remembering
    revise(reporter, checked(), "its roof", "the roof")
    work()
    assert memos == [{}, {"seen": "yes"}]


def test_a_saved_copy_stands_in_for_a_cited_page(checked):
    copy = note("The plan adds 12 skylights.", url="https://harbor.example/plan")
    article = checked(CITING + "\nThe plan adds 12 skylights.\n", RELEASE, copy)
    assert article.state == "ready"
    last = article.last_check.entries.last().record
    assert last.evidence[0].origin == "cited_page"


def test_author_notes_are_labelled_in_the_ledger(checked):
    article = checked(FAITHFUL, actions.NewSource.pasted(RELEASE, author_notes=True))
    origins = {e.origin for entry in article.last_check.entries.all() for e in entry.record.evidence}
    assert origins == {"author_notes"}


def test_standing_facts_count_as_evidence(checked, editor, work):
    article = checked(FAITHFUL + "\nThe library has 52 desks.\n")
    assert article.state == "held"
    actions.set_policy(
        editor, strict=False, boilerplate="", standing_facts="The library has 52 desks.", version=0
    )
    work(article)
    assert article.state == "ready"


def test_a_change_of_policy_rechecks_many_articles_without_crowding_out_editors(checked, editor, work):
    released, *others = [checked() for _ in range(6)]
    actions.release(editor, released, revision=1)
    actions.set_policy(editor, strict=False, boilerplate="Subscribe today.", standing_facts="", version=0)
    waiting = Article.objects.filter(state="checking", current_check__status="queued")
    assert sorted(waiting.values_list("current_check__lane", flat=True)) == 2 * ["background"] + 3 * ["desk"]
    work(released, *others)
    assert [article.checks.count() for article in (released, *others)] == [1, 2, 2, 2, 2, 2]


def test_after_a_check_a_reporter_may_not_drop_a_fact_from_the_brief(checked, reporter):
    article = checked(FAITHFUL, brief="Facts:\n- The repairs cost $520,000.")
    with pytest.raises(PermissionDenied):
        actions.set_brief(reporter, article, "", version=0)


@pytest.mark.parametrize(
    "sentence, left",
    [(1, "Harbor Library will reopen on March 3."), (0, "The repairs cost $450,000.")],
)
def test_cutting_a_sentence_leaves_no_spare_space(checked, editor, sentence, left):
    article = checked("Harbor Library will reopen on March 3. The repairs cost $450,000.")
    cut = actions.edit_sentence(editor, list(article.last_check.entries.all())[sentence], "")
    assert cut.text == left
