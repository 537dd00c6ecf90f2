"""Softmax regression: the MLE, which may not exist, and the MAP, which is regularised training."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from mapmle_core import _notebook, checks
from mapmle_core._distributions.curve import Floats
from mapmle_core.classifier import basis, newton, programmes, softmax
from mapmle_core.classifier.data import Examples, examples
from mapmle_core.classifier.priors import Gaussian, Laplace, Prior, check_prior
from mapmle_core.results import InputError, NotAttained, NotUnique, Undefined, Unique

EARLY_STEPS = 12

Progress: TypeAlias = Callable[[float], object]  # Takes the share of the work done, from 0 to 1.

_INACCURATE = (
    "could not be computed accurately: the classes almost separate or the features almost repeat each other"
)


@dataclass(frozen=True, eq=False)
class Weights:
    """A linear classifier. Classes are sorted by label.

    Attributes
    ----------
    coef : ndarray
        A row for each class. Adding one vector to every row changes no probability, so each column has mean 0,
        or median 0 under a Laplace prior (where, with an even number of classes, other shifts can tie).
    intercept : ndarray
        One for each class. They sum to 0.

    Examples
    --------
    >>> fit([-2, -1, 1, 2], [0, 0, 1, 1], Gaussian(sd=1)).map.value.coef.round(3).tolist()
    [[-0.671], [0.671]]
    """

    coef: Floats
    intercept: Floats

    def scores(self, X: Floats) -> Floats:
        """A row per class and a column per example."""
        return self.coef @ X.T + self.intercept[:, None]

    @property
    def penalised(self) -> Floats:
        return self.coef.ravel()


@dataclass(frozen=True, eq=False)
class Fit:
    """A linear classifier's MLE and MAP. `fit` makes one.

    Attributes
    ----------
    data : Examples
    prior : Gaussian or Laplace
    mle, map : Unique, NotUnique, NotAttained or Undefined
        Either is `Undefined` in the rare case that floats cannot pin it down.
    mle_shown, map_shown : Weights
        Weights to draw whatever the case: the estimate if it is `Unique`, one of the ties if it is
        `NotUnique`, and otherwise a fit that was stopped early and must be labelled so.

    Examples
    --------
    >>> result = fit([-2, -1, 1, 2], [0, 0, 1, 1], Gaussian(sd=1))
    >>> result.map_shown is result.map.value
    True
    """

    data: Examples
    prior: Prior
    mle: Unique[Weights] | NotUnique | NotAttained | Undefined
    map: Unique[Weights] | NotUnique | Undefined
    mle_shown: Weights
    map_shown: Weights

    @property
    def map_stopped_early(self) -> bool:
        return isinstance(self.map, Undefined)

    def _repr_html_(self) -> str:
        rows = [
            (name, float(abs(estimate.value.coef).max()) if isinstance(estimate, Unique) else estimate)
            for name, estimate in (("MLE", self.mle), ("MAP", self.map))
        ]
        caption = f"{self.data.n:,} examples of {len(self.data.labels)} classes."
        return _notebook.table(caption, ("", "Size of the largest weight"), rows)


@dataclass(frozen=True, eq=False)
class Unpenalised:
    """The part of a fit that no prior changes. Keep it, and call `with_prior` for each prior."""

    data: Examples
    coordinates: basis.Basis
    mle: Unique[Weights] | NotUnique | NotAttained | Undefined
    shown: Weights

    def with_prior(self, prior: Prior) -> Fit:
        return next(self.with_priors([prior]))

    def with_priors(self, priors: Iterable[Prior]) -> Iterator[Fit]:
        """A fit per prior, each starting from the one before. Narrow to wide is the quickest order."""
        last: dict[type, Floats] = {}
        for prior in priors:
            check_prior(prior)
            start = last.pop(type(prior), None)
            weights, estimate, shown = self._map(prior, start)
            if isinstance(estimate, Undefined) and start is not None:
                weights, estimate, shown = self._map(prior, None)
            if not isinstance(estimate, Undefined):
                last[type(prior)] = weights
            yield Fit(self.data, prior, self.mle, estimate, self.shown, shown)

    def _map(
        self, prior: Prior, start: Floats | None
    ) -> tuple[Floats, Unique[Weights] | NotUnique | Undefined, Weights]:
        data = self.data
        coordinates = self.coordinates if isinstance(prior, Gaussian) else basis.per_feature(data.X)
        if start is None:
            start = _class_shares(data, coordinates)
        if isinstance(prior, Gaussian):
            root = np.pad(coordinates.to_features, ((0, 0), (0, 1))) / prior.sd
            weights, converged = newton.ridge(coordinates.design, data.y, start, root)
        else:
            costs = np.append(coordinates.to_features.sum(axis=0) / prior.scale, 0)
            weights, converged = newton.lasso(coordinates.design, data.y, start, costs)
            weights = weights - np.median(weights, axis=0)
        shown = Weights(*coordinates.in_features(weights))
        if not converged:
            advice = "Choose a narrower prior or standardise the features."
            return weights, Undefined(f"The MAP {_INACCURATE}, and the prior is very weak. {advice}"), shown
        try:
            has_ties = isinstance(prior, Laplace) and self._lasso_ties(coordinates, weights, costs)
        except FloatingPointError:
            reason = f"{_redundancy(data, self.coordinates)} Whether other fits tie could not be worked out."
            return weights, Undefined(f"{reason} Drop that feature or use the Gaussian prior."), shown
        if has_ties:
            reason = (
                f"{_redundancy(data, self.coordinates)} The Laplace prior does not mind how such features "
                "share their weight, so many fits tie. Drop that feature or use the Gaussian prior."
            )
            return weights, NotUnique(reason), shown
        return weights, Unique(shown), shown

    def _lasso_ties(self, coordinates: basis.Basis, weights: Floats, costs: Floats) -> bool:
        rank = len(self.coordinates.design) - 1
        if rank == len(coordinates.design) - 1:
            return False
        p = np.exp(softmax.log_softmax(weights @ coordinates.design))
        slopes = -softmax.residuals(p, self.data.y) @ coordinates.design[:-1].T / costs[:-1]
        return programmes.lasso_ties(coordinates.design[:-1], weights[:, :-1], slopes, rank)


def fit(X: ArrayLike, y: ArrayLike, prior: Prior, progress: Progress | None = None) -> Fit:
    """Fit softmax regression, without the prior (the MLE) and with it (the MAP).

    Parameters
    ----------
    X : array_like
        A row for each example and a column for each feature, used as given. A flat `X` is one feature.
    y : array_like
        A label for each example.
    prior : Gaussian or Laplace
        The prior on every weight but the intercepts.
    progress : callable, optional
        Called with the share of the work done, from 0 to 1.

    Returns
    -------
    Fit
        The MLE minimises the summed cross-entropy, and the MAP that plus −log prior. Classes that separate,
        even partly, make the MLE `NotAttained`. Features that repeat others make it `NotUnique`.

    Examples
    --------
    >>> result = fit([-2, -1, 1, 2], [0, 0, 1, 1], Gaussian(sd=1))
    >>> type(result.mle).__name__, result.map.value.coef.round(3).tolist()
    ('NotAttained', [[-0.671], [0.671]])
    """
    check_prior(prior)
    report = progress or (lambda share: None)
    result = unpenalised(examples(X, y), lambda share: report(0.8 * share)).with_prior(prior)
    report(1.0)
    return result


def unpenalised(data: Examples, progress: Progress | None = None) -> Unpenalised:
    if 0 in data.counts:
        missing = checks.quoted(data.labels[data.counts.index(0)])
        raise InputError(f"Class {missing} has no training example.")
    report = progress or (lambda share: None)
    coordinates = basis.uncorrelated(data.X)
    report(0.1)
    try:
        separation = programmes.separation(coordinates.design, data.y, len(data.labels))
    except FloatingPointError:
        separation = None  # Newton's method then decides, since it converges only if there is a maximum.
    report(0.7)
    start, no_penalty = _class_shares(data, coordinates), np.zeros((0, len(coordinates.design)))
    converged = False
    if separation is None or not separation.certain:
        weights, converged = newton.ridge(coordinates.design, data.y, start, no_penalty)
    if not converged:
        weights, _ = newton.ridge(coordinates.design, data.y, start, no_penalty, EARLY_STEPS)
    shown = Weights(*coordinates.in_features(weights))
    report(1.0)

    mle: Unique[Weights] | NotUnique | NotAttained | Undefined
    if converged and coordinates.redundant:
        mle = NotUnique(f"{_redundancy(data, coordinates)} So many different weights fit equally well.")
    elif converged:
        mle = Unique(shown)
    elif separation is None:
        mle = Undefined(f"The MLE {_INACCURATE}.")
    else:
        one, other = (checks.quoted(data.labels[index]) for index in separation.classes)
        mle = NotAttained(
            f"A straight boundary separates class {one} from class {other}, with no training example on "
            "the wrong side. Ever larger weights keep raising the likelihood, so it has no peak."
        )
    return Unpenalised(data, coordinates, mle, shown)


def _class_shares(data: Examples, coordinates: basis.Basis) -> Floats:
    """The best fit that ignores the features."""
    weights = np.zeros((len(data.labels), len(coordinates.design)))
    weights[:, -1] = np.log(data.counts)
    return weights


def _redundancy(data: Examples, coordinates: basis.Basis) -> str:
    constant = np.ptp(data.X, axis=0) == 0
    column = min(coordinates.redundant, key=lambda j: bool(constant[j]))
    name = checks.quoted(data.features[column])
    if constant[column]:
        return f"The feature {name} is the same in every training example."
    return f"The feature {name} can be worked out from the others by scaling and adding."
