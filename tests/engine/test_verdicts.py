from dataclasses import replace

import pytest

from tests.support.checks import run
from tests.support.judges import Credulous, Doubtful
from verification.errors import UnusableInput
from verification.evidence import CitedPage, Document, Gap, Outcome, Place, PlaceKind
from verification.judges.protocol import Hearing, Judgment
from verification.ledger import Severity, Verdict
from verification.policy import Policy

SOURCE = "The Alder pool will reopen after repairs to its roof. The repairs cost $67,000."
SCAN = Gap("release.eml > scan.pdf", "The file is damaged.")


class Torn(Credulous):
    def hear(self, claims, corpus, memo, progress):
        return Hearing([Judgment(Verdict.UNSUPPORTED, "Nearly.", score=0.5, borderline=True) for _ in claims])


def test_every_sentence_has_an_entry():
    article = "# Pool to reopen\n\nThe pool will reopen. Why now?\n\n- The roof is repaired."
    texts = [entry.text for entry in run(article, SOURCE).entries]
    assert texts == ["Pool to reopen", "The pool will reopen.", "Why now?", "The roof is repaired."]


def test_a_draft_with_no_text_is_refused():
    with pytest.raises(UnusableInput):
        run("<!-- to come -->", SOURCE)


def test_a_rule_overrides_the_judge_and_says_so():
    article = "The repairs cost **$999,000**."
    [entry] = run(article, SOURCE).entries
    assert (entry.verdict, entry.decided_by) == (Verdict.INACCURATE, "rule:figure")
    assert entry.overrode == "judge:credulous (confirmed)"
    assert "$67,000" in entry.evidence[0].text
    assert "**$999,000**" in article[entry.start : entry.end]


def test_an_unread_part_turns_unsupported_into_incomplete():
    [entry] = run("The pool has a slide.", SOURCE, judge=Doubtful(), gaps=[SCAN]).entries
    assert (entry.verdict, entry.blocking) == (Verdict.INCOMPLETE, True)
    assert "scan.pdf" in entry.reason


def test_a_gap_holds_nothing_when_all_is_confirmed_but_is_shown():
    ledger = run("The pool will reopen.", SOURCE, gaps=[SCAN])
    assert (ledger.status, ledger.gaps) == ("passed", (SCAN,))


def test_a_gap_does_not_soften_a_wrong_figure():
    assert run("The repairs cost $76,000.", SOURCE, gaps=[SCAN]).blockers[0].verdict is Verdict.INACCURATE


def test_a_near_miss_against_a_scan_is_no_accusation():
    scan = Document("flyer.png", SOURCE, places=(Place(0, len(SOURCE), PlaceKind.OCR),))
    [entry] = run("The repairs cost $61,000.", scan).blockers
    assert (entry.verdict, entry.fix) == (Verdict.INCOMPLETE, None)


@pytest.mark.parametrize(("strict", "severity"), [(False, Severity.MINOR), (True, Severity.BLOCKING)])
def test_a_claim_credited_to_a_blocked_page_is_unverifiable(strict, severity):
    page = CitedPage("https://example.org/audit", Outcome.NOT_RETRIEVED, "It answered 403.")
    article = f"The boiler is failing, according to [an audit]({page.url})."
    [entry] = run(article, SOURCE, judge=Doubtful(), pages=[page], policy=Policy(strict=strict)).entries
    assert (entry.verdict, entry.severity) == (Verdict.UNVERIFIABLE, severity)


def test_a_borderline_claim_is_only_worth_a_look_unless_the_policy_is_strict():
    assert run("The wait is nearly over.", SOURCE, judge=Torn()).entries[0].severity is Severity.MINOR
    assert run("The wait is nearly over.", SOURCE, judge=Torn(), policy=Policy(strict=True)).status == "held"


