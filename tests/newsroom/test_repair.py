import pytest

from newsroom import actions, gate
from newsroom.jobs import judging
from tests.conftest import FAITHFUL, FLAWED
from tests.newsroom.helpers import blockers, note, revise


@pytest.fixture
def repaired(editor, work):
    def repair(article, **options):
        started = actions.start_repair(editor, article, **options)
        work(started, article)
        return started

    return repair


def rewriting(monkeypatch, rewrite):
    class Rewriter:
        def rewrite(self, sentence, objections, evidence):
            return rewrite(sentence)

    monkeypatch.setattr(judging, "rewriter", lambda *_, **__: Rewriter())


def test_a_proposal_changes_nothing_until_it_is_accepted(held, editor, repaired):
    repair = repaired(held)
    assert (repair.proposal.revision.text, repair.proposal.blockers) == (FAITHFUL, 0)
    assert (held.revision.text, gate.decide(held).open) == (FLAWED, False)
    actions.accept_repair(editor, repair)
    held.refresh_from_db()
    assert (held.revision.text, held.state, gate.decide(held).open) == (FAITHFUL, "ready", True)
    assert editor not in held.writers.all()


def test_a_rejected_proposal_cannot_then_be_accepted(held, editor, repaired):
    repair = repaired(held)
    actions.reject_repair(editor, repair)
    with pytest.raises(actions.Conflict, match="already rejected"):
        actions.accept_repair(editor, repair)


def test_a_proposal_does_not_overwrite_a_later_edit(held, reporter, editor, repaired):
    repair = repaired(held)
    revise(reporter, held, "its roof", "the roof")
    with pytest.raises(actions.Conflict, match="draft has changed"):
        actions.accept_repair(editor, repair)


def test_a_proposal_is_checked_again_if_the_evidence_has_changed(held, editor, repaired, work):
    repair = repaired(held)
    actions.add_sources(editor, held, [note("Parking is free.")])
    work()
    actions.accept_repair(editor, repair)
    assert not gate.decide(held).open


def test_attested_claims_are_left_alone(held, editor, repaired):
    actions.attest(editor, blockers(held)[0], ground="desk_wrong", reason="The cost has risen.")
    assert repaired(held).proposal.revision.text == FAITHFUL.replace("$410,000", "$450,000")


def test_one_blocker_can_be_fixed_alone(held, repaired):
    repair = repaired(held, only=blockers(held)[0])
    assert repair.proposal.revision.text == FLAWED.replace("$450,000", "$410,000")


def test_a_round_that_gains_nothing_is_not_proposed(checked, repaired, monkeypatch):
    rewriting(monkeypatch, lambda sentence: '"Nobody has ever said this," she said.')
    repair = repaired(checked(FAITHFUL + '\n"Penguins run the cafe downstairs," she said.\n'))
    assert (repair.status, repair.proposal, repair.rounds.count()) == ("done", None, 1)


def test_there_are_at_most_three_rounds(checked, repaired, monkeypatch):
    """This rewriter cuts one more sentence in each round."""
    inventions = [
        f'"Penguins run the {room} downstairs," she said.' for room in ("cafe", "gym", "spa", "bar")
    ]
    article = checked("\n\n".join([FAITHFUL, *inventions]))
    rewriting(
        monkeypatch, lambda sentence: "" if sentence == inventions[article.revisions.count() - 1] else None
    )
    repair = repaired(article)
    assert (repair.rounds.count(), repair.proposal.blockers) == (3, 1)


def test_an_old_proposal_does_not_set_aside_a_later_check(held, editor, repaired, work):
    repair = repaired(held)
    actions.recheck(editor, held)
    work()
    actions.accept_repair(editor, repair)
    assert not gate.decide(held).open
    work()
    assert gate.decide(held).open
