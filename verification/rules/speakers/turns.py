"""Whose words each part of a source is: a release's, a quoted person's, an email's writer's, a reporter's."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

import regex

from verification.draft.marks import find_quotations
from verification.evidence import Document, Origin, PlaceKind
from verification.ledger import Span
from verification.rules.names import lexicon
from verification.rules.names.offices import office_of
from verification.rules.speakers.people import Speaker, people_in, read_speaker
from verification.rules.speakers.tags import Paragraph
from verification.rules.speakers.voices import Voice, voice_at

FIRST_PERSON = regex.compile(r"\bI\b(?![-.])|\b(?:[Ww]e|[Mm]y|[Oo]ur|me|us)\b")
_RELEASE = regex.compile(
    r"(?i)for immediate release|\b(?:press|news|media) (?:release|advisory)\b|\btoday announced|\bannounced today"
)
_LABEL = regex.compile(
    r"[ \t>*•-]*(?:[\[(]?\d[\d:.]{3,11}[\])]?\s+)?(?<who>\p{Lu}[^\n:\"“?!]{0,90}?)(?:\s*[\[(]?\d+:\d[\d:]*[\])]?)?:\**\s"
)
# How a reporter's notes start on a new person: "Ann Lee, nurse, 26 years on the unit."
_HEADING = regex.compile(
    r"(?:(?:[\w/ ]{0,25}\s)?(?:w/|with)\s)?(?<who>(?:[\p{Lu}][\p{L}'’.-]+ ){1,3}\p{Lu}[\p{L}'’-]+(?:,| \()"
    r"(?:(?!\b(?:is|was|has|had|will|said|says|who|are|were)\b|, \p{Ll}+ed\b)[^.:\"“]){2,110})(?:\.\s|\n|$)"
)
_INTERRUPTION = regex.compile(r"(?<=[\p{Ll},]-?)[ \t]*+\n[ \t]*+\n\s*+(?=\p{Ll})")
_ASKS = regex.compile(r"(?i)(?:Q\d*|question|reporter|interviewer|me)(?:\s*[(,].*)?")
_ANSWERS = regex.compile(r"(?i)A\d*|answer")
_NUMBERED_QUESTION = regex.compile(r"[ \t]*(?:Q\d*[.)]|\d{1,2}[a-z]?[.)]|>)[^\n]*\?[ \t]*(?=\n|$)")
_HANDS_OVER = regex.compile(
    r"(?i:attribut\w+\s+(?:\w+\s+){0,3}?to|(?:statement|quote|comment|remarks|message|letter|response|answers?)s?"
    r"\s+(?:\w+\s+){0,2}?(?:from|by)|statement\s+of|on\s+behalf\s+of)\s+(?<who>[^:;\"“]{2,160}?)"
    r"(?:[:;]|(?<=\p{Ll}{3})\.(?=\s)|\.?\s*$)"
    r"|(?:^|(?<=\.\s))(?<who>[^:;\"“\n]{2,160}?)\s+(?:today\s+)?(?:issued|released|made|gave|provided)\s+(?:the\s+following|this)\b"
)
_WROTE = regex.compile(
    r"(?s)\bOn\s.{5,120}?\d(?:\s?[AaPp][Mm])?,?\s+(?<who>\p{L}[^\d]{1,100}?)\s*(?:<[^<>]*>\s*)?wrote:"
)
_PASSES_ON = regex.compile(
    r"(?i)\b(?:from|statement|quotes?|attribut\w+|behalf|says?|said|per|wr[io]te|words)\b|:"
)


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


def _without_page_breaks(document: Document) -> str:
    """The text, at its own length, with spaces where a page's end or its header interrupts a sentence."""
    bare = list(document.text)
    for place in document.places:
        if place.kind in (PlaceKind.HEADER, PlaceKind.FOOTER) and place.start:
            bare[place.start : place.end] = "\n" * (place.end - place.start)
    characters = list(document.text)
    for gap in _INTERRUPTION.finditer("".join(bare)):
        characters[gap.start() : gap.end()] = "\n".ljust(len(gap[0]))
    return "".join(characters)


