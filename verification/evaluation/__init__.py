"""Scores a judge, with the rules, against cases whose right answer is known."""
