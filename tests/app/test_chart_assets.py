import re

from plotly import graph_objects

from mapmle_ui.charts import assets
from tests.app.driver import ROOT, App


def test_without_plotly_js_the_plain_chart_is_shown(monkeypatch, tmp_path):
    monkeypatch.setattr(assets, "_PLOTLY", tmp_path / "missing.js")
    assets.component.clear()
    try:
        app = App("/coin?data=HHT&a=2&b=2")
    finally:
        assets.component.clear()
    assert not app.charts
    assert "MAP 0.600" in app.test.get("plotly_chart")[0].proto.spec


def test_the_bundle_has_every_kind_of_trace_that_the_source_names():
    """plotly.js draws a kind that it lacks as a scatter trace, without a word."""
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "mapmle_ui").rglob("*.py"))
    named = set(re.findall(r"""\btype"?[:=] ?"(\w+)\"""", source))
    kinds = {name for name in named if hasattr(graph_objects.Figure, f"add_{name}")}
    bundled = re.findall(r'moduleType:"trace",name:"(\w+)"', assets._PLOTLY.read_text(encoding="utf-8"))
    assert {"scatter", "bar"} <= kinds <= set(bundled)
