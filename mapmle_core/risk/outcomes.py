"""What an estimator can say, and how often: its exact sampling distribution."""

import math
from dataclasses import dataclass

import numpy as np

from mapmle_core import checks
from mapmle_core._distributions.beta import Beta
from mapmle_core._distributions.curve import Floats
from mapmle_core.results import Undefined
from mapmle_core.risk import binomial, exact


@dataclass(frozen=True, eq=False)
class Sampling:
    """The estimate and the chance for each possible number of heads.

    `bulk` slices out the outcomes worth drawing: those at least a millionth as likely as the likeliest.
    """

    estimates: Floats
    chances: Floats
    bulk: slice
    mean: float
    bias: float
    bias_squared: float
    variance: float
    squared_risk: float


def sampling_distribution(
    theta: float, n: int, prior: Beta, estimator: exact.Estimator
) -> Sampling | Undefined:
    theta, n, imagined = exact.check_theta(theta), exact.check_n(n), exact.imaginary(prior, estimator)
    if problem := exact.without_estimate(np.array([theta]), n, imagined):
        return problem
    log_chances = binomial.log_chances(theta, n)
    heads = np.flatnonzero(log_chances > -np.inf)
    chances = np.exp(log_chances[heads])
    visible = np.flatnonzero(chances >= 1e-6 * chances.max())
    for_heads, for_tails = heads + imagined.heads, n - heads + imagined.tails
    parts = exact.decompose(np.array([theta]), n, imagined)
    return Sampling(
        estimates=for_heads / (for_heads + for_tails),
        chances=chances / chances.sum(),
        bulk=slice(int(visible[0]), int(visible[-1]) + 1),
        mean=(n * theta + imagined.heads) / (n + imagined.heads + imagined.tails),
        bias=float(parts.bias[0]),
        bias_squared=float(parts.bias_squared[0]),
        variance=float(parts.variance[0]),
        squared_risk=float(parts.risk[0]),
    )


def log_chance_mle_is_certain(theta: float, n: int) -> float:
    """The chance θⁿ + (1−θ)ⁿ that the MLE says 0 or 1, as a log, since it may be too small for a float.

    >>> round(log_chance_mle_is_certain(0.5, 10_000), 1)
    -6930.8
    """
    theta, n = exact.check_theta(theta), checks.count("The number of flips", n, 1, exact.MAX_TOSSES)
    if n == 1 or theta in (0, 1):
        return 0.0
    return float(np.logaddexp(n * math.log(theta), n * math.log1p(-theta)))
