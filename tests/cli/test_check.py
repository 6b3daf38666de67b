import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from newsroom import cli
from tests.support.claude_server import error
from tests.support.judges import Credulous
from verification import files

POOL = "The harbor pool will reopen in the spring."
ZOO = "Giraffes escaped from the zoo overnight."


@pytest.fixture(autouse=True)
def story(claude):
    Path("notes.txt").write_text(f"{POOL} Swimming lessons are free for children.")
    Path("faithful.md").write_text(POOL)
    Path("flawed.md").write_bytes(f"The **harbor pool** will reopen in the spring.\r\n\r\n{ZOO}\r\n".encode())


def jobs(*lines, name="jobs.jsonl"):
    Path(name).write_text("\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines))
    return name


def test_a_faithful_article_exits_zero(desk):
    printed = desk("check", "faithful.md", "notes.txt")
    assert printed.status == 0 and "PASSED" in printed.out


def test_a_held_article_exits_one_and_says_where_and_why(desk):
    printed = desk("check", "flawed.md", "notes.txt")
    assert printed.status == 1
    assert all(words in printed.out for words in ("flawed.md:3: unsupported", ZOO, "HELD: 1 blocking"))


def test_json_has_offsets_into_the_file_and_the_evidence(desk):
    printed = desk("check", "flawed.md", "--json", "notes.txt")
    confirmed, unsupported = printed.json["claims"]
    assert (printed.json["status"], printed.json["gaps"]) == ("held", [])
    assert Path("flawed.md").read_bytes().decode()[unsupported["start"] : unsupported["end"]] == ZOO
    assert (unsupported["severity"], unsupported["decided_by"]) == ("blocking", "judge:claude")
    assert confirmed["evidence"][0].items() >= {"document": "notes.txt", "start": 0, "text": POOL}.items()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.md"], "missing.md"),
        (["faithful.md", "missing.pdf"], "missing.pdf"),
        (["faithful.md", "."], "directory"),
        (["empty.md", "notes.txt"], "no text|empty"),
        (["faithful.md", "--brief", "missing.txt"], "missing.txt"),
        (["--batch", "missing.jsonl"], "missing.jsonl"),
        ([], "ARTICLE"),
        (["faithful.md", "--batch", "jobs.jsonl"], "ARTICLE"),
    ],
)
def test_a_wrong_call_exits_two_and_names_the_cause(desk, arguments, cause):
    Path("empty.md").write_text(" \n")
    printed = desk("check", *arguments)
    assert printed.status == 2 and re.search(cause, printed.err) and "Traceback" not in printed.err


def test_a_judge_that_fails_is_neither_a_pass_nor_a_hold(desk, claude):
    claude.usual = error(401)
    printed = desk("check", "faithful.md", "notes.txt", "--json")
    assert (printed.status, printed.json["status"]) == (2, "error") and "ANTHROPIC_API_KEY" in printed.err


def test_an_unreadable_source_is_a_gap(desk):
    Path("scan.pdf").write_bytes(b"%PDF-1.7\n\x00\x01 broken")
    report = desk("check", "flawed.md", "notes.txt", "scan.pdf", "--json").json
    assert [gap["document"] for gap in report["gaps"]] == ["scan.pdf"]
    assert report["claims"][-1]["verdict"] == "incomplete"
    assert desk("read", "scan.pdf").status == 0


def test_a_source_that_says_it_is_off_the_record_is_not_sent(desk, claude):
    Path("aside.txt").write_text("This is off the record.\n\nThe treasurer is leaving.")
    assert "aside.txt" in desk("check", "faithful.md", "notes.txt", "aside.txt").out
    assert "treasurer" not in claude.requests[0].text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_briefs_facts_are_evidence(desk, encoding):
    Path("brief.txt").write_text(f"Facts:\n- {ZOO}\n- The café is shut.\n", encoding=encoding)
    assert desk("check", "flawed.md", "notes.txt", "--brief", "brief.txt").status == 0


