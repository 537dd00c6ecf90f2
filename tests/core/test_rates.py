import math

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from mapmle_core import InputError, NotUnique, Unbounded, Undefined, Unique, rates
from mapmle_core.rates import Events, Gamma, predict, text

CALLS = Events.from_counts([6, 2, 2, 1])


def test_the_fraud_calls_of_bayes_rules():
    fit = rates.fit(CALLS, Gamma(10, 2))
    assert (fit.posterior, fit.mle, fit.mean) == (Gamma(21, 6), Unique(2.75), 3.5)
    assert fit.map.value == approx(10 / 3)
    assert fit.credible(0.95, "equal-tailed") == (approx((2.166555, 5.148063), abs=5e-7),)
    assert fit.chance_above(3) == approx(0.730720, abs=5e-7)
    assert predict.count_ahead(fit.posterior, 1).chance_of(0) == approx(0.039275, abs=5e-7)
    assert fit.data_share * 2.75 + (1 - fit.data_share) * 4.5 == approx(10 / 3)


def test_a_running_wait_adds_time_but_no_event():
    fit = rates.fit(Events.from_waits([2, 3, 1], unfinished=[5]), Gamma(2, 4))
    assert (fit.mle.value, fit.map.value) == approx((3 / 11, 4 / 15))


def test_the_awkward_cases():
    assert rates.fit(Events(0, 3), Gamma(1, 1)).mle == rates.fit(Events(0, 3), Gamma(1, 1)).map == Unique(0)
    spike = rates.fit(Events(0, 3), Gamma(0.5, 1))
    assert isinstance(spike.map, Unbounded)
    assert isinstance(spike.data_share, Undefined)
    assert spike.credible(0.9) == (approx((0, stats.gamma.ppf(0.9, 0.5, scale=1 / 4))),)
    nothing = rates.fit(Events(0, 0), Gamma(3, 2))
    assert isinstance(nothing.mle, NotUnique)
    assert (nothing.map, nothing.data.n) == (Unique(1), 0)
    assert rates.fit(Events(1, 1), Gamma(1e-6, 1)).map == Unique(5e-7)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Events(1, 0), "exposure is 0"),
        (lambda: Events(1.5, 1), "whole number"),
        (lambda: Events(1, -1), "at least 0"),
        (lambda: Events(1, 1e-30), "at least 1e-15"),
        (lambda: Events(2, 1, ((1, 1),)), "add up"),
        (lambda: Events.from_waits([3, -1]), "at least 0"),
        (lambda: Events.from_waits([0, 0]), "exposure is 0"),
        (lambda: Gamma(0, 1), "shape"),
        (lambda: Gamma(1, math.inf), "finite"),
        (lambda: Gamma.from_interval(3, 2), "below the upper"),
        (lambda: Gamma.from_interval(1, 1 + 1e-9), "shape outside"),
        (lambda: rates.fit(CALLS, (1, 1)), "must be a Gamma"),
        (lambda: predict.count_ahead(Gamma(1, 1), 1e12), "too large"),
        (lambda: predict.count_ahead_at(1e40, 1e15), "too large"),
    ],
)
def test_bad_input_is_refused(make, words):
    with pytest.raises(InputError, match=words):
        make()


@pytest.mark.parametrize(("low", "high", "mass"), [(2, 7, 0.9), (1e-9, 1e9, 0.5), (1000, 1001, 0.99)])
def test_a_prior_from_a_range_has_that_range(low, high, mass):
    prior = Gamma.from_interval(low, high, mass)
    assert stats.gamma.interval(mass, prior.shape, scale=1 / prior.rate) == approx((low, high), rel=1e-7)


def test_imaginary_events_add_to_the_data():
    assert rates.fit(CALLS, Gamma.from_imaginary(3, 6)).map == Unique(14 / 10)


def exact_log_pdf(shape, x):
    shape, x = mpmath.mpf(shape), mpmath.mpf(x)
    return (shape - 1) * mpmath.log(x) - x - mpmath.loggamma(shape)


def exact_mass(shape, low, high):
    return float(
        mpmath.quad(
            lambda x: mpmath.exp(exact_log_pdf(shape, x)),
            mpmath.linspace(low, high, 9),
            method="gauss-legendre",
        )
    )


@pytest.mark.parametrize("shape", [3e3, 1.1e5, 1e8, 1e12])
@pytest.mark.parametrize("z", [-9, -4.6, -1, 0.5, 4.6, 9])
def test_tails_and_density_stay_accurate_for_huge_counts(shape, z):
    gamma, sd = Gamma(shape, 1), math.sqrt(shape)
    x = shape + z * sd
    with mpmath.workdps(40):
        assert gamma.log_pdf(x) == approx(float(exact_log_pdf(shape, x)), abs=1e-8)
        if z < 0:
            below = exact_mass(shape, x - 9 * sd, x)
            assert gamma.cdf(x) == approx(below, rel=1e-8, abs=0)
            assert gamma.quantile(below) == approx(x, abs=1e-7 * sd)
        else:
            assert gamma.sf(x) == approx(exact_mass(shape, x, x + 9 * sd), rel=1e-8, abs=0)


