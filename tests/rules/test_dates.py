import pytest

from tests.rules.value_checks import MONDAY, WEDNESDAY, Ruling, message
from verification.evidence import Document

# Every source is sent on Monday, September 21, 2026.
FAITHFUL = {
    "AP month": ("The fair opens October 3rd.", "The fair opens Oct. 3.", "Oct. 3"),
    "British order": ("The fair opens on 3 October 2026.", "The fair opens Oct. 3.", "Oct. 3"),
    "slashes": ("Fair opens 10/3/26.", "The fair opens Oct. 3.", "Oct. 3"),
    "ISO": ("Fair opens 2026-10-03.", "The fair opens Saturday, Oct. 3.", "Oct. 3"),
    "day alone": ("The fair opens on the 26th.", "The fair opens Sept. 26.", "Sept. 26"),
    "range of days": ("The fair runs October 2 through October 4.", "The fair runs Oct. 2-4.", "4"),
    "British range": ("The fair runs 2-4 October.", "The fair runs from Oct. 2 to Oct. 4.", "Oct. 2"),
    "tomorrow": ("The pool closes tomorrow.", "The pool closes Tuesday.", "Tuesday"),
    "yesterday": ("The pool closed yesterday.", "The pool closed Sunday.", "Sunday"),
    "weekday of a date": ("The pool closes September 24.", "The pool closes Thursday.", "Thursday"),
    "date of a weekday": ("The pool will close this Thursday.", "The pool will close Sept. 24.", "Sept. 24"),
    "day of the message": ("The pool will close.", "The pool will close, the town said Monday.", "Monday"),
    "next year": ("The bridge reopens in 2027.", "The bridge reopens next year.", "next year"),
    "last year": ("The bridge closed last year.", "The bridge closed in 2025.", "2025"),
    "next month": ("The bridge reopens next month.", "The bridge reopens in October.", "October"),
    "month of a date": ("The bridge closed on March 4, 2025.", "The bridge closed in March 2025.", "March"),
    "years ago": ("The bridge closed six years ago.", "The bridge closed in 2020.", "2020"),
    "days later": (
        "It shut on September 14 and reopened two days later.",
        "It reopened Wednesday.",
        "Wednesday",
    ),
    "class year": ("Ames, class of '94, coaches.", "Ames, a 1994 graduate, coaches.", "1994"),
    "school year": ("Fees rise in 2026-2027.", "Fees rise in 2026-27.", "27"),
    "decade": ("The mill opened in 1887.", "The mill opened in the 1880s.", "1880s"),
    "nth weekday": ("The board meets the first Thursday of October.", "The board meets Oct. 1.", "Oct. 1"),
    "spoken time": ("We open at half past six.", "The shop opens at 6:30 a.m.", "6:30"),
    "rounded time": ("The fire began at 4:52 PM.", "The fire began shortly before 5 p.m.", "5 p.m."),
    "noon": ("Doors open at 12:00PM.", "Doors open at noon.", "noon"),
    "midnight": ("The ban starts at 12:00 AM.", "The ban starts at midnight.", "midnight"),
    "range of hours": ("The clinic runs 5:00PM–7:00PM.", "The clinic runs 5-7 p.m.", "5"),
    "range across noon": ("The clinic runs 11-1pm.", "The clinic runs from 11 a.m. to 1 p.m.", "11 a.m."),
    "24-hour clock": ("The crash was at 19:45.", "The crash was at 7:45 p.m.", "7:45"),
    "police time": ("The crash was at 2130 hours.", "The crash was at 9:30 p.m.", "9:30"),
    "British time": ("The show starts at 7.30pm.", "The show starts at 7:30 p.m.", "7:30"),
    "bare hours": ("Open house is 10 to 2 at the barn.", "The open house is 10 a.m. to 2 p.m.", "2 p.m."),
}

