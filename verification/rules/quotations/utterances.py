"""The draft's quotations, grouped as they were spoken, with titles and scare quotes left out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import regex

from verification.draft.model import BlockKind, Draft, Marks, Quotation
from verification.ledger import Span
from verification.rules.speakers.tags import Paragraph
from verification.rules.speakers.voices import Voice, voice_at

_NAMING = regex.compile(
    r"(?i)\b(?:(?:so-called|known as|(?:en)?titled|(?:nick)?named|dubbed|themed?|hashtag"
    r"|(?:is|are|was|were|be|been|often|sometimes|also|commonly|\w+,) called),?"
    r"|(?<!\buse[ds]? )the (?:word|term)|(?<!\ba )text|type|search(?: for)?|click|select|subject line|code)"
    r"\s+(?:the |an? )?\x01*$"
)
_LABELLED = regex.compile(r"\b(?:called|calls|calling|branded) (?:it|him|her|them|the \w+) (?:an? )?\x01*$")
_BEFORE_TITLE = regex.compile(
    r"(?i)\b(?:so-called|(?:en)?titled|film|movie|book|novel|memoir|play|musical|song|album|show|series|exhibit\w*"
    r"|mural|poem|program|campaign|report),? $"
)
_LONGEST_NAME = 8  # words
_SPEECH_CUE = regex.compile(
    r"(?i)\b(?:saying|adding|calling|describing|writing|telling|asking|warning|noting|arguing|words|quote[ds]?"
    r"|told|statement|chant\w*|shout\w*)\b"
)
# Weaker signs that marked words are somebody's. A headline's verb has a capital, and makes no tag.
_OPINION_CUE = regex.compile(
    r"(?i):\s*\x01|\b(?:says?|said|calls?|vows?|slams?|blasts?|warns?|finds?|sees?|considers?|deems?|brands?"
    r"|labels?|view|opinion|per|use[ds] the)\b"
)
_MINOR_WORD = regex.compile(
    r"an?|the|and|or|but|of|in|on|at|to|for|by|with|from|as|into|vs?|de|la|st|nd|rd|th"
)
_LONGEST_SCARE_QUOTE = 3  # words


@dataclass(frozen=True, slots=True)
class Utterance:
    """One quotation, or the parts of one sentence that an attribution splits."""

    parts: tuple[Span, ...]
    voice: Voice
    narration: str | None  # the reporter's sentence around a fragment; None when it stands alone
    continues: bool = False  # it is printed as what the same speaker said next
    doubtful: bool = False  # it may be a title or a label, which any mention in the evidence bears out

    @property
    def span(self) -> Span:
        return Span(self.parts[0].start, self.parts[-1].end)


def find_utterances(draft: Draft, paragraphs: list[Paragraph]) -> Iterator[Utterance]:
    runs_on = False
    for number, (block, paragraph) in enumerate(zip(draft.blocks, paragraphs, strict=True)):
        found: list[Utterance] = []
        for quotation in paragraph.quotations:
            voice = voice_at(paragraphs, number, quotation.span)
            alone = _stands_alone(paragraph, quotation, voice)
            previous = found[-1] if found and found[-1].narration is None else None
            between = paragraph.narration_of(previous.span.end, quotation.span.start) if previous else ""
            begun = paragraph.sentence_at(quotation.span.start).start
            if (
                previous
                and previous.span.end > begun
                and _splits_a_sentence(draft.text, previous, between, quotation)
            ):
                found[-1] = replace(previous, parts=(*previous.parts, quotation.span))
            elif _is_speech(paragraph, quotation, voice, block.kind, alone=alone):
                sentence = paragraph.narration_of(*paragraph.sentence_at(quotation.span.start))
                same_breath = previous and _only_attribution(paragraph, previous, quotation) and not voice.tag
                continues = alone and bool(same_breath or (runs_on and quotation is paragraph.quotations[0]))
                found.append(Utterance((quotation.span,), voice, None if alone else sentence, continues))
            elif _may_be_speech(paragraph, quotation, voice, alone=alone):
                sentence = paragraph.narration_of(*paragraph.sentence_at(quotation.span.start))
                found.append(Utterance((quotation.span,), voice, sentence, doubtful=True))
        yield from found
        runs_on = bool(found) and not paragraph.quotations[-1].closed


def _stands_alone(paragraph: Paragraph, quotation: Quotation, voice: Voice) -> bool:
    """Whether it is printed as a sentence of the speaker's, and not woven into one of the reporter's."""
    sentence = paragraph.sentence_at(quotation.span.start)
    words = quotation.span.of(paragraph.text)
    before = paragraph.narration_of(sentence.start, quotation.span.start).rstrip("\x01 ")
    after = paragraph.narration_of(quotation.span.end, sentence.end).lstrip("\x01")
    if not regex.search(r"\w", before):
        return not regex.match(r"\s+\w", after) or words[-1] in ",.?!…—"
    capital = regex.match(r"\W*(?!I\b)\p{Lu}", words) or (words[0] == "I" and before[-1] in ",:")
    introduced = before[-1] == ":" or (
        voice.tag and (before[-1] == "," or regex.search(r"\b(?:said|wrote)$", before))
    )
    return bool(capital and introduced and not regex.match(r"\s+\w", after))


def _splits_a_sentence(text: str, previous: Utterance, between: str, quotation: Quotation) -> bool:
    tag = previous.voice.tag
    between = between.strip("\x01 ")
    return bool(
        tag
        and previous.span.end <= tag.verb.start < quotation.span.start
        and between.endswith((",", "—", "–"))
        and not regex.search(r"\x01|\b(?:adding|and|but|calling|saying)\b[^,]*,$", between)
        and regex.match(r"\W*(?:\p{Ll}|\d|I\b)", quotation.span.of(text))
    )


def _only_attribution(paragraph: Paragraph, previous: Utterance, quotation: Quotation) -> bool:
    sentence = paragraph.sentence_at(previous.parts[-1].start)
    return not regex.search(r"\w", paragraph.narration_of(sentence.end, quotation.span.start))


def _is_speech(
    paragraph: Paragraph, quotation: Quotation, voice: Voice, kind: BlockKind, *, alone: bool
) -> bool:
    words = quotation.span.of(paragraph.text)
    sentence = paragraph.sentence_at(quotation.span.start)
    before = paragraph.narration_of(sentence.start, quotation.span.start)
    if quotation.marks is Marks.BLOCK:
        return True
    credited = regex.match(r"\x01* by \p{Lu}", paragraph.narration_of(quotation.span.end, sentence.end))
    if _NAMING.search(before[-40:]) and len(words.split()) <= _LONGEST_NAME:
        return bool(credited) and not _looks_like_a_title(words)
    if kind in (BlockKind.HEADLINE, BlockKind.SUBHEADING) and quotation.marks is Marks.SINGLE:
        return True
    if _looks_like_a_title(words):
        predicate = " " not in words and regex.search(r"\b(?:is|was|are|were) \x01*$", before)
        labelled = predicate or _LABELLED.search(before)
        return bool(voice.tag and (alone or labelled)) or (
            alone and words[-1] in ".!?" and not before.strip("\x01")
        )
    if alone or voice.tag or len(words.split()) > _LONGEST_SCARE_QUOTE:
        return True
    subject = paragraph.subject(sentence)
    personal = subject and (subject.pronoun or voice.sure)
    return bool(personal or _SPEECH_CUE.search(paragraph.narration_of(*sentence)))


def _may_be_speech(paragraph: Paragraph, quotation: Quotation, voice: Voice, *, alone: bool) -> bool:
    sentence = paragraph.sentence_at(quotation.span.start)
    before = paragraph.narration_of(sentence.start, quotation.span.start).rstrip("\x01")
    after = paragraph.narration_of(quotation.span.end, sentence.end).lstrip("\x01")
    nickname = regex.search(r"\p{Lu}\w+ $", before) and regex.match(r" \p{Lu}", after)
    if _BEFORE_TITLE.search(before[-40:]) or nickname or not (before or alone):
        return False
    return bool(alone or voice.tag or _OPINION_CUE.search(paragraph.narration_of(*sentence)))


def _looks_like_a_title(quoted: str) -> bool:
    words = regex.findall(r"\p{L}[\p{L}'’-]*", quoted)
    capitals = [word[0].isupper() for word in words if not _MINOR_WORD.fullmatch(word)]
    return any(capitals) and all(capitals) and not regex.match(r"\W*\p{Ll}", quoted)
