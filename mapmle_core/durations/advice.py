"""What speaks against the chosen family, and whether the other would do better."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from mapmle_core.durations.data import Durations, Family, Summary
from mapmle_core.durations.fit_check import (
    NO_VALUES,
    WORRYING_NEGATIVE_WEIGHT,
    highest_log_likelihood,
    shares,
)
from mapmle_core.durations.model import fit
from mapmle_core.durations.priors import Reference
from mapmle_core.results import InputError, defined

_FALSE_ALARMS = 0.005  # The significance level of the test of shape.
_GOOD_ENOUGH_W = 0.93
_CLEAR_GAIN = 4  # This gain in log-likelihood makes the data 55 times likelier.
_CLEAR_GAIN_PER_VALUE = 0.05
_NAMES = {"normal": "Normal", "lognormal": "log-normal"}


@dataclass(frozen=True)
class Advice:
    """A warning about the chosen family. `better` is the other one, if that fits and fits better."""

    message: str
    better: Family | None = None
    leave_out: int = 0  # So many zeros and negatives stand in the log-normal's way.


def advice(data: Durations, family: Family, are_times: bool = True) -> Advice | None:
    """Say what speaks against a family for these data.

    Parameters
    ----------
    family : {"normal", "lognormal"}
    are_times : bool
        Other measurements may well be negative.

    Returns
    -------
    Advice or None
        None if nothing does.

    Examples
    --------
    >>> advice(Durations.from_values([1, 1, 2, 2, 3, 5, 8, 30]), "normal").better
    'lognormal'
    """
    if isinstance(data, Summary):
        return None
    if not are_times and data.smallest <= 0 and family == "normal":
        misfit = _misfit(data, family)
        return Advice(f"{misfit} Treat the predictions with care.") if misfit else None
    if family == "lognormal" and data.log_moments is None:
        return Advice(f"The log-normal can't take {_obstacle(data)}.", leave_out=len(_not_positive(data)))
    fault = _misfit(data, family)
    if fault is None and family == "normal" and are_times:
        fault = _negative_time(data)
    return _against_other(data, family, fault)


def _against_other(data: Durations, family: Family, fault: str | None) -> Advice | None:
    """Compare the two families. `fault` is what already speaks against the chosen one."""
    other: Family = "lognormal" if family == "normal" else "normal"
    # Likelihoods compare only on the same values, so both families are judged on those that both can take.
    left_out = len(_not_positive(data))
    shared = only_positive(data) if left_out else data
    gain = _gain(shared, family, other)
    if fault is None and gain < max(_CLEAR_GAIN, _CLEAR_GAIN_PER_VALUE * shared.n):
        return None
    other_fits = _misfit(shared, other) is None
    if other_fits and gain > 0:
        but = f", but can't take {_obstacle(data)}" if left_out else ""
        verdict = f"The {_NAMES[other]} fits better{but}."
        return Advice(f"{fault} {verdict}" if fault else verdict, other, left_out)
    if not other_fits and _misfit(data, family):
        closer = f" The {_NAMES[other]} comes closer." if gain > _CLEAR_GAIN else ""
        return Advice(f"Neither family fits these values, so don't rely on the predictions.{closer}")
    if fault is None:
        return None
    if shared.log_moments is None:  # Statistics alone can't say how the log-normal would fit the rest.
        return Advice(f"{fault} Treat the predictions with care.")
    return Advice(f"{fault} The {_NAMES[other]} is no cure, so treat the predictions with care.")


def _not_positive(data: Durations) -> list[int]:
    """The places of the zeros and negatives, where the values are known."""
    return [] if data.values is None else np.flatnonzero(data.values <= 0).tolist()


def _obstacle(data: Durations) -> str:
    """The durations that a log-normal can't take, in words."""
    places = _not_positive(data)
    if len(places) == 1:
        return f"value {places[0] + 1:,}, which is {data.smallest:g}"
    return f"the {len(places):,} values of 0 or less" if places else "values of 0 or less"


def only_positive(data: Durations) -> Durations:
    """The durations that a log-normal can take."""
    if data.values is None:
        raise InputError(NO_VALUES.reason)
    return Durations.from_values(data.values[data.values > 0], data.unfinished)


def _gain(data: Durations, family: Family, other: Family) -> float:
    """How much higher the log-likelihood is under `other`; 0 if the two can't be compared."""
    if data.n < 3 or data.log_moments is None or not (data.moments.squares and data.log_moments.squares):
        return 0
    return highest_log_likelihood(data, other) - highest_log_likelihood(data, family)


def _negative_time(data: Durations) -> str | None:
    if data.n < 3 or not data.moments.squares:
        return None
    weight = defined(fit(data, Reference()).plug_in("mle")).cdf(0)
    # A few values often overstate σ, so they need to show more.
    if weight < (WORRYING_NEGATIVE_WEIGHT if data.n >= 20 else 5 * WORRYING_NEGATIVE_WEIGHT):
        return None
    return f"A Normal fitted to these puts {weight:.0%} of its weight on negative time."


def _misfit(data: Durations, family: Family) -> str | None:
    """The Shapiro–Francia test, with Royston's (1993) approximation. W is the squared correlation of a Q–Q plot.

    A large sample fails any exact test, so W must also be low enough to matter.
    """
    if data.values is None or data.n < 5 or data.smallest == data.largest:
        return None
    n = min(data.n, 5000)
    ranks = ((np.arange(n) + 0.5) * data.n / n).astype(int)
    values = np.sort(data.values)[ranks]
    if family == "lognormal":
        values = np.log(values)
    scores = ndtri((np.arange(1, n + 1) - 0.375) / (n + 0.25))
    if data.unfinished:  # The finished tasks are the quicker ones, so they stand lower among all.
        own = np.sort(shares(data))  # A longer task never has a smaller share.
        scores = ndtri((own.cumsum() - own / 2)[ranks])
    w = np.corrcoef(values, scores)[0, 1] ** 2 if values[0] < values[-1] else 0.0
    u = math.log(n)
    mean, sd = -1.2725 + 1.0521 * (math.log(u) - u), 1.0308 - 0.26758 * (math.log(u) + 2 / u)
    if w > _GOOD_ENOUGH_W or ndtr((mean - math.log(1 - w)) / sd) > _FALSE_ALARMS:
        return None
    return f"These values don't have the shape of a {_NAMES[family]}."
