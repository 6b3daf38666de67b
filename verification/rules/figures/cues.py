"""Wording that shows a figure to be the result of a sum."""

import regex

from verification.rules.values.bounds import Bound
from verification.rules.values.numbers import significant_digits
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.scan import Sighting
from verification.rules.values.units import CURRENCIES, TOTAL

_GAP_BEFORE = regex.compile(
    r"(?i)\b(?:by|another|additional|add(?:s|ed|ing)?|extra|remaining|other|leav\w+|left"
    r"|sav\w+(?: \w+){0,2}|need\w*|lost|los\w+|gap"
    r"|margin|difference|deficit|shortfall|surplus|balance|rest|lead|of which|of (?:that|those|them),?|shed)"
    r"(?: (?:of|is|was|just|only|an?|\w+ of))? $"
)
_GAP_AFTER = regex.compile(
    r"(?i)[ -](?:[\w-]+ ){0,2}(?:more|fewer|less|\w+er than|short|shy|over|under|above|below|ahead|behind"
    r"|beyond|apart|away"
    r"|remain\w*|left|vacan\w+|unfilled|open|separat\w+|lead|margin|gap|deficit|shortfall|surplus|win"
    r"|victory|loss|to go"
    r"|longer|shorter|cheaper|earl(?:y|ier)|later?|off|still|yet|not|extra|additional|new|others?)\b"
)
_TOTALS = regex.compile(
    r"(?i)\b(?:total\w*|combined|together|altogether|in all|overall|both|between them|bring\w*"
    r"|adds? up|comes? to)\b"
)
RATE = regex.compile(r"(?i)\b(?:each|per|apiece|average\w*|every)\b")
_ADDED = regex.compile(r"(?i)\b(?:add\w*|another|extra)\b")
_THRESHOLD = regex.compile(
    r"(?i)\b(?:(?:sur)?pass\w*|top(?:s|ped|ping)?|cross\w+|eclips\w+|br(?:oke|eak\w*)|clear(?:s|ed)"
    r"|past|beyond|within|near(?:s|ed|ing)|approach\w+|short of|shy of)(?: the)? $"
)
_EXAMPLE = regex.compile(r"(?i)\bfor (?:example|instance)\b|\b(?:suppose|hypothetical\w*)\b")
_EXAMPLE_BEFORE = regex.compile(
    r"(?i)(?:\b(?:an?|someone|anyone) (?:\w+ ){0,3}(?:worth|valued at|assessed at|earning|making|using"
    r"|(?:that|who) (?:earns|makes|uses))|\b(?:owners? of|on) an?|\b(?:every|each|per)) $"
)
_OF_WHOLE = regex.compile(r" of (?:(?:the|its|their|those|these|all) )?(?:(?:\w+ )?\w+['’]s )?")


def named_whole(share: Sighting[Quantity]) -> Quantity | None:
    """The 24 of "a third of the city's 24 parks"."""
    joint = _OF_WHOLE.match(share.after()) if share.mention.dimension == "share" else None
    start = share.mention.span.end + joint.end() if joint else None
    following = (m for m in share.scan.mentions if isinstance(m, Quantity) and m.span.start == start)
    return next((m for m in following if m.form is Form.NUMBER and m.value and m.dimension != "share"), None)


def is_gap(figure: Sighting[Quantity]) -> bool:
    """A difference, as in "$40 short" or "fell by 12"."""
    return bool(
        figure.mention.direction or _GAP_BEFORE.search(figure.before()) or _GAP_AFTER.match(figure.after())
    )


def is_total(figure: Sighting[Quantity]) -> bool:
    return bool(_TOTALS.search(figure.scan.text))


def is_change(figure: Sighting[Quantity]) -> bool:
    """An amount added or taken away."""
    return bool(figure.mention.direction or _ADDED.search(f"{figure.before(24)} {figure.after(12)}"))


def is_rate(figure: Sighting[Quantity]) -> bool:
    """An amount for each of something, as in "$40 apiece" or "$15 a month"."""
    is_each = RATE.search(f"{figure.before(30)} {figure.after(25)}") or regex.match(r" an? ", figure.after(4))
    is_price = figure.mention.unit in CURRENCIES.values() and regex.search(r"\d \w+ at $", figure.before(20))
    return bool(is_each or is_price or figure.mention.period not in ("", TOTAL))


def is_extra(figure: Sighting[Quantity]) -> bool:
    """As in "an extra 12 minutes"."""
    return bool(regex.search(r"(?i)\b(?:extra|additional) $", figure.before(12)))


def is_notional(figure: Sighting[Quantity]) -> bool:
    """A round number that the writer chose: a mark that was passed, or the case in an example."""
    if figure.mention.form is not Form.NUMBER or len(significant_digits(figure.mention.value)) > 2:
        return False
    before = figure.before()
    is_mark = _THRESHOLD.search(before) or regex.match(r"[ -](?:\w+ )?(?:mark|milestone)\b", figure.after())
    return bool(is_mark or _EXAMPLE_BEFORE.search(before) or _EXAMPLE.search(figure.scan.text))


def may_be_worked_out(figure: Sighting[Quantity]) -> bool:
    """Whether a writer may have reached it by a longer sum than any rule tries."""
    quantity = figure.mention
    is_estimate = quantity.bound in (Bound.ABOUT, Bound.NEARLY)
    return (
        is_estimate or quantity.dimension in ("share", "points", "time") or is_gap(figure) or is_total(figure)
    )
