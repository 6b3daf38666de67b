import json
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest

from tests.support.checks import run
from tests.support.judges import Credulous
from verification.errors import JudgeUnavailable
from verification.evidence import Document
from verification.judges.local import LocalJudge
from verification.judges.local.entailment import EntailmentModel
from verification.judges.local.models import load_models
from verification.judges.protocol import Hearing, Judgment, no_progress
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
    assert run("The sauna will reopen.", RELEASE, judge=Agreeable(), drafter=drafter).status == status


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


@pytest.mark.model
def test_an_objection_names_the_words_at_issue():
    article = f"{FAITHFUL} Staff have proposed longer evening hours and a rooftop cafe."
    [entry] = run(article, RELEASE, judge=LocalJudge()).blockers
    assert "cafe" in entry.focus.of(article)
    assert "Staff" not in entry.focus.of(article)
    assert "cafe" in entry.reason


def message(text, day):
    sent = datetime.fromisoformat(f"2026-06-{day}T10:00-04:00")
    return Document(f"{day}.eml", text, sender="Ida Brandt <ida@example.org>", date=sent)


SWAP = message(
    "The seed swap starts at 10 a.m. on June 20 at Alder Hall. Growers will bring 300 seed packets. "
    "Admission is free, and children are welcome.",
    "01",
)
SECOND_THOUGHTS = message("Two more growers have joined, so we will have 420 packets to give out.", "02")
SWAP_STORY = "The seed swap is June 20 at Alder Hall. Admission is free. Growers will bring {} seed packets."


@pytest.mark.model
def test_a_follow_ups_value_stands_and_the_old_one_is_held_though_nobody_says_correction():
    assert run(SWAP_STORY.format(420), SWAP, SECOND_THOUGHTS, judge=LocalJudge()).status == "passed"
    [entry] = run(SWAP_STORY.format(300), SWAP, SECOND_THOUGHTS, judge=LocalJudge()).blockers
    assert {excerpt.document for excerpt in entry.evidence} == {"01.eml", "02.eml"}


class Agreeable(Credulous):
    name = "claude"


@pytest.mark.parametrize(("installed", "status"), [(True, "passed"), (False, "held")])
def test_the_local_judge_umpires_between_claude_and_an_inference_if_it_is_installed(
    monkeypatch, installed, status
):
    def confirm(self, claims, *rest):
        return Hearing([Judgment(Verdict.CONFIRMED, "Plainly.", score=0.99) for _ in claims])

    monkeypatch.setattr("verification.judges.local.models.are_installed", lambda: installed)
    monkeypatch.setattr(LocalJudge, "hear", confirm)
    source = "Elena Ruiz, the parks director, cut the ribbon."
    assert run("Mayor Elena Ruiz cut the ribbon.", source, judge=Agreeable()).status == status


@pytest.mark.model
@pytest.mark.parametrize(
    "line", ["The pool is closing for good.", "The council rejected evening hours.", "The sauna is back."]
)
def test_a_short_false_paragraph_is_held_in_a_full_story(line):
    story = (
        f"# Alder Street pool to reopen\n\n{FAITHFUL}\n\n{line}\n\nThe repairs were to the roof. "
        "The pool is on Alder Street. The parks department announced the reopening.\n\n"
        "Staff have proposed longer evening hours. The council has yet to consider them.\n\n"
        "The diving board may close for painting. A contractor allegedly overbilled the city. "
        "The pool will reopen this summer."
    )
    assert [entry.text for entry in run(story, RELEASE, judge=LocalJudge()).blockers] == [line]


@pytest.mark.model
@pytest.mark.parametrize("line", ["The pool is unsafe.", "The pool is popular.", "The pool is tiny."])
def test_a_bare_assertion_that_nothing_entails_is_never_confirmed(line):
    assert run(line, RELEASE, judge=LocalJudge()).status == "held"
    story = "\n\n".join([line, *[FAITHFUL] * 6])
    assert run(story, RELEASE, judge=LocalJudge()).entries[0].verdict is not Verdict.CONFIRMED
