"""The home page's chart: heads, heads, tails, with as many imaginary heads as tails."""

from dataclasses import dataclass, replace

from mapmle_core import coin
from mapmle_ui.charts import strips
from mapmle_ui.charts.curves import curves_chart
from mapmle_ui.charts.scene import Scene
from mapmle_ui.model_page.main_chart import layers_of
from mapmle_ui.model_page.summary import Summary
from mapmle_ui.state import fields
from mapmle_ui.state.settings import Settings
from mapmle_ui.text import readout

_FLIPS = coin.Flips.from_sequence("HHT")


@dataclass(frozen=True, kw_only=True)
class HomeSettings(Settings):
    imaginary: float = fields.number(1.0, 0, 1e6)


def summary(settings: HomeSettings) -> Summary:
    fit = coin.fit(_FLIPS, coin.Beta.from_imaginary(settings.imaginary, settings.imaginary))
    return Summary(view=fit.view(), axis="θ, the chance of heads")


def scene(settings: HomeSettings) -> Scene:
    told = summary(settings)
    layers = [replace(layer, band=(), mean=None) for layer in layers_of(told, (0, 1))]
    chart = curves_chart(layers, (0, 1), told.axis, told.sentence)
    coins = strips.of_flips(_FLIPS, (settings.imaginary, settings.imaginary), ("Heads", "Tails"))
    bare = {"yaxis": {"visible": False}, "margin": {"l": 16}}
    return Scene(replace(chart, strip=coins, layout=bare, narrow=bare), readout.block([], told.sentence))
