"""The linear classifier against published numbers, scikit-learn and high-precision arithmetic."""

import math

import mpmath
import numpy as np
import pytest
from scipy.optimize import OptimizeResult, linprog
from sklearn.linear_model import LogisticRegression

from mapmle_core import NotAttained, NotUnique, Undefined, Unique, classifier
from mapmle_core.classifier import Gaussian, Laplace, softmax


def noisy(classes, features=3, n=120, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, features))
    truth = rng.normal(size=(features, classes))
    truth[-1] = 0  # an idle feature, for L1 to drop
    return X, (X @ truth + rng.gumbel(size=(n, classes))).argmax(axis=1)


def rows_of(reference):
    """scikit-learn's weights, as a row per class."""
    coef, intercept = reference.coef_, reference.intercept_
    if len(coef) == 1:
        coef, intercept = np.vstack([-coef, coef]) / 2, np.hstack([-intercept, intercept]) / 2
    return coef, intercept - intercept.mean()


def test_glmnet():
    # glmnet's output, as recorded in scikit-learn 1.9.1:
    # sklearn/linear_model/tests/test_logistic.py::test_logistic_glmnet
    X = np.column_stack([np.arange(-4, 5), [0, 0, 1, 0, 1, 1, 1, 0, 0]])
    fit = classifier.fit(X, [0, 0, 0, 1, 1, 1, 2, 2, 2], Gaussian(sd=1 / 3))
    coef = [
        [-0.38023389305, -0.01226499932],
        [-8.164030176e-05, 0.04734548012],
        [0.3803155334, -0.0350804808],
    ]
    assert fit.map.value.coef == pytest.approx(np.array(coef), abs=2e-6)
    assert fit.map.value.intercept == pytest.approx([-0.12004759652, 0.2251747383, -0.1051271418], abs=2e-6)
    same = classifier.views.regularisation(fit.prior, fit.data)
    assert (same.on_summed_loss, same.on_mean_loss, same.sklearn_c) == pytest.approx((9, 1, 1 / 9))


@pytest.mark.parametrize("classes", [2, 3, 4, 5])
@pytest.mark.parametrize("sd", [0.1, 3])
def test_gaussian_prior_and_mle_match_scikit_learn(classes, sd):
    X, y = noisy(classes)
    fit = classifier.fit(X, y, Gaussian(sd))
    for ours, c in ((fit.map, fit.prior.sklearn_c(classes)), (fit.mle, np.inf)):
        coef, intercept = rows_of(LogisticRegression(C=c, solver="newton-cg", tol=1e-10).fit(X, y))
        assert ours.value.coef == pytest.approx(coef, abs=1e-6)
        assert ours.value.intercept == pytest.approx(intercept, abs=1e-6)


@pytest.mark.parametrize("classes", [2, 3, 4, 5])
def test_laplace_prior_matches_scikit_learn_with_exact_zeros(classes):
    X, y = noisy(classes)
    prior = Laplace(0.12)
    reference = LogisticRegression(
        C=prior.sklearn_c(classes), l1_ratio=1, solver="saga", tol=1e-11, max_iter=20_000, random_state=0
    )
    coef, intercept = rows_of(reference.fit(X, y))
    coef -= np.median(coef, axis=0)
    ours = classifier.fit(X, y, prior).map.value
    assert ours.coef == pytest.approx(coef, abs=1e-6)
    assert ours.intercept == pytest.approx(intercept, abs=1e-6)
    assert ((ours.coef == 0) == (coef == 0)).all()
    assert 0 < (ours.coef == 0).sum() < coef.size
    assert not np.signbit(ours.coef[ours.coef == 0]).any()


def test_gradient_and_hessian_match_finite_differences():
    X, y = noisy(3)
    design = np.vstack([X.T, np.ones(len(X))])
    flat = np.random.default_rng(1).normal(size=12)

    def loss(flat):
        scores = flat.reshape(3, 4) @ design
        return (np.log(np.exp(scores).sum(axis=0)) - scores[y, np.arange(len(y))]).sum()

    def derivatives(flat):
        return softmax.derivatives(np.exp(softmax.log_softmax(flat.reshape(3, 4) @ design)), y, design)

    gradient, hessian = derivatives(flat)
    for index, step in enumerate(1e-5 * np.eye(12)):
        assert gradient[index] == pytest.approx((loss(flat + step) - loss(flat - step)) / 2e-5, abs=1e-6)
        change = derivatives(flat + step)[0] - derivatives(flat - step)[0]
        assert hessian[index] == pytest.approx(change / 2e-5, abs=1e-6)


