"""The measurements of an examined claim that its calibrated score is made from."""

from collections.abc import Iterable
from itertools import groupby
from math import log

import numpy as np
import regex

from verification.draft.model import BlockKind
from verification.judges.local.examination import Examination
from verification.judges.local.support import Support
from verification.judges.protocol import Claim
from verification.rules.quotations.omissions import NEGATOR
from verification.stakes import ALLEGATION, CAUSE, unaccounted

_TENTATIVE = regex.compile(
    r"(?i)\b(?:(?-i:may)|might|could|would|if|propos\w+|plan(?:s|ned|ning)|hop(?:es?|ing)|consider\w*|alleg\w+"
    r"|expect\w*|recommend\w*|request\w*|seek\w*|appl(?:y|ied)|pending|possibl[ey]|likely|tentativ\w+|intend\w*"
    r"|subject to|aim(?:s|ing)|wants?|suspect\w*|accused|charg(?:ed|ing)|preliminary|draft)\b"
)
_DONE = regex.compile(
    r"(?i)\b(?:approved|adopted|passed|voted|decided|won|received|secured|awarded|convicted|confirmed|completed"
    r"|finished|signed|filed|begun|began|started|opened|agreed|proved|proven|ordered|banned|final)\b"
)
_TURNS = regex.compile(
    r"(?i)^(?:but|still|yet|not|that|this|these|those|others?|then)\b|\b(?:too|as well|though|however)\W*$"
)
_FULL_LENGTH = 10  # claims


def measure(found: Examination, claims_in_draft: int) -> dict[str, float]:
    readings, best, claim = found.readings, found.best, found.claim
    text = claim.sentence.text
    nearest = " ".join(passage.statement for passage in found.ranked[:2])
    near = " ".join(passage.statement for passage in found.ranked[:6])
    likeness = found.search.likeness(found.hypothesis, found.search.passages).max(0)
    in_nearest = found.search.likeness(found.hypothesis, found.ranked[:2]).max(0)
    doubt = float(best.score < 2)
    return {
        "best_careful": max(reading.careful for reading in readings),
        "best_quick": max(reading.quick for reading in readings),
        "mean_reading": float(np.mean([reading.score for reading in readings[:2]])),
        "contradiction": max(0.0, min(reading.against for reading in readings)),
        "gain_from_draft": max(0.0, found.by_draft - best.score) if found.by_draft is not None else 0.0,
        "gain_from_swap": _gain(found.swap, best),
        "gain_from_reversal": _gain(found.reversal, best),
        "new_words": min(1.5, float(np.clip(0.5 - likeness, 0, None).sum())),
        # The model follows close wording well, so its doubt counts for more there.
        "close_wording": doubt * float(in_nearest.mean()) if len(in_nearest) else 0.0,
        "new_run": min(3, _longest_run(likeness < 0.55)) * doubt,
        "unaccounted": min(2, len(unaccounted(claim, found.search.corpus))),
        "negation_differs": doubt
        * (bool(NEGATOR.search(text)) != bool(NEGATOR.search(found.ranked[0].statement))),
        "hedge_dropped": doubt * bool(_TENTATIVE.search(nearest) and not _TENTATIVE.search(text)),
        "new_outcome": doubt * _brings_in(_DONE, text, near),
        "new_allegation": doubt * _brings_in(ALLEGATION, text, near),
        "new_cause": doubt * bool(CAUSE.search(text) and not CAUSE.search(nearest)),
        "derived": doubt * any(known.working for known in claim.settled),
        "from_table": doubt * any(passage.row for passage in found.ranked[:2]),
        "heading": doubt * (claim.sentence.block.kind in (BlockKind.HEADLINE, BlockKind.SUBHEADING)),
        "transition": doubt * _is_transition(claim),
        "quotes": doubt * bool(claim.quoted),
        # Each sentence is one more chance of a false hold, so a brief can be read more strictly than a story.
        "draft_length": log(min(claims_in_draft, _FULL_LENGTH)),
    }


def _is_transition(claim: Claim) -> bool:
    """A few words with no figure that open a paragraph, and turn from what came before or answer it."""
    sentence = claim.sentence
    opens = sentence.span.start == sentence.block.span.start and sentence.block.kind is BlockKind.PARAGRAPH
    turns = claim.context.endswith("?") or bool(_TURNS.search(sentence.text))
    return opens and turns and sentence.text.count(" ") < 9 and not regex.search(r"\d", sentence.text)


def _longest_run(marks: Iterable[bool]) -> int:
    return max((len(list(run)) for marked, run in groupby(marks) if marked), default=0)


def _gain(contrast: Support | None, best: Support) -> float:
    """Counts only where the changed claim is itself supported."""
    return min(4.0, max(0.0, contrast.score - max(best.score, 0.0))) if contrast else 0.0


def _brings_in(kind: regex.Pattern[str], text: str, evidence: str) -> bool:
    return any(word.lower()[:5] not in evidence.lower() for word in kind.findall(text))
