import pytest
from playwright.sync_api import expect

from tests.browser import newsroom
from tests.conftest import FAITHFUL, RELEASE
from tests.reading import making
from tests.support.desk import RunningDesk

FIRST_DOWNLOAD = 900_000  # milliseconds


@pytest.mark.browser
@pytest.mark.model
def test_upload_hold_attestation_and_release_with_the_real_worker_and_model(visit, tmp_path):
    draft, email = tmp_path / "draft.md", tmp_path / "release.eml"
    draft.write_text(f"{FAITHFUL}\nVolunteers painted the reading room over the winter.\n")
    costs = making.pdf(making.column(72, 110, "The repairs cost $410,000."))
    email.write_bytes(
        making.email(RELEASE.replace("The repairs cost $410,000.", ""), files=[("costs.pdf", costs)])
    )

    with RunningDesk(tmp_path, judge="local") as desk:
        desk.call(newsroom.hire)
        reporter = visit(desk, "rita")
        reporter.get_by_role("link", name="New article").click()
        reporter.get_by_label("Or upload it").set_input_files(draft)
        reporter.get_by_label("Drop files here").set_input_files(email)
        reporter.get_by_role("button", name="Check the article").click()
        expect(reporter.locator("#progress")).to_be_visible()
        expect(reporter.locator("#state")).to_have_text("Held", timeout=FIRST_DOWNLOAD)
        expect(reporter.locator("#open-attest")).to_have_count(0)

        editor = visit(desk, "edith")
        expect(editor.locator(".counts")).to_have_text("1 needs a source")
        editor.get_by_role("link", name="Harbor Library will reopen").click()
        expect(editor.locator("#card")).to_contain_text("Volunteers painted")
        expect(editor.locator("#card")).to_contain_text("the local judge")
        expect(editor.locator("#release")).to_have_count(0)
        editor.locator("#open-attest").click()
        editor.get_by_label("I accept the risk").check()
        editor.get_by_label("Reason").fill("I was one of them.")
        editor.get_by_role("button", name="Clear this claim").click()
        editor.locator("#release").click()
        expect(editor.locator("#state")).to_have_text("Released")
        expect(reporter.locator("#state")).to_have_text("Released")
