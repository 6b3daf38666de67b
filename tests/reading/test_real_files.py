"""Ordinary files from other parsers' public test suites, each with what it must and must not yield."""

import json
import re
import unicodedata
from pathlib import Path

import pytest

from verification.reading import read_capped

FILES = Path(__file__).parents[3] / "shared" / "files"


def words(text):
    return " " + " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())) + " "


def faults(entry, reading):
    text = "\n".join(document.text for document in reading.documents)
    found = words(text)
    wrong = [f"lacks {phrase!r}" for phrase in entry["must_contain"] if words(phrase) not in found]
    wrong += [f"has {string!r}" for string in entry["must_not_contain"] if string in text]
    recovered = entry.get("ocr_only") and all(words(phrase) in found for phrase in entry["ocr_only"])
    if entry["expect"] == "complete":
        wrong += [f"needless gap: {gap.document}: {gap.reason}" for gap in reading.gaps]
    elif not reading.gaps and not recovered:
        wrong.append("no gap")
    return wrong


@pytest.mark.slow
@pytest.mark.skipif(not FILES.is_dir(), reason="needs ../shared/files")
def test_real_files_are_read_right_and_none_is_silently_wrong():
    entries = [json.loads(line) for line in (FILES / "manifest.jsonl").read_text("utf-8").splitlines()]
    wrong, silent = {}, []
    for entry in entries:
        reading = read_capped((FILES / entry["file"]).read_bytes(), entry["file"])
        if found := faults(entry, reading):
            wrong[entry["file"]] = found
            silent += [] if reading.gaps else [entry["file"]]
    print(f"{len(entries) - len(wrong)} of {len(entries)} right; {len(silent)} silently wrong")
    assert not silent, wrong
    assert len(entries) - len(wrong) >= 54, wrong
