"""Unfinished tasks, which count as "at least this long"."""

import itertools
import math

import numpy as np
import pytest
from scipy import optimize, stats

from mapmle_core import InputError, NotAttained, Unbounded, Undefined, Unique, groups
from mapmle_core.durations import (
    Durations,
    FreeSigma,
    KnownSigma,
    NormalInverseGamma,
    Reference,
    conflict,
    contours,
    conversions,
    fit,
    fit_check,
    parse,
    scales,
    total_of_next,
)
from mapmle_core.durations.advice import advice

TASKS = Durations.from_values([2, 3, 5, 8, 13], unfinished=[6, 20])


def test_the_statistics_are_of_the_finished_tasks():
    assert (TASKS.n, TASKS.mean, TASKS.unfinished) == (5, 6.2, (6, 20))
    assert Durations.from_values([2, 3, 5, 8, 13]) != TASKS
    assert conversions.data_in_unit(TASKS, "h", "min").unfinished == (360, 1200)


@pytest.mark.parametrize(
    ("text", "finished", "unfinished"),
    [
        ("2, 3, 6+", [2, 3], [6]),
        ("2,6+,20+", [2], [6, 20]),
        ("6+ 2 20+", [2], [6, 20]),
        ("2, 6 +, 20 +", [2], [6, 20]),
        ("2\n6\uff0b", [2], [6]),
        ("1,5; 2,5+", [1.5], [2.5]),
        ("90 min+, 1h 30m+, 6+ h, 2+d, 0:30:00+", [], [1.5, 1.5, 6, 48, 0.5]),
        ("1e+1, +2", [10, 2], []),
        (["2", "6+"], [2], [6]),
    ],
)
def test_a_plus_marks_an_unfinished_task(text, finished, unfinished):
    assert parse(text) == Durations.from_values(finished, unfinished)


@pytest.mark.parametrize("text", ["2 + 3", "2+3", "+", "6++", "1h+30m", "n = 3, mean = 2+"])
def test_any_other_plus_is_refused(text):
    with pytest.raises(InputError):
        parse(text)


@pytest.mark.parametrize(
    ("family", "mle", "peak", "next_task"),
    [
        ("normal", (9.666426, 7.295403), (9.395114, 6.076586), (10.1, 24.6)),
        ("lognormal", (2.021632, 0.934376), (1.985045, 0.777829), (7.96, 51.1)),
    ],
)
def test_known_values(family, mle, peak, next_task):
    result = fit(TASKS, Reference(), family)
    assert (result.mle.value.mu, result.mle.value.sigma) == pytest.approx(mle, abs=2e-6)
    assert (result.map.value.mu, result.map.value.sigma) == pytest.approx(peak, abs=2e-6)
    assert [result.predictive.quantile(p) for p in (0.5, 0.9)] == pytest.approx(next_task, rel=5e-3)


def log_posterior(data, prior, mu, sigma):
    """By scipy, as a density over (μ, σ²), or over (μ, σ) for FreeSigma."""
    log = sum(stats.norm.logpdf(x, mu, sigma) for x in data.values)
    log = log + sum(stats.norm.logsf(c, mu, sigma) for c in data.unfinished)
    if isinstance(prior, NormalInverseGamma):
        log = log + stats.invgamma.logpdf(sigma**2, prior.alpha, scale=prior.beta)
        return log + stats.norm.logpdf(mu, prior.mean, sigma / math.sqrt(prior.kappa))
    return (
        log - 2 * np.log(sigma)
        if isinstance(prior, Reference)
        else log + stats.norm.logpdf(mu, prior.mean, prior.sd)
    )


