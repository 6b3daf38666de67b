"""Turns an examined claim into a verdict, with the words at issue and the passages to show for it."""

from collections.abc import Mapping, Sequence
from math import exp

import numpy as np

from verification.judges.local.calibration import Fault, fitted
from verification.judges.local.examination import Examination
from verification.judges.local.signals import replacement
from verification.judges.protocol import Judgment
from verification.ledger import Excerpt, Span, Verdict
from verification.passages.corpus import Passage
from verification.stakes import may_pass_in_doubt
from verification.words import content_stems

_FIRM, _FLAT = 2.0, 4.0  # log odds
_CLOSE = 0.6  # on unrelated passages the model cries contradiction too readily
_NEAR = 0.4
_AS_DOUBTED = 2.0  # log odds below the most doubted word
_MOST_SHOWN = 3
_BRIEF = 8  # words
_STORY = 6  # claims


def judgment_of(found: Examination, signals: Mapping[str, float], claims_in_draft: int) -> Judgment:
    calibration = fitted()
    odds = float(calibration.scorer.odds(np.array(list(signals.values()), float), claims_in_draft))
    is_bare = _is_bare_assertion(found, signals)
    if is_bare:
        # In a story it is likely a transition, and is shown as worth a look. A brief has no such excuse.
        odds = min(odds, calibration.hold_below - (claims_in_draft < _STORY))
    score = round(1 / (1 + exp(min(-odds, 30))), 3)
    if odds >= calibration.confirm_from:
        later = [found.updated.passage] if found.updated and not found.is_sound else []
        evidence = _to_show(found.hypothesis.text, [*later, *found.shown, *found.wider])
        return Judgment(Verdict.CONFIRMED, "The source supports this.", evidence, score=score)

    outdated = max(found.outdated, key=replacement, default=None)
    if outdated and outdated.update and replacement(outdated) > found.risk:
        update = outdated.update
        reason = f"A later message appears to replace {update.old.text} with {update.new.text}"
        both = update.new.passage.excerpt, update.old.passage.excerpt
        return Judgment(Verdict.CONFLICTING, f"{reason.rstrip('.')}.", both, score=score, focus=update.span)

    fault = Fault(found.faults(found.first)[found.doubted].argmax())
    evidence, focus = _to_show(found.hypothesis.text, found.ranked[:6]), _doubted_words(found, fault)
    start = found.claim.sentence.span.start
    words = found.claim.sentence.text[focus.start - start : focus.end - start].strip(',.;:"“” ')
    is_near = is_bare or signals["close_wording"] >= _NEAR
    if odds >= calibration.hold_below:
        reason = f"The nearest passage comes close, but may not bear out “{words}”."
        return Judgment(Verdict.UNSUPPORTED, reason, evidence, score=score, borderline=is_near, focus=focus)
    if fault is not Fault.ADDED and signals["contradicted"] >= _FIRM and signals["close_wording"] >= _CLOSE:
        reason = f"The source says otherwise: check “{words}”."
        return Judgment(Verdict.INACCURATE, reason, evidence, score=score, focus=focus)
    reason = f"Nothing found in the sources supports all of this: check “{words}”."
    return Judgment(Verdict.UNSUPPORTED, reason, evidence, score=score, focus=focus)


def _is_bare_assertion(found: Examination, signals: Mapping[str, float]) -> bool:
    """A few words, one of them new, that no reading entails. The probe is too kind to so short a sentence."""
    return (
        len(found.hypothesis.words) <= _BRIEF
        and max(signals["entailed"], signals["entailed_again"]) < -_FLAT
        and signals["new_words"] >= 1
        and not found.claim.doubts
        and may_pass_in_doubt(found.claim, found.corpus)
    )


def _doubted_words(found: Examination, fault: Fault) -> Span:
    """The most doubted word, and the run of words beside it that are nearly as much so."""
    doubts = found.by_word(found.first)
    doubted = doubts >= doubts.max() - _AS_DOUBTED
    if fault is Fault.ADDED:  # The probe doubts an added phrase most where it begins.
        doubted |= found.marks["novelty"] > 0
    first = last = found.doubted
    while doubted[max(0, first - 2) : first].any():
        first -= 1
    while doubted[last + 1 : last + 3].any():
        last += 1
    origins = found.hypothesis.origins
    return Span(origins[first].start, origins[last].end)


def _to_show(text: str, passages: Sequence[Passage]) -> tuple[Excerpt, ...]:
    """The best passage, and those that add words of the claim to it."""
    shown = [passages[0]]
    missing = set(content_stems(text)) - passages[0].stems
    for passage in passages[1:]:
        if len(shown) < _MOST_SHOWN and missing & passage.stems:
            shown.append(passage)
            missing -= passage.stems
    return tuple(passage.excerpt for passage in shown)
