"""Whether a later source has replaced one of the draft's values."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

import regex

from verification.rules.corrections.likeness import Value, counts_alike, is_definite, prints, same_claim
from verification.rules.corrections.notices import SHORT_NOTE, Notice
from verification.rules.values.day import Day, tense_of
from verification.rules.values.errata import (
    Firmness,
    admits_error,
    disowning,
    is_announced,
    is_correction,
    is_kept,
)
from verification.rules.values.mention import Mention
from verification.rules.values.numbers import significant_digits
from verification.rules.values.quantity import Quantity
from verification.rules.values.sightings import Printed
from verification.rules.values.survey import Survey

# "Our May 4 advisory" dates the message being corrected.
_NAMES_A_MESSAGE = regex.compile(
    r"(?i) (?:news |press )?(?:advisory|release|e-?mail|notice|letter|statement|announcement|message|memo)\b"
)
_CUE_REACH = 100  # characters
_IS_NOW = regex.compile(r"(?i)\b(?:is|are|be) now (?:\w+ ){0,2}$")


class Change(NamedTuple):
    old: Value
    new: Value | None

    @property
    def latest(self) -> Value:
        return self.new or self.old


class History:
    """What the sources have said of one printed value."""

    def __init__(self, survey: Survey, printed: Printed[Mention], notices: Mapping[Value, Notice]) -> None:
        self.survey = survey
        self.printed = printed
        self.notices = notices
        near = (s for s in survey.pool(Mention, printed.sentence) if survey.may_support(printed, s))
        self.pool = [stated for stated in dict.fromkeys([*near, *notices]) if not stated.is_postmark]
        self.matches = [stated for stated in self.pool if prints(printed.mention, stated.mention)]

    def tie(self, value: Value) -> float:
        return self.survey.affinity(self.printed, value)

    def changes(self) -> Iterator[Change]:
        return (change for change in chain(self._named(), self._silent()) if not self._is_undone(change))

    def _is_undone(self, change: Change) -> bool:
        """A second correction may restore the first value."""
        return any(
            match.follows(change.latest) and match.follows(change.old) and self.tie(match) >= 0.3
            for match in self.matches
            if match in self.notices and match.document.date and not disowning(match)
        )

    def _named(self) -> Iterator[Change]:
        """A source repeats the draft's value, as the old one."""
        for old in self.matches:
            contradicts = any(old.follows(match) and not disowning(match) for match in self.matches)
            firmness = disowning(old)
            if not (firmness or (contradicts and is_correction(old.passage.statement))):
                continue
            new = self._successor(old)
            if new and prints(self.printed.mention, new.mention):
                continue
            if not new and isinstance(old.mention, Day) and old.mention.grain == "year":
                continue  # "previously cited in 2021" is history
            brings_news = bool(contradicts and new and not self._was_known(new, 0.3))
            if firmness:
                is_changed = firmness + self.notices.get(old, 0) + brings_news >= Firmness.FIRM
            else:
                is_changed = brings_news and self._stand_together(old, new or old)
            if is_changed and self._is_about(Change(old, new)):
                yield Change(old, new)

    def _stand_together(self, old: Value, new: Value) -> bool:
        """Of two unmarked values in one correcting sentence, the old one is that given earlier."""
        is_marked = is_kept(old) or any(map(disowning, self.survey.stated_in(old.passage)))
        return new.passage is old.passage and counts_alike(old, new) and not is_marked

    def _was_known(self, new: Value, tie: float) -> bool:
        earlier = (s for s in self.pool if s.mention.same_as(new.mention) and new.follows(s))
        return any(self.survey.affinity(new, stated) >= tie for stated in earlier)

    def _around(self, value: Value, reach: int) -> list[Value]:
        passages = self.survey.corpus.around(value.passage, reach, reach)
        return [other for passage in passages for other in self.survey.stated_in(passage)]

    def _successor(self, old: Value) -> Value | None:
        """The nearest like value that is not itself disowned."""
        like = [v for v in self._around(old, 2) if old.mention.rivals(v.mention) and is_definite(v.mention)]
        others = [v for v in like if not (old.mention.same_as(v.mention) or v.is_postmark or disowning(v))]

        def distance(value: Value) -> tuple[int, bool, int]:
            apart = value.passage.number - old.passage.number
            sentences = 2 * abs(apart) + (apart > 0) + 2 * (not counts_alike(old, value))
            return sentences, not is_announced(value), abs(value.mention.span.start - old.mention.span.start)

        return min(others, key=distance, default=None)

    def _is_about(self, change: Change) -> bool:
        """The same value may stand elsewhere for something that nobody corrected."""
        survey, old = self.survey, change.old
        about = max(self.tie(old), self.tie(change.latest))
        ours = self.printed.mention
        # One corrected date in seven falls on any weekday.
        if isinstance(ours, Day) and isinstance(old.mention, Day) and old.mention.day and not ours.day:
            is_past = tense_of(regex.split(r"[,;:]", self.printed.before())[-1]) < 0
            sent = survey.written(old.document)
            if about < 0.5 or (is_past and sent and any(when > sent for when in old.mention.dates[:1])):
                return False
        others = [match for match in self.matches if match is not old and not disowning(match)]
        source = survey.closest(self.printed, others)
        if source and about < 0.6 * self.tie(source):
            is_in_same_message = source.document is old.document and not old.follows(source)
            if is_in_same_message and (is_kept(source) or not is_correction(old.passage.statement)):
                return False
            ties = {m: max(survey.affinity(old, m), survey.affinity(change.latest, m)) for m in others}
            if max(ties.values()) > 2 * ties[source] + 0.2:
                return False
        if self._same_hand(source, old) if source else survey.may_oppose(old):
            return about >= 0.15 or self._is_distinctive(old.mention)
        return about >= 0.6 or bool(
            source and isinstance(old.mention, Day) and self._is_distinctive(old.mention)
        )

    def _is_distinctive(self, old: Mention) -> bool:
        ours = self.printed.mention
        if isinstance(old, Quantity) and isinstance(ours, Quantity):
            same_things = old.counted == ours.counted or not (old.counted and ours.counted)
            return same_things and (old.value > 12 or bool(old.unit and old.unit == ours.unit))
        return not (isinstance(old, Day) and isinstance(ours, Day)) or bool(old.day and ours.day)

    def _same_hand(self, one: Value, other: Value) -> bool:
        """Whether two values come from one body. Without senders, both must be of the story."""
        senders = one.document.sender, other.document.sender
        if all(senders):
            return len({sender.rpartition("@")[2].strip(">") for sender in senders}) == 1
        is_of_story = self.survey.may_oppose(one) and self.survey.may_oppose(other)
        return is_of_story or self.survey.affinity(one, other) >= 0.9

    def _silent(self) -> Iterator[Change]:
        """A notice gives a new value for the same thing, without repeating the old one."""
        old = self.survey.closest(self.printed, self.matches)
        ours = self.printed.mention
        # What "was recommended Wednesday" cannot be put off.
        is_over = isinstance(ours, Day) and not ours.day and tense_of(self.printed.before()) < 0
        if old and self.tie(old) >= 0.2 and not is_over:
            for new in self.notices:
                if self._could_succeed(new, old) and self._succeeds(new, old):
                    yield Change(old, new)

    def _could_succeed(self, new: Value, old: Value) -> bool:
        if not (old.mention.rivals(new.mention) and counts_alike(old, new) and new.follows(old)):
            return False
        if not self.survey.affinity(new, old) or _is_another_size(old.mention, new.mention):
            return False
        if _NAMES_A_MESSAGE.match(new.scan.text, new.mention.span.end):
            return False
        if new.scan.is_row or new.is_postmark or new in self.matches or not is_definite(new.mention):
            return False
        if disowning(new) or is_kept(new) or not self._same_hand(old, new) or self._was_known(new, 0.2):
            return False
        if any(disowning(value) and self._successor(value) is new for value in self._around(new, 1)):
            return False  # it replaces something else
        repeats = (m for m in self.matches if m.document is new.document and not new.follows(m))
        return all(self.tie(match) < 0.2 for match in repeats)

    def _succeeds(self, new: Value, old: Value) -> bool:
        """Whether, of all earlier values, `old` is plainly the one that `new` is about."""
        survey, is_figure = self.survey, isinstance(new.mention, Quantity)
        earlier = [
            s for s in self.pool if s.mention.rivals(new.mention) and new.follows(s) and counts_alike(s, new)
        ]
        forerunner = survey.closest(new, earlier)
        if not (forerunner and forerunner.mention.same_as(old.mention)):
            return False
        tie = survey.affinity(new, forerunner)
        others = (s for s in earlier if not s.mention.same_as(old.mention) and _is_named(s, new))
        if any(survey.affinity(new, other) > 0.8 * tie for other in others):
            return False
        # News of how things now stand replaces nothing, unless it is of the very same thing.
        admits = any(admits_error(cue, of_date=not is_figure) for cue in self._cues(new))
        is_now = not is_figure and _IS_NOW.search(new.before())
        needed = 0.2 if is_now or is_correction(new.passage.statement) else 0.4
        return tie >= needed and bool(admits or is_now or same_claim(forerunner, new))

    def _cues(self, new: Value) -> list[str]:
        """A message that admits an error is about that error. Notes and newsletters wander."""
        if new.document.date and new.document.sender:
            return [passage.statement for passage in self.survey.corpus.around(new.passage, SHORT_NOTE, 2)]
        labels = (p.statement for p in self.survey.corpus.around(new.passage, 2, 1) if len(p.stems) <= 3)
        return [*labels, new.before(_CUE_REACH) + new.mention.text + new.after(_CUE_REACH // 2)]


def _is_another_size(old: Mention, new: Mention) -> bool:
    """A figure is not put right by one many times its size, unless only the noughts were wrong."""
    if not (isinstance(old, Quantity) and isinstance(new, Quantity) and old.value and new.value):
        return False
    same_digits = significant_digits(old.value) == significant_digits(new.value)
    return old.unit == new.unit and not same_digits and not 0.1 < old.value / new.value < 10


def _is_named(earlier: Value, new: Value) -> bool:
    """Whether the notice names what `earlier` counts, if it counts anything."""
    counted = earlier.mention.counted if isinstance(earlier.mention, Quantity) else ""
    return not counted or counted in new.context
