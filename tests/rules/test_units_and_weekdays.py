"""The right number in the wrong unit, and a weekday that some other date happens to fall on."""

import pytest

from tests.rules.value_checks import WEDNESDAY, Ruling, message
from verification.evidence import Document


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("Camping costs $18 per tent.", "Camping costs $18 per person."),
        ("The stall fee is $60 per table per year.", "The stall fee is $60 a year in total."),
        ("The ferry ticket is $9 each way.", "The ferry ticket is $9 per round trip."),
        ("The three grants total $90,000.", "The three grants are $90,000 each."),
        ("The tutors' pay goes from $20 a lesson to $26.", "The tutors' pay will be $26 an hour."),
        ("Festival entry is $14 per day.", "Festival entry is $14 for all three days."),
        ("The bank keeps 15 cents of the ticket fee.", "The bank keeps 15% of the ticket fee."),
    ],
)
def test_an_amount_counted_for_something_else_is_held(source, draft):
    assert Ruling(draft, source).objections


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("She won the 200-meter freestyle.", "She won the 200-yard freestyle."),
        ("Movers get one week's rent back.", "Movers get one month of rent back."),
        ("Drivers earn $900 per week before taxes.", "Drivers earn $900 a month before taxes."),
        ("Members get 14 guest passes per year.", "Members get 14 guest passes each quarter."),
    ],
)
def test_another_unit_or_period_on_the_same_number_is_an_exact_objection(source, draft):
    assert [objection.inferred for objection in Ruling(draft, source).objections] == [False]


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("Parking costs $8 per vehicle.", "Parking costs $8 a car."),
        ("The stall fee is $60 per table per year.", "The stall fee is $60 a year."),
        ("Each tent costs $18 a night.", "Camping costs $18 per tent."),
        ("The bonus is $300 for each of 25 clerks.", "The bonus is $300 for all 25 clerks."),
        ("Entry is $6 per person.", "Entry is $6 for both adults and children."),
        ("No school stands within 3 miles of the quarry.", "Schools are at least 3 miles from the quarry."),
        ("The water fee goes up $3 a month, to $44.", "The water fee will be $44 a month, up $3."),
        ("On May 6 the tank was 10 gallons short.", "The tank was low May 6, 10 gallons short."),
        ("The bakers work between midnight and four.", "The bakers work between midnight and 4 a.m."),
    ],
)
def test_the_same_value_in_other_words_is_not_held(source, draft):
    assert Ruling(draft, source).reasons == []


def test_a_long_past_date_does_not_account_for_a_bare_weekday():
    source = "The county today sued the quarry. The suit says the quarry blasted without a permit on Aug. 6."
    ruling = Ruling("The county sued the quarry Thursday, saying it blasted without a permit.", source)
    assert ruling.held == ["Thursday"]


def test_a_briefing_is_not_dated_by_a_later_email():
    notes = Document("notes.txt", "Tuesday, Sept. 22, 2026 briefing\n\nChief Oake said the dam is sound.")
    email = message("The dam road stays shut.", WEDNESDAY)
    draft = "The dam is sound, Chief Oake said at a briefing {}."
    assert Ruling(draft.format("Wednesday"), notes, email).held == ["Wednesday"]
    assert Ruling(draft.format("Tuesday"), notes, email).held == []


@pytest.mark.parametrize(("share", "held"), [("a quarter", False), ("a third", True)])
def test_a_fraction_that_follows_a_figure_is_no_rate(share, held):
    ruling = Ruling(
        f"The school has 900 pupils, {share} of them new.", "The school has 900 pupils, 25% of them new."
    )
    assert bool(ruling.objections) is held
