import math

import mpmath
import numpy as np
import pytest
from pytest import approx
from scipy import integrate, optimize, stats

from mapmle_core import (
    InputError,
    NotAttained,
    NotUnique,
    Undefined,
    coin,
    durations,
    groups,
    rates,
)
from mapmle_core.coin import Beta, BetaMixture, Flips
from mapmle_core.durations import Durations, FreeSigma, KnownSigma, NormalInverseGamma, Reference
from mapmle_core.groups.compare import chances_best, difference
from mapmle_core.rates import Events, Gamma

SELLERS = [Flips(2, 0), Flips(90, 10), Flips(40, 40), Flips(0, 3), Flips(12, 8), Flips(300, 100)]


def beta(a, b):
    return coin.fit(Flips(0, 0), Beta(a, b))


def gamma(shape, rate):
    return rates.fit(Events(0, 0), Gamma(shape, rate))


def normal(mean, sd, family="normal"):
    return durations.fit(Durations(), KnownSigma(mean, sd, 1), family)


def tasks(values, prior):
    return durations.fit(Durations.from_values(values), prior)


@pytest.mark.parametrize(
    ("b", "a", "expected"),
    [
        (beta(64, 938), beta(49, 953), 0.927834),
        (beta(91, 11), beta(3, 1), 0.712593),  # John D. Cook's two sellers.
        (gamma(5.4, 2), gamma(3.4, 2), 0.761449),  # The goals of Think Bayes.
        # Against a flat posterior, the chance is the other's mean, however narrow that is.
        (beta(3e11, 7e11), beta(1, 1), 0.3),
        (coin.fit(Flips(0, 0), BetaMixture((0.3, 0.7), (Beta(900, 100), Beta(1, 9)))), beta(1, 1), 0.34),
        # These spikes lie nearer to 0 or 1 than a float can tell. Beta(a, 1) has the cdf θ^a.
        (beta(3e-6, 1), beta(1e-6, 1), 0.75),
        (beta(1, 0.03), beta(1, 0.01), 0.25),
        (beta(1e-3, 3e-3), beta(1, 1), 0.25),
        # A Gamma's share of the sum of two is a Beta.
        (gamma(1e-4, 2), gamma(3e-4, 5), stats.beta.sf(2 / 7, 1e-4, 3e-4)),
        (gamma(1e12 + 1e6, 1), gamma(1e12, 1), stats.norm.cdf(0.5**0.5)),
        (normal(1e8 + 5, 3), normal(1e8, 4), stats.norm.cdf(1)),
        (normal(50, 1), normal(0, 1), 1),
        # Two durations give a Cauchy, and the difference of two Cauchys is another.
        (tasks([4, 8], Reference()), tasks([1, 3], Reference()), stats.cauchy.cdf(4 / 3)),
        (tasks([1.3, 1.2, 1.4], FreeSigma(3, 0.45)), tasks([1.3, 1.2, 1.4], FreeSigma(3, 0.45)), 0.5),
    ],
)
def test_the_chance_that_one_group_is_above_another(b, a, expected):
    assert (groups.chance_greater(b, a), groups.chance_greater(a, b)) == approx(
        (expected, 1 - expected), abs=1e-6
    )


def test_a_posterior_with_two_peaks_against_a_known_value():
    two_peaks = tasks([1.3, 1.2, 1.4], FreeSigma(3, 0.45))

    def density(mu):
        return stats.norm.pdf(mu, 3, 0.45) / (2 / 300 + (mu - 1.3) ** 2)

    above, total = (integrate.quad(density, low, 9, points=[1.3, 3], epsabs=0)[0] for low in (1.25, -3))
    assert groups.chance_greater(two_peaks, normal(1.25, 1e-9)) == approx(above / total, abs=1e-6)


