"""The quotation guarantee on real press releases and emails, when the story packets are at hand."""

import json
from pathlib import Path

import pytest

from tests.support.checks import run
from verification.ledger import Verdict
from verification.reading import read

STORIES = Path(__file__).parents[3] / "shared" / "stories"
PACKETS = [f"r{number:02}" for number in range(1, 17)] + [f"a{number:02}" for number in range(1, 15)]
REWORDINGS = {
    "quote_word_altered",
    "quote_tail_fabricated",
    "quote_invented",
    "quote_ellipsis_drops_negation",
    "paraphrase_in_quotes",
}

pytestmark = pytest.mark.skipif(not STORIES.is_dir(), reason="the story packets are not beside the checkout")


def misquotations(article, documents):
    return [entry for entry in run(article, *documents).entries if entry.verdict is Verdict.MISQUOTATION]


@pytest.mark.parametrize("packet", PACKETS)
def test_every_reworded_quotation_blocks_and_no_faithful_one_does(packet):
    folder = STORIES / packet
    article = (folder / "article.md").read_text("utf-8")
    sources = sorted(folder.glob("source-*"))
    documents = [document for path in sources for document in read(path.read_bytes(), path.name).documents]
    assert misquotations(article, documents) == []
    for defect in json.loads((folder / "defects.json").read_text("utf-8")):
        if defect["kind"] in REWORDINGS:
            assert misquotations(article.replace(defect["find"], defect["replace"], 1), documents), defect
