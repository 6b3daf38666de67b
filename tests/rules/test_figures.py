import pytest

from tests.rules.value_checks import Ruling, message, table
from verification.ledger import Verdict

# Source, draft, and the figure that must be accounted for.
FAITHFUL = {
    "number word": ("The shelter took in 7 dogs.", "The shelter took in seven dogs.", "seven"),
    "long number words": (
        "Two hundred and forty-five runners finished.",
        "In all, 245 runners finished.",
        "245",
    ),
    "magnitude": ("The pier will cost $3,400,000.", "The pier will cost $3.4 million.", "$3.4"),
    "short magnitude": ("The pier will cost £3.4m.", "The pier will cost £3.4 million.", "£3.4"),
    "thousands as K": ("Grant is $250K for the pier.", "The pier won a $250,000 grant.", "$250,000"),
    "half a million": ("The pier drew 500,000 visitors.", "The pier drew half a million visitors.", "half"),
    "nearly rounds up": ("We counted 2,910 geese.", "Volunteers counted nearly 3,000 geese.", "3,000"),
    "more than rounds down": (
        "We counted 3,140 geese.",
        "Volunteers counted more than 3,000 geese.",
        "3,000",
    ),
    "about": ("The trail drew 243 cyclists.", "The trail drew about 250 cyclists.", "250"),
    "dropped decimals": ("Rents rose 6.2 percent.", "Rents rose 6%.", "6%"),
    "fraction": ("25% of pupils walk to school.", "A quarter of pupils walk to school.", "quarter"),
    "hedged fraction": ("64% of pupils walk.", "Nearly two-thirds of pupils walk.", "two-thirds"),
    "ratio": ("20 percent of pupils walk.", "One in five pupils walk.", "One in five"),
    "dozen": ("The council heard 24 speakers.", "The council heard two dozen speakers.", "dozen"),
    "dozens": ("The council heard 58 speakers.", "The council heard dozens of speakers.", "dozens"),
    "decade": ("The mill has been shut for 10 years.", "The mill has been shut for a decade.", "decade"),
    "months as years": ("Dredging takes 18 months.", "Dredging takes a year and a half.", "year and"),
    "minutes as hours": ("The hearing lasted 150 minutes.", "The hearing lasted 2 1/2 hours.", "2 1/2"),
    "metric": ("The trail is 16 kilometres long.", "The trail is about 10 miles long.", "10 miles"),
    "celsius": ("The high was 30°C.", "The high was 86 degrees Fahrenheit.", "86"),
    "cents": ("The fare rises by $0.25.", "The fare rises by 25 cents.", "25 cents"),
    "address": ("The shop is at 31 3rd Avenue.", "The shop is at 31 Third Ave.", "Third"),
    "ordinal": ("It is our 12th annual fair.", "It is the twelfth annual fair.", "twelfth"),
    "range with one scale": ("Repairs cost $5,000,000 to $7,000,000.", "Repairs cost $5-7 million.", "$5"),
    "age": ("Ines Marsh, age 34, runs the farm.", "Ines Marsh, a 34-year-old, runs the farm.", "34"),
    "sum": ("The block has 30 studios and 15 lofts.", "The block has 45 apartments.", "45"),
    "difference": ("Staff fell from 212 to 187.", "The staff shrank by 25.", "25"),
    "margin": ("Orr took 4,410 votes and Lee took 4,295 votes.", "Orr beat Lee by 115 votes.", "115"),
    "share": ("Of 480 flats, 120 are empty.", "A quarter of the flats are empty.", "quarter"),
    "vote share": ("The levy got 600 yes votes and 400 no votes.", "The levy won 60% of votes.", "60%"),
    "percent change": ("Visits rose from 5,000 to 5,600.", "Visits rose 12%.", "12%"),
    "points": ("Turnout rose from 41% to 44%.", "Turnout rose 3 percentage points.", "3 percentage"),
    "doubled": ("Thefts went from 40 to 83.", "Thefts more than doubled.", "doubled"),
    "remainder": ("The state pays 70% of the cost.", "The town pays the remaining 30% of the cost.", "30%"),
    "yearly from monthly": ("The fee is $15 a month.", "The fee comes to $180 a year.", "$180"),
    "product": ("We bought 12 buses at $500,000 each.", "The buses cost $6 million.", "$6"),
    "others": ("The suit was filed by 19 tenants.", "Ames and 18 other tenants filed the suit.", "18"),
    "years between": ("She taught from 1971 until 2004.", "She taught for 33 years.", "33"),
    "age of a building": ("The depot was built in 1926.", "The depot is 100 years old.", "100"),
    "length of an event": ("The forum runs 6:00 PM to 8:00 PM.", "The two-hour forum is free.", "two-hour"),
    "same bound": ("Applicants must be 18 or older.", "Applicants must be at least 18.", "18"),
    "bound by exclusion": ("Nobody under 16 may volunteer.", "Volunteers must be at least 16.", "16"),
    "top of a range": ("Expect 4 to 8 inches of snow.", "Up to 8 inches of snow is expected.", "8 inches"),
    "over as during": ("The plan runs for 5 years.", "The plan unfolds over five years.", "five"),
    "count like a year": ("The clinic saw 2015 patients.", "The clinic saw 2,015 patients.", "2,015"),
    "score": ("Final: Elm Park 3, Dover 1.", "Elm Park beat Dover 3-1.", "3"),
    "tokenised": ("the fine was $ 4,500 for dumping .", "The fine for dumping was $4,500.", "$4,500"),
    "unit left unsaid": ("Waits average 9 minutes, not 6.", "Waits average nine minutes.", "nine"),
}

