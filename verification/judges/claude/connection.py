"""One question to Claude: streamed, retried a few times, and never past its deadline."""

import asyncio
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from verification.errors import JudgeUnavailable
from verification.judges.claude.prices import PRICES, configured_model, priced, total
from verification.ledger import Usage

if TYPE_CHECKING:
    from anthropic.types import Message

_MAX_TOKENS = 32_000  # thinking spends these too
_LONGEST_PAUSE = 60.0  # a longer Retry-After is for the queue to wait out, not a worker
_CUT_SHORT = "Claude's reply was cut short."
_TOO_LONG = "The request was too long for this model."
_STOPS = {
    "end_turn": "",
    "refusal": "Claude declined to answer.",
    "model_context_window_exceeded": _TOO_LONG,
    "schema_enforcement_failed": "Claude's reply was malformed.",
}


@dataclass(frozen=True, slots=True)
class Reply:
    text: str = ""
    stop_reason: str | None = None
    problem: str = ""  # why `text` cannot be used


@dataclass(slots=True)
class Exchange:
    """The requests of one piece of work, which share a deadline."""

    ends_at: float
    usages: list[Usage] = field(default_factory=list)
    trace: list[dict[str, Any]] = field(default_factory=list)

    @property
    def usage(self) -> Usage:
        return total(self.usages)


@dataclass(slots=True)
class _Attempt:
    message: "Message | None" = None  # as much as has arrived
    error: Exception | None = None


