"""A drawn prior, against hand calculation, Betas that it can equal, and mpmath."""

import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from mapmle_core import InputError, NotUnique, Unique, coin
from mapmle_core.coin import Beta, BetaMixture, Drawn, Flips, drawing, predict

TRIANGLE = Drawn((0, 0.5, 1), (0, 1, 0))
STEP = Drawn((0, 0.5, 0.5, 1), (0, 0, 1, 1))


@pytest.mark.parametrize(
    "prior, flips, best, mean",
    [(TRIANGLE, "HHT", 0.5, 0.56), (TRIANGLE, "HHHT", 0.6, 17 / 28), (STEP, "HTT", 0.5, 0.64)],
)
def test_values_worked_by_hand(prior, flips, best, mean):
    fit = coin.fit(coin.parse(flips), prior)
    assert fit.map == Unique(best) and fit.mean == pytest.approx(mean, rel=1e-13)


def test_the_evidence():
    fit = coin.fit(coin.parse("HTT"), STEP)  # 2 ∫ θ(1−θ)² from ½ to 1
    assert fit.exact_evidence == Fraction(5, 96) and fit.log_evidence == pytest.approx(math.log(5 / 96))


@pytest.mark.parametrize(
    "heads, tails", [(0, 0), (2, 1), (0, 40), (6 * 10**8, 4 * 10**8), (3, 10**9), (10**9, 0)]
)
def test_a_ramp_is_a_beta(heads, tails):
    fit = coin.fit(Flips(heads, tails), Drawn((0, 0.3, 1), (0, 0.3, 1)))
    beta = stats.beta(heads + 2.0, tails + 1.0)
    close = {"abs": 1e-6 * beta.std(), "rel": 3e-16}
    assert fit.map.value == pytest.approx((heads + 1) / (heads + tails + 1), rel=1e-14)
    assert fit.mean == pytest.approx(beta.mean(), **close)
    assert fit.credible(0.9, "equal-tailed")[0] == pytest.approx(beta.interval(0.9), **close)
    assert fit.credible()[0] == pytest.approx(coin.fit(fit.data, Beta(2, 1)).credible()[0], **close)


def reference(prior, heads, tails, low=0, power=0):
    """∫ θ^power · prior · likelihood from `low` to 1, by incomplete Beta functions with digits to spare."""
    total = 0
    for ends, heights in prior.lines:
        left, right, first, last = (mpmath.mpf(repr(value)) for value in (*ends, *heights))
        slope = (last - first) / (right - left)
        for extra, factor in ((1, first - slope * left), (2, slope)) if low < right else ():
            total += factor * mpmath.betainc(heads + power + extra, tails + 1, max(left, low), right)
    return total


@st.composite
def priors(draw):
    inner = sorted(draw(st.lists(st.integers(1, 19), max_size=5, unique=True)))
    positions = [0, *(each / 20 for each in inner for _ in range(draw(st.integers(1, 2)))), 1]
    heights = [draw(st.sampled_from([0, 0, 0.01, 1, 3])) for _ in positions]
    return Drawn(positions, [*heights[:-1], heights[-1] or 0.5] if draw(st.booleans()) else [2, *heights[1:]])


@given(priors(), st.integers(0, 150), st.integers(0, 150), st.floats(0.01, 0.99))
def test_any_prior_against_mpmath(prior, heads, tails, threshold):
    fit = coin.fit(Flips(heads, tails), prior)
    with mpmath.workdps(260):
        area = reference(prior, heads, tails)

        def above(x):
            return float(reference(prior, heads, tails, mpmath.mpf(x)) / area)

        assert fit.mean == pytest.approx(float(reference(prior, heads, tails, power=1) / area), rel=1e-11)
        assert fit.chance_above(threshold) == pytest.approx(above(threshold), rel=1e-9, abs=1e-150)
        assert sum(above(low) - above(high) for low, high in fit.credible(0.9)) == pytest.approx(
            0.9, abs=1e-8
        )
        assert fit.log_evidence == pytest.approx(float(mpmath.log(area / reference(prior, 0, 0))), abs=1e-10)
    if isinstance(fit.map, Unique):
        x = np.linspace(1e-9, 1 - 1e-9, 2001)
        with np.errstate(divide="ignore"):
            logs = (
                np.log(np.interp(x, prior.positions, prior.heights))
                + heads * np.log(x)
                + tails * np.log1p(-x)
            )
        assert fit.posterior.log_pdf(fit.map.value) >= logs.max() - float(mpmath.log(area)) - 1e-9