@pytest.mark.parametrize("count", [1, 4, 300, 10**12])
@pytest.mark.parametrize("mass", [0.1, 0.95, 1 - 1e-7])
def test_the_hdi_holds_its_mass_between_ends_of_one_height(count, mass):
    ((low, high),) = rates.fit(Events(count, 0.5), Gamma(2, 0.5)).credible(mass)
    with mpmath.workdps(40):
        assert float(exact_log_pdf(count + 2, low) - exact_log_pdf(count + 2, high)) == approx(0, abs=1e-6)
        assert exact_mass(count + 2, low, high) == approx(mass, abs=1e-9)


@pytest.mark.parametrize(
    ("typed", "count", "exposure", "kind", "n"),
    [
        ("6, 2, 2, 1", 11, 4, "counts", 4),
        ("6,2,2,1", 11, 4, "counts", 4),
        ("[6 2\n2;1,]", 11, 4, "counts", 4),
        ("11 in 4", 11, 4, "counts", 1),
        ("11 phone calls in 4 days.", 11, 4, "counts", 1),
        ("1,200 in 2,5 h", 1200, 2.5, "counts", 1),
        ("3 in 1 day, 8 in 3 days", 11, 4, "counts", 2),
        ("2, 3, 1, 5+", 3, 11, "waits", 4),
        ("2,3,1,5+", 3, 11, "waits", 4),
        ("0.5 2", 2, 2.5, "waits", 2),
        ("Waits: 2, 3", 2, 5, "waits", 2),
        ("", 0, 0, "counts", 0),
        ("waits:", 0, 0, "waits", 0),
    ],
)
def test_typed_events(typed, count, exposure, kind, n):
    events = rates.parse(typed)
    assert (events.count, events.exposure, events.kind, events.n) == (count, exposure, kind, n)


def test_a_guessed_kind_is_noted_and_a_stated_one_is_not():
    assert "“5+”" in text.read_text("2, 5+").notes[0]
    assert text.read_text("2, 5+", kind="waits").notes == ()
    assert rates.parse("2, 3", kind="waits") == Events(2, 5)
    assert "two values" in text.read_text("1,5").notes[0]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1,200", "one number or several"),
        ("1,5; 2,5", "one number or several"),
        ("1 000, 2 000", "part of a number"),
        ("3 in 1,200", "two readings"),
        ("2 million in 4", "in full"),
        ("3 in 2 days, 4 in 1 week", "one unit"),
        ("3 in 0", "exposure is 0"),
        ("2.5 in 4", "whole number"),
        ("3 in a week", "not a count in a time"),
        ("3, x", "“x” is not a number"),
        ("3, -1", "at least 0"),
        ("counts: 1.5", "can't be a count"),
    ],
)
def test_unclear_text_is_refused(typed, words):
    with pytest.raises(InputError, match=words):
        rates.parse(typed)


times = st.one_of(st.integers(1, 3), st.floats(1e-9, 1e9))


@given(st.lists(st.tuples(st.integers(0, 2), times), max_size=5), st.sampled_from(["counts", "waits"]))
def test_written_events_read_back(entries, kind):
    events = Events.from_entries(entries, kind)
    again = rates.parse(text.as_text(events))
    assert (again, again.kind, again.n) == (events, kind, len(entries))
    if len(entries) > 1:
        assert again.entries == tuple(entries)


def test_prefixes_follow_the_order():
    assert list(CALLS.prefixes([0, 1, 3])) == [Events(0, 0), Events(6, 1), Events(10, 3)]
    assert list(Events.from_waits([0, 2]).prefixes([1, 2])) == [Events(0, 0), Events(2, 2)]
    joined = CALLS.then(Events(3, 2))
    assert (joined, joined.ordered) == (Events(14, 6), False)
    with pytest.raises(InputError, match="order"):
        list(joined.prefixes([1]))


@pytest.mark.parametrize("start", [Events(0, 0), Events(0, 0, kind="waits"), Events(3, 2.5)])
def test_a_simulation_replays_whatever_the_batch_size(start):
    singly = start
    for _ in range(10):
        singly = predict.simulate(singly, 2.5, seed=4, size=1)
    together = predict.simulate(start, 2.5, seed=4, size=10)
    assert (singly, singly.entries, singly.kind) == (together, together.entries, start.kind)


def test_simulations_follow_their_distributions():
    waits = predict.simulate(Events(0, 0, kind="waits"), 2.5, seed=1, size=5000)
    assert stats.kstest([wait for _, wait in waits.entries], stats.expon(scale=0.4).cdf).pvalue > 0.001
    counts = np.array(predict.simulate(Events(0, 0), 2.5, seed=1, size=5000).entries)[:, 0].astype(int)
    assert np.bincount(counts)[:6] / 5000 == approx(stats.poisson.pmf(range(6), 2.5), abs=0.02)
    assert predict.simulate(Events(0, 0), 0, seed=1, size=5) == Events(0, 5)
    assert {predict.secret_rate(seed) for seed in range(300)} == {half / 2 for half in range(1, 17)}