class Connection:
    """`before_request` may raise JudgeUnavailable. Both hooks run for each attempt, in this thread."""

    def __init__(
        self,
        model: str | None = None,
        *,
        api_key: str | None = None,
        base_url: str | None = None,
        before_request: Callable[[], None] = lambda: None,
        after_request: Callable[[Usage], None] = lambda usage: None,
        deadline: float = 900.0,
        silence: float = 180.0,
        pauses: Sequence[float] = (1.0, 4.0, 12.0),
    ) -> None:
        self.model = model or configured_model()
        self.before_request = before_request
        self.after_request = after_request
        self._key = (api_key or os.environ.get("ANTHROPIC_API_KEY", "")).strip()
        self._base_url = base_url
        self._deadline = deadline
        self._silence = silence
        self._pauses = pauses

    def begin(self) -> Exchange:
        return Exchange(time.monotonic() + self._deadline)

    def ask(
        self, exchange: Exchange, instructions: str, evidence: str, question: str, shape: type[BaseModel]
    ) -> Reply:
        # Without a key of ours the SDK would go looking for someone else's on disk.
        if not self._key:
            raise JudgeUnavailable("Claude needs an API key. Set ANTHROPIC_API_KEY, or use the local judge.")
        if not (self._key.isascii() and self._key.isprintable()):
            raise JudgeUnavailable("ANTHROPIC_API_KEY holds a character that no key has. Copy it again.")
        request = self._request(instructions, evidence, question, shape)
        pauses = list(self._pauses)
        while True:
            attempt = self._attempt(exchange, request)
            if attempt.error is None and attempt.message:
                stop = attempt.message.stop_reason
                return Reply(_text_of(attempt.message), stop, _STOPS.get(stop or "", _CUT_SHORT))
            if _is_too_long(attempt.error):
                return Reply(stop_reason="model_context_window_exceeded", problem=_TOO_LONG)
            failure = self._explain(attempt.error)
            if not failure.worth_retrying or not pauses:
                raise failure
            pause = max(pauses.pop(0), _retry_after(attempt.error))
            if pause > _LONGEST_PAUSE or time.monotonic() + pause >= exchange.ends_at:
                raise failure
            time.sleep(pause)

    def _request(
        self, instructions: str, evidence: str, question: str, shape: type[BaseModel]
    ) -> dict[str, Any]:
        from anthropic import transform_schema

        config: dict[str, Any] = {"format": {"type": "json_schema", "schema": transform_schema(shape)}}
        if self.model in PRICES and "haiku" not in self.model:  # others may not know the setting
            config["effort"] = "high"
        content = [
            {"type": "text", "text": _sendable(evidence), "cache_control": {"type": "ephemeral"}},
            {"type": "text", "text": _sendable(question)},
        ]
        return {
            "model": self.model,
            "max_tokens": _MAX_TOKENS,
            "system": instructions,
            "messages": [{"role": "user", "content": content}],
            "output_config": config,
        }

    def _attempt(self, exchange: Exchange, request: dict[str, Any]) -> _Attempt:
        from anyio.from_thread import start_blocking_portal

        self.before_request()
        attempt, started = _Attempt(), time.monotonic()
        try:
            # Only an async request can be stopped at a deadline. The caller may have a loop of its own.
            with start_blocking_portal() as portal:
                portal.call(self._stream, request, attempt, exchange.ends_at - started)
        finally:
            usage = self._usage(attempt.message)
            exchange.usages.append(usage)
            self.after_request(usage)
        evidence, question = (block["text"] for block in request["messages"][0]["content"])
        repeated = any(earlier["evidence"] == evidence for earlier in exchange.trace)
        exchange.trace.append(
            {
                "judge": "claude",
                "model": self.model,
                "instructions": "" if exchange.trace else request["system"],
                "evidence": "(as in an earlier request)" if repeated else evidence,
                "request": question,
                "reply": _text_of(attempt.message) if attempt.message else "",
                "stop_reason": attempt.message.stop_reason if attempt.message else None,
                "error": str(self._explain(attempt.error)) if attempt.error or not attempt.message else "",
                "usage": asdict(usage),
                "seconds": round(time.monotonic() - started, 3),
            }
        )
        return attempt

    async def _stream(self, request: dict[str, Any], attempt: _Attempt, seconds: float) -> None:
        import anthropic

        try:
            client = anthropic.AsyncAnthropic(
                api_key=self._key,
                base_url=self._base_url,
                max_retries=0,  # the SDK's own retries would wait hours if told to, and skip the hooks
                timeout=anthropic.Timeout(self._silence, connect=10.0),
                open_telemetry=False,
            )
            async with client, asyncio.timeout(seconds), client.messages.stream(**request) as stream:
                async for _ in stream:
                    attempt.message = stream.current_message_snapshot
        except (
            Exception
        ) as error:  # mid-stream, the SDK lets transport and parsing errors through as they are
            attempt.error = error

    def _usage(self, message: "Message | None") -> Usage:
        if message is None or not message.usage:
            return Usage(requests=1)
        counts = message.usage
        # A broken stream never reports its output, which is billed all the same.
        unreported = 0 if message.stop_reason else len(_text_of(message)) // 4
        return priced(
            self.model,
            counts.input_tokens or 0,
            max(counts.output_tokens or 0, unreported),
            counts.cache_creation_input_tokens or 0,
            counts.cache_read_input_tokens or 0,
        )

    def _explain(self, error: Exception | None) -> JudgeUnavailable:
        import anthropic

        if error is None:
            message = "Something other than Claude's API answered. Check ANTHROPIC_BASE_URL and any proxy."
            return JudgeUnavailable(message, worth_retrying=True)
        if isinstance(error, TimeoutError):
            return JudgeUnavailable(
                f"Claude did not finish in {self._deadline:g} seconds.", worth_retrying=True
            )
        if not isinstance(error, anthropic.APIStatusError):
            return JudgeUnavailable(
                f"The connection to Claude failed ({type(error).__name__}).", worth_retrying=True
            )
        status, said = error.status_code, _said(error).replace(self._key, "[the key]")[:300]
        if status == 402 or "credit balance" in said.lower():
            message = "The Anthropic account is out of credit."
        elif status in (401, 403):
            message = "Anthropic did not accept the key. Check ANTHROPIC_API_KEY."
        elif status == 404:
            message = f"Anthropic has no model called {self.model}. Check DESK_CLAUDE_MODEL."
        elif status == 429:
            return JudgeUnavailable(
                f"The Anthropic account has reached its rate limit. {said}", worth_retrying=True
            )
        elif status >= 500 or status in (200, 408, 409):  # 200 is an error in the middle of a stream
            return JudgeUnavailable(f"Claude is overloaded or down. {said}".strip(), worth_retrying=True)
        else:
            message = f"Anthropic rejected the request ({status})."
        return JudgeUnavailable(f"{message} {said}".strip())


def _text_of(message: "Message") -> str:
    return "".join(block.text for block in message.content or () if block.type == "text")


def _sendable(text: str) -> str:
    return text.encode(errors="replace").decode()  # half of a surrogate pair cannot be sent


def _said(error: Exception | None) -> str:
    match getattr(error, "body", None):
        case {"error": {"message": str(message)}}:
            return message
    return ""


def _is_too_long(error: Exception | None) -> bool:
    return getattr(error, "status_code", None) == 413 or "prompt is too long" in _said(error)


def _retry_after(error: Exception | None) -> float:
    try:
        return float(error.response.headers["retry-after"])  # type: ignore[union-attr]
    except (AttributeError, KeyError, ValueError):
        return 0.0
