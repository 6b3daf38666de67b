from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from newsroom import actions, ledgers, library, permissions
from newsroom.jobs import judging
from newsroom.jobs import reading as reading_jobs
from newsroom.models import Source
from tests.conftest import FAITHFUL, RELEASE
from tests.newsroom.helpers import blockers, note, release, set_terms
from tests.support.claude_server import ClaudeServer, error
from verification import reading

SECRET = "Off the record: the contractor padded the invoice for slate by a third."


def test_an_original_is_kept_byte_for_byte_and_stored_once(reporter, other_reporter, work):
    data = b"\xef\xbb\xbfCaf\xc3\xa9 hours\r\n"
    (first,) = actions.add_to_library(reporter, [actions.NewSource("a.txt", data)])
    (second,) = actions.add_to_library(other_reporter, [actions.NewSource("../b.txt", data)])
    work(first)
    assert first == second and first.reading_jobs.count() == 1
    with first.file.open("rb") as file:
        assert file.read() == data


def test_a_duplicate_upload_never_loosens_terms(reporter, other_reporter):
    until = timezone.now() + timedelta(days=3)
    actions.add_to_library(reporter, [note(RELEASE, off_the_record=True, embargo_until=until)])
    (source,) = actions.add_to_library(other_reporter, [note(RELEASE, embargo_until=timezone.now())])
    assert (source.off_the_record, source.embargo_until) == (True, until)
    with pytest.raises(PermissionDenied):
        set_terms(other_reporter, source, False, until)


def test_a_duplicate_upload_does_not_reveal_the_first(checked, reporter, other_reporter):
    actions.add_to_library(reporter, [note(SECRET, "from-the-clerk.txt")])
    draft = FAITHFUL + "\nThe contractor padded the invoice for slate by a third.\n"
    article = checked(draft, RELEASE, note(SECRET, "tip.txt"), by=other_reporter)
    upload = permissions.upload_seen_by(other_reporter, article.sources.get(off_the_record=True))
    assert (upload.name, upload.user) == ("tip.txt", other_reporter)
    seen = repr(ledgers.ledger_of(other_reporter, article.last_check)) + repr(list(article.history.all()))
    assert "tip.txt" in seen and "from-the-clerk" not in seen


def test_a_source_that_says_it_is_off_the_record_is_until_an_editor_decides(checked, reporter, editor, work):
    article = checked(FAITHFUL, "This is off the record.\n\n" + RELEASE)
    source = article.sources.get()
    assert source.off_the_record and article.state == "held"
    with pytest.raises(PermissionDenied):
        set_terms(reporter, source, False)
    set_terms(editor, source, False)
    work(article)
    assert article.state == "ready"


def test_terms_set_before_reading_do_not_overrule_what_the_source_says(reporter, work):
    (source,) = actions.add_to_library(reporter, [note(SECRET)])
    set_terms(reporter, source, False)
    work(source)
    assert source.off_the_record


def test_off_the_record_text_is_seen_only_by_its_uploader_and_editors(checked, reporter, editor, work):
    article = checked(FAITHFUL + "\nThe contractor padded the invoice for slate by a third.\n")
    (source,) = actions.add_sources(editor, article, [note(SECRET, "from-the-clerk.txt")])
    assert not permissions.can_see_source(reporter, source), "not even before it is read"
    work(article)
    assert not permissions.can_see_document(reporter, source.documents.get())
    assert not library.search(reporter, "padded") and library.search(editor, "padded")
    history = list(article.history.all())
    seen = repr((ledgers.ledger_of(reporter, article.last_check), article.worst_problem, history))
    assert "from-the-clerk" not in seen and "Off the record:" not in seen
    assert "from-the-clerk" in repr(ledgers.ledger_of(editor, article.last_check))
    with pytest.raises(PermissionDenied):
        actions.submit(reporter, FAITHFUL, "markdown", library=[source])


def test_a_gap_does_not_name_an_off_the_record_source(checked, editor, work):
    article = checked(FAITHFUL + "\nThe roof has 9,000 slates.\n")
    actions.add_sources(editor, article, [note("%PDF-1.4 cut short", "clerk.pdf", off_the_record=True)])
    work(article)
    assert "off-the-record" in article.worst_problem and "clerk" not in article.worst_problem


