import pytest
from anyio.from_thread import start_blocking_portal

from tests.claude.hearing import POOL, SOURCE, hear, verdicts
from tests.support.checks import run
from tests.support.claude_server import KEY, by_shared_words, error, proxy_page, stream
from verification.errors import JudgeUnavailable

UNUSABLE = {
    "refusal": stream(by_shared_words, "refusal"),
    "out of tokens": stream('{"findings": [{"n": 1, "evi', "max_tokens"),
    "out of context": stream(by_shared_words, "model_context_window_exceeded"),
    "schema failed": stream(by_shared_words, "schema_enforcement_failed"),
    "paused": stream(by_shared_words, "pause_turn"),
    "closed early": stream(by_shared_words, ending="closed"),
    "prose": stream("Everything looks right to me."),
    "wrong shape": stream('{"findings": [{"n": 1, "verdict": "fine"}, 7]}'),
    "a list": stream("[]"),
    "empty": stream(""),
    "too large": error(413),
    "too long": error(400, "prompt is too long: 1200000 tokens"),
}
PASSING = {
    "rate limit": error(429, retry_after=0),
    "server error": error(500),
    "overload": error(529),
    "overload in mid-stream": stream(by_shared_words, ending="overloaded"),
    "reset in mid-stream": stream(by_shared_words, ending="reset"),
    "a proxy's page": proxy_page(),
}


@pytest.mark.parametrize("reply", UNUSABLE)
def test_an_unusable_reply_holds_the_article_as_incomplete(claude, reply):
    claude.usual = UNUSABLE[reply]
    ledger = run(POOL, SOURCE, judge=claude.judge())
    assert [(entry.verdict, entry.decided_by) for entry in ledger.blockers] == [
        ("incomplete", "judge:claude")
    ]
    assert len(claude.requests) <= 2


def test_a_reply_that_ran_out_of_tokens_is_asked_again_in_halves(claude):
    claude.play(UNUSABLE["out of tokens"])
    assert verdicts(hear(claude.judge(), SOURCE)) == ["confirmed", "confirmed"]
    assert [len(request.claims) for request in claude.requests] == [2, 1, 1]


@pytest.mark.parametrize("trouble", PASSING)
def test_passing_trouble_is_retried(claude, trouble):
    claude.play(PASSING[trouble])
    hearing = hear(claude.judge())
    assert verdicts(hearing) == ["confirmed"] and hearing.usage.requests == 2


@pytest.mark.parametrize("trouble", PASSING)
def test_lasting_trouble_fails_the_check_after_a_few_tries(claude, trouble):
    claude.usual = PASSING[trouble]
    with pytest.raises(JudgeUnavailable) as failure:
        run(POOL, SOURCE, judge=claude.judge())
    assert failure.value.worth_retrying and len(claude.requests) == 3


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (error(401, f"invalid key {KEY}"), "ANTHROPIC_API_KEY"),
        (error(403), "ANTHROPIC_API_KEY"),
        (error(402), "out of credit"),
        (error(400, "Your credit balance is too low"), "out of credit"),
        (error(404), "DESK_CLAUDE_MODEL"),
        (error(400, "effort: not supported"), "effort: not supported"),
    ],
)
def test_trouble_that_needs_a_person_is_named_and_not_retried(claude, reply, advice):
    claude.usual = reply
    with pytest.raises(JudgeUnavailable, match=advice) as failure:
        hear(claude.judge())
    assert not failure.value.worth_retrying and len(claude.requests) == 1
    assert KEY not in str(failure.value)


def test_a_retry_after_of_hours_is_not_waited_for(claude):
    claude.usual = error(429, retry_after=7200)
    with pytest.raises(JudgeUnavailable, match="rate limit"):
        hear(claude.judge())
    assert len(claude.requests) == 1


def test_a_stream_that_never_ends_meets_the_deadline(claude):
    claude.usual = stream("{", ending="pings")
    with pytest.raises(JudgeUnavailable, match="did not finish"):
        hear(claude.judge(deadline=0.5))


@pytest.mark.parametrize("key", ["", "clé…"])
def test_without_a_usable_key_nothing_is_sent(claude, monkeypatch, key):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    with pytest.raises(JudgeUnavailable, match="ANTHROPIC_API_KEY"):
        hear(claude.judge(api_key=key))
    assert not claude.requests


def test_spending_on_a_failed_check_is_reported(claude):
    spent = []
    claude.usual = stream(by_shared_words, ending="overloaded")
    with pytest.raises(JudgeUnavailable):
        hear(claude.judge(after_request=spent.append))
    assert len(spent) == 3 and all(usage.cost > 0 and usage.output_tokens > 1 for usage in spent)


def test_a_spending_cap_stops_even_a_retry(claude):
    def cap():
        if claude.requests:
            raise JudgeUnavailable("The day's cap is reached.")

    claude.play(error(529))
    with pytest.raises(JudgeUnavailable, match="cap"):
        hear(claude.judge(before_request=cap))
    assert len(claude.requests) == 1


def test_it_can_be_called_from_a_running_event_loop(claude):
    async def notebook():
        return hear(claude.judge())

    with start_blocking_portal() as portal:
        assert verdicts(portal.call(notebook)) == ["confirmed"]
