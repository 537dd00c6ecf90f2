"""Values are those printed in Bayes Rules! and Think Bayes, or worked by hand."""

from fractions import Fraction

import mpmath
import pytest

from mapmle_core import InputError, NotUnique, Undefined, Unique, hypotheses


def test_which_coin():
    likelihood = hypotheses.coin_likelihoods([0.2, 0.5, 0.8], heads=1, tails=5, in_order=False)
    fit = hypotheses.fit("abc", (0.10, 0.25, 0.65), likelihood)
    assert fit.posterior == pytest.approx((0.616737, 0.367604, 0.015659), abs=5e-7)
    assert fit.evidence == pytest.approx(0.0637575)


def test_how_many_trains():
    sizes = range(1, 1001)
    fit = hypotheses.fit(list(map(str, sizes)), [1] * 1000, hypotheses.numbered_likelihoods(sizes, [60]))
    assert fit.mle == fit.map == Unique("60")
    assert sum(size * share for size, share in zip(sizes, fit.posterior, strict=True)) == pytest.approx(
        333.419893
    )


def test_ties_are_exact():
    assert 0.1 * 0.9 != 0.3 * 0.3
    assert isinstance(hypotheses.fit("ab", (0.1, 0.3), (0.9, 0.3)).map, NotUnique)
    assert hypotheses.fit("ab", ("1/3", "0.33333333333333333333"), (1, 1)).map == Unique("a")


@pytest.mark.parametrize("text", ["3/8", " 3 / 8 ", "37.5%", "0,375", ".375", "375e-3", "1.5/4"])
def test_a_cell_is_read_exactly(text):
    assert hypotheses.fit("a", [1], [text]).likelihood == (Fraction(3, 8),)


def test_likelihoods_too_small_for_a_float():
    fit = hypotheses.fit("ab", (1, 1), ("1e-900", "3e-900"))
    assert fit.posterior == pytest.approx((0.25, 0.75)) and fit.bayes_factor("b", "a") == 3


def test_data_that_no_possible_row_explains():
    fit = hypotheses.fit("ab", (1, 0), (0, 1))
    assert isinstance(fit.posterior, Undefined) and isinstance(fit.map, Undefined)
    assert (fit.mle, fit.evidence) == (Unique("b"), 0) and isinstance(fit.bayes_factor("b", "a"), Undefined)


@pytest.mark.parametrize(
    "names, prior, likelihood, words",
    [
        ("aa", (1, 1), (1, 1), "twice"),
        ("ab", (0, 0), (1, 1), "above 0"),
        ("ab", (1, "-1"), (1, 1), "prior of “b” must be at least 0"),
        ("ab", (1, 1), (1, "1/0"), "divides by zero"),
        ("ab", (1, 1), (1, ""), "likelihood of “b” is missing"),
        ("ab", (1, 1), (1, "1e-99999"), "too small"),
        ("ab", (1,), (1, 1), "2 names"),
    ],
)
def test_a_bad_table_is_refused(names, prior, likelihood, words):
    with pytest.raises(InputError, match=words):
        hypotheses.fit(names, prior, likelihood)


def test_a_table_of_very_long_fractions_is_rounded_but_right():
    biases = [Fraction(30 * 10**17 + row * 10**17, 10**19 + 2 * row + 1) for row in range(20)]
    fit = hypotheses.fit(list(map(str, biases)), [1] * 20, hypotheses.coin_likelihoods(biases, 300, 700))
    with mpmath.workdps(60):
        thetas = [mpmath.mpf(each.numerator) / each.denominator for each in biases]
        chances = [theta**300 * (1 - theta) ** 700 for theta in thetas]
        expected = [float(each / sum(chances)) for each in chances]
    assert list(map(float, fit.table.posterior)) == pytest.approx(expected, rel=1e-14, abs=0)
    assert sum(fit.table.posterior) == 1 and fit.table.prior[0] == Fraction(1, 20)
    assert fit.table.evidence.numerator.bit_length() < 1000  # The exact one has over a million bits.


@pytest.mark.parametrize(
    "limit, call",
    [
        (10_000, lambda size: hypotheses.fit(list(map(str, range(size))), [1] * size, [1] * size)),
        (1_000, lambda size: hypotheses.coin_likelihoods(["1/2"], size - 1, 1)),
        (100, lambda size: hypotheses.numbered_likelihoods([6], [1] * size)),
        (200, lambda size: hypotheses.fit(["x" * size], [1], [1])),
        (30, lambda size: hypotheses.coin_likelihoods([f"3e-{size}"], 1, 1)),
    ],
)
def test_a_limit_is_taken_and_one_more_is_refused_by_name(limit, call):
    call(limit)
    with pytest.raises(InputError, match=f"{limit:,}"):
        call(limit + 1)