def test_old_ledgers_hide_a_source_that_was_later_put_off_the_record(reporter, editor, work):
    sources = actions.add_to_library(editor, [note(RELEASE)])
    work()
    article = actions.submit(reporter, FAITHFUL, "markdown", library=sources)
    work(article)
    set_terms(editor, sources[0], True)
    assert not any(claim.record.evidence for claim in ledgers.claims(reporter, article.last_check))


def test_terms_are_not_overwritten_unseen(ready, editor):
    source = ready.sources.get()
    set_terms(editor, source, True)
    with pytest.raises(actions.Conflict):
        actions.set_terms(editor, source, off_the_record=False, embargo_until=None, version=0)


def test_a_correction_rechecks_the_articles_that_used_the_source_and_flags_released_ones(ready, editor, work):
    release(editor, ready)
    (correction,) = actions.add_to_library(editor, [note(RELEASE.replace("$410,000", "$140,000"))])
    actions.supersede(editor, ready.sources.get(), correction)
    work(ready)
    assert ready.state == "released" and "superseded" in ready.flag
    assert {entry.record.text for entry in blockers(ready)} == {"The repairs cost $410,000."}


def test_using_a_superseded_source_brings_its_correction(checked, editor):
    old, new = actions.add_to_library(editor, [note(RELEASE), note(RELEASE.replace("March 3", "March 9"))])
    actions.supersede(editor, old, new)
    assert set(checked(FAITHFUL).sources.all()) == {old, new}
    with pytest.raises(actions.Refused, match="itself"):
        actions.supersede(editor, new, old)


def test_an_unreadable_source_is_a_gap(checked):
    article = checked(FAITHFUL, RELEASE, actions.NewSource("scan.pdf", b"%PDF-1.4 cut short"))
    assert article.sources.get(name="scan.pdf").status == "unreadable"
    assert [gap["document"] for gap in article.last_check.gaps] == ["scan.pdf"]


def test_a_page_that_cannot_be_fetched_is_a_gap(checked):
    article = checked(FAITHFUL, RELEASE, actions.NewSource(url="https://courier.example/roof"))
    assert "not retrieved" in article.last_check.gaps[0]["reason"]


@pytest.mark.parametrize("url", ["", "courier.example/roof", "ftp://courier.example/", "http://[broken"])
def test_an_address_must_be_a_web_address(reporter, url):
    with pytest.raises(actions.Refused, match="not a web address"):
        actions.add_to_library(reporter, [actions.NewSource(url=url)])


def test_an_oversized_source_is_refused_and_nothing_is_kept(reporter, monkeypatch):
    monkeypatch.setattr(reading, "MAX_SOURCE_BYTES", 10)
    with pytest.raises(actions.Refused, match=r"big\.txt is over the limit"):
        actions.add_to_library(reporter, [note("Short."), note(RELEASE, "big.txt")])
    assert not Source.objects.exists()


def test_a_newer_reader_rechecks_only_where_the_text_changed(checked, work, monkeypatch):
    same, different = checked(FAITHFUL), checked(FAITHFUL, RELEASE + "\nSee the annex.")
    old_document = different.sources.get().documents.get()
    monkeypatch.setattr(reading, "READER_VERSION", "next")
    monkeypatch.setattr(
        reading,
        "read_capped",
        lambda data, name, **_: reading.read(data.replace(b"annex", b"appendix"), name),
    )
    assert reading_jobs.queue_outdated() == 2
    work()
    assert (same.checks.count(), different.checks.count(), reading_jobs.queue_outdated()) == (1, 2, 0)
    assert "appendix" in different.sources.get().current_documents().get().text
    assert old_document in different.sources.get().documents.all()


def test_a_source_put_off_the_record_is_not_sent_again_in_a_retry(checked, editor, monkeypatch):
    def meanwhile(usage):
        set_terms(editor, Source.objects.get(), off_the_record=True)

    with ClaudeServer() as claude:
        claude.play(error(529))
        judge = claude.judge(pauses=[0])
        monkeypatch.setattr(judging, "configured", lambda demo=False: judge)
        monkeypatch.setattr(judging, "_pay", lambda article, step, usage: meanwhile(usage))
        checked(FAITHFUL)
    assert "410,000" in repr(vars(claude.requests[0]))
    assert "410,000" not in repr([vars(request) for request in claude.requests[1:]])
