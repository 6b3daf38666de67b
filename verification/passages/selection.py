"""Chooses the passages that a claim is judged against."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import pairwise
from math import log

from verification.ledger import Excerpt
from verification.passages.corpus import Corpus, Passage
from verification.words import content_stems

_CANDIDATES = 60
_CHOSEN = 14
_COVERED = 0.35  # what a word is still worth once a chosen passage has it


def related_evidence(corpus: Corpus, sentences: Sequence[str]) -> Corpus:
    """The sources that some sentence of the draft plainly draws on, each with all its attachments.

    Passages come from these alone, so that an unrelated source cannot crowd a premise and move a verdict.
    """
    originals = set()
    for sentence in sentences:
        stems = set(content_stems(sentence))
        shared = Counter(passage for stem in stems for passage in corpus.with_stem(stem))
        for passage, count in shared.items():
            if count >= min(len(stems), 4) and count >= 0.3 * min(len(stems), len(passage.stems) + 4):
                originals.add(_original(passage.document.name))
    related = [document for document in corpus.documents if _original(document.name) in originals]
    return corpus.only(related) if 0 < len(related) < len(corpus.documents) else corpus


def _original(name: str) -> str:
    return name.partition(" > ")[0]


def select_passages(
    corpus: Corpus, text: str, context: str = "", located: Iterable[Excerpt] = ()
) -> tuple[Passage, ...]:
    """Best first. Each passage is chosen for the words that those before it left uncovered."""
    stems = content_stems(text)
    worth = {stem: 0.2 * _rarity(corpus, stem) for stem in content_stems(context)}
    worth |= {stem: _rarity(corpus, stem) for stem in stems}
    totals: dict[Passage, float] = defaultdict(float)
    for stem, value in worth.items():
        for passage in corpus.with_stem(stem):
            totals[passage] += value
    favoured = {passage for excerpt in located for passage in corpus.passages_in(excerpt)}
    best = nlargest(_CANDIDATES, totals, key=lambda p: (totals[p], -p.number))
    neighbours = (other for passage in best[:5] for other in corpus.around(passage))
    phrases = set(pairwise(stems))
    candidates = {
        passage: 0.8 * (passage in favoured)
        + 0.3 * min(4, len(phrases.intersection(pairwise(content_stems(passage.statement)))))
        for passage in sorted({*best, *favoured, *neighbours}, key=lambda p: p.number)
    }

    def gain(passage: Passage) -> float:
        covers = sum(value for stem, value in worth.items() if stem in passage.stems)
        return (covers + candidates[passage]) / (len(passage.stems) + 30) ** 0.5

    chosen: list[Passage] = []
    while candidates and len(chosen) < _CHOSEN:
        passage = max(candidates, key=gain)
        chosen.append(passage)
        del candidates[passage]
        for stem in passage.stems & worth.keys():
            worth[stem] *= _COVERED
        # A fact often runs on into the next sentence, or takes its subject from the one before.
        for other in corpus.around(passage):
            if other in candidates:
                candidates[other] += (0.7 if other.paragraph == passage.paragraph else 0.4) / len(chosen)
    return tuple(chosen)


def _rarity(corpus: Corpus, stem: str) -> float:
    return 1 / (1 + 0.5 * log(len(corpus.with_stem(stem)) or 1))
