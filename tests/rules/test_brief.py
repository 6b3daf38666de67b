import pytest

from tests.support.checks import run
from verification.brief import Brief, parse_brief
from verification.errors import UnusableInput
from verification.ledger import Kind, Verdict

TYPED = """\ufeffFacts:\r
- Fares: $4 each way.\r
\r
Word budget: 1,200 words\r
## Forbidden phrases\r
* went bust\r
Forbidden patterns: s[iu]nk(ing)?\r
"""
TOML = """facts = ["Fares: $4 each way."]
max_words = 1200
forbidden_phrases = ["went bust"]
forbidden_patterns = ['s[iu]nk(ing)?']"""
JSON = """{"facts": ["Fares: $4 each way."], "max_words": 1200, "forbidden_phrases": "went bust",
    "forbidden_patterns": ["s[iu]nk(ing)?"]}"""


def breaches(article, **brief):
    ledger = run(article, article, brief=Brief(**brief))
    return [entry for entry in ledger.entries if entry.kind is Kind.BRIEF]


@pytest.mark.parametrize("text", [TYPED, TOML, JSON])
def test_a_brief_reads_the_same_in_each_form(text):
    assert parse_brief(text) == Brief(("Fares: $4 each way.",), 1200, ("went bust",), ("s[iu]nk(ing)?",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Do not say the ferry sank.", "Line 1 of the brief is under no heading"),
        ("Facts:\n- One\nAvoid:\n- it sank", 'unknown heading, "Avoid"'),
        ("Word budget: short", "whole number"),
        ("max_words = 0", "whole number"),
        ("facts = [1]", "lines of text"),
        ('facts = ["open', "not valid TOML"),
        ('{"facts": ', "not valid JSON"),
        ("Patterns: (sank", "is not valid"),
        ("Patterns: (a{9999}){9999}", "too large"),
    ],
)
def test_a_bad_brief_is_refused_with_its_cause(text, cause):
    with pytest.raises(UnusableInput, match=cause):
        parse_brief(text)


def test_the_word_budget_marks_the_sentence_that_crosses_it():
    article = "# A long headline here\n\nThe ferry sails — today. It is full."
    assert breaches(article, max_words=7) == []
    [entry] = breaches(article, max_words=6)
    assert (entry.text, entry.verdict) == ("It is full.", Verdict.BREACH)


@pytest.mark.parametrize(
    "brief", [{"forbidden_phrases": ("went bust",)}, {"forbidden_patterns": (r"went.*bust",)}]
)
@pytest.mark.parametrize(
    ("article", "count"),
    [
        ("The line WENT **bust**.", 1),
        ('The post says it "went bust." That is false.', 0),
        ('The post says it "went bust." It went bust in May.', 1),
        ('It went "bust" in May.', 1),
    ],
)
def test_a_forbidden_assertion_is_exempt_only_wholly_inside_a_quotation(brief, article, count):
    assert len({entry.focus.end for entry in breaches(article, **brief)}) == count


def test_a_phrase_matches_whole_words_only():
    assert breaches("They went busting ghosts.", forbidden_phrases=("went bust",)) == []


def test_a_runaway_pattern_holds_the_article_without_hanging(monkeypatch):
    monkeypatch.setattr("verification.rules.brief._PATTERN_SECONDS", 0.02)
    [entry] = breaches("a" * 60 + "!", forbidden_patterns=(r"(a|aa)+$",))
    assert (entry.verdict, entry.blocking) == (Verdict.INCOMPLETE, True)
