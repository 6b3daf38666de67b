"""A judge that, like Claude, never words an objection twice alike."""

from dataclasses import replace
from itertools import count

import pytest

from newsroom import actions, gate
from tests.newsroom.helpers import attest_all, note, release, revise
from verification.ledger import Verdict

DRAFT = "Harbor Library will reopen on March 3. The roof is the finest on the coast."


@pytest.fixture
def attested(judge, checked, editor):
    hear, hearings = judge.hear, count()
    judge.objection = Verdict.UNSUPPORTED

    def rewording(claims, *rest):
        hearing, reason = hear(claims, *rest), f"Objection, take {next(hearings)}."
        judgments = [
            replace(judgment, verdict=judge.objection, reason=reason)
            if "finest" in c.sentence.text
            else judgment
            for c, judgment in zip(claims, hearing.judgments, strict=True)
        ]
        return replace(hearing, judgments=judgments)

    judge.hear = rewording
    article = checked(DRAFT)
    assert len(attest_all(editor, article)) == 1
    return article


def test_a_sweep_does_not_flag_a_release_for_what_was_attested(attested, editor, admin, work):
    release(editor, attested)
    actions.start_sweep(admin, "attested")
    work(attested)
    assert (attested.checks.count(), attested.flag, attested.attested) == (2, "", 1)


def test_an_unrelated_source_keeps_the_attestation(attested, reporter, work):
    actions.add_sources(reporter, attested, [note("Parking is free.")])
    work()
    assert gate.decide(attested).open


def test_a_new_passage_ends_it(attested, reporter, work):
    actions.add_sources(
        reporter, attested, [note("Surveyors doubt that the roof is the finest on the coast.")]
    )
    work()
    assert not gate.decide(attested).open


def test_a_new_context_ends_it(attested, reporter, work):
    revise(reporter, attested, "Harbor Library will reopen on March 3.", "The repairs cost $410,000.")
    work()
    assert not gate.decide(attested).open


def test_another_verdict_ends_it(attested, judge, editor, work):
    judge.objection = Verdict.INACCURATE
    actions.recheck(editor, attested)
    work()
    assert not gate.decide(attested).open
