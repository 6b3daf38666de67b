"""Exact checks on the complete evidence. They bind both judges."""

from verification.rules.attribution import check_attribution
from verification.rules.brief import check_brief
from verification.rules.case import Rule
from verification.rules.corrections import check_corrections
from verification.rules.dates import check_dates, check_times
from verification.rules.figures import check_figures
from verification.rules.furniture import check_furniture
from verification.rules.hedges import check_hedges
from verification.rules.identifiers import check_identifiers
from verification.rules.links import check_links
from verification.rules.names import check_names
from verification.rules.quotations import check_quotations
from verification.rules.terms import check_terms

RULES_VERSION = "2"
RULES: tuple[Rule, ...] = (
    check_furniture,
    check_links,
    check_figures,
    check_dates,
    check_times,
    check_identifiers,
    check_corrections,
    check_terms,
    check_brief,
    check_quotations,
    check_attribution,
    check_names,
    check_hedges,
)
