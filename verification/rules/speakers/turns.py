"""Whose words each part of a source is: a release's, a quoted person's, an email writer's, a reporter's."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

import regex

from verification.evidence import Document, Place, PlaceKind
from verification.ledger import Span
from verification.rules.names.lexicon import SAYING
from verification.rules.speakers import layout
from verification.rules.speakers.people import RUN, Speaker, people_in, person_in
from verification.rules.speakers.tags import Paragraph
from verification.rules.speakers.voices import Voice, resolve, voice_at
from verification.words import FUNCTION_WORDS

_RELEASE = regex.compile(
    r"(?i)for immediate release|\b(?:press|news|media) (?:release|advisory)\b"
    r"|\btoday announced|\bannounced today"
)
_PASSES_ON = regex.compile(
    r"(?i)\b(?:from|statement|quotes?|attribut\w+|behalf|says?|said|per|wr[io]te|words)\b|:"
)
_SOMEONE_ELSE = regex.compile(
    r"(?i)\bfrom (?:him|her|them)\b|\b(?:his|her|their) (?:\w+ )?(?:words|answers?|statement)\b"
)
_READS_OUT = regex.compile(
    r"(?i)\b(?:read(?:s|ing)?|behalf|(?:letter|statement|email|note|message) from|translat\w+|interpret\w+)\b"
)
_UNREAD_LABEL = regex.compile(r"[^.?!\x01\n]{1,60}(?::\s|\s[-–—]+\s+\x01)")
_MOST_INITIALS = 4
_MOST_CANDIDATES = 20


class Manner(Enum):
    QUOTED = auto()  # between quotation marks
    SPOKEN = auto()  # a transcript's turn, an attributed statement, a personal message
    QUESTION = auto()  # the reporter's
    NARRATED = auto()


@dataclass(frozen=True, slots=True)
class Turn:
    manner: Manner
    voice: Voice
    paragraph: int
    passage: int  # consecutive paragraphs in one voice share it
    span: Span


def _voice_of(*speakers: Speaker | None) -> Voice:
    known = tuple(filter(None, speakers))
    return Voice(known, sure=bool(known))


def _leader(voice: Voice) -> str:
    return voice.speakers[0].text if voice.speakers else ""


class Turns:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.text = layout.without_page_breaks(document)
        self.paragraphs = layout.find_paragraphs(self.text, document)
        self._labels = layout.find_labels(self.paragraphs, document)
        self._replies = [place for place in document.places if place.kind is PlaceKind.QUOTED_REPLY]
        self._quoted: dict[Span, Turn] = {}

    @cached_property
    def speech(self) -> str:
        """The text, at its own length, without the labels that only repeat who is speaking."""
        characters = list(self.text)
        for earlier, label in pairwise(self._labels.values()):
            if label.speaker and label.text == earlier.text:
                characters[label.span.start : label.span.end] = " " * (label.span.end - label.span.start)
        return "".join(characters)

    @cached_property
    def is_reply(self) -> bool:
        return bool(regex.search(r"(?im)^subject:\s*re:", self.text[:1000]))

    @cached_property
    def is_release(self) -> bool:
        return not self.is_reply and bool(_RELEASE.search(self.text[:1500]))

    @cached_property
    def writer(self) -> Speaker | None:
        """The sender of a personal message. An attachment or a release may be anybody's work."""
        attached = regex.search(r" > .*\.(?!eml|msg)\w{2,4}$", self.document.name)
        return None if self.is_release or attached else layout.person_sending(self.document.sender)

    @cached_property
    def signers(self) -> list[Speaker]:
        return layout.find_signers(self.document)

    @property
    def is_dialogue(self) -> bool:
        return any(turn.manner is Manner.QUESTION for turn in self._plain) or len(self._labels) > 1

    @cached_property
    def quotes_people(self) -> bool:
        return any(
            p.quotations and p.tags_in(p.sentence_at(p.quotations[0].span.start)) for p in self.paragraphs
        )

    def at(self, offset: int) -> Turn:
        number = max(0, bisect_right(self.paragraphs, offset, key=lambda p: p.span.start) - 1)
        plain, quotations = self._plain[number], self.paragraphs[number].quotations
        index = bisect_right(quotations, offset, key=lambda quotation: quotation.span.start) - 1
        if index < 0 or offset >= (span := quotations[index].span).end:
            return plain
        if span not in self._quoted:
            manner = plain.manner if plain.manner is Manner.QUESTION else Manner.QUOTED
            self._quoted[span] = Turn(manner, self._quoted_voice(plain, span), number, plain.passage, span)
        return self._quoted[span]

    def voice_of(self, sentence: Span) -> Voice:
        """Whose words a sentence gives, directly or as reported speech."""
        turn = self.at((sentence.start + sentence.end) // 2)
        paragraph = self.paragraphs[turn.paragraph]
        opening = self.at(min(sentence.start + 2, sentence.end - 1))
        if quoted := [t for t in (turn, opening) if t.manner is Manner.QUOTED and t.voice.speakers]:
            return quoted[0].voice
        voices = [
            resolve(self.paragraphs, turn.paragraph, tag)
            for tag in paragraph.tags_in(paragraph.sentence_at(sentence.start))
            if not turn.voice.speakers or _could_speak(tag.speaker)
        ]
        if not voices:
            return turn.voice
        speakers = tuple(speaker for voice in (*voices, turn.voice) for speaker in voice.speakers)
        # Whoever "announced" a release's news is seldom the only one to have told it.
        sure = all(
            voice.sure and voice.tag and voice.tag.verb.of(self.text) != "announced" for voice in voices
        )
        return Voice(speakers, sure, voices[0].tag)

    @cached_property
    def surnames(self) -> set[str]:
        """Of those who speak here, and so are no places that only look like names."""
        tagged = (tag.speaker for p in self.paragraphs for span in p.sentences for tag in p.tags_in(span))
        leading = (speaker for turn in self._plain for speaker in turn.voice.speakers[:1])
        return {speaker.name[-1] for speaker in (*tagged, *leading) if speaker.name}

    def _quoted_voice(self, plain: Turn, span: Span) -> Voice:
        voice = voice_at(self.paragraphs, plain.paragraph, span)
        if plain.manner is Manner.NARRATED:
            return voice
        if voice.tag and voice.speakers:
            # A writer who repeats another's words may be quoted as doing so.
            return replace(voice, speakers=(*voice.speakers, *filter(None, [self.writer])))
        # Marks in a personal message hold anybody's words; under a name, they hold that person's.
        named = self.paragraphs[plain.paragraph].people(plain.span)
        own = plain.voice.speakers[:1] != (self.writer,) or bool(named)
        return Voice((*plain.voice.speakers, *named), plain.voice.sure and own)

    @cached_property
    def _plain(self) -> list[Turn]:
        """For each paragraph, the turn of its words outside quotation marks."""
        turns: list[Turn] = []
        host = floor = _voice_of(self.writer)
        passage = 0
        for number, paragraph in enumerate(self.paragraphs):
            label = self._labels.get(number)
            earlier = self._earlier_message(paragraph)
            if self._is_question(number, earlier):
                floor = host = host if host.speakers else self._interviewee(number)
                turns.append(Turn(Manner.QUESTION, Voice(), number, passage + 1, paragraph.span))
                passage += 2
                continue
            if earlier:
                floor = _voice_of(layout.person_sending(earlier.label))
            elif handed := self._handed_to(paragraph, label):
                host = floor = handed
            elif label:
                floor = host if layout.ANSWERS.fullmatch(label.text) else self._labelled(label, paragraph)
            elif person := self._heading(paragraph):
                host = floor = _voice_of(person)
            elif floor.speakers:
                floor = self._widened(floor, paragraph, host)
            if host.speakers and not self.document.sender and not earlier:
                # In notes, the next bare answer may be from anyone who has come up since the heading.
                everyone = tuple(dict.fromkeys((*host.speakers, *floor.speakers)))[:_MOST_CANDIDATES]
                host = Voice(everyone, host.sure and floor.sure and len(everyone) < _MOST_CANDIDATES)
            quoted_before = bool(turns and self._earlier_message(self.paragraphs[number - 1]))
            changed = not turns or _leader(floor) != _leader(turns[-1].voice)
            passage += changed or bool(earlier) != quoted_before
            answers = turns and turns[-1].manner is Manner.QUESTION and self._labels.get(number - 1)
            manner = Manner.SPOKEN if floor.speakers or label or answers else Manner.NARRATED
            turns.append(Turn(manner, floor, number, passage, paragraph.span))
            if earlier or (_leader(floor) != _leader(host) and label and _ends_in_marks(paragraph)):
                floor = host
        return turns

    def _earlier_message(self, paragraph: Paragraph) -> Place | None:
        return next((p for p in self._replies if paragraph.span.overlaps(Span(p.start, p.end))), None)

    def _is_question(self, number: int, earlier: Place | None) -> bool:
        paragraph = self.paragraphs[number]
        if number in self._labels and layout.ASKS.fullmatch(self._labels[number].text):
            return True
        if layout.NUMBERED_QUESTION.fullmatch(self.text, *paragraph.span):
            return not self.is_release
        if not earlier:
            return False
        # A few quoted lines with an answer under them are the reporter's, question mark or not.
        answered = earlier.end - earlier.start < 400 and self.text[earlier.end : earlier.end + 200].strip()
        return bool(answered) or ("?" in paragraph.narration and not paragraph.quotations)

    def _handed_to(self, paragraph: Paragraph, label: layout.Label | None) -> Voice | None:
        speakers = layout.handed_to(paragraph)
        if (
            not speakers
            or _ends_in_marks(paragraph)
            or (label and paragraph.span.end > speakers[0].span.end + 200)
        ):
            return None
        # Unless told whom to credit, the writer may take the floor back at any point.
        credited = speakers[0].name and regex.search(r"(?i)attribut", paragraph.narration)
        return _voice_of(*speakers, None if credited else self.writer)

    def _heading(self, paragraph: Paragraph) -> Speaker | None:
        return None if self.document.sender or self.is_release else layout.heading_of(paragraph)

    def _interviewee(self, first_question: int) -> Voice:
        """Questions and answers with no names are answered by someone whom the top of the page names."""
        top = self.paragraphs[: min(first_question, 3)] if not self.document.sender else []
        people = tuple(person for paragraph in top for person in paragraph.people(paragraph.span))
        interview = regex.search(r"(?i)interview|transcript|\bcall\b|Q ?& ?A|w/", self.text[:300])
        return Voice(people, sure=bool(interview) and any(len(person.name) > 1 for person in people))

    def _labelled(self, label: layout.Label, paragraph: Paragraph) -> Voice:
        letters = regex.sub(r"\W", "", label.text).lower()
        if len(letters) <= _MOST_INITIALS and (meant := [p for p in self._named if letters in p.initials]):
            return _voice_of(*meant, label.speaker)
        # A clerk may read out somebody's letter.
        cues = [span for span in paragraph.sentences if _READS_OUT.search(paragraph.narration_of(*span))]
        return _voice_of(
            label.speaker, *(p for span in cues if label.speaker for p in paragraph.people(span))
        )

    @cached_property
    def _named(self) -> list[Speaker]:
        """Those whose initials a label may be."""
        labelled = (label.speaker for label in self._labels.values())
        people = filter(None, [self.writer, *labelled, *people_in(self.text, 0, min(len(self.text), 5000))])
        return list({person.name: person for person in people}.values())

    def _widened(self, floor: Voice, paragraph: Paragraph, host: Voice) -> Voice:
        """An unlabelled paragraph may pass the floor on: "Here is what Ann says"."""
        passed_on = _SOMEONE_ELSE.search(paragraph.narration)
        if _leader(floor) != _leader(host) or not self.document.sender:
            # What opens a paragraph of notes may be a name, whatever its look: "WELLS", "Banks".
            opening = RUN.match(paragraph.text, *paragraph.span)
            first = person_in(opening, shouted=True) if opening else None
            named = [*paragraph.people(paragraph.span), *host.speakers, *filter(None, [first])]
            passed_on = passed_on or _UNREAD_LABEL.match(paragraph.narration)
        else:
            cues = [span for span in paragraph.sentences if _PASSES_ON.search(paragraph.narration_of(*span))]
            header = cues and any(
                p.kind is PlaceKind.HEADER for p in self.document.places_at(*paragraph.span)
            )
            named = [] if header else [person for span in cues for person in paragraph.people(span)]
        speakers = tuple(dict.fromkeys((*floor.speakers, *named)))
        sure = floor.sure and len(speakers) <= _MOST_CANDIDATES and not passed_on
        return Voice(speakers[:_MOST_CANDIDATES], sure)


def _could_speak(speaker: Speaker) -> bool:
    """ "Has asked" in notes and "we filed a claim" in an email only look like attributions."""
    first = speaker.text.split()[0].lower()
    return bool(
        speaker.name
        or speaker.pronoun
        or first in ("the", "a", "an", "our", "my")
        or first.partition("'")[0] not in FUNCTION_WORDS | SAYING
    )


def _ends_in_marks(paragraph: Paragraph) -> bool:
    return paragraph.narration.endswith("\x01") and paragraph.quotations[-1].closed
