"""What an amount is counted for: each boat, each person, or all of them together."""

import regex

from verification.rules.figures.cues import RATE
from verification.rules.values import units
from verification.rules.values.quantity import Quantity
from verification.rules.values.scan import Sighting
from verification.words import FUNCTION_WORDS, content_stems

_NOUN = r"\p{L}[\p{L}-]*"
_PER = regex.compile(rf"(?i)(?:\b(?:per|each|every)[ -]|/)(?<words>{_NOUN})(?: (?!per\b)(?<words>{_NOUN}))?")
_PRICED = regex.compile(rf"(?i) an? (?<words>{_NOUN})(?: (?!per\b)(?<words>{_NOUN}))?")
_EARLIER_RATE = regex.compile(rf"(?i)\bfrom \S+( (?:per|an?) {_NOUN}) to $")
_EACH = regex.compile(r"(?i)\b(?:each|apiece)\b(?! (?:year|month|week|day|other))")
# "For both adults and children" and "for all 40 workers" are no totals.
_ALL = regex.compile(
    r"(?i)\b(?:in total|in all(?! \p{L}+s\b)|altogether|combined"
    r"|for (?:both\b(?!.*\band\b)|all \w+ (?:day|night|week|month|year)s))"
)
_ALL_BEFORE = regex.compile(r"(?i)\b(?:total\w*|aggregate|combined)(?: \w+){0,2} $")
_CLAUSE_END = regex.compile(r"[;:(),—]|\b(?:but|or|while|which|that|who|if|when|to|from|with)\b")
# Within a group, one word may stand for another.
_ALIKE = [
    frozenset(content_stems(words))
    for words in (
        "person people head capita individual resident adult child kid student pupil worker employee member"
        " rider passenger customer patient player participant guest ticket",
        "household home house family homeowner unit apartment dwelling residence property parcel customer",
        "vehicle car truck carload",
        "trip ride way fare direction",
        "violation offense count citation incident occurrence",
        "game match show performance event",
        "visit session appointment class lesson",
    )
]


def other_basis(printed: Sighting[Quantity], stated: Sighting[Quantity]) -> str | None:
    """How the source counts the amount, if the draft counts it otherwise."""
    ours, theirs = _tail(printed), _tail(stated)
    our_rates, their_rates = _rates(printed, ours), _rates(stated, theirs)
    things = {words: text for words, text in their_rates.items() if not units.periods_in(text)}
    each = _EACH.search(theirs)
    per_item = next(iter(things.values()), each.group() if each else None)
    if _ALL.search(ours) and not _is_for_all(stated) and not RATE.search(ours):
        periods = (text for text in their_rates.values() if not printed.mention.period)
        return per_item or next(periods, None)
    if _is_for_all(stated) and not RATE.search(stated.scan.text) and not _is_for_all(printed):
        is_each = _EACH.search(ours) or any(not units.periods_in(text) for text in our_rates.values())
        return "in all" if is_each and not their_rates else None
    is_added = any(_is_unknown_to(stated, words, text) for words, text in our_rates.items())
    known = frozenset().union(*our_rates)
    dropped = (text for words, text in things.items() if not _with_synonyms(words) & known)
    return next(dropped, None) if is_added else None


def _is_for_all(figure: Sighting[Quantity]) -> bool:
    return bool(_ALL.search(_tail(figure)) or _ALL_BEFORE.search(figure.before(30)))


def _is_unknown_to(stated: Sighting[Quantity], words: frozenset[str], text: str) -> bool:
    if periods := units.periods_in(text):
        return periods[0][0] not in [name for name, _ in units.periods_in(stated.scan.text)]
    return not _with_synonyms(words) & set(content_stems(stated.scan.text))


def _with_synonyms(words: frozenset[str]) -> frozenset[str]:
    return words.union(*(group for group in _ALIKE if group & words))


def _tail(figure: Sighting[Quantity]) -> str:
    """The rest of its clause. In "from $30 a game to $40" the second figure borrows the first one's."""
    end = figure.mention.span.end
    later = (m.span.start - end for m in figure.scan.mentions if figure.mention.rivals(m))
    tail = _CLAUSE_END.split(figure.after(min([45, *(gap for gap in later if gap >= 0)])))[0]
    earlier = _EARLIER_RATE.search(figure.before())
    return earlier[1] + tail if earlier else tail


def _rates(figure: Sighting[Quantity], tail: str) -> dict[frozenset[str], str]:
    """Each "per ton" or "a game" in `tail`, by the stems of its noun."""
    priced = _PRICED.match(tail) if figure.mention.dimension in units.CURRENCIES else None
    rates = {}
    for match in filter(None, (priced, *_PER.finditer(tail))):
        first, *rest = match.captures("words")
        if first.lower() not in FUNCTION_WORDS:
            ends_early = rest and rest[0].lower() in FUNCTION_WORDS
            text = tail[match.start() : match.ends("words")[0 if ends_early else -1]].strip()
            # A round trip is not a kind of trip, but two.
            words = [first] if ends_early or first == "round" else [first, *rest]
            rates[frozenset(content_stems(" ".join(words)))] = text
    return rates
