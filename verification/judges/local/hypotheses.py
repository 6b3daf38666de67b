"""Restates a claim in the forms that the entailment model reads best."""

import regex

from verification.judges.protocol import Claim
from verification.ledger import Span
from verification.words import content_stems

# The model has no calendar, and "today" in a hypothesis matches any source's "today".
_RELATIVE = regex.compile(r"(?i)\b(?:today|tonight|tomorrow|yesterday|this|last|next)\b")
_BREAK = regex.compile(r"(?<=[^\d\s]|\d\d)(?:[,;:] | ?[—–] | ?— ?)(?!\d{4}\b)")
_JOINS = regex.compile(r"(?:and|but|while|though|although|yet|whereas) ")
_RELATES = regex.compile(r"(?:which|who|whose|where|with|including) ")
_SUBJECT = regex.compile(r"(?:\p{Lu}|\d|\$|(?:the|an?|it|he|she|they|its|his|her|their|there|some|all|no)\b)")


def as_written(claim: Claim) -> str:
    return _standing_alone(claim, claim.sentence.text)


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
    return _standing_alone(claim, "".join([*pieces, text[at:]]))


def workings(claim: Claim, *, all_of_them: bool) -> list[str]:
    """What the rules worked out and the hypothesis still needs."""
    return [
        known.working
        for known in claim.settled
        if known.working and (all_of_them or known.as_source is None or _RELATIVE.search(known.as_source))
    ]


def _standing_alone(claim: Claim, text: str) -> str:
    text = " ".join(text.split())
    text = text[:1].upper() + text[1:] + ("." if text[-1:].isalnum() else "")
    # "No." asserts only what the question before it asks.
    return f"{claim.context} {text}" if claim.context.endswith("?") and text.count(" ") < 3 else text


def clauses(text: str) -> list[str]:
    """The facts that a sentence merges, each to be found on its own. A cause is never cut from its effect."""
    mains: list[list[str]] = [[]]
    asides: list[str] = []
    previous = ""
    for piece in _BREAK.split(text.rstrip(".")):
        joins, relates = _JOINS.match(piece), _RELATES.match(piece)
        substantial = previous and len(content_stems(piece)) >= 3
        if substantial and joins and _SUBJECT.match(piece, joins.end()):
            mains.append([piece[joins.end() :]])
        elif substantial and relates:
            asides.append(f"{' '.join(previous.split()[-6:])}, {piece}")
        else:
            mains[-1].append(piece)
        previous = piece
    parts = [", ".join(pieces) for pieces in mains] + asides
    return [f"{part[0].upper()}{part[1:]}." for part in parts if part]
