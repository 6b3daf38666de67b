from dataclasses import dataclass

from verification.ledger import Span


@dataclass(eq=False, kw_only=True)
class Mention:
    """A figure, date or time. `span` is in the sentence that was scanned."""

    span: Span
    text: str

    @property
    def token(self) -> str:
        """The same for every spelling, so that one value can be the context of another."""
        raise NotImplementedError

    def same_as(self, other: "Mention") -> bool:
        return self.token == other.token

    def rivals(self, other: "Mention") -> bool:
        """Whether `other` could stand in this one's place."""
        return type(self) is type(other)


def stopped(sentence: str) -> str:
    """With one full stop, though it may end in "p.m."."""
    return f"{sentence.rstrip('.')}."
