import pytest

from tests.support.checks import run
from tests.support.judges import Doubtful
from verification.evidence import CitedPage, Outcome
from verification.policy import Policy

URL = "https://gazette.test/mill-closure"
SOURCE = "The library opens late in summer."


def last_claim(article, outcome=Outcome.NOT_RETRIEVED, source=SOURCE, **options):
    ledger = run(
        article.replace("URL", URL), source, judge=Doubtful(), pages=[CitedPage(URL, outcome)], **options
    )
    return [entry for entry in ledger.entries if entry.kind != "link"][-1]


@pytest.mark.parametrize(
    "article",
    [
        "The mill will close, according to [the Gazette](URL).",
        "According to a [recent audit](URL), the mill will close.",
        "The mill will close, [the Gazette](URL) reported.",
        "The Gazette [reported](URL) that the mill will close.",
        "A [county audit](URL) of the accounts found that the mill was insolvent.",
        "The mill will close, as first reported by [a local paper](URL).",
        "The owner told [the Gazette](URL) that the mill will close.",
        "The owner said in [a statement](URL) that the mill will close.",
        "The mill [laid off its night shift](URL).",
        "The mill will close, [the Gazette](URL) reported. Its looms are sold, according to the Gazette.",
        "A [county audit](URL) found losses. The audit also found unpaid taxes.",
    ],
)
def test_a_claim_credited_to_an_unread_page_is_unverifiable(article):
    entry = last_claim(article)
    assert (entry.verdict, entry.severity) == ("unverifiable", "minor")


@pytest.mark.parametrize(
    "article",
    [
        "The class is free; register [here](URL).",
        "The class is free, and residents can [sign up on the county website](URL).",
        "The class is free, according to organizers, and you can [register online](URL).",
        "The [Parks Department](URL) will close the mill.",
        "The [Parks Department](URL) said the mill will close.",
        "The [mill](URL) will close, and police reported a theft there.",
        "Police found the missing boy near [the mill](URL).",
        "A body was found in [the park](URL).",
        "Police found [the boy](URL).",
        "The [library](URL) shows films for free.",
        "A fire was reported in [the park](URL).",
        "Officials told residents to avoid [the park](URL).",
        "Tickets cost $5 per [child](URL).",
        "The mill will close, [the Gazette](URL) reported. The owner has fled the country.",
        "The mill will close, [the Gazette](URL) reported. The owner has fled, according to the Herald.",
        "The mill [laid off its night shift](URL), and its owner stole the pension fund.",
    ],
)
def test_an_unread_page_excuses_no_other_claim(article):
    assert last_claim(article).blocking


@pytest.mark.parametrize("outcome", [Outcome.REFUSED, Outcome.NO_SUCH_DOMAIN, Outcome.DEAD, Outcome.WHOLE])
def test_only_a_real_page_that_was_kept_from_us_excuses(outcome):
    assert last_claim("The mill will close, according to [a paper](URL).", outcome).blocking


@pytest.mark.parametrize(
    ("mention", "held"), [("gazette.test/mill-closure.", False), (f"{URL}-denied", True)]
)
def test_a_dead_link_excuses_only_if_a_source_gives_that_address(mention, held):
    entry = last_claim("The mill will close, according to [a paper](URL).", Outcome.DEAD, f"See {mention}")
    assert entry.blocking == held


def test_the_strict_policy_blocks_an_unverifiable_claim():
    assert last_claim(
        "The mill will close, according to [a paper](URL).", policy=Policy(strict=True)
    ).blocking


def test_a_dead_link_is_noted_but_holds_nothing():
    ledger = run(f"The [library]({URL}) opens late in summer.", SOURCE, pages=[CitedPage(URL, Outcome.DEAD)])
    assert ledger.status == "passed"
    assert [(e.text, e.severity) for e in ledger.entries if e.kind == "link"] == [("library", "minor")]
