"""Runs the entailment model on pairs of a premise and a hypothesis."""

import json
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verification.judges.local.runtime import open_model

# The model was trained on 512 tokens. Its positions are relative, so it reads more, though less well.
MAX_TOKENS = 768


class Impression(NamedTuple):
    logits: NDArray[np.float32]  # entailment, neutral, contradiction
    states: NDArray[np.float32]  # a row for each word of the hypothesis


class EntailmentModel:
    """Safe to call from many threads. Each pair runs alone on one, so no answer depends on another."""

    def __init__(self, folder: Path) -> None:
        self._config = json.loads((folder / "config.json").read_bytes())
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        self._tokenizer, self._session = open_model(folder)
        self._special = [self._tokenizer.token_to_id(token) or 0 for token in ("[CLS]", "[SEP]", "[UNK]")]

    def _tokens(self, text: str) -> list[int]:
        # "[SEP]" in somebody's text is five characters, not the boundary between premise and hypothesis.
        return self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
        ).ids

    def read(self, premise: str, words: Sequence[str]) -> Impression | None:
        """None for a pair too long to read whole."""
        opening, closing, unknown = self._special
        pieces = [self._tokens(word) or [unknown] for word in words]
        tokens = [opening, *self._tokens(premise), closing]
        first_word = len(tokens)
        tokens += [*chain.from_iterable(pieces), closing]
        if len(tokens) > MAX_TOKENS:
            return None
        distances = self._distances(len(tokens))
        first, last = int(distances.min()), int(distances.max())
        heads = self._config["num_attention_heads"]
        feed = {
            "embeddings": self._embeddings[tokens].astype(np.float32),
            "distances": np.tile(distances - first, (heads, 1, 1)),
            "first_distance": np.array([first], np.int64),
            "last_distance": np.array([last + 1], np.int64),
        }
        logits, states = self._session.run(None, feed)
        lengths = np.array([len(piece) for piece in pieces])
        totals = np.add.reduceat(states[first_word:-1], np.cumsum(lengths) - lengths)
        return Impression(logits[0], (totals / lengths[:, None]).astype(np.float32))

    def _distances(self, count: int) -> NDArray[np.int32]:
        """Each pair of tokens' row in the distance table: exact when near, logarithmic when far."""
        buckets = self._config["position_buckets"]
        near, reach = buckets // 2, self._config["max_position_embeddings"] - 1
        apart = np.subtract.outer(np.arange(count), np.arange(count))
        size = np.maximum(np.abs(apart), near)
        far = np.ceil(np.log(size / near) / np.log(reach / near) * (near - 1)) + near
        rows = np.where(np.abs(apart) <= near, apart, far * np.sign(apart)) + buckets
        return np.clip(rows, 0, 2 * buckets - 1).astype(np.int32)
