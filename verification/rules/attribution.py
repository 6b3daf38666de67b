"""Whether paraphrase is given to the right source, and a source's claim to any source at all."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, starmap
from typing import NamedTuple

import regex

from verification.draft.model import BlockKind
from verification.evidence import Origin
from verification.ledger import Entry, Kind, Severity, Span, Verdict
from verification.passages.corpus import Passage
from verification.rules.case import Case, Finding
from verification.rules.speakers.authorities import miscredited, unconnected
from verification.rules.speakers.cast import Cast
from verification.rules.speakers.issuers import issuer_of
from verification.rules.speakers.people import people_in
from verification.rules.speakers.reporting import absent_source, invented_reporting, settle_medium
from verification.rules.speakers.tags import Paragraph, Tag
from verification.rules.speakers.voices import Voice, resolve
from verification.words import content_stems

_CONTESTING = regex.compile(r"(?:claim|alleg|contend|assert|insist|boast|maintain|tout)\w*")
_BOAST = regex.compile(
    r"(?i)\bthe\s+(?:\w+['’]s\s+)?(?<word>safest|best|finest|greatest|cleanest|greenest|healthiest|fairest|worst"
    r"|most\s+(?:advanced|innovative|efficient|reliable|secure|sustainable|transparent|corrupt|beautiful))\b"
)
_CREDITED = regex.compile(
    r"(?i)\b(?:say\w*|said|accord\w+|claim\w*|alleg\w+|accus\w+|charg\w+|call\w+|describ\w+|bill(?:s|ed)|tout\w+"
    r"|believ\w+|consider\w+|regard\w+|argu\w+|contend\w*|insist\w*|assert\w*|report\w*|suit|sue[sd]|lawsuit"
    r"|complaint|suspect\w*|promis\w+|aims?|wants?|hopes?|thinks?|view|named|voted|ranked|rated|den(?:y|ies|ied))\b|:"
)
_OF_ONESELF = regex.compile(r"(?:^\W*|, |\b(?:and|but) )(?:I\b|My\b)")
_OPENS_CLAUSE = regex.compile(r" (?!(?:in|on|at|by|during|\w+day)\b)\w")
_SIDE_CLAUSE = regex.compile(
    r"(?<=\w+\W+\w+,?) (?:which|who|whose|where|that (?:will|would|is|are|was|were|has|have|had))\b[^,]*"
)
_JOINT = regex.compile(
    r";\s|,\s(?:and|but|while|though)\s(?=(?:\S+\s){1,4}(?:said|says)\b|\p{Lu}\w+\s\p{Ll}+ed\b)"
)
_OCCASION = regex.compile(r"^ (?:in|on|at|by|during|\w+day)\b[^,]{0,60}? that\b")
_ENDS_CLAUSE = regex.compile(r",\s(?:[\w.'’-]+\s){0,5}$")  # a title may follow the comma
_MEDIA = frozenset(content_stems("email statement interview release"))
_FEWEST_SHARED = 3  # content words that tie a sentence to a passage
_NEAR = 400  # characters
_CLEAR_LEAD = 0.2  # of the sentence's content words, over any passage that could be the named source's


class _Likeness(NamedTuple):
    passage: Passage
    stems: frozenset[str]  # that it has in common with the sentence

    @property
    def shared(self) -> int:
        return len(self.stems)


def check_attribution(case: Case) -> Iterator[Finding]:
    cast = case.shared(Cast)
    for number, paragraph in enumerate(cast.paragraphs):
        for sentence in paragraph.sentences:
            tags = paragraph.tags_in(sentence)
            said = _introduced(cast, number, sentence) if tags else sentence
            words = said.of(paragraph.text)
            likenesses = _likenesses(cast, words, _content(paragraph, words, tags))
            passages = [likeness.passage for likeness in likenesses]
            if invented := invented_reporting(cast, paragraph, sentence, passages):
                entry = _objection(sentence, Verdict.UNSUPPORTED, invented[1], passages[:1], invented[0])
                # That a release is no interview takes no reading.
                yield replace(entry, inferred=not (passages and cast.turns(passages[0].document).is_release))
            for focus, reason in filter(None, (absent_source(case, tag) for tag in tags)):
                yield _objection(sentence, Verdict.UNSUPPORTED, reason, passages[:1], focus)
            yield from settle_medium(cast, paragraph, sentence, passages)
            if not likenesses or "\x01" in paragraph.narration_of(*sentence):
                continue  # the quotation rule checks those speakers
            alike = [one.passage for one in likenesses if one.shared >= max(2, likenesses[0].shared - 1)]
            if alike and (wrong := miscredited(cast, sentence, paragraph.narration_of(*sentence), alike)):
                yield _objection(sentence, Verdict.INACCURATE, wrong[1], alike[:1], wrong[0])
            elif tags:
                yield from _check_tags(cast, number, sentence, said, likenesses)
            elif not _inherits_attribution(case, number, paragraph, sentence):
                yield from _check_claim(cast, paragraph, sentence, likenesses)
            if not tags:
                yield from _check_subject(cast, paragraph, sentence)


def _objection(
    span: Span, verdict: Verdict, reason: str, passages: list[Passage], focus: Span | None
) -> Entry:
    evidence = tuple(passage.excerpt for passage in passages)
    entry = Entry(
        span, Kind.ATTRIBUTION, verdict, Severity.BLOCKING, reason, "rule:attribution", evidence, focus
    )
    return replace(entry, inferred=True)  # which passage a paraphrase comes from is always a reading


def _introduced(cast: Cast, number: int, sentence: Span) -> Span:
    """What an attribution covers: its sentence, or the first item of the list that it leads into."""
    draft = cast.case.draft
    items = [block for block in draft.blocks[number + 1 : number + 2] if block.kind is BlockKind.LIST_ITEM]
    leads_in = sentence.of(draft.text).endswith(":") and sentence.end == draft.blocks[number].span.end
    return items[0].span if items and leads_in else sentence


def _content(paragraph: Paragraph, words: str, tags: list[Tag]) -> set[str]:
    """The stems of what is said, without those of who says it."""
    naming = " ".join(f"{tag.speaker.text} {tag.verb.of(paragraph.text)}" for tag in tags)
    titles = {word for tag in tags if tag.speaker.name for word in tag.speaker.words}
    return set(content_stems(words)) - set(content_stems(naming)) - titles - _MEDIA


def _likenesses(cast: Cast, words: str, stems: set[str]) -> list[_Likeness]:
    passages = cast.case.corpus.search(words, limit=12)
    found = [_Likeness(passage, passage.stems & stems) for passage in passages]
    return sorted((likeness for likeness in found if likeness.shared), key=lambda likeness: -likeness.shared)


def _pooled(likenesses: list[_Likeness]) -> int:
    """How many words the best passage and one near it account for, since a paraphrase merges sentences."""
    if not likenesses:
        return 0
    best = likenesses[0]
    near = (
        other
        for other in likenesses
        if other.passage.document is best.passage.document
        and abs(other.passage.span.start - best.passage.span.start) < _NEAR
    )
    return max(len(best.stems | other.stems) for other in near)


def _check_tags(
    cast: Cast, number: int, sentence: Span, said: Span, likenesses: list[_Likeness]
) -> Iterator[Finding]:
    paragraph = cast.paragraphs[number]
    tags = paragraph.tags_in(sentence)
    first = resolve(cast.paragraphs, number, tags[0])
    # A pronoun may mean several people, so only the likeliest passage can say which.
    slack = 0 if tags[0].speaker.pronoun else 1
    alike = (one.passage for one in likenesses if one.shared >= likenesses[0].shared - slack)
    theirs = next((voice for voice in map(cast.voice_of, alike) if cast.match(first, voice)), None)
    if theirs and (settled := cast.settle(first, theirs)):
        yield settled
    for tag, words in _assertions(paragraph, sentence, tags):
        ours = resolve(cast.paragraphs, number, tag)
        covered = words if said == sentence else said.of(paragraph.text)
        if entry := _another_speaker(cast, paragraph, sentence, ours, covered):
            yield entry
            return


def _assertions(paragraph: Paragraph, sentence: Span, tags: list[Tag]) -> Iterator[tuple[Tag, str]]:
    """Each clause's own attribution and what it covers, less the side clauses that hold background."""
    words = paragraph.text
    joints = [joint.end() for joint in _JOINT.finditer(words, *sentence)]
    for clause in starmap(Span, pairwise([sentence.start, *joints, sentence.end])):
        own = [tag for tag in tags if clause.contains(tag.verb)]
        # In "Lee expects a loss, Diaz said", all of it is Diaz's.
        for tag in [*own[1:][::-1], *own[:1]]:
            before = words[clause.start : min(tag.speaker.span.start, tag.verb.start)]
            after = words[max(tag.speaker.span.end, tag.verb.end) : clause.end]
            closes = (
                _ENDS_CLAUSE.search(before) and not _OPENS_CLAUSE.match(after) and not _OCCASION.match(after)
            )
            if closes or tag is own[0]:
                # "Since then, Lee said, it has grown" runs on past its attribution.
                covered = before if closes and len(before.split()) > 3 else _OCCASION.sub("", after)
                yield tag, _SIDE_CLAUSE.sub("", covered)
                break


