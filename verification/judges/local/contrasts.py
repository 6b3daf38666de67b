"""Small changes to a doubtful claim. If one of them is well supported, the claim is wrong at that spot.

A faithful sentence that the model cannot follow stays doubtful under every such change.
"""

from collections.abc import Iterator, Sequence

import regex

from verification.evidence import Document
from verification.judges.protocol import Claim
from verification.passages.corpus import Corpus, Passage
from verification.rules.quotations.omissions import NEGATOR
from verification.rules.values.errata import is_correction
from verification.words import FUNCTION_WORDS, content_stems, find_words, stem

_VALUES = (
    regex.compile(r"\$\d(?:[\d,.]*\d)?(?: [bm]illion)?"),
    regex.compile(
        r"(?<![\w$:.,])(?:\d(?:[\d,.:]*\d)?|(?i:two|three|four|five|six|seven|eight|nine|ten|\w+teen|twenty))\b"
    ),
    regex.compile(r"\b\p{Lu}\p{Ll}+day\b"),
    regex.compile(r"\b(?!\w+day\b)\p{Lu}\p{Ll}[\p{L}-]+(?: \p{Lu}\p{Ll}[\p{L}-]+){0,2}"),
)
_AUXILIARY = regex.compile(r"\b(?:is|are|was|were|will|would|can|could|do|does|did|has|have|had|must|may)\b")
_NOT_THE_OLD = regex.compile(r"(?:, not|instead of|rather than) (?:\p{Lu}|\$?\d|the \d)")
_REACH = 45  # characters on each side that say what a value belongs to
_MOST_SWAPS = 4
_CONTRACTED = {"won't": "will", "can't": "can", "cannot": "can", "no": "a", "without": "with"}


def swaps(text: str, passages: Sequence[Passage]) -> dict[str, str]:
    """`text` with a figure or name exchanged for one that the passages set among the same words, and
    the value that each change took out."""
    ranked: list[tuple[float, str, str]] = []
    for kind in _VALUES:
        theirs = [(m.group(), _company(m)) for passage in passages for m in _values(kind, passage.statement)]
        ours = _values(kind, text)
        for value in ours:
            company = _company(value)
            own = max(
                (len(company & near) for other, near in theirs if _same(other, value.group())), default=0
            )
            for other, near in theirs:
                if not _same(other, value.group()) and (shared := len(company & near)) >= max(own, 1):
                    twin = next((m for m in ours if _same(m.group(), other)), None)
                    changes = [(value, other), *([(twin, value.group())] if twin else [])]
                    ranked.append(
                        (shared + (shared - own) - 0.5 * bool(twin), _changed(text, changes), value.group())
                    )
    likeliest = {changed: value for _, changed, value in sorted(ranked, key=lambda swap: -swap[0])}
    return dict(list(likeliest.items())[:_MOST_SWAPS])


def corrected_values(claim: Claim, corpus: Corpus) -> dict[str, Document]:
    """The claim's values that the rules traced to a later correction, each with the message that made it."""
    dates = [document.date for document in corpus.documents if document.date]
    start = claim.sentence.span.start
    return {
        f"{claim.sentence.text[known.span.start - start : known.span.end - start]} {known.as_source or ''}": (
            passage.document
        )
        for known in claim.settled
        for excerpt in known.evidence
        for passage in corpus.passages_in(excerpt)
        if passage.document.date and passage.document.date > min(dates)
        if _NOT_THE_OLD.search(passage.statement)
        or any(is_correction(near.statement) for near in corpus.around(passage, 4, 2))
    }


def _values(kind: regex.Pattern[str], text: str) -> list[regex.Match[str]]:
    return [m for m in kind.finditer(text) if m.group().lower() not in FUNCTION_WORDS]


def _same(one: str, other: str) -> bool:
    return one.lower() == other.lower() or (one[0].isupper() and bool({*one.split()} & {*other.split()}))


def _company(value: regex.Match[str]) -> set[str]:
    text, (start, end) = value.string, value.span()
    return set(content_stems(f"{text[max(0, start - _REACH) : start]} {text[end : end + _REACH]}"))


def _changed(text: str, changes: list[tuple[regex.Match[str], str]]) -> str:
    for value, replacement in sorted(changes, key=lambda change: -change[0].start()):
        text = text[: value.start()] + replacement + text[value.end() :]
    return text


def reversals(text: str, passages: Sequence[Passage]) -> Iterator[str]:
    """`text` without a negation that it has, or with one that its passages have."""
    if negation := NEGATOR.search(text):
        word = negation.group().lower().replace("’", "'")
        positive = _CONTRACTED.get(word, word[:-3] if word.endswith("n't") else "")
        yield " ".join(f"{text[: negation.start()]}{positive}{text[negation.end() :]}".split())
    elif any(NEGATOR.search(passage.statement) for passage in passages):
        denied = {
            word
            for passage in passages
            for negation in NEGATOR.finditer(passage.statement)
            for word in content_stems(passage.statement[negation.end() : negation.end() + 40])[:3]
        }
        words = find_words(text)
        at = next((word.start for word in words if stem(word.form) in denied), 0)
        auxiliaries = list(_AUXILIARY.finditer(text))
        nearest = min(auxiliaries, key=lambda m: abs(m.end() - at), default=None)
        if nearest and (not at or abs(nearest.end() - at) < 25):
            yield f"{text[: nearest.end()]} not{text[nearest.end() :]}"
        elif at:
            yield f"{text[:at]}does not {text[at:]}"
