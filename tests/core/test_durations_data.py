"""Durations and priors: what they accept, and what they keep."""

import math

import numpy as np
import pytest
from scipy import stats

from mapmle_core import InputError, Undefined
from mapmle_core.durations import Durations, FreeSigma, KnownSigma, NormalInverseGamma, Reference, fit


def test_statistics_of_a_small_sample():
    data = Durations.from_values([1, 2, 4])
    assert data.statistics == pytest.approx((3, 7 / 3, 14 / 3, 1, 4, math.log(2), 2 * math.log(2) ** 2))


def test_equal_values_have_no_spread_at_all():
    data = Durations.from_values([0.1] * 3)
    assert (data.mean, data.moments.squares, data.log_moments.squares) == (0.1, 0, 0)


def test_empty_data_has_no_mean():
    assert Durations.from_values([]) == Durations()
    assert isinstance(Durations().mean, Undefined)
    assert len(Durations().values) == 0


def test_values_are_a_read_only_copy():
    mine = np.array([1.0, 2.0])
    data = Durations.from_values(mine)
    mine[0] = 9
    assert data.values.tolist() == [1, 2]
    assert not data.values.flags.writeable


@pytest.mark.parametrize("values", [[5], [1.3, 1.2, 1.4], [-2, 0, 3], [1e8 + 0.1, 1e8 + 0.2], [1e-9, 1e12]])
def test_statistics_give_the_same_fit_as_the_values(values):
    data = Durations.from_values(values)
    summary = Durations.from_statistics(*data.statistics)
    assert summary.values is None
    assert summary.statistics == data.statistics
    assert fit(summary, Reference()).map == fit(data, Reference()).map


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([1.0, math.nan], "Duration 2 must be a finite"),
        ([1, "2"], "Duration 2 must be a number"),
        ([True], "Duration 1 must be a number"),
        ([1e19], r"at most 1e\+18"),
        ([1e-19], "at least 1e-18"),
        ("1.3", "flat list"),
        (np.ones((2, 2)), "flat list"),
        (np.ones(1_000_001), "at most 1,000,000"),
    ],
)
def test_bad_values_are_named(values, message):
    with pytest.raises(InputError, match=message):
        Durations.from_values(values)


@pytest.mark.parametrize(
    "statistics",
    [
        (3, 9, 2, 0, 2),  # the mean is outside the range
        (3, 1, 0, 0, 2),  # no spread, yet different values
        (3, 1, 50, 0, 2),  # more spread than the range allows
        (1, 1, 2, 0, 2),  # one value with two ends
        (3, 1, 2, 2, 0),
        (3, 2, 2, 1, 3),  # positive values without their logs
        (0, 1, 0, 0, 0),
        (2.5, 1, 2, 0, 2),
    ],
)
def test_impossible_statistics_are_refused(statistics):
    with pytest.raises(InputError):
        Durations.from_statistics(*statistics)


def test_the_lognormal_names_the_value_it_cannot_take():
    with pytest.raises(InputError, match=r"one is -2\."):
        fit(Durations.from_values([1, -2, 3]), Reference(), "lognormal")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: KnownSigma(1, 0, 1), "sd must be above 0"),
        (lambda: KnownSigma(1, 1, -1), "σ must be above 0"),
        (lambda: FreeSigma(math.inf, 1), "finite"),
        (lambda: FreeSigma(1, 1e30), r"at most 1e\+20"),
        (lambda: NormalInverseGamma(0, 1e-9, 1, 1), "at least 1e-06"),
        (lambda: NormalInverseGamma.from_typical(4, 1, 5), "must be below"),
        (lambda: NormalInverseGamma.from_typical(0, 1, 5, "lognormal"), "above 0"),
        (lambda: fit(Durations(), Reference(), "gamma"), "normal, lognormal"),
        (lambda: fit(12, Reference()), "must be text, a list"),
        (lambda: fit(Durations(), "flat"), "prior must be"),
        (lambda: fit(Durations(), Reference()).credible(1), "strictly between"),
    ],
)
def test_bad_settings_are_named(make, message):
    with pytest.raises(InputError, match=message):
        make()


@pytest.mark.parametrize(("family", "scale"), [("normal", float), ("lognormal", math.log)])
def test_a_typical_range_acts_as_imaginary_tasks(family, scale):
    prior = NormalInverseGamma.from_typical(1, 4, worth=5, family=family)
    imagined = stats.norm(prior.mean, math.sqrt(prior.beta / prior.alpha))
    assert imagined.cdf([scale(1), scale(4)]) == pytest.approx([0.1, 0.9])
    assert fit(Durations.from_values([1, 2, 3, 4, 5]), prior, family).data_share == 0.5
