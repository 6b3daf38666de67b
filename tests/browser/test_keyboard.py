import pytest
from playwright.sync_api import expect

from tests.conftest import FLAWED

pytestmark = pytest.mark.browser


def test_three_different_blockers_are_cleared_in_twelve_keys_without_a_page_load(page, story):
    page.goto(story(f"{FLAWED}\nThe building has 37 skylights.\n"))
    loads, keys = [], []
    page.on("load", loads.append)
    card = page.locator("#card")

    def press(*pressed):
        keys.extend(pressed)
        for key in pressed:
            page.keyboard.press(key)

    expect(card).to_contain_text("The source says otherwise")
    press("a")
    expect(card).to_contain_text("Misquotation")
    press("e", "ControlOrMeta+a")
    page.keyboard.type('"We kept every book dry," said Nora Vance, the head librarian.')
    press("Enter")
    expect(card).to_contain_text("Needs a source")
    press("t", "2")
    page.keyboard.type("I counted them myself.")
    press("Enter")
    expect(page.locator("#gate")).to_contain_text("Ready to release")
    press("g", "Enter")

    expect(page.locator("#state")).to_have_text("Released")
    expect(page.locator(".copy")).to_contain_text("$410,000")
    expect(page.locator(".claims")).to_contain_text("Cleared by editor")
    assert len(keys) <= 12
    assert not loads


def test_keys_move_undo_and_explain_themselves(page, story):
    url = story(FLAWED.replace("Library will reopen\n", "Library will reopen at last\n"))
    page.goto("/?q=at+last")
    page.keyboard.type("j\n")
    page.wait_for_url(f"**{url}")
    card = page.locator("#card")
    page.keyboard.type("jjj")  # faster than the page answers
    expect(page.locator("#page[aria-busy]")).to_have_count(0)
    expect(card).to_contain_text("2 of 2")
    page.keyboard.press("a")
    expect(page.locator(".copy")).to_contain_text("every book dry")
    page.keyboard.press("u")
    expect(page.locator(".copy")).to_contain_text("every book safe")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Accept the suggested fix")


def test_back_shows_the_whole_page_at_the_same_claim(page, story):
    page.goto(story())
    page.keyboard.press("j")
    expect(page.locator("#card")).to_contain_text("2 of 2")
    page.keyboard.press("o")
    expect(page.locator(".document mark")).to_contain_text("every book dry")
    page.go_back()
    expect(page.locator(".masthead")).to_be_visible()
    expect(page.locator("#card")).to_contain_text("2 of 2")


def test_a_reason_typed_before_the_ground_is_kept_and_chooses_none(page, story):
    page.goto(story())
    page.keyboard.press("t")
    page.keyboard.type("Asked her 2 times")
    expect(page.get_by_label("Reason")).to_have_value("Asked her 2 times")
    expect(page.locator("[name=ground]:checked")).to_have_count(0)
    page.keyboard.press("Enter")  # the browser asks for the ground
    page.keyboard.press("2")
    page.keyboard.press("Enter")
    expect(page.locator(".claims")).to_contain_text("Cleared by editor")
