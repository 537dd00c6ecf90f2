"""Classifiers, where the MAP is regularised training: a Gaussian prior is L2, a Laplace prior L1."""

from mapmle_core.classifier.data import examples, split, standardise
from mapmle_core.classifier.linear import Fit, Weights, fit
from mapmle_core.classifier.network import train_network
from mapmle_core.classifier.priors import Gaussian, Laplace
from mapmle_core.classifier.toys import toy
from mapmle_core.classifier.views import probabilities, score

__all__ = [
    "Fit",
    "Gaussian",
    "Laplace",
    "Weights",
    "examples",
    "fit",
    "probabilities",
    "score",
    "split",
    "standardise",
    "toy",
    "train_network",
]
