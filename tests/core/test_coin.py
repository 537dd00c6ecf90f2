import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import integrate, optimize, stats

from mapmle_core import InputError, NotUnique, Unbounded, Undefined, Unique, coin
from mapmle_core._distributions.density import credible
from mapmle_core._distributions.view import places
from mapmle_core.coin import Beta, BetaMixture, Flips, curves, predict

HHT = Flips(2, 1)
UNFAIR = BetaMixture((0.5, 0.5), (Beta(20, 2), Beta(2, 20)))
counts = st.integers(0, 300)
shapes = st.floats(0.05, 80)


def test_hht_under_add_one():
    fit = coin.fit(coin.parse("HHT"), Beta(2, 2))
    assert (fit.mle, fit.map, fit.posterior) == (Unique(2 / 3), Unique(0.6), Beta(4, 3))
    assert (fit.mean, fit.data_share) == (4 / 7, 0.6)


def test_the_likelihood_of_hht_is_no_density():
    fit = coin.fit(HHT, Beta(1, 1))

    def likelihood(theta):
        return math.exp(curves.probe(fit, theta).log_likelihood)

    assert [likelihood(0.5), likelihood(2 / 3)] == approx([3 / 8, 4 / 9])
    assert integrate.quad(likelihood, 0, 1)[0] == approx(1 / 4)
    assert math.exp(fit.log_evidence) == approx(1 / 12)
    assert fit.exact_evidence == Fraction(1, 12)


def test_two_wins():
    wins = Flips(2, 0)
    assert coin.fit(wins, Beta(1, 1)).mle == coin.fit(wins, Beta(1, 1)).map == Unique(1)
    assert coin.fit(wins, Beta(2, 2)).map.value == coin.fit(wins, Beta(1, 1)).mean == 3 / 4


def test_additive_smoothing():
    assert coin.fit(Flips(7, 3), Beta.from_imaginary(2.5, 2.5)).map.value == approx(9.5 / 15)


def test_awkward_maxima():
    spike = coin.fit(Flips(2, 0), Beta(0.5, 0.5)).map
    assert isinstance(spike, Unbounded) and "θ = 1" in spike.reason and "θ = 0" not in spike.reason
    empty = coin.fit(Flips(0, 0), Beta(1, 1))
    assert isinstance(empty.mle, NotUnique) and isinstance(empty.map, NotUnique)
    jeffreys = coin.fit(HHT, Beta(0.5, 0.5))
    assert jeffreys.map == Unique(0.75) and isinstance(jeffreys.data_share, Undefined)


def test_mean_and_strength_do_not_round_a_peak_into_a_spike():
    assert Beta.from_mean(0.9, 10) == Beta(9, 1)
    assert Beta.from_mean(1 / 3, 3).a == Beta.from_mean(100 / 101, 101).b == 1


@pytest.mark.parametrize("low, high, mass", [(0.4, 0.6, 0.9), (0.01, 0.02, 0.99), (0.01, 0.99, 0.5)])
def test_a_prior_from_a_range(low, high, mass):
    prior = Beta.from_interval(low, high, mass)
    assert stats.beta(prior.a, prior.b).interval(mass) == approx((low, high))


def test_one_sided_split_and_flat_intervals():
    assert np.ravel(credible(Beta(3, 1))) == approx([0.368403, 1], abs=5e-7)
    assert np.ravel(credible(Beta(0.5, 0.5))) == approx([0, 0.460770, 0.539230, 1], abs=5e-7)
    assert np.ravel(credible(Beta(1, 1), 0.9)) == approx([0.05, 0.95])
    assert credible(Beta(1e-6, 1e-6)) == ((0, 0), (1, 1))


def test_a_mixture_ties_or_spikes():
    assert coin.fit(Flips(1, 1), UNFAIR).map.ties == approx((1 / 11, 10 / 11))
    spiky = BetaMixture((0.999, 0.001), (Beta(5, 5), Beta(0.5, 900)))
    assert isinstance(coin.fit(Flips(0, 10**9), spiky).map, Unbounded)
    assert isinstance(coin.fit(Flips(1, 1), spiky).map, Unique)
    assert BetaMixture((1, 0), (Beta(3, 2), Beta(0.5, 0.5))).mode.value == approx(2 / 3)
    assert isinstance(BetaMixture((0.5, 0.5), (Beta(2, 1), Beta(1, 2))).mode, NotUnique)


def test_a_narrow_bump_on_a_flat_floor_has_a_centred_hdi():
    bump = BetaMixture((0.5, 0.5), (Beta(1, 1), Beta(1000, 1000)))
    assert np.ravel(credible(bump, 0.9)) == approx([0.1, 0.9])


