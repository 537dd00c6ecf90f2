"""A chart with its readout, and the one step that hides their answers."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace

from mapmle_core import InputError
from mapmle_ui.charts import guesses
from mapmle_ui.charts.chart import Chart, message
from mapmle_ui.state.settings import S, Settings
from mapmle_ui.text import readout


@dataclass(frozen=True)
class Scene:
    """A chart and the HTML beneath it. The visitor's zoom and legend choices last as long as `subject`.

    `givens` draws what a student is told before the answer. Nothing else in a scene outlasts hiding,
    unless the scene `hides_its_own` answers, because the student works in it to find them.
    `axes` says, by their names, which quantities lie on an axis of the chart, so that guesses can be drawn there.
    """

    chart: Chart
    readout: str = ""
    subject: Hashable = None
    givens: Callable[[], Chart] | None = None
    axes: Mapping[str, guesses.Axis] = field(default_factory=dict)
    hides_its_own: bool = False


def finished(draw: Callable[[S], Scene], settings: S) -> Scene:
    """The scene as the visitor may see it: in words if it can't be drawn, and without answers if they are hidden."""
    try:
        scene = draw(settings)
        if not settings.hidden:
            return _with_guesses(scene, settings)
        if scene.hides_its_own:
            return scene
        chart = scene.givens() if scene.givens else message("This chart would give the answer away.")
        words = "" if settings.step else "The answers are hidden. Work them out, then press Reveal."
        return Scene(chart, readout.block([], words), "hidden")
    except InputError as problem:
        return Scene(message(str(problem)))


def _with_guesses(scene: Scene, settings: Settings) -> Scene:
    """Where the visitor's own guess can't be drawn, the card still shows it beside the answer."""
    chart, axis = scene.chart, scene.axes.get(settings.check)
    if axis is None or not guesses.fits(chart, axis):
        words = readout.block([], guesses.in_words(settings.guesses)) if settings.guesses else ""
        return replace(scene, readout=words + scene.readout)
    if settings.guesses:
        chart = guesses.with_many(chart, axis, settings.guesses)
    if settings.guessed is not None:
        chart = guesses.with_own(chart, axis, settings.guessed)
    return replace(scene, chart=chart)
