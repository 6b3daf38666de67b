"""Whether a finding is credited to the body that the source credits: "a study by", "according to"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from verification.ledger import Span
from verification.passages.corpus import Passage
from verification.rules.names.offices import office_of, same_offices
from verification.rules.speakers.cast import Cast
from verification.rules.speakers.issuers import issuer_of
from verification.rules.speakers.nouns import ANYONE, UNSPECIFIC
from verification.rules.speakers.people import PARTIES, Speaker, describing, read_speaker
from verification.words import content_stems

_WORK = """study survey poll report analysis audit inspection review testing tests estimate estimates
    projections data figures count records assessment forecast research"""
_FINDS = "found|finds|projects|projected|estimates|estimated|says?|said|shows?|showed|tested|counted|reports"
_WHO = (
    rf"(?<who>(?:(?!(?:{_FINDS}|and|that|which|who|in|on|at|to|for|with|by|from|has|have|is|was)\b)"
    r"[\p{L}'’&-]+(?:\s+|(?=[,.:;]|$))){1,7})"
)
_CREDITS = regex.compile(
    rf"\b(?<work>(?i:{'|'.join(_WORK.split())}))\s+(?:\w+ed\s+|(?:last|this|in)\s+\w+\s+)?(?:by|from)\s+{_WHO}"
    rf"|\b[Aa]ccording\s+to\s+(?!(?:\S+\s+){{1,4}}(?:by|from)\b){_WHO}"
    rf"|(?:^|(?<=,\s)){_WHO}(?:,\s+an?\s[^,]{{1,40}},\s+)?(?<!\b(?:an?|the)\s)(?:{_FINDS})\b"
)
_RELAYS = regex.compile(
    r"\b(?:cited|quoted|obtained|released|provided|furnished|shared|published|reviewed)\b"
)
_SAYS_NOTHING = (
    UNSPECIFIC
    | describing(_WORK)
    | describing("local national federal regional new recent latest own independent he she they it we our")
)
# A reporter's own word for a body, which may be any body at all.
_DESCRIPTIONS = describing(
    """group firm company consultant contractor nonprofit organization lab laboratory developer landlord owner
    utility agency official regulator researcher scientist forecaster expert analyst engineer advocate
    organizer investigator authorities watchdog auditor operator manager"""
)


_MARGIN = 200  # characters at the top and the foot, in which a source says whose it is


class Credit(NamedTuple):
    span: Span
    text: str
    words: frozenset[str]  # that tell this body from others
    authorship: bool  # "a study by", where even the source's sender is another party


def miscredited(
    cast: Cast, sentence: Span, narration: str, passages: Sequence[Passage]
) -> tuple[Span, str] | None:
    """`passages` are those that say what the sentence says, best first."""
    theirs = list(_credits(cast, " ".join(passages[0].text.split())))
    ours = list(_credits(cast, narration))
    if len(ours) != 1 or len(theirs) != 1 or not _tells_apart(ours[0], theirs[0]):
        return None
    credit, other = ours[0], theirs[0]
    if other.words & describing(narration):
        return None
    corpus = cast.case.corpus
    for passage in passages:
        setting = describing(passage.text)
        if not (credit.authorship and other.authorship):
            document = passage.document
            voice = cast.turns(document).at(passage.span.start).voice
            setting |= describing(
                f"{issuer_of(document)} {document.sender} {corpus.passages_of(document)[0].text}"
            )
            setting = setting.union(*(cast.directory.description(s) for s in voice.speakers[:1] if s.name))
        if (
            credit.words <= setting
            or _senses(credit) & setting - credit.words
            or (len(credit.words & setting) * 2 > len(credit.words))
        ):
            return None
    # "The riders' lobby" may be what the draft or a source has called the Riders Union elsewhere.
    described = [line.text for line in cast.case.draft.sentences] + [
        p.text for p in corpus.search(other.text)
    ]
    if credit.text.islower() and any(other.words | credit.words <= describing(line) for line in described):
        return None
    span = Span(sentence.start + credit.span.start, sentence.start + credit.span.end)
    return span, f"The source credits this to {other.text}, not to {credit.text}."


def unconnected(cast: Cast, body: Speaker, passage: Passage) -> bool:
    """Whether a body that the evidence knows elsewhere has nothing to do with this passage or its source."""
    named = regex.search(r".\b\p{Lu}", body.text) or (body.name and not cast.is_person(body))
    words = describing(body.text) - (ANYONE | describing(_WORK) if named else _SAYS_NOTHING)
    if (
        words & PARTIES
        or not words
        or (not named and words <= _DESCRIPTIONS)
        or regex.search(r"\b\p{Lu}{2,}", body.text)
    ):
        return False
    document, corpus = passage.document, cast.case.corpus
    if not all(map(corpus.with_stem, content_stems(body.text))):
        return False  # the reporter's own word for somebody
    voice = cast.voice_of(passage)
    if not (voice.sure or document.sender or issuer_of(document)):
        return False
    near = " ".join(other.text for other in corpus.around(passage, 1, 0))
    setting = describing(
        f"{document.sender} {document.text[:_MARGIN]} {document.text[-_MARGIN:]} {near} {passage.text}"
    ).union(*(cast.directory.description(s) if s.name else s.words for s in voice.speakers[:2]))
    senses = {word[:5] for word in _senses(Credit(body.span, body.text, words, False))}
    shared = senses & {word[:5] for word in setting}
    return len(shared) * 2 < len(words) if named else not shared


def _senses(credit: Credit) -> frozenset[str]:
    return credit.words.union(*(same_offices(word) for word in credit.words if office_of(word)))


def _tells_apart(ours: Credit, theirs: Credit) -> bool:
    head = describing(ours.text.split()[-1])
    described = ours.text.split()[-1].islower() and head & _DESCRIPTIONS
    acronym = regex.search(r"\b\p{Lu}{2,}", f"{ours.text} {theirs.text}")
    alike = {word[:5] for word in _senses(ours)} & {word[:5] for word in theirs.words}
    # One common noun ("police", "prosecutors") is often shorthand for a longer name.
    shorthand = (
        len(describing(ours.text) - ANYONE) < 2 and ours.text[1:].islower() and len(describing(ours.text)) < 3
    )
    return not (described or acronym or alike or shorthand)


def _credits(cast: Cast, sentence: str) -> Iterator[Credit]:
    for found in _CREDITS.finditer(sentence):
        text = found["who"].strip()
        span = Span(found.start("who"), found.start("who") + len(text))
        speaker = read_speaker(sentence, *span)
        if speaker and speaker.name and (speaker.titled or cast.directory.is_plainly_person(speaker)):
            continue  # people have their own rule
        if speaker and speaker.name and not found["work"]:
            continue
        if words := describing(text) - _SAYS_NOTHING:
            yield Credit(span, text, words, bool(found["work"]) and not _RELAYS.search(found[0]))
