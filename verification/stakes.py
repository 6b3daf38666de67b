"""Words that raise the stakes of a claim, and claims that are never let through on a borderline score."""

from typing import TYPE_CHECKING

import regex

from verification.ledger import Span
from verification.passages.corpus import Corpus
from verification.words import FUNCTION_WORDS, find_words, stem

if TYPE_CHECKING:
    from verification.judges.protocol import Claim


def _any(choices: str) -> regex.Pattern[str]:
    return regex.compile(r"(?i)\b(?:" + regex.sub(r"\n *", "", choices) + r")\b")


CAUSE = _any(
    r"""because|due to|owing to|thanks to|as a result|result(?:s|ed|ing) (?:in|from)|caus(?:e[sd]?|ing)
    |blam(?:e[sd]?|ing)|attribut\w+|prompt(?:s|ed|ing)|spark(?:s|ed|ing)|trigger\w*|le(?:d|ads?|ading) to
    |driven by|in response to|stem(?:s|med|ming) from|citing|amid|forc(?:ed|ing)|(?<=, )since|following an?
    |in the wake of|fueled by|spurred|died (?:of|from)"""
)
ALLEGATION = _any(
    r"""alleg\w+|accus\w+|charged|charges of|indict\w+|convict\w+|guilty|arrest\w*|sued|fraud\w*|stole\w*
    |theft|embezzl\w+|brib\w+|corrupt\w*|lied|illegal\w*|unlawful\w*|violat\w+|assault\w*|abus\w+|murder\w*
    |misconduct|negligen\w+|harass\w+|discriminat\w+|cover(?:ed)?[ -]up"""
)
TENTATIVE = _any(
    r"""(?-i:may)|might|could|would|if|propos\w+|plan(?:s|ned|ning)|hop(?:es?|ing)|consider\w*|alleg\w+
    |expect\w*|recommend\w*|request\w*|seek\w*|appl(?:y|ied)|pending|possibl[ey]|likely|tentativ\w+|intend\w*
    |subject to|aim(?:s|ing)|wants?|suspect\w*|accused|charg(?:ed|ing)|preliminary|draft"""
)
DONE = _any(
    r"""approve[ds]|adopt(?:ed|s)|passe[ds]|voted|decide[ds]|won|wins|receive[ds]|secure[ds]|awarded|convicted
    |confirm(?:ed|s)|complete[ds]|finishe[ds]|sign(?:ed|s)|filed|begun|began|started|opened|agree[ds]|prove[dns]
    |ordered|banned|final"""
)
ATTRIBUTION = _any(
    r"""according to|said|says?|told|wrote|announced|claim(?:s|ed)|argue[sd]|warn(?:s|ed)|admit(?:s|ted)
    |acknowledge[sd]|den(?:ies|ied)|confirm(?:s|ed)|report(?:s|ed)|testified|added|noted|stated"""
)


def may_pass_in_doubt(claim: "Claim", corpus: Corpus) -> bool:
    text = claim.sentence.text
    return not any(kind.search(text) for kind in (CAUSE, ALLEGATION, ATTRIBUTION)) and not unaccounted(
        claim, corpus
    )


def unaccounted(claim: "Claim", corpus: Corpus) -> list[str]:
    """The figures, dates and names that no rule has settled and no source holds."""
    text, start = claim.sentence.text, claim.sentence.span.start
    known = [settled.span for settled in (*claim.settled, *claim.quoted)]
    words = find_words(text)
    # In a title-case headline a capital marks no name.
    capitals_tell = any(text[word.start].islower() and word.form not in FUNCTION_WORDS for word in words)
    return [
        text[word.start : word.end]
        for word in words
        if (word.form[0].isdigit() or (capitals_tell and word is not words[0] and text[word.start].isupper()))
        and word.form not in FUNCTION_WORDS
        and not any(span.overlaps(Span(start + word.start, start + word.end)) for span in known)
        and not corpus.with_stem(stem(word.form))
    ]
