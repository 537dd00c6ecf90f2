"""The packages export what docs/api.md lists and nothing else, and each name explains itself."""

import importlib
import inspect
import re
from pathlib import Path
from types import ModuleType

import pytest

import mapmle_core

API = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
TOPICS = ["classes", "classifier", "coin", "durations", "foundations", "rates", "risk", "tables"]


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
    """Every exported function and class, with the methods that docs/api.md shows being called."""
    for module in (mapmle_core, *(importlib.import_module(f"mapmle_core.{topic}") for topic in TOPICS)):
        for name in module.__all__:
            value = getattr(module, name)
            if callable(value):
                yield pytest.param(value, id=f"{module.__name__}.{name}")
            if inspect.isclass(value):
                for method in vars(value):
                    if re.search(rf"`[\w.]*\.{method}\(", API) and inspect.isroutine(getattr(value, method)):
                        yield pytest.param(getattr(value, method), id=f"{module.__name__}.{name}.{method}")


@pytest.mark.parametrize("public", list(public_callables()))
def test_a_docstring_has_the_parameters_the_result_and_an_example(public):
    """tests/test_docs.py runs the examples."""
    sections = dict(re.findall(r"^(\w+)\n-+\n(.*?)(?=^\w+\n-+\n|\Z)", inspect.getdoc(public), re.M | re.S))
    assert ">>> " in sections["Examples"]
    if inspect.isroutine(public):
        assert sections["Returns"]
        described = ", ".join(re.findall(r"^\**(\w[\w, ]*?)(?: :.*)?$", sections["Parameters"], re.M))
        assert set(described.split(", ")) == set(inspect.signature(public).parameters) - {"self"}
