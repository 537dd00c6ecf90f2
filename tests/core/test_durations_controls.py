"""Slider ranges, changes of unit and family, and data as it arrives."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from mapmle_core import InputError, Undefined
from mapmle_core.durations import (
    Durations,
    FreeSigma,
    KnownSigma,
    NormalInverseGamma,
    Reference,
    conflict,
    conversions,
    fit,
    scales,
    simulation,
)

TASKS = Durations.from_values([1.3, 1.2, 1.4])
PRIORS = [KnownSigma(1, 0.1, 0.1), FreeSigma(1.5, 0.1), NormalInverseGamma(1, 1, 2, 0.02), Reference()]

both_families = pytest.mark.parametrize("family", ["normal", "lognormal"])


@both_families
@pytest.mark.parametrize(
    "values", [[], [90], [1.3, 1.2, 1.4], [1e-9, 3e-9], [1e12, 5e12], [1e8 + 1, 1e8 + 2], [0.1, 2, 900]]
)
def test_starting_values_lie_on_their_sliders_and_suit_the_data(values, family):
    data = Durations.from_values(values)
    ranges, start = scales.ranges(data, family), scales.starts(data, family)
    for value, slider in [
        (start.known_sigma.mean, ranges.mean),
        (start.known_sigma.sd, ranges.sd),
        (start.known_sigma.sigma, ranges.sigma),
        (start.normal_inverse_gamma.beta, ranges.beta),
        (start.typical_low, ranges.time),
        (start.deadline, ranges.time),
    ]:
        assert slider.low <= value <= slider.high
        assert 100 <= (slider.high - slider.low) / slider.step <= 700
        assert f"{slider.step:e}".split("e")[0] in ("1.000000", "2.000000", "5.000000")
    typical = NormalInverseGamma.from_typical(start.typical_low, start.typical_high, 5, family)
    for prior in (start.known_sigma, start.normal_inverse_gamma, typical) if values else ():
        assert not conflict.check(fit(data, prior, family)).is_surprising


def test_the_sliders_reach_the_two_peaked_example():
    ranges = scales.ranges(TASKS)
    assert ranges.mean.low == 0
    assert ranges.mean.high >= 3.5
    assert ranges.sd.high >= 0.45


def test_sigma_from_the_data():
    assert scales.sigma_from_data(TASKS) == approx(0.081650, abs=5e-7)
    assert isinstance(scales.sigma_from_data(Durations.from_values([2, 2])), Undefined)


@both_families
@pytest.mark.parametrize("data", [TASKS, Durations.from_statistics(*TASKS.statistics)])
def test_a_change_of_unit_changes_no_answer(data, family):
    hours = fit(data, Reference(), family)
    minutes = fit(conversions.data_in_unit(data, "h", "min"), Reference(), family)
    assert minutes.typical() == approx(60 * hours.typical())
    assert minutes.predictive.quantile(0.9) == approx(60 * hours.predictive.quantile(0.9))


def test_round_times_stay_round():
    assert conversions.time_in_unit(5400.0, "s", "h") == 1.5
    assert conversions.data_in_unit(Durations(), "s", "h") == Durations()
    with pytest.raises(InputError, match="s, min, h"):
        conversions.time_in_unit(1.0, "s", "days")


def test_a_prior_keeps_its_meaning_in_the_other_family():
    carried = conversions.prior_in_family(KnownSigma(2, 0.2, 0.5), "normal", "lognormal")
    assert carried == KnownSigma(math.log(2), 0.1, 0.25)
    for prior in PRIORS:
        there = conversions.prior_in_family(prior, "normal", "lognormal")
        assert vars(conversions.prior_in_family(there, "lognormal", "normal")) == approx(vars(prior))
    assert isinstance(conversions.prior_in_family(FreeSigma(0, 1), "normal", "lognormal"), Undefined)
    assert isinstance(conversions.prior_in_family(FreeSigma(1e3, 1), "lognormal", "normal"), Undefined)


def test_earlier_fits_follow_the_data_in_order():
    steps = [fit(data, KnownSigma(1, 0.1, 0.1)) for data in TASKS.prefixes([0, 1, 2, 3])]
    assert [step.mle.value.mu for step in steps[1:]] == approx([1.3, 1.25, 1.3])
    assert [step.map.value.mu for step in steps] == approx([1, 2.3 / 2, 3.5 / 3, 4.9 / 4])
    assert steps[0].credible() == (approx(stats.norm.interval(0.95, 1, 0.1)),)


def test_statistics_alone_have_no_order():
    with pytest.raises(InputError, match="order"):
        list(Durations.from_statistics(*TASKS.statistics).prefixes([1]))


def test_simulated_durations_resume_and_follow_their_family():
    whole = simulation.draw_durations(1, 0.5, "lognormal", seed=7, start=0, size=2000)
    assert np.array_equal(
        whole[10:15], simulation.draw_durations(1, 0.5, "lognormal", seed=7, start=10, size=5)
    )
    assert stats.kstest(whole, stats.lognorm(0.5, scale=math.e).cdf).pvalue > 0.001
    with pytest.raises(InputError, match="outside"):
        simulation.draw_durations(1000, 1, "lognormal", seed=7, start=0, size=1)
