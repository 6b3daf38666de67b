"""How people word a correction, and how they mark the value that it replaces."""

from enum import IntEnum
from functools import lru_cache

import regex

from verification.rules.values.mention import Mention
from verification.rules.values.scan import Sighting
from verification.words import content_stems

# Only passages with one of these words are searched for a correction.
_CUES = """correction corrected correct incorrect incorrectly error erroneous erroneously mistake mistaken
    mistakenly typo typos wrong wrongly misstated misspoke misprint misread miscounted transposed revised
    revision update updated amended amendment clarification clarify apologies apologize apologise sorry oops
    disregard ignore scratch supersedes superseded outdated stale rescheduled postponed moved pushed changed
    change instead actually actual read recount rechecked recalculated retract fix delayed extended old
    right stands accurate gave sent told"""
CUE_STEMS = frozenset(content_stems(_CUES))
_CORRECTS = regex.compile(
    r"(?i)\b(?:corrections?\b(?! (?:officer|department|facilit))(?<!of corrections?)|corrected(?! on)"
    r"|correcting|to correct|incorrect(?:ly)?"
    r"|correct (?:\w+ ){0,2}(?:is|are|was|figure|number|date|time|total|amount|count)"
    r"|(?:in|an|our|my|the|clerical) error|erroneous(?:ly)?|mistaken(?:ly)?|(?:my|our|a|the) mistake|typos?"
    r"|(?:was|were|is|are|the|got \w+|got the \w+|had \w+) wrong|wrongly|mis(?:stated|spoke|print\w*|read"
    r"|counted)|transposed"
    r"|revis(?:ed|ion)|update:|updated? (?:\w+ )?(?:figures?|numbers?|counts?|dates?|times?|totals?"
    r"|to our|on our)|(?:an|quick|one) update"
    r"|clarif(?:ication|y)|apolog\w+ for the (?:confusion|mix)|oops|disregard|please ignore|scratch that"
    r"|supersede\w*|outdated|out of date|stale|(?:an|the) old (?:price|date|time|figure|number|version)"
    r"|should (?:have )?(?:read|said)|rescheduled|postponed|(?:been|has|have|is|was|got|we"
    r"|we['’]ve) (?:now )?(?:moved|pushed|changed)"
    r"|change of (?:date|time|plans?)|(?:date|time|schedule) change|(?:is|are|was|were|it['’]s) actually"
    r"|(?:the rest|everything else|all else)(?: \w+){0,4} (?:is right|is correct|is accurate|stands)"
    r"|i (?:gave|sent|told) you|recounted|re-?checked|recalculated)"
)
_UPDATES = regex.compile(r"(?i)\b(?:updat\w+|clarif\w+|revis\w+)\b")
_POSTPONES = regex.compile(r"(?i)\b(?:moved|pushed|postponed|rescheduled)\b")
_FILLER = (
    r"(?:(?:the|a|an|every|up to|around|just|only|on|at|in|by|for|of|as|about|roughly|that|it|be|is|was"
    r"|were|until|figure|number|date|time"
    r"|total|count|estimate) |[\"“‘'(]){0,4}$"
)
_NUMBER_ITSELF = r"(?:figure|number|count|total|estimate|date|time|amount|price|tally|deadline)"


class Firmness(IntEnum):
    """How surely wording disowns a value. A cue nearby adds one; so does an earlier source."""

    NONE = 0
    FAINT = 1  # "we said 300"
    PLAIN = 2  # "30, not 300"
    FIRM = 3  # "incorrectly gave 300"


