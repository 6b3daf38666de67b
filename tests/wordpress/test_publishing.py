from datetime import timedelta

import pytest
from django.utils import timezone

from newsroom import actions
from newsroom.jobs import queue
from newsroom.models import Article
from newsroom.wordpress import publishing
from newsroom.wordpress.models import Publication
from tests.wordpress.conftest import BODY, EXCERPT, TITLE, history
from tests.wordpress.mock import stamp


@pytest.fixture
def release(editor, work):
    def release(article, **when):
        article.refresh_from_db()
        actions.release(editor, article, revision=article.revision.number, **when)
        work(article)

    return release


def tomorrow():
    return (timezone.now() + timedelta(days=1)).replace(microsecond=0)


def test_a_release_publishes_the_fixed_text_with_its_blocks_intact(site, sourced, editor, release, client):
    number, article = sourced(site, content=BODY.replace("410", "450"))
    assert site.read(number)["status"] == "pending"
    actions.accept_fix(editor, article.last_check.entries.get(severity="blocking"))
    site.work()
    release(article)
    post = site.read(number)
    assert [post[field] for field in ("status", "title", "excerpt", "content")] == [
        "publish",
        TITLE,
        EXCERPT,
        BODY,
    ]
    site.poll(article)
    assert (article.state, article.flag, article.revision.number) == ("released", "", 2)
    assert "WordPress published revision 2." in history(article)
    client.force_login(editor)
    assert "WordPress published revision 2." in client.get(article.get_absolute_url()).text


def test_a_release_with_a_time_schedules_the_post(site, sourced, release):
    number, article = sourced(site)
    release(article, publish_at=(when := tomorrow()))
    site.poll(article)
    assert (site.read(number)["status"], site.read(number)["date_gmt"]) == ("future", stamp(when))
    assert "WordPress scheduled revision 1 for" in history(article) and article.flag == ""


def test_a_date_that_was_set_in_wordpress_is_kept(site, sourced, release):
    number, article = sourced(site, date_gmt=stamp(tomorrow()))
    release(article)
    assert site.read(number)["status"] == "future"
    assert "WordPress scheduled revision 1 for" in history(article)


def test_a_time_too_near_to_schedule_is_waited_for(site, sourced, release, monkeypatch):
    number, article = sourced(site)
    release(article, publish_at=timezone.now() + timedelta(seconds=40))
    assert site.read(number)["status"] == "pending"
    later = timezone.now() + timedelta(seconds=41)
    monkeypatch.setattr(timezone, "now", lambda: later)
    site.work(article)
    assert (site.read(number)["status"], article.flag) == ("publish", "")


def test_a_post_that_changed_meanwhile_gets_a_revision_and_is_not_published(site, sourced, release):
    number, article = sourced(site)
    site.edit(number, content=(changed := BODY.replace("410", "450")))
    release(article)
    assert (site.read(number)["status"], site.read(number)["content"]) == ("pending", changed)
    assert (article.revision.number, article.state) == (2, "held")
    assert "nothing was published" in article.flag


def test_a_featured_caption_that_changed_meanwhile_stops_it_too(site, sourced, release):
    picture = site.picture(caption="Harbor Library will reopen.")
    number, article = sourced(site, featured_media=picture)
    site.call("POST", f"media/{picture}", json={"caption": "The repairs cost $450,000."})
    release(article)
    assert (site.read(number)["status"], article.state) == ("pending", "held")


def test_a_featured_caption_fixed_only_in_the_desk_is_not_published(site, sourced, editor, release):
    picture = site.picture(caption="The repairs cost $450,000.")
    number, article = sourced(site, featured_media=picture)
    actions.revise(editor, article, article.revision.text.replace("450", "410"), base=1)
    site.work()
    release(article)
    assert site.read(number)["status"] == "pending" and "Make that change in WordPress" in article.flag
    site.call("POST", f"media/{picture}", json={"caption": "The repairs cost $410,000."})
    publishing.send_again(editor, article)
    site.work(article)
    assert (site.read(number)["status"], article.flag) == ("publish", "")


def test_text_that_wordpress_alters_as_it_saves_is_not_published(site, sourced, connect, release):
    number, article = sourced(site, content=f'{BODY}<iframe src="/map"></iframe>')
    connect(site.url, site.passwords, "filtered")
    release(article)
    assert site.read(number)["status"] == "pending"
    assert "altered the text" in article.flag and "iframe" not in article.revision.text
    release(article)
    assert (site.read(number)["status"], article.flag) == ("publish", "")


