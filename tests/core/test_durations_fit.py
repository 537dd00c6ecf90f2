"""Estimates and intervals: worked values, awkward cases and brute force."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import integrate, optimize, stats

from mapmle_core import NotUnique, Unbounded, Undefined, Unique
from mapmle_core.durations import Durations, FreeSigma, KnownSigma, NormalInverseGamma, Reference, fit

TASKS = Durations.from_values([1.3, 1.2, 1.4])
KNOWN, CONJUGATE = KnownSigma(1, 0.1, 0.1), NormalInverseGamma(1, 1, 2, 0.02)
PRIORS = [KNOWN, FreeSigma(1.5, 0.1), FreeSigma(3.5, 0.4), FreeSigma(3, 0.45), CONJUGATE, Reference()]


def six_places(expected):
    return approx(expected, abs=5e-7)


def pair(estimate):
    return estimate.mu, estimate.sigma


def log_joint(values, prior, mu, sigma):
    """Log likelihood plus log prior, straight from the definitions."""
    total = sum(stats.norm.logpdf(x, mu, sigma) for x in values)
    if isinstance(prior, KnownSigma | FreeSigma):
        return total + stats.norm.logpdf(mu, prior.mean, prior.sd)
    if isinstance(prior, Reference):
        return total - 2 * np.log(sigma)
    total += stats.norm.logpdf(mu, prior.mean, sigma / math.sqrt(prior.kappa))
    return total + stats.invgamma.logpdf(sigma**2, prior.alpha, scale=prior.beta)


# The worked values for 1.3, 1.2, 1.4 are from the project's statement of its mathematics.
def test_mle_and_both_sigmas():
    result = fit(TASKS, Reference())
    assert pair(result.mle.value) == six_places((1.3, 0.081650))
    assert (result.sigma_n, result.sigma_n_minus_1) == six_places((0.081650, 0.1))
    assert pair(fit(TASKS, Reference(), "lognormal").mle.value) == six_places((0.260386, 0.062947))


@pytest.mark.parametrize(
    ("prior", "mu", "sigma"),
    [
        (KNOWN, 1.225, 0.1),
        (FreeSigma(1.5, 0.1), 1.344887, 0.093175),
        (FreeSigma(3.5, 0.4), 3.254889, 1.956594),
        (CONJUGATE, 1.225, math.sqrt(0.01275)),
        (Reference(), 1.3, math.sqrt(0.02 / 5)),
    ],
)
def test_worked_maps(prior, mu, sigma):
    assert pair(fit(TASKS, prior).map.value) == six_places((mu, sigma))


def test_worked_share_and_intervals():
    assert fit(TASKS, KNOWN).data_share == approx(0.75)
    assert fit(TASKS, KNOWN).mle.value.sigma == 0.1
    assert fit(TASKS, Reference()).credible(0.95, "hdi") == (six_places((1.051586, 1.548414)),)
    assert fit(TASKS, FreeSigma(3, 0.45)).credible(0.95, "equal-tailed") == (approx((1.35, 3.64), abs=5e-3),)


def test_the_map_jumps_between_two_peaks():
    assert fit(TASKS, FreeSigma(3.5, 0.4)).other_peak.mu == six_places(1.335853)
    assert [peak.mu for peak in fit(TASKS, FreeSigma(3, 0.45)).peaks] == six_places([1.319493, 2.493265])
    assert isinstance(fit(TASKS, FreeSigma(1.5, 0.1)).other_peak, Undefined)


def test_peaks_of_equal_height_tie():
    def height(sd, bounds):
        def depth(mu):
            return -log_joint(
                TASKS.values, FreeSigma(3, sd), mu, math.sqrt(np.mean((TASKS.values - mu) ** 2))
            )

        return -optimize.minimize_scalar(depth, bounds=bounds, options={"xatol": 1e-10}).fun

    sd = optimize.brentq(lambda sd: height(sd, (1.3, 1.4)) - height(sd, (2, 3)), 0.25, 0.45, xtol=1e-16)
    tied = fit(TASKS, FreeSigma(3, sd))
    assert isinstance(tied.map, NotUnique)
    assert tied.map.ties[0] < 1.4 < 2 < tied.map.ties[1]
    assert isinstance(tied.data_share, Undefined)
    assert fit(TASKS, FreeSigma(3, sd * (1 + 1e-9))).map.value.mu < 1.4
    assert fit(TASKS, FreeSigma(3, sd * (1 - 1e-9))).map.value.mu > 2


def test_bayesrules_normal_normal():
    # bayes-rules/bayesrules, docs/reference/summarize_normal_normal.html
    result = fit(Durations.from_values([128.5] * 20), KnownSigma(2.3, 0.3, 5.1))
    assert result.map.value.mu == approx(10.46828, abs=5e-6)
    assert result.posterior.sd**2 == approx(0.08417476, abs=5e-9)
    assert result.posterior.sd == approx(0.2901289, abs=5e-8)


def test_turing_optimisation():
    # TuringLang/Turing.jl, test/optimisation/Optimisation.jl
    result = fit(Durations.from_values([1.5, 2.0]), NormalInverseGamma(0, 1, 2, 3))
    assert pair(result.mle.value) == approx((1.75, math.sqrt(0.0625)))
    assert result.map.value.mu == approx(1.1666666666666667, abs=1e-12)
    assert result.map.value.sigma**2 == approx(0.9074074074074074, abs=1e-12)


def test_newcomb_speed_of_light():
    # probml/pmtk3, newcombDemo.html; the data are from avehtari/BDA_py_demos, light.txt
    light = """
        28 26 33 24 34 -44 27 16 40 -2 29 22 24 21 25 30 23 29 31 19 24 20 36 32 36 28 25 21 28 29
        37 25 28 26 30 32 36 26 30 22 36 23 27 27 28 27 31 27 26 33 26 32 32 24 39 28 24 25 32 25 29 27 28
        29 16 23"""
    result = fit(Durations.from_values([int(x) for x in light.split()]), Reference())
    expected = approx((23.570590683773936, 28.853651740468486), abs=1e-12)
    assert result.credible(0.95, "equal-tailed") == (expected,)


@pytest.mark.parametrize(
    ("values", "prior", "mle", "best", "proper"),
    [
        ([], KNOWN, NotUnique, Unique, True),
        ([], CONJUGATE, NotUnique, Unique, True),
        ([], FreeSigma(1, 1), NotUnique, NotUnique, False),
        ([], Reference(), NotUnique, Unbounded, False),
        *[
            (values, *case)
            for values in ([2], [0.1] * 3)
            for case in [
                (KNOWN, Unique, Unique, True),
                (CONJUGATE, Unbounded, Unique, True),
                (FreeSigma(1, 1), Unbounded, Unbounded, False),
                (Reference(), Unbounded, Unbounded, False),
            ]
        ],
    ],
)
@pytest.mark.parametrize("family", ["normal", "lognormal"])
def test_too_little_data(values, prior, mle, best, proper, family):
    result = fit(Durations.from_values(values), prior, family)
    assert (type(result.mle), type(result.map)) == (mle, best)
    for answer in (result.posterior, result.mean, result.credible(), result.predictive):
        assert isinstance(answer, Undefined) != proper


def test_a_mean_needs_more_than_one_degree_of_freedom():
    two = Durations.from_values([1, 2])
    assert isinstance(fit(two, Reference()).mean, Undefined)
    assert isinstance(fit(Durations(), NormalInverseGamma(1, 1, 0.3, 1)).mean, Undefined)
    assert fit(Durations(), NormalInverseGamma(1, 1, 0.6, 1)).mean == 1
    assert fit(two, FreeSigma(1.5, 1)).mean == 1.5


@pytest.mark.parametrize("prior", [KNOWN, CONJUGATE])
def test_one_by_one_equals_batch(prior):
    values = np.random.default_rng(1).lognormal(size=30)
    running = prior
    for value in values:
        running = fit(Durations.from_values([value]), running).posterior
    assert vars(running) == approx(vars(fit(Durations.from_values(values), prior).posterior), rel=1e-12)


@pytest.mark.parametrize("prior", PRIORS)
def test_the_lognormal_is_the_normal_on_logs(prior):
    on_logs = fit(TASKS, prior)
    result = fit(Durations.from_values(np.exp(TASKS.values)), prior, "lognormal")
    assert pair(result.map.value) == approx(pair(on_logs.map.value))
    assert result.typical() == approx(math.exp(on_logs.map.value.mu))
    assert result.typical_interval()[0] == approx(np.exp(on_logs.credible(0.95, "equal-tailed")[0]))
    assert result.predictive.quantile(0.8) == approx(math.exp(on_logs.predictive.quantile(0.8)))


def test_a_flat_prior_gives_the_mle():
    result = fit(TASKS, FreeSigma(0, 1e9))
    assert pair(result.map.value) == approx(pair(result.mle.value), rel=1e-12)


@pytest.mark.parametrize("prior", PRIORS[1:])
def test_the_map_is_the_brute_force_maximum(prior):
    mu, sigma = np.meshgrid(np.linspace(0, 4, 400), np.geomspace(0.02, 5, 200))
    start = log_joint(TASKS.values, prior, mu, sigma).argmax()
    found = optimize.minimize(
        lambda point: -log_joint(TASKS.values, prior, *point),
        (mu.flat[start], sigma.flat[start]),
        method="Nelder-Mead",
        options={"xatol": 1e-8},
    )
    result = fit(TASKS, prior)
    assert pair(result.map.value) == approx(found.x, abs=1e-6)
    share = result.data_share
    assert share * 1.3 + (1 - share) * getattr(prior, "mean", 0) == approx(found.x[0], abs=1e-6)


@pytest.mark.parametrize("prior", PRIORS[:-1])
def test_intervals_mean_and_predictive_against_a_double_integral(prior):
    result = fit(TASKS, prior)
    mu = np.linspace(-2, 7, 3001)
    sigma = np.array([0.1]) if prior is KNOWN else np.geomspace(0.01, 1e4, 100)
    # The step in log σ is worth σ of a density over σ, and σ² of one over σ².
    joint = np.exp(log_joint(TASKS.values, prior, mu[:, None], sigma)) * sigma ** (1 + (prior is CONJUGATE))
    marginal = joint.sum(axis=1)
    cumulative = integrate.cumulative_simpson(marginal, x=mu, initial=0)

    def below(ends):
        return np.interp(ends, mu, cumulative / cumulative[-1])

    assert result.mean == approx(marginal @ mu / marginal.sum(), abs=1e-6)
    assert below(result.credible(0.9, "equal-tailed")[0]) == approx([0.05, 0.95], abs=1e-4)
    pieces = result.credible(0.95, "hdi")
    assert len(pieces) == (2 if prior == FreeSigma(3, 0.45) else 1)
    assert np.diff(below(pieces)).sum() == approx(0.95, abs=1e-4)
    heights = np.interp(np.ravel(pieces), mu, marginal)
    assert heights == approx(np.full_like(heights, heights[0]), rel=2e-3)
    chance = (joint * stats.norm.cdf(result.predictive.quantile(0.9), mu[:, None], sigma)).sum() / joint.sum()
    assert chance == approx(0.9, abs=1e-6)
