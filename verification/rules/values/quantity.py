"""A figure as it was written."""

from dataclasses import dataclass
from enum import Enum, auto

from verification.ledger import Span
from verification.rules.values import units
from verification.rules.values.bounds import Bound
from verification.rules.values.mention import Mention
from verification.rules.values.units import Unit


class Form(Enum):
    NUMBER = auto()
    FRACTION = auto()  # "a third", "one in five", "doubled"
    VAGUE = auto()  # "dozens"
    ORDINAL = auto()
    NAME = auto()  # "Route 9", "12 Fifth Ave."


@dataclass(eq=False, kw_only=True)
class Quantity(Mention):
    """`span` covers the leading bound, the number and the unit; `number` only the number and its scale."""

    number: Span
    value: float
    step: float = 1.0  # the precision it was written to
    form: Form = Form.NUMBER
    unit: Unit | None = None
    bound: Bound = Bound.EXACT
    side: int = 0  # as `Bound.side`, but also from looser wording or a place in a range
    in_range: bool = False
    nouns: tuple[str, ...] = ()  # stems of the words that follow, or of the name it is part of
    counted: str = ""  # the stem of the plural among them
    period: str = ""
    direction: int = 0
    worded: bool = False
    cell: bool = False
    is_age: bool = False  # "Ames, 34,"
    compound: float = 0.0  # of "5 years and 3 months", the whole length in this part's unit
    or_scaled: float = 1.0  # a scale that a table's note or a range's other end may give it

    @property
    def token(self) -> str:
        return f"#{self.value:.12g}"

    @property
    def dimension(self) -> str:
        return self.unit.dimension if self.unit else ""

    @property
    def is_amount(self) -> bool:
        return self.form in (Form.NUMBER, Form.FRACTION)

    @property
    def is_pronoun(self) -> bool:
        """A bare "one" is seldom a count."""
        return self.worded and self.value == 1 and not self.unit and self.form is Form.NUMBER

    def same_as(self, other: Mention) -> bool:
        if not isinstance(other, Quantity) or self.token != other.token:
            return False
        return self.unit == other.unit or not (self.unit and other.unit)

    def rivals(self, other: Mention) -> bool:
        if not isinstance(other, Quantity):
            return False
        if Form.VAGUE in (self.form, other.form):
            return bool(self.counted) and self.counted == other.counted
        if not (self.is_amount and other.is_amount):
            return self.form is other.form and self.nouns[:1] == other.nouns[:1]
        if (self.is_age and other.unit == units.YEARS) or (other.is_age and self.unit == units.YEARS):
            return True
        # A bare cell may be in any unit that its table's title gives.
        could_be_cell = not {self.dimension, other.dimension} & {"time", "share"}
        return self.dimension == other.dimension or (
            could_be_cell and any(q.cell and not q.unit for q in (self, other))
        )
