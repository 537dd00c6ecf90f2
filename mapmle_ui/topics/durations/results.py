"""The durations' predictions, and all results as a table and as Python."""

from mapmle_core import Undefined, Unique
from mapmle_core._distributions.curve import window_around
from mapmle_core.durations import KnownSigma, total_of_next
from mapmle_core.durations.predictions import Prediction
from mapmle_core.durations.simulation import SimulatedTotal
from mapmle_ui.charts import chart as charts
from mapmle_ui.charts import style
from mapmle_ui.charts.curves import curves_chart, with_rule
from mapmle_ui.charts.live import Scene
from mapmle_ui.state.page import State
from mapmle_ui.text import formats, readout
from mapmle_ui.topics.durations import settings, views
from mapmle_ui.topics.durations.data_space import densities
from mapmle_ui.topics.durations.summary import time
from mapmle_ui.widgets import exports

_PERCENTS = (50, 80, 90)
_MOST_IN_SNIPPET = 200
Promise = Prediction | SimulatedTotal | Undefined


def _promises(state: State) -> dict[str, Promise]:
    fit, tasks = settings.fit(state), state["tasks"]
    promises: dict[str, Promise] = {
        "Next task, posterior predictive": fit.predictive,
        "Next task, plug in the MLE": fit.plug_in("mle"),
        "Next task, plug in the MAP": fit.plug_in("map"),
    }
    if tasks > 1:
        inputs = (fit.data, fit.prior, fit.family, tasks, state["seed"])
        promises[f"Total of the next {tasks:,}"] = state.memo(
            "total", inputs, lambda: total_of_next(fit, tasks, state["seed"])
        )
    return promises


def _quantile(promise: Promise, percent: int) -> float | Undefined:
    return promise if isinstance(promise, Undefined) else promise.quantile(percent / 100)


def _answer(what: str, way: Prediction | SimulatedTotal, unit: str, deadline: float | None) -> str:
    p90 = time(way.quantile(0.9), unit)
    if deadline is None:
        return f"Promise {p90} for {what}. By this model, you are 90% sure to keep it."
    chance, limit = formats.percent(way.cdf(deadline)), f"{formats.plain(deadline)} {unit}"
    return f"The chance of finishing {what} within {limit} is {chance}. To be 90% sure, promise {p90}."


def promises(state: State) -> str:
    """What to promise for the next task, and for the next few together."""
    summary, unit, deadline = views.summarised(state), state["unit"], state["deadline"]
    fit, ways = summary.fit, _promises(state)
    if isinstance(fit.predictive, Undefined):
        return readout.block([], f"There is no prediction. {fit.predictive.reason}")
    header = ["", *(f"P{percent}" for percent in _PERCENTS)]
    header += [] if deadline is None else [f"Done within {formats.plain(deadline)} {unit}"]
    rows = [
        [name, *(time(_quantile(promise, percent), unit) for percent in _PERCENTS)]
        + (
            []
            if deadline is None
            else ["none" if isinstance(promise, Undefined) else formats.percent(promise.cdf(deadline))]
        )
        for name, promise in ways.items()
    ]
    answers = [_answer("the next task", fit.predictive, unit, deadline)] + [
        _answer(f"all of the next {state['tasks']:,}", way, unit, deadline)
        for way in ways.values()
        if isinstance(way, SimulatedTotal)
    ]
    notes = [
        "P80 is the time within which it is 80% sure to be done. Plugging in an estimate ignores that it may be wrong."
    ]
    span = fit.typical_interval(summary.mass, "equal-tailed")
    if not isinstance(span, Undefined):
        notes.append(
            f"The typical (median) task is another matter: {time(fit.typical(), unit)} by the MAP, with a "
            f"{readout.interval_name(summary.mass, 'equal-tailed')} interval of {formats.interval(span)} {unit}. "
            "More data narrows that interval towards nothing, but the next task always varies."
        )
    notes += [
        f"The total comes from {way.draws:,} simulations with seed {state['seed']}, each drawing μ and σ once."
        for way in ways.values()
        if isinstance(way, SimulatedTotal)
    ]
    missing = {
        way.reason for way in (*ways.values(), fit.predictive.quantile(0.9)) if isinstance(way, Undefined)
    }
    return (
        "".join(readout.block([], answer) for answer in answers)
        + readout.table(header, rows)
        + "".join(map(readout.small, [*notes, *missing]))
    )


