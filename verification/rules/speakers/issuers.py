"""Which body each source comes from, and whether a speaker could be behind one."""

from functools import cache

import regex

from verification.evidence import Document, Origin
from verification.rules.names.offices import office_of
from verification.rules.speakers.directory import Directory, original_of, sender_of
from verification.rules.speakers.layout import person_sending
from verification.rules.speakers.nouns import (
    ANYONE,
    BODIES,
    GOVERNMENT,
    OPPOSITES,
    OUTSIDERS,
    PUBLIC_SERVANTS,
    SPOKESPEOPLE,
    UNSPECIFIC,
    kindred,
)
from verification.rules.speakers.people import Speaker, describing
from verification.words import fold

_CALLS_ITSELF = regex.compile(r"\b(?:[Tt]he|[Oo]ur) (\p{L}+)(?:['’]s| is| has| will| \p{Ll}+(?:es|ed))\b")
_THEIR_OWN = regex.compile(r"(?i)(?:his|her|their|its|our)\s")
_OPENING = 20_000  # characters in which a body says what it is


class Issuers:
    def __init__(self, directory: Directory) -> None:
        self.directory = directory
        self.documents = directory.case.corpus.documents
        self._printed = describing(directory.case.draft.text)
        self._of_body = cache(self._find_documents)

    def never_mentions(self, document: Document, person: Speaker) -> bool:
        """Whether a source has no word of this person, their office or their employer, though another has."""
        here = self.directory.vocabulary(original_of(document))
        mentions = self.directory.mentions(person.name[-1])
        names = {person.name, *(m.name for m, _ in mentions if self.directory.one_name(m.name, person.name))}
        own = [other for other in self.documents if person.name[-1] in fold(other.sender)]
        if not own and not any(passage for _, passage in mentions):
            return False
        # One ordinary word of a body's name is no mention of it.
        parts = [describing(part) for name in names for part in (name[-1], name[0])]
        if any(
            part <= here
            for part in (parts if self.directory.is_plainly_person(person) or own else parts[::2])
        ):
            return False
        initialled = any(len(i) > 1 and describing(i) & here for m, _ in mentions for i in m.initials)
        if initialled or any(_same_address(document, other) for other in own):
            return False
        described = self.directory.description(person)
        issuer = describing(issuer_of(document))
        return not (
            described & SPOKESPEOPLE or described & issuer or self.directory.speaks_in_role(person, document)
        )

    def is_another(self, body: Speaker, document: Document, speakers: list[Speaker]) -> bool:
        """Whether this body sent a different source, and has no tie to this one or to who speaks in it."""
        issued = self._of_body(body.head, describing(body.text) - UNSPECIFIC)
        if (
            not issued
            or _THEIR_OWN.match(body.text)
            or any(
                original_of(other) == original_of(document) or _same_address(document, other)
                for other in issued
            )
        ):
            return False
        if not speakers:
            issuer = describing(issuer_of(document))
            return (
                bool(issuer)
                and not kindred(body.head) & issuer
                and not self._shares_name(issuer, issued)
                and (body.head not in self.directory.vocabulary(original_of(document)))
            )
        people = [speaker for speaker in speakers if len(speaker.name) > 1 or speaker.titled]
        return not any(self._works_for(speaker, body, issued, document) for speaker in people or speakers)

    def is_opposed(self, party: Speaker, document: Document) -> bool:
        """Whether the source comes from the other side, and has no word from this one."""
        issuer = describing(issuer_of(document))
        here = self.directory.vocabulary(original_of(document))
        return party.head not in here and any(
            party.head in one and issuer & other for one, other in OPPOSITES
        )

    def _works_for(self, speaker: Speaker, body: Speaker, issued: list[Document], source: Document) -> bool:
        described = self.directory.description(speaker) if speaker.name else speaker.words
        if described & (SPOKESPEOPLE | {body.head}) or self._shares_name(described, issued):
            return True
        if not speaker.name:
            return speaker.head in ANYONE | BODIES
        # Notes give a "superintendent" no employer, and "the district said" is then fair.
        outsiders = OUTSIDERS if body.head in GOVERNMENT else OUTSIDERS | PUBLIC_SERVANTS
        if not source.sender and any(map(office_of, described)) and not described & outsiders:
            return True
        # Whoever a body quotes, or has sign for it, is likely to be one of its own.
        surname = describing(speaker.name[-1])
        return any(surname <= self.directory.vocabulary(original_of(other)) for other in issued)

    def _shares_name(self, words: frozenset[str], issued: list[Document]) -> bool:
        return any(words & describing(issuer_of(other)) - UNSPECIFIC for other in issued)

    def _find_documents(self, head: str, words: frozenset[str]) -> list[Document]:
        """This story's sources whose sender has this noun in its name, or calls itself by it."""
        if head not in BODIES:
            return []
        return [
            document
            for document in self.documents
            if (issuer := issuer_of(document))
            and (head in describing(issuer) or _calls_itself(document, head))
            and (describing(issuer) - UNSPECIFIC) & self._printed
            and words <= self.directory.vocabulary(original_of(document))
        ]


def issuer_of(document: Document) -> str:
    """The body named as a message's sender, or in a letterhead."""
    if document.origin is Origin.AUTHOR_NOTES:
        return ""
    if document.sender:
        return "" if person_sending(document.sender) else sender_of(document)
    top = document.text[:200].strip().partition("\n")[0]
    letterhead = len(top.split()) < 10 and not regex.search(r"\b\p{Ll}{4,}|\d", top)
    return top if letterhead and describing(top) & BODIES else ""


def _calls_itself(document: Document, head: str) -> bool:
    """In a union's release, "the company" is the other side."""
    another_kind = describing(issuer_of(document)) & OUTSIDERS - kindred(head)
    return not another_kind and head in describing(" ".join(_CALLS_ITSELF.findall(document.text[:_OPENING])))


def _same_address(one: Document, other: Document) -> bool:
    domains = [document.sender.partition("@")[2].strip("> ").lower() for document in (one, other)]
    return bool(domains[0]) and domains[0] == domains[1]
