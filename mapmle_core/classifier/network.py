"""A network with one hidden layer of tanh units, for the toy sets. Its loss has many local optima."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from mapmle_core import checks
from mapmle_core._distributions import streams
from mapmle_core._distributions.curve import Floats
from mapmle_core.classifier import softmax
from mapmle_core.classifier.data import Examples
from mapmle_core.classifier.linear import Progress
from mapmle_core.classifier.priors import Gaussian, Prior, check_prior
from mapmle_core.classifier.toys import MAX_TOY_ROWS
from mapmle_core.results import InputError

HIDDEN_UNITS = 12
MLE_STEPS = 300
MAP_STEPS = 2_000
TOLERANCE = 1e-5  # Training has converged when no slope of the objective is above this.
NARROW_SD = (
    0.01  # Under a narrower prior, the objective curves far more along the weights than along the biases.
)


@dataclass(frozen=True, eq=False)
class Network:
    """Each layer has a row per unit; the last column holds the biases, which are not penalised."""

    hidden: Floats
    output: Floats

    def scores(self, X: Floats) -> Floats:
        """A row per class and a column per example."""
        return _layer(self.output, np.tanh(_layer(self.hidden, X.T)))

    @property
    def penalised(self) -> Floats:
        return np.concatenate([self.hidden[:, :-1].ravel(), self.output[:, :-1].ravel()])


@dataclass(frozen=True, eq=False)
class Trained:
    """Where training ended. Unless `stopped_early`, that is one local optimum; `note` says which."""

    network: Network
    stopped_early: bool
    note: str


def train_network(
    data: Examples, prior: Prior | None, seed: int = 0, progress: Progress | None = None
) -> Trained:
    """Train a small network from seeded random weights.

    Parameters
    ----------
    data : Examples
        Up to 1,000 of them.
    prior : Gaussian or None
        Training goes to a MAP under a prior, and towards an MLE without one.
    progress : callable, optional
        Called with the share of the work done, from 0 to 1.

    Returns
    -------
    Trained
        The `network`, whether it `stopped_early`, and a `note` that explains.

    Examples
    --------
    >>> from mapmle_core.classifier import toy
    >>> train_network(toy("moons", n=20).training, Gaussian(sd=1)).stopped_early
    False
    """
    if prior is not None:
        check_prior(prior)
        if not isinstance(prior, Gaussian):
            raise InputError(
                "The network takes only the Gaussian prior (weight decay). "
                "Choose the linear model to see the Laplace prior's exact zeros."
            )
    checks.count("The number of examples for the network", data.n, 1, MAX_TOY_ROWS)
    size = HIDDEN_UNITS * (len(data.features) + 1) + len(data.labels) * (HIDDEN_UNITS + 1)
    decay, steps = (0.0, MLE_STEPS) if prior is None else (prior.strength, MAP_STEPS)
    report = progress or (lambda share: None)
    start = 0.5 * ndtri(streams.uniforms(seed, 0, size))
    # Under a very wide prior every slope is small, so it must also be small beside the weight decay.
    tolerance = TOLERANCE if prior is None else min(TOLERANCE, 1e-3 * decay)
    scales = np.ones(size)
    if prior is not None and prior.sd < NARROW_SD:
        layers = _unflatten(scales, data)
        layers.hidden[:, :-1] = layers.output[:, :-1] = prior.sd
    end, converged = _bfgs(
        lambda flat: objective(flat, data, decay), scales * start, scales, steps, tolerance, report
    )
    report(1.0)
    network = _unflatten(end, data)
    # Without a penalty the slope also vanishes as weights run off to infinity, so it proves nothing.
    if prior is not None and converged:
        return Trained(network, False, "One of many local optima: another seed may find a different one.")
    if prior is None and (network.scores(data.X).argmax(axis=0) == data.y).all():
        note = (
            "Stopped early. The network gets every training example right, so ever larger weights "
            "keep raising the likelihood and there is no MLE."
        )
    else:
        note = "Stopped early: this is where training had got to, and it need not be an optimum."
    return Trained(network, True, note)


def objective(flat: Floats, data: Examples, decay: float) -> tuple[float, Floats]:
    """The summed cross-entropy plus decay·½‖weights‖², and its gradient by backpropagation."""
    network = _unflatten(flat, data)
    activity = np.tanh(_layer(network.hidden, data.X.T))
    log_p = softmax.log_softmax(_layer(network.output, activity))
    at_output = softmax.residuals(np.exp(log_p), data.y)
    at_hidden = (network.output[:, :-1].T @ at_output) * (1 - activity * activity)
    gradient = np.empty_like(flat)
    slopes = _unflatten(gradient, data)
    slopes.hidden[:, :-1] = at_hidden @ data.X + decay * network.hidden[:, :-1]
    slopes.hidden[:, -1] = at_hidden.sum(axis=1)
    slopes.output[:, :-1] = at_output @ activity.T + decay * network.output[:, :-1]
    slopes.output[:, -1] = at_output.sum(axis=1)
    weights = network.penalised
    return softmax.summed_loss(log_p, data.y) + decay * float(weights @ weights) / 2, gradient


def _bfgs(
    function: Callable[[Floats], tuple[float, Floats]],
    point: Floats,
    scales: Floats,
    steps: int,
    tolerance: float,
    report: Progress,
) -> tuple[Floats, bool]:
    """The last point, and whether the slope vanishes there. `scales` are the coordinates' likely sizes.

    scipy's BFGS multiplies whole matrices at every step, and its L-BFGS needs several times as many steps.
    """
    value, gradient = function(point)
    inverse = np.diag(scales**2)
    for step in range(steps):
        if np.abs(gradient).max() <= tolerance:
            return point, True
        if step % 100 == 0:
            report(step / steps)
        move = -inverse @ gradient
        if move @ gradient >= 0:  # Rounding has spoilt the estimate of the curvature, so start it afresh.
            inverse, move = np.diag(scales**2), -(scales**2) * gradient
        move /= max(1.0, float(np.abs(move).max()) / (1 + 0.1 * float(np.abs(point).max())))
        for _ in range(40):
            new_value, new_gradient = function(point + move)
            if new_value <= value + 1e-4 * (move @ gradient):
                break
            move /= 3
        else:
            break
        change = new_gradient - gradient
        curvature = move @ change
        if curvature > 1e-10 * np.linalg.norm(move) * np.linalg.norm(change):
            image = inverse @ change / curvature
            half = np.outer(move * (1 + change @ image) / (2 * curvature) - image, move)
            inverse += half + half.T
        point, value, gradient = point + move, new_value, new_gradient
    return point, False


def _layer(weights: Floats, inputs: Floats) -> Floats:
    return weights[:, :-1] @ inputs + weights[:, -1:]


def _unflatten(flat: Floats, data: Examples) -> Network:
    cut = HIDDEN_UNITS * (len(data.features) + 1)
    return Network(flat[:cut].reshape(HIDDEN_UNITS, -1), flat[cut:].reshape(-1, HIDDEN_UNITS + 1))
