from datetime import date

import pytest

from tests.reading.making import at, pdf, places
from verification.evidence import Outcome
from verification.reading import read, read_page

ARTICLE = "<p>The harbor board voted on Tuesday to repair the pier that a barge struck last winter.</p>"


def document(text, name="a.html", codec="utf-8"):
    reading = read(text.encode(codec), name)
    assert not reading.gaps
    return reading.documents[0]


def test_blocks_are_parted_and_alt_text_stays_in_its_sentence():
    found = document("<p>1</p><p>20</p><p>Take the <img alt=G> and <img alt=B> trains, <b>to</b>day.</p>")
    assert found.text == "1\n\n20\n\nTake the G and B trains, today."
    assert [text for text, _ in places(found, "alt_text")] == ["G", "B"]


@pytest.mark.parametrize(
    "hidden",
    [
        "<script>Unseen</script><style>Unseen{}</style><!-- Unseen --><template>Unseen</template>",
        "<p hidden>Unseen</p>",
        "<div style='DISPLAY: none !important'><p>Unseen</p></div>",
        "<style>p.x, #y {display:none}</style><p class='a x'>Unseen</p><b id=y>Unseen</b>",
        "<p style='visibility:hidden'>Unseen</p><p style='opacity:0'>Unseen</p>",
        "<p style='font-size:0px'>Unseen</p>",
        "<p style='color:#fff'>Unseen</p>",
        "<div style='background:black'><font color='#000000'>Unseen</font></div>",
        "<p style='position:absolute;left:-9999px'>Unseen</p>",
        "<p style='max-height:0;overflow:hidden'>Unseen</p>",
    ],
)
def test_hidden_html_is_left_out(hidden):
    assert document(f"<p>Seen</p>{hidden}").text == "Seen"


@pytest.mark.parametrize(
    "shown",
    [
        "<div style='font-size:0'><p style='font-size:14px'>Seen</p></div>",
        "<table bgcolor=navy><tr><td style='color:white'>Seen</table>",
        "<style>.x{display:none} @media (min-width:600px){.x{display:block}}</style><p class=x>Seen</p>",
        "<style>@media print{.x{display:none}}</style><p class=x aria-hidden=true>Seen</p>",
        "<style>.tab{display:none}.tab.on{display:block}body{display:none}</style><p class='tab on'>Seen</p>",
        "<html><body></body></html>Seen",
        "<head><noscript><img src=x></noscript><title/></head><iframe src=x /><script src=x /><p>Seen</p>",
        "<font>" * 3000 + "Seen",
    ],
    ids=range(8),
)
def test_text_that_only_looks_hidden_is_read(shown):
    assert document(shown).text == "Seen"


def test_a_page_that_a_script_must_reveal_is_a_gap():
    page = f"<p>Menu</p><div style='display:none'>{ARTICLE * 20}</div><script></script>"
    assert "without a browser" in read(page.encode(), "a.html").gaps[0].reason


def test_a_layout_table_has_no_rows():
    found = document(f"<table><tr><td><img alt=Logo><td>News<tr><td>{ARTICLE * 6}<td>{ARTICLE * 6}</table>")
    assert not places(found, "row")


def test_spanning_cells_stay_with_their_rows_and_columns():
    table = "<tr><th rowspan=2>Route<th colspan=2>Riders<tr><th>2025<th>2026<tr><td>North<td>1,200<td>1,450"
    text, row = places(document(f"<table><caption>A day</caption>{table}</table>"), "row")[-1]
    assert (text, row.columns, row.label) == (
        "North | 1,200 | 1,450",
        ("Route", "Riders 2025", "Riders 2026"),
        "A day",
    )


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.txt", "Riders\n\nRoute         2025    2026\n-----  ----  ----\nNorth Shore   1,200   1,450"),
        ("a.txt", "Riders\nRoute\t2025\t2026\nNorth Shore\t1,200\t1,450"),
        ("a.txt", "Riders\n\n| Route | 2025 | 2026 |\n|---|---|---|\n| North Shore | 1,200 | 1,450 |"),
        ("a.md", "## Riders\n\n| Route | 2025 | 2026 |\n|---|---|---|\n| **North Shore** | 1,200 | 1,450 |"),
        ("a.csv", 'Riders\n\nRoute,2025,2026\r\nNorth Shore,"1,200","1,450"\r\n'),
        ("a.csv", "sep=;\nRiders;;\nRoute;2025;2026\nNorth Shore;1,200;1,450"),
        ("a.csv", '```csv\nRiders\nRoute,2025,2026\nNorth Shore,"1,200","1,450"\n```\n'),
        ("a.csv", "Riders\nRoute;2025;2026\nNorth Shore;1,200;1,450"),
    ],
)
def test_a_typed_table_gives_rows_under_their_headings(name, table):
    text, row = places(document(table, name), "row")[-1]
    assert (text, row.columns, row.label) == (
        "North Shore | 1,200 | 1,450",
        ("Route", "2025", "2026"),
        "Riders",
    )


