import pytest
from django.urls import reverse

from newsroom import actions
from newsroom.jobs import judging
from newsroom.views import differences
from tests.conftest import FAITHFUL, FLAWED, RELEASE
from tests.pages.conftest import blockers
from tests.support.claude_server import ClaudeServer
from verification.errors import JudgeUnavailable
from verification.ledger import Entry, Kind, Severity, Span, Verdict


def marked(page, selector):
    return [mark.get_text() for mark in page.select(f"{selector} mark")]


def test_it_opens_at_the_first_blocker_with_the_differences_marked(held, editor, browsing):
    page = browsing(editor).page(held.get_absolute_url())
    assert marked(page, "blockquote.draft") == ["$450,000"]
    assert marked(page, "blockquote.source") == ["$410,000"]
    assert "$450,000" in page.select_one(".copy [aria-current]").get_text()
    assert "Decided by the figure rule" in page.select_one("#card").get_text()


def test_a_waiting_page_is_told_to_refresh_once_its_check_has_ended(held, reporter, browsing, work):
    actions.revise(reporter, held, FAITHFUL, base=1)
    person = browsing(reporter)
    asked = person.page(held.get_absolute_url()).select_one("#progress [data-poll]")["hx-get"]
    assert "HX-Trigger" not in person.get(asked)
    work()
    assert "refresh" in person.get(asked)["HX-Trigger"]
    assert not person.page(held.get_absolute_url()).select("#progress")


def test_a_misquotation_marks_only_the_words_that_differ(held, editor, browsing):
    page = browsing(editor).page(held.get_absolute_url(), claim=blockers(held)[1].fingerprint)
    assert (marked(page, "blockquote.draft"), marked(page, "blockquote.source")) == (["safe"], ["dry"])


def test_the_attribution_inside_a_split_quotation_is_not_marked(checked, editor, browsing):
    source = '"The roof held all winter, and we kept every book dry in the end," said Nora Vance.'
    draft = '"The roof held all winter," Nora Vance said, "and we kept every book safe in the end."'
    article = checked(draft, source)
    assert marked(browsing(editor).page(article.get_absolute_url()), "blockquote.draft") == ["safe"]


def test_a_clipped_quotation_marks_what_was_cut_but_not_the_attribution():
    passage = 'Ito said, "I agree if it is funded," on Monday.'
    entry = Entry(Span(0, 7), Kind.QUOTATION, Verdict.MISQUOTATION, Severity.BLOCKING, "", "", text="I agree")
    assert [span.of(passage) for span in differences.disputed(entry, passage)[1]] == ["if it is funded"]


def test_the_passage_links_to_its_spot_in_the_full_source(held, editor, browsing):
    person = browsing(editor)
    viewer = person.page(person.page(held.get_absolute_url()).select_one("#open-1")["href"])
    assert viewer.select_one(".document").get_text() == RELEASE.strip()
    assert "$410,000" in marked(viewer, ".document")[0]


def test_a_fix_shows_at_once_and_the_next_blocker_opens_while_it_is_checked(held, editor, browsing, work):
    person = browsing(editor)
    page = person.page(person.does(reverse("accept-fix", args=[blockers(held)[0].pk])))
    assert page.select_one(".copy .pending").get_text() == "The repairs cost $410,000."
    assert marked(page, "blockquote.draft") == ["safe"]
    assert "every book safe" in page.select_one(".copy [aria-current]").get_text()
    work()
    assert "1 blocker gone, 0 new" in person.reads(held.get_absolute_url(), "#since")


def test_undoing_a_fix_restores_the_text_and_makes_nobody_an_author(held, editor, browsing, work):
    person = browsing(editor)
    page = person.page(person.does(reverse("accept-fix", args=[blockers(held)[0].pk])))
    person.does(page.select_one("#notices form")["action"])
    work(held)
    assert (held.revision.text, held.blockers) == (FLAWED, 2)
    assert editor not in held.writers.all()


def test_an_attested_claim_reads_cleared_by_editor_and_never_confirmed(held, editor, browsing):
    entry, person = blockers(held)[0], browsing(editor)
    person.does(reverse("attest", args=[entry.pk]), ground="risk_accepted", reason="The clerk told me.")
    card = person.reads(held.get_absolute_url(), "#card", claim=entry.fingerprint)
    assert "Cleared by editor" in card and "The clerk told me." in card
    assert "confirmed" not in card.lower()
    assert "1 cleared by editor" in person.reads("/")


def test_a_found_passage_can_be_pointed_to(held, editor, browsing):
    person = browsing(editor)
    found = person.page(reverse("search-evidence", args=[held.pk]), q="repair costs 410000", pointing=1)
    assert marked(found, ".found:first-of-type") == ["repairs", "cost", "410,000"]
    person.does(reverse("point", args=[blockers(held)[0].pk]), passage=found.select_one("input")["value"])
    assert held.attestations.get().passage == "The repairs cost $410,000."


def test_asserting_nothing_and_a_failed_judge_are_different_states(checked, judge, editor, browsing):
    person = browsing(editor)
    empty = person.page(checked("What happens next?").get_absolute_url())
    assert empty.select("#asserts-nothing") and empty.select("#release") and not empty.select("#failure")

    def fail(*_):
        raise JudgeUnavailable("The model is missing.")

    judge.hear = fail
    failed = person.page(checked(FAITHFUL).get_absolute_url())
    assert "The model is missing." in failed.select_one("#failure").get_text()
    assert not failed.select("#asserts-nothing, #release, .copy .confirmed")