def _another_speaker(
    cast: Cast, paragraph: Paragraph, sentence: Span, ours: Voice, words: str
) -> Entry | None:
    """An objection, if the sources have these words from somebody else and nothing like them from `ours`."""
    assert ours.tag
    stems = _content(paragraph, words, [ours.tag])
    likenesses = _likenesses(cast, words, stems)
    others = [one for one in likenesses if _is_anothers(cast, ours, one.passage)]
    if not others or others[0].shared < max(2, likenesses[0].shared):
        return None
    rest = [one for one in likenesses if one not in others]
    own = _pooled([one for one in rest if cast.match(ours, cast.voice_of(one.passage))])
    against, rival = _pooled(others), max(own, rest[0].shared if rest else 0)
    enough = max(min(_FEWEST_SHARED, len(stems) / 2), 2, 0.3 * len(stems))
    if (
        against < enough
        or against - rival < max(1, _CLEAR_LEAD * len(stems))
        or (own > 1 and against - own < 2)
    ):
        return None
    passage = others[0].passage
    theirs = cast.voice_of(passage)
    named = Voice(tuple(people_in(passage.text, 0, len(passage.text))))
    # "Lee said Diaz was wrong to think ..." gives Diaz his due.
    if cast.match(ours, named) or cast.match(
        Voice(tuple(paragraph.people(sentence))), Voice(theirs.speakers[:1])
    ):
        return None
    whose = cast.name_of(theirs, passage.document)
    reason = f"The source has this from {whose}, not from {ours.speakers[0].text}."
    return _objection(sentence, Verdict.INACCURATE, reason, [passage], ours.tag.speaker.span)


