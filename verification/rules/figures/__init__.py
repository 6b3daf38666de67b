"""Figures: their value, unit, period, bound and direction, and what they are figures of."""

from verification.rules.figures.check import check_figures
from verification.rules.figures.recompute import recompute

__all__ = ["check_figures", "recompute"]
