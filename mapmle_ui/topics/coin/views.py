"""The views that only the coin has, and the probe that it adds to the curves."""

import math
from dataclasses import replace

from mapmle_core import InputError, Unique
from mapmle_core._distributions.view import places
from mapmle_core.coin import Beta, curves
from mapmle_ui.charts import strips, style
from mapmle_ui.charts.chart import Chart, Mark
from mapmle_ui.charts.curves import Layer, curves_chart, with_rule
from mapmle_ui.charts.guesses import Axis
from mapmle_ui.charts.scene import Scene
from mapmle_ui.model_page import views
from mapmle_ui.model_page.model import Model
from mapmle_ui.text import formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.coin import drawn
from mapmle_ui.topics.coin.results import written
from mapmle_ui.topics.coin.settings import CoinSettings

_FLAT = Beta(1, 1)  # Under it the MAP is the MLE, so a view for beginners leaves the MAP out.


def strip(settings: CoinSettings) -> str:
    """Only a Beta is worth imaginary flips."""
    belief = settings.belief
    return strips.of_flips(
        settings.known_data, belief.imaginary if isinstance(belief, Beta) else (0, 0), settings.names
    )


def probed_curves(model: Model[CoinSettings], settings: CoinSettings) -> Scene:
    scene = views.curves(model, settings, log=settings.view == "log")
    if settings.view == "density":
        givens = scene.givens
        assert givens
        scene = replace(
            scene,
            chart=drawn.with_points(scene.chart, settings),
            givens=lambda: drawn.with_points(givens(), settings),
        )
    if settings.probe is None:
        return scene
    at, place = curves.probe(settings.fit, settings.probe), f"θ = {formats.plain(settings.probe)}"
    values = (
        f"At {place}: likelihood {formats.from_log(at.log_likelihood)} (the chance of these counts, before scaling), "
        f"prior density {formats.from_log(at.log_prior)}, posterior density {formats.from_log(at.log_posterior)}."
    )
    chart = with_rule(scene.chart, settings.probe, place)
    return replace(scene, chart=chart, readout=scene.readout + readout.small(values))


def likelihood(model: Model[CoinSettings], settings: CoinSettings) -> Scene:
    """The likelihood before it is scaled, so that its heights are chances and its area is not 1."""
    fit, summary = settings.fit, model.summary(settings)
    window = summary.view.window(with_posterior=False) or (0.0, 1.0)
    scaled = summary.view.curves(window).likelihood
    if scaled is None:
        raise InputError("With no flips the likelihood is 1 for every θ.")

    def chance(theta: float) -> str:
        return formats.from_log(curves.probe(fit, theta).log_likelihood)

    marks = [(f"{label}: chance {chance(theta)}", theta) for label, theta in summary.marks("MLE", fit.mle)]
    if settings.probe is not None:
        marks.append(
            (f"θ = {formats.plain(settings.probe)}: chance {chance(settings.probe)}", settings.probe)
        )
    curve = replace(scaled, log_y=scaled.log_y + math.log(fit.likelihood_area))
    sentence = "The height is the chance of these counts, in any order, if θ had that value."

    def chart(layer: Layer) -> Chart:
        drawn = curves_chart([layer], window, summary.axis, sentence, y_title="Chance of the data")
        return replace(drawn, strip=strips.of_flips(fit.data, (0, 0), settings.names))

    # A probe is about one height, and a shaded area would say otherwise.
    shaded, area = (window,) if settings.probe is None else (), f"Area {formats.number(fit.likelihood_area)}"
    layer = Layer("Likelihood", curve, style.LIKELIHOOD, marks, shaded, area)
    probed = [] if settings.probe is None else [(f"θ = {formats.plain(settings.probe)}", settings.probe)]
    given = replace(layer, marks=probed, band_name="Its area", readable=False)
    axes = views.estimates_on("x", summary) | dict.fromkeys(("at_probe", "at_mle"), Axis("y", most=1))
    html = readout.block(summary.stats[:1] if settings.belief == _FLAT else summary.stats, sentence)
    return Scene(chart(layer), html, givens=lambda: chart(given), axes=axes)


