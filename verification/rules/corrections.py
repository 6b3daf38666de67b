"""A later correction wins. Sources that merely disagree must both be printed."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import regex

from verification.evidence import Document
from verification.ledger import Entry, Fix, Kind, Verdict
from verification.passages.corpus import Passage
from verification.rules.case import Case
from verification.rules.corrections_wording import CUE_STEMS, Firmness, admits_error, disowning, is_correction, is_kept, reports_as_old
from verification.rules.dates import clock
from verification.rules.dates import wording as date_wording
from verification.rules.figures import wording as figure_wording
from verification.rules.figures.agreement import Fit, best_fit
from verification.rules.values.codes import Code
from verification.rules.values.days import Day
from verification.rules.values.mention import Mention
from verification.rules.values.quantities import Form, Quantity
from verification.rules.values.survey import Printed, Stated, Survey, survey_of
from verification.rules.values.times import Time

Value = Stated[Mention]
_SHORT_NOTE = 14  # passages; a cue anywhere in such a note covers all of it


def check_corrections(case: Case) -> Iterable[Entry]:
    survey = survey_of(case)
    noticed = _noticed(survey)
    replaced = Survey(case, case.superseded) if case.superseded.passages else None
    for printed in survey.printed(Mention):
        if not _is_checkable(printed.mention):
            continue
        near = (stated for stated in survey.pool(Mention, printed.sentence) if survey.may_support(printed, stated))
        pool = [stated for stated in dict.fromkeys([*near, *noticed]) if not stated.is_postmark]
        matches = [stated for stated in pool if prints(printed.mention, stated.mention)]
        objection = _corrected(survey, printed, matches, pool, noticed)
        if not objection and replaced and not matches:
            objection = _from_replaced_source(survey, replaced, printed)
        if not objection and not printed.quoted:
            objection = _disputed(survey, printed, matches, pool)
        if objection:
            yield objection


def _is_checkable(mention: Mention) -> bool:
    if isinstance(mention, Quantity):
        return mention.form is not Form.VAGUE and not mention.is_pronoun
    return not (isinstance(mention, Day) and mention.shift is not None)


def prints(printed: Mention, stated: Mention) -> bool:
    if isinstance(printed, Quantity) and isinstance(stated, Quantity):
        return best_fit(printed, stated) >= Fit.ROUNDED and printed.is_amount == stated.is_amount
    return printed.same_as(stated)


def _noticed(survey: Survey) -> dict[Value, bool]:
    """The values in each correction (true) and in each short follow-up from the same sender (false)."""
    corpus = survey.corpus
    cued = {passage for stem in CUE_STEMS for passage in corpus.with_stem(stem)}
    draft_stems = frozenset().union(*survey.stems.values())
    values: dict[Value, bool] = {}
    for passage in sorted(cued, key=lambda passage: passage.number):
        whole = corpus.passages_of(passage.document)
        around = whole if len(whole) <= _SHORT_NOTE else corpus.around(passage, 1, 3)
        shared = draft_stems & frozenset().union(*(other.stems for other in around))
        if not survey.relevance.drawn_on(passage.document):
            if around is not whole or len(shared) < (2 if any(stem[0].isdigit() for stem in shared) else 4):
                continue
        if len(shared) >= 2 and not passage.row and is_correction(passage.statement):
            values |= {value: True for other in around for value in survey.stated_in(other)}
    for document in survey.documents:
        whole = corpus.passages_of(document)
        if len(whole) <= _SHORT_NOTE and any(_is_follow_up(document, other) for other in survey.documents):
            values |= {value: False for passage in whole for value in survey.stated_in(passage) if value not in values}
    return values


def _is_follow_up(document: Document, other: Document) -> bool:
    if not (document.sender and document.sender == other.sender and document.date and other.date):
        return False
    return document.date.timestamp() > other.date.timestamp()


def _corrected(
    survey: Survey, printed: Printed[Mention], matches: list[Value], pool: list[Value], noticed: Mapping[Value, bool]
) -> Entry | None:
    changes = chain(
        _named_changes(survey, printed, matches, pool, noticed),
        _silent_changes(survey, printed, matches, pool, noticed),
    )
    for old, new in changes:
        # A second correction may restore the first value.
        restored = any(
            match in noticed and match.document.date and match.follows(new or old) and match.follows(old)
            and not disowning(match) and survey.affinity(printed, match) >= 0.3
            for match in matches
        )
        if restored or _reports_both(survey, printed, new):
            continue
        now = f": it is now {new.mention.text}" if new else ""
        reason = f"{printed.mention.text} was corrected{now}".rstrip(".") + "."
        fix = _fix(printed, new) if new and not printed.quoted else None
        return _object(printed, Verdict.INACCURATE, reason, [(new or old).passage, old.passage], fix)
    return None


def _named_changes(
    survey: Survey, printed: Printed[Mention], matches: list[Value], pool: list[Value], noticed: Mapping[Value, bool]
) -> Iterator[tuple[Value, Value | None]]:
    """A source names the draft's value as the old one."""
    for old in matches:
        earlier = [match for match in matches if old.follows(match) and not disowning(match)]
        firmness = disowning(old)
        if not (firmness or (earlier and is_correction(old.passage.statement))):
            continue
        new = _successor(survey, old)
        is_news = new is not None and not any(new.follows(s) and s.mention.same_as(new.mention) and survey.affinity(new, s) >= 0.3 for s in pool)
        if not firmness:
            # Of two values in one correcting sentence, the old one is that which an earlier source gave.
            marked = any(disowning(value) for value in survey.stated_in(old.passage))
            if marked or is_kept(old) or not (new and is_news and new.passage is old.passage and _counts_alike(old, new)):
                continue
        elif firmness + noticed.get(old, False) + bool(earlier and is_news) < Firmness.FIRM:
            continue
        if not (new and prints(printed.mention, new.mention)) and _is_about(survey, printed, old, new, matches):
            yield old, new


