"""The next task, the next k tasks, and whether the prior expected the data."""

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
    fit,
    total_of_next,
)

TASKS = Durations.from_values([1.3, 1.2, 1.4])


def test_the_reference_predictive_is_a_t():
    predictive, expected = fit(TASKS, Reference()).predictive, stats.t(2, 1.3, 0.1 * math.sqrt(4 / 3))
    assert predictive.quantile(0.9) == approx(expected.ppf(0.9))
    assert predictive.cdf(2) == approx(expected.cdf(2))


def test_plugging_in_ignores_the_doubt_about_mu():
    result = fit(TASKS, KnownSigma(1, 0.1, 0.1))
    assert result.plug_in("mle").quantile(0.9) == approx(stats.norm.ppf(0.9, 1.3, 0.1))
    assert result.plug_in("map").cdf(1.4) == approx(stats.norm.cdf(1.4, 1.225, 0.1))
    assert isinstance(fit(Durations(), Reference()).plug_in("mle"), Undefined)


def test_a_lognormal_task_takes_some_time():
    assert fit(TASKS, Reference(), "lognormal").predictive.cdf(0) == 0


@pytest.mark.parametrize("p", [1e-9, 0.1, 0.5, 0.9, 1 - 1e-9])
def test_a_vague_free_sigma_predicts_with_one_degree_fewer(p):
    # Flat on both μ and σ, the next task is a t with n − 2 degrees and scale² S(1 + 1/n)/(n − 2).
    predictive = fit(Durations.from_values([1, 2, 3, 4, 5]), FreeSigma(0, 1e9)).predictive
    assert predictive.quantile(p) == approx(stats.t.ppf(p, 3, 3, 2), rel=1e-6)
    assert predictive.cdf(predictive.quantile(p)) == approx(p, rel=1e-9, abs=0)


def test_the_predictive_p90_covers_nine_in_ten_and_the_plug_in_fewer():
    covered = []
    for *seen, following in np.random.default_rng(0).lognormal(1, 0.8, (3000, 6)):
        result = fit(Durations.from_values(np.array(seen)), Reference(), "lognormal")
        covered.append([following <= way.quantile(0.9) for way in (result.predictive, result.plug_in("mle"))])
    # The plug-in's exact coverage from five tasks is P(t₄ ≤ z·√(4/6)) = 0.823.
    assert np.mean(covered, axis=0) == approx([0.9, 0.823], abs=0.017)


@pytest.mark.parametrize(
    ("values", "prior", "expected"),
    [
        ([1.3, 1.2, 1.4], KnownSigma(1, 0.1, 0.1), stats.norm(24.5, math.sqrt(400 * 0.0025 + 20 * 0.01))),
        ([1.3, 1.2, 1.4], Reference(), stats.t(2, 26, 0.1 * math.sqrt(20 + 400 / 3))),
        ([1, 2, 3, 4, 5], FreeSigma(0, 1e9), stats.t(3, 60, math.sqrt(10 / 3 * (20 + 400 / 5)))),
    ],
)
def test_normal_totals_match_their_closed_forms(values, prior, expected):
    total = total_of_next(fit(Durations.from_values(values), prior), 20, seed=1)
    for p in (0.1, 0.5, 0.9):
        assert expected.cdf(total.quantile(p)) == approx(p, abs=0.012)
        assert total.cdf(expected.ppf(p)) == approx(p, abs=0.012)


def test_lognormal_totals_share_one_mu():
    rng = np.random.default_rng(2)
    expected = rng.lognormal(rng.normal(1, 0.5, (20_000, 1)), 0.8, (20_000, 10)).sum(axis=1)
    total = total_of_next(fit(Durations(), KnownSigma(1, 0.5, 0.8), "lognormal"), 10)
    assert stats.ks_2samp(total.totals, expected).pvalue > 0.001


def test_totals_replay_from_their_seed():
    result = fit(TASKS, KnownSigma(0, 1, 1), "lognormal")
    first, again, other = (total_of_next(result, 5, seed).quantile(0.9) for seed in (1, 1, 2))
    assert first == again != other


def test_heavy_tails_do_not_spoil_the_totals():
    result = fit(Durations.from_values([1, 20]), Reference(), "lognormal")
    total = total_of_next(result, 1000)
    assert 1000 < total.quantile(0.5) < 1e9
    assert isinstance(total.quantile(0.998), Undefined)
    for family in ("normal", "lognormal"):
        wild = total_of_next(fit(Durations(), NormalInverseGamma(0, 1e-6, 1e-6, 1), family), 2)
        assert isinstance(wild.quantile(0.9), Undefined)
        assert wild.cdf(1) == approx(0.5, abs=0.02)


def test_totals_at_their_limits():
    result = fit(TASKS, Reference())
    assert total_of_next(result, 1) == result.predictive
    assert "too few" in total_of_next(result, 2).quantile(1 - 1e-9).reason
    assert isinstance(total_of_next(fit(Durations(), Reference()), 2), Undefined)
    with pytest.raises(InputError, match="at most 1,000"):
        total_of_next(result, 1001)


def test_the_conflict_chance_is_the_prior_predictive_tail():
    rng = np.random.default_rng(3)
    sigma = np.sqrt(stats.invgamma.rvs(2, scale=0.02, size=100_000, random_state=rng))
    means = rng.normal(rng.normal(1, sigma / 2), sigma, (3, 100_000)).mean(axis=0)
    found = conflict.check(fit(TASKS, NormalInverseGamma(1, 4, 2, 0.02)))
    assert found.chance == approx(np.mean(np.abs(means - 1) > 0.3), abs=0.002)
    known = conflict.check(fit(TASKS, KnownSigma(1, 0.1, 0.1)))
    assert known.chance == approx(2 * stats.norm.sf(1.3, 1, math.sqrt(0.01 + 0.01 / 3)))
    assert known.data_are_longer
    assert not known.is_surprising


def test_a_far_prior_conflicts_and_no_opinion_cannot():
    assert conflict.check(fit(TASKS, FreeSigma(3.5, 0.4))).is_surprising
    assert isinstance(conflict.check(fit(TASKS, Reference())), Undefined)
    assert isinstance(conflict.check(fit(Durations(), KnownSigma(1, 1, 1))), Undefined)
    assert isinstance(conflict.check(fit(Durations.from_values([1]), FreeSigma(1, 1))), Undefined)
