"""The MLE's panel on the left and the MAP's on the right, with one y axis."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, axis
from mapmle_ui.charts.style import Trace

_SIDES = (("", (0, 0.48), style.LIKELIHOOD, "◆"), ("2", (0.52, 1), style.POSTERIOR, "●"))


def side_by_side(frame: Chart, sides: Mapping[str, Sequence[Trace]]) -> Chart:
    """`frame` gives the axes. `sides` has each panel's traces under its title, which is chart markup."""
    traces: list[Trace] = []
    layout = {
        **frame.layout,
        "yaxis": {**frame.layout.get("yaxis", {}), "domain": [0, 0.9]},
        "annotations": [],
    }
    for (title, panel), (suffix, domain, look, glyph) in zip(sides.items(), _SIDES, strict=True):
        traces += [trace | {"xaxis": f"x{suffix}"} for trace in panel]
        own = {"domain": domain, "anchor": "y", "showgrid": False, "showline": True}
        layout[f"xaxis{suffix}"] = axis(frame.x_title, frame.x_range, **own) | frame.layout.get("xaxis", {})
        place = {"xref": "paper", "yref": "paper", "x": sum(domain) / 2, "y": 0.9}
        text = f'<span style="color:{look.colour()}">{glyph}</span> <b>{title}</b>'
        layout["annotations"].append(
            {"text": text, "showarrow": False, "xanchor": "center", "yanchor": "bottom", **place}
        )
    layout["xaxis2"]["matches"] = "x"
    return replace(frame, traces=traces, layout=layout)
