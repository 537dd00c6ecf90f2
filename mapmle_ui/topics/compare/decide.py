"""Stop or go on: which of two groups to choose, what a wrong choice would cost, and the chart of B − A."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import streamlit as st

from mapmle_core import InputError, Undefined, groups
from mapmle_core._distributions.curve import window_around
from mapmle_core.groups import decision
from mapmle_core.groups.decision import Outcomes
from mapmle_core.results import defined
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, round_up
from mapmle_ui.model_page.summary import from_logs, interval_name, percent
from mapmle_ui.state import fields
from mapmle_ui.state.memo import remembered
from mapmle_ui.state.page import Page
from mapmle_ui.text import escape, formats, readout, report
from mapmle_ui.text.quantities import Quantity, of_interval
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.compare import pair, times, words
from mapmle_ui.topics.compare.settings import CompareSettings
from mapmle_ui.topics.durations import question
from mapmle_ui.widgets import answers, controls

_loss_of = remembered(groups.expected_loss)
_POINTS = re.compile(r"\s*(%|(percentage )?points?|pp|pts?)\s*$", re.I)


@dataclass(frozen=True)
class Decision:
    outcomes: Outcomes
    losses: tuple[float | Undefined, float | Undefined]  # Of choosing the first group, and the second.
    lift: tuple[float, float, float] | Undefined  # The interval's low end, the median and the high end.
    choice: str
    doubt: str  # A caution, if the choice rests on the prior.


def fields_of(page: Page[CompareSettings]) -> None:
    def margin(settings: CompareSettings, typed: str) -> float:
        is_percent = settings.data.kind == "outcomes" or settings.in_logs
        if "%" in typed and not is_percent:
            raise InputError("Give the difference itself, not a percentage.")
        if settings.data.kind == "durations" and settings.symbol and not is_percent:
            return question.amount(times.as_one_page(settings), typed) or 0.0
        number: float = fields.of(CompareSettings)["margin"].parse_typed(
            _POINTS.sub("", typed).strip() or "0"
        )
        if settings.data.kind == "outcomes" and number >= 100:
            raise InputError("Two chances differ by less than 100 points. From 5% to 6% is 1 point.")
        return number

    settings = page.settings
    unit = (
        "%"
        if settings.in_logs
        else pair.unit(settings).strip() or "in the rate" * (settings.data.kind == "rates")
    )
    with controls.row(align="top"):
        label = "Smallest difference that matters" + (f" ({unit})" if unit else "")
        controls.typed(page, "margin", label, parse=margin)
    with controls.row(align="top"):
        levels = {p: f"{percent(p)} sure" for p in _levels(settings)}
        controls.select(page, "certainty", "Choose once it is", levels)
        if settings.data.n == 2:
            names = {name: name for name in sorted(settings.data.names)}
            controls.select(page, "baseline", "Baseline", names, _first, shown=settings.data.names[0])


def _first(settings: CompareSettings, name: str) -> CompareSettings:
    """The difference and the lift are measured from the first group, and a file may begin with either."""
    data = settings.known_data
    if data.names[1:] != (name,):
        return settings
    swapped = replace(data, names=data.names[::-1], members=data.members[::-1])
    return settings.with_data(swapped, settings.origin if settings.origin.file else None)


def _levels(settings: CompareSettings) -> list[float]:
    return sorted({0.8, 0.9, 0.95, 0.99, settings.certainty})


def of(settings: CompareSettings) -> Decision:
    if settings.known_data.n != 2:
        raise InputError("A decision is between two groups. Keep the two that you want to choose from.")
    between, (first, second) = pair.difference_of(settings), settings.ranked.fits
    outcomes = decision.outcomes(between, _margin(settings), settings.lower_is_better)
    if not settings.margin:  # The chance under the main chart, which copes with spikes too.
        outcomes = Outcomes(*defined(settings.ranked.chances).tolist())
    losses = _loss_of(first, second), _loss_of(second, first)
    lift: tuple[float, float, float] | Undefined
    try:
        ratio, tail = defined(decision.lift(between)), (1 - settings.mass) / 2
        low, middle, high = (defined(ratio.quantile(p)) - 1 for p in (tail, 0.5, 1 - tail))
        lift = low, middle, high
    except InputError as problem:
        lift = Undefined(str(problem))
    has_data = all(map(words.has_data, settings.counted_data.members))
    choice = outcomes.choice(settings.certainty) if has_data else "wait"
    if settings.lower_is_better:
        losses = losses[::-1]
    return Decision(outcomes, losses, lift, choice, _doubt(settings, outcomes, choice))


def show(page: Page[CompareSettings]) -> None:
    settings = page.settings
    found, (a, b) = of(settings), settings.data.names
    notes = [_rule(settings), _loss_note(settings, found), *words.cautions(settings), pair.assumed(settings)]
    if isinstance(found.lift, Undefined):
        notes.insert(1, f"There is no lift. {found.lift.reason}")
    html = readout.block(_stats(settings, found), _sentence(settings, found))
    # Whoever opens a shared answer may never scroll down to the warning beside the data.
    misfit = times.misfit(settings)
    for warning in filter(None, [found.doubt, misfit and misfit.message]):
        html += readout.block([], f"⚠ {warning}")
    answer = report.Answer(f"{a} or {b}: stop, or go on?", f'<div class="lead decision">{html}</div>', notes)
    st.html(answer.html)
    answers.chart(page, answer, _chart(settings, found), settings.data)


def quantities(settings: CompareSettings) -> Iterator[Quantity]:
    found, (a, b) = of(settings), settings.data.names
    yield Quantity("Decision", _sentence(settings, found))
    yield Quantity(
        "Smallest difference that matters",
        settings.margin,
        unit="%" if settings.in_logs else pair.unit(settings).strip(),
    )
    yield Quantity(f"Chance that {b} is better by that much", found.outcomes.b_wins)
    yield Quantity(f"Chance that {a} is better by that much", found.outcomes.a_wins)
    yield Quantity("Chance that it hardly matters", found.outcomes.hardly_matters)
    for name, loss in zip((a, b), found.losses, strict=True):
        yield Quantity(f"Expected loss of choosing {name}{', in log time' * settings.in_logs}", loss)
    label = f"Lift of {b} over {a}"
    if isinstance(found.lift, Undefined):
        yield Quantity(label, found.lift)
    else:
        yield Quantity(f"{label}, median", found.lift[1], "lift")
        yield from of_interval(f"{label}, {interval_name(settings.mass, 'equal-tailed')}", (found.lift[::2],))


def _margin(settings: CompareSettings) -> float:
    """On the scale of the parameter."""
    if settings.in_logs:
        return math.log1p(settings.margin / 100)
    return settings.margin / 100 if settings.data.kind == "outcomes" else settings.margin


def by_margin(settings: CompareSettings) -> str:
    if not settings.margin:
        return ""
    return f" by over {pair.with_unit(settings, formats.plain(settings.margin))}{'%' * settings.in_logs}"


def _sentence(settings: CompareSettings, found: Decision) -> str:
    (a, b), by, level = settings.data.names, by_margin(settings), percent(1 - settings.certainty)
    for_a, for_b = (_chance(settings, each) for each in (found.outcomes.a_wins, found.outcomes.b_wins))
    if not all(map(words.has_data, settings.counted_data.members)):
        return "Keep collecting: a group has no data yet."
    if found.choice in ("a", "b"):
        chosen, other, chance = (a, b, for_b) if found.choice == "a" else (b, a, for_a)
        advice = f"Choose {chosen} only if you trust the prior" if found.doubt else f"Choose {chosen}"
        return f"{advice}: the chance that {other} is better{by} is {chance}, within the {level} allowed."
    chances = f"the chance of being better{by} is {for_a} for {a} and {for_b} for {b}"
    if found.choice == "either":
        return f"Take either: {chances}, both within the {level} allowed.{_small_lead(settings)}"
    return f"Keep collecting: {chances}, and one must fall to {level} before you choose."


def _small_lead(settings: CompareSettings) -> str:
    """A large test can be sure of a difference that is too small to matter."""
    for name, chance in zip(settings.data.names, defined(settings.ranked.chances).tolist(), strict=True):
        if chance >= settings.certainty:
            return f" If they cost the same, take {name}, which is probably a little better."
    return ""


def _chance(settings: CompareSettings, chance: float) -> str:
    """A small chance has a decimal, since it is to be compared with the few percent that are accepted."""
    limit = 1 - settings.certainty
    if 0.001 < chance < 0.095 and abs(chance - limit) > 0.01:
        return f"{chance:.1%}"
    return formats.percent_beside(chance, limit)


def _rule(settings: CompareSettings) -> str:
    rule = (
        f"The rule: choose a group once it is {percent(settings.certainty)} sure that the other is not better"
    )
    if settings.margin:
        return f"{rule}{by_margin(settings)}{_as_lift(settings)}."
    return f"{rule}. Give the smallest difference that matters, and a near tie can end the test too."


def _as_lift(settings: CompareSettings) -> str:
    """A margin of 10 points is easily typed for a lift of 10%."""
    baseline = settings.ranked.mles[0]
    if settings.data.kind != "outcomes" or not baseline > 0:
        return ""
    return f", which is {formats.rounded(settings.margin / baseline, 2)}% of the rate in {settings.data.names[0]}"


def _doubt(settings: CompareSettings, outcomes: Outcomes, choice: str) -> str:
    between = pair.for_a_sceptic(settings) if choice in ("a", "b") else None
    if between is None:
        return ""
    doubted = decision.outcomes(between, _margin(settings), settings.lower_is_better)
    before, after = (each.b_wins if choice == "a" else each.a_wins for each in (outcomes, doubted))
    if after <= 1 - settings.certainty or after - before < pair.NOTICEABLE:
        return ""
    return f"{pair.sceptic(settings)} that chance would be {_chance(settings, after)}: keep collecting."


def _stats(settings: CompareSettings, found: Decision) -> list[Stat]:
    names, stats = escape.told_apart(settings.data.names, 14), []
    for name, wins, loss in zip(
        names, (found.outcomes.a_wins, found.outcomes.b_wins), found.losses, strict=True
    ):
        detail = f"Expected loss {_loss(settings, loss)}" if not isinstance(loss, Undefined) else ""
        stats.append(Stat(f"{name} is better{by_margin(settings)}", _chance(settings, wins), detail=detail))
    if settings.margin:
        stats.append(Stat("Hardly matters", _chance(settings, found.outcomes.hardly_matters)))
    if not isinstance(found.lift, Undefined):
        low, middle, high = (_lift(each, found.lift[2] - found.lift[0]) for each in found.lift)
        stats.append(
            Stat(
                f"Lift, {names[1]} over {names[0]}",
                middle,
                detail=f"{percent(settings.mass)} interval {low} to {high}",
            )
        )
    return stats


def _lift(lift: float, width: float) -> str:
    """A fall of 99.96% must not read as one of 100%."""
    digits = words.within(100 * lift, 100 * min(width, 10 * (1 + lift)), 2 + (abs(lift) >= 1))
    return f"+{digits}%" if lift > 0 and digits != "0" else f"{digits}%"


def _loss(settings: CompareSettings, loss: float) -> str:
    """Far out in both tails the integral has no digits left."""
    if settings.in_logs:
        size = f"{formats.rounded(100 * math.expm1(loss), 2)}%" if loss < 20 else "vast"
    else:
        size = pair.with_unit(settings, pair.size(settings, loss))
    return size if loss > 1e-4 * pair.spread(settings) else "next to nothing"


def _loss_note(settings: CompareSettings, found: Decision) -> str:
    for loss in found.losses:
        if isinstance(loss, Undefined):
            return f"There is no expected loss. {loss.reason}"
    average = "on average over log time" if settings.in_logs else "on average"
    return f"The expected loss is what choosing that group gives up {average}, counting 0 where it is right."


def _chart(settings: CompareSettings, found: Decision) -> Chart | None:
    """Under the log-normal the axis is the difference of the logs, numbered as a ratio."""
    between = pair.difference_of(settings)
    curve, middle = between.curve(), between.on_scale(0.5)
    if isinstance(curve, Undefined) or isinstance(middle, Undefined):
        return None
    scale, margin = 100 if settings.data.kind == "outcomes" else 1, _margin(settings)
    x, y, margin = scale * curve.x, curve.y / scale, scale * margin
    low, high = (scale * end for end in curve.bulk)
    window = window_around([(low, high)], (-margin, margin)) or (low, high)
    top = round_up(1.15 * float(y.max()))
    a, b = map(escape.plotly, escape.told_apart(settings.data.names, 14))
    sides = [
        (f"{a} better", found.outcomes.a_wins, pair.FIRST),
        (f"{b} better", found.outcomes.b_wins, pair.SECOND),
    ]
    left, right = sides[::-1] if settings.lower_is_better else sides
    regions = [(-math.inf, -margin, *left), (margin, math.inf, *right)]
    if margin:
        regions.insert(1, (-margin, margin, "Hardly matters", found.outcomes.hardly_matters, style.NEUTRAL))
    traces = []
    for start, end, name, chance, look in regions:
        part = np.unique(x.clip(start, end).clip(x[0], x[-1]))
        outline = (
            np.concatenate([part[:1], part, part[-1:]]),
            np.concatenate([[0], np.interp(part, x, y), [0]]),
        )
        words_for = _chance(settings, chance).replace("under ", "&lt;").replace("over ", "&gt;")
        traces.append(style.area(f"{name} {words_for}", *outline, look, 0.45))
    traces.append(style.line("Posterior", x, y, style.NEUTRAL, showlegend=False))
    traces += [style.guide([end, end], [0, top]) for end in {-margin, margin}]
    shown = pair.with_unit(settings, pair.size(settings, from_logs(middle) if settings.in_logs else middle))
    mark = Mark(f"Median {shown}", scale * middle, float(np.interp(scale * middle, x, y)), style.NEUTRAL)
    unit = pair.unit(settings).strip()
    title = (
        f"{b} ÷ {a}, the ratio of the medians"
        if settings.in_logs
        else f"{b} − {a}" + (f" ({unit})" if unit else "")
    )
    layout = {"yaxis": {"visible": False}, "margin": {"l": 16}}
    alt = f"The posterior of the difference between the groups. {_sentence(settings, found)}"
    chart = Chart(
        traces, alt, title, "", window, (0, top), [mark], layout, {"margin": {"l": 8}, "legend": {"x": 0}}
    )
    if not settings.in_logs:
        return chart
    ratios = formats.round_values(from_logs(window[0]), from_logs(window[1]))
    ticks = {"tickvals": [math.log(each) for each in ratios], "ticktext": list(map(formats.plain, ratios))}
    return replace(chart, layout={**layout, "xaxis": ticks})
