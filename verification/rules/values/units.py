"""Units of measure, and the periods that a rate is counted over."""

from typing import NamedTuple

import regex


class Unit(NamedTuple):
    name: str
    dimension: str
    size: float = 1.0  # in the dimension's base unit


PERCENT = Unit("percent", "share")
POINTS = Unit("percentage points", "points")
OCCASIONS = Unit("times", "occasions")
MULTIPLE = Unit("times", "multiple")
DOLLARS, STERLING, EUROS = Unit("dollars", "$"), Unit("pounds", "£"), Unit("euros", "€")
CURRENCIES = {"$": DOLLARS, "£": STERLING, "€": EUROS, "¥": Unit("yen", "¥"), "₹": Unit("rupees", "₹")}
CURRENCY_CODES = {"usd": DOLLARS, "gbp": STERLING, "eur": EUROS}
POUNDS = Unit("pounds", "mass", 0.45359237)
YEARS, DAYS = Unit("years", "time", 365.25), Unit("days", "time")
KILOMETERS = Unit("kilometers", "length", 1000)
DEGREES = Unit("degrees", "degrees")
UNSPOKEN = (YEARS, DEGREES)  # an age or a temperature often goes without its unit
_SQUARE = r"(?:square|sq\.?)[ -]?"

_SPELLINGS = {
    r"percentage[ -]points?|(?:percent|%) points?": POINTS,
    r"basis points?": Unit("basis points", "points", 0.01),
    r"%|per[ -]?cent|pct|cents (?:of|on|in|out of) (?:every|each|the) dollar": PERCENT,
    r"dollars?|usd|bucks": DOLLARS,
    r"cents?|¢": Unit("cents", "$", 0.01),
    r"pence": Unit("pence", "£", 0.01),
    r"euros?": EUROS,
    r"yen": CURRENCIES["¥"],
    r"rupees?": CURRENCIES["₹"],
    r"mph|miles?[ -](?:per|an)[ -]hour": Unit("mph", "speed", 1.609344),
    r"km/h|kph|kilomet(?:er|re)s (?:per|an) hour": Unit("km/h", "speed"),
    r"knots?": Unit("knots", "speed", 1.852),
    rf"{_SQUARE}(?:feet|foot|ft)|sf|gsf": Unit("square feet", "area", 0.09290304),
    rf"{_SQUARE}(?:yards?|yds?)": Unit("square yards", "area", 0.83612736),
    rf"{_SQUARE}(?:met(?:er|re)s?|m)|m²": Unit("square meters", "area"),
    rf"{_SQUARE}(?:miles?|mi)": Unit("square miles", "area", 2589988.11),
    rf"{_SQUARE}(?:kilomet(?:er|re)s?|km)|km²": Unit("square kilometers", "area", 1e6),
    r"acre[ -](?:feet|foot)": Unit("acre-feet", "volume", 1233481.8),
    r"acres?|ac": Unit("acres", "area", 4046.8564),
    r"hectares?": Unit("hectares", "area", 1e4),
    r"cubic[ -](?:feet|foot)": Unit("cubic feet", "volume", 28.316847),
    r"cubic[ -]yards?": Unit("cubic yards", "volume", 764.55486),
    r"cubic[ -]met(?:er|re)s?": Unit("cubic meters", "volume", 1000),
    r"gallons?|gal": Unit("gallons", "volume", 3.785411784),
    r"lit(?:er|re)s?": Unit("liters", "volume"),
    r"barrels?": Unit("barrels", "volume", 158.987),
    r"quarts?": Unit("quarts", "volume", 0.946352946),
    r"inch(?:es)?|in\.(?= [a-z]|$)": Unit("inches", "length", 0.0254),
    r"(?:linear )?(?:feet|foot|ft)": Unit("feet", "length", 0.3048),
    r"yards?|yds?": Unit("yards", "length", 0.9144),
    r"(?:lane[ -])?miles?|mi": Unit("miles", "length", 1609.344),
    r"millimet(?:er|re)s?|mm": Unit("millimeters", "length", 0.001),
    r"centimet(?:er|re)s?|cm": Unit("centimeters", "length", 0.01),
    r"kilomet(?:er|re)s?|km": KILOMETERS,
    r"met(?:er|re)s?": Unit("meters", "length"),
    r"ounces?|oz": Unit("ounces", "mass", 0.028349523125),
    r"pounds?|lbs?": POUNDS,
    r"metric tons?|tonnes?": Unit("metric tons", "mass", 1000),
    r"tons?": Unit("tons", "mass", 907.18474),
    r"kilograms?|kilos?|kg": Unit("kilograms", "mass"),
    r"milligrams?|mg": Unit("milligrams", "mass", 1e-6),
    r"micrograms?|[µμ]g|mcg": Unit("micrograms", "mass", 1e-9),
    r"grams?": Unit("grams", "mass", 0.001),
    r"seconds|secs?|(?<=-)second": Unit("seconds", "time", 1 / 86400),
    r"minutes?|mins?": Unit("minutes", "time", 1 / 1440),
    r"hours?|hrs?": Unit("hours", "time", 1 / 24),
    r"(?:business |working |calendar |school |straight |consecutive )?days?": DAYS,
    r"weeks?|wks?": Unit("weeks", "time", 7),
    r"months?|mos": Unit("months", "time", 365.25 / 12),
    r"(?:straight |consecutive )?years?|yrs?": YEARS,
    r"decades?": Unit("decades", "time", 3652.5),
    r"century|centuries": Unit("centuries", "time", 36525),
    r"kilowatt[ -]hours?|kwh": Unit("kilowatt-hours", "energy"),
    r"megawatt[ -]hours?|mwh": Unit("megawatt-hours", "energy", 1e3),
    r"gigawatt[ -]hours?|gwh": Unit("gigawatt-hours", "energy", 1e6),
    r"kilowatts?|kw": Unit("kilowatts", "power"),
    r"megawatts?|mw": Unit("megawatts", "power", 1e3),
    r"gigawatts?|gw": Unit("gigawatts", "power", 1e6),
    r"megabits?|mbps": Unit("megabits", "data"),
    r"gigabits?|gbps": Unit("gigabits", "data", 1e3),
    r"parts per million|ppm": Unit("parts per million", "concentration", 1e6),
    r"parts per billion|ppb": Unit("parts per billion", "concentration", 1e3),
    r"parts per trillion|ppt": Unit("parts per trillion", "concentration"),
    r"(?:degrees? |[°º] ?)(?:celsius|centigrade|c)": Unit("degrees Celsius", "celsius"),
    r"(?:degrees? |[°º] ?)(?:fahrenheit|f)": Unit("degrees Fahrenheit", "fahrenheit"),
    r"degrees?|[°º]": DEGREES,
}
_UNITS = list(_SPELLINGS.values())
_ANY_UNIT = "(?:" + "|".join(f"({spelling})" for spelling in _SPELLINGS) + r")(?!\p{L})"
_UNIT = regex.compile(rf"(?i)(?: ?- ?| )?(?:(?:more|additional|extra|fewer|full|new) )?{_ANY_UNIT}")
_UNIT_IN_HEADING = regex.compile(rf"(?i)(?<!\p{{L}}|per |/){_ANY_UNIT}")


