"""Extreme magnitudes against mpmath, on the same doubles."""

import itertools

import mpmath as mp
import numpy as np
import pytest

from mapmle_core import Undefined
from mapmle_core.durations import Durations, FreeSigma, KnownSigma, NormalInverseGamma, Reference, fit
from mapmle_core.durations.scales import sigma_from_data

SAMPLES = {
    "tiny": [1.3e-9, 1.2e-9, 1.45e-9],
    "huge": [1.3e12, 1.2e12, 1.45e12],
    "offset": [1e8 + 1.3, 1e8 + 1.2, 1e8 + 1.45],
    "wide": [1e-9, 1.0, 1e12],
    "pair": [1.3, 1.2],
}
ENDS = (1e-6, 1e9)

every_sample = pytest.mark.parametrize("sample", SAMPLES)
both_families = pytest.mark.parametrize("family", ["normal", "lognormal"])


@pytest.fixture(autouse=True)
def many_digits():
    with mp.workdps(70):
        yield


def exact(sample, family):
    """The data, and n, x̄ and S in high precision."""
    x = [mp.mpf(value) if family == "normal" else mp.log(value) for value in SAMPLES[sample]]
    mean = sum(x) / len(x)
    return Durations.from_values(SAMPLES[sample]), len(x), mean, sum((each - mean) ** 2 for each in x)


def close(expected, rel=1e-9):
    return pytest.approx(float(expected), rel=rel, abs=0)


def t_tail(degrees, z):
    return mp.betainc(degrees / 2, 0.5, 0, degrees / (degrees + z**2), regularized=True) / 2


@every_sample
@both_families
def test_mle_and_reference(sample, family):
    data, n, mean, squares = exact(sample, family)
    result = fit(data, Reference(), family)
    assert result.mle.value.mu == close(mean)
    assert result.mle.value.sigma == close(mp.sqrt(squares / n))
    assert result.map.value.sigma == close(mp.sqrt(squares / (n + 2)))
    z = mp.findroot(lambda z: t_tail(mp.mpf(n - 1), z) - 0.025, (4, 13), solver="anderson")
    assert result.credible()[0][1] == close(mean + z * mp.sqrt(squares / (n - 1) / n))


@every_sample
@both_families
def test_known_sigma(sample, family):
    data, n, mean, _ = exact(sample, family)
    for centre, sd, sigma in itertools.product(ENDS, ENDS, (*ENDS, sigma_from_data(data, family))):
        result = fit(data, KnownSigma(centre, sd, sigma), family)
        precision = n / mp.mpf(sigma) ** 2 + 1 / mp.mpf(sd) ** 2
        mu = (n * mean / mp.mpf(sigma) ** 2 + centre / mp.mpf(sd) ** 2) / precision
        assert result.map.value.mu == close(mu)
        assert result.credible()[0][1] == close(mu + mp.erfinv(0.95) * mp.sqrt(2 / precision))


@every_sample
@both_families
def test_normal_inverse_gamma(sample, family):
    data, n, mean, squares = exact(sample, family)
    nearby = float(mean + mp.sqrt(squares))
    for settings in itertools.product((*ENDS, nearby), ENDS, ENDS, (*ENDS, float(squares))):
        result = fit(data, NormalInverseGamma(*settings), family)
        centre, kappa, alpha, beta = map(mp.mpf, settings)
        beta += squares / 2 + kappa * n * (mean - centre) ** 2 / (2 * (kappa + n))
        assert result.map.value.mu == close((kappa * centre + n * mean) / (kappa + n))
        assert result.map.value.sigma == close(mp.sqrt(beta / (alpha + (n + 3) / 2)))


@pytest.mark.parametrize("alpha", [0.01, 0.05, 0.2, 3])
def test_intervals_of_very_heavy_tails(alpha):
    ((_, high),) = fit(Durations(), NormalInverseGamma(0, 1, alpha, alpha)).credible(0.95)
    assert t_tail(2 * mp.mpf(alpha), mp.mpf(high)) == close(0.025)