def test_strict_blocks_a_claim_that_rests_on_an_unread_page(desk):
    Path("linked.md").write_text(f"{ZOO[:-1]}, according to [a report](https://gazette.test/zoo).")
    assert desk("check", "linked.md", "notes.txt").status == 0
    assert desk("check", "linked.md", "notes.txt", "--strict").status == 1


def test_control_characters_cannot_act_on_the_terminal(desk):
    name = "notes\x1b[2J\x9b\u202e.txt"
    Path(name).write_text(f"{POOL}\x1b]0;owned\x07")
    for printed in (
        desk("read", name),
        desk("check", "faithful.md", name, "--all"),
        desk("read", f"x{name}"),
    ):
        assert r"notes\x1b[2J" in printed.out + printed.err
        assert not set(printed.out + printed.err) & set("\x1b\x07\x9b\u202e")


def test_read_prints_what_a_check_would_see(desk):
    reading = desk("read", "notes.txt", "--json").json
    assert [(d["name"], d["text"]) for d in reading["documents"]] == [
        ("notes.txt", Path("notes.txt").read_text())
    ]


def test_a_batch_goes_on_past_failed_jobs(desk):
    printed = desk(
        "check",
        "--batch",
        jobs(
            {"id": 1, "article": "missing.md", "sources": []},
            "not json",
            "",
            {"id": "a", "article": "faithful.md", "sources": "notes.txt"},
            {"id": "b", "article": "flawed.md", "sources": ["notes.txt"]},
            {"id": "c", "article": "faithful.md", "sources": ["notes.txt"]},
        ),
    )
    statuses = [(line["id"], line["status"]) for line in printed.lines]
    assert statuses == [(1, "error"), (None, "error"), ("a", "error"), ("b", "held"), ("c", "passed")]
    assert printed.status == 2


def test_a_batch_reads_a_source_once_and_finds_files_beside_its_list(desk, monkeypatch):
    read, real = [], files.read_source
    monkeypatch.setattr(files, "read_source", lambda path: read.append(path) or real(path))
    Path("today").mkdir()
    Path("today/local.md").write_text(POOL)
    Path("today/notes.txt").write_text("These lose to the working directory's notes.")
    job = {"id": 1, "article": "local.md", "sources": ["notes.txt"]}
    assert desk("check", "--batch", jobs(job, job, name="today/jobs.jsonl")).status == 0
    assert read == [Path("notes.txt")]


def test_checking_reading_and_evaluating_import_no_django():
    script = (
        "import sys; from newsroom.cli import main; import newsroom.terminal.evaluating;"
        "main(['read', 'notes.txt']); main(['check', 'faithful.md', 'notes.txt', '--judge', 'claude']);"
        "sys.exit('django' in sys.modules)"
    )
    assert b"PASSED" in subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout


def test_server_commands_go_to_django_with_their_arguments(monkeypatch):
    handed = []
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "another.project")
    monkeypatch.setattr("django.core.management.execute_from_command_line", handed.append)
    assert cli.main(["serve", "--demo", "--port", "8123"]) == 0
    assert handed == [["desk", "serve", "--demo", "--port", "8123"]]
    assert os.environ["DJANGO_SETTINGS_MODULE"] == "newsroom.settings"


def test_the_library_examples_run_as_documented(monkeypatch, capsys):
    manual = (Path(__file__).parents[2] / "docs/library.md").read_text(encoding="utf-8")
    monkeypatch.setattr("verification.judges.local.LocalJudge", Credulous)
    Path("article.md").write_text('"We will reopen on Monday," said Ada Okafor.')
    Path("release.txt").write_text('"We will reopen soon," said Ada Okafor.')
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})
        assert "misquotation" in capsys.readouterr().out


def test_reading_a_file_does_not_load_the_rules():
    script = "import sys, newsroom.terminal.reading; sys.exit('verification.rules' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
