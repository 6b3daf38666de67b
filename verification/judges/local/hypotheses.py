"""Restates a claim in the forms that the entailment model reads best."""

from verification.judges.protocol import Claim


def restate(claim: Claim) -> str:
    """The sentence, with each value that a rule has settled written as its source writes it."""
    text, start = claim.sentence.text, claim.sentence.span.start
    pieces, at = [], 0
    for settled in sorted(claim.settled, key=lambda s: (s.span.start, -s.span.end)):
        inside = claim.sentence.span.contains(settled.span) and settled.span.start - start >= at
        if settled.as_source is not None and inside:
            pieces += [text[at : settled.span.start - start], settled.as_source]
            at = settled.span.end - start
    return " ".join("".join([*pieces, text[at:]]).split())