def test_the_map_moves_in_log_odds():
    assert curves.in_log_odds(coin.fit(HHT, Beta(1, 1))).map == Unique(0.6)


def test_published_bayesrules():  # the bayesrules package's reference for summarize_beta_binomial
    fit = coin.fit(Flips(25, 25), Beta(1, 15))
    assert (fit.posterior, fit.prior.mode) == (Beta(26, 40), Unique(0))
    assert (fit.mean, fit.map.value) == approx((0.3939394, 0.390625), abs=5e-8)


def test_published_think_bayes():  # Think Bayes 2, chapters 4 and 18
    fit = coin.fit(Flips(140, 110), Beta(1, 1))
    assert (fit.map.value, fit.mean) == approx((0.56, 0.5595238095238095), abs=1e-12)


def test_published_kruschke():  # Doing Bayesian Data Analysis, 2nd edition, figure 6.3
    fit = coin.fit(Flips(1, 9), Beta(5, 5))
    assert (fit.mle.value, fit.mean) == approx((0.1, 0.3))
    assert credible(fit.prior)[0] == approx((0.2120085, 0.7879915), abs=5e-8)
    assert fit.credible(0.95, "hdi")[0] == approx((0.1142339, 0.4967144), abs=5e-8)


def test_published_murphy_mixture():  # pmtk3's mixBetaDemo
    posterior = coin.fit(Flips(20, 10), BetaMixture((0.5, 0.5), (Beta(20, 20), Beta(30, 10)))).posterior
    assert posterior.weights == approx((0.3458, 0.6542), abs=5e-5)
    assert posterior.components == (Beta(40, 30), Beta(50, 20))
    assert 1 - posterior.components[0].cdf(0.5) == approx(0.8858, abs=5e-5)


@given(counts, counts)
def test_a_flat_prior_gives_the_mle(heads, tails):
    fit = coin.fit(Flips(heads + 1, tails), Beta(1, 1))
    assert fit.map == fit.mle


@given(st.text("HT", max_size=12))
def test_one_by_one_equals_batch(flips):
    belief = UNFAIR
    for flip in flips:
        belief = coin.fit(Flips.from_sequence(flip), belief).posterior
    batch = coin.fit(Flips.from_sequence(flips), UNFAIR).posterior
    assert belief.components == batch.components and belief.weights == approx(batch.weights)


@given(counts, counts, shapes, shapes)
def test_the_map_agrees_with_a_search(heads, tails, a, b):
    found = optimize.minimize_scalar(
        lambda t: -stats.binom.logpmf(heads + 2, heads + tails + 4, t) - stats.beta.logpdf(t, a, b),
        bounds=(0, 1),
        options={"xatol": 1e-10},
    )
    assert coin.fit(Flips(heads + 2, tails + 2), Beta(a, b)).map.value == approx(found.x, abs=1e-6)


@given(st.floats(0.05, 0.95), shapes, shapes, shapes, shapes, st.floats(0.5, 0.99))
def test_mixture_peak_and_hdi_agree_with_a_fine_grid(weight, a, b, c, d, mass):
    mixture = BetaMixture.of_two(weight, Beta(a + 1, b + 1), Beta(c + 1, d + 1))
    x = np.linspace(0, 1, 20_001)
    density = weight * stats.beta.pdf(x, a + 1, b + 1) + (1 - weight) * stats.beta.pdf(x, c + 1, d + 1)
    assert places(mixture.mode)
    for place in places(mixture.mode):
        assert math.exp(mixture.log_pdf(place)) >= density.max() * (1 - 1e-9)
    inside = np.any([(low <= x) & (x <= high) for low, high in credible(mixture, mass)], axis=0)

    assert density[inside].sum() / 20_000 == approx(mass, abs=5e-3)
    assert density[inside][1:-1].min() >= density[~inside].max() * (1 - 1e-6)


def test_predictions_match_scipy():
    heads = np.arange(11)
    assert predict.heads_ahead(Beta(4, 3), 10).bars()[1] == approx(stats.betabinom.pmf(heads, 10, 4, 3))
    assert predict.heads_ahead(Beta(6e11, 4e11), 10).bars()[1] == approx(stats.binom.pmf(heads, 10, 0.6))
    assert predict.heads_ahead_at(1, 10).bars()[1] == approx([0] * 10 + [1])
    assert predict.heads_ahead_at(0.5, 10).interval(0.95) == stats.binom.interval(0.95, 10, 0.5)


def test_a_simulation_replays_whatever_the_batch_size():
    singly = Flips(0, 0)
    for _ in range(10):
        singly = predict.simulate(singly, 0.3, seed=4, flips=1)
    many = predict.simulate(Flips(0, 0), 0.3, seed=4, flips=10_000)
    assert singly.sequence == many.sequence[:10]
    assert many.heads == approx(3000, abs=4 * 46)


