"""Fit it by hand."""
