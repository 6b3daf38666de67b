"""A story's brief: facts that count as evidence, a word budget and forbidden assertions."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Brief:
    facts: tuple[str, ...] = ()
    max_words: int | None = None
    forbidden_phrases: tuple[str, ...] = ()
    forbidden_patterns: tuple[str, ...] = ()
