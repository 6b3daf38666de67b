import pytest

from tests.support.checks import run
from verification.brief import Brief
from verification.case_file import open_case
from verification.draft import Format, parse_draft
from verification.evidence import Document, Evidence
from verification.ledger import Kind, Verdict
from verification.policy import Policy
from verification.rules.attribution import check_attribution
from verification.rules.case import Settled

RELEASE = Document(
    "release.txt",
    """FOR IMMEDIATE RELEASE

The port will replace its seawall next spring at a cost of $4 million.

"Storm surges have flooded the fish market three winters running," said Mayor Dana Whitfield.

"Our crews will pour concrete only at low tide to protect the eelgrass," said engineer Joan Hall.

The builder claims its wall is the safest on the coast.
Hall alleged that a rival copied the tide gate drawings.""",
)
EMAIL = Document(
    "voss.eml",
    "I think the wall will block the view from the oyster sheds and drive tourists away.",
    sender="Lena Voss <lena@oysters.example>",
)
NOTES = Document("notes.txt", "Phone call with Carl Brandt. The mooring fees doubled. Council: no comment.")


def objections(article, *sources):
    return [entry for entry in run(article, *sources).blockers if entry.kind is Kind.ATTRIBUTION]


@pytest.mark.parametrize(
    "article",
    [
        "Whitfield said storm surges have flooded the fish market for three winters.",
        "Storm surges have flooded the fish market for three winters, officials said.",
        "Storm surges have flooded the fish market for three winters.",
        "Whitfield said the port will replace its seawall next spring.",
        "Crews will pour concrete only at low tide to protect eelgrass, according to Hall.",
        "Voss told us the wall will block the view from the oyster sheds.",
        "The builder says its wall is the safest on the coast.",
        "The builder bills its wall as the safest on the coast.",
        "Hall accused a rival of copying the tide gate drawings.",
        "Brandt said in an interview that mooring fees doubled.",
        "The council declined to comment.",
    ],
)
def test_sound_attribution_passes(article):
    assert objections(article, RELEASE, EMAIL, NOTES) == []


@pytest.mark.parametrize(
    "article",
    [
        "Hall said storm surges have flooded the fish market for three winters.",
        "Crews will pour concrete only at low tide to protect eelgrass, according to Whitfield.",
        "Crews will pour concrete only at low tide to protect eelgrass, the mayor said.",
        "Hall said it was late. She said storm surges flooded the fish market three winters running.",
        "Whitfield believes the wall will block the view from the oyster sheds.",
        "The wall is the safest on the coast.",
        "A rival copied the tide gate drawings.",
    ],
)
def test_a_wrong_or_lost_attribution_is_inaccurate(article):
    assert [entry.verdict for entry in objections(article, RELEASE, EMAIL)] == [Verdict.INACCURATE]


@pytest.mark.parametrize(
    "article",
    [
        "Whitfield told us storm surges have flooded the fish market.",
        "Storm surges have flooded the fish market, Whitfield said in an interview.",
        "The builder declined to comment.",
        "The builder did not immediately respond to a request for comment.",
        "The seawall will cost $4 million, according to the dockworkers union.",
    ],
)
def test_reporting_that_the_sources_do_not_show_is_unsupported(article):
    assert [entry.verdict for entry in objections(article, RELEASE)] == [Verdict.UNSUPPORTED]


@pytest.mark.parametrize(
    ("article", "expected"),
    [
        (
            "Voss said in an email that the wall will block the view.",
            {"said in an email": "said", "Voss": "Lena Voss"},
        ),
        ("Hall said in an email that crews will pour concrete at low tide.", {"Hall": "Joan Hall"}),
    ],
)
def test_the_judge_is_spared_the_medium_only_when_it_is_right(article, expected):
    draft = parse_draft(article, Format.MARKDOWN)
    case = open_case(draft, Evidence((RELEASE, EMAIL)), Policy(), Brief())
    settled = [finding for finding in check_attribution(case) if isinstance(finding, Settled)]
    assert {finding.span.of(draft.text): finding.as_source for finding in settled} == expected


def test_the_subject_of_a_sentence_is_not_settled_as_the_one_who_tells_it():
    draft = parse_draft(
        "Voss was a diver. He rose before dawn, said his daughter, Lena Voss.", Format.MARKDOWN
    )
    source = Document("voss.eml", "Dad rose before dawn.", sender=EMAIL.sender)
    case = open_case(draft, Evidence((source,)), Policy(), Brief())
    assert list(check_attribution(case)) == []


@pytest.mark.parametrize(
    "article",
    [
        "Storm surges have flooded the fish market for three winters, chief engineer Joan Hall said.",
        "The work starts next spring, and Hall said storm surges have flooded the fish market.",
        "Voss fears storm surges have flooded the fish market three winters running, according to Hall.",
        "The wall will block the view from the oyster sheds, according to the Harbor Board.",
    ],
)
def test_a_wrong_source_for_a_paraphrase_is_an_inferred_objection(article):
    board = "The Harbor Board meets monthly."
    assert [entry.inferred for entry in objections(article, RELEASE, EMAIL, board)] == [True]


def test_an_interview_made_of_a_release_is_an_exact_objection():
    [entry] = objections("Whitfield told us storm surges have flooded the fish market.", RELEASE)
    assert not entry.inferred
