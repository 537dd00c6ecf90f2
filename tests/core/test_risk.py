"""Exact risk against hand calculation, simulation, high-precision sums and the coin model."""

import itertools
import math

import mpmath
import numpy as np
import pytest

from mapmle_core import InputError, Undefined, Unique, coin, risk
from mapmle_core._distributions.beta import Beta
from mapmle_core.risk.outcomes import log_chance_mle_is_certain, sampling_distribution

ADD_ONE = Beta(2, 2)


def test_squared_risk_of_ten_fair_tosses():
    assert risk.expected_loss(0.5, 10, ADD_ONE, "mle", "squared") == pytest.approx(0.025)
    assert risk.expected_loss(0.5, 10, ADD_ONE, "map", "squared") == pytest.approx(0.017361, abs=5e-7)
    assert risk.expected_loss(0.5, 10, Beta(1, 1), "mean", "squared") == pytest.approx(0.017361, abs=5e-7)


def test_add_one_hurts_near_the_ends():
    (zero, low), (high, one) = risk.where_prior_hurts(10, ADD_ONE, "map", "squared")
    assert (zero, low, high, one) == pytest.approx((0, 0.138, 0.862, 1), abs=5e-4)
    assert risk.where_prior_hurts(10, ADD_ONE, "map", "cross-entropy") == ((0, 0), (1, 1))
    assert risk.where_prior_hurts(10, Beta(1, 1), "map", "squared") == ()
    assert isinstance(risk.where_prior_hurts(0, ADD_ONE, "map", "squared"), Undefined)
    assert isinstance(risk.where_prior_hurts(10, Beta(0.5, 2), "map", "squared"), Undefined)


@pytest.mark.parametrize("prior", [ADD_ONE, Beta(1, 5), Beta(30, 1), Beta(20, 3), Beta(1e9, 1e9)])
@pytest.mark.parametrize("n", [1, 10, 10_000])
@pytest.mark.parametrize("estimator", ["map", "mean"])
def test_the_prior_hurts_exactly_where_its_curve_is_higher(prior, n, estimator):
    curves = risk.exact.against_theta(n, prior, "squared")
    pieces = risk.where_prior_hurts(n, prior, estimator, "squared")
    crossings = {end for piece in pieces for end in piece} - {0, 1}
    assert crossings <= set(curves.x)
    for theta, ours, mle in zip(curves.x, curves.risk[estimator], curves.risk["mle"], strict=True):
        if theta in crossings:
            assert ours == pytest.approx(mle, rel=1e-8, abs=0)
        elif not math.isclose(ours, mle, rel_tol=1e-12):
            assert (ours > mle) == any(low <= theta <= high for low, high in pieces)


def test_the_minimax_estimator_has_constant_risk():
    # The mean under Beta(√n/2, √n/2) has squared risk 1 / (4 (1 + √n)²) at every θ.
    assert risk.exact.against_theta(100, Beta(5, 5), "squared").risk["mean"] == pytest.approx(1 / 484)


@pytest.mark.parametrize("loss", risk.exact.LOSSES)
@pytest.mark.parametrize("estimator", risk.exact.ESTIMATORS)
def test_every_awkward_case_against_a_sum_over_coin_fits(estimator, loss):
    def cost(q, theta):
        if loss == "squared":
            return (q - theta) ** 2
        return sum(-p * math.log(r) if r else math.inf for p, r in ((theta, q), (1 - theta, 1 - q)) if p)

    for theta, n, a, b in itertools.product([0, 0.3, 1], [0, 1, 4], [0.5, 1, 3], [0.5, 1, 2]):
        chances = {k: math.comb(n, k) * theta**k * (1 - theta) ** (n - k) for k in range(n + 1)}
        fits = {k: coin.fit(coin.Flips(k, n - k), Beta(a, b)) for k in chances if chances[k]}
        best = {
            k: Unique(fit.mean) if estimator == "mean" else getattr(fit, estimator) for k, fit in fits.items()
        }
        ours = risk.expected_loss(theta, n, Beta(a, b), estimator, loss)
        spread = sampling_distribution(theta, n, Beta(a, b), estimator)
        if all(isinstance(estimate, Unique) for estimate in best.values()):
            assert ours == pytest.approx(sum(chances[k] * cost(best[k].value, theta) for k in best))
            assert spread.estimates == pytest.approx([best[k].value for k in best])
            assert spread.chances == pytest.approx([chances[k] for k in best])
        else:
            assert isinstance(ours, Undefined)
            assert isinstance(spread, Undefined)


