"""The evidence's figures that a sum may use, and how surely each belongs to the claim."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterator, Sequence
from dataclasses import dataclass

import regex

from verification.passages.corpus import Passage
from verification.rules.figures.agreement import Fit, fit, values_of
from verification.rules.values import units
from verification.rules.values.numbers import in_digits
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.sightings import Printed, Stated
from verification.rules.values.survey import Survey
from verification.words import stem

_COUNTED = regex.compile(r"(?: \p{Ll}+){0,2}? \p{Ll}+s\b")


@dataclass(frozen=True, slots=True)
class Operand:
    """One stated figure, or the total of a list or column."""

    parts: tuple[Stated[Quantity], ...]
    value: float
    unit: units.Unit | None
    tie: float  # to the claim
    in_draft: bool = False
    is_whole_list: bool = False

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
        return show(self.value, self.unit)

    @property
    def counted(self) -> str:
        """With what it counts: "40 studios"."""
        return self.shown + ("" if self.is_total else _noun(self.stated))

    def shares_parts(self, other: "Operand") -> bool:
        return any(part in other.parts for part in self.parts)


def described(stated: Stated[Quantity]) -> str:
    return stated.mention.text + _noun(stated)


def _noun(stated: Stated[Quantity]) -> str:
    noun = _COUNTED.match(stated.after()) if stated.mention.counted and not stated.mention.unit else None
    return noun.group() if noun and stem(noun.group().split()[-1]) == stated.mention.counted else ""


def show(value: float, unit: units.Unit | None) -> str:
    if not unit:
        return in_digits(value)
    if unit in units.CURRENCIES.values():
        return f"{unit.dimension}{value:,.2f}".removesuffix(".00")
    return f"{in_digits(value)}%" if unit == units.PERCENT else f"{in_digits(value)} {unit.name}"


def operands_for(survey: Survey, printed: Printed[Quantity]) -> list[Operand]:
    """Those most closely tied to the claim come first."""
    beside = survey.printed_near(printed)
    single = [
        operand
        for stated in survey.pool(Quantity, printed.sentence)
        for operand in _readings(survey, printed, stated, beside)
    ]
    best: dict[Passage, float] = defaultdict(float)
    for operand in single:
        best[operand.stated.passage] = max(best[operand.stated.passage], operand.tie)
    return sorted(
        [*single, *_totals(single, survey.figures)], key=lambda o: -max(o.tie, 0.7 * best[o.stated.passage])
    )


def _readings(
    survey: Survey, printed: Printed[Quantity], stated: Stated[Quantity], beside: Sequence[Printed[Quantity]]
) -> Iterator[Operand]:
    quantity = stated.mention
    if not quantity.is_amount or not quantity.value or stated.is_postmark or quantity.is_pronoun:
        return
    tie = survey.affinity(printed, stated) + 0.15 * survey.overlap(printed.sentence, stated.passage)
    for value in dict.fromkeys([quantity.value, quantity.value * quantity.or_scaled]):
        printers = [
            o for o in beside if values_of(quantity, o.mention) and fit(o.mention, value) >= Fit.ROUNDED
        ]
        in_sentence = any(other.sentence is printed.sentence for other in printers)
        unit, target = quantity.unit, printed.mention.unit
        if in_sentence and not (unit or quantity.counted):
            unit = printers[0].mention.unit
        elif unit and target and unit.dimension == target.dimension != "time":
            value, unit = value * unit.size / target.size, target
        yield Operand(
            (stated,), value, unit, tie + (1.0 if in_sentence else 0.3 * bool(printers)), in_sentence
        )


def _totals(single: Sequence[Operand], in_draft: Container[float]) -> Iterator[Operand]:
    lists: dict[Hashable, list[Operand]] = defaultdict(list)
    for operand in single:
        quantity, passage = operand.quantity, operand.stated.passage
        if quantity.form is not Form.NUMBER or quantity.in_range:
            continue
        kind = (passage.paragraph, operand.unit, operand.value == quantity.value)
        lists["sentence", passage.number, kind].append(operand)
        if "total" not in passage.stems:
            heading = operand.stated.before(80).rpartition("; ")[2] if quantity.cell else ""
            place = heading.count("|") if "|" in heading else heading
            lists["column", place, quantity.cell, kind].append(operand)
    wholes = {tuple(whole) for whole in lists.values()}
    runs = [
        run for whole in lists.values() for run in (whole, whole[:-1], whole[1:], whole[:2]) if len(run) > 1
    ]
    for run in dict.fromkeys(map(tuple, runs)):
        value = sum(operand.value for operand in run)
        printed = value > 12 and value in in_draft
        tie = max(operand.tie for operand in run) * 0.7 + 0.5 * printed
        yield Operand(
            tuple(operand.stated for operand in run), value, run[0].unit, tie, printed, run in wholes
        )


def togetherness(one: Passage, other: Passage) -> float:
    if one is other:
        return 0.9
    if one.document is not other.document:
        return 0.0
    apart = abs(one.number - other.number)
    return 0.6 if one.paragraph == other.paragraph or apart == 1 or (one.row and other.row) else 0.25
