"""The classes page's chart and readout, for each view."""

from dataclasses import replace

from mapmle_core import Unique, classes
from mapmle_core._distributions import arrival
from mapmle_core._distributions.density import curve_of
from mapmle_core.classes import Dirichlet, predict
from mapmle_core.classes.model import one_class
from mapmle_ui.charts import chart as charts
from mapmle_ui.charts import style
from mapmle_ui.charts.arrival import NO_ORDER, trail
from mapmle_ui.charts.curves import curves_chart, pinned_layers, with_rule
from mapmle_ui.charts.live import Scene
from mapmle_ui.model_page import options
from mapmle_ui.model_page.probability import Probability, prior_four_ways
from mapmle_ui.state.page import State
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.topics.classes import settings
from mapmle_ui.topics.classes.overview import overview_chart, rows_shown
from mapmle_ui.topics.classes.triangles import simplex_chart


def scene(state: State) -> Scene:
    fit, index = settings.fit(state), settings.followed(state)
    view = "all" if state.hidden and state["view"] in ("arrival", "training") else state["view"]
    draw = {
        "all": _all,
        "marginal": _marginal,
        "simplex": _simplex,
        "arrival": _arrival,
        "training": _training,
    }
    drawn = draw[view](state, fit, index, probability(state, fit, index))
    return replace(
        drawn, readout=readout.HIDDEN if state.hidden else drawn.readout, subject=(fit.data, view, index)
    )


def probability(state: State, fit: classes.Fit, index: int) -> Probability:
    beliefs = fit.likelihood(index), fit.prior.marginal(index), fit.posterior.marginal(index)
    maxima = one_class(fit.mle, index), one_class(fit.map, index)
    return Probability(fit.data.n, *beliefs, *maxima, fit.data_share, state["mass"], state["interval"])


def written(belief: Dirichlet) -> str:
    return f"Dirichlet({', '.join(map(formats.plain, belief.alpha[:6]))}{', …' * (len(belief.alpha) > 6)})"


def _name(fit: classes.Fit, index: int) -> str:
    return f"“{escape.shortened(fit.data.labels[index], 30)}”"


def _axis(fit: classes.Fit, index: int, window: tuple[float, float] = (0, 1)) -> str:
    return f"θ, the chance of {escape.plotly(fit.data.labels[index], 30)}" + " (zoomed in)" * (
        window != (0, 1)
    )


def _readout(fit: classes.Fit, index: int, theta: Probability, *notes: str) -> str:
    name = _name(fit, index)
    stats = [theta.stats[0]._replace(name=f"MLE of {name}"), *theta.stats[1:]]
    return readout.block(stats, theta.sentence(name), *theta.notes, *notes)


def _pinned(state: State) -> tuple[classes.Fit | None, str]:
    old, problem = options.pinned_fit(state, settings.fit)
    return old, f"The pinned prior is {written(old.prior)}." if old else problem


def _all(state: State, fit: classes.Fit, index: int, theta: Probability) -> Scene:
    rows, which = rows_shown(fit.data, index)
    old, pin_note = _pinned(state)
    shares = {row: theta if row == index else probability(state, fit, row) for row in rows}
    chart = overview_chart(fit.data, shares, old.map if old else None, state.hidden)
    return Scene(chart, _readout(fit, index, theta, which, pin_note))


def _marginal(state: State, fit: classes.Fit, index: int, theta: Probability) -> Scene:
    window, on_curve = theta.window(state.hidden), len(fit.data.labels) == 2
    layers = theta.layers(state.hidden, one_of_many=not on_curve)
    old, pin_note = _pinned(state)
    if old:
        posterior = None if state.hidden else curve_of(old.posterior.marginal(index), window)
        layers += pinned_layers(curve_of(old.prior.marginal(index), window), posterior, ())
    if state["trail"] and not state.hidden and fit.data.ordered:
        earlier = (
            classes.fit(data, fit.prior) for data in fit.data.prefixes(arrival.trail_sizes(fit.data.n))
        )
        layers += trail([curve_of(each.posterior.marginal(index), window) for each in earlier])
    alt = f"The curves of {_name(fit, index)} alone. " + (
        "" if state.hidden else theta.sentence(_name(fit, index))
    )
    chart, note = curves_chart(layers, window, _axis(fit, index, window), alt), ""
    if isinstance(theta.map, Unique) and not (on_curve or state.hidden):
        chart = with_rule(chart, theta.map.value, f"Joint MAP {theta.show(theta.map.value)}", style.POSTERIOR)
        note = "The MAP is the best choice for all classes at once, so it need not sit at the peak of this one's curve."
    no_trail = "There is no trail, because counts have no order." * (state["trail"] and not fit.data.ordered)
    return Scene(chart, _readout(fit, index, theta, note, pin_note, no_trail))


def _simplex(state: State, fit: classes.Fit, index: int, theta: Probability) -> Scene:
    if len(fit.data.labels) != 3:
        chart = charts.message(
            f"A triangle holds exactly three classes, and there are {len(fit.data.labels):,}."
        )
        return Scene(chart, _readout(fit, index, theta))
    note = "Each point is one set of three probabilities; a corner gives all to its class. Stronger colour is higher."
    return Scene(simplex_chart(fit, state.hidden), _readout(fit, index, theta, note))


def _arrival(state: State, fit: classes.Fit, index: int, theta: Probability) -> Scene:
    if not fit.data.sequence:
        return Scene(charts.message(NO_ORDER), _readout(fit, index, theta))
    sizes = arrival.sizes(fit.data.n)
    prefixes = state.memo(
        "prefixes", (fit.data, id(fit.data.sequence)), lambda: list(fit.data.prefixes(sizes))
    )
    earlier = [probability(state, classes.fit(data, fit.prior), index) for data in prefixes]
    return Scene(
        theta.arrival(sizes, earlier, "Observations so far", _axis(fit, index)), _readout(fit, index, theta)
    )


def _training(_: State, fit: classes.Fit, index: int, theta: Probability) -> Scene:
    window, size = theta.window(), len(fit.data.labels)
    losses = fit.losses(index, window)
    chart = replace(theta.training(losses, _axis(fit, index, window)), y_title="Loss (nats), less a constant")
    ways = prior_four_ways(written(fit.prior), fit.prior.powers, ("θ₁", "θ₂", "θ₃"))
    at, shares = ("MAP", fit.map.value) if isinstance(fit.map, Unique) else ("posterior mean", fit.mean)
    one_hot = f"({', '.join('01'[k == index] for k in range(size))})" if size <= 8 else "a 1 among 0s"
    by_index, by_vector = (
        formats.number(loss(fit.data, shares))
        for loss in (predict.loss_from_indices, predict.loss_from_one_hot)
    )
    note = (
        f"{_name(fit, index)} is the index {index + 1}, or the one-hot label {one_hot}. At the {at} the data's "
        f"cross-entropy is {by_index} from indices, −Σ log θ[y], and {by_vector} from one-hot labels, −ΣΣ yⱼ log θⱼ."
    )
    return Scene(chart, readout.block([*theta.stats[:2], *ways], theta.training_sentence(), note))