def _is_anothers(cast: Cast, ours: Voice, passage: Passage) -> bool:
    theirs = cast.voice_of(passage)
    if cast.differ(ours, theirs, passage.document):
        return True
    if not ours.sure or len(ours.speakers) != 1 or cast.match(ours, theirs):
        return False
    if not cast.is_person(ours.speakers[0]):
        return unconnected(cast, ours.speakers[0], passage)
    # A paragraph of notes that names one person is not what another told the reporter.
    turns = cast.turns(passage.document)
    paragraph = turns.paragraphs[turns.at(passage.span.start).paragraph]
    named = Voice((*paragraph.people(paragraph.span), *turns.signers))
    return bool(
        ours.speakers[0].name
        and not (passage.document.sender or turns.is_release or issuer_of(passage.document))
        and any(map(cast.directory.is_plainly_person, paragraph.people(paragraph.span)))
        and not cast.match(ours, named)
    )


def _check_subject(cast: Cast, paragraph: Paragraph, sentence: Span) -> Iterator[Finding]:
    """What one person says of themselves ("I live here"), told of another ("Lee lives here")."""
    subject = paragraph.subject(sentence)
    if not subject or not subject.name or not cast.directory.is_surname(subject.name[-1]):
        return
    tag = Tag(subject, Span(subject.span.end, subject.span.end), saying=False)
    words = sentence.of(paragraph.text)
    likenesses = _likenesses(cast, words, _content(paragraph, words, [tag]))
    if not likenesses or not _OF_ONESELF.search(likenesses[0].passage.text):
        return
    corpus = cast.case.corpus
    # The writer may go on about somebody else: "I met Lee. She lives here, as I do."
    near = corpus.around(likenesses[0].passage, 3, 1)
    if any(set(content_stems(subject.name[-1])) <= passage.stems for passage in near):
        return
    if entry := _another_speaker(cast, paragraph, sentence, Voice((subject,), True, tag), words):
        yield entry


def _inherits_attribution(case: Case, number: int, paragraph: Paragraph, sentence: Span) -> bool:
    """One attribution may cover a sentence's neighbour, or the list that it introduces."""
    index = bisect_left(paragraph.sentences, sentence)
    near = paragraph.sentences[max(0, index - 1) : index + 2]
    listed = case.draft.blocks[number].kind in (BlockKind.LIST_ITEM, BlockKind.ROW)
    return listed or any(_CREDITED.search(paragraph.narration_of(*span)) for span in near)


def _check_claim(
    cast: Cast, paragraph: Paragraph, sentence: Span, likenesses: list[_Likeness]
) -> Iterator[Entry]:
    """A source's boast or allegation, printed as the newsroom's own finding."""
    words = sentence.of(paragraph.text)
    stems = set(content_stems(words))
    boast = _BOAST.search(words)
    if boast:
        mark = set(content_stems(boast["word"]))
        related = [
            likeness for likeness in likenesses if mark <= likeness.passage.stems and likeness.shared > 1
        ]
    else:
        related = [likeness for likeness in likenesses if likeness.shared >= max(3, 0.6 * len(stems))]
    if not related or words.endswith("?") or (not boast and related[0].shared < 0.8 * len(stems)):
        return
    voices = [cast.voice_of(likeness.passage) for likeness in related]
    for likeness, voice in zip(related, voices, strict=True):
        document = likeness.passage.document
        verb = voice.tag.verb if voice.tag else None
        if document.origin in (Origin.BRIEF, Origin.STANDING_FACTS):
            return
        if boast and voice.speakers:
            continue
        if not verb or not _CONTESTING.fullmatch(verb.of(document.text)):
            return
        claimed = set(content_stems(document.text[verb.end : likeness.passage.span.end]))
        if len(stems & claimed) < max(2, 0.5 * len(stems)):
            return
    focus = Span(sentence.start + boast.start(), sentence.start + boast.end()) if boast else None
    whose = cast.name_of(voices[0], related[0].passage.document)
    reason = f"The source has this only as a claim by {whose}. The draft states it as fact."
    yield _objection(sentence, Verdict.INACCURATE, reason, [related[0].passage], focus)
