"""Tests one way of laying a quotation's segments over a source."""

from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

import regex

from verification.ledger import Excerpt, Fix, Span
from verification.rules.case import Case
from verification.rules.quotations import omissions
from verification.rules.quotations.brackets import LONGEST_REPLACED, fault_in_bracket
from verification.rules.quotations.matching import Match, Transcript
from verification.rules.quotations.utterances import Utterance
from verification.rules.quotations.wording import Segment
from verification.rules.speakers.turns import Manner, Turn
from verification.sentences import split_sentences

_REACH = 1200  # characters searched for the ends of a sentence


class Trouble(IntEnum):
    """Least first: of several places that have the words, the editor is shown the closest."""

    PUNCTUATION = 1
    BRACKET = 2
    OMISSION = 3
    SPEAKER = 4
    NOT_SPEECH = 5
    STITCHED = 6


@dataclass(frozen=True, slots=True)
class Fault:
    trouble: Trouble
    reason: str
    focus: Span | None = None
    fix: Fix | None = None


def tidy(words: str) -> str:
    return " ".join(words.split()).strip(' ,;:."“”')


class Placing:
    def __init__(
        self,
        case: Case,
        utterance: Utterance,
        segments: list[Segment],
        source: Transcript,
        matches: list[Match],
    ) -> None:
        self.case = case
        self.utterance = utterance
        self.segments = segments
        self.source = source
        self.matches = matches
        self.text = source.turns.text
        self.first, self.last = matches[0].first, matches[-1].last
        self.span = source.span(self.first, self.last)

    @property
    def turn(self) -> Turn:
        return self.source.turn(self.first)

    @property
    def excerpts(self) -> list[Excerpt]:
        """The source's whole sentences, so that the editor and the judge see who speaks."""
        document, corpus = self.source.document, self.case.corpus
        start = corpus.passage_at(document, self.span.start).span.start
        end = corpus.passage_at(document, self.span.end - 1).span.end
        return [Excerpt.of(document, min(start, self.span.start), max(end, self.span.end))]

    @property
    def omitted(self) -> list[str]:
        gaps = [self._between(one, other) for one, other in pairwise(self.matches)]
        return [
            words
            for words in map(tidy, [self._head(self.first), *gaps, self._tail(self.last)[0]])
            if regex.search(r"\w", words)
        ]

    def fault_in_wording(self) -> Fault | None:
        if not self.source.one_speaker(self.first, self.last):
            return Fault(Trouble.STITCHED, "These words are joined from different speakers or passages.")
        for segment, (one, other) in zip(self.segments[1:], pairwise(self.matches), strict=False):
            if fault := self._fault_in_cut(segment, one, other):
                return fault
        return self._fault_at_edges() or self._fault_in_punctuation()

    def _words(self, match: Match) -> str:
        return self.source.span(match.first, match.last).of(self.text)

    def _between(self, one: Match, other: Match) -> str:
        """What the speaker said between two segments, without the source's own attribution."""
        start, end = self.source.tokens[one.last].end, self.source.tokens[other.first].start
        turns = self.source.turn(one.last), self.source.turn(other.first)
        if (
            turns[0] == turns[1]
            or turns[0].manner is not Manner.QUOTED
            or turns[1].manner is not Manner.QUOTED
        ):
            return self.text[start:end]
        spoken = dict.fromkeys(
            turn.span
            for index in range(one.last, other.first + 1)
            if (turn := self.source.turn(index)).manner is Manner.QUOTED
        )
        return self._joined([Span(max(start, span.start), min(end, span.end)) for span in spoken])

    def _joined(self, spans: list[Span]) -> str:
        """A source's split quotation as it was spoken: the comma before "she said." was a full stop."""
        words = spans[0].of(self.text)
        for before, span in pairwise(spans):
            between = self.text[before.end : span.start]
            if "\n\n" in between or regex.search(r"\.\W*$", between):
                words = words.removesuffix(",").removesuffix(".") + "."
            words += " " + span.of(self.text)
        return words

    def _bounds(self, index: int) -> Span:
        turn = self.source.turn(index)
        paragraph = self.source.turns.paragraphs[turn.paragraph]
        # Marks around a mere phrase do not cut it off from the sentence that it is in.
        phrase = turn.manner is Manner.QUOTED and regex.match(r"\p{Ll}", self.text[turn.span.start])
        before = paragraph.narration_of(turn.span.start - 10, turn.span.start)
        woven = regex.search(r"\w(?<!said|says|wrote|added)\s+\x01*$", before)
        return paragraph.span if phrase and woven else turn.span

    def _neighbour(self, index: int, step: int) -> Span | None:
        """The other part of the source's own split quotation."""
        turn = self.source.turn(index)
        spans = [quotation.span for quotation in self.source.turns.paragraphs[turn.paragraph].quotations]
        if turn.manner is not Manner.QUOTED or not 0 <= (at := spans.index(turn.span) + step) < len(spans):
            return None
        pair = sorted([turn, self.source.turns.at(spans[at].start)], key=lambda other: other.span)
        return spans[at] if self.source.goes_on(*pair) else None

    def _head(self, index: int) -> str:
        start, bounds = self.source.tokens[index].start, self._bounds(index)
        spans = [Span(max(bounds.start, start - _REACH), self.source.tokens[index].end)]
        if earlier := self._neighbour(index, -1):
            spans.insert(0, earlier)
        words = self._joined(spans)
        sentence = words[split_sentences(words)[-1].start :]
        return sentence[: len(sentence) - (self.source.tokens[index].end - start)]

    def _tail(self, index: int) -> tuple[str, str]:
        """The rest of the sentence, and the sentence after it."""
        token, bounds = self.source.tokens[index], self._bounds(index)
        spans = [Span(token.start, min(bounds.end, token.end + _REACH))]
        if later := self._neighbour(index, 1):
            spans.append(later)
        words = self._joined(spans)
        sentences = [span.of(words) for span in split_sentences(words)]
        return sentences[0][token.end - token.start :], sentences[1] if len(sentences) > 1 else ""

    def _fault_in_cut(self, segment: Segment, one: Match, other: Match) -> Fault | None:
        omitted = self._between(one, other)
        before, after = self._words(one), self._words(other)
        if (
            not segment.ellipsis
            and other.first - one.last - 1 > LONGEST_REPLACED
            and len(omitted.split()) > LONGEST_REPLACED
        ):
            return Fault(
                Trouble.BRACKET, f"The brackets hide an omission: “{tidy(omitted)}”.", segment.brackets[0]
            )
        if fault := self._fault_in_brackets(segment, omitted, at_edge=segment.ellipsis):
            return fault
        if not regex.search(r"\w", omitted):
            return None
        head, (tail, following) = self._head(other.first), self._tail(one.last)
        apart = len(head) < len(omitted) - 1 and len(tail) <= len(omitted)
        if apart and (
            not omissions.opens_clause(head, after) or omissions.changes_subject(before, omitted, after)
        ):
            return Fault(
                Trouble.STITCHED, "The parts of this quotation come from sentences about different things."
            )
        if apart or (regex.match(r"\s*[,;:—–]", omitted) and omissions.opens_clause(omitted, after)):
            governing = omissions.dropped_after(before, tail[: len(omitted)], following, None)
            governing = governing or omissions.dropped_before(head[-len(omitted) :], after, None)
        else:
            governing = omissions.dropped_within(omitted)
        governing = governing or omissions.dropped_scale(before, omitted)
        inserted = " ".join(span.of(self.case.draft.text) for span in segment.brackets)
        if not governing or governing.lower() in inserted.lower():
            return None
        cut = Span(self.segments[self.matches.index(one)].span.end, segment.span.start)
        within_marks = any(part.contains(cut) for part in self.utterance.parts)
        return self._omission(
            governing, cut, Fix(cut, regex.sub(r"\s+", " ", omitted)) if within_marks else None
        )

    def _fault_in_brackets(self, segment: Segment, replaced: str, *, at_edge: bool) -> Fault | None:
        for span in segment.brackets:
            written = span.of(self.case.draft.text)
            if written in replaced:
                continue  # the source's own
            if why := fault_in_bracket(written, replaced, self.case.corpus, at_edge=at_edge):
                return Fault(Trouble.BRACKET, f"The insertion {written} {why}.", span)
        return None

    def _fault_at_edges(self) -> Fault | None:
        head, (tail, following) = self._head(self.first), self._tail(self.last)
        opening, closing = self.segments[0], self.segments[-1]
        fault = self._fault_in_brackets(opening, head, at_edge=True)
        if fault := fault or self._fault_in_brackets(closing, tail, at_edge=len(tail.split()) > 2):
            return fault
        narration = self.utterance.narration
        kept = self._words(self.matches[0])
        inserted = " ".join(span.of(self.case.draft.text) for span in (*opening.brackets, *closing.brackets))
        governing = omissions.dropped_before(head, kept, narration)
        if governing and governing.lower() not in inserted.lower():
            focus = Span(self.utterance.span.start, opening.tokens[0].end)
            restored = " ".join((head + kept[: opening.tokens[0].end - opening.tokens[0].start]).split())
            return self._omission(governing, focus, Fix(focus, restored) if narration is None else None)
        governing = omissions.dropped_after(self._words(self.matches[-1]), tail, following, narration)
        if governing and governing.lower() not in inserted.lower():
            last = self.segments[-2].tokens[-1]
            focus = Span(last.start, last.end)
            restored = " ".join((focus.of(self.case.draft.text) + tail).split()).rstrip(".,")
            return self._omission(governing, focus, Fix(focus, restored) if governing in tail else None)
        if scale := omissions.dropped_scale(self._words(self.matches[-1]), tail):
            return self._omission(scale, self.segments[-2].span, None)
        return None

    def _omission(self, governing: str, focus: Span, fix: Fix | None) -> Fault:
        reason = f"The quotation leaves out “{tidy(governing)}”, which changes what the quoted words mean."
        return Fault(Trouble.OMISSION, reason, focus, fix)

    def _fault_in_punctuation(self) -> Fault | None:
        for segment, match in zip(self.segments, self.matches, strict=False):
            if word := match.repunctuated:
                focus = Span(segment.tokens[segment.tokens.index(word) - 1].start, word.end)
                words = " ".join(self._words(match).split())
                fix = None if regex.search('["“”]', words) else Fix(segment.span, words)
                return Fault(
                    Trouble.PUNCTUATION, "The source punctuates these words differently.", focus, fix
                )
        end = self.segments[-2].span.end
        ours = "?" in self.case.draft.text[end : self.utterance.span.end]
        theirs = bool(regex.match(r"[\"”’']*\?", self.text[self.span.end : self.span.end + 3]))
        asks = self.utterance.voice.tag and "ask" in self.utterance.voice.tag.verb.of(self.case.draft.text)
        if self.utterance.narration is None and ours != theirs and not (theirs and asks):
            reason = (
                "In the source this is a question." if theirs else "In the source this is not a question."
            )
            return Fault(Trouble.PUNCTUATION, reason)
        return None
