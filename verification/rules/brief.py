"""The brief's word budget and forbidden assertions."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from time import monotonic

import regex

from verification.brief import compile_pattern
from verification.draft.model import BlockKind, Draft
from verification.ledger import Entry, Kind, Severity, Span, Verdict
from verification.rules.case import Case
from verification.words import find_words

_PATTERN_SECONDS = 1.0
_ALL_PATTERNS_SECONDS = 5.0
_PLAIN_MARKS = str.maketrans("‘’“”‐‑", "''\"\"--")


def check_brief(case: Case) -> Iterator[Entry]:
    draft = case.draft
    if case.brief.max_words:
        yield from _over_budget(draft, case.brief.max_words)
    for phrase in case.brief.forbidden_phrases:
        yield from _forbidden(draft, phrase, _phrase_matches(draft, phrase))
    deadline = monotonic() + _ALL_PATTERNS_SECONDS
    for pattern in case.brief.forbidden_patterns:
        allowed = max(0.01, min(_PATTERN_SECONDS, deadline - monotonic()))
        try:
            matches = _pattern_matches(draft, pattern, allowed)
        except TimeoutError:
            reason = f"The brief's pattern “{pattern}” took too long to test. Simplify it and check again."
            yield _entry(draft.sentences[0].span, reason, verdict=Verdict.INCOMPLETE)
        else:
            yield from _forbidden(draft, pattern, matches)


def _entry(span: Span, reason: str, focus: Span | None = None, verdict: Verdict = Verdict.BREACH) -> Entry:
    return Entry(span, Kind.BRIEF, verdict, Severity.BLOCKING, reason, "rule:brief", focus=focus)


def _over_budget(draft: Draft, budget: int) -> Iterator[Entry]:
    """Headline and captions are not counted. The entry marks the sentence that crosses the line."""
    body = [s for s in draft.sentences if s.block.kind not in (BlockKind.HEADLINE, BlockKind.CAPTION)]
    counts = [sum(any(map(str.isalnum, word)) for word in sentence.text.split()) for sentence in body]
    for sentence, so_far in zip(body, accumulate(counts), strict=True):
        if so_far > budget:
            yield _entry(
                sentence.span, f"The article has {sum(counts):,} words; the brief allows {budget:,}."
            )
            return


def _phrase_matches(draft: Draft, phrase: str) -> list[Span]:
    """The same words in the same order within one sentence, whatever their case or punctuation."""
    words = [regex.escape(word.form) for word in find_words(phrase)]
    wording = r"\b" + r"\W+".join(words) + r"\b" if words else regex.escape(phrase)
    pattern = regex.compile(wording, regex.IGNORECASE | regex.FULLCASE)
    text = draft.text.translate(_PLAIN_MARKS)
    return [
        Span(*found.span())
        for sentence in draft.sentences
        for found in pattern.finditer(text, *sentence.span, overlapped=True)
    ]


def _pattern_matches(draft: Draft, pattern: str, seconds: float) -> list[Span]:
    # Overlapping, so that a match which starts in a quotation cannot swallow a later one.
    found = compile_pattern(pattern).finditer(
        draft.text.translate(_PLAIN_MARKS), overlapped=True, timeout=seconds
    )
    return [Span(*match.span()) for match in found if match.end() > match.start()]


def _forbidden(draft: Draft, wording: str, matches: list[Span]) -> Iterator[Entry]:
    reported = set()
    for match in matches:
        quoted = bisect_right(draft.quotations, match.start, key=lambda quotation: quotation.span.start)
        if quoted and draft.quotations[quoted - 1].span.contains(match):
            continue  # a debunk must be able to quote what it debunks
        index = bisect_right(draft.sentences, match.start, key=lambda sentence: sentence.span.end)
        sentence = draft.sentences[min(index, len(draft.sentences) - 1)].span
        if sentence not in reported:
            reported.add(sentence)
            yield _entry(sentence, f"The brief forbids “{wording}”.", match)
