"""Weighs a hypothesis against a premise, word by word, and remembers the answers."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from verification.judges.local.calibration import Array, Probe
from verification.judges.local.entailment import EntailmentModel
from verification.judges.local.models import ENTAILMENT
from verification.judges.local.store import FORMAT


class TooLong(Exception):
    """The pair is longer than the model can read whole."""


class Reading(NamedTuple):
    """Log odds."""

    premise: str
    entailed: float
    contradicted: float
    doubts: Array  # of each fault (column) in each word (row), before the word's marks are counted


class Scales:
    def __init__(self, model: EntailmentModel, probe: Probe, memo: Mapping[str, str]) -> None:
        self.probe = probe
        self._model = model
        self._earlier = memo
        self.memo: dict[str, str] = {}

    def weigh(self, premise: str, words: Sequence[str]) -> Reading:
        basis = ENTAILMENT.revision, FORMAT, self.probe.fingerprint, premise, words
        key = sha256(repr(basis).encode()).hexdigest()[:24]
        self.memo[key] = self.memo.get(key) or self._earlier.get(key) or self._ask(premise, words)
        logits, doubts = json.loads(self.memo[key])
        return Reading(premise, _odds(logits, 0), _odds(logits, 2), np.array(doubts))

    def _ask(self, premise: str, words: Sequence[str]) -> str:
        impression = self._model.read(premise, words)
        if not impression:
            raise TooLong
        doubts = impression.states @ self.probe.by_state + self.probe.bias
        return json.dumps([each.astype(float).round(2).tolist() for each in (impression.logits, doubts)])


def _odds(logits: list[float], label: int) -> float:
    return logits[label] - float(np.logaddexp.reduce(np.delete(logits, label)))
