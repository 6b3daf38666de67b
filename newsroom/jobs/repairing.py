"""Runs "fix all": fix, check, and again while it helps. It only ever proposes."""

from newsroom import gate, standing
from newsroom.actions import revisions
from newsroom.jobs import checking, judging
from newsroom.jobs.lease import Lease
from newsroom.models import Article, Check, Job, Repair
from verification.ledger import Ledger
from verification.repair import fix_round

MAX_ROUNDS = 3


def run(repair: Repair, lease: Lease) -> None:
    best = repair.base
    judging.available(repair.article_id, lease, demo=best.demo)  # wait here, before a round is stored
    for number in range(1, 2 if repair.only else MAX_ROUNDS + 1):
        lease.progress(f"Fixing, round {number}", 0, 1)
        attempt = _round(repair, best, number, lease)
        if attempt is None or _unresolved(attempt) >= _unresolved(best):
            break
        best = attempt
    proposal = None if best == repair.base else best
    with lease.finishing():
        Repair.objects.filter(pk=repair.pk).update(proposal=proposal)
        detail = (
            f"Proposed fixes as {str(best.revision).lower()}." if proposal else "Found no fix that helps."
        )
        standing.record(None, "repair_finished", detail, article=repair.article)


def _unresolved(check: Check) -> int:
    return len(gate.resolve(check)[0])


def _round(repair: Repair, last: Check, number: int, lease: Lease) -> Check | None:
    ledger = Ledger(tuple(entry.record for entry in last.entries.all()))
    skip = set(gate.standing_attestations(repair.article_id))
    if repair.only:
        skip |= {entry.fingerprint for entry in ledger.blockers} - {repair.only}
    rewriter = judging.rewriter(repair.article_id, lease, demo=last.demo)
    text = fix_round(last.revision.draft, ledger, rewriter, skip)
    if text is None:
        return None
    draft = revisions.parse(text, last.revision.format)
    with lease.holding():
        revision = revisions.add_revision(
            Article.objects.get(pk=repair.article_id),
            repair.requested_by,
            draft,
            drafter=last.revision.drafter,
            note=f"Proposed fixes, round {number}.",
            repair=repair,
        )
    examination = checking.examine(revision, lease, previous=last, demo=last.demo)
    with lease.holding():
        check = Check.objects.create(
            status=Job.Status.DONE,
            article_id=repair.article_id,
            revision=revision,
            previous=last,
            requested_by=repair.requested_by,
            cause=revision.note,
            demo=last.demo,
        )
        checking.write_ledger(check, examination)
    return Check.objects.get(pk=check.pk)
