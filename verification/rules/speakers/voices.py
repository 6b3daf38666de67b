"""Who a stretch of narrated prose gives its words to, in a draft or in a source."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import islice

import regex

from verification.ledger import Span
from verification.rules.names.lexicon import is_ordinary, nicknames
from verification.rules.speakers.people import Speaker, describing, read_speaker
from verification.rules.speakers.tags import Paragraph, Tag

_CREDIT = regex.compile(r"\s*(?:[—–―~]|--?) ?(?:[—–] ?)?(?=(?:[Tt]he )?\p{Lu})")
_BORROWED = regex.compile(
    r"['’]s (?:\w+ )?(?:view|words?|claim|remarks?|statement|line|promise|description)\b|\bquot"
)
_AND_OTHERS = regex.compile(
    r"(?:(?!\bsa(?:id|ys)\b)[^\x01;]){0,70}? and (?:[\p{Ll} ]{0,25}\p{Lu}[\w.'’-]* ?)+"
)
_LABELLED = regex.compile(r"(\p{Lu}[^:,\x01]{1,50}):\s*\x01*")
_NEVER = {
    "he": describing("daughter wife widow sister mother niece aunt granddaughter grandmother"),
    "she": describing("son husband widower brother father nephew uncle grandson grandfather"),
}
_TAGS_WEIGHED = 4
_LOOK_AHEAD = 1500  # characters
_LOOK_BACK = 12  # sentences


@dataclass(frozen=True, slots=True)
class Voice:
    """Everyone the text may mean. When it is `sure`, the speaker is one of them."""

    speakers: tuple[Speaker, ...] = ()
    sure: bool = False
    tag: Tag | None = None  # the attribution in the same sentence


def voice_at(paragraphs: Sequence[Paragraph], number: int, span: Span) -> Voice:
    """The voice of the words at `span` in paragraph `number`."""
    paragraph = paragraphs[number]
    sentence = paragraph.sentence_at(span.start)
    if tags := paragraph.tags_in(sentence):
        near = nsmallest(_TAGS_WEIGHED, tags, key=lambda tag: abs(tag.verb.start - span.start))
        ranked = sorted(near, key=lambda tag: _distance(paragraph, tag, span))
        # A tag against the quotation mark leaves no doubt; further off, any in the sentence may be meant.
        meant = ranked[:1] if _distance(paragraph, ranked[0], span) == 0 else ranked
        voices = [resolve(paragraphs, number, tag) for tag in meant]
        speakers = tuple(speaker for voice in voices for speaker in voice.speakers)
        # "Lee said it was late, but Diaz went further: ..." hands the floor on with no verb of saying.
        between = Span(max(ranked[0].verb.end, ranked[0].speaker.span.end), span.start)
        borrowed = _BORROWED.search(paragraph.narration_of(*between))
        named = paragraph.people(between) if _distance(paragraph, ranked[0], span) > 1 else []
        return Voice((*speakers, *named), not borrowed and all(voice.sure for voice in voices), ranked[0])
    if credited := _credit(paragraphs, number, span):
        return Voice((credited,), sure=True)
    if regex.search(r"\w", paragraph.narration_of(*sentence)):
        earlier = _antecedents(paragraphs, number, sentence.end)
        return Voice(earlier.speakers, sure=earlier.sure and bool(paragraph.subject(sentence)))
    return _untagged(paragraphs, number, sentence)


def resolve(paragraphs: Sequence[Paragraph], number: int, tag: Tag) -> Voice:
    if tag.speaker.text.lower() in ("he", "she"):
        earlier = _antecedents(paragraphs, number, tag.speaker.span.start, tag.speaker.text.lower())
        return Voice(earlier.speakers, earlier.sure, tag)
    if tag.speaker.pronoun:
        return Voice((), False, tag)
    paragraph = paragraphs[number]
    if not (
        joint := _AND_OTHERS.match(paragraph.narration_of(tag.speaker.span.end, tag.speaker.span.end + 120))
    ):
        return Voice((tag.speaker,), True, tag)
    others = paragraph.people(Span(tag.speaker.span.end, tag.speaker.span.end + joint.end()))
    return Voice((tag.speaker, *others), True, tag)


def _distance(paragraph: Paragraph, tag: Tag, span: Span) -> int:
    """How many words part a tag from the quotation. A speaker's own titles do not count."""
    start, end = min(tag.verb.start, tag.speaker.span.start), max(tag.verb.end, tag.speaker.span.end)
    between = paragraph.narration_of(span.end, start) or paragraph.narration_of(end, span.start)
    return len(regex.findall(r"\b\p{Ll}+", between))


