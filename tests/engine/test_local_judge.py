import json
from pathlib import Path

import numpy as np
import pytest

from tests.support.checks import run
from tests.support.judges import Credulous
from verification.errors import JudgeUnavailable
from verification.judges.local import LocalJudge
from verification.judges.local.entailment import EntailmentModel
from verification.judges.local.models import load_models
from verification.judges.protocol import no_progress
from verification.ledger import Verdict

# Written by stock transformers in fp32, at the pinned revision.
STOCK = json.loads(Path(__file__).with_name("stock_logits.json").read_text("utf-8"))
RELEASE = (
    "The Alder Street pool will reopen this summer after repairs to its roof, the parks department said.\n\n"
    "Lessons for children will resume, and the sauna will not reopen. Staff have proposed longer evening "
    "hours, which the council has yet to consider.\n\n"
    "A contractor allegedly overbilled the city for the work. The diving board may close for painting."
)
FAITHFUL = (
    "With its roof mended, the Alder Street pool is set to open again. "
    "Children's lessons will start up again."
)


@pytest.mark.model
@pytest.mark.parametrize("pair", STOCK)
def test_the_quantised_model_answers_as_the_stock_one_does(pair):
    words = pair["hypothesis"].split()
    impression = load_models(no_progress).entailment.read(pair["premise"], words)
    assert np.allclose(impression.logits, pair["logits"], atol=0.6)
    assert len(impression.states) == len(words)


@pytest.mark.model
def test_a_paraphrase_passes_with_its_passages():
    ledger = run(FAITHFUL, RELEASE, judge=LocalJudge())
    assert [entry.verdict for entry in ledger.entries] == [Verdict.CONFIRMED] * 2
    assert "Lessons for children" in ledger.entries[1].evidence[0].text


@pytest.mark.model
@pytest.mark.parametrize(
    "sentence",
    [
        "The sauna will reopen.",
        "The council has approved longer evening hours.",
        "A contractor overbilled the city for the work.",
        "The diving board will close for painting.",
        "The roof was repaired because a tree fell on it.",
        "Swimmers will get free towels.",
    ],
)
def test_what_the_source_does_not_say_is_held(sentence):
    assert [entry.text for entry in run(f"{FAITHFUL} {sentence}", RELEASE, judge=LocalJudge()).blockers] == [
        sentence
    ]


@pytest.mark.model
def test_an_unrelated_source_changes_no_entry():
    other = "The chess club meets upstairs. Its summer tournament needs volunteers, and children may enter."
    assert (
        run(FAITHFUL, RELEASE, other, judge=LocalJudge()).entries
        == run(FAITHFUL, RELEASE, judge=LocalJudge()).entries
    )


@pytest.mark.model
def test_a_transcript_with_no_full_stops_is_still_read():
    rambling = "and um we talked about the weather for a good long while " * 150
    ledger = run(
        "The bridge is closed to trucks.",
        f"{rambling}the bridge is closed to trucks {rambling}",
        judge=LocalJudge(),
    )
    assert ledger.status == "passed"


@pytest.mark.model
def test_a_recheck_asks_the_model_only_about_what_changed(monkeypatch):
    first = run(FAITHFUL, RELEASE, judge=LocalJudge())
    asked, answer = [], EntailmentModel.read
    monkeypatch.setattr(EntailmentModel, "read", lambda *pair: asked.append(pair[2]) or answer(*pair))
    run(f"{FAITHFUL}\n\nThe sauna is staying shut.", RELEASE, judge=LocalJudge(), memo=first.memo)
    assert asked
    assert not any("Alder" in hypothesis for hypothesis in asked)


@pytest.mark.model
@pytest.mark.parametrize(("drafter", "status"), [("claude-opus-4-8", "held"), ("another-model", "passed")])
def test_claude_does_not_have_the_only_word_on_its_own_familys_draft(drafter, status):
    claude = Credulous()
    claude.name = "claude"
    assert run("The sauna will reopen.", RELEASE, judge=claude, drafter=drafter).status == status


def test_a_model_folder_without_the_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("DESK_MODEL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("DESK_MODEL_DIR", str(tmp_path))
    with pytest.raises(JudgeUnavailable, match=r"lacks config\.json"):
        LocalJudge().prepare()


@pytest.mark.model
def test_a_source_that_shares_few_words_with_the_draft_is_searched_before_a_claim_is_given_up():
    ledger = run(
        f"{FAITHFUL} Admission will cost adults nothing.", RELEASE, "Adults get in free.", judge=LocalJudge()
    )
    assert ledger.status == "passed"
    assert ledger.entries[-1].evidence[0].document == "source-2.txt"


@pytest.mark.model
@pytest.mark.parametrize("line", ["Parking will be free.", "Volunteers painted the changing rooms."])
def test_a_short_invented_paragraph_is_no_transition(line):
    assert [entry.text for entry in run(f"{FAITHFUL}\n\n{line}", RELEASE, judge=LocalJudge()).blockers] == [
        line
    ]
