"""Finds a real name put where the evidence has another of the same sort."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from heapq import nlargest
from itertools import combinations
from typing import NamedTuple

import regex

from verification.rules.names import lexicon
from verification.rules.names.forms import acronym_for, long_forms
from verification.rules.names.mentions import Line, Name, is_distinctive
from verification.rules.names.objection import Objection
from verification.rules.names.register import Register, Sort, SourceLine
from verification.rules.names.roles import titles_of
from verification.rules.names.surroundings import Context, listed, preposition, same_scale, sides, weighted
from verification.words import stem

Mention = tuple[SourceLine, int, int]

_PRONOUNS = lexicon.keys("he she his her him i my we our they it its there")
_WHERE = lexicon.keys("in at on near")
_ROUTE = ("from", "to")
_VENUES = {Sort.SITE, Sort.STREET, Sort.BODY, Sort.OTHER}
_PLACES = {Sort.SITE, Sort.STREET, Sort.WATER, Sort.OTHER}
_MODIFIER = regex.compile(r"\w+(?:-\p{Ll}|['’]s (?:office|staff|campaign|administration)\b)")
_SAME_ACCOUNT = 4  # content words
_SAME_SLOT = 0.3
_CANDIDATES = 6
_NEIGHBOURING = 0.15  # the weight of a word in the sentence before or after
_REFERRING = 0.5  # and in one that goes on with "she" or "it"
_ENOUGH = 1.0  # about two telling words beside the name, or three further off
_LEAD = 0.6
_MARGIN = 1.5
_FIRST_PERSON = lexicon.FIRST_PERSON | {"we", "our"}


class Rival(NamedTuple):
    fit: float
    line: SourceLine
    name: Name


def _is_placed(name: Name) -> bool:
    return not _WHERE.union(_ROUTE).isdisjoint(name.line.keys[max(0, name.first - 3) : name.first])


def _only_modifies(name: Name) -> bool:
    """ "Dover-based" and "Lee's office" are not what the words around them tell of."""
    return bool(_MODIFIER.match(name.line.text, name.tokens[-1].start - name.line.offset))


def _has_its_number(name: Name, mentions: Sequence[Mention]) -> bool:
    return name.before.isdigit() and any(Name(*mention).before == name.before for mention in mentions)


def _is_dateline(name: Name) -> bool:
    return name.first == 0 and name.text.isupper() and len(name.text) > 4


def _tells_the_same(context: Context, line: SourceLine) -> bool:
    """A few words in common make a passage no account of what a long sentence says."""
    return len(line.passage.stems & context.keys()) >= min(_SAME_ACCOUNT, len(context) / 2)


class Swaps:
    def __init__(self, register: Register, draft: Iterable[Line]) -> None:
        self.register = register
        # A source is on this story if it has two of the draft's names. A stranger in another is no rival.
        names = {
            tuple(n.distinctive) for line in draft for n in line.names if n.keys not in lexicon.regions()
        }
        shared = Counter(
            document
            for keys in filter(None, names)
            for document in {id(line.document) for line, _, _ in register.find(keys, slack=1)}
        )
        self.on_story = {document for document, count in shared.items() if count > 1}
        self.rarity = cache(self._rarity)
        self.mentions = cache(self._mentions)
        self.setting = cache(self._setting)

    def _rarity(self, word: str) -> dict[int, float]:
        """By document, so that an unrelated source changes no weight."""
        counts = Counter(id(line.document) for line in self.register.with_stem(word))
        return {document: count**-0.35 for document, count in counts.items()}

    def _fit(self, ours: Context, theirs: Context, line: SourceLine) -> float:
        return sum(
            weight * theirs[word] ** 0.5 * self.rarity(word).get(id(line.document), 1.0)
            for word, weight in ours.items()
            if word in theirs
        )

    def _matching(self, context: Context, documents: Container[int]) -> list[SourceLine]:
        """The passages of these documents that are most like the sentence."""
        scores: dict[SourceLine, float] = defaultdict(float)
        for word, weight in context.items():
            for line in self.register.with_stem(word):
                if id(line.document) in documents:
                    scores[line] += weight * self.rarity(word)[id(line.document)]
        return nlargest(_CANDIDATES, scores, key=scores.__getitem__)

    def _setting(self, line: SourceLine, first: int, end: int) -> Context:
        """The words around a mention, and more faintly those of the sentences around it."""
        context: Context = {}
        for other in self.register.around(line):
            if other.passage.paragraph == line.passage.paragraph:
                context |= dict.fromkeys(other.passage.stems, _NEIGHBOURING)
        for below in self.register.around(line, 0, 2)[1:]:
            if _PRONOUNS.isdisjoint(below.keys) and len(line.keys) > 8:
                break
            context |= dict.fromkeys(below.passage.stems, _REFERRING)
        return context | weighted(*sides(Name(line, first, end)))

    def _mentions(self, keys: tuple[str, ...], sort: Sort) -> list[Mention]:
        """Wherever the evidence may mean this name, in full or in part."""
        distinctive = [key for key in keys if is_distinctive(key)] or keys
        parts: list[Sequence[str]] = (
            [keys[-1:], keys[:1]] if sort is Sort.PERSON else [distinctive[:2], distinctive[:1], keys[-2:]]
        )
        mentions: dict[tuple[SourceLine, int], Mention] = {}
        for part in parts:
            for line, first, end in self.register.find(part, slack=2):
                whole = next((n for n in line.names if n.first <= first < n.end), Name(line, first, end))
                if not self._differs(keys, sort, whole):
                    mentions[line, whole.first] = (line, whole.first, whole.end)
        return list(mentions.values())

    def _differs(self, keys: tuple[str, ...], sort: Sort, other: Name) -> bool:
        """Whether a name that shares a word with this one is another: Dover Mall, Dover Park."""
        if set(keys) <= set(other.keys):
            return False
        if set(other.keys) <= set(keys):
            return sort in (Sort.SITE, Sort.STREET) and self.register.sort_of(other) is Sort.AREA
        if sort is Sort.PERSON and other.keys[-1] == keys[-1]:
            return self.register.has(keys, slack=1) and self.register.sort_of(other) is Sort.PERSON
        return (
            self.register.has(keys)
            and other.distinctive != []
            and self.register.sort_of(other) is not Sort.OTHER
        )

    def all_mentions(self, name: Name) -> list[Mention]:
        sort = self.register.sort_of(name)
        mentions = list(self.mentions(name.keys, sort))
        forms = [acronym_for(self.register, name.line, name.first, name.end)]
        if len(name.keys) == 1:
            forms += long_forms(self.register, name, name.first)
        others = [form.wording for form in forms if form]
        others += [*lexicon.regions().get(name.keys, ()), *lexicon.aliases().get(name.keys, ())]
        for other in others:
            if len(other) > 2 or sort is not Sort.AREA:
                mentions += self.register.find(Line(other).keys)
        if sort is Sort.PERSON and len(name.keys) == 1:
            for keys in {n.keys for _, n in self.register.names_with(name.keys[0]) if len(n.keys) > 1}:
                mentions += self.mentions(keys, sort)
        return mentions

    def replaced(self, name: Name) -> Objection | None:
        """The passage that says what the sentence says has another name in this one's place."""
        sort = self.register.sort_of(name)
        if not name.distinctive or (name.speaks and sort in (Sort.PERSON, Sort.BODY, Sort.OTHER)):
            return None  # who said what has its own rule
        own = set(map(stem, name.keys))
        context = {word: weight for word, weight in weighted(*sides(name)).items() if word not in own}
        mentions = self.all_mentions(name)
        documents = self.on_story | {id(line.document) for line, _, _ in mentions}
        rivals = [
            rival
            for line in self._matching(context, documents)
            for rival in self._rivals(name, context, line)
            if rival.fit >= _ENOUGH and _tells_the_same(context, line)
        ]
        if not mentions or not rivals or _only_modifies(name) or _has_its_number(name, mentions):
            return None
        support = max(self._fit(context, self.setting(*mention), mention[0]) for mention in mentions)
        named = {line for line, _, _ in mentions}
        for fit, line, other in sorted(rivals, key=lambda rival: -rival.fit):
            if line in named:
                wins = self._takes_its_place(name, other, mentions)
            else:
                wins = fit >= max(_MARGIN * support, support + _LEAD)
            if wins and not self._related(name, other) and not self._is_author(line, named):
                reason = f"The passage that says this names {other.text}, not {name.text}."
                return Objection(name.span, reason, line, other.text, inferred=True)
        return None

    def _rivals(self, name: Name, context: Context, line: SourceLine) -> Iterator[Rival]:
        """The passage's names that stand beside the same words, or are likewise given as the place."""
        for other in line.names:
            flanks = zip(sides(name), sides(other), strict=True)
            flanked = any(set(ours[:2]) & set(theirs[:2]) for ours, theirs in flanks)
            located = preposition(name) in _WHERE and preposition(other) in _WHERE
            located = located or preposition(name) == preposition(other) == "from"
            if (flanked or located) and not _is_dateline(other) and self._could_replace(name, other):
                fit = self._fit(context, self.setting(line, other.first, other.end), line)
                yield Rival(fit + _SAME_SLOT * (flanked and located), line, other)

    def _takes_its_place(self, name: Name, other: Name, mentions: Sequence[Mention]) -> bool:
        """The passage has both names, but the words beside ours in the draft stand only beside the other."""
        sort = self.register.sort_of(name)
        ours = [Name(*mention) for mention in mentions]
        if preposition(name) != preposition(other) or any(
            n.line is other.line and (listed(n, other) or 0 <= n.first - other.end <= 1) for n in ours
        ):
            return False
        known = {word for mention in ours for side in self._reach(mention, sort) for word in side[:6]}
        return any(
            len(beside) > 1 and set(beside[:2]) <= set(theirs[:3]) and known.isdisjoint(beside[:2])
            for beside, theirs in zip(self._reach(name, sort), self._reach(other, sort), strict=True)
        )

    def _could_replace(self, name: Name, other: Name) -> bool:
        if (
            not other.distinctive
            or set(other.keys) <= set(name.keys)
            or name.keys in (other.keys[-1:], other.keys[:1])
        ):
            return False
        sort, its_sort = self.register.sort_of(name), self.register.sort_of(other)
        elsewhere = {*name.line.keys[: name.first], *name.line.keys[name.end :]}
        if elsewhere & set(other.keys) if its_sort is Sort.PERSON else elsewhere >= set(other.distinctive):
            return False
        # "A dam" in the passage may be the Dover Dam.
        if any(token.key == name.keys[-1] and not token.capital for token in other.line.tokens):
            return False
        ours, theirs = preposition(name), preposition(other)
        # Many places have a name that does not say what they are, but the other name or a preposition does.
        if Sort.OTHER in (sort, its_sort) and not (name.tokens[-1].acronym or other.tokens[-1].acronym):
            placed = _is_placed(name) and _is_placed(other)
            if {sort, its_sort} <= _PLACES and placed:
                return True
        if ours in _WHERE and theirs in _WHERE and {sort, its_sort} <= _VENUES:
            return ours == theirs == "at" or Sort.STREET in (sort, its_sort) or sort is its_sort
        if sort is Sort.AREA:
            return its_sort is sort and same_scale(name, other) and (ours in _WHERE) == (theirs in _WHERE)
        return sort is its_sort is not Sort.OTHER and name.tokens[-1].acronym == other.tokens[-1].acronym

    def _related(self, name: Name, other: Name) -> bool:
        """Whether one lies within the other or belongs to it: "Astoria, Queens", "Dover's Elm Park"."""
        for inner, outer in ((name, other), (other, name)):
            for line, first, end in self.register.find((inner.keys[-1], outer.keys[0]), slack=3):
                after = end - 1 + len(outer.keys)
                listed = line.key_at(after) in ("and", "or") or line.key_at(after + 1) in ("and", "or")
                link = set(line.keys[first + 1 : end - 1])
                if link & {"in", "of", "at"} or (not link and not listed):
                    return self.register.sort_of(name) is not Sort.PERSON
        return False

    def _is_author(self, line: SourceLine, named: set[SourceLine]) -> bool:
        """Whether the passage is the name's own "I" or "we"."""
        signed = any(other.sender and other.document is line.document for other in named)
        return signed and not _FIRST_PERSON.isdisjoint(line.keys)

    def exchanged(self, names: Sequence[Name]) -> Objection | None:
        """Two names in one sentence, each given what the evidence says of the other."""
        for one, other in combinations(names, 2):
            sort = self.register.sort_of(one)
            if sort is Sort.OTHER or sort is not self.register.sort_of(other) or listed(one, other):
                continue
            if not (one.distinctive and other.distinctive) or set(one.distinctive) & set(other.distinctive):
                continue
            mentions = [self.mentions(name.keys, sort) for name in (one, other)]
            if not all(mentions):
                continue
            straight = [self._best(one, mentions[0]), self._best(other, mentions[1])]
            crossed = [self._best(one, mentions[1]), self._best(other, mentions[0])]
            gains = [theirs[0] - ours[0] for ours, theirs in zip(straight, crossed, strict=True)]
            total = sum(fit for fit, _ in crossed)
            if (
                min(gains) >= _LEAD / 2
                and sum(gains) >= 2 * _LEAD
                and total >= _MARGIN * (total - sum(gains))
            ):
                reason = (
                    f"The source says of {other.text} what the draft says of {one.text}, and the reverse."
                )
                return Objection(one.span, reason, crossed[0][1], inferred=True)
        return None

    def _best(self, name: Name, mentions: Sequence[Mention]) -> tuple[float, SourceLine]:
        """How well the words that go with `name` go with the best of these mentions."""
        sort = self.register.sort_of(name)
        ours = self._reach(name, sort)
        words = {word for side in ours for word in side}
        mentions = nlargest(_CANDIDATES, mentions, key=lambda m: len(words & m[0].passage.stems))
        fits = []
        for line, first, end in mentions:
            mention = Name(line, first, end)
            theirs = self._reach(mention, sort)
            if (name.before == "by") != (mention.before == "by"):
                theirs = theirs[::-1]  # one is passive
            fit = sum(self._fit(weighted(a), weighted(b), line) for a, b in zip(ours, theirs, strict=True))
            fits.append((fit + (preposition(name) == preposition(mention) in _ROUTE), line))
        return max(fits, key=lambda found: found[0])

    def _reach(self, name: Name, sort: Sort) -> tuple[list[str], list[str]]:
        """The words on each side of a name, as far as the next name of its sort."""
        others = [n for n in name.line.names if n.distinctive and self.register.sort_of(n) is sort]
        others = [n for n in others if not listed(name, n)]
        titles = [title for n in name.line.names for title in titles_of(name.line, n.first, n.end)]
        # A title may stand on either side of its name, and has its own check.
        skipped = {index for title in titles for index in range(title.first, title.end)}
        floor = max((n.end for n in others if n.end <= name.first), default=0)
        ceiling = min((n.first for n in others if n.first >= name.end), default=None)
        return sides(name, floor, ceiling, skipped)
