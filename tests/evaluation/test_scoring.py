import json
import zlib
from dataclasses import replace

import pytest

from tests.support.judges import Credulous, Doubtful
from verification.evaluation.cases import Labelled, load_cases, shipped_samples
from verification.evaluation.comparison import compare
from verification.evaluation.measures import share, summarise
from verification.evaluation.results import Fault, Result, Run
from verification.evaluation.trials import Evaluation, article_score
from verification.judges.protocol import Hearing, Judgment
from verification.ledger import Entry, Kind, Ledger, Severity, Span, Verdict

POOL = "The harbor pool will reopen in the spring."
LESSONS = "Swimming lessons are free for children."


def story(folder, judge, find, replacement):
    (folder / "article.md").write_text(f"{POOL}\n\n{LESSONS}")
    (folder / "source-1.txt").write_text(f"{POOL} {LESSONS}")
    (folder / "defects.json").write_text(json.dumps([{"find": find, "replace": replacement}]))
    return Evaluation(judge).score(load_cases([folder]))


def run_of(*results):
    return Run("test", "none", "1", "1", "standard", list(results))


def scored(number, faithful, score):
    held = score < 0.5
    return Result(
        str(number),
        "set",
        str(number),
        faithful,
        held,
        score,
        fault=Fault.JUDGING if held == faithful else None,
    )


class Picky(Credulous):
    """Objects to any sentence that has, or follows one that has, the word "autumn"."""

    def __init__(self, reads):
        self.reads = reads

    def hear(self, claims, corpus, memo, progress):
        verdicts = (Verdict.INACCURATE if "autumn" in self.reads(c) else Verdict.CONFIRMED for c in claims)
        return Hearing([Judgment(verdict, "Because.") for verdict in verdicts])


def test_a_defect_is_caught_only_in_its_own_paragraph(tmp_path):
    assert story(tmp_path, Picky(lambda claim: claim.sentence.text), "spring", "autumn").results[1].held
    assert not story(tmp_path, Picky(lambda claim: claim.context), "spring", "autumn").results[1].held


def test_holding_everything_catches_nothing(tmp_path):
    faithful, defect = story(tmp_path, Doubtful(), "are free", "are very costly").results
    assert faithful.held and not defect.held


def test_a_defect_that_cannot_be_applied_is_reported_not_counted(tmp_path):
    run = story(tmp_path, Credulous(), "winter", "autumn")
    assert len(run.results) == 1 and "winter" in run.skipped[0]


def test_a_check_that_fails_is_never_scored_right():
    cases = [Labelled(id=str(label), sources=[POOL], article=" ", faithful=label) for label in (True, False)]
    assert [result.fault for result in Evaluation(Credulous()).score(cases).results] == ["failed", "failed"]


def test_a_false_hold_lies_in_finding_if_the_judge_never_saw_the_passage():
    def fault(article):
        case = Labelled(id="1", sources=[POOL], article=article, faithful=True)
        return Evaluation(Doubtful()).score([case]).results[0].fault

    assert fault(POOL) == "judging"
    assert fault('"We are thrilled with it all," said the mayor.') == "rule"

    class Blinkered(Doubtful):
        def hear(self, claims, corpus, memo, progress):
            claims[:] = [replace(claim, passages=()) for claim in claims]
            return super().hear(claims, corpus, memo, progress)

    case = Labelled(id="1", sources=[POOL], article=POOL, faithful=True)
    assert Evaluation(Blinkered()).score([case]).results[0].fault == "finding"


def test_an_articles_score_is_its_weakest_claim_or_zero_if_a_rule_blocks():
    fine = Entry(Span(0, 1), Kind.STATEMENT, Verdict.CONFIRMED, Severity.NONE, "", "judge:local", score=0.9)
    weak = replace(fine, score=0.2, severity=Severity.BLOCKING)
    ruled = replace(weak, decided_by="rule:figure", score=None)
    assert [article_score(Ledger(e)) for e in ((fine,), (fine, weak), (fine, ruled))] == [0.9, 0.2, 0]


def test_the_figures_match_ones_worked_by_hand():
    labels = [(True, 0.9), (True, 0.8), (True, 0.3), (False, 0.8), (False, 0.1)]
    (summary,) = summarise(run_of(*(scored(n, *label) for n, label in enumerate(labels))))
    assert summary.balanced_accuracy.value == pytest.approx((2 / 3 + 1 / 2) / 2)
    assert summary.roc_auc.value == pytest.approx(4.5 / 6)
    assert summary.roc_auc.low < summary.roc_auc.value < summary.roc_auc.high
    assert [(b.score, b.faithful.value) for b in summary.calibration] == [
        (0.1, 0),
        (0.3, 1),
        (0.8, 0.5),
        (0.9, 1),
    ]


def test_an_interval_is_wilsons():
    assert (share([True] * 8 + [False] * 2).low, share([False] * 10).high) == pytest.approx(
        (0.4902, 0.2775), abs=1e-4
    )


def test_a_comparison_says_how_likely_its_change_is_by_chance():
    before, after = (run_of(*(scored(n, True, score) for n in range(6))) for score in (0.1, 0.9))
    assert (len(compare(before, after).fixed), compare(before, after).p_value) == (6, 2 / 64)
    assert len(compare(after, before).broken) == 6


def test_labelled_files_are_halved_by_source(tmp_path):
    lines = [
        {"id": n, "group": n // 2, "sources": [POOL], "article": POOL, "faithful": True} for n in range(20)
    ]
    (path := tmp_path / "set.jsonl").write_text(
        "\ufeff" + "\r\n".join(map(json.dumps, lines)), encoding="utf-8"
    )
    tuning, held_out = (load_cases([path], part=part) for part in ("tuning", "held-out"))
    assert {zlib.crc32(case.group.encode()) % 2 for case in tuning} == {0}
    assert {zlib.crc32(case.group.encode()) % 2 for case in held_out} == {1}
    assert len(tuning + held_out) == 20 and len(load_cases([path], limit=3)) == 3


def test_samples_ship_with_the_project():
    assert any(shipped_samples().glob("*/article.md"))
