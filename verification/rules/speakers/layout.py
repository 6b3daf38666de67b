"""The shape of a source: its paragraphs, and the labels, headings and lead-ins that name a speaker."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import regex

from verification.draft.marks import find_quotations
from verification.evidence import Document, PlaceKind
from verification.ledger import Span
from verification.rules.names import lexicon
from verification.rules.names.offices import office_of
from verification.rules.speakers.people import RUN, Speaker, person_in, read_speaker
from verification.rules.speakers.tags import Paragraph

FIRST_PERSON = regex.compile(r"\bI\b(?![-.])|\b(?:[Ww]e|[Mm]y|[Oo]ur|me|us)\b")
FIRST_PERSON_SINGULAR = regex.compile(r"\bI\b(?![-.])|\b(?:[Mm]y|me)\b")
NUMBERED_QUESTION = regex.compile(r"[ \t]*(?:Q\d*[.)]|\d{1,2}[a-z]?[.)]|>)[^\n]*\?[ \t]*(?=\n|$)")
ASKS = regex.compile(r"(?i)(?:Q\d*|question|reporter|interviewer|me)(?:\s*[(,].*)?")
ANSWERS = regex.compile(r"(?i)A\d*|answer")
_INITIALS = regex.compile(r"(?:\p{Lu}[.-]?){1,4}")
_LABEL = regex.compile(
    r"[ \t>*•-]*(?:[\[(]?\d[\d:.]{3,11}[\])]?\s+)?(?<who>(?:\p{Ll}+ ){0,2}\p{Lu}[^\n:\"“?!]{0,90}?)"
    r"(?:(?:\s*[\[(]?\d+:\d[\d:]*[\])]?)?:\**\s|(?<=\p{Ll})[ \t]+[\[(]?\d+:\d\d[\d:]*[\])]?[ \t]*\n)"
)
# How a reporter's notes start on a new person: "Ann Lee, nurse, 26 years on the unit."
_HEADING = regex.compile(
    r"(?:(?:[\w/ ]{0,25}\s)?(?:w/|with)\s|\p{Ll}+ )?(?<who>(?:\p{Lu}[\p{L}'’.-]+ ){1,3}\p{Lu}[\p{L}'’-]+"
    r"(?:(?<=\p{Lu}{2})(?:, | \(| \+ )[\p{Ll}\d][^.:\"“\n]{1,110}|(?<=\p{Ll})(?:,| \(| -(?= [\p{Ll}\d]))"
    r"(?:(?!\b(?:is|was|has|had|will|said|says|who|are|were)\b|, \p{Ll}+(?:ed|s) )[^.:\"“]){2,110}))"
    r"(?:\.\s|\n|$)"
)
_HANDS_OVER = regex.compile(
    r"(?i:attribut\w+\s+(?:\w+\s+){0,3}?to|statement\s+of|on\s+behalf\s+of"
    r"|(?:statement|quote|comment|remark|message|letter|response|answer)s?\s+(?:\w+\s+){0,2}?(?:from|by))"
    r"\s+(?<who>[^:;\"“]{2,160}?)(?:[:;]|(?<=\p{Ll}{3})\.(?=\s)|\.?\s*$)"
    r"|(?:^|(?<=\.\s))(?<who>[^:;\"“\n]{2,160}?)\s+(?:today\s+)?(?:issued|released|made|gave|provided)"
    r"\s+(?:the\s+following|this)\b"
)
_SIGNATURE = regex.compile(
    r"(?m)^[ \t>—–~-]*(?:\p{Lu}[\p{Ll} ]{2,20}, |/s/ )?\p{Lu}[\p{L}'’.-]*"
    r"(?: (?:& |\p{Ll}{2,3} )?\p{Lu}[\p{L}'’.-]*){0,5}[ \t]*(?:[,|(–—-][^.:\"“\n]{0,70})?$"
)
_INTRODUCTION = regex.compile(
    r"\b(?:[Mm]y name is|[Tt]his is|I['’]m|I am) \K((?:\p{Lu}[\p{L}'’-]++(?<!['’]s) ?){1,3})"
)
_INTERRUPTION = regex.compile(r"(?<=[\p{Ll},]-?)[ \t]*+\n[ \t]*+\n\s*+(?=\p{Ll})")
_WORDS = regex.compile(r"(?s)\S(?:.*\S)?")


class Label(NamedTuple):
    text: str
    speaker: Speaker | None  # none for "Q", "A" and initials
    span: Span


def without_page_breaks(document: Document) -> str:
    """The text, at its own length, with spaces where a page's end or its header interrupts a sentence."""
    bare = list(document.text)
    for place in document.places:
        if place.kind in (PlaceKind.HEADER, PlaceKind.FOOTER) and place.start:
            bare[place.start : place.end] = "\n" * (place.end - place.start)
    characters = list(document.text)
    for gap in _INTERRUPTION.finditer("".join(bare)):
        characters[gap.start() : gap.end()] = "\n".ljust(len(gap[0]))
    return "".join(characters)


