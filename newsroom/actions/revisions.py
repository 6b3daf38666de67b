"""Making revisions, and telling a fix from a rewrite."""

from difflib import SequenceMatcher

from django.db.models import Max

from newsroom.actions.base import as_text, refusing_bad_input
from newsroom.errors import Refused
from newsroom.models import Article, Repair, Revision, User
from verification.draft.model import Draft, Format
from verification.ledger import Severity

_HEADLINE_LENGTH = 200


def parse(text: str, format: str) -> Draft:
    from verification.draft import parse_draft

    if format not in list(Format):
        raise Refused(f"A draft's format is one of: {', '.join(Format)}.")
    with refusing_bad_input():
        draft = parse_draft(as_text(text, "The draft"), Format(format))
    if not draft.sentences:
        raise Refused("The draft has no text to check.")
    return draft


def add_revision(
    article: Article, user: User, draft: Draft, *, drafter: str, note: str = "", repair: Repair | None = None
) -> Revision:
    revision = Revision.objects.create(
        article=article,
        number=article.revisions.aggregate(last=Max("number", default=0))["last"] + 1,
        text=draft.source,
        format=draft.format,
        created_by=user,
        drafter=as_text(drafter, "The drafter's name"),
        note=as_text(note, "The note"),
        repair=repair,
    )
    revision.draft = draft
    return revision


def make_current(article: Article, revision: Revision, user: User) -> None:
    draft = revision.draft
    article.revision = revision
    article.headline = " ".join(draft.blocks[0].span.of(draft.text).split())[:_HEADLINE_LENGTH]
    note_reporters_answer(article, user)


def note_reporters_answer(article: Article, user: User) -> None:
    """A returned article goes back to the editors' queue when its reporter changes it."""
    if article.returned_at and user.pk in (article.author_id, article.holder_id):
        article.returned_at = article.holder = None


def only_fixes(article: Article, old: Draft, new: Draft) -> bool:
    """Does `new` differ only in sentences that the last check flagged? That makes nobody an author."""
    if article.last_check is None:
        return False
    checked = article.last_check.revision.draft
    spans = [entry.record.span for entry in article.last_check.entries.exclude(severity=Severity.NONE)]
    flagged = {s.text for s in checked.sentences if any(span.overlaps(s.span) for span in spans)}
    # Against the checked text too, for a second go at a sentence before the first has been checked.
    return any(_changes_only(flagged, base, new) for base in (old, checked))


def _changes_only(flagged: set[str], old: Draft, new: Draft) -> bool:
    before, after = ([sentence.text for sentence in draft.sentences] for draft in (old, new))
    return all(
        # One flagged sentence may become two, but not a new passage.
        start < end and flagged.issuperset(before[start:end]) and new_end - new_start <= 2 * (end - start)
        for change, start, end, new_start, new_end in SequenceMatcher(
            None, before, after, False
        ).get_opcodes()
        if change != "equal"
    )
