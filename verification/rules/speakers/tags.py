"""Attributions in narrated prose: "she said", "said Ann Lee", "according to the union"."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, starmap

import regex

from verification.draft.model import Quotation
from verification.ledger import Span
from verification.rules.names.lexicon import SAYING
from verification.rules.speakers.people import Speaker, people_in, read_speaker
from verification.sentences import split_sentences

_SAYING = f"""{" ".join(sorted(SAYING - {"saying", "estimated"}))} argue warns recalls acknowledges
    cautioned continued concluded insisted insists admitted admits conceded declared remarked
    commented responded emphasized stressed claimed claims claim contended contends alleged alleges asserted
    asserts maintains joked quipped promised vowed pledged predicted suggested tweeted posted shouted
    advised opined complained observed reiterated countered answered exclaimed lamented boasted boasts
    reads"""
_LABELLING = """called calls described describes termed labeled labelled praised praises dismissed denounced
    blasted slammed hailed characterized deemed branded criticized accused accuses urged urges thanked
    credited likened touted touts cited believes believed thinks expects hopes worries fears estimates
    estimated blamed blames doubts"""
# ", a state audit shows." These attribute only when they close a sentence.
_SHOWING = r"(?<=,\s(?:[\w'’-]+\s){1,5})(?:shows?|showed|found|indicates?|reported)(?=\.?$)"
_VERB = regex.compile(
    rf"\b(?:(?<saying>{'|'.join(_SAYING.split())}|put it|(?:report|confirm)(?:s|ed)(?=\sthat\b))"
    rf"|(?<labelling>{'|'.join(_LABELLING.split())}|{_SHOWING})"
    r"|(?<source>[Aa]ccording\s+to|[Ii]n\s+the\s+words\s+of))(?:\b|(?<=said|says)(?=\p{Lu}))"
)
# After these a word such as "claims" or "added" is a noun or a participle.
_NOT_A_SUBJECT = regex.compile(
    r"(?i)(?:\b(?:the|an?|its|his|her|their|our|of|for|to|in|with|is|are|was|were|be|been|being|not|never|can|will|would"
    r"|as|no|these|those|that|this|many|most|some|more|such|\d+)\s+|-|['’]s\s+)$"
)
_AUXILIARIES = regex.compile(
    r"(?:\s+(?:also|even|still|again|now|first|often|later|then|has|had|have|once|further|today|yesterday|(?:on\s+)?(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
    r"|(?<=\s)\p{Ll}{4,}ly"
    r"(?<!family|assembly)|(?:is|was) quoted))*\s*$"
)
_OPENING_PHRASE = regex.compile(
    r"\s*(?:In|On|At|As|After|Before|During|When|While|If|For|With|Asked|Speaking|However|Meanwhile|Still|Last"
    r"|Earlier|Later|Today|Yesterday|Although|Though|Because|Since|Despite|Under|By|\p{Lu}\p{Ll}+ing)\b"
)
_CLAUSE_JOINT = regex.compile(
    r"(?r)(?:[;:—]|\s[-–]\s|^\s*and\s|(?<=,\s)and\s|\b(?i:but|while|when|though|because|what|as|that|which)\s)"
)
_PHRASE_END = regex.compile(
    r"[\x01;:—]|\.\s*$|,?\s(?:adding|saying|who|which|that|while|when|after|during|referring|about"
    r"|in\s+an?)\s"
)
_ALSO_NOUNS = frozenset(
    {"calls", "claims", "claim", "notes", "states", "hopes", "fears", "worries", "estimates"}
)
_APPOSED_ROLE = regex.compile(
    r"(?:The|Its|Their|One|An?) (?:[\w'’]+ ){0,2}\w*(?:[eo]r|ist|[ae]nt|man|lord|chair), "
)
_BARE_TAG = regex.compile(
    r"(?:\p{Lu}[\w.'’-]* ){1,5}(?:said|asked|wrote|shouted|added)"
    r"(?: (?:in|at|on|by|\w+day)\b[^,\x01]{0,40})?\."
)
_NAMED_LAST = regex.compile(
    r"\s+(?:(?:his|her|their|its|the|an?)\s(?:[\w'’-]+\s){0,4}[\w'’-]+,\s|(?:(?:his|her|their)\s)\p{Ll}+\s)?"
    r"(?:\p{Lu}[^\s,]*\s*){1,6}(?:,[^\x01]{0,90})?\.?"
)
_FINITE = regex.compile(r"\b(?:is|are|was|were|will|would|has|have)\b")
# A reporter's notes go on from a quotation with no capital and no subject.
_JOTTED = regex.compile(
    r"(?<=(?:\b\p{Ll}{2,}|\d)\.[\"”])\s+(?=\p{Ll})"
    r"(?!(?:s?he|they|the \w+) sa(?:id|ys)|(?:said|says) (?:\p{Lu}\S*+\s?){1,6}(?<=[,.]\s?))"
)
_QUOTED = "\x01"
_LONGEST_PHRASE = 220


@dataclass(frozen=True, slots=True)
class Tag:
    speaker: Speaker
    verb: Span
    saying: bool  # "said", as against "called it" or "according to"


class Paragraph:
    """A paragraph of narration. Its spans are offsets into the whole text."""

    def __init__(self, text: str, span: Span, quotations: Sequence[Quotation]) -> None:
        self.text = text
        self.span = span
        self.quotations = quotations

    @cached_property
    def narration(self) -> str:
        """The paragraph with its quotations, marks included, masked."""
        characters = list(self.span.of(self.text))
        for quotation in self.quotations:
            start, end = (offset - self.span.start for offset in quotation.span)
            while start and characters[start - 1] in "\"“„«‘'`":
                start -= 1
            while end < len(characters) and characters[end] in "\"”»’'":
                end += 1
            characters[start:end] = _QUOTED * (end - start)
        return "".join(characters)

    def narration_of(self, start: int, end: int) -> str:
        return self.narration[max(0, start - self.span.start) : max(0, end - self.span.start)]

    @cached_property
    def sentences(self) -> list[Span]:
        """A quotation of several sentences counts as part of one."""
        merged: list[Span] = []
        for span in split_sentences(self.text, *self.span):
            if merged and (self.narration_of(span.start - 1, span.start) == _QUOTED or self._only_tags(span)):
                span = Span(merged.pop().start, span.end)
            merged.append(span)
        cuts = [jotted.end() + self.span.start for jotted in _JOTTED.finditer(self.span.of(self.text))]
        return [part for span in merged for part in _cut(span, cuts)]

    def _only_tags(self, span: Span) -> bool:
        """Whether this is the "Lee asked." after a quotation that ends in a question mark."""
        exclaimed = regex.search(r"[?!][\"”’']\s+$", self.text[max(0, span.start - 5) : span.start])
        return bool(exclaimed and _BARE_TAG.fullmatch(self.narration_of(*span)))

    def sentence_at(self, offset: int) -> Span:
        return self.sentences[max(0, bisect_right(self.sentences, offset, key=lambda span: span.start) - 1)]

    def tags_in(self, sentence: Span) -> list[Tag]:
        if sentence not in self._tags:
            self._tags[sentence] = [
                Tag(
                    _moved(speaker, sentence.start),
                    _shifted(Span(*verb.span()), sentence.start),
                    bool(verb["saying"]),
                )
                for speaker, verb in _attributions(self.narration_of(*sentence))
            ]
        return self._tags[sentence]

    @cached_property
    def _tags(self) -> dict[Span, list[Tag]]:
        return {}

    def people(self, span: Span) -> list[Speaker]:
        words = self.narration_of(*span)
        return [_moved(person, span.start) for person in people_in(words, 0, len(words))]

    def subject(self, sentence: Span) -> Speaker | None:
        """The person, or the "he" or "she", that a sentence opens with."""
        words = self.narration_of(*sentence)
        if pronoun := regex.match(r"(?:But |And )?(She|He|she|he)\b", words):
            return _moved(Speaker(Span(*pronoun.span(1)), pronoun[1]), sentence.start)
        person = next(people_in(words, 0, len(words)), None)
        if not person:
            return None
        lead = words[: person.span.start]
        if _APPOSED_ROLE.fullmatch(lead) and len(person.name) > 1:
            person = replace(person, titled=True)
        elif regex.search(r"\b\p{Ll}{4,}|\x01|^(?:The|An?|In|On|At) ", lead):
            return None
        return _moved(person, sentence.start)


def _cut(sentence: Span, cuts: list[int]) -> Iterator[Span]:
    inside = cuts[bisect_right(cuts, sentence.start) : bisect_left(cuts, sentence.end)]
    return starmap(Span, pairwise([sentence.start, *inside, sentence.end]))


def _shifted(span: Span, offset: int) -> Span:
    return Span(span.start + offset, span.end + offset)


def _moved(speaker: Speaker, offset: int) -> Speaker:
    return replace(speaker, span=_shifted(speaker.span, offset))


def _attributions(sentence: str) -> Iterator[tuple[Speaker, regex.Match[str]]]:
    for verb in _VERB.finditer(sentence):
        start = max(0, verb.start() - _LONGEST_PHRASE)
        before = sentence[start : verb.start()]
        if verb["source"] or (verb["saying"] and _is_inverted(before, verb[0], sentence[verb.end() :])):
            speaker = _following(sentence, verb.end())
        elif _NOT_A_SUBJECT.search(before[-12:]) or (verb["labelling"] and _names_a_thing(sentence, verb)):
            continue
        else:
            speaker = _preceding(sentence, start, verb.start())
            if speaker and verb[0] in _ALSO_NOUNS and not _takes_a_clause(speaker, sentence, verb):
                continue
        if speaker:
            yield speaker, verb


def _is_inverted(before: str, verb: str, after: str) -> bool:
    """Whether the speaker follows the verb. In "Lee, the chair, said ..." a comma only ends an apposition."""
    if regex.search(r"\x01[,\s—–-]*$", before):
        return True
    if verb not in ("said", "says", "Said", "wrote") or not before.rstrip().endswith(","):
        return False
    phrase = regex.split(r",\s+who(?:se)?\s", after)[0]
    return bool(_NAMED_LAST.fullmatch(phrase) or before.count(", ") == 1) and not _FINITE.search(phrase)


def _takes_a_clause(speaker: Speaker, sentence: str, verb: regex.Match[str]) -> bool:
    follows = regex.match(
        r"[,:]?\s+(?:\x01|(?:that|the|it|its|they|he|she|an?|to)\b)", sentence[verb.end() :]
    )
    return bool(speaker.name or speaker.pronoun or follows)


def _names_a_thing(sentence: str, verb: regex.Match[str]) -> bool:
    """ "A show called 'Tides'" quotes nobody; "what she called 'a mess'" does."""
    return (
        verb[0] in ("called", "termed", "labeled", "labelled", "branded")
        and sentence[verb.end() :].lstrip().startswith(_QUOTED)
        and not regex.search(r"\b(?:what|he|she|they)\b", sentence[: verb.start()][-60:])
    )


def _following(sentence: str, start: int) -> Speaker | None:
    limit = min(len(sentence), start + _LONGEST_PHRASE)
    end = _PHRASE_END.search(sentence, start, limit)
    return read_speaker(sentence, start, end.start() if end else limit)


def _preceding(sentence: str, start: int, end: int) -> Speaker | None:
    auxiliaries = _AUXILIARIES.search(sentence, start, end)
    end = auxiliaries.start() if auxiliaries else end
    quoted = sentence.rfind(_QUOTED, start, end)
    if quoted >= 0 and not regex.fullmatch(r"[\s,]*(?:and|but|then|who)?", sentence[quoted + 1 : end]):
        start = quoted + 1
    parts = [
        Span(*part.span())
        for part in regex.compile(r"(?:[^,(]|\([^()]*\))+|(?<=,)$").finditer(sentence, start, end)
    ]
    if not parts:
        return None
    last = parts[-1].of(sentence).strip()
    if last and not regex.search(r"(?:^|\s)(?:and|but|who|then)$|^who\s", last):
        joint = _CLAUSE_JOINT.search(sentence, *parts[-1])
        start = joint.end() if joint else parts[-1].start
        if pronoun := regex.search(r"(?i)\b(?:s?he|they)$", sentence[:end]):
            start = pronoun.start()
        if regex.match(r"\s*with(?:out)?\s", sentence[start:end]):
            return None  # "with the cost added"
        return read_speaker(sentence, start, end)
    if last.endswith("who"):
        return None  # of whoever was named last, who may not be the sentence's subject
    # The subject stands before an apposition, or before an earlier verb.
    for part in parts:
        if not _OPENING_PHRASE.match(sentence, *part):
            return read_speaker(sentence, part.start, end)
    return None
