"""Decides which sentences go to the judge, and with what."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import TypeVar

from verification.draft.model import Sentence
from verification.judges.protocol import Claim
from verification.ledger import Entry, Kind, Span, Verdict
from verification.passages.selection import related_evidence, select_passages
from verification.rules.case import Case, Finding, Settled
from verification.rules.corrections.updates import find_updates
from verification.rules.speakers.cast import Cast
from verification.words import find_words

F = TypeVar("F", bound=Finding)
_FINAL = (Verdict.INACCURATE, Verdict.MISQUOTATION, Verdict.CONFLICTING)
_SAID = ("said", "says", "wrote", "added", "recalled", "explained", "asked")


def by_sentence(sentences: Sequence[Sentence], findings: Sequence[F]) -> list[list[F]]:
    """For each sentence, the findings that touch it."""
    touching: list[list[F]] = [[] for _ in sentences]
    for finding in findings:
        index = bisect_right(sentences, finding.span.start, key=lambda sentence: sentence.span.end)
        while index < len(sentences) and sentences[index].span.start < finding.span.end:
            touching[index].append(finding)
            index += 1
    return touching


def list_claims(case: Case, findings: Sequence[Finding]) -> list[Claim]:
    claims = []
    context = ""
    sentences = case.draft.sentences
    related = related_evidence(case.corpus, [sentence.text for sentence in sentences])
    updates = sorted(case.shared(find_updates), key=lambda update: -update.likeness)
    speaker_of = case.shared(Cast).speaker_of
    for sentence, found in zip(sentences, by_sentence(sentences, findings), strict=True):
        entries = [finding for finding in found if isinstance(finding, Entry)]
        # Off-the-record words reach no judge, not even as the next sentence's context.
        if any(entry.kind is Kind.TERMS for entry in entries):
            context = ""
            continue
        settled = tuple(finding for finding in found if isinstance(finding, Settled))
        if _needs_judging(case, sentence, entries, settled):
            quoted = tuple(
                Settled(entry.span, entry.evidence)
                for entry in entries
                if entry.kind is Kind.QUOTATION and entry.verdict is Verdict.CONFIRMED
            )
            located = [excerpt for known in (*quoted, *settled) for excerpt in known.evidence]
            passages = select_passages(related, sentence.text, context, located)
            doubts = tuple(entry for entry in entries if entry.inferred)
            overruled = any(e.verdict in _FINAL and not (e.nothing_found or e.inferred) for e in entries)
            changed = tuple(update for update in updates if sentence.span.contains(update.span))
            claims.append(
                Claim(
                    sentence,
                    context,
                    passages,
                    settled,
                    quoted,
                    related,
                    overruled,
                    doubts,
                    changed,
                    speaker_of,
                )
            )
        context = sentence.text
    return claims


def _needs_judging(
    case: Case, sentence: Sentence, entries: Sequence[Entry], settled: Sequence[Settled]
) -> bool:
    """Not when the rules have dealt with every word: a quotation, its speaker and "said"."""
    if any(entry.verdict is Verdict.ASSERTS_NOTHING for entry in entries):
        return False
    quotations = [entry.span for entry in entries if entry.kind is Kind.QUOTATION]
    if not quotations or "[" in sentence.text:
        return True
    rest = [
        word
        for word in find_words(case.draft.text, *sentence.span)
        if not any(span.contains(Span(word.start, word.end)) for span in quotations)
    ]
    only_a_tag = any(word.form in _SAID for word in rest) and all(
        word.form in _SAID or any(known.span.contains(Span(word.start, word.end)) for known in settled)
        for word in rest
    )
    return bool(rest) and not (only_a_tag and _speaker_is_known(case, entries))


def _speaker_is_known(case: Case, entries: Sequence[Entry]) -> bool:
    """The rule objects to a speaker only when it is sure of the source's. The rest is for the judge."""
    quoted = (excerpt for entry in entries if entry.kind is Kind.QUOTATION for excerpt in entry.evidence[:1])
    passages = (passage for excerpt in quoted for passage in case.corpus.passages_in(excerpt)[:1])
    return any(entry.blocking for entry in entries) or all(map(case.shared(Cast).speaker_of, passages))
