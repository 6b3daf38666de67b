"""Whether two phrases mean the same speaker. It says they differ only when it is sure."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property

import regex
from rapidfuzz import fuzz

from verification.draft.marks import find_quotations
from verification.draft.model import Draft, Quotation
from verification.evidence import Document
from verification.ledger import Excerpt, Span
from verification.passages.corpus import Passage
from verification.rules.case import Case, Settled
from verification.rules.names import lexicon
from verification.rules.names.offices import office_of
from verification.rules.speakers.people import RUN, Speaker, describing, noun, person_in
from verification.rules.speakers.tags import Paragraph
from verification.rules.speakers.turns import Turns
from verification.rules.speakers.voices import Voice
from verification.words import content_stems

# Nouns that may stand for nearly anyone who speaks, or for what they spoke in.
_ANYONE = describing(
    """official spokesperson spokesman spokeswoman representative leader organizer person man woman people member
    staff source authority group organization nonprofit agency office administration government city town county
    state statement release announcement email letter report post message notice document website advocate head
    executive boss lawmaker politician expert resident data record figure summary sheet memo newsletter"""
)
_BODIES = describing(" ".join(lexicon.BODIES) + " utility developer firm business district")
_MENTIONS_READ = 40  # of one name: enough to learn its full form and its titles


class Cast:
    """The people of one check."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self._turns: dict[int, Turns] = {}
        self._mentions = cache(self._find_mentions)
        self._vocabulary = cache(self._find_vocabulary)

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """The draft's, one for each block."""
        draft = self.case.draft
        quotations = by_block(draft)
        return [Paragraph(draft.text, block.span, quotations[n]) for n, block in enumerate(draft.blocks)]

    def turns(self, document: Document) -> Turns:
        if id(document) not in self._turns:
            self._turns[id(document)] = Turns(document)
        return self._turns[id(document)]

    def match(self, ours: Voice, theirs: Voice) -> Speaker | None:
        """The source's speaker, if the draft plainly means the same person."""
        for speaker in ours.speakers:
            for other in theirs.speakers:
                if self._same(self._settled(speaker), self._settled(other)):
                    return other
        return None

    def differ(self, ours: Voice, theirs: Voice, document: Document) -> bool:
        if not ours.sure or not ours.speakers or self.match(ours, theirs):
            return False
        speakers = [self._settled(speaker) for speaker in ours.speakers]
        others = [self._settled(other) for other in theirs.speakers]
        if theirs.sure and others and all(self._apart(a, b) for a in speakers for b in others):
            return True
        return all(self._stranger_to(speaker, others, document) for speaker in speakers)

    def full_name(self, person: Speaker) -> tuple[str, Excerpt | None]:
        """The fullest form that the evidence gives of a name, and where."""
        forms = [
            (mention, passage)
            for mention, passage in self._mentions(person.name[-1])
            if passage and len(mention.name) > 1 and set(person.name) <= set(mention.name)
        ]
        if not forms or len({(mention.name[-2:]) for mention, _ in forms}) > 1:
            return person.text, None
        mention, passage = min(forms, key=lambda form: len(form[0].name))
        return mention.text, passage.excerpt

    def name_of(self, voice: Voice, document: Document) -> str:
        """Who a source's words belong to, for an editor to read."""
        if not voice.speakers or not voice.sure:
            return document.sender.partition("<")[0].strip() or f"someone else in {document.name}"
        speaker = voice.speakers[0]
        return self.full_name(speaker)[0] if speaker.name else speaker.text

    def settle(self, ours: Voice, speaker: Speaker) -> Settled | None:
        """The draft's "she" or surname, tied to the source's full name for the judge."""
        written = ours.tag.speaker if ours.tag else None
        if not written or not speaker.name or not (written.pronoun or len(written.name) == 1):
            return None
        name, excerpt = self.full_name(speaker)
        return Settled(written.span, (excerpt,) if excerpt else (), as_source=name)

    def is_person(self, speaker: Speaker) -> bool:
        """As against a role, or a firm that goes by one name."""
        speaker = self._settled(speaker)
        if not speaker.name:
            return bool(office_of(speaker.head))
        uses = [passage.statement for _, passage in self._mentions(speaker.name[-1]) if passage]
        firm = regex.compile(rf"{regex.escape(speaker.text)}(?: \p{{Lu}}\w+)*? (\p{{Lu}}\w+)")
        named_so = any(lexicon.key_of(word) in lexicon.GENERIC for use in uses for word in firm.findall(use))
        return self._speaks_as_person(speaker) or not named_so

    def _settled(self, speaker: Speaker) -> Speaker:
        """ "Friend said" names a person if somebody is called that; "Critics said" does not."""
        if len(speaker.name) == 1 and not speaker.titled and lexicon.is_ordinary(speaker.text):
            plural = speaker.name[0].endswith("s") or speaker.name[0] in ("staff", "management", "everyone")
            if plural and not self._is_known(speaker):
                return replace(speaker, name=(), head=noun(speaker.name[0]))
        elif not speaker.name and speaker.text.istitle() and " " not in speaker.text:
            person = replace(speaker, name=(lexicon.key_of(speaker.text),), head="")
            return person if self._is_known(person) else speaker
        return speaker

    def _is_known(self, person: Speaker) -> bool:
        surname = person.name[-1]
        return any(
            m.name[-1] == surname and (m.titled or len(m.name) > 1) for m, _ in self._mentions(surname)
        )

    def _same(self, one: Speaker, other: Speaker) -> bool:
        if one.name and other.name:
            return any(self._one_name(a, b) for a in self._full_names(one) for b in self._full_names(other))
        if one.name or other.name:
            person, role = (one, other) if one.name else (other, one)
            return bool(role.senses & self._description(person))
        return bool(one.senses & other.senses)

    def _full_names(self, person: Speaker) -> set[tuple[str, ...]]:
        if len(person.name) > 1:
            return {person.name}
        full = [(m.name, passage) for m, passage in self._mentions(person.name[0]) if len(m.name) > 1]
        return {name for name, _ in full} or {person.name}

    def _one_name(self, one: tuple[str, ...], other: tuple[str, ...]) -> bool:
        # A misspelt name is the same speaker, and another rule's business.
        parts = [set(name[-1].split("-")) for name in (one, other)]
        if not (
            one[-1] in other
            or other[-1] in one
            or parts[0] & parts[1]
            or fuzz.ratio(one[-1], other[-1]) >= 82
        ):
            return False
        if len(one) == 1 or len(other) == 1 or set(one[:-1]) & set(other[:-1]):
            return True
        in_evidence = {m.name[-2:] for m, passage in self._mentions(one[-1]) if passage}
        relatives = {one[-2:], other[-2:]} <= in_evidence and not any(
            map(lexicon.is_ordinary, (one[-2], other[-2]))
        )
        return not relatives or other[-2] in lexicon.nicknames().get(one[-2], ())

    def _apart(self, one: Speaker, other: Speaker) -> bool:
        if one.name and other.name:
            # "Larkmoor said" may be the firm of "Ann Lee of Larkmoor".
            return not any(
                noun(a.name[-1]) in self._description(b) and not self._speaks_as_person(a)
                for a, b in ((one, other), (other, one))
            )
        if one.name:
            one, other = other, one
        if one.head in _ANYONE or one.head in _BODIES or (not other.name and other.head in _ANYONE | _BODIES):
            return False
        # A role tells two people apart when the evidence gives it to someone else.
        own = self._description(other) if other.name else other.words
        return (
            bool(own - describing(other.text) or not other.name)
            and not one.senses & own
            and self._is_taken(one)
        )

    def _speaks_as_person(self, person: Speaker) -> bool:
        mentions = self._mentions(person.name[-1])
        return person.titled or any(m.titled or m.name[0] in lexicon.nicknames() for m, _ in mentions)

    def _is_taken(self, role: Speaker) -> bool:
        for passage in self.case.corpus.with_stem(content_stems(role.text or role.head)[-1])[:_MENTIONS_READ]:
            if any(role.head in person.words for person in _described(passage.statement)):
                return True
            paragraph = Paragraph(
                passage.text, Span(0, len(passage.text)), find_quotations(passage.text, 0, len(passage.text))
            )
            if any(tag.speaker.head == role.head for tag in paragraph.tags_in(paragraph.span)):
                return True
        return False

    def _stranger_to(self, speaker: Speaker, others: list[Speaker], document: Document) -> bool:
        """Whether the document, which is somebody's, never mentions this speaker, though another does."""
        here = self._vocabulary(_original(document))
        elsewhere = {
            _original(d): d for d in self.case.corpus.documents if _original(d) != _original(document)
        }
        if speaker.name:
            named = any(len(other.name) > 1 and self._speaks_as_person(other) for other in others)
            forms = {
                noun(part) for name in self._full_names(speaker) for key in name for part in key.split("-")
            }
            found = any(passage for _, passage in self._mentions(speaker.name[-1]))
            return named and found and not forms & here and not (self._description(speaker) - forms) & here
        if speaker.head not in _BODIES - _ANYONE or not document.sender or describing(speaker.text) & here:
            return False
        # A document that talks about this one's sender may be calling that sender "the company".
        sender = describing(document.sender.partition("<")[0]) - _ANYONE - _BODIES
        return any(
            other.sender
            and other.sender.partition("@")[2] != document.sender.partition("@")[2]
            and describing(speaker.text) <= self._vocabulary(name)
            and not sender & self._vocabulary(name)
            and _calls_itself(other, speaker.head)
            for name, other in elsewhere.items()
        )

    def _find_vocabulary(self, original: str) -> frozenset[str]:
        parts = (d for d in self.case.corpus.documents if _original(d) == original)
        return describing(" ".join({word for d in parts for word in f"{d.sender} {d.text}".split()}))

    def _description(self, person: Speaker) -> frozenset[str]:
        mentions = [m for m, _ in self._mentions(person.name[-1]) if self._one_name(m.name, person.name)]
        return person.words.union(*(mention.words for mention in mentions))

    def _find_mentions(self, key: str) -> list[tuple[Speaker, Passage | None]]:
        """Where the evidence, a sender's address or the draft (with no passage) has this part of a name."""
        stems = content_stems(key)
        passages = self.case.corpus.with_stem(stems[-1])[:_MENTIONS_READ] if stems else []
        found = [(person, passage) for passage in passages for person in _described(passage.statement)]
        return [(m, where) for m, where in (*found, *self._named_elsewhere) if key in m.name]

    @cached_property
    def _named_elsewhere(self) -> list[tuple[Speaker, None]]:
        senders = {document.sender.partition("<")[0] for document in self.case.corpus.documents}
        lines = [*sorted(senders), *(sentence.text for sentence in self.case.draft.sentences)]
        return [(person, None) for line in lines for person in _described(line)]


