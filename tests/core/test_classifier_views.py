"""The numbers and grids that the classifier page shows, for the linear model and the network."""

import math

import numpy as np
import pytest
from sklearn.metrics import log_loss

from mapmle_core import InputError, Undefined, classifier
from mapmle_core.classifier import Gaussian, Laplace, Weights, network

# The second class has probability 1 / (1 + exp(−x₁)).
LOGISTIC = Weights(np.array([[-0.5], [0.5]]), np.zeros(2))


def test_published_log_loss():
    # The example in the docstring of log_loss, scikit-learn 1.9.1: sklearn/metrics/_classification.py
    spam = np.array([0.9, 0.1, 0.2, 0.65])
    data = classifier.examples(np.log(spam / (1 - spam)), ["spam", "ham", "ham", "spam"])
    score = classifier.score(LOGISTIC, data)
    assert score.cross_entropy == pytest.approx(0.21616, abs=5e-6)
    assert (score.summed, score.accuracy) == pytest.approx((-math.log(0.9 * 0.9 * 0.8 * 0.65), 1))


def test_one_example():
    data = classifier.examples([math.log(3), 2000, 100], ["b", "a", "b"])
    shown = classifier.views.example(LOGISTIC, data, 0)
    assert (shown.label, shown.one_hot) == ("b", (0, 1))
    assert (*shown.probabilities, shown.loss) == pytest.approx((0.25, 0.75, math.log(4 / 3)))
    assert classifier.views.example(LOGISTIC, data, 1).loss == 2000
    assert classifier.views.example(LOGISTIC, data, 2).loss == pytest.approx(math.exp(-100), rel=1e-12, abs=0)
    with pytest.raises(InputError):
        classifier.views.example(LOGISTIC, data, 3)
    with pytest.raises(InputError, match="trained on 1"):
        classifier.probabilities(LOGISTIC, [[1, 2]])


@pytest.mark.parametrize(("prior", "penalty"), [(Gaussian(0.5), 1), (Laplace(0.25), 4)])
def test_the_objective_is_loss_plus_penalty(prior, penalty):
    parts = classifier.views.objective(LOGISTIC, prior, classifier.examples([0, 0], [0, 1]))
    assert (parts.penalty, parts.total) == pytest.approx((penalty, penalty + math.log(4)))


def test_regions_run_along_x_within_a_row():
    data = classifier.toy("overlapping", 20)
    grid = classifier.views.regions(Weights(np.array([[0.0, 0], [1, 0]]), np.zeros(2)), data, size=9)
    assert grid.log_odds[1] == pytest.approx(np.tile(grid.x, (9, 1)))
    assert grid.log_odds[0] == pytest.approx(-grid.log_odds[1])
    assert grid.y[0] < data.held_out.X[:, 1].min() < data.held_out.X[:, 1].max() < grid.y[-1]
    narrow = classifier.examples([0, 1], [0, 1])
    assert isinstance(classifier.views.regions(LOGISTIC, classifier.data.Split(narrow, narrow)), Undefined)


@pytest.mark.parametrize("kind", [Gaussian, Laplace])
def test_the_path_agrees_with_separate_fits(kind):
    data, shares = classifier.toy("overlapping", 24, 4), []
    base = classifier.linear.unpenalised(data.training)
    path = classifier.views.linear_path(base, data.held_out, kind(0.7), progress=shares.append)
    alone = classifier.fit(data.training.X, data.training.y, kind(0.7)).map.value
    expected = log_loss(data.held_out.y, classifier.probabilities(alone, data.held_out.X))
    assert path.held_out[path.widths == 0.7] == pytest.approx([expected], rel=1e-10)
    assert path.training[0] == pytest.approx(math.log(4), abs=0.01)
    assert (np.diff(path.training) <= 1e-12).all()
    assert path.widths[0] < path.best_width < path.widths[-1]
    assert (path.left_out, shares[-1]) == ((), 1)


def test_backpropagation_matches_finite_differences():
    data = classifier.toy("moons", 30, 3).training
    flat = np.random.default_rng(0).normal(size=3 * network.HIDDEN_UNITS + 3 * (network.HIDDEN_UNITS + 1))
    differences = [
        (network.objective(flat + step, data, 0.7)[0] - network.objective(flat - step, data, 0.7)[0]) / 2e-6
        for step in 1e-6 * np.eye(len(flat))
    ]
    assert network.objective(flat, data, 0.7)[1] == pytest.approx(differences, abs=1e-6)


@pytest.mark.parametrize("shape", ["overlapping", "moons"])
@pytest.mark.parametrize("classes", [2, 3, 4])
def test_the_network_overfits_and_weight_decay_mends_it(shape, classes):
    data = classifier.toy(shape, 60, classes)
    wild, tame = (classifier.train_network(data.training, prior) for prior in (None, Gaussian(1)))
    assert (wild.stopped_early, tame.stopped_early) == (True, False)

    def loss(trained, part):
        return classifier.score(trained.network, part).cross_entropy

    assert loss(wild, data.training) < loss(tame, data.training)
    assert loss(tame, data.held_out) < math.log(classes) < loss(wild, data.held_out)


def test_the_networks_map_is_a_local_minimum():
    data, prior = classifier.toy("moons", 40).training, Gaussian(2)
    found = classifier.train_network(data, prior).network
    best = classifier.views.objective(found, prior, data).total
    rng = np.random.default_rng(0)
    for _ in range(50):
        layers = (layer + rng.normal(0, 1e-3, layer.shape) for layer in (found.hidden, found.output))
        assert classifier.views.objective(network.Network(*layers), prior, data).total > best


def test_the_networks_path_passes_through_the_seeded_fit():
    data = classifier.toy("moons", 40)
    path = classifier.views.network_path(data, seed=3, widths=[2, 0.5])
    trained = classifier.train_network(data.training, Gaussian(2), seed=3)
    assert path.held_out[1] == classifier.score(trained.network, data.held_out).cross_entropy


def test_an_unfinished_network_is_labelled_and_left_off_the_path(monkeypatch):
    monkeypatch.setattr(network, "MAP_STEPS", 3)
    data = classifier.toy("moons", 40)
    assert classifier.train_network(data.training, Gaussian(1)).stopped_early
    path = classifier.views.network_path(data, widths=[1])
    assert path.left_out == (1,)
    assert isinstance(path.best_width, Undefined)


def test_the_network_refuses_the_laplace_prior():
    with pytest.raises(InputError, match="only the Gaussian"):
        classifier.train_network(classifier.toy("moons", 10).training, Laplace(1))


def test_a_gentle_slope_under_a_very_wide_prior_is_not_taken_for_an_optimum():
    assert classifier.train_network(classifier.toy("moons", 60).training, Gaussian(1e6)).stopped_early


@pytest.mark.parametrize("sd", [1e-6, 1.1e-6, 1e-4, 0.009])
def test_a_very_narrow_prior_trains_in_few_steps_to_the_classes_shares(sd, monkeypatch):
    monkeypatch.setattr(network, "MAP_STEPS", 40)
    data = classifier.toy("moons", n=20, classes=3, seed=77).training
    trained = classifier.train_network(data, Gaussian(sd), seed=77)
    odds = np.exp(trained.network.scores(data.X)[:, 0])
    assert not trained.stopped_early
    assert odds / odds.sum() == pytest.approx(np.bincount(data.y) / data.n, abs=1e-4)
