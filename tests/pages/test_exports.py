"""Exports, and what they and the pages must withhold."""

import csv
import io
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from newsroom import actions
from tests.conftest import FAITHFUL, FLAWED, RELEASE
from tests.pages.conftest import blockers
from verification.evaluation.cases import load_cases


def test_json_holds_the_whole_record(held, editor, browsing, work):
    figure, quotation = blockers(held)
    actions.attest(editor, quotation, ground="risk_accepted", reason="I heard her.")
    actions.accept_fix(editor, figure)
    work()
    actions.release(editor, held, revision=2)
    record = browsing(editor).get(reverse("export", args=[held.pk, "json"])).json()
    assert [revision["text"].count("$410,000") for revision in record["revisions"]] == [0, 1]
    assert len(record["checks"]) == 2
    assert record["releases"][0]["attestations"] == [record["attestations"][0]["id"]]
    assert record["history"][-1]["action"] == "released"


def test_no_cell_of_the_csv_is_a_formula(checked, editor, browsing):
    article = checked(f"{FLAWED}\n=SUM(A1:A9) was on the sign.\n")
    actions.attest(editor, blockers(article)[0], ground="desk_wrong", reason='@cmd, "quoted"\n=1+1')
    content = browsing(editor).get(reverse("export", args=[article.pk, "csv"])).content.decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(content)) for cell in row]
    assert "'=SUM(A1:A9) was on the sign." in cells and '\'@cmd, "quoted"\n=1+1' in cells
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_decisions_become_cases_that_eval_reads(checked, editor, browsing, work, tmp_path):
    wrongly_held, fixed, risked = checked(FLAWED), checked(FLAWED), checked(FLAWED)
    for article, ground in [(wrongly_held, "desk_wrong"), (risked, "risk_accepted")]:
        for entry in blockers(article):
            actions.attest(editor, entry, ground=ground, reason="My call.")
    actions.accept_fix(editor, blockers(fixed)[0])
    work()
    path = tmp_path / "decisions.jsonl"
    path.write_bytes(browsing(editor).get(reverse("cases")).getvalue())
    faithful, unfaithful = load_cases([path])
    assert (faithful.faithful, faithful.sources, unfaithful.faithful) == (True, [RELEASE.strip()], False)
    assert "$450,000" in unfaithful.article[unfaithful.spans[0].start : unfaithful.spans[0].end]


def test_off_the_record_text_reaches_only_those_allowed(checked, reporter, editor, browsing, work):
    said = "The trustees privately fear that the north wall is close to collapse"
    secret = actions.NewSource("quillfeather.txt", f"{said}, zanzibar says.".encode())
    article = checked(f"{FAITHFUL}\n{said}. The wall is 97 feet long.\n")
    (source,) = actions.add_sources(editor, article, [secret])
    work()
    document = source.documents.get()
    passage = actions.Passage(document, 0, len(document.text))
    actions.attest(editor, blockers(article)[-1], ground="desk_wrong", passage=passage)
    actions.set_terms(editor, source, off_the_record=True, embargo_until=None, version=source.version)

    def everything(user):
        person = browsing(user)
        article.refresh_from_db()
        names = ("article-sources", "history", "report")
        urls = ["/", "/library/", "/library/?q=trustees", *(reverse(n, args=[article.pk]) for n in names)]
        urls += [reverse("export", args=[article.pk, format]) for format in ("json", "csv")]
        urls += [
            f"{article.get_absolute_url()}?claim={e.fingerprint}" for e in article.last_check.entries.all()
        ]
        urls += [reverse("search-evidence", args=[article.pk]) + "?q=trustees", reverse("cases")]
        urls += [reverse(name, args=[source.pk]) for name in ("source", "original")]
        urls += [reverse("document", args=[document.pk])]
        return {url: person.get(url).getvalue().decode() for url in urls}

    for _before_and_after_the_new_check in range(2):
        leaks = [url for url, text in everything(reporter).items() if "zanzibar" in text or "quillf" in text]
        assert not leaks
        work()
    seen = everything(editor)
    assert "zanzibar" in seen[reverse("document", args=[document.pk])]
    assert [json.loads(line) for line in seen[reverse("cases")].splitlines()] == []


@pytest.mark.parametrize("format", ["json", "csv"])
def test_a_longer_record_takes_no_more_queries(held, editor, browsing, work, format):
    person, counts = browsing(held.author), []
    passage = actions.Passage(held.sources.get().documents.get(), 0, 40)
    for number in range(1, 4):
        for entry in blockers(held):
            if not held.attestations.filter(fingerprint=entry.fingerprint).exists():
                actions.attest(editor, entry, ground="desk_wrong", passage=passage)
        actions.release(editor, held, revision=number)
        with CaptureQueriesContext(connection) as queries:
            assert person.get(reverse("export", args=[held.pk, format])).status_code == 200
        counts.append(len(queries))
        actions.revise(held.author, held, FLAWED.replace("$450,000", f"$45{number},000"), base=number)
        work(held)
    assert len(set(counts)) == 1
