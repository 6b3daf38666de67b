"""Finds the figures in a sentence, each with its unit, bound, period and what it counts."""

from itertools import pairwise

import regex

from verification.ledger import Span
from verification.rules.values import numbers, units
from verification.rules.values.bounds import Bound, bound_after, bound_before, direction_at, implied_side
from verification.rules.values.numbers import DIGITS, ORDINAL, SCALE, WORDS, any_of, number_value
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.units import Unit
from verification.words import FUNCTION_WORDS, stem

_PART = any_of(numbers.PARTS)
_GLYPH = "[" + "".join(numbers.GLYPHS) + "]"
_MULTIPLES = {"doubl": 2, "twice": 2, "tripl": 3, "trebl": 3, "quadr": 4, "halve": 0.5}
_FIGURE = regex.compile(
    r"(?i)(?<![\w.$£€]|\d[,/:]|\p{L}-(?=\d))(?:"
    rf"(?<some>{WORDS}|\d\d?)[ -](?:in|out of)(?: every)?[ -]"
    r"(?<every>three|four|five|six|seven|eight|nine|ten|[3-9]|10|20|100)\b"
    r"(?![,.]\d| (?:year|day|week|month|hour|minute|game))"
    rf"|(?:(?<parts>an?|one|two|three|four|five|seven|nine)[ -](?<part>{_PART})s?|(?<part>half"
    r"|quarter(?=-)))\b"
    r"(?<of_one>(?: of)?[ -]an?\b)?"
    r"|(?<multiple>(?:doubl|tripl|trebl|quadrupl)(?:ed?|es|ing)|twice(?= (?:as|the|what|that))|halved)\b(?!-)"
    r"(?<!-\w+)(?! (?:digits?|figures|overtime|plays?)\b)"
    r"|(?<vague>(?:(?:tens|hundreds) of )?(?:dozens|hundreds|thousands|millions|billions)|decades"
    r"|centuries)\b"
    rf"|(?<ordinal>{ORDINAL})"
    r"|(?<above>[1-7])/(?<below>[2348])(?![\d/])"
    rf"|(?:(?:US|C|A)?(?<currency>[$£€¥₹]) ?|(?<code>USD|GBP|EUR) ?)?(?<number>{DIGITS}|{WORDS}|{_GLYPH})"
    rf"(?: ?(?<glyph>{_GLYPH})| (?<above>[1-7])/(?<below>[2348])\b|(?<half>[ -]and[ -]a[ -]half))?"
    rf"(?:(?:[ -]?(?<scale>{SCALE})\b)+(?<half> and a half)?|(?(currency) ?|(?: (?=grand(?: for| on| a"
    rf"| in|[.,])))?)(?<short>{any_of(numbers.SHORT_SCALES)})\b)?"
    r"|(?<often>once|twice)(?= (?:an?|per|each|every) (?:hour|day|night|week|month|year)| (?:dai|week"
    r"|month|year)ly)"
    r"|(?<single>an?)(?= (?:decade|century|year|month|week|day|hour|minute|mile|kilomet(?:er|re)|inch"
    r"|foot|acre|ton)\b))"
)
_VAGUE = {"dozens": 24, "decades": 20, "centuries": 200}
_AND_A_HALF = regex.compile(r"(?i)[ -]and[ -]a[ -]half\b")
_FOLLOWING = regex.compile(r"(?:[ -](?:of (?:the |its |their |those |our |these )?)?(\p{L}[\p{L}'’]*)){1,4}")
_IRREGULAR_PLURALS = frozenset(
    {"people", "children", "men", "women", "staff", "police", "personnel", "cattle"}
)
_STREET = regex.compile(
    r"[A-Z]? (?:[NSEW]\.? )?(?:(?:\p{Lu}[\p{L}'’.]*|\d+(?:st|nd|rd|th)) ){1,3}(?i:st|street|ave|avenue|rd"
    r"|road|blvd"
    r"|boulevard|drive|dr|lane|ln|way|place|pl|court|ct|row|parkway|pkwy|highway|terrace|square|circle"
    r"|plaza)\b"
)
_NAMED = regex.compile(
    r"(?r)(?<name>(?<=[^\s:;!?—–•] )\p{Lu}\p{L}+ |\b(?i:route|highway|interstate|district|ward"
    r"|board|precinct|room|suite|grade"
    r"|section|chapter|phase|exit|pier|local|measure|proposition|level|category|page|no\.) |#)"
)
_NOT_A_NAME = regex.compile(r"(?i)(?:\w+day|ages?|about|nearly|only|just)")
_RANGE = regex.compile(r"(?i) ?(?:-|–|—|to|through|or) ?|-to-|- to ")
_CONTRAST = regex.compile(r"(?i)[ ,(]+(?:not|instead of|rather than) (?:the )?")
_AGE = regex.compile(r".*(?:\p{Ll}, #[,.]|\baged? #.?)")
_CLAUSE_BREAK = regex.compile(r"[;:(),—]|\b(?:and|but|or|while|which)\b")
_APPOSED = regex.compile(r", an? (?:one-time|one-off|annual|yearly|monthly) (?:cost|expense|fee|charge)\b")
_NOT_A_FRACTION = regex.compile(r"(?i)\b(?:first|second|other|last|latter|back|front|the|each|1st|2nd)[ -]$")
_BEFORE_LENGTH = regex.compile(r"(?i)\b(?:for|in|of|after|took|takes?|been|spent|is|was) $")
_RATE_LEAD = regex.compile(r"(?i)\b(?:once|twice|times|half) $")


