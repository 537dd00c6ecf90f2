"""What every model's view promises, and the tail probabilities."""

import math

import mpmath
import numpy as np
import pytest
from pytest import approx
from scipy import stats

from mapmle_core import InputError, Undefined, classes, coin, durations, rates
from mapmle_core._distributions.view import places
from mapmle_core.coin import Beta, BetaMixture, Flips
from mapmle_core.durations import Durations, FreeSigma, KnownSigma, NormalInverseGamma, Reference
from mapmle_core.rates import Events, Gamma

TASKS = Durations.from_values([1.3, 1.2, 1.4])
PETS = classes.fit(classes.Counts(("cat", "dog", "bird"), (5, 2, 0)), classes.Dirichlet((2, 2, 2)))
UNFAIR = BetaMixture((0.5, 0.5), (Beta(20, 2), Beta(2, 20)))
VIEWS = [
    coin.fit(Flips(2, 1), Beta(2, 2)).view(),
    coin.fit(Flips(1, 1), UNFAIR).view(),
    coin.fit(Flips(6 * 10**11, 4 * 10**11), Beta(2, 2)).view(),
    PETS.view(2),
    rates.fit(Events(11, 4), Gamma(10, 2)).view(),
    rates.fit(Events(0, 4), Gamma(1, 0.001)).view(),
    rates.fit(Events(10**12, 1e-15), Gamma(2, 1e-30)).view(),
    durations.fit(TASKS, KnownSigma(1, 0.1, 0.1)).view(),
    durations.fit(TASKS, NormalInverseGamma(1, 1, 2, 0.02)).view(),
    durations.fit(TASKS, FreeSigma(3, 0.45)).view(),
    durations.fit(TASKS, Reference()).view(),
]


@pytest.mark.parametrize("view", VIEWS)
def test_curves_cross_the_window_and_pass_through_their_marks(view):
    low, high = window = view.window()
    curves = view.curves(window)
    for curve, marks in (
        (curves.likelihood, places(view.mle)),
        (curves.posterior, (*places(view.map), view.mean)),
    ):
        assert marks
        assert all(mark in curve.x and low <= mark <= high for mark in marks)
        assert curve.x[0] <= low < high <= curve.x[-1]
        assert np.trapezoid(curve.y, curve.x) == approx(1, abs=0.01)
    assert view.support[0] <= low < high <= view.support[1]


@pytest.mark.parametrize("view", VIEWS)
def test_a_posterior_agrees_with_itself(view):
    density = view.posterior
    for p in (0.01, 0.3, 0.9):
        x = density.quantile(p)
        assert (density.cdf(x), density.sf(x)) == approx((p, 1 - p), abs=1e-8)
    x = np.linspace(density.quantile(0.01), density.quantile(0.9), 4001)
    assert np.trapezoid(np.exp(density.log_pdf(x)), x) == approx(0.89, abs=1e-4)
    assert density.log_pdf(np.array(places(density.mode))).min() >= density.log_pdf(x).max() - 1e-9


def test_a_window_without_the_posterior_gives_nothing_away():
    view = rates.fit(Events(10_000, 10), Gamma(1e4, 1e3)).view()
    assert view.window()[0] < view.map.value < view.window(with_posterior=False)[0] < 1000
    near, far = (coin.fit(Flips(6000, 4000), prior).view() for prior in (Beta(2, 2), Beta(1, 1e5)))
    assert near.window(False) == far.window(False) != far.window() == (0, 1)


def test_with_no_data_there_is_no_likelihood():
    fits = coin.fit(Flips(0, 0), Beta(2, 2)), rates.fit(Events(0, 0), Gamma(2, 2))
    for fit in (*fits, durations.fit(Durations(), FreeSigma(1, 1))):
        view = fit.view()
        curves = view.curves(view.window())
        assert (view.has_data, curves.likelihood) == (False, None)
        assert curves.posterior.y.max() == curves.prior.y.max()
    assert durations.fit(Durations(), Reference()).view().window() is None


def test_a_view_names_what_is_special():
    assert (PETS.view(0).draws_profile, PETS.view(0).likelihood_kind) == (True, "profile, scaled")
    assert coin.fit(Flips(0, 0), Beta(1, 1)).view().interval_kind("hdi") == "equal-tailed"
    assert VIEWS[0].interval_kind("hdi") == "hdi"
    two_peaks = durations.fit(TASKS, FreeSigma(3, 0.45)).view()
    assert two_peaks.other_peak in two_peaks.curves(two_peaks.window()).posterior.x
    assert two_peaks.window(mass=0.999999)[1] > two_peaks.credible(0.999999)[-1][1]


