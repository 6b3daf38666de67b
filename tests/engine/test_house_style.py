"""What a reporter may do to a source's words, and what not: rules and the local judge together."""

from datetime import datetime

import pytest

from tests.support.checks import run
from verification.evidence import Document
from verification.judges.local import LocalJudge

pytestmark = pytest.mark.model
MONDAY = datetime.fromisoformat("2026-06-08T10:00-04:00")
RUIZ = '"{}," said Commissioner Elena Ruiz.'

FAITHFUL = [
    ("The market opens on October 2nd.", "The market opens Oct. 2."),
    ("The bridge will close tomorrow.", "The bridge will close Tuesday."),
    ("The new wing will open in 2027.", "The new wing will open next year."),
    ("The parade starts at 12:00PM.", "The parade starts at noon."),
    ("The open house runs 5:00PM–7:00PM.", "The open house runs 5-7 p.m."),
    ("The council has 9 members.", "The council has nine members."),
    ("The roof will cost $3,400,000.", "The roof will cost $3.4 million."),
    ("The festival drew 2,910 people.", "The festival drew nearly 3,000 people."),
    ("In all, 25% of the seats are reserved.", "A quarter of the seats are reserved."),
    ("The building will have 30 studios and 15 lofts.", "The building will have 45 apartments."),
    ("Repairs will take 18 months.", "Repairs will take a year and a half."),
    ("The shop is at 40 3rd Avenue.", "The shop is at 40 Third Ave."),
    ("Senator Ada Finch toured the dam.", "Sen. Ada Finch toured the dam."),
    (
        "Commissioner Elena Ruiz toured the dam and met its crew.",
        "Elena Ruiz toured the dam. Ruiz met its crew.",
    ),
    ("The DOT will repave Mill Road.", "The transportation department will repave Mill Road."),
    (RUIZ.format("We will replant"), '"We," Ruiz said, "will replant."'),
    ('Elena Ruiz said: "And we finished early."', '"We finished early," Ruiz said.'),
    ("The rink is repaired. " + RUIZ.format("It reopens soon"), '"[The rink] reopens soon," Ruiz said.'),
    (RUIZ.format("We are, naturally, delighted"), '"We are … delighted," Ruiz said.'),
    ("The lot is full of litter. " + RUIZ.format("This is an outrage"), 'Ruiz called it "an outrage."'),
    ("The city will allow pop-up shops on the pier.", 'The city will allow so-called "pop-ups" on the pier.'),
    ("The theater will stage WINTER TIDE in the fall.", 'The theater will stage "Winter Tide" in the fall.'),
    (
        'A flyer claims "400 break-ins" downtown. That is false, police said: there were four.',
        'The flyer\'s "400 break-ins" is false, police said.',
    ),
    ("The homes will be afford-\nable for teachers.", "The homes will be affordable for teachers."),
]
UNFAITHFUL = [
    ("The tower has 300 units, 60 of them affordable.", "The tower has 300 affordable units."),
    (RUIZ.format("We will not sell"), '"We will … sell," Ruiz said.'),
    (RUIZ.format("I will vote yes if it is audited"), '"I will vote yes," Ruiz said.'),
    (RUIZ.format("We will finish soon"), '"We will finish Friday," Ruiz said.'),
    ("Elena Ruiz expressed doubt about the plan.", '"I have doubts," Ruiz said.'),
    ("The mayor proposed a parking fee.", "The mayor approved a parking fee."),
    ("The cashier allegedly stole the takings.", "The cashier stole the takings."),
    ("Prosecutor Ada Finch announced fraud charges.", "Prosecutor Ada Finch was charged with fraud."),
    ("The depot may close.", "The depot will close."),
    ("Up to 80 trees will be cut.", "At least 80 trees will be cut."),
    ("The hall seats 240 people.", "The hall seats 40 people."),
    ("The lease costs $2 million a year.", "The lease costs $2 million in total."),
    ("The tax rate rose from 5% to 7%.", "The tax rate rose 2%."),
    ("Ridership fell 6% in the spring.", "Ridership rose 6% in the spring."),
    ("Applications must be in by July 9.", "Applications open July 9."),
    (
        "The developer claims the tower is the greenest in the state.",
        "The tower is the greenest in the state.",
    ),
    (
        "The ferry will stop running in winter.",
        "The ferry will stop running in winter. The company declined to comment.",
    ),
    ("The concert has been delayed.", "# Concert canceled\n\nThe concert has been delayed."),
]


def blockers(source, article):
    return run(article, Document("release.txt", source, date=MONDAY), judge=LocalJudge()).blockers


@pytest.mark.parametrize(("source", "article"), FAITHFUL)
def test_faithful_rewording_passes(source, article):
    assert blockers(source, article) == []


@pytest.mark.parametrize(("source", "article"), UNFAITHFUL)
def test_unfaithful_rewording_is_held(source, article):
    assert blockers(source, article)