_BEFORE = {
    Firmness.FIRM: r"(?:incorrectly|mistakenly|erroneously|wrongly) (?:\w+ ){1,9}|(?:disregard|ignore"
    r"|scratch) "
    r"|(?:rescheduled|postponed|corrected|revised) (?:\S+ ){0,7}from ",
    Firmness.PLAIN: r"(?:not|instead of|rather than|no longer|replac\w+|supersed\w+|in place of|as opposed to"
    r"|(?:mov(?:ed|es|ing)|push\w+|chang\w+|updated|amended|shift\w+|switch\w+|extended"
    r"|delayed)(?: \S+){0,8} from"
    r"|(?:my|our|original|previous|earlier|initial|old|outdated|incorrect"
    rf"|wrong)(?: \w+){{0,2}} {_NUMBER_ITSELF}(?: of|,)"
    r"|(?:originally|previously|initially)(?: \w+){0,4}) |(?<=\w)n['’]t |(?<=\()was ",
    Firmness.FAINT: r"(?:(?:earlier|first|original|previous|initial|old)(?: \w+){0,3}"
    r"|(?:release|e-?mail|message|note|advisory|sheet|version|draft|flyer|notice|announcement|memo|i|we"
    r"|it|which|that)"
    r"(?: \w+){0,4} (?:said|says|listed|lists|gave|stated|wrote|reported|showed|put|quoted|told you|sent"
    r"|typed|had)"
    r"(?: \w+){0,7}?) ",
}
_OLD_BEFORE = {
    firmness: regex.compile(rf"(?i)(?:\b|(?=n['’]t))(?:{words}){_FILLER}")
    for firmness, words in _BEFORE.items()
}
_AFTER = {
    Firmness.FIRM: r"(?:was|were|is|are) (?:an? |in |the |our |my )?(?:wrong|incorrect|error|typo|mistake"
    r"|misprint)"
    r"|should (?:have )?(?:read|been|said)|(?:has|have) been (?:corrected|rescheduled|postponed)",
    Firmness.PLAIN: r"(?:was|were|is|are) (?:an? |the )?(?:outdated|out of date|stale|old|off\b"
    r"|last \w+['’]s|last year|too (?:high|low)"
    r"|not (?:right|correct)|no longer|cancel)|should (?:be|say)|(?:has been|have been|is|was"
    r"|is being) (?:revised|moved"
    r"|changed|rescheduled|postponed|pushed)|(?:came|was|is|taken) from an? (?:old|earl|draft|prev"
    r"|prelim)|double-count"
    r"|(?:i|we) (?:sent|gave|listed|quoted|reported)|in (?:my|our|the|(?:this )?\w+['’]s) (?:\w+ )?"
    r"(?:release|e-?mail|note"
    r"|message)",
}
_OLD_AFTER = {
    firmness: regex.compile(rf"(?i)[\"”’']?(?:,? [\w'’-]+){{0,9}}?,? (?:{words})")
    for firmness, words in _AFTER.items()
}
_NAMES_THE_NUMBER = regex.compile(rf"(?i)[\"”]? {_NUMBER_ITSELF}\b")
_NEW_BEFORE = regex.compile(
    r"(?i)\b(?:(?:is|are|be) now|(?:moved|changed|revised|corrected|rescheduled|postponed|pushed)"
    rf"(?: back| up)? (?:to|for|until)|should (?:be|read|say)) {_FILLER}"
)
_KEPT = regex.compile(
    r"(?i)\b(?:still|remains?|unchanged|stands?|stays?|same|as (?:before|planned|announced)|(?:is|are|was"
    r"|were) (?:correct|right|accurate))\b"
)
_REPORTED_OLD = regex.compile(
    r"(?i)\b(?:originally|initially|previously|earlier|at first|first (?:said|reported|put|gave"
    r"|announced)|had (?:been|said|put|planned)"
    r"|original|initial|old|former|previous|mistakenly|incorrectly|erroneously|in error|instead of"
    r"|rather than|(?:postponed|rescheduled|moved|revised|corrected|down|up) from)\b"
)
_CLAUSE = regex.compile(r"[;:—]|, (?:but|and)\b|\b(?:but|however)\b")


@lru_cache(maxsize=1024)
def is_correction(text: str) -> bool:
    return bool(_CORRECTS.search(text))


def admits_error(text: str, *, of_date: bool) -> bool:
    """Whether a cue takes something back. An update only brings news, and a postponement alters no figure."""
    text = _UPDATES.sub("", text)
    return is_correction(text if of_date else _POSTPONES.sub("", text))


def disowning(value: Sighting[Mention]) -> Firmness:
    """How surely the words around `value` give it as the old one."""
    before, span = value.before(100), value.mention.span
    found = Firmness.FAINT if _NAMES_THE_NUMBER.match(value.after()) else Firmness.NONE
    for firmness, marker in _OLD_BEFORE.items():
        starts = [match.start() for match in marker.finditer(before, overlapped=True)]
        # A marker governs only the first value after it, but "moved to 7 from 6" has its own.
        if starts and (
            regex.search(r"\bfrom (?:the )?$", before)
            or not _rival_between(value, span.start - len(before) + starts[-1], span.start)
        ):
            found = max(found, firmness)
    for firmness, marker in _OLD_AFTER.items():
        match = marker.match(value.after(110))
        if match and not _rival_between(value, span.end, span.end + match.end()):
            found = max(found, firmness)
    return found


def _rival_between(value: Sighting[Mention], start: int, end: int) -> bool:
    return any(
        start <= other.span.start < end and value.mention.rivals(other)
        for other in value.scan.mentions
        if other is not value.mention
    )


def is_announced(value: Sighting[Mention]) -> bool:
    """Whether the words before `value` give it as the new one."""
    return bool(_NEW_BEFORE.search(value.before(50)))


def is_kept(value: Sighting[Mention]) -> bool:
    if is_announced(value):
        return False  # "moved to 7, same place"
    return bool(_KEPT.search(_CLAUSE.split(value.before(50))[-1] + " " + _CLAUSE.split(value.after(50))[0]))


def reports_as_old(value: Sighting[Mention]) -> bool:
    """Whether a draft tells its reader that this value no longer holds."""
    return bool(
        _REPORTED_OLD.search(value.before(100))
        or regex.match(
            r"(?i)[\w ]{0,25}\b(?:originally|initially|previously|first|earlier)\b", value.after(45)
        )
        or regex.search(r"(?i)\bnot (?:the )?$", value.before(9))
    )
