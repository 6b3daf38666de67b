"""Every place in the evidence that has a quotation's words."""

from bisect import bisect_right
from collections.abc import Iterator

import regex

from verification.evidence import Document, Origin
from verification.ledger import Excerpt
from verification.rules.case import Case
from verification.rules.quotations.matching import Match, Transcript
from verification.rules.quotations.placing import Placing
from verification.rules.quotations.utterances import Utterance
from verification.rules.quotations.wording import Segment, squash
from verification.rules.speakers.cast import Cast

_LONGEST_CUT = 600  # words
_WAYS_TRIED = 24  # of laying the later segments, from each place that has the first


class Search:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.cast = case.shared(Cast)
        self._letters = [(document, squash(document.text)) for document in case.corpus.documents]
        self._transcripts: dict[int, Transcript] = {}

    def placings(self, utterance: Utterance, segments: list[Segment]) -> Iterator[Placing]:
        """The places that have all the segments, in order."""
        for source in self._sources(segments[:-1]):
            found = [source.find(segment.tokens) for segment in segments[:-1]]
            if all(found):
                for first in found[0]:
                    for matches in _in_order(first, found[1:]):
                        yield Placing(self.case, utterance, segments, source, matches)

    def mentions(self, title: str) -> bool:
        """Whether any evidence has these words, in whatever style."""
        parts = regex.split(r"(?i)^(?:the|an?)\s|\band\b|[&:]|s\W*$", title)
        return any(all(squash(part) in letters for part in parts) for _, letters in self._letters)

    def locate(self, segment: Segment) -> Excerpt | None:
        for source in self._sources([segment]):
            for match in source.find(segment.tokens):
                return Excerpt.of(source.document, *source.span(match.first, match.last))
        return None

    def _sources(self, segments: list[Segment]) -> Iterator[Transcript]:
        # Word by word, since a source's own attribution may interrupt them.
        words = {
            squash(token.form) for segment in segments for token in segment.tokens if token.form.isalpha()
        }
        rarest_first = sorted(words, key=len, reverse=True)
        for document, letters in self._letters:
            quotable = document.origin not in (Origin.BRIEF, Origin.STANDING_FACTS)
            if quotable and all(word in letters for word in rarest_first):
                yield self._transcript(document)

    def _transcript(self, document: Document) -> Transcript:
        if id(document) not in self._transcripts:
            self._transcripts[id(document)] = Transcript(document, self.cast)
        return self._transcripts[id(document)]


def _in_order(first: Match, later: list[list[Match]]) -> list[list[Match]]:
    ways = [[first]]
    for matches in later:
        longer = []
        for way in ways:
            start = bisect_right(matches, way[-1].last, key=lambda match: match.first)
            longer += [
                [*way, m] for m in matches[start : start + 3] if m.first - way[-1].last <= _LONGEST_CUT
            ]
        ways = longer[:_WAYS_TRIED]
    return ways
