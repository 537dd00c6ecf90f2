"""The packages export what docs/api.md lists, and nothing else."""

import importlib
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
