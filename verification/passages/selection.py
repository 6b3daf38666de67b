"""Chooses the passages that a claim is judged against."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import pairwise
from math import log

import numpy as np
from numpy.typing import NDArray

from verification.evidence import Origin
from verification.ledger import Excerpt
from verification.passages.corpus import Corpus, Passage
from verification.words import content_stems

LONGEST_NOTE = 260  # words; a longer message is no mere follow-up
_ALWAYS_RELATED = (Origin.BRIEF, Origin.STANDING_FACTS, Origin.AUTHOR_NOTES)
_CANDIDATES = 30
_CHOSEN = 20
_COVERED = 0.35  # what a word is still worth once a chosen passage has it


def related_evidence(corpus: Corpus, sentences: Sequence[str]) -> Corpus:
    """The sources that some sentence of the draft plainly draws on, with their attachments and follow-ups.

    Passages come from these first, so that an unrelated source cannot crowd a premise and move a verdict.
    """
    originals = set()
    for sentence in sentences:
        stems = set(content_stems(sentence))
        shared = Counter(passage for stem in stems for passage in corpus.with_stem(stem))
        # Among many sources, some passage has a few words of any sentence by chance.
        least = max(3, min(4, len(stems)), 0.75 * max(shared.values(), default=0))
        for passage, count in shared.items():
            if count >= least and count >= 0.3 * min(len(stems), len(passage.stems) + 4):
                originals.add(_original(passage.document.name))
    senders = {d.sender for d in corpus.documents if d.sender and _original(d.name) in originals}
    related = [
        document
        for document in corpus.documents
        if _original(document.name) in originals
        or document.origin in _ALWAYS_RELATED
        or (document.sender in senders and document.text.count(" ") <= LONGEST_NOTE)
    ]
    return corpus.only(related) if originals and len(related) < len(corpus.documents) else corpus


def _original(name: str) -> str:
    return name.partition(" > ")[0]


def select_passages(
    corpus: Corpus, text: str, context: str = "", located: Iterable[Excerpt] = ()
) -> tuple[Passage, ...]:
    """The passages that share most words with `text`, best first."""
    candidates = candidates_for(corpus, text, context)
    stems = list(dict.fromkeys(content_stems(text)))
    matches = np.array([[stem in passage.stems for stem in stems] for passage in candidates], float)
    favoured = {passage for excerpt in located for passage in corpus.passages_in(excerpt)}
    merit = [0.8 * (passage in favoured) + shared_phrases(text, passage) for passage in candidates]
    return tuple(cover(candidates, matches, np.array(merit))) if candidates else ()


def candidates_for(corpus: Corpus, text: str, context: str) -> list[Passage]:
    """A search of every passage: the best matches and their neighbours, in source order."""
    totals: dict[Passage, float] = defaultdict(float)
    worth = dict.fromkeys(content_stems(context), 0.2) | dict.fromkeys(content_stems(text), 1.0)
    for stem, value in worth.items():
        passages = corpus.with_stem(stem)
        for passage in passages:
            totals[passage] += value / (1 + 0.5 * log(len(passages)))
    best = nlargest(_CANDIDATES, totals, key=lambda p: (totals[p], -p.number))
    neighbours = (other for passage in best[:5] for other in corpus.around(passage, 2, 2))
    return sorted({*best, *neighbours}, key=lambda p: p.number)


def shared_phrases(text: str, passage: Passage) -> float:
    return 0.3 * min(4, len(_phrases(text) & _phrases(passage.statement)))


@lru_cache(maxsize=4096)
def _phrases(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(content_stems(text)))


def cover(
    passages: Sequence[Passage], matches: NDArray[np.float64], merit: NDArray[np.float64]
) -> list[Passage]:
    """Best first. Each passage is chosen for the words that those before it left uncovered.

    `matches` says, from 0 to 1, how well each passage (row) has each of the claim's words (column);
    `merit` is whatever else speaks for a passage.
    """
    worth = 1 / (1 + 0.5 * np.log(np.maximum(matches.sum(0), 1)))
    brevity = np.array([(len(passage.stems) + 30) ** -0.5 for passage in passages])
    merit = merit.copy()
    chosen: list[Passage] = []
    while len(chosen) < _CHOSEN and np.isfinite(merit).any():
        best = int(np.argmax((matches @ worth + merit) * brevity))
        chosen.append(passages[best])
        worth *= 1 - (1 - _COVERED) * matches[best]
        for index, other in enumerate(passages):
            if other.statement == chosen[-1].statement:
                merit[index] = -np.inf
            # A fact often runs on into the next sentence, or takes its subject from the one before.
            elif abs(other.number - chosen[-1].number) == 1 and other.document is chosen[-1].document:
                merit[index] += (0.8 if other.paragraph == chosen[-1].paragraph else 0.5) / len(chosen) ** 0.5
    return chosen
