"""How much an estimator of a coin's θ costs on average, summed exactly over the possible flips.

Each estimator is (heads + imaginary heads) / (n + imaginary flips). The MLE imagines none, the MAP
a − 1 heads and b − 1 tails, and the posterior mean a and b.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from scipy.special import entr, xlog1py

from mapmle_core import checks
from mapmle_core._distributions.beta import Beta
from mapmle_core._distributions.curve import Floats
from mapmle_core.results import InputError, Interval, Undefined
from mapmle_core.risk import binomial

Estimator: TypeAlias = Literal["mle", "map", "mean"]
Loss: TypeAlias = Literal["squared", "cross-entropy"]

ESTIMATORS: tuple[Estimator, ...] = ("mle", "map", "mean")
LOSSES: tuple[Loss, ...] = ("squared", "cross-entropy")
MAX_TOSSES = binomial.MAX_TOSSES

# With many flips the curves cross within about 1/n of an end.
_NEAR_AN_END = np.geomspace(1e-6, 4e-3, 12)
_THETAS = np.concatenate([_NEAR_AN_END, np.arange(201) / 200, 1 - _NEAR_AN_END])


class Imaginary(NamedTuple):
    """The flips that an estimator adds to the data."""

    heads: float
    tails: float


@dataclass(frozen=True, eq=False)
class Curves:
    """Each estimator's risk at each `x`: `math.inf` where it is infinite, never NaN.

    `floor` is the loss of someone who knows θ: 0, or the entropy. `excess` is risk − floor, which for
    cross-entropy is the expected KL divergence, and still tells the estimators apart when n is large.
    """

    x: Floats
    risk: dict[Estimator, Floats | Undefined]
    floor: Floats

    @property
    def excess(self) -> dict[Estimator, Floats | Undefined]:
        return {
            name: values if isinstance(values, Undefined) else np.maximum(values - self.floor, 0)
            for name, values in self.risk.items()
        }


@dataclass(frozen=True, eq=False)
class Decomposition:
    """Squared risk = bias² + variance, at each `theta`."""

    theta: Floats
    bias: Floats
    bias_squared: Floats
    variance: Floats
    risk: Floats


def expected_loss(theta: float, n: int, prior: Beta, estimator: Estimator, loss: Loss) -> float | Undefined:
    """An estimator's risk: its loss, averaged over every outcome of n flips.

    Parameters
    ----------
    theta : float
        The true chance of heads.
    estimator : "mle", "map" or "mean"
    loss : "squared" or "cross-entropy"
        For the estimate q, these are (q − θ)² and −θ log q − (1−θ) log(1−q).

    Returns
    -------
    float or Undefined
        `Undefined` if some possible outcome has no estimate. Infinite under cross-entropy if some possible
        outcome, however unlikely, rules out what can happen.

    Examples
    --------
    >>> round(expected_loss(0.5, 10, Beta(2, 2), "map", "squared"), 6)
    0.017361
    >>> expected_loss(0.5, 10_000, Beta(2, 2), "mle", "cross-entropy")
    inf
    """
    thetas, n = np.array([check_theta(theta)]), check_n(n)
    values = _risks(thetas, n, {estimator: imaginary(prior, estimator)}, loss)[estimator]
    return values if isinstance(values, Undefined) else float(values[0])


def best_possible(theta: float, loss: Loss) -> float:
    """The loss of someone who knows θ: 0, or the entropy."""
    checks.choice("The loss", loss, LOSSES)
    return float(_floor(np.array([check_theta(theta)]), loss)[0])


def where_prior_hurts(n: int, prior: Beta, estimator: Estimator, loss: Loss) -> Interval | Undefined:
    """The true values of θ at which an estimator's risk is above the MLE's.

    Parameters
    ----------
    estimator : "mle", "map" or "mean"
    loss : "squared" or "cross-entropy"
        Under cross-entropy the MLE's risk is infinite except at θ = 0 and 1, so only those points can count.

    Examples
    --------
    >>> [(round(low, 3), round(high, 3)) for low, high in where_prior_hurts(10, Beta(2, 2), "map", "squared")]
    [(0.0, 0.138), (0.862, 1.0)]
    """
    n, imagined = check_n(n), imaginary(prior, estimator)
    checks.choice("The loss", loss, LOSSES)
    if problem := without_estimate(_THETAS, n, imagined) or without_estimate(_THETAS, n, Imaginary(0, 0)):
        return problem
    low = high = 0.0
    if loss == "squared" and any(imagined):
        # The risks are equal where (heads − total·θ)² = m·θ(1−θ). This form of the roots never cancels.
        total = sum(imagined)
        m = total * (2 * n + total) / n
        root = math.sqrt(m * m + 4 * m * imagined.heads * imagined.tails)
        low, high = (2 * side**2 / (2 * side * total + m + root) for side in imagined)
    pieces = ((0.0, low), (1 - high, 1.0))
    return tuple(piece for piece, side in zip(pieces, imagined, strict=True) if side > 0)


def against_theta(n: int, prior: Beta, loss: Loss, through: float = 0.5) -> Curves:
    """Risk over θ from 0 to 1, on a grid that holds `through` and each crossing with the MLE's risk."""
    n = check_n(n)
    stretches = [where_prior_hurts(n, prior, name, loss) for name in ("map", "mean")]
    ends = [end for pieces in stretches if isinstance(pieces, tuple) for piece in pieces for end in piece]
    thetas = np.union1d(_THETAS, [check_theta(through), *ends])
    estimators = {name: imaginary(prior, name) for name in ESTIMATORS}
    return Curves(thetas, _risks(thetas, n, estimators, loss), _floor(thetas, loss))


