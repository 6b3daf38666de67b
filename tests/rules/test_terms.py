import pytest

from tests.support.checks import run
from verification.draft import Format, parse_draft
from verification.echoes import without_echoes
from verification.evidence import Document, Origin, Place, PlaceKind
from verification.ledger import Kind, Verdict
from verification.terms import apply_stated_terms, stated_terms


@pytest.mark.parametrize(
    "text",
    [
        "Off the record, the boat leaks.",
        "Subject: OFF-THE-RECORD\n\nThe boat leaks.",
        "The boat leaks. Please keep this off the\nrecord.",
        "This is on background: the boat leaks.",
        "On background only. The boat leaks.",
        "Not for attribution. The boat leaks.",
        "I can't go on the record, so this is off the record.",
        "I can tell you off the record that the boat leaks.",
        "The boat leaks, but don't quote me.",
    ],
)
def test_a_source_that_asks_for_confidence_gets_it(text):
    assert stated_terms(Document("a.eml", text)).off_the_record


@pytest.mark.parametrize(
    "text",
    [
        "This is not off the record.",
        "Nothing here is off the record.",
        "Happy to talk off the record if that helps.",
        "Is this off the record?",
        "For background, see the attached report.",
        "We spent $900 on background checks.",
        "She took two seconds off the record.",
        "(Discussion off the record.)",
        "This message is confidential and intended only for its recipient.",
        "Not for publication until Friday.",
    ],
)
def test_mere_talk_of_the_record_withholds_nothing(text):
    assert not stated_terms(Document("a.eml", text)).off_the_record


@pytest.mark.parametrize(
    ("text", "embargoed"),
    [
        ("EMBARGOED UNTIL 6 a.m. Friday", True),
        ("Embargo: March 3, noon", True),
        ("Please hold until Friday.", True),
        ("Not for publication before Friday.", True),
        ("There is no embargo on this.", False),
        ("The embargo has been lifted.", False),
        ("The trade embargo lasted until 1994.", False),
        ("The permit is on hold until Friday.", False),
        ("Do not use the stairs until Friday.", False),
    ],
)
def test_an_embargo_is_given_in_the_sources_words(text, embargoed):
    assert stated_terms(Document("a.eml", f"{text}\n\nThe pier reopens.")).embargo == (
        text if embargoed else ""
    )


def test_attachments_share_their_messages_terms_and_cited_pages_have_none():
    documents = [
        Document("a.eml", "Off the record, see attached."),
        Document("a.eml > memo.pdf", "The boat leaks."),
        Document("b.eml", "The pier reopens."),
        Document("page", "Off the record, it is a podcast.", origin=Origin.CITED_PAGE),
    ]
    assert [d.off_the_record for d in apply_stated_terms(documents)] == [True, True, False, False]


PUBLIC = "The ferry Tern is out of service until June. The port is inspecting the hull."
PRIVATE = Document(
    "aside.eml",
    "The ferry Tern is out of service until June. The captain failed a sobriety test. "
    "Repairs may run to $840,000.",
    off_the_record=True,
)


@pytest.mark.parametrize(
    "sentence",
    [
        '"The captain failed a sobriety test," an official said.',
        "Its captain did not pass a sobriety check.",
        "The bill for repairs could be $840,000.",
    ],
)
def test_using_an_off_the_record_source_is_a_breach_that_repeats_nothing(sentence):
    ledger = run(f"The ferry Tern is out of service until June. {sentence}", PUBLIC, PRIVATE)
    [entry] = [entry for entry in ledger.entries if entry.kind is Kind.TERMS]
    assert (entry.verdict, entry.text, entry.evidence[0].off_the_record) == (Verdict.BREACH, sentence, True)
    assert not any(word in entry.reason for word in ("sobriety", "840"))


DRAFT = "The port will close the north pier in June. Repairs will cost about $4 million and take a year."


def reply(own_words, quoted, sender="Joan Hall <joan@port.example>"):
    text = f"{own_words}\n\n{quoted}"
    return Document(
        "re.eml", text, sender, places=(Place(len(own_words) + 2, len(text), PlaceKind.QUOTED_REPLY),)
    )


def cleaned(document):
    [result] = without_echoes([document], parse_draft(DRAFT, Format.TEXT))
    assert len(result.text) == len(document.text)
    return result.text


@pytest.mark.parametrize(
    "document",
    [
        reply("I will look tomorrow.", DRAFT),
        reply(
            "I will look tomorrow.",
            "Here is my draft. The port will shut the north pier in June. The bill is $4 million.",
        ),
        reply(
            "I will look tomorrow.", "Is it right that repairs will cost about $4 million and take a year?"
        ),
        Document("re.txt", f"I will look tomorrow.\n\nOn Monday, Ann Lee wrote:\n> {DRAFT}"),
        Document("re.txt", f"I will look tomorrow.\n\n> {DRAFT}"),
        Document("re.txt", f"I will look tomorrow. You wrote: {DRAFT}"),
    ],
)
def test_our_own_draft_quoted_back_is_no_evidence(document):
    assert "I will look tomorrow." in cleaned(document)
    assert "$4 million" not in cleaned(document)


@pytest.mark.parametrize(
    "document",
    [
        Document("release.txt", DRAFT),
        reply("One addition.", f"FOR IMMEDIATE RELEASE\n\n{DRAFT}"),
        reply("One addition.\n\nOn Monday, Port Press <press@port.example> wrote:", DRAFT),
    ],
)
def test_a_sources_own_release_in_a_thread_is_kept(document):
    assert cleaned(document) == document.text
