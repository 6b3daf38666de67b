"""Words and deeds stay with the person or body that the sources have them from."""

import pytest

from tests.support.checks import run
from verification.evidence import Document
from verification.ledger import Kind

SOURCES = (
    Document(
        "kestrel.eml",
        "Kestrel Marine will shut its rope works in May. "
        "The company blames cheap imports from overseas mills.\n\n"
        '"I hate to lose these jobs," said manager Joan Faraday. "It was a hard week," saidOmar Brandvold.',
        sender="Kestrel Marine Group <press@kestrel.example>",
    ),
    Document(
        "voss.eml",
        "I live across the lane from the rope works. My sister and I spliced cable there for nine winters. "
        "Where will we work now?",
        sender="Lena Voss <lena@mail.example>",
    ),
    Document(
        "notes.txt",
        "Carl Wexler, president Local 12. Says members offered shorter shifts in March. "
        "Pension fund is underwater too.",
    ),
)
LEAD = "Kestrel Marine will shut its rope works in May.\n\n"


def objections(article, *sources):
    kinds = (Kind.ATTRIBUTION, Kind.QUOTATION, Kind.NAME, Kind.TERMS)
    return [entry for entry in run(article, *sources).blockers if entry.kind in kinds]


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("{} said members offered shorter shifts in March.", "Wexler", "The company"),
        ("{} said the pension fund is underwater.", "Wexler", "Faraday"),
        ("{} blamed cheap imports from overseas mills.", "The company", "Voss"),
        ("{} lives across the lane from the rope works.", "Lena Voss", "Carl Wexler"),
        ("Cheap imports are to blame, {} shows.", "a statement", "a state audit"),
        ('"I hate to lose these jobs," {} said.', "Faraday", "the union"),
        ('"I hate to lose these jobs," {} said.', "the manager", "her daughter"),
        ('"I spliced cable there for nine winters," {} said.', "Voss", "Faraday"),
        ('"I live across the lane from the rope works," {} said.', "Voss", "the school"),
        ('"It was a hard week," {} said.', "Brandvold", "Wexler"),
        ('"Where will we work now?" {} wrote in an email.', "Voss", "Wexler"),
    ],
)
def test_the_right_source_passes_and_another_is_held(sentence, right, wrong):
    assert not objections(LEAD + sentence.format(right), *SOURCES)
    assert objections(LEAD + sentence.format(wrong), *SOURCES)


@pytest.mark.parametrize("aside", ["Don't blame her.", "Mark the date."])
def test_an_imperative_is_not_taken_for_the_speaker(aside):
    article = f'Lena Voss wrote in.\n\n{aside}\n\n"I live across the lane from the rope works," she said.'
    assert not objections(article, *SOURCES)


def test_a_body_may_be_credited_with_what_its_own_staff_say():
    assert not objections(LEAD + "The company said it was a hard week.", *SOURCES)


MINUTES = """Moorings: the harbor board heard that skiffs crowd the landing on Kestrel Road, where \
owners want longer permits and cheaper winter storage.

Climbing wall: approved, at Alder Field. Granite Builders won the contract. Scouts collected donations for \
ropes and helmets. Ready by autumn."""


def test_a_body_may_be_credited_with_an_officer_whose_employer_the_notes_omit():
    notes = "Carl Wexler, operations director. Says the looms will be auctioned in autumn."
    assert not objections(LEAD + "The company said the looms will be auctioned in autumn.", SOURCES[0], notes)


def test_a_place_from_another_item_of_the_minutes_is_held():
    article = (
        "Granite Builders won the contract for a climbing wall. Scouts collected donations, and it opens {}."
    )
    assert not objections(article.format("at Alder Field"), MINUTES)
    assert objections(article.format("on Kestrel Road"), MINUTES)


def test_a_friend_is_not_made_a_son():
    sources = (
        "Dad died at home. My brother Tomas was with him.",
        "Emeric Brandvold learned the fiddle from him.",
    )
    assert not objections("He leaves a son, Tomas.", *sources)
    assert objections("He leaves a son, Emeric.", *sources)


ELSEWHERE = Document(
    "aside.eml",
    "Okonkwo and Villanueva met Szabo in Tacoma. The zoning panel will hold a hearing at 6 p.m. "
    "An usher embezzled the raffle takings.",
    off_the_record=True,
)


def test_a_withheld_source_on_another_story_flags_only_real_use():
    public = "Two sessions on fares are set for the evening."
    assert not objections("The port will hold two hearings.", public, ELSEWHERE)
    assert objections("Raffle takings were embezzled by an usher.", public, ELSEWHERE)


REPORT = """A survey by the Gull Point Anglers found that most boats lack radios.

Storm damage reached $3 million, according to the county assessor.

The shuttle leaves from Tern Landing every hour and is free for anglers.

Her bakery began in a rented garage on Cobble Lane with borrowed ovens.

Parking on Canal Street is metered. Swimming at Alder Lake is banned. The Harbor Pilots Guild met."""


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("Most boats lack radios, a survey by {} found.", "the anglers' club", "the Harbor Pilots Guild"),
        ("Storm damage was $3 million, according to {}.", "county officials", "the state insurance office"),
        ("The shuttle leaves from {} every hour and is free for anglers.", "Tern Landing", "Alder Lake"),
        ("Her bakery began in a rented garage on {}.", "Cobble Lane", "Canal Street"),
    ],
)
def test_a_finding_keeps_its_author_and_an_event_its_place(sentence, right, wrong):
    assert not objections(sentence.format(right), REPORT)
    assert objections(sentence.format(wrong), REPORT)


def test_the_stop_after_a_street_may_end_the_sentence():
    assert not objections(
        "It is at 18 N. Main St. Reservations are due.", "Reserve for 18 North Main Street."
    )


def test_one_who_chairs_a_body_is_its_chair():
    email = Document("a.eml", "I chair Gull Taxpayers First. We object.", sender="Carl Wexler <c@a.example>")
    assert not objections("Its chair, Carl Wexler, objects.", email)