@pytest.mark.parametrize(
    ("text", "prior"),
    [
        ("2, 3, 5, 8, 13, 6+, 20+", Reference()),
        ("2, 3, 5, 8, 13, 6+, 20+", KnownSigma(4, 2, 3)),
        ("2, 3, 5, 8, 13, 6+, 20+", NormalInverseGamma(4, 2, 3, 20)),
        ("2, 3, 5, 8, 13, 6+, 20+", FreeSigma(4, 2)),
        ("1.3, 1.2, 1.4, 1.25+", FreeSigma(3.2, 0.4)),
        ("4, 4, 4, 4, 4, 4, 9+", Reference()),
        ("6+, 9+", KnownSigma(4, 20, 1)),
        ("6+, 9+", NormalInverseGamma(4, 0.5, 4, 20)),
    ],
)
def test_everything_agrees_with_a_plain_grid(text, prior):
    data = parse(text)
    result = fit(data, prior)
    edges = 5 + 3 * np.sinh(np.linspace(-7, 7, 4001))
    mu = (edges[1:] + edges[:-1])[:, None] / 2
    sigma = np.array([prior.sigma]) if isinstance(prior, KnownSigma) else np.geomspace(0.01, 3000, 130)
    log = log_posterior(data, prior, mu, sigma)
    weights = (
        np.exp(log - log.max())
        * np.diff(edges)[:, None]
        * sigma ** (1 if isinstance(prior, FreeSigma) else 2)
    )
    weights /= weights.sum()

    def below(x):
        return np.interp(x, edges[1:], weights.sum(axis=1).cumsum())

    assert log_posterior(data, prior, result.map.value.mu, result.map.value.sigma) >= log.max()
    assert result.mean == pytest.approx((weights * mu).sum(), rel=1e-4)
    ((low, high),) = result.credible(0.9, "equal-tailed")
    assert (below(low), below(high)) == pytest.approx((0.05, 0.95), abs=2e-4)
    assert sum(below(high) - below(low) for low, high in result.credible(0.9)) == pytest.approx(0.9, abs=3e-4)
    assert result.chance_above(7) == pytest.approx(1 - below(7), abs=1e-4)
    for p in (0.1, 0.5, 0.9):
        chance = (weights * stats.norm.cdf(result.predictive.quantile(p), mu, sigma)).sum()
        assert chance == pytest.approx(p, abs=1e-4)
    total = total_of_next(result, 30).quantile(0.9)
    assert (weights * stats.norm.cdf(total, 30 * mu, 30**0.5 * sigma)).sum() == pytest.approx(0.9, abs=0.008)
    curve = result.view().curves(None).posterior
    assert curve.x[curve.log_y.argmax()] == pytest.approx(result.map.value.mu, rel=1e-4)


@pytest.mark.parametrize(
    "prior", [Reference(), KnownSigma(1, 1, 1), FreeSigma(1, 1), NormalInverseGamma(1, 1, 2, 2)]
)
@pytest.mark.parametrize("values", [[2, 3], [2, 3, 7], list(range(1, 500))])
def test_a_task_that_has_hardly_begun_changes_nothing(prior, values):
    exact = fit(Durations.from_values(values), prior, "lognormal")
    assert fit(Durations.from_values(values, [0]), prior, "lognormal").map == exact.map
    if len(values) > 3 or isinstance(prior, KnownSigma):  # A heavy tail reaches even so far down.
        numerical = fit(Durations.from_values(values, [1e-17]), prior, "lognormal")
        assert numerical.credible()[0] == pytest.approx(exact.credible()[0], abs=1e-4)
        assert numerical.predictive.quantile(0.9) == pytest.approx(exact.predictive.quantile(0.9), rel=1e-5)


def test_many_unfinished_tasks_give_scipys_mle():
    rng = np.random.default_rng(1)
    times, ages = rng.normal(10, 3, 30_000), rng.lognormal(2, 0.6, 30_000)
    data = Durations.from_values(times[times <= ages], ages[times > ages])
    ages = np.array(data.unfinished)

    def cost(at):
        return -stats.norm.logpdf(data.values, *at).sum() - stats.norm.logsf(ages, *at).sum()

    expected = optimize.minimize(cost, [10, 3], method="Nelder-Mead", options={"xatol": 1e-7}).x
    mle = fit(data, Reference()).mle.value
    assert (mle.mu, mle.sigma) == pytest.approx(expected, abs=1e-5)


def test_what_does_not_exist_says_so():
    assert isinstance(fit("6+, 20+", KnownSigma(1, 1, 1)).mle, NotAttained)
    assert isinstance(fit("6+, 20+", Reference()).map, Unbounded)
    assert isinstance(fit("6+, 20+", FreeSigma(1, 1)).map, NotAttained)
    assert fit("1+, 2+, 3+, 20+", FreeSigma(15, 0.01)).map.value.mu == pytest.approx(15, abs=1e-3)
    assert isinstance(fit("5, 5, 5+, 2+", Reference()).mle, Unbounded)
    one = fit("5, 8+", Reference())
    assert isinstance(one.mle, Unique) and isinstance(one.predictive, Undefined)
    assert isinstance(fit("5, 6, 8+", Reference()).mean, Undefined)
    assert isinstance(groups.learn_prior([parse("1, 2+"), parse("3+")]), Undefined)
    assert isinstance(groups.learn_prior([TASKS, TASKS, TASKS]), NotAttained)


