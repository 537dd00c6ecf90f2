"""The classifier page's chart and readout, for the chosen view."""

from dataclasses import replace

from mapmle_core import Undefined, classifier
from mapmle_core.classifier import Gaussian, Weights
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.guesses import Axis
from mapmle_ui.charts.scene import Scene
from mapmle_ui.text import formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.classifier import example, fits, regions, strength, weights
from mapmle_ui.topics.classifier.fits import Pair
from mapmle_ui.topics.classifier.settings import ClassifierSettings


def scene(settings: ClassifierSettings) -> Scene:
    pair = fits.pair(settings)
    if settings.view == "example":
        drawn = example.scene(pair, settings.example)
    elif settings.view == "strength":
        drawn = _with_readout(pair, *strength.view(pair, fits.path(settings)))
    elif settings.view == "weights":
        drawn = _with_readout(pair, *weights.view(pair), _convention(pair))
    else:
        drawn = _regions(pair)
    subject = (settings.data_key, settings.model, settings.view)
    return replace(drawn, subject=subject, givens=lambda: regions.points_chart(pair.data.training))


def _regions(pair: Pair) -> Scene:
    grids, sentences = [], [_about_losses(pair)]
    for each in pair.both:
        grid = classifier.views.regions(each.model, pair.data)
        if isinstance(grid, Undefined):
            return _with_readout(
                pair, weights.view(pair)[0], f"{sentences[0]} {grid.reason} These are the weights."
            )
        grids.append(grid)
        sentences.append(regions.why_no_boundary(each, grid, pair.data.training))
    return _with_readout(
        pair, regions.regions_chart(pair, grids), " ".join(filter(None, sentences)), regions.SHADING
    )


def _with_readout(pair: Pair, chart: Chart, sentence: str, note: str = "") -> Scene:
    show = formats.telling_apart(*(each.held_out.cross_entropy for each in pair.both), most=3)
    stats = [
        Stat(f"{each.name} held-out loss", show(each.held_out.cross_entropy), each.name.lower(), each.caveat)
        for each in pair.both
    ]
    terms = classifier.views.regularisation(pair.prior, pair.data.training)
    is_gaussian = isinstance(pair.prior, Gaussian)
    name, kind = ("Weight decay", "decay") if is_gaussian else ("L1 strength", "lasso")
    stats.append(Stat(name, formats.plain(terms.on_summed_loss), kind))
    mle, with_prior = (formats.number(each.training.cross_entropy) for each in pair.both)
    notes = [
        f"The training loss is {mle} for the MLE and {with_prior} for the MAP.",
        f"{name} is for the summed loss. For the mean loss it is {formats.number(terms.on_mean_loss)}.",
    ]
    if isinstance(pair.map.model, Weights):
        doubled = ", doubled for two classes" if is_gaussian and len(pair.map.model.coef) == 2 else ""
        notes.append(f"scikit-learn's C is {formats.plain(terms.sklearn_c)}{doubled}.")
    return Scene(
        replace(chart, alt=f"{chart.alt} {sentence}"),
        readout.block(stats, sentence) + pair.details(note, *notes),
        axes={"largest_weight": Axis("y", lane=True)} if chart.y_title == "Weight" else {},
    )


def _about_losses(pair: Pair) -> str:
    before, after = (each.held_out.cross_entropy for each in pair.both)
    show = formats.telling_apart(before, after, most=3)
    start = "There is no MLE: training would never end. The prior" if pair.mle.unattained else "The prior"
    if show(before) == show(after):
        return f"{start} leaves the held-out loss at {show(before)}."
    return f"{start} {'lowers' if after < before else 'raises'} the held-out loss from {show(before)} to {show(after)}."


def _convention(pair: Pair) -> str:
    if not isinstance(pair.map.model, Weights):
        return ""
    median = "" if isinstance(pair.prior, Gaussian) else " (the MAP's have median 0)"
    return f"Only differences between classes matter, so each feature's weights have mean 0{median}."
