from pathlib import Path

import pytest

from tests.reading.making import at, doc, docx, paragraph, pdf, places, run, text_of
from verification.reading import read
from verification.reading.compound import compound_file

FILES = Path(__file__).parent / "files"
RTF = (
    rb"{\rtf1\ansi{\fonttbl{\f0 Arial;}{\f1\fcharset204 Arial;}}{\header Harbor Board letterhead\par}"
    rb"{\footer Printed for members\par}The pier will cost {\deleted $2m}$3m in all, "
    rb"the caf\'e9\u8217?s owner said."
    rb"{\v  Concealed remark.}{\*\annotation Check with finance}\par"
    rb"\pard\intbl Route\cell 2025\cell 2026\cell\row North\cell\cell 1,450\cell\row\pard {\f1\'e4\'e0}\par}"
)


def document(data):
    reading = read(data, "no-suffix")
    assert not reading.gaps
    return reading.documents[0]


def texts(found, kind):
    return [text for text, _ in places(found, kind)]


def test_an_insertion_is_read_and_a_deletion_is_not():
    changes = f"<w:del><w:r><w:delText>$2m</w:delText></w:r></w:del><w:ins>{run('$3m')}</w:ins>"
    assert document(docx(f"<w:p>{run('It costs ')}{changes}</w:p>")).text == "It costs $3m"


@pytest.mark.parametrize(
    "properties", ["<w:vanish/>", '<w:rStyle w:val="Secret"/>', '<w:color w:val="FFFFFF"/>']
)
def test_hidden_word_text_is_left_out(properties):
    styles = '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
    assert (
        document(docx(f"<w:p>{run('Seen.')}{run('Unseen.', properties)}</w:p>", styles=styles)).text
        == "Seen."
    )


def test_a_footnote_follows_its_paragraph_and_is_labelled():
    body = f'<w:p>{run("It costs $3m")}<w:r><w:footnoteReference w:id="2"/></w:r>{run(" in all.")}</w:p>'
    found = document(docx(body, footnotes=f'<w:footnote w:id="2">{paragraph("Before grants.")}</w:footnote>'))
    assert found.text == "It costs $3m in all.\n\nBefore grants."
    assert [(text, place.label) for text, place in places(found, "footnote")] == [
        ("Before grants.", "Footnote 1")
    ]


def test_a_text_box_is_read_once_and_does_not_split_its_sentence():
    box = f"<w:txbxContent>{paragraph('Boxed.')}</w:txbxContent>"
    both = (
        f"<w:AlternateContent><w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback></w:AlternateContent>"
    )
    assert (
        document(docx(f"<w:p>{run('Work ')}<w:r>{both}</w:r>{run('starts.')}</w:p>")).text
        == "Work starts.\n\nBoxed."
    )


def test_alt_text_stays_where_its_picture_was():
    icon = '<w:r><w:inline><w:docPr descr="G"/></w:inline></w:r>'
    assert document(docx(f"<w:p>{run('Take the ')}{icon}{run(' train.')}</w:p>")).text == "Take the G train."


def test_list_items_have_their_numbers():
    level = '<w:lvl w:ilvl="0"><w:start w:val="3"/><w:numFmt w:val="lowerLetter"/>'
    level += '<w:lvlText w:val="(%1)"/></w:lvl>'
    numbering = f'<w:abstractNum w:abstractNumId="0">{level}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    item = f'<w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>{run("Ramp")}</w:p>'
    assert document(docx(item * 2, numbering=numbering)).text == "(c) Ramp\n(d) Ramp"


def test_imported_and_embedded_files_are_read_or_named():
    files = [
        ("aFChunk", "a.html", b"<html><p>Imported.</p>"),
        ("oleObject", "b.bin", compound_file({"CONTENTS": pdf(at(72, 200, "Embedded."))})),
        ("oleObject", "c.bin", compound_file({"VisioDocument": b"?"})),
    ]
    objects = "".join(
        f'<w:p><w:object><w:OLEObject r:id="{name}"/></w:object></w:p>' for name in ("b.bin", "c.bin")
    )
    reading = read(docx(f'<w:altChunk r:id="a.html"/>{objects}', files=files), "a.docx")
    assert text_of(reading) == "Imported.\n\nEmbedded."
    assert [gap.document for gap in reading.gaps] == ["a.docx > c.bin"]


@pytest.mark.parametrize("name", ["minutes.doc", "minutes.odt", "rtf"])
def test_other_word_processors_files_give_the_same_evidence(name):
    found = document(RTF if name == "rtf" else (FILES / name).read_bytes())
    assert "The pier will cost $3m in all, the café’s owner said." in found.text
    assert "Concealed" not in found.text
    assert texts(found, "header") == ["Harbor Board letterhead"]
    assert texts(found, "footer") == ["Printed for members"]
    assert texts(found, "comment") == ["Check with finance"]
    text, row = places(found, "row")[1]
    assert (text, row.columns) == ("North |  | 1,450", ("Route", "2025", "2026"))


def test_rich_text_is_decoded_by_its_font():
    assert "да" in document(RTF).text


def test_a_fields_result_is_read_and_its_code_is_not():
    assert document(doc('See \x13HYPERLINK "x"\x14the plan\x15.\r')).text == "See the plan."


@pytest.mark.parametrize("name", ["fares.xlsx", "fares.xls", "fares.ods"])
def test_a_sheet_gives_values_as_displayed_under_their_headings(name):
    found = document((FILES / name).read_bytes())
    text, row = places(found, "row")[1]
    assert text.startswith("North | 12.5% | $1,234.50 | ")
    assert (row.columns[:3], row.label) == (
        ("Route", "Share", "Takings"),
        "Fares; Ferry results; In thousands",
    )
    assert texts(found, "comment") == ["Provisional share"]
    assert texts(found, "header") == ["Sheet letterhead"]
    assert "Hidden" not in found.text


def test_a_formula_with_no_saved_result_is_a_gap():
    assert "never saved" in read((FILES / "uncalculated.xlsx").read_bytes(), "a.xlsx").gaps[0].reason


@pytest.mark.parametrize("name", ["plan.pptx", "plan.odp"])
def test_slides_give_their_notes_tables_and_charts(name):
    found = document((FILES / name).read_bytes())
    assert [place.number for _, place in places(found, "page")] == [1, 2]
    assert texts(found, "footnote") == ["Mention the grant"]
    assert "South | 980 | 1,020" in texts(found, "row")
    assert [place.columns for text, place in places(found, "row") if text.startswith("North")] == [
        ("", "Share")
    ]


def test_a_locked_office_file_asks_for_an_unlocked_copy():
    assert "password" in read(compound_file({"EncryptedPackage": b"?"}), "a.docx").gaps[0].reason


def test_old_slides_give_their_text_and_notes():
    found = document((FILES / "plan.ppt.gz").read_bytes())
    assert "Work starts in May" in found.text
    assert texts(found, "footnote") == ["Mention the grant"]
