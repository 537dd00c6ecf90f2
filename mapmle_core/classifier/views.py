"""What there is to show of a trained model: its losses, its regions, one example, and the prior's effect."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from mapmle_core import checks
from mapmle_core._distributions.curve import Floats
from mapmle_core.classifier import softmax
from mapmle_core.classifier.data import Examples, Label, Split, feature_table
from mapmle_core.classifier.linear import Progress, Unpenalised, Weights
from mapmle_core.classifier.network import Network, train_network
from mapmle_core.classifier.priors import Gaussian, Prior
from mapmle_core.results import InputError, Undefined

Model: TypeAlias = Weights | Network

LINEAR_WIDTHS = tuple(10 ** (step / 6) for step in range(-12, 13))
NETWORK_WIDTHS = (0.1, 0.2, 0.35, 0.6, 1.0, 2.0, 3.5, 6.0, 10.0)


@dataclass(frozen=True)
class Score:
    cross_entropy: float  # The mean over the examples, in nats.
    summed: float
    accuracy: float


@dataclass(frozen=True)
class Regularisation:
    """One prior in a practitioner's terms. For a Gaussian prior the strengths are the weight decay."""

    on_summed_loss: float
    on_mean_loss: float
    sklearn_c: float


@dataclass(frozen=True)
class Objective:
    """Summed training cross-entropy + penalty = total, which is −log posterior up to a constant."""

    cross_entropy: float
    penalty: float
    total: float
    weights: int
    zeros: int
    largest: float


@dataclass(frozen=True)
class Example:
    features: tuple[float, ...]
    label: Label
    one_hot: tuple[int, ...]
    probabilities: tuple[float, ...]
    loss: float  # −log of the true class's probability, right even where that underflows.


@dataclass(frozen=True, eq=False)
class Regions:
    """`log_odds[class, row, column]` at (`x[column]`, `y[row]`).

    Log-odds stay smooth where probabilities jump from 0 to 1 within one cell, so their contours do too.
    """

    x: Floats
    y: Floats
    log_odds: Floats


@dataclass(frozen=True, eq=False)
class Path:
    """Mean cross-entropies of the MAP against the prior's sd or scale, narrowest (strongest) first.

    Widths at which training did not reach an optimum are in `left_out` and not in the arrays.
    """

    widths: Floats
    training: Floats
    held_out: Floats
    left_out: tuple[float, ...]

    @property
    def best_width(self) -> float | Undefined:
        """Of the widths tried, the one with the lowest held-out loss."""
        if not len(self.widths):
            return Undefined("Training reached an optimum under none of these priors.")
        return float(self.widths[self.held_out.argmin()])


def probabilities(model: Model, X: ArrayLike) -> Floats:
    """Predict the class of each example.

    Parameters
    ----------
    X : array_like
        A row for each example.

    Returns
    -------
    ndarray
        A row for each example and a column for each class. Each row sums to 1.

    Examples
    --------
    >>> model = Weights(coef=np.array([[-0.5], [0.5]]), intercept=np.zeros(2))
    >>> probabilities(model, [[0], [np.log(3)]]).round(2).tolist()
    [[0.5, 0.5], [0.25, 0.75]]
    """
    return np.exp(softmax.log_softmax(_scores(model, feature_table(X)))).T


def score(model: Model, data: Examples) -> Score:
    """Measure how well a model predicts some examples.

    Returns
    -------
    Score
        The `cross_entropy` per example in nats, its total `summed`, and the `accuracy`.

    Examples
    --------
    >>> from mapmle_core.classifier import examples
    >>> model = Weights(coef=np.array([[-0.5], [0.5]]), intercept=np.zeros(2))
    >>> score(model, examples([-1, 1, 2, 3], ["no", "no", "yes", "yes"])).accuracy
    0.75
    """
    log_p = softmax.log_softmax(_scores(model, data.X))
    summed = softmax.summed_loss(log_p, data.y)
    return Score(summed / data.n, summed, float((log_p.argmax(axis=0) == data.y).mean()))


