from datetime import datetime

import pytest

from verification.brief import Brief
from verification.case_file import open_case
from verification.draft import parse_draft
from verification.draft.model import Format
from verification.evidence import Document, Evidence
from verification.policy import Policy
from verification.rules.corrections.lateness import Later, how_much_later
from verification.rules.corrections.updates import find_updates

CLERK = "Ida Brandt <ida@example.org>"


def message(text, day, sender=CLERK):
    return Document(f"{day}.eml", text, sender=sender, date=datetime.fromisoformat(f"2026-{day}T10:00-04:00"))


RELEASE = message(
    "The seed swap starts at 10 a.m. at Alder Hall. Growers will bring 300 seed packets.", "06-01"
)


def updates(article, *notes):
    evidence = Evidence((RELEASE, *notes))
    found = find_updates(open_case(parse_draft(article, Format.MARKDOWN), evidence, Policy(), Brief()))
    return {(update.old.text, update.new.text, update.is_stale) for update in found}


@pytest.mark.parametrize(
    ("note", "article", "old", "new"),
    [
        (
            "Growers have found more, so we will have 420 packets.",
            "Growers will bring {} seed packets.",
            "300",
            "420",
        ),
        (
            "The tables come late, so the swap starts at 11 a.m.",
            "The seed swap starts at {}",
            "10 a.m.",
            "11 a.m.",
        ),
        (
            "We will hold the swap at Birch Library.",
            "The seed swap starts at 10 a.m. at {}.",
            "Alder Hall",
            "Birch Library",
        ),
    ],
)
def test_a_follow_ups_new_detail_is_paired_with_the_one_it_replaces(note, article, old, new):
    assert updates(article.format(old), message(note, "06-02")) == {(old, new, True)}
    assert updates(article.format(new), message(note, "06-02")) == {(old, new, False)}


def test_an_earlier_message_replaces_nothing():
    earlier = message("We hope that growers will have 420 packets.", "05-28")
    assert ("300", "420", True) not in updates("Growers will bring 300 seed packets.", earlier)


def test_a_value_that_the_follow_up_repeats_still_stands():
    note = message("Growers will bring 300 packets, and last year brought 240 packets.", "06-02")
    assert not updates("Growers will bring 300 seed packets.", note)


@pytest.mark.parametrize(
    ("note", "lateness"),
    [
        (message("One more thing.", "06-02"), Later.FOLLOW_UP),
        (message("A correction follows.", "06-02", "bo@example.com"), Later.FOLLOW_UP),
        (message("We object.", "06-02", "bo@example.com"), Later.DATED),
        (Document("notes.txt", "Called the clerk."), Later.PERHAPS),
        (message("One more thing.", "05-30"), Later.NO),
        (message("Next season's plans.", "11-02"), Later.NO),
        (message("A long report. " * 100, "06-02"), Later.NO),
    ],
)
def test_only_a_short_later_message_brings_another_up_to_date(note, lateness):
    assert how_much_later(note, RELEASE) is lateness
