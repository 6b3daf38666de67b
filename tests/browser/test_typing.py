"""What a person types, drops or selects is kept, and arrives as they meant it."""

import pytest
from playwright.sync_api import expect

from tests.browser import newsroom
from tests.conftest import FAITHFUL, FLAWED, RELEASE
from tests.support.desk import wait_for

pytestmark = pytest.mark.browser


def test_live_updates_wait_for_typing_and_a_changed_claim_keeps_it(page, desk, story):
    url = story()
    page.clock.install()
    page.goto(url)
    header, reason = page.locator(".article-header"), page.get_by_label("Reason")

    def meanwhile(old, new):
        desk.call(newsroom.revise, url, old, new)
        wait_for(lambda: desk.call(newsroom.state, url.split("/")[2]) == "held")

    page.keyboard.type("t1Half")
    meanwhile("March 3", "March 3,")  # the claim's context, so it is a new claim
    page.clock.run_for(20_000)
    page.keyboard.type(" a")
    expect(header).to_contain_text("revision 1")
    page.keyboard.press("Escape")
    page.clock.run_for(7_000)
    expect(header).to_contain_text("revision 2")

    page.keyboard.type("t thought")
    meanwhile("March 3,", "March 3")
    page.keyboard.press("Enter")
    expect(header).to_contain_text("revision 3")
    expect(page.get_by_role("alert")).to_contain_text("has changed")
    expect(reason).to_have_value("Half a thought")
    expect(reason).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#notices")).to_contain_text("Cleared by you")


def test_an_edit_survives_a_lost_connection_a_logout_and_a_conflict(page, desk, story):
    url = story()
    page.goto(f"{url}edit/")
    draft, save = page.locator("[name=text]"), page.get_by_role("button", name="Save and check")
    draft.fill(FAITHFUL)

    page.route("**/revise/", lambda route: route.abort(), times=1)
    save.click()
    expect(page.get_by_role("alert")).to_contain_text("did not answer")

    cookies = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    save.click()
    expect(page.get_by_role("alert")).to_contain_text("logged out")
    page.context.add_cookies(cookies)

    desk.call(newsroom.revise, url, "March 3", "March 9")
    save.click()
    expect(page.get_by_role("alert")).to_contain_text("rita changed the draft")
    expect(draft).to_have_value(FAITHFUL)
    page.get_by_role("button", name="Save mine over theirs").click()
    expect(page.locator(".article-header")).to_contain_text("revision 3")


def test_dropped_files_add_up_keep_their_terms_and_survive_a_refusal(visit, desk):
    page = visit(desk, "rita")
    page.goto("/articles/new/")
    page.locator("[name=files]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": f"{name} {RELEASE}".encode()} for name in "ab"]
    )
    dropped = page.evaluate_handle(
        "() => { const t = new DataTransfer(); t.items.add(new File(['A quiet word.'], 'c')); return t }"
    )
    page.dispatch_event("[data-drop]", "drop", {"dataTransfer": dropped})
    page.locator(".chosen li").last.get_by_label("Off the record").check()
    page.get_by_label("Remove a").click()
    page.get_by_role("button", name="Check the article").click()
    expect(page.get_by_role("alert")).to_contain_text("Paste the draft")
    page.get_by_label("Paste it").fill(FAITHFUL)
    page.get_by_role("button", name="Check the article").click()
    expect(page.locator("#state")).to_have_text("Ready to release")
    expect(page.locator(".evidence .spread")).to_have_text(
        ["b Read Its text", "c Read Off the record Its text"]
    )


def test_a_passage_is_found_and_pointed_to_by_keyboard(page, story):
    page.goto(story())
    page.keyboard.type("pcost\n")
    expect(page.locator(".found mark")).to_have_text("cost")
    page.get_by_label("Use this passage").press("Space")
    expect(page.get_by_role("button", name="Clear with this passage")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.locator("#notices")).to_contain_text("Cleared by you")


def test_selecting_source_text_points_to_exactly_those_words(page, story):
    page.goto(story(FLAWED, {"release.txt": f"Opening day 🎉🎉 is near.\r\n\r\n{RELEASE}".encode()}))
    page.keyboard.press("o")
    page.locator(".document mark").select_text()
    page.get_by_role("button", name="Clear with this passage").click()
    expect(page.locator("#card")).to_contain_text("Misquotation")
    page.keyboard.press("k")
    expect(page.locator("#card .cleared a")).to_have_text("“The repairs cost $410,000.”")
