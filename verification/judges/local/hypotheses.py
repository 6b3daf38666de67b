"""Restates a claim in the form that the entailment model reads best."""

from typing import NamedTuple

import regex

from verification.judges.local.premises import closed
from verification.judges.protocol import Claim
from verification.ledger import Span

# The model has no calendar, and "today" in a hypothesis matches any source's "today".
_RELATIVE = regex.compile(r"(?i)\b(?:today|tonight|tomorrow|yesterday|this|last|next)\b")
# A source never calls itself "a news release"; that it is one is the attribution rule's business.
_MERE_MEDIUM = regex.compile(
    r", (?:according to (?:a|an|the) (?:news |press |written )?(?:release|statement|email|announcement)"
    r"|the (?:news |press )?(?:release|statement|announcement) (?:said|says))(?=\.$)"
)
_BARE_ANSWER = 3  # words
_STANDS_ALONE = regex.compile(
    r"^(?!(?:It|They|He|She|Yes|No)\b)\p{L}+ (?:is|are|was|were|will|ha[sd]|have) \w"
)


class Hypothesis(NamedTuple):
    words: tuple[str, ...]
    origins: tuple[Span, ...]  # what each word stands for in the draft
    workings: tuple[str, ...]  # what the rules worked out, and the words do not show

    @property
    def text(self) -> str:
        return " ".join(self.words)


def restated(claim: Claim) -> Hypothesis:
    """The sentence, with each value that a rule has settled written as its source writes it."""
    sentence = claim.sentence
    start = sentence.span.start
    changes = [
        (known.span, known.as_source)
        for known in claim.settled
        if known.as_source is not None and not _RELATIVE.search(known.as_source)
    ]
    workings = [k.working for k in claim.settled if k.working and (k.span, k.as_source) not in changes]
    if medium := _MERE_MEDIUM.search(sentence.text):
        changes.append((Span(start + medium.start(), start + medium.end()), ""))

    letters = [(letter, Span(at, at + 1)) for at, letter in enumerate(sentence.text, start)]
    untouched = sentence.span.end
    for span, wording in sorted(changes, key=lambda change: (-change[0].end, change[0].start)):
        if start <= span.start and span.end <= untouched:
            letters[span.start - start : span.end - start] = [(letter, span) for letter in wording]
            untouched = span.start
    text = "".join(letter for letter, _ in letters)
    found = list(regex.finditer(r"\S+", text))
    words = [word[0] for word in found] or [sentence.text]
    origins = [Span(letters[w.start()][1].start, letters[w.end() - 1][1].end) for w in found] or [
        sentence.span
    ]
    words[0] = words[0][:1].upper() + words[0][1:]
    words[-1] = closed(words[-1])
    # "No." asserts only what the question before it asks.
    if claim.context.endswith("?") and len(words) <= _BARE_ANSWER and not _STANDS_ALONE.search(sentence.text):
        question = claim.context.split()
        words, origins = [*question, *words], [origins[0]] * len(question) + origins
    return Hypothesis(tuple(words), tuple(origins), tuple(dict.fromkeys(workings)))