def _credit(paragraphs: Sequence[Paragraph], number: int, span: Span) -> Speaker | None:
    """The name before a colon, or after a dash, by a quotation that stands alone."""
    paragraph = paragraphs[number]
    if span.start - paragraph.span.start > 60:
        return None
    if label := _LABELLED.fullmatch(paragraph.narration_of(paragraph.span.start, span.start)):
        end = paragraph.span.start + label.end(1)
        speaker = read_speaker(paragraph.text, paragraph.span.start, end)
        return speaker if speaker and speaker.name and speaker.span.end == end else None
    if regex.search(r"\w", paragraph.narration_of(paragraph.span.start, span.start)):
        return None
    rest = paragraph.narration_of(span.end, paragraph.span.end).lstrip("\x01")
    start, end = paragraph.span.end - len(rest), paragraph.span.end
    if not rest.strip() and number + 1 < len(paragraphs):
        if paragraphs[number + 1].quotations:
            return None
        start, end = paragraphs[number + 1].span
    dash = _CREDIT.match(paragraph.text, start, end)
    return read_speaker(paragraph.text, dash.end(), end) if dash and end - start < 160 else None


def _untagged(paragraphs: Sequence[Paragraph], number: int, sentence: Span) -> Voice:
    """A quotation with no narration of its own goes on from the last speaker, or belongs to the next."""
    paragraph = paragraphs[number]
    earlier = _antecedents(paragraphs, number, sentence.start)
    index = bisect_left(paragraph.sentences, sentence)
    if any(map(paragraph.tags_in, paragraph.sentences[max(0, index - _LOOK_BACK) : index])):
        return earlier
    previous = paragraphs[number - 1] if number else None
    opens = sentence == paragraph.sentences[0]
    runs_on = previous and previous.quotations and not previous.quotations[-1].closed
    if opens and runs_on:
        return earlier
    if opens and previous and previous.narration.endswith(":"):
        lead_in = previous.sentences[-1]
        return Voice(
            earlier.speakers, earlier.sure and bool(previous.tags_in(lead_in) or previous.subject(lead_in))
        )
    near = [
        (paragraph, sentence.start),
        *((other, other.span.start) for other in paragraphs[number + 1 : number + 2]),
    ]
    later = [person for other, start in near for person in other.people(Span(start, start + _LOOK_AHEAD))]
    ends_here = paragraph.quotations[-1].closed if paragraph.quotations else True
    follows_speech = not opens or bool(previous and previous.tags_in(previous.sentences[-1]))
    return Voice((*earlier.speakers, *later), sure=earlier.sure and ends_here and follows_speech)


def _antecedents(paragraphs: Sequence[Paragraph], number: int, offset: int, pronoun: str = "") -> Voice:
    """Everyone named since the last person who spoke, or was the subject of a sentence."""
    named: list[Speaker] = []
    anchored_in, introduced, drifted = None, False, False
    for paragraph, sentence in islice(_sentences_before(paragraphs, number, offset), _LOOK_BACK):
        if anchored_in not in (None, paragraph):
            break
        # After a whole paragraph of narration about an unnamed "she", that may be the story's subject.
        opens = paragraph is not paragraphs[number] and sentence == paragraph.sentences[0]
        drifted = drifted or (
            opens and not (named or paragraph.quotations or paragraph.people(paragraph.span))
        )
        speaking = [t.speaker for t in paragraph.tags_in(sentence) if t.speaker.span.end <= offset]
        speaking = [speaker for speaker in speaking if not speaker.pronoun]
        subject = paragraph.subject(sentence)
        leading = [subject] if subject and subject.name and subject.span.end <= offset else []
        named += [*speaking, *leading, *paragraph.people(Span(sentence.start, min(sentence.end, offset)))]
        introduced = introduced or any(len(speaker.name) > 1 for speaker in leading)
        # In "He rose early, said his daughter, Ann Lee", the next "he" is not the one who spoke.
        about_another = subject and subject.text.lower() == pronoun and subject.span.end <= offset
        if about_another or any(speaker.words & _NEVER.get(pronoun, set()) for speaker in speaking):
            continue
        # A surname such as Hall or Park looks like a common noun until the evidence is consulted.
        if any(
            speaker.name or (speaker.text.istitle() and not speaker.text.endswith("s"))
            for speaker in speaking
        ):
            return Voice(tuple(named), sure=not drifted)
        if any(map(_is_somebody, leading)):
            anchored_in = paragraph
    return Voice(tuple(named), sure=not drifted and (introduced or anchored_in is not None))


def _is_somebody(subject: Speaker) -> bool:
    """ "Mark your calendars" opens with a given name, and is about nobody."""
    given = subject.name[0] in nicknames()
    return subject.titled or (given and (len(subject.name) > 1 or not is_ordinary(subject.text)))


def _sentences_before(
    paragraphs: Sequence[Paragraph], number: int, offset: int
) -> Iterator[tuple[Paragraph, Span]]:
    for index in range(number, -1, -1):
        sentences = paragraphs[index].sentences
        for position in range(bisect_left(sentences, offset, key=lambda span: span.start) - 1, -1, -1):
            yield paragraphs[index], sentences[position]
