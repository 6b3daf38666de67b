"""Phone numbers, email addresses, DOIs and reference numbers must occur in the evidence exactly."""

from collections.abc import Iterable

import regex
from rapidfuzz import fuzz

from verification.ledger import Fix, Kind, Verdict
from verification.passages.corpus import Passage
from verification.rules.case import Case, Finding, Settled
from verification.rules.values.codes import Code
from verification.rules.values.sightings import Printed, excerpts
from verification.rules.values.survey import Survey, survey_of

# "HB" in a draft may be "House Bill" in a source.
_BILL_WORDS = {"h": "house", "s": "senate", "a": "assembly", "b": "bill", "f": "file", "r": "resolution"}
_BETWEEN = r"[\W_]{0,3}"


def check_identifiers(case: Case) -> Iterable[Finding]:
    survey = survey_of(case)
    for printed in survey.printed(Code):
        # A web address is the link rule's business.
        if not printed.quoted and printed.mention.kind != "web address":
            yield _decide(survey, printed)


def _decide(survey: Survey, printed: Printed[Code]) -> Finding:
    code, corpus = printed.mention, survey.corpus
    pattern = _pattern(code)
    holding: list[Passage] = [
        corpus.passage_at(document, match.start())
        for document in corpus.documents
        for match in pattern.finditer(document.text)
    ]
    if holding:
        passage = max(holding, key=lambda passage: survey.overlap(printed.sentence, passage))
        found = pattern.search(passage.statement)
        return Settled(
            printed.span,
            excerpts([passage]),
            found.group() if found and "(" not in passage.statement else code.text,
        )
    for document in corpus.documents:
        if pattern.search(document.sender) or pattern.search(document.url):
            return Settled(printed.span, working=f"The message came from {document.sender or document.url}.")
    others = [stated for stated in survey.pool(Code, printed.sentence) if code.rivals(stated.mention)]
    nearest = max(others, key=lambda stated: fuzz.ratio(code.token, stated.mention.token), default=None)
    if nearest and (
        fuzz.ratio(code.token, nearest.mention.token) >= 70 or survey.affinity(printed, nearest) >= 1
    ):
        reason = f"The source gives the {code.kind} as {nearest.mention.text}, not {code.text}."
        fix = Fix(printed.span, nearest.mention.text)
        return printed.objection(Kind.IDENTIFIER, Verdict.INACCURATE, reason, [nearest.passage], fix=fix)
    reason = f"No source gives the {code.kind} {code.text}."
    return printed.objection(Kind.IDENTIFIER, Verdict.UNSUPPORTED, reason, survey.near(printed.sentence)[:1])


def _pattern(code: Code) -> regex.Pattern[str]:
    """The same letters and digits, however they are punctuated or wrapped."""
    if code.kind in ("email address", "DOI"):
        body = r"(?:\n)?".join(map(regex.escape, code.text))
        return regex.compile(rf"(?i){body}(?<![\w.+-]{body})(?![\w-]|\.\w)")
    characters = [
        rf"{character}(?:{_BILL_WORDS[character][1:]})?"
        if code.kind == "bill number" and character in _BILL_WORDS
        else character
        for character in code.token
    ]
    if code.kind == "bill number":
        letters = sum(character.isalpha() for character in code.token.rstrip("abcdefghijklmnopqrstuvwxyz"))
        characters.insert(letters, r"(?:bill ?)?(?:no\.? ?)?0*")
    edge = r"(?:(?<!\d)|(?<=(?<!\d)1))" if code.kind == "phone number" else r"(?<![^\W_])"
    return regex.compile(rf"(?i){edge}{_BETWEEN.join(characters)}(?![^\W_])")
