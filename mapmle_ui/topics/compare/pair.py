"""Two groups: both posteriors, their difference, and which is better."""

import math
from dataclasses import dataclass, replace

from mapmle_core import InputError, Undefined
from mapmle_core._distributions.view import places
from mapmle_core.groups.compare import difference
from mapmle_core.results import defined
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark
from mapmle_ui.charts.curves import Layer, curves_chart
from mapmle_ui.charts.scene import Scene
from mapmle_ui.model_page.summary import percent
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.text.formats import Show
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.compare import words
from mapmle_ui.topics.compare.settings import CompareSettings

_NOT_RANDOMISED = "Groups that weren't randomised may differ for other reasons."


@dataclass(frozen=True)
class Gap:
    """The second group's parameter minus the first's; or, under the log-normal, the ratio of their medians."""

    chance: float  # It is the chance that the second group is the better one.
    likeliest: float | Undefined
    low: float
    high: float


def gap(settings: CompareSettings) -> Gap:
    ranked, tail = settings.ranked, (1 - settings.mass) / 2
    if None in ranked.posteriors:
        raise InputError(" ".join(words.cautions(settings)))
    between = defined(difference(ranked.fits[1], ranked.fits[0]))
    low, high = defined(between.quantile(tail)), defined(between.quantile(1 - tail))
    return Gap(float(defined(ranked.chances)[1]), between.mode, low, high)


def scene(settings: CompareSettings) -> Scene:
    ranked, between = settings.ranked, gap(settings)
    names = escape.told_apart(settings.data.names, 16)
    show = words.shower(settings, [*ranked.mles, *ranked.maps])
    stats = [
        Stat(f"MAP of {name}", show(map_estimate), "map", f"MLE {show(mle)}")
        for name, map_estimate, mle in zip(names, ranked.maps, ranked.mles, strict=True)
    ]
    low, high = (_size(settings, end) for end in (between.low, between.high))
    likeliest = "none" if isinstance(between.likeliest, Undefined) else _size(settings, between.likeliest)
    stats.append(
        Stat(
            f"{names[1]} {'÷' if settings.in_logs else '−'} {names[0]}",
            likeliest if isinstance(between.likeliest, Undefined) else likeliest + _unit(settings),
            detail=f"{percent(settings.mass)} interval {low} to {high}",
        )
    )
    sentence, notes = verdict(settings, between), [*words.cautions(settings), _NOT_RANDOMISED]
    if isinstance(between.likeliest, Undefined):
        notes.insert(0, between.likeliest.reason)
    return Scene(_chart(settings, names, show, sentence), readout.block(stats, sentence, " ".join(notes)))


def verdict(settings: CompareSettings, between: Gap) -> str:
    """A winner is named only if the chance is convincing, and both groups have data."""
    second_leads = between.chance >= 0.5
    loser, winner = settings.data.names if second_leads else reversed(settings.data.names)
    chance = between.chance if second_leads else 1 - between.chance
    claim = f"{winner} is better than {loser} with probability {words.chance(chance)}"
    if chance < words.CONVINCING or not all(data.n for data in settings.data.members):
        return f"The data don't settle which is better: {claim}."
    if isinstance(between.likeliest, Undefined):
        return f"{claim}."
    lead = math.log(between.likeliest) if settings.in_logs else between.likeliest
    if (lead > 0) != (second_leads != settings.lower_is_better):
        return f"{claim}."  # A skewed difference can peak on the other side of 0.
    if settings.in_logs:
        return f"{claim}, most likely by a factor of {_size(settings, math.exp(abs(lead)))}."
    return f"{claim}, most likely by {_size(settings, abs(lead))}{_unit(settings)}."


def _size(settings: CompareSettings, value: float) -> str:
    if settings.in_logs:
        return formats.rounded(value, 3)
    return formats.rounded(100 * value if settings.data.kind == "outcomes" else value, 2)


def _unit(settings: CompareSettings) -> str:
    if settings.data.kind == "durations" and not settings.in_logs:
        return f" {settings.unit}"
    return " points" if settings.data.kind == "outcomes" else ""


def _chart(settings: CompareSettings, names: list[str], show: Show, sentence: str) -> Chart:
    views = [fit.view() for fit in settings.ranked.fits]
    windows = [window for view in views if (window := view.window())]
    window = min(low for low, _ in windows), max(high for _, high in windows)
    layers, marks = [], []
    for name, view, opacity in zip(map(escape.plotly, names), views, (0.5, 1), strict=True):
        posterior = view.curves(window).posterior
        assert posterior
        peaks = [(f"MAP of {name}: {show(place)}", place) for place in places(view.map)]
        layers.append(Layer(f"Posterior of {name}", posterior, style.POSTERIOR, peaks, opacity=opacity))
        marks += [
            Mark(f"MLE of {name}: {show(place)}", place, 0, style.LIKELIHOOD, stem=False)
            for place in places(view.mle)
        ]
    if prior := views[0].curves(window).prior:
        layers.append(Layer("Prior", prior, style.PRIOR, sets_height=False))
    chart = curves_chart(layers, window, "", f"The posteriors of both groups. {sentence}")
    return words.on_axis(settings, replace(chart, marks=[*chart.marks, *marks]))
