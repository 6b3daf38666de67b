"""A value in the evidence, and a value in the draft."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import regex

from verification.draft.model import Sentence
from verification.evidence import Document, PlaceKind
from verification.ledger import Entry, Excerpt, Fix, Kind, Severity, Span, Verdict
from verification.passages.corpus import Passage
from verification.rules.values.mention import Mention
from verification.rules.values.scan import M, Sighting, shifted

_POSTMARK = regex.compile(r"(?i)(?:date|sent): \w{3,9},? \w.*\d:\d\d|on .* wrote:$|date: '?\d{4}-")
_ISSUED = regex.compile(r"(?:^|; )(?:Issued|Posted|Published|Updated):? (?:[\d:]+ ?[APMapm.]+ )?$")


@dataclass(eq=False)
class Stated(Sighting[M]):
    """A value in the evidence."""

    passage: Passage

    @property
    def document(self) -> Document:
        return self.passage.document

    @cached_property
    def is_postmark(self) -> bool:
        """Whether this only says when its message was sent."""
        return bool(_POSTMARK.match(self.passage.statement) or _ISSUED.search(self.before(30)))

    @cached_property
    def in_quoted_reply(self) -> bool:
        return any(
            place.kind is PlaceKind.QUOTED_REPLY for place in self.document.places_at(*self.passage.span)
        )

    def follows(self, other: "Stated[Mention]") -> bool:
        """Whether this may have been written after `other`. Without dates, either may follow the other."""
        if self.in_quoted_reply != other.in_quoted_reply:
            return other.in_quoted_reply
        ours, theirs = self.document.date, other.document.date
        if self.document is other.document:
            return False
        return not (ours and theirs) or ours.timestamp() >= theirs.timestamp()


@dataclass(eq=False)
class Printed(Sighting[M]):
    """A value in the draft."""

    sentence: Sentence
    quoted: bool

    @property
    def span(self) -> Span:
        return self.in_draft(self.mention.span)

    def in_draft(self, span: Span) -> Span:
        return shifted(span, self.sentence.span.start)

    def objection(
        self,
        kind: Kind,
        verdict: Verdict,
        reason: str,
        passages: Iterable[Passage],
        *,
        fix: Fix | None = None,
        working: str = "",
        rule: str = "",
    ) -> Entry:
        return Entry(
            self.sentence.span,
            kind,
            verdict,
            Severity.BLOCKING,
            reason,
            f"rule:{rule or kind}",
            excerpts(passages),
            focus=self.span,
            working=working,
            fix=fix,
            inferred=not rule and kind in (Kind.FIGURE, Kind.DATE),
        )


def excerpts(passages: Iterable[Passage]) -> tuple[Excerpt, ...]:
    return tuple(passage.excerpt for passage in dict.fromkeys(passages))
