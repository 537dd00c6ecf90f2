"""A rate of events with a Gamma prior."""

from dataclasses import dataclass

from mapmle_core._distributions.gamma import Gamma, peak
from mapmle_core._distributions.modes import NO_WEIGHTED_AVERAGE
from mapmle_core._distributions.one_parameter import OneParameterFit
from mapmle_core._parsing.series import Values
from mapmle_core.rates import text
from mapmle_core.rates.data import Events
from mapmle_core.results import InputError, NotUnique, Undefined

_NO_DATA = "With no time observed the likelihood is flat, so every λ ties."


@dataclass(frozen=True)
class Fit(OneParameterFit[Events, Gamma]):
    """What the events and the prior say about λ, the events expected in one unit of exposure. `fit` makes one.

    Attributes
    ----------
    data : Events
    prior, posterior : Gamma
    mle, map : Unique, NotUnique or Unbounded

    Examples
    --------
    >>> fit(Events(11, 4), Gamma(10, 2)).mean
    3.5
    """

    symbol = "λ"

    @property
    def caption(self) -> str:
        return f"{self.data.count:,} events in an exposure of {self.data.exposure:g}."

    @property
    def likelihood(self) -> Gamma | Undefined:
        return Gamma(self.data.count + 1, self.data.exposure) if self.data.n else Undefined(_NO_DATA)

    @property
    def data_share(self) -> float | Undefined:
        if not self.data.n or self.prior.shape < 1:
            return NO_WEIGHTED_AVERAGE
        return self.data.exposure / self.posterior.rate


def fit(data: Events | Values, prior: Gamma) -> Fit:
    """Estimate a rate from k events in an exposure t, whose likelihood is λ^k · exp(−λt).

    Parameters
    ----------
    data : Events, or anything that `parse` takes

    Returns
    -------
    Fit
        MLE = k / t, which is `NotUnique` with no data. The posterior is Gamma(shape + k, rate + t), and
        MAP = (shape + k − 1) / (rate + t), which is `Unbounded` if shape + k is below 1.

    Examples
    --------
    >>> result = fit(Events(count=11, exposure=4), Gamma(shape=10, rate=2))
    >>> result.mle, result.posterior, round(result.chance_above(3), 4)
    (Unique(value=2.75), Gamma(shape=21, rate=6), 0.7307)
    """
    if not isinstance(prior, Gamma):
        raise InputError("The prior of a rate must be a Gamma.")
    if not isinstance(data, Events):
        data = text.parse(data)
    posterior = Gamma(prior.shape + data.count, prior.rate + data.exposure)
    mle = peak(data.count, data.exposure) if data.n else NotUnique(_NO_DATA)
    # Subtracting the whole numbers first lets a tiny shape keep its digits.
    return Fit(data, prior, posterior, mle, peak((data.count - 1) + prior.shape, posterior.rate))
