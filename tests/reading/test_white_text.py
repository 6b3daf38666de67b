"""The files were saved by LibreOffice. Each has white words on white, and white words on a dark ground."""

import pytest

from tests.reading.making import text_of
from tests.reading.test_office import FILES
from verification.reading import read

COLOURS = rb"{\rtf1{\colortbl;\red255\green255\blue255;\red0\green51\blue102;}"


@pytest.mark.parametrize(
    "suffixes, seen",
    [
        (("doc", "odt"), ["meeting. Fares stay", "Banner words", "Marked words", "Cell words"]),
        (("pptx", "odp"), ["The pier opens", "Banner words", "Dark words"]),
        (("xlsx", "xls", "ods"), ["Banner words. | 2025 | 2026", "North | 120\n", "130 | 140"]),
    ],
)
def test_white_text_is_read_only_where_it_shows(suffixes, seen):
    for suffix in suffixes:
        reading = read((FILES / f"white.{suffix}").read_bytes(), suffix)
        text = text_of(reading)
        assert not reading.gaps and all(words in text for words in seen), suffix
        assert "Unseen" not in text and "999" not in text, suffix


@pytest.mark.parametrize(
    "body, seen",
    [
        (rb"Seen. {\cf1 White.} Seen.", False),
        (rb"\cf1 White.\plain Seen.", False),
        (rb"\cbpat2 Seen.\par\pard\cf1 White.", False),
        (rb"Seen.\par\pard\cbpat2\plain\cf1 White.", True),
        (rb"Seen. {\highlight2\cf1 White.}", True),
        (rb"{\*\background{\shp}}Seen. \cf1 White.", True),
    ],
)
def test_white_rich_text_is_read_only_where_it_shows(body, seen):
    text = text_of(read(COLOURS + body + b"}", "memo.rtf"))
    assert "Seen." in text and ("White." in text) == seen
