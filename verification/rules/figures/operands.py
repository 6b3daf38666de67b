"""The evidence's figures that a sum may use, and how surely each belongs to the claim."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import regex

from verification.passages.corpus import Passage
from verification.rules.figures.agreement import Fit, fit
from verification.rules.values import units
from verification.rules.values.numbers import in_digits
from verification.rules.values.quantities import Form, Quantity
from verification.rules.values.survey import Printed, Stated, Survey

_COUNTED = regex.compile(r"(?: \p{Ll}+){0,2}? \p{Ll}+s\b")


@dataclass(frozen=True, slots=True)
class Operand:
    """One stated figure, or the total of a list or column."""

    parts: tuple[Stated[Quantity], ...]
    value: float
    tie: float  # to the claim
    in_draft: bool = False

    @property
    def stated(self) -> Stated[Quantity]:
        return self.parts[0]

    @property
    def quantity(self) -> Quantity:
        return self.stated.mention

    @property
    def is_total(self) -> bool:
        return len(self.parts) > 1

    @property
    def shown(self) -> str:
        return show(self.value, self.quantity.unit)

    @property
    def counted(self) -> str:
        """With what it counts: "40 studios"."""
        counts = self.quantity.counted and not self.quantity.unit and not self.is_total
        noun = _COUNTED.match(self.stated.after()) if counts else None
        return self.shown + (noun.group() if noun else "")

    def shares_parts(self, other: "Operand") -> bool:
        return any(part in other.parts for part in self.parts)


def show(value: float, unit: units.Unit | None) -> str:
    if not unit:
        return in_digits(value)
    if unit in units.CURRENCIES.values():
        return f"{unit.dimension}{value:,.2f}".removesuffix(".00")
    return f"{in_digits(value)}%" if unit == units.PERCENT else f"{in_digits(value)} {unit.name}"


def operands_for(survey: Survey, printed: Printed[Quantity]) -> list[Operand]:
    """Those most closely tied to the claim come first."""
    # A source that repeats itself gives no second operand.
    distinct = {(s.passage.statement, s.mention.span): s for s in survey.pool(Quantity, printed.sentence)}
    beside = [other for other in survey.printed_near(Quantity, printed.sentence) if other is not printed]
    single = [operand for stated in distinct.values() for operand in _readings(survey, printed, stated, beside)]
    best: dict[Passage, float] = defaultdict(float)
    for operand in single:
        best[operand.stated.passage] = max(best[operand.stated.passage], operand.tie)
    return sorted([*single, *_totals(single, beside)], key=lambda o: -max(o.tie, 0.7 * best[o.stated.passage]))


def _readings(
    survey: Survey, printed: Printed[Quantity], stated: Stated[Quantity], beside: Sequence[Printed[Quantity]]
) -> Iterator[Operand]:
    quantity = stated.mention
    if not quantity.is_amount or not quantity.value or stated.is_postmark:
        return
    tie = survey.affinity(printed, stated) + 0.15 * survey.overlap(printed.sentence, stated.passage)
    for value in dict.fromkeys([quantity.value, quantity.value * quantity.or_scaled]):
        printers = [o for o in beside if o.mention.rivals(quantity) and fit(o.mention, value) >= Fit.ROUNDED]
        in_sentence = any(other.sentence is printed.sentence for other in printers)
        yield Operand((stated,), value, tie + (1.0 if in_sentence else 0.3 * bool(printers)), in_sentence)


def _totals(single: Sequence[Operand], beside: Sequence[Printed[Quantity]]) -> Iterator[Operand]:
    lists: dict[Hashable, list[Operand]] = defaultdict(list)
    for operand in single:
        quantity, passage = operand.quantity, operand.stated.passage
        if quantity.form is not Form.NUMBER or quantity.in_range:
            continue
        kind = (passage.paragraph, quantity.unit, operand.value == quantity.value)
        lists["sentence", passage.number, kind].append(operand)
        if "total" not in passage.stems:
            heading = operand.stated.before(80).rpartition("; ")[2] if quantity.cell else ""
            place = heading.count("|") if "|" in heading else heading
            lists["column", place, quantity.cell, kind].append(operand)
    runs = [run for whole in lists.values() for run in (whole, whole[:-1], whole[1:], whole[:2]) if len(run) > 1]
    for run in {tuple(o.stated for o in run) + (run[0].value,): run for run in runs}.values():
        value = sum(operand.value for operand in run)
        printed = any(fit(other.mention, value) is Fit.EXACT for other in beside)
        tie = max(operand.tie for operand in run) * 0.7 + 0.5 * printed
        yield Operand(tuple(operand.stated for operand in run), value, tie)


def togetherness(one: Passage, other: Passage) -> float:
    if one is other:
        return 0.9
    if one.document is not other.document:
        return 0.0
    apart = abs(one.number - other.number)
    return 0.6 if one.paragraph == other.paragraph or apart == 1 or (one.row and other.row) else 0.25
