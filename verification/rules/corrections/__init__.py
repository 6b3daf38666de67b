"""A later correction wins. Sources that merely disagree must both be printed."""

from verification.rules.corrections.check import check_corrections

__all__ = ["check_corrections"]
