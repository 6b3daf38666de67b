"""A ledger, for a person to read."""

from newsroom.terminal.output import BOLD, DIM, GREEN, RED, YELLOW, counted, say
from newsroom.terminal.reading import show_gaps
from verification.draft.model import Draft
from verification.evidence import Evidence, Outcome
from verification.files import Checked
from verification.ledger import Entry, Severity, Verdict
from verification.terms import stated_terms

_STYLES = {Severity.BLOCKING: RED, Severity.MINOR: YELLOW, Severity.NONE: GREEN}
_EXCERPTS_SHOWN = 2


def embargoes(evidence: Evidence) -> list[tuple[str, str]]:
    stated = ((document.name, stated_terms(document).embargo) for document in evidence.documents)
    return [(name, embargo) for name, embargo in stated if embargo]


def show_ledger(checked: Checked, article: str, *, everything: bool) -> None:
    """Problems first and the verdict last, where the eye lands when the command ends."""
    ledger = checked.ledger
    minor = [entry for entry in ledger.entries if entry.severity is Severity.MINOR]
    confirmed = [entry for entry in ledger.entries if entry.verdict is Verdict.CONFIRMED]
    for entry in [*ledger.blockers, *minor, *(confirmed if everything else ())]:
        _show_entry(entry, checked.draft, article)
    show_gaps(ledger.gaps)
    unread = [page for page in checked.evidence.pages if page.outcome is not Outcome.WHOLE]
    withheld = [document.name for document in checked.evidence.documents if document.off_the_record]
    _show_list("Links not read in full", [f"{page.url}: {page.detail}" for page in unread])
    _show_list("Off the record, so not used as evidence", withheld)
    _show_list("Embargoes to observe", [f"{name}: {words}" for name, words in embargoes(checked.evidence)])

    counts = f"{len(ledger.blockers)} blocking, {len(minor)} worth a look, {len(confirmed)} confirmed"
    say(f"{ledger.status.upper()}: {counts}", RED if ledger.blockers else GREEN)
    spent = f", ${ledger.usage.cost:.3f}" if ledger.usage.requests else ""
    say(
        f"Searched {counted(len(ledger.searched), 'document')} with the {ledger.judge} judge "
        f"and the {ledger.policy} policy ({sum(ledger.seconds.values()):.1f} s{spent}).",
        DIM,
    )


def _show_entry(entry: Entry, draft: Draft, article: str) -> None:
    line = draft.source.count("\n", 0, entry.start) + 1
    where = article if article.lower().endswith(".docx") else f"{article}:{line}"
    verdict = entry.verdict.replace("_", " ")
    aside = ", worth a look" if entry.severity is Severity.MINOR else ""
    say(f"{where}: {verdict}{aside} ({entry.decided_by})", _STYLES[entry.severity])
    say(entry.text, BOLD, indent=2)
    say(entry.reason, indent=2)
    if entry.working:
        say(f"Working: {entry.working}", indent=2)
    for excerpt in entry.evidence[:_EXCERPTS_SHOWN]:
        label = "Nearest passage" if entry.nothing_found else "Source"
        say(f"{label}: {', '.join(filter(None, (excerpt.document, excerpt.place)))}", DIM, indent=2)
        say(excerpt.text, indent=4)
    if entry.fix:
        old, new = entry.fix.span.of(draft.text), entry.fix.replacement
        say(f"Suggested fix: {old} → {new}" if new else f"Suggested fix: cut {old}", GREEN, indent=2)
    say()


def _show_list(heading: str, lines: list[str]) -> None:
    if lines:
        say(heading, YELLOW)
        for line in lines:
            say(line, indent=2)
        say()
