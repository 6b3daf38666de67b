"""Finds the sentences that assert nothing: boilerplate, bylines, questions, labels and signposts."""

from collections import Counter
from collections.abc import Iterable

import regex

from verification.draft.model import BlockKind, Sentence
from verification.ledger import Entry, Kind, Severity, Span, Verdict
from verification.rules.case import Case
from verification.sentences import split_sentences
from verification.words import content_stems, find_words

# Words that steer a reader through an article and say nothing of its subject.
_SIGNPOSTS = frozenset(
    content_stems(
        """ahead answer background basics big bottom brief calendar catch change closer come context cost
        detail else expect explain fact far follow get glance go guide happen help here's highlight
        involve key know known learn line list look matter mean need new news next note number option
        picture plan point question reaction read really right rundown say see stand step story take
        takeaway thing timeline unknown up update watch week week's weekend what's who's work worth"""
    )
)
_OPENING = r"(?i)(?:(?:so|and|but),? )?"
_ASKS = regex.compile(rf"{_OPENING}(?:what|who|where|when|why|how|if you)\b")
_PRESUPPOSES = regex.compile(rf"{_OPENING}(?:why|(?:how|when|where)(?: \w+)? (?:did|was|were|ha[sd]))\b")
_POINTS_AHEAD = regex.compile(r"(?i)(?:here(?:['’]s| is| are)|below (?:is|are)|read on|let['’]s)\b")
_RUN_IN = regex.compile(r"(?:The|Why|What|How)(?:['’]s)?(?: \p{L}+){1,2}\.")
_TELLS = regex.compile(r"(?i)\d|\w\wed\b|\b(?:not?|will|is|are|to)\b")
_PERSON = r"\p{Lu}[\w.'’-]*(?: (?:\p{Lu}[\w.'’-]*|de|van|von|la)){1,3}"
_CREDIT = regex.compile(
    rf"\(?(?:By|(?:Story|Photos?|Photograph|Illustration|Credit)(?: by|:)) {_PERSON}(?: and {_PERSON})?"
    r"(?:(?:,| ?[|/]) ?(?i:(?:staff |senior |contributing )?"
    r"(?:writer|reporter|editor|photographer|staff)))?\.?\)?"
)
_PLUG = regex.compile(
    r"(?i)(?:please )?(?:subscribe|sign up|follow|support|share)(?: to| for)? "
    r"(?:us|our|this (?:story|article))(?: \p{L}+){0,4}[.!]?"
)


def check_furniture(case: Case) -> Iterable[Entry]:
    uses = Counter(content_stems(case.draft.text))
    for sentence in case.draft.sentences:
        if reason := _why_house_line(case, sentence) or _why_signpost(case, sentence, uses):
            yield Entry(
                sentence.span,
                Kind.STATEMENT,
                Verdict.ASSERTS_NOTHING,
                Severity.NONE,
                reason,
                "rule:furniture",
            )


def house_lines(case: Case) -> list[Span]:
    """The newsroom's own words about itself, whose names and numbers no source can hold."""
    return [sentence.span for sentence in case.draft.sentences if _why_house_line(case, sentence)]


def _why_house_line(case: Case, sentence: Sentence) -> str:
    if _wording(sentence.text) in case.shared(_boilerplate):
        return "It is on the newsroom's list of boilerplate."
    if sentence.block.kind is not BlockKind.HEADLINE and _CREDIT.fullmatch(sentence.text):
        return "It is a byline or a credit."
    return "It is an appeal to the reader." if _PLUG.fullmatch(sentence.text) else ""


def _why_signpost(case: Case, sentence: Sentence, uses: Counter[str]) -> str:
    text, length = sentence.text, len(_wording(sentence.text))
    if not length:
        return "It has no words."
    if any(quotation.span.overlaps(sentence.span) for quotation in case.draft.quotations):
        return ""
    own = Counter(stem for stem in content_stems(text) if stem not in _SIGNPOSTS)
    # A word found nowhere else brings in something new, whatever the form of the sentence.
    new = [stem for stem in own if uses[stem] == own[stem] and not case.corpus.with_stem(stem)]
    if text.endswith("?"):
        return "" if new and _PRESUPPOSES.match(text) else "It is a question."
    if _POINTS_AHEAD.match(text) and length <= 16 and len(new) <= 1 and "according to" not in text:
        return "It points the reader to what follows."
    subheading = sentence.block.kind is BlockKind.SUBHEADING
    unpunctuated = sentence.span == sentence.block.span and text[-1].isalpha()
    runs_in = not own and sentence.span.start == sentence.block.span.start and _RUN_IN.fullmatch(text)
    if (
        subheading
        or runs_in
        or text.endswith(":")
        or (unpunctuated and sentence.block.kind is BlockKind.PARAGRAPH)
    ):
        asks = length <= 9 and _ASKS.match(text) and not (new and text.lower().startswith("why"))
        names_a_topic = len(own) <= 2 and not new and not _TELLS.search(text)
        leads_in = text.endswith(":") and length <= 5 and len(own) <= 2
        if asks or not own or names_a_topic or leads_in:
            return "It is a label for what follows."
    return ""


def _boilerplate(case: Case) -> set[tuple[str, ...]]:
    return {_wording(span.of(line)) for line in case.policy.boilerplate for span in split_sentences(line)}


def _wording(text: str) -> tuple[str, ...]:
    return tuple(word.form for word in find_words(text))