def estimates(model: Model[CoinSettings], settings: CoinSettings) -> Scene:
    """A number line, for a class that has met no curve yet."""
    summary, has_prior = model.summary(settings), settings.belief != _FLAT
    maxima = [("MLE", summary.view.mle, style.LIKELIHOOD), ("MAP", summary.view.map, style.POSTERIOR)]
    marks = [
        Mark(label, place, 0.3, look)
        for name, maximum, look in maxima[: 1 + has_prior]
        for label, place in summary.marks(name, maximum)
    ]
    layout = {"yaxis": {"visible": False}, "showlegend": False}
    coins = strips.large(strip(settings))
    anchor = style.guide([0, 1], [0, 0])  # plotly draws no axis for a chart with no trace.
    line = Chart(
        [anchor],
        "A number line from 0 to 1.",
        summary.axis,
        "",
        (-0.03, 1.03),
        (0, 1),
        layout=layout,
        strip=coins,
    )
    sentence = summary.sentence if has_prior else "The MLE is the chance that best explains the data."
    return Scene(
        replace(line, marks=marks, alt=f"{line.alt} {'. '.join(mark.label for mark in marks)}"),
        readout.block(summary.stats[: 1 + has_prior], sentence),
        givens=lambda: line,
        axes=views.estimates_on("x", summary),
    )


def training(model: Model[CoinSettings], settings: CoinSettings) -> Scene:
    fit, prior = settings.fit, []
    if isinstance(fit.prior, Beta):
        prior = views.prior_four_ways(written(fit.prior), fit.prior.imaginary, ("θ", "(1−θ)"))
    return views.as_training(model.summary(settings), fit.losses, prior)


def log_odds(_: Model[CoinSettings], settings: CoinSettings) -> Scene:
    fit = settings.fit
    moved = curves.in_log_odds(fit)
    show = readout.format_for(fit.mle, fit.map, moved.map, 1)

    def marks(name: str, thetas: tuple[float, ...]) -> list[tuple[str, float]]:
        return [(f"{name}: θ = {show(theta)}", curves.log_odds(theta)) for theta in thetas if 0 < theta < 1]

    layers = [
        Layer("Posterior", moved.posterior, style.POSTERIOR, marks("MAP", places(moved.map))),
        Layer("Prior", moved.prior, style.PRIOR),
        Layer("Likelihood", moved.likelihood, style.LIKELIHOOD, marks("MLE", places(fit.mle))),
    ]
    mle, before, after = (readout.estimate(maximum, show) for maximum in (fit.mle, fit.map, moved.map))
    alt = f"The curves over log-odds. MLE: {mle}. MAP in θ: {before}. MAP in log-odds, mapped back: {after}."
    chart = curves_chart(
        layers, moved.posterior.bulk, "Log-odds, log(θ / (1−θ))", alt, y_title="Share of own peak"
    )
    stats = [
        Stat("MLE, either way", mle, "mle"),
        Stat("MAP found in θ", before, "map"),
        Stat("MAP found in log-odds, as a θ", after, "map"),
    ]
    sentence = (
        "A density stretches with its axis, so its peak can move. A likelihood is no density: the MLE stays."
    )
    if isinstance(fit.mle, Unique) and fit.mle.value in (0, 1):
        sentence += " In log-odds this MLE lies at infinity, off the chart."
    axes = dict.fromkeys(("mle", "log_odds_map"), Axis("x", _in_log_odds))
    return Scene(chart, readout.block(stats, sentence), axes=axes)


def _in_log_odds(theta: float) -> float:
    return curves.log_odds(theta) if 0 < theta < 1 else math.copysign(math.inf, theta - 0.5)
