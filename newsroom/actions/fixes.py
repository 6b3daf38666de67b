"""Changing flagged sentences: one at a time, or all at once in a repair."""

from newsroom import gate, ledgers, standing
from newsroom.actions import revisions
from newsroom.actions.articles import revise
from newsroom.actions.base import refusing_bad_input, require_access, working_on
from newsroom.errors import Conflict, Refused
from newsroom.evidence import evidence_digest
from newsroom.jobs import queue
from newsroom.models import Article, Entry, Job, Repair, Revision, User
from verification.draft.editing import replace
from verification.draft.model import Draft
from verification.ledger import Fix, Span
from verification.repair import tidy_cut, whole_sentences


def accept_fix(user: User, entry: Entry) -> Revision:
    """Apply the entry's suggested fix, also while the check of an earlier fix is still running."""
    require_access(user, Article.objects.get(pk=entry.in_check.article_id))
    fix = next(claim.record.fix for claim in ledgers.claims(user, entry.in_check) if claim.entry == entry)
    if fix is None:
        raise Refused("The evidence suggests no fix for this claim.")
    return _change(user, entry, fix, "Accepted a suggested fix.")


def edit_sentence(user: User, entry: Entry, text: str) -> Revision:
    """Put plain `text` in place of `sentence_of(entry)`. Empty text cuts the sentence."""
    sentence = whole_sentences(entry.in_check.revision.draft, entry.record.span)
    note = "Edited a sentence." if text.strip() else "Cut a sentence."
    return _change(user, entry, Fix(sentence, " ".join(text.split())), note)


def sentence_of(entry: Entry) -> str:
    """What `edit_sentence` replaces: a quotation's entry covers only the quoted words."""
    draft = entry.in_check.revision.draft
    return whole_sentences(draft, entry.record.span).of(draft.text)


def start_repair(user: User, article: Article, *, only: Entry | None = None) -> Repair:
    """Fix all the blockers, or with `only`, have Claude rewrite the one that no rule can fix."""
    with working_on(user, article) as article:
        if running := article.repairs.filter(status__in=Job.UNFINISHED).first():
            return running
        blockers = gate.decide(article).blockers
        if not blockers:
            raise Refused("There is nothing to fix until a finished check holds the article.")
        if only and only.fingerprint not in {entry.fingerprint for entry in blockers}:
            raise Conflict("This claim no longer blocks the article.")
        assert article.current_check is not None
        repair = Repair.objects.create(
            article=article,
            base=article.current_check,
            requested_by=user,
            only=only.fingerprint if only else "",
        )
        standing.record(user, "repair", "Asked the Desk to propose fixes.", article=article)
        queue.wake()
        return repair


def accept_repair(user: User, repair: Repair) -> Revision:
    with working_on(user, repair.article) as article:
        check = _decide(repair, Repair.Decision.ACCEPTED).proposal
        assert check is not None
        if article.revision_id != repair.base.revision_id:
            raise Conflict("The draft has changed since these fixes were proposed.")
        revisions.make_current(article, check.revision, user)
        detail = f"Accepted the proposed fixes as {str(check.revision).lower()}."
        standing.record(user, "repair_accepted", detail, article=article, revision=check.revision.number)
        # A later check may have fetched a changed page or used newer rules, so it is not set aside.
        if article.current_check_id == repair.base_id and check.evidence_digest == evidence_digest(article):
            queue.cancel(article.checks.all())
            standing.adopt(article, check)
        else:
            standing.queue_check(article, user, "Fixes were accepted")
        return check.revision


def reject_repair(user: User, repair: Repair) -> None:
    with working_on(user, repair.article) as article:
        _decide(repair, Repair.Decision.REJECTED)
        standing.record(user, "repair_rejected", "Rejected the proposed fixes.", article=article)


def _decide(repair: Repair, decision: Repair.Decision) -> Repair:
    repair = Repair.objects.get(pk=repair.pk)
    if repair.status != Job.Status.DONE or repair.proposal_id is None:
        raise Refused("There is no proposal to decide on.")
    if repair.decision:
        raise Conflict(f"These fixes were already {repair.decision}.")
    repair.decision = decision
    repair.save(update_fields=["decision"])
    return repair


def _change(user: User, entry: Entry, fix: Fix, note: str) -> Revision:
    article = Article.objects.get(pk=entry.in_check.article_id)
    require_access(user, article)
    current = article.revision
    assert current is not None
    if current.pk != entry.in_check.revision_id:
        fix = _moved(fix, entry.in_check.revision.draft, current.draft)
    with refusing_bad_input():
        text = replace(current.draft, [tidy_cut(current.draft, fix)])
    return revise(user, article, text, base=current.number, note=note)


def _moved(fix: Fix, old: Draft, new: Draft) -> Fix:
    """The same fix in a later revision, provided nobody has touched its sentence."""
    span = whole_sentences(old, fix.span)
    words = span.of(old.text)
    before, after = (
        [s.span.start for s in draft.sentences if draft.text.startswith(words, s.span.start)]
        for draft in (old, new)
    )
    if len(before) != len(after) or span.start not in before:
        raise Conflict("This sentence has changed since it was checked. Wait for the new check.")
    shift = after[before.index(span.start)] - span.start
    return Fix(Span(fix.span.start + shift, fix.span.end + shift), fix.replacement)
