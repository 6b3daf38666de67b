"""Finds the parts of the evidence that may correct another."""

from enum import IntEnum

from verification.evidence import Document
from verification.passages.corpus import Passage
from verification.rules.values.errata import CUE_STEMS, is_correction
from verification.rules.values.survey import Survey

SHORT_NOTE = 14  # passages; a cue anywhere in such a note covers all of it


class Notice(IntEnum):
    FOLLOW_UP = 0  # a short, later note from the same sender
    CORRECTION = 1


def find_notices(survey: Survey) -> dict[Passage, Notice]:
    corpus = survey.corpus
    kinds: dict[Passage, Notice] = {}
    for document in survey.documents:
        passages = corpus.passages_of(document)
        if len(passages) <= SHORT_NOTE and any(_is_follow_up(document, other) for other in survey.documents):
            kinds |= dict.fromkeys(passages, Notice.FOLLOW_UP)
    draft_stems = frozenset().union(*survey.stems.values())
    for cue in {passage for stem in CUE_STEMS for passage in corpus.with_stem(stem) if not passage.row}:
        whole = corpus.passages_of(cue.document)
        is_short, is_drawn_on = len(whole) <= SHORT_NOTE, survey.relevance.drawn_on(cue.document)
        if (is_short or is_drawn_on) and is_correction(cue.statement):
            covered = whole if is_short else corpus.around(cue, 1, 3)
            shared = draft_stems & frozenset().union(*(passage.stems for passage in covered))
            if len(shared) >= (2 if is_drawn_on or any(stem[0].isdigit() for stem in shared) else 4):
                kinds |= dict.fromkeys(covered, Notice.CORRECTION)
    return {passage: kinds[passage] for passage in sorted(kinds, key=lambda passage: passage.number)}


def _is_follow_up(document: Document, other: Document) -> bool:
    if not (document.sender and document.sender == other.sender and document.date and other.date):
        return False
    return document.date.timestamp() > other.date.timestamp()
