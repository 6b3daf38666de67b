"""Which model is used, and what it costs."""

import os
from collections.abc import Iterable

from verification.ledger import Usage

DEFAULT_MODEL = "claude-opus-4-8"

# Dollars for a million tokens in and out, January 2027.
PRICES = {
    "claude-opus-4-8": (5.0, 25.0),
    "claude-opus-5-5": (4.0, 20.0),
    "claude-opus-5-6": (4.0, 20.0),
    "claude-sonnet-5-6": (2.0, 10.0),
    "claude-fable-5-2": (8.0, 40.0),
    "claude-haiku-5-5": (0.10, 0.50),
}
_CACHE_WRITE, _CACHE_READ = 1.25, 0.1
_HAIKU_LONG_PROMPT = 100_000  # tokens, above which it costs five times as much

_TOKENS_A_WORD = 1.4
_INSTRUCTION_TOKENS = 2000
_REPLY_TOKENS_A_DRAFT_WORD = 6  # each sentence gets its evidence copied out, and a reason


def configured_model() -> str:
    return os.environ.get("DESK_CLAUDE_MODEL", "").strip() or DEFAULT_MODEL


def priced(model: str, fresh: int, output: int, cache_written: int = 0, cache_read: int = 0) -> Usage:
    """One request. An unlisted model is priced as the dearest, so that a spending cap still bites."""
    rates = next((rates for name, rates in PRICES.items() if model.startswith(name)), max(PRICES.values()))
    prompt = fresh + cache_written + cache_read
    surcharge = 5 if model.startswith("claude-haiku-5-5") and prompt > _HAIKU_LONG_PROMPT else 1
    billed_in = fresh + cache_written * _CACHE_WRITE + cache_read * _CACHE_READ
    return Usage(1, prompt, output, surcharge * (billed_in * rates[0] + output * rates[1]) / 1e6)


def total(usages: Iterable[Usage]) -> Usage:
    usages = list(usages)
    return Usage(
        sum(usage.requests for usage in usages),
        sum(usage.input_tokens for usage in usages),
        sum(usage.output_tokens for usage in usages),
        sum(usage.cost for usage in usages),
    )


def estimate_cost(draft_words: int, evidence_words: int, model: str | None = None) -> float:
    """Dollars for one first check, roughly: from word counts, with no request made."""
    return priced(
        model or configured_model(),
        fresh=round(draft_words * _TOKENS_A_WORD),
        output=draft_words * _REPLY_TOKENS_A_DRAFT_WORD,
        cache_written=_INSTRUCTION_TOKENS + round(evidence_words * _TOKENS_A_WORD),
    ).cost
