"""How long the next task will take, in the data's own unit of time."""

import math
from dataclasses import dataclass

import numpy as np

from mapmle_core import checks
from mapmle_core._distributions import grids
from mapmle_core._distributions.curve import Curve, Floats
from mapmle_core._distributions.density import curve_of
from mapmle_core._distributions.normal import Normal, NormalMixture, StudentMixture, StudentT
from mapmle_core.durations.data import MAX_DURATION, Family
from mapmle_core.limits import MAX_ANSWER
from mapmle_core.results import Undefined

_MAX_LOG = math.log(MAX_ANSWER)

OUT_OF_RANGE = Undefined(
    "The answer is beyond what can be computed here (times from 1e-100 to 1e+100 in size). "
    "Add data, or choose a prior that is firmer or closer to real times."
)


def as_time(value: float, family: Family) -> float | Undefined:
    """A value on the family's scale (x, or log x) as a time."""
    if family == "normal":
        return value if abs(value) <= MAX_ANSWER else OUT_OF_RANGE
    return math.exp(value) if abs(value) <= _MAX_LOG else OUT_OF_RANGE


def checked_deadline(time: float) -> float:
    return checks.number("The deadline", time, -MAX_DURATION, MAX_DURATION)


@dataclass(frozen=True)
class Prediction:
    """The distribution of one task's time. `distribution` is that of x, or of log x for the log-normal.

    There is no mean: with σ unknown, the log-normal's predictive has none.
    """

    distribution: Normal | StudentT | StudentMixture | NormalMixture
    family: Family

    def quantile(self, p: float) -> float | Undefined:
        """The time within which the task is done with a given chance.

        Parameters
        ----------
        p : float
            Between 0 and 1.

        Returns
        -------
        float or Undefined
            `Undefined` only for a time too large or too small to compute.

        Examples
        --------
        >>> Prediction(Normal(0, 1), "lognormal").quantile(0.5)
        1.0
        """
        return as_time(self.distribution.quantile(checks.probability("The chance", p)), self.family)

    def cdf(self, time: float) -> float:
        """The chance that the task is done by a deadline.

        Parameters
        ----------
        time : float
            In the data's unit, for both families.

        Examples
        --------
        >>> Prediction(Normal(0, 1), "lognormal").cdf(1)
        0.5
        """
        time = checked_deadline(time)
        if self.family == "normal":
            return self.distribution.cdf(time)
        return self.distribution.cdf(math.log(time)) if time > 0 else 0.0

    def curve(self) -> Curve | Undefined:
        """The density over time."""
        on_family_scale = curve_of(self.distribution)
        if self.family == "normal":
            return on_family_scale
        if max(abs(on_family_scale.bulk[0]), abs(on_family_scale.bulk[1])) > _MAX_LOG:
            return OUT_OF_RANGE
        times = np.unique(np.exp(on_family_scale.x[np.abs(on_family_scale.x) <= _MAX_LOG]))
        if len(times) < 3:
            return Undefined("The spread of times is too narrow to draw.")
        curve = grids.through_peaks(self._without_spike(times, on_family_scale.bulk[0]), self._log_density)
        # A skewed density is low long before its mass runs out.
        low = curve.bulk[0]
        high = max(curve.bulk[1], math.exp(min(self.distribution.quantile(0.95), on_family_scale.bulk[1])))
        if high < 20 * low:
            return Curve(curve.x, curve.log_y, (low, high))
        # A wide bell in log x peaks far below its median in time, where its own grid is thin.
        x = np.union1d(curve.x, np.geomspace(low, high, 80))
        return Curve(x, self._log_density(x), (low, high))

    def _log_density(self, times: Floats) -> Floats:
        logs = np.log(times)
        return self.distribution.log_pdf(logs) - logs

    def _without_spike(self, times: Floats, bulk_start: float) -> Floats:
        """A t on log x has a spike at time 0 that holds next to no mass and would flatten the rest."""
        rising = np.diff(self._log_density(times)) > 0
        if rising.any():
            return times[rising.argmax() :]
        return times[times >= math.exp(max(self.distribution.quantile(0.05), bulk_start))]
