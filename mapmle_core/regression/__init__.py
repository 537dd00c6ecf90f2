"""Curve fitting, where least squares is the MLE, and ridge or the lasso is the MAP."""

from mapmle_core.regression.model import Curve, Fit, fit
from mapmle_core.regression.priors import Gaussian, Laplace

__all__ = ["Curve", "Fit", "Gaussian", "Laplace", "fit"]
