"""Runs the entailment model on pairs of a premise and a hypothesis."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from verification.judges.local.runtime import open_model

# The model was trained on 512 tokens. Its positions are relative, so it reads more, though less well.
MAX_TOKENS = 768


class EntailmentModel:
    """Safe to call from many threads. Each pair runs alone on one, so no answer depends on another."""

    def __init__(self, folder: Path) -> None:
        self._config = json.loads((folder / "config.json").read_bytes())
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        self._tokenizer, self._session = open_model(folder)

    def tokens(self, premise: str, hypothesis: str) -> list[int]:
        # "[SEP]" in somebody's text is five characters, not the boundary between premise and hypothesis.
        pair = (premise, hypothesis)
        return self._tokenizer.encode(pair, encode_special_tokens=True, padding=None, truncation=None).ids

    def logits(self, premise: str, hypothesis: str) -> list[float] | None:
        """One for each label, entailment first; None for a pair too long to read whole."""
        tokens = self.tokens(premise, hypothesis)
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
        return [round(float(value), 3) for value in self._session.run(None, feed)[0][0]]

    def _distances(self, count: int) -> NDArray[np.int32]:
        """Each pair of tokens' row in the distance table: exact when near, logarithmic when far."""
        buckets = self._config["position_buckets"]
        near, reach = buckets // 2, self._config["max_position_embeddings"] - 1
        apart = np.subtract.outer(np.arange(count), np.arange(count))
        size = np.maximum(np.abs(apart), near)
        far = np.ceil(np.log(size / near) / np.log(reach / near) * (near - 1)) + near
        rows = np.where(np.abs(apart) <= near, apart, far * np.sign(apart)) + buckets
        return np.clip(rows, 0, 2 * buckets - 1).astype(np.int32)
