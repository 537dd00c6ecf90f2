"""Expected values are those of docs/maths.md, or come from formulas and draws."""

import math

import numpy as np
import pytest
from scipy import stats

from mapmle_core import Undefined, coin, durations, groups, rates
from mapmle_core.groups import compare, decision


def arm(heads, n, shape=1):
    return coin.fit(coin.Flips(heads, n - heads), coin.Beta(shape, shape))


@pytest.mark.parametrize(
    ("a", "b", "losses", "wins", "lift"),
    [
        (
            arm(48, 1000),
            arm(63, 1000),
            (0.015301, 0.000331),
            (0.834402, 0.025837),
            (-0.087629, 0.308153, 0.887958),
        ),
        (
            arm(199, 4000),
            arm(217, 4000),
            (0.004992, 0.000495),
            (0.459506, 0.028013),
            (-0.095632, 0.090146, 0.314822),
        ),
    ],
)
def test_known_values(a, b, losses, wins, lift):
    assert (groups.expected_loss(a, b), groups.expected_loss(b, a)) == pytest.approx(losses, abs=1e-6)
    between = compare.difference(b, a)
    found = decision.outcomes(between, 0.005, lowest_is_best=False)
    assert (found.b_wins, found.a_wins) == pytest.approx(wins, abs=5e-6)
    assert decision.outcomes(between, 0.005, lowest_is_best=True).a_wins == found.b_wins
    ratio = decision.lift(between)
    assert [ratio.quantile(p) - 1 for p in (0.025, 0.5, 0.975)] == pytest.approx(lift, abs=3e-5)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (arm(0, 3, 0.01), arm(4, 4, 0.01)),
        (arm(5 * 10**8, 10**10), arm(1, 3)),
        (rates.fit("0 in 2", rates.Gamma(0.1, 1)), rates.fit("900 in 40", rates.Gamma(1, 1))),
        (
            durations.fit("1, 2, 4", durations.Reference()),
            durations.fit("2, 3, 9, 12+", durations.Reference()),
        ),
        (durations.fit("1, 2", durations.FreeSigma(1, 1)), durations.fit("3", durations.KnownSigma(1, 1, 1))),
    ],
)
def test_the_two_losses_differ_by_the_means(a, b):
    assert groups.expected_loss(a, b) - groups.expected_loss(b, a) == pytest.approx(b.mean - a.mean, rel=1e-5)


def test_two_normals_have_a_formula():
    a, b = (durations.fit(durations.Durations(), durations.KnownSigma(*each, 1)) for each in ((1, 3), (2, 4)))
    assert groups.expected_loss(a, b) == pytest.approx(stats.norm.cdf(0.2) + 5 * stats.norm.pdf(0.2))
    between = compare.difference(b, a)
    curve = between.curve()
    assert curve.y == pytest.approx(stats.norm.pdf(curve.x, 1, 5), abs=1e-4)
    assert isinstance(decision.lift(between), Undefined)


def test_without_a_mean_there_is_no_loss():
    two, one = (durations.fit(text, durations.Reference()) for text in ("1, 2", "1"))
    assert isinstance(groups.expected_loss(two, two), Undefined)
    assert isinstance(groups.expected_loss(one, two), Undefined)


@pytest.mark.parametrize(
    ("a_wins", "b_wins", "choice"),
    [(0.04, 0.5, "b"), (0.5, 0.04, "a"), (0.04, 0.04, "either"), (0.06, 0.9, "wait")],
)
def test_the_rule(a_wins, b_wins, choice):
    assert decision.Outcomes(a_wins, b_wins).choice(0.95) == choice


def test_a_sceptic_adds_ten_trials_at_the_shared_rate():
    a, b = decision.for_a_sceptic(arm(0, 3), arm(3, 4))
    rng, heads = np.random.default_rng(0), 10 * 4 / 9
    draws = [rng.beta(1 + heads + h, 11 - heads + t, 400_000) for h, t in ((0, 3), (3, 1))]
    assert math.isclose(groups.chance_greater(b, a), np.mean(draws[1] > draws[0]), abs_tol=0.003)


@pytest.mark.filterwarnings("error")
def test_spikes_keep_their_chances_but_have_no_lift():
    between = compare.difference(arm(0, 2, 0.005), arm(0, 0, 0.005))
    rng = np.random.default_rng(0)
    gaps = rng.beta(0.005, 2.005, 10**6) - rng.beta(0.005, 0.005, 10**6)
    found = decision.outcomes(between, 0.01, lowest_is_best=False)
    assert (found.a_wins, found.b_wins) == pytest.approx(
        ((gaps < -0.01).mean(), (gaps > 0.01).mean()), abs=0.002
    )
    assert isinstance(decision.lift(between), Undefined)
    between.curve()


def test_with_no_successes_the_likeliest_difference_is_zero():
    # Both densities fall from 0, so they overlap most when neither is shifted.
    assert compare.difference(arm(0, 5000), arm(0, 5)).mode == 0


def test_the_difference_under_a_mixture_matches_simulation():
    prior = coin.BetaMixture((0.5, 0.5), (coin.Beta(20, 2), coin.Beta(2, 20)))
    fits, rng, draws = (
        [coin.fit(coin.Flips(*each), prior) for each in ((1, 2), (2, 1))],
        np.random.default_rng(0),
        [],
    )
    for heads, tails in ((1, 2), (2, 1)):
        theta = np.concatenate([rng.beta(20, 2, 10**6), rng.beta(2, 20, 10**6)])
        draws.append(
            rng.permutation(theta[rng.random(len(theta)) < 6.75 * theta**heads * (1 - theta) ** tails])
        )
    gaps = draws[1][:400_000] - draws[0][:400_000]
    between, (counts, edges) = compare.difference(fits[1], fits[0]), np.histogram(gaps, 100, (-1, 1))
    assert [between.cdf(d) for d in (-0.1, 0.1, 0.7)] == pytest.approx(
        [np.mean(gaps <= d) for d in (-0.1, 0.1, 0.7)], abs=0.004
    )
    assert between.mode == pytest.approx(edges[counts.argmax()] + 0.01, abs=0.03)
    assert groups.expected_loss(*fits) == pytest.approx(gaps.clip(min=0).mean(), abs=0.003)


def test_a_trillion_trials_follow_the_normal_curve():
    between = compare.difference(arm(5 * 10**11 + 10**6, 10**12), arm(5 * 10**11, 10**12))
    # The difference is 10⁻⁶ ± √(2 · ¼ / 10¹²), so 0 lies √2 sd below it.
    assert between.cdf(0) == pytest.approx(math.erfc(1) / 2, abs=1e-4)
