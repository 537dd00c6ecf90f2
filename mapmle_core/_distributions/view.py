"""One parameter of a fit, in the form that a chart, a readout and an export need."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from mapmle_core import checks
from mapmle_core._distributions.curve import Curve, Window, window_around
from mapmle_core._distributions.density import Density, Drawable, credible, curve_of
from mapmle_core._distributions.drawn import Drawn
from mapmle_core.limits import MAX_ANSWER
from mapmle_core.results import Interval, IntervalKind, Maximum, NotUnique, Undefined, Unique

_NARROWEST_UNZOOMED = 0.12  # Curves that cover less of the range 0 to 1 than this would be slivers.


@dataclass(frozen=True)
class Curves:
    """The three curves of a chart. One that does not exist is None."""

    prior: Curve | None
    likelihood: Curve | None
    posterior: Curve | None


@dataclass(frozen=True, kw_only=True)
class ParameterView:
    """A coin's θ, one class's share, a duration's μ or a rate's λ.

    The likelihood is scaled to area 1, though it is no density. Each `_kind` is a few words to put in brackets
    after that curve's name, or empty. `data_share` is the MLE's weight in the MAP. A `profile` is drawn in place of
    the posterior and a `prior_profile` in place of the prior, while means, intervals and tails still come from those.
    """

    symbol: str
    has_data: bool
    mle: Maximum[float]
    map: Maximum[float]
    data_share: float | Undefined
    prior: Density | Undefined
    likelihood: Density | Undefined
    posterior: Density | Undefined
    prior_kind: str = ""
    likelihood_kind: str = "scaled"
    posterior_kind: str = ""
    profile: Drawable | None = None
    prior_profile: Drawable | None = None
    other_peak: float | None = None

    @property
    def mean(self) -> float | Undefined:
        return self.posterior if isinstance(self.posterior, Undefined) else self.posterior.mean

    @property
    def draws_profile(self) -> bool:
        return self.profile is not None

    @property
    def support(self) -> Window:
        return (-math.inf, math.inf) if isinstance(self.prior, Undefined) else self.prior.support

    def credible(self, mass: float = 0.95, kind: IntervalKind = "hdi") -> Interval | Undefined:
        checks.credible_request(mass, kind)
        if isinstance(self.posterior, Undefined):
            return self.posterior
        interval = credible(self.posterior, mass, kind)
        if max(-interval[0][0], interval[-1][1]) > MAX_ANSWER:
            return Undefined(
                f"The interval reaches beyond {MAX_ANSWER:g}, the most that can be computed here. "
                "Add data, or choose a firmer prior."
            )
        return interval

    def interval_kind(self, kind: IntervalKind) -> IntervalKind:
        """The kind of interval that `credible` really gives: a flat posterior has no one HDI."""
        if not isinstance(self.posterior, Undefined) and self.posterior.is_flat:
            return "equal-tailed"
        return kind

    def window(
        self, with_posterior: bool = True, mass: float = 0.95, kind: IntervalKind = "hdi"
    ) -> Window | None:
        """The range to show, or None if there is no curve. Without the posterior it gives no answer away.

        `mass` and `kind` matter only under a profile, whose interval can lie outside the curve's own bulk.
        """
        shown = [self._likelihood, self._drawn_posterior if with_posterior else None]
        if self.support == (0, 1):
            unit = _probability_window([each for each in shown if each]) if self.has_data else (0.0, 1.0)
            return _with_points(unit, self.prior.positions) if isinstance(self.prior, Drawn) else unit
        needed = [each.bulk() for each in shown if each]
        if with_posterior and self.draws_profile:
            interval = self.credible(mass, kind)
            if not isinstance(interval, Undefined):
                needed.extend(interval)
        window = window_around(needed, None if isinstance(self.prior, Undefined) else self.prior.bulk())
        if window and self.support[0] == 0 and window[0] < window[1] / 5:
            return 0.0, window[1]
        return window

    def curves(self, window: Window | None) -> Curves:
        """The curves across `window`, each passing exactly through the places that are marked on it."""
        prior = self.prior_profile or (None if isinstance(self.prior, Undefined) else self.prior)
        likelihood, posterior = self._likelihood, self._drawn_posterior
        on_posterior = [place for place in (self.mean, self.other_peak) if isinstance(place, int | float)]
        return Curves(
            curve_of(prior, window) if prior else None,
            curve_of(likelihood, window, places(self.mle)) if likelihood else None,
            curve_of(posterior, window, (*places(self.map), *on_posterior)) if posterior else None,
        )

    @property
    def _likelihood(self) -> Drawable | None:
        return None if isinstance(self.likelihood, Undefined) or not self.has_data else self.likelihood

    @property
    def _drawn_posterior(self) -> Drawable | None:
        return self.profile or (None if isinstance(self.posterior, Undefined) else self.posterior)


def places(maximum: Maximum[float]) -> tuple[float, ...]:
    """Where to mark a maximum: nowhere, at its value, or at each of its ties."""
    if isinstance(maximum, Unique):
        return (maximum.value,)
    return maximum.ties if isinstance(maximum, NotUnique) else ()


def _probability_window(densities: list[Drawable]) -> Window:
    """All of 0 to 1, unless the curves would then be slivers."""
    low, high = 1.0, 0.0
    for density in densities:
        start, end = density.bulk()
        low, high = min(low, start), max(high, end)
        if high - low > _NARROWEST_UNZOOMED:
            return 0.0, 1.0
    margin = (high - low) / 3
    return max(0.0, low - margin), min(1.0, high + margin)


def _with_points(window: Window, positions: Sequence[float]) -> Window:
    """A drawn prior is changed by its points, so a window with too few of them reaches out to the next ones."""
    low, high = window
    if len({place for place in positions if low <= place <= high}) >= 2:
        return window
    low = max((place for place in positions if place <= low), default=low)
    high = min((place for place in positions if place >= high), default=high)
    return low, min(1.0, high + (high - low) / 20)