# Source, draft, and the words held.
UNFAITHFUL = {
    "changed": ("The farm keeps 46 goats.", "The farm keeps 64 goats.", "64"),
    "changed word": ("The fire damaged five homes.", "The fire damaged six homes.", "six"),
    "substring": ("The hall seats 180 people.", "The hall seats 80 people.", "80"),
    "magnitude": ("The pier will cost $3,400,000.", "The pier will cost $34 million.", "$34 million"),
    "substring beside another figure": (
        "The balloon rose to 1,400 feet and landed 900 feet from the barn.",
        "The balloon rose to 400 feet.",
        "400 feet",
    ),
    "billion": ("The pier will cost $3.4 million.", "The pier will cost $3.4 billion.", "$3.4 billion"),
    "absent": ("The pier will be rebuilt.", "The pier will be rebuilt for $9 million.", "$9 million"),
    "wrong thing": (
        "The tower has 300 flats, of which 45 are affordable.",
        "The tower has 300 affordable flats.",
        "300",
    ),
    "wrong price": ("Adults pay $14 and children pay $6.", "Children pay $14.", "$14"),
    "unit": (
        "The spill covered 12 acres of marsh.",
        "The spill covered 12 square miles of marsh.",
        "12 square miles",
    ),
    "time unit": ("He was jailed for 18 months.", "He was jailed for 18 years.", "18 years"),
    "unit for a noun": ("The detour is 3 blocks long.", "The detour is 3 miles long.", "3 miles"),
    "currency": ("The painting sold for £40,000.", "The painting sold for $40,000.", "$40,000"),
    "yearly as total": (
        "The lease costs $2 million a year.",
        "The lease costs $2 million in total.",
        "$2 million",
    ),
    "monthly as yearly": ("The monthly fee is $40.", "The fee is $40 a year.", "$40"),
    "points as percent": ("The tax rate goes from 6% to 9%.", "The tax rate is up 3%.", "3%"),
    "percent as points": (
        "Turnout rose 4 percent.",
        "Turnout rose 4 percentage points.",
        "4 percentage points",
    ),
    "direction": ("Burglaries fell 9% last year.", "Burglaries rose 9% last year.", "9%"),
    "derived direction": ("Visits went from 5,000 to 4,500.", "Visits rose 10%.", "10%"),
    "ceiling as floor": (
        "Grants of up to $900 are offered.",
        "Grants of at least $900 are offered.",
        "at least $900",
    ),
    "trailing bound": ("Riders 65 and older go free.", "Riders 65 and younger go free.", "65"),
    "cap as floor": ("The maximum fine is $500.", "The fine is at least $500.", "at least $500"),
    "nearly rounds down": (
        "We counted 3,140 geese.",
        "Volunteers counted nearly 3,000 geese.",
        "nearly 3,000",
    ),
    "more than rounds up": (
        "We counted 2,910 geese.",
        "Volunteers counted more than 3,000 geese.",
        "more than 3,000",
    ),
    "nearly for more than": ("More than 400 people marched.", "Nearly 400 people marched.", "Nearly 400"),
    "wrong fraction": ("25% of pupils walk to school.", "Half of pupils walk to school.", "Half"),
    "wrong sum": ("The block has 30 studios and 15 lofts.", "The block has 55 apartments.", "55"),
    "wrong percent change": (
        "Visits rose from 5,000 to 5,600.",
        "Visits rose 20%, from 5,000 to 5,600.",
        "20%",
    ),
    "not doubled": ("Thefts doubled in the park.", "Thefts tripled in the park.", "tripled"),
    "house number": ("The shop is at 31 Mill Street.", "The shop is at 13 Mill St.", "13"),
    "route": ("Crews will repave Route 9 in town.", "Crews will repave Route 6 in town.", "6"),
    "ordinal": ("It is our 12th annual fair.", "It is the 15th annual fair.", "15th"),
    "age": ("Ines Marsh, 34, runs the farm.", "Ines Marsh, 43, runs the farm.", "43"),
    "score": ("Elm Park beat Dover 58-54 in the final.", "Elm Park beat Dover 58-52 in the final.", "52"),
    "vote": ("The council voted 5-2 for the ban.", "The council voted 6-1 for the ban.", "6"),
}

