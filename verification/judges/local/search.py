"""Ranks a claim's passages by meaning as well as by shared words."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from verification.judges.local.meanings import MeaningModel
from verification.judges.local.premises import is_envelope
from verification.judges.protocol import Claim
from verification.passages.corpus import Corpus, Passage
from verification.passages.selection import candidates_for, cover, shared_phrases
from verification.words import find_words

_READ_WHOLE = 150  # passages; past this, the search by words narrows the field first
_MOST_HOMES = 2


def whole_field(corpus: Corpus) -> list[Passage]:
    """Every passage, if there are few enough to compare each by meaning."""
    passages = [passage for document in corpus.documents for passage in corpus.passages_of(document)]
    return list(filter(_says_something, passages)) if len(passages) <= _READ_WHOLE else []


class Search:
    def __init__(self, model: MeaningModel, claim: Claim, corpus: Corpus, nearby: str) -> None:
        """`nearby` is the draft's text around the claim, for a sentence that leans on its neighbours."""
        self._model, self._claim, self._everything = model, claim, corpus
        self._nearby = model.of(nearby) if nearby else None
        located = [excerpt for known in (*claim.quoted, *claim.settled) for excerpt in known.evidence]
        located += [excerpt for doubt in claim.doubts for excerpt in doubt.evidence]
        self._favoured = {passage for excerpt in located for passage in corpus.passages_in(excerpt)}
        self.corpus = related = claim.related or corpus
        field = {*(whole_field(related) or candidates_for(related, claim.sentence.text, nearby))}
        self.passages = sorted(
            (passage for passage in field | self._favoured if _says_something(passage)),
            key=lambda p: p.number,
        )

    def widened(self) -> "Search | None":
        """A search of all the evidence, if a source that seemed unrelated has the likeliest passage."""
        if self.corpus is self._everything:
            return None
        whole = Search(self._model, replace(self._claim, related=None), self._everything, "")
        text = self._claim.sentence.text
        best = whole.ranked(text)[0] if whole.passages else None
        return whole if best and all(best.document is not known for known in self.corpus.documents) else None

    def likeness(self, text: str, passages: Sequence[Passage]) -> NDArray[np.float64]:
        """How nearly each passage (row) has each content word of `text` (column), from 0 to 1."""
        meaning = self._model.of(text)
        rows = [meaning.likeness(self._model.of(passage.statement)) for passage in passages]
        return np.array(rows, float).reshape(len(passages), len(meaning.words))

    def word_likeness(self, words: Sequence[str], passages: Sequence[Passage]) -> list[float]:
        """How nearly some passage has each of `words`. One with no content is always had."""
        text = " ".join(words)
        best = dict(zip(self._model.of(text).words, self.likeness(text, passages).max(0), strict=True))
        return [
            min((best.get(word[part.start : part.end], 1.0) for part in find_words(word)), default=1.0)
            for word in words
        ]

    def ranked(self, text: str) -> list[Passage]:
        meaning = self._model.of(text)
        wholes = np.array([self._model.of(passage.statement).whole for passage in self.passages])
        matches = np.clip((self.likeness(text, self.passages) - 0.4) / 0.6, 0, 1)
        merit = np.array([0.8 * (p in self._favoured) + shared_phrases(text, p) for p in self.passages])
        merit += 2 * wholes @ meaning.whole
        if self._nearby:
            merit += min(2, 5 / (len(meaning.words) + 1)) * wholes @ self._nearby.whole
        return cover(self.passages, matches, merit)

    def with_homes(self, text: str, passages: list[Passage]) -> list[Passage]:
        """`passages`, and for each figure or name of `text` that they lack, the likeliest one that has it."""
        meaning, chosen = self._model.of(text), list(passages)
        for word, stem in zip(meaning.words, meaning.stems, strict=True):
            if not word[0].islower() and not any(stem in passage.stems for passage in chosen):
                homes = (passage for passage in self.passages if stem in passage.stems)
                home = max(
                    homes, key=lambda p: self._model.of(p.statement).whole @ meaning.whole, default=None
                )
                if home and len(chosen) < len(passages) + _MOST_HOMES and not text.startswith(word):
                    chosen.append(home)
        return chosen


def _says_something(passage: Passage) -> bool:
    """Not a message's envelope, nor a table's headings, which each row has written in."""
    if passage.row:
        return tuple(cell.strip() for cell in passage.statement.split("|")) != passage.row.columns
    return not is_envelope(passage)
