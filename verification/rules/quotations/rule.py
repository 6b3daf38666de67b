"""Gives each of the draft's quotations its entry."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from verification.evidence import Origin
from verification.ledger import Entry, Excerpt, Kind, Severity, Span, Verdict
from verification.rules.case import Case, Finding
from verification.rules.quotations.nearest import find_nearest
from verification.rules.quotations.placing import Fault, Placing, Trouble
from verification.rules.quotations.search import Search
from verification.rules.quotations.utterances import Utterance, find_utterances
from verification.rules.quotations.voicing import fault_in_speaker
from verification.rules.quotations.wording import Segment, cut_up
from verification.rules.speakers.cast import Cast

_RULE = "rule:quotation"


def check_quotations(case: Case) -> Iterator[Finding]:
    if not case.draft.quotations:
        return
    search = Search(case)
    findings: list[list[Finding]] = []
    previous: Placing | None = None
    for utterance in find_utterances(case.draft, search.cast.paragraphs):
        if utterance.doubtful and search.mentions(utterance.span.of(case.draft.text)):
            continue
        follows = previous if utterance.continues else None
        placing, fault = _best_placing(search, utterance, follows)
        if not placing:
            findings.append([_not_found(search, utterance)])
        elif not fault:
            findings.append(list(_confirmed(placing, search.cast)))
        elif follows and fault is _OUT_OF_ORDER:
            # Neither half stands, since it is their order that is wrong.
            both = Span(follows.utterance.span.start, utterance.span.end)
            findings[-1] = [_misquotation(both, fault.reason, [*placing.excerpts, *follows.excerpts])]
        else:
            entry = _misquotation(utterance.span, fault.reason, placing.excerpts)
            findings.append([replace(entry, focus=fault.focus, fix=fault.fix, working=_omitted(placing))])
        previous = None if fault else placing
    yield from (finding for group in findings for finding in group)


_OUT_OF_ORDER = Fault(Trouble.STITCHED, "The speaker said these sentences in the other order.")
_ELSEWHERE = Fault(
    Trouble.STITCHED,
    "This comes from another passage, so it is not about what the quotation before it is about.",
)


def _best_placing(
    search: Search, utterance: Utterance, follows: Placing | None
) -> tuple[Placing | None, Fault | None]:
    text = search.case.draft.text
    best: tuple[Placing, Fault] | None = None
    # Wire style puts insertions in parentheses, but they may be the source's own.
    for parentheses in (False, True) if "(" in utterance.span.of(text) else (False,):
        segments = cut_up(text, list(utterance.parts), parentheses=parentheses)
        for placing in search.placings(utterance, segments) if len(segments) > 1 else ():
            fault = placing.fault_in_wording() or fault_in_speaker(placing, search.cast)
            if not (fault := fault or _fault_in_sequence(follows, placing, search.cast)):
                return placing, None
            if not best or fault.trouble < best[1].trouble:
                best = placing, fault
    return best or (None, None)


def _fault_in_sequence(follows: Placing | None, placing: Placing, cast: Cast) -> Fault | None:
    if not follows:
        return None
    if cast.differ(follows.turn.voice, placing.turn.voice, placing.source.document):
        return Fault(Trouble.STITCHED, "This and the quotation before it are by different speakers.")
    ends = sorted((follows.last, placing.first))
    if follows.source is placing.source and placing.source.one_speaker(*ends):
        if placing.first > follows.last:
            return None
        # The first sentence may also have been said earlier on.
        repeats = placing.source.find(follows.segments[-2].tokens)
        return None if repeats[0].last < placing.first else _OUT_OF_ORDER
    leans_back = regex.match(
        r"(?i)\W*(?:it|they|(?:that|this)(?:['’]s|\s+(?:is|was|will)))\b",
        placing.span.of(placing.text),
    )
    return _ELSEWHERE if leans_back else None


def _confirmed(placing: Placing, cast: Cast) -> Iterator[Finding]:
    speaker = cast.identify(placing.utterance.voice, placing.turn.voice)
    evidence = placing.excerpts
    reason = "The source has these words."
    if speaker:
        reason = f"The source has these words, from {cast.directory.full_name(speaker)[0]}."
    for part in placing.utterance.parts:
        yield Entry(
            part,
            Kind.QUOTATION,
            Verdict.CONFIRMED,
            Severity.NONE,
            reason,
            _RULE,
            tuple(evidence),
            working=_omitted(placing),
        )
    if settled := cast.settle(placing.utterance.voice, placing.turn.voice):
        yield settled


def _omitted(placing: Placing) -> str:
    omitted = placing.omitted
    return f"Left out: {'; '.join(f'“{words}”' for words in omitted)}." if omitted else ""


def _misquotation(span: Span, reason: str, evidence: list[Excerpt]) -> Entry:
    return Entry(
        span, Kind.QUOTATION, Verdict.MISQUOTATION, Severity.BLOCKING, reason, _RULE, tuple(evidence)
    )


def _not_found(search: Search, utterance: Utterance) -> Entry:
    segments = cut_up(search.case.draft.text, list(utterance.parts))[:-1]
    if not segments:
        return _misquotation(utterance.span, "None of these words is the speaker's: all are in brackets.", [])
    located = [search.locate(segment) for segment in segments]
    if all(located):
        reason = "The sources have each part of this quotation, but not in this order in one passage."
        return _misquotation(utterance.span, reason, list(filter(None, located)))
    return _absent(search.case, utterance, segments[located.index(None)])


def _absent(case: Case, utterance: Utterance, segment: Segment) -> Entry:
    nearest = find_nearest(case.draft.text, segment, case.corpus)
    if nearest and nearest.close and nearest.excerpt.origin in (Origin.BRIEF, Origin.STANDING_FACTS):
        reason = f"{nearest.excerpt.document} cannot confirm a quotation. Add the source that it came from."
        return replace(_misquotation(utterance.span, reason, [nearest.excerpt]), nothing_found=True)
    if nearest and nearest.close:
        entry = _misquotation(utterance.span, "The source's wording is different.", [nearest.excerpt])
        return replace(entry, focus=nearest.focus, fix=nearest.fix)
    replaced = find_nearest(case.draft.text, segment, case.superseded)
    if replaced and replaced.share == 1:
        return _misquotation(
            utterance.span, "These words are only in a superseded source.", [replaced.excerpt]
        )
    entry = _misquotation(
        utterance.span, "These words are in none of the sources.", [nearest.excerpt] if nearest else []
    )
    return replace(entry, focus=segment.span, nothing_found=True)
