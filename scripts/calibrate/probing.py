"""Fits the probe. A sound claim has no word at fault, and an edit has at least one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from scripts.calibrate.trials import Trial
from verification.judges.local.calibration import Array, Fault, Probe
from verification.judges.local.entailment import EntailmentModel
from verification.judges.local.examination import Examination
from verification.rules.corrections.lateness import Later

LABELLED_WEIGHT = 0.3  # their labels are noisier, and pass things that a newsroom must not
_RIDGE = 100.0
_MARK_SCALE = 20.0  # so that the ridge hardly holds the few marks back
_HARDEST = 0.2  # of the sound words; the rest teach nothing
_IN_ANY_READING = [Fault.CHANGED, Fault.ADDED, Fault.OVERSTATED, Fault.MISCREDITED]
_FAULTS = {
    "": _IN_ANY_READING,
    "invented_fact": [Fault.ADDED],
    "invented_cause": [Fault.ADDED],
    "status_overstated": [Fault.OVERSTATED],
    "negation": [Fault.OVERSTATED],
    "attribution_wrong": [Fault.MISCREDITED],
    "quote_wrong_speaker": [Fault.MISCREDITED],
    "name_swapped": [Fault.MISCREDITED],
    "superseded_value": [],  # it looks supported until it is read against the later message
}


class Bag(NamedTuple):
    """Words of which none is at fault, or at least one."""

    trial: Trial
    rows: NDArray[np.float16]  # states, then marks
    faults: Sequence[Fault]


def bags_of(trial: Trial, model: EntailmentModel) -> Iterator[Bag]:
    def rows(found: Examination, premise: str, marked: bool) -> NDArray[np.float16]:
        impression = model.read(premise, found.hypothesis.words)
        assert impression
        marks = np.column_stack(list(found.marks.values())) * marked
        return np.hstack([impression.states, marks]).astype(np.float16)

    edits = []
    for number, suspect in trial.suspects.items():
        found = trial.found[number]
        if trial.faithful:
            yield Bag(trial, rows(found, found.premise, True)[~_updated(found)], _IN_ANY_READING)
        else:
            edits.append(rows(found, found.premise, True)[suspect])
        for lately in found.outdated:
            if trial.faithful or (trial.kind == "superseded_value" and suspect[lately.words].any()):
                yield Bag(trial, rows(found, lately.reading.premise, False)[lately.words], [Fault.REPLACED])
    if edits and (faults := _FAULTS.get(trial.kind, [Fault.CHANGED])):
        yield Bag(trial, np.vstack(edits), faults)


def _updated(found: Examination) -> NDArray[np.bool_]:
    """A value from a later message is rightly doubted beside the old one. Another reading clears it."""
    updated = found.marks["value_elsewhere"] > 0
    for index in updated.nonzero()[0]:
        updated[index] = found.homes.lateness(found.homes.latest(index)) >= Later.DATED
    return updated


def hardest(bags: Sequence[Bag], marks: int) -> list[Bag]:
    """Without the words that a rough probe already finds plainly sound."""
    bags = [bag for bag in bags if len(bag.rows)]
    rough = fit_probe(bags[::3], marks, rounds=12)
    weights = np.vstack([rough.by_state, rough.by_mark]).astype(np.float32)
    doubts = [(bag.rows.astype(np.float32) @ weights + rough.bias)[:, bag.faults].max(1) for bag in bags]
    least = np.quantile(
        np.concatenate([d for d, b in zip(doubts, bags, strict=True) if b.trial.faithful]), 1 - _HARDEST
    )
    thinned = (
        bag._replace(rows=bag.rows[doubt > least]) if bag.trial.faithful and len(bag.faults) > 1 else bag
        for bag, doubt in zip(bags, doubts, strict=True)
    )
    return [bag for bag in thinned if len(bag.rows)]


def fit_probe(bags: Sequence[Bag], marks: int, rounds: int = 50) -> Probe:
    table = np.vstack([bag.rows for bag in bags], dtype=np.float32)
    middle, spread = table[::5].mean(0), table[::5].std(0) + 1e-3
    middle[-marks:], spread[-marks:] = 0, 1 / _MARK_SCALE
    table -= middle
    table /= spread
    sizes = np.array([len(bag.rows) for bag in bags])
    starts = np.cumsum(sizes) - sizes
    counted = np.repeat([np.isin(list(Fault), bag.faults) for bag in bags], sizes, axis=0)
    at_fault = np.array([not bag.trial.faithful for bag in bags])
    weight = np.array([1 if bag.trial.is_story else LABELLED_WEIGHT for bag in bags])

    def unpack(flat: Array) -> tuple[Array, Array]:
        grid = flat.reshape(-1, len(Fault))
        return grid[:-1], 30 * grid[-1] - 5  # on the weights' scale, or it would barely move

    def loss(flat: Array) -> tuple[float, Array]:
        weights, bias = unpack(flat)
        odds = np.exp(np.minimum(table @ weights.astype(np.float32) + bias, 200)) * counted
        totals = np.add.reduceat(odds.sum(1), starts) + 1e-200
        each = np.log1p(totals) - at_fault * np.log(totals)
        pull = odds * np.repeat(weight * (expit(np.log(totals)) - at_fault) / totals, sizes)[:, None]
        slope = np.vstack([(pull.T.astype(np.float32) @ table).T + 2 * _RIDGE * weights, 30 * pull.sum(0)])
        return weight @ each + _RIDGE * (weights**2).sum(), slope.ravel()

    start = np.zeros((table.shape[1] + 1) * len(Fault))
    weights, bias = unpack(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": rounds}).x)
    weights = weights / spread[:, None]
    return Probe(weights[:-marks].astype(np.float32), weights[-marks:], bias - middle @ weights)