UNFAITHFUL = {
    "day": ("The fair opens October 3.", "The fair opens Oct. 13.", "Oct. 13"),
    "month": ("The fair opens October 3.", "The fair opens Nov. 3.", "Nov. 3"),
    "month alone": ("The bridge reopens in March.", "The bridge reopens in June.", "June"),
    "year": ("The depot was built in 1926.", "The depot was built in 1962.", "1962"),
    "year of a date": ("He was born May 2, 1941.", "He was born May 2, 1944.", "May 2, 1944"),
    "end of a range": ("The fair runs October 2-4.", "The fair runs Oct. 2-5.", "5"),
    "absent": ("The fair will open soon.", "The fair will open Oct. 13.", "Oct. 13"),
    "wrong thing": (
        "Applications open April 6. The deadline to apply is May 4.",
        "Applications open May 4.",
        "May 4",
    ),
    "weekday against date": ("The fair opens October 3.", "The fair opens Friday, Oct. 3.", "Friday, Oct. 3"),
    "weekday for a date": ("The pool closes September 24.", "The pool closes Friday.", "Friday"),
    "tomorrow": ("The pool will close tomorrow.", "The pool will close Monday.", "Monday"),
    "day of the message": ("The pool will close.", "The pool will close, the town said Friday.", "Friday"),
    "said on a day to come": (
        "The pool will close on September 25.",
        "The town announced the plan Friday.",
        "Friday",
    ),
    "recurring day": ("The market is open Saturdays.", "The market is open Sundays.", "Sundays"),
    "next year": ("The old bridge reopens in 2029.", "The old bridge reopens next year.", "next year"),
    "season": ("The bridge reopens in spring 2027.", "The bridge reopens in fall 2027.", "fall 2027"),
    "hour": ("The hearing starts at 6:30 PM.", "The hearing starts at 7:30 p.m.", "7:30 p.m."),
    "half of the day": ("The hearing starts at 9:00 AM.", "The hearing starts at 9 p.m.", "9 p.m."),
    "noon for midnight": ("The ban starts at midnight.", "The ban starts at noon.", "noon"),
    "end of hours": ("The clinic runs 5:00PM–7:00PM.", "The clinic runs 5-8 p.m.", "8 p.m."),
    "time of another thing": (
        "Doors open at 6 PM and the concert starts at 8 PM.",
        "The concert starts at 6 p.m.",
        "6 p.m.",
    ),
}


@pytest.mark.parametrize(("source", "draft", "words"), FAITHFUL.values(), ids=FAITHFUL)
def test_a_faithful_date_or_time_is_accounted_for(source, draft, words):
    ruling = Ruling(draft, source)
    assert ruling.reasons == []
    assert ruling.accounts_for(words)


@pytest.mark.parametrize(("source", "draft", "words"), UNFAITHFUL.values(), ids=UNFAITHFUL)
def test_an_unfaithful_date_or_time_is_held(source, draft, words):
    assert words in Ruling(draft, source).held


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("The fair runs October 2-4.", "The fair is open Saturday."),
        ("The pool is closed this weekend.", "The pool is closed Sunday."),
        ("The mayor may march.", "April Dunn said the mayor may march."),
        ("She joined twelfth.", "She was the 12th."),
    ],
)
def test_what_no_rule_can_decide_is_not_held(source, draft):
    assert Ruling(draft, source).reasons == []


@pytest.mark.parametrize(
    ("source", "draft", "read_as"),
    [
        ("The pool closes tomorrow.", "The pool closes on Tuesday.", "The pool closes tomorrow."),
        ("The pool closes September 24.", "The pool closes Thursday.", "The pool closes September 24."),
        ("It runs 5:00PM–7:00PM.", "It runs 5-7 p.m.", "It runs 5-7 p.m."),
        ("It opens at 12:00 PM.", "It opens at noon.", "It opens at 12:00 PM."),
        ("It reopens in 2027.", "It reopens next year.", "It reopens in 2027."),
    ],
)
def test_the_judge_reads_the_date_as_the_source_gives_it(source, draft, read_as):
    assert Ruling(draft, source).as_the_judge_reads == read_as


@pytest.mark.parametrize(
    ("source", "draft", "fixed"),
    [
        ("The fair opens October 3.", "The fair opens Oct. 13.", "The fair opens Oct. 3."),
        ("The fair opens October 3.", "The fair opens Friday, Oct. 3.", "The fair opens Saturday, Oct. 3."),
        (
            "The town today said work begins March 16.",
            "The town said work begins March 18.",
            "The town said work begins March 16.",
        ),
        ("The hearing starts at 12:00 PM.", "The hearing starts at 2 p.m.", "The hearing starts at noon."),
    ],
)
def test_the_fix_is_in_the_drafts_style(source, draft, fixed):
    assert Ruling(draft, source).fixed == fixed


def test_the_day_of_a_message_is_shown_as_working():
    ruling = Ruling("The pool will close, the town said Monday.", "The pool will close.")
    assert ruling.working == "The message was sent on Monday, September 21, 2026."


def test_today_in_a_forwarded_message_is_the_day_it_was_first_sent():
    sources = message("Passing this on.", WEDNESDAY), message("The pool closed today.", MONDAY)
    assert Ruling("The pool closed Monday.", *sources).reasons == []
    assert Ruling("The pool closed Wednesday.", *sources).held == ["Wednesday"]


def test_relative_days_count_from_the_newsrooms_time_zone():
    late = message("The pool closed today.", "2026-09-22T02:00+00:00")
    assert Ruling("The pool closed Monday.", late, time_zone="America/Chicago").reasons == []
    assert Ruling("The pool closed Monday.", late).held == ["Monday"]


def test_an_undated_source_cannot_make_a_weekday_wrong():
    assert (
        Ruling("The pool closed Friday.", Document("notes.txt", "The pool closed yesterday.")).reasons == []
    )


def test_notes_headed_with_a_day_are_dated_by_it():
    notes = Document("notes.txt", "Calls, Sept. 22\n\nAmes says the pool will close tomorrow.")
    assert Ruling(
        "Ames said the pool will close Wednesday.", notes, "Ames said the pool will close."
    ).accounts_for("Wednesday")
