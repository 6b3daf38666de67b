"""One printed figure, and the evidence for and against it."""

from collections.abc import Iterable
from functools import cached_property

from verification.ledger import Entry, Fix, Kind, Verdict
from verification.passages.corpus import Passage
from verification.rules.figures.agreement import Fit, best_fit, fit, values_of
from verification.rules.figures.arithmetic import Arithmetic
from verification.rules.figures.cues import is_change, is_gap
from verification.rules.figures.durations import durations
from verification.rules.figures.operands import Operand, operands_for
from verification.rules.figures.ratios import Ratios
from verification.rules.figures.reckoning import Derivation
from verification.rules.values import numbers, units
from verification.rules.values.bounds import directions_in
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.sightings import Printed, Stated
from verification.rules.values.survey import Survey
from verification.words import stem


class Figure:
    def __init__(self, survey: Survey, printed: Printed[Quantity]) -> None:
        self.survey = survey
        self.printed = printed
        self.quantity = printed.mention
        self.near = survey.near(printed.sentence)
        pool = survey.pool(Quantity, printed.sentence)
        self.pool = [s for s in pool if not s.is_postmark and survey.may_support(printed, s)]
        self.fits = {stated: best_fit(self.quantity, stated.mention) for stated in self.pool}
        self.beside = survey.beside(printed)

    def tie(self, stated: Stated[Quantity] | None) -> float:
        return self.survey.affinity(self.printed, stated) if stated else 0.0

    def inaccurate(self, reason: str, passages: Iterable[Passage], fix: Fix | None = None) -> Entry:
        return self.printed.objection(Kind.FIGURE, Verdict.INACCURATE, reason, passages, fix=fix)

    @property
    def is_hard(self) -> bool:
        """A figure that a writer must have been given, and could not have counted or estimated."""
        ours = self.quantity
        if ours.form is not Form.NUMBER or ours.unit in (units.MULTIPLE, units.OCCASIONS):
            return ours.form is Form.NAME
        if ours.dimension == "time":
            return not ours.worded and ours.value not in (24, 365)
        return self.is_distinctive

    @property
    def is_distinctive(self) -> bool:
        return self.quantity.form is Form.NUMBER and (self.quantity.value > 12 or bool(self.quantity.unit))

    @cached_property
    def matches(self) -> list[Stated[Quantity]]:
        """The stated values that it honestly prints, likeliest first."""
        fitting = (s for s in self.pool if self.fits[s] >= Fit.ROUNDED and self._belongs(s))
        return sorted(fitting, key=self._standing, reverse=True)

    def _standing(self, stated: Stated[Quantity]) -> float:
        """A near value or another form is likelier to be a coincidence, so it needs more context."""
        ours, theirs = self.quantity, stated.mention
        likeness = (theirs.unit == ours.unit and theirs.form is ours.form) + (
            theirs.in_range and ours.in_range
        )
        return self.tie(stated) + 0.4 * (self.fits[stated] is Fit.EXACT) + 0.3 * likeness

    def _is_another_sort(self, stated: Stated[Quantity]) -> bool:
        """Neither "Station 3", "the third runner" nor "a three-story house" is three days."""
        ours, theirs = self.quantity, stated.mention
        if theirs.unit or not ours.is_amount:
            return False
        if ours.unit and self.misconverted:
            return True
        is_label = not theirs.is_amount or (ours.unit and stated.after(1) == "-" and not theirs.in_range)
        noun = stem(ours.unit.name) if ours.unit else ours.counted
        is_anniversary = ours.unit == units.YEARS and theirs.form is Form.ORDINAL
        return bool(is_label and noun) and stated.context.get(noun, 0) < 0.7 and not is_anniversary

    def _belongs(self, stated: Stated[Quantity]) -> bool:
        exact = self.fits[stated] is Fit.EXACT
        if self._is_another_sort(stated):
            return False
        ours, theirs = self.quantity, stated.mention
        is_converted = ours.unit and theirs.unit and ours.dimension != "time"
        if exact and self.is_distinctive and (theirs.unit == ours.unit or theirs.cell or is_converted):
            return True
        shared = self.survey.overlap(self.printed.sentence, stated.passage)
        return self.tie(stated) >= (0.1 if exact else 0.2) or shared >= 3

    @cached_property
    def rival(self) -> Stated[Quantity] | None:
        """The other value that the draft's words best describe."""
        rivals = (s for s in self.pool if self.fits[s] <= Fit.WRONG_SIDE and self.could_replace(s))
        return self.survey.closest(self.printed, rivals)

    def could_replace(self, stated: Stated[Quantity]) -> bool:
        """Whether it is of the same kind, and is not already printed elsewhere in the sentence."""
        ours, theirs = self.quantity, stated.mention
        if not (self.survey.may_oppose(stated) and ours.rivals(theirs)) or theirs.is_pronoun:
            return False
        if ours.form is Form.ORDINAL and abs(ours.value - theirs.value) == 1:
            return False  # the next round, or the term before
        is_level = not (theirs.cell or "from " in stated.scan.text or directions_in(stated.scan.text))
        if ours.dimension == "share" and ours.direction and is_level and not theirs.direction:
            return False
        if ours.in_range and theirs.in_range and ours.side * theirs.side < 0:
            return False
        unnamed = ours.counted not in stated.context and theirs.counted not in self.printed.context
        if ours.counted and theirs.counted and unnamed:
            return False
        return not any(
            best_fit(other.mention, theirs) >= Fit.LOOSE
            and (other.mention.in_range or self.survey.affinity(other, stated) >= 0.6 * self.tie(stated))
            for other in self.beside
        )

    @cached_property
    def in_other_unit(self) -> Stated[Quantity] | None:
        ours = self.quantity
        others = (s for s in self.pool if s.mention.form is Form.NUMBER and s.mention.unit != ours.unit)
        same_number = (
            stated
            for stated in others
            if self.fits[stated] < Fit.LOOSE
            and fit(ours, stated.mention.value) >= Fit.ROUNDED
            and self.survey.may_oppose(stated)
        )
        return self.survey.closest(self.printed, same_number) if ours.is_amount else None

    @cached_property
    def misconverted(self) -> Stated[Quantity] | None:
        """The rival, if the number is right for it in some other unit: "three days" for 21 days."""
        ours, rival = self.quantity, self.rival
        if not (rival and ours.unit and rival.mention.unit) or ours.form is not Form.NUMBER or ours.value < 2:
            return None
        length = rival.mention.value * rival.mention.unit.size
        others = (u for u in units.of_dimension(ours.dimension) if u not in (ours.unit, rival.mention.unit))
        converts = any(abs(ours.value * unit.size - length) <= 0.02 * length for unit in others)
        return rival if converts and self.tie(rival) >= 0.6 and rival.passage in self.near[:2] else None

    @cached_property
    def slipped_from(self) -> Stated[Quantity] | None:
        """A stated figure that this one would be but for its magnitude, or the order of its digits."""
        ours = self.quantity
        digits = sorted(numbers.significant_digits(ours.value))

        def is_slip(theirs: Quantity) -> bool:
            if len(digits) > 1 and digits == sorted(numbers.significant_digits(theirs.value)):
                return True
            shifted = (value * 10**power for value in values_of(theirs, ours) for power in (-3, -1, 1, 3))
            return any(fit(ours, value) >= Fit.ROUNDED for value in shifted)

        tied = (s for s in self.pool if self.fits[s] is Fit.NONE and self.tie(s) >= 0.3)
        slips = (stated for stated in tied if is_slip(stated.mention) and self.could_replace(stated))
        return self.survey.closest(self.printed, slips) if self.is_hard else None

    @cached_property
    def is_displaced(self) -> bool:
        """Whether it has matches, but the draft's words are about some other figure."""
        others = filter(None, (self.rival, self.in_other_unit)) if self.matches else ()
        return any(self.survey.outranks(self.printed, other, self.matches) for other in others)

    def is_plainly(self, rival: Stated[Quantity] | None) -> bool:
        """Whether the draft's words leave no doubt that they describe `rival`."""
        if not rival:
            return False
        ours, theirs, tie = self.quantity, rival.mention, self.tie(rival)
        if rival is self.misconverted:
            return True
        if is_gap(self.printed) and not (is_gap(rival) or is_change(rival)) and tie < 1.6:
            return False  # a saving or a margin is described in the words of what it is taken from
        if ours.unit and ours.unit == theirs.unit and self.near[:1] == [rival.passage]:
            like = [m for scan in (rival.scan, self.printed.scan) for m in scan.mentions if ours.rivals(m)]
            if len(like) == 2 and tie >= 0.1:
                return True
        if ours.unit and theirs.unit and ours.unit != theirs.unit and tie < 1.5:
            return False
        if not self.is_hard and not (rival.passage in self.near[:3] and self.counts_the_same(rival)):
            return False
        in_ranges = ours.in_range and theirs.in_range
        is_alike = ours.unit or in_ranges or not ours.is_amount or set(ours.nouns) & set(theirs.nouns)
        return tie >= (1.0 if is_alike else 2.0)

    def counts_the_same(self, rival: Stated[Quantity]) -> bool:
        """A small number is wrong only against another count of the same thing."""
        ours, theirs = self.quantity, rival.mention
        if ours.in_range and theirs.in_range:
            return True
        if ours.unit or not ours.is_amount:
            return ours.unit == theirs.unit and bool(ours.is_amount or ours.nouns)
        if not self.is_hard and theirs.value > 5 * ours.value + 10:
            return False
        heads_cell = theirs.cell and rival.context.get(ours.counted, 0) == 1
        return bool(set(ours.nouns[-1:]) & set(theirs.nouns) or heads_cell) or self.tie(rival) >= 2.5

    def is_lost(self, stated: Stated[Quantity]) -> bool:
        """A slip loses the right value from the draft. If it is still near, this is likelier another fact."""
        return not any(
            best_fit(other.mention, stated.mention) >= Fit.ROUNDED
            for other in self.survey.printed_near(self.printed)
        )

    @cached_property
    def operands(self) -> list[Operand]:
        return operands_for(self.survey, self.printed)

    @cached_property
    def derivation(self) -> Derivation | None:
        found = [*durations(self.survey, self.printed)]
        # The 18 of "18 minutes, 4 seconds" is no sum of its own.
        if self.quantity.is_amount and not (self.quantity.is_pronoun or self.quantity.compound):
            found += Ratios(self.survey, self.printed, self.operands).derivations()
            found += Arithmetic(self.survey, self.printed, self.operands).derivations()
        if self.matches and self.fits[self.matches[0]] is Fit.EXACT:
            found = [derivation for derivation in found if derivation.cued]
        value = self.quantity.value
        return max(found, key=lambda d: d.strength * (1 + numbers.equal(d.value, value) / 2), default=None)

    @property
    def has_cued_sum(self) -> bool:
        return bool(self.derivation and self.derivation.cued)

    @cached_property
    def _opposition(self) -> float:
        """How strongly the draft's words point to a stated figure, and so away from any sum."""
        used = self.derivation.operands if self.derivation else ()
        ties = [0.0]
        for stated in filter(None, (self.rival, self.in_other_unit)):
            is_plain = stated is not self.rival or self.is_plainly(stated) or self.is_displaced
            ties.append(self.tie(stated) * (2.0 if is_plain else 1.2) * (0.65 if stated in used else 1))
        if not (self.has_cued_sum and self.slipped_from in used):
            ties.append(3 * self.tie(self.slipped_from))
        return max(ties)

    @property
    def worked_out(self) -> Derivation | None:
        """The sum that accounts for it, if one surely does."""
        # Almost any small number is the sum or difference of two others.
        least = 1.2 if self.quantity.value <= 12 and not self.quantity.unit else 0.4
        found = self.derivation
        return found if found and found.working and found.strength >= max(least, self._opposition) else None

    @property
    def _is_the_rest(self) -> bool:
        """The draft's "10% failed" may be the other side of "90% passed"."""
        shares = [self.quantity, *([self.rival.mention] if self.rival else [])]
        total = sum(share.value for share in shares if share.unit == units.PERCENT and not share.direction)
        return (
            len(shares) == 2 and not self.matches and self.quantity.value < 100 and numbers.equal(total, 100)
        )

    @property
    def is_in_doubt(self) -> bool:
        """Whether some honest reading remains that no rule can confirm."""
        ours = self.quantity
        if ours.is_pronoun or (ours.form is Form.VAGUE and (self.matches or self.tie(self.rival) < 1.2)):
            return True
        if self._is_the_rest:
            return True
        if self.derivation:
            unopposed = self.has_cued_sum and not self.slipped_from and not self.is_plainly(self.rival)
            least = max(0.3, self._opposition * 0.4) if unopposed else max(0.25, self._opposition * 0.8)
            explains_rival = (
                self.has_cued_sum and is_gap(self.printed) and self.rival in self.derivation.operands
            )
            if self.derivation.strength >= least or (explains_rival and self.matches):
                return True
        least = max(0.3, self.tie(self.rival) * 0.8)
        return any(self.fits[stated] is Fit.LOOSE and self.tie(stated) >= least for stated in self.pool)
