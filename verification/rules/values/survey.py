"""Pairs each value in the draft with the values in the evidence that could be its source."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property
from heapq import nsmallest
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

import regex

from verification.draft.model import BlockKind, Sentence
from verification.evidence import Document
from verification.passages.corpus import Corpus, Passage
from verification.rules.case import Case
from verification.rules.values.days import heading_date
from verification.rules.values.errata import is_correction
from verification.rules.values.mention import Mention
from verification.rules.values.quantity import Quantity
from verification.rules.values.relevance import Relevance
from verification.rules.values.scan import Sighting, scan, shifted
from verification.rules.values.sightings import Printed, Stated
from verification.words import content_stems

T = TypeVar("T", bound=Mention)

_READ_WHOLE = 450  # passages in all; of the rest, only the parts that share words with a sentence
_NEAREST = 30
_BESIDE = 12
_POOL = 400  # values weighed for one sentence
_LONGEST = 1500  # characters scanned as one sentence; a longer run is a list that lost its line breaks
_PIECE = regex.compile(rf"\S.{{0,{_LONGEST}}}(?<!\s)(?=\s|$)|\S{{1,{_LONGEST}}}")
_TABLE_NOTE = regex.compile(
    r"(?i)(?:\bin |\$ ?|\(|£ ?|€ ?)(?:thousands|millions|billions)\b|\(\$?(?:000s?|m|k)\)|\$000"
)


class Survey:
    """Passages are scanned only when a sentence of the draft comes near them."""

    def __init__(self, case: Case, corpus: Corpus | None = None) -> None:
        self.case = case
        self.corpus = corpus or case.corpus
        self._stated: dict[Passage, list[Stated[Mention]]] = {}
        self._near: dict[Sentence, list[Passage]] = {}
        self._pools: dict[Sentence, list[Stated[Mention]]] = {}
        self._headings: dict[int, date | None] = {}
        self._notes: dict[int, str] = {}
        self._affinities: dict[tuple[Sighting[Mention], Sighting[Mention]], float] = {}
        self.stems = {s: frozenset(content_stems(s.text)) for s in case.draft.sentences}
        # A word that runs through the draft is its subject, and says little about any one value.
        spread = Counter(stem for stems in self.stems.values() for stem in stems)
        self._rarity = {stem: max(0.4, count**-0.4) for stem, count in spread.items()}

    @cached_property
    def in_sentence(self) -> dict[Sentence, list[Printed[Mention]]]:
        found: dict[Sentence, list[Printed[Mention]]] = {}
        previous = ""
        quotations = [quotation.span for quotation in self.case.draft.quotations]
        for sentence in self.case.draft.sentences:
            read = scan(sentence.text, previous=previous)
            quoted = [span for span in quotations if span.overlaps(sentence.span)] if read.mentions else []
            found[sentence] = [
                Printed(
                    m, read, sentence, any(q.overlaps(shifted(m.span, sentence.span.start)) for q in quoted)
                )
                for m in read.mentions
            ]
            previous = sentence.text
        return found

    def printed(self, kind: type[T], sentence: Sentence | None = None) -> list[Printed[T]]:
        groups = [self.in_sentence[sentence]] if sentence else self.in_sentence.values()
        found: list[Any] = [value for group in groups for value in group if isinstance(value.mention, kind)]
        return found

    @cached_property
    def figures(self) -> frozenset[float]:
        return frozenset(printed.mention.value for printed in self.printed(Quantity))

    def beside(self, printed: Printed[T]) -> list[Printed[T]]:
        """The nearest values of the same kind in the same sentence."""
        values = self.in_sentence[printed.sentence]
        index = bisect_left(values, printed.mention.span, key=lambda value: value.mention.span)
        near: list[Any] = values[max(0, index - _BESIDE) : index + _BESIDE + 1]
        return [v for v in near if v is not printed and type(v.mention) is type(printed.mention)]

    def printed_near(self, printed: Printed[T]) -> list[Printed[T]]:
        """The values beside it, and those in the two sentences before and the one after."""
        sentences = self.case.draft.sentences
        index = bisect_left(sentences, printed.sentence.span, key=lambda other: other.span)
        others = [*sentences[max(0, index - 2) : index], *sentences[index + 1 : index + 2]]
        kind = type(printed.mention)
        return [*self.beside(printed), *(v for other in others for v in self.printed(kind, other)[:_BESIDE])]

    def written(self, document: Document) -> date | None:
        """The day on which a document was written, in the newsroom's time zone."""
        moment, zone = document.date, self.case.policy.time_zone
        if not moment:
            return self._headed(document)
        return (moment.astimezone(ZoneInfo(zone)) if zone and moment.tzinfo else moment).date()

    def _headed(self, document: Document) -> date | None:
        """Notes are often headed with a day but no year, which the other sources supply."""
        if id(document) not in self._headings:
            known = [
                other.date.date()
                for other in self.documents
                if other.date and self.relevance.of_the_story(other)
            ]
            lines = [p.statement for p in self.corpus.passages_of(document)[:3] if len(p.statement) < 80]
            # Jottings have no full stops, so their heading may be only the first line of a passage.
            top = document.text[:400].strip().partition("\n")[0]
            lines += [top] if len(top) < 80 else []
            self._headings[id(document)] = next(
                filter(None, (heading_date(line, known) for line in lines)), None
            )
        return self._headings[id(document)]

    def stated_in(self, passage: Passage) -> list[Stated[Mention]]:
        if passage not in self._stated:
            is_row = bool(passage.row) or " | " in passage.statement
            before = self.corpus.around(passage, 1, 0)[0]
            previous = "" if before is passage or is_row else before.statement[-_LONGEST:]
            note = self._table_note(passage.document) if is_row else ""
            written = self.written(passage.document)
            self._stated[passage] = []
            for piece in _PIECE.findall(passage.statement):
                read = scan(
                    piece, written, previous=previous, in_evidence=True, is_row=is_row, table_note=note
                )
                self._stated[passage] += [Stated(mention, read, passage) for mention in read.mentions]
        return self._stated[passage]

    def _table_note(self, document: Document) -> str:
        if id(document) not in self._notes:
            note = _TABLE_NOTE.search(document.text)
            self._notes[id(document)] = note.group() if note else ""
        return self._notes[id(document)]

    def overlap(self, sentence: Sentence, passage: Passage) -> int:
        return len(self.stems[sentence] & passage.stems)

    def near(self, sentence: Sentence) -> list[Passage]:
        """The passages that share most words with `sentence`, best first."""
        if sentence not in self._near:
            shared: Counter[Passage] = Counter()
            for stem in self.stems[sentence]:
                shared.update(self.corpus.with_stem(stem))
            self._near[sentence] = nsmallest(
                _NEAREST, shared, key=lambda p: (-shared[p] / (len(p.stems) + 20) ** 0.5, p.number)
            )
        return self._near[sentence]

    @cached_property
    def relevance(self) -> Relevance:
        return Relevance(self.corpus, self.stems, {sentence: self.near(sentence) for sentence in self.stems})

    @property
    def documents(self) -> list[Document]:
        return self.relevance.documents

    @cached_property
    def _read_whole(self) -> set[Passage]:
        """Short documents, those of the story first. A bare table may share no words with the draft."""
        relevance, chosen = self.relevance, set[Passage]()

        def priority(document: Document) -> tuple[bool, bool, int]:
            return not relevance.of_the_story(document), not relevance.drawn_on(document), len(document.text)

        for document in sorted(self.corpus.documents, key=priority):
            passages = self.corpus.passages_of(document)
            if len(chosen) + len(passages) <= (
                _READ_WHOLE if relevance.drawn_on(document) else _READ_WHOLE // 3
            ):
                chosen.update(passages)
        return chosen

    def pool(self, kind: type[T], sentence: Sentence) -> list[Stated[T]]:
        """The values of one kind that could bear on `sentence`."""
        if sentence not in self._pools:
            passages = set(self._read_whole)
            for passage in self.near(sentence):
                if self.relevance.drawn_on(passage.document):
                    passages.update(self.corpus.around(passage))
                elif self.overlap(sentence, passage) >= 3:
                    passages.add(passage)
            for stem in self.stems[sentence]:
                if stem[0].isdigit():
                    for spelling in (stem, f"{stem}st", f"{stem}nd", f"{stem}rd", f"{stem}th"):
                        passages.update(self._with_number(spelling, sentence))
            self._pools[sentence] = self._likeliest(sentence, passages)
        found: list[Any] = [value for value in self._pools[sentence] if isinstance(value.mention, kind)]
        return found

    def _likeliest(self, sentence: Sentence, passages: Iterable[Passage]) -> list[Stated[Mention]]:
        """Their values in order. Of a great many, the sentence's own and those that share most words."""
        in_order = sorted(passages, key=lambda passage: passage.number)
        distinct = {(p.statement, p.document.date, p.document.sender): p for p in reversed(in_order)}
        values = [value for passage in reversed(distinct.values()) for value in self.stated_in(passage)]
        if len(values) <= _POOL:
            return values
        tokens = {printed.mention.token for printed in self.in_sentence[sentence]}
        overlaps = {passage: self.overlap(sentence, passage) for passage in distinct.values()}
        ranked = sorted(
            values, key=lambda value: (value.mention.token not in tokens, -overlaps[value.passage])
        )
        kept = set(ranked[:_POOL])
        return [value for value in values if value in kept]

    def _with_number(self, digits: str, sentence: Sentence) -> list[Passage]:
        holding = [
            passage
            for passage in self.corpus.with_stem(digits)
            if self.relevance.drawn_on(passage.document) or self.overlap(sentence, passage) >= 2
        ]
        return nsmallest(_NEAREST, holding, key=lambda p: (-self.overlap(sentence, p), p.number))

    def may_oppose(self, stated: Stated[Mention]) -> bool:
        return self.relevance.of_the_story(stated.document) and not stated.is_postmark

    def may_support(self, printed: Printed[Mention], stated: Stated[Mention]) -> bool:
        if self.relevance.drawn_on(stated.document) or stated.scan.is_row:
            return True
        shared = self.overlap(printed.sentence, stated.passage)
        return shared >= 2 or (shared == 1 and is_correction(stated.scan.text))

    def affinity(self, one: Sighting[Mention], other: Sighting[Mention]) -> float:
        """How surely two values are of the same thing: about 1 for each close word they share."""
        if (one, other) not in self._affinities:
            mine, theirs = one.context, other.context
            self._affinities[one, other] = sum(
                weight * theirs[form] * self._rarity.get(form, 1.0)
                for form, weight in mine.items()
                if form in theirs
            )
        return self._affinities[one, other]

    def closest(self, value: Sighting[Mention], options: Iterable[Stated[T]]) -> Stated[T] | None:
        return max(options, key=lambda option: self.affinity(value, option), default=None)

    def outranks(
        self, value: Printed[Mention], rival: Stated[Mention], matches: Sequence[Stated[Mention]]
    ) -> bool:
        """Whether the draft's words are plainly about `rival`, though its value is that of `matches`.

        Only the words that tell the two apart count.
        """
        for_rival = for_match = closest = 0.0
        for form, weight in value.context.items():
            lead = rival.context.get(form, 0) - max(match.context.get(form, 0) for match in matches)
            closest = max(closest, weight if lead >= 0.25 else 0)
            lead *= weight * self._rarity.get(form, 1.0)
            for_rival, for_match = for_rival + max(lead, 0), for_match + max(-lead, 0)
        # Values side by side are easily mixed up, and their words can be compared like for like.
        listed = any(m.passage is rival.passage or (m.scan.is_row and rival.scan.is_row) for m in matches)
        needed = 0.5 + 2 * for_match if listed else 1.3 + 4 * for_match
        if not listed and any(
            len(match.passage.stems) <= 4 and abs(match.passage.number - rival.passage.number) > 1
            for match in matches
        ):
            return False  # a short answer says too little to be about something else
        # A slip loses the right value from the draft. If it is there still, this is likelier another fact.
        if any(
            other.sentence is not value.sentence
            and other.mention.same_as(rival.mention)
            and self.affinity(other, rival) >= 0.5
            for other in self.printed(type(rival.mention))
        ):
            needed *= 2
        if not listed and value.sentence.block.kind is BlockKind.HEADLINE:
            needed *= 2  # a headline takes its words from all over the story
        if for_rival < needed or closest < 0.6:
            return False
        return not any(self.may_replace(match, rival) for match in matches)

    def may_replace(self, later: Stated[Mention], earlier: Stated[Mention]) -> bool:
        """A follow-up that corrects a value seldom repeats the words around it."""
        if not later.follows(earlier):
            return False
        around = self.corpus.around(later.passage, 3, 2)
        return any(
            is_correction(passage.statement)
            or any(
                value is not later and value.mention.same_as(earlier.mention)
                for value in self.stated_in(passage)
            )
            for passage in around
        )


def survey_of(case: Case) -> Survey:
    return case.shared(Survey)
