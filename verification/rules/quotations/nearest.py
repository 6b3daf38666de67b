"""The passage most like a quotation that was not found. It is shown to the editor, and confirms nothing."""

from difflib import SequenceMatcher
from typing import NamedTuple

import regex

from verification.ledger import Excerpt, Fix, Span
from verification.passages.corpus import Corpus, Passage
from verification.rules.quotations.wording import Segment, Token, tokenize

_CLOSE = 0.45  # the share of the quoted words that an altered quotation keeps


class Nearest(NamedTuple):
    excerpt: Excerpt
    share: float
    focus: Span | None = None
    fix: Fix | None = None

    @property
    def close(self) -> bool:
        return self.share >= _CLOSE


def find_nearest(text: str, segment: Segment, corpus: Corpus) -> Nearest | None:
    passages = corpus.search(segment.span.of(text), limit=6)
    compared = [_compare(segment.tokens, passage, corpus) for passage in passages]
    return max(compared, key=lambda nearest: nearest.share, default=None)


def _compare(ours: list[Token], passage: Passage, corpus: Corpus) -> Nearest:
    document = passage.document
    around = corpus.around(passage, *[1 + len(ours) // 20] * 2)
    theirs = tokenize(document.text, around[0].span.start, around[-1].span.end)
    matcher = SequenceMatcher(
        None, [t.form for t in ours], [t.form for t in theirs], autojunk=len(ours) > 400
    )
    blocks = [block for block in matcher.get_matching_blocks() if block.size]
    # A stray "the" far from the rest is no part of the likeness.
    for edge, inner in ((0, 1), (-1, -2)):
        while len(blocks) > 1 and blocks[edge].size < min(3, blocks[inner].size + 1):
            if abs((blocks[edge].b - blocks[inner].b) - (blocks[edge].a - blocks[inner].a)) < 4:
                break
            del blocks[edge]
    if not blocks:
        return Nearest(passage.excerpt, 0)
    share = sum(block.size for block in blocks) / len(ours)
    if blocks[0].a == 0 and blocks[0].size >= 5:
        share = max(share, _CLOSE)  # a true opening with an invented ending
    head, tail = blocks[0], blocks[-1]
    opening = corpus.passage_at(document, theirs[head.b].start).span
    closing = corpus.passage_at(document, theirs[tail.b + tail.size - 1].start).span
    excerpt = Excerpt.of(document, opening.start, closing.end)
    first, last = head.b, tail.b + tail.size - 1
    if head.a:
        while first and theirs[first - 1].start >= opening.start and head.b - first < head.a:
            first -= 1
    if tail.a + tail.size < len(ours):
        while last + 1 < len(theirs) and not regex.search(
            r'[.!?"”]', document.text[theirs[last].end : theirs[last + 1].start]
        ):
            last += 1
    words = " ".join(document.text[theirs[first].start : theirs[last].end].split())
    whole = Span(ours[0].start, ours[-1].end)
    same_start = head.size if head.a == 0 else 0
    same_end = tail.size if tail.a + tail.size == len(ours) else 0
    edges = sorted((min(same_start, len(ours) - 1), max(len(ours) - same_end - 1, 0)))
    fix = Fix(whole, words) if share >= _CLOSE and not regex.search('["“”]', words) else None
    return Nearest(excerpt, share, Span(ours[edges[0]].start, ours[edges[1]].end), fix)
