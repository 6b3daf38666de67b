"""Hears claims with the entailment models."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from verification.judges.local.examination import Examination, examine, read_in_context
from verification.judges.local.models import CAREFUL, Models, load_models
from verification.judges.local.search import Search
from verification.judges.local.support import Scales, TooLong
from verification.judges.protocol import Claim, Hearing, Judgment, Progress, no_progress
from verification.ledger import Verdict
from verification.passages.corpus import Corpus

_SHORT = 10  # words; a sentence this short may only lead into the next
_NEIGHBOUR_WORDS = 90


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
        return Hearing([_judgment(x) for x in found], memo=scales.memo)


def _judgment(found: Examination | None) -> Judgment:
    if not found:
        return Judgment(Verdict.UNSUPPORTED, "Nothing found supports it.")
    evidence = tuple(p.excerpt for p in found.shown[:2])
    if found.best.score > -5:
        return Judgment(Verdict.CONFIRMED, "The passage supports it.", evidence)
    return Judgment(Verdict.UNSUPPORTED, "Nothing found supports it.", evidence)


def examine_all(
    claims: Sequence[Claim], corpus: Corpus, models: Models, scales: Scales, progress: Progress
) -> list[Examination | None]:
    """None for a claim that has no passage to be read against, or is too long to read."""

    def first_reading(number: int) -> Examination | None:
        claim = claims[number]
        leads_on = claim.sentence.text.count(" ") < _SHORT and number + 1 < len(claims)
        nearby = f"{claim.context} {claims[number + 1].sentence.text}" if leads_on else claim.context
        search = Search(models.meanings, claim, corpus, nearby.strip())
        try:
            return examine(claim, search, scales) if search.passages else None
        except TooLong:
            return None

    def second_reading(number: int) -> None:
        if (
            (doubted := found[number])
            and doubted.doubtful
            and (neighbours := _sound_neighbours(found, number))
        ):
            try:
                read_in_context(doubted, neighbours, scales)
            except TooLong:
                return

    found: list[Examination | None] = []
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        for examination in pool.map(first_reading, range(len(claims))):
            found.append(examination)
            progress("Judging claims", len(found), len(claims))
        list(pool.map(second_reading, range(len(claims))))
    return found


def _sound_neighbours(found: Sequence[Examination | None], number: int) -> list[str]:
    kept: dict[int, str] = {}
    for other in (number + 1, number - 1, number + 2, number + 3):
        neighbour = found[other] if 0 <= other < len(found) else None
        if (
            neighbour
            and not neighbour.doubtful
            and " ".join(kept.values()).count(" ") < _NEIGHBOUR_WORDS * 2 // 3
        ):
            kept[other] = neighbour.claim.sentence.text
    return [kept[other] for other in sorted(kept)]
