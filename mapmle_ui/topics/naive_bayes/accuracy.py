"""Held-out accuracy against α."""

import numpy as np
from numpy.typing import ArrayLike

from mapmle_core import Undefined
from mapmle_core._distributions.curve import Floats
from mapmle_core.naive_bayes import accuracy
from mapmle_core.naive_bayes.data import Messages
from mapmle_core.results import defined
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark
from mapmle_ui.charts.guesses import Axis
from mapmle_ui.charts.scene import Scene
from mapmle_ui.state.memo import remembered
from mapmle_ui.text import formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.naive_bayes.settings import ALPHAS, NaiveBayesSettings, bags_of

_TICKS = (1, 1.01, 1.1, 2, 11, 101)


def by_alpha(settings: NaiveBayesSettings) -> dict[float, float] | Undefined:
    """At each stop of the slider, and at the page's own α."""
    data = settings.fit.data
    if settings.alpha < 1:
        return Undefined("With α below 1 there is no MAP once a class lacks a word.")
    usual = _held_out(data, ALPHAS)
    own = usual if settings.alpha in ALPHAS else _held_out(data, (settings.alpha,))
    return (
        own
        if isinstance(usual, Undefined) or isinstance(own, Undefined)
        else dict(sorted((usual | own).items()))
    )


def show(share: float) -> str:
    return f"{share:.1%}" if share in (0, 1) or 0.001 <= share <= 0.999 else f"{share:.3%}"


def scene(settings: NaiveBayesSettings) -> Scene:
    found, data = defined(by_alpha(settings)), settings.data
    x, y = _place(list(found)), np.array(list(found.values()))
    mle, best = found[1], found[settings.alpha]
    hover = style.hover(f"α = {formats.plain(alpha)}: {show(share)}" for alpha, share in found.items())
    marks = [
        Mark(f"MAP {show(best)}", float(_place(settings.alpha)), best, style.POSTERIOR),
        Mark(f"MLE {show(mle)}", float(x[0]), mle, style.LIKELIHOOD),
    ]
    margin = max(np.ptp(y), 0.02)
    ticks = {"tickvals": _place(_TICKS).tolist(), "ticktext": list(map(formats.plain, _TICKS))}
    sentence = _best(found)
    sentence += f" Always saying the largest class would get {show(max(data.classes.counts) / data.n)}."
    chart = Chart(
        [style.line("MAP", x, y, style.POSTERIOR, showlegend=False, **hover)],
        f"Held-out accuracy against α. {sentence}",
        "α, from no prior to a strong one",
        "Held-out accuracy",
        (x[0] - 0.2, x[-1] + 0.1),
        (max(y.min() - 0.3 * margin, -0.03), min(y.max() + 0.3 * margin, 1 + 0.1 * margin)),
        marks,
        {"xaxis": ticks, "yaxis": {"tickformat": ".1~%"}},
    )
    stats = [
        Stat(f"{name} accuracy", show(share), name.lower(), f"{round(share * data.n):,} of {data.n:,}")
        for name, share in (("MLE", mle), ("MAP", best))
    ]
    axes = {"mle_accuracy": Axis("y"), "map_accuracy": Axis("y")}
    note = "Each fifth of the messages is held out in turn. A tie, or no answer, counts as wrong."
    return Scene(chart, readout.block(stats, sentence, note), "accuracy", axes=axes)


def _best(found: dict[float, float]) -> str:
    best = [formats.plain(alpha) for alpha, share in found.items() if share == max(found.values())]
    if len(best) == len(found):
        return "Here α makes no difference."
    if len(best) == 1:
        return f"Of the values tried, α = {best[0]} does best."
    return f"{len(best)} values of α tie for the best, from {best[0]} to {best[-1]}."


def _place(alphas: ArrayLike) -> Floats:
    """Logarithmic in the imaginary count α − 1, but with a place for 0."""
    return np.asarray(np.log10(np.asarray(alphas, float) - 1 + 0.002))


@remembered
def _held_out(data: Messages, alphas: tuple[float, ...]) -> dict[float, float] | Undefined:
    found = accuracy.held_out(bags_of(data), alphas)
    return found if isinstance(found, Undefined) else dict(zip(alphas, found.tolist(), strict=True))
