"""Distributions of one parameter, and the curves, intervals and tails that every model takes from them."""
