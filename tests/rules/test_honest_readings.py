"""Faithful drafts that look like mistakes. The rules must leave each alone."""

import pytest

from tests.rules.value_checks import Ruling, message
from tests.support.checks import run
from verification.evidence import Document

# A source given as text is sent on Monday, September 21, 2026.
DAYS = {
    "excluded": ("The ferry sails Monday through Saturday.", "The ferry sails every day but Sunday."),
    "habit": ("The choir sings on Friday evenings.", "The choir sings Friday nights, the town said Monday."),
    "this Sunday": ("The picnic is this Sunday.", "The picnic is Sunday, Sept. 27."),
    "evening before": ("The race is October 10. Check-in is the evening before.", "Check-in is Oct. 9."),
    "rain date": ("The race is October 10. The rain date is the following day.", "The rain date is Sunday."),
    "after a period": ("Parking is free through October 31.", "Parking will cost money beginning Nov. 1."),
    "year before": ("We had nine fires in 2025, four the year before.", "There were four fires in 2024."),
    "as of sending": ("We have 80 pledges since last night.", "The group had 80 pledges by Monday."),
    "holiday": ("The rink opens October 3. It closes on New Year's Day.", "The rink closes Jan. 1."),
    "year end": ("The grant began May 4. It expires at the end of the year.", "The grant expires Dec. 31."),
    "start and length": ("The play (two hours) starts at 7:00PM.", "The play should end around 9 p.m."),
    "spoken minutes": ("The bus comes at ten past six in the morning.", "The bus comes at 6:10 a.m."),
    "count, not hour": ("Four of five raids were after dark.", "Five raids came, all but one at night."),
    "period": ("Notices went out September 1. Owners have 30 days.", "Owners have until Oct. 1."),
    "week unknown": ("We merge November 8. Our last sale is the Sunday before.", "The last sale is Nov. 1."),
    "two months": ("June rain helped, then we got no rain in July.", "No rain fell in July."),
    "not speech": ("If tests pass we lift the advisory tomorrow.", "The advisory could end Tuesday."),
    "bare correction": ("Gates shut at 5:00PM. Sorry: 4, not 5.", "Gates shut at 4 p.m."),
    "last day": ("The kiosk closes for good on October 1.", "The kiosk's last day is Sept. 30."),
    "range inside": ("It runs October 2-4. Fireworks close the final night.", "Fireworks close it Sunday."),
    "second day": ("The two-day fair opens October 2.", "The fair runs Oct. 2-3."),
    "weekend": ("The road is closed the weekend of October 3.", "The road is closed Oct. 3-4."),
    "weekdays": ("It opens weekdays and Saturdays.", "It opens Monday through Friday, and Saturdays."),
    "closed days": ("The shop is open Wednesday to Sunday.", "The shop is closed Mondays and Tuesdays."),
    "small hours": ("The fire began last night at 1:30 AM.", "The fire began early Monday."),
    "fiscal year": ("The fee starts in FY2028, which begins July 1.", "The fee starts in July 2027."),
    "next spring": ("Work starts this fall and ends next spring.", "Work ends in 2027."),
    "anniversary": ("The mill, opened in 1926, turns 100 in November.", "The mill turns 100 this year."),
    "term": ("Ames was elected in 2024 to a four-year term.", "Ames's term ends in 2028."),
    "doors": ("The show is at 8:00PM. Doors open an hour earlier.", "Doors open at 7 p.m."),
    "half hour": ("The show is at 8:00PM. Doors open half an hour before.", "Doors open at 7:30 p.m."),
    "deadline minute": ("Entries close at 11:59 PM on October 2.", "Entries close at midnight Oct. 2."),
    "military": ("It docks at approximately 1100. Tours start at 2:00PM.", "It docks about 11 a.m."),
    "time zone": ("The launch is at 1:00 PM EDT.", "The launch is at 10 a.m. Pacific time."),
    "extended": ("We close at 6:00PM but will stay open two hours longer.", "It will stay open until 8 p.m."),
    "month of a week": ("The pool shut three weeks ago. It reopens in October.", "The pool shut in August."),
}

