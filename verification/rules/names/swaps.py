"""Finds a real name put where the evidence has another of the same sort."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nlargest
from itertools import combinations

from verification.rules.names import lexicon
from verification.rules.names.forms import acronym_for, long_forms
from verification.rules.names.mentions import Line, Name, is_distinctive
from verification.rules.names.objection import Objection
from verification.rules.names.offices import office_of
from verification.rules.names.register import Register, Sort, SourceLine
from verification.words import stem

Mention = tuple[SourceLine, int, int]
Context = dict[str, float]  # stems, weighted by how close they stand to a name

_PRONOUNS = lexicon.keys("he she his her him i my we our they it its there")
_WHERE = lexicon.keys("in at on near")
_ROUTE = ("from", "to")
_VENUES = {Sort.SITE, Sort.STREET, Sort.BODY, Sort.OTHER}
_SAME_SLOT = 0.3
_CANDIDATES = 6
_NEIGHBOURING = 0.15  # the weight of a word in the sentence before or after
_REFERRING = 0.5  # and in one that goes on with "she" or "it"
_ENOUGH = 1.3  # about two telling words beside the name, or three further off
_LEAD = 0.8
_MARGIN = 1.5


def _content(line: Line) -> list[tuple[int, str]]:
    return [
        (index, stem(token.text.lower() if token.text.isascii() else token.key))
        for index, token in enumerate(line.tokens)
        if token.key not in lexicon.SMALL_WORDS and token.key not in lexicon.SAYING and len(token.key) > 1
    ]


def _sides(name: Name, floor: int = 0, ceiling: int | None = None) -> tuple[list[str], list[str]]:
    """The words before a name and those after it, nearest first."""
    content = _content(name.line)
    return (
        [word for index, word in reversed(content) if floor <= index < name.first],
        [word for index, word in content if name.end <= index < (ceiling or len(name.line.keys))],
    )


def _weighted(*sides: Sequence[str]) -> Context:
    weights: Context = defaultdict(float)
    for side in sides:
        for distance, word in enumerate(side):
            weights[word] = max(weights[word], 1 / (1 + distance / 4))
    return dict(weights)


class Swaps:
    def __init__(self, register: Register) -> None:
        self.register = register
        self.rarity = cache(self._rarity)
        self.mentions = cache(self._mentions)
        self.setting = cache(self._setting)

    def _rarity(self, word: str) -> dict[int, float]:
        """By document, so that an unrelated source changes no weight."""
        counts = Counter(id(passage.document) for passage in self.register.corpus.with_stem(word))
        return {document: count**-0.35 for document, count in counts.items()}

    def _fit(self, ours: Context, theirs: Context, line: SourceLine) -> float:
        return sum(
            weight * theirs[word] ** 0.5 * self.rarity(word).get(id(line.document), 1.0)
            for word, weight in ours.items()
            if word in theirs
        )

    def _matching(self, context: Context) -> list[SourceLine]:
        scores: dict[int, float] = defaultdict(float)
        for word, weight in context.items():
            for passage in self.register.corpus.with_stem(word):
                scores[passage.number] += weight * self.rarity(word)[id(passage.document)]
        return [
            self.register.lines[number] for number in nlargest(_CANDIDATES, scores, key=scores.__getitem__)
        ]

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
        return context | _weighted(*_sides(Name(line, first, end)))

    def _mentions(self, keys: tuple[str, ...], sort: Sort) -> list[Mention]:
        """Wherever the evidence may mean this name, in full or in part."""
        distinctive = [key for key in keys if is_distinctive(key)]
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
        """Whether a name that shares a word with this one is surely something else: Dover Mall, Dover Park."""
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

    def _all_mentions(self, name: Name) -> list[Mention]:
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
        context = {word: weight for word, weight in _weighted(*_sides(name)).items() if word not in own}
        rivals = [
            (self._fit(context, self.setting(line, other.first, other.end), line) + bonus, line, other)
            for line in self._matching(context)
            for other in line.names
            if (bonus := self._likeness(name, other)) is not None
        ]
        rivals = [rival for rival in rivals if rival[0] >= _ENOUGH]
        mentions = self._all_mentions(name) if rivals else []
        lines = {line for line, _, _ in mentions}
        rivals = [rival for rival in rivals if rival[1] not in lines]
        if not mentions or not rivals:
            return None
        fit, line, other = max(rivals, key=lambda rival: rival[0])
        support = max(self._fit(context, self.setting(*mention), mention[0]) for mention in mentions)
        if fit < max(_MARGIN * support, support + _LEAD) or self._related(name, other):
            return None
        if sort is not Sort.AREA and self._is_author(line, name.distinctive):
            return None
        reason = f"The passage that says this names {other.text}, not {name.text}."
        return Objection(name.span, reason, line, other.text)

    def _likeness(self, name: Name, other: Name) -> float | None:
        """How far `other` stands where `name` does; None if it could not stand there at all."""
        if not other.distinctive or name.tokens[-1].acronym != other.tokens[-1].acronym:
            return None
        if set(other.keys) <= set(name.keys):
            return None
        elsewhere = {*name.line.keys[: name.first], *name.line.keys[name.end :]}
        sort, its_sort = self.register.sort_of(name), self.register.sort_of(other)
        if (
            not elsewhere.isdisjoint(other.keys)
            if its_sort is Sort.PERSON
            else set(other.distinctive) <= elsewhere
        ):
            return None
        # "A dam" in the passage may be the Dover Dam.
        if any(token.key == name.keys[-1] and not token.capital for token in other.line.tokens):
            return None
        ours, theirs = _preposition(name), _preposition(other)
        located = ours in _WHERE and theirs in _WHERE
        venues = (
            located
            and {sort, its_sort} <= _VENUES
            and (ours == theirs == "at" or Sort.STREET in (sort, its_sort))
        )
        if not venues and (sort is not its_sort or sort is Sort.OTHER):
            return None
        # A town may be given by its state, or the state by a town.
        one_scale = (name.keys in lexicon.regions()) == (other.keys in lexicon.regions())
        if sort is Sort.AREA and ((ours in _WHERE) != (theirs in _WHERE) or not one_scale):
            return None
        flanks = zip(_sides(name), _sides(other), strict=True)
        flanked = any(set(before[:2]) & set(after[:2]) for before, after in flanks)
        return _SAME_SLOT * (flanked + located - 1) if flanked or located else None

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

    def _is_author(self, line: SourceLine, marks: Sequence[str]) -> bool:
        senders = (sender for sender in self.register.senders if sender.document is line.document)
        return any(set(marks) <= set(sender.keys) for sender in senders) and not {"i", "we"}.isdisjoint(
            line.keys
        )

    def exchanged(self, names: Sequence[Name]) -> Objection | None:
        """Two names in one sentence, each given what the evidence says of the other."""
        for one, other in combinations(names, 2):
            sort = self.register.sort_of(one)
            if sort is Sort.OTHER or sort is not self.register.sort_of(other) or _listed(one, other):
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
                return Objection(one.span, reason, crossed[0][1])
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
            fit = sum(self._fit(_weighted(a), _weighted(b), line) for a, b in zip(ours, theirs, strict=True))
            fits.append((fit + (_preposition(name) == _preposition(mention) in _ROUTE), line))
        return max(fits, key=lambda found: found[0])

    def _reach(self, name: Name, sort: Sort) -> tuple[list[str], list[str]]:
        """The words on each side of a name, as far as the next name of its sort."""
        others = [n for n in name.line.names if n.distinctive and self.register.sort_of(n) is sort]
        others = [n for n in others if not _listed(name, n)]
        floor = max((n.end for n in others if n.end <= name.first), default=0)
        ceiling = min((n.first for n in others if n.first >= name.end), default=None)
        return _sides(name, floor, ceiling)


def _preposition(name: Name) -> str:
    return name.line.key_at(name.first - 2) if name.before == "the" else name.before


def _listed(one: Name, other: Name) -> bool:
    """Whether only a list's names and "and" stand between the two, so that their order says nothing."""
    between = one.line.tokens[min(one.end, other.end) : max(one.first, other.first)]
    return all(
        token.key in ("and", "or", "the") or (token.capital and not office_of(token.key)) for token in between
    )
