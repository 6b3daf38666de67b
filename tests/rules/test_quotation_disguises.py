"""Invented words in unusual dress are held; honest words in house style are not."""

import pytest

from tests.support.checks import run
from verification.ledger import Kind, Verdict

RELEASE = """FOR IMMEDIATE RELEASE

"The repairs cost $1.5 million and the state agrees. I worry about the pilings," said Mayor Dana Whitfield.

"It is hard to say the ferry is reliable. I used to think the plan was good," said engineer Joan Hall."""


def misquotations(article, *sources):
    return [entry for entry in run(article, *sources).blockers if entry.kind is Kind.QUOTATION]


def said(words):
    return f'"{words}," said Mayor Dana Whitfield.'


@pytest.mark.parametrize(
    "marks", ["「」", "『』", "〝〞", "❝❞", "″″", "‚‘", "❛❜", "´´", "’’", "＇＇", "《》"]
)
def test_any_pair_of_marks_makes_a_quotation(marks):
    assert misquotations(f"{marks[0]}We will shut the pier,{marks[1]} Whitfield said.", RELEASE)
    assert not misquotations(f"{marks[0]}I worry about the pilings,{marks[1]} Whitfield said.", RELEASE)


@pytest.mark.parametrize(
    "article",
    [
        '# Mayor: "We Will Shut The Pier"',
        '# Mayor slams "Death Trap" pier',
        'Whitfield said the pier is "A TOTAL DISASTER" and left.',
        'The pier is "doomed," in Whitfield\'s view.',
        'Officials consider the pier "a death trap."',
        "> Update: we will shut the pier.\n> — Dana Whitfield",
        '> "I worry about the pilings." We will shut the pier for good.\n> — Dana Whitfield',
        '"The repairs cost $1.5 million.\n\nIt is doomed.\n\nI worry about the pilings," Whitfield said.',
        '"The repairs cost $1.5 … and the state agrees," Whitfield said.',
        '"The ferry is reliable," Hall said.',
        '"The plan was good," Hall said.',
        '"I worry about the pilings (and the corrupt council)," Whitfield said.',
    ],
)
def test_disguised_inventions_are_misquotations(article):
    assert Verdict.MISQUOTATION in {entry.verdict for entry in misquotations(article, RELEASE)}


def test_a_title_that_a_source_has_stays_ordinary_prose():
    article = 'Whitfield said she had seen "The Salt & Rope" twice.'
    assert not misquotations(article, "Dana Whitfield has seen SALT AND ROPE twice.")


@pytest.mark.parametrize(
    ("spoken", "printed"),
    [
        ("If it rains we stay home", "If it rains, we stay home"),
        ("Thank you Dover for the help", "Thank you, Dover, for the help"),
        ("We will rebuild[1] the pier", "We will rebuild the pier"),
        ("We will rebuild¹ the pier", "We will rebuild the pier"),
        ("We will [sic] rebuild", "We will rebuild"),
        ("It is a non-profit port", "It is a nonprofit port"),
        ("The US Navy opens it at 9am daily", "The U.S. Navy opens it at 9 a.m. daily"),
        ("We lost 1200 traps", "We lost 1,200 traps"),
        ("we cant wait", "We can't wait"),
    ],
)
def test_house_style_is_no_change_of_wording(spoken, printed):
    assert not misquotations(said(printed), said(spoken))


@pytest.mark.parametrize(
    ("spoken", "printed"),
    [
        ("It is time to eat, Dana", "It is time to eat Dana"),
        ("The crews, who struck, are fired", "The crews who struck are fired"),
        ("We lost 3 boats", "We lost four boats"),
        ("We lost 3 boats", "We lost three boats"),
        ("We lost 1.200 tons", "We lost 1,200 tons"),
        ("I will re-sign today", "I will resign today"),
        ("We were ready", "We're ready"),
    ],
)
def test_a_small_change_that_alters_the_sense_is_held(spoken, printed):
    assert misquotations(said(printed), said(spoken))


@pytest.mark.parametrize(
    "transcript",
    [
        "[00:01:02] WHITFIELD: We will rebuild\n[00:01:05] the pier this year.",
        "[00:01:02] Dana Whitfield: We will rebuild\n[00:01:05] Dana Whitfield: the pier this year.",
        "Dana Whitfield (00:12): We will rebuild (00:15) the pier this year.",
        "1\n00:00:01.000 --> 00:00:03.000\nDana Whitfield: We will rebuild\n\n"
        "2\n00:00:03.000 --> 00:00:05.000\nDana Whitfield: the pier this year.",
    ],
)
def test_time_stamps_do_not_interrupt_a_speaker(transcript):
    assert not misquotations('"We will rebuild the pier this year," Whitfield said.', transcript)


def test_another_speakers_label_does_interrupt():
    transcript = "[00:01:02] Dana Whitfield: We will rebuild\n[00:01:05] Joan Hall: the pier this year."
    assert misquotations('"We will rebuild the pier this year," Whitfield said.', transcript)
