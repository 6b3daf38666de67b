"""What is wrong with a name, before it is tied to a sentence."""

from typing import NamedTuple

from verification.ledger import Span
from verification.rules.names.register import SourceLine


class Objection(NamedTuple):
    focus: Span
    reason: str
    source: SourceLine | None = None  # the passage that says otherwise; None if the name is simply absent
    replacement: str = ""
    inferred: bool = False  # it rests on a reading of the passage, not on the letters of the name
