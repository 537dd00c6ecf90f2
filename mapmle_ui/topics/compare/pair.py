"""Two groups: both posteriors, their difference, and which is better."""

import math
from dataclasses import dataclass, replace

import numpy as np

from mapmle_core import InputError, Undefined, groups
from mapmle_core._distributions.view import places
from mapmle_core.groups import decision
from mapmle_core.groups.compare import Difference, difference
from mapmle_core.results import defined
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark
from mapmle_ui.charts.curves import Layer, curves_chart
from mapmle_ui.charts.scene import Scene
from mapmle_ui.model_page.summary import percent
from mapmle_ui.state.memo import remembered
from mapmle_ui.text import escape, readout
from mapmle_ui.text.formats import Show
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.compare import strip, words
from mapmle_ui.topics.compare.settings import CompareSettings

FIRST, SECOND = replace(style.POSTERIOR, rgb=(201, 64, 122)), style.POSTERIOR  # answers.css has them too.
NOTICEABLE = 0.03  # A chance that moves less than this under a sceptic's prior does not rest on the prior.
_difference = remembered(difference)


@dataclass(frozen=True)
class Gap:
    """The second group's parameter minus the first's; or, under the log-normal, the ratio of their medians."""

    chance: float  # That the second group is the better one.
    likeliest: float | Undefined
    low: float
    high: float


def difference_of(settings: CompareSettings) -> Difference:
    ranked = settings.ranked
    if None in ranked.posteriors:
        raise InputError(" ".join(words.cautions(settings)))
    return defined(_difference(ranked.fits[1], ranked.fits[0]))


def for_a_sceptic(settings: CompareSettings) -> Difference | None:
    fits = decision.for_a_sceptic(*settings.ranked.fits)
    between = fits if isinstance(fits, Undefined) else difference(fits[1], fits[0])
    return None if isinstance(between, Undefined) else between


def sceptic(settings: CompareSettings) -> str:
    """The start of a sentence, which goes on with what a sceptic would find."""
    worth = decision.sceptic_worth(*settings.ranked.fits)
    items = {"outcomes": "trials", "rates": "events", "durations": "tasks"}[settings.data.kind]
    return (
        "Much rests on the prior. If it expected the groups to be alike, "
        f"with the weight of {worth:,} more {items} in each,"
    )


def _doubt(settings: CompareSettings, between: Gap) -> str:
    """Little data can name a winner only with the prior's help, and the reader must know."""
    chance, fits = max(between.chance, 1 - between.chance), decision.for_a_sceptic(*settings.ranked.fits)
    if chance < words.CONVINCING or isinstance(fits, Undefined):
        return ""
    higher = groups.chance_greater(fits[1], fits[0])
    if isinstance(higher, Undefined):
        return ""
    doubted = higher if (between.chance > 0.5) != settings.lower_is_better else 1 - higher
    if doubted >= words.CONVINCING or chance - doubted < NOTICEABLE:
        return ""
    return f"⚠ {sceptic(settings)} that probability would be {words.chance(doubted)}."


def gap(settings: CompareSettings) -> Gap:
    ranked, between, tail = settings.ranked, difference_of(settings), (1 - settings.mass) / 2
    low, high = defined(between.quantile(tail)), defined(between.quantile(1 - tail))
    return Gap(float(defined(ranked.chances)[1]), between.mode, low, high)


def scene(settings: CompareSettings) -> Scene:
    ranked, between = settings.ranked, gap(settings)
    names = escape.told_apart(settings.data.names, 16)
    show = words.shower(settings, [*ranked.mles, *ranked.maps])
    stats = []
    for name, fit in zip(names, ranked.fits, strict=True):
        mle, map_estimate = words.estimates(fit, show)
        stats.append(Stat(f"MAP of {name}", map_estimate, "map", f"MLE {mle}"))
    low, high = (size(settings, end) for end in (between.low, between.high))
    likeliest = between.likeliest
    stats.append(
        Stat(
            f"{names[1]} {'÷' if settings.in_logs else '−'} {names[0]}",
            "none" if isinstance(likeliest, Undefined) else with_unit(settings, size(settings, likeliest)),
            detail=f"{percent(settings.mass)} interval {low} to {high}",
        )
    )
    sentence, notes = (
        verdict(settings, between),
        [*words.cautions(settings), assumed(settings, "; see Options")],
    )
    if isinstance(between.likeliest, Undefined):
        notes.insert(0, between.likeliest.reason)
    html = readout.block(stats, sentence, _doubt(settings, between), " ".join(notes))
    data = strip.draw(settings.data.names, settings.counted_data.members, settings.in_logs)
    return Scene(
        replace(_chart(settings, names, show, sentence), strip=data), f'<div class="pair">{html}</div>'
    )