BUDGET = table("Department|Budget ($ millions)", "Parks|4.6", "Roads|11.2", "Libraries|2.1")


@pytest.mark.parametrize(("source", "draft", "figure"), FAITHFUL.values(), ids=FAITHFUL)
def test_a_faithful_figure_is_accounted_for(source, draft, figure):
    ruling = Ruling(draft, source)
    assert ruling.reasons == []
    assert ruling.accounts_for(figure)


@pytest.mark.parametrize(("source", "draft", "figure"), UNFAITHFUL.values(), ids=UNFAITHFUL)
def test_an_unfaithful_figure_is_held(source, draft, figure):
    assert figure in Ruling(draft, source).held


@pytest.mark.parametrize(
    ("source", "draft", "read_as"),
    [
        ("We counted 2,910 geese.", "They counted nearly 3,000 geese.", "They counted 2,910 geese."),
        ("25 percent of pupils walk.", "A quarter of pupils walk.", "25 percent of pupils walk."),
        ("52% of the pupils walk.", "More than half the pupils walk.", "52% of the pupils walk."),
        ("80% of pupils walk.", "Four in five pupils walk.", "80% of pupils walk."),
        ("We heard 58 speakers.", "They heard dozens of speakers.", "They heard 58 speakers."),
        ("Dredging takes 18 months.", "Dredging takes a year and a half.", "Dredging takes 18 months."),
        ("The inquiry took 9 months.", "It was a nine-month inquiry.", "It was a nine-month inquiry."),
        ("Grants run up to $900.", "Grants are $900.", "Grants are $900."),
    ],
)
def test_the_judge_reads_the_figure_as_the_source_gives_it(source, draft, read_as):
    assert Ruling(draft, source).as_the_judge_reads == read_as


