"""Looks for any sum that gives a figure, and weighs it by how likely it is to be a coincidence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from math import log
from typing import NamedTuple

import regex

from verification.rules.case import Settled
from verification.rules.figures.agreement import Fit, fit
from verification.rules.figures.cues import is_rate
from verification.rules.figures.figure import Figure
from verification.rules.figures.operands import Operand, show
from verification.rules.figures.sums import RARE, Sum, Sums, Term
from verification.rules.values import numbers, units
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.sightings import Printed, excerpts

Known = Mapping[Printed[Quantity], Settled]

_FROM_DRAFT = 8  # the most figures taken from the draft
_FROM_EVIDENCE = (3, 6, 12, 24)  # the circles of operands, from the likeliest outwards
_USUAL = 0.1  # the rarity of adding up every count of one thing
_LEVY = regex.compile(r"(?i)\b(?:per|for every|for each) [$£€](?<per>100|1,?000)\b(?!,\d)|\bmill(?:s|age)\b")
_CERTAIN = 0.03
_LONG = 14  # the most terms among which sums of three are tried


class Found(NamedTuple):
    settled: Settled
    chance: float  # how many of the sums tried would be expected to come as near by accident
    is_exact: bool
    used: tuple[float, ...]


def search(figure: Figure, known: Known) -> Found | None:
    """`known` is the draft's figures that are accounted for."""
    target = figure.quantity
    if not target.is_amount or not target.value or target.is_pronoun or target.is_age or target.compound:
        return None
    best = _likeliest(figure, [*_tallies(figure), *_levies(figure)])
    for terms in _circles(figure, known):
        sums = Sums(target, terms, is_rate=is_rate(figure.printed))
        tried = [*_over_other_periods(target, figure, known), *sums.short()]
        for candidates in (tried, [*tried, *sums.long()] if len(terms) <= _LONG else []):
            found = _likeliest(figure, candidates)
            if found and (not best or found.chance < best.chance):
                best = found
        if best and best.chance < _CERTAIN:
            break
    return best


def _likeliest(figure: Figure, candidates: Sequence[Sum]) -> Found | None:
    target = figure.quantity
    around = [c for c in candidates if target.value / 2 <= c.value <= target.value * 2]
    hits = [candidate for candidate in around if _gives(target, candidate)]
    if not hits:
        return None
    hit = min(hits, key=lambda c: _width(target, c) * _rarity(target, c) * len(c.terms))
    # The results lie about evenly on a scale of ratios, so this many fall within one unit of the figure.
    density = len({round(candidate.value, 6) for candidate in around}) / (target.value * log(4))
    evidence = tuple(dict.fromkeys(excerpt for term in hit.terms for excerpt in term.evidence))
    result = show(hit.value, target.unit) if target.unit != units.MULTIPLE else numbers.in_digits(hit.value)
    if not numbers.equal(hit.value, target.value) or target.form is Form.FRACTION:
        result += f", or {target.text}"
    settled = Settled(figure.printed.span, evidence, working=hit.working(result))
    chance = density * _width(target, hit) * _rarity(target, hit)
    return Found(settled, chance, numbers.equal(hit.value, target.value), tuple(t.value for t in hit.terms))


def _gives(target: Quantity, candidate: Sum) -> bool:
    """A sum whose answer is one of its own terms, give or take rounding, shows nothing."""
    if fit(target, candidate.value) < Fit.ROUNDED:
        return False
    # A writer who rounds a sum to one digit says so.
    is_coarse = (
        target.dimension not in ("share", "multiple") and len(numbers.significant_digits(target.value)) < 2
    )
    if is_coarse and not target.bound and not numbers.equal(candidate.value, target.value):
        return False
    return not any(t.unit == target.unit and fit(target, t.value) >= Fit.ROUNDED for t in candidate.terms)


def _rarity(target: Quantity, candidate: Sum) -> float:
    """Counts of different things, from different passages, are seldom added."""
    terms = candidate.terms
    is_mixed = len({term.noun for term in terms}) > 1 and not any(term.unit or term.is_rate for term in terms)
    are_together = set.intersection(*(set(term.evidence) for term in terms))
    is_odd = is_mixed and not are_together and "divided" not in candidate.wording and not target.unit
    # "A third" and "twice" are coarse enough to fit some pair of figures from any two passages.
    is_coarse = target.form is Form.FRACTION or target.unit == units.MULTIPLE
    is_odd = is_odd or (is_coarse and not are_together)
    return candidate.rarity * (RARE if is_odd else 1)


def _width(target: Quantity, hit: Sum) -> float:
    """The span of results that would have seemed as good."""
    if numbers.equal(hit.value, target.value):
        if (
            target.form is Form.NUMBER
            and not target.bound
            and target.unit == units.PERCENT
            and hit.terms[0].unit != units.PERCENT
        ):
            return min(target.step, 1) / 5  # a quotient seldom comes out whole
        return min(target.step, max(0.02 * target.value, min(target.step, 1)))
    return max(2 * abs(hit.value - target.value), min(target.step, 0.05 * target.value))


