"""Holds a value that was corrected, superseded or disputed."""

from collections.abc import Iterable
from typing import Any

import regex

from verification.ledger import Entry, Fix, Kind, Verdict
from verification.rules.case import Case
from verification.rules.corrections.changes import Change, History
from verification.rules.corrections.disputes import find_dispute
from verification.rules.corrections.likeness import Value, is_definite, prints
from verification.rules.corrections.notices import find_notices
from verification.rules.corrections.renamed import replaced_names
from verification.rules.dates import clock
from verification.rules.dates import wording as date_wording
from verification.rules.figures import wording as figure_wording
from verification.rules.values.codes import Code
from verification.rules.values.day import Day
from verification.rules.values.errata import reports_as_old
from verification.rules.values.mention import Mention, stopped
from verification.rules.values.quantity import Quantity
from verification.rules.values.sightings import Printed, Stated
from verification.rules.values.survey import Survey, survey_of
from verification.rules.values.times import Time

_KINDS: dict[type, Kind] = {Quantity: Kind.FIGURE, Code: Kind.IDENTIFIER, Day: Kind.DATE, Time: Kind.DATE}
_TELLS_OF_CHANGE = regex.compile(r"(?i)\b(?:later|correct|revis|updat)")


def check_corrections(case: Case) -> Iterable[Entry]:
    survey = survey_of(case)
    passages = find_notices(survey)
    yield from replaced_names(survey, passages)
    notices = {value: kind for passage, kind in passages.items() for value in survey.stated_in(passage)}
    superseded = Survey(case, case.superseded)
    for printed in survey.printed(Mention):
        if is_definite(printed.mention):
            history = History(survey, printed, notices)
            if objection := _corrected(history) or _superseded(history, superseded) or _disputed(history):
                yield objection


def _corrected(history: History) -> Entry | None:
    printed = history.printed
    for change in history.changes():
        if not (reports_as_old(printed) or _prints_new_value(history, change)):
            now = f": it is now {change.new.mention.text}" if change.new else ""
            return _replaced(printed, f"{printed.mention.text} was corrected{now}", change)
    return None


def _prints_new_value(history: History, change: Change) -> bool:
    survey, printed, new = history.survey, history.printed, change.latest
    return any(
        other.sentence == printed.sentence or printed.quoted or _TELLS_OF_CHANGE.search(other.sentence.text)
        for other in survey.printed(Mention)
        if prints(other.mention, new.mention)
        and not prints(other.mention, printed.mention)
        and (printed.quoted or survey.affinity(other, new) >= 0.5 * history.tie(new))
    )


def _superseded(history: History, superseded: Survey) -> Entry | None:
    """The value is only in a source that a person has marked as superseded."""
    survey, printed = history.survey, history.printed
    if history.matches or not superseded.corpus.passages or reports_as_old(printed):
        return None
    olds = (s for s in superseded.pool(Mention, printed.sentence) if prints(printed.mention, s.mention))
    old = survey.closest(printed, olds)
    if not old or history.tie(old) < 0.3:
        return None
    news = (s for s in history.pool if old.mention.rivals(s.mention) and history.tie(s) >= 0.5)
    reason = f"{printed.mention.text} comes from {old.document.name}, which has been superseded"
    return _replaced(printed, reason, Change(old, survey.closest(printed, news)))


def _disputed(history: History) -> Entry | None:
    dispute = None if history.printed.quoted else find_dispute(history)
    if not dispute:
        return None
    sides = " and ".join(f"{value.document.name} says {value.mention.text}" for value in dispute)
    return _objection(history.printed, Verdict.CONFLICTING, f"The sources disagree: {sides}", dispute, None)


def _replaced(printed: Printed[Mention], reason: str, change: Change) -> Entry:
    # Nobody's words are changed for them.
    fix = _fix(printed, change.new) if change.new and not printed.quoted else None
    return _objection(printed, Verdict.INACCURATE, reason, (change.latest, change.old), fix)


def _fix(printed: Printed[Any], new: Stated[Any]) -> Fix | None:
    match printed.mention:
        case Quantity():
            return figure_wording.corrected(printed, new)
        case Day():
            return date_wording.corrected(printed, new)
        case Time():
            return clock.corrected(printed, new)
    return Fix(printed.span, new.mention.text)


def _objection(
    printed: Printed[Mention], verdict: Verdict, reason: str, values: Iterable[Value], fix: Fix | None
) -> Entry:
    kind, passages = _KINDS[type(printed.mention)], (value.passage for value in values)
    return printed.objection(kind, verdict, stopped(reason), passages, fix=fix, rule="correction")