@pytest.mark.parametrize(
    ("source", "draft", "fixed"),
    [
        (
            "The pier will cost $3,400,000.",
            "The pier will cost $34 million.",
            "The pier will cost $3.4 million.",
        ),
        ("The fire damaged 5 homes.", "The fire damaged six homes.", "The fire damaged five homes."),
        (
            "Grants of up to $900 are offered.",
            "Grants of at least $900 are offered.",
            "Grants of up to $900 are offered.",
        ),
        ("Rents rose 6 percent.", "Rents rose 9%.", "Rents rose 6%."),
    ],
)
def test_the_fix_is_in_the_drafts_style(source, draft, fixed):
    assert Ruling(draft, source).fixed == fixed


def test_a_derived_figure_shows_its_working():
    ruling = Ruling("The block has 45 apartments.", "The block has 30 studios and 15 lofts.")
    assert ruling.working == "30 studios and 15 lofts make 45 in all."


def test_a_cell_takes_its_scale_from_the_heading():
    assert Ruling("Parks will get $4.6 million.", BUDGET).accounts_for("$4.6")
    assert Ruling("Parks will get $4.6 billion.", BUDGET).held == ["$4.6 billion"]


def test_a_cell_takes_its_scale_from_the_title():
    costs = table("Item|Cost", "Overtime|1,150", "Fuel|310", caption="Costs, in thousands of dollars")
    assert Ruling("Overtime costs $1.15 million.", costs).accounts_for("$1.15")


def test_a_column_adds_up():
    assert Ruling("The three departments have a combined budget of $17.9 million.", BUDGET).accounts_for(
        "$17.9"
    )


def test_a_figure_from_another_row_is_held():
    assert Ruling("Parks will get $11.2 million.", BUDGET).fixed == "Parks will get $4.6 million."


def test_two_figures_that_changed_places_are_held():
    source = "The grant gives $80,000 to the library and $30,000 to the museum."
    assert Ruling("The grant gives the library $30,000 and the museum $80,000.", source).objections


def test_the_evidence_is_the_passage_about_the_claim_not_any_equal_number():
    source = "The lot has 40 spaces.\n\nThe choir has 40 singers."
    (settled,) = Ruling("Forty singers are in the choir.", source).settled
    assert settled.evidence[0].text == "The choir has 40 singers."


def test_numbers_from_unrelated_sentences_add_up_to_nothing():
    source = "The farm keeps 46 goats.\n\nOur car park has 50 spaces.\n\nThe gift shop sells 14 cheeses."
    assert Ruling("The farm keeps 64 goats.", source).held == ["64"]


def test_an_unrelated_source_changes_no_verdict():
    source, draft = "The farm on Mill Lane keeps 46 goats.", "The farm on Mill Lane keeps 64 goats."
    other = message("The orchestra has 64 players.", sender="band@music.example")
    assert Ruling(draft, other, source).reasons == Ruling(draft, source).reasons != []


def test_an_absent_figure_is_unsupported_and_shows_the_nearest_passage():
    (objection,) = Ruling("The pier will be rebuilt for $9 million.", "The pier will be rebuilt.").objections
    assert objection.verdict is Verdict.UNSUPPORTED
    assert objection.evidence[0].text == "The pier will be rebuilt."


def test_a_count_that_the_writer_made_is_left_to_the_judge():
    ruling = Ruling("Three branches will close.", "The Elm, Oak and Ash branches will close.")
    assert ruling.objections == ruling.settled == []


def test_a_figure_in_a_quotation_is_left_to_the_quotation_rule():
    assert Ruling('"We keep 64 goats," she said.', "We keep 46 goats.").objections == []


def test_the_strict_policy_holds_a_rounded_figure():
    ruling = Ruling("They counted nearly 3,000 geese.", "We counted 2,910 geese.", strict=True)
    assert ruling.fixed == "They counted 2,910 geese."


