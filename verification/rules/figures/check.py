"""Accounts for each figure in the draft, or objects to it, or leaves it to the judge."""

from collections.abc import Iterable
from functools import cached_property

import regex

from verification.ledger import Entry, Fix, Kind, Span, Verdict
from verification.passages.corpus import Passage
from verification.rules.case import Case, Finding, Settled
from verification.rules.figures.agreement import Fit, best_fit, fit, values_of
from verification.rules.figures.arithmetic import Arithmetic, Derivation
from verification.rules.figures.durations import durations
from verification.rules.figures.faults import Fault, as_written, fault_in
from verification.rules.figures.operands import show
from verification.rules.figures.wording import as_source, corrected
from verification.rules.values import numbers, units
from verification.rules.values.quantities import Form, Quantity
from verification.rules.values.survey import Printed, Stated, Survey, excerpts, survey_of


def check_figures(case: Case) -> Iterable[Finding]:
    survey = survey_of(case)
    for printed in survey.printed(Quantity):
        if not printed.quoted and (finding := Figure(survey, printed).decide()):
            yield finding


class Figure:
    """One printed figure, and the evidence for and against it."""

    def __init__(self, survey: Survey, printed: Printed[Quantity]) -> None:
        self.survey = survey
        self.printed = printed
        self.quantity = printed.mention
        self.pool = [stated for stated in survey.pool(Quantity, printed.sentence) if not stated.is_postmark and survey.may_support(printed, stated)]
        self.fits = {stated: best_fit(self.quantity, stated.mention) for stated in self.pool}

    def tie(self, stated: Stated[Quantity]) -> float:
        return self.survey.affinity(self.printed, stated)

    def _standing(self, stated: Stated[Quantity]) -> float:
        """A near value or another form is likelier to be a coincidence, so it needs more context."""
        alike = stated.mention.unit == self.quantity.unit and stated.mention.form is self.quantity.form
        return self.tie(stated) + 0.4 * (self.fits[stated] is Fit.EXACT) + 0.3 * alike + 0.3 * (stated.mention.in_range and self.quantity.in_range)

    def _belongs(self, stated: Stated[Quantity]) -> bool:
        exact = self.fits[stated] is Fit.EXACT
        if exact and (stated.mention.unit == self.quantity.unit or stated.mention.cell) and self._is_distinctive:
            return True
        return self.tie(stated) >= (0.1 if exact else 0.2) or self.survey.overlap(self.printed.sentence, stated.passage) >= 3

    @property
    def _is_distinctive(self) -> bool:
        return self.quantity.form is Form.NUMBER and (self.quantity.value > 12 or bool(self.quantity.unit))

    @cached_property
    def matches(self) -> list[Stated[Quantity]]:
        return sorted((s for s in self.pool if self.fits[s] >= Fit.ROUNDED and self._belongs(s)), key=self._standing, reverse=True)

    @cached_property
    def rival(self) -> Stated[Quantity] | None:
        """The other value that the draft's words best describe, unless the sentence prints that too."""
        rivals = [s for s in self.pool if self.fits[s] <= Fit.WRONG_SIDE and self._could_replace(s)]
        return self.survey.closest(self.printed, rivals)

    def _could_replace(self, stated: Stated[Quantity]) -> bool:
        ours, theirs = self.quantity, stated.mention
        if not self.survey.may_oppose(stated) or not ours.rivals(theirs) or (ours.in_range and theirs.in_range and ours.side * theirs.side < 0):
            return False
        if theirs.is_pronoun:
            return False
        if ours.counted and theirs.counted and ours.counted not in stated.context and theirs.counted not in self.printed.context:
            return False
        return not any(
            other is not self.printed
            and best_fit(other.mention, theirs) >= Fit.LOOSE
            and (other.mention.in_range or self.survey.affinity(other, stated) >= 0.6 * self.tie(stated))
            for other in self.survey.printed(Quantity, self.printed.sentence)
        )

    @cached_property
    def derivation(self) -> Derivation | None:
        found = [*durations(self.survey, self.printed)]
        if self.quantity.is_amount:
            found += Arithmetic(self.survey, self.printed).derivations()
        if self.matches and self.fits[self.matches[0]] is Fit.EXACT:
            found = [derivation for derivation in found if derivation.cued]
        return max(found, key=lambda d: d.strength * (1.5 if numbers.equal(d.value, self.quantity.value) else 1), default=None)

    def decide(self) -> Finding | None:
        match = self.matches[0] if self.matches else None
        if match and not self._is_displaced:
            # A rounding that only just fits may be the chance neighbour of a sum that fits well.
            if self.fits[match] is Fit.EXACT or self.tie(match) >= 0.6 or not self._is_derived:
                return self._swapped(match) or self._part_for_whole(match) or self._matched(match)
        if objection := self._rounded_the_wrong_way():
            return objection
        if self._is_derived and self.derivation:
            return self._derived(self.derivation)
        if self._is_in_doubt:
            return None
        return self._misplaced(match) if match else self._missing()

    @cached_property
    def _is_displaced(self) -> bool:
        others = (self.rival, self._in_other_unit)
        return any(other and self.survey.outranks(self.printed, other, self.matches) for other in others)

    def _part_for_whole(self, match: Stated[Quantity]) -> Entry | None:
        """As in "300 affordable flats", where the source has 300 flats and calls 45 of them affordable."""
        ours = self.quantity
        for qualifier in ours.nouns[:-1] if ours.counted and not ours.unit else ():
            if any(stated.context.get(qualifier, 0) >= 0.55 for stated in self.matches):
                continue
            for part in self.pool:
                is_beside = part.document is match.document and abs(part.passage.number - match.passage.number) <= 1
                is_described = qualifier in part.mention.nouns or (not part.mention.counted and part.context.get(qualifier, 0) == 1)
                if is_beside and is_described and part.mention.value < ours.value and self._could_replace(part):
                    reason = f"The source gives {part.mention.text} for these. Its {match.mention.text} is the whole."
                    return self._object(Verdict.INACCURATE, reason, [part.passage, match.passage], corrected(self.printed, part))
        return None

    def _swapped(self, match: Stated[Quantity]) -> Entry | None:
        """Two figures of one sentence have changed places."""
        affinity = self.survey.affinity
        for other in self.survey.printed(Quantity, self.printed.sentence):
            ours, theirs = self.quantity, other.mention
            if ours.same_as(theirs) or not ours.rivals(theirs) or ours.in_range or theirs.in_range:
                continue
            its = self.survey.closest(other, (s for s in self.pool if best_fit(theirs, s.mention) >= Fit.ROUNDED))
            if not its or its in self.matches or abs(its.passage.number - match.passage.number) > 3:
                continue
            gains = self.tie(its) - self.tie(match), affinity(other, match) - affinity(other, its)
            if min(gains) > -0.1 and gains[0] >= gains[1] and sum(gains) >= 0.6 + 0.25 * (self.tie(match) + affinity(other, its)):
                reason = f"The source has {match.mention.text} and {its.mention.text} the other way round."
                return self._object(Verdict.INACCURATE, reason, [its.passage, match.passage])
        return None

    @cached_property
    def _slipped_from(self) -> Stated[Quantity] | None:
        """A stated figure that this one would be but for its magnitude, or the order of its digits."""
        ours = self.quantity

        def is_slip(stated: Stated[Quantity]) -> bool:
            digits = [f"{value:.10g}".replace(".", "").strip("0") for value in (ours.value, stated.mention.value)]
            if len(digits[0]) > 1 and sorted(digits[0]) == sorted(digits[1]):
                return True
            values = values_of(stated.mention, ours)
            return any(fit(ours, value * 10**power) >= Fit.ROUNDED for value in values for power in (-3, -1, 1, 3))

        options = (s for s in self.pool if self.fits[s] is Fit.NONE and self.tie(s) >= 0.5 and is_slip(s) and self._could_replace(s))
        return self.survey.closest(self.printed, options) if self._is_hard else None

    @cached_property
    def _against(self) -> float:
        """How strongly the draft's words point to a stated figure that no sum uses."""
        used = self.derivation.operands if self.derivation else ()
        ties = [0.0]
        for stated in (self.rival, self._in_other_unit):
            if stated:
                is_plain = stated is not self.rival or self._is_plainly(stated) or bool(self.matches and self._is_displaced)
                ties.append(self.tie(stated) * (2.0 if is_plain else 1.2) * (0.65 if stated in used else 1))
        if self._slipped_from and not (self.derivation and self.derivation.cued and self._slipped_from in used):
            ties.append(3 * self.tie(self._slipped_from))
        return max(ties)

    @property
    def _is_derived(self) -> bool:
        return bool(self.derivation and self.derivation.working and self.derivation.strength >= max(0.4, self._against))

    @property
    def _is_in_doubt(self) -> bool:
        """Whether some honest reading remains that no rule can confirm."""
        ours = self.quantity
        if ours.is_pronoun or (ours.form is Form.VAGUE and (self.matches or not (self.rival and self.tie(self.rival) >= 1.2))):
            return True
        if derivation := self.derivation:
            unopposed = derivation.cued and not self._slipped_from and not (self.rival and self._is_plainly(self.rival))
            if derivation.strength >= (max(0.3, self._against * 0.4) if unopposed else max(0.25, self._against * 0.8)):
                return True
        rival = self.tie(self.rival) if self.rival else 0
        return any(self.fits[s] is Fit.LOOSE and self.tie(s) >= max(0.3, rival * 0.8) for s in self.pool)

    def _is_plainly(self, rival: Stated[Quantity]) -> bool:
        """Whether the draft's words leave no doubt that they describe `rival`."""
        ours, theirs = self.quantity, rival.mention
        same_thing = bool(ours.unit or (ours.in_range and theirs.in_range) or not ours.is_amount or set(ours.nouns) & set(theirs.nouns))
        best = self.survey.near(self.printed.sentence)[:3]
        if ours.unit and ours.unit == theirs.unit and [rival.passage] == best[:1] and self._is_alone(rival):
            return True
        if ours.unit and theirs.unit and ours.unit != theirs.unit and self.tie(rival) < 1.5:
            return False
        if not self._is_hard and rival.passage not in best:
            return False
        return self.tie(rival) >= (1.0 if same_thing else 2.0) and (self._is_hard or self._is_countable(rival))

    def _is_alone(self, rival: Stated[Quantity]) -> bool:
        """Whether it is the one such figure in its passage, as the draft's is in its sentence."""
        beside = [*rival.scan.mentions, *self.printed.scan.mentions]
        return sum(self.quantity.rivals(other) for other in beside) == 2 and self.tie(rival) >= 0.1

    def _matched(self, match: Stated[Quantity]) -> Finding | None:
        fault = fault_in(self.printed, match, self.fits[match])
        if fault and (self.tie(match) >= 0.25 or (self._is_distinctive and self.fits[match] is Fit.EXACT)):
            sound = (s for s in self.matches if not fault_in(self.printed, s, self.fits[s]))
            other = next((s for s in sound if self._agrees_in_full(s, match)), None)
            if other is None:
                return self._faulted(fault, match)
            match = other
        elif fault:
            return None
        working = ""
        if self.fits[match] is Fit.ROUNDED:
            working = f"The source's {as_written(match)} is {self.quantity.text}."
            if self.survey.case.policy.strict:
                reason = f"The source says {as_written(match)}. The strict policy allows no rounding."
                fix = Fix(self.printed.span, match.mention.text)
                return self._object(Verdict.INACCURATE, reason, [match.passage], fix)
        elif match.mention.value != self.quantity.value and not self.quantity.compound or match.mention.form is Form.FRACTION is not self.quantity.form:
            working = f"The source's {match.mention.text} is {self.quantity.text}."
        span, wording = as_source(self.printed, match, self.fits[match])
        # Where the draft's words have to stand, the working tells the judge why they may.
        stands = bool(working) and wording == span.of(self.survey.case.draft.text)
        return Settled(span, excerpts([match.passage]), None if stands else wording, working)

    def _agrees_in_full(self, other: Stated[Quantity], faulted: Stated[Quantity]) -> bool:
        """Whether a second statement of the number supports the draft where the first tells against it."""
        ours, theirs = self.quantity, other.mention
        if ours.bound.side * faulted.mention.side < 0 and theirs.side != ours.bound.side and self.fits[other] is Fit.EXACT:
            return False
        if ours.period and faulted.mention.period not in ("", ours.period) and theirs.period != ours.period:
            return False
        return self.tie(other) >= self.tie(faulted) * 0.4

    def _derived(self, derivation: Derivation) -> Finding:
        if derivation.direction * self.quantity.direction < 0:
            return self._object(Verdict.INACCURATE, derivation.working, derivation.passages)
        if self.survey.case.policy.strict and fit(self.quantity, derivation.value) is not Fit.EXACT:
            reason = f"It works out at {show(derivation.value, self.quantity.unit)}. The strict policy allows no rounding."
            return self._object(Verdict.INACCURATE, reason, derivation.passages)
        return Settled(self.printed.span, excerpts(derivation.passages), working=derivation.working)

    def _misplaced(self, match: Stated[Quantity]) -> Entry | None:
        """The number is in the evidence, but does not seem to be of this thing."""
        rival = self.rival
        if not rival or not self.survey.outranks(self.printed, rival, self.matches):
            return self._wrong_unit()
        if self.fits[match] is not Fit.EXACT:
            return self._missing()
        if not self._is_easily_confused(match, rival):
            return None
        reason = f"The source gives {as_written(rival)} for this. Its {match.mention.text} is the figure for something else."
        return self._object(Verdict.INACCURATE, reason, [rival.passage, match.passage], corrected(self.printed, rival))

    def _is_easily_confused(self, match: Stated[Quantity], rival: Stated[Quantity]) -> bool:
        """Whether the two are so alike in kind that the words around them can tell them apart."""
        ours, theirs = self.quantity, rival.mention
        if rival.scan.is_row and match.scan.is_row:
            return rival.document is match.document
        # In "from 410 to 164" the subject stands nearer one figure, but belongs to both.
        if rival.passage is match.passage and "from " in (rival.before(5), match.before(5)):
            return False
        is_same_size = 0.05 <= ours.value / (theirs.value or 1) <= 20
        if ours.unit or not ours.is_amount:
            return is_same_size or rival.passage is match.passage
        return self._is_countable(rival) or (self._is_hard and is_same_size and not theirs.counted)

    @cached_property
    def _in_other_unit(self) -> Stated[Quantity] | None:
        ours = self.quantity
        same_number = [
            s
            for s in self.pool
            if self.survey.may_oppose(s) and self.fits[s] < Fit.LOOSE and ours.is_amount and s.mention.form is Form.NUMBER and s.mention.unit != ours.unit
            and fit(ours, s.mention.value) >= Fit.ROUNDED
        ]
        return self.survey.closest(self.printed, same_number)

    def _wrong_unit(self) -> Entry | None:
        ours, stated = self.quantity, self._in_other_unit
        if not stated or self.tie(stated) < 0.5 or (self.rival and self.tie(self.rival) > self.tie(stated)):
            return None
        said = stated.mention.text + ("" if stated.mention.unit else regex.sub(r"[^\w ].*", "", stated.after(20)).rstrip())
        fix = Fix(self.printed.span, stated.mention.text) if stated.mention.unit and ours.unit else None
        return self._object(Verdict.INACCURATE, f"The unit differs: the source says {said}.", [stated.passage], fix)

    def _rounded_the_wrong_way(self) -> Entry | None:
        stated = self.survey.closest(self.printed, (s for s in self.pool if self.fits[s] is Fit.WRONG_SIDE))
        if not stated or self.tie(stated) < max(0.3, 0.7 * self.tie(self.rival or stated)):
            return None
        if self.derivation and self.derivation.cued and self.derivation.strength > 4 * self.tie(stated):
            return None
        fault = fault_in(self.printed, stated, Fit.WRONG_SIDE)
        return self._faulted(fault, stated) if fault else None

    def _faulted(self, fault: Fault, stated: Stated[Quantity]) -> Entry:
        fix = Fix(self.printed.span, fault.replacement) if fault.replacement else None
        return self._object(Verdict.INACCURATE, fault.reason, [stated.passage], fix)

    def _missing(self) -> Entry | None:
        """No value in the evidence is this one."""
        ours, rival = self.quantity, self._slipped_from or self.rival
        # The value is there without its context, as in the answer "Thirty or so."
        adrift = any(fit >= Fit.ROUNDED and s.mention.unit in (None, ours.unit) for s, fit in self.fits.items())
        if adrift and not self._slipped_from and not (rival and self._is_plainly(rival) and self.tie(rival) >= 1.5):
            return self._wrong_unit()
        if objection := self._wrong_unit():
            return objection
        if rival and (self._slipped_from or self._is_plainly(rival) or (not (self.derivation and self.derivation.cued) and self.tie(rival) >= 0.8 and self._is_countable(rival) and rival.passage in self.survey.near(self.printed.sentence)[:3])):
            reason = f"The source says {as_written(rival)}, not {ours.text}."
            if ours.unit == units.PERCENT and self._is_points():
                reason = f"The change is {ours.value:g} percentage points, which is not {ours.text}."
                return self._object(Verdict.INACCURATE, reason, [rival.passage])
            return self._object(Verdict.INACCURATE, reason, [rival.passage], corrected(self.printed, rival))
        is_score = ours.in_range and not ours.unit and not (rival and rival.mention.in_range and self.tie(rival) >= 0.5)
        if self._is_hard and not (self._is_written_somewhere or is_score or (self.derivation and self.derivation.cued)):
            nearest = [rival.passage] if rival and self.tie(rival) >= 0.3 else self.survey.near(self.printed.sentence)[:1]
            reason = f"No source gives {ours.text}, and it does not follow from their figures."
            return self._object(Verdict.UNSUPPORTED, reason, nearest)
        return None

    @property
    def _is_hard(self) -> bool:
        """A figure that a writer must have been given, and could not have counted or estimated."""
        ours = self.quantity
        if ours.form is Form.NAME:
            return True
        if ours.form is not Form.NUMBER:
            return False
        if ours.dimension == "time":
            return not ours.worded and ours.value not in (24, 365)
        return bool(ours.unit) or ours.value > 12

    def _is_countable(self, rival: Stated[Quantity]) -> bool:
        """A small number is wrong only against the same count of the same thing."""
        ours, theirs = self.quantity, rival.mention
        if ours.in_range and theirs.in_range:
            return True
        if ours.unit or not ours.is_amount:
            return ours.unit == theirs.unit and bool(ours.is_amount or ours.nouns)
        if not self._is_hard and theirs.value > 5 * ours.value + 10:
            return False
        heads_cell = theirs.cell and rival.context.get(ours.counted, 0) == 1
        return bool(set(ours.nouns[-1:]) & set(theirs.nouns) or heads_cell) or self.tie(rival) >= 2.5

    @property
    def _is_written_somewhere(self) -> bool:
        """The digits stand in a nearby passage as part of something else, such as a date or a code."""
        digits = regex.search(numbers.DIGITS, self.quantity.text)
        if not digits or self.quantity.value != numbers.number_value(digits.group()):
            return False
        if any(self.quantity.value == s.mention.value and self.fits[s] < Fit.LOOSE for s in self.pool):
            return False
        alone = regex.compile(rf"(?<!\d|\d[.,:]){regex.escape(digits.group())}(?!\d|[.,:]\d)")
        return any(alone.search(passage.text) for passage in self.survey.near(self.printed.sentence)[:8])

    def _is_points(self) -> bool:
        shares = [s.mention.value for s in self.pool if s.mention.unit == units.PERCENT and self.tie(s) >= 0.3]
        return bool(self.quantity.direction) and any(numbers.equal(a - b, self.quantity.value) for a in shares for b in shares)

    def _object(self, verdict: Verdict, reason: str, passages: Iterable[Passage], fix: Fix | None = None) -> Entry:
        return self.printed.objection(Kind.FIGURE, verdict, reason, passages, fix=fix)