LETTER = message(
    "Dear friends,\n\nA choir is the people who keep turning up.\n\nNora Quill, President",
    sender="Mary Star Chapel <office@marystarchapel.example>",
)
PASSED_ON = message(
    "Dear parents,\n\nWe will not close the annex this year.\n\nSincerely,\nNora Quill\nSuperintendent",
    sender="Tom Reyes <treyes@schools.example>",
)
RELEASE = Document(
    "release.txt",
    """FOR IMMEDIATE RELEASE

DOVER — Harbor Works will rebuild the pier at 90 Canal Street. Harbor Works admits no fault.

"The town paid for a pier and got a plank. A promise is a debt," said Mayor Nora Quill.

"People walked up and said oh my word and signed," said founder Beatrix Lund.""",
)
OWNER = message(
    "I'm president of the Dover Traders Association and I've had my shoe store here for years.",
    sender="Tom Reyes <tom@shoes.example>",
)
RIDER = Document("notes.txt", "Call with Saul Pike, member. Not bitter, will take the shuttle.")
SHUTTLE = message(
    "We will run a shuttle on market mornings for neighbors who cannot drive.",
    sender="Nora Quill <nquill@chapel.example>",
)
WORDS = {
    "signer": ('"A choir is the people who keep turning up," Quill wrote.', [LETTER]),
    "letter passed on": ('"We will not close the annex this year," Quill wrote.', [PASSED_ON]),
    "side clause": (
        "Pike said he isn't bitter and will take the shuttle that will run on market mornings for neighbors "
        "who cannot drive.",
        [RIDER, SHUTTLE],
    ),
    "new sentence": (
        '"A promise is a debt," Quill said. Dover, Quill said, "paid for a pier and got a plank."',
        [RELEASE],
    ),
    "inner quotation": ("\"People walked up and said, 'Oh my word,' and signed,\" Lund said.", [RELEASE]),
    "rare occupation": ("Gallerist Beatrix Lund said people signed.", [RELEASE]),
    "second role": ("Shoe store owner Tom Reyes has been in Dover for years.", [OWNER]),
    "own address": ("The firm, whose pier is at 90 Canal St., admits no fault.", [RELEASE]),
}


@pytest.mark.parametrize(("source", "draft"), DAYS.values(), ids=DAYS)
def test_a_date_or_time_that_follows_from_the_source_is_not_held(source, draft):
    assert Ruling(draft, source).reasons == []


@pytest.mark.parametrize(("draft", "sources"), WORDS.values(), ids=WORDS)
def test_a_fair_name_or_attribution_is_not_held(draft, sources):
    assert [entry.reason for entry in run(draft, *sources).blockers] == []


def test_tomorrow_in_jottings_counts_from_their_heading():
    notes = Document(
        "notes.txt",
        "Tues 9/22, town hall, Ames\nwages for the road crew go out tomorrow\nboard meets Friday",
    )
    release = "The town's payroll computer failed over the weekend."
    ruling = Ruling(f"{release} The road crew's wages go out Wednesday, Ames said.", notes, release)
    assert ruling.reasons == []
    assert ruling.accounts_for("Wednesday")


@pytest.mark.parametrize(
    ("source", "draft", "working"),
    [
        (
            "Bids are due January 19, 2027.",
            "Bids are due Jan. 19 next year.",
            "January 19, 2027 is next year.",
        ),
        (*DAYS["year before"], "The source's “the year before” is 2024."),
        (*DAYS["evening before"], "The source's “the evening before” is Friday, October 9, 2026."),
        (
            "The mill shut in 2018.",
            "The mill shut eight years ago.",
            "From 2018 to September 21, 2026 is eight years.",
        ),
    ],
)
def test_the_judge_is_shown_how_a_relative_date_was_reached(source, draft, working):
    assert working in Ruling(draft, source).working


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        (DAYS["evening before"][0], "The race is Oct. 17."),
        (DAYS["after a period"][0], "Parking is free through Nov. 1."),
        ("The ferry sails every day but Monday.", "The ferry sails every day but Sunday."),
    ],
)
def test_a_slip_beside_an_honest_reading_is_still_held(source, draft):
    assert Ruling(draft, source).held


def test_a_space_lost_in_the_source_is_no_misspelling():
    source = "The grant gives $4 million to the Port of Marrowdenefor dredging."
    assert run("The Port of Marrowdene will get $4 million.", source).status == "passed"
