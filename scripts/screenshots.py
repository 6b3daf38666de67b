"""Regenerates docs/images from the demo: `uv run python scripts/screenshots.py`. It needs Chromium."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

CHECKOUT = Path(__file__).parents[1]
sys.path.insert(0, str(CHECKOUT))

from tests.browser import chromium  # noqa: E402
from tests.support.desk import RunningDesk  # noqa: E402

PATIENCE = 900_000  # milliseconds; the first run downloads the model


def save(page: Page, name: str, height: int = 0) -> None:
    page.wait_for_load_state("networkidle")
    assert page.viewport_size
    clip = {"x": 0, "y": 0, **page.viewport_size, **({"height": height} if height else {})}
    picture = Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB")
    small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)
    small.save(CHECKOUT / "docs" / "images" / f"{name}.png", optimize=True)


def tour(browser: Browser, desk: RunningDesk) -> None:
    page = browser.new_page(viewport={"width": 1320, "height": 815})
    chromium.log_in(page, desk.url, "admin", desk.password)
    expect(page.locator(".queue .checking")).to_have_count(0)
    save(page, "queue", 700)

    page.get_by_role("link", name="Quarry Street pool").click()
    review = page.url
    save(page, "review", 797)
    phone = browser.new_page(
        viewport={"width": 390, "height": 880},
        is_mobile=True,
        has_touch=True,
        color_scheme="dark",
        storage_state=page.context.storage_state(),
    )
    phone.goto(review)
    save(phone, "phone")

    page.locator("#open-1").click()
    page.wait_for_url("**/documents/**")
    save(page, "source", 620)

    page.goto(review)
    page.locator("#fix-all").click()
    expect(page.locator("#accept")).to_be_visible()
    save(page, "fixes", 700)
    page.locator("#accept").click()
    page.get_by_label("Dismiss").click()
    page.set_viewport_size({"width": 1320, "height": 900})
    page.keyboard.type("t2I heard these complaints at two council meetings.")
    save(page, "attest")
    page.keyboard.press("Enter")
    expect(page.locator("#notices")).to_contain_text("Cleared")

    page.goto(f"{desk.url}/articles/new/")
    save(page, "new", 830)


if __name__ == "__main__":
    expect.set_options(timeout=PATIENCE)
    with (
        tempfile.TemporaryDirectory() as folder,
        RunningDesk(folder, "--demo", judge="local", DESK_TIME_ZONE="America/New_York") as desk,
        sync_playwright() as playwright,
    ):
        tour(chromium.launch(playwright), desk)
