"""Shares, multiples and changes in percent that follow from the figures that belong to the claim."""

from collections.abc import Iterator
from functools import cached_property

import regex

from verification.rules.figures.agreement import Fit, fit
from verification.rules.figures.cues import is_change, named_whole
from verification.rules.figures.operands import Operand, show, togetherness
from verification.rules.figures.reckoning import Derivation, Reckoning, order_of
from verification.rules.values import units
from verification.rules.values.bounds import directions_in
from verification.rules.values.quantity import Form, Quantity

_OF_MONEY = regex.compile(r" of (?:\S+ ){0,2}(?:money|fund(?:s|ing)|budget|costs?|spending|revenue)\b")


class Ratios(Reckoning):
    def derivations(self) -> Iterator[Derivation]:
        if self.target.unit in (units.MULTIPLE, units.PERCENT):
            yield from self._ratios()
        if self.target.unit == units.PERCENT:
            yield from self._rests()

    @cached_property
    def whole(self) -> Quantity | None:
        return named_whole(self.printed)

    def _ratios(self) -> Iterator[Derivation]:
        is_multiple = self.target.unit == units.MULTIPLE
        changes = bool(
            self.target.direction or directions_in(f"{self.printed.before(40)} {self.printed.after(25)}")
        )
        amounts = [o for o in self.operands if o.quantity.unit != units.PERCENT or changes or is_multiple]
        for part, whole in self._pairs(amounts):
            ours, theirs = part.quantity, whole.quantity
            if not ours.rivals(theirs) or (ours.unit and theirs.unit and ours.unit != theirs.unit):
                continue
            if is_multiple:
                yield from self._multiple(part, whole)
                continue
            if ours.unit != units.PERCENT:
                yield from self._share(part, whole)
            if changes and not part.shares_parts(whole):
                yield from self._change(whole, part)

    def _multiple(self, part: Operand, whole: Operand) -> Iterator[Derivation]:
        if not part.shares_parts(whole) and self._gives(ratio := part.value / whole.value):
            working = f"{part.shown} is {self.target.text} {whole.shown}."
            if self.target.form is Form.FRACTION and self.target.text.endswith(("ed", "es", "ing")):
                working = f"From {whole.shown} to {part.shown}, it {self.target.text}."
            yield self._derived(ratio, working, (part, whole), cued=True)

    def _share(self, part: Operand, whole: Operand) -> Iterator[Derivation]:
        share, text = part.value / whole.value * 100, self.target.text
        if _OF_MONEY.match(self.printed.after()) and (
            part.quantity.counted or part.quantity.dimension == "time"
        ):
            return
        is_size_of_change = self.target.direction and self.printed.after(4) != " of "
        if is_size_of_change and not is_change(part.stated):
            return
        is_part = share < 100 and self._is_whole(whole.value)
        # Only some of a column's rows are the whole of nothing.
        if whole.is_total and not (whole.is_whole_list or whole.in_draft or self.whole):
            is_part = False
        if is_part and self._gives(share):
            working = f"{part.counted} out of {whole.counted} is {text}."
            yield self._derived(share, working, (part, whole), cued=not self.target.direction)
        elif is_part and self.target.form is Form.FRACTION and self._gives(100 - share):
            working = f"Apart from {part.counted}, the rest of {whole.counted} is {text}."
            yield self._derived(100 - share, working, (part, whole), cued=False)
        both = part.value + whole.value
        are_listed = togetherness(part.stated.passage, whole.stated.passage) > 0.5
        are_halves = are_listed and not part.shares_parts(whole) and self._is_whole(both)
        if are_halves and self._gives(share := part.value / both * 100):
            working = f"{part.shown} out of {show(both, part.quantity.unit)} is {text}."
            yield self._derived(share, working, (part, whole), cued=False)

    def _is_whole(self, value: float) -> bool:
        """Where the draft names the whole, a share of anything else is chance."""
        return not self.whole or fit(self.whole, value) >= Fit.LOOSE

    def _change(self, old: Operand, new: Operand) -> Iterator[Derivation]:
        change, text = (new.value / old.value - 1) * 100, self.target.text
        direction = 1 if change > 0 else -1
        order = order_of(old, new)
        if order >= 0 and (order or direction * self.target.direction >= 0) and self._gives(abs(change)):
            working = f"From {old.shown} to {new.shown} is a {'rise' if change > 0 else 'fall'} of {text}."
            yield self._derived(
                abs(change),
                working,
                (new, old),
                cued=new.unit != units.PERCENT,
                direction=direction * bool(order),
            )
        if change < 0 and is_change(new.stated):
            for start in (old.value, old.value - new.value * (new.quantity.direction or 1)):
                if self._gives(share := new.value / start * 100):
                    working = f"A change of {new.shown} from {show(start, new.quantity.unit)} is {text}."
                    yield self._derived(share, working, (new, old), cued=True)

    def _rests(self) -> Iterator[Derivation]:
        shares = [operand for operand in self.operands if operand.quantity.unit == units.PERCENT]
        cued = bool(regex.search(r"(?i)\b(?:remain\w*|rest|other|balance|not|no)\b|n['’]t", self.text))
        for share in shares[:5]:
            if share.value < 100 and self._gives(100 - share.value):
                working = f"After {share.shown}, the rest is {self.target.text}."
                yield self._derived(100 - share.value, working, [share], cued=cued)