def _successor(survey: Survey, old: Value) -> Value | None:
    """The nearest like value that is not itself disowned."""
    others = [
        value
        for passage in survey.corpus.around(old.passage, 2, 2)
        for value in survey.stated_in(passage)
        if old.mention.rivals(value.mention) and not old.mention.same_as(value.mention)
        and not value.is_postmark and _is_checkable(value.mention) and not disowning(value)
    ]

    def distance(value: Value) -> tuple[int, int]:
        apart = value.passage.number - old.passage.number
        return abs(apart) * 2 + (apart > 0) + 2 * (not _counts_alike(old, value)), abs(value.mention.span.start - old.mention.span.start)

    return min(others, key=distance, default=None)


def _is_about(survey: Survey, printed: Printed[Mention], old: Value, new: Value | None, matches: list[Value]) -> bool:
    """The same value may stand elsewhere for something that nobody corrected."""
    about = max(survey.affinity(printed, value) for value in (old, new or old))
    others = [match for match in matches if not disowning(match) and match is not old]
    ours = survey.closest(printed, others)
    if ours and about < 0.6 * survey.affinity(printed, ours):
        if ours.document is old.document and not old.follows(ours) and (is_kept(ours) or not is_correction(old.passage.statement)):
            return False
        ties = {match: max(survey.affinity(value, match) for value in (old, new or old)) for match in others}
        if max(ties.values()) > 2 * ties[ours] + 0.2:
            return False
    if not (_same_hand(survey, ours.document, old.document) if ours else survey.may_oppose(old)):
        return about >= 0.6
    return about >= 0.15 or _is_distinctive(old.mention, printed.mention)


def _is_distinctive(old: Mention, printed: Mention) -> bool:
    if isinstance(old, Quantity) and isinstance(printed, Quantity):
        same_things = not (old.counted and printed.counted) or old.counted == printed.counted
        return same_things and (old.value > 12 or bool(old.unit and old.unit == printed.unit))
    return not isinstance(old, Day) or bool(old.day)


