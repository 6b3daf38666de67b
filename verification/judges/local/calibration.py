"""What scripts/calibrate fits: a probe that doubts words, and a score for a whole claim."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from hashlib import sha256
from math import log
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
FILE = Path(__file__).with_name("calibration.npz")
FULL_LENGTH = 12  # claims


class Fault(IntEnum):
    """The ways in which a word goes wrong. The probe has a column for each."""

    CHANGED = 0  # another figure, date, unit, title or place
    ADDED = 1
    OVERSTATED = 2  # or reversed
    MISCREDITED = 3
    REPLACED = 4  # read against a later message alone


@dataclass(frozen=True)
class Probe:
    """A word's log odds of each fault are linear in the model's state at that word, and in its marks.

    The model's own answer is one for the sentence, and cannot tell a loose paraphrase from a wrong detail.
    """

    by_state: Array
    by_mark: Array
    bias: Array

    @cached_property
    def fingerprint(self) -> str:
        return sha256(self.by_state.tobytes() + self.bias.tobytes()).hexdigest()


@dataclass(frozen=True)
class Scorer:
    """A small network from a claim's signals to the log odds that it is faithful."""

    inner: Array
    inner_bias: Array
    outer: Array
    bias: float
    strictness: float = 0.0  # for short drafts

    def odds(self, signals: Array, claims_in_draft: int) -> Array:
        hidden = np.maximum(signals @ self.inner + self.inner_bias, 0)
        # Each sentence is one more chance of a false hold, so a brief can be read more strictly than a story.
        return hidden @ self.outer + self.bias + self.strictness * log(min(1, claims_in_draft / FULL_LENGTH))


@dataclass(frozen=True)
class Calibration:
    probe: Probe
    scorer: Scorer
    hold_below: float  # log odds
    confirm_from: float  # between the two, a claim is borderline

    def save(self) -> None:
        probe, scorer = self.probe, self.scorer
        np.savez(
            FILE,
            by_state=probe.by_state.astype(np.float32),
            by_mark=probe.by_mark,
            probe_bias=probe.bias,
            inner=scorer.inner,
            inner_bias=scorer.inner_bias,
            outer=scorer.outer,
            levels=[scorer.bias, scorer.strictness, self.hold_below, self.confirm_from],
        )

    @classmethod
    def load(cls) -> Self:
        with np.load(FILE) as saved:
            bias, strictness, hold_below, confirm_from = saved["levels"].tolist()
            return cls(
                Probe(saved["by_state"], saved["by_mark"], saved["probe_bias"]),
                Scorer(saved["inner"], saved["inner_bias"], saved["outer"], bias, strictness),
                hold_below,
                confirm_from,
            )


fitted = cache(Calibration.load)