def prediction(state: State) -> Scene:
    fit, unit = settings.fit(state), state["unit"]
    looks = (
        ("Posterior predictive", style.MEAN),
        ("Plug in the MLE", style.LIKELIHOOD),
        ("Plug in the MAP", style.POSTERIOR),
    )
    ways = (fit.predictive, fit.plug_in("mle"), fit.plug_in("map"))
    layers = densities([(name, way, look) for (name, look), way in zip(looks, ways, strict=True)])
    deadline = [] if state["deadline"] is None else [(state["deadline"], state["deadline"])]
    window = window_around([layer.curve.bulk for layer in layers], *deadline) if layers else None
    if window is None:
        return Scene(charts.message("There is nothing to predict from yet."))
    chart = curves_chart(
        layers, window, f"Duration of the next task ({unit})", "The density of the next task's duration."
    )
    for place, _ in deadline:
        chart = with_rule(chart, place, f"Deadline {formats.plain(place)} {unit}")
    return Scene(chart, subject=(fit.data, fit.family))


def estimates(state: State) -> exports.Results:
    summary = views.summarised(state)
    fit = summary.fit
    results: dict[str, exports.Value] = {
        "Number of durations": fit.data.n,
        "Unit": summary.unit,
        "Family": fit.family,
    }
    for name, best in (("MLE", fit.mle), ("MAP", fit.map)):
        found = {"μ": best.value.mu, "σ": best.value.sigma} if isinstance(best, Unique) else {"μ": best}
        if isinstance(fit.prior, KnownSigma):
            found.pop("σ", None)
        results |= {f"{name} of {symbol}": exports.value(value) for symbol, value in found.items()}
    if isinstance(fit.prior, KnownSigma):
        results["σ, given"] = fit.prior.sigma
    return results | {
        "Posterior mean of μ": exports.value(fit.mean),
        **exports.interval_rows(f"{summary.interval_name} for μ", summary.interval),
        "σ of the data, dividing by n": exports.value(fit.sigma_n),
        "σ of the data, dividing by n − 1": exports.value(fit.sigma_n_minus_1),
        "Typical task, by the MAP": exports.value(fit.typical()),
    }


def table(state: State) -> exports.Results:
    results, deadline = dict(estimates(state)), state["deadline"]
    for name, promise in _promises(state).items():
        results |= {
            f"{name}: P{percent}": exports.value(_quantile(promise, percent)) for percent in _PERCENTS
        }
        if deadline is not None:
            chance = promise if isinstance(promise, Undefined) else promise.cdf(deadline)
            results[f"{name}: chance within {formats.exact(deadline)}"] = exports.value(chance)
    return results


def snippet(state: State) -> list[str]:
    fit, tasks, deadline = settings.fit(state), state["tasks"], state["deadline"]
    values = fit.data.values
    listed = values is not None and fit.data.n <= _MOST_IN_SNIPPET
    data = (
        f"from_values({values.tolist()!r})"
        if listed and values is not None
        else f"from_statistics{fit.data.statistics!r}"
    )
    lines = [
        "from mapmle_core import durations",
        "",
        f"data = durations.Durations.{data}  # in {state['unit']}",
        f"fit = durations.fit(data, durations.{fit.prior!r}, family={fit.family!r})",
        *exports.printing(state),
    ]
    if not isinstance(fit.predictive, Undefined):
        lines.append(
            'print("Next task: P50, P80, P90", [fit.predictive.quantile(p) for p in (0.5, 0.8, 0.9)])'
        )
        lines += [f'print("Chance within the deadline", fit.predictive.cdf({deadline!r}))'] * (
            deadline is not None
        )
        if tasks > 1:
            lines.append(f"total = durations.total_of_next(fit, {tasks}, seed={state['seed']})")
            lines.append('print("Total: P50, P80, P90", [total.quantile(p) for p in (0.5, 0.8, 0.9)])')
    return lines
