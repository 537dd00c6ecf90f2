"""The coin page's chart and readout, for each view."""

from dataclasses import replace

from mapmle_core import Unique, coin
from mapmle_core._distributions import arrival
from mapmle_core._distributions.density import curve_of
from mapmle_core._distributions.view import places
from mapmle_core.coin import Beta, curves
from mapmle_core.coin.model import Belief, parts
from mapmle_ui.charts import chart as charts
from mapmle_ui.charts import style
from mapmle_ui.charts.arrival import NO_ORDER, trail
from mapmle_ui.charts.chart import Mark
from mapmle_ui.charts.curves import Layer, curves_chart, pinned_layers, with_rule
from mapmle_ui.charts.live import Scene
from mapmle_ui.model_page import options
from mapmle_ui.model_page.probability import Probability, prior_four_ways
from mapmle_ui.state.page import State
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.coin import settings


def scene(state: State) -> Scene:
    fit = settings.fit(state)
    theta = probability(state, fit)
    view = "density" if state.hidden and state["view"] != "log" else state["view"]
    draw = {"arrival": _arrival, "training": _training, "coordinate": _coordinate}.get(view, _densities)
    return replace(draw(state, fit, theta), subject=(fit.data, view))


def teaser(state: State) -> Scene:
    """The home page's chart: HHT, with as many imaginary heads as tails."""
    fit = coin.fit(coin.Flips(2, 1), Beta.from_imaginary(state["imaginary"], state["imaginary"]))
    theta = probability(state.having(mass=0.95, interval="hdi"), fit)
    layers = [replace(layer, band=()) for layer in theta.layers(hidden=False)]
    chart = curves_chart(layers, (0, 1), "θ, the chance of heads", theta.sentence())
    return Scene(chart, readout.block([], theta.sentence()))


def probability(state: State, fit: coin.Fit) -> Probability:
    beliefs = fit.likelihood, fit.prior, fit.posterior
    return Probability(
        fit.data.n, *beliefs, fit.mle, fit.map, fit.data_share, state["mass"], state["interval"]
    )


def written(belief: Belief) -> str:
    return " + ".join(
        f"{formats.plain(weight)} · " * (weight < 1)
        + f"Beta({formats.plain(part.a)}, {formats.plain(part.b)})"
        for weight, part in parts(belief)
    )


def _axis(state: State, window: tuple[float, float] = (0, 1)) -> str:
    name = "heads" if state["heads_name"] == "Heads" else escape.plotly(state["heads_name"])
    return f"θ, the chance of {name}" + " (zoomed in)" * (window != (0, 1))


def _densities(state: State, fit: coin.Fit, theta: Probability) -> Scene:
    window, layers, notes = theta.window(state.hidden), theta.layers(state.hidden), list(theta.notes)
    if state["prior"] != "beta" and isinstance(fit.prior, Beta):
        notes.append(f"This prior is {written(fit.prior)}.")
    old, pin_problem = options.pinned_fit(state, settings.fit)
    notes.append(pin_problem)
    if old:
        posterior = None if state.hidden else curve_of(old.posterior, window, places(old.map))
        layers += pinned_layers(curve_of(old.prior, window), posterior, theta.marks("Pinned MAP", old.map))
        notes.append(f"The pinned prior is {written(old.prior)}.")
    if state["trail"] and not state.hidden:
        sizes = arrival.trail_sizes(fit.data.n) if fit.data.ordered else []
        earlier = [coin.fit(each, fit.prior).posterior for each in fit.data.prefixes(sizes)] if sizes else []
        layers += trail([curve_of(posterior, window) for posterior in earlier])
        notes += [] if fit.data.ordered else ["There is no trail, because counts have no order."]
    alt = f"The prior {written(fit.prior)} and the likelihood over θ. " + (
        "" if state.hidden else theta.sentence()
    )
    probe, log = state["probe"], state["view"] == "log"
    chart = curves_chart(layers, window, _axis(state, window), alt, log=log)
    if probe is not None:
        at, label = curves.probe(fit, probe), f"θ = {formats.plain(probe)}"
        likelihood = [layer for layer in layers if layer.style is style.LIKELIHOOD and layer.readable]
        if likelihood and window[0] <= probe <= window[1] and not log:
            label = f"Likelihood {formats.from_log(at.log_likelihood)}"
            height = likelihood[0].height_at(probe)
            chart = replace(
                chart, marks=[*chart.marks, Mark(label, probe, height, style.LIKELIHOOD, hollow=True)]
            )
        else:
            chart = with_rule(chart, probe, label)
        notes.insert(
            0,
            f"At θ = {formats.plain(probe)}: likelihood {formats.from_log(at.log_likelihood)} (the chance of "
            f"these counts, before scaling), prior density {formats.from_log(at.log_prior)}, "
            f"posterior density {formats.from_log(at.log_posterior)}.",
        )
    return Scene(
        chart, readout.HIDDEN if state.hidden else readout.block(theta.stats, theta.sentence(), *notes)
    )


def _arrival(state: State, fit: coin.Fit, theta: Probability) -> Scene:
    words = readout.block(theta.stats, theta.sentence())
    if not (fit.data.n and fit.data.ordered):
        return Scene(charts.message(NO_ORDER), words)
    sizes = arrival.sizes(fit.data.n, 40 if isinstance(fit.prior, Beta) else 16)
    earlier = [probability(state, coin.fit(each, fit.prior)) for each in fit.data.prefixes(sizes)]
    return Scene(theta.arrival(sizes, earlier, "Flips so far", _axis(state)), words)


def _training(state: State, fit: coin.Fit, theta: Probability) -> Scene:
    chart = theta.training(fit.losses(theta.window()), _axis(state, theta.window()))
    stats = theta.stats[:2]
    if isinstance(fit.prior, Beta):
        stats += prior_four_ways(written(fit.prior), fit.prior.imaginary, ("θ", "(1−θ)"))
    return Scene(chart, readout.block(stats, theta.training_sentence()))


def _coordinate(state: State, fit: coin.Fit, theta: Probability) -> Scene:
    moved = curves.in_log_odds(fit)
    show = readout.format_for(fit.mle, fit.map, moved.map, landmarks=(1,))

    def marks(name: str, at: tuple[float, ...]) -> list[tuple[str, float]]:
        return [(f"{name}: θ = {show(place)}", curves.log_odds(place)) for place in at if 0 < place < 1]

    layers = [
        Layer("Posterior", moved.posterior, style.POSTERIOR, marks("MAP", places(moved.map))),
        Layer("Prior", moved.prior, style.PRIOR),
        Layer("Likelihood", moved.likelihood, style.LIKELIHOOD, marks("MLE", places(fit.mle))),
    ]
    mle, before, after = (readout.estimate(best, show) for best in (fit.mle, fit.map, moved.map))
    sentence = (
        "A density stretches with its axis, so its peak can move. A likelihood is no density: the MLE stays."
    )
    alt = f"The curves over log-odds. MLE: {mle}. MAP in θ: {before}. MAP in log-odds, mapped back: {after}."
    chart = curves_chart(
        layers, moved.posterior.bulk, "Log-odds, log(θ / (1−θ))", alt, y_title="Share of own peak"
    )
    stats = [
        Stat("MLE, either way", mle, "mle"),
        Stat("MAP found in θ", before, "map"),
        Stat("MAP found in log-odds, as a θ", after, "map"),
    ]
    at_an_end = isinstance(fit.mle, Unique) and fit.mle.value in (0, 1)
    return Scene(
        chart,
        readout.block(stats, sentence, "In log-odds this MLE lies at infinity, off the chart." * at_an_end),
    )
