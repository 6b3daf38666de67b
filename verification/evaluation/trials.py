"""Runs the checks for each case and marks them right or wrong."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from time import perf_counter, process_time

import regex

from verification.brief import Brief
from verification.check import check
from verification.draft import parse_draft
from verification.draft.model import Draft, Format
from verification.errors import JudgeUnavailable
from verification.evaluation.blame import WatchedJudge
from verification.evaluation.cases import Defect, Labelled, Story
from verification.evaluation.results import Fault, Remark, Result, Run
from verification.evidence import Document, Evidence
from verification.files import FileChecker, read_brief, read_draft
from verification.judges.protocol import Judge, Progress, no_progress
from verification.ledger import Entry, Ledger, Span
from verification.links import LinkSettings, cite
from verification.policy import Policy
from verification.rules import RULES_VERSION

_OFFLINE = LinkSettings(offline=True)
_PARAGRAPH_BREAK = regex.compile(r"\n[ \t\r]*\n|</(?:p|h\d|li)>|\Z")


@dataclass(frozen=True, slots=True)
class _Attempt:
    ledger: Ledger
    seconds: float | None = None
    cpu_seconds: float | None = None
    failure: str = ""


class Evaluation:
    """`run` fills as it goes, so that an interrupted evaluation keeps what it has paid for."""

    def __init__(self, judge: Judge, policy: Policy | None = None) -> None:
        self._judge = WatchedJudge(judge)
        self._policy = policy or Policy()
        self.run = Run(judge.name, judge.model, judge.prompt_version, RULES_VERSION, self._policy.name)

    def score(self, cases: Sequence[Story | Labelled], progress: Progress = no_progress) -> Run:
        if self._judge.name == "local":  # loading the model is no part of an article's time
            warm_up = Evidence((Document("warm-up", "The council met in the town hall."),))
            check(
                parse_draft("Councillors held a meeting.", Format.TEXT),
                warm_up,
                self._judge,
                progress=progress,
            )
        for done, case in enumerate(cases):
            progress("Checking cases", done, len(cases))
            for result in self._story(case) if isinstance(case, Story) else [self._labelled(case)]:
                self.run.results.append(result)
        progress("Checking cases", len(cases), len(cases))
        return self.run

    def _labelled(self, case: Labelled) -> Result:
        documents = tuple(Document(f"source-{n}", text) for n, text in enumerate(case.sources, 1))
        attempt = self._check(case.article, Format.TEXT, Evidence(documents))
        marked = [Span(span.start, span.end) for span in case.spans or ()] or [Span(0, len(case.article))]
        blank = Result(case.id, case.collection, case.group or case.id, case.faithful, False, 0.0)
        return self._mark(blank, attempt, attempt.ledger.blockers, marked)

    def _story(self, story: Story) -> Iterator[Result]:
        draft = read_draft(story.article)
        evidence = FileChecker(self._judge, _OFFLINE).evidence_for(draft, story.sources)
        brief = read_brief(story.brief) if story.brief else None
        first = self._check(draft.source, draft.format, evidence, brief)
        blank = Result(story.id, story.collection, story.id, True, False, 0.0)
        yield self._mark(blank, first, first.ledger.blockers, [])
        for number, defect in enumerate(story.defects, 1):
            name = f"{story.id}#{number}"
            start = draft.source.find(defect.find)
            if start < 0:
                self.run.skipped.append(
                    f"{story.collection}/{name}: the article does not say {defect.find!r}"
                )
                continue
            edited = draft.source.replace(defect.find, defect.replace, 1)
            attempt = self._check(edited, draft.format, evidence, brief, first.ledger.memo)
            edit = Span(start, start + len(defect.replace))
            fresh = _new_blockers(attempt.ledger, first.ledger, _paragraph(edited, edit), edit, defect)
            labels = replace(
                blank, id=name, faithful=False, kind=defect.kind, edit=f"{defect.find} → {defect.replace}"
            )
            attempt = replace(attempt, seconds=None, cpu_seconds=None)
            yield self._mark(labels, attempt, fresh, [Span(start, max(edit.end, start + 1))])

    def _check(
        self,
        source: str,
        format: Format,
        evidence: Evidence,
        brief: Brief | None = None,
        memo: Mapping[str, str] | None = None,
    ) -> _Attempt:
        self._judge.claims = ()
        started, cpu_started = perf_counter(), process_time()
        try:
            draft: Draft = parse_draft(source, format)
            evidence = replace(evidence, pages=cite((link.url for link in draft.links), _OFFLINE))
            ledger = check(draft, evidence, self._judge, policy=self._policy, brief=brief, memo=memo)
        except JudgeUnavailable:
            raise
        except Exception as error:  # one bad case counts against the run; it does not end it
            return _Attempt(Ledger(()), failure=f"{type(error).__name__}: {error}")
        return _Attempt(ledger, perf_counter() - started, process_time() - cpu_started)

    def _mark(
        self, labels: Result, attempt: _Attempt, blockers: Sequence[Entry], errors: Sequence[Span]
    ) -> Result:
        if attempt.failure:
            remark = Remark("", "error", "", attempt.failure)
            wrong_score = 0.0 if labels.faithful else 1.0
            return replace(
                labels, held=labels.faithful, score=wrong_score, fault=Fault.FAILED, remarks=(remark,)
            )
        held = bool(blockers)
        telling = blockers or [
            entry
            for entry in attempt.ledger.entries
            if not labels.faithful and any(Span(entry.start, entry.end).overlaps(span) for span in errors)
        ]
        return replace(
            labels,
            held=held,
            score=article_score(attempt.ledger),
            fault=self._judge.blame(telling, wrongly_held=held) if held == labels.faithful else None,
            remarks=tuple(
                Remark(e.text, e.verdict, e.decided_by, e.reason, e.score, tuple(x.text for x in e.evidence))
                for e in telling
            ),
            seconds=attempt.seconds,
            cpu_seconds=attempt.cpu_seconds,
            usage=attempt.ledger.usage,
        )


def article_score(ledger: Ledger) -> float:
    """Its weakest claim. An objection with no score behind it, a rule's or Claude's, is certain."""
    if any(entry.score is None or entry.decided_by.startswith("rule:") for entry in ledger.blockers):
        return 0.0
    return min((entry.score for entry in ledger.entries if entry.score is not None), default=1.0)


def _paragraph(text: str, edit: Span) -> Span:
    breaks = list(_PARAGRAPH_BREAK.finditer(text))
    start = max((m.end() for m in breaks if m.end() <= edit.start), default=0)
    return Span(start, min(m.start() for m in breaks if m.end() >= edit.end))


def _new_blockers(
    edited: Ledger, faithful: Ledger, paragraph: Span, edit: Span, defect: Defect
) -> list[Entry]:
    """A sentence that was already held for the same reason earns nothing by being held again."""
    growth = len(defect.replace) - len(defect.find)

    def was_there(entry: Entry) -> bool:
        start = entry.start - growth if entry.start >= edit.end else min(entry.start, edit.start)
        end = entry.end - growth if entry.end >= edit.end else entry.end
        return any(
            (old.verdict, old.decided_by, _focus(old)) == (entry.verdict, entry.decided_by, _focus(entry))
            and Span(old.start, old.end).overlaps(Span(start, end))
            for old in faithful.blockers
        )

    return [e for e in edited.blockers if paragraph.overlaps(Span(e.start, e.end)) and not was_there(e)]


def _focus(entry: Entry) -> str:
    if not entry.focus:
        return ""
    return entry.text[entry.focus.start - entry.span.start : entry.focus.end - entry.span.start]