def _original(document: Document) -> str:
    return document.name.partition(" > ")[0]


def _calls_itself(document: Document, head: str) -> bool:
    """Whether the sender's name has this noun, or its own narration uses it as a name: "the company's"."""
    uses = regex.findall(r"\b[Tt]he (\p{L}+)(?:['’]s| is| has| will)\b", document.text[:20_000])
    return head in describing(document.sender.partition("<")[0]) or (
        head in describing(" ".join(uses)) and not Turns(document).writer
    )


def _described(sentence: str) -> Iterator[Speaker]:
    """The people in a sentence, each with the titles before and the apposition after their name."""
    for run in RUN.finditer(sentence):
        person = person_in(run, shouted=run[0].isupper() and " " in run[0])
        if person:
            before = regex.search(
                r"(?:\b[\p{L}-]+,? ){0,3}$", sentence[max(0, run.start() - 50) : run.start()]
            )
            after = _APPOSITION.match(sentence, run.end())
            title = regex.sub(
                r"^.*(?:\b(?:and|with|to|by|for|that|said|\w+ed)|\p{Lu}\w+,) ",
                "",
                before[0] if before else "",
            )
            yield replace(person, words=person.words | describing(f"{title} {after[0] if after else ''}"))


_APPOSITION = regex.compile(
    r"(?:, \d+)?(?:,| \(| of| is| from)(?:(?! (?:said|says|and \p{Lu})\b)[^.;:\"“”)]){1,90}"
)


def by_block(draft: Draft) -> list[list[Quotation]]:
    grouped: list[list[Quotation]] = [[] for _ in draft.blocks]
    for quotation in draft.quotations:
        grouped[bisect_right(draft.blocks, quotation.span.start, key=lambda b: b.span.start) - 1].append(
            quotation
        )
    return grouped
