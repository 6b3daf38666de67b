"""Run inside a running Desk, through `desk.call`."""

from tests.conftest import PASSWORD


def hire():
    from newsroom.models import User

    for name, role in {"rita": "reporter", "edith": "editor", "ada": "admin"}.items():
        User.objects.create_user(name, password=PASSWORD, role=role)


def submit(text, files):
    from newsroom import actions
    from newsroom.models import User

    sources = [actions.NewSource(name, data) for name, data in files.items()]
    return actions.submit(User.objects.get(username="rita"), text, "markdown", new_sources=sources).pk


def state(pk):
    from newsroom.models import Article

    return Article.objects.get(pk=pk).state


def revise(url, old, new):
    from newsroom import actions
    from newsroom.models import Article

    article = Article.objects.get(pk=url.split("/")[2])
    text = article.revision.text.replace(old, new)
    actions.revise(article.author, article, text, base=article.revision.number)