@pytest.mark.parametrize(
    ("source", "draft", "figure"),
    [
        ("He was given 63 months in prison.", "He was given five years and three months in prison.", "three"),
        ("The rate goes from $1.12 to $1.18.", "The rate would rise 6 cents, to $1.18.", "6 cents"),
        ("The van cost forty grand.", "The van cost $40,000.", "$40,000"),
        ("The hall cost one point two million dollars.", "The hall cost $1.2 million.", "$1.2"),
        ("It cost $38,000. I borrowed 30 and saved the rest.", "She borrowed $30,000.", "$30,000"),
        ("The bill goes from $4,610 to $4,790.", "The bill would rise $180 a year, or $15 a month.", "$15"),
    ],
)
def test_spoken_and_compound_figures_are_accounted_for(source, draft, figure):
    ruling = Ruling(draft, source)
    assert ruling.reasons == []
    assert ruling.accounts_for(figure)


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("The motion carried, seven in favor, two opposed.", "The motion carried 8-1."),
        ("Thefts stand at 150, against 120 last year.", "Thefts stand at 150, a 35% increase."),
        ("Rent rose to $1,450 from $1,300.", "Rent rose by $1,450."),
        (
            "The budget is $48 million, up from $45 million.",
            "The budget falls to $45 million from $48 million.",
        ),
        ("The bus runs twice a week.", "The bus runs twice a day."),
        ("We had 45 people at the rally.", "Hundreds of people were at the rally."),
    ],
)
def test_a_figure_in_the_wrong_role_is_held(source, draft):
    assert Ruling(draft, source).objections


def test_a_noun_shared_by_two_figures_misplaces_neither():
    source = "I usually hire 18 pickers and this year it will be six."
    assert Ruling("He plans to hire six pickers.", source).reasons == []


@pytest.mark.parametrize(
    ("source", "draft", "working"),
    [
        (
            "The roof will cost $415,000.\n\nA bequest gave $120,000.\n\nThe raffle made $36,500.",
            "The roof will cost $415,000. A bequest gave $120,000 and the raffle $36,500, leaving $258,500.",
            "$415,000 less",
        ),
        (
            "The ferry costs $2,600,000.\n\nWe asked the state for 70 percent.",
            "The ferry costs $2.6 million. The state may pay 70%. The island's share is $780,000.",
            "$2,600,000 less 70% is $780,000.",
        ),
        (
            "The levy is $6.35 per $1,000 of assessed value.",
            "The levy on a home worth $300,000 is $1,905.",
            "$6.35 per $1,000, on $300,000, is $1,905.",
        ),
        (
            "North sows 130 plots.\n\nEast sows 215 plots.\n\nWest sows 72 plots.",
            "Gardeners sow 417 plots.",
            "417",
        ),
    ],
)
def test_a_sum_that_is_unlikely_to_be_chance_shows_its_working(source, draft, working):
    ruling = Ruling(draft, source)
    assert ruling.reasons == []
    assert any(working in settled.working for settled in ruling.settled)


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("Membership reached 2,140 in May.", "Membership passed 2,000 in May."),
        ("We farm 700 acres of oats and 450 of rye.", "Rye covers 450 acres."),
        ("The ferry carried 41,300 riders.\n\nOur forecast was 35.", "The forecast was 35,000."),
        ("He will not seek a fifth term.", "He will finish his fourth term."),
        ("She was among 6 cooks who sued the diner.", "She sued the diner with five fellow cooks."),
        ("Highs: coast 84F, valley 91F, hills 77F.", "The forecast is for a high of 91."),
    ],
)
def test_a_figure_with_an_honest_reading_is_not_held(source, draft):
    assert Ruling(draft, source).reasons == []


def test_a_chance_sum_does_not_excuse_a_wrong_magnitude():
    source = "The flood did $2.7 million in damage to 10 shops."
    assert Ruling("The flood did $27 million in damage.", source).held == ["$27 million"]


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("Humidity goes from 20% to 60%.", "Humidity rises as heat hits triple digits."),
        ("She ran 11 minutes flat out and 7 minutes easy.", "She ran 18 minutes, 4 seconds in all."),
        ("The museum opens May 3 and the cafe May 8.", "The museum will open five days a week."),
    ],
)
def test_an_idiom_or_a_schedule_is_not_worked_out(source, draft):
    assert not any(settled.working for settled in Ruling(draft, source).settled)
