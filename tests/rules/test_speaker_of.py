import pytest

from verification.brief import Brief
from verification.case_file import open_case
from verification.draft import Format, parse_draft
from verification.evidence import Document, Evidence
from verification.policy import Policy
from verification.rules.speakers.cast import Cast

RELEASE = """FOR IMMEDIATE RELEASE

The port will replace its seawall.

"Surges flood the market. The stalls rot," said Mayor Dana Whitfield. Repairs cost a fortune, she said.
"""
TRANSCRIPT = "Q: Why now?\n\nJOAN HALL: We have the money.\n\nQ: And then?\n\nHALL: We pour concrete."
NOTES = "Carl Brandt, harbor pilot, 26 years\nMooring fees doubled.\n\nLena Voss, oyster grower\nSheds leak."


@pytest.mark.parametrize(
    ("text", "sender", "word", "name"),
    [
        (RELEASE, "", "seawall", ""),
        (RELEASE, "", "Surges", "Dana Whitfield"),
        (RELEASE, "", "fortune", "Dana Whitfield"),
        (TRANSCRIPT, "", "concrete", "Joan Hall"),
        (TRANSCRIPT, "", "Why now", ""),
        (NOTES, "", "Mooring", "Carl Brandt"),
        (NOTES, "", "Sheds", "Lena Voss"),
        ("I think the wall is ugly.", "Lena Voss <lena@oysters.example>", "ugly", "Lena Voss"),
        ("Carl Brandt said the wall is ugly.", "Lena Voss <lena@oysters.example>", "ugly", ""),
    ],
)
def test_a_passage_is_given_to_its_one_sure_speaker(text, sender, word, name):
    document = Document("source.txt", text, sender=sender)
    case = open_case(parse_draft("A wall.", Format.MARKDOWN), Evidence((document,)), Policy(), Brief())
    assert Cast(case).speaker_of(case.corpus.passage_at(document, text.index(word))) == name
