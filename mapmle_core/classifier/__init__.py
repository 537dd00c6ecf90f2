"""Classifiers, where the MAP is regularised training: a Gaussian prior is L2, a Laplace prior L1.

`__all__` is the public part. The other names serve the classifier page.
"""

from mapmle_core.classifier.columns import from_columns as from_columns
from mapmle_core.classifier.data import Examples as Examples
from mapmle_core.classifier.data import Split as Split
from mapmle_core.classifier.data import examples, split, standardise
from mapmle_core.classifier.linear import Fit, Weights, fit
from mapmle_core.classifier.linear import unpenalised as unpenalised
from mapmle_core.classifier.network import train_network
from mapmle_core.classifier.priors import Gaussian, Laplace
from mapmle_core.classifier.toys import SHAPES as SHAPES
from mapmle_core.classifier.toys import toy
from mapmle_core.classifier.views import example as example
from mapmle_core.classifier.views import linear_path as linear_path
from mapmle_core.classifier.views import network_path as network_path
from mapmle_core.classifier.views import objective as objective
from mapmle_core.classifier.views import probabilities, score
from mapmle_core.classifier.views import regions as regions
from mapmle_core.classifier.views import regularisation as regularisation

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
