import pytest

from tests.support.checks import run


@pytest.mark.parametrize(
    ("source", "article"),
    [
        ("The clerk allegedly stole library fines for years.", "The clerk stole library fines."),
        ("The owner is accused of dumping solvent in the creek.", "The owner dumped solvent in the creek."),
        ("The branch library may close in the fall.", "The branch library will close in the fall."),
        ("Fares might also be raised on the night buses.", "Fares will be raised on night buses."),
    ],
)
def test_a_dropped_hedge_is_held(source, article):
    assert [entry.decided_by for entry in run(article, source).blockers] == ["rule:hedge"]


@pytest.mark.parametrize(
    ("source", "article"),
    [
        ("Police: the clerk allegedly stole library fines.", "The clerk stole library fines, police said."),
        (
            "The clerk allegedly stole library fines.",
            "The clerk is accused of theft. She stole library fines.",
        ),
        ("The branch library may close in the fall.", "The branch library could close in the fall."),
        ("The branch may close. Update: the branch will close.", "The branch will close."),
        ("Residents may swim in the pool for free.", "Residents will be able to swim in the pool for free."),
    ],
)
def test_a_hedge_kept_in_other_words_or_lifted_by_the_source_passes(source, article):
    assert run(article, source).status == "passed"