def test_a_withdrawn_or_deleted_post_is_not_brought_back(site, sourced, editor, release):
    number, article = sourced(site)
    site.delete(number)
    release(article)
    assert site.read(number)["status"] == "trash" and "in the trash" in article.flag
    site.delete(number, force=1)
    publishing.send_again(editor, article)
    site.work(article)
    assert "rest_post_invalid_id" in article.flag


def test_a_correction_goes_through_the_gate_and_never_takes_the_post_down(site, sourced, editor, release):
    number, article = sourced(site, excerpt="The repairs cost $410,000.")
    release(article)
    corrected = article.revision.text.replace("<div>The repairs cost $410,000.", f"<div>{EXCERPT}")
    actions.revise(editor, article, corrected, base=1)
    site.poll()
    with pytest.raises(actions.Refused, match="already published"):
        release(article, publish_at=tomorrow())
    release(article)
    site.poll(article)
    assert (site.read(number)["status"], site.read(number)["excerpt"], article.flag) == (
        "publish",
        EXCERPT,
        "",
    )


def test_an_admins_override_publishes_a_held_post(mocked, sourced, admin):
    number, article = sourced(mocked, excerpt="The repairs cost $450,000.")
    actions.override(admin, article, revision=1, reason="Breaking news.")
    mocked.work()
    assert mocked.read(number)["status"] == "publish"


def test_a_draft_that_has_lost_its_parts_cannot_be_released(mocked, sourced, editor, release):
    _, article = sourced(mocked)
    actions.revise(editor, article, BODY, base=1)
    mocked.work()
    with pytest.raises(actions.Refused, match="no longer shows where"):
        release(article)
    assert not article.releases.exists()


def test_a_gate_that_closes_before_the_post_is_sent_stops_it(mocked, sourced, editor):
    number, article = sourced(mocked)
    actions.release(editor, article, revision=1)
    actions.detach(editor, article, article.sources.get())
    mocked.work()
    Publication.objects.update(due_at=timezone.now())
    assert queue.work()
    article.refresh_from_db()
    assert mocked.read(number)["status"] == "pending" and "The gate has closed" in article.flag


def test_an_article_from_elsewhere_sends_nothing(mock, mocked, ready, release):
    release(ready)
    assert (ready.state, mock.requests) == ("released", [])


class TestAroundTheGate:
    def test_a_held_post_published_in_wordpress_is_flagged_once(self, site, sourced, editor):
        number, article = sourced(site, excerpt="The repairs cost $450,000.")
        site.edit(number, status="publish")
        site.poll(article)
        assert article.flag == "The post was published in WordPress, around the gate."
        actions.clear_flag(editor, article, "Spoke to the night desk.")
        site.poll(article)
        assert (article.flag, site.read(number)["status"]) == ("", "publish")

    @pytest.mark.parametrize(("days", "word"), [(0, "published"), (-400, "published"), (3, "scheduled")])
    def test_a_post_that_was_never_pending_is_checked_and_flagged(self, site, days, word):
        site.poll()
        _, article = site.take_in(status="publish", date_gmt=stamp(timezone.now() + timedelta(days=days)))
        assert article.flag == f"The post was {word} in WordPress, around the gate."
        assert article.last_check is not None

    def test_an_edit_after_publication_is_checked_and_flagged(self, site, sourced, release):
        number, article = sourced(site)
        release(article)
        site.edit(number, content=BODY.replace("410", "450"))
        site.poll(article)
        assert article.flag == "The published post was edited in WordPress, around the gate."
        assert (article.revision.number, article.state) == (2, "held")

    def test_a_scheduled_post_brought_forward_is_flagged(self, site, sourced, release):
        number, article = sourced(site)
        release(article, publish_at=tomorrow())
        site.edit(number, status="publish", date_gmt=stamp(timezone.now()))
        site.poll(article)
        assert "published before the time of its release" in article.flag

    def test_the_archive_is_left_alone(self, site):
        number = site.write(status="publish", date_gmt=stamp(timezone.now() - timedelta(hours=1)))
        site.poll()
        site.edit(number, title="An old story")
        site.poll()
        assert not Article.objects.exists()

    def test_a_withdrawn_post_shows_in_the_history(self, site):
        number, article = site.take_in()
        site.delete(number)
        site.poll(article)
        assert "The post is now in the trash." in history(article) and article.flag == ""
