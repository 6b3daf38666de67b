import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.claude_server import by_shared_words, error, finding, findings, stream

POOL = "The harbor pool will reopen in the spring."
LESSONS = "Swimming lessons are free for children."


@pytest.fixture(autouse=True)
def packets(claude):
    defects = [
        {"kind": "invented", "find": LESSONS, "replace": "Giraffes escaped overnight."},
        {"kind": "subtle", "find": "spring", "replace": "autumn"},
    ]
    for name in ("one", "two"):
        folder = Path("stories", name)
        folder.mkdir(parents=True)
        (folder / "article.md").write_text(f"{POOL}\n\n{LESSONS}")
        (folder / "source-1.txt").write_text(f"{POOL} {LESSONS}")
        (folder / "defects.json").write_text(json.dumps(defects))


def test_claude_is_measured_with_one_command(desk, claude):
    (summary,) = desk("eval", "stories", "--json").json["summaries"]
    assert (summary["false_holds"]["value"], summary["caught"]["value"]) == (0, 0.5)
    assert {kind: share["count"] for kind, share in summary["caught_by_kind"].items()} == {
        "invented": 2,
        "subtle": 0,
    }
    assert summary["balanced_accuracy"]["value"] == 0.75
    assert summary["per_article"]["articles"] == 2 and summary["per_article"]["requests"] == 1
    assert 0 < summary["per_article"]["cost"] < summary["total_cost"]
    assert list(claude.requests[1].claims.values()) == ["Giraffes escaped overnight."]


def test_a_person_can_read_the_figures_and_the_errors(desk):
    printed = desk("eval", "stories/one", "--errors", "--plot", "plot.svg")
    assert printed.status == 0
    assert all(
        words in printed.out for words in ("False holds", "ROC AUC", "missed subtle", "spring → autumn")
    )
    assert ElementTree.parse("plot.svg").findall("{*}circle")


def test_two_runs_are_compared_on_the_cases_they_share(desk, claude):
    desk("eval", "stories", "--save", "before.json")

    def sharper(request):
        if "autumn" not in request.question:
            return by_shared_words(request)
        return findings(*(finding(n, "contradicted", POOL) for n in request.claims))

    claude.usual = stream(sharper)
    comparison = desk("eval", "stories/one", "--against", "before.json", "--json").json["comparison"]
    assert ([result["id"] for result in comparison["fixed"]], comparison["broken"]) == (["one#2"], [])
    assert (comparison["shared"], comparison["unshared"]) == (3, 3)
    assert "1 fixed, 0 broken" in desk("eval", "stories/one", "--against", "before.json").out


def test_a_run_that_loses_its_judge_keeps_what_it_has(desk, claude):
    claude.play(claude.usual, claude.usual, error(402))
    assert desk("eval", "stories", "--save", "run.json").status == 2
    assert len(json.loads(Path("run.json").read_text())["results"]) == 2


def test_no_path_means_the_shipped_samples(desk, monkeypatch):
    monkeypatch.setattr("newsroom.terminal.evaluating.shipped_samples", lambda: Path("stories"))
    assert len(desk("eval", "--limit", "1", "--json").json["results"]) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bad.jsonl"], "bad.jsonl, line 1: faithful"),
        (["nothing"], "no story packet"),
        (["stories", "--against", "bad.jsonl"], "bad.jsonl"),
        (["stories", "--save", "nowhere/run.json"], "nowhere"),
        (["stories", "--limit", "0"], "above zero"),
    ],
)
def test_bad_input_is_refused_before_any_work(desk, claude, arguments, cause):
    Path("nothing").mkdir()
    Path("bad.jsonl").write_text(json.dumps({"id": 1, "sources": [], "article": POOL}))
    printed = desk("eval", *arguments)
    assert printed.status == 2 and cause in printed.err and not claude.requests
