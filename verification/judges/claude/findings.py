"""Stands between Claude's reply and the ledger: a finding counts only as far as the Desk can verify it."""

import json
from collections import defaultdict
from contextlib import suppress

import regex
from pydantic import ValidationError

from verification.judges.claude.locating import Locator
from verification.judges.claude.prompt import INSTRUCTIONS, Finding, Findings
from verification.judges.protocol import Claim, Judgment
from verification.ledger import Excerpt, Verdict
from verification.passages.corpus import Corpus
from verification.rules.figures import recompute
from verification.words import FUNCTION_WORDS, content_stems, find_words, fold, stem

_VERDICTS = {
    "supported": Verdict.CONFIRMED,
    "contradicted": Verdict.INACCURATE,
    "unsupported": Verdict.UNSUPPORTED,
    "conflicting": Verdict.CONFLICTING,
}
_TEMPLATE = fold(f"{INSTRUCTIONS} {json.dumps(Findings.model_json_schema())}")
_PLACEHOLDER = regex.compile(r"(?i)\W*(?:string|explanation|todo|placeholder)?\W*|<[^<>]*>|\{[^{}]*\}")
_FIGURE_OR_QUOTATION = regex.compile(
    r"""(?i)[\p{N}"“”«]|(?<!\w)['‘]\w|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"""
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|half|twice|(?:dozen|hundred|thousand|[mb]illion)s?)\b"
)


class Unusable(Exception):
    """Why a finding cannot be used, in words for both Claude and the editor."""


def parse_findings(text: str) -> dict[int, Finding]:
    """By position. One bad finding spoils no other; two that disagree are both dropped."""
    try:
        items = list(json.loads(text)["findings"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Unusable("Claude's reply was malformed.") from None
    given: dict[int, list[Finding]] = defaultdict(list)
    for item in items:
        with suppress(ValidationError):
            finding = Finding.model_validate(item)
            given[finding.n - 1].append(finding)
    return {at: found[0] for at, found in given.items() if len({each.verdict for each in found}) == 1}


def verified(finding: Finding, claim: Claim, corpus: Corpus, locator: Locator) -> Judgment:
    explanation = " ".join(finding.explanation.split())
    if _is_echo(explanation):
        raise Unusable("Claude repeated its instructions instead of answering.")
    if finding.verdict == "asserts_nothing":
        if _holds_a_particular(claim, corpus):
            raise Unusable("Claude said that this asserts nothing, but it holds a figure, name or quotation.")
        return Judgment(Verdict.ASSERTS_NOTHING, explanation)
    verdict = _VERDICTS[finding.verdict]
    located = [locator.locate(passage.quote, passage.document) for passage in finding.evidence]
    evidence = tuple(dict.fromkeys(excerpt for excerpts in located for excerpt in excerpts))
    if verdict is Verdict.UNSUPPORTED:
        return Judgment(verdict, explanation, evidence or tuple(p.excerpt for p in claim.passages[:1]))
    if not all(located) or len(evidence) < (2 if verdict is Verdict.CONFLICTING else 1):
        raise Unusable("The passages that Claude's answer rests on were not found in the evidence.")
    if verdict is not Verdict.CONFIRMED:
        return Judgment(verdict, explanation, evidence)
    if not _bears_on(claim, evidence, corpus):
        raise Unusable("The passage that Claude gave has nothing to do with this sentence.")
    return Judgment(verdict, explanation, evidence, _recomputed(finding.working, claim, evidence, corpus))


def _is_echo(explanation: str) -> bool:
    copied = len(explanation.split()) > 4 and fold(explanation).rstrip(".") in _TEMPLATE
    return copied or bool(_PLACEHOLDER.fullmatch(explanation))


def _holds_a_particular(claim: Claim, corpus: Corpus) -> bool:
    text = claim.sentence.text
    if claim.settled or claim.quoted or _FIGURE_OR_QUOTATION.search(text):
        return True
    words = [word for word in find_words(text) if word.form.partition("'")[0] not in FUNCTION_WORDS]
    capitalised = [word for word in words if text[word.start].isupper()]
    if len(capitalised) < len(words) and any(word.start for word in capitalised):
        return True
    # A capital that opens a sentence, or is one of many in a heading, is a name if the evidence says so.
    return any(
        regex.search(rf"[\p{{L}},] {regex.escape(text[word.start : word.end])}\b", passage.text)
        for word in capitalised
        for passage in corpus.with_stem(stem(word.form))
    )


def _bears_on(claim: Claim, evidence: tuple[Excerpt, ...], corpus: Corpus) -> bool:
    """A low bar that any paraphrase clears: the passage, or one beside it, shares a word with the claim."""
    cited = {passage for excerpt in evidence for passage in corpus.passages_in(excerpt)}
    settled = {
        p for found in claim.settled for excerpt in found.evidence for p in corpus.passages_in(excerpt)
    }
    stems = set(content_stems(f"{claim.context} {claim.sentence.text}"))
    near = (other for passage in cited for other in corpus.around(passage))
    says_something = any(content_stems(excerpt.text) for excerpt in evidence)
    return says_something and (bool(cited & settled) or any(stems & passage.stems for passage in near))


def _recomputed(working: str, claim: Claim, evidence: tuple[Excerpt, ...], corpus: Corpus) -> str:
    steps = [step.strip() for step in working.split(";") if step.strip()]
    # A row's units are in its headings, which the passage's statement has and the excerpt lacks.
    texts = [excerpt.text for excerpt in evidence]
    texts += [p.statement for excerpt in evidence for p in corpus.passages_in(excerpt) if p.row]
    if not all(recompute(step, texts, claim.sentence.text) for step in steps):
        raise Unusable("Claude's arithmetic does not give the sentence's figure from the passages it cited.")
    return "; ".join(steps)
