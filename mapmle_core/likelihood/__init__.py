"""Fitting by hand: the score of a tried parameter, in seven families. It is no part of the public API."""
