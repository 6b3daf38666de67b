"""What the evidence and the draft say of each person: their full name, titles and employer."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property

import regex
from rapidfuzz import fuzz

from verification.draft.marks import find_quotations
from verification.evidence import Document
from verification.ledger import Excerpt, Span
from verification.passages.corpus import Passage
from verification.rules.case import Case
from verification.rules.names import lexicon
from verification.rules.names.offices import office_of
from verification.rules.speakers.people import RUN, Speaker, describing, person_in
from verification.rules.speakers.tags import Paragraph
from verification.words import content_stems

_MENTIONS_READ = 40  # of one name: enough to learn its full form and its titles
_ALIKE = 82  # of 100
_TITLE = regex.compile(r"(?:\b[\p{L}-]+,? ){0,3}$")
_NO_PART_OF_TITLE = regex.compile(r"^.*(?:\b(?:and|with|to|by|for|that|said|\w+ed)|\p{Lu}\w+,) ")
_APPOSITION = regex.compile(
    r"(?:, \d+)?(?:,| \(| of| is| from)(?:(?! (?:said|says|told|and \p{Lu}\w+ \p{Lu})\b)[^.;:\"“”)]){1,90}"
)


def original_of(document: Document) -> str:
    """The upload that a message or an attachment came in."""
    return document.name.partition(" > ")[0]


def sender_of(document: Document) -> str:
    return document.sender.partition("<")[0].strip(' "')


class Directory:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.mentions = cache(self._find_mentions)
        self.vocabulary = cache(self._find_vocabulary)

    def full_name(self, person: Speaker) -> tuple[str, Excerpt | None]:
        """The full form that the evidence gives of a name, and where."""
        forms = [
            (mention, passage)
            for mention, passage in self.mentions(person.name[-1])
            if passage and len(mention.name) > 1 and set(person.name) <= set(mention.name)
        ]
        if not forms or len({mention.name[-2:] for mention, _ in forms}) > 1:
            return person.text, None
        mention, passage = min(forms, key=lambda form: len(form[0].name))
        return mention.text, passage.excerpt

    def full_names(self, person: Speaker) -> set[tuple[str, ...]]:
        """Everyone whom a surname or a given name alone may mean."""
        if len(person.name) > 1:
            return {person.name}
        return {m.name for m, _ in self.mentions(person.name[0]) if len(m.name) > 1} or {person.name}

    def one_name(self, one: tuple[str, ...], other: tuple[str, ...]) -> bool:
        # A misspelt name is the same speaker, and another rule's business.
        surnames = [lexicon.key_of(name[-1]) for name in (one, other)]
        shared = one[-1] in other or other[-1] in one or set(one[-1].split("-")) & set(other[-1].split("-"))
        if not shared and fuzz.ratio(*surnames) < _ALIKE:
            return False
        if len(one) == 1 or len(other) == 1 or set(one[:-1]) & set(other[:-1]):
            return True
        in_evidence = {mention.name[-2:] for mention, passage in self.mentions(one[-1]) if passage}
        given = all(_is_given_name(name[-2]) for name in (one, other))
        relatives = given and {one[-2:], other[-2:]} <= in_evidence
        return not relatives or other[-2] in lexicon.nicknames().get(one[-2], ())

    def description(self, person: Speaker) -> frozenset[str]:
        mentions = [m for m, _ in self.mentions(person.name[-1]) if self.one_name(m.name, person.name)]
        return person.words.union(*(mention.words for mention in mentions))

    def is_surname(self, name: str) -> bool:
        return any(m.name[-1] == name and (m.titled or len(m.name) > 1) for m, _ in self.mentions(name))

    def is_plainly_person(self, person: Speaker) -> bool:
        mentions = [person, *(mention for mention, _ in self.mentions(person.name[-1]))]
        return any(m.titled or (len(m.name) > 1 and m.name[0] in lexicon.nicknames()) for m in mentions)

    def is_firm(self, person: Speaker) -> bool:
        """ "Larkmoor", where the evidence has "Larkmoor Development Group"."""
        longer = regex.compile(rf"{regex.escape(person.text)}(?: (\p{{Lu}}\w+))+")
        uses = (longer.search(passage.statement) for passage in self._passages(person.name[-1]))
        named_so = any(
            lexicon.key_of(word) in lexicon.GENERIC for use in uses if use for word in use.captures(1)
        )
        return named_so and not self.is_plainly_person(person)

    def is_taken(self, role: Speaker) -> bool:
        """Whether the evidence gives this role to a person, or has someone speak in it."""
        for passage in self._passages(role.text):
            if any(role.senses & person.words for person in _described(passage.statement)):
                return True
            whole = Span(0, len(passage.text))
            sentence = Paragraph(passage.text, whole, find_quotations(passage.text, *whole))
            if any(tag.speaker.head == role.head for tag in sentence.tags_in(whole)):
                return True
        return False

    def speaks_in_role(self, person: Speaker, document: Document) -> bool:
        """Whether a source that does not name this person may mean them by "the mayor"."""
        roles = "|".join(word for word in self.description(person) if office_of(word))
        unnamed = rf"\b(?i:the\s+(?:\w+\s+)?(?:{roles}))\b(?!,?\s+\p{{Lu}})"
        return bool(roles and regex.search(unnamed, document.text))

    def _passages(self, words: str) -> list[Passage]:
        stems = content_stems(words)
        return self.case.corpus.with_stem(stems[-1])[:_MENTIONS_READ] if stems else []

    def _find_mentions(self, name: str) -> list[tuple[Speaker, Passage | None]]:
        """Where the evidence has this part of a name; also, with no passage, a sender or the draft."""
        found = [(m, passage) for passage in self._passages(name) for m in _described(passage.statement)]
        return [(m, where) for m, where in (*found, *self._named_elsewhere) if name in m.name]

    @cached_property
    def _named_elsewhere(self) -> list[tuple[Speaker, None]]:
        senders = sorted(set(map(sender_of, self.case.corpus.documents)))
        lines = [*senders, *(sentence.text for sentence in self.case.draft.sentences)]
        return [(person, None) for person in dict.fromkeys(p for line in lines for p in _described(line))]

    def _find_vocabulary(self, original: str) -> frozenset[str]:
        parts = (document for document in self.case.corpus.documents if original_of(document) == original)
        return describing(" ".join({word for part in parts for word in f"{part.sender} {part.text}".split()}))


def _is_given_name(word: str) -> bool:
    return word in lexicon.nicknames() or not lexicon.is_ordinary(word)


def _described(sentence: str) -> Iterator[Speaker]:
    """The people in a sentence, each with the titles before and the apposition after their name."""
    for run in RUN.finditer(sentence):
        if person := person_in(run, shouted=run[0].isupper() and " " in run[0]):
            before = _TITLE.search(sentence[max(0, run.start() - 50) : run.start()])
            after = _APPOSITION.match(sentence, run.end())
            title = _NO_PART_OF_TITLE.sub("", before[0] if before else "")
            yield replace(person, words=person.words | describing(f"{title} {after[0] if after else ''}"))
