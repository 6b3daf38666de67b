import pytest

from tests.rules.value_checks import Ruling

# As the source writes it, as a draft may, and with one character wrong.
IDENTIFIERS = [
    ("(208) 555-0147", "208-555-0147", "208-555-0174"),
    ("1-800-555-0147", "800-555-0147", "800-555-0148"),
    ("555-0147", "555-0147", "555-0141"),
    ("Clerk@Town.example", "clerk@town.example", "clerks@town.example"),
    ("https://doi.org/10.5555/rel.2026.114", "10.5555/rel.2026.114", "10.5555/rel.2026.11"),
    ("2:26-cv-00418", "2:26-cv-00418", "2:26-cv-00481"),
    ("ACME-0004471", "ACME-0004471", "ACME-0004477"),
    ("House Bill 212", "HB 212", "HB 221"),
    ("S.B. 48", "SB 48", "SB 4"),
]


@pytest.mark.parametrize(("stated", "right", "wrong"), IDENTIFIERS)
def test_an_identifier_must_be_in_the_evidence_exactly(stated, right, wrong):
    source = f"For the record, see {stated} today."
    faithful = Ruling(f"Readers can see {right} for the record.", source)
    assert faithful.reasons == []
    assert faithful.accounts_for(right)
    assert Ruling(f"Readers can see {wrong} for the record.", source).held == [wrong]


def test_the_fix_is_the_sources_identifier():
    assert Ruling("Call 208-555-0174.", "Call 208-555-0147.").fixed == "Call 208-555-0147."


def test_the_senders_address_counts_as_evidence():
    assert Ruling("Write to press@town.example.", "Write to us.").reasons == []
