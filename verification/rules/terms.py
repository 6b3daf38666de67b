"""A draft may not use what only an off-the-record source says."""

from collections import defaultdict
from collections.abc import Iterator

import regex

from verification.draft.model import Sentence
from verification.evidence import PlaceKind
from verification.ledger import Entry, Kind, Severity, Verdict
from verification.passages.corpus import Corpus, Passage
from verification.rules.case import Case
from verification.rules.names.lexicon import CALENDAR, is_ordinary, key_of
from verification.rules.speakers.directory import original_of
from verification.words import FUNCTION_WORDS, content_stems, find_words, fold, stem

_COMMONPLACE = frozenset(content_stems("said says told according source official person people not also new"))
_YEAR = regex.compile(r"(?:19|20)\d\d")
_RELATED = 0.25  # of a sentence's content words; fewer are shared by chance
_CAPITALISED = regex.compile(r"\b\p{Lu}\p{Ll}{2,}\b")
_MANY_NAMES = 3
_NAMES_SHARED = 0.2  # of a source's names, if it is on this story
_RUN = 5  # words in a row that do not recur by chance
# People who may not see the source read this reason, so it never repeats the source's words.
_REASON = "This rests on a source that is off the record. Cut it, or get it on the record."


def check_terms(case: Case) -> Iterator[Entry]:
    if not case.withheld.passages:
        return
    elsewhere = _on_other_stories(case)
    for sentence in case.draft.sentences:
        for passage in case.withheld.search(sentence.text):
            if _draws_on(sentence, passage, case, unrelated=original_of(passage.document) in elsewhere):
                evidence = (passage.excerpt,)
                yield Entry(
                    sentence.span,
                    Kind.TERMS,
                    Verdict.BREACH,
                    Severity.BLOCKING,
                    _REASON,
                    "rule:terms",
                    evidence,
                )
                break


def _on_other_stories(case: Case) -> set[str]:
    """The withheld uploads that are full of names, nearly all unknown to this draft and its open sources."""
    names: dict[str, set[str]] = defaultdict(set)
    for document in case.withheld.documents:
        words = set(_CAPITALISED.findall(document.text))
        names[original_of(document)] |= {stem(fold(word)) for word in words if _is_name(word)}
    ours = set(content_stems(case.draft.text))
    return {
        original
        for original, own in names.items()
        if len(own) >= _MANY_NAMES
        and sum(name in ours or bool(case.corpus.with_stem(name)) for name in own) < _NAMES_SHARED * len(own)
    }


def _is_name(word: str) -> bool:
    return not is_ordinary(word) and key_of(word) not in CALENDAR


def _draws_on(sentence: Sentence, passage: Passage, case: Case, *, unrelated: bool) -> bool:
    if any(place.kind is PlaceKind.HEADER for place in passage.document.places_at(*passage.span)):
        return False
    stems = {word for word in content_stems(sentence.text) if len(word) > 1} - _COMMONPLACE
    shared = stems & passage.stems
    public = case.corpus.search(sentence.text)
    secret = {word for word in shared if not case.corpus.with_stem(word)}
    nearby = [other for found in public for other in case.corpus.around(found)]
    if _runs(sentence.text) & _runs(passage.text) - _runs(" ".join(other.text for other in nearby)):
        quoted = any(quotation.span.overlaps(sentence.span) for quotation in case.draft.quotations)
        if quoted or secret or not shared <= _best_cover(stems, public, case.corpus):
            return True
    figure = any(word[0].isdigit() and len(word) > 3 and not _YEAR.fullmatch(word) for word in secret)
    if unrelated:
        # Any two texts share a few words; it takes half the sentence, or a figure or name in its setting.
        named = figure or any(
            map(_is_name, (w for w in _CAPITALISED.findall(sentence.text) if stem(fold(w)) in secret))
        )
        worded = {word for word in secret if word.isalpha()}
        return (named and len(shared) > 1) or (
            len(worded) > 1 and len(shared) > 2 and len(shared) * 2 >= len(stems)
        )
    if figure:
        return True
    if len(shared) < max(2, _RELATED * len(stems)):
        return False
    if secret & _specifics(sentence.text):
        return True
    gained = shared - _best_cover(stems, public, case.corpus)
    return len(secret) >= 2 or (
        len(shared) * 2 >= len(stems) and len(shared) > 1 and len(gained) + len(secret) >= 2
    )


def _best_cover(stems: set[str], passages: list[Passage], corpus: Corpus) -> set[str]:
    """What the two most useful on-the-record passages, with their neighbours, account for."""
    covers = [{s for other in corpus.around(passage) for s in other.stems} & stems for passage in passages]
    first = max(covers, key=len, default=set())
    return max((first | cover for cover in covers), key=len, default=set())


def _runs(text: str) -> set[tuple[str, ...]]:
    forms = [word.form for word in find_words(text)]
    runs = (tuple(forms[start : start + _RUN]) for start in range(len(forms) - _RUN + 1))
    return {run for run in runs if sum(form not in FUNCTION_WORDS for form in run) > 1}


def _specifics(text: str) -> set[str]:
    """Figures and names."""
    words = enumerate(find_words(text))
    return {stem(w.form) for n, w in words if text[w.start].isdigit() or (n and text[w.start].isupper())}
