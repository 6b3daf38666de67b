"""Names, titles and places: each must be in the evidence, spelt and placed as the draft has it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from verification.draft.model import Sentence
from verification.ledger import Entry, Excerpt, Fix, Kind, Severity, Verdict
from verification.rules.case import Case, Finding, Settled
from verification.rules.furniture import check_furniture
from verification.rules.names import lexicon
from verification.rules.names.forms import acronym_for, is_close
from verification.rules.names.mentions import Line, Name, find_names
from verification.rules.names.objection import Objection
from verification.rules.names.people import Person
from verification.rules.names.register import Register, Sort
from verification.rules.names.spelling import examine, written_together
from verification.rules.names.strays import Strays
from verification.rules.names.swaps import Swaps
from verification.rules.names.titles import wrong_home, wrong_relative, wrong_title


def check_names(case: Case) -> Iterator[Finding]:
    checker = _Checker(case)
    for sentence, line in checker.lines.items():
        yield from checker.check(sentence, line)


class _Checker:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.register = case.shared(Register)
        self.furniture = {entry.span for entry in check_furniture(case)}
        boilerplate = {key for line in case.policy.boilerplate for key in Line(line).keys}
        lines = (
            (sentence, Line(sentence.text, sentence.span.start, is_heading=sentence.is_heading))
            for sentence in case.draft.sentences
        )
        self.lines = {
            sentence: line
            for sentence, line in lines
            if sentence.span not in self.furniture or not boilerplate.issuperset(line.keys)
        }
        self.swaps = Swaps(self.register, self.lines.values())
        self.strays = Strays(self.register, self.lines.values())
        self.people: dict[tuple[str, ...], Person] = {}

    def check(self, sentence: Sentence, line: Line) -> Iterator[Finding]:
        if sentence.span in self.furniture:
            yield from self._check_furniture(sentence, line)
            return
        sound = []
        for name in self._names(sentence, line):
            objection, forms = examine(self.register, name)
            objection = objection or self._wrong_title(name) or self.swaps.replaced(name)
            objection = objection or self._strayed(sentence, name) or wrong_relative(self.register, name)
            if objection:
                yield self._entry(sentence, objection)
                continue
            sound.append(name)
            for form in forms:
                yield Settled(line.span(form.first, form.end), (form.line.excerpt,), form.wording or None)
            if not forms and (introduction := self._introduction(name)):
                yield Settled(name.span, introduction)
        if objection := self.swaps.exchanged(sound):
            yield self._entry(sentence, objection)
        yield from self._departments(line)

    def _check_furniture(self, sentence: Sentence, line: Line) -> Iterator[Entry]:
        """A byline or a question needs no source, but it can still misspell or mistitle someone."""
        for name in self._names(sentence, line):
            objection, _ = examine(self.register, name)
            if not objection:
                objection = self._wrong_title(name)
            elif not is_close(objection.focus.of(self.case.draft.text), objection.replacement):
                continue
            if objection:
                yield self._entry(sentence, objection)

    def _names(self, sentence: Sentence, line: Line) -> Iterator[Name]:
        quoted = [q.span for q in self.case.draft.quotations if q.span.overlaps(sentence.span)]
        named = [line.named(index) for index in range(len(line.tokens))]
        if line.headline_case:
            named = [was or self._named_in_evidence(line, index, named) for index, was in enumerate(named)]
        for index, token in enumerate(line.tokens):
            if any(span.start <= token.start < span.end for span in quoted):
                named[index] = False
            elif line.opens(index) and not named[index] and token.capital and not line.headline_case:
                named[index] = self._is_surname(token.key)
        line.names = [self._trimmed(name) for name in find_names(line, named)]
        return iter(line.names)

    def _named_in_evidence(self, line: Line, index: int, named: Sequence[bool]) -> bool:
        """In a headline an ordinary word is part of a name if the evidence makes it one."""
        key = line.keys[index]
        if key in lexicon.STREETS - lexicon.keys("drive way court place") and index and named[index - 1]:
            return True
        pairs = [line.keys[max(0, index - 1) : index + 1], line.keys[index : index + 2]]
        return any(
            len(pair) == 2 and " ".join(pair) in " ".join(name.keys)
            for _, name in self.register.names_with(key)
            for pair in pairs
        )

    def _is_surname(self, key: str) -> bool:
        return any(
            len(name.keys) > 1 and name.keys[-1] == key and self.register.sort_of(name) is Sort.PERSON
            for _, name in self.register.names_with(key)
        )

    def _trimmed(self, name: Name) -> Name:
        """Without an ordinary word that has its capital from opening the sentence: "Nearby Dover"."""
        line, first = name.line, name.first
        if len(name.keys) == 1 or not line.opens(first):
            return name
        key = name.keys[0]
        if not lexicon.is_ordinary(line.tokens[first].text):
            # No dictionary has every occupation: "Ceramicist Ann Lee".
            whole = len(name.keys) > 2 and any(
                other.keys == name.keys[1:] and self.register.sort_of(other) is Sort.PERSON
                for _, other in self.register.names_with(name.keys[-1])
            )
            is_label = whole and key not in self.register and key not in lexicon.nicknames()
            return replace(name, first=first + 1) if is_label else name
        belongs = (
            key in lexicon.nicknames()
            or key in lexicon.DIRECTIONS
            or name.keys[1] in lexicon.GENERIC
            or name.keys[:2] in lexicon.regions()
            or self.register.has(name.keys[:2], slack=1)
            or (len(name.keys) == 2 and lexicon.is_proper(key))
        )
        return name if belongs else replace(name, first=first + 1)

    def _person(self, name: Name) -> Person:
        if name.keys not in self.people:
            self.people[name.keys] = Person(self.register, name)
        return self.people[name.keys]

    def _wrong_title(self, name: Name) -> Objection | None:
        if not name.distinctive or self.register.sort_of(name) is not Sort.PERSON:
            return None
        person = self._person(name)
        return wrong_title(self.register, name, person, list(self.lines.values())) or wrong_home(name, person)

    def _strayed(self, sentence: Sentence, name: Name) -> Objection | None:
        if not name.distinctive or name.speaks:
            return None
        mentions = [line for line, _, _ in self.swaps.all_mentions(name)]
        return self.strays.strayed(name, sentence.block.span.of(self.case.draft.text), mentions)

    def _introduction(self, name: Name) -> tuple[Excerpt, ...]:
        """The passage that gives the name in full, with its title if it has one."""
        if not name.distinctive:
            return ()
        if self.register.sort_of(name) is Sort.PERSON:
            lines = self._person(name).introduction
        else:
            found = (line for line, _, _ in written_together(self.register, name.keys) if not line.sender)
            lines = list(islice(found, 1))
        return tuple(line.excerpt for line in lines)

    def _departments(self, line: Line) -> Iterator[Settled]:
        """ "The transportation department", where the evidence has only DOT."""
        for index, token in enumerate(line.tokens):
            subject = line.key_at(index - 1)
            if token.text == "department" and line.joined(index) and subject not in lexicon.SMALL_WORDS:
                spelt_out = self.register.has((subject, "department")) or self.register.has(
                    ("department", subject), 1
                )
                if not spelt_out and (form := acronym_for(self.register, line, index - 1, index + 1)):
                    yield Settled(line.span(form.first, form.end), (form.line.excerpt,), form.wording)

    def _entry(self, sentence: Sentence, objection: Objection) -> Entry:
        shown = [objection.source.passage] if objection.source else self.case.corpus.search(sentence.text, 1)
        return Entry(
            sentence.span,
            Kind.NAME,
            Verdict.INACCURATE if objection.source else Verdict.UNSUPPORTED,
            Severity.BLOCKING,
            objection.reason,
            "rule:name",
            tuple(passage.excerpt for passage in shown),
            focus=objection.focus,
            fix=Fix(objection.focus, objection.replacement) if objection.replacement else None,
            inferred=objection.inferred,
        )