def test_rows_are_sorted_by_label():
    # With one yes-or-no feature the MLE reproduces each group's shares: odds of 3 and of 1/2.
    fit = classifier.fit([0, 0, 0, 0, 1, 1, 1], ["z", "z", "z", "a", "z", "a", "a"], Gaussian(1))
    assert fit.data.labels == ("a", "z")
    assert fit.mle.value.coef[:, 0] == pytest.approx([math.log(6) / 2, -math.log(6) / 2], rel=1e-12)
    assert fit.mle.value.intercept == pytest.approx([-math.log(3) / 2, math.log(3) / 2], rel=1e-12)


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([-2, -1, 1, 2], [0, 0, 1, 1]),
        ([-1, 0, 0, 1], [0, 0, 1, 1]),  # two points on the boundary
        ([0, 1, 2, 3, 10, 11], [0, 1, 0, 1, 2, 2]),  # only one class stands apart
        ([-1, -1e-9, 1e-9, 1], [0, 0, 1, 1]),
        ([[-2, -2], [-1, -1], [1, 1], [2, 2]], [0, 0, 1, 1]),  # dependent as well
        (1.7e9 + np.arange(4), [0, 0, 1, 1]),
    ],
)
def test_separable_data_have_a_map_but_no_mle(x, y):
    fit = classifier.fit(x, y, Gaussian(1))
    assert isinstance(fit.mle, NotAttained)
    assert isinstance(fit.map, Unique)
    assert classifier.score(fit.mle_shown, fit.data).summed < classifier.score(fit.map_shown, fit.data).summed


def test_the_reason_names_a_class_that_stands_apart():
    assert "“far”" in classifier.fit([0, 1, 2, 3, 10], ["a", "b", "a", "b", "far"], Gaussian(1)).mle.reason


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([-1, 1e-6, -1e-6, 1], [0, 0, 1, 1]),
        ([-1, 1e-10, -1e-10, 1], [0, 0, 1, 1]),
        ([0, 1, 2, 3, 1e9], [0, 1, 0, 1, 1]),
    ],
)
def test_the_slightest_overlap_gives_an_mle(x, y):
    assert isinstance(classifier.fit(x, y, Gaussian(1)).mle, Unique)


def test_one_stray_point_among_many_gives_an_mle():
    data = classifier.toy("separable", 1000, 2).training
    y = data.y.copy()
    assert isinstance(classifier.fit(data.X, y, Gaussian(1)).mle, NotAttained)
    y[777] = 1 - y[777]
    assert isinstance(classifier.fit(data.X, y, Gaussian(1)).mle, Unique)


@pytest.mark.parametrize("seed", range(20))
def test_separation_agrees_with_the_dual_programme(seed):
    # Stiemke's theorem: nothing separates exactly when positive multipliers make the margins cancel.
    rng = np.random.default_rng(seed)
    X, y = rng.integers(-1, 2, size=(9, 2)), np.arange(9) % 3
    one_hot = np.eye(3)
    margins = np.array([np.kron(one_hot[y[i]] - k, [*X[i], 1]) for i in range(9) for k in one_hot])
    overlap = linprog(np.zeros(27), A_eq=margins.T, b_eq=np.zeros(9), bounds=(1, None)).success
    assert isinstance(classifier.fit(X * [1e4, 1e-3], y, Gaussian(1)).mle, NotAttained) != overlap


def test_a_failure_of_the_linear_programme_is_survived(monkeypatch):
    X, y = noisy(2)
    expected = classifier.fit(X, y, Laplace(1)).mle.value.coef
    failure = OptimizeResult(success=False, message="numerical difficulties")
    monkeypatch.setattr("mapmle_core.classifier.programmes.linprog", lambda *_, **__: failure)
    assert classifier.fit(X, y, Laplace(1)).mle.value.coef == pytest.approx(expected)
    assert not isinstance(classifier.fit(X, X[:, 0] > 0, Gaussian(1)).mle, Unique)
    doubtful = classifier.fit(np.column_stack([X, X[:, 0]]), y, Laplace(1)).map
    assert isinstance(doubtful, Undefined) and "could not be worked out" in doubtful.reason


