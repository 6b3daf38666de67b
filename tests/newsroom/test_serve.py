"""`desk serve`, `backup` and `restore`, as real processes."""

import signal
import socket
import subprocess

import httpx
import pytest

from tests.newsroom import workload
from tests.support.desk import RunningDesk, wait_for


def workers_of(desk):
    """The process group of this Desk's clusters."""
    return int(subprocess.check_output(["pgrep", "-P", str(desk.process.pid)]))


def ended(group):
    listing = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True).splitlines()
    return not any(int(pgid) == group and state[0] != "Z" for pgid, state in map(str.split, listing))


def log_in(desk, password):
    with httpx.Client(base_url=desk.url, trust_env=False, timeout=60) as browser:
        token = browser.get("/admin/login/").cookies["csrftoken"]
        form = {"username": "admin", "password": password, "csrfmiddlewaretoken": token}
        return browser.post("/admin/login/", data=form).status_code == 302


def test_a_first_start_sets_up_everything_and_a_backup_brings_it_back(tmp_path):
    backup = tmp_path / "desk.zip"
    with RunningDesk(tmp_path / "old") as desk:
        assert httpx.get(f"{desk.url}/static/admin/css/base.css", trust_env=False).status_code == 200
        assert log_in(desk, desk.password)
        ready, held = desk.call(workload.submit_many, 2)
        wait_for(lambda: desk.call(workload.idle))
        assert [desk.call(workload.try_to_release, pk) for pk in (ready, held)] == [True, False]
        assert desk.manage("backup", backup).returncode == 0
        assert "already holds work" in desk.manage("restore", backup).stderr
        before, group = desk.call(workload.contents), workers_of(desk)
    assert desk.process.returncode == 0
    wait_for(lambda: ended(group), 10)
    assert not backup.stat().st_mode & 0o077

    restored = RunningDesk(tmp_path / "new")
    assert restored.manage("restore", backup).returncode == 0
    with restored:
        assert restored.call(workload.contents) == before and all(before["originals"].values())
        assert len(restored.call(workload.search, "librarian")) == 2
        assert restored.password == "" and log_in(restored, desk.password)


@pytest.mark.slow
def test_a_first_password_that_was_never_used_is_replaced(tmp_path):
    with RunningDesk(tmp_path) as desk:
        first = desk.password
        desk.stop(signal.SIGINT)
        assert desk.process.returncode == 0
        desk.start()
        assert not log_in(desk, first) and log_in(desk, desk.password)


def test_a_port_in_use_gets_a_remedy(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = RunningDesk(tmp_path).manage("serve", "--port", taken.getsockname()[1])
    assert result.returncode == 1 and "--port" in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize("name, value", [("DESK_DEBUG", "perhaps"), ("DESK_TIME_ZONE", "Mars/Olympus")])
def test_a_malformed_setting_is_named(tmp_path, name, value):
    result = RunningDesk(tmp_path, **{name: value}).manage("serve")
    assert result.returncode and name in result.stderr and "Traceback" not in result.stderr


def test_the_deployment_checks_pass_behind_a_proxy(tmp_path):
    desk = RunningDesk(tmp_path, judge="local", DESK_URL="https://desk.example.org")
    result = desk.manage("check", "--deploy", "--fail-level", "WARNING")
    assert result.returncode == 0, result.stderr


@pytest.mark.slow
def test_behind_a_proxy_only_its_word_makes_a_request_secure(tmp_path):
    headers = {"Host": "desk.example.org"}
    with RunningDesk(tmp_path, DESK_URL="https://desk.example.org") as desk:
        page = f"{desk.url}/admin/login/"
        assert httpx.get(page, headers=headers, trust_env=False).status_code == 301
        proxied = httpx.get(page, headers=headers | {"X-Forwarded-Proto": "https"}, trust_env=False)
        assert proxied.status_code == 200 and "Secure" in proxied.headers["Set-Cookie"]


def test_a_file_that_is_no_backup_is_refused(tmp_path):
    (tmp_path / "notes.zip").write_text("Not a zip.")
    result = RunningDesk(tmp_path).manage("restore", tmp_path / "notes.zip")
    assert result.returncode == 1 and "was not restored" in result.stderr


@pytest.mark.model
@pytest.mark.slow
def test_the_demo_is_really_checked(tmp_path):
    with RunningDesk(tmp_path, "--demo", judge="local") as desk:
        wait_for(lambda: desk.call(workload.idle), 1800)
        articles = desk.call(workload.contents)["articles"]
    assert [state for _, state, _ in articles] == ["held", "held", "held", "ready", "ready"]
    assert articles[0][2] == ["3 claims block this article."]
