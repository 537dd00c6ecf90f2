"""The hypotheses' scene."""

from functools import partial

from mapmle_ui.charts.guesses import Axis
from mapmle_ui.charts.scene import Scene
from mapmle_ui.state.memo import remembered
from mapmle_ui.topics.hypotheses import charts, results
from mapmle_ui.topics.hypotheses.settings import MOST_ROWS, HypothesesSettings


@remembered
def scene(settings: HypothesesSettings) -> Scene:
    fit, html, draw = settings.fit, results.words(settings), charts.curves
    if len(fit.names) <= MOST_ROWS:
        html, draw = html + results.arithmetic(fit), charts.bars
    # A typed likelihood is given to the student. One that comes from data is part of the answer.
    givens = partial(draw, fit, settings.has_data and settings.source == "typed", with_answers=False)
    axes = dict.fromkeys(("mle", "map", "mean"), Axis()) if draw is charts.curves else {}
    return Scene(draw(fit, settings.has_data), html, fit.names, givens, axes)
