"""Predictions of heads and of events."""

import mpmath
import numpy as np
import pytest
from pytest import approx
from scipy import stats

from mapmle_core.coin import Beta, BetaMixture
from mapmle_core.coin.predict import heads_ahead, heads_ahead_at
from mapmle_core.rates import Gamma
from mapmle_core.rates.predict import count_ahead, count_ahead_at


@pytest.mark.parametrize(
    ("predict", "expected"),
    [
        (lambda: heads_ahead(Beta(4, 3), 10), stats.betabinom(10, 4, 3)),
        (lambda: heads_ahead(Beta(0.5, 0.2), 3000), stats.betabinom(3000, 0.5, 0.2)),
        (lambda: heads_ahead_at(0.3, 1), stats.binom(1, 0.3)),
        (lambda: heads_ahead_at(0.3, 10**6), stats.binom(10**6, 0.3)),
        (lambda: heads_ahead_at(1e-9, 1000), stats.binom(1000, 1e-9)),
        (lambda: count_ahead(Gamma(21, 6), 1), stats.nbinom(21, 6 / 7)),
        (lambda: count_ahead(Gamma(0.5, 1), 1e6), stats.nbinom(0.5, 1 / (1 + 1e6))),
        (lambda: count_ahead(Gamma(1e9, 1), 3), stats.nbinom(1e9, 0.25)),
        (lambda: count_ahead_at(2.75, 2), stats.poisson(5.5)),
        (lambda: count_ahead_at(1000, 30), stats.poisson(30_000)),
    ],
)
def test_predictions_match_scipy(predict, expected):
    prediction = predict()
    counts, chances = prediction.bars()
    assert len(counts) <= 200
    assert counts[0] <= expected.ppf(0.001) <= expected.ppf(0.999) <= counts[-1]
    assert chances == approx(expected.pmf(counts), rel=1e-8, abs=1e-300)
    assert prediction.chance_of(0) == approx(expected.pmf(0), rel=1e-8, abs=1e-300)
    assert prediction.mean == approx(expected.mean())
    for mass in (0.5, 0.95):
        assert prediction.interval(mass) == expected.interval(mass)


def test_a_million_flips_ahead_are_exact():
    n, a, b = 10**6, 141, 111
    prediction = heads_ahead(Beta(a, b), n)
    with mpmath.workdps(40):
        for k in (300_000, 560_000, 800_000):
            exact = mpmath.binomial(n, k) * mpmath.beta(a + k, b + n - k) / mpmath.beta(a, b)
            assert prediction.chance_of(k) == approx(float(exact), rel=1e-10, abs=0)
    assert heads_ahead(Beta(1, 1), n).interval(0.9) == (50_000, 950_000)


def test_an_exact_tie_leaves_the_same_tail_on_both_sides():
    assert heads_ahead(Beta(1, 1), 39).interval(0.95) == (1, 38)


def test_a_mixture_blends_its_predictions():
    blend = heads_ahead(BetaMixture((0.25, 0.75), (Beta(20, 2), Beta(2, 20))), 10)
    k = np.arange(11)
    assert blend.bars()[1] == approx(
        0.25 * stats.betabinom.pmf(k, 10, 20, 2) + 0.75 * stats.betabinom.pmf(k, 10, 2, 20)
    )


@pytest.mark.parametrize(
    ("certain", "count"),
    [(heads_ahead_at(1, 10**6), 10**6), (heads_ahead_at(0, 500), 0), (count_ahead_at(0, 3), 0)],
)
def test_a_certain_count_has_one_bar(certain, count):
    assert certain.interval(0.95) == (count, count)
    assert [list(each) for each in certain.bars()] == [[count], [1]]
    assert certain.chance_of(count + 1) == 0
