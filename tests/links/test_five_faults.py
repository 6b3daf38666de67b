"""Five ways in which a checker can be shown partial evidence without being told, from files to ledger."""

import io
from dataclasses import replace
from email.message import EmailMessage

import docx
import pytest

from tests.support.judges import Credulous
from tests.support.web_server import answer, page
from verification.files import FileChecker

QUOTATION = (
    "We have waited a generation for this bridge, and the people of both banks have earned every rivet of it"
)
SPEECH = f'"{QUOTATION}," said Mayor Ines Calloway.'


@pytest.fixture
def check(tmp_path, link_settings):
    def check(article, *sources, **changes):
        (tmp_path / "article.md").write_text(article, encoding="utf-8")
        paths = [tmp_path / f"source-{n}.eml" for n in range(len(sources))]
        for path, source in zip(paths, sources, strict=True):
            path.write_bytes(source.as_bytes())
        checker = FileChecker(Credulous(), replace(link_settings, **changes))
        return checker.check(tmp_path / "article.md", paths)

    return check


def email(body, subtype="plain"):
    message = EmailMessage()
    message["From"], message["Subject"] = "press@city.test", "News from the city"
    message["Date"] = "Mon, 02 Mar 2026 09:00:00 -0500"
    message.set_content(body, subtype=subtype)
    return message


def of_kind(checked, kind):
    return [entry for entry in checked.ledger.entries if entry.kind == kind]


def test_a_quotation_deep_in_the_tenth_cited_page_is_confirmed(check, web):
    padding = [
        "The committee then turned to the next item on a long agenda, and heard a report on drains. " * 10
    ]
    urls = [web.add(f"/{n}", answer(page(*padding * 15))) for n in range(9)]
    urls.append(web.add("/tenth", answer(page(*padding * 222, SPEECH))))
    links = " ".join(f"The committee heard [a report]({url})." for url in urls)
    (entry,) = of_kind(check(f"{links}\n\n{SPEECH}"), "quotation")
    assert entry.verdict == "confirmed"
    assert entry.evidence[0].document == urls[9] and entry.evidence[0].start > 200_000


def test_thirteen_unreachable_links_are_not_fabricated_but_a_missing_domain_is(check, web):
    paywall = page(
        "The council met on a wet evening to discuss the bridge.", "Subscribe to continue reading."
    )
    challenge = "<html><title>Just a moment...</title><body>Checking your browser.</body></html>"
    routes = [answer(status=status) for status in (403, 429, 500) for _ in range(3)]
    routes += [answer(paywall), answer(challenge), web.silence, lambda handler: None]
    urls = [web.add(f"/{n}", route) for n, route in enumerate(routes)]
    article = " ".join(f"The [bridge]({url}) will open." for url in [*urls, "https://invented.test/bridge"])
    checked = check(article, email("The bridge will open."), deadline=3)
    assert len(urls) == 13
    assert {cited.outcome for cited in checked.evidence.pages[:13]} == {"not_retrieved", "partial"}
    (blocker,) = checked.ledger.blockers
    assert blocker.verdict == "fabricated_link" and "invented.test" in blocker.reason


def test_a_figure_found_only_in_an_attachment_is_confirmed(check):
    sheet, saved = docx.Document(), io.BytesIO()
    sheet.add_paragraph("The bridge will cost $48,300,000.")
    sheet.save(saved)
    message = email("The bridge will open. The fact sheet is attached.")
    assert check("The bridge will cost $48.3 million.", message).ledger.status == "held"
    message.add_attachment(saved.getvalue(), "application", "octet-stream", filename="facts.docx")
    (entry,) = check("The bridge will cost $48.3 million.", message).ledger.entries
    assert entry.verdict == "confirmed" and entry.evidence[0].document == "source-0.eml > facts.docx"


def test_train_names_given_as_pictures_survive(check):
    newsletter = '<p>Work will halt the <img src="g.png" alt="G"> and <img src="b.png" alt="B"> trains.</p>'
    (entry,) = check("Work will halt the G and B trains.", email(newsletter, "html")).ledger.entries
    assert entry.verdict == "confirmed" and "the G and B trains" in entry.evidence[0].text


def test_a_true_opening_with_an_invented_ending_is_a_misquotation(check):
    altered = SPEECH.replace("every rivet of it", "a year without tolls")
    assert altered[:81] == SPEECH[:81]
    assert [entry.verdict for entry in of_kind(check(altered, email(SPEECH)), "quotation")] == [
        "misquotation"
    ]
    assert check(SPEECH, email(SPEECH)).ledger.status == "passed"


def test_a_blocked_link_clears_while_a_wrong_date_still_holds(check, web):
    url = web.add("/blocked", answer(status=403))
    article = (
        f"The bridge will open on June 9.\n\nIts deck has 212 steel panels, according to [a report]({url})."
    )
    source = email("The bridge will open on June 19.")
    ledger = check(article, source).ledger
    assert [(entry.kind, entry.verdict) for entry in ledger.blockers] == [("date", "inaccurate")]
    assert [entry.verdict for entry in ledger.entries if entry.severity == "minor"] == ["unverifiable"]
    assert check(article.replace("June 9", "June 19"), source).ledger.status == "passed"
