"""Estimates whether an error lay in finding the evidence or in judging it.

The labels do not say which passage settles a claim, so this goes by words: finding failed when a
passage that the judge was not shown has words of the claim that the shown passages all lack.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from verification.evaluation.results import Fault
from verification.judges.protocol import Claim, Hearing, Judge, Progress
from verification.ledger import Entry
from verification.passages.corpus import Corpus
from verification.words import content_stems

_TELLING_WORDS = 2


class WatchedJudge:
    """Passes a hearing on to the real judge, and remembers what it was about."""

    def __init__(self, judge: Judge) -> None:
        self.name, self.model, self.prompt_version = judge.name, judge.model, judge.prompt_version
        self._judge = judge
        self.claims: Sequence[Claim] = ()
        self._corpus = Corpus(())

    def hear(
        self, claims: Sequence[Claim], corpus: Corpus, memo: Mapping[str, str], progress: Progress
    ) -> Hearing:
        self.claims, self._corpus = claims, corpus
        return self._judge.hear(claims, corpus, memo, progress)

    def blame(self, entries: Sequence[Entry], *, wrongly_held: bool) -> Fault:
        """`entries` are the last check's false objections, or those that should have objected."""
        if wrongly_held and any(entry.decided_by.startswith("rule:") for entry in entries):
            return Fault.RULE
        claims = [c for c in self.claims if any(c.sentence.span.overlaps(entry.span) for entry in entries)]
        if not claims:
            return Fault.RULE
        # Claude reads all the evidence, so nothing is lost in finding it.
        if self.name != "claude" and any(self._missed_a_passage(claim) for claim in claims):
            return Fault.FINDING
        return Fault.JUDGING

    def _missed_a_passage(self, claim: Claim) -> bool:
        unseen = set(content_stems(claim.sentence.text)).difference(*(p.stems for p in claim.passages))
        counts = Counter(passage for stem in unseen for passage in self._corpus.with_stem(stem))
        return max(counts.values(), default=0) >= _TELLING_WORDS