def unit_at(text: str, offset: int) -> tuple[Unit | None, int]:
    """The unit written at `offset`, and where it ends."""
    match = _UNIT.match(text, offset)
    return (_UNITS[(match.lastindex or 0) - 1], match.end()) if match else (None, offset)


def unit_in(heading: str) -> Unit | None:
    for symbol, currency in CURRENCIES.items():
        if symbol in heading:
            return currency
    match = _UNIT_IN_HEADING.search(heading)
    unit = _UNITS[(match.lastindex or 0) - 1] if match else None
    # "Last year" heads a column of anything; "Wait (days)" names its unit.
    return None if unit and unit.dimension == "time" and not regex.search(r"\(\w+\)", heading) else unit


def convert(value: float, source: Unit, target: Unit) -> float | None:
    dimensions = (source.dimension, target.dimension)
    if source.dimension == target.dimension:
        return value * source.size / target.size
    if dimensions == ("celsius", "fahrenheit"):
        return value * 9 / 5 + 32
    if dimensions == ("fahrenheit", "celsius"):
        return (value - 32) * 5 / 9
    plain_degrees = "degrees" in dimensions and {"celsius", "fahrenheit"} & set(dimensions)
    is_one_word = {source, target} in ({POUNDS, STERLING}, {OCCASIONS, MULTIPLE})
    return value if plain_degrees or is_one_word else None


def of_dimension(dimension: str) -> list[Unit]:
    return [unit for unit in _UNITS if unit.dimension == dimension]


TIMES_A_YEAR = {"year": 1, "quarter": 4, "month": 12, "week": 52, "day": 365, "hour": 8760, "minute": 525600}
TOTAL = "total"
_PERIOD_WORDS = {
    "annual": "year", "annually": "year", "yearly": "year", "annum": "year", "yr": "year", "monthly": "month",
    "mo": "month", "weekly": "week", "wk": "week", "daily": "day", "weekday": "day", "nightly": "day",
    "night": "day", "shift": "day", "hourly": "hour", "hr": "hour", "quarterly": "quarter",
}  # fmt: skip
_PERIOD = regex.compile(
    r"(?i)(?:(?:\b(?:an?|per|each|every)[ -]|/ ?)"
    r"(?<name>year|yr|annum|month|mo|week|wk|weekday|day|night|shift|semester|hour|hr|minute"
    r"|(?<!\ba.)quarter)\b"
    r"(?!(?<=\ban? \w+) (?:ago|earlier|later|and a half|or so|early|late|away|old|since"
    # "A year before the vote" is a date; "a year before taxes" is a rate.
    r"|(?:after|before|from)(?! (?-i:\p{Ll}{3,}[^siu\W]s)\b(?! \w+ed\b))))"
    r"|\b(?<name>annual(?:ly)?|yearly|monthly|weekly|daily|nightly|hourly|quarterly)\b"
    r"|\b(?<total>(?:in )?total|in all|altogether|one-time|one-off|over (?:the next )?\w+ years"
    r"|over (?:its|their|the) life(?:time)?)\b)"
)


def periods_in(text: str) -> list[tuple[str, regex.Match[str]]]:
    names = (((match["name"] or TOTAL).lower(), match) for match in _PERIOD.finditer(text))
    return [(_PERIOD_WORDS.get(name, name), match) for name, match in names]