def test_chances_above_a_threshold():
    hht = coin.fit(Flips(2, 1), Beta(2, 2))
    assert [hht.chance_above(x) for x in (-1, 0, 0.5, 1, 2)] == approx([1, 1, 0.65625, 0, 0])
    assert coin.fit(Flips(1, 1), UNFAIR).chance_above(0.5) == approx(0.5)
    tasks = durations.fit(TASKS, KnownSigma(1, 0.1, 0.1))
    assert tasks.chance_above(1.3) == approx(0.066807, abs=5e-7)
    assert durations.fit(TASKS, Reference()).chance_above(1.5) == approx(stats.t.sf(0.2 / (0.1 / 3**0.5), 2))
    assert isinstance(durations.fit(Durations(), Reference()).chance_above(1), Undefined)
    with pytest.raises(InputError, match="finite"):
        hht.chance_above(math.nan)


def test_tiny_chances_keep_their_digits():
    assert coin.fit(Flips(0, 999), Beta(1, 1)).chance_above(0.25) == approx(0.75**1000, rel=1e-11, abs=0)
    assert rates.fit(Events(0, 1), Gamma(1, 1)).chance_above(300) == approx(math.exp(-600), rel=1e-11, abs=0)
    above = durations.fit(Durations(), KnownSigma(0, 1, 1)).chance_above(30)
    assert above == approx(float(mpmath.ncdf(-30)), rel=1e-11, abs=0)


@pytest.mark.parametrize("x", [-1, 1.25, 1.7, 2.9, 5, 6.5])
def test_the_chance_under_a_free_sigma_matches_direct_integration(x):
    def mass(low, high):
        def density(mu):
            return 1e20 * mpmath.npdf(mu, 3, 0.45) / (mpmath.mpf(2) / 300 + (mu - 1.3) ** 2)

        return mpmath.quad(density, mpmath.linspace(low, high, 60), method="gauss-legendre")

    expected = float(mass(x, x + 9) / mass(-3, 9))
    assert durations.fit(TASKS, FreeSigma(3, 0.45)).chance_above(x) == approx(expected, rel=1e-7, abs=0)


@pytest.mark.parametrize(
    ("fit", "reference"),
    [
        # The MAP is unbounded, or not unique, but the tails are there all the same.
        (coin.fit(Flips(2, 0), Beta(0.5, 0.5)), stats.beta(2.5, 0.5)),
        (coin.fit(Flips(0, 0), Beta(1, 1)), stats.uniform()),
        (rates.fit(Events(0, 3), Gamma(0.5, 1)), stats.gamma(0.5, scale=1 / 4)),
        (rates.fit(Events(0, 0), Gamma(3, 2)), stats.gamma(3, scale=1 / 2)),
        # Two durations leave μ a Cauchy posterior, which has no mean.
        (durations.fit(Durations.from_values([1, 3]), Reference()), stats.cauchy(2, 1)),
        # κ = 4, m = 1.225, α = 3.5 and β = 0.06375.
        (
            durations.fit(TASKS, NormalInverseGamma(1, 1, 2, 0.02)),
            stats.t(7, 1.225, math.sqrt(0.06375 / (3.5 * 4))),
        ),
        # The logs are 0 and 2, and the threshold is a log too.
        (
            durations.fit(Durations.from_values([1, math.e**2]), KnownSigma(4, 1, 1), "lognormal"),
            stats.norm(2, math.sqrt(1 / 3)),
        ),
    ],
)
def test_chances_in_the_awkward_cases_match_scipy(fit, reference):
    thresholds = [-1, 0, 1e-9, 0.3, 0.999, 1, 1.3, 2, 20]
    assert [fit.chance_above(x) for x in thresholds] == approx(reference.sf(thresholds), rel=1e-9, abs=0)


def test_the_chance_under_a_mixture_weighs_each_part_by_its_evidence():
    # Murphy's example prints the posterior weights 0.3458 and 0.6542.
    fit = coin.fit(Flips(20, 10), BetaMixture((0.5, 0.5), (Beta(20, 20), Beta(30, 10))))
    expected = 0.3458 * stats.beta.sf(0.6, 40, 30) + 0.6542 * stats.beta.sf(0.6, 50, 20)
    assert fit.chance_above(0.6) == approx(expected, abs=5e-5)


@pytest.mark.parametrize("prior", [FreeSigma(1, 1), Reference()])
def test_equal_durations_give_no_chance_but_a_bad_threshold_is_still_refused(prior):
    fit = durations.fit(Durations.from_values([2, 2]), prior)
    assert "improper" in fit.chance_above(1).reason
    with pytest.raises(InputError, match="threshold"):
        fit.chance_above("late")
