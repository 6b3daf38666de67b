"""Runs every rule over a case."""

from verification.ledger import Entry, Kind
from verification.rules import RULES
from verification.rules.case import Case, Finding
from verification.rules.furniture import house_lines

_VALUES = (Kind.FIGURE, Kind.DATE, Kind.NAME, Kind.IDENTIFIER)


def apply_rules(case: Case) -> list[Finding]:
    exempt = house_lines(case)
    return [
        finding
        for rule in RULES
        for finding in rule(case)
        if not (isinstance(finding, Entry) and finding.kind in _VALUES and finding.span in exempt)
    ]
