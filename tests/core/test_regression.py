"""Curve fitting against scikit-learn, and against 80-digit arithmetic where floats are strained."""

import datetime as dt

import mpmath
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import mapmle
from mapmle_core import InputError, NotUnique, Undefined, regression
from mapmle_core.regression import Gaussian, Laplace, errors, line, samples
from mapmle_core.regression.squares import squares

X, Y = [0, 1, 2, 3, 4], [1, 3, 2, 5, 4]


def noisy(n, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.uniform(1990, 2020, n)
    return x, 50 + 10 * np.sin(x / 5) + rng.normal(0, 2, n)


def powers(x, degree, span=None):
    low, high = span or (np.min(x), np.max(x))
    return np.vander((2 * np.asarray(x) - low - high) / (high - low), degree + 1, increasing=True)[:, 1:]


def weights(model):
    return [model.intercept_, *model.coef_]


@pytest.mark.parametrize("n, degree", [(12, 1), (12, 7), (5_000, 4)])
def test_the_three_fits_are_scikit_learns(n, degree):
    x, y = noisy(n)
    ridge, lasso = (regression.fit(x, y, degree, prior, sigma=2) for prior in (Gaussian(3), Laplace(1.5)))
    models = LinearRegression(), Ridge(4 / 9), Lasso(4 / (n * 1.5), tol=1e-13, max_iter=10**6)
    for maximum, model in zip((ridge.mle, ridge.map, lasso.map), models, strict=True):
        model.fit(powers(x, degree), y)
        assert maximum.value.coef == pytest.approx(weights(model), rel=1e-6)
        assert [w == 0 for w in maximum.value.coef[1:]] == list(model.coef_ == 0)
        beyond = powers([2025], degree, (x.min(), x.max()))
        assert maximum.value([2025]) == pytest.approx(model.predict(beyond), rel=1e-6)


@pytest.mark.parametrize(
    "degree, height, curve, point", [(1, 5.181818, 1.009050, 1.420627), (3, 4.955556, 3.379678, 3.524517)]
)
def test_the_band(degree, height, curve, point):
    fit = regression.fit(X, Y, degree, Gaussian(2))
    assert [fit.map.value(5), fit.sd(5), fit.sd(5, noise=True)] == pytest.approx(
        [height, curve, point], abs=1e-6
    )
    assert isinstance(regression.fit(X, Y, degree, Laplace(1)).sd(5), Undefined)


def test_with_more_weights_than_points_the_prior_decides():
    fit, basis = regression.fit(X, Y, 9, Gaussian(2), sigma=0.5), np.c_[np.ones(5), powers(X, 9)]
    assert "5 points can’t fix 10 weights" in fit.mle.reason
    assert fit.map.value.coef == pytest.approx(weights(Ridge(1 / 16).fit(powers(X, 9), Y)))
    covariance = 0.25 * np.linalg.inv(basis.T @ basis + np.diag([0, *[1 / 16] * 9]))
    row = np.r_[1, powers([3.6], 9, (0, 4))[0]]
    assert fit.sd(3.6) == pytest.approx(np.sqrt(row @ covariance @ row))


@pytest.mark.parametrize("seed", range(24))
def test_the_lasso_is_optimal_in_80_digits(seed):
    """Given its signs the lasso is a linear system, and no weight left at 0 may pull harder than the penalty."""
    rng = np.random.default_rng(seed)
    n, scale = rng.choice([4, 10, 16, 40]), 10 ** rng.uniform(-1, 9)
    x, y = noisy(n, seed)
    coef = np.array(regression.fit(x, y, 15, Laplace(scale)).map.value.coef)
    with mpmath.workdps(80):
        basis = mpmath.matrix([[mpmath.mpf(z) ** j for j in range(16)] for z in powers(x, 1)[:, 0]])
        used, target = np.flatnonzero(coef).tolist(), mpmath.matrix(y)
        active = mpmath.matrix([[basis[i, j] for j in used] for i in range(n)])
        signs = mpmath.matrix([0, *np.sign(coef[used[1:]])])
        exact = mpmath.lu_solve(active.T * active, active.T * target - signs / scale)
        assert max(map(abs, basis.T * (target - active * exact))) * scale < 1 + 1e-6
    assert coef[used] == pytest.approx([float(each) for each in exact], rel=1e-5)


def test_the_lasso_ties_where_two_powers_are_the_same_column():
    assert isinstance(regression.fit([0, 1, 2], [0, 5, 10], 3, Laplace(1)).map, NotUnique)  # z = z³
    assert regression.fit([0, 1, 2], [0, 5, 10], 2, Laplace(1)).map.value.coef == pytest.approx([5, 4.5, 0])


@pytest.mark.parametrize("size", [1e-40, 1e40])
def test_y_may_have_any_size(size):
    for prior, expected in ((Gaussian(2 * size), 1.454545), (Laplace(size), 1.2)):
        curve = regression.fit(X, size * np.array(Y), 1, prior, sigma=size).map.value
        assert np.array(curve.coef) / size == pytest.approx([3, expected])


def test_a_large_offset_costs_no_digits():
    fit = regression.fit(np.add(X, 1.7e12), np.add(Y, 1e14), 3, Gaussian(2))
    assert fit.mle.value.coef[1:] == pytest.approx([13 / 6, -4 / 7, -2 / 3], rel=1e-12)


@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pd.to_datetime])
def test_x_may_be_dates(kind):
    days = kind([dt.datetime(2024, 2, 27) + dt.timedelta(day) for day in X])
    assert regression.fit(days, Y, 1, Gaussian(2)).map.value([dt.date(2024, 3, 3)]) == pytest.approx(
        [5.181818]
    )


