"""Whether two phrases mean the same speaker. It says they differ only when it is sure."""

from bisect import bisect_right
from dataclasses import replace
from functools import cached_property
from itertools import product

from verification.draft.model import Quotation
from verification.evidence import Document, PlaceKind
from verification.passages.corpus import Passage
from verification.rules.case import Case, Settled
from verification.rules.names.lexicon import nicknames
from verification.rules.names.offices import office_of
from verification.rules.speakers.directory import Directory, sender_of
from verification.rules.speakers.issuers import Issuers, issuer_of
from verification.rules.speakers.nouns import ANYONE, BODIES, HELD_ALONGSIDE, OPPOSITES, RELATIVES
from verification.rules.speakers.people import Speaker, describing
from verification.rules.speakers.tags import Paragraph
from verification.rules.speakers.turns import Turns
from verification.rules.speakers.voices import Voice
from verification.words import fold


class Cast:
    """The people of one check."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.directory = Directory(case)
        self.issuers = Issuers(self.directory)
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

    def voice_of(self, passage: Passage) -> Voice:
        return self.turns(passage.document).voice_of(passage.span)

    def speaker_of(self, passage: Passage) -> str:
        """The full name of the person whose words a passage is. Empty for narration, or when in doubt."""
        document, voice = passage.document, self.voice_of(passage)
        if not voice.sure or any(p.kind is PlaceKind.HEADER for p in document.places_at(*passage.span)):
            return ""
        speakers = [self._resolved(speaker) for speaker in voice.speakers]
        people = [
            speaker
            for speaker in speakers
            if speaker.name
            and not self.directory.is_firm(speaker)
            and (
                speaker.name[-1] in self.turns(document).surnames or self.directory.is_plainly_person(speaker)
            )
        ]
        if not people or not all(self._same(people[0], s) for s in speakers if s in people or not s.name):
            return ""
        return self.directory.full_name(max(people, key=lambda person: len(person.name)))[0]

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
        others = [self._resolved(other) for other in theirs.speakers if not other.head[:1].isdigit()]
        if self._signs_for(speakers, theirs, document):
            return False
        # "Mom", "Sparky" or "JRT" may be anyone, except somebody who has other turns under their own name.
        known = not any(map(self._is_alias, others[:1])) or all(
            speaker.name and speaker.name[-1] in self.turns(document).surnames for speaker in speakers
        )
        if theirs.sure and others and known and all(self._apart(a, b) for a in speakers for b in others):
            return True
        return all(self._stranger_to(speaker, others, document) for speaker in speakers)

    def _is_alias(self, speaker: Speaker) -> bool:
        """One word that is no part of any full name, here or in the draft."""
        return (
            bool(speaker.name)
            and not speaker.titled
            and all(len(name) == 1 for name in self.directory.full_names(speaker))
        )

    def _signs_for(self, speakers: list[Speaker], theirs: Voice, document: Document) -> bool:
        """A letter's own words are its signer's, whoever sent it on."""
        if theirs.tag or theirs.speakers[:1] not in ((), (self.turns(document).writer,)):
            return False
        signers = Voice(tuple(self.turns(document).signers))
        return bool(self.match(Voice(tuple(speaker for speaker in speakers if speaker.name)), signers))

    def name_of(self, voice: Voice, document: Document) -> str:
        """Who a source's words belong to, for an editor to read."""
        if not voice.speakers or not voice.sure:
            return sender_of(document) or issuer_of(document) or f"someone else in {document.name}"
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
        return bool(office_of(speaker.head)) and speaker.head not in ANYONE

    def _resolved(self, speaker: Speaker) -> Speaker:
        """ "Friend said" names a person if somebody is called that; "Critics said" does not."""
        word = fold(speaker.text)
        if (
            not speaker.name
            and speaker.text[0].isupper()
            and " " not in word
            and self.directory.is_surname(word)
        ):
            return replace(speaker, name=(word,), head="")
        return speaker

    def _same(self, one: Speaker, other: Speaker) -> bool:
        if one.name and other.name:
            if self._stands_for(one, other) or self._stands_for(other, one):
                return True
            names = product(self.directory.full_names(one), self.directory.full_names(other))
            return any(self.directory.one_name(*pair) for pair in names)
        if one.name or other.name:
            person, role = (one, other) if one.name else (other, one)
            return bool(role.senses & self.directory.description(person))
        return bool(one.senses & other.senses)

    def _stands_for(self, short: Speaker, person: Speaker) -> bool:
        """ "Bill" and "WT" are William Tran."""
        word = short.name[0]
        if len(short.name) > 1 or self.directory.is_surname(word):
            return False
        forms = {word, *nicknames().get(word, ())}
        return any(
            mention.name[0] in forms or word in mention.initials
            for mention, _ in self.directory.mentions(person.name[-1])
            if len(mention.name) > 1 and set(person.name) <= set(mention.name)
        )

    def _apart(self, ours: Speaker, theirs: Speaker) -> bool:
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
        if role.head in ANYONE or not own or role.head in own or other.head in ANYONE | BODIES:
            return False
        if role.text.endswith("s") and not role.text.endswith("ss"):
            return False  # "the senators" are several people
        if role.head in BODIES:
            return False  # a person may speak for a body
        if role.head in RELATIVES:
            # The source introduces its speaker by a job, and as nobody's kin.
            employed = any(map(office_of, theirs.words))
            return role is ours and employed and not own & RELATIVES
        if any(role.head in one and own & other and not own & one for one, other in OPPOSITES):
            return True
        # An office tells two people apart when the evidence gives it to someone else.
        offices = office_of(role.head) and (other.name or office_of(other.head))
        return bool(offices) and not role.senses & (own | HELD_ALONGSIDE) and self.directory.is_taken(role)

    def _stranger_to(self, speaker: Speaker, others: list[Speaker], document: Document) -> bool:
        """Whether the document is somebody's, and this speaker has no part in it."""
        if not speaker.name:
            return self.issuers.is_opposed(speaker, document) or self.issuers.is_another(
                speaker, document, others
            )
        signed = self.turns(document).signers
        owned = any(self.directory.is_plainly_person(p) for p in (*others, *signed) if len(p.name) > 1)
        return bool(owned or issuer_of(document)) and self.issuers.never_mentions(document, speaker)