def test_a_known_sigma_far_too_small_still_gives_its_bell():
    result = fit("1000000, 3000000, 9000000+", KnownSigma(1, 0.1, 0.1))
    # So far beyond μ, the unfinished task counts as one that took just that long.
    assert result.credible()[0] == pytest.approx(stats.norm(3250000.25, 0.05).interval(0.95), abs=1e-4, rel=0)
    assert (
        conflict.check(result).is_surprising
        and conflict.check(fit("6+", KnownSigma(1, 0.1, 0.1))).is_surprising
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "6+",
        "0+, 1e18+",
        "5, 8+",
        "5, 5, 5+",
        "5, 6, 1e9+",
        "1e-18, 2e-18, 3e-18+",
        "1, 1.0000000001, 2+, 0.5+",
    ],
)
def test_awkward_data_give_numbers_or_reasons(text):
    priors = [
        Reference(),
        KnownSigma(1, 1e-50, 1e20),
        KnownSigma(1, 1e20, 1e-3),
        FreeSigma(-1e6, 1e-3),
        FreeSigma(1, 1e20),
        NormalInverseGamma(1, 1e-6, 0.11, 1e-9),
        NormalInverseGamma(1, 1e9, 1e9, 1e9),
        NormalInverseGamma(1, 1, 1e-6, 1),
    ]
    for prior, family in itertools.product(priors, ("normal", "lognormal")):
        result = fit(parse(text), prior, family)
        view = result.view()
        curves = view.curves(view.window())
        assert not any(np.isnan(each.log_y).any() for each in (curves.likelihood, curves.posterior) if each)
        if not isinstance(result.posterior, Undefined):
            ends = np.ravel(result.credible())
            assert (np.diff(ends) > 0).all() and 0 <= result.predictive.cdf(5) <= 1
            result.predictive.quantile(0.9), result.predictive.curve(), total_of_next(result, 2)
        contours.posterior(result), contours.likelihood(result), conflict.check(result)
        scales.starts(result.data, family), advice(result.data, family), fit_check.check(result.data)


def test_the_fit_is_checked_against_kaplan_and_meier():
    estimate = stats.ecdf(stats.CensoredData(TASKS.values, right=TASKS.unfinished)).cdf
    assert fit_check.shares(TASKS).cumsum() == pytest.approx(estimate.evaluate(TASKS.values))
    check = fit_check.check(TASKS)
    assert check.percentiles[2].observed == 8 and isinstance(check.percentiles[4].observed, Undefined)
    bell = stats.lognorm(0.934376, scale=math.exp(2.021632))
    expected = bell.logpdf(TASKS.values).sum() + bell.logsf(TASKS.unfinished).sum()
    assert check.lognormal_log_likelihood == pytest.approx(expected)


def test_contours_close_around_the_peaks():
    result = fit(TASKS, Reference())
    for surface, peak in (
        (contours.likelihood(result), result.mle),
        (contours.posterior(result), result.map),
    ):
        heights = surface.log_density
        row, column = np.unravel_index(heights.argmax(), heights.shape)
        assert (surface.mu[column], surface.sigma[row]) == (peak.value.mu, peak.value.sigma)
        assert max(heights[[0, -1]].max(), heights[:, [0, -1]].max()) < -contours.DEPTH


def test_a_learned_prior_counts_unfinished_tasks():
    data = [TASKS, *map(parse, ("1, 2, 4", "20, 26, 31, 25+", "14, 40+, 9+", "30+"))]
    prior, mu = groups.learn_prior(data).value, np.linspace(-100, 200, 3001)

    def likelihood(group, sigma):
        finished = stats.norm.pdf(group.values[:, None], mu, sigma).prod(axis=0)
        return finished * stats.norm.sf(np.array(group.unfinished)[:, None], mu, sigma).prod(axis=0)

    def pooled(sigma):
        return -sum(np.log(likelihood(group, sigma).sum()) for group in data[:4])

    sigma = optimize.minimize_scalar(pooled, bounds=(2, 20)).x
    rows = np.array([likelihood(group, sigma) for group in data])
    best = optimize.minimize(
        lambda at: -np.log(rows @ stats.norm.pdf(mu, *at)).sum(), [15, 8], method="Nelder-Mead"
    )
    assert (prior.mean, prior.sd, prior.sigma) == pytest.approx((*best.x, sigma), rel=1e-4)

    finished = [group.finished for group in data[:4]]
    hardly_begun = groups.learn_prior(
        [finished[0].with_unfinished([0]), *finished[1:]], family="lognormal"
    ).value
    assert vars(hardly_begun) == pytest.approx(
        vars(groups.learn_prior(finished, family="lognormal").value), rel=1e-5
    )
