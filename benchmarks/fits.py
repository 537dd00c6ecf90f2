"""A fit with its three curves and its interval, for each conjugate prior; and the classifier's toy fits."""

import timeit
from functools import partial
from itertools import product

from mapmle_core import classes, classifier, coin, durations
from mapmle_core._distributions import density
from mapmle_core._distributions.view import ParameterView


def _draw(view: ParameterView) -> None:
    density.curve_of.cache_clear()
    density._credible.cache_clear()
    view.curves(view.window())
    view.credible()


def _coin() -> None:
    _draw(coin.fit(coin.Flips(140, 110), coin.Beta(20, 20)).view())


def _classes() -> None:
    _draw(
        classes.fit(classes.Counts(("cat", "dog", "bird"), (5, 2, 0)), classes.Dirichlet((2, 2, 2))).view(0)
    )


def _durations() -> None:
    data = durations.Durations.from_values([1.3, 1.2, 1.4])
    _draw(durations.fit(data, durations.NormalInverseGamma(1, 1, 2, 0.02)).view())


def milliseconds() -> dict[str, float]:
    jobs = {"coin": _coin, "classes": _classes, "durations": _durations}
    return {name: timeit.timeit(job, number=200) * 5 for name, job in jobs.items()}


def _linear(data: classifier.data.Examples) -> None:
    classifier.fit(data.X, data.y, classifier.Gaussian(1))


def _network(data: classifier.data.Examples) -> None:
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