def against_n(theta: float, prior: Beta, loss: Loss, up_to: int = 1_000) -> Curves:
    """Risk from 1 to `up_to` flips, at whole numbers spaced for a logarithmic axis."""
    thetas = np.array([check_theta(theta)])
    sizes = np.unique(np.geomspace(1, checks.count("The largest n", up_to, 1, MAX_TOSSES), 41).round())
    estimators = {name: imaginary(prior, name) for name in ESTIMATORS}
    points = [_risks(thetas, int(n), estimators, loss) for n in sizes]
    risk: dict[Estimator, Floats | Undefined] = {}
    for name in ESTIMATORS:
        values = [point[name] for point in points]
        problems = [value for value in values if isinstance(value, Undefined)]
        risk[name] = problems[0] if problems else np.ravel(np.array(values))
    return Curves(sizes, risk, np.repeat(_floor(thetas, loss), len(sizes)))


def bias_and_variance(n: int, prior: Beta, estimator: Estimator) -> Decomposition | Undefined:
    n, imagined, thetas = check_n(n), imaginary(prior, estimator), np.sort(_THETAS)
    return without_estimate(thetas, n, imagined) or decompose(thetas, n, imagined)


def decompose(thetas: Floats, n: int, imagined: Imaginary) -> Decomposition:
    total = n + imagined.heads + imagined.tails
    bias = (imagined.heads * (1 - thetas) - imagined.tails * thetas) / total
    variance = n * thetas * (1 - thetas) / total**2
    return Decomposition(thetas, bias, bias**2, variance, bias**2 + variance)


def imaginary(prior: Beta, estimator: Estimator) -> Imaginary:
    if not isinstance(prior, Beta):
        raise InputError(f"The prior must be a single Beta(a, b), not {checks.quoted(prior)}.")
    checks.choice("The estimator", estimator, ESTIMATORS)
    if estimator == "mle":
        return Imaginary(0.0, 0.0)
    less = 1.0 if estimator == "map" else 0.0
    return Imaginary(prior.a - less, prior.b - less)


def without_estimate(thetas: Floats, n: int, imagined: Imaginary) -> Undefined | None:
    """Why, if at any of these θ there is a possible outcome that has no estimate."""
    if n == 0 and not any(imagined):
        return Undefined("With no flips and nothing from a prior, every θ ties, so there is no estimate.")
    if imagined.heads < 0 and (n == 0 or thetas.min() < 1):
        return _spike("a", "heads", 0)
    if imagined.tails < 0 and (n == 0 or thetas.max() > 0):
        return _spike("b", "tails", 1)
    return None


def check_theta(theta: float) -> float:
    return checks.number("The true θ", theta, 0, 1)


def check_n(n: int) -> int:
    return checks.count("The number of flips", n, high=MAX_TOSSES)


def _spike(shape: str, side: str, end: int) -> Undefined:
    return Undefined(
        f"With {shape} below 1, data with no {side} have no MAP: the posterior grows without limit at "
        f"θ = {end}. Such data can occur, so the MAP has no average. The posterior mean always exists."
    )


def _floor(thetas: Floats, loss: Loss) -> Floats:
    return np.zeros_like(thetas) if loss == "squared" else entr(thetas) - xlog1py(1 - thetas, -thetas)


def _risks(
    thetas: Floats, n: int, estimators: dict[Estimator, Imaginary], loss: Loss
) -> dict[Estimator, Floats | Undefined]:
    checks.choice("The loss", loss, LOSSES)
    windows = binomial.windows(thetas, n) if loss == "cross-entropy" else None
    risks: dict[Estimator, Floats | Undefined] = {}
    for name, imagined in estimators.items():
        if problem := without_estimate(thetas, n, imagined):
            risks[name] = problem
        elif windows:
            risks[name] = _cross_entropy(thetas, n, imagined, windows)
        else:
            risks[name] = decompose(thetas, n, imagined).risk
    return risks


def _cross_entropy(thetas: Floats, n: int, imagined: Imaginary, windows: binomial.Windows) -> Floats:
    result = np.full(len(thetas), np.inf)
    # Infinity is decided by what is possible, not by chances that may have underflowed to 0.
    if imagined.heads > 0 and imagined.tails > 0:
        heads = np.arange(windows.heads[:, 0].min(), windows.heads[:, -1].max() + 1)
        odds = (heads + imagined.heads) / (n - heads + imagined.tails)
        index = windows.heads - heads[0]
        on_heads = np.einsum("ij,ij->i", windows.chances, np.log1p(1 / odds)[index])
        on_tails = np.einsum("ij,ij->i", windows.chances, np.log1p(odds)[index])
        return np.asarray(thetas * on_heads + (1 - thetas) * on_tails)
    # Some outcome gives an estimate of 0 or 1, so the risk is finite only where the coin is certain.
    for end, seen, unseen in ((0, imagined.tails, imagined.heads), (1, imagined.heads, imagined.tails)):
        if n + seen > 0:
            result[thetas == end] = math.log1p(unseen / (n + seen))
    return result