def test_answers_beyond_a_double_name_the_limit():
    result = fit(Durations(), NormalInverseGamma(0, 1, 1e-6, 1))
    assert "1e+100" in result.credible().reason
    assert isinstance(result.predictive.quantile(0.9), Undefined)
    far_prior = fit(Durations.from_values(SAMPLES["huge"]), FreeSigma(0, 1e-6))
    assert isinstance(far_prior.predictive.quantile(1e-300), Undefined)
    assert isinstance(fit(Durations(), KnownSigma(1e9, 1, 1), "lognormal").typical(), Undefined)


@every_sample
@both_families
def test_free_sigma_map(sample, family):
    data, n, mean, squares = exact(sample, family)
    v, spread = squares / n, float(mp.sqrt(squares))
    for centre, sd in [*itertools.product(ENDS, ENDS), (float(mean) + 12 * spread, 3 * spread)]:
        distance, variance = mean - centre, mp.mpf(sd) ** 2
        cubic = mp.matrix([[distance, -(v + n * variance), distance * v], [1, 0, 0], [0, 1, 0]])
        gaps = [mp.re(root) for root in mp.eig(cubic, right=False)]
        gap = min(gaps, key=lambda d: (distance - d) ** 2 / variance + n * mp.log(v + d**2))
        best = fit(data, FreeSigma(centre, sd), family).map.value
        assert best.mu == close(mean - gap)
        assert best.sigma == close(mp.sqrt(v + gap**2))


@pytest.mark.parametrize(
    ("sample", "centre", "sd"),
    [
        ("tiny", 1e-6, 1e9),
        ("tiny", 5e-6, 1e-6),
        ("huge", 1e-6, 1e-6),
        ("huge", 0, 1e9),
        ("offset", 1e8 + 3, 0.45),
        ("pair", 3.05, 0.35),  # one peak, with a narrow shoulder at the data
        ("pair", 1e-6, 1e9),
        ("pair", 1e9, 1e9),
    ],
)
def test_free_sigma_mean_and_interval_as_a_mixture_over_sigma(sample, centre, sd):
    data, n, mean, squares = exact(sample, "normal")
    result = fit(data, FreeSigma(centre, sd))
    ((low, high),) = result.credible(0.95, "equal-tailed")
    parts = []
    # The trapezoid rule over log σ converges geometrically.
    for step in range(-20, 330):
        variance = squares * mp.exp(mp.mpf(step) / 3)
        total = mp.mpf(sd) ** 2 + variance / n
        weight = (
            variance ** (1 - n / 2) * mp.exp(-squares / variance / 2) * mp.npdf(mean, centre, mp.sqrt(total))
        )
        share = mp.mpf(sd) ** 2 / total
        parts.append((weight, share * mean + (1 - share) * centre, mp.sqrt(share * variance / n)))
    area = sum(weight for weight, _, _ in parts)

    def below(x):
        return sum(weight * mp.ncdf(max(min((x - mu) / s, 40), -40)) for weight, mu, s in parts) / area

    assert result.mean == close(sum(weight * mu for weight, mu, _ in parts) / area)
    for end, chance in ((low, 0.025), (high, 0.975)):
        margin = min(abs(end), high - low) * 1e-6
        assert below(end - margin) < chance < below(end + margin)


def test_a_trillion_durations():
    n = 10**12
    data = Durations.from_statistics(n, 5.0, 4.0 * n, -10, 20)
    ((low, high),) = fit(data, FreeSigma(1, 1)).credible(0.95, "hdi")
    assert (high - low) / 2 == close(mp.erfinv(0.95) * mp.sqrt(2 * 4 / mp.mpf(n)), rel=1e-6)


@every_sample
@both_families
def test_extreme_curves_are_finite(sample, family):
    data = Durations.from_values(SAMPLES[sample])
    for centre, a, b in itertools.product(ENDS, repeat=3):
        for prior in (KnownSigma(centre, a, b), FreeSigma(centre, a), NormalInverseGamma(centre, a, b, a)):
            result = fit(data, prior, family)
            drawn = result.view().curves(None)
            for curve in (drawn.likelihood, drawn.prior, drawn.posterior, result.predictive.curve()):
                if not isinstance(curve, Undefined):
                    assert curve.log_y.size and np.isfinite(curve.log_y).all()
                    assert curve.bulk[0] < curve.bulk[1]
