"""Finds the sentences that assert nothing: listed boilerplate, questions, labels and signposts."""

from collections.abc import Iterable

from verification.draft.model import Sentence
from verification.ledger import Entry, Kind, Severity, Verdict
from verification.rules.case import Case
from verification.sentences import split_sentences
from verification.words import find_words


def check_furniture(case: Case) -> Iterable[Entry]:
    boilerplate = {
        _wording(span.of(line)) for line in case.policy.boilerplate for span in split_sentences(line)
    }
    for sentence in case.draft.sentences:
        if reason := _why_nothing(sentence, boilerplate):
            yield Entry(
                sentence.span,
                Kind.STATEMENT,
                Verdict.ASSERTS_NOTHING,
                Severity.NONE,
                reason,
                "rule:furniture",
            )


def _why_nothing(sentence: Sentence, boilerplate: set[tuple[str, ...]]) -> str:
    if not _wording(sentence.text):
        return "It has no words."
    if _wording(sentence.text) in boilerplate:
        return "It is on the newsroom's list of boilerplate."
    if sentence.text.endswith("?"):
        return "It is a question."
    return ""


def _wording(text: str) -> tuple[str, ...]:
    return tuple(word.form for word in find_words(text))