def find_paragraphs(text: str, document: Document) -> list[Paragraph]:
    cuts = {0, len(text)}
    for place in document.places:
        if place.kind is PlaceKind.QUOTED_REPLY:
            cuts |= {place.start, place.end}
    for line in regex.finditer(r"(?m)^.*", text):
        if NUMBERED_QUESTION.match(text, *line.span()) or regex.match(r"Q\d*:.*\?\s*$", line[0]):
            cuts |= set(line.span())
        elif _starts_paragraph(text, line):
            cuts.add(line.start())
    spans = (_WORDS.search(text, *pair) for pair in pairwise(sorted(cuts)))
    return [Paragraph(text, Span(*s.span()), find_quotations(text, *s.span())) for s in spans if s]


def _starts_paragraph(text: str, line: regex.Match[str]) -> bool:
    if not line[0].strip() or regex.match(r"\s*[-*•]\s", line[0]):
        return True
    before = text[max(0, line.start() - 4) : line.start()].rstrip()
    ended = not regex.search(r"[\p{Ll},]$", before)
    if label := _LABEL.match(text, line.start(), line.end() + 1):
        return ended or (len(label["who"].split()) < 4 and label["who"][0].isupper())
    opens = regex.match(r"[\"“]\p{Lu}", line[0]) or _HEADING.match(text, line.start())
    # In notes, a line that ends with a quotation is followed by a new person with a new quotation.
    jotted = regex.search(r"\w[\"”]$", before) and regex.match(r"\p{Lu}.*[\"“]", line[0])
    return bool((ended and opens) or jotted)


def find_labels(paragraphs: list[Paragraph], document: Document) -> dict[int, Label]:
    """By paragraph, the "NAME:" that opens it. "Parking:" and "Cost:" name nobody."""
    headers = [Span(p.start, p.end) for p in document.places if p.kind is PlaceKind.HEADER]
    found = {
        number: label
        for number, paragraph in enumerate(paragraphs)
        if (label := _LABEL.match(paragraph.text, paragraph.span.start, paragraph.span.end + 1))
        and not any(header.overlaps(Span(*label.span())) for header in headers)
    }
    counts = Counter(label["who"].split()[-1] for label in found.values())
    labels = {}
    for number, label in found.items():
        who = label["who"]
        speaker = None
        if not ASKS.fullmatch(who) and not ANSWERS.fullmatch(who):
            speaker = _labelled_speaker(label, paragraphs[number], recurs=counts[who.split()[-1]] > 1)
            if not speaker and not (
                _INITIALS.fullmatch(who) and (len(who) < 3 or "." in who or counts[who] > 1)
            ):
                continue
        labels[number] = Label(who, speaker, Span(*label.span()))
    return labels


