"""Whether two phrases mean the same speaker. It says they differ only when it is sure."""

from bisect import bisect_right
from dataclasses import replace
from functools import cached_property
from itertools import product

import regex

from verification.draft.model import Quotation
from verification.evidence import Document
from verification.rules.case import Case, Settled
from verification.rules.names import lexicon
from verification.rules.names.offices import office_of
from verification.rules.speakers.directory import Directory, original_of, sender_of
from verification.rules.speakers.people import Speaker, describing, people_in
from verification.rules.speakers.tags import Paragraph
from verification.rules.speakers.turns import Turns
from verification.rules.speakers.voices import Voice
from verification.words import fold

_SPOKESPEOPLE = describing(
    "spokesperson spokesman spokeswoman spokes spox representative press communications media pio"
)
# Nouns that may stand for nearly anyone who speaks, or for what they spoke in.
_ANYONE = _SPOKESPEOPLE | describing(
    """official leader organizer person man woman people member staff source authority group organization
    nonprofit agency office administration government city town county state statement release announcement
    email letter report post message notice document website advocate head executive boss lawmaker politician
    expert resident data record figure summary sheet memo newsletter"""
)
_BODIES = describing(" ".join(lexicon.BODIES | lexicon.SITES) + " utility developer firm business district")
_HELD_ALONGSIDE = describing("parent resident volunteer student founder author driver artist candidate")
_OPPOSITES = [
    (describing(one), describing(other))
    for pair in (
        ("landlord", "tenant renter"),
        ("plaintiff", "defendant"),
        ("prosecutor", "defense defendant"),
        ("employer", "employee worker"),
        ("buyer", "seller"),
        ("supporter", "opponent"),
    )
    for one, other in (pair, pair[::-1])
]
_SIGNATURE = 300  # characters at the end of a letter


