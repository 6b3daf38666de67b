"""Vectors for a text and for each of its words, so that a paraphrase still finds its passage."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from verification.judges.local.runtime import open_model
from verification.words import FUNCTION_WORDS, find_words, stem

_WINDOW = 254  # tokens; the model was trained on no more


@dataclass(frozen=True, slots=True)
class Meaning:
    whole: NDArray[np.float32]
    words: tuple[str, ...]  # the content words, as written
    stems: tuple[str, ...]
    vectors: NDArray[np.float32]  # one row for each

    def likeness(self, other: "Meaning") -> NDArray[np.float32]:
        """For each of these words, how near `other` comes to having it: 1 when it has the same stem."""
        nearest = (self.vectors @ other.vectors.T).max(1, initial=0)
        return np.where([word in other.stems for word in self.stems], 1, nearest)


class MeaningModel:
    def __init__(self, folder: Path) -> None:
        self._tokenizer, self._session = open_model(folder)
        self._ends = [self._tokenizer.token_to_id(token) for token in ("[CLS]", "[SEP]")]
        self.of = lru_cache(maxsize=2000)(self._meaning)

    def _meaning(self, text: str) -> Meaning:
        tokens: list[int] = []
        content, at = [], 0
        for word in find_words(text):
            tokens += self._tokens(text[at : word.start])
            own = self._tokens(text[word.start : word.end])
            if own and word.form not in FUNCTION_WORDS:
                content.append((text[word.start : word.end], stem(word.form), len(tokens), len(own)))
            tokens += own
            at = word.end
        tokens += self._tokens(text[at:]) or self._tokens(".")
        states = np.concatenate(
            [self._states(tokens[i : i + _WINDOW]) for i in range(0, len(tokens), _WINDOW)]
        )
        vectors = np.array(
            [states[first : first + count].mean(0) for *_, first, count in content], np.float32
        )
        return Meaning(
            _unit(states.mean(0)),
            tuple(word[0] for word in content),
            tuple(word[1] for word in content),
            _unit(vectors.reshape(-1, states.shape[1])),
        )

    def _tokens(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False, padding=None, truncation=None).ids

    def _states(self, tokens: list[int]) -> NDArray[np.float32]:
        ids = np.array([[self._ends[0], *tokens, self._ends[1]]], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, feed)[0][0, 1:-1]


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
