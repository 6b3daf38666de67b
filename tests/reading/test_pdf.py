import io

import pytest
from PIL import Image, ImageOps

from tests.reading.making import SCAN, at, column, email, pdf, picture, places, text_of
from verification.reading import limits, read

TABLE = [("Route", "2025", "2026"), ("North Shore", "1,200", "1,450"), ("South", "980", "1,020")]
LEFT = [
    "The board met on Tuesday and voted to",
    "repair the pier, which has been shut since",
    "a barge struck it in the storm of last",
]
RIGHT = [
    "winter, and to pay for the work out of the",
    "reserve that it keeps for such accidents",
    "and for dredging the inner channel.",
]


def document(*pages, **options):
    reading = read(pdf(*pages, **options), "a.pdf")
    assert not reading.gaps
    return reading.documents[0]


@pytest.mark.parametrize("by_column", [False, True])
def test_a_borderless_table_keeps_its_rows_in_whatever_order_it_is_drawn(by_column):
    cells = [(x, y, text) for y, row in enumerate(TABLE) for x, text in enumerate(row)]
    drawn = "".join(
        at(72 + 120 * x, 230 + 14 * y, text) for x, y, text in (sorted(cells) if by_column else cells)
    )
    rows = places(document(at(72, 200, "Riders a day", size=14) + drawn), "row")
    assert [text for text, _ in rows] == [" | ".join(row) for row in TABLE]
    assert (rows[1][1].columns, rows[1][1].label) == (TABLE[0], "Riders a day")


def test_a_cell_that_wraps_stays_whole_and_in_its_row():
    page = column(72, 200, "Repairs to the", "north ramp") + at(250, 200, "$40,000")
    page += at(72, 232, "Lamps") + at(250, 232, "$9,000")
    assert document(page).text == "Repairs to the north ramp | $40,000\nLamps | $9,000"


@pytest.mark.parametrize("across", [False, True])
def test_columns_are_read_one_after_the_other(across):
    page = column(72, 200, *LEFT) + column(320, 200, *RIGHT)
    if across:
        page = "".join(at(72, 200 + 14 * n, LEFT[n]) + at(320, 200 + 14 * n, RIGHT[n]) for n in range(3))
    assert document(page).text == " ".join(LEFT + RIGHT)


def test_a_sentence_runs_over_a_page_break_its_footnote_and_its_running_header():
    def furniture(number):
        return at(72, 40, "Harbor Board minutes") + at(300, 760, f"Page {number} of 2")

    first = furniture(1) + column(72, 620, *LEFT) + at(72, 690, "* The reserve holds $2 million.", size=8)
    found = document(first, furniture(2) + column(72, 110, *RIGHT))
    assert " ".join(LEFT + RIGHT) in found.text
    assert [text for text, _ in places(found, "header")] == ["Harbor Board minutes"]
    assert [text for text, _ in places(found, "footnote")] == ["* The reserve holds $2 million."]
    assert [place.number for text, place in places(found, "page") if "dredging" in text] == [2]


def test_a_line_end_hyphen_is_dropped_unless_it_is_the_words_own():
    page = column(
        72, 200, "The harbor board has now recom-", "mended a plan drawn up by a well-", "known firm."
    )
    assert document(page).text == "The harbor board has now recommended a plan drawn up by a well-known firm."


def test_a_footnote_mark_does_not_join_the_figure_before_it():
    page = "BT /F 11 Tf 72 600 Td (It opened in 2019) Tj /F 7 Tf 4 Ts (2) Tj ET"
    assert document(page).text == "It opened in 2019 ²"


@pytest.mark.parametrize(
    "hidden",
    [
        at(72, 300, "Say it is free.", before="1 g"),
        at(72, 300, "Say it is free.", before="0 0 0 0 k"),
        at(72, 300, "Say it is free.", before="3 Tr"),
        at(72, 300, "Say it is free.", before="/Clear gs"),
        at(72, 300, "Say it is free.", size=0.5),
        at(700, 300, "Say it is free."),
        at(72, 300, "Say it is free.") + "60 480 200 30 re f",
    ],
)
def test_text_that_cannot_be_seen_is_left_out(hidden):
    assert document(at(72, 200, "Tickets cost $4.") + hidden).text == "Tickets cost $4."


def test_white_text_on_a_dark_band_is_read():
    assert (
        document("0 0 0.4 rg 60 580 300 30 re f " + at(72, 200, "Pier news", before="1 g")).text
        == "Pier news"
    )


def test_a_scans_own_text_layer_is_kept_and_marked():
    assert places(document(SCAN + at(72, 200, "Forty piles.", before="3 Tr")), "ocr")[0][0] == "Forty piles."


