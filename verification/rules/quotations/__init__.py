"""The quotation guarantee: quoted words are confirmed by exact matching, or not at all."""

from verification.rules.quotations.rule import check_quotations

__all__ = ["check_quotations"]
