"""Our own draft, quoted back to us in a reply, is no evidence for itself."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import regex
from rapidfuzz import fuzz, process

from verification.draft.model import Draft
from verification.evidence import Document, PlaceKind
from verification.ledger import Span
from verification.sentences import split_sentences
from verification.words import find_words

_QUOTED_LINES = regex.compile(r"(?m)(?:^[ \t]*>.*\n?)+")
_MESSAGE_HEAD = regex.compile(r"(?m)^[> \t]*(?:On [^\n]{5,200}(?:\n[^\n]{0,100})?\bwrote:|From: [^\n]+)")
_PASTED_BACK = regex.compile(
    r"(?i)\b(?:you wrote|you sent(?: me| us)?|your (?:draft|story|article|piece|text)(?: says| reads)?)"
    r"(?: below)?\s*[:,]\s*"
)
_OURS = regex.compile(
    r"(?i)\b(?:(?:my|our|your|the|a|this) draft|(?:my|our|your) (?:story|article|piece)|fact[- ]?check\w*"
    r"|(?:plan|planning|going|about|intend) to (?:run|publish|print|report|write)|for accuracy"
    r"|what (?:I|we)(?: have|['’]ve)|(?:this|that|these|following) (?:\w+ )?(?:accurate|correct|right)\?"
    r"|(?:can|could) you (?:please )?(?:confirm|check|verify))"
)
_THEIRS = regex.compile(
    r"(?i)\b(?:for immediate release|(?:press|news|media) (?:release|advisory|contact)|today announced"
    r"|announced today|forward(?:ed|ing)|fwd?:|(?:our|the) (?:release|statement|announcement) (?:is )?below)"
)
_DOMAIN = regex.compile(r"@([\w.-]+)")
_ALIKE = 78  # of 100: a sentence survives a revision about this well
_FEWEST_WORDS = 5


def without_echoes(documents: Iterable[Document], draft: Draft) -> tuple[Document, ...]:
    """The documents with each echo of the draft turned to spaces, so that offsets still hold."""
    ours = [words for sentence in draft.sentences if (words := _words(sentence.text))]
    cleaned = []
    for document in documents:
        if echoes := list(_echoes(document, ours)):
            characters = list(document.text)
            for span in echoes:
                characters[span.start : span.end] = regex.sub(r"[^\n]", " ", span.of(document.text))
            document = replace(document, text="".join(characters))
        cleaned.append(document)
    return tuple(cleaned)


def _words(sentence: str) -> str:
    forms = [word.form for word in find_words(sentence)]
    return " ".join(forms) if len(forms) >= _FEWEST_WORDS else ""


def _echoes(document: Document, ours: list[str]) -> Iterator[Span]:
    text = document.text
    for lead_in in _PASTED_BACK.finditer(text):
        end = text.find("\n\n", lead_in.end())
        for span in split_sentences(text, lead_in.end(), end if end > 0 else None):
            if not _is_alike(span.of(text), ours):
                break
            yield span
    for head, stretches in _quoted_messages(document):
        sentences = [span.of(text) for stretch in stretches for span in split_sentences(text, *stretch)]
        sentences = [sentence for sentence in sentences if _words(sentence)]
        alike = [sentence for sentence in sentences if _is_alike(sentence, ours)]
        quoted = " ".join(" ".join(stretch.of(text).split()) for stretch in stretches)
        same_office = set(_DOMAIN.findall(head.lower())) & set(_DOMAIN.findall(document.sender.lower()))
        if not alike or (same_office and not _OURS.search(quoted)):
            continue
        introduction = text[max(0, stretches[0].start - 400) : stretches[0].start]
        narration = [sentence for sentence in alike if not regex.search('["“”]', sentence)]
        if _OURS.search(quoted) or (
            not _THEIRS.search(introduction + quoted)
            and (_OURS.search(introduction) or len(narration) * 3 >= len(sentences))
        ):
            yield from stretches


def _is_alike(sentence: str, ours: list[str]) -> bool:
    words = _words(sentence)
    # The second measure finds our sentence inside a question about it.
    return bool(words) and bool(
        process.extractOne(words, ours, scorer=fuzz.ratio, score_cutoff=_ALIKE)
        or any(sentence in words for sentence in ours)
    )


def _quoted_messages(document: Document) -> list[tuple[str, list[Span]]]:
    """Each earlier message of a thread: the line naming its writer, and the stretches quoted from it."""
    text = document.text
    quoted = [Span(p.start, p.end) for p in document.places if p.kind is PlaceKind.QUOTED_REPLY]
    if not quoted:
        quoted = [Span(*lines.span()) for lines in _QUOTED_LINES.finditer(text)]
    messages: list[tuple[str, list[Span]]] = [("", [])]
    previous = 0
    for start, end in sorted(quoted):
        for head in _MESSAGE_HEAD.finditer(text, previous, end):
            if head.start() > start:
                messages[-1][1].append(Span(start, head.start()))
            messages.append((head[0], []))
            start = max(start, head.end())
        messages[-1][1].append(Span(start, end))
        previous = end
    return [message for message in messages if message[1]]