@pytest.mark.parametrize("heights, shape", [((0, 0, 1, 1), 1), ((0, 0, 0, 1), 2)])
def test_a_billion_flips_against_a_wall(heights, shape):
    """Just past ½ the log-likelihood falls at the rate 8·10⁸, so θ − ½ is an exponential, or under a ramp a Gamma."""
    fit = coin.fit(Flips(3 * 10**8, 7 * 10**8), Drawn((0, 0.5, 0.5, 1), heights))
    beyond = stats.gamma(shape, scale=1 / 8e8)
    close = {"rel": 1e-6, "abs": 2e-16}
    assert fit.map.value - 0.5 == pytest.approx((shape - 1) / 8e8, **close)
    assert fit.mean - 0.5 == pytest.approx(beyond.mean(), **close)
    assert np.array(fit.credible(0.95, "equal-tailed")[0]) - 0.5 == pytest.approx(
        beyond.interval(0.95), **close
    )
    assert fit.chance_above(0.5 + 2**-24) == pytest.approx(beyond.sf(2**-24), rel=1e-4, abs=0)
    assert fit.chance_above(0.4) == pytest.approx(1)


def test_a_hole_around_the_mle_leaves_two_equal_peaks():
    fit = coin.fit(Flips(5 * 10**8, 5 * 10**8), Drawn((0, 0.4, 0.4, 0.6, 0.6, 1), (1, 1, 0, 0, 1, 1)))
    assert fit.map.ties == (0.4, 0.6) and fit.mean == pytest.approx(0.5) and len(fit.credible()) == 2


def test_a_level_top_has_no_one_map():
    fit = coin.fit(Flips(0, 0), STEP)
    assert isinstance(fit.map, NotUnique) and "0.5 to 1" in fit.map.reason
    assert fit.credible(0.9)[0] == pytest.approx((0.525, 0.975))


def test_a_posterior_can_be_the_next_prior():
    first = coin.fit(Flips(2, 0), TRIANGLE).posterior
    assert coin.fit(Flips(1, 1), first).map == Unique(0.6)


@pytest.mark.parametrize(
    "heads, tails, ahead", [(2, 1, 10), (2, 1, 5000), (140, 2360, 1000), (10**6, 10**6, 30)]
)
def test_predictions_under_a_ramp_are_beta_binomial(heads, tails, ahead):
    prediction = predict.heads_ahead(Drawn((0, 1), (0, 1)).updated(heads, tails), ahead)
    expected = stats.betabinom(ahead, heads + 2, tails + 1)
    counts, chances = prediction.bars()
    assert chances == pytest.approx(expected.pmf(counts), rel=1e-7)
    assert prediction.chance_of(0) == pytest.approx(expected.pmf(0), rel=1e-7, abs=0)
    assert prediction.interval(0.9) == expected.interval(0.9)


@pytest.mark.parametrize(
    "positions, heights, words",
    [
        ((0, 0.5, 1), (0, 0, 0), "0 everywhere"),
        ((0, 0.5, 1), (1, 1), "3 positions but 2"),
        ((0.1, 1), (1, 1), "begin at 0"),
        ((0, 0.6, 0.4, 1), (1,) * 4, "must rise"),
        ((0, 0.5, 0.5, 0.5, 1), (1,) * 5, "too often"),
        ((0, 1), (1, -1), "at least 0"),
        (np.linspace(0, 1, 31), (1,) * 31, "at most 30"),
    ],
)
def test_refusals(positions, heights, words):
    with pytest.raises(InputError, match=words):
        Drawn(positions, heights)


@pytest.mark.parametrize(
    "belief",
    [
        Beta(2, 2),
        Beta(1, 1),
        Beta(0.5, 0.5),
        Beta(3, 900),
        Beta(1e9, 1e9),
        BetaMixture((0.5, 0.5), (Beta(20, 2), Beta(2, 20))),
    ],
)
def test_a_traced_prior_is_close_to_its_original(belief):
    lines = drawing.traced(belief)
    assert [lines.cdf(belief.quantile(p)) for p in (0.2, 0.5, 0.8)] == pytest.approx(
        [0.2, 0.5, 0.8], abs=0.05
    )


def test_a_dragged_point_lands_where_it_was_put():
    flat = Drawn((0, 0.5, 1), (1, 1, 1))
    assert drawing.dragged(flat, 1, 0.7, 1.5) == (0.7, 3)  # The area is then 2, so the density is 3/2.
    assert drawing.dragged(flat, 0, 0.2, 0) == (0, 0)
    assert drawing.dragged(TRIANGLE, 1, 1.0, 0) == (0.5, 1)
