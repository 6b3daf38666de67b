from dataclasses import replace

import pytest

from tests.support.checks import run
from tests.support.claude_server import ClaudeServer, rewrite, stream
from verification.draft import parse_draft
from verification.draft.model import Format
from verification.evidence import Document
from verification.ledger import Entry, Excerpt, Fix, Kind, Ledger, Severity, Span, Verdict
from verification.repair import fix_round, suggest

ARTICLE = "The [pool](https://city.test/pool) is **open**. It has 9 lanes. It was approved. Fans wept."
DRAFT = parse_draft(ARTICLE, Format.MARKDOWN)
PROPOSED = Excerpt("release.txt", 0, 16, "It was proposed.")


@pytest.fixture
def claude():
    with ClaudeServer() as server:
        yield server


def objection(number, verdict=Verdict.INACCURATE, **fields):
    span = DRAFT.sentences[number].span
    entry = Entry(span, Kind.STATEMENT, verdict, Severity.BLOCKING, "It is wrong.", "test")
    return replace(entry, fingerprint=f"entry-{number}", **fields)


NINE = Span(DRAFT.text.index("9"), DRAFT.text.index("9") + 1)
LANES = objection(1, fix=Fix(NINE, "6"))
APPROVED = objection(2, evidence=(PROPOSED,))


def test_a_rules_own_fix_needs_no_model(claude):
    assert suggest(DRAFT, LANES, claude.rewriter()) == LANES.fix and not claude.requests
    assert suggest(DRAFT, APPROVED) is None


def test_claude_is_shown_the_sentence_and_its_evidence_and_no_more(claude):
    claude.play(stream(rewrite("It was proposed.")))
    fix = suggest(DRAFT, APPROVED, claude.rewriter(), ledger=Ledger((APPROVED,)))
    assert fix == Fix(APPROVED.span, "It was proposed.")
    assert PROPOSED.text in claude.requests[0].evidence and "wept" not in claude.requests[0].text


def test_a_round_touches_only_flagged_sentences(claude):
    claude.play(stream(rewrite("It was *proposed*.")), stream(rewrite("")))
    ledger = Ledger((LANES, APPROVED, objection(3, Verdict.UNSUPPORTED)))
    expected = r"The [pool](https://city.test/pool) is **open**. It has 6 lanes. It was \*proposed\*."
    assert fix_round(DRAFT, ledger, claude.rewriter()) == expected


def test_neighbouring_sentences_can_both_be_cut(claude):
    draft = parse_draft("One is here. Two is here. Three is here.", Format.MARKDOWN)
    entries = tuple(replace(APPROVED, span=sentence.span) for sentence in draft.sentences[:2])
    assert fix_round(draft, Ledger(entries), claude.rewriter()).strip() == "Three is here."


def test_of_two_fixes_to_the_same_words_one_is_made():
    assert "It has 6 lanes." in fix_round(DRAFT, Ledger((LANES, objection(1, fix=Fix(NINE, "7")))))


def test_an_attested_claim_is_left_alone(claude):
    ledger = Ledger((LANES, APPROVED))
    assert fix_round(DRAFT, ledger, claude.rewriter(), skip={"entry-1", "entry-2"}) is None
    assert not claude.requests


@pytest.mark.parametrize(
    "entries",
    [
        (objection(2, Verdict.BREACH, kind=Kind.TERMS),),
        (APPROVED, objection(2, Verdict.BREACH, kind=Kind.TERMS)),
        (objection(2, evidence=(replace(PROPOSED, off_the_record=True),)),),
        (objection(2, Verdict.INCOMPLETE),),
    ],
)
def test_confidential_or_unchecked_sentences_are_not_sent_for_rewriting(claude, entries):
    assert suggest(DRAFT, entries[0], claude.rewriter(), ledger=Ledger(entries)) is None
    assert fix_round(DRAFT, Ledger(entries), claude.rewriter()) is None
    assert not claude.requests


def test_an_off_the_record_quotation_is_not_sent_for_another_fault_in_its_sentence(claude):
    words = "The treasurer is quietly hunting for another job this winter"
    article = f'"{words}," said Ada Okafor, 93.'
    ledger = run(article, "Ada Okafor is 39.", Document("aside.txt", f"{words}.", off_the_record=True))
    assert ledger.blockers
    for entry in ledger.blockers:
        suggest(parse_draft(article, Format.MARKDOWN), entry, claude.rewriter(), ledger=ledger)
    with pytest.raises(TypeError, match="ledger"):
        suggest(DRAFT, APPROVED, claude.rewriter())
    assert not claude.requests


@pytest.mark.parametrize(
    "reply", [stream(rewrite(""), "refusal"), stream("Sure!"), stream(rewrite("It was approved."))]
)
def test_an_unusable_rewrite_changes_nothing(claude, reply):
    claude.play(reply)
    assert fix_round(DRAFT, Ledger((APPROVED,)), claude.rewriter()) is None


def test_a_wrong_figure_is_mended_so_that_a_fresh_check_passes():
    article, source = "The pool will cost **$4.2 million**.", "The pool will cost $2.4 million."
    mended = fix_round(parse_draft(article, Format.MARKDOWN), run(article, source))
    assert mended == "The pool will cost **$2.4 million**." and run(mended, source).status == "passed"
