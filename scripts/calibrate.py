"""Fits the local judge's calibration on the tuning data and writes calibration.json.

    uv run python scripts/calibrate.py samples/tuning ../shared/stories ../shared/labelled

It never reads the stories in SET_ASIDE, nor the held-out half of a labelled file.
"""

import sys
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from verification.brief import Brief
from verification.case_file import open_case
from verification.claims import list_claims
from verification.draft import parse_draft
from verification.draft.model import Format
from verification.evaluation.cases import Labelled, Story, load_cases
from verification.evidence import Document, Evidence
from verification.judges.local.calibration import FILE, Calibration
from verification.judges.local.examination import Examination
from verification.judges.local.judge import examine_all
from verification.judges.local.models import load_models
from verification.judges.local.signals import measure
from verification.judges.local.support import Scales
from verification.judges.protocol import no_progress
from verification.ledger import Entry
from verification.policy import Policy
from verification.reading import read
from verification.rules.run import apply_rules

SET_ASIDE = {f"{series}{number:02}" for series in "adr" for number in range(1, 17, 3)}
LABELLED_EACH = 50  # faithful and unfaithful cases from each labelled file
LABELLED_WEIGHT = 0.5  # their labels are noisier, and pass things that a newsroom must not
STORIES_HELD = 0.10  # of faithful tuning stories, with a claim that the judge does not confirm
BORDERLINE = 0.75  # of the score that confirms
RIDGE = 1.5


@dataclass
class Bag:
    """The sentences of a faithful article, all sound; or of an unfaithful one, at least one not."""

    name: str
    collection: str
    group: str
    faithful: bool
    ruled_out: bool
    texts: list[str]
    signals: list[dict[str, float]]


def measured(
    text: str, documents: Sequence[Document], scales: Scales, unchanged: Sequence[str] = ()
) -> tuple[bool, list[str], list[dict[str, float]]]:
    case = open_case(parse_draft(text, Format.MARKDOWN), Evidence(tuple(documents)), Policy(), Brief())
    findings = apply_rules(case)
    blocked = [f.span for f in findings if isinstance(f, Entry) and f.blocking]
    changed = [sentence for sentence in case.draft.sentences if sentence.text not in unchanged]
    ruled_out = any(span.overlaps(sentence.span) for span in blocked for sentence in changed)
    if ruled_out and unchanged:
        return True, [], []
    claims = list_claims(case, findings)
    examined = examine_all(claims, case.corpus, load_models(no_progress), scales, no_progress)
    kept = [found for found in examined if isinstance(found, Examination) and found.claim.sentence in changed]
    return (
        ruled_out,
        [found.claim.sentence.text for found in kept],
        [measure(found, len(claims)) for found in kept],
    )


def bags_in(paths: Sequence[Path]) -> Iterator[Bag]:
    taken: Counter[tuple[str, bool]] = Counter()
    for case in sorted(load_cases(paths, part="tuning"), key=lambda case: zlib.crc32(case.id.encode())):
        scales = Scales(load_models(no_progress), {})
        if isinstance(case, Labelled) and taken[case.collection, case.faithful] < LABELLED_EACH:
            taken[case.collection, case.faithful] += 1
            documents = [Document(f"source-{n}", text) for n, text in enumerate(case.sources)]
            yield Bag(
                case.id,
                case.collection,
                case.group,
                case.faithful,
                *measured(case.article, documents, scales),
            )
        elif isinstance(case, Story) and case.id not in SET_ASIDE:
            text = case.article.read_text("utf-8")
            documents = [d for path in case.sources for d in read(path.read_bytes(), path.name).documents]
            yield Bag(case.id, "stories", case.id, True, *measured(text, documents, scales))
            before = [sentence.text for sentence in parse_draft(text, Format.MARKDOWN).sentences]
            for defect in case.defects:
                found = measured(text.replace(defect.find, defect.replace, 1), documents, scales, before)
                yield Bag(f"{case.id} {defect.kind}", "stories", case.id, False, *found)


def fit(bags: Sequence[Bag]) -> Calibration:
    """Logistic regression in which an article is faithful only if each of its sentences is."""
    bags = [bag for bag in bags if bag.signals and (bag.faithful or not bag.ruled_out)]
    names = list(bags[0].signals[0])
    table = np.array([[row[name] for name in names] for bag in bags for row in bag.signals])
    owner = np.repeat(np.arange(len(bags)), [len(bag.signals) for bag in bags])
    middle, spread = table.mean(0), np.maximum(table.std(0), 0.4)
    inputs = np.c_[(table - middle) / spread, np.ones(len(table))]
    faithful = np.array([bag.faithful for bag in bags])
    weight = np.array([1 if bag.collection == "stories" else LABELLED_WEIGHT for bag in bags])
    fitted, velocity = np.zeros(inputs.shape[1]), 0.0
    fitted[-1] = 3
    for _ in range(1500):
        chance = 1 / (1 + np.exp(-inputs @ fitted))
        all_sound = np.exp(np.bincount(owner, np.log(chance)))
        pull = weight * np.where(faithful, 1, -all_sound / (1 - all_sound + 0.02))
        slope = inputs.T @ (pull[owner] * (1 - chance)) - RIDGE * np.r_[fitted[:-1], 0]
        velocity = 0.9 * velocity + slope / len(bags)
        fitted += 0.1 * velocity
    weights = fitted[:-1] / spread
    calibration = Calibration(
        bias=round(fitted[-1] - weights @ middle, 3),
        weights=dict(zip(names, weights.round(3).tolist(), strict=True)),
        hold_below=0,
        confirm_from=0,
    )
    weakest = [lowest(bag, calibration) for bag in bags if bag.faithful and bag.collection == "stories"]
    calibration.confirm_from = round(float(np.quantile(weakest, STORIES_HELD)), 3)
    calibration.hold_below = round(BORDERLINE * calibration.confirm_from, 3)
    return calibration


def lowest(bag: Bag, calibration: Calibration) -> float:
    return min(map(calibration.chance, bag.signals), default=1.0)


def report(bags: Sequence[Bag]) -> None:
    """Five-fold cross-validation by source."""
    held: Counter[tuple[str, bool]] = Counter()
    for fold in range(5):
        inside = [zlib.crc32(bag.group.encode()) // 2 % 5 == fold for bag in bags]
        calibration = fit([bag for bag, own in zip(bags, inside, strict=True) if not own])
        for bag in (bag for bag, own in zip(bags, inside, strict=True) if own):
            held[bag.collection, bag.faithful] += (
                bag.ruled_out or lowest(bag, calibration) < calibration.confirm_from
            )
    for (collection, faithful), count in sorted(Counter((b.collection, b.faithful) for b in bags).items()):
        label = "faithful" if faithful else "unfaithful"
        print(f"{collection}, {label}: {held[collection, faithful]} of {count} not confirmed")


if __name__ == "__main__":
    gathered = list(bags_in([Path(argument) for argument in sys.argv[1:]]))
    report(gathered)
    FILE.write_text(fit(gathered).model_dump_json(indent=2) + "\n")
