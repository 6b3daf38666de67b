"""Values that only the words around them show to be right or wrong."""

import pytest

from tests.rules.value_checks import WEDNESDAY, Ruling, message

CALENDAR = (
    "September 26\n\nSeed swap, 10:00 AM, Moss Barn.\n\nSeptember 27\n\nBird walk, 8:00 AM, Reed Marsh."
)

# The source, the draft, a faithful value and an unfaithful one.
PAIRS = [
    ("Of 36 wells, 9 were dry. We have 72 pumps.", "{} of the 36 wells were dry.", "A quarter", "Half"),
    (
        "Ridership rose from 2,000 in 2020 to 6,000 in 2025.",
        "Ridership has {} since 2020.",
        "tripled",
        "doubled",
    ),
    ("The permit is $40 now and $46 in May.", "The permit will go up $6, to {}.", "$46", "$40"),
    ("Delivery takes 28 days.", "Delivery takes four {}.", "weeks", "months"),
    ("The charity race is a 10K.", "The charity race covers 10 {}.", "kilometers", "miles"),
    ("The zoo has 31 keepers and 85 penguins.", "The zoo has {} keepers.", "31", "85"),
    ("The flood displaced 140 families.", "The flood displaced 140 {}.", "households", "people"),
    ("Drivers idle for 20 unpaid minutes per shift.", "Drivers idle 20 minutes a {}.", "shift", "week"),
    ("The dam burst yesterday.", "The dam burst {}.", "Sunday", "Monday"),
    (CALENDAR, "Bird walk: Meet at Reed Marsh at 8 a.m. {}.", "Sunday", "Saturday"),
]


@pytest.mark.parametrize(("source", "draft", "right", "wrong"), PAIRS)
def test_the_faithful_value_passes_and_the_other_is_held(source, draft, right, wrong):
    assert Ruling(draft.format(right), source).reasons == []
    assert Ruling(draft.format(wrong), source).reasons


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("The fair has 22 craft stalls and 18 food stalls.", "Fair: Visit 40 craft and food stalls."),
        ("The level is 30 times the limit.", "The level is 30 times over the limit."),
        ("He served 3 four-year terms as clerk.", "He served 12 years as clerk."),
        ("Each of the 40 growers gets $500.", "The growers will share $20,000."),
        ("The $900,000 bill is shared equally by 3 towns.", "Each town will pay $300,000."),
        ("The $3 million bill is split evenly with the county.", "The county's bill is $1.5 million."),
        ("Fines double from the current $75.", "Fines will rise to $150."),
        ("Nine in ten pupils passed.", "Only 10% of pupils failed."),
        ("The fair is this weekend.", "The fair is Sept. 26 and 27."),
        ("Meetings are the first Monday of each month.", "The next meeting is Oct. 5."),
    ],
)
def test_what_follows_from_the_sources_words_is_not_held(source, draft):
    assert Ruling(draft, source).reasons == []


def test_a_numbered_name_does_not_account_for_a_length_of_time():
    assert not Ruling("Repairs took three days.", "Repairs are done at Pier 3.").accounts_for("three days")


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("The clinic is open 7 days a week.", "The clinic is open seven days a week."),
        ("The clinic is open all week, for a week.", "The clinic is open seven days a week."),
        ("The shop is on 9th Street.", "The shop is on Ninth Street."),
        ("Approximately 582,000 people voted.", "About 582,000 people voted."),
        ("Prices rose .3% in May.", "Prices rose 0.3% in May."),
        ("The 2026 budget is balanced.", "This year's budget is balanced."),
        ("The vote is on October 6, 2026.", "The vote is on Oct. 6."),
        ("The post was filled after an 18-month search.", "The post was filled after a year and a half."),
    ],
)
def test_the_judge_reads_the_drafts_words_where_the_sources_add_nothing_or_do_not_fit(source, draft):
    ruling = Ruling(draft, source)
    assert ruling.settled
    assert ruling.as_the_judge_reads == draft


@pytest.mark.parametrize(
    "follow_up",
    [
        "Please send people to the Mill Annex, not the Legion Hall.",
        "We have moved the clinic to the Mill Annex.",
        "The clinic has moved from the Legion Hall to the Mill Annex.",
    ],
)
def test_a_venue_that_was_changed_is_held(follow_up):
    sources = "The flu clinic for seniors is at the Legion Hall.", message(follow_up, WEDNESDAY)
    assert Ruling("The flu clinic for seniors is at the Legion Hall.", *sources).held == ["Legion Hall"]
    assert Ruling("The flu clinic for seniors is at the Mill Annex.", *sources).held == []
    assert Ruling("The flu clinic for seniors is no longer at the Legion Hall.", *sources).held == []


@pytest.mark.parametrize(
    ("follow_up", "draft", "held"),
    [
        ("The supper has moved to 7:00 PM, same place.", "The harvest supper is at 6 p.m.", ["6 p.m."]),
        (
            "The guest count is now 90 (70 adults, 20 children), revised from 80.",
            "The harvest supper has 80 guests, including 20 children.",
            ["80"],
        ),
        ("Correction: the harvest supper costs $15.", "The harvest supper has a $4,200 budget.", []),
    ],
)
def test_a_correction_replaces_only_the_value_that_it_is_about(follow_up, draft, held):
    release = "The harvest supper is at 6:00 PM. It has 80 guests. The supper has a $4,200 budget."
    assert Ruling(draft, release, message(follow_up, WEDNESDAY)).held == held