def regularisation(prior: Prior, training: Examples) -> Regularisation:
    """`sklearn_c` is for the linear model."""
    return Regularisation(prior.strength, prior.strength / training.n, prior.sklearn_c(len(training.labels)))


def objective(model: Model, prior: Prior, training: Examples) -> Objective:
    weights = model.penalised
    loss, penalty = score(model, training).summed, prior.penalty(weights)
    zeros = int((weights == 0).sum())
    return Objective(loss, penalty, loss + penalty, weights.size, zeros, float(np.abs(weights).max()))


def example(model: Model, data: Examples, row: int) -> Example:
    """The example in `row`, counting from 0."""
    row = checks.count("The example's row", row, high=data.n - 1)
    scores = _scores(model, data.X[row : row + 1])
    log_p, true = softmax.log_softmax(scores)[:, 0], int(data.y[row])
    return Example(
        features=tuple(data.X[row].tolist()),
        label=data.labels[true],
        one_hot=tuple(int(index == true) for index in range(len(data.labels))),
        probabilities=tuple(np.exp(log_p).tolist()),
        loss=abs(float(log_p[true])),
    )


def regions(model: Model, data: Split, size: int = 80) -> Regions | Undefined:
    """Each class's log-odds on a grid that covers the training and the held-out points."""
    size = checks.count("The grid's size", size, 2, 400)
    X = np.vstack([data.training.X, data.held_out.X])
    if X.shape[1] != 2:
        return Undefined(f"Regions can be drawn for exactly two features, and these data have {X.shape[1]}.")
    low, high = X.min(axis=0), X.max(axis=0)
    margin = 0.05 * np.where(high > low, high - low, np.maximum(np.abs(high), 1))
    x, y = np.linspace(low - margin, high + margin, size).T
    points = np.column_stack([np.tile(x, size), np.repeat(y, size)])
    scores = _scores(model, points)
    others = [np.logaddexp.reduce(np.delete(scores, index, axis=0)) for index in range(len(scores))]
    return Regions(x, y, (scores - others).reshape(-1, size, size))


def linear_path(
    base: Unpenalised,
    held_out: Examples,
    prior: Prior,
    widths: Iterable[float] = LINEAR_WIDTHS,
    progress: Progress | None = None,
) -> Path:
    """Both losses under priors of the same kind as `prior`, at `widths` and at its own width."""
    priors = [type(prior)(width) for width in sorted({*widths, prior.width})]
    models = (None if fit.map_stopped_early else fit.map_shown for fit in base.with_priors(priors))
    return _path(priors, models, Split(base.data, held_out), progress)


def network_path(
    data: Split, seed: int = 0, widths: Iterable[float] = NETWORK_WIDTHS, progress: Progress | None = None
) -> Path:
    """Both losses under Gaussian priors. Each starts afresh, to end where `train_network` does."""
    priors: list[Prior] = [Gaussian(width) for width in sorted(set(widths))]
    runs = (train_network(data.training, prior, seed) for prior in priors)
    return _path(priors, (None if run.stopped_early else run.network for run in runs), data, progress)


def _path(
    priors: list[Prior], models: Iterable[Model | None], data: Split, progress: Progress | None
) -> Path:
    trained: dict[float, Model] = {}
    for done, (prior, model) in enumerate(zip(priors, models, strict=True), start=1):
        if model is not None:
            trained[prior.width] = model
        if progress:
            progress(done / len(priors))
    return Path(
        widths=np.array(list(trained)),
        training=np.array([score(model, data.training).cross_entropy for model in trained.values()]),
        held_out=np.array([score(model, data.held_out).cross_entropy for model in trained.values()]),
        left_out=tuple(prior.width for prior in priors if prior.width not in trained),
    )


def _scores(model: Model, X: Floats) -> Floats:
    expected = model.coef.shape[1] if isinstance(model, Weights) else model.hidden.shape[1] - 1
    if X.shape[1] != expected:
        raise InputError(f"The model was trained on {expected} features, not {X.shape[1]}.")
    return model.scores(X)
