"""Hears claims with the entailment model."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from verification.judges.local.store import HubModel, built_folder
from verification.judges.protocol import Claim, Hearing, Judgment, Progress, no_progress
from verification.ledger import Verdict
from verification.passages.corpus import Corpus

if TYPE_CHECKING:
    from verification.judges.local.entailment import EntailmentModel

MODEL = HubModel(
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli", "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"
)


@cache
def _load(folder: Path) -> "EntailmentModel":
    from verification.judges.local.entailment import EntailmentModel

    return EntailmentModel(folder)


class LocalJudge:
    name = "local"
    model = MODEL.name
    prompt_version = "1"

    def prepare(self, progress: Progress = no_progress) -> None:
        """Download and build the model, unless that is done."""
        built_folder(MODEL, progress)

    def hear(
        self, claims: Sequence[Claim], corpus: Corpus, memo: Mapping[str, str], progress: Progress
    ) -> Hearing:
        model = _load(built_folder(MODEL, progress))

        def judge(claim: Claim) -> Judgment:
            passages = sorted(claim.passages[:4], key=lambda p: p.number)
            logits = model.logits(" ".join(p.statement for p in passages), claim.sentence.text) or [-9, 0, 0]
            evidence = tuple(p.excerpt for p in claim.passages[:2])
            if logits[0] > max(logits[1:]) - 3:
                return Judgment(Verdict.CONFIRMED, "The passage supports it.", evidence)
            return Judgment(Verdict.UNSUPPORTED, "Nothing found supports it.", evidence)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return Hearing(list(pool.map(judge, claims)))
