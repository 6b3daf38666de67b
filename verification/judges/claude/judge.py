"""Hears claims with Claude: one request for a usual article."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import islice
from typing import Any

from pydantic import TypeAdapter, ValidationError

from verification.judges.claude import bundles
from verification.judges.claude.connection import Connection
from verification.judges.claude.findings import Unusable, parse_findings, verified
from verification.judges.claude.locating import Locator
from verification.judges.claude.prompt import INSTRUCTIONS, PROMPT_VERSION, Findings, describe, question
from verification.judges.protocol import Claim, Hearing, Judgment, Progress
from verification.ledger import Verdict
from verification.passages.corpus import Corpus

CLAIMS_A_REQUEST = 80
MOST_PARTS = 40  # of the evidence, for one set of claims; what lies beyond is reported as unread
_JUDGMENT = TypeAdapter(Judgment)
_SETTLED = (Verdict.CONFIRMED, Verdict.ASSERTS_NOTHING)
# When parts of the evidence give different answers, the one latest in this list stands.
_WEIGHT = (Verdict.UNSUPPORTED, Verdict.INCOMPLETE, Verdict.INACCURATE, Verdict.CONFLICTING, *_SETTLED)


class ClaudeJudge:
    """`room` is the most characters of evidence in one request. Other options are `Connection`'s."""

    name = "claude"
    prompt_version = PROMPT_VERSION

    def __init__(self, model: str | None = None, *, room: int = 320_000, **options: Any) -> None:
        self.connection = Connection(model, **options)
        self.model = self.connection.model
        self.room = room

    def hear(
        self, claims: Sequence[Claim], corpus: Corpus, memo: Mapping[str, str], progress: Progress
    ) -> Hearing:
        keys = self._memo_keys(claims, corpus)
        judgments = {at: known for at, key in enumerate(keys) if (known := _recall(memo, key))}
        fresh = [at for at in range(len(claims)) if at not in judgments]
        sitting = _Sitting(self.connection, claims, corpus, self.room)
        for start in range(0, len(fresh), CLAIMS_A_REQUEST):
            progress("Asking Claude", len(judgments), len(claims))
            judgments |= sitting.judge(fresh[start : start + CLAIMS_A_REQUEST])
        return Hearing(
            [judgments[at] for at in range(len(claims))],
            sitting.exchange.usage,
            sitting.exchange.trace,
            {
                keys[at]: _JUDGMENT.dump_json(judgment).decode()
                for at, judgment in judgments.items()
                if judgment.verdict is not Verdict.INCOMPLETE
            },
        )

    def _memo_keys(self, claims: Sequence[Claim], corpus: Corpus) -> list[str]:
        # An excerpt hands back its document's key and places, so a remembered one rests on those too.
        marks = [(document.key, document.places) for document in corpus.documents]
        basis = _digest(self.model, PROMPT_VERSION, INSTRUCTIONS, bundles.whole(corpus), marks)
        return [_digest(basis, claim.context, describe(claim)) for claim in claims]


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()


def _recall(memo: Mapping[str, str], key: str) -> Judgment | None:
    try:
        return _JUDGMENT.validate_json(memo[key])
    except (KeyError, ValidationError):
        return None


class _Sitting:
    """One hearing's requests. Claims are known by their position."""

    def __init__(self, connection: Connection, claims: Sequence[Claim], corpus: Corpus, room: int) -> None:
        self.connection = connection
        self.claims = claims
        self.corpus = corpus
        self.room = room
        self.exchange = connection.begin()
        self.locator = Locator(corpus)

    def judge(self, asked: list[int]) -> dict[int, Judgment]:
        if sum(len(document.text) for document in self.corpus.documents) <= self.room:
            return self._ask(asked, bundles.whole(self.corpus))
        selected = bundles.nearest(self.corpus, [self.claims[at] for at in asked], (), self.room)
        judgments = self._ask(asked, bundles.extracts(self.corpus, selected))
        # Nothing is held on a selection: the rest may support it, or correct what seemed to contradict it.
        parts = bundles.parts(self.corpus, self.room * 3 // 4)
        for part in islice(parts, MOST_PARTS):
            doubted = [at for at in asked if judgments[at].verdict not in _SETTLED]
            if not doubted:
                return judgments
            cited = [excerpt for at in doubted for excerpt in judgments[at].evidence]
            kept = bundles.nearest(self.corpus, [self.claims[at] for at in doubted], cited, self.room // 4)
            for at, later in self._ask(doubted, bundles.extracts(self.corpus, [*kept, *part])).items():
                judgments[at] = max(
                    judgments[at], later, key=lambda judgment: _WEIGHT.index(judgment.verdict)
                )
        if unread := next(parts, None):
            reason = (
                f"There is more evidence than Claude reads in one check, from {unread[0].document.name} on."
            )
            for at in asked:
                if judgments[at].verdict is Verdict.UNSUPPORTED:
                    judgments[at] = Judgment(Verdict.INCOMPLETE, reason, judgments[at].evidence)
        return judgments

    def _ask(self, asked: list[int], evidence: str) -> dict[int, Judgment]:
        """Asks once, and once more for whatever came back unusable."""
        judgments: dict[int, Judgment] = {}
        problems: dict[int, str] = {}
        stop_reason = self._request(asked, evidence, judgments, problems)
        if stop_reason not in ("refusal", "model_context_window_exceeded"):
            again = [at for at in asked if at not in judgments]
            half = len(again) // 2 if stop_reason == "max_tokens" else 0
            for group in filter(None, (again[:half], again[half:])):
                self._request(group, evidence, judgments, problems)
        return {at: judgments.get(at) or Judgment(Verdict.INCOMPLETE, problems[at]) for at in asked}

    def _request(
        self, asked: list[int], evidence: str, judgments: dict[int, Judgment], problems: dict[int, str]
    ) -> str | None:
        """Files each claim under `judgments` or `problems`, and returns why the reply stopped."""
        wording = question(self.claims, asked, problems)
        reply = self.connection.ask(self.exchange, INSTRUCTIONS, evidence, wording, Findings)
        try:
            if reply.problem:
                raise Unusable(reply.problem)
            findings = parse_findings(reply.text)
        except Unusable as problem:
            problems.update(dict.fromkeys(asked, str(problem)))
            return reply.stop_reason
        for at in asked:
            try:
                if at not in findings:
                    raise Unusable("Claude gave no answer for this sentence.")
                judgments[at] = verified(findings[at], self.claims[at], self.corpus, self.locator)
            except Unusable as problem:
                problems[at] = str(problem)
        return reply.stop_reason
