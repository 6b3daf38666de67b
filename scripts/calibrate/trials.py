"""Turns stories and labelled cases into claims whose faults are known."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from verification.brief import Brief
from verification.case_file import open_case
from verification.claims import list_claims
from verification.draft import parse_draft
from verification.draft.model import Format
from verification.evaluation.cases import Labelled, Story, load_cases
from verification.evidence import Document, Evidence
from verification.judges.local.examination import Examination, prepare
from verification.judges.local.judge import repeated_in
from verification.judges.local.meanings import MeaningModel
from verification.judges.local.search import Search
from verification.ledger import Entry, Span
from verification.policy import Policy
from verification.reading import read
from verification.rules.run import apply_rules

SET_ASIDE = {f"{series}{number:02}" for series in "adr" for number in range(1, 17, 3)}
LABELLED_EACH = 110  # faithful and unfaithful cases from each labelled file
FOLDS = 3


@dataclass
class Trial:
    """A faithful article, whose claims are all sound; or an unfaithful one, with a fault among `suspects`."""

    name: str
    collection: str
    group: str
    faithful: bool
    kind: str = ""
    ruled_out: bool = False  # by an exact objection
    found: list[Examination] = field(default_factory=list)
    suspects: dict[int, NDArray[np.bool_]] = field(default_factory=dict)  # each claim's words that count

    @property
    def is_story(self) -> bool:
        return self.collection == "stories"

    @property
    def fold(self) -> int:
        return zlib.crc32(self.group.encode()) // 8 % FOLDS


def tuning_cases(paths: Sequence[Path]) -> Iterator[Story | Labelled]:
    taken: Counter[tuple[str, bool]] = Counter()
    for case in sorted(load_cases(paths, part="tuning"), key=lambda case: zlib.crc32(case.id.encode())):
        if isinstance(case, Story):
            if case.id not in SET_ASIDE and case.collection != "held-out":
                yield case
        elif taken[case.collection, case.faithful] < LABELLED_EACH:
            taken[case.collection, case.faithful] += 1
            yield case


def trials_of(case: Story | Labelled, meanings: MeaningModel) -> list[Trial]:
    if isinstance(case, Labelled):
        trial = Trial(case.id, case.collection, case.group, case.faithful)
        documents = [Document(f"source-{number}", text) for number, text in enumerate(case.sources, 1)]
        _examine(trial, case.article, Format.TEXT, documents, meanings, {})
        for number, found in enumerate(trial.found if case.spans and not case.faithful else ()):
            errors = [Span(span.start, span.end) for span in case.spans or ()]
            trial.suspects[number] = np.array(
                [any(map(o.overlaps, errors)) for o in found.hypothesis.origins]
            )
        return [trial]

    text = case.article.read_text("utf-8")
    documents = [d for path in case.sources for d in read(path.read_bytes(), path.name).documents]
    trials = [sound := Trial(case.id, "stories", case.id, True)]
    known = _examine(sound, text, Format.MARKDOWN, documents, meanings, {})
    for number, defect in enumerate(case.defects, 1):
        trials.append(trial := Trial(f"{case.id}#{number}", "stories", case.id, False, defect.kind))
        _examine(
            trial, text.replace(defect.find, defect.replace, 1), Format.MARKDOWN, documents, meanings, known
        )
        for index in trial.suspects:
            trial.suspects[index] = _edited_words(trial.found[index], sound.found)
    return trials


def _examine(
    trial: Trial,
    text: str,
    format: Format,
    documents: Sequence[Document],
    meanings: MeaningModel,
    known: dict[str, Examination | None],
) -> dict[str, Examination | None]:
    """Fills in `trial`. `known` has each sentence of the unedited story, and so does the result."""
    case = open_case(parse_draft(text, format), Evidence(tuple(documents)), Policy(), Brief())
    findings = apply_rules(case)
    edited = [sentence.span for sentence in case.draft.sentences if sentence.text not in known]
    exact = [f.span for f in findings if isinstance(f, Entry) and f.blocking and not f.inferred]
    trial.ruled_out = any(span.overlaps(sentence) for span in exact for sentence in edited)
    claims = [] if trial.ruled_out and known else list_claims(case, findings)
    repeated = repeated_in(claims)
    for claim in claims:
        if claim.sentence.text in known:
            trial.found += filter(None, [known[claim.sentence.text]])
        elif (search := Search(meanings, claim, case.corpus, claim.context)).passages:
            found = prepare(claim, search, case.corpus, repeated)
            trial.suspects[len(trial.found)] = np.ones(len(found.hypothesis.words), bool)
            trial.found.append(found)
    sentences: dict[str, Examination | None] = dict.fromkeys(s.text for s in case.draft.sentences)
    return sentences | {found.claim.sentence.text: found for found in trial.found}


def _edited_words(found: Examination, sound: Sequence[Examination]) -> NDArray[np.bool_]:
    words = found.hypothesis.words
    before = max(
        (other.hypothesis.words for other in sound), key=lambda w: len({*w} & {*words}) / len({*w, *words})
    )
    edited = np.zeros(len(words), bool)
    if len({*before} & {*words}) > 0.3 * len(words):
        for change, _, _, start, end in SequenceMatcher(None, before, words, autojunk=False).get_opcodes():
            if change == "delete":
                edited[max(0, start - 1) : start + 2] = True
            elif change != "equal":
                edited[start:end] = True
    return edited if edited.any() else ~edited
