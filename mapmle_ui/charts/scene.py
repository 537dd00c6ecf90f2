"""A chart with its readout, and the one step that hides their answers."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from mapmle_core import InputError
from mapmle_ui.charts.chart import Chart, message
from mapmle_ui.state.settings import S
from mapmle_ui.text import readout


@dataclass(frozen=True)
class Scene:
    """A chart and the HTML beneath it. The visitor's zoom and legend choices last as long as `subject`.

    `givens` draws what a student is told before the answer. Nothing else in a scene outlasts hiding.
    """

    chart: Chart
    readout: str = ""
    subject: Hashable = None
    givens: Callable[[], Chart] | None = None


def finished(draw: Callable[[S], Scene], settings: S) -> Scene:
    """The scene as the visitor may see it: in words if it can't be drawn, and without answers if they are hidden."""
    try:
        scene = draw(settings)
        if not settings.hidden:
            return scene
        chart = scene.givens() if scene.givens else message("This chart would give the answer away.")
        return Scene(
            chart, readout.block([], "The answers are hidden. Work them out, then press Reveal."), "hidden"
        )
    except InputError as problem:
        return Scene(message(str(problem)))
