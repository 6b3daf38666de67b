"""Accounts for each figure in the draft, or objects to it, or leaves it to the judge."""

from collections.abc import Iterable
from dataclasses import replace

from verification.ledger import Entry, Fix
from verification.rules.case import Case, Finding, Settled
from verification.rules.figures import misplacing, proportions
from verification.rules.figures.agreement import Fit, fit
from verification.rules.figures.cues import is_gap, is_rate, is_total
from verification.rules.figures.faults import Fault, as_written, fault_in
from verification.rules.figures.figure import Figure
from verification.rules.figures.missing import absent, changed, unit_slip, wrong_change, wrong_unit
from verification.rules.figures.operands import show
from verification.rules.figures.reckoning import Derivation
from verification.rules.figures.search import Found, Known, search
from verification.rules.figures.wording import as_source
from verification.rules.values.bounds import Bound
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.sightings import Printed, Stated, excerpts
from verification.rules.values.survey import survey_of

_NO_ROUNDING = "The strict policy allows no rounding."
_REMEMBERED = 12  # earlier figures of the draft that a sum may use
# The chance of coincidence up to which a sum accounts for a figure, and up to which it silences the rule.
_SURE, _POSSIBLE = 0.12, 0.4
_SLIP = 8


def check_figures(case: Case) -> Iterable[Finding]:
    survey = survey_of(case)
    known: dict[Printed[Quantity], Settled] = {}
    for sentence in case.draft.sentences:
        figures = [Figure(survey, p) for p in survey.printed(Quantity, sentence) if not p.quoted]
        known = dict(list(known.items())[-_REMEMBERED:])
        stated = {figure: _as_stated(figure) for figure in figures if _has_match(figure)}
        known |= {figure.printed: found for figure, found in stated.items() if isinstance(found, Settled)}
        for figure in figures:
            finding = stated[figure] if figure in stated else _as_unstated(figure, known)
            if isinstance(finding, Settled):
                known[figure.printed] = finding
            if finding:
                yield finding


def _has_match(figure: Figure) -> bool:
    if not figure.matches or figure.is_displaced:
        return False
    # A rounding that only just fits may be the chance neighbour of a sum that fits well.
    match = figure.matches[0]
    if figure.fits[match] is Fit.EXACT or figure.tie(match) >= 0.6 or not figure.worked_out:
        return True
    value = figure.quantity.value
    return figure.tie(match) >= 0.3 and abs(match.mention.value - value) < abs(
        figure.worked_out.value - value
    )


def _as_stated(figure: Figure) -> Finding | None:
    match = figure.matches[0]
    return (
        misplacing.wrong_score(figure)
        or misplacing.from_wrong_row(figure, match)
        or misplacing.swapped(figure, match)
        or misplacing.part_for_whole(figure, match)
        or misplacing.counts_another_thing(figure, match)
        or misplacing.people_for_households(figure, match)
        or proportions.start_for_end(figure, match)
        or _matched(figure, match)
    )


def _as_unstated(figure: Figure, known: Known) -> Finding | None:
    """No passage about the claim has the figure. It is held only once every likely sum has been tried."""
    match = figure.matches[0] if figure.matches else None
    if objection := (
        misplacing.wrong_score(figure)
        or (match and misplacing.from_wrong_row(figure, match))
        or _rounded_the_wrong_way(figure)
        or unit_slip(figure)
        or proportions.wrong_share(figure)
        or proportions.wrong_multiple(figure)
    ):
        return objection
    if match and figure.tie(match) >= 0.6:
        # The draft's words fit the match too, so its bound and period count, and a sum would be chance.
        finding = _matched(figure, match)
        if isinstance(finding, Entry):
            return finding if figure.tie(match) >= 1 else replace(finding, inferred=True)
        if figure.fits[match] is Fit.ROUNDED and not figure.has_cued_sum:
            return None
    change = wrong_change(figure)
    if figure.worked_out and not change:
        return _derived(figure, figure.worked_out)
    is_in_doubt = figure.is_in_doubt and not change
    if not is_in_doubt and (objection := wrong_unit(figure)):
        return objection
    if match and figure.fits[match] is Fit.EXACT:
        return None if is_in_doubt else misplacing.of_something_else(figure, match)
    found = search(figure, known)
    if found and (found.is_exact or not figure.survey.case.policy.strict):
        chance = found.chance * _suspicion(figure, found)
        if chance <= _POSSIBLE:
            return found.settled if chance <= _SURE else None
    if is_in_doubt or match:
        return None
    return change or changed(figure) or (None if found and found.is_exact else absent(figure))