def find_quantities(text: str) -> list[Quantity]:
    """`text` has its dates, times and identifiers blanked out."""
    found: list[Quantity] = []
    for match in _FIGURE.finditer(text):
        if (not found or match.start() >= found[-1].span.end) and (quantity := _read(text, match)):
            found.append(quantity)
    for low, high in pairwise(found):
        _share_range(text, low, high)
        _compound(text, low, high)
    for index, quantity in enumerate(found):
        start = found[index - 1].span.end if index else 0
        later = (
            other.span.start for other in found[index + 1 : index + 3] if not _continues(quantity, other)
        )
        _read_surroundings(text, quantity, start, next(later, len(text)))
    return [q for q in found if not _is_rate_word(text, q, found)]


def _read(text: str, match: regex.Match[str]) -> Quantity | None:
    span = Span(*match.span())
    quantity = Quantity(span=span, number=span, text="", value=1.0, worded=match.group()[0].isalpha())
    unit, end = units.unit_at(text, span.end)
    if match["every"]:
        quantity.value = 100 * number_value(match["some"]) / number_value(match["every"])
        quantity.form, unit, end = Form.FRACTION, units.PERCENT, span.end
        if quantity.value >= 100:
            return None
    elif match["part"] or (match["above"] and not match["number"]):
        return _read_fraction(text, match, quantity)
    elif match["multiple"]:
        quantity.value = float(_MULTIPLES[match["multiple"][:5].lower()])
        quantity.form, unit, end = Form.FRACTION, units.MULTIPLE, span.end
    elif match["often"]:
        quantity.value, unit, end = (
            2.0 if match["often"].lower() == "twice" else 1.0,
            units.OCCASIONS,
            span.end,
        )
    elif match["vague"]:
        quantity.value, quantity.form = float(_least(match["vague"].lower())), Form.VAGUE
        unit = units.YEARS if match["vague"].lower() in ("decades", "centuries") else None
        end = span.end
    elif match["ordinal"]:
        quantity.value, quantity.form = number_value(match["ordinal"]), Form.ORDINAL
        unit, end = None, span.end
    elif match["number"]:
        _read_number(match, quantity)
        if currency := units.CURRENCIES.get(match["currency"]) or units.CURRENCY_CODES.get(
            (match["code"] or "").lower()
        ):
            unit, end = currency, end if unit == currency else span.end
        elif times := regex.match(
            r" times(?= (?:as|the|more|higher|that|what|larger|greater)\b)|-?fold", text[end:]
        ):
            unit, end = units.MULTIPLE, end + times.end()
        elif often := regex.match(r" times\b", text[end : end + 14]):
            unit, end = units.OCCASIONS, end + often.end()
        if not unit and regex.match(r"['’]?s\b", text[end : end + 3]):
            return None  # "in his 40s"
    if unit and (half := _AND_A_HALF.match(text, end)):
        quantity.value, quantity.step, end = quantity.value + 0.5, 0.25, half.end()
    return _finish(text, quantity, unit, end)


