"""An allegation is not a fact, and what may happen is not what will. A judge reads past the one word."""

from collections.abc import Iterable
from dataclasses import dataclass

import regex

from verification.draft.model import Sentence
from verification.ledger import Entry, Kind, Severity, Span, Verdict
from verification.passages.corpus import Passage
from verification.rules.case import Case
from verification.stakes import ATTRIBUTION
from verification.words import FUNCTION_WORDS, Word, content_stems, find_words, fold, stem

_FILLER = r"(?: (?:also|then|have|had|be|been|\w+ly))*"
_ALLEGED = regex.compile(
    r"(?i)\b(?<hedge>allegedly|(?:alleged|believed|suspected) to"
    r"|(?:(?:accused|suspected) of|charged with)(?= (?:\w+ly )?\w+ing\b))"
    rf"{_FILLER} (?<verb>\p{{L}}+)"
)
_POSSIBLE = regex.compile(rf"\b(?<!\b(?:[Yy]ou|[Ww]ho|I) )(?<hedge>may|might){_FILLER} (?<verb>\p{{L}}+)")
_KEEPS_ALLEGATION = regex.compile(
    r"(?i)\b(?:alleg|accus|charg|indict|suspect|complaint|lawsuit|suit\b|prosecut|police|investigator|report"
    r"|believ|convict|guilty|arrest|affidavit|counts\b|if\b)"
)
_WILL = regex.compile(rf"\bwill{_FILLER} $")
_CONDITIONAL = regex.compile(r"(?i)\b(?:if|unless|able|allow\w*|likely|possibl[ye]|probably|may|might)\b")


@dataclass(frozen=True, slots=True)
class _Hedged:
    passage: Passage
    hedge: str


def check_hedges(case: Case) -> Iterable[Entry]:
    for sentence in case.draft.sentences:
        if sentence.text.endswith("?") or any(q.span.overlaps(sentence.span) for q in case.draft.quotations):
            continue
        # In news style one attribution covers the rest of its paragraph.
        paragraph = sentence.block.span.of(case.draft.text)
        states_flatly = not (_KEEPS_ALLEGATION.search(paragraph) or ATTRIBUTION.search(paragraph))
        for word in find_words(sentence.text):
            if word.form in FUNCTION_WORDS:
                continue
            promises = _WILL.search(sentence.text[: word.start][-40:]) and not _CONDITIONAL.search(
                sentence.text
            )
            if states_flatly and (hedged := _always_hedged(case, sentence, word, _ALLEGED)):
                yield _objection(
                    sentence, word, hedged, "The draft states as fact what the source only alleges"
                )
                break
            if promises and (hedged := _always_hedged(case, sentence, word, _POSSIBLE)):
                yield _objection(sentence, word, hedged, "The draft is more certain than the source")
                break


def _always_hedged(case: Case, sentence: Sentence, verb: Word, hedges: regex.Pattern[str]) -> _Hedged | None:
    """The passage behind the sentence hedges this verb, and none that matches as well states it flatly."""
    stems = frozenset(content_stems(sentence.text))
    holders = [
        p for p in case.corpus.with_stem(stem(verb.form)) if len(p.stems & stems) >= max(2, len(stems) / 2)
    ]
    found = [
        _Hedged(passage, match["hedge"])
        for passage in holders
        for match in hedges.finditer(passage.statement)
        if stem(fold(match["verb"])) == stem(verb.form)
    ]
    hedged = {each.passage for each in found}
    return found[0] if found and hedged.issuperset(holders) else None


def _objection(sentence: Sentence, verb: Word, hedged: _Hedged, reason: str) -> Entry:
    return Entry(
        sentence.span,
        Kind.STATEMENT,
        Verdict.INACCURATE,
        Severity.BLOCKING,
        f"{reason}: it says “{hedged.hedge}”.",
        "rule:hedge",
        (hedged.passage.excerpt,),
        focus=Span(sentence.span.start + verb.start, sentence.span.start + verb.end),
        inferred=True,
    )