def _silent_changes(
    survey: Survey, printed: Printed[Mention], matches: list[Value], pool: list[Value], noticed: Mapping[Value, bool]
) -> Iterator[tuple[Value, Value | None]]:
    """A correction gives a new value for the same thing without repeating the old one."""
    old = survey.closest(printed, matches)
    for new in pool if old else ():
        if not (old and new in noticed and old.mention.rivals(new.mention) and new.follows(old)):
            continue
        if not _same_hand(survey, old.document, new.document) or survey.affinity(printed, old) < 0.2:
            continue
        if not _is_checkable(new.mention) or prints(printed.mention, new.mention) or disowning(new) or is_kept(new):
            continue
        beside = [v for passage in survey.corpus.around(new.passage) for v in survey.stated_in(passage)]
        if any(disowning(value) and _successor(survey, value) is new for value in beside):
            continue
        if any(m.document is new.document and not new.follows(m) and survey.affinity(printed, m) >= 0.2 for m in matches):
            continue
        earlier = [stated for stated in pool if stated.mention.rivals(new.mention) and new.follows(stated) and _counts_alike(stated, new)]
        forerunner = survey.closest(new, earlier)
        if not forerunner or not forerunner.mention.same_as(old.mention) or not _counts_alike(old, new):
            continue
        others = [survey.affinity(new, s) for s in earlier if not s.mention.same_as(old.mention) and _is_named(s, new)]
        if new.scan.is_row or max(others, default=0) > 0.8 * survey.affinity(new, forerunner):
            continue
        if any(s.mention.same_as(new.mention) and survey.affinity(new, s) >= 0.2 for s in earlier):
            continue
        # News of how things now stand replaces nothing, unless it is of the very same thing.
        cues = survey.corpus.around(new.passage, _SHORT_NOTE, 2)
        admits = any(admits_error(p.statement, of_date=not isinstance(new.mention, Quantity)) for p in cues)
        is_now = bool(regex.search(r"(?i)\b(?:is|are|be) now (?:\w+ ){0,2}$", new.before())) and not isinstance(new.mention, Quantity)
        if not (admits or is_now or _same_claim(forerunner, new)):
            continue
        if survey.affinity(new, forerunner) >= (0.2 if is_now or is_correction(new.passage.statement) else 0.4):
            yield old, new


def _same_hand(survey: Survey, one: Document, other: Document) -> bool:
    """Whether two documents come from one body. Where a sender is unknown, the draft must draw on both."""
    if not (one.sender and other.sender):
        return survey.relevance.of_the_story(one) and survey.relevance.of_the_story(other)
    return one.sender.rpartition("@")[2].strip(">") == other.sender.rpartition("@")[2].strip(">")


def _is_named(earlier: Value, new: Value) -> bool:
    """Whether the correction names what `earlier` counts, if it counts anything."""
    counted = getattr(earlier.mention, "counted", "")
    return not counted or counted in new.context


def _counts_alike(one: Value, other: Value) -> bool:
    ours, theirs = one.mention, other.mention
    if isinstance(ours, Quantity) and isinstance(theirs, Quantity):
        if ours.period and theirs.period and ours.period != theirs.period:
            return False
        return not (ours.counted and theirs.counted) or ours.counted == theirs.counted
    return getattr(ours, "end_of_range", 0) * getattr(theirs, "end_of_range", 0) >= 0


def _reports_both(survey: Survey, printed: Printed[Mention], new: Value | None) -> bool:
    if reports_as_old(printed):
        return True
    return new is not None and any(
        other is not printed and prints(other.mention, new.mention) and not prints(other.mention, printed.mention)
        and (other.sentence == printed.sentence or printed.quoted or regex.search(r"(?i)\b(?:later|correct|revis|updat)", other.sentence.text))
        and survey.affinity(other, new) >= 0.5 * survey.affinity(printed, new)
        for other in survey.printed(Mention)
    )