def _read_number(match: regex.Match[str], quantity: Quantity) -> None:
    written = match["number"]
    value = numbers.GLYPHS.get(written) or number_value(written)
    step = numbers.last_place(written, value)
    part = (
        int(match["above"]) / int(match["below"]) if match["above"] else numbers.GLYPHS.get(match["glyph"], 0)
    )
    if part := part or (0.5 if match["half"] else 0):
        value, step = value + part, 0.25
    scale = numbers.SHORT_SCALES.get((match["short"] or "").lower(), 1)
    if match["short"] and not match["currency"] and match["short"].lower() in ("m", "mm", "b", "k"):
        # "100m" and "5K" may be races.
        quantity.or_scaled, scale = scale, 1
    for word in match.captures("scale"):
        scale *= numbers.SCALES[word.lower()]
    quantity.value, quantity.step = round(value * scale, 9), step * scale


def _read_fraction(text: str, match: regex.Match[str], quantity: Quantity) -> Quantity | None:
    above = number_value(match["parts"] or match["above"] or "one")
    share = above / (int(match["below"]) if match["below"] else numbers.PARTS[match["part"].lower()])
    end = match.end()
    if scale := regex.match(rf"(?i)[ -]({SCALE})\b", text[end : end + 12]):
        quantity.value = share * numbers.SCALES[scale[1].lower()]
        quantity.step, quantity.number = quantity.value / 5, Span(match.start(), end + scale.end())
        return _finish(text, quantity, *units.unit_at(text, quantity.number.end))
    unit, unit_end = units.unit_at(text, end)
    is_ordinal = match["part"] and match["part"].lower() in numbers.ORDINALS and above == 1
    if is_ordinal and not match["of_one"] and match["parts"].lower() != "one":
        if not regex.match(
            r" (?:of|more|less|higher|lower|are|were|said|have|had)\b|[.,;]", text[end : end + 8]
        ):
            quantity.value, quantity.form = number_value(match["part"]), Form.ORDINAL
            quantity.span = quantity.number = Span(*match.span("part"))
            return _finish(text, quantity, None, end)
    elif (
        not match["parts"]
        and _NOT_A_FRACTION.search(text, max(0, match.start() - 8), match.start())
        and not unit
    ):
        return None
    if unit:
        quantity.value, quantity.step = share, share / 4
        return _finish(text, quantity, unit, unit_end)
    if regex.match(r"-|[ ](?:time|marathon|past|day)", text[end : end + 9]):
        return None
    quantity.value, quantity.form = 100 * share, Form.FRACTION
    quantity.number = Span(match.start(), match.start("of_one") if match["of_one"] else end)
    return _finish(text, quantity, units.PERCENT, quantity.number.end)


def _least(vague: str) -> float:
    *many, last = vague.split(" of ")
    if last in _VAGUE:
        return _VAGUE[last]
    return 2 * numbers.SCALES[last[:-1]] * {"": 1, "tens": 10, "hundreds": 100}["".join(many)]


def _finish(text: str, quantity: Quantity, unit: Unit | None, end: int) -> Quantity:
    quantity.unit = unit
    quantity.bound, start = bound_before(text, quantity.number.start)
    # "Over three years" more often means during than more than.
    is_over_time = quantity.dimension == "time" and text[start : quantity.number.start].lower() == "over "
    if is_over_time and not _BEFORE_LENGTH.search(text, max(0, start - 8), start):
        quantity.bound, start = Bound.EXACT, quantity.number.start
    quantity.bound = quantity.bound or bound_after(text, end)
    quantity.span = Span(start, end)
    quantity.text = quantity.span.of(text)
    quantity.side = quantity.bound.side
    return quantity


def _share_range(text: str, low: Quantity, high: Quantity) -> None:
    """In "$5 to 10 million" each end lends the other its unit and scale."""
    between, lead = (
        text[low.span.end : high.span.start],
        text[max(0, low.span.start - 9) : low.span.start].lower(),
    )
    if _CONTRAST.fullmatch(between) and not high.unit:
        high.unit = low.unit
    if not (_RANGE.fullmatch(between) or (between == " and " and lead.endswith("between "))):
        return
    if low.form is not Form.NUMBER or high.form is not Form.NUMBER:
        return
    if low.unit and high.unit and low.dimension != high.dimension:
        return
    if not high.unit and low.unit and low.unit in units.CURRENCIES.values() and "o" not in between:
        high.unit = low.unit
    low.unit = low.unit or high.unit
    scale = next((size for size in (10**9, 10**6, 10**3) if high.value >= size), 1)
    if scale > 1 and high.number.of(text)[-1].isalpha() and low.value * scale <= high.value:
        low.value, low.step = low.value * scale, low.step * scale
    low.in_range = high.in_range = True
    if low.value < high.value and not direction_at(text, low.span.start, low.span.end) and "from" not in lead:
        low.side, high.side = low.side or 1, high.side or -1