@pytest.mark.parametrize(
    "sentence",
    [
        "The pool shut because its roof leaked.",
        "The roof was unsafe, swimmers said.",
        "The roofer is accused of overbilling.",
        "The pool at Marsh Lane will reopen.",
    ],
)
def test_a_cause_an_attribution_an_allegation_or_a_new_name_gets_no_benefit_of_the_doubt(sentence):
    assert run(sentence, SOURCE, judge=Torn()).status == "held"


def test_off_the_record_words_reach_no_judge():
    aside = Document(
        "aside.txt", "The treasurer plans to resign before the audit lands.", off_the_record=True
    )
    judge = Credulous()
    ledger = run(
        "The treasurer plans to resign before the audit lands. The pool will reopen.",
        SOURCE,
        aside,
        judge=judge,
    )
    assert [entry.verdict for entry in ledger.blockers] == [Verdict.BREACH]
    [claim] = judge.heard
    assert "resign" not in claim.sentence.text + claim.context + "".join(p.text for p in claim.passages)


def test_standing_facts_are_evidence_and_labelled_so():
    article = "Marsh Lane is in Northgate."
    assert run(article, SOURCE).status == "held"
    [entry] = run(article, SOURCE, policy=Policy(standing_facts=(article,))).entries
    assert (entry.verdict, entry.evidence[0].origin) == (Verdict.CONFIRMED, "standing_facts")


def test_a_fingerprint_outlives_an_edit_elsewhere_but_not_one_to_its_context():
    def fingerprint(article):
        return run(article, SOURCE).blockers[0].fingerprint

    first = fingerprint("The pool will reopen.\n\nThe roof is mended. The repairs cost $76,000.")
    assert first == fingerprint("The pool is to reopen.\n\nThe roof is mended. The repairs cost $76,000.")
    assert first != fingerprint("The pool will reopen.\n\nThe boiler is mended. The repairs cost $76,000.")


def test_the_order_of_sources_changes_nothing():
    one, two = Document("a.txt", SOURCE), Document("b.txt", "The pool has six lanes. Its roof is slate.")
    article = "The pool has six lanes. Repairs to the roof cost $67,000."
    assert replace(run(article, one, two), seconds={}) == replace(run(article, two, one), seconds={})


def test_a_quotation_credited_to_a_blocked_page_is_confirmed_by_no_entry():
    page = CitedPage("https://example.org/story", Outcome.NOT_RETRIEVED, "It answered 403.")
    article = (
        f'The mayor called the boiler "a ticking clock in the cellar," [the Gazette reported]({page.url}).'
    )
    assert {entry.verdict for entry in run(article, SOURCE, pages=[page]).entries} <= {
        Verdict.UNVERIFIABLE,
        Verdict.UNSUPPORTED,
    }


class Sure(Credulous):
    def hear(self, claims, corpus, memo, progress):
        return Hearing([Judgment(Verdict.CONFIRMED, "Plainly.", score=0.99) for _ in claims])


def test_an_inferred_objection_is_worth_a_look_only_when_a_calibrated_judge_confirms_the_claim():
    source, article = "Elena Ruiz, the parks director, cut the ribbon.", "Mayor Elena Ruiz cut the ribbon."
    assert [entry.severity for entry in run(article, source, judge=Sure()).entries] == [Severity.MINOR]
    assert run(article, source, judge=Credulous()).status == "held"
    assert run(article, source, judge=Sure(), policy=Policy(strict=True)).status == "held"


@pytest.mark.parametrize(
    "article",
    [
        "Elena Ruis cut the ribbon.",
        "At least 40 swimmers can use the pool at once.",
        '"It is a grand day," Ruiz said.',
        "The pool opens Tuesday, June 8, 2026.",
    ],
)
def test_an_exact_objection_stands_however_sure_the_judge(article):
    source = (
        'Elena Ruiz cut the ribbon. "It is a good day," Ruiz said. '
        "Up to 40 swimmers can use the pool at once. The pool opens June 8, 2026."
    )
    assert run(article, source, judge=Sure()).status == "held"
