"""A bracketed insertion is judged as paraphrase, once it has passed these rules."""

import regex

from verification.passages.corpus import Corpus
from verification.rules.names import lexicon
from verification.rules.quotations.omissions import negation_in
from verification.words import FUNCTION_WORDS, content_stems, find_words

LONGEST_REPLACED = 8  # words
_LONGEST_INSERTED = 12  # words
_SAYS_MORE = regex.compile(r"\s*(?:and|but|because|so)\s")
_EDITORIAL = regex.compile(r"(?i)[\[(]\s*(?:sic|expletive|inaudible|laughs?|laughter|emphasis added)\s*[\])]")
_POINTING = frozenset(
    content_stems("today tomorrow yesterday tonight next last week year month one thing stuff guy folk lot")
)
_REFERRING = regex.compile(r"(?:[Tt]he|[Tt]h(?:is|at|ese|ose)|[Oo]ur|[Mm]y|[Tt]heir|[Hh]is|[Hh]er|[Yy]our)\b")
_NEGATING_PREFIX = regex.compile(r"(?i)\[(?:un|in|im|il|ir|non|dis|anti)-?\]|\[(?:less|n['’]t)\]")
_NUMBER_WORD = regex.compile(
    r"two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|(?:dozen|hundred|thousand|[mb]illion)s?|half"
)
_CONDITIONAL = regex.compile(r"(?i)\b(?:if|unless|only|except)\b")


def fault_in_bracket(written: str, replaced: str, corpus: Corpus, *, at_edge: bool = False) -> str:
    """Why an insertion is not allowed. At an edge, `replaced` is all that was clipped from the clause."""
    if _EDITORIAL.fullmatch(written):
        return ""
    inserted = regex.sub(r"[\[\]()]", "", written)
    if _NEGATING_PREFIX.search(written) or (negation_in(inserted) and not negation_in(replaced)):
        return "adds a negation"
    if _CONDITIONAL.search(inserted) and not _CONDITIONAL.search(replaced):
        return "adds a condition"
    goes_on = _SAYS_MORE.match(inserted) and not content_stems(replaced) and len(content_stems(inserted)) > 1
    if goes_on or len(inserted.split()) > _LONGEST_INSERTED:
        return "puts words in the speaker's mouth"
    for word in find_words(inserted):
        spelt = inserted[word.start : word.end]
        specific = spelt[0].isupper() or spelt[0].isdigit() or bool(_NUMBER_WORD.fullmatch(spelt))
        if specific and word.form not in lexicon.CALENDAR and not _in_evidence(word.form, corpus):
            return f"adds “{spelt}”, which is in none of the sources"
    lost = [
        word
        for word in regex.findall(r"\b\p{Ll}[\p{L}'’]*|\d[\d,.]*", replaced)
        if word.partition("'")[0].partition("’")[0] not in FUNCTION_WORDS
        and not set(content_stems(word)) <= _POINTING | set(content_stems(inserted))
    ]
    # One name for a thing may stand for another; a verb or an adjective may not be traded.
    renames = bool(_REFERRING.match(replaced.strip())) and len(lost) < 3 and not regex.search(r"\d", replaced)
    a_clause = regex.match(r"(?i)(?:I|we|he|she|they|it)\s+\w", inserted)
    if lost and content_stems(inserted) and (a_clause if at_edge else not renames):
        return f"stands in for “{' '.join(replaced.split())}”"
    return ""


def _in_evidence(form: str, corpus: Corpus) -> bool:
    spellings = [content_stems(form), content_stems(lexicon.key_of(form))]
    return any(all(corpus.with_stem(stem) for stem in stems) for stems in spellings)
