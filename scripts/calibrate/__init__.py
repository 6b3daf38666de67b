"""Fits the local judge's probe and score on the tuning data."""
