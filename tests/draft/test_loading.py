import io

import docx
import pytest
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
