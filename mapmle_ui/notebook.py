"""A page's main chart as a plotly Figure. Nothing here imports Streamlit."""

from typing import TypeAlias

import plotly.graph_objects as go

from mapmle_core import InputError, classes, coin, durations, hypotheses, rates
from mapmle_ui.charts import plain
from mapmle_ui.charts.chart import Chart
from mapmle_ui.model_page.main_chart import flat_prior_alone, layers_of, main_chart
from mapmle_ui.model_page.summary import Summary, from_logs
from mapmle_ui.text import escape
from mapmle_ui.topics.hypotheses.charts import bars, curves

Fit: TypeAlias = coin.Fit | classes.Fit | durations.Fit | rates.Fit | hypotheses.Fit
_MOST_BARS = 20


def figure(fit: Fit) -> go.Figure:
    """Draw the prior, the likelihood and the posterior, with the MLE and the MAP marked.

    Parameters
    ----------
    fit : a fit of coin, classes, durations, rates or hypotheses
        Of classes, the first is drawn.

    Returns
    -------
    plotly.graph_objects.Figure

    Examples
    --------
    >>> from mapmle_core import coin
    >>> figure(coin.fit("HHT", coin.Beta(2, 2))).layout.xaxis.title.text
    'θ, the chance of heads'
    """
    if not isinstance(fit, Fit):
        raise InputError("A figure draws a fit of coin, classes, durations, rates or hypotheses.")
    drawn = go.Figure(plain.figure(_chart(fit)))
    # The page's chart takes its background from the theme. A notebook's may be dark behind dark text.
    return drawn.update_layout(template="none", paper_bgcolor="white", plot_bgcolor="white", meta=None)


def _chart(fit: Fit) -> Chart:
    if isinstance(fit, hypotheses.Fit):
        are_many_numbers = len(fit.names) > _MOST_BARS and all(name.isdecimal() for name in fit.names)
        return curves(fit) if are_many_numbers else bars(fit)
    as_quantity = None
    if isinstance(fit, classes.Fit):
        view, axis = fit.view(0), f"θ, the chance of {escape.plotly(fit.data.labels[0])}"
    elif isinstance(fit, coin.Fit):
        view, axis = fit.view(), "θ, the chance of heads"
    elif isinstance(fit, rates.Fit):
        view, axis = fit.view(), "λ, the rate of events"
    elif fit.family == "normal":
        view, axis = fit.view(), "μ, the mean"
    else:
        view, axis, as_quantity = fit.view(), "The typical value, exp(μ)", from_logs
    summary = Summary(view=view, axis=axis, as_quantity=as_quantity)
    window = view.window()
    return main_chart(summary, layers_of(summary, window), window) if window else flat_prior_alone(summary)
