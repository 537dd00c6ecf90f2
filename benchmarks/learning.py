"""Both fits of a curve as the points grow, and naive Bayes on a file of short messages."""

import timeit

import numpy as np

from mapmle_core import regression, tables
from mapmle_core.naive_bayes import accuracy, columns
from mapmle_core.naive_bayes.data import bags
from mapmle_core.reading import Reading
from mapmle_core.regression.priors import Prior
from mapmle_ui.topics.naive_bayes.settings import ALPHAS


def curve_milliseconds(n: int, prior: Prior) -> float:
    """The MLE and the MAP together, at the highest degree."""
    rng = np.random.default_rng(0)
    x = rng.uniform(size=n)
    y = np.sin(2 * np.pi * x) + rng.normal(0, 0.3, n)
    return 1000 * min(
        timeit.repeat(lambda: regression.fit(x, y, 15, prior, 0.3).estimates, number=1, repeat=15)
    )


def messages_seconds(n: int) -> float:
    """From a file's bytes to the held-out accuracy at every stop of the slider. A message has 15 words."""
    rng = np.random.default_rng(0)
    rows = (
        f"class {row % 5},{' '.join(f'w{word + row % 5}' for word in words)}"
        for row, words in enumerate(rng.zipf(1.2, (n, 15)) % 50_000)
    )
    content = "\n".join(["label,text", *rows]).encode()

    def run() -> None:
        reading = columns.offer(tables.read(content, "messages.csv"), {}).outcome
        assert isinstance(reading, Reading) and reading.data.n == n
        accuracy.held_out(bags(reading.data), ALPHAS)

    return min(timeit.repeat(run, number=1, repeat=3))


def report() -> None:
    for prior in (regression.Gaussian(2), regression.Laplace(2)):
        few, many, most = (curve_milliseconds(n, prior) for n in (100, 10_000, 100_000))
        print(f"Both curves through 100 points, {prior}: {few:.2f} ms (at most 5)")
        print(
            f"  100,000 points against 10,000: {most:.1f} and {many:.1f} ms, ratio {most / many:.1f} (about 10)"
        )
    print(f"Naive Bayes on a file of 10,000 messages: {messages_seconds(10_000):.2f} s (at most 2)")
    print(f"  50,000 messages: {messages_seconds(50_000):.2f} s")
