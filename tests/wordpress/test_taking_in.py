import pytest

from newsroom import actions
from newsroom.models import Article, User
from newsroom.wordpress import client, people
from newsroom.wordpress.models import Post, Site
from tests.wordpress.conftest import BODY, blocked, history

WRONG = "The repairs cost $450,000."


def test_a_pending_post_is_taken_in_once_and_a_draft_is_not(site, sourced):
    site.write(status="draft")
    _, article = sourced(site)
    site.poll(article)
    assert Article.objects.get() == article
    assert (article.headline, article.state, article.flag) == ("Harbor Library will reopen", "ready", "")
    assert article.revisions.count() == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"title": WRONG},
        {"excerpt": WRONG},
        {"content": f"A classic post.\n\n{WRONG}"},
        {"content": f'{BODY}<figure><img src="a.png" alt=""/><figcaption>{WRONG}</figcaption></figure>'},
        {"content": f'{BODY}\n\n[caption id="a" width="9"]<img src="a.png" /> {WRONG}[/caption]'},
    ],
    ids=["title", "excerpt", "body", "caption", "classic caption"],
)
def test_a_wrong_figure_anywhere_in_the_post_holds_it(site, sourced, fields):
    _, article = sourced(site, **fields)
    assert "450,000" in blocked(article)


def test_text_that_is_stored_apart_from_the_post_is_checked_too(site, sourced):
    inner = site.call("POST", "blocks", json={"content": "<p>It cost $470,000.</p>", "status": "publish"})
    pattern = f'<!-- wp:block {{"ref":{inner["id"]}}} /-->'
    outer = site.call("POST", "blocks", json={"content": pattern, "status": "publish"})
    gallery = site.picture(caption="The repairs cost $460,000.")
    content = f'{BODY}<!-- wp:block {{"ref":{outer["id"]}}} /-->\n\n[gallery ids="{gallery}"]'
    _, article = sourced(site, content=content, featured_media=site.picture(caption=WRONG))
    assert all(figure in blocked(article) for figure in ("450,000", "460,000", "470,000"))


def test_footnotes_are_checked(mock, mocked, sourced):
    number, article = sourced(mocked)
    mock.items[number]["meta"] = {"footnotes": f'[{{"id":"a","content":"{WRONG}"}}]'}
    mocked.poll(article)
    assert "450,000" in blocked(article)


def test_a_post_belongs_to_the_member_with_its_authors_user_name(site, reporter):
    assert site.take_in(by="rita")[1].author == reporter
    stand_in = site.take_in(by="guest")[1].author
    assert (str(stand_in), stand_in.is_active, stand_in.is_editor) == ("WordPress", False, False)
    assert people.stand_in() == stand_in and User.objects.count() == 2


def test_an_editor_who_rewrites_a_post_in_wordpress_cannot_release_it(site, sourced, other_editor):
    number, article = sourced(site, by="guest")
    site.edit(number, by="emil", excerpt="The repairs cost $410,000.")
    site.poll(article)
    assert (article.revision.number, article.revision.created_by) == (2, other_editor)
    assert other_editor in article.writers.all()


def test_a_fix_made_in_the_desk_survives_polls_until_the_post_itself_changes(site, sourced, editor):
    number, article = sourced(site, excerpt=WRONG)
    actions.revise(editor, article, article.revision.text.replace("450", "410"), base=1)
    site.poll(article)
    assert (article.revision.number, article.state) == (2, "ready")
    site.edit(number, title="Harbor Library reopens")
    site.poll(article)
    assert (article.revision.number, article.state) == (3, "held")
    assert "which revision 2 keeps" in history(article)


def test_every_page_of_pending_posts_is_read(site, monkeypatch):
    monkeypatch.setattr(client, "_PAGE", 2)
    numbers = {site.write() for _ in range(5)}
    site.poll()
    assert set(Post.objects.exclude(article=None).values_list("number", flat=True)) == numbers


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"title": "", "excerpt": "", "content": "<!-- wp:spacer /-->"}, "no text"),
        ({"title": "Roof <style>"}, "title has an unclosed"),
        ({"excerpt": "Roof <!-- to do"}, "excerpt has an unclosed"),
        ({"title": 'Roof <a href="', "excerpt": 'It cost "$9".'}, "title has an unclosed"),
        ({"excerpt": "a</div>\n<!-- desk:body -->\nb"}, "own “desk:” comments"),
    ],
)
def test_a_post_that_cannot_be_checked_is_listed_and_stops_no_other(mocked, client, editor, fields, problem):
    number = mocked.write(**fields)
    _, article = mocked.take_in()
    assert Article.objects.get() == article
    client.force_login(editor)
    assert problem in client.get("/wordpress/").text
    mocked.edit(number, title="Roof", excerpt="", content=BODY)
    mocked.poll()
    assert Article.objects.count() == 2
    assert problem not in client.get("/wordpress/").text


def test_an_account_that_cannot_see_other_peoples_posts_is_reported(site, connect):
    connect(site.url, site.passwords, "guest").poll()
    assert "lacks edit_others_posts" in Site.connected().problem


def test_a_wrong_password_is_reported_until_it_is_put_right(site, connect, client, editor):
    client.force_login(editor)
    connect(site.url, {"desk": "not the password"}).poll()
    assert "401" in Site.connected().problem and "application password" in Site.connected().problem
    assert "cannot read WordPress" in client.get("/").text
    connect(site.url, site.passwords).poll()
    assert "cannot read WordPress" not in client.get("/").text