@pytest.mark.parametrize("make", [lambda: Beta(0, 1), lambda: Beta(1, math.nan), lambda: Flips(-1, 0)])
def test_bad_values_are_refused(make):
    with pytest.raises(InputError):
        make()


def test_the_count_limit_is_named():
    with pytest.raises(InputError, match="1,000,000,000,000"):
        Flips(10**12 + 1, 0)


def exact_log_density(a, b, x):
    log_beta = mpmath.loggamma(a) + mpmath.loggamma(b) - mpmath.loggamma(a + b)
    return (a - 1) * mpmath.log(x) + (b - 1) * mpmath.log1p(-x) - log_beta


@pytest.mark.parametrize(
    "heads, tails", [(1, 1), (999, 10**12), (10**12, 3), (10**12, 10**12), (10**9, 10**6)]
)
@pytest.mark.parametrize("a, b", [(1e-6, 1e-6), (1, 1), (1e9, 0.5), (3e8, 1e9)])
@pytest.mark.slow
def test_extremes_against_mpmath(heads, tails, a, b):
    fit = coin.fit(Flips(heads, tails), Beta(a, b))
    p, q = Fraction(a) + heads, Fraction(b) + tails
    assert fit.map.value == approx(float((p - 1) / (p + q - 2)), rel=1e-12, abs=0)
    assert fit.mean == approx(float(p / (p + q)), rel=1e-12, abs=0)
    with mpmath.workdps(40):
        p, q = mpmath.mpf(fit.posterior.a), mpmath.mpf(fit.posterior.b)

        def mass_between(low, high):
            return mpmath.quad(
                lambda x: mpmath.exp(exact_log_density(p, q, x)), mpmath.linspace(low, high, 5)
            )

        for kind in ("hdi", "equal-tailed"):
            ((low, high),) = fit.credible(0.9, kind)
            assert mass_between(low, high) == approx(0.9, abs=1e-4)
        for x in (low, fit.mean, high):
            assert fit.posterior.log_pdf(x) == approx(float(exact_log_density(p, q, mpmath.mpf(x))), abs=1e-7)


def test_mixture_weights_at_a_trillion_flips():
    fit = coin.fit(Flips(6 * 10**11, 4 * 10**11), UNFAIR)
    with mpmath.workdps(40):
        first, second = (
            mpmath.beta(c.a + fit.data.heads, c.b + fit.data.tails) / mpmath.beta(c.a, c.b)
            for c in UNFAIR.components
        )
        assert fit.posterior.weights[1] == approx(float(second / (first + second)), rel=1e-10)
    assert fit.map.value == approx(0.6, abs=1e-10)
    assert np.ravel(fit.credible()) == approx(stats.norm.interval(0.95, 0.6, math.sqrt(0.24e-12)), abs=1e-9)


@pytest.mark.parametrize("flips", [HHT, Flips(6 * 10**8, 4 * 10**8), Flips(10**12, 10**12)])
def test_curves_are_smooth_with_area_one_and_peak_at_the_map(flips):
    fit = coin.fit(flips, Beta(2, 2))
    curve = fit.view().curves(fit.view().window()).posterior
    assert np.trapezoid(curve.y, curve.x) == approx(1, abs=0.01)
    assert curve.x[curve.log_y.argmax()] == approx(fit.map.value, abs=1e-10)
    assert np.diff(curve.y[curve.x < fit.map.value - 1e-10]).min() >= -1e-9 * curve.y.max()


def test_an_hdi_of_nearly_all_the_mass_next_to_one():
    # 1 − θ is Gamma(17) / 10¹¹, to a part in 10⁹.
    ((low, high),) = credible(coin.Beta(1e11, 17), 1 - 1e-9)
    far, near = (1 - low) * 1e11, (1 - high) * 1e11
    missed = mpmath.gammainc(17, 0, near, regularized=True) + mpmath.gammainc(17, far, regularized=True)
    assert float(missed) == pytest.approx(1e-9, rel=1e-4)


@pytest.mark.parametrize("z", [-1, -0.01, 0.003, 0.01, 1])
def test_a_huge_symmetric_posterior_is_normal(z):
    beta, sd = Beta(5e11, 5e11), 0.5 / math.sqrt(1e12 + 1)
    assert beta.cdf(0.5 + z * sd) == approx(stats.norm.cdf(z), abs=1e-8)
    assert beta.quantile(stats.norm.cdf(z)) == approx(0.5 + z * sd, abs=1e-5 * sd)