def test_comparisons_without_an_answer():
    assert "improper" in groups.chance_greater(tasks([2], Reference()), normal(0, 1)).reason
    assert "improper" in difference(normal(0, 1), tasks([2], Reference())).reason
    vague = tasks([], NormalInverseGamma(1, 1, 1e-3, 1))
    assert "too wide" in groups.chance_greater(vague, vague).reason
    assert "too wide" in difference(vague, vague).reason
    assert "digits" in groups.chance_greater(normal(1e12, 1e-9), normal(1e12, 2e-9)).reason


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: groups.chance_greater(beta(1, 1), gamma(1, 1)), "one kind"),
        (lambda: groups.chance_greater(Beta(1, 1), Beta(1, 1)), "one kind"),
        (lambda: groups.chance_greater(normal(0, 1), normal(0, 1, "lognormal")), "one family"),
        (lambda: groups.learn_prior([Flips(1, 1), Events(1, 1)]), "one kind"),
        (lambda: groups.learn_prior([Flips(1, 1)] * 10_001), "at most 10,000"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(InputError, match=words):
        call()


@pytest.mark.parametrize(("size", "tolerance"), [(4, 1e-6), (25, 1e-4)])
def test_the_chance_of_being_highest_matches_direct_integration(size, tolerance):
    shapes = [(2 + 3 * i * i, 2 + i * i + i % 3) for i in range(size - 2)] + [(2, 2), (1, 5000)]
    x = np.linspace(0, 1, 40_001)
    cdfs = np.array([stats.beta.cdf(x, a, b) for a, b in shapes])
    expected = [
        integrate.simpson(stats.beta.pdf(x, a, b) * np.delete(cdfs, i, axis=0).prod(axis=0), x=x)
        for i, (a, b) in enumerate(shapes)
    ]
    assert chances_best([Beta(a, b) for a, b in shapes]) == approx(expected, abs=tolerance)
    assert chances_best([Beta(b, a) for a, b in shapes], lowest=True) == approx(expected, abs=tolerance)


@pytest.mark.parametrize(
    ("b", "a", "cdf"),
    [
        (normal(5, 3), normal(1, 4), stats.norm(4, 5).cdf),
        (normal(5, 1e-9), normal(1, 4), stats.norm(4, 4).cdf),
        (normal(5, 0.3, "lognormal"), normal(4, 0.4, "lognormal"), stats.lognorm(0.5, scale=math.e).cdf),
        (beta(1, 1), beta(1, 1), stats.triang(0.5, -1, 2).cdf),
        (gamma(1, 2), gamma(1, 2), stats.laplace(0, 0.5).cdf),
        (tasks([4, 8], Reference()), tasks([1, 3], Reference()), stats.cauchy(4, 3).cdf),
    ],
)
def test_the_quantiles_of_a_difference(b, a, cdf):
    gap, chances = difference(b, a), [0.001, 0.025, 0.5, 0.8, 0.975]
    assert [cdf(gap.quantile(p)) for p in chances] == approx(chances, abs=1e-4)


def test_the_learned_prior_ranks_the_proven_seller_first():
    prior = groups.learn_prior([*SELLERS, Flips(0, 0)]).value
    assert (prior.a, prior.b) == approx((3.79987, 2.00171), abs=1e-5)
    maps = [coin.fit(seller, prior).map.value for seller in SELLERS]
    assert maps == approx([0.8273, 0.8940, 0.5107, 0.4116, 0.6218, 0.7499], abs=5e-5)


def most_likely(log_evidence, start):
    options = {"xatol": 1e-9, "fatol": 1e-13}
    result = optimize.minimize(
        lambda x: -log_evidence(*np.exp(x)), np.log(start), method="Nelder-Mead", options=options
    )
    return approx(np.exp(result.x), rel=1e-5)


@pytest.mark.parametrize(
    ("shares", "start"),
    [
        ([(0, 9), (9, 9), (1, 30), (30, 30), (0, 4)], (0.1, 0.1)),
        ([(480, 10_000), (560, 10_000), (505, 10_000)], (500, 10_000)),
        ([(3 * 10**11, 10**12), (5 * 10**11, 10**12), (6 * 10**11, 10**12)], (5, 5)),
        # The large groups agree, so the evidence also rises towards an infinite a + b, but not as high.
        ([(500, 1000), (500, 1000), *[(0, 8), (8, 8)] * 3], (0.2, 0.2)),
    ],
)
def test_a_learned_beta_matches_a_search_in_high_precision(shares, start):
    def exact(a, b):
        a, b = mpmath.mpf(a), mpmath.mpf(b)
        return sum(mpmath.log(mpmath.beta(a + k, b + n - k) / mpmath.beta(a, b)) for k, n in shares)

    prior = groups.learn_prior([Flips(k, n - k) for k, n in shares]).value
    with mpmath.workdps(50):
        baseline = exact(*start)
        assert np.array([prior.a, prior.b]) == most_likely(lambda a, b: float(exact(a, b) - baseline), start)


@pytest.mark.parametrize("unit", [1, 1e-9, 1e9])
def test_a_learned_gamma_matches_the_negative_binomial(unit):
    k, t = np.array([0, 4, 30, 7, 2]), np.array([2, 1.5, 4, 9, 0.25])
    prior = groups.learn_prior([Events(*each) for each in zip(k.tolist(), t * unit, strict=True)]).value
    expected = most_likely(lambda a, b: stats.nbinom.logpmf(k, a, b / (b + t)).sum(), (1, 1))
    assert np.array([prior.shape, prior.rate / unit]) == expected


def test_a_learned_normal():
    # In groups of equal size, τ² is the variance of the means less σ²/n.
    prior = groups.learn_prior([Durations.from_values([1e8 + m - 1, 1e8 + m + 1]) for m in (0, 3, 9)]).value
    assert (prior.mean - 1e8, prior.sd**2, prior.sigma**2) == approx((4, 14 - 1, 2))

    logs = [[1, 2, 3], [6, 8], [4], [2, 3, 3, 4]]
    prior = groups.learn_prior([Durations.from_values(np.exp(x)) for x in logs], family="lognormal").value
    means, n = np.array([2, 7, 4, 3]), np.array([3, 2, 1, 4])
    expected = most_likely(lambda m, sd: stats.norm.logpdf(means, m, np.sqrt(sd**2 + 1 / n)).sum(), (4, 2))
    assert np.array([prior.mean, prior.sd]) == expected
    assert prior.sigma == approx(1)


@pytest.mark.parametrize(
    ("data", "kind", "words"),
    [
        ([Flips(5, 5), Flips(10, 10), Flips(20, 20)], NotAttained, "chance"),
        ([Flips(0, 2), Flips(1, 1), Flips(1, 1), Flips(2, 0)], NotAttained, "chance"),  # Exactly binomial.
        ([Flips(500, 500)] * 20 + [Flips(0, 8), Flips(8, 0)], NotAttained, "chance"),
        ([Flips(10**12, 10**12)] * 3, NotAttained, "chance"),
        ([Flips(3, 4)], NotAttained, "chance"),
        ([Flips(3, 0), Flips(0, 5)], NotAttained, "runs to 0"),
        ([Flips(3, 0), Flips(5, 0)], NotAttained, "one outcome"),
        ([Flips(1, 0), Flips(0, 1)], NotUnique, "One observation"),
        ([Flips(0, 0)], NotUnique, "no data"),
        ([], NotUnique, "no data"),
        ([Events(4, 2), Events(9, 4), Events(1, 0.5)], NotAttained, "chance"),
        ([Events(0, 2), Events(0, 4)], NotAttained, "No group"),
        ([Durations.from_values(x) for x in ([1, 3], [1.5, 3.5])], NotAttained, "chance"),
        ([Durations.from_values(x) for x in ([1], [2, 2])], Undefined, "two different"),
    ],
)
def test_where_no_prior_is_the_most_likely(data, kind, words):
    result = groups.learn_prior(data)
    assert isinstance(result, kind)
    assert words in result.reason
