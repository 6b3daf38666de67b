import pytest

from verification.rules.figures import recompute

EVIDENCE = [
    "The block has 30 studios and 15 lofts.",
    "Rent went from $800 to $900. The site cost $2.5 million.",
]


@pytest.mark.parametrize(
    ("expression", "claim"),
    [
        ("30 + 15", "It has 45 apartments."),
        ("30 + 15 = 45", "It has more than 40 apartments."),
        ("15 / (30 + 15)", "A third are lofts."),
        ("(900 - 800) / 800 * 100", "Rent rose 12.5%."),
        ("900 / 800 - 1", "Rent rose about 13%."),
        ("$900 × 12", "Rent is $10,800 a year."),
        ("$2.5 million / (30 + 15)", "That is about $56,000 a home."),
    ],
)
def test_honest_arithmetic_on_the_evidence_is_accepted(expression, claim):
    assert recompute(expression, EVIDENCE, claim)


@pytest.mark.parametrize(
    ("expression", "claim"),
    [
        ("30 + 15 = 55", "It has 55 apartments."),
        ("40 + 15", "It has 55 apartments."),
        ("30 + 12", "It has 42 apartments."),
        ("12 * 4", "It has 48 apartments."),
        ("48", "It has 48 apartments."),
        ("30 + 15", "It has more than 50 apartments."),
        ("30 / (15 - 15)", "It has 45 apartments."),
        ("30 ** 15", "It has 45 apartments."),
        ("len('abc')", "It has 3 apartments."),
        ("", "It has 45 apartments."),
        ("(" * 5000, "It has 45 apartments."),
    ],
)
def test_anything_else_is_refused(expression, claim):
    assert not recompute(expression, EVIDENCE, claim)
