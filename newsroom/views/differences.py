"""Texts cut into pieces for marking: what differs between two, and what a search matched."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz.distance import Indel, Prefix

from verification.ledger import Entry, Kind, Span
from verification.words import FUNCTION_WORDS, Word, find_words, stem

_TOKEN = re.compile(r"\s+|[$€£]?\w+(?:[.,'’]\w+)*|.")
_QUOTATION_MARK = re.compile('["“”]')
_CONTEXT = 24  # tokens kept beside a change, half of them spaces


class Piece(NamedTuple):
    text: str
    mark: str = ""  # "mark", "ins" or "del"


def marked(text: str, spans: Iterable[Span]) -> list[Piece]:
    pieces, at = [], 0
    for start, end in sorted(spans):
        start = max(start, at)
        if start < end:
            pieces += [Piece(text[at:start]), Piece(text[start:end], "mark")]
            at = end
    return [*pieces, Piece(text[at:])]


def changes(old: str, new: str) -> list[Piece]:
    """`new`, with what was removed and added. Long unchanged stretches are left out."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    pieces, at = [], 0
    for gone, come in _differing(before, after, bridge=" "):
        pieces += [
            Piece(_shortened(before[at : gone.start], head=bool(at), tail=True)),
            Piece("".join(before[gone.start : gone.end]), "del"),
            Piece("".join(after[come.start : come.end]), "ins"),
        ]
        at = gone.end
    if pieces:
        pieces.append(Piece(_shortened(before[at:], head=True, tail=False)))
    return [piece for piece in pieces if piece.text]


def disputed(entry: Entry, passage: str) -> tuple[list[Span], list[Span]]:
    """The words at issue: in `entry.text`, and in the passage that it was compared with."""
    offset = entry.span.start
    focus = [Span(entry.focus.start - offset, entry.focus.end - offset)] if entry.focus else []
    if entry.nothing_found or not passage:
        return focus, []
    if entry.kind is not Kind.QUOTATION and entry.fix and entry.fix.replacement:
        found = re.search(rf"(?<!\w){re.escape(entry.fix.replacement)}(?!\w)", passage)
        if found:
            return focus, [Span(*found.span())]
    ours, theirs = find_words(entry.text), find_words(passage)
    in_claim, in_passage = [], []
    for gone, come in _differing([word.form for word in ours], [word.form for word in theirs]):
        said = Span(ours[gone.start].start, ours[gone.end - 1].end) if gone.start < gone.end else None
        source = Span(theirs[come.start].start, theirs[come.end - 1].end) if come.start < come.end else None
        if entry.kind is Kind.QUOTATION:
            if source:
                source = _within_quotation(passage, theirs, come, source)
            in_claim += [said] if said else []
            in_passage += [source] if source else []
        # A paraphrase differs everywhere, so only a like-for-like swap at the focus is worth marking.
        elif said and source and come.end - come.start <= 4 and any(said.overlaps(f) for f in focus):
            in_passage.append(source)
    return in_claim or focus, in_passage


def _within_quotation(passage: str, words: list[Word], extra: Span, span: Span) -> Span | None:
    """Words that the source has at either end count only up to its own quotation marks."""
    start, end = span
    if extra.start and extra.end == len(words):
        mark = _QUOTATION_MARK.search(passage, words[extra.start - 1].end, end)
        end = mark.start() if mark else end
    elif not extra.start and extra.end < len(words):
        start = max([start, *(m.end() for m in _QUOTATION_MARK.finditer(passage, 0, words[extra.end].start))])
    end = start + len(passage[start:end].rstrip(",. "))
    return Span(start, end) if start < end else None


def search_patterns(query: str) -> list[re.Pattern[str]]:
    """One for each telling word of a query, which also finds the word with another ending."""
    words = find_words(query)
    telling = [word.form for word in words if word.form not in FUNCTION_WORDS] or [w.form for w in words]
    patterns = []
    for form in list(dict.fromkeys(telling))[:30]:
        if form[0].isdigit():  # with or without its commas
            patterns.append(",?".join(map(re.escape, form.replace(",", ""))) + r"(?!\d)")
        else:
            root = form[: Prefix.similarity(form, stem(form))]
            patterns.append(re.escape(root if len(root) > 2 else form).replace("'", "['’]") + r"\w*")
    return [re.compile(rf"(?<!\w){pattern}", re.IGNORECASE) for pattern in patterns]


def _differing(before: list[str], after: list[str], bridge: str | None = None) -> Iterator[tuple[Span, Span]]:
    """Stretches that differ. Two with only a `bridge` between them are one."""
    old = new = 0
    for at_old, at_new, size in Indel.opcodes(before, after).as_matching_blocks():
        differs = (at_old, at_new) != (old, new)
        if differs and size == 1 and before[at_old] == bridge:
            continue
        if differs:
            yield Span(old, at_old), Span(new, at_new)
        old, new = at_old + size, at_new + size


def _shortened(tokens: list[str], *, head: bool, tail: bool) -> str:
    if len(tokens) <= _CONTEXT * (head + tail + 1):
        return "".join(tokens)
    first = "".join(tokens[:_CONTEXT]).rstrip() if head else ""
    last = "".join(tokens[-_CONTEXT:]).lstrip() if tail else ""
    return f"{first} …\n… {last}" if head and tail else f"{first} …" if head else f"… {last}"