def _from_replaced_source(survey: Survey, replaced: Survey, printed: Printed[Mention]) -> Entry | None:
    olds = (s for s in replaced.pool(Mention, printed.sentence) if prints(printed.mention, s.mention))
    old = survey.closest(printed, olds)
    if not old or survey.affinity(printed, old) < 0.3 or reports_as_old(printed):
        return None
    new = survey.closest(printed, (s for s in survey.pool(Mention, printed.sentence) if old.mention.rivals(s.mention)))
    if new and survey.affinity(printed, new) < 0.5:
        new = None
    reason = f"{printed.mention.text} comes from {old.document.name}, which has been superseded."
    passages = [value.passage for value in (new, old) if value]
    return _object(printed, Verdict.INACCURATE, reason, passages, _fix(printed, new) if new and not printed.quoted else None)


def _disputed(survey: Survey, printed: Printed[Mention], matches: list[Value], pool: list[Value]) -> Entry | None:
    """Two sources give different values in nearly the same words, and neither knows of the other's."""
    ours = survey.closest(printed, matches)
    if not ours or survey.affinity(printed, ours) < 1 or ours.scan.is_row or isinstance(printed.mention, Code):
        return None
    for theirs in pool:
        if theirs.document is ours.document or not survey.may_oppose(theirs) or not ours.mention.rivals(theirs.mention) or theirs.scan.is_row:
            continue
        if survey.affinity(printed, theirs) < max(1.0, 0.6 * survey.affinity(printed, ours)) or not _same_claim(ours, theirs):
            continue
        if prints(printed.mention, theirs.mention) or prints(ours.mention, theirs.mention) or prints(theirs.mention, ours.mention):
            continue
        if any(match.document is theirs.document for match in matches) or any(disowning(value) for value in (ours, theirs)):
            continue
        if any(s.document is ours.document and s.mention.same_as(theirs.mention) for s in pool):
            continue
        if any(is_correction(p.statement) for p in survey.corpus.around(ours.passage, 4, 2)):
            continue
        if _is_update(ours, theirs) or any(prints(other.mention, theirs.mention) for other in survey.printed(Mention)):
            continue
        reason = f"The sources disagree: {ours.document.name} says {ours.mention.text} and {theirs.document.name} says {theirs.mention.text}"
        return _object(printed, Verdict.CONFLICTING, reason.rstrip(".") + ".", [ours.passage, theirs.passage], None)
    return None


def _is_update(ours: Value, theirs: Value) -> bool:
    """A sender's later word replaces their earlier one."""
    one, other = ours.document, theirs.document
    return one.sender == other.sender and bool(one.date and other.date) and not theirs.follows(ours)


def _same_claim(one: Value, other: Value) -> bool:
    """Nearly every word close to either value is in the other's sentence."""
    if not _counts_alike(one, other) or not _is_checkable(other.mention):
        return False
    if isinstance(one.mention, Quantity) and isinstance(other.mention, Quantity):
        if one.mention.side or other.mention.side or not one.mention.is_amount:
            return False
    for ours, theirs in ((one, other), (other, one)):
        close = {form: weight for form, weight in ours.context.items() if weight >= 0.5}
        shared = sum(weight for form, weight in close.items() if theirs.context.get(form, 0) >= 0.2)
        if shared < 1.5 or shared < 0.6 * sum(close.values()):
            return False
    # "In 2024" against "in 2025" makes two facts.
    mine, others = ([m for m in value.scan.mentions if m is not value.mention] for value in (one, other))
    unshared = [m for m in mine if not any(m.same_as(n) for n in others)]
    return not any(m.rivals(n) and not any(n.same_as(k) for k in mine) for m in unshared for n in others)


def _fix(printed: Printed[Any], new: Stated[Any]) -> Fix | None:
    if isinstance(printed.mention, Quantity):
        return figure_wording.corrected(printed, new)
    if isinstance(printed.mention, Day):
        return date_wording.corrected(printed, new)
    if isinstance(printed.mention, Time):
        return clock.corrected(printed, new)
    return Fix(printed.span, new.mention.text)


def _object(printed: Printed[Mention], verdict: Verdict, reason: str, passages: list[Passage], fix: Fix | None) -> Entry:
    kinds = {Quantity: Kind.FIGURE, Code: Kind.IDENTIFIER}
    kind = kinds.get(type(printed.mention), Kind.DATE)
    return printed.objection(kind, verdict, reason, passages, fix=fix, rule="correction")
