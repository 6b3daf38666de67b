import base64
import io
from datetime import timedelta

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from newsroom import actions
from newsroom.models import Article, Source
from tests.api.conftest import STORY, Program
from tests.conftest import FAITHFUL, FLAWED, RELEASE

SECRET = "Off the record: the contractor Halvorsen was dismissed after the inspector found forged permits."


def causes(answer):
    return [obstacle["cause"] for obstacle in answer.json()["obstacles"]]


def test_a_draft_is_held_then_revised_and_let_through(program, work):
    path = program.submit(text=FLAWED, drafter="scribe-2", brief="Word budget: 400")
    assert program.get(path).json()["state"] == "checking"
    assert program.get(f"{path}/ledger").status_code == 409
    assert causes(program.post(f"{path}/gate", {"text": FLAWED})) == ["checking"]
    work()
    status = program.get(path).json()
    assert (status["state"], status["blockers"], status["drafter"]) == ("held", 2, "scribe-2")
    assert [(source["name"], source["status"]) for source in status["sources"]] == [("release.txt", "read")]
    claims = program.get(f"{path}/ledger").json()["claims"]
    blockers = [claim for claim in claims if claim["severity"] == "blocking"]
    assert [claim["verdict"] for claim in blockers] == ["inaccurate", "misquotation"]
    assert all(FLAWED[claim["start"] : claim["end"]] == claim["text"] for claim in blockers)

    assert program.post(f"{path}/revisions", {"text": FAITHFUL, "base": 1}).json()["revision"] == 2
    assert program.get(f"{path}/ledger").json()["current"] is False
    work()
    assert program.post(f"{path}/gate", {"text": FAITHFUL}).json()["open"] is True


def test_the_gate_answers_for_the_exact_text_and_time(program, work, editor):
    until = timezone.now() + timedelta(hours=1)
    path = program.submit(sources=[{"text": RELEASE, "embargo_until": until.isoformat()}])
    work()
    later = until + timedelta(minutes=1)
    assert causes(program.post(f"{path}/gate", {"text": FAITHFUL})) == ["embargo"]
    assert causes(program.post(f"{path}/gate", {"text": FAITHFUL + " ", "at": later})) == ["other_text"]
    answer = program.post(f"{path}/gate", {"text": FAITHFUL, "at": later}).json()
    assert (answer["open"], answer["released"]) == (True, False)
    actions.release(editor, Article.objects.get(), revision=1, publish_at=later)
    assert program.post(f"{path}/gate", {"text": FAITHFUL}).json()["released"] is True
    assert program.post(f"{path}/gate", {"text": FLAWED}).json()["released"] is False


def test_an_attestation_opens_the_gate_and_changes_no_verdict(program, held, editor):
    for entry in held.last_check.entries.filter(severity="blocking"):
        actions.attest(editor, entry, ground="risk_accepted", reason="I rang the library.")
    ledger = program.get(f"/articles/{held.pk}/ledger").json()
    attested = [claim for claim in ledger["claims"] if claim["attestation"]]
    assert ledger["status"] == "held"
    assert [(c["severity"], c["attestation"]["editor"]) for c in attested] == [("blocking", "edith")] * 2
    assert program.post(f"/articles/{held.pk}/gate", {"text": FLAWED}).json()["open"] is True


def test_a_repeated_submission_makes_nothing(program, other_reporter):
    first, again = (program.post("/articles", body) for body in (STORY, dict(reversed(STORY.items()))))
    assert (first.status_code, again.status_code, again.json()["id"]) == (201, 200, first.json()["id"])
    assert Article.objects.get().checks.count() == 1
    assert Program(other_reporter).post("/articles", STORY).status_code == 201


def test_a_key_names_one_request(program):
    def submit(key, **changes):
        return program.post("/articles", STORY | changes, **{"Idempotency-Key": key}).status_code

    assert [submit("a"), submit("a"), submit("a", text=FLAWED), submit("b")] == [201, 200, 409, 201]
    assert Article.objects.count() == 2


def test_a_repeated_revision_makes_nothing_and_a_stale_one_overwrites_nothing(program, ready):
    path = f"/articles/{ready.pk}/revisions"
    assert [program.post(path, {"text": FLAWED, "base": 1}).json()["revision"] for _ in "12"] == [2, 2]
    assert program.post(path, {"text": "Another text.", "base": 1}).json()["error"] == "conflict"


