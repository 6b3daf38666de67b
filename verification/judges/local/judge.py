"""Hears claims with the entailment model."""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from verification.judges.local import examination
from verification.judges.local.calibration import fitted
from verification.judges.local.examination import Examination
from verification.judges.local.homes import forms_in
from verification.judges.local.judgments import judgment_of
from verification.judges.local.meanings import MeaningModel
from verification.judges.local.models import ENTAILMENT, load_models
from verification.judges.local.scales import Scales, TooLong
from verification.judges.local.search import Search, whole_field
from verification.judges.local.signals import measure
from verification.judges.protocol import Claim, Hearing, Judgment, Progress, no_progress
from verification.ledger import Verdict
from verification.passages.corpus import Corpus

_NO_PASSAGE = Judgment(Verdict.UNSUPPORTED, "No source has any passage on this.")
_TOO_LONG = Judgment(
    Verdict.INCOMPLETE, "This sentence, or the passage nearest it, is too long for the judge."
)


class LocalJudge:
    name = "local"
    model = ENTAILMENT.name
    prompt_version = "2"

    def prepare(self, progress: Progress = no_progress) -> None:
        """Download, build and load the models, unless that is done."""
        load_models(progress)

    def hear(
        self, claims: Sequence[Claim], corpus: Corpus, memo: Mapping[str, str], progress: Progress
    ) -> Hearing:
        models = load_models(progress)
        scales = Scales(models.entailment, fitted().probe, memo)
        first_reading = partial(_first_reading, models.meanings, scales, corpus, repeated_in(claims))
        found: list[Examination | Judgment] = []
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
            # Or each thread would work out the same meanings for its first claim.
            field = whole_field(claims[0].related or corpus) if claims else []
            list(pool.map(models.meanings.of, (passage.statement for passage in field)))
            for each in pool.map(first_reading, claims):
                found.append(each)
                progress("Judging claims", len(found), len(claims))
            further = [
                task for number in range(len(found)) for task in further_readings(found, number, scales)
            ]
            list(pool.map(_if_it_fits, further))
        judgments, trace = [], []
        for each in found:
            if isinstance(each, Judgment):
                judgments.append(each)
            else:
                signals = measure(each)
                judgments.append(judgment_of(each, signals, len(claims)))
                trace.append(_trace(each, signals))
        return Hearing(judgments, trace=trace, memo=scales.memo)


def repeated_in(claims: Sequence[Claim]) -> set[str]:
    """The numerals that stand in more than one claim."""
    counts = Counter(form for claim in claims for form in forms_in(claim.sentence.text))
    return {form for form, count in counts.items() if count > 1 and form[0].isdigit()}


def _first_reading(
    meanings: MeaningModel, scales: Scales, corpus: Corpus, repeated: set[str], claim: Claim
) -> Examination | Judgment:
    """A claim that cannot be read against any passage gets its judgment at once."""

    def read(search: Search) -> Examination:
        found = examination.prepare(claim, search, corpus, repeated)
        examination.read_first(found, scales)
        return found

    search = Search(meanings, claim, corpus, claim.context)
    first = None
    try:
        first = read(search) if search.passages else None
        if not claim.overruled and (not first or first.risk > 0) and (whole := search.widened()):
            second = read(whole)
            first = first if first and second.risk > 0 else second
    except TooLong:
        return first or _TOO_LONG
    return first or _NO_PASSAGE


def further_readings(
    found: Sequence[Examination | Judgment], number: int, scales: Scales
) -> list[Callable[[], None]]:
    each = found[number]
    if not isinstance(each, Examination) or each.claim.overruled:
        return []
    beside = [*found[number - 1 : number], *found[number + 1 : number + 2]] if number else found[1:3]
    sound = [
        other.claim.sentence.text for other in beside if isinstance(other, Examination) and other.is_sound
    ]
    return [
        partial(examination.read_wider, each, sound, scales),
        partial(examination.read_updated, each, scales),
        partial(examination.read_outdated, each, scales),
    ]


def _if_it_fits(reading: Callable[[], None]) -> None:
    with suppress(TooLong):
        reading()


def _trace(found: Examination, signals: Mapping[str, float]) -> dict[str, Any]:
    notes = (lately.reading for lately in (found.updated, *found.outdated) if lately)
    return {
        "claim": found.claim.sentence.text,
        "hypothesis": found.hypothesis.text,
        "premises": [reading.premise for reading in (found.first, found.second, *notes) if reading],
        "signals": {name: round(float(value), 2) for name, value in signals.items() if value},
    }
