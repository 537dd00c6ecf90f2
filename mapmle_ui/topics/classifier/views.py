"""The classifier page's chart and readout, for each view."""

from dataclasses import replace

from mapmle_core import Undefined, classifier
from mapmle_core.classifier import Gaussian, Weights
from mapmle_ui.charts.live import Scene
from mapmle_ui.state.page import State
from mapmle_ui.text import formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.classifier import example, fits, regions, settings, strength
from mapmle_ui.topics.classifier.fits import Pair
from mapmle_ui.topics.classifier.weights import weights_chart


def scene(state: State) -> Scene:
    subject = (settings.identity(state), state["model"], state["view"], state.hidden)
    if state.hidden:
        return Scene(regions.points_chart(settings.data(state).training), readout.HIDDEN, subject)
    return replace(_revealed(state, fits.pair(state)), subject=subject)


def _revealed(state: State, pair: Pair) -> Scene:
    if state["view"] == "example":
        return example.scene(pair, state["example"])
    if state["view"] == "strength":
        path = fits.path(state)
        words = _readout(pair, strength.sentence(path), strength.note(pair, path))
        return Scene(strength.strength_chart(pair, path), words)
    if state["view"] == "weights":
        return Scene(weights_chart(pair), _readout(pair, _about_weights(pair), _convention(pair)))
    chart, sentence = regions.regions_chart(pair), _about_losses(pair)
    if isinstance(chart, Undefined):
        return Scene(weights_chart(pair), _readout(pair, sentence, f"{chart.reason} These are the weights."))
    return Scene(replace(chart, alt=f"{chart.alt} {sentence}"), _readout(pair, sentence, regions.SHADING))


def _readout(pair: Pair, sentence: str, note: str) -> str:
    show = formats.telling_apart(*(each.held_out.cross_entropy for each in pair.both))
    stats = [
        Stat(
            f"{each.title}, held-out loss",
            show(each.held_out.cross_entropy),
            each.kind,
            f"training loss {formats.number(each.training.cross_entropy)}",
        )
        for each in pair.both
    ]
    terms = classifier.views.regularisation(pair.prior, pair.data.training)
    name = "Weight decay" if isinstance(pair.prior, Gaussian) else "L1 strength"
    on_mean = f"{formats.number(terms.on_mean_loss)} on the mean loss"
    stats.append(Stat(name, formats.plain(terms.on_summed_loss), "prior", on_mean))
    if isinstance(pair.map.model, Weights):
        doubled = "doubled for two classes" * (
            isinstance(pair.prior, Gaussian) and len(pair.map.model.coef) == 2
        )
        stats.append(Stat("scikit-learn's C", formats.plain(terms.sklearn_c), "prior", doubled))
    return readout.block(stats, sentence, f"{pair.reasons} {note}".strip())


def _about_losses(pair: Pair) -> str:
    mle, best = (each.held_out.cross_entropy for each in pair.both)
    show = formats.telling_apart(mle, best)
    start = "There is no MLE. " * pair.mle.unattained + "The prior"
    before = show(mle) + f" ({pair.mle.caveat})" * (pair.mle.caveat == fits.STOPPED_EARLY)
    if show(mle) == show(best):
        return f"{start} leaves the held-out loss at {before}."
    change = "lowers" if best < mle else "raises"
    return f"{start} {change} the held-out loss from {before} to {show(best)}."


def _about_weights(pair: Pair) -> str:
    mle, best = (classifier.views.objective(each.model, pair.prior, pair.data.training) for each in pair.both)
    show = formats.telling_apart(mle.largest, best.largest)
    sentence = f"The prior takes the largest weight from {show(mle.largest)} to {show(best.largest)}"
    if pair.mle.unattained:
        sentence = (
            f"Without a prior the weights grow for ever. The prior holds the largest at {show(best.largest)}"
        )
    zeros = f", and sets {best.zeros} of the {best.weights} weights to exactly 0"
    return f"{sentence}{zeros * (not isinstance(pair.prior, Gaussian))}."


def _convention(pair: Pair) -> str:
    if not isinstance(pair.map.model, Weights):
        return ""
    median = "" if isinstance(pair.prior, Gaussian) else " (the MAP's have median 0)"
    return f"Only differences between classes matter, so each feature's weights have mean 0{median}."
