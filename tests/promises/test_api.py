"""Programs written for the Python API of versions 1.0.0 and 1.1.0 keep running."""

import doctest
import inspect
from pathlib import Path

import pytest

import mapmle
import mapmle_core
from mapmle_core import (
    classes,
    classifier,
    coin,
    durations,
    foundations,
    groups,
    hypotheses,
    rates,
    risk,
    tables,
)

HERE = Path(__file__).parent
LINES = (HERE / "api_names.txt").read_text(encoding="utf-8").splitlines()
CALLS = [line for line in LINES if line.endswith(")")]
OBJECTS = [line for line in LINES if ": " in line]


@pytest.fixture(scope="module")
def samples():
    """The names that api_names.txt uses."""
    with pytest.raises(mapmle_core.InputError) as ambiguity:
        durations.parse("1:30")
    mixture = coin.BetaMixture((0.5, 0.5), (coin.Beta(20, 2), coin.Beta(2, 20)))
    durations_fit = durations.fit(durations.parse("1.3, 1.2, 1.4"), durations.Reference())
    table = tables.read(b"task,hours\nlogin,1.5\nsearch,n/a\nexport,2.5\n", "tasks.csv")
    split = classifier.toy("separable", 10)
    classifier_fit = classifier.fit(split.training.X, split.training.y, classifier.Gaussian(1))
    modules = (mapmle, mapmle_core, classes, classifier, coin, durations, foundations, risk, tables)
    modules += (groups, hypotheses, rates)
    return {module.__name__.rpartition(".")[2]: module for module in modules} | {
        "ambiguity": ambiguity.value,
        "coin_fit": coin.fit(coin.Flips(2, 1), coin.Beta(2, 2)),
        "mixture": mixture,
        "tie": coin.fit(coin.Flips(1, 1), mixture).map,
        "unbounded": coin.fit(coin.Flips(2, 0), coin.Beta(0.5, 0.5)).map,
        "undefined": durations.fit(durations.parse("2"), durations.Reference()).predictive,
        "classes_fit": classes.fit(classes.Counts(("cat", "dog"), (5, 2)), classes.Dirichlet((2, 2))),
        "durations_fit": durations_fit,
        "prediction": durations_fit.predictive,
        "plug_in": durations_fit.plug_in("mle"),
        "total": durations.total_of_next(durations_fit, 2),
        "table": table,
        "column": table.column("hours"),
        "reading": durations.from_column(table.column("hours")),
        "bet": risk.bet(coin.Beta(2, 2)),
        "split": split,
        "classifier_fit": classifier_fit,
        "training": classifier.train_network(split.training, classifier.Gaussian(1)),
        "score": classifier.score(classifier_fit.map.value, split.held_out),
        "joint": foundations.joint(lambda face: face, lambda face: face % 2, foundations.die()),
        "bayes": foundations.bayes(["1/4", "3/4"], "HHT"),
        "drawn": coin.Drawn((0, 0.5, 1), (0, 1, 0)),
        "rates_fit": rates.fit(rates.Events(11, 4), rates.Gamma(10, 2)),
        "hypotheses_fit": hypotheses.fit(("ill", "well"), (1, 99), (0.9, 0.05)),
        "table_reading": durations.from_table(table),
    }


def test_the_examples_run():
    # The wording of an error may change, but not its type.
    options = {"module_relative": False, "encoding": "utf-8", "optionflags": doctest.IGNORE_EXCEPTION_DETAIL}
    outcome = doctest.testfile(str(HERE / "api_examples.txt"), verbose=False, **options)
    assert (outcome.failed, outcome.attempted) == (0, 62)


@pytest.mark.parametrize("call", CALLS)
def test_a_call_keeps_its_arguments(call, samples):
    name, _, arguments = call.removesuffix(")").partition("(")
    promised = inspect.signature(eval(f"lambda {arguments}: None")).parameters
    signature = inspect.signature(eval(name, samples))

    # Each argument's value is its own name, which shows where it lands.
    by_position = [key for key, each in promised.items() if each.kind is not each.KEYWORD_ONLY]
    assert signature.bind(*by_position).arguments == {key: key for key in by_position}
    signature.bind(**{key: key for key in promised})
    for key, each in promised.items():
        if each.default is not each.empty:
            default = signature.parameters[key].default
            assert str(default) == str(each.default), key  # As text, since Fraction(1, 2) is listed as "1/2".


@pytest.mark.parametrize("line", OBJECTS)
def test_an_object_keeps_its_attributes(line, samples):
    name, attributes = line.split(": ")
    assert [each for each in attributes.split() if not hasattr(eval(name, samples), each)] == []
