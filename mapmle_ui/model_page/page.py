"""The one page that draws any model."""

import math
from dataclasses import replace
from functools import partial

import streamlit as st

from mapmle_core import InputError
from mapmle_ui.model_page import entry, options, results, threshold, views
from mapmle_ui.model_page.model import Model
from mapmle_ui.model_page.settings import M
from mapmle_ui.state import memo
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import assign, with_computed
from mapmle_ui.text import escape, readout, report
from mapmle_ui.widgets import answers, controls, exports, shell, tabs, worked


def run(model: Model[M]) -> None:
    page, board = shell.start(model.name, model.title, results.topic(model))
    page.new_problem = partial(options.new_problem, model)
    with board.data:
        entry.box(page, model)
    with board.tools:
        entry.tools(page, model)
        options.menu(page, model)
    with board.simulator:
        options.simulator(page, model)
    with board.form:
        model.priors.form(page)
    with board.extras:
        model.priors.extras(page)
        _by_hand(page, model)
    if model.views[page.settings.view].has_posterior:
        board.caption.html(readout.BAYES_RULE)
    with board.views:
        _view_menu(page, model)
    fill_tab = tabs.draw(
        page,
        bodies={
            "numbers": lambda: st.html(_numbers(model, page.settings)),
            "solution": lambda: worked.show(model.solution(page.settings)),
            "predict": lambda: _predict(page, model),
            "export": lambda: exports.tab(
                page, partial(results.with_prediction, model), partial(_program, model), model.sheet
            ),
        },
        heads={"numbers": lambda: options.interval(page), "predict": lambda: model.question(page)},
    )
    scene, sliders = partial(views.scene, model), partial(entry.prior_sliders, model)
    shell.explore(page, board, scene, sliders, fill_tab, on_pick=partial(_picked, model))


def _by_hand(page: Page[M], model: Model[M]) -> None:
    if not model.by_hand or page.settings.room:  # Leaving would take the question off the room's phones.
        return
    if st.button("Fit these data by hand", type="tertiary", icon=":material/pan_tool_alt:"):
        try:
            family, data = model.by_hand(page.settings)
        except InputError as problem:
            controls.error(problem)
        else:
            shell.lead_to("likelihood", family=family, data=data, present=page.settings.present)


def _picked(model: Model[M], settings: M, value: str) -> M:
    if value.startswith(threshold.PICK):
        above = threshold.clicked(model.summary(settings), value.removeprefix(threshold.PICK))
        return replace(settings, above=None) if above is None else with_computed(settings, {"above": above})
    return model.on_pick(settings, value) if model.on_pick else settings


def _view_menu(page: Page[M], model: Model[M]) -> None:
    """Most views give answers away, so there is no choice while those are hidden."""
    if page.settings.hidden:
        return
    is_first = page.settings.view == next(iter(model.views))
    label = "View" if is_first else model.views[page.settings.view].name
    controls.menu(
        page,
        "view",
        label,
        {view.name: assign(view=key) for key, view in model.views.items()},
        type="tertiary",
    )


def _numbers(model: Model[M], settings: M) -> str:
    if model.numbers:
        return model.numbers(settings)
    return exports.as_table(results.of_fit(model, settings))


def _predict(page: Page[M], model: Model[M]) -> None:
    prediction = memo.once("prediction", page.settings, lambda: model.prediction(page.settings))
    first, *others = prediction.answers
    html = readout.block(prediction.stats, first) + "".join(readout.block([], answer) for answer in others)
    html = f'<div class="lead">{html}</div>'
    st.html(html)
    if prediction.warning:
        st.warning(escape.markdown(prediction.warning))
        controls.button(
            page, f"Use {model.priors.neutral_name}", assign(**model.priors.neutral), key="neutral"
        )
        html += readout.block([], f"⚠ {prediction.warning}")
    answer = report.Answer(prediction.question, html, prediction.assumed)
    answers.chart(page, answer, prediction.chart, page.settings.data)
    if prediction.details:
        why = readout.small(
            "Plugging in an estimate treats it as certain. The posterior predictive does not."
        )
        st.html(readout.folded("Compare with plugging in the MLE or the MAP", why + prediction.details))


def _program(model: Model[M], settings: M) -> list[str]:
    lines = [
        f"from mapmle_core import {model.name}",
        "",
        *model.program(settings),
        'print("MLE", fit.mle)',
        'print("MAP", fit.map)',
        'print("Posterior mean", fit.mean)',
        f'print("Interval", fit.credible({settings.mass!r}, {settings.interval!r}))',
    ]
    if settings.above is not None and hasattr(settings.fit, "chance_above"):
        place = model.summary(settings).on_axis(settings.above)
        if math.isfinite(place):
            lines.append(f'print("Chance above {settings.above!r}", fit.chance_above({place!r}))')
    return lines