def test_a_repeated_feature():
    X, y = noisy(3)
    twice = np.column_stack([X, X[:, 0]])
    fit = classifier.fit(twice, y, Gaussian(1))
    assert isinstance(fit.mle, NotUnique)
    assert "“x4”" in fit.mle.reason
    single = classifier.fit(X, y, Gaussian(1)).mle.value
    assert classifier.probabilities(fit.mle_shown, twice) == pytest.approx(
        classifier.probabilities(single, X)
    )
    coef, _ = rows_of(LogisticRegression(solver="newton-cg", tol=1e-10).fit(twice, y))
    assert fit.map.value.coef == pytest.approx(coef, abs=1e-6)


@pytest.mark.parametrize("classes", [2, 3, 4])
def test_the_laplace_prior_ties_only_between_equal_copies_that_it_uses(classes):
    X, y = noisy(classes, seed=3)

    def map_with(column, scale):
        return classifier.fit(np.column_stack([X, column]), y, Laplace(scale)).map

    assert isinstance(map_with(X[:, 0], 1), NotUnique)
    assert isinstance(map_with(5 - X[:, 0], 1), NotUnique)
    assert not map_with(X[:, 0], 1e-3).value.coef.any()
    assert (
        not map_with(2 * X[:, 0], 1).value.coef[:, 0].any()
    )  # the doubled copy does the job at half the cost


@pytest.mark.parametrize("prior", [Gaussian(1), Laplace(1)])
def test_a_constant_feature(prior):
    fit = classifier.fit([0.1] * 3, [0, 0, 1], prior)
    assert isinstance(fit.mle, NotUnique)
    assert "the same in every" in fit.mle.reason
    assert not fit.map.value.coef.any()
    assert classifier.probabilities(fit.map.value, [0.1])[0] == pytest.approx([2 / 3, 1 / 3])


def test_dependence_is_seen_through_rounding():
    X, y = noisy(2)
    kelvin = 293.15 + X[:, 0]
    both = np.column_stack([kelvin, X[:, 1], kelvin * 1.8 - 459.67])
    assert isinstance(classifier.fit(both, y, Gaussian(1)).mle, NotUnique)


def test_the_mle_follows_a_change_of_units():
    X, y = noisy(3)
    units = np.array([1e-12, 1, 1e12])
    plain, scaled = (classifier.fit(table, y, Laplace(1)).mle.value for table in (X, (X + 1000) * units))
    assert scaled.coef * units == pytest.approx(plain.coef, rel=1e-9)


@pytest.mark.parametrize("sd", [1e-3, 1, 1e3])
def test_badly_scaled_and_partly_separable_against_mpmath(sd):
    rng = np.random.default_rng(0)
    y = np.arange(18) % 3
    X = np.column_stack([rng.normal(4000 + 3000 * (y == 0), 400), rng.normal(0.04 + 0.002 * y, 0.003)])
    ours = classifier.fit(X, y, Gaussian(sd)).map.value

    def slopes(*flat):
        rows = [flat[:3], flat[3:6], (*flat[6:], -flat[2] - flat[5])]
        total = [[w / sd**2 for w in row[:2]] + [0] for row in rows]
        for x, label in zip(X.tolist(), y, strict=True):
            heights = [mpmath.exp(mpmath.fdot(row, [*x, 1])) for row in rows]
            for k, j in np.ndindex(3, 3):
                total[k][j] += (heights[k] / sum(heights) - int(k == label)) * [*x, 1][j]
        return [slope for row in total for slope in row][:8]

    found = np.column_stack([ours.coef, ours.intercept]).ravel()[:8].tolist()
    with mpmath.workdps(60):
        exact = mpmath.findroot(slopes, found, tol=1e-50)
    assert found == pytest.approx([float(value) for value in exact], rel=1e-7, abs=0)


def test_a_map_that_floats_cannot_pin_down_is_not_passed_off():
    fit = classifier.fit(np.array([0, 1, 1, 2, 3, 4]) * 1e20, [0, 0, 1, 1, 1, 1], Gaussian(1e6))
    assert isinstance(fit.map, Undefined)
    assert fit.map_stopped_early


def test_the_largest_input_reports_progress():
    X, y = noisy(5, features=10, n=5000)
    shares = []
    fit = classifier.fit(X, y, Laplace(1), shares.append)
    assert isinstance(fit.mle, Unique)
    assert isinstance(fit.map, Unique)
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1
