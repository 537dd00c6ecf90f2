"""Estimates of μ as fractions, for checking a derivation by hand. Durations count as the decimals typed."""

import math
from fractions import Fraction

from mapmle_core._distributions.modes import as_typed
from mapmle_core.durations.model import Fit
from mapmle_core.durations.priors import KnownSigma, NormalInverseGamma

_MOST_VALUES = 100
_LARGEST_TERM = 10**5


def mean(fit: Fit) -> Fraction | None:
    """x̄, where it is a short fraction."""
    total = _total(fit)
    return None if total is None or not fit.data.n else _if_short(total / fit.data.n)


def map_mean(fit: Fit) -> Fraction | None:
    """The MAP of μ under a conjugate prior, where it is a short fraction."""
    total, prior = _total(fit), fit.prior
    if total is None or not isinstance(prior, KnownSigma | NormalInverseGamma):
        return None
    # The prior is worth this many durations.
    if isinstance(prior, KnownSigma):
        worth = (as_typed(prior.sigma) / as_typed(prior.sd)) ** 2
    else:
        worth = as_typed(prior.kappa)
    return _if_short((total + worth * as_typed(prior.mean)) / (fit.data.n + worth))


def digits_needed(fit: Fit) -> int:
    """Six significant digits, and more where the mean dwarfs the spread."""
    data = fit.moments
    if not (data.squares and data.mean):
        return 6
    return min(15, max(6, 4 + math.ceil(math.log10(abs(data.mean) / math.sqrt(data.squares / data.n)))))


def _total(fit: Fit) -> Fraction | None:
    if fit.family != "normal" or fit.data.values is None or fit.data.n > _MOST_VALUES:
        return None
    return sum(map(as_typed, fit.data.values.tolist()), Fraction(0))


def _if_short(value: Fraction) -> Fraction | None:
    return value if max(abs(value.numerator), value.denominator) < _LARGEST_TERM else None
