"""Numbers in digits and in words."""

from decimal import Decimal
from math import floor, log10

import regex

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SMALL_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth""".split()  # noqa: SIM905

CARDINALS = {word: n for n, word in enumerate(_SMALL)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
ORDINALS = {word: n for n, word in enumerate(_SMALL_ORDINALS, 1)}
ORDINALS |= {f"{word[:-1]}ieth": 10 * n for n, word in enumerate(_TENS, 2)}
SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
SHORT_SCALES = {
    "k": 10**3,
    "grand": 10**3,
    "m": 10**6,
    "mm": 10**6,
    "mn": 10**6,
    "mil": 10**6,
    "b": 10**9,
    "bn": 10**9,
    "tn": 10**12,
}
PARTS = {"half": 2, "quarter": 4} | {word: n for word, n in ORDINALS.items() if 3 <= n <= 10}
GLYPHS = {"½": 1 / 2, "¼": 1 / 4, "¾": 3 / 4, "⅓": 1 / 3, "⅔": 2 / 3, "⅛": 1 / 8}


def any_of(words: "list[str] | dict[str, int] | dict[str, float]") -> str:
    return "(?:" + "|".join(sorted(words, key=len, reverse=True)) + ")"


DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d{1,3}(?: \d{3})? 000\b|\d{1,15})(?:\.\d{1,9})?|\.\d{1,9}"
SCALE = any_of(SCALES)
BELOW_100 = rf"(?:{any_of(_TENS)}(?:[- ]{any_of(_SMALL[1:10])}\b)?|{any_of(_SMALL)})\b"
WORDS = (
    rf"(?:{BELOW_100}|an?(?=[ -]{SCALE}\b))"
    rf"(?:(?:[ -](?:hundred|thousand)\b)+(?: and)? {BELOW_100}(?! (?:hundred|thousand) and)){{0,2}}"
    rf"(?: point(?: {any_of(_SMALL[:10])}\b)+)?"
)
ORDINAL = rf"(?:\d{{1,4}}(?:st|nd|rd|th)|(?:{any_of(_TENS)}[- ])?{any_of(ORDINALS)})\b"


def number_value(text: str) -> float:
    """The value of digits, number words or an ordinal."""
    if digits := regex.match(DIGITS, text):
        return float(digits.group().replace(",", "").replace(" ", ""))
    whole, _, decimals = text.lower().partition(" point ")
    total = group = 0
    for word in regex.findall(r"[a-z]+", whole):
        if word == "hundred":
            group *= 100
        elif word == "thousand":
            total, group = total + group * 1000, 0
        else:
            group += 1 if word in ("a", "an") else CARDINALS.get(word, ORDINALS.get(word, 0))
    return float(f"{total + group}." + "".join(str(CARDINALS[word]) for word in decimals.split()))


def last_place(text: str, value: float) -> float:
    """The place value of the last digit that says anything: 100 for 4,900 and 0.1 for 2.5."""
    if " point " in text:
        return 0.1
    if "." in text:
        return 10.0 ** -len(text.rpartition(".")[2])
    return 10.0 ** int(Decimal(int(value)).normalize().as_tuple().exponent) if value >= 1 else 1.0


def significant_digits(value: float) -> str:
    return f"{value:.10g}".replace(".", "").strip("0")


def equal(one: float, other: float) -> bool:
    return abs(one - other) <= 1e-9 * max(abs(one), abs(other))


def in_digits(value: float) -> str:
    places = 2 if abs(value) >= 1 or not value else 2 - floor(log10(abs(value)))
    return f"{value:,.{places}f}".rstrip("0").rstrip(".")


def in_news_style(value: float) -> str:
    """Words below ten, and millions by name."""
    if value < 10 and value.is_integer():
        return _SMALL[int(value)]
    for name in ("trillion", "billion", "million"):
        if value >= SCALES[name] and equal(round(value / SCALES[name], 2), value / SCALES[name]):
            return f"{in_digits(value / SCALES[name])} {name}"
    return in_digits(value)
