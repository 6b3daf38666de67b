"""A claim's chance of being faithful, from weights that scripts/calibrate.py fits."""

from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path

from pydantic import BaseModel

FILE = Path(__file__).with_name("calibration.json")


class Calibration(BaseModel):
    bias: float
    weights: dict[str, float]
    hold_below: float
    confirm_from: float  # between the two, a claim is borderline

    def chance(self, signals: Mapping[str, float]) -> float:
        return 1 / (1 + exp(-self.bias - sum(self.weights[name] * value for name, value in signals.items())))


@cache
def fitted() -> Calibration:
    return Calibration.model_validate_json(FILE.read_bytes())
