"""A story's brief: facts that count as evidence, a word budget and forbidden assertions."""

import json
import tomllib
from dataclasses import dataclass
from math import prod
from typing import Any

import regex

from verification.errors import UnusableInput

MAX_BRIEF_CHARACTERS = 200_000
MAX_PATTERN_CHARACTERS = 500
_MOST_REPEATS = 20_000

_HEADINGS = {
    "facts": ("facts", "fact"),
    "max_words": ("max words", "word budget", "word limit", "words"),
    "forbidden_phrases": ("forbidden phrases", "forbidden", "never say", "do not say"),
    "forbidden_patterns": ("forbidden patterns", "patterns"),
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings}
_EXPECTED = 'Use "Facts:", "Word budget:", "Forbidden phrases:" or "Forbidden patterns:".'
_HEADING = regex.compile(r"[#*\s]*(?<name>[\p{L}_ -]{3,30}?)\**(?:\s*:\**\s*(?<rest>.*))?")
_BULLET = regex.compile(r"^(?:[-*•]|\d{1,3}[.)])\s+")


@dataclass(frozen=True, slots=True)
class Brief:
    facts: tuple[str, ...] = ()
    max_words: int | None = None
    forbidden_phrases: tuple[str, ...] = ()
    forbidden_patterns: tuple[str, ...] = ()


def parse_brief(text: str) -> Brief:
    """Read a brief typed under plain headings, or written as TOML or JSON."""
    if len(text) > MAX_BRIEF_CHARACTERS:
        raise UnusableInput(f"The brief is longer than {MAX_BRIEF_CHARACTERS:,} characters.")
    text = text.replace("\u00a0", " ").lstrip("\ufeff").strip()
    values: dict[str, list[Any]] = {field: [] for field in _HEADINGS}
    for name, value in _settings(text):
        if not (field := _field(name)):
            raise UnusableInput(f'The brief has an unknown heading, "{name}". {_EXPECTED}')
        if value is not None:
            values[field] += value if isinstance(value, list) else [value]
    patterns = _lines(values["forbidden_patterns"], "forbidden patterns")
    for pattern in patterns:
        compile_pattern(pattern)
    return Brief(
        facts=_lines(values["facts"], "facts"),
        max_words=_budget(values["max_words"]),
        forbidden_phrases=_lines(values["forbidden_phrases"], "forbidden phrases"),
        forbidden_patterns=patterns,
    )


def compile_pattern(pattern: str) -> regex.Pattern[str]:
    # Counted repeats are unrolled when a pattern is compiled, where no time-out applies.
    repeats = prod(max(1, int(count[:9])) for count in regex.findall(r"\{\s*(\d+)", pattern))
    if len(pattern) > MAX_PATTERN_CHARACTERS or repeats > _MOST_REPEATS:
        raise UnusableInput(f'The brief\'s pattern "{pattern[:60]}" is too large. Split or simplify it.')
    try:
        compiled = regex.compile(pattern, regex.IGNORECASE)
    except (regex.error, RecursionError) as error:
        raise UnusableInput(f'The brief\'s pattern "{pattern}" is not valid: {error}.') from error
    return compiled


def _field(name: str) -> str | None:
    return _FIELDS.get(" ".join(regex.split(r"[\s_-]+", name.strip().lower())))


def _settings(text: str) -> list[tuple[str, Any]]:
    try:
        if text.startswith("{"):
            return list(json.loads(text).items())
        if regex.match(r"(?:\s*#[^\n]*\n)*\s*[\w-]+[ \t]*=", text):
            return list(tomllib.loads(text).items())
    except (ValueError, RecursionError) as error:
        form = "JSON" if text.startswith("{") else "TOML"
        raise UnusableInput(f"The brief is not valid {form}: {error}.") from error
    return _typed_settings(text)


def _typed_settings(text: str) -> list[tuple[str, Any]]:
    """Stray lines are refused: an instruction mistaken for a fact would count as evidence."""
    settings: list[tuple[str, Any]] = []
    under = ""
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        heading = _HEADING.fullmatch(line) if not _BULLET.match(line) else None
        if heading and (_field(heading["name"]) or line.endswith(":") or line.startswith("#")):
            under, line = heading["name"], heading["rest"] or ""
            settings.append((under, None))
        if not line:
            continue
        if not under:
            raise UnusableInput(f"Line {number} of the brief is under no heading. {_EXPECTED}")
        settings.append((under, _BULLET.sub("", line)))
    return settings


def _lines(values: list[Any], name: str) -> tuple[str, ...]:
    if not all(isinstance(value, str) for value in values):
        raise UnusableInput(f"The brief's {name} must be lines of text.")
    return tuple(value.strip() for value in values if value.strip())


def _budget(values: list[Any]) -> int | None:
    if not values:
        return None
    number = regex.fullmatch(r"([1-9][\d,]{0,8})(?: words)?\.?", str(values[0]).strip())
    if not number or len(values) > 1:
        raise UnusableInput("The brief's word budget must be one whole number above zero, such as 400.")
    return int(number[1].replace(",", ""))
