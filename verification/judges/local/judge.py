"""Hears claims with the entailment models."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from verification.judges.local.examination import Examination, examine, read_in_context
from verification.judges.local.judgments import judgment_of
from verification.judges.local.models import CAREFUL, Models, load_models
from verification.judges.local.search import Search
from verification.judges.local.signals import measure
from verification.judges.local.support import Scales, TooLong
from verification.judges.protocol import Claim, Hearing, Judgment, Progress, no_progress
from verification.ledger import Verdict
from verification.passages.corpus import Corpus

_SHORT = 10  # words; a sentence this short may only lead into the next
_NEIGHBOUR_WORDS = 60
_NO_PASSAGE = Judgment(Verdict.UNSUPPORTED, "No source has any passage on this.")
_TOO_LONG = Judgment(
    Verdict.INCOMPLETE, "This sentence, or the passage nearest it, is too long for the judge."
)


class LocalJudge:
    name = "local"
    model = CAREFUL.name
    prompt_version = "1"

    def prepare(self, progress: Progress = no_progress) -> None:
        """Download, build and load the models, unless that is done."""
        load_models(progress)

    def hear(
        self, claims: Sequence[Claim], corpus: Corpus, memo: Mapping[str, str], progress: Progress
    ) -> Hearing:
        models = load_models(progress)
        scales = Scales(models, memo)
        found = examine_all(claims, corpus, models, scales, progress)
        judgments, trace = [], []
        for each in found:
            if isinstance(each, Judgment):
                judgments.append(each)
            else:
                signals = measure(each, len(claims))
                judgments.append(judgment_of(each, signals))
                trace.append(_trace(each, signals))
        return Hearing(judgments, trace=trace, memo=scales.memo)


def _trace(found: Examination, signals: Mapping[str, float]) -> dict[str, Any]:
    readings = filter(None, (*found.readings, found.swap, found.reversal))
    return {
        "claim": found.claim.sentence.text,
        "readings": [asdict(reading) for reading in readings],
        "signals": {name: round(value, 2) for name, value in signals.items()},
    }


def examine_all(
    claims: Sequence[Claim], corpus: Corpus, models: Models, scales: Scales, progress: Progress
) -> list[Examination | Judgment]:
    """A claim that cannot be read against any passage gets its judgment at once."""

    def first_reading(number: int) -> Examination | Judgment:
        claim = claims[number]
        leads_on = claim.sentence.text.count(" ") < _SHORT and number + 1 < len(claims)
        nearby = f"{claim.context} {claims[number + 1].sentence.text}" if leads_on else claim.context
        search = Search(models.meanings, claim, corpus, nearby.strip())
        try:
            first = examine(claim, search, scales) if search.passages else None
            if not claim.overruled and (not first or first.doubtful) and (whole := search.widened()):
                second = examine(claim, whole, scales)
                first = first if first and second.doubtful else second
            return first or _NO_PASSAGE
        except TooLong:
            return _TOO_LONG

    def second_reading(number: int) -> None:
        each = found[number]
        if (
            isinstance(each, Examination)
            and each.doubtful
            and not each.claim.overruled
            and (neighbours := _sound_neighbours(found, number))
        ):
            with suppress(TooLong):
                read_in_context(each, neighbours, scales)

    found: list[Examination | Judgment] = []
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        for examination in pool.map(first_reading, range(len(claims))):
            found.append(examination)
            progress("Judging claims", len(found), len(claims))
        list(pool.map(second_reading, range(len(claims))))
    return found


def _sound_neighbours(found: Sequence[Examination | Judgment], number: int) -> list[str]:
    kept: dict[int, str] = {}
    for other in (number + 1, number - 1, number + 2, number + 3):
        neighbour = found[other] if 0 <= other < len(found) else None
        room = " ".join(kept.values()).count(" ") < _NEIGHBOUR_WORDS
        if room and isinstance(neighbour, Examination) and not neighbour.doubtful:
            kept[other] = neighbour.claim.sentence.text
    return [kept[other] for other in sorted(kept)]
