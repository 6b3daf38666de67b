"""A venue or a name that a later message replaces, as in "the Armory, not the Legion Hall"."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import regex

from verification.ledger import Entry, Kind, Severity, Span, Verdict
from verification.passages.corpus import Passage
from verification.rules.values.days import find_days
from verification.rules.values.scan import shifted
from verification.rules.values.sightings import excerpts
from verification.rules.values.survey import Survey
from verification.words import content_stems

_ENDS = r"(?=[.,;:!)]|$| (?:as|and|but|to|because|which|since|on|at|in)\b)"
_THING = r"\p{L}[\p{L}'’&-]*(?: (?!(?:as|and|but|to|because|which|since|on|at|in)\b)[\p{L}'’&-]+){0,3}?"
_LEAD = r"(?:(?:at|in|to|on) )?(?:the )?"
_REPLACED = regex.compile(
    rf"(?:[,(—–-] ?not|instead of|rather than|(?:moved|changed|relocated|switched) from|no longer(?: be)?)"
    rf" {_LEAD}(?<old>{_THING}){_ENDS}"
)
_NAME = regex.compile(r"\p{Lu}[\p{L}'’&-]+(?: \p{Lu}[\p{L}'’&-]+)*")
_PLACE = regex.compile(rf"\b(?:at|in|to) the (?<place>{_THING}){_ENDS}")
_VENUE = regex.compile(rf"\bat (?:the |(?=\p{{Lu}}))(?<place>{_THING}){_ENDS}")
_MOVED = regex.compile(
    r"(?:\b(?:moved|moving) the (?<thing>\w+)"
    r"|\b(?<thing>\w+) (?:has|have|is|was)(?: been| being)? (?:moved|moving|relocated))"
    rf" to (?:the |(?=\p{{Lu}}))(?<new>{_THING}){_ENDS}"
)
_TIME = regex.compile(
    r"(?i)\b(?:morning|afternoon|evening|night|day|week(?:end)?|month|spring|summer|fall|winter)$"
)
_TELLS_OF_CHANGE = regex.compile(
    r"(?i)\b(?:not|no longer|instead|rather than|moved?|relocated|originally|initially|previously|earlier"
    r"|had been|former\w*|too small|unavailable|closed)\b|n['’]t\b"
)


class Renaming(NamedTuple):
    old: str
    new: str
    earlier: Passage  # where the old one was given


def replaced_names(survey: Survey, notices: Iterable[Passage]) -> Iterator[Entry]:
    for notice in notices:
        changes = [*_named(survey, notice), *_moved(survey, notice)]
        for old, new, earlier in {change.old: change for change in changes}.values():
            # A writer who prints the new name has read the correction, and means something by the old.
            telling = set(content_stems(new)) - set(content_stems(old))
            if any(telling <= stems for stems in survey.stems.values()):
                continue
            for sentence in survey.case.draft.sentences:
                found = regex.search(rf"\b{regex.escape(old)}\b", sentence.text)
                if found and not _TELLS_OF_CHANGE.search(sentence.text):
                    yield Entry(
                        sentence.span,
                        Kind.NAME,
                        Verdict.INACCURATE,
                        Severity.BLOCKING,
                        f"“{old}” was corrected: it is now “{new}”.",
                        "rule:correction",
                        excerpts([notice, earlier]),
                        focus=shifted(Span(*found.span()), sentence.span.start),
                    )


def _named(survey: Survey, notice: Passage) -> Iterator[Renaming]:
    """The notice gives both the old name and the new."""
    for match in _REPLACED.finditer(notice.statement):
        old, new = match["old"], _replacement(notice.statement, match)
        if new and _NAME.match(old) and not find_days(old):
            holding = (passage for passage in _earlier(survey, old, notice) if old in passage.statement)
            yield from (Renaming(old, new, passage) for passage in islice(holding, 1))


def _moved(survey: Survey, notice: Passage) -> Iterator[Renaming]:
    """The notice says only where something has moved to, and one earlier place is given for that thing."""
    match = _MOVED.search(notice.statement)
    if not match or find_days(match["new"]) or _TIME.search(match["new"]):
        return
    places = {
        venue["place"]: passage
        for passage in _earlier(survey, match["thing"], notice)
        for venue in _VENUE.finditer(passage.statement)
    }
    if len(places) == 1:
        yield from (Renaming(old, match["new"], passage) for old, passage in places.items())


def _replacement(text: str, old: regex.Match[str]) -> str:
    """The name or place that stands right beside the one disowned."""
    before, after = text[: old.start()].rstrip(" ,"), text[old.end() :]
    if moved_to := regex.match(rf" to (?:the )?({_THING}){_ENDS}", after):
        return moved_to[1]
    ending = [m.group() for m in _NAME.finditer(before) if m.start() and m.end() == len(before)]
    ending += [m["place"] for m in _PLACE.finditer(before) if m.end() == len(before)]
    return ending[0] if ending else ""


def _earlier(survey: Survey, words: str, notice: Passage) -> Iterator[Passage]:
    """The story's passages that have the first of `words`, and may have been written before `notice`."""
    for stem in content_stems(words)[:1]:
        for passage in survey.corpus.with_stem(stem):
            ours, theirs = passage.document.date, notice.document.date
            is_later = ours and theirs and ours.timestamp() > theirs.timestamp()
            is_apart = passage.document is not notice.document
            if is_apart and not is_later and survey.relevance.drawn_on(passage.document):
                yield passage
