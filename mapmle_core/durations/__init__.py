"""Task durations as Normal or log-normal, under four priors."""

from mapmle_core.durations.data import Durations
from mapmle_core.durations.fitting import fit
from mapmle_core.durations.priors import FreeSigma, KnownSigma, NormalInverseGamma, Reference

__all__ = ["Durations", "FreeSigma", "KnownSigma", "NormalInverseGamma", "Reference", "fit"]
