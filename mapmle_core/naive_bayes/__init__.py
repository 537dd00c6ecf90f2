"""Naive Bayes for texts, where a Dirichlet prior keeps one unseen word from deciding everything."""

from mapmle_core.naive_bayes.model import Fit, fit

__all__ = ["Fit", "fit"]