class Cast:
    """The people of one check."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.directory = Directory(case)
        self._turns: dict[int, Turns] = {}

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """The draft's, one for each block."""
        draft = self.case.draft
        quotations: list[list[Quotation]] = [[] for _ in draft.blocks]
        for quotation in draft.quotations:
            number = bisect_right(draft.blocks, quotation.span.start, key=lambda block: block.span.start) - 1
            quotations[number].append(quotation)
        return [
            Paragraph(draft.text, block.span, own)
            for block, own in zip(draft.blocks, quotations, strict=True)
        ]

    def turns(self, document: Document) -> Turns:
        if id(document) not in self._turns:
            self._turns[id(document)] = Turns(document)
        return self._turns[id(document)]

    def match(self, ours: Voice, theirs: Voice) -> Speaker | None:
        """The source's speaker, if the draft may well mean the same one."""
        for speaker in map(self._resolved, ours.speakers):
            for other in map(self._resolved, theirs.speakers):
                if self._same(speaker, other):
                    return other
        return None

    def differ(self, ours: Voice, theirs: Voice, document: Document) -> bool:
        if not ours.sure or not ours.speakers or self.match(ours, theirs):
            return False
        speakers = [self._resolved(speaker) for speaker in ours.speakers]
        others = [self._resolved(other) for other in theirs.speakers]
        if theirs.sure and others and all(self._apart(a, b, document) for a in speakers for b in others):
            return True
        return all(self._stranger_to(speaker, others, document) for speaker in speakers)

    def name_of(self, voice: Voice, document: Document) -> str:
        """Who a source's words belong to, for an editor to read."""
        if not voice.speakers or not voice.sure:
            return sender_of(document) or f"someone else in {document.name}"
        speaker = voice.speakers[0]
        return self.directory.full_name(speaker)[0] if speaker.name else speaker.text

    def identify(self, ours: Voice, theirs: Voice) -> Speaker | None:
        """The person whom both texts mean. Candidates may be places that only look like names."""
        speaker = self.match(ours, theirs) if theirs.sure else None
        if not speaker or not speaker.name:
            return None
        speaks = len(theirs.speakers) == 1 or speaker.name[-1] in self._tagged_surnames
        return speaker if speaks or self.directory.is_plainly_person(speaker) else None

    @cached_property
    def _tagged_surnames(self) -> set[str]:
        tags = (
            tag for paragraph in self.paragraphs for s in paragraph.sentences for tag in paragraph.tags_in(s)
        )
        return {tag.speaker.name[-1] for tag in tags if tag.speaker.name}

    def settle(self, ours: Voice, theirs: Voice) -> Settled | None:
        """The draft's "she" or surname, tied to the source's full name for the judge."""
        written = self._resolved(ours.tag.speaker) if ours.tag else None
        speaker = self.identify(ours, theirs)
        if not written or not speaker or not (written.pronoun or len(written.name) == 1):
            return None
        name, excerpt = self.directory.full_name(speaker)
        # Putting the source's spelling in place of a wrong one would hide the mistake from the judge.
        if not written.pronoun and fold(written.text) not in fold(name):
            return None
        return Settled(written.span, (excerpt,) if excerpt else (), as_source=name)

    def is_person(self, speaker: Speaker) -> bool:
        """As against a body, or a firm that goes by one name."""
        speaker = self._resolved(speaker)
        if speaker.name:
            return not self.directory.is_firm(speaker)
        return bool(office_of(speaker.head)) and speaker.head not in _ANYONE

    def _resolved(self, speaker: Speaker) -> Speaker:
        """ "Friend said" names a person if somebody is called that; "Critics said" does not."""
        word = fold(speaker.text)
        if (
            not speaker.name
            and speaker.text.istitle()
            and " " not in word
            and self.directory.is_surname(word)
        ):
            return replace(speaker, name=(word,), head="")
        return speaker

    def _same(self, one: Speaker, other: Speaker) -> bool:
        if one.name and other.name:
            names = product(self.directory.full_names(one), self.directory.full_names(other))
            return any(self.directory.one_name(*pair) for pair in names)
        if one.name or other.name:
            person, role = (one, other) if one.name else (other, one)
            return bool(role.senses & self.directory.description(person))
        return bool(one.senses & other.senses)

    def _apart(self, ours: Speaker, theirs: Speaker, document: Document) -> bool:
        if ours.name and theirs.name:
            # "Larkmoor said" may be the firm of "Ann Lee of Larkmoor".
            return not any(
                self.directory.is_firm(a)
                or (
                    describing(a.name[-1]) <= self.directory.description(b)
                    and not self.directory.is_plainly_person(a)
                )
                for a, b in ((ours, theirs), (theirs, ours))
            )
        role, other = (theirs, ours) if ours.name else (ours, theirs)
        own = self.directory.description(other) - describing(other.text) if other.name else other.words
        if role.head in _ANYONE or not own or role.head in own or other.head in _ANYONE | _BODIES:
            return False
        if role.text.endswith("s") and not role.text.endswith("ss"):
            return False  # "the senators" are several people
        if role.head in _BODIES:
            return role is ours and not own & _SPOKESPEOPLE and self._sent_another(role, other, document)
        if any(role.head in one and own & other and not own & one for one, other in _OPPOSITES):
            return True
        # An office tells two people apart when the evidence gives it to someone else.
        offices = office_of(role.head) and (other.name or office_of(other.head))
        return bool(offices) and not role.senses & (own | _HELD_ALONGSIDE) and self.directory.is_taken(role)

    def _stranger_to(self, speaker: Speaker, others: list[Speaker], document: Document) -> bool:
        """Whether the document is somebody's, and never mentions this speaker, though another does."""
        here = self.directory.vocabulary(original_of(document))
        if not speaker.name:
            body = speaker.head in _BODIES - _ANYONE and not describing(speaker.text) & here
            return body and bool(document.sender) and self._sent_another(speaker, None, document)
        signed = people_in(document.text, max(0, len(document.text) - _SIGNATURE), len(document.text))
        owned = any(self.directory.is_plainly_person(p) for p in (*others, *signed) if len(p.name) > 1)
        known = any(passage for _, passage in self.directory.mentions(speaker.name[-1]))
        return owned and known and not (self.directory.description(speaker) | describing(speaker.text)) & here

    def _sent_another(self, body: Speaker, speaker: Speaker | None, document: Document) -> bool:
        """Whether this body sent a different source, and has no tie to this one or to its speaker."""
        senders = [other for other in self.case.corpus.documents if self._calls_itself(other, body)]
        domain = document.sender.partition("@")[2]
        if not senders or any(other.sender.partition("@")[2] == domain for other in senders):
            return False
        # A source that talks about this one's sender may be calling that sender "the company".
        names = (
            describing(speaker.text if speaker and speaker.name else sender_of(document)) - _ANYONE - _BODIES
        )
        ties = self.directory.description(speaker) - _ANYONE if speaker and speaker.name else frozenset()
        return not any(
            names & self.directory.vocabulary(original_of(other)) or ties & describing(sender_of(other))
            for other in senders
        )

    def _calls_itself(self, document: Document, body: Speaker) -> bool:
        """Whether the sender's name has this noun, or a sender that is no person writes "the company's"."""
        if body.head in describing(sender_of(document)):
            return describing(body.text) <= self.directory.vocabulary(original_of(document))
        uses = regex.findall(r"\b[Tt]he (\p{L}+)(?:['’]s| is| has| will)\b", document.text[:20_000])
        return (
            bool(document.sender)
            and body.head in describing(" ".join(uses))
            and not self.turns(document).writer
        )
