"""Submitting, the queue, sources and the admin's pages."""

import io
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from newsroom import actions
from newsroom.models import Article, Check, Document
from tests.conftest import FAITHFUL, FLAWED, PASSWORD, RELEASE
from tests.pages.conftest import blockers
from tests.reading import making


def test_a_word_draft_is_submitted_with_sources_and_their_terms(reporter, browsing, work):
    browsing(reporter).does(
        reverse("submit"),
        draft_file=SimpleUploadedFile(
            "story.docx", making.docx(making.paragraph("The repairs cost $410,000."))
        ),
        files=[SimpleUploadedFile("a.txt", RELEASE.encode()), SimpleUploadedFile("b.txt", b"Keep it quiet.")],
        secret_files=[1],
        notes="I saw the roof.",
        notes_own="on",
        deadline="2031-05-01T09:00",
    )
    article = Article.objects.get()
    work(article)
    assert (article.state, timezone.localtime(article.deadline).hour) == ("ready", 9)
    assert [(link.name, link.use, link.source.off_the_record) for link in article.attached.all()] == [
        ("a.txt", "source", False),
        ("b.txt", "source", True),
        ("Pasted notes", "author_notes", False),
    ]


@pytest.mark.parametrize(
    "fields, cause",
    [
        ({}, "Paste the draft"),
        ({"text": FAITHFUL, "addresses": "gazette"}, "is not a web address"),
        ({"text": FAITHFUL, "deadline": "soon"}, "Deadline"),
    ],
)
def test_a_bad_submission_names_its_cause_and_saves_nothing(fields, cause, reporter, browsing):
    response = browsing(reporter).send(reverse("submit"), **fields)
    assert response.status_code == 422 and cause in response.content.decode()
    assert not Article.objects.exists()


def test_a_conflict_shows_the_other_change_and_hands_back_the_text(held, reporter, editor, browsing):
    actions.revise(editor, held, FLAWED.replace("March 3", "March 9"), base=1)
    person, url = browsing(reporter), reverse("revise", args=[held.pk])
    response = person.send(url, text="My own version.", version=1)
    assert response.status_code == 409 and b"<ins>9</ins>" in response.content
    assert b"My own version." in person.post(url, {"text": "My own version.", "version": 1}).content


def test_the_queue_is_in_deadline_order_and_can_be_filtered(checked, editor, browsing):
    for headline, hours, text in [("Undated", None, FLAWED), ("Later", 5, FAITHFUL), ("Sooner", 1, FLAWED)]:
        deadline = hours and timezone.now() + timedelta(hours=hours)
        checked(text.replace("# Harbor", f"# {headline.lower()} Harbor"), deadline=deadline)

    def listed(**query):
        return [
            link.get_text().split()[0] for link in browsing(editor).page("/", **query).select(".headline")
        ]

    assert listed() == ["sooner", "later", "undated"]
    assert listed(problem="wrong") == listed(show="held") == ["sooner", "undated"]
    assert listed(q="LATER harbor") == ["later"]


def test_a_reporter_sees_what_came_back(held, reporter, editor, browsing):
    browsing(editor).does(reverse("return", args=[held.pk]), note="Ring the clerk about the cost.")
    assert "Ring the clerk about the cost." in browsing(reporter).reads("/", "section.callout")


def test_the_library_suggests_a_source_that_matches_the_draft(ready, other_reporter, browsing):
    assert b"release-1.txt" in browsing(other_reporter).send(reverse("suggestions"), text=FAITHFUL).content


def test_an_original_is_only_ever_a_download(checked, editor, browsing):
    html = b"<html><script>alert(1)</script><p>The repairs cost $410,000.</p></html>"
    source = checked(FAITHFUL, actions.NewSource("page.html", html, "text/html")).sources.get()
    response = browsing(editor).get(reverse("original", args=[source.pk]))
    assert response.getvalue() == html
    assert response["Content-Type"] == "application/octet-stream"
    assert response["Content-Disposition"].startswith("attachment")