@pytest.mark.parametrize(
    "x, reason",
    [([], "no points"), ([7], "One point"), ([7, 7, 7], "same x"), ([1, 1, 2], "2 different values of x")],
)
def test_each_missing_mle_has_its_true_reason(x, reason):
    fit = regression.fit(x, Y[: len(x)], 2, Gaussian(1))
    assert isinstance(fit.mle, NotUnique) and reason in fit.mle.reason


def test_constant_x_leaves_the_mean():
    assert regression.fit([7] * 5, Y, 2, Gaussian(1)).map.value.coef == pytest.approx([3, 0, 0])


def test_bunched_x_gets_no_made_up_mle():
    fit = regression.fit([*range(20), 1e9], range(21), 9, Gaussian(1))
    assert isinstance(fit.mle, Undefined) and fit.map.value([1e9]) == pytest.approx(19.5, abs=0.5)


@pytest.mark.parametrize(
    "x, y, degree, words",
    [
        ([1, 2], [1, None], 1, "Value 2 of y is missing"),
        ([np.nan, 2], [1, 2], 1, "Value 1 of x is missing"),
        (["a", "b"], [1, 2], 1, "must be a number"),
        ([1, 2], [1, np.inf], 1, "must lie between"),
        ([1, 2, 3], [1, 2], 1, "3 values of x but 2 of y"),
        ([1, 2], [1, 2], 16, "at most 15"),
        (range(100_001), range(100_001), 1, "limit is 100,000"),
    ],
)
def test_bad_input_is_named(x, y, degree, words):
    with pytest.raises(InputError, match=words):
        regression.fit(x, y, degree, Gaussian(1))


def test_the_errors_are_scikit_learns():
    x, y = noisy(10)
    whole, split = squares(x, y), LeaveOneOut()
    for prior, model in ((None, LinearRegression()), (Gaussian(3), Ridge(4 / 9))):
        misses = y - cross_val_predict(model, powers(x, 6), y, cv=split)
        assert errors.held_out(errors.folds(x, y, whole), 6, prior, 2) == pytest.approx(
            np.sqrt(np.mean(misses**2))
        )
        misses = y - model.fit(powers(x, 6), y).predict(powers(x, 6))
        assert errors.training(whole, 6, prior, 2) == pytest.approx(np.sqrt(np.mean(misses**2)))


def test_the_opening_sigma_finds_the_noise():
    x, y = noisy(3_000)
    assert errors.suited(squares(x, 1e6 * y)) == pytest.approx((2e6 * y.std(), 2e6), rel=0.35)
    assert errors.suited(squares(x, 1e6 * y))[1] == pytest.approx(2e6, rel=0.05)


def test_a_larger_sample_begins_with_the_smaller():
    few, many = samples.sample(10, 5), samples.sample(1_000, 5)
    assert (many.x[:10], many.y[:10]) == (few.x, few.y)
    assert np.std(many.y - np.sin(2 * np.pi * np.array(many.x))) == pytest.approx(0.3, rel=0.1)


def test_bias_and_variance_are_those_of_the_ridge_smoother():
    x, grid = np.array(samples.sample(12, 1).x), np.linspace(0, 1, 30)
    fit, truth = regression.fit(x, x, 5, Gaussian(1), 0.3), samples.wave
    spread = samples.spreads(fit, squares(x, truth(x)), 0.3, truth, grid, seed=4)["MAP"]
    smoother = Ridge(0.09).fit(powers(x, 5), np.eye(12)).predict(powers(grid, 5))
    assert spread.variance == pytest.approx(0.09 * np.square(smoother).sum(axis=1).mean())
    assert spread.squared_bias == pytest.approx(np.square(smoother @ truth(x) - truth(grid)).mean())


@pytest.mark.parametrize("prior", [Gaussian(0.5), Laplace(1), Laplace(0.05)])
@pytest.mark.parametrize("with_prior", [False, True])
def test_a_contour_lies_at_its_height(prior, with_prior):
    x = [0, 1, 2, 3, 9]
    fit, z = regression.fit(x, Y, 1, prior, sigma=0.8), powers(x, 1)[:, 0]

    def log_density(intercept, slope):
        penalty = slope**2 / (2 * prior.sd**2) if isinstance(prior, Gaussian) else abs(slope) / prior.scale
        return -np.square(np.array(Y) - intercept - slope * z).sum() / (2 * 0.64) - with_prior * penalty

    peak = log_density(*(fit.map if with_prior else fit.mle).value.coef)
    slopes, intercepts = line.contour(fit, 0.3, with_prior)
    assert np.exp(np.array(list(map(log_density, intercepts, slopes))) - peak) == pytest.approx(0.3)


def test_a_notebook_gets_a_table_and_a_figure():
    fit = regression.fit(X, Y, 1, Gaussian(2))
    assert "<td>1.6</td><td>1.45455</td>" in fit._repr_html_()
    (curve,) = [trace for trace in mapmle.figure(fit).data if trace.name == "MAP"]
    assert np.interp(4, curve.x, curve.y) == pytest.approx(4.454545)


def test_what_symmetry_makes_0_is_not_left_as_rounding():
    x = np.arange(-10.0, 11)
    even, odd = (regression.fit(x, y, 1, regression.Gaussian(1)) for y in (np.cos(x), np.sin(x)))
    assert even.mle.value.coef[1] == even.map.value.coef[1] == 0 != even.mle.value.coef[0]
    assert odd.mle.value.coef[0] == 0 != odd.mle.value.coef[1]
    tiny = regression.fit([-1, 1], [-1, 1], 1, regression.Gaussian(1e-30)).map.value.coef[1]
    assert tiny == pytest.approx(2e-60, rel=1e-9, abs=0)
