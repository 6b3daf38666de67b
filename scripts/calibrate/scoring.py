"""Fits the score of a whole claim and its thresholds, and reports how they do on unseen stories."""

import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from scripts.calibrate.probing import LABELLED_WEIGHT
from scripts.calibrate.trials import FOLDS, Trial
from verification.judges.local.calibration import FULL_LENGTH, Array, Calibration, Probe, Scorer

STORIES_HELD = 0.10
_USUAL_ODDS = 19  # that a draft's claim is faithful; the tuning data have far more faults
_BORDERLINE = 0.5  # log odds
_NETWORKS, _UNITS, _RIDGE = 5, 16, 0.3


class Measured(NamedTuple):
    trial: Trial
    signals: Array  # a row for each suspect claim
    risks: Array  # which of them is likeliest the one at fault
    may_pass: NDArray[np.bool_]  # in doubt


def fit_scorer(cases: Sequence[Measured]) -> Scorer:
    """Several small networks, averaged into one."""
    usable = [
        case for case in cases if len(case.signals) and (case.trial.faithful or not case.trial.ruled_out)
    ]
    rows = [case.signals if case.trial.faithful else case.signals[[case.risks.argmax()]] for case in usable]
    table, sizes = np.vstack(rows), [len(each) for each in rows]
    faithful = np.repeat([case.trial.faithful for case in usable], sizes)
    weight = np.repeat([1 if case.trial.is_story else LABELLED_WEIGHT for case in usable], sizes)
    middle, spread = table.mean(0), np.maximum(table.std(0), 0.4)
    warnings.simplefilter("ignore", ConvergenceWarning)  # they are meant to stop early
    networks = [
        MLPClassifier((_UNITS,), alpha=_RIDGE, max_iter=60, random_state=seed).fit(
            (table - middle) / spread, faithful, weight
        )
        for seed in range(_NETWORKS)
    ]
    sampled_odds = weight[faithful].sum() / weight[~faithful].sum()
    inner = np.hstack([network.coefs_[0] for network in networks]) / spread[:, None]
    return Scorer(
        inner,
        np.concatenate([network.intercepts_[0] for network in networks]) - middle @ inner,
        np.concatenate([network.coefs_[1][:, 0] for network in networks]) / _NETWORKS,
        float(np.mean([network.intercepts_[1] for network in networks])) + log(_USUAL_ODDS / sampled_odds),
    )


def weakest(cases: Sequence[Measured]) -> Array:
    """Each case's lowest log odds, by a score that never saw its sources. A claim in doubt has some grace."""
    lowest = np.zeros(len(cases))
    for fold in range(FOLDS):
        scorer = fit_scorer([case for case in cases if case.trial.fold != fold])
        for index, case in enumerate(cases):
            if case.trial.fold == fold:
                odds = (
                    scorer.odds(case.signals, FULL_LENGTH) + _BORDERLINE * case.may_pass
                    if len(case.signals)
                    else []
                )
                lowest[index] = -99 if case.trial.ruled_out else min(odds, default=99)
    return lowest


def calibrated(probe: Probe, cases: Sequence[Measured]) -> Calibration:
    lowest = weakest(cases)
    trials = [case.trial for case in cases]
    confirm_from = float(np.quantile(lowest[[t.is_story and t.faithful for t in trials]], STORIES_HELD))
    shortness = np.array([log(min(1, max(1, len(trial.found)) / FULL_LENGTH)) for trial in trials])

    def shares_held(strictness: float) -> dict[tuple[str, bool, str], float]:
        held = defaultdict(list)
        for trial, odds in zip(trials, lowest + strictness * shortness, strict=True):
            for kind in {"", trial.kind}:
                held[trial.collection, trial.faithful, kind].append(odds < confirm_from)
        return {key: float(np.mean(each)) for key, each in sorted(held.items())}

    def separation(strictness: float) -> float:
        shares = shares_held(strictness).items()
        return sum(-share if faithful else share for (_, faithful, kind), share in shares if not kind)

    strictness = max(np.arange(0, 2.1, 0.25).tolist(), key=separation)
    for (collection, faithful, kind), share in shares_held(strictness).items():
        print(f"{collection}, {kind or ('faithful' if faithful else 'unfaithful')}: {share:.1%} held")
    scorer = replace(fit_scorer(cases), strictness=strictness)
    return Calibration(probe, scorer, confirm_from - _BORDERLINE, confirm_from)