def test_files_come_as_base64_or_as_uploads(program, work):
    document = docx.Document()
    document.add_paragraph("The repairs cost $410,000.")
    document.save(word := io.BytesIO())
    file = {"name": "story.docx", "base64": base64.encodebytes(word.getvalue()).decode()}
    upload = program.client.post("/api/sources", {"file": SimpleUploadedFile("r.txt", RELEASE.encode())})
    path = program.submit(text=None, file=file, sources=[])
    program.post(f"{path}/sources", {"library": [upload.json()["id"]], "sources": [file]})
    work()
    status = program.get(path).json()
    assert (status["state"], status["text"].strip()) == ("ready", "The repairs cost $410,000.")
    assert {source["name"] for source in status["sources"]} == {"r.txt", "story.docx"}


def test_an_upload_keeps_its_terms_and_a_misspelt_term_is_refused(program):
    def upload(**terms):
        return program.client.post("/api/sources", {"file": SimpleUploadedFile("a.txt", b"Notes"), **terms})

    assert "off_record" in upload(off_record="true").json()["message"]
    assert not Source.objects.exists()
    assert upload(off_the_record="true").json()["off_the_record"] is True


def test_somebody_elses_off_the_record_source_is_in_no_answer(program, editor, checked, work):
    article = checked(f"{FAITHFUL}\nThe contractor was dismissed after the inspector found forged permits.\n")
    (source,) = actions.add_sources(
        editor, article, [actions.NewSource("whistleblower.txt", SECRET.encode())]
    )
    work()
    path = f"/articles/{article.pk}"
    assert "whistleblower" in Program(editor).get(f"{path}/ledger").text
    answers = [program.get(where) for where in ("/articles", path, f"{path}/ledger")]
    answers.append(program.post(f"{path}/gate", {"text": ""}))
    assert not any(word in answer.text for word in ("Halvorsen", "whistleblower") for answer in answers)
    assert program.post("/articles", STORY | {"library": [source.pk]}).status_code == 422


def test_the_list_is_filtered_and_paged(program, ready, held):
    def listed(**query):
        return [article["id"] for article in program.get("/articles", **query).json()]

    assert (listed(limit=1), listed(before=held.pk), listed(state="ready")) == (
        [held.pk],
        [ready.pk],
        [ready.pk],
    )
    assert program.get("/articles", limit=0).status_code == 422


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"text": " "}, "no text to check"),
        ({"text": None}, "as text or as file"),
        ({"text": "A\0B."}, "is not text"),
        ({"text": "Half \ud83d."}, "is not text"),
        ({"text": "word " * 70_000}, "300,000 characters"),
        ({"format": "pdf"}, "format: Input should be"),
        ({"deadline": "2030-01-01T09:00"}, "deadline: Input should have timezone"),
        ({"deadline": "9999-12-31T23:59-12:00"}, "out of range"),
        ({"brief": "A\0"}, "The brief is not text"),
        ({"library": [2**70]}, "library.0"),
        ({"library": [99]}, "no source 99"),
        ({"sources": [{"text": "a", "off_record": True}]}, "sources.0.off_record: Extra"),
        ({"sources": [{"name": "a.pdf"}]}, "Give text, base64 or url"),
        ({"sources": [{"base64": "%%%"}]}, "not base64"),
        ({"sources": [{"text": "a", "content_type": "\0"}]}, "content_type"),
        ({"sources": [{"url": "news.test/page"}]}, "not a web address"),
        ({"sources": [{"text": "a"}] * 501}, "at most 500"),
        ({"text": None, "file": {"name": "a.docx", "base64": "AAAA"}}, "not a Word document"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_submission_is_told_why_and_leaves_nothing(program, settings, tmp_path, changes, cause):
    settings.MEDIA_ROOT = tmp_path
    response = program.post("/articles", STORY | changes)
    assert response.status_code == 422 and cause in response.json()["message"]
    assert not Article.objects.exists() and not any(path.is_file() for path in tmp_path.rglob("*"))


def test_every_failure_is_json(program, settings):
    assert program.post("/articles", "{not json").json()["error"] == "malformed"
    assert program.post("/articles", "[]").json()["error"] == "invalid"
    assert program.post("/article/").json()["error"] == "not_found"
    assert program.get(f"/articles/{2**70}").json()["error"] == "not_found"
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    response = program.post("/articles", STORY)
    assert response.status_code == 413 and "/api/sources" in response.json()["message"]