def test_gaps_and_unread_links_are_shown_and_a_saved_copy_stands_in(checked, work, editor, browsing):
    link = "https://gazette.example/roof"
    text = f"{FAITHFUL}\nThe roof is 90 years old, [the Gazette reported]({link}).\n"
    article = checked(text, RELEASE, actions.NewSource("broken.pdf", b"%PDF-1.4 cut"))
    person = browsing(editor)
    notes = person.reads(article.get_absolute_url(), ".notes")
    assert "broken.pdf" in notes and link in notes
    person.does(reverse("add-sources", args=[article.pk]), copy_of=link, notes="The roof is 90 years old.")
    work()
    assert link not in person.reads(article.get_absolute_url(), ".notes")


def test_fix_all_ends_in_a_diff_that_a_person_accepts(held, editor, browsing, work):
    person = browsing(editor)
    url = person.does(reverse("start-repair", args=[held.pk]))
    work(held)
    page = person.page(url)
    assert [change.get_text() for change in page.select(".diff ins")] == ["$410,000", "dry"]
    assert held.revision.text == FLAWED
    person.does(page.select_one("#accept").parent["action"])
    held.refresh_from_db()
    assert (held.revision.text, held.state) == (FAITHFUL, "ready")


def test_the_gate_refuses_a_held_article_and_an_override_stays_visible(held, admin, browsing):
    person = browsing(admin)
    assert not person.page(held.get_absolute_url()).select("#release")
    assert b"2 claims block" in person.send(reverse("release", args=[held.pk]), revision=1).content
    person.does(reverse("override", args=[held.pk]), revision=1, reason="The roof just fell in.")
    assert "The roof just fell in." in person.reads(held.get_absolute_url(), "#gate")
    assert "Past the gate" in person.reads("/", ".queue", show="flagged")


@pytest.mark.parametrize(
    "old, new", [("a b c", "a x c"), ("", "new"), ("gone", ""), ("a b", "x y"), ("a ", "b ")]
)
def test_a_diff_holds_both_texts(old, new):
    pieces = differences.changes(old, new)
    assert "".join(text for text, mark in pieces if mark != "ins") == old
    assert "".join(text for text, mark in pieces if mark != "del") == new


def test_claude_is_offered_for_a_blocker_that_no_rule_can_fix(checked, editor, browsing, work, monkeypatch):
    with ClaudeServer() as claude:
        judge = claude.judge()
        monkeypatch.setattr(judging, "configured", lambda demo=False: judge)
        monkeypatch.setattr(judging, "rewriter", lambda *_, **__: claude.rewriter())
        article, person = checked(f"{FAITHFUL}\nVolunteers painted murals overnight.\n"), browsing(editor)
        button = person.page(article.get_absolute_url()).select_one("#rewrite")
        url = person.does(button.parent["action"], chosen=button["value"])
        work()
    assert "Volunteers painted murals" in person.reads(url, ".diff del")
    exchange = person.reads(reverse("check", args=[article.last_check_id]), "details.card")
    assert "Volunteers painted murals overnight." in exchange


def test_adding_a_source_keeps_the_claim_on_the_card(held, editor, browsing):
    person = browsing(editor)
    form = person.page(held.get_absolute_url(), claim=blockers(held)[1].fingerprint).select_one("#add-source")
    place = {"from": form.select_one("[name=from]")["value"]}
    assert "Misquotation" in person.reads(person.does(form["action"], notes="I called.", **place), "#card")


def test_a_sentence_is_cut_whatever_its_box_holds(held, editor, browsing):
    browsing(editor).does(reverse("edit-sentence", args=[blockers(held)[0].pk]), text="The repairs", cut="1")
    held.refresh_from_db()
    assert "The repairs" not in held.revision.text and "Nora Vance" in held.revision.text


def test_a_blocker_is_not_new_because_the_sentence_before_it_was_fixed(held, editor, browsing, work):
    actions.accept_fix(editor, blockers(held)[0])
    work()
    assert "1 blocker gone, 0 new" in browsing(editor).reads(held.get_absolute_url(), "#since-summary")


def test_a_source_has_the_date_that_its_sender_wrote(checked, editor, browsing, settings):
    settings.TIME_ZONE = "UTC"
    mail = f"From: nora@example.com\nDate: Mon, 2 Feb 2026 21:30:00 -0800\n\n{RELEASE}"
    article = checked(FAITHFUL.replace("March 3", "March 9"), actions.NewSource("late.eml", mail.encode()))
    person, source = browsing(editor), article.sources.get()
    assert "Mon., Feb. 2, 2026 (Feb. 3 in the newsroom)" in person.reads(article.get_absolute_url(), "#card")
    for url in (
        reverse("article-sources", args=[article.pk]),
        reverse("source", args=[source.pk]),
        reverse("document", args=[source.documents.get().pk]),
        reverse("library"),
        reverse("library") + "?q=roof",
    ):
        assert "Feb. 2, 2026" in person.reads(url), url
