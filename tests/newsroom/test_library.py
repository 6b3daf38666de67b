import pytest

from newsroom import actions, library
from tests.conftest import FAITHFUL, RELEASE
from tests.newsroom.helpers import note


@pytest.fixture
def shelf(reporter, work):
    texts = [
        RELEASE,
        "The ferry to Gull Island adds a late boat.",
        "The island ferry is repairing its boats.",
    ]
    sources = actions.add_to_library(reporter, [note(text) for text in texts])
    work()
    return sources


def found(user, query, **options):
    return [hit.source for hit in library.search(user, query, **options)]


def test_search_needs_every_word_in_any_form_and_lists_the_newest_first(shelf, other_reporter):
    assert found(other_reporter, "FERRY boat") == [shelf[2], shelf[1]]
    assert found(other_reporter, "ferry repairs") == [shelf[2]]


def test_search_finds_a_phrase_and_says_where(shelf, editor):
    (hit,) = library.search(editor, "“gull island”")
    assert hit.document.text[hit.start : hit.end] == "Gull Island"


def test_search_pages(shelf, editor):
    (first,) = library.search(editor, "ferry", limit=1)
    assert found(editor, "ferry", before=first.document.pk) == [shelf[1]]


@pytest.mark.parametrize("query", ["", '"', "*", "ferry OR roof", "NEAR(ferry", "words:roof", "'; --", "\0"])
def test_nothing_typed_is_an_operator(shelf, editor, query):
    assert found(editor, query) == []


def test_hidden_matches_do_not_crowd_out_visible_ones(shelf, editor, other_reporter, work, monkeypatch):
    monkeypatch.setattr(library, "_BATCH", 2)
    actions.add_to_library(editor, [note(f"Ferry tip {n}.", off_the_record=True) for n in range(5)])
    work()
    assert found(other_reporter, "ferry") == [shelf[2], shelf[1]]


def test_a_draft_suggests_its_source_until_it_is_attached(shelf, reporter):
    article = actions.submit(reporter, FAITHFUL, "markdown")
    assert library.suggest(reporter, FAITHFUL, article=article) == [shelf[0]]
    actions.attach(reporter, article, shelf[0])
    assert library.suggest(reporter, FAITHFUL, article=article) == []


def test_an_off_the_record_source_is_not_suggested_to_others(editor, reporter, work):
    sources = actions.add_to_library(editor, [note(RELEASE, off_the_record=True)])
    work()
    assert (library.suggest(editor, FAITHFUL), library.suggest(reporter, FAITHFUL)) == (sources, [])
