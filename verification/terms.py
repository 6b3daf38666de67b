"""What a source says of its own terms: off the record, on background, or under embargo."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import regex

from verification.evidence import Document, Origin, PlaceKind
from verification.sentences import split_sentences

_CONFIDENCE = regex.compile(
    r"""(?ix)\b(?:
        off[\s-]+(?:the[\s-]+)?record\b(?![\s-]+(?:books?|high|low|pace|set|of|time|number|for\s+(?:the\s+)?most))
      | (?:on\s+(?:deep\s+)?|deep\s+)background\b
        (?=\s*(?:$|[^\w\s-]|-\s|only|and\b|but\b|please|for\b|not\b|so\b|i\b|we\b|the\b|here|if\b|unless|basis))
      | background\s+only\b
      | not\s+for\s+(?:attribution|publication|quotation|print)\b
        (?!\s+(?:or\s+\w+\s+)?(?:until|before|prior|in\b))
      | (?:do\s+not|don['’]t)\s+quote\s+me\b(?!\s+as\b)
      | (?:this|that|it|following)(?:\s+is|['’]s)\s+not\s+on\s+the\s+record\b
    )"""
)
# The term is denied, offered, or reported of someone else, rather than imposed.
_NOT_IMPOSED = regex.compile(
    r"""(?ix)(?:
        (?:\b(?:not|never|no\s+longer|no\s+need\s+to)|n['’]t)\s+(?:(?:be|being|go|speak|talk|considered|meant|to|\w+ing)\s+){0,3}
      | \b(?:nothing|none|no\s+part)\b[^,;:]*
      | \b(?:happy|glad|available|willing|able|can|could|would|prefer|want|like)\s+(?:also\s+)?(?:to\s+)?
        (?:talk|speak|chat|discuss|brief|go|meet|call)\b[^,;:]*
      | \b(?:spoke|said|told\s+\w+|declined\s+to\s+\w+|official\w*,?\s+speaking
          |went|let['’]s\s+go|we['’]ll\s+go
          |discussion(?:\s+(?:was\s+)?held)?|information|details|depending|depends|based|focus\w*|an)\s+
      | \b(?:shave|knock|cut|trim|took|take|strike|struck|seconds?|minutes?|points?|percent)\w*\s+
        (?:\w+\s+){0,2}
      | \b(?:whether|anything|if\s+you\s+(?:need|want))\b[^,;:]*
      | \bor\s+
    )$"""
)
_EMBARGO = regex.compile(
    r"""(?ix)\bembargo(?:ed)?\b(?:\s*[:–—-]\s*\S|[^.\n]{0,50}?\b(?:until|till|til|through|to\s+\d|lifts|expires|ends)\b
        |\s+for\s+release)
      | \b(?:under\s+(?:strict\s+)?embargo|(?:this|release|report|following|attached)\s+is\s+embargoed)\b
      | ^\W*embargo(?:ed)?\b(?!\s+on\b)
      | (?:^\W*|\bplease\s+|\bto\s+)hold\s+(?:for\s+release|(?:this\s+|(?:the\s+)?(?:story|news)\s+)?until)\b
      | \b(?:not\s+for|do\s+not|don['’]t)\s+(?:release|publication|publish|use|broadcast|run)\b[^.\n]{0,30}?
        \b(?:until|before|prior\s+to)\b"""
)
_NO_EMBARGO = regex.compile(
    r"(?i)\b(?:no|not|never|without|trade|arms|oil|economic)\s+(?:\w+\s+){0,2}embargo"
    r"|embargo\W+(?:none|n/a|(?:(?:is|has|was|been|now)\s+)*(?:lifted|over|off))\b"
    r"|\b(?:do\s+not|don['’]t)\s+use\s+(?:the|your|any|tap)\b"
)


@dataclass(frozen=True, slots=True)
class StatedTerms:
    off_the_record: bool = False
    embargo: str = ""  # the source's own words, for a person to read the date from


def stated_terms(document: Document) -> StatedTerms:
    off_the_record, embargo = False, ""
    if not regex.search(r"(?i)record|background|not\s+for|embargo|hold\s|n['’o]t\s", document.text):
        return StatedTerms()
    for span in split_sentences(document.text):
        sentence = " ".join(span.of(document.text).split())
        if not embargo and _EMBARGO.search(sentence) and not _NO_EMBARGO.search(sentence):
            embargo = sentence[:300]
        if not off_the_record and _imposes_confidence(sentence):
            # A reporter's own "we can talk off the record", quoted in the reply, binds nobody.
            quoted = any(place.kind is PlaceKind.QUOTED_REPLY for place in document.places_at(*span))
            off_the_record = not (quoted and regex.search(r"(?i)\b(?:you|your|can|if)\b", sentence))
    return StatedTerms(off_the_record, embargo)


def _imposes_confidence(sentence: str) -> bool:
    if sentence.endswith("?") and regex.match(r"(?i)\W*(?:is|was|are|were|do|did)\b", sentence):
        return False
    return any(
        not _NOT_IMPOSED.search(sentence[max(0, term.start() - 80) : term.start()])
        for term in _CONFIDENCE.finditer(sentence)
    )


def apply_stated_terms(documents: Iterable[Document]) -> tuple[Document, ...]:
    """Take sources at their word, when there is no person to ask. Attachments share their message's terms."""
    documents = tuple(documents)
    private = {
        document.name
        for document in documents
        if document.origin in (Origin.SOURCE, Origin.AUTHOR_NOTES) and stated_terms(document).off_the_record
    }
    within = tuple(f"{name} > " for name in private)
    return tuple(
        replace(document, off_the_record=True)
        if document.name in private or document.name.startswith(within)
        else document
        for document in documents
    )
