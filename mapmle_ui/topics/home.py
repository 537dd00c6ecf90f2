"""The home page's chart: heads, heads, tails, with as many imaginary heads as tails."""

from dataclasses import dataclass, replace

from mapmle_core import coin
from mapmle_ui.charts.curves import curves_chart
from mapmle_ui.charts.scene import Scene
from mapmle_ui.model_page.main_chart import layers_of
from mapmle_ui.model_page.summary import Summary
from mapmle_ui.state import fields
from mapmle_ui.state.settings import Settings
from mapmle_ui.text import readout


@dataclass(frozen=True, kw_only=True)
class HomeSettings(Settings):
    imaginary: float = fields.number(1.0, 0, 1e6)


def scene(settings: HomeSettings) -> Scene:
    fit = coin.fit(coin.Flips(2, 1), coin.Beta.from_imaginary(settings.imaginary, settings.imaginary))
    summary = Summary(view=fit.view(), axis="θ, the chance of heads")
    layers = [replace(layer, band=(), mean=None) for layer in layers_of(summary, (0, 1))]
    chart = curves_chart(layers, (0, 1), summary.axis, summary.sentence)
    return Scene(chart, readout.block([], summary.sentence))
