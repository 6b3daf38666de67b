"""Turns an examined claim into a verdict, with the passages to show for it."""

from collections.abc import Mapping, Sequence

from verification.judges.local.calibration import fitted
from verification.judges.local.examination import Examination
from verification.judges.protocol import Judgment
from verification.ledger import Excerpt, Verdict
from verification.passages.corpus import Passage
from verification.words import content_stems

_FIRM = 3.0  # log odds
_CLOSE = 0.7  # on unrelated passages the model cries contradiction too readily
_FLAT = 4.0
_SAME_WORDS = 0.95
_NEAR = 0.4
_MOST_SHOWN = 3


def judgment_of(found: Examination, signals: Mapping[str, float]) -> Judgment:
    calibration = fitted()
    score = round(calibration.chance(signals), 3)
    if _is_beyond_excuse(found, signals):
        score = min(score, calibration.hold_below / 2)
    if score >= calibration.confirm_from:
        evidence = _to_show(found.hypothesis, found.shown)
        return Judgment(Verdict.CONFIRMED, "The source supports this.", evidence, score=score)
    evidence = _to_show(found.hypothesis, found.ranked)
    if score >= calibration.hold_below:
        reason = "The nearest passage comes close, but may not say all of this."
        near = signals["close_wording"] >= _NEAR
        return Judgment(Verdict.UNSUPPORTED, reason, evidence, score=score, borderline=near)
    for contrast, gain in ((found.reversal, "gain_from_reversal"), (found.swap, "gain_from_swap")):
        if contrast and signals[gain] >= _FIRM:
            working = f"What the source does support: {contrast.hypothesis}"
            return Judgment(Verdict.INACCURATE, "The source says otherwise.", evidence, working, score)
    if signals["contradiction"] >= _FIRM and signals["close_wording"] >= _CLOSE:
        return Judgment(Verdict.INACCURATE, "The source says otherwise.", evidence, score=score)
    return Judgment(
        Verdict.UNSUPPORTED, "Nothing found in the sources supports all of this.", evidence, score=score
    )


def _is_beyond_excuse(found: Examination, signals: Mapping[str, float]) -> bool:
    """The fitted leniency for headlines and transitions must not cover these."""
    brings_in = any(signals[name] for name in ("new_outcome", "new_allegation", "new_cause"))
    says_it_closely = signals["heading"] or signals["close_wording"] >= _SAME_WORDS
    contradicted = signals["contradiction"] >= _FLAT and says_it_closely
    return bool(contradicted or (brings_in and found.best.score < -1))


def _to_show(text: str, passages: Sequence[Passage]) -> tuple[Excerpt, ...]:
    """The best passage, and those that add words of the claim to it."""
    shown = [passages[0]]
    missing = set(content_stems(text)) - passages[0].stems
    for passage in passages[1:6]:
        if len(shown) < _MOST_SHOWN and missing & passage.stems:
            shown.append(passage)
            missing -= passage.stems
    return tuple(passage.excerpt for passage in shown)