def test_against_a_simulation():
    heads = np.random.default_rng(0).binomial(25, 0.2, size=200_000)
    q = (heads + 2) / (25 + 6)
    for loss, costs in (
        ("squared", (q - 0.2) ** 2),
        ("cross-entropy", -0.2 * np.log(q) - 0.8 * np.log(1 - q)),
    ):
        error = costs.std() / math.sqrt(len(costs))
        assert risk.expected_loss(0.2, 25, Beta(3, 5), "map", loss) == pytest.approx(
            costs.mean(), abs=4 * error
        )
    spread = sampling_distribution(0.2, 25, Beta(3, 5), "map")
    assert (spread.mean, spread.bias, spread.variance) == pytest.approx(
        (q.mean(), q.mean() - 0.2, q.var()), rel=0.02
    )


@pytest.mark.parametrize(
    ("theta", "n", "a", "b"),
    [
        (0.5, 10_000, 1, 1),
        (1e-4, 10_000, 1e-6, 1e-6),
        (1 - 1e-12, 10_000, 1e9, 1e-6),
        (1e-300, 200, 1e-6, 1e9),
        (0.37, 150, 1e9, 0.5),
    ],
)
def test_extremes_against_mpmath(theta, n, a, b):
    with mpmath.workdps(50):
        t, squared, cross_entropy = mpmath.mpf(theta), 0, 0
        chance = (1 - t) ** n
        for k in range(n + 1):
            if chance > 1e-60:
                q = (k + mpmath.mpf(a)) / (n + mpmath.mpf(a) + b)
                squared += chance * (q - t) ** 2
                cross_entropy -= chance * (t * mpmath.log(q) + (1 - t) * mpmath.log(1 - q))
            chance *= t / (1 - t) * (n - k) / (k + 1)
    for loss, exact in (("squared", squared), ("cross-entropy", cross_entropy)):
        assert risk.expected_loss(theta, n, Beta(a, b), "mean", loss) == pytest.approx(
            float(exact), rel=1e-10, abs=0
        )


@pytest.mark.parametrize("theta", [5e-324, 0.5, 1 - 1e-16])
def test_underflow_hides_nothing(theta):
    assert risk.expected_loss(theta, 10_000, ADD_ONE, "mle", "cross-entropy") == math.inf
    assert risk.expected_loss(theta, 10_000, Beta(1, 2), "map", "cross-entropy") == math.inf
    assert isinstance(risk.expected_loss(theta, 10_000, Beta(2, 0.5), "map", "squared"), Undefined)


@pytest.mark.parametrize("loss", risk.exact.LOSSES)
def test_curves_agree_with_single_values(loss):
    prior = Beta(3, 1.5)
    by_theta, by_n = (
        risk.exact.against_theta(700, prior, loss, through=0.123),
        risk.exact.against_n(0.123, prior, loss, 700),
    )
    assert (by_n.x[0], by_n.x[-1], by_theta.x[0], by_theta.x[-1]) == (1, 700, 0, 1)
    for name in ("mle", "map", "mean"):
        expected = pytest.approx(risk.expected_loss(0.123, 700, prior, name, loss), rel=1e-12)
        assert by_theta.risk[name][by_theta.x == 0.123][0] == expected
        assert by_n.risk[name][-1] == expected
        assert not np.isnan(by_theta.excess[name]).any()


