"""What a draft says of its own reporting: who was asked, how, and which papers were read."""

from collections.abc import Iterator

import regex

from verification.evidence import Document, Origin
from verification.ledger import Span
from verification.passages.corpus import Passage
from verification.rules.case import Case, Settled
from verification.rules.speakers.cast import Cast
from verification.rules.speakers.people import describing
from verification.rules.speakers.tags import Paragraph, Tag
from verification.words import content_stems

_SPOKE_TO_US = regex.compile(
    r"(?i)\b(?:(?:told|tells)\s+(?:us|me|(?:this|our|a)\s+(?:news\w*|paper|reporter|site|outlet|publication))"
    r"|(?:in|during)\s+an?\s+(?:\w+\s+)?interview|(?<=said\s|reached\s)(?:by|over\s+the)\s+(?:tele)?phone)\b"
)
_CONVERSATION = regex.compile(
    r"(?i)\b(?:interview\w*|transcript|audio|record(?:ed|ing)|notes|phone|spoke|talked|told|tells|voicemail"
    r"|call(?:s|ed)?(?=\s+(?:with|back|\d|w/)|\s*[:\n]))|\bw/"
)
_WOULD_NOT_SAY = regex.compile(
    r"(?i)\b(?:(?:declined|refused)\s+(?:to\s+)?(?:comment|be\s+interviewed)|(?:would|did)\s*n[o'’]t\s+comment"
    r"|(?:did|has|have|had)\s*n[o'’]t\s+(?:\w+ly\s+|yet\s+)?(?:respond|repl|return|answer)\w*\s+(?:to\s+)?(?:\w+\s+){0,3}?"
    r"(?:requests?|calls?|messages?|emails?|questions|inquir\w+)"
    r"|could\s*n[o'’]t\s+(?:immediately\s+)?be\s+reached|(?:not\s+|un)(?:immediately\s+)?available\s+for\s+comment)"
)
_NO_ANSWER = regex.compile(
    r"(?i)\b(?:declin\w+|refus\w+|voice\s?mail|vm|unavailable|unanswered|unreturned|hung\s+up|left\s+(?:\w+\s+){0,2}(?:message|msg)"
    r"|(?:no|not|never|nothing|cannot|unable|\w+n['’]t)\s+(?:\w+\s+){0,4}?"
    r"(?:comment|respon|repl|answer|return|reach|call|hear|discuss|interview|add\b|say\b|back\b|talk|speak|available))"
)
_MEDIUM = regex.compile(
    r"(?i)(?<verb>said|wrote|says|added)\s+(?:in|by|via)\s+(?:an?\s+|the\s+)?(?:written\s+|prepared\s+|news\s+|press\s+|emailed\s+)?"
    r"(?<kind>e-?mail|statement|release|announcement)\b(?=\s*(?:[,.:]|that\b|$|(?:on\s+)?\w+day\b))"
)
# Sources that a story cannot have unless the evidence speaks of them, each with its other names.
_THIRD_PARTIES = [
    (describing(names), set(content_stems(f"{names} {others}")))
    for line in """defense: counsel lawyer represent esq law
    union: local labor guild federation association afscme seiu teamsters
    lawyer attorney: counsel law esq defender prosecutor solicitor barrister legal represent
    inspector: inspection inspect
    auditor audit: comptroller controller accountability inspector
    police: officer sheriff trooper detective pd deputy sgt constable cop lt capt
    witness eyewitness: saw heard bystander neighbor
    critic opponent: criticize criticism oppose opposition against object protest no
    economist analyst: analysis economics
    lawsuit suit: sue sued complaint plaintiff petition filing court
    poll survey: questionnaire respondent ballot
    coroner: examiner autopsy
    association: assn society league club coalition alliance federation group hoa union council organization
    university: college univ campus professor institute
    hospital: medical clinic health healthcare infirmary
    court: judge justice ruling lawsuit docket plaintiff defendant complaint indictment charged filing case
    study: research researcher paper journal analysis report data review survey findings
    census: acs""".splitlines()
    for names, _, others in [line.partition(":")]
]


def invented_reporting(
    cast: Cast, paragraph: Paragraph, sentence: Span, passages: list[Passage]
) -> tuple[Span, str] | None:
    narration = paragraph.narration_of(*sentence)
    documents = cast.case.corpus.documents
    if found := _WOULD_NOT_SAY.search(narration):
        if any(_NO_ANSWER.search(document.text) for document in documents):
            return None
        reason = "No source records that comment was sought and not given. Add the reporter's note of it."
    elif found := _SPOKE_TO_US.search(narration):
        heard_in = [passage.document for passage in passages[:3]] or documents
        if any(_is_conversation(cast, document) for document in heard_in):
            return None
        reason = (
            "The source of this is not an interview or a message to the newsroom. Say where it came from."
        )
    else:
        return None
    return Span(sentence.start + found.start(), sentence.start + found.end()), reason


def _is_conversation(cast: Cast, document: Document) -> bool:
    turns = cast.turns(document)
    if document.origin in (Origin.AUTHOR_NOTES, Origin.BRIEF):
        return True
    return not turns.is_release and bool(
        turns.is_reply
        or turns.writer
        or turns.is_dialogue
        or _CONVERSATION.search(f"{document.name} {document.text}")
    )


def absent_source(case: Case, tag: Tag) -> tuple[Span, str] | None:
    """ "According to the union", when no source speaks of any union."""
    if tag.speaker.name or tag.speaker.pronoun:
        return None
    for names, known_as in _THIRD_PARTIES:
        if names & describing(" ".join(tag.speaker.text.split()[-3:])) and not any(
            map(case.corpus.with_stem, known_as)
        ):
            senders = content_stems(" ".join(document.sender for document in case.corpus.documents))
            # Notes abbreviate: "atty", "Sgt."
            spelt_out = (describing(document.text) for document in case.corpus.documents)
            if known_as.isdisjoint(senders) and all(map((names | known_as).isdisjoint, spelt_out)):
                return tag.speaker.span, f"None of the sources is from, or mentions, {tag.speaker.text}."
    return None


def settle_medium(
    cast: Cast, paragraph: Paragraph, sentence: Span, passages: list[Passage]
) -> Iterator[Settled]:
    """An email does not say that it is one, so the judge is spared the question."""
    found = _MEDIUM.search(paragraph.narration_of(*sentence))
    if not found or not passages:
        return
    for passage in passages[:2]:
        document = passage.document
        written = document.origin is not Origin.AUTHOR_NOTES and (
            document.sender or not _is_conversation(cast, document)
        )
        if document.sender if "mail" in found["kind"].lower() else written:
            yield Settled(
                Span(sentence.start + found.start(), sentence.start + found.end()), as_source="said"
            )
            return
