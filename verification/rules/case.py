"""What every rule is given, and what it may answer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from verification.brief import Brief
from verification.draft.model import Draft
from verification.evidence import CitedPage
from verification.ledger import Entry, Excerpt, Span
from verification.passages.corpus import Corpus
from verification.policy import Policy

T = TypeVar("T")


class Case:
    def __init__(
        self,
        draft: Draft,
        corpus: Corpus,
        *,
        withheld: Corpus | None = None,
        superseded: Corpus | None = None,
        pages: tuple[CitedPage, ...] = (),
        policy: Policy | None = None,
        brief: Brief | None = None,
    ) -> None:
        self.draft = draft
        self.corpus = corpus
        self.withheld = withheld or Corpus(())  # off the record: confirms nothing
        self.superseded = superseded or Corpus(())  # replaced by a later source: confirms nothing
        self.pages = pages
        self.policy = policy or Policy()
        self.brief = brief or Brief()
        self._shared: dict[Callable[..., Any], Any] = {}

    def shared(self, build: Callable[["Case"], T]) -> T:
        """`build(self)`, worked out once for all the rules that need it."""
        if build not in self._shared:
            self._shared[build] = build(self)
        return self._shared[build]


@dataclass(frozen=True, slots=True)
class Settled:
    """A figure, date, name or speaker that a rule has accounted for.

    The judge is shown `evidence`, and reads `as_source` in place of the draft's words, so that
    it need not do sums or calendars itself.
    """

    span: Span
    evidence: tuple[Excerpt, ...] = ()
    as_source: str | None = None
    working: str = ""


# An objection spans its whole sentence, with `focus` on the words at issue; a quotation's entry spans
# the quotation.
Finding = Entry | Settled
Rule = Callable[[Case], Iterable[Finding]]
