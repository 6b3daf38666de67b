"""Asks the entailment models how well a premise supports a hypothesis, and remembers their answers."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

import numpy as np

from verification.judges.local.entailment import EntailmentModel
from verification.judges.local.models import CAREFUL, QUICK, Models
from verification.judges.local.store import FORMAT, HubModel

_PLAIN = 3.0  # when the quick model is this sure of support, the careful one seldom differs


class TooLong(Exception):
    """The pair is longer than a model can read whole."""


@dataclass(frozen=True, slots=True)
class Support:
    """Log odds."""

    premise: str
    hypothesis: str
    quick: float
    careful: float
    against: float  # that the premise contradicts the hypothesis

    @property
    def score(self) -> float:
        return (self.quick + self.careful) / 2


class Scales:
    def __init__(self, models: Models, memo: Mapping[str, str]) -> None:
        self._models = models
        self._earlier = memo
        self.memo: dict[str, str] = {}

    def weigh(self, premise: str, hypothesis: str, *, hastily: bool = False) -> Support:
        quick = self.glance(premise, hypothesis)
        if hastily and quick > _PLAIN:
            return Support(premise, hypothesis, quick, quick, -quick)
        logits = self._logits(CAREFUL, self._models.careful, premise, hypothesis)
        return Support(premise, hypothesis, quick, _odds(logits, 0), _odds(logits, 2))

    def glance(self, premise: str, hypothesis: str) -> float:
        """The quick model's answer alone."""
        return _odds(self._logits(QUICK, self._models.quick, premise, hypothesis), 0)

    def _logits(self, origin: HubModel, model: EntailmentModel, premise: str, hypothesis: str) -> list[float]:
        key = sha256(repr((origin.revision, FORMAT, premise, hypothesis)).encode()).hexdigest()[:24]
        answer = self.memo.get(key) or self._earlier.get(key) or json.dumps(model.logits(premise, hypothesis))
        self.memo[key] = answer
        if (logits := json.loads(answer)) is None:
            raise TooLong
        return logits


def _odds(logits: list[float], label: int) -> float:
    return round(logits[label] - float(np.logaddexp.reduce(np.delete(logits, label))), 2)
