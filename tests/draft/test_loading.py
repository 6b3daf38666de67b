import io

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from verification.draft import load_draft
from verification.errors import UnusableInput

ARTICLE = "# Café shuts\n\n“It cost $5 million,” she said.\n"


@pytest.mark.parametrize(
    "data",
    [
        ARTICLE.encode("utf-8-sig"),
        ARTICLE.encode("utf-16"),
        ARTICLE.encode("cp1252"),
        ARTICLE.replace("\n", "\r\n").encode(),
        ARTICLE.replace("\n", "\r").encode(),
        ARTICLE.replace("5 m", "5\u00a0m").encode(),
        ARTICLE.replace(" ", "\u00a0").encode(),
        ARTICLE.replace("é", "e\u0301").replace("million", "mil\u00adlion").encode(),
    ],
)
def test_a_draft_reads_the_same_however_it_was_saved(data):
    assert load_draft(data, "story.MD").text == "Café shuts\n\n“It cost $5 million,” she said."


def test_a_word_draft_keeps_its_structure_and_accepts_tracked_changes():
    document = docx.Document()
    document.add_heading("Pier shuts", 0)
    paragraph = document.add_paragraph("It costs *about* <b> ")
    for change in (
        '<w:del {} w:id="1" w:author="A"><w:r><w:delText>$2m</w:delText></w:r></w:del>',
        '<w:ins {} w:id="2" w:author="A"><w:r><w:t>$3m</w:t></w:r></w:ins>',
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    document.add_paragraph("We tried.", style="Quote")
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "Tern", "$4"
    document.save(saved := io.BytesIO())
    draft = load_draft(saved.getvalue(), "story.docx")
    assert [(block.kind, block.span.of(draft.text)) for block in draft.blocks] == [
        ("headline", "Pier shuts"),
        ("paragraph", "It costs *about* <b> $3m"),
        ("block_quote", "We tried."),
        ("row", "Tern | $4"),
    ]


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b" \n", "story.md", "no text"),
        (b"%PDF-1.7 ...", "story.pdf", "not a kind of file"),
        (bytes(range(256)), "story.txt", "not a kind of file"),
        (b"PK\x03\x04 cut short", "story.docx", "damaged"),
        (b"", "story.docx", "empty or damaged"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(data, name, cause):
    with pytest.raises(UnusableInput, match=cause):
        load_draft(data, name)


def as_draft(document):
    document.save(saved := io.BytesIO())
    return load_draft(saved.getvalue(), "story.docx")


def test_a_word_drafts_footnote_is_checked_and_its_mark_is_no_part_of_a_quotation():
    document = docx.Document()
    paragraph = document.add_paragraph("“The pier")
    paragraph._p.append(parse_xml(f'<w:r {nsdecls("w")}><w:footnoteReference w:id="2"/></w:r>'))
    paragraph.add_run(" is sound,” she said.")
    notes = (
        f'<w:footnotes {nsdecls("w")}><w:footnote w:id="2">'
        "<w:p><w:r><w:t>It was built in 1911.</w:t></w:r></w:p></w:footnote></w:footnotes>"
    )
    part = Part(
        PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode(), document.part.package
    )
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    draft = as_draft(document)
    assert [quotation.span.of(draft.text) for quotation in draft.quotations] == ["The pier is sound,"]
    assert draft.sentences[-1].text == "It was built in 1911."


def test_a_word_drafts_link_keeps_its_words_and_address():
    document = docx.Document()
    url = "https://port.example/report_(final)?year=2026&part=2"
    target = document.part.relate_to(url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    link = f'<w:hyperlink {nsdecls("w", "r")} r:id="{target}"><w:r><w:t>the report</w:t></w:r></w:hyperlink>'
    document.add_paragraph("Read ")._p.append(parse_xml(link))
    draft = as_draft(document)
    assert [(link.url, link.span.of(draft.text)) for link in draft.links] == [(url, "the report")]