def _suspicion(figure: Figure, found: Found) -> float:
    """How much better a sum must be when the figure looks like a stated one gone wrong."""
    rival = figure.rival
    if figure.slipped_from and figure.is_lost(figure.slipped_from):
        return _SLIP if figure.slipped_from.mention.value not in found.used else _SLIP**2
    if not (rival and figure.is_plainly(rival) and figure.is_lost(rival)):
        return 1
    # A total or a gap is described in the words of its parts.
    is_part = rival.mention.value in found.used and (
        is_total(figure.printed) or is_gap(figure.printed) or is_rate(rival)
    )
    return 1 if is_part else _SLIP


def _matched(figure: Figure, match: Stated[Quantity]) -> Finding | None:
    ours, how = figure.quantity, figure.fits[match]
    fault = fault_in(figure.printed, match, how)
    if not fault:
        return _settled(figure, match)
    # "More than 90" is true of "we are up to 92".
    is_overlap = how is Fit.ROUNDED and ours.side * match.mention.side < 0 and ours.bound is not Bound.NEARLY
    if is_overlap or not figure.survey.may_oppose(match):
        return None
    if not (figure.tie(match) >= 0.25 or (figure.is_distinctive and how is Fit.EXACT)):
        return None
    sound = next((other for other in figure.matches if _supports_in_full(figure, other, match)), None)
    return _settled(figure, sound) if sound else _faulted(figure, fault, match)


def _supports_in_full(figure: Figure, other: Stated[Quantity], faulted: Stated[Quantity]) -> bool:
    """Whether a second statement of the number supports the draft where the first tells against it."""
    ours, theirs, how = figure.quantity, other.mention, figure.fits[other]
    if ours.bound.side * faulted.mention.side < 0 and theirs.side != ours.bound.side and how is Fit.EXACT:
        return False
    if ours.period and faulted.mention.period not in ("", ours.period) and theirs.period != ours.period:
        return False
    return figure.tie(other) >= figure.tie(faulted) * 0.4 and not fault_in(figure.printed, other, how)


def _settled(figure: Figure, match: Stated[Quantity]) -> Finding:
    ours, theirs, how, case = figure.quantity, match.mention, figure.fits[match], figure.survey.case
    if how is Fit.ROUNDED and case.policy.strict:
        reason = f"The source says {as_written(match)}. {_NO_ROUNDING}"
        return figure.inaccurate(reason, [match.passage], Fix(figure.printed.span, theirs.text))
    is_restated = theirs.value != ours.value or (theirs.form is Form.FRACTION and ours.form is Form.NUMBER)
    working = f"The source's {as_written(match)} is {ours.text}." if is_restated and not ours.compound else ""
    span, wording = as_source(figure.printed, match, how)
    stands = wording == span.of(case.draft.text)
    return Settled(span, excerpts([match.passage]), None if stands else wording, working)


def _derived(figure: Figure, derivation: Derivation) -> Finding:
    ours = figure.quantity
    if derivation.direction * ours.direction < 0:
        return figure.inaccurate(derivation.working, derivation.passages)
    if figure.survey.case.policy.strict and fit(ours, derivation.value) is not Fit.EXACT:
        reason = f"It works out at {show(derivation.value, ours.unit)}. {_NO_ROUNDING}"
        return figure.inaccurate(reason, derivation.passages)
    return Settled(figure.printed.span, excerpts(derivation.passages), working=derivation.working)


def _rounded_the_wrong_way(figure: Figure) -> Entry | None:
    stated = figure.survey.closest(
        figure.printed,
        (s for s, how in figure.fits.items() if how is Fit.WRONG_SIDE and _is_measured_alike(figure, s)),
    )
    if not stated or figure.tie(stated) < max(0.3, 0.7 * figure.tie(figure.rival)):
        return None
    if any(figure.tie(match) >= 0.3 for match in figure.matches):
        return None  # it is an honest rounding of another figure on the subject
    if figure.derivation and figure.derivation.cued and figure.derivation.strength > 4 * figure.tie(stated):
        return None
    fault = fault_in(figure.printed, stated, Fit.WRONG_SIDE)
    return _faulted(figure, fault, stated) if fault else None


def _is_measured_alike(figure: Figure, stated: Stated[Quantity]) -> bool:
    theirs = stated.mention
    return (theirs.cell or theirs.dimension == figure.quantity.dimension) and figure.is_lost(stated)


def _faulted(figure: Figure, fault: Fault, stated: Stated[Quantity]) -> Entry:
    fix = Fix(figure.printed.span, fault.replacement) if fault.replacement else None
    # The number itself is matched, and a judge is blind to its bound, scale or period.
    return replace(figure.inaccurate(fault.reason, [stated.passage], fix), inferred=fault.inferred)
