"""Checking, splitting and standardising examples, and the toy sets."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

from mapmle_core import InputError, NotAttained, Unique, classifier
from mapmle_core.classifier import Gaussian, Laplace


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([], [], "no examples"),
        (None, [0, 1], "must be a table"),
        ([[1, 2], [3]], [0, 1], "equal length"),
        (np.zeros((2, 2, 2)), [0, 1], "must be a table"),
        ([[], []], [0, 1], "must be a table"),
        (["a", "b"], [0, 1], "must be a number"),
        ([1, None], [0, 1], "are missing"),
        ([1j, 2], [0, 1], "must be a number"),
        ([1, np.nan], [0, 1], "1 of 2 feature values are missing, the first in row 2"),
        ([1, 1e200], [0, 1], "at most 1e"),
        ([0, 1e-200], [0, 1], "varies too little"),
        ([1, 2, 3], [0, 1], "3 rows of features but 2 labels"),
        ([1, 2], ["a", "a"], "two classes"),
        ([1, 2], "ab", "must be a list"),
        ([1, 2], np.zeros((2, 1)), "must be a list"),
        ([1, 2], [0, "a"], "all text or all numbers"),
        ([1, 2], [0, None], "row 2"),
        ([1, 2], [0, np.nan], "row 2"),
        (range(6), range(6), "at most 5 classes"),
        (np.zeros((2, 11)), [0, 1], "at most 10 features"),
        (range(10**9), range(10**9), "at most 5,000 rows"),
    ],
)
def test_bad_examples_are_refused(X, y, message):
    with pytest.raises(InputError, match=message):
        classifier.fit(X, y, Gaussian(1))


@pytest.mark.parametrize("kind", [Gaussian, Laplace])
@pytest.mark.parametrize("width", [0, -1, np.inf, np.nan, 1e7, "1", None])
def test_bad_priors_are_refused(kind, width):
    with pytest.raises(InputError):
        kind(width)


def test_a_number_is_no_prior():
    with pytest.raises(InputError, match="Gaussian"):
        classifier.fit([1, 2], [0, 1], 1.0)


def test_any_kind_of_number_will_do():
    data = classifier.examples([Fraction(1, 2), 10**20], np.array([True, False]), ["size"])
    assert (data.X.tolist(), data.y.tolist(), data.features) == ([[0.5], [1e20]], [1, 0], ("size",))


def test_the_split_is_seeded_and_stratified():
    data = classifier.examples(range(61), ["a"] * 40 + ["b"] * 20 + ["rare"])
    first, again, other = (classifier.split(data, 0.25, seed) for seed in (1, 1, 2))
    assert (first.training.counts, first.held_out.counts) == ((30, 15, 1), (10, 5, 0))
    assert sorted([*first.training.X[:, 0], *first.held_out.X[:, 0]]) == list(range(61))
    assert first.held_out.X.tolist() == again.held_out.X.tolist() != other.held_out.X.tolist()
    with pytest.raises(InputError, match="“rare” has no training example"):
        classifier.linear.unpenalised(first.held_out)


def test_two_examples_cannot_be_split():
    with pytest.raises(InputError, match="too few"):
        classifier.split(classifier.examples([1, 2], [0, 1]))


def test_standardising_looks_only_at_the_training_rows():
    X = np.random.default_rng(0).normal([4000, 40, 0.1], [800, 5, 0], size=(30, 3))
    raw = classifier.split(classifier.examples(X, np.arange(30) % 2))
    reference, scaled = StandardScaler().fit(raw.training.X), classifier.standardise(raw)
    np.testing.assert_allclose(scaled.held_out.X, reference.transform(raw.held_out.X), atol=1e-12)
    assert not scaled.training.X[:, 2].any()


@pytest.mark.parametrize("shape", classifier.toys.SHAPES)
@pytest.mark.parametrize("classes", [2, 3, 4])
def test_toy_sets(shape, classes):
    few, many = classifier.toy(shape, classes, classes, seed=5), classifier.toy(shape, 1000, classes, seed=5)
    assert few.training.counts == (1,) * classes
    assert (many.training.X[:classes] == few.training.X).all()
    assert few.held_out.n == 1200 and (few.held_out.X == many.held_out.X).all()
    assert not set(many.training.X[:, 0]) & set(many.held_out.X[:, 0])
    assert (few.training.X != classifier.toy(shape, classes, classes, seed=6).training.X).all()
    expected = {"overlapping": Unique, "separable": NotAttained, "moons": Unique}[shape]
    assert isinstance(classifier.linear.unpenalised(many.training).mle, expected)


@pytest.mark.parametrize("arguments", [("spirals", 10), ("moons", 1001), ("moons", 2, 3), ("moons", 10, 5)])
def test_bad_toy_requests_are_refused(arguments):
    with pytest.raises(InputError):
        classifier.toy(*arguments)
