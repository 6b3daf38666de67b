"""The speaker in the draft must be the speaker in the source."""

import pytest

from tests.support.checks import run
from verification.brief import Brief
from verification.case_file import open_case
from verification.draft import Format, parse_draft
from verification.evidence import Document, Evidence, Place, PlaceKind
from verification.ledger import Kind, Verdict
from verification.policy import Policy
from verification.rules.case import Settled
from verification.rules.quotations import check_quotations

RELEASE = """FOR IMMEDIATE RELEASE

Mayor Dana Whitfield and Rep. Omar Núñez today announced a new seawall. The wall is the largest
project the port has attempted.

"We waited too long for this," said Whitfield. "The water did not wait."

Núñez praised the crews. "They work in all weathers," he said.

"Our boats will be safe at last," said Priya Raman, chair of Friends of Gull Point, who joined Whitfield.

Kestrel Marine Group will build it. "We start in the fall," said Joan Hall, president of Kestrel Marine Group.

Whitfield said the old wall was beyond repair. She expressed concern about the cost."""

TENANCY = """Lena Voss, a tenant, wants repairs. "The roof leaks every night," Voss said.

The landlord, Carl Brandt, disagreed. "The roof is brand new," he said."""

TRANSCRIPT = """Harbor commission, regular meeting

CHAIR DANA WHITFIELD: We have two speakers tonight.
PRIYA RAMAN (Friends of Gull Point): The gulls were here first.

And they will be here last.
MR. OKAFOR: I agree with Ms. Raman. The wall is too tall.
Q: Is the wall a waste of money?
WHITFIELD: I would put it differently."""

NOTES = """Dock interviews, Monday

Lena Voss, deckhand, 12 yrs. Says the pay has not moved in years. "I love the water and hate the wage."
Carl Brandt, skipper. Not hiring. "Diesel ate my margin."
"""

STATEMENT = Document(
    "union.eml",
    "The union opposes the plan. The following may be attributed to organizer Lena Voss:\n\n"
    "We will be on the pier at dawn.\n\nWe are not leaving.",
    sender="Tom Reyes <tom@dockers.example>",
)
REPLY_TEXT = (
    "Is the wall a waste of money?\n\nI told Mayor Whitfield the truth. The wall is worth every cent."
)
REPLY = Document(
    "reply.eml",
    REPLY_TEXT,
    sender="Joan Hall <joan@kestrel.example>",
    places=(Place(0, REPLY_TEXT.index("\n"), PlaceKind.QUOTED_REPLY),),
)
RELAYED = Document(
    "relay.eml",
    "Hi, here is what Joan Hall says about it.\n\nWe have built nine of these.",
    sender="Tom Reyes <tom@kestrel.example>",
)
COMPANY = Document(
    "kestrel.eml",
    "Kestrel Marine Group regrets the delay. We are working around the clock.",
    sender="Kestrel Marine Group <press@kestrel.example>",
)
SPOKESMAN = Document(
    "aide.eml",
    'Hi Ann,\n\nYou can use this from her:\n\n"The town is grieving."\n\n'
    'And from Chief Ray Dunn: "The alarm never rang."\n\nI have no damage figure yet.',
    sender="Bill Tran <bill@town.example>",
)
MEETING = 'Mayor Green said "nobody is selling"\nresident Tom Hill (Oak St): "I want the potholes fixed"'
JOINT = 'Sens. Ada Obi and Lou Diaz back the line.\n\n"Rail ties us together," the senators said.'
FAMILY = '"I mend the nets," said Maria Costa. "I steer the boat," said her brother, Paulo Costa.'


def verdicts(article, *sources):
    return {entry.verdict for entry in run(article, *sources).entries if entry.kind is Kind.QUOTATION}


