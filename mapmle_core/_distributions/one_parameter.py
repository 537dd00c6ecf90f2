"""What the fits of a coin and of a rate have in common: one parameter, whose prior and posterior are densities."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Generic, Protocol, TypeVar

from mapmle_core import _notebook
from mapmle_core._distributions import density
from mapmle_core._distributions.density import Density
from mapmle_core._distributions.view import ParameterView
from mapmle_core.results import Interval, IntervalKind, Maximum, Undefined


class Observations(Protocol):
    @property
    def n(self) -> int: ...


class DensityWithMean(Density, Protocol):
    @property
    def mean(self) -> float: ...


Data = TypeVar("Data", bound=Observations)
Prior = TypeVar("Prior", bound=DensityWithMean)


@dataclass(frozen=True)
class OneParameterFit(ABC, Generic[Data, Prior]):
    """A model adds its parameter's `symbol` and the three abstract properties."""

    symbol: ClassVar[str]

    data: Data
    prior: Prior
    posterior: Prior
    mle: Maximum[float]
    map: Maximum[float]

    @property
    @abstractmethod
    def likelihood(self) -> Density | Undefined:
        """The likelihood scaled to area 1. It has a density's shape, though it is none."""

    @property
    @abstractmethod
    def data_share(self) -> float | Undefined:
        """The MLE's weight in the MAP."""

    @property
    @abstractmethod
    def caption(self) -> str:
        """The data in a sentence, for a notebook."""

    @property
    def mean(self) -> float:
        return self.posterior.mean

    def credible(self, mass: float = 0.95, kind: IntervalKind = "hdi") -> Interval:
        """A credible interval for the parameter.

        Parameters
        ----------
        mass : float
            The posterior probability that it holds.
        kind : "hdi" or "equal-tailed"

        Returns
        -------
        tuple of (low, high)
            The pieces, from left to right. An HDI has several if the posterior has several peaks or spikes.

        Examples
        --------
        >>> from mapmle_core import coin
        >>> [round(end, 3) for end in coin.fit("HH", coin.Beta(1, 1)).credible()[0]]
        [0.368, 1.0]
        """
        return density.credible(self.posterior, mass, kind)

    def chance_above(self, x: float) -> float:
        """The posterior probability that the parameter is above a threshold.

        Examples
        --------
        >>> from mapmle_core import coin
        >>> round(coin.fit("HHT", coin.Beta(2, 2)).chance_above(0.5), 5)
        0.65625
        """
        return density.chance_above(self.posterior, x)

    def view(self) -> ParameterView:
        return ParameterView(
            symbol=self.symbol,
            has_data=self.data.n > 0,
            mle=self.mle,
            map=self.map,
            data_share=self.data_share,
            prior=self.prior,
            likelihood=self.likelihood,
            posterior=self.posterior,
        )

    def _repr_html_(self) -> str:
        return _notebook.estimates(self.caption, [(self.symbol, self.view())])
