"""Exact checks on the complete evidence. They bind both judges."""

from verification.rules.case import Rule
from verification.rules.furniture import check_furniture
from verification.rules.links import check_links
from verification.rules.names import check_names

RULES_VERSION = "1"
RULES: tuple[Rule, ...] = (
    check_furniture,
    check_links,
    check_names,
)
