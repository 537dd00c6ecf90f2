"""Fitting by hand, against values worked out with scipy.stats alone."""

import math

import numpy as np
import pytest
from scipy import optimize

from mapmle_core import InputError, NotAttained, Unbounded
from mapmle_core.coin import Flips
from mapmle_core.likelihood import scales
from mapmle_core.likelihood.data import Sample
from mapmle_core.likelihood.families import FAMILIES
from mapmle_core.likelihood.score import Problem

# The data, a tried point and its score, the MLE, a prior, and its MAP.
WORKED = {
    "coin": ([1, 1, 0], (0.5,), -2.079442, (2 / 3,), (2, 2), (0.6,)),
    "normal": ([1.3, 1.2, 1.4], (1, 0.1), -10.349060, (1.3, 0.081650), (1, 0.1), None),
    "poisson": ([6, 2, 2, 1], (2,), -8.340927, (2.75,), (10, 2), (3.333333,)),
    "exponential": ([2, 3, 1], (1,), -6, (0.5,), (2, 4), (0.4,)),
    "geometric": ([3, 1, 4, 2], (0.5,), -6.931472, (0.4,), (2, 2), (0.416667,)),
    "uniform": ([0.4, 1.4, 0.9], (2,), -2.079442, (1.4,), (2, 3), (2,)),
    "pareto": ([1.5, 2, 4, 1.2], (1,), -5.334456, (1.499684,), (2, 1), (1.363428,)),
}


def problem(family, values=None, prior=None):
    return Problem(FAMILIES[family], Sample.of(WORKED[family][0] if values is None else values), prior)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_score_the_mle_and_the_map(family):
    _, tried, score, mle, prior, peak = WORKED[family]
    plain, believed = problem(family), problem(family, prior=prior)
    assert plain.score(*tried) == pytest.approx(score, abs=1e-6)
    assert plain.log_p(plain.data.values, tried).sum() == pytest.approx(score, abs=1e-6)
    assert plain.peak.value == believed.mle.value == pytest.approx(mle, abs=1e-6)
    if peak is None:
        peak = optimize.minimize(
            lambda point: -believed.score(*point), (1.2, 0.2), method="Nelder-Mead", tol=1e-10
        ).x
    assert believed.peak.value == pytest.approx(peak, abs=1e-6)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_slope_is_the_scores_derivative(family):
    believed = problem(family, prior=WORKED[family][4])
    point = np.array(WORKED[family][1]) * 1.1
    steps = 1e-6 * np.eye(len(point))
    by_differences = [(believed.score(*point + h) - believed.score(*point - h)) / 2e-6 for h in steps]
    assert believed.slope(tuple(point)) == pytest.approx(by_differences, rel=1e-5)


def test_climbing_from_a_fifth():
    coin, path = problem("coin"), [(0.2,)]
    for _ in range(3):
        path.append(coin.climbed(path[-1], 0.05))
    assert np.ravel(path[1:]) == pytest.approx([0.6375, 0.656432, 0.663239], abs=1e-6)
    assert coin.outside(coin.climbed((0.2,), 0.5)) == "θ must be at most 1"


def test_an_impossible_observation_is_named_and_cannot_be_climbed_from():
    uniform = problem("uniform")
    assert (uniform.score(1), uniform.impossible((1,)), uniform.impossible((1.4,))) == (-math.inf, 1.4, None)
    assert [problem("coin").impossible((theta,)) for theta in (0, 1)] == [1, 0]
    with pytest.raises(InputError, match="no slope"):
        uniform.climbed((1,), 0.1)


def test_impossible_data_outweigh_an_infinite_prior():
    assert problem("coin", prior=(0.5, 0.5)).score(0) == -math.inf


@pytest.mark.parametrize(
    "family, value",
    [
        ("coin", 2),
        ("poisson", 2.5),
        ("poisson", -1),
        ("exponential", -0.5),
        ("geometric", 0),
        ("uniform", -3),
        ("pareto", 0.9),
    ],
)
def test_a_value_outside_the_family_is_named(family, value):
    with pytest.raises(InputError, match=f"value {value}.".replace("-", "−")):
        problem(family, [1, value, 1])


def test_maxima_that_do_not_exist():
    assert isinstance(problem("exponential", [0, 0]).mle, Unbounded)
    assert isinstance(problem("pareto", [1]).mle, Unbounded)
    assert isinstance(problem("normal", [2, 2]).mle, Unbounded)
    assert isinstance(problem("uniform", [0]).mle, NotAttained)
    assert problem("exponential", [0, 0], (2, 4)).peak.value == (0.75,)


def test_counts_stand_for_a_billion_flips():
    coin = Problem(FAMILIES["coin"], Sample.of_flips(Flips(6 * 10**8, 4 * 10**8)))
    assert coin.score(0.5) == pytest.approx(-1e9 * math.log(2)) and coin.mle.value == (0.6,)


@pytest.mark.parametrize("family", ["normal", "exponential", "uniform"])
@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_the_ranges_hold_the_mle_and_the_usual_step_climbs_in_any_unit(family, unit):
    scaled = problem(family, unit * np.array(WORKED[family][0]))
    for best, (low, high, step) in zip(scaled.mle.value, scales.spans(scaled), strict=True):
        assert low < best < high and 50 < (high - low) / step <= 1000
    start = scales.start(scaled)
    assert scaled.score(*scaled.climbed(start, scales.step_size(scaled))) > scaled.score(*start)


def test_a_steep_pareto_is_not_rounded_to_impossible():
    assert problem("pareto").log_p(np.array([4.0]), (1000,)) == pytest.approx(
        math.log(1000) - 1001 * math.log(4)
    )
    assert problem("uniform", prior=(2, 1e9)).log_prior(4) == pytest.approx(
        math.log(2.5e8) - 1e9 * math.log(2)
    )
