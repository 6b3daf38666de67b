"""Exact matching of a quotation's segments in one source."""

from collections import defaultdict
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from verification.evidence import Document
from verification.ledger import Span
from verification.rules.quotations.wording import Join, Token, tokenize
from verification.rules.speakers.cast import Cast
from verification.rules.speakers.turns import Manner, Turn

_HESITATIONS = frozenset({"um", "umm", "uh", "er", "erm"})
_SOUNDS = frozenset({"laughter", "laughs", "applause", "pause", "crosstalk"})
_LONGEST_INTERRUPTION = 80  # words of attribution between two parts of a source's own quotation


class Match(NamedTuple):
    """Where a segment stands, as indexes into `Transcript.tokens`."""

    first: int
    last: int
    repunctuated: Token | None = None  # the draft's word before which the punctuation differs


class Transcript:
    """A document's words, and who says each."""

    def __init__(self, document: Document, cast: Cast) -> None:
        self.document = document
        self.cast = cast
        self.turns = cast.turns(document)
        self.tokens = tokenize(self.turns.speech)

    @cached_property
    def _positions(self) -> dict[str, list[int]]:
        positions = defaultdict(list)
        for index, token in enumerate(self.tokens):
            positions[token.form].append(index)
            if token.join is Join.BROKEN:
                positions[self.tokens[index - 1].form + token.form].append(index - 1)
        return positions

    def span(self, first: int, last: int) -> Span:
        return Span(self.tokens[first].start, self.tokens[last].end)

    def turn(self, index: int) -> Turn:
        return self.turns.at(self.tokens[index].start)

    def find(self, words: list[Token]) -> list[Match]:
        matches = (self._match(words, first) for first in self._positions.get(words[0].form, ()))
        return [match for match in matches if match]

    def _match(self, words: list[Token], first: int) -> Match | None:
        at, repunctuated = first, None
        for number, word in enumerate(words):
            after = self._past(word, at)
            if after is None and number:
                resumed = self.resumption(at)
                after = None if resumed is None else self._past(word, resumed)
            elif number and not _same_join(word, self.tokens[at]):
                repunctuated = repunctuated or word
            if after is None:
                return None
            at = after
        # Half of "drug-free" is not a word.
        edges = [self.tokens[index].join for index in (first, at) if index < len(self.tokens)]
        return None if Join.HYPHEN in edges or Join.BROKEN in edges else Match(first, at - 1, repunctuated)

    def _past(self, word: Token, at: int) -> int | None:
        """The index after `word`, if the source has it at `at`."""
        form = ""
        for index in range(at, min(at + 4, len(self.tokens))):
            if form and self.tokens[index].join is not Join.BROKEN:
                break
            form += self.tokens[index].form
            if form == word.form:
                return index + 1
        return None

    def resumption(self, at: int) -> int | None:
        """Where the speaker goes on, if what stands at `at` is no part of the speech."""
        if not 0 < at < len(self.tokens):
            return None
        token = self.tokens[at]
        if token.form in _HESITATIONS or (token.form in _SOUNDS and self.turns.text[token.start - 1] in "(["):
            return at + 1
        if token.join is Join.SPACE:
            return None
        limit = min(at + _LONGEST_INTERRUPTION, len(self.tokens))
        before = self.turn(at - 1)
        if before.manner is not Manner.QUOTED or token.start < before.span.end:
            return None
        for index in range(at, limit):
            if self.turn(index).manner is Manner.QUOTED:
                return index if index > at and self.one_speaker(at - 1, index) else None
        return None

    def one_speaker(self, first: int, last: int) -> bool:
        """Whether two words are in one speaker's passage, with at most an attribution between."""
        start, end = self.turn(first), self.turn(last)
        if start.passage != end.passage or end.paragraph - start.paragraph > 3:
            return False
        turns = [turn for turn, _ in groupby(self.turn(index) for index in range(first, last + 1))]
        quoted = [turn for turn in turns if turn.manner is Manner.QUOTED]
        if start.manner is not Manner.QUOTED or end.manner is not Manner.QUOTED:
            # Someone's own message may quote a phrase; narration may not run into a person's speech.
            outer = [turn for turn in (start, end) if turn.manner is not Manner.QUOTED]
            return start.manner is end.manner or all(turn.manner is Manner.SPOKEN for turn in outer)
        return all(self.goes_on(one, other) for one, other in pairwise(quoted))

    def goes_on(self, one: Turn, other: Turn) -> bool:
        """Whether a source's second quotation simply continues its first."""
        paragraph = self.turns.paragraphs[other.paragraph]
        sentence = paragraph.sentence_at(other.span.start)
        earlier = self.turns.paragraphs[one.paragraph].sentence_at(one.span.start)
        if sentence == earlier:
            between = paragraph.narration_of(one.span.end, other.span.start).strip("\x01 \n")
            return not between or (between[-1] in ",.—–-" and len(paragraph.tags_in(sentence)) == 1)
        if regex.search(r"\w", self.turns.text[earlier.end : other.span.start]):
            return False  # new narration: another speaker, or another subject
        return not other.voice.tag or not one.voice.speakers or bool(self.cast.match(one.voice, other.voice))


def _same_join(ours: Token, theirs: Token) -> bool:
    joins = {ours.join, theirs.join}
    if len(joins) == 1 or Join.EITHER in joins or not joins & {Join.PAUSE, Join.QUESTION}:
        return True
    return Join.QUESTION not in joins and (
        ours.form in ("and", "or", "but") or bool(joins & {Join.BROKEN, Join.COMMA})
    )