@pytest.mark.parametrize(
    ("source", "article"),
    [
        (RELEASE, '"The water did not wait," Mayor Dana Whitfield said.'),
        (RELEASE, '"The water did not wait," the mayor said.'),
        (RELEASE, '"The water did not wait," Whitfield said in a statement Tuesday, thanking Raman.'),
        (RELEASE, 'Whitfield, who stood beside Priya Raman, said, "The water did not wait."'),
        (RELEASE, 'Standing beside Priya Raman, Whitfield said, "The water did not wait."'),
        (RELEASE, 'Whitfield thanked Raman and said "the water did not wait."'),
        (RELEASE, 'Whitfield told Raman, "The water did not wait."'),
        (RELEASE, 'Raman said it was late. Whitfield agreed.\n\n"We waited too long for this," she said.'),
        (RELEASE, 'Raman said it was late.\n\nFor Whitfield it is personal. "The water did not wait."'),
        (RELEASE, 'Raman said it was late.\n\n"We waited too long for this." That was Whitfield\'s view.'),
        (RELEASE, 'Raman said it was late, but Whitfield went further: "We waited too long for this."'),
        (RELEASE, 'Raman said she shared the mayor\'s view that "we waited too long for this."'),
        (RELEASE, '"They work in all weathers," Nunez said.'),
        (RELEASE, '"They work in all weathers," the congressman said.'),
        (RELEASE, '"Our boats will be safe at last," said Friends of Gull Point Chair Priya Raman.'),
        (RELEASE, '"Our boats will be safe at last," Priya Raman of Friends of Gull Point said.'),
        (RELEASE, '"Our boats will be safe at last," said the group\'s chair, Priya Raman.'),
        (RELEASE, '"We start in the fall," Hall said.'),
        (RELEASE, '"We start in the fall," Kestrel said.'),
        (RELEASE, '"We start in the fall," the company said.'),
        (RELEASE, '"We start in the fall," Kestrel\'s president said.'),
        (RELEASE, 'The release called it "the largest project the port has attempted."'),
        (RELEASE, 'Officials said it is "the largest project the port has attempted."'),
        (RELEASE, 'Whitfield\'s office called it "the largest project the port has attempted."'),
        (TENANCY, '"The roof leaks every night," the tenant said.'),
        (TENANCY, '"The roof is brand new," the landlord said.'),
        (TRANSCRIPT, '"And they will be here last," Raman said.'),
        (TRANSCRIPT, '"The wall is too tall," Okafor told the commission.'),
        (NOTES, '"Diesel ate my margin," said Carl Brandt, a skipper.'),
        (STATEMENT, '"We are not leaving," Voss said.'),
        (STATEMENT, '"We are not leaving," the union said.'),
        (REPLY, '"The wall is worth every cent," Hall wrote in an email.'),
        (RELAYED, '"We have built nine of these," Hall said.'),
        (COMPANY, '"We are working around the clock," a Kestrel spokesperson said.'),
        (COMPANY, 'Kestrel said it "regrets the delay."'),
        (SPOKESMAN, '"The town is grieving," Mayor Elena Alvarez said.'),
        (SPOKESMAN, '"I have no damage figure yet," Alvarez spokesman Bill Tran said.'),
        (MEETING, '"I want the potholes fixed," said Tom Hill.'),
        (JOINT, '"Rail ties us together," Diaz and Obi said.'),
        (RELEASE, '"They work in all weathers," the Democrat said.'),
        (FAMILY, '"I steer the boat," Paulo Costa said.'),
        (
            "Parking: We have forty spaces.\nTickets: I sell them.\n\nJoan Hall",
            '"We have forty spaces," Hall said.',
        ),
    ],
)
def test_the_right_speaker_passes_however_named(source, article):
    assert verdicts(article, source) == {Verdict.CONFIRMED}


@pytest.mark.parametrize(
    ("source", "article"),
    [
        (RELEASE, '"The water did not wait," Raman said.'),
        (RELEASE, '"The water did not wait," said Rep. Omar Núñez.'),
        (RELEASE, '"The water did not wait," said Gil Stranger.'),
        (RELEASE, '"The water did not wait," Hall said.'),
        (RELEASE, 'Raman said the port had "waited too long for this."'),
        (RELEASE, 'Raman said it was late.\n\n"We waited too long for this," she said.'),
        (RELEASE, 'Priya Raman chairs the friends group.\n\n"We waited too long for this," she said.'),
        (RELEASE, '"Our boats will be safe at last," Raman said. "The water did not wait."'),
        (RELEASE, '"They work in all weathers," Whitfield said.'),
        (RELEASE, '"Our boats will be safe at last," Whitfield said.'),
        (RELEASE, '"Our boats will be safe at last," the mayor said.'),
        (RELEASE, "> The water did not wait.\n> — Priya Raman"),
        (RELEASE, "Priya Raman said:\n\n> The water did not wait."),
        (RELEASE, "# Raman: 'The water did not wait'"),
        (TENANCY, '"The roof leaks every night," the landlord said.'),
        (TENANCY, '"The roof is brand new," the tenant said.'),
        ('"The roof leaks," the tenant said.', '"The roof leaks," the landlord said.'),
        (TRANSCRIPT, '"The wall is too tall," Raman said.'),
        (TRANSCRIPT, '"And they will be here last," Whitfield said.'),
        (NOTES, '"Diesel ate my margin," Voss said.'),
        (STATEMENT, '"We are not leaving," Tom Reyes said.'),
        (REPLY, '"The wall is worth every cent," Whitfield said.'),
        (SPOKESMAN, '"The alarm never rang," Alvarez said.'),
        (MEETING, '"I want the potholes fixed," Green said.'),
        (
            "Tia Bloom  0:15\nWe open in June.\n\nRon Gage  0:31\nI call that late.",
            '"I call that late," Bloom said.',
        ),
        (FAMILY, '"I steer the boat," Maria Costa said.'),
    ],
)
def test_another_speakers_words_block(source, article):
    assert Verdict.MISQUOTATION in verdicts(article, source)


@pytest.mark.parametrize(
    ("source", "article"),
    [
        (RELEASE, '"The old wall was beyond repair," Whitfield said.'),
        (RELEASE, '"I\'m concerned about the cost," Whitfield said.'),
        (RELEASE, '"The wall is the largest project the port has attempted," Whitfield said.'),
        (NOTES, '"The pay has not moved in years," Voss said.'),
        (TRANSCRIPT, 'Whitfield called it "a waste of money."'),
        (REPLY, 'Hall called the wall "a waste of money."'),
    ],
)
def test_narration_and_questions_are_not_a_persons_words(source, article):
    assert verdicts(article, source) == {Verdict.MISQUOTATION}


def test_the_fix_names_the_right_speaker():
    [entry] = run('"The water did not wait," Raman said.', RELEASE).blockers
    assert (entry.fix.replacement, entry.focus) == ("Dana Whitfield", entry.fix.span)


def test_the_judge_is_told_who_she_is():
    draft = parse_draft(
        'Mayor Dana Whitfield spoke first. "The water did not wait," she said.', Format.MARKDOWN
    )
    case = open_case(draft, Evidence((Document("release.txt", RELEASE),)), Policy(), Brief())
    [settled] = [finding for finding in check_quotations(case) if isinstance(finding, Settled)]
    assert (settled.span.of(draft.text), settled.as_source) == ("she", "Dana Whitfield")
    assert "Dana Whitfield" in settled.evidence[0].text
