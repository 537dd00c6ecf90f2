"""Curves, contours, the histogram and the fit check."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from mapmle_core import Undefined
from mapmle_core.durations import (
    Durations,
    FreeSigma,
    KnownSigma,
    NormalInverseGamma,
    Reference,
    contours,
    fit,
    fit_check,
)

TASKS = Durations.from_values([1.3, 1.2, 1.4])
BILLION = Durations.from_statistics(10**9, 1.3, 1e7, 0, 2)
SKEWED = Durations.from_values(np.random.default_rng(0).lognormal(1, 1.5, 2000))
PRIORS = [
    KnownSigma(1, 0.1, 0.1),
    FreeSigma(1.5, 0.1),
    FreeSigma(3.5, 0.4),
    FreeSigma(3, 0.45),
    NormalInverseGamma(1, 1, 2, 0.02),
    Reference(),
]


@pytest.mark.parametrize("prior", PRIORS)
@pytest.mark.parametrize("data", [TASKS, BILLION])
def test_curves_peak_at_their_markers_with_area_one(data, prior):
    result = fit(data, prior)
    drawn = result.view().curves(None)
    for curve, best in ((drawn.likelihood, result.mle), (drawn.posterior, result.map)):
        assert curve.x[curve.log_y.argmax()] == best.value.mu
        assert curve.bulk[0] < best.value.mu < curve.bulk[1]
        assert np.trapezoid(curve.y, curve.x) == approx(1, abs=0.01)
        assert np.abs(np.diff(curve.y)).max() < 0.1 * curve.y.max()
        assert len(curve.x) < 250


def test_profiles_take_the_best_sigma_for_each_mu():
    view = fit(TASKS, FreeSigma(3, 0.45)).view()
    drawn = view.curves(None)
    for curve, prior_weight in ((drawn.likelihood, 0), (drawn.posterior, 1)):
        near = np.abs(curve.x) < 10
        mu, x = curve.x[near], TASKS.values[:, None]
        expected = stats.norm.logpdf(x, mu, np.sqrt(np.mean((x - mu) ** 2, axis=0))).sum(axis=0)
        expected += prior_weight * stats.norm.logpdf(mu, 3, 0.45)
        assert np.ptp(curve.log_y[near] - expected) < 1e-10
    assert view.draws_profile
    assert view.likelihood_kind == view.posterior_kind == "profile, scaled"


def test_the_conjugate_curves_are_student_t():
    drawn = fit(TASKS, NormalInverseGamma(1, 1, 2, 0.02)).view().curves(None)
    assert drawn.prior.log_y == approx(stats.t.logpdf(drawn.prior.x, 4, 1, 0.1))
    assert drawn.posterior.log_y == approx(stats.t.logpdf(drawn.posterior.x, 7, 1.225, (0.06375 / 14) ** 0.5))


@pytest.mark.parametrize("prior", PRIORS[:-1])
def test_no_data_shows_the_prior(prior):
    drawn = fit(Durations(), prior).view().curves(None)
    assert drawn.likelihood is None
    assert np.array_equal(drawn.posterior.log_y, drawn.prior.log_y)


def test_what_cannot_be_drawn_says_why():
    result = fit(Durations.from_values([2]), Reference())
    drawn = result.view()
    assert "without limit" in drawn.likelihood.reason
    assert "improper" in drawn.prior.reason
    assert "improper" in drawn.posterior.reason
    assert isinstance(contours.likelihood(result), Undefined)
    assert isinstance(contours.posterior(result), Undefined)
    assert "known" in contours.posterior(fit(TASKS, PRIORS[0])).reason


@pytest.mark.parametrize("prior", PRIORS[1:])
def test_contours_show_the_density_that_was_maximised(prior):
    result = fit(TASKS, prior)
    for surface, used in ((contours.likelihood(result), None), (contours.posterior(result), prior)):
        mu, sigma = np.meshgrid(surface.mu, surface.sigma)
        expected = sum(stats.norm.logpdf(x, mu, sigma) for x in TASKS.values)
        if isinstance(used, FreeSigma):
            expected += stats.norm.logpdf(mu, used.mean, used.sd)
        elif isinstance(used, NormalInverseGamma):
            expected += stats.norm.logpdf(mu, 1, sigma) + stats.invgamma.logpdf(sigma**2, 2, scale=0.02)
        elif isinstance(used, Reference):
            expected -= np.log(sigma**2)
        assert surface.log_density == approx(expected - expected.max(), abs=1e-9)


@pytest.mark.parametrize("prior", PRIORS[1:])
@pytest.mark.parametrize("data", [Durations.from_values([1, 2]), TASKS, SKEWED, BILLION])
def test_each_contour_grid_fits_its_own_peak(data, prior):
    result = fit(data, prior)
    for surface, best in (
        (contours.likelihood(result), result.mle),
        (contours.posterior(result), result.map),
    ):
        z = surface.log_density
        row, column = np.unravel_index(z.argmax(), z.shape)
        assert (surface.mu[column], surface.sigma[row]) == (best.value.mu, best.value.sigma)
        assert max(z[[0, -1]].max(), z[:, [0, -1]].max()) < -contours.DEPTH
        assert np.mean(z > -contours.DEPTH) > 0.2


@pytest.mark.parametrize("data", [TASKS, SKEWED])
def test_the_lognormal_density_is_drawn_over_time(data):
    logs = np.log(data.values)
    curve = fit(data, Reference(), "lognormal").plug_in("mle").curve()
    assert curve.log_y == approx(stats.lognorm.logpdf(curve.x, logs.std(), scale=math.exp(logs.mean())))
    assert curve.x[curve.log_y.argmax()] == approx(math.exp(logs.mean() - logs.var()))
    assert np.trapezoid(curve.y, curve.x) == approx(1, abs=0.01)


@pytest.mark.parametrize("prior", PRIORS)
def test_the_predictive_density_agrees_with_its_cdf(prior):
    for family in ("normal", "lognormal"):
        predictive = fit(TASKS, prior, family).predictive
        curve = predictive.curve()
        shown = (curve.x >= curve.bulk[0]) & (curve.x <= curve.bulk[1])
        x = curve.x[shown]
        assert np.trapezoid(curve.y[shown], x) == approx(
            predictive.cdf(x[-1]) - predictive.cdf(x[0]), abs=0.01
        )


def test_the_spike_of_a_log_t_at_zero_is_left_out():
    curve = fit(TASKS, Reference(), "lognormal").predictive.curve()
    assert 1.2 < curve.x[curve.log_y.argmax()] < 1.4


def test_the_histogram_counts_every_value_once():
    bins = fit_check.histogram(SKEWED)
    assert list(bins.counts) == np.histogram(SKEWED.values, bins.edges)[0].tolist()
    assert sum(bins.counts) + bins.below + bins.above == 2000
    assert 0 < bins.above < 100
    assert bins.density @ np.diff(bins.edges) == approx(sum(bins.counts) / 2000)
    assert len(bins.counts) <= fit_check.MAX_BINS


@pytest.mark.parametrize("values", [[0], [2, 2], [0.1, 0.3, 0.6], [-1, 1], [1e8 + 0.1, 1e8 + 0.2]])
def test_small_histograms_leave_nothing_out(values):
    bins = fit_check.histogram(Durations.from_values(values))
    assert sum(bins.counts) == len(values)


def test_rounded_values_sit_in_the_middle_of_their_bars():
    bins = fit_check.histogram(Durations.from_values([1.3, 1.2, 1.4]))
    centres = (bins.edges[1:] + bins.edges[:-1]) / 2
    assert centres[np.flatnonzero(bins.counts)] == approx([1.2, 1.3, 1.4])


def test_the_fit_check_prefers_the_lognormal_for_skewed_times():
    x, found = SKEWED.values, fit_check.check(SKEWED)
    normal = stats.norm(x.mean(), x.std())
    lognormal = stats.lognorm(np.log(x).std(), scale=np.exp(np.log(x).mean()))
    assert found.normal_log_likelihood == approx(normal.logpdf(x).sum())
    assert found.lognormal_log_likelihood == approx(lognormal.logpdf(x).sum())
    assert found.negative_weight == approx(normal.cdf(0))
    assert found.suggests_lognormal
    row = next(row for row in found.percentiles if row.percent == 90)
    expected = (np.percentile(x, 90), normal.ppf(0.9), lognormal.ppf(0.9))
    assert (row.observed, row.normal, row.lognormal) == approx(expected)


def test_the_fit_check_says_what_it_lacks():
    assert not fit_check.check(TASKS).suggests_lognormal
    with_zero = fit_check.check(Durations.from_values([0, 1, 9]))
    assert "one is 0" in with_zero.lognormal_log_likelihood.reason
    assert not with_zero.suggests_lognormal
    assert isinstance(fit_check.check(Durations.from_values([2, 2])), Undefined)
    assert isinstance(fit_check.check(BILLION).percentiles[0].observed, Undefined)
    assert isinstance(fit_check.histogram(BILLION), Undefined)