def test_excess_cross_entropy_tends_to_one_over_2n():
    curves = risk.exact.against_theta(10_000, ADD_ONE, "cross-entropy")
    assert curves.excess["map"][(curves.x > 0.1) & (curves.x < 0.9)] == pytest.approx(1 / 20_000, rel=2e-3)
    assert curves.risk["mle"].tolist() == [0, *[math.inf] * (len(curves.x) - 2), 0]


def test_a_u_shaped_prior_leaves_only_the_map_without_a_curve():
    jeffreys = Beta(0.5, 0.5)
    for curves in (
        risk.exact.against_theta(5, jeffreys, "squared"),
        risk.exact.against_n(0.5, jeffreys, "squared"),
    ):
        assert [name for name, values in curves.excess.items() if isinstance(values, Undefined)] == ["map"]
    assert isinstance(risk.exact.bias_and_variance(5, jeffreys, "map"), Undefined)


def test_bias_and_variance_of_add_one():
    parts = risk.exact.bias_and_variance(10, ADD_ONE, "map")
    assert parts.bias_squared == pytest.approx((1 - 2 * parts.theta) ** 2 / 144)
    assert parts.variance == pytest.approx(10 * parts.theta * (1 - parts.theta) / 144)


def test_the_bulk_of_a_large_sampling_distribution():
    spread = sampling_distribution(0.3, 10_000, ADD_ONE, "mle")
    assert spread.chances[spread.bulk].sum() == pytest.approx(1, abs=1e-6)
    assert 0.27 < spread.estimates[spread.bulk][0] < spread.estimates[spread.bulk][-1] < 0.33


def test_the_chance_that_the_mle_is_certain():
    log_chance = log_chance_mle_is_certain
    assert log_chance(0.5, 2) == pytest.approx(math.log(0.5))
    assert log_chance(0.9, 3) == pytest.approx(math.log(0.73))
    assert log_chance(0.3, 1) == log_chance(0, 50) == 0
    assert log_chance(0.5, 10_000) == pytest.approx(-9_999 * math.log(2))
    with pytest.raises(InputError):
        log_chance(0.5, 0)


def test_the_bet_after_two_wins():
    bet = risk.bet(ADD_ONE)
    mle, add_one = bet.wagers["mle"], bet.wagers["map"]
    assert (mle.stake, mle.after_loss, mle.growth, mle.cross_entropy) == (1, 0, 0, math.inf)
    assert (add_one.estimate, add_one.stake, add_one.after_win, add_one.squared) == (0.75, 0.5, 1.5, 1 / 16)
    assert (add_one.cross_entropy, bet.best) == pytest.approx((0.836988, 0.693147), abs=5e-7)
    assert add_one.growth == pytest.approx(math.sqrt(1.5 * 0.5))
    assert (bet.costs[0], bet.costs.min(), bet.costs[-1]) == (math.inf, bet.best, math.inf)


def test_other_bets():
    assert risk.bet(ADD_ONE, wins=0, losses=2).wagers["map"].stake == -0.5
    assert risk.bet(ADD_ONE, theta=1).wagers["mle"].growth == 2
    assert isinstance(risk.bet(Beta(0.5, 0.5)).wagers["map"], Undefined)
    assert isinstance(risk.bet(ADD_ONE, wins=0).wagers["mle"], Undefined)


@pytest.mark.parametrize(
    "change",
    [
        {"theta": 1.1},
        {"theta": math.nan},
        {"n": 10_001},
        {"n": 2.5},
        {"prior": (2, 2)},
        {"estimator": "median"},
        {"estimator": []},
        {"loss": "absolute"},
    ],
)
def test_bad_requests_are_refused(change):
    with pytest.raises(InputError):
        risk.expected_loss(
            **{"theta": 0.5, "n": 10, "prior": ADD_ONE, "estimator": "map", "loss": "squared"} | change
        )
