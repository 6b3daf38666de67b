"""The review page: the article, and one claim beside its evidence."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zlib import crc32

from django.db.models.functions import Substr
from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from newsroom import actions, gate, ledgers, permissions
from newsroom.jobs import judging
from newsroom.models import Article, Check, Document, Job, Repair, Source, User
from newsroom.views import differences, marking
from newsroom.views.base import Request, article_for, number
from newsroom.views.differences import Piece
from newsroom.views.marking import Mark
from newsroom.views.sources import attached_sources
from verification.errors import JudgeUnavailable
from verification.evidence import Outcome
from verification.ledger import Entry, Excerpt, Kind, Severity, Span

_AROUND = 160  # characters of the source shown on each side of a passage
_PASSAGES = 4


@dataclass(frozen=True)
class Passage:
    excerpt: Excerpt
    pieces: list[Piece]
    before: str
    after: str

    @property
    def date(self) -> datetime | None:
        return datetime.fromisoformat(self.excerpt.date) if self.excerpt.date else None


def review(request: Request, pk: int) -> HttpResponse:
    user, article = request.user, article_for(request, pk)
    assert article.revision is not None
    checks = Check.objects.defer(*Check.BULKY).select_related("revision")
    current, check = checks.get(pk=article.current_check_id or 0), None
    draft = article.revision.draft
    marks: list[Mark] = []
    pending = [sentence.span for sentence in draft.sentences]
    context: dict[str, Any] = {}
    if article.last_check_id:
        check = current if current.pk == article.last_check_id else checks.get(pk=article.last_check_id)
        if check.revision_id == article.revision_id:
            check.revision = article.revision  # parsed once
        marks, pending = marking.place(ledgers.claims(user, check), check.revision.draft, draft)
        copied = article.attached.filter(source__status=Source.Status.READ).values("url")
        context = {
            "ledger": ledgers.ledger_of(user, check),
            "links": check.snapshots.exclude(outcome=Outcome.WHOLE).exclude(url__in=copied),
            "since": None if pending else _since_last_check(check, marks),
        }

    blockers = [mark for mark in marks if mark.claim.unresolved]
    selected = _selected(request, marks, blockers)
    repair = article.repairs.order_by("-pk").first()
    decision = gate.decide(article)
    context |= {
        "article": article,
        "here": f"{request.path}?claim={selected.key}&from={selected.span.start}"
        if selected
        else request.get_full_path(),
        "current": current,
        "check": check,
        "blocks": marking.blocks(draft, marks, pending, selected),
        "blockers": blockers,
        "pending": pending,
        "by_tone": _by_tone(marks),
        "asserts_nothing": marks and not pending and all(mark.tone == "nothing" for mark in marks),
        "selected": selected,
        "decision": decision,
        "only_embargoed": {obstacle.cause for obstacle in decision.obstacles} == {gate.Cause.EMBARGO},
        "released": article.release and article.release.revision_id == article.revision_id,
        "can_sign_off": permissions.can_sign_off(user, article),
        "sources": attached_sources(user, article),
        "repair": repair if repair and _still_offered(repair, article) else None,
        "can_rewrite": _claude_is_configured(current),
        "has_fixes": any(mark.record.fix for mark in blockers),
        "busy": current.unfinished or (repair and repair.unfinished),
        **_neighbours(marks, selected),
    }
    if selected and check:
        context |= _card(user, check, selected, blockers)
    return render(request, "articles/review.html", context)


def awaited(request: Request, pk: int, check: int) -> HttpResponse:
    """Refreshes the page as soon as its check ends. Unlike the page, it is cheap enough to ask for often."""
    response = HttpResponse(status=204)
    if article_for(request, pk).checks.filter(pk=check, status__in=Job.UNFINISHED).exists():
        return response
    return trigger_client_event(response, "refresh", {"target": "#review > [data-poll]"})


def _selected(request: Request, marks: list[Mark], blockers: list[Mark]) -> Mark | None:
    """The claim asked for, else the first blocker from where the last decision was made."""
    wanted = request.GET.get("claim")
    if wanted == "none":
        return None
    onward = [mark for mark in blockers if mark.span.end > number(request.GET.get("from"))]
    return next((mark for mark in marks if mark.key == wanted), next(iter(onward or blockers), None))


def _by_tone(marks: list[Mark]) -> dict[str, list[Mark]]:
    grouped: dict[str, list[Mark]] = {}
    for mark in marks:
        grouped.setdefault(mark.tone, []).append(mark)
    return grouped


def _neighbours(marks: list[Mark], selected: Mark | None) -> dict[str, Mark]:
    """J and K go round the claims that want attention, or round them all when none does."""
    stops = [m for m in marks if m is selected or m.record.severity is not Severity.NONE]
    stops = stops if any(stop is not selected for stop in stops) else marks
    if not stops:
        return {}
    if selected is None:
        return {"previous": stops[-1], "next": stops[0]}
    at = next(index for index, stop in enumerate(stops) if stop is selected)
    return {"previous": stops[at - 1], "next": stops[(at + 1) % len(stops)]}


def _card(user: User, check: Check, mark: Mark, blockers: list[Mark]) -> dict[str, Any]:
    record, draft = mark.record, check.revision.draft
    troubled = record.severity is not Severity.NONE
    excerpts = record.evidence[:_PASSAGES]
    in_claim, in_passage = differences.disputed(record, excerpts[0].text if excerpts else "")
    if record.kind is Kind.QUOTATION:  # the attribution in the middle of a split quotation is not at issue
        quoted = [Span(*(at - record.span.start for at in quotation.span)) for quotation in draft.quotations]
        in_claim = [span for span in in_claim if any(map(span.overlaps, quoted))]
    mark.claim.entry.in_check = check
    sentence = actions.sentence_of(mark.claim.entry)
    shift = record.span.start - draft.text.find(sentence, max(0, record.span.end - len(sentence)))
    at_issue = [Span(span.start + shift, span.end + shift) for span in in_claim if troubled]
    attestation = mark.attestation
    card = {
        "sentence": sentence,
        # Names the claim's forms, so that half-typed text outlives a re-check that changes the verdict.
        "form_key": crc32(f"{record.kind} {record.text} {sentence}".encode()),
        "claim_pieces": differences.marked(sentence, at_issue),
        "passages": [
            _passage(excerpt, in_passage if troubled and not index else [])
            for index, excerpt in enumerate(excerpts)
        ],
        "more_passages": record.evidence[_PASSAGES:],
        "position": blockers.index(mark) + 1 if mark in blockers else None,
        "repeats": [
            other
            for other in blockers
            if other is not mark
            and other.record.reason == record.reason
            and record.focus
            and not record.nothing_found
        ],
        "search_for": record.focus.of(draft.text) if record.focus else record.text,
        "pointed_to": attestation
        and attestation.document
        and permissions.can_see_document(user, attestation.document),
    }
    if record.fix:
        card["fix"] = differences.changes(record.fix.span.of(draft.text), record.fix.replacement)
    return card


def _passage(excerpt: Excerpt, disputed: list[Span]) -> Passage:
    pieces = differences.marked(excerpt.text, disputed)
    start = max(0, excerpt.start - _AROUND)
    window = Substr("text", start + 1, excerpt.end + _AROUND - start)
    text = Document.objects.filter(pk=number(excerpt.key)).values_list(window, flat=True).first() or ""
    before, after = text[: excerpt.start - start], text[excerpt.end - start :]
    # The context stops at its paragraph's edge, or else at a whole word.
    if "\n\n" in before:
        before = before.rpartition("\n\n")[2]
    elif start:
        before = "… " + before.partition(" ")[2]
    if "\n\n" in after:
        after = after.partition("\n\n")[0]
    elif len(after) == _AROUND:
        after = after.rpartition(" ")[0] + " …"
    return Passage(excerpt, pieces, before, after.rstrip())


def _since_last_check(check: Check, marks: list[Mark]) -> dict[str, Any] | None:
    previous = Check.objects.defer(*Check.BULKY).filter(pk=check.previous_id or 0).first()
    if previous is None:
        return None
    before = [entry.record for entry in previous.entries.filter(severity=Severity.BLOCKING)]
    fingerprints, objections = {entry.fingerprint for entry in before}, set(map(_objection, before))
    now = {_objection(mark.record) for mark in marks if mark.record.blocking}
    edited = previous.revision_id != check.revision_id
    return {
        "gone": sum(1 for entry in before if _objection(entry) not in now),
        "new": [m for m in marks if m.claim.unresolved and _objection(m.record) not in objections],
        "kept": sum(1 for mark in marks if mark.attestation and mark.key in fingerprints),
        "changes": differences.changes(previous.revision.draft.text, check.revision.draft.text)
        if edited
        else [],
    }


def _objection(entry: Entry) -> tuple[str, ...]:
    """What an editor sees as the same blocker. A fingerprint also changes with the sentence before."""
    return entry.kind, entry.verdict, entry.text


def _still_offered(repair: Repair, article: Article) -> bool:
    undecided = not repair.decision and repair.status != Job.Status.CANCELLED
    return undecided and repair.base_id == article.current_check_id


def _claude_is_configured(check: Check) -> bool:
    try:
        return check.judge == "claude" and judging.configured(demo=check.demo).name == "claude"
    except JudgeUnavailable:
        return False
