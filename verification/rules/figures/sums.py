"""Every sum that a writer might do on a few figures, whatever the wording."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations, product
from typing import NamedTuple

from verification.ledger import Excerpt
from verification.rules.values import units
from verification.rules.values.quantity import Quantity

RARE = 5


@dataclass(frozen=True, slots=True)
class Term:
    """A figure that the evidence states or yields."""

    value: float
    unit: units.Unit | None
    shown: str
    evidence: tuple[Excerpt, ...]
    is_cell: bool = False  # its unit may be in a title that was not read
    is_rate: bool = False  # "$40 each", "$15 a month"
    noun: str = ""  # the stem of what it counts


class Sum(NamedTuple):
    value: float
    wording: str  # with a {} for each term
    terms: tuple[Term, ...]
    rarity: float = 1  # how many times less often writers do this sum than a plain one

    def working(self, result: str) -> str:
        return f"{self.wording.format(*(term.shown for term in self.terms))} is {result}."


class Sums:
    """Only those that come out in the unit of `target`."""

    def __init__(self, target: Quantity, terms: Sequence[Term], *, is_rate: bool) -> None:
        self.target = target
        self.is_rate = is_rate
        self.shares = [term for term in terms if term.unit == units.PERCENT]
        self.amounts = [t for t in terms if t.unit not in (units.PERCENT, units.POINTS, units.MULTIPLE)]
        takes_cells = target.dimension != "time"
        self.like = [
            t for t in self.amounts if t.unit == target.unit or (takes_cells and t.is_cell and not t.unit)
        ]
        money = units.CURRENCIES.values()
        self.counts = [term for term in self.amounts if term.unit not in money and term.value > 1]

    def short(self) -> Iterator[Sum]:
        """Of one or two terms."""
        if self.target.unit == units.POINTS:
            yield from _added_and_taken(self.shares)
        elif self.target.unit == units.PERCENT:
            yield from self._percentages()
        elif self.target.unit == units.MULTIPLE:
            for one, other in _alike(self.amounts):
                yield Sum(one.value / other.value, "{} divided by {}", (one, other))
        else:
            yield from _added_and_taken(self.like)
            yield from self._scaled()

    def long(self) -> Iterator[Sum]:
        """Of three."""
        if self.target.unit == units.PERCENT:
            yield from self._shares_of_sums()
        elif self.target.dimension not in ("points", "multiple", "time"):
            yield from self._three_amounts()

    def _percentages(self) -> Iterator[Sum]:
        direction = self.target.direction
        for one, other in _alike(self.amounts):
            ratio = 100 * one.value / other.value
            if ratio < 100 and not direction:
                yield Sum(ratio, "{} out of {}", (one, other))
                yield Sum(100 - ratio, "What is left of {} after {}", (other, one), 2)
            elif (ratio - 100) * direction >= 0:
                yield Sum(
                    abs(ratio - 100), "The change from {} to {}", (other, one), 1 if direction else RARE
                )
            if not direction:
                yield Sum(
                    100 * one.value / (one.value + other.value), "{0} out of {0} plus {1}", (one, other), 2
                )
        # The gap between two shares is in points, never a change in percent.
        if not direction:
            for share in self.shares:
                yield Sum(100 - share.value, "The rest after {}", (share,))
            for one, other in combinations(self.shares, 2):
                yield Sum(one.value + other.value, "{} plus {}", (one, other))
                yield Sum(100 - one.value - other.value, "The rest after {} and {}", (one, other))

    def _shares_of_sums(self) -> Iterator[Sum]:
        for terms in permutations(self.amounts, 3):
            one, other, third = terms
            if one.unit == other.unit == third.unit and not self.target.direction:
                if one.value < other.value and one.value + other.value < third.value:
                    yield Sum(100 * (one.value + other.value) / third.value, "{} plus {}, out of {},", terms)
                if other.value < third.value:
                    whole = one.value + other.value + third.value
                    yield Sum(100 * one.value / whole, "{0} out of {0} plus {1} plus {2}", terms)

    def _scaled(self) -> Iterator[Sum]:
        for base, share in product(self.like, self.shares):
            part = base.value * share.value / 100
            yield Sum(part, "{} of {}", (share, base))
            yield Sum(base.value - part, "{} less {}", (base, share))
            yield Sum(base.value + part, "{} plus {}", (base, share))
        for base, count in product(self.like, self.counts):
            if base is not count and base.value != 1:
                yield from self._by_count(Sum(base.value, "{}", (base,)), count)

    def _by_count(self, base: Sum, count: Term) -> Iterator[Sum]:
        """Only a rate is multiplied, and only a rate comes of dividing."""
        terms, comma = (*base.terms, count), "," * (len(base.terms) > 1)
        is_rate = all(term.is_rate for term in base.terms)
        is_money = self.target.unit in units.CURRENCIES.values()
        rarity = 1 if is_rate and (is_money or not count.unit or count.unit.dimension == "time") else RARE
        if is_rate or is_money:
            yield Sum(base.value * count.value, f"{base.wording}{comma} times {{}}{comma}", terms, rarity)
        if self.is_rate:
            yield Sum(base.value / count.value, f"{base.wording}{comma} divided by {{}}{comma}", terms)

    def _three_amounts(self) -> Iterator[Sum]:
        for terms in combinations(self.like, 3):
            yield Sum(sum(term.value for term in terms), "{} plus {} plus {}", terms)
        for one, other in combinations(self.like, 2):
            for third in self.like:
                if third not in (one, other):
                    rest = third.value - one.value - other.value
                    if rest > 0:
                        yield Sum(rest, "{} less {} and {}", (third, one, other))
                    else:
                        yield Sum(-rest, "{} plus {}, less {},", (one, other, third))
        for step, count in product(_added_and_taken(self.like), self.counts):
            if count not in step.terms:
                yield from self._by_count(step, count)
        for rate, count in product([term for term in self.like if term.is_rate], self.counts):
            for other in self.like if rate is not count else ():
                if other not in (rate, count):
                    value = rate.value * count.value + other.value
                    yield Sum(value, "{} times {}, plus {},", (rate, count, other), 2)
            for other in self.counts if rate is not count else ():
                if other is not rate and other.value > count.value:
                    yield Sum(
                        rate.value * count.value * other.value, "{} times {} times {}", (rate, count, other)
                    )


def _added_and_taken(terms: Sequence[Term]) -> Iterator[Sum]:
    for high, low in combinations(sorted(terms, key=lambda term: -term.value), 2):
        yield Sum(high.value + low.value, "{} plus {}", (high, low))
        yield Sum(high.value - low.value, "{} less {}", (high, low))


def _alike(terms: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    return ((one, other) for one, other in permutations(terms, 2) if one.unit == other.unit)
