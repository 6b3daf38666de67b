"""Links: a domain that does not exist blocks; a page that could not be read excuses only its own claims."""

from collections.abc import Iterable

import regex

from verification.draft.model import Link, Sentence
from verification.evidence import CitedPage, Outcome
from verification.ledger import Entry, Kind, Severity, Span, Verdict
from verification.rules.case import Case
from verification.words import content_stems, find_words, fold

_REPORTS = r"(?:reported|reports|wrote|writes)"
_SAYS = r"(?:said|says|announced|told)"
# Police also find things and cinemas show them, so these credit only a publication, or a whole clause.
_FINDS = (
    r"(?:found|finds|shows?|showed|revealed|reveals|noted|notes|stated|states|estimated|estimates|concluded"
    r"|indicates?|documented|disclosed)"
)
_PUBLICATION = (
    r"(?:(?:report|paper|newspaper|outlet|site|article|audit|survey|poll|filing|post|statement|release"
    r"|record|document|memo|letter|review|investigation|interview|figure)s?"
    r"|stud(?:y|ies)|story|analysis|data|research)"
)
_WORD = r"[^\s,;:—()]+"
_CREDIT_BEFORE = regex.compile(
    rf"(?i)(?:\b(?:according to|citing|(?:reported|published) by|as (?:first )?reported (?:in|on)"
    rf"|(?:said|says|announced|wrote) (?:in|on))(?: {_WORD}){{0,5}}"
    rf"|(?:(?:^|[,(] ?)per|\btold|\b{_REPORTS})(?: the| an?)?|\b(?:{_REPORTS}|{_FINDS}) that) ?$"
)
# In "the [library] reported", only the rest of the subject comes between the link and the verb.
_ENDS_A_SUBJECT = r"(?:and|but|who|which|that|where|after|when|as|is|was|were|be)\b"
_SUBJECT = rf"(?:['’]s)?(?: (?!{_ENDS_A_SUBJECT}){_WORD}){{0,5}}?"
_REPORTS_AFTER = regex.compile(rf"(?i){_SUBJECT} (?:{_REPORTS}\b|{_FINDS}(?: that\b|$))")
_FINDS_AFTER = regex.compile(rf"(?i){_SUBJECT} (?:{_FINDS}|{_SAYS})\b")
_SAYS_AFTER = regex.compile(rf"(?i){_SUBJECT} {_SAYS}\b")
_CREDIT_WITHIN = regex.compile(
    rf"\b(?:[Aa]ccording to|{_REPORTS}|{_SAYS}|{_PUBLICATION} {_FINDS})\b|^{_FINDS}(?: that)?$"
)
_NAMES_A_PUBLICATION = regex.compile(rf"(?i)\b{_PUBLICATION}\b")
_INVITATION = regex.compile(
    r"(?i)^(?:click|tap|register|sign[ -]up|rsvp|apply|buy|get|book|donate|subscribe|follow|join|visit"
    r"|download|see|view|watch|listen|read|learn|find|submit|fill|order|reserve|check|contact|email)\b"
    r"|\bhere\b|^(?:https?://|www\.)"
)
_REFERS_BACK = regex.compile(
    rf"(?i)\baccording to (?:the|that) {_PUBLICATION}\b"
    rf"|\b(?:the|that) {_PUBLICATION} (?:also )?(?:{_REPORTS}|{_FINDS}|{_SAYS}|added)\b"
)
_NAME = r"\p{Lu}[\w&'’-]*(?: \p{Lu}[\w&'’-]*){0,5}"
_CREDITS_A_NAME = regex.compile(
    rf"\b(?:[Aa]ccording to|told) (?:the )?(?<name>{_NAME})|\b(?<name>{_NAME}) (?:also |first )?{_REPORTS}\b"
)


def check_links(case: Case) -> Iterable[Entry]:
    pages = {page.url: page for page in case.pages}
    for link in case.draft.links:
        page = pages.get(link.url)
        if page is None or page.outcome not in (Outcome.NO_SUCH_DOMAIN, Outcome.DEAD):
            continue
        if page.outcome is Outcome.NO_SUCH_DOMAIN:
            verdict, severity = Verdict.FABRICATED_LINK, Severity.BLOCKING
            reason = f"The link {link.url} leads to a domain that does not exist."
        else:
            verdict, severity = Verdict.UNVERIFIABLE, Severity.MINOR
            reason = f"The link {link.url} is dead."
        reason = f"{reason} {page.detail}".strip()
        yield Entry(_visible(case, link), Kind.LINK, verdict, severity, reason, "rule:link", focus=link.span)


