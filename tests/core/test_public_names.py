"""The packages export what docs/api.md lists and nothing else, and each name explains itself."""

import importlib
import inspect
import re
from pathlib import Path
from types import ModuleType

import pytest

import mapmle_core
from mapmle_core import InputError, NotAttained, NotUnique, Unbounded, Undefined, Unique
from mapmle_core.durations.predictions import Prediction

API = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
TOPICS = [
    "classes",
    "classifier",
    "coin",
    "durations",
    "foundations",
    "groups",
    "hypotheses",
    "naive_bayes",
    "rates",
    "regression",
    "risk",
    "tables",
]


@pytest.mark.parametrize("topic", TOPICS)
def test_a_topic_exports_exactly_what_is_documented(topic):
    module = importlib.import_module(f"mapmle_core.{topic}")
    assert set(module.__all__) == set(re.findall(rf"`{topic}\.(\w+)", API))
    if hasattr(module, "__path__"):
        names = {name for name, value in vars(module).items() if not isinstance(value, ModuleType)}
        assert {name for name in names if not name.startswith("_")} == set(module.__all__)


def test_the_top_level_exports_the_documented_results_and_errors():
    (line,) = re.findall(r">>> from mapmle_core import ([A-Z].*)", API)
    assert sorted(mapmle_core.__all__) == sorted(line.split(", "))


def public_callables():
    """What the statistical topics export, with the methods that docs/api.md shows being called."""
    yield from (InputError, NotAttained, NotUnique, Unbounded, Undefined, Unique)
    yield from (Prediction.cdf, Prediction.quantile)
    # Of the methods named cdf and quantile, only a prediction's are public.
    methods = set(re.findall(r"`[\w.]*\.(\w+)\(", API)) - {"cdf", "quantile"}
    for module in (importlib.import_module(f"mapmle_core.{topic}") for topic in TOPICS if topic != "tables"):
        for value in (getattr(module, name) for name in module.__all__):
            yield value
            members = (getattr(value, name) for name in sorted(methods & set(dir(value))))
            yield from filter(inspect.isroutine, members)


@pytest.mark.parametrize("public", list(public_callables()), ids=lambda each: each.__qualname__)
def test_a_docstring_has_an_example_and_describes_only_real_parameters(public):
    """tests/test_docs.py runs the examples."""
    sections = dict(re.findall(r"^(\w+)\n-+\n(.*?)(?=^\w+\n-+\n|\Z)", inspect.getdoc(public), re.M | re.S))
    assert ">>> " in sections["Examples"]
    if inspect.isroutine(public) and "Parameters" in sections:
        described = ", ".join(re.findall(r"^\**(\w[\w, ]*?)(?: :.*)?$", sections["Parameters"], re.M))
        assert set(described.split(", ")) <= set(inspect.signature(public).parameters)
