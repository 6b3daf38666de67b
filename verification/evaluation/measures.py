"""Turns results into figures, each with a 95% interval."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, median

import numpy as np

from verification.evaluation.results import Result, Run

_Z = 1.959964
_RESAMPLES = 1000
_BINS = 10


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Share:
    count: int
    of: int
    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Bin:
    score: float  # the mean of the articles in it
    faithful: Share


@dataclass(frozen=True, slots=True)
class Effort:
    """Of one first check, reading aside."""

    articles: int
    median_seconds: float
    mean_seconds: float
    mean_cpu_seconds: float
    requests: float
    input_tokens: float
    output_tokens: float
    cost: float


@dataclass(frozen=True, slots=True)
class Summary:
    collection: str
    false_holds: Share | None
    caught: Share | None
    caught_by_kind: dict[str, Share]
    balanced_accuracy: Estimate | None
    roc_auc: Estimate | None
    calibration: list[Bin]
    faults: dict[str, dict[str, int]]  # "false_holds" and "misses", by where the error lay
    false_objections: dict[str, int]  # by the rule or judge that made them
    per_article: Effort | None
    total_cost: float


def summarise(run: Run) -> list[Summary]:
    return [
        _summary(name, results) for name, results in _grouped(run.results, lambda r: r.collection).items()
    ]


def _summary(collection: str, results: list[Result]) -> Summary:
    faithful = [result for result in results if result.faithful]
    flawed = [result for result in results if not result.faithful]
    kinds = _grouped([result for result in flawed if result.kind], lambda result: result.kind)
    both = bool(faithful and flawed)
    return Summary(
        collection=collection,
        false_holds=share([result.held for result in faithful]) if faithful else None,
        caught=share([result.held for result in flawed]) if flawed else None,
        caught_by_kind={kind: share([result.held for result in kinds[kind]]) for kind in sorted(kinds)},
        # On a pass-or-hold answer, the area under the ROC curve is the balanced accuracy.
        balanced_accuracy=_area(results, [float(not result.held) for result in results]) if both else None,
        roc_auc=_area(results, [result.score for result in results]) if both else None,
        calibration=_calibration(results),
        faults={
            name: dict(Counter(str(result.fault) for result in side if result.fault).most_common())
            for name, side in (("false_holds", faithful), ("misses", flawed))
        },
        false_objections=dict(
            Counter(r.decided_by for result in faithful for r in result.remarks).most_common()
        ),
        per_article=_effort(results),
        total_cost=sum(result.usage.cost for result in results),
    )


def share(outcomes: Sequence[bool]) -> Share:
    """With Wilson's interval, which stays honest near 0 and 1."""
    count, total = sum(outcomes), len(outcomes)
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    margin = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return Share(count, total, count / total, max(0.0, centre - margin), min(1.0, centre + margin))


def _area(results: Sequence[Result], scores: Sequence[float]) -> Estimate:
    """ROC AUC. Cases that share a source are not independent, so the bootstrap resamples sources."""
    faithful = np.array([result.faithful for result in results])
    ranks = np.unique(scores, return_inverse=True)[1]
    names, groups = np.unique([result.group for result in results], return_inverse=True)

    def area(weights: np.ndarray) -> float | None:
        good, bad = np.bincount(ranks, weights * faithful), np.bincount(ranks, weights * ~faithful)
        pairs = good.sum() * bad.sum()
        return float(good @ (bad.cumsum() - bad / 2) / pairs) if pairs else None

    draws = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), _RESAMPLES)
    areas = [value for draw in draws if (value := area(draw[groups])) is not None]
    low, high = np.percentile(areas, [2.5, 97.5]) if len(names) > 1 else (0.0, 1.0)
    return Estimate(area(np.ones(len(results))) or 0.0, float(low), float(high))


def _calibration(results: Sequence[Result]) -> list[Bin]:
    bins = _grouped(results, lambda result: str(min(int(result.score * _BINS), _BINS - 1)))
    return [
        Bin(fmean(result.score for result in bins[key]), share([result.faithful for result in bins[key]]))
        for key in sorted(bins)
    ]


def _effort(results: Sequence[Result]) -> Effort | None:
    timed = [result for result in results if result.seconds is not None]
    if not timed:
        return None
    seconds = [result.seconds or 0.0 for result in timed]
    return Effort(
        articles=len(timed),
        median_seconds=median(seconds),
        mean_seconds=fmean(seconds),
        mean_cpu_seconds=fmean(result.cpu_seconds or 0.0 for result in timed),
        requests=fmean(result.usage.requests for result in timed),
        input_tokens=fmean(result.usage.input_tokens for result in timed),
        output_tokens=fmean(result.usage.output_tokens for result in timed),
        cost=fmean(result.usage.cost for result in timed),
    )


def _grouped(results: Sequence[Result], key: Callable[[Result], str]) -> dict[str, list[Result]]:
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return groups
