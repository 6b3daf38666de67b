"""Fits the local judge on the tuning data, prints cross-validated figures and writes calibration.npz.

    uv run python -m scripts.calibrate samples/tuning ../shared/stories ../shared/labelled

It never reads a story that is set aside or held out, nor the held-out half of a labelled file.
"""

import argparse
import gc
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TypeVar

import numpy as np
from platformdirs import user_cache_path
from tqdm import tqdm

from scripts.calibrate.probing import Bag, bags_of, fit_probe, hardest
from scripts.calibrate.scoring import Measured, calibrated
from scripts.calibrate.trials import FOLDS, Trial, trials_of, tuning_cases
from verification.judges.local.calibration import Fault, Probe
from verification.judges.local.entailment import EntailmentModel, Impression
from verification.judges.local.examination import read_first, read_outdated
from verification.judges.local.judge import further_readings
from verification.judges.local.meanings import MeaningModel
from verification.judges.local.models import ENTAILMENT, MEANINGS
from verification.judges.local.scales import Scales
from verification.judges.local.signals import measure, replacement
from verification.judges.local.store import built_folder
from verification.judges.protocol import no_progress
from verification.stakes import may_pass_in_doubt

T = TypeVar("T")
R = TypeVar("R")


class Remembering(EntailmentModel):
    """Keeps every answer on disk, so that a second run reads only what has changed."""

    def __init__(self) -> None:
        folder = built_folder(ENTAILMENT, no_progress)
        super().__init__(folder)
        self._answers = user_cache_path("verification-desk-calibration") / folder.name
        self._answers.mkdir(parents=True, exist_ok=True)

    def read(self, premise: str, words: Sequence[str]) -> Impression | None:
        path = self._answers / f"{sha256(repr((premise, *words)).encode()).hexdigest()}.npz"
        if not path.exists():
            if not (impression := super().read(premise, words)):
                return None
            with NamedTemporaryFile(dir=self._answers, delete=False) as partial:
                np.savez(partial, logits=impression.logits, states=impression.states.astype(np.float16))
            Path(partial.name).replace(path)
        with np.load(path) as saved:
            return Impression(saved["logits"], saved["states"].astype(np.float32))


def each(doing: str, work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(tqdm(pool.map(work, todo := list(items)), doing, len(todo), mininterval=20))


def fit_probes(stories: Sequence[list[Trial]], model: EntailmentModel) -> list[Probe]:
    """One that leaves out each fold, and then one of all the data."""
    sample = stories[0][0].found[0]
    impression = model.read(sample.premise, sample.hypothesis.words)
    assert impression
    marks = len(sample.marks)
    blank = Probe(*(np.zeros((*size, len(Fault))) for size in ([impression.states.shape[1]], [marks], [])))

    def read(trials: list[Trial]) -> list[Bag]:
        for trial in trials:
            for number in trial.suspects:
                read_outdated(trial.found[number], Scales(model, blank, {}))
        return [bag for trial in trials for bag in bags_of(trial, model)]

    bags = hardest([bag for some in each("First readings", read, stories) for bag in some], marks)
    return [fit_probe([bag for bag in bags if bag.trial.fold != fold], marks) for fold in range(FOLDS + 1)]


def measured(trials: list[Trial], scales: Scales) -> list[Measured]:
    cases = []
    for trial in trials:
        for number in trial.suspects:
            read_first(trial.found[number], scales)
        for number in trial.suspects:
            for reading in further_readings(trial.found, number, scales):
                reading()
        found = [trial.found[number] for number in trial.suspects]
        signals = np.array([list(measure(one).values()) for one in found], float)
        risks = [
            max([one.risk, *map(replacement, one.outdated)]) if words.any() else -np.inf
            for one, words in zip(found, trial.suspects.values(), strict=True)
        ]
        may_pass = [may_pass_in_doubt(one.claim, one.corpus) and not one.claim.doubts for one in found]
        cases.append(Measured(trial, signals, np.array(risks), np.array(may_pass)))
    return cases


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path)
    gc.disable()  # every case stays in memory, so collecting only costs time
    meanings, model = MeaningModel(built_folder(MEANINGS, no_progress)), Remembering()
    stories = each(
        "Rules and search", lambda case: trials_of(case, meanings), tuning_cases(parser.parse_args().paths)
    )
    probes = fit_probes(stories, model)
    cases = each(
        "Further readings", lambda some: measured(some, Scales(model, probes[some[0].fold], {})), stories
    )
    calibrated(probes[-1], [case for some in cases for case in some]).save()


if __name__ == "__main__":
    main()
