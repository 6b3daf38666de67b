import pytest

from tests.rules.value_checks import WEDNESDAY, Ruling, message
from verification.evidence import Document
from verification.ledger import Verdict

RELEASE = (
    "The food drive collected 800 boxes for 65 families. "
    "A thank-you supper will be held October 9 at 6:00 PM. Tickets cost $20."
)
BOXES = "The food drive collected {} boxes."
SUPPER = "The supper will be held {}."

# The follow-up, the draft, its old value and its new one.
CORRECTIONS = [
    ("Correction: we collected 80 boxes, not 800.", BOXES, "800", "80"),
    ("It's 80, not 800. Sorry!", BOXES, "800", "80"),
    ("Our release incorrectly said 800 boxes. The right number is 80.", BOXES, "800", "80"),
    ("The 800 was a typo. We collected 80 boxes.", BOXES, "800", "80"),
    ("Where it says 800 boxes it should read 80.", BOXES, "800", "80"),
    ("We have 740 boxes. My first figure of 800 counted one van twice.", BOXES, "800", "740"),
    ("I gave you the wrong total. We collected 740 boxes.", BOXES, "800", "740"),
    ("Please use 740 boxes instead of 800.", BOXES, "800", "740"),
    ("After a second count, the food drive collected 740 boxes.", BOXES, "800", "740"),
    ("The count has been revised from 800 to 740 boxes.", BOXES, "800", "740"),
    ("I sent you last year's sheet. Current count of boxes is 740. The rest is right.", BOXES, "800", "740"),
    ("The supper has been moved from October 9 to October 16.", SUPPER, "Oct. 9", "Oct. 16"),
    ("The supper is postponed until October 16.", SUPPER, "Oct. 9", "Oct. 16"),
    ("The hall is booked, so the supper got pushed a week, to the 16th.", SUPPER, "Oct. 9", "Oct. 16"),
    ("The supper is now October 16. Same time.", SUPPER, "Oct. 9", "Oct. 16"),
    ("The supper will start at 7 PM rather than 6.", SUPPER, "at 6 p.m", "at 7 p.m"),
    ("Oops, tickets are actually $25.", "Tickets cost {}.", "$20", "$25"),
]


@pytest.mark.parametrize(("follow_up", "draft", "old", "new"), CORRECTIONS)
def test_a_later_correction_wins(follow_up, draft, old, new):
    sources = RELEASE, message(follow_up, WEDNESDAY)
    held = Ruling(draft.format(old), *sources)
    assert [objection.decided_by for objection in held.objections] == ["rule:correction"]
    assert held.fixed == draft.format(new)
    assert Ruling(draft.format(new), *sources).reasons == []


@pytest.mark.parametrize("follow_up", [correction[0] for correction in CORRECTIONS])
def test_a_correction_leaves_other_values_alone(follow_up):
    assert Ruling("The drive helped 65 families.", RELEASE, message(follow_up, WEDNESDAY)).reasons == []


@pytest.mark.parametrize(
    "draft",
    [
        "The drive collected 80 boxes, not the 800 first reported.",
        "Organizers initially said the drive collected 800 boxes.",
    ],
)
def test_the_old_value_may_be_reported_as_the_old_one(draft):
    assert Ruling(draft, RELEASE, message(CORRECTIONS[0][0], WEDNESDAY)).reasons == []


def test_a_corrected_value_is_held_inside_a_quotation():
    ruling = Ruling(
        '"The food drive collected 800 boxes," she said.', RELEASE, message(CORRECTIONS[0][0], WEDNESDAY)
    )
    assert ruling.held == ["800"]
    assert ruling.objections[0].fix is None


def test_a_value_that_the_correction_confirms_passes():
    follow_up = message("Correction: the supper is at 7 PM. The date is still October 9.", WEDNESDAY)
    assert Ruling("The supper will be held Oct. 9.", RELEASE, follow_up).reasons == []


def test_an_update_on_progress_replaces_nothing():
    first = "At its peak the outage affected 9,400 customers."
    update = message("UPDATE: The remaining 1,200 customers will have power soon.", WEDNESDAY)
    assert Ruling("The outage affected 9,400 customers at its peak.", first, update).reasons == []


def test_a_correction_to_another_story_replaces_nothing():
    other = message("Correction: the choir has 80 singers, not 800.", WEDNESDAY, "sing@choir.example")
    assert Ruling(BOXES.format(800), RELEASE, other).reasons == []


def test_a_second_correction_may_restore_the_first_value():
    first = message("Correction: we collected 80 boxes, not 800.", WEDNESDAY)
    second = message("Correction again: the drive collected 800 boxes after all.", "2026-09-24T09:00-04:00")
    assert Ruling(BOXES.format(800), RELEASE, first, second).reasons == []


def test_a_change_in_the_world_is_no_correction():
    source = "The council changed the fine from $40 to $60."
    assert Ruling("The fine was $40 until now.", source).reasons == []


def test_a_value_from_a_superseded_source_is_held():
    sources = message(RELEASE, superseded=True), message(BOXES.format(740), WEDNESDAY)
    assert "rule:correction" in [entry.decided_by for entry in Ruling(BOXES.format(800), *sources).objections]


POLICE = message("The fire displaced 14 residents of the Elm Street building.", sender="police@town.example")
CHARITY = message("The fire displaced 22 residents of the Elm Street building.", sender="aid@relief.example")


def test_sources_that_disagree_are_both_shown():
    (objection,) = Ruling("The Elm Street fire displaced 14 residents.", POLICE, CHARITY).objections
    assert objection.verdict is Verdict.CONFLICTING
    assert [excerpt.text for excerpt in objection.evidence] == [POLICE.text, CHARITY.text]


def test_a_draft_that_prints_both_passes():
    draft = "Police said the Elm Street fire displaced 14 residents. The charity put it at 22."
    assert Ruling(draft, POLICE, CHARITY).reasons == []


def test_figures_for_different_years_do_not_disagree():
    one = message("In 2024 the shelter housed 300 stray dogs.", sender="a@shelter.example")
    other = message("In 2025 the shelter housed 410 stray dogs.", sender="b@county.example")
    assert Ruling("The shelter housed 410 stray dogs in 2025.", one, other).reasons == []


@pytest.mark.parametrize(
    "notes",
    [
        "Her first guess about the weather was wrong, she says. The pantry hopes for 950 boxes in spring.",
        "Choir practice has moved to the annex. The next food drive aims for 950 boxes.",
    ],
)
def test_a_stray_word_of_correction_in_undated_notes_corrects_nothing(notes):
    assert not Ruling(BOXES.format("800"), RELEASE, Document("notes.txt", notes)).objections


def test_a_labelled_correction_in_undated_notes_still_wins():
    article = f"{BOXES.format('800')} Volunteers will deliver the food by van."
    notes = Document("notes.txt", "Volunteers will deliver the food by van. Correction. We have 740 boxes.")
    assert Ruling(article, RELEASE, notes).objections