def _circles(figure: Figure, known: Known) -> Iterator[list[Term]]:
    """The sentence's own figures, then the draft's nearest, then more and more of the evidence's."""
    printed = figure.printed
    nearest = sorted(
        (other for other in known if other is not printed and _is_term(other.mention)),
        key=lambda other: (
            other.sentence is not printed.sentence,
            abs(other.span.start - printed.span.start),
        ),
    )[:_FROM_DRAFT]
    drafted = [_printed_term(other, known[other]) for other in nearest]
    own = sum(other.sentence is printed.sentence for other in nearest)
    close = drafted[: max(own, 3)]
    # A writer who has just drawn on a passage or a table is likely to do sums on the rest of it.
    drawn_on = {excerpt for term in close for excerpt in term.evidence}
    usable = [operand for operand in figure.operands if _is_usable(operand)]
    beside = [o for o in usable if any(part.passage.excerpt in drawn_on for part in o.parts)]
    beside.sort(key=lambda operand: not all(part.passage.excerpt in drawn_on for part in operand.parts))
    stated = _distinct([term for o in usable[: 2 * _FROM_EVIDENCE[-1]] for term in _readings(o)])
    close_stated = [_stated_term(operand) for operand in beside[:_LONG]]
    yield _distinct(drafted[:own])
    yield _distinct(close)
    yield _distinct([*close, *close_stated])
    for index, size in enumerate(_FROM_EVIDENCE):
        yield _distinct([*(drafted if index > 1 else close), *stated[:size]])


def _is_term(quantity: Quantity) -> bool:
    return (
        quantity.form is Form.NUMBER and quantity.value > 0 and not (quantity.is_age or quantity.is_pronoun)
    )


def _is_usable(operand: Operand) -> bool:
    return _is_term(operand.quantity) and (
        not operand.is_total or (operand.is_whole_list and operand.quantity.cell)
    )


def _printed_term(printed: Printed[Quantity], settled: Settled) -> Term:
    quantity = printed.mention
    return Term(
        quantity.value,
        quantity.unit,
        show(quantity.value, quantity.unit),
        settled.evidence,
        is_rate=is_rate(printed),
        noun=quantity.counted,
    )


def _stated_term(operand: Operand) -> Term:
    shown = operand.counted
    if operand.is_total:
        shown += f" ({' + '.join(part.mention.text for part in operand.parts)})"
    evidence = excerpts(part.passage for part in operand.parts)
    return Term(
        operand.value,
        operand.unit,
        shown,
        evidence,
        operand.quantity.cell,
        is_rate(operand.stated),
        operand.quantity.counted,
    )


def _readings(operand: Operand) -> Iterator[Term]:
    """In "a 3 mile trip becomes 14" the second figure borrows the unit of the first."""
    term, quantity = _stated_term(operand), operand.quantity
    yield term
    if not (term.unit or quantity.nouns or quantity.cell):
        mentions = (m for m in operand.stated.scan.mentions if isinstance(m, Quantity))
        lent = [m.unit for m in mentions if m.unit and m.span < quantity.span]
        if lent and lent[-1] != units.PERCENT:
            yield replace(term, unit=lent[-1], shown=show(term.value, lent[-1]))


def _distinct(terms: Sequence[Term]) -> list[Term]:
    first: dict[tuple[float, units.Unit | None], Term] = {}
    for term in terms:
        kept = first.setdefault((term.value, term.unit), term)
        if term.is_rate and not kept.is_rate:
            first[term.value, term.unit] = term
    return list(first.values())


def _over_other_periods(target: Quantity, figure: Figure, known: Known) -> Iterator[Sum]:
    ours = units.TIMES_A_YEAR.get(target.period)
    for other in figure.survey.printed_near(figure.printed) if ours else ():
        theirs = units.TIMES_A_YEAR.get(other.mention.period)
        if ours and theirs and theirs != ours and other in known and other.mention.unit == target.unit:
            term = _printed_term(other, known[other])
            wording = f"Over a {target.period}, {{}} a {other.mention.period}"
            yield Sum(term.value * theirs / ours, wording, (term,))


def _tallies(figure: Figure) -> Iterator[Sum]:
    """The total of every count of the draft's noun in a document, or in one of its sentences."""
    noun = figure.quantity.counted
    groups: dict[object, list[Term]] = defaultdict(list)
    for operand in figure.operands if noun else ():
        quantity, stated = operand.quantity, operand.stated
        is_counted = noun == quantity.counted or noun in quantity.nouns[:1]
        if is_counted and not operand.is_total and quantity.form is Form.NUMBER and not quantity.unit:
            for group in (id(stated.document), stated.passage):
                groups[group].append(_stated_term(operand))
    for terms in groups.values():
        if len(terms) > 1:
            yield Sum(
                sum(term.value for term in terms), " plus ".join(["{}"] * len(terms)), tuple(terms), _USUAL
            )


def _levies(figure: Figure) -> Iterator[Sum]:
    """A tax rate, or a change in one, on a property's value. The writer may choose the value."""
    unit = figure.quantity.unit
    if unit not in units.CURRENCIES.values():
        return
    amounts = [o for o in figure.operands if not o.is_total and o.quantity.form is Form.NUMBER]
    values = [
        *(_stated_term(o) for o in amounts if o.unit == unit),
        *(
            Term(other.mention.value, unit, other.mention.text, ())
            for other in figure.survey.printed_near(figure.printed)
            if other.mention.unit == unit
        ),
    ]
    for scan in dict.fromkeys(operand.stated.scan for operand in amounts):
        if not (levy := _LEVY.search(scan.text)):
            continue
        per = numbers.number_value(levy["per"] or "1000")
        rates = [
            _stated_term(o)
            for o in amounts
            if o.stated.scan is scan and o.unit in (unit, None) and o.value < per
        ]
        on = f"per {show(per, unit)}, on {{}},"
        for base in _distinct([value for value in values if value.value >= 10 * per]):
            for rate in rates:
                yield Sum(rate.value * base.value / per, f"{{}} {on}", (rate, base))
            for one, other in combinations(rates, 2):
                value = abs(one.value - other.value) * base.value / per
                yield Sum(value, f"The gap between {{}} and {{}} {on}", (one, other, base))
