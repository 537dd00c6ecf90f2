"""Task durations as Normal or log-normal, under four priors."""

from mapmle_core.durations.column import from_column, from_table
from mapmle_core.durations.data import Durations
from mapmle_core.durations.fitting import fit
from mapmle_core.durations.priors import FreeSigma, KnownSigma, NormalInverseGamma, Reference
from mapmle_core.durations.text import parse
from mapmle_core.durations.totals import total_of_next

__all__ = [
    "Durations",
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