def assumed(settings: CompareSettings, hint: str = "") -> str:
    """Nothing in the data says whether more is good, as with sales, or bad, as with claims."""
    way = "Lower" if settings.lower_is_better else "Higher"
    return f"{way} counts as better{hint}. Groups that weren't randomised may differ for other reasons."


def verdict(settings: CompareSettings, between: Gap) -> str:
    """A winner is named only if the chance is convincing, and both groups have data."""
    second_leads = between.chance >= 0.5
    loser, winner = settings.data.names if second_leads else reversed(settings.data.names)
    chance = between.chance if second_leads else 1 - between.chance
    claim = f"{winner} is better than {loser} with probability {words.chance(chance)}"
    if chance < words.CONVINCING or not all(map(words.has_data, settings.counted_data.members)):
        return f"The data don't settle which is better: {claim}."
    if isinstance(between.likeliest, Undefined):
        return f"{claim}."
    lead = math.log(between.likeliest) if settings.in_logs else between.likeliest
    if lead == 0 or (lead > 0) != (second_leads != settings.lower_is_better):
        return f"{claim}."  # A skewed difference can peak on the other side of 0.
    if settings.in_logs:
        return f"{claim}, most likely by a factor of {size(settings, math.exp(abs(lead)))}."
    return f"{claim}, most likely by {with_unit(settings, size(settings, abs(lead)))}."


def size(settings: CompareSettings, value: float) -> str:
    """A difference or a ratio, with the digits that its posterior supports."""
    if settings.in_logs:
        return words.within(value, value * spread(settings), 3)
    scale = 100 if settings.data.kind == "outcomes" else 1
    return words.within(scale * value, scale * spread(settings))


def spread(settings: CompareSettings) -> float:
    """About the width of the difference's 95% interval, unless its tails are heavy."""
    between = difference_of(settings)
    return float(np.ptp(between.quantiles_a[200:600]) + np.ptp(between.quantiles_b[200:600]))


def with_unit(settings: CompareSettings, number: str) -> str:
    if number in ("1", "−1") and settings.data.kind == "outcomes":
        return f"{number} point"
    return number + unit(settings)


def unit(settings: CompareSettings) -> str:
    if settings.data.kind == "durations" and not settings.in_logs:
        return f" {settings.symbol}".rstrip()
    return " points" if settings.data.kind == "outcomes" else ""


def _chart(settings: CompareSettings, names: list[str], show: Show, sentence: str) -> Chart:
    views = [fit.view() for fit in settings.ranked.fits]
    windows = [window for view in views if (window := view.window())]
    window = min(low for low, _ in windows), max(high for _, high in windows)
    layers, marks = [], []
    for name, view, look in zip(map(escape.plotly, names), views, (FIRST, SECOND), strict=True):
        posterior = view.curves(window).posterior
        assert posterior
        # Where the two coincide, one label stands on the group's own curve, and a phone has no room for its name.
        coincide = list(map(show, places(view.map))) == list(map(show, places(view.mle)))
        whose = "" if coincide else f" of {name}:"
        peaks = [(f"MAP{whose} {show(place)}", place) for place in places(view.map)]
        layers.append(
            Layer(f"Posterior of {name}{' (profile)' * view.draws_profile}", posterior, look, peaks)
        )
        marks += [
            Mark(f"MLE{whose} {show(place)}", place, 0, style.LIKELIHOOD, stem=False)
            for place in places(view.mle)
        ]
    if prior := views[0].curves(window).prior:
        layers.append(Layer("Prior", prior, style.PRIOR, sets_height=False))
    chart = curves_chart(layers, window, "", f"The posteriors of both groups. {sentence}")
    under = list(map(_shading, layers[:2]))
    in_order = [trace | {"legendrank": 9} if "legendrank" in trace else trace for trace in chart.traces]
    return words.on_axis(settings, replace(chart, traces=[*under, *in_order], marks=[*chart.marks, *marks]))


def _shading(layer: Layer) -> style.Trace:
    x, y = layer.curve.x, np.minimum(layer.curve.y, 1e3 * layer.curve.y[np.isfinite(layer.curve.y)].max())
    outline = np.concatenate([x[:1], x, x[-1:]]), np.concatenate([[0], y, [0]])
    return style.area(
        "", *outline, layer.style, 0.12, legendgroup=layer.name.split(" (")[0], showlegend=False
    )
