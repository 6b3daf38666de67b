import pytest

from tests.support.checks import run
from tests.support.judges import Doubtful
from verification.ledger import Verdict
from verification.policy import Policy

SOURCE = "The council will discuss the parking plan. Side streets are included."


def verdicts(line, **options):
    ledger = run(f"# Parking plan\n\n{line}", SOURCE, judge=Doubtful(), **options)
    return {entry.verdict for entry in ledger.entries[1:]}


@pytest.mark.parametrize(
    "line",
    [
        "## What happens next?",
        "## How to have your say",
        "## Side streets",
        "**The bottom line**",
        "**The big picture.**",
        "Here's what to know.",
        "Will it affect me?",
        "Among the changes:",
        "By Dana Whitlow",
        "Photo: Dana Whitlow",
        "Subscribe to our newsletter.",
    ],
)
def test_furniture_asserts_nothing(line):
    assert verdicts(line) == {Verdict.ASSERTS_NOTHING}


@pytest.mark.parametrize(
    "line",
    [
        "## Council scraps the plan",
        "## Plan abandoned",
        "Work starts today.",
        "Why did the council bury the audit?",
        "Here is how officials secretly rigged the vote.",
        "The council scrapped the plan for these reasons:",
    ],
)
def test_an_assertion_in_the_shape_of_furniture_is_judged(line):
    assert verdicts(line) == {Verdict.UNSUPPORTED}


def test_listed_boilerplate_may_hold_names_and_numbers():
    line = "The Harbor Beacon has served 12 towns since 1984."
    assert Verdict.ASSERTS_NOTHING not in verdicts(line)
    assert verdicts(line, policy=Policy(boilerplate=(line,))) == {Verdict.ASSERTS_NOTHING}
