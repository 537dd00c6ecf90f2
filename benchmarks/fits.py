"""A fit with its three curves and its interval, for each conjugate prior; and the classifier's toy fits."""

import timeit
from functools import partial
from itertools import product

from mapmle_core import classes, classifier, coin, durations
from mapmle_core.coin import curves as beta_curves
from mapmle_core.durations import curves as mu_curves


def _beta_curves(*beliefs: coin.Beta) -> None:
    beta_curves.curve.cache_clear()
    beta_curves.window.cache_clear()
    window = beta_curves.window(*beliefs[1:])
    for belief in beliefs:
        beta_curves.curve(belief, window)
    beliefs[-1].credible()


def _coin() -> None:
    fit = coin.fit(coin.Flips(140, 110), coin.Beta(20, 20))
    _beta_curves(fit.prior, fit.likelihood, fit.posterior)


def _classes() -> None:
    fit = classes.fit(classes.Counts(("cat", "dog", "bird"), (5, 2, 0)), classes.Dirichlet((2, 2, 2)))
    _beta_curves(fit.prior.marginal(0), fit.likelihood(0), fit.posterior.marginal(0))


def _durations() -> None:
    fit = durations.fit(
        durations.Durations.from_values([1.3, 1.2, 1.4]), durations.NormalInverseGamma(1, 1, 2, 0.02)
    )
    mu_curves.over_mu(fit)
    fit.credible()


def milliseconds() -> dict[str, float]:
    jobs = {"coin": _coin, "classes": _classes, "durations": _durations}
    return {name: timeit.timeit(job, number=200) * 5 for name, job in jobs.items()}


def _linear(data: classifier.Examples) -> None:
    classifier.fit(data.X, data.y, classifier.Gaussian(1))


def _network(data: classifier.Examples) -> None:
    for prior in (None, classifier.Gaussian(1)):
        classifier.train_network(data, prior)


def slowest_toy_milliseconds(n: int) -> dict[str, float]:
    """MLE and MAP together, on whichever toy set of `n` points takes longest."""
    shapes = ("overlapping", "separable", "moons")
    toys = [classifier.toy(shape, n, size).training for shape, size in product(shapes, (2, 3, 4))]
    return {
        name: 1000 * max(min(timeit.repeat(partial(train, toy), number=1, repeat=3)) for toy in toys)
        for name, train in (("linear", _linear), ("network", _network))
    }