class Turns:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.text = _without_page_breaks(document)
        self.paragraphs = [
            Paragraph(self.text, span, find_quotations(self.text, *span)) for span in self._paragraph_spans()
        ]
        self._quoted: dict[Span, Turn] = {}

    @cached_property
    def is_release(self) -> bool:
        subject = regex.search(r"(?im)^subject:\s*(?:re|aw):.*", self.text[:1000])
        return not subject and bool(_RELEASE.search(self.text[:1500]))

    @cached_property
    def writer(self) -> Speaker | None:
        """The sender of a personal message. An attachment or a release may be anybody's work."""
        sender = regex.sub(r"\s*<.*|\"", "", self.document.sender)
        if (
            self.is_release
            or "@" in sender
            or regex.search(r" > .*\.(?!eml|msg)\w{2,4}$", self.document.name)
        ):
            return None
        person = read_speaker(sender := regex.sub(r"^(\S+), (\S+)$", r"\2 \1", sender), 0, len(sender))
        if not person or len(person.name) < 2:
            return None
        known = person.titled or person.name[0] in lexicon.nicknames()
        return person if known or not any(map(lexicon.is_ordinary, person.name[-1:])) else None

    @property
    def has_labels(self) -> bool:
        return any(turn.manner is Manner.QUESTION for turn in self._plain) or len(self._labels) > 1

    def at(self, offset: int) -> Turn:
        number = max(0, bisect_right(self.paragraphs, offset, key=lambda p: p.span.start) - 1)
        plain, quotations = self._plain[number], self.paragraphs[number].quotations
        index = bisect_right(quotations, offset, key=lambda quotation: quotation.span.start) - 1
        if index < 0 or offset >= (span := quotations[index].span).end:
            return plain
        if span not in self._quoted:
            voice = voice_at(self.paragraphs, number, span)
            if plain.manner is not Manner.NARRATED and not (voice.tag and voice.speakers):
                voice = self._quoted_by(plain, span)
            manner = plain.manner if plain.manner is Manner.QUESTION else Manner.QUOTED
            self._quoted[span] = Turn(manner, voice, number, plain.passage, span)
        return self._quoted[span]

    def _quoted_by(self, plain: Turn, span: Span) -> Voice:
        """Marks inside someone's turn hold their own words, or those of someone they have just named."""
        named = self.paragraphs[plain.paragraph].people(Span(plain.span.start, span.start))
        return Voice((*plain.voice.speakers, *named), plain.voice.sure)

    def _paragraph_spans(self) -> list[Span]:
        cuts = {0, len(self.text)}
        for place in self.document.places:
            if place.kind is PlaceKind.QUOTED_REPLY:
                cuts |= {place.start, place.end}
        for line in regex.finditer(r"(?m)^.*", self.text):
            if question := _NUMBERED_QUESTION.match(self.text, *line.span()):
                cuts |= set(question.span())
            label = _LABEL.match(self.text, line.start(), line.end() + 1)
            ended = regex.search(
                r"(?:[^\p{Ll},\s]|\n)\s*$|^$", self.text[max(0, line.start() - 3) : line.start()]
            )
            if not line[0].strip() or (label and (ended or len(label["who"].split()) < 4)) or (ended and _HEADING.match(self.text, line.start())) or (regex.match(r"\s*[-*•]\s|[\"“]\p{Lu}", line[0]) and (ended or line[0][0] in "-*•")):
                cuts.add(line.start())
            if regex.match(r"Q\d*:.*\?\s*$", line[0]):
                cuts.add(line.end())
        found = (
            regex.compile(r"(?s)\S(?:.*\S)?").search(self.text, *pair) for pair in pairwise(sorted(cuts))
        )
        return [Span(*words.span()) for words in found if words]

    @cached_property
    def _labels(self) -> dict[int, tuple[str, Speaker | None]]:
        """By paragraph, the "NAME:" that opens it. "Parking:" and "Cost:" name nobody."""
        found = {
            n: _LABEL.match(self.text, p.span.start, p.span.end + 1) for n, p in enumerate(self.paragraphs)
        }
        counts = Counter(label["who"] for label in found.values() if label)
        labels: dict[int, tuple[str, Speaker | None]] = {}
        for number, label in found.items():
            if not label or any(p.kind is PlaceKind.HEADER for p in self.document.places_at(*label.span())):
                continue
            who = label["who"]
            if _ASKS.fullmatch(who) or _ANSWERS.fullmatch(who) or regex.fullmatch(r"\p{Lu}{2}", who):
                labels[number] = (who, None)
                continue
            core = regex.split(r"\s*[,(]", who)[0]
            person = read_speaker(self.text, *label.span("who"), shouted=core.isupper())
            if person and person.name and person.span.end >= label.start("who") + len(core):
                unusual = not all(map(lexicon.is_ordinary, person.name))
                given = len(person.name) > 1 and person.name[0] in lexicon.nicknames()
                talks = FIRST_PERSON.search(self.text, label.end(), self.paragraphs[number].span.end)
                if person.titled or given or (unusual and (talks or who.isupper() or len(person.name) > 1)) or (counts[who] > 1 and (talks or who.isupper())):
                    labels[number] = (who, person)
            elif (who.isupper() and counts[who] > 1) or office_of(lexicon.key_of(core.split()[-1])):
                labels[number] = (who, person)
        return labels

    @cached_property
    def _plain(self) -> list[Turn]:
        """For each paragraph, the turn of its words outside quotation marks."""
        turns = []
        host = floor = Voice((self.writer,), sure=True) if self.writer else Voice()
        passage = 0
        for number, paragraph in enumerate(self.paragraphs):
            label, person = self._labels.get(number, ("", None))
            asked = bool(_ASKS.fullmatch(label)) or self._is_question(number)
            handed = None if person or asked else self._handed_over(paragraph)
            person = person or (None if handed else self._heading(paragraph))
            if asked and not host.speakers:
                host = self._interviewee(number)
            earlier = floor
            if person:
                floor = Voice((person,), sure=True)
            elif handed:
                host = floor = handed
            elif label or asked:
                floor = self._by_initials(label) or host
            elif floor.speakers and (named := self._passed_on(paragraph, transcript=floor != host)):
                floor = Voice((*floor.speakers, *named)[-20:], floor.sure)
            passage += bool(asked or label or handed) and (asked or floor != earlier or not person)
            manner = Manner.QUESTION if asked else Manner.SPOKEN if floor.speakers else Manner.NARRATED
            turns.append(Turn(manner, Voice() if asked else floor, number, passage, paragraph.span))
            passage += asked
        return turns

    def _heading(self, paragraph: Paragraph) -> Speaker | None:
        heading = (
            None if self.document.sender or self.is_release else _HEADING.match(self.text, *paragraph.span)
        )
        person = read_speaker(self.text, *heading.span("who")) if heading else None
        return (
            person
            if person and len(person.name) > 1 and not all(map(lexicon.is_ordinary, person.name))
            else None
        )

    def _interviewee(self, first_question: int) -> Voice:
        """Questions and answers with no names are answered by someone whom the top of the page names."""
        top = self.paragraphs[: min(first_question, 3)] if not self.document.sender else []
        people = tuple(person for paragraph in top for person in paragraph.people(paragraph.span))
        interview = regex.search(r"(?i)interview|transcript|\bcall\b|Q ?& ?A|w/", self.text[:300])
        return Voice(people, sure=bool(interview) and any(len(person.name) > 1 for person in people))

    def _is_question(self, number: int) -> bool:
        span = self.paragraphs[number].span
        if _NUMBERED_QUESTION.fullmatch(self.text, *span):
            return not self.is_release
        if not any(place.kind is PlaceKind.QUOTED_REPLY for place in self.document.places_at(*span)):
            return False
        return "?" in span.of(self.text) and not self.paragraphs[number].quotations

    def _by_initials(self, label: str) -> Voice | None:
        if not regex.fullmatch(r"\p{Lu}{2}", label) or _ASKS.fullmatch(label):
            return None
        people = [*filter(None, [self.writer]), *people_in(self.text, 0, min(len(self.text), 5000))]
        fitting = tuple(
            p for p in people if len(p.name) > 1 and p.name[0][0] + p.name[-1][0] == label.lower()
        )
        return Voice(fitting, sure=bool(fitting))

    def _handed_over(self, paragraph: Paragraph) -> Voice | None:
        """ "The following may be attributed to ...", or the line above a quoted reply."""
        words = paragraph.narration
        found = (words.endswith("wrote:") and _WROTE.search(words)) or _HANDS_OVER.search(words)
        if not found:
            return None
        formal = regex.search(r"(?i)attribut|following|below|wrote:", words) or found[0].endswith(":")
        if not formal and (len(words) > 140 or found.start() > 12):
            return None
        start, end = (paragraph.span.start + offset for offset in found.span("who"))
        speaker = read_speaker(self.text, start, end)
        if not speaker or regex.match(r"(?i)\s*(?:me|us|myself)\b", found["who"]):
            return None
        # A spokesperson's words are also the writer's own.
        others = [
            *paragraph.people(Span(start, end)),
            *([self.writer] if self.writer and not speaker.name else []),
        ]
        return Voice((speaker, *others), sure=True)

    def _passed_on(self, paragraph: Paragraph, *, transcript: bool) -> list[Speaker]:
        """People whose words may follow: "Here is what Ann says", or a new heading in a reporter's notes."""
        if transcript or self.document.origin is Origin.AUTHOR_NOTES:
            return paragraph.people(paragraph.span)
        return [
            person
            for sentence in paragraph.sentences
            if _PASSES_ON.search(paragraph.narration_of(*sentence))
            and not any(p.kind is PlaceKind.HEADER for p in self.document.places_at(*sentence))
            for person in paragraph.people(sentence)
        ]
