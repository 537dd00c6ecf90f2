"""Task durations as Normal or log-normal, under four priors."""

from mapmle_core.durations.column import from_column, from_table
from mapmle_core.durations.data import Durations
from mapmle_core.durations.model import Fit, fit
from mapmle_core.durations.priors import FreeSigma, KnownSigma, NormalInverseGamma, Reference
from mapmle_core.durations.simulation import total_of_next
from mapmle_core.durations.text import parse

__all__ = [
    "Durations",
    "Fit",
    "FreeSigma",
    "KnownSigma",
    "NormalInverseGamma",
    "Reference",
    "fit",
    "from_column",
    "from_table",
    "parse",
    "total_of_next",
]
