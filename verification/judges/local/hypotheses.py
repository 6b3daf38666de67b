"""Restates a claim in the forms that the entailment model reads best."""

import regex

from verification.judges.protocol import Claim
from verification.ledger import Span

# The model has no calendar, and "today" in a hypothesis matches any source's "today".
_RELATIVE = regex.compile(r"(?i)\b(?:today|tonight|tomorrow|yesterday|this|last|next)\b")
# A source never calls itself "a news release"; that it is one is the attribution rule's business.
_MERE_MEDIUM = regex.compile(
    r", (?:according to (?:a|an|the) (?:news |press |written )?(?:release|statement|email|announcement)"
    r"|the (?:news |press )?(?:release|statement|announcement) (?:said|says))(?=\.$)"
)


def as_written(claim: Claim) -> str:
    return _standing_alone(claim, claim.sentence.text, answer_words=8)


def restated(claim: Claim) -> str:
    """The sentence, with each value that a rule has settled written as its source writes it."""
    text, start = claim.sentence.text, claim.sentence.span.start
    pieces, at = [], 0
    for known in sorted(claim.settled, key=lambda known: (known.span.start, -known.span.end)):
        span = Span(known.span.start - start, known.span.end - start)
        if known.as_source is None or _RELATIVE.search(known.as_source):
            continue
        if at <= span.start and span.end <= len(text):
            pieces += [text[at : span.start], known.as_source]
            at = span.end
    return _standing_alone(claim, "".join([*pieces, text[at:]]), answer_words=3)


def workings(claim: Claim, *, all_of_them: bool) -> list[str]:
    """What the rules worked out and the hypothesis still needs."""
    return [
        known.working
        for known in claim.settled
        if known.working and (all_of_them or known.as_source is None or _RELATIVE.search(known.as_source))
    ]


def _standing_alone(claim: Claim, text: str, answer_words: int) -> str:
    text = _MERE_MEDIUM.sub("", " ".join(text.split()))
    text = text[:1].upper() + text[1:] + ("." if text[-1:].isalnum() else "")
    # "No." asserts only what the question before it asks.
    return (
        f"{claim.context} {text}" if claim.context.endswith("?") and text.count(" ") < answer_words else text
    )
