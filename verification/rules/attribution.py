"""Whether paraphrase is given to the right source, and a source's claim to any source at all."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

import regex

from verification.draft.model import BlockKind
from verification.evidence import Origin
from verification.ledger import Entry, Kind, Severity, Span, Verdict
from verification.passages.corpus import Passage
from verification.rules.case import Case, Finding
from verification.rules.speakers.authorities import miscredited
from verification.rules.speakers.cast import Cast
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
            voice = resolve(cast.paragraphs, number, tags[0]) if tags else Voice()
            said = _introduced(cast, number, sentence) if tags else sentence
            stems = _content(paragraph, said, tags)
            likenesses = _likenesses(cast, stems, said)
            passages = [likeness.passage for likeness in likenesses]
            unsupported = invented_reporting(cast, paragraph, sentence, passages)
            for focus, reason in filter(None, [unsupported, *(absent_source(case, tag) for tag in tags)]):
                yield _objection(sentence, Verdict.UNSUPPORTED, reason, passages[:1], focus)
            yield from settle_medium(cast, paragraph, sentence, passages)
            if not likenesses or "\x01" in paragraph.narration_of(*sentence):
                continue  # the quotation rule checks those speakers
            alike = [one.passage for one in likenesses if one.shared >= max(2, likenesses[0].shared - 1)]
            if alike and (wrong := miscredited(cast, sentence, paragraph.narration_of(*sentence), alike)):
                yield _objection(sentence, Verdict.INACCURATE, wrong[1], alike[:1], wrong[0])
            elif tags and all(tag.speaker.pronoun for tag in tags[1:]):
                yield from _check_speaker(cast, paragraph, sentence, voice, likenesses, len(stems))
            elif not tags and not _inherits_attribution(case, number, paragraph, sentence):
                yield from _check_claim(cast, paragraph, sentence, likenesses)
            if not tags:
                yield from _check_subject(cast, paragraph, sentence)


def _objection(
    span: Span, verdict: Verdict, reason: str, passages: list[Passage], focus: Span | None
) -> Entry:
    evidence = tuple(passage.excerpt for passage in passages)
    return Entry(
        span, Kind.ATTRIBUTION, verdict, Severity.BLOCKING, reason, "rule:attribution", evidence, focus
    )


def _introduced(cast: Cast, number: int, sentence: Span) -> Span:
    """What an attribution covers: its sentence, or the first item of the list that it leads into."""
    draft = cast.case.draft
    items = [block for block in draft.blocks[number + 1 : number + 2] if block.kind is BlockKind.LIST_ITEM]
    leads_in = sentence.of(draft.text).endswith(":") and sentence.end == draft.blocks[number].span.end
    return items[0].span if items and leads_in else sentence


def _content(paragraph: Paragraph, sentence: Span, tags: list[Tag]) -> set[str]:
    """The stems of what is said, without those of who says it."""
    naming = " ".join(f"{tag.speaker.text} {tag.verb.of(paragraph.text)}" for tag in tags)
    titles = {word for tag in tags if tag.speaker.name for word in tag.speaker.words}
    return set(content_stems(sentence.of(paragraph.text))) - set(content_stems(naming)) - titles - _MEDIA


def _likenesses(cast: Cast, stems: set[str], sentence: Span) -> list[_Likeness]:
    passages = cast.case.corpus.search(sentence.of(cast.case.draft.text), limit=8)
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


def _check_speaker(
    cast: Cast, paragraph: Paragraph, sentence: Span, ours: Voice, likenesses: list[_Likeness], total: int
) -> Iterator[Finding]:
    assert ours.tag
    best = likenesses[0]
    heard = [(likeness, cast.voice_of(likeness.passage)) for likeness in likenesses]
    for likeness, theirs in heard:
        if likeness.shared >= best.shared - 1 and cast.match(ours, theirs):
            if settled := cast.settle(ours, theirs):
                yield settled
            return
    wrong = [cast.differ(ours, theirs, likeness.passage.document) for likeness, theirs in heard]
    against = _pooled([likeness for likeness, apart in zip(likenesses, wrong, strict=True) if apart])
    rival = max(
        (likeness.shared for likeness, apart in zip(likenesses, wrong, strict=True) if not apart), default=0
    )
    enough = max(min(_FEWEST_SHARED, total), 2, 0.3 * total)
    if not wrong[0] or against < enough or against - rival < max(2, _CLEAR_LEAD * total):
        return
    if _says_as_much(cast, ours, _main_assertion(paragraph, sentence, ours.tag), best.passage):
        return
    named = Voice(tuple(people_in(best.passage.text, 0, len(best.passage.text))))
    theirs = heard[0][1]
    # "Lee said Diaz was wrong to think ..." gives Diaz his due.
    if not cast.match(ours, named) and not cast.match(
        Voice(tuple(paragraph.people(sentence))), Voice(theirs.speakers[:1])
    ):
        whose = cast.name_of(theirs, best.passage.document)
        reason = f"The source has this from {whose}, not from {ours.speakers[0].text}."
        yield _objection(sentence, Verdict.INACCURATE, reason, [best.passage], ours.tag.speaker.span)


def _main_assertion(paragraph: Paragraph, sentence: Span, tag: Tag) -> set[str]:
    """What is said, less the side clauses in which a writer adds background from other sources."""
    words = paragraph.text
    before = words[sentence.start : min(tag.speaker.span.start, tag.verb.start)]
    after = words[max(tag.speaker.span.end, tag.verb.end) : sentence.end]
    closes_clause = before.rstrip().endswith(",") and not _OPENS_CLAUSE.match(after)
    said = before if closes_clause else after
    return set(content_stems(_SIDE_CLAUSE.sub("", said))) & _content(paragraph, sentence, [tag])


def _says_as_much(cast: Cast, ours: Voice, asserted: set[str], theirs: Passage) -> bool:
    """Whether the assertion is not in the other's passage, or the credited party has words like it."""
    against = len(asserted & theirs.stems)
    own = [
        _Likeness(passage, passage.stems & asserted)
        for passage in cast.case.corpus.search(" ".join(sorted(asserted)), limit=12)
        if cast.match(ours, cast.voice_of(passage))
    ]
    support = _pooled(sorted(own, key=lambda likeness: -likeness.shared))
    return against < min(2, len(asserted)) or support >= max(2, against - 1)


def _check_subject(cast: Cast, paragraph: Paragraph, sentence: Span) -> Iterator[Finding]:
    """What one person says of themselves ("I live here"), told of another ("Lee lives here")."""
    subject = paragraph.subject(sentence)
    if not subject or not subject.name or not cast.directory.is_surname(subject.name[-1]):
        return
    tag = Tag(subject, Span(subject.span.end, subject.span.end), saying=False)
    stems = _content(paragraph, sentence, [tag])
    likenesses = _likenesses(cast, stems, sentence)
    if not likenesses or not _OF_ONESELF.search(likenesses[0].passage.text):
        return
    corpus = cast.case.corpus
    # The writer may go on about somebody else: "I met Lee. She lives here, as I do."
    if not any(
        set(content_stems(subject.name[-1])) <= p.stems for p in corpus.around(likenesses[0].passage, 3, 1)
    ):
        findings = _check_speaker(
            cast, paragraph, sentence, Voice((subject,), True, tag), likenesses, len(stems)
        )
        yield from (finding for finding in findings if isinstance(finding, Entry))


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
