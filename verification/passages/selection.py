"""Chooses the passages that a claim is judged against."""

from collections.abc import Sequence

from verification.passages.corpus import Corpus, Passage
from verification.rules.case import Settled


def select_passages(
    corpus: Corpus, text: str, context: str, settled: Sequence[Settled]
) -> tuple[Passage, ...]:
    return tuple(corpus.search(text, 8))
