"""Finds what a later message may replace when it gives only the new value, and never says "correction".

Each new figure, date, time or venue in a short message is paired with the earlier one it is most like.
Shared words cannot prove that the two are of one thing, so a pair is a lead for the judge, not an objection.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from math import log
from typing import NamedTuple

from verification.evidence import Document
from verification.ledger import Span
from verification.passages.corpus import Passage
from verification.passages.selection import LONGEST_NOTE
from verification.rules.case import Case
from verification.rules.corrections.lateness import Later, how_much_later
from verification.rules.corrections.likeness import counts_alike, is_definite, prints
from verification.rules.names.mentions import Name
from verification.rules.names.register import Register, Sort
from verification.rules.names.surroundings import preposition, sides, weighted
from verification.rules.values.day import Day
from verification.rules.values.errata import disowning, reports_as_old
from verification.rules.values.mention import Mention
from verification.rules.values.quantity import Quantity
from verification.rules.values.sightings import Stated
from verification.rules.values.survey import survey_of
from verification.rules.values.times import Time

# Of each, those that share most words with the draft.
_MOST_NOTES, _MOST_PASSAGES = 12, 200
_VENUES = (Sort.STREET, Sort.BODY, Sort.OTHER, Sort.AREA)
_LEAST_LIKENESS = 0.7  # in a message that is no follow-up
_RUNNER_UP = 0.65  # of the best likeness


class Detail(NamedTuple):
    """A figure, date, time or venue in the evidence."""

    passage: Passage
    text: str
    context: Mapping[str, float]
    value: Stated[Mention] | None = None  # None for a venue


class Update(NamedTuple):
    span: Span  # where the draft prints one of the two
    is_stale: bool  # it is the old one
    old: Detail
    new: Detail
    likeness: float
    is_follow_up: bool  # the same sender wrote again, or the message speaks of a correction
    is_overlooked: bool  # the draft has the new one nowhere


def find_updates(case: Case) -> list[Update]:
    survey = survey_of(case)
    draft_stems = frozenset().union(*survey.stems.values())
    shares: dict[int, float] = {}
    for note in case.corpus.documents:
        if note.text.count(" ") <= LONGEST_NOTE:
            stems = case.corpus.stems_of(note)
            shared = len(stems & draft_stems)
            # A note that the draft has missed shares few words with it.
            if survey.relevance.drawn_on(note) or shared >= max(4, len(stems) / 6):
                shares[id(note)] = survey.relevance.of_the_story(note) + shared / (len(stems) + 1)
    notes = nlargest(
        _MOST_NOTES, (d for d in case.corpus.documents if id(d) in shares), key=lambda d: shares[id(d)]
    )
    if not notes:
        return []
    story = [document for document in survey.documents if survey.relevance.of_the_story(document)]
    passages = [passage for document in story for passage in case.corpus.passages_of(document)]
    nearest = nlargest(_MOST_PASSAGES, passages, key=lambda passage: len(passage.stems & draft_stems))
    known = list(_details(case, sorted(nearest, key=lambda passage: passage.number)))
    return [update for note in notes for update in _updates_in(case, note, known)]


def _updates_in(case: Case, note: Document, known: Sequence[Detail]) -> Iterator[Update]:
    olds = [detail for detail in known if how_much_later(note, detail.passage.document)]
    if not olds:
        return
    earlier = {id(old.passage.document): old.passage.document for old in olds}.values()
    spread = Counter(
        stem for d in earlier for p in case.corpus.passages_of(d)[:_MOST_PASSAGES] for stem in p.stems
    )
    given = _details(case, case.corpus.passages_of(note))
    current = [detail for detail in given if not (detail.value and disowning(detail.value))]
    # A value that this message or a later one repeats still stands.
    since = {
        d.text
        for d in known
        if note.date and how_much_later(d.passage.document, note) >= Later.DATED and d.passage.document.date
    }
    open_to_change = [
        old for old in olds if old.text not in since and not any(_same(old, new) for new in current)
    ]
    pairs = []
    for new in current:
        context = _in_its_note(case, new)
        scored = [
            (_shared_words(context, old, spread) + nearness, old)
            for old in open_to_change
            if (nearness := _nearness(old, new)) is not None
        ]
        # A value that was given before, in like words, is only being repeated.
        repeated = [_shared_words(context, old, spread) + 0.3 for old in olds if _same(old, new)]
        best = max([*repeated, *(likeness for likeness, _ in scored)], default=0.0)
        pairs += [(old, new, like) for like, old in scored if like >= max(0.4, _RUNNER_UP * best)]
    for old, new, likeness in pairs:
        is_follow_up = how_much_later(note, old.passage.document) is Later.FOLLOW_UP
        if likeness < _LEAST_LIKENESS and not is_follow_up:
            continue
        fresh = _printed(case, new, 0.2)
        stale = [
            span
            for span in _printed(case, old, 0.1)
            if not any(_in_one_sentence(case, span, s) for s in fresh)
        ]
        for span in (*fresh, *stale) if is_follow_up or not fresh else fresh:
            yield Update(span, span in stale, old, new, likeness, is_follow_up, not fresh)


def _in_one_sentence(case: Case, one: Span, other: Span) -> bool:
    return any(s.span.contains(one) and s.span.contains(other) for s in case.draft.sentences)


def _printed(case: Case, detail: Detail, least_tie: float) -> list[Span]:
    """Where the draft gives this detail as how things stand."""
    survey = survey_of(case)
    if not detail.value:
        found = ((sentence, sentence.text.find(detail.text)) for sentence in case.draft.sentences)
        return [Span(s.span.start + at, s.span.start + at + len(detail.text)) for s, at in found if at >= 0]
    return [
        printed.span
        for printed in survey.printed(Mention)
        if prints(printed.mention, detail.value.mention)
        and not reports_as_old(printed)
        and (
            printed.mention.token == detail.value.mention.token
            or survey.affinity(printed, detail.value) >= least_tie
        )
    ]


def _details(case: Case, passages: Sequence[Passage]) -> Iterator[Detail]:
    survey, register = survey_of(case), case.shared(Register)
    for passage in passages:
        if passage.statement.startswith(("From:", "To:", "Date:")):
            continue
        for value in survey.stated_in(passage):
            if is_definite(value.mention) and not value.is_postmark:
                yield Detail(passage, value.mention.text, value.context, value)
        for line in register.lines_of(passage):
            for name in line.names:
                if _is_venue(register, name):
                    yield Detail(passage, name.text, weighted(*sides(name)))


def _is_venue(register: Register, name: Name) -> bool:
    sort = register.sort_of(name)
    return sort is Sort.SITE or (sort in _VENUES and preposition(name) in ("at", "in", "to"))


def _in_its_note(case: Case, new: Detail) -> dict[str, float]:
    """A note says once what it is about, often in its subject line or the sentence before."""
    context = dict.fromkeys(case.corpus.stems_of(new.passage.document), 0.3)
    for passage in case.corpus.around(new.passage):
        context |= dict.fromkeys(passage.stems, 0.5)
    context |= dict.fromkeys(new.passage.stems, 0.7)
    return context | {stem: max(weight, context.get(stem, 0)) for stem, weight in new.context.items()}


def _shared_words(context: Mapping[str, float], old: Detail, spread: Counter[str]) -> float:
    """Rare words count for more."""
    return sum(
        context[stem]
        * max(old.context.get(stem, 0), 0.35 * (stem in old.passage.stems))
        * max(1, spread[stem]) ** -0.35
        for stem in sorted(context.keys() & {*old.context, *old.passage.stems})
    )


def _same(one: Detail, other: Detail) -> bool:
    if one.value and other.value:
        return one.value.mention.same_as(other.value.mention)
    return not (one.value or other.value) and (one.text in other.text or other.text in one.text)


def _nearness(old: Detail, new: Detail) -> float | None:
    """Up to about 1 for a value that is changed only a little. None if one could not replace the other."""
    if not (old.value and new.value):
        return None if old.value or new.value else 0.4
    was, now = old.value.mention, new.value.mention
    if not (was.rivals(now) and counts_alike(old.value, new.value)):
        return None
    if isinstance(was, Quantity) and isinstance(now, Quantity) and min(was.value, now.value) > 0:
        if was.is_amount and was.unit != now.unit and was.unit and now.unit:
            return None
        apart = abs(log(was.value / now.value, 4))
        counts_the_same = bool(was.counted) and was.counted == now.counted
        return 0.7 * (1 - apart) + 0.4 * counts_the_same if apart < 1 else None
    if isinstance(was, Time) and isinstance(now, Time):
        return 0.6 * max(0, 1 - abs(was.minutes - now.minutes) / 480)
    if isinstance(was, Day) and isinstance(now, Day) and was.grain != "year":
        if was.day and not now.day and now.shift is None:
            return None  # "Friday" in passing replaces no date
        if not (was.dates and now.dates):
            return 0.2
        days = abs((was.dates[0] - now.dates[0]).days)
        return 0.5 * max(0, 1 - days / 45) + 0.2 * (days % 7 == 0)
    return None