def test_two_spaces_after_a_full_stop_make_no_table():
    assert not places(
        document("It shut.  The board met and\nvoted to mend it soon.  Work began.", "a.txt"), "row"
    )


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(codec):
    assert document("“Café”\xa0£5\r\n\r\nNext", "a.txt", codec).text == "“Café” £5\n\nNext"


def test_html_is_read_in_its_declared_charset():
    assert document("<meta charset=koi8-r><p>пирс</p>", codec="koi8-r").text == "пирс"


@pytest.mark.parametrize(
    ("name", "text", "day"),
    [
        ("a.txt", "FOR IMMEDIATE RELEASE: March 3, 2026\n\nText.", 3),
        ("a.txt", "Pier to reopen\n2026-03-03\n\nText.", 3),
        ("a.txt", "PORTLAND, Maine (March 3, 2026) – Text.", 3),
        ("a.html", "<meta property=article:published_time content=2026-03-03T22:00:00-05:00><p>Text.", 3),
        ("a.md", "---\ntitle: Pier\ndate: '2026-03-03'\n---\nText.", 3),
        ("a.txt", "Pier closed\nIssued 4:10 PM Tuesday, March 3, 2026", 3),
        ("a.txt", "Phone interview, March 3, 2026\n\nText.", 3),
        ("a.txt", "The pier reopens on March 3, 2026.", None),
        ("a.txt", "Open day\nMarch 3, 2026\n10 a.m. at Pier 4", None),
    ],
)
def test_a_dateline_dates_a_source_and_an_events_date_does_not(name, text, day):
    found = document(text, name).date
    assert (found and found.date()) == (day and date(2026, 3, day))


@pytest.mark.parametrize(
    ("page", "outcome"),
    [
        (ARTICLE, Outcome.WHOLE),
        ("<p>Tickets cost $4.</p><script></script>", Outcome.WHOLE),
        (f"{ARTICLE * 30}<p>Sites ask you to verify you are human.</p>", Outcome.WHOLE),
        (f"{ARTICLE * 3}<div>We use cookies to improve this site for you. Accept all</div>", Outcome.WHOLE),
        (
            "<title>Just a moment...</title><p>Enable JavaScript and cookies to continue</p>",
            Outcome.NOT_RETRIEVED,
        ),
        ("<h1>Access Denied</h1><p>Reference 18.4</p>", Outcome.NOT_RETRIEVED),
        (
            "<h1>Before you continue</h1><p>We use cookies and data to keep our services running.</p>",
            Outcome.NOT_RETRIEVED,
        ),
        ("<title>Pier</title><div id=root></div><script src=app.js></script>", Outcome.NOT_RETRIEVED),
        (f"{ARTICLE}<p>Subscribe now to continue reading.</p>", Outcome.PARTIAL),
        (
            f'<script type="application/ld+json">{{"isAccessibleForFree": false}}</script>{ARTICLE}',
            Outcome.PARTIAL,
        ),
    ],
    ids=range(10),
)
def test_a_wall_is_not_taken_for_the_page(page, outcome):
    cited = read_page(page.encode(), "https://harbor.example/pier", "text/html")
    assert cited.outcome == outcome
    assert bool(cited.reading.documents) == (outcome != Outcome.NOT_RETRIEVED)


def test_a_cited_address_may_be_a_pdf():
    cited = read_page(pdf(at(72, 200, "Forty piles.")), "https://harbor.example/get", "text/html")
    assert (cited.outcome, cited.reading.documents[0].text) == (Outcome.WHOLE, "Forty piles.")


def test_a_heading_may_name_a_year():
    table = "Item,2025-2026 adopted,2027 plan\nRamp,40,45"
    assert places(document(table, "a.csv"), "row")[1][1].columns == ("Item", "2025-2026 adopted", "2027 plan")


def test_control_codes_in_an_export_change_nothing_else():
    assert document("The café reopens in \x1b[32mMay\x1b[0m, its owner said.\0", "a.txt").text == (
        "The café reopens in May, its owner said."
    )
