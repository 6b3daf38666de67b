"""Reads the figures, dates and times in a draft and its evidence, and says which belong together."""
