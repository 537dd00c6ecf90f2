import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import optimize, special, stats

from mapmle_core import InputError, NotUnique, Unbounded, Unique, classes, coin
from mapmle_core.classes import Counts, Dirichlet, predict, simplex

PETS = Counts(("cat", "dog", "bird"), (5, 2, 0))


def test_an_unseen_class():
    fit = classes.fit(classes.parse("cat: 5, dog: 2, bird: 0"), Dirichlet((2, 2, 2)))
    assert (fit.mle, fit.map) == (Unique((5 / 7, 2 / 7, 0)), Unique((0.6, 0.3, 0.1)))
    assert (fit.posterior, fit.data_share) == (Dirichlet((7, 4, 2)), 0.7)
    assert classes.fit(PETS, Dirichlet((20, 2, 2))).map.value == approx((24 / 28, 3 / 28, 1 / 28))


def test_a_marginal_peak_is_not_the_joint_map():
    fit = classes.fit(PETS, Dirichlet((2, 2, 2)))
    assert fit.posterior.marginal(0).mode == Unique(6 / 11)
    assert fit.credible(0.9, "equal-tailed")[2][0] == approx(stats.beta(2, 11).interval(0.9))


def test_awkward_maxima():
    spike = classes.fit(PETS, Dirichlet((0.5, 0.5, 0.5))).map
    assert isinstance(spike, Unbounded) and "bird" in spike.reason and "cat" not in spike.reason
    empty = classes.fit(Counts(("a", "b"), (0, 0)), Dirichlet((1, 1)))
    assert isinstance(empty.mle, NotUnique) and isinstance(empty.map, NotUnique)


def test_published_think_bayes():  # Think Bayes 2, chapter 18
    fit = classes.fit(classes.parse("3, 2, 1"), Dirichlet((1, 1, 1)))
    assert fit.mean == approx((0.444444, 0.333333, 0.222222), abs=5e-7)


def test_alpha_must_match_the_classes():
    with pytest.raises(InputError, match="3 classes but 2"):
        classes.fit(PETS, Dirichlet((1, 1)))


@given(st.integers(0, 50), st.integers(0, 50), st.floats(0.1, 9), st.floats(0.1, 9))
def test_two_classes_are_a_coin(heads, tails, a, b):
    two = classes.fit(Counts(("H", "T"), (heads, tails)), Dirichlet((a, b)))
    one = coin.fit(coin.Flips(heads, tails), coin.Beta(a, b))
    assert type(two.map) is type(one.map)
    assert not isinstance(one.map, Unique) or two.map.value[0] == one.map.value
    assert two.credible()[0] == one.credible()


def test_the_map_agrees_with_a_search():
    alpha = (3.5, 1.2, 2.0)
    found = optimize.minimize(
        lambda z: (
            -stats.multinomial.logpmf(PETS.counts, 7, special.softmax(z))
            - stats.dirichlet.logpdf(special.softmax(z), alpha)
        ),
        np.zeros(3),
    )
    assert classes.fit(PETS, Dirichlet(alpha)).map.value == approx(special.softmax(found.x), abs=1e-5)


def test_index_and_one_hot_labels_cost_the_same():
    for loss in (predict.loss_from_indices, predict.loss_from_one_hot):
        assert loss(PETS, (0.6, 0.4, 0)) == approx(-5 * math.log(0.6) - 2 * math.log(0.4))
        assert loss(PETS, (1, 0, 0)) == math.inf


def test_the_simplex_surface_is_the_dirichlet_density():
    surface = simplex.surface((6, 3, 1))
    first = surface.y / (math.sqrt(3) / 2)
    third = surface.x - first / 2
    shares = np.stack([first, 1 - first - third, third])[:, 5:-5, 5:-5].reshape(3, -1)
    difference = surface.log_z[5:-5, 5:-5].ravel() - stats.dirichlet.logpdf(shares, (7, 4, 2))
    assert np.ptp(difference) < 1e-9


def test_simulated_labels_follow_the_truth():
    drawn = predict.simulate(Counts(PETS.labels, (0, 0, 0)), (0.7, 0, 0.3), seed=1, draws=10_000)
    assert drawn.counts[1] == 0 and drawn.counts[0] == approx(7000, abs=4 * 46)