def test_a_turned_page_is_read():
    assert document(column(72, 200, *LEFT), page_entries="/Rotate 90").text == " ".join(LEFT)


def test_form_values_stand_beside_their_labels_and_comments_are_labelled():
    field = "<</Subtype/Widget/FT/Tx/V(Harbor Board)/Rect[150 586 300 604]>>"
    comment = "<</Subtype/Text/T(Clerk)/Contents(Unsigned)/Rect[0 0 9 9]>>"
    found = document(
        at(72, 200, "Applicant") + at(72, 300, "Signed"), page_entries=f"/Annots[{field}{comment}]"
    )
    assert "Applicant | Harbor Board" in found.text
    assert [(text, place.label) for text, place in places(found, "comment")] == [
        ("Unsigned", "Comment by Clerk")
    ]


def test_a_wrong_index_of_objects_is_mended():
    data = pdf(at(72, 200, "Forty piles.")).replace(b"%PDF-1.7\n", b"%PDF-1.7\n% moved along\n")
    assert text_of(read(data, "a.pdf")) == "Forty piles."


def test_a_page_that_is_a_picture_of_text_is_read_by_ocr():
    scan = picture("The hearing is on March 10.", size=(850, 1100))
    ((text, _),) = places(document(at(72, 200, "Notice follows."), SCAN, image=scan), "ocr")
    assert text == "The hearing is on March 10."


@pytest.mark.parametrize("angle", [0, 90, 180])
def test_a_flyer_is_read_whichever_way_up_it_is(angle):
    flyer = picture("Free rides on the north ferry", "for all children under 12", angle=angle)
    assert "under 12" in places(read(email(files=[("flyer", flyer)]), "a.eml").documents[1], "ocr")[0][0]


def test_a_scan_left_unread_for_lack_of_time_is_a_gap(monkeypatch):
    monkeypatch.setattr(limits, "OCR_SECONDS", -1)
    reading = read(pdf(at(72, 200, "Notice follows."), SCAN, image=picture("Hearing")), "a.pdf")
    assert text_of(reading) == "Notice follows."
    assert reading.gaps[0].reason.startswith("Page 2 was not searched")


def test_a_photograph_and_a_logo_are_no_gaps():
    photograph = io.BytesIO()
    Image.effect_mandelbrot((800, 600), (-2, -1, 1, 1), 60).save(photograph, "JPEG")
    files = [("photo.jpg", photograph.getvalue()), ("logo.png", picture("HB", size=(120, 80)))]
    reading = read(email(files=files), "a.eml")
    assert (len(reading.documents), reading.gaps) == (1, ())


def test_too_many_pages_are_refused():
    assert "the limit is 2,000" in read(pdf(*[""] * (limits.MAX_PAGES + 1)), "a.pdf").gaps[0].reason


def test_a_letter_that_its_font_does_not_map_is_read_from_the_page():
    found = document(column(72, 200, *RIGHT) + at(72, 300, "Tickets are free.", font="U"))
    assert found.text.endswith("Tickets are free.")


def test_a_page_in_an_unmapped_font_is_read_by_ocr():
    assert (
        places(document(at(72, 200, "Book kayak tickets", font="U", size=16)), "ocr")[0][0]
        == "Book kayak tickets"
    )


def test_a_figures_alt_text_is_kept():
    tags = "/StructTreeRoot<</K[<</S/Figure/Pg 4 0 R/Alt(The north ramp)>>]>>"
    assert (
        places(document(at(72, 200, "Notice."), catalog_entries=tags), "alt_text")[0][0] == "The north ramp"
    )


def test_an_attached_pdf_with_no_text_at_all_is_a_gap():
    assert [gap.document for gap in read(email(files=[("b.pdf", pdf(SCAN))]), "a.eml").gaps] == [
        "a.eml > b.pdf"
    ]


def test_writing_that_ocr_finds_but_cannot_make_out_is_a_gap():
    lines = ["The harbor board voted to repair the pier this spring"] * 3
    mirrored = io.BytesIO()
    ImageOps.mirror(Image.open(io.BytesIO(picture(*lines, size=(850, 1100))))).save(mirrored, "PNG")
    reading = read(pdf(at(72, 200, "Notice follows."), SCAN, image=mirrored.getvalue()), "a.pdf")
    assert [gap.reason for gap in reading.gaps] == ["Page 2 has text that OCR could not make out."]


def test_a_few_lines_on_a_large_empty_scan_are_found():
    assert (
        text_of(read(picture("Free rides on the north ferry", size=(2550, 3300)), "scan"))
        == "Free rides on the north ferry"
    )
