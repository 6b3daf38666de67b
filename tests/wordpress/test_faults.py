import base64

import pytest

from newsroom import actions
from newsroom.wordpress import polling
from newsroom.wordpress.checks import check_connection
from newsroom.wordpress.models import Poll, Post, Site
from newsroom.wordpress.text import PostText
from tests.support.desk import RunningDesk, wait_for
from tests.support.web_server import WebServer, answer
from tests.wordpress.conftest import BODY, Newsroom, history
from tests.wordpress.mock import refusal


def test_an_outage_is_retried_then_shown_and_can_be_sent_again(mock, mocked, sourced, editor, client):
    number, article = sourced(mocked)
    mock.requests.clear()
    mock.intercept = lambda *request: answer("<h1>Bad gateway</h1>", 502)
    actions.release(editor, article, revision=1)
    mocked.work(article)
    assert len(mock.requests) == 4 and "answered 502" in article.flag
    client.force_login(editor)
    assert "Send it again" in client.get(article.get_absolute_url()).text

    mock.intercept = lambda *request: None
    client.post(f"/articles/{article.pk}/wordpress/again/")
    mocked.work(article)
    assert (mocked.read(number)["status"], article.flag) == ("publish", "")


def test_a_lost_answer_is_not_taken_for_a_change_or_a_way_round_the_gate(mock, mocked, sourced, editor):
    number, article = sourced(mocked, content=BODY.replace("410", "450"))
    actions.revise(editor, article, article.revision.text.replace("450", "410"), base=1)
    mocked.work()
    lost = []

    def lose_each_answer_once(method, route, respond):
        if method == "POST" and (body := mock.requests[-1][2]) not in lost:
            lost.append(body)
            respond()
            return lambda handler: None
        return None

    mock.intercept = lose_each_answer_once
    actions.release(editor, article, revision=2)
    mocked.work()
    mocked.poll(article)
    assert len(lost) == 2 and sum("status" in body for *_, body in mock.requests[1:]) == 1
    assert (mocked.read(number)["status"], article.flag, article.revision.number) == ("publish", "", 2)
    assert history(article).count("WordPress published") == 1


def test_a_poll_that_read_the_post_before_it_was_published_does_not_undo_the_fix(
    mocked, sourced, editor, monkeypatch
):
    _, article = sourced(mocked, content=BODY.replace("410", "450"))
    actions.revise(editor, article, article.revision.text.replace("450", "410"), base=1)
    mocked.work()
    read_posts = polling.read_posts

    def overtaken(*arguments):
        actions.release(editor, article, revision=2)
        mocked.work()
        return read_posts(*arguments)

    monkeypatch.setattr(polling, "read_posts", overtaken)
    mocked.poll(article)
    assert (article.state, article.revision.number, article.post.status) == ("released", 2, "publish")


def test_a_redirect_is_not_followed(mock, mocked):
    with WebServer() as elsewhere:
        target = f"http://127.0.0.1:{elsewhere.port}/"
        mock.intercept = lambda *request: answer(status=307, location=target)
        mocked.poll()
    assert elsewhere.requests == []
    assert f"redirected to {target}" in Site.connected().problem


def test_a_site_that_echoes_the_password_gets_it_into_no_page_or_log(
    mock, mocked, sourced, editor, client, caplog
):
    caplog.set_level("DEBUG")
    _, article = sourced(mocked)
    password = mock.passwords["desk"]
    forms = [password, password.replace(" ", ""), base64.b64encode(f"desk:{password}".encode()).decode()]
    mock.intercept = lambda *request: refusal(403, "blocked", f"Blocked &lt;b&gt; {' '.join(forms)}")
    actions.release(editor, article, revision=1)
    mocked.poll()
    client.force_login(editor)
    pages = [client.get(path).text for path in ("/wordpress/", article.get_absolute_url())]
    assert all("Blocked &lt;b&gt; [hidden]" in page for page in pages)
    assert not any(form in text for form in forms for text in [*pages, history(article), caplog.text])


@pytest.mark.parametrize("body", ["<html>Just a moment</html>", "[]", '"text"'])
def test_an_answer_that_is_not_wordpress_is_a_visible_failure(mock, mocked, body):
    mock.intercept = lambda *request: answer(body)
    mocked.poll()
    assert "WordPress" in Site.connected().problem and Site.connected().polled_at is None


def test_a_post_is_never_sent_to_another_site(mock, mocked, sourced, editor, settings):
    _, article = sourced(mocked)
    mock.requests.clear()
    settings.DESK_WORDPRESS_URL = f"{mock.url}/staging"
    actions.release(editor, article, revision=1)
    mocked.work(article)
    assert mock.requests == [] and "not connected to" in article.flag


def test_the_clock_queues_one_poll_at_a_time_and_none_without_a_site(mocked, settings):
    polling.queue_poll()
    polling.queue_poll()
    mocked.work()
    polling.queue_poll()
    assert Poll.objects.get().status == "done"
    settings.DESK_WORDPRESS_URL = ""
    polling.queue_poll(now=True)
    assert Poll.objects.get().status == "done"


def test_only_editors_see_the_connection_or_send_again(mocked, reporter, client):
    _, article = mocked.take_in(by="rita")
    client.force_login(reporter)
    assert client.get("/wordpress/").status_code == 403
    assert client.post("/wordpress/poll/").status_code == 403
    assert client.post(f"/articles/{article.pk}/wordpress/again/").status_code == 403


@pytest.mark.parametrize(
    ("url", "user", "fault"),
    [
        ("https://news.test/blog", "desk", ""),
        ("http://news.test", "desk", "in the clear"),
        ("news.test", "desk", "the site's address"),
        ("https://desk:secret@news.test", "desk", "the site's address"),
        ("https://news.test:port", "desk", "the site's address"),
        ("https://news.test", "", "Set all of"),
    ],
)
def test_an_unsafe_or_half_set_connection_stops_the_desk(settings, url, user, fault):
    settings.DESK_WORDPRESS_URL, settings.DESK_WORDPRESS_USER = url, user
    settings.DESK_WORDPRESS_PASSWORD = "abcd efgh"
    assert [fault in error.msg for error in check_connection()] == ([True] if fault else [])


@pytest.mark.parametrize("part", ["", "Q&A: 5 < 6 </h1></div>", "a\r\n\r\nb\n", " {} \\1 🌊 "])
def test_a_post_comes_back_from_its_draft_byte_for_byte(part):
    text = PostText(part, part, part, part)
    assert PostText.from_draft(text.draft) == text


def posts_taken_in():
    return list(Post.objects.exclude(article__last_check=None).values_list("number", flat=True))


@pytest.mark.slow
def test_a_running_desk_takes_in_posts_by_itself(tmp_path, real_wordpress):
    url, passwords = real_wordpress
    connection = {"URL": url, "USER": "desk", "PASSWORD": passwords["desk"], "SECONDS": 1}
    with RunningDesk(tmp_path, **{f"DESK_WORDPRESS_{k}": value for k, value in connection.items()}) as desk:
        number = Newsroom(url, passwords, None).write()
        wait_for(lambda: number in desk.call(posts_taken_in))
    assert passwords["desk"] not in desk.log.read_text()
