import pytest
from django.core.exceptions import PermissionDenied

from newsroom import actions, gate, ledgers
from tests.conftest import FLAWED, RELEASE
from tests.newsroom.helpers import attest_all, blockers, note, release, revise


def test_attesting_opens_the_gate_and_leaves_the_verdict(held, editor):
    attest_all(editor, held)
    held.refresh_from_db()
    assert (held.state, held.blockers, held.attested) == ("ready", 0, 2)
    cleared = [claim.record.verdict for claim in ledgers.claims(editor, held.last_check) if claim.attestation]
    assert cleared == ["inaccurate", "misquotation"]
    assert release(editor, held).attestations.count() == 2


def test_an_attestation_needs_a_ground_and_a_reason(held, editor):
    entry = blockers(held)[0]
    with pytest.raises(actions.Refused, match="reason"):
        actions.attest(editor, entry, ground="desk_wrong", reason="")
    with pytest.raises(actions.Refused, match="whether"):
        actions.attest(editor, entry, ground="", reason="Fine.")


def test_withdrawing_closes_the_gate(held, editor):
    actions.withdraw(editor, attest_all(editor, held)[0])
    held.refresh_from_db()
    assert (held.state, len(blockers(held))) == ("held", 1)


def test_withdrawing_after_release_flags_the_article(held, editor):
    attestation = attest_all(editor, held)[0]
    release(editor, held)
    actions.withdraw(editor, attestation)
    held.refresh_from_db()
    assert held.state == "released" and "withdrawn" in held.flag


def test_the_second_editor_to_attest_is_told_of_the_first(held, editor, other_editor):
    entry = blockers(held)[0]
    actions.attest(editor, entry, ground="desk_wrong", reason="I checked.")
    with pytest.raises(actions.Conflict, match="edith has already"):
        actions.attest(other_editor, entry, ground="desk_wrong", reason="So did I.")


def test_an_attestation_survives_an_edit_elsewhere(held, reporter, editor, work):
    attest_all(editor, held)
    revise(reporter, held, "# Harbor Library will reopen", "# Harbor Library to reopen")
    work(held)
    assert (held.state, held.attested) == ("ready", 2)


def test_an_attestation_does_not_cover_a_changed_claim(held, reporter, editor, work):
    entry = blockers(held)[0]
    attest_all(editor, held)
    revise(reporter, held, "$450,000", "$950,000")
    work(held)
    assert [blocker.record.text for blocker in blockers(held)] == ["The repairs cost $950,000."]
    with pytest.raises(actions.Conflict, match="changed"):
        actions.attest(editor, entry, ground="desk_wrong", reason="From a page left open.")


def test_a_fresh_pass_supersedes_an_attestation_and_history_keeps_both(checked, editor, work):
    article = checked(FLAWED.replace("$450,000", "$410,000"))
    (attestation,) = attest_all(editor, article)
    later = note('"We kept every book safe," said Nora Vance, the head librarian.')
    actions.add_sources(editor, article, [later])
    work(article, attestation)
    assert attestation.superseded_by == article.last_check
    assert (article.state, article.attested) == ("ready", 0)
    assert {"attested", "attestation_superseded"} <= set(article.history.values_list("action", flat=True))


def test_an_editor_may_point_to_a_passage(held, editor):
    document = held.sources.get().documents.get()
    start = document.text.index("The repairs")
    passage = actions.Passage(document, start, start + 11)
    attestation = actions.attest(editor, blockers(held)[0], ground="desk_wrong", passage=passage)
    assert attestation.passage == "The repairs"


def test_an_attestation_falls_with_the_source_it_points_to(checked, editor, work):
    article = checked(FLAWED, RELEASE, note("Parking is free."))
    source = article.sources.get(name="note.txt")
    passage = actions.Passage(source.documents.get(), 0, 7)
    actions.attest(editor, blockers(article)[0], ground="desk_wrong", passage=passage)
    actions.detach(editor, article, source)
    work(article)
    assert (article.blockers, len(attest_all(editor, article))) == (2, 2)


@pytest.mark.parametrize("span", [(5, 5), (-3, 4), (0, 10_000)])
def test_a_passage_must_lie_in_its_document(held, editor, span):
    passage = actions.Passage(held.sources.get().documents.get(), *span)
    with pytest.raises(actions.Refused, match="Select"):
        actions.attest(editor, blockers(held)[0], ground="desk_wrong", passage=passage)


def test_off_the_record_text_cannot_be_pointed_to(checked, editor):
    article = checked(FLAWED, RELEASE, note("The mayor is furious.", off_the_record=True))
    passage = actions.Passage(article.sources.get(off_the_record=True).documents.get(), 0, 9)
    with pytest.raises(actions.Refused, match="on the record"):
        actions.attest(editor, blockers(article)[0], ground="desk_wrong", passage=passage)


def test_an_author_cannot_sign_off_while_there_is_another_editor(checked, editor, other_editor):
    article = checked(FLAWED, by=editor)
    with pytest.raises(PermissionDenied, match="another editor"):
        attest_all(editor, article)
    attest_all(other_editor, article)
    with pytest.raises(PermissionDenied, match="another editor"):
        release(editor, article)


def test_the_only_editor_may_sign_off_their_own_work_and_history_says_so(checked, editor):
    article = checked(FLAWED, by=editor)
    assert all(attestation.own_work for attestation in attest_all(editor, article))
    assert release(editor, article).own_work
    assert "no other editor" in article.history.get(action="released").detail


def test_fixing_flagged_sentences_makes_nobody_an_author(held, editor, other_editor, work):
    revise(editor, held, "$450,000", "$410,000")
    revise(editor, held, "book safe", "book dry")
    work()
    assert gate.decide(held).open
    assert not release(editor, held).own_work


@pytest.mark.parametrize(
    "old, new", [("its roof", "the roof"), ("head librarian.\n", "head librarian.\n\nIt rained.\n")]
)
def test_rewriting_makes_an_editor_an_author(ready, editor, other_editor, work, old, new):
    revise(editor, ready, old, new)
    work()
    with pytest.raises(PermissionDenied):
        release(editor, ready)


def test_undoing_a_fix_makes_nobody_an_author(held, editor, work):
    actions.accept_fix(editor, blockers(held)[0])
    work()
    actions.revise(editor, held, FLAWED, base=2)
    assert editor not in held.writers.all()


def test_a_second_go_at_a_flagged_sentence_makes_nobody_an_author(held, editor):
    revise(editor, held, "$450,000", "$41,000")
    revise(editor, held, "$41,000", "$410,000")
    assert editor not in held.writers.all()
