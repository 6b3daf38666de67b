from newsroom import actions, gate


def blockers(article):
    return gate.decide(article).blockers


def attest_all(editor, article):
    return [
        actions.attest(editor, entry, ground="risk_accepted", reason="Confirmed by phone.")
        for entry in blockers(article)
    ]


def release(editor, article, **options):
    article.refresh_from_db()
    return actions.release(editor, article, revision=article.revision.number, **options)


def causes(article, **options):
    return [obstacle.cause for obstacle in gate.decide(article, **options).obstacles]


def revise(user, article, old, new):
    article.refresh_from_db()
    assert old in article.revision.text
    return actions.revise(
        user, article, article.revision.text.replace(old, new), base=article.revision.number
    )


def note(text, name="note.txt", **terms):
    return actions.NewSource(name, text.encode(), **terms)


def set_terms(user, source, off_the_record=False, embargo_until=None):
    source.refresh_from_db()
    actions.set_terms(
        user, source, off_the_record=off_the_record, embargo_until=embargo_until, version=source.version
    )
    source.refresh_from_db()
