"""The measurements of an examined claim that its calibrated score is made from."""

from math import log

import numpy as np
import regex

from verification.draft.model import BlockKind
from verification.judges.local.calibration import Array, Fault
from verification.judges.local.examination import Examination, Lately
from verification.ledger import Kind
from verification.passages.selection import LONGEST_NOTE
from verification.rules.corrections.lateness import Later, how_much_later
from verification.rules.quotations.omissions import NEGATOR
from verification.stakes import ALLEGATION, CAUSE, DONE, TENTATIVE

_OF_THE_DOUBTED_WORD = (
    "function_word loose_number loose_name loose_weekday absent_value novelty derived not_shown borrowed"
    " new_negation stranger_to_quotation"
)
_NO_DOUBT = -6.0


def measure(found: Examination) -> dict[str, float]:
    return _readings(found) | _updated(found) | _outdated(found) | _objections(found) | _wording(found)


def _any(odds: Array) -> float:
    return float(np.logaddexp.reduce(odds, axis=None, initial=_NO_DOUBT))


def _readings(found: Examination) -> dict[str, float]:
    first, second = found.first, found.second or found.first
    once, twice = found.by_word(first), found.by_word(second)
    signals = {
        "first": found.risk,
        "second": _any(twice),
        "in_both": _any(np.minimum(once, twice)),
        "doubted_word_again": twice[found.doubted],
        "other_words": _any(np.delete(once, found.doubted)),
        "entailed": first.entailed,
        "contradicted": first.contradicted,
        "entailed_again": second.entailed,
    }
    for fault, one, other in zip(Fault, found.faults(first).T, found.faults(second).T, strict=False):
        signals |= {f"{fault.name.lower()}": _any(one), f"{fault.name.lower()}_again": _any(other)}
    return signals | {
        f"word_{name}": found.marks[name][found.doubted] for name in _OF_THE_DOUBTED_WORD.split()
    }


def _brevity(lately: Lately) -> float:
    return max(0.0, log(LONGEST_NOTE / max(30, lately.passage.document.text.count(" "))))


def _updated(found: Examination) -> dict[str, float]:
    """Whether a later message gives the doubted word for this very thing."""
    lately = found.updated
    lateness = found.homes.lateness(lately.passage) if lately else Later.NO
    support = -_any(lately.reading.doubts[lately.words, : Fault.REPLACED]) if lately else 0.0
    paired = found.homes.updates_to(found.doubted)
    return {
        "in_a_note": bool(lately),
        "note_is_later": min(lateness, 2),
        "note_follows_up": lateness is Later.FOLLOW_UP,
        "note_brevity": _brevity(lately) if lately else 0.0,
        "note_supports_word": support,
        "later_note_supports_word": max(0.0, support + 2) * (lateness >= Later.DATED),
        "note_entails": lately.reading.entailed if lately else 0.0,
        "note_contradicts": lately.reading.contradicted if lately else 0.0,
        "replaces_a_value": bool(paired),
        "replaces_in_follow_up": any(update.is_follow_up for update in paired),
    }


def replacement(lately: Lately) -> float:
    """The log odds that the message replaces the words at issue."""
    return _any(lately.reading.doubts[lately.words, Fault.REPLACED])


def _outdated(found: Examination) -> dict[str, float]:
    lately = max(found.outdated, key=replacement, default=None)
    update = lately.update if lately else None
    lateness = (
        how_much_later(update.new.passage.document, update.old.passage.document) if update else Later.NO
    )
    return {
        "replaced": max(0.0, replacement(lately) + 4) if lately else 0.0,
        "replacement_lateness": lateness,
        "replacement_brevity": _brevity(lately) if lately else 0.0,
        "replacement_likeness": min(2.0, update.likeness) if update else 0.0,
        "replacement_of_undated": bool(update and not update.old.passage.document.date),
        "replacement_overlooked": bool(update and update.is_overlooked),
    }


def _objections(found: Examination) -> dict[str, float]:
    """A rule that objects to a value is seldom wrong, unless a later message has that value."""
    kinds = {doubt.kind for doubt in found.claim.doubts}
    of_a_value = (found.marks["figure_doubt"] + found.marks["date_doubt"]).nonzero()[0].tolist()
    return {
        "value_objection": bool(kinds & {Kind.FIGURE, Kind.DATE}),
        "value_in_no_note": len(of_a_value) > 0
        and not any(
            found.homes.lateness(found.homes.latest(index))
            for index in of_a_value
            if found.marks["loose_number"][index] or found.marks["loose_weekday"][index]
        ),
        "value_nowhere": bool(found.marks["absent_value"][of_a_value].any()),
        "name_objection": Kind.NAME in kinds,
        "other_objection": bool(kinds - {Kind.FIGURE, Kind.DATE, Kind.NAME}),
    }


def _wording(found: Examination) -> dict[str, float]:
    claim = found.claim
    sentence, text = claim.sentence, claim.sentence.text
    nearest = " ".join(passage.statement for passage in found.ranked[:2])
    near = " ".join(passage.statement for passage in found.ranked[:6])
    content_words = max(1.0, (1 - found.marks["function_word"]).sum())
    is_brief = text.count(" ") < 9 and not regex.search(r"\d", text)
    return {
        "length": log(len(found.hypothesis.words)),
        "close_wording": 1 - found.marks["remote"].sum() / content_words,
        "new_words": min(4.0, found.marks["novelty"].sum()),
        "heading": found.marks["heading"][0],
        "transition": is_brief
        and sentence.block.kind is BlockKind.PARAGRAPH
        and sentence.span.start == sentence.block.span.start,
        "quotes": bool(claim.quoted),
        "derived": any(known.working for known in claim.settled),
        "from_table": any(passage.row for passage in found.ranked[:2]),
        "negation_differs": bool(NEGATOR.search(text)) != bool(NEGATOR.search(found.ranked[0].statement)),
        "hedge_dropped": bool(TENTATIVE.search(nearest) and not TENTATIVE.search(text)),
        "new_outcome": _brings_in(DONE, text, near),
        "new_allegation": _brings_in(ALLEGATION, text, near),
        "new_cause": bool(CAUSE.search(text) and not CAUSE.search(nearest)),
    }


def _brings_in(kind: regex.Pattern[str], text: str, evidence: str) -> bool:
    return any(word.lower()[:5] not in evidence.lower() for word in kind.findall(text))
