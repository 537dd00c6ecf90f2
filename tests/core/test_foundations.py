"""Expected values are worked by hand from the definitions."""

from fractions import Fraction as F

import pytest

from mapmle_core import InputError, Undefined
from mapmle_core import foundations as f

THREE = f.tosses(3)
DIE = f.die()


def test_events():
    two_heads = f.such_that(lambda outcome: f.heads(outcome) == 2, THREE)
    assert two_heads == {"HHT", "HTH", "THH"}
    assert f.probability(two_heads, THREE) == F(3, 8)
    assert f.probability({3, 4, 5, 6}, DIE) == F(2, 3)
    assert (f.probability([], DIE), f.probability(DIE, DIE), f.probability([1, 1], DIE)) == (0, 1, F(1, 6))


@pytest.mark.parametrize("theta", [0.1, "0.1", ".1", " 1/10 ", F(1, 10)])
def test_a_biased_coin_stays_exact(theta):
    assert f.tosses(2, theta) == {"HH": F(1, 100), "HT": F(9, 100), "TH": F(9, 100), "TT": F(81, 100)}


def test_random_variables():
    assert f.distribution(f.heads, THREE) == {0: F(1, 8), 1: F(3, 8), 2: F(3, 8), 3: F(1, 8)}
    assert f.distribution(f.longest_run, THREE) == {1: F(1, 4), 2: F(1, 2), 3: F(1, 4)}
    assert f.events_of(f.is_even, DIE) == {0: {1, 3, 5}, 1: {2, 4, 6}}
    assert f.expectation(f.face, DIE) == F(7, 2)


def test_conditioning():
    assert f.conditional({6}, {2, 4, 6}, DIE) == F(1, 3)
    assert f.conditioned({1, 2}, f.die(3)) == {1: F(1, 2), 2: F(1, 2), 3: 0}
    assert f.independent({2, 4, 6}, {1, 2}, DIE)
    assert not f.independent({2, 4, 6}, {1, 2, 3}, DIE)


def test_conditioning_on_the_impossible():
    always_heads = f.tosses(1, 1)
    table = f.joint(f.heads, f.first_is_heads, always_heads)
    answers = f.conditional({1}, [], DIE), f.conditioned({"T"}, always_heads)
    assert all(isinstance(answer, Undefined) for answer in (*answers, table.given_row(0), table.given_row(7)))


def test_joint_marginal_and_conditional():
    table = f.joint(f.first_is_heads, f.heads, THREE)
    assert [table.cells[1, heads] for heads in range(4)] == [0, F(1, 8), F(1, 4), F(1, 8)]
    assert (table.rows, table.columns[2]) == ({0: F(1, 2), 1: F(1, 2)}, F(3, 8))
    assert table.given_row(1) == {0: 0, 1: F(1, 4), 2: F(1, 2), 3: F(1, 4)}
    assert not table.independent
    assert f.joint(f.first_is_heads, f.last_is_heads, THREE).independent


def test_a_prior_parts_the_map_from_the_mle():
    table = f.bayes([0.25, 0.5, 0.75], "HHT", prior=[1, 8, 1])
    assert table.prior == (F(1, 10), F(4, 5), F(1, 10))
    assert table.likelihood == (F(3, 64), F(8, 64), F(9, 64))
    assert table.evidence == F(76, 640)
    assert table.posterior == (F(3, 76), F(64, 76), F(9, 76))
    assert (table.mle, table.map, table.next_heads) == ((F(3, 4),), (F(1, 2),), F(158, 304))


def test_ties_and_no_data():
    assert f.bayes(["1/4", "3/4"], "HT").map == (F(1, 4), F(3, 4))
    assert f.bayes([0, 1], "", prior=[1, 2]).posterior == (F(1, 3), F(2, 3))


def test_tosses_that_no_believed_coin_can_give():
    table = f.bayes([0.5, 1], "T", prior=[0, 1])
    assert table.mle == (F(1, 2),)
    assert all(isinstance(answer, Undefined) for answer in (table.posterior, table.map, table.next_heads))
    assert isinstance(f.bayes([0, 1], "HT").mle, Undefined)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (f.tosses, (11,)),
        *[(f.tosses, (2, theta)) for theta in (-0.1, 1.5, "3/2", "1/0", "1e999999", "", None, float("nan"))],
        (f.die, (1,)),
        (f.probability, ({7}, DIE)),
        (f.bayes, ([], "H")),
        (f.bayes, ([0.5, "1/2"], "H")),
        (f.bayes, ([0.5], "HX")),
        (f.bayes, ([0.5], "H" * 101)),
        (f.bayes, ([0.5], "H", [0])),
        (f.bayes, ([0.5], "H", [1, 1])),
    ],
)
def test_bad_input_is_refused(function, arguments):
    with pytest.raises(InputError):
        function(*arguments)