def test_a_pdf_inside_an_email_is_pictured_with_its_passage_marked(checked, editor, browsing):
    pdf = making.pdf(
        making.column(72, 110, "A cover page."), making.column(72, 110, "The repairs cost $410,000.")
    )
    checked(FLAWED, actions.NewSource("mail.eml", making.email("See attached.", files=[("costs.pdf", pdf)])))
    document, person = Document.objects.get(name__endswith="costs.pdf"), browsing(editor)
    start = document.text.index("The repairs")
    page = person.page(reverse("document", args=[document.pk]), start=start, end=start + 16)
    assert "Page 2" in page.select_one("figcaption").get_text()
    picture = Image.open(io.BytesIO(person.get(page.select_one("figure img")["src"]).content))
    assert any(red - blue > 60 for _, (red, _green, blue) in picture.getcolors(2**24))
    assert person.get(reverse("page-picture", args=[document.pk, 3])).status_code == 404


def test_a_sweep_shows_its_count_first_and_ends_in_before_and_after(held, admin, browsing, work):
    person = browsing(admin)
    assert "Held articles1 article" in person.reads(reverse("sweeps"))
    url = person.does(reverse("start-sweep"), selection="held")
    assert person.page(url).select("#stop")
    work()
    assert [cell.get_text() for cell in person.page(url).select("td")[:2]] == ["2", "2"]


def test_the_dashboard_counts_holds_and_false_holds_by_rule(held, ready, editor, browsing):
    figure, quotation = blockers(held)
    actions.attest(editor, figure, ground="desk_wrong", reason="It is right.")
    actions.attest(editor, quotation, ground="risk_accepted", reason="Close enough.")
    text = browsing(editor).reads(reverse("dashboard"))
    assert "50% 1 of 2 articles" in text and "over 1 article" in text
    assert "The figure rule 1" in text and "quotation rule" not in text


def test_a_stalled_queue_shows_a_banner_and_fails_the_health_check(reporter, browsing):
    assert browsing(None).get("/health/").status_code == 200
    actions.submit(reporter, FAITHFUL, "markdown")
    Check.objects.update(due_at=timezone.now() - timedelta(hours=1))
    assert browsing(None).get("/health/").status_code == 503
    assert "no worker is running" in browsing(reporter).reads("/", "#banner")


def test_a_password_can_be_changed(reporter, browsing):
    new = "seven herons on a weir"
    form = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    browsing(reporter).post(reverse("password"), form)
    reporter.refresh_from_db()
    assert reporter.check_password(new)


def test_pages_forbid_inline_and_remote_code(editor, browsing):
    policy = browsing(editor).get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "unsafe" not in policy


def test_query_counts_do_not_grow_with_the_work(checked, editor, browsing):
    person = browsing(editor)

    def counts(size):
        sources = [f"{RELEASE}\nLot {size}-{number} has {number + 70} chairs." for number in range(size)]
        extra = "".join(f"\nLot {size}-{number} has {number + 900} chairs.\n" for number in range(size))
        for _ in range(size):
            article = checked(FLAWED + extra, *sources)
        for entry in blockers(article)[1:]:
            actions.attest(editor, entry, ground="desk_wrong", reason="I counted them.")
        pages = [reverse(name, args=[article.pk]) for name in ("article", "history", "report")]
        found = []
        for url in ["/", "/library/", "/library/?q=chairs", "/dashboard/", *pages]:
            with CaptureQueriesContext(connection) as queries:
                person.page(url)
            found.append(len(queries))
        return found

    assert counts(2) == counts(6)


def test_an_embargo_is_dated_and_the_article_released_for_after_it(checked, editor, browsing):
    article = checked(FAITHFUL, f"EMBARGOED until 9 a.m. Friday.\n\n{RELEASE}")
    source, person = article.sources.get(), browsing(editor)
    assert not person.page(article.get_absolute_url()).select("#release")
    terms = reverse("set-terms", args=[source.pk])
    person.does(terms, embargo_until="2091-05-04T09:00", version=source.version)
    assert b"May 4, 2091" in person.send(terms, version=source.version).content  # overtaken
    assert person.page(article.get_absolute_url()).select("#schedule[open]")
    release = reverse("release", args=[article.pk])
    assert person.send(release, revision=1).status_code == 422
    person.does(release, revision=1, publish_at="2091-05-04T09:00")
    assert "To be published May 4, 2091" in person.reads(article.get_absolute_url(), "#gate")
