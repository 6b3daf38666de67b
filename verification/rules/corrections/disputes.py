"""Two sources give different values in nearly the same words, and neither knows of the other's."""

from verification.rules.corrections.changes import History
from verification.rules.corrections.likeness import Value, prints, same_claim
from verification.rules.values.codes import Code
from verification.rules.values.errata import disowning, is_correction
from verification.rules.values.mention import Mention


def find_dispute(history: History) -> tuple[Value, Value] | None:
    """The value that the draft picked, and the one that it leaves out."""
    survey, printed = history.survey, history.printed
    ours = survey.closest(printed, history.matches)
    if not ours or history.tie(ours) < 1 or ours.scan.is_row or isinstance(printed.mention, Code):
        return None
    needed = max(1.0, 0.6 * history.tie(ours))
    for theirs in history.pool:
        if theirs.document is ours.document or theirs.scan.is_row or not ours.mention.rivals(theirs.mention):
            continue
        is_same_claim = (
            survey.may_oppose(theirs) and history.tie(theirs) >= needed and same_claim(ours, theirs)
        )
        if is_same_claim and not _is_explained(history, ours, theirs):
            return ours, theirs
    return None


def _is_explained(history: History, ours: Value, theirs: Value) -> bool:
    survey, one, other = history.survey, ours.document, theirs.document
    is_rounding = prints(ours.mention, theirs.mention) or prints(theirs.mention, ours.mention)
    knows_of_other = any(match.document is other for match in history.matches) or any(
        stated.document is one and stated.mention.same_as(theirs.mention) for stated in history.pool
    )
    cues = survey.corpus.around(ours.passage, 4, 2)
    is_corrected = disowning(ours) or disowning(theirs) or any(is_correction(p.statement) for p in cues)
    is_senders_last_word = one.sender == other.sender and one.date and other.date and not theirs.follows(ours)
    is_printed = any(prints(value.mention, theirs.mention) for value in survey.printed(Mention))
    return bool(is_rounding or knows_of_other or is_corrected or is_senders_last_word or is_printed)
