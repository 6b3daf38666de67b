"""A real Desk whose services fail: a clear message, a retry where it can help, no pass and nothing lost."""

import pytest

from tests.conftest import FAITHFUL
from tests.newsroom import workload
from tests.support.claude_server import KEY, ClaudeServer, error
from tests.support.desk import RunningDesk, wait_for
from tests.support.dns_server import SILENCE, DnsServer
from tests.support.web_server import Handler, LoopbackServer
from verification.links.domains import CONTROL_NAME

pytestmark = pytest.mark.slow


def outcome(desk, article):
    wait_for(lambda: desk.call(workload.idle), 300)
    return desk.call(workload.article, article)


@pytest.fixture
def claude():
    with ClaudeServer() as server:
        yield server


def with_claude(folder, claude, **variables):
    return RunningDesk(folder, judge="claude", DESK_RETRY_SECONDS=0, **claude.environment, **variables)


def test_claude_failing_holds_the_article_until_it_recovers(tmp_path, claude):
    working, later = claude.usual, {"retry-after": "3600"}
    with with_claude(tmp_path, claude) as desk:
        claude.play(error(529, **later), error(429, **later))
        article = desk.call(workload.submit_text, FAITHFUL)
        assert outcome(desk, article)["state"] == "ready"
        assert desk.call(workload.checks)[0]["attempts"] == 3

        for failure, message, requests in [
            (error(402), "out of credit", 1),
            (error(401, f"No such key: {KEY}"), "did not accept the key", 1),
            (error(429, **later), "rate limit", 4),
            (error(503, **later), "overloaded or down", 4),
        ]:
            claude.usual, claude.requests = failure, []
            desk.call(workload.recheck, article)
            failed = outcome(desk, article)
            assert (failed["state"], len(claude.requests)) == ("failed", requests)
            assert message in failed["worst_problem"] and KEY not in failed["worst_problem"]
            assert not desk.call(workload.try_to_release, article)

        claude.usual = working
        desk.call(workload.recheck, article)
        assert outcome(desk, article)["state"] == "ready"
    assert KEY not in desk.log.read_text()


def test_claude_proposes_a_cut_and_every_request_is_paid_for(tmp_path, claude):
    with with_claude(tmp_path, claude) as desk:
        article = desk.call(workload.submit_text, FAITHFUL + "\nPenguins prefer cold weather.\n")
        assert outcome(desk, article)["state"] == "held"
        repair = desk.call(workload.repair, article)
        assert outcome(desk, article)["state"] == "held"
        assert desk.call(workload.proposal, repair).strip() == FAITHFUL.strip()
        steps, _ = desk.call(workload.spending)
    assert len(steps) == len(claude.requests) and set(steps) == {"check", "repair"}


def test_the_daily_cap_stops_calls_to_claude_and_says_so(tmp_path, claude):
    with with_claude(tmp_path, claude, DESK_DAILY_CAP=0.001) as desk:
        article = desk.call(workload.submit_text, FAITHFUL)
        assert outcome(desk, article)["state"] == "ready"
        desk.call(workload.recheck, article)
        capped = outcome(desk, article)
        assert (capped["state"], len(claude.requests)) == ("failed", 1)
        assert "spending cap" in capped["worst_problem"] and "spending cap" in desk.call(workload.spending)[1]


def test_dns_being_down_fabricates_no_link(tmp_path):
    records = dict.fromkeys([CONTROL_NAME, "courier.example"], SILENCE)
    cited = "\nThe roof has 9,000 slates, [the Courier reported](https://courier.example/roof).\n"
    with DnsServer(records) as one, DnsServer(records) as other:
        resolvers = ",".join("{}:{}".format(*server.address) for server in (one, other))
        with RunningDesk(tmp_path, DESK_OFFLINE=0, DESK_RESOLVERS=resolvers) as desk:
            article = desk.call(workload.submit_text, FAITHFUL + cited)
            outcome(desk, article)
            verdicts = desk.call(workload.verdicts, article)
    assert "courier.example" in one.queries
    assert "unverifiable" in verdicts and "fabricated_link" not in verdicts


class BrokenHub(LoopbackServer):
    """Answers as the model hub does, but hangs up early in every file."""

    def serve(self, handler):
        handler.begin(200, {"Content-Length": "9000", "ETag": '"0123abcd"', "X-Repo-Commit": "a" * 40})


def test_a_download_that_is_cut_off_fails_the_check_and_leaves_no_model(tmp_path, monkeypatch):
    monkeypatch.setattr(Handler, "do_HEAD", Handler.do_GET, raising=False)
    with BrokenHub() as hub:
        desk = RunningDesk(
            tmp_path,
            judge="local",
            DESK_RETRY_SECONDS=0,
            DESK_MODEL_DIR="",
            DESK_MODEL_CACHE=tmp_path / "models",
            HF_ENDPOINT=f"http://127.0.0.1:{hub.port}",
            HF_HUB_CACHE=tmp_path / "hub",
            HF_HOME=tmp_path / "hub",
            HF_TOKEN="",
            NO_PROXY="127.0.0.1",
            no_proxy="127.0.0.1",
        )
        with desk:
            failed = outcome(desk, desk.call(workload.submit_text, FAITHFUL))
            assert failed["state"] == "failed" and "could not be downloaded" in failed["worst_problem"]
            assert desk.call(workload.checks)[0]["attempts"] > 1
    assert not [path for path in (tmp_path / "models").iterdir() if path.is_dir()]


def test_a_full_disk_refuses_new_work_whole_and_keeps_the_old(tmp_path):
    with RunningDesk(tmp_path) as desk:
        outcome(desk, desk.call(workload.submit_text, FAITHFUL))
        before = desk.call(workload.contents)
        assert "could not be stored" in desk.call(workload.submit_to_a_full_disk, "originals")
        assert "disk is full" in desk.call(workload.submit_to_a_full_disk, "database")
        assert desk.call(workload.contents) == before
        desk.call(workload.add_the_same_source_with_room)
        assert list(desk.call(workload.contents)["originals"].values()) == [True, True]