def _compound(text: str, large: Quantity, small: Quantity) -> None:
    is_joined = text[large.span.end : small.span.start] in (" ", ", ", " and ", "-")
    is_alike = is_joined and large.dimension == small.dimension
    if is_alike and large.unit and small.unit and large.unit.size > small.unit.size:
        whole = large.value * large.unit.size + small.value * small.unit.size
        large.compound, small.compound = whole / large.unit.size, whole / small.unit.size


def _continues(quantity: Quantity, other: Quantity) -> bool:
    """Whether `other` is the end of its range, or the "a year" of "$5 a year"."""
    return (
        (quantity.in_range and other.in_range)
        or _is_single_period(other)
        or other.dimension == "time" != quantity.dimension
    )


def _is_single_period(quantity: Quantity) -> bool:
    return quantity.dimension == "time" and bool(regex.fullmatch(r"(?i)an? (?!dec|cent)\w+", quantity.text))


def _is_rate_word(text: str, quantity: Quantity, found: list[Quantity]) -> bool:
    """Whether it is the "a year" of "$5 a year", or of "8% more than a year ago"."""
    if regex.fullmatch(r"(?i)\w+ than an? \w+", quantity.text):
        return any(quantity.span.start - other.span.end == 1 for other in found)
    if not regex.fullmatch(r"(?i)an? (?!dec|cent)\w+", quantity.text):
        return False
    if quantity.form is Form.FRACTION and text.startswith(" of ", quantity.span.end):
        return False  # "900 pupils, a quarter of them new"
    if text.startswith(" earlier", quantity.span.end):
        return True
    follows_figure = any(0 <= quantity.span.start - other.span.end < 60 for other in found)
    return follows_figure or bool(
        _RATE_LEAD.search(text, max(0, quantity.span.start - 7), quantity.span.start)
    )


def _read_surroundings(text: str, quantity: Quantity, start: int, end: int) -> None:
    """`start` and `end` are where the neighbouring figures end and start."""
    span = quantity.span
    following = _FOLLOWING.match(text, span.end)
    nouns = []
    for word in following.captures(1) if following else ():
        if word.lower() in FUNCTION_WORDS - {"more", "other"} or word == "per":
            break
        if word not in ("more", "other"):
            nouns.append(stem(word.lower()))
        if word in _IRREGULAR_PLURALS or regex.fullmatch(r"\p{Ll}{2,}[^siu'’]s", word):
            quantity.counted = nouns[-1]
            break
    quantity.nouns = tuple(nouns)
    if quantity.form is Form.NUMBER and not quantity.unit and quantity.text.isdigit():
        named = _NAMED.match(text, max(0, span.start - 30), span.start)
        name = named["name"].strip(" .").lower() if named else ""
        if _STREET.match(text, span.end):
            quantity.form, quantity.counted = Form.NAME, ""
            quantity.nouns = ("address",)
        elif name and name not in FUNCTION_WORDS and not _NOT_A_NAME.fullmatch(name) and not quantity.counted:
            quantity.form, quantity.nouns = Form.NAME, (stem(name),)
        elif quantity.value < 115 and _AGE.fullmatch(
            f"{text[max(0, span.start - 6) : span.start]}#{text[span.end : span.end + 1]}"
        ):
            quantity.is_age = True
    lead = _CLAUSE_BREAK.split(text[max(start, span.start - 50) : span.start].rstrip(": "))[-1]
    tail = _CLAUSE_BREAK.split(text[span.end : min(end, span.end + 60)])[0]
    apposed = _APPOSED.match(text, span.end)
    after = units.periods_in(apposed.group() if apposed else tail)[:1]
    before = [
        (name, m) for name, m in units.periods_in(lead) if not start or m.group().endswith(("ly", "al"))
    ]
    quantity.period = next((name for name, _ in after + before[::-1]), "")
    quantity.side = quantity.side or implied_side(lead)
    quantity.direction = direction_at(text, span.start, span.end)
    if regex.search(r"(?:^|[ (])[-−+]$", text[max(0, span.start - 2) : span.start]) and span.start > 1:
        quantity.direction = 1 if text[span.start - 1] == "+" else -1