def _labelled_speaker(label: regex.Match[str], paragraph: Paragraph, *, recurs: bool) -> Speaker | None:
    core = regex.split(r"\s*[,(]|\s(?:after(?:wards?)?|before|later|at|in|on|by|via)\b", label["who"])[0]
    shouted = core.isupper()
    if _INITIALS.fullmatch(core) and (len(core) < 3 or "." in core):
        return None
    described = label["who"][len(core) :].lstrip().startswith((",", "(")) or not core.istitle()
    end = label.end("who") if described else label.start("who") + len(core)
    speaker = read_speaker(paragraph.text, label.start("who"), end, shouted=shouted)
    if not speaker:
        return None
    if not speaker.name or speaker.span.end < label.start("who") + len(core):
        office = len(label["who"].split()) < 4 and office_of(lexicon.key_of(core.split()[-1]))
        return speaker if office or (shouted and recurs) else None
    personal = FIRST_PERSON_SINGULAR.search(paragraph.text, label.end(), paragraph.span.end)
    talks = (
        shouted
        or paragraph.quotations
        or FIRST_PERSON.search(paragraph.text, label.end(), paragraph.span.end)
    )
    full = len(speaker.name) > 1
    unusual = not all(map(lexicon.is_ordinary, speaker.name))
    plain = speaker.titled or (full and (unusual or speaker.name[0] in lexicon.nicknames()))
    return speaker if plain or (talks and (unusual or recurs)) or (shouted and full and personal) else None


def heading_of(paragraph: Paragraph) -> Speaker | None:
    heading = _HEADING.match(paragraph.text, *paragraph.span)
    person = heading and read_speaker(
        paragraph.text, *heading.span("who"), shouted=heading["who"][:4].isupper()
    )
    if not person or len(person.name) < 2:
        return None
    return (
        person
        if person.name[0] in lexicon.nicknames() or not all(map(lexicon.is_ordinary, person.name))
        else None
    )


def handed_to(paragraph: Paragraph) -> tuple[Speaker, ...]:
    """Whom a line such as "The following may be attributed to ..." gives the floor."""
    words = paragraph.narration
    tags = paragraph.tags_in(paragraph.sentences[-1]) if words.endswith(":") and words[:3] != "On " else []
    if tags and tags[-1].speaker.name and paragraph.span.end - tags[-1].verb.end < 30:
        return (tags[-1].speaker,)  # "Ann Lee commented:"
    found = _HANDS_OVER.search(words)
    if not found or regex.match(r"(?i)\s*(?:me|us|myself)\b", found["who"]):
        return ()
    formal = regex.search(r"(?i)attribut|following|below", words) or found[0].endswith(":")
    if not formal and (len(words) > 140 or found.start() > 12):
        return ()
    span = Span(*(paragraph.span.start + offset for offset in found.span("who")))
    speaker = read_speaker(paragraph.text, *span)
    return (speaker, *paragraph.people(span)) if speaker else ()


def find_signers(document: Document) -> list[Speaker]:
    """Whoever sends a message, signs it or introduces themselves in it. Its first line is a greeting."""
    text = document.text
    body = max((p.end for p in document.places if p.kind is PlaceKind.HEADER and not p.start), default=0)
    second_line = len(text) - len(text[body:].lstrip().partition("\n")[2])
    lines = [found[0] for found in (*_SIGNATURE.finditer(text, second_line), *_INTRODUCTION.finditer(text))]
    runs = (run for line in (*lines, document.sender.partition("<")[0]) for run in RUN.finditer(line))
    return [person for run in runs if (person := person_in(run, shouted=True))]


def person_sending(sender: str) -> Speaker | None:
    """The person in an email's "From", unless it names an office or a firm."""
    name = regex.sub(r"^(\S+), (\S+)$", r"\2 \1", regex.sub(r"\s*<.*|\"", "", sender))
    person = None if "@" in name else read_speaker(name, 0, len(name))
    if not person or len(person.name) < 2:
        return None
    # Ann Lee writes from ann@ or alee@; the Dover Herald does not write from dover@ or dherald@.
    mailbox = sender.partition("<")[2].partition("@")[0].lower().replace(".", "")
    given, surname = person.name[0], person.name[-1]
    own_mailbox = (
        mailbox in (given, given[0] + surname, given[0] + surname[0]) and person.text == name.strip()
    )
    if (
        given not in mailbox
        and surname not in mailbox
        and given + surname in sender.partition("@")[2].lower()
    ):
        return None  # a body named like a person, writing from office@ its own domain
    known = person.titled or given in lexicon.nicknames() or own_mailbox
    return person if known or not lexicon.is_ordinary(person.name[-1]) else None