def resting_on_unread_page(case: Case, sentence: Sentence, focus: Span | None = None) -> CitedPage | None:
    """The page that could not be read, if the draft attributes this sentence (or its `focus`) to one."""
    unread = case.shared(_unread_links)
    own = [(link, page) for link, page in unread if link.span.overlaps(sentence.span)]
    for link, page in own:
        if _credited(case, link) or _states_the_fact(case, sentence, link, focus):
            return page
    # A second reference: "..., the Gazette reported", "The audit also found ...".
    names = [match["name"] for match in _CREDITS_A_NAME.finditer(sentence.text)]
    for link, page in reversed(unread):
        if link.span.start < sentence.span.end and any(_is_named(case, link, name) for name in names):
            return page
    if _REFERS_BACK.search(sentence.text):
        earlier = [link for link in case.draft.links if link.span.end <= sentence.span.start]
        if earlier and _credited(case, earlier[-1]) and _is_recent(case, earlier[-1], sentence):
            return dict(unread).get(earlier[-1])
    return None


def _unread_links(case: Case) -> list[tuple[Link, CitedPage]]:
    pages = {
        page.url: page
        for page in case.pages
        if page.outcome in (Outcome.NOT_RETRIEVED, Outcome.PARTIAL)
        or (page.outcome is Outcome.DEAD and _a_source_mentions(case, page.url))
    }
    return [(link, pages[link.url]) for link in case.draft.links if link.url in pages]


def _bare(url: str) -> str:
    return regex.sub(r"(?i)^(?:https?:)?//(?:www\.)?|#.*", "", url.strip()).rstrip("/")


def _a_source_mentions(case: Case, url: str) -> bool:
    address = regex.compile(rf"(?i)(?<![\w-]){regex.escape(_bare(url))}/?(?![\w/-]|\.\w)")
    return any(address.search(document.text) for document in case.corpus.documents)


def _credited(case: Case, link: Link) -> bool:
    """Whether the link is on the attribution: its source, or its verb."""
    text = case.draft.text
    words = link.span.of(text)
    before = text[max(0, link.span.start - 120) : link.span.start].rpartition("\n")[2]
    before = regex.split(r"(?<=\p{Ll}{3}[.!?][\"”]?) (?=\p{Lu})", before)[-1]
    after = text[link.span.end : link.span.end + 120].partition("\n")[0]
    after = regex.split(r"(?:^|(?<=\p{Ll}{3}))[.!?]", after)[0]
    if _INVITATION.search(words) and not words.lower().startswith(("http", "www.")):
        return False
    if _CREDIT_WITHIN.search(words) or _CREDIT_BEFORE.search(before) or _REPORTS_AFTER.match(after):
        return True
    if _NAMES_A_PUBLICATION.search(words) and _FINDS_AFTER.match(after):
        return True
    # "The [Parks Department] said" links to who spoke; "a [flyer] said" links to what was said.
    return bool(_SAYS_AFTER.match(after)) and "/" in _bare(link.url) and not regex.fullmatch(_NAME, words)


def _states_the_fact(case: Case, sentence: Sentence, link: Link, focus: Span | None) -> bool:
    text = case.draft.text
    words = link.span.of(text)
    forms = [words[word.start : word.end] for word in find_words(words)]
    stated = content_stems(words)
    plain = [form for form in forms if not form[0].isupper() and content_stems(form)]
    has_figure = any(form[0].isdigit() for form in forms)
    if _INVITATION.search(words) or len(stated) < (2 if has_figure else 3) or len(plain) < 2:
        return False
    if focus:
        return link.span.overlaps(focus)
    # The link vouches for its own words, not for a second claim that shares the sentence.
    rest = content_stems(
        f"{text[sentence.span.start : link.span.start]} {text[link.span.end : sentence.span.end]}"
    )
    return sum(not case.corpus.with_stem(stem) for stem in rest) <= 2


def _is_named(case: Case, link: Link, name: str) -> bool:
    """Whether "the Gazette" is the outlet behind this link, by the link's words or its domain."""
    forms = [word.form for word in find_words(name) if word.form != "the"]
    if not forms or not _credited(case, link):
        return False
    linked = {word.form for word in find_words(case.draft.text, *link.span)}
    domain = fold(_bare(link.url).partition("/")[0]).replace("-", "")
    return linked.issuperset(forms) or (len("".join(forms)) > 3 and "".join(forms) in domain)


def _is_recent(case: Case, link: Link, sentence: Sentence) -> bool:
    return case.draft.text.count("\n\n", link.span.end, sentence.span.start) <= 1


def _visible(case: Case, link: Link) -> Span:
    """An entry needs some text to stand on; a link around a picture may have none."""
    if link.span.end > link.span.start:
        return link.span
    sentences = case.draft.sentences
    return next((s.span for s in sentences if s.span.end >= link.span.start), sentences[-1].span)
