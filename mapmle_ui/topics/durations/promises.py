"""What to promise for the next task, and for the next few together."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace

from mapmle_core import Undefined, durations
from mapmle_core._distributions.curve import window_around
from mapmle_core.durations.simulation import SimulatedTotal
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.curves import curves_chart, with_rule
from mapmle_ui.model_page.model import Prediction
from mapmle_ui.model_page.summary import percent
from mapmle_ui.state.memo import remembered
from mapmle_ui.text import formats, readout
from mapmle_ui.text.quantities import Quantity
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.durations import total as totals
from mapmle_ui.topics.durations.data_space import densities
from mapmle_ui.topics.durations.entry import advice_on
from mapmle_ui.topics.durations.settings import UNITS, DurationsSettings
from mapmle_ui.topics.durations.summary import clash, what_unfinished_changed
from mapmle_ui.topics.durations.total import PERCENTS, Way

_total_of_next = remembered(durations.total_of_next)


def prediction(settings: DurationsSettings) -> Prediction:
    fit, tasks, item = settings.fit, settings.tasks, settings.item
    ways: dict[str, Way | Undefined] = {
        f"Next {item}, posterior predictive": fit.predictive,
        f"Next {item}, plug in the MLE": fit.plug_in("mle"),
        f"Next {item}, plug in the MAP": fit.plug_in("map"),
    }
    total = _total_of_next(fit, tasks, settings.seed)
    if tasks > 1:
        ways[f"Total of the next {tasks:,}"] = total
    results = _results(ways, settings)
    if isinstance(fit.predictive, Undefined):
        return Prediction([f"There is no prediction. {fit.predictive.reason}"], results=results)
    assert not isinstance(total, Undefined)

    answers = [
        _answer(
            f"the next {item}", fit.predictive, settings if tasks == 1 else replace(settings, deadline=None)
        )
    ]
    notes = ["It is 80% sure to stay within P80."]
    span = fit.typical_interval(settings.mass, "equal-tailed")
    if not isinstance(span, Undefined):
        notes.append(
            f"The typical (median) {item} is another matter: {settings.written(fit.typical())} by the MAP, with a "
            f"{percent(settings.mass)} interval of {settings.with_unit(formats.interval(span))}. "
            f"More data narrows that interval towards nothing, but the next {item} always varies."
        )
    if isinstance(total, SimulatedTotal):
        together = "all" if settings.are_times else "the total"
        answers.insert(0, _answer(f"{together} of the next {tasks:,}", total, settings))
        notes.append(f"The total comes from {total.draws:,} simulations with seed {settings.seed}.")
    notes += {
        way.reason for way in (*ways.values(), fit.predictive.quantile(0.9)) if isinstance(way, Undefined)
    }
    details = _table(ways, settings) + "".join(map(readout.small, notes))
    warning = f"{words} Don't rely on these predictions." if (words := clash(settings)) else ""
    what, stats = f"the next {item}" if tasks == 1 else f"the next {tasks:,} {item}s", []
    question = f"How long will {what} take?" if settings.are_times else f"How large will {what} be?"
    if schedule := settings.schedule:
        question, answers = f"When will {what} be done?", [_dated_answer(what, total, settings)]
        for level, day in zip(PERCENTS, totals.dates(total, schedule), strict=True):
            work = settings.written(total.quantile(level / 100))
            stats.append(Stat(f"{level}% sure", totals.day(day, weekday=False), detail=work))
            results.append(
                Quantity(f"Done by, {level}% sure", day if isinstance(day, Undefined) else str(day))
            )
    elif settings.are_times and settings.start:
        answers.append(f"For dates, give the team's {UNITS[settings.unit]} a week.")
    assumed = totals.assumed(settings)
    if changed := what_unfinished_changed(settings):
        (answers if settings.finished_only else assumed).append(changed)
    answers += [f"⚠ {words}" for words in _cautions(settings)]
    chart = totals.chart(total, settings) if schedule or tasks > 1 else _chart(settings)
    return Prediction(answers, chart, details, results, warning, question, stats, assumed)


def _cautions(settings: DurationsSettings) -> Iterator[str]:
    """Whoever opens a shared answer may never scroll down to the data, so these stand beside it."""
    data = settings.counted_data
    if not (data.n or data.unfinished):
        yield "There are no data, so this comes from the prior alone."
    if isinstance(settings.deadline, dt.date) and settings.schedule and settings.limit is None:
        yield f"The deadline, {totals.day(settings.deadline)}, comes before the first day of work."
    if settings.are_times and settings.elapsed and settings.tasks > 1:
        yield (
            "These are elapsed times, not effort. Tasks that run side by side can't be added, "
            "so this holds only if they are done one after another."
        )
    if misfit := advice_on(data, settings.family, settings.are_times):
        yield misfit.message


def _dated_answer(what: str, way: Way, settings: DurationsSettings) -> str:
    assert settings.schedule
    day = totals.dates(way, settings.schedule)[-1]
    if isinstance(day, Undefined):
        promise = f"No date is 90% sure. {day.reason}"
    elif settings.limit is None:
        return f"Promise {totals.day(day)} for {what}. By this model, you are 90% sure to keep it."
    else:
        promise = f"To be 90% sure, promise {totals.day(day)}."
    if settings.limit is None:
        return promise
    chance = formats.percent_beside(way.cdf(settings.limit), 0.9)
    return f"The chance of finishing {what} {_by_deadline(settings)} is {chance}. {promise}"


def _answer(what: str, way: Way, settings: DurationsSettings) -> str:
    promise = settings.written(way.quantile(0.9))
    if not settings.are_times:
        words = f"By this model, {what} is 90% sure to be at most {promise}."
        if settings.limit is None:
            return words
        return f"{words} The chance of at most {_deadline(settings)} is {formats.percent(way.cdf(settings.limit))}."
    if settings.limit is None:
        return f"Promise {promise} for {what}. By this model, you are 90% sure to keep it."
    chance, limit = formats.percent_beside(way.cdf(settings.limit), 0.9), _by_deadline(settings)
    return f"The chance of finishing {what} {limit} is {chance}. To be 90% sure, promise {promise}."


def _deadline(settings: DurationsSettings) -> str:
    return settings.with_unit(formats.plain(settings.limit or 0))


def _by_deadline(settings: DurationsSettings) -> str:
    if isinstance(settings.deadline, dt.date):
        return f"by {totals.day(settings.deadline)}"
    is_effort = settings.schedule and not settings.elapsed  # Beside dates, 10 d could be the calendar's.
    return f"within {_deadline(settings)}" + (" of work" if is_effort else "")


def _results(ways: dict[str, Way | Undefined], settings: DurationsSettings) -> list[Quantity]:
    results, deadline = [], settings.limit
    for name, way in ways.items():
        for level in PERCENTS:
            time = way if isinstance(way, Undefined) else way.quantile(level / 100)
            results.append(Quantity(f"{name}: P{level}", time, unit=settings.symbol))
        if deadline is not None:
            chance = way if isinstance(way, Undefined) else way.cdf(deadline)
            results.append(Quantity(f"{name}: chance within {formats.exact(deadline)}", chance))
    return results


def _table(ways: dict[str, Way | Undefined], settings: DurationsSettings) -> str:
    header, rows = ["", *(f"P{level}" for level in PERCENTS)], []
    if settings.limit is not None:
        header.append(f"Within {_deadline(settings)}")
    for name, way in ways.items():
        cells = ["none"] * (len(header) - 1)
        if not isinstance(way, Undefined):
            cells = [settings.written(way.quantile(level / 100)) for level in PERCENTS]
            if settings.limit is not None:
                cells.append(formats.percent(way.cdf(settings.limit)))
        rows.append([name, *cells])
    return readout.table(header, rows)


def _chart(settings: DurationsSettings) -> Chart | None:
    fit, deadline = settings.fit, settings.limit
    layers = densities(
        ("Posterior predictive", fit.predictive, style.MEAN),
        ("Plug in the MLE", fit.plug_in("mle"), style.LIKELIHOOD),
        ("Plug in the MAP", fit.plug_in("map"), style.POSTERIOR),
    )
    window = window_around(
        [layer.curve.bulk for layer in layers], None if deadline is None else (deadline, deadline)
    )
    if not layers or window is None:
        return None
    title = settings.titled(f"The next {settings.quantity}")
    limit = "Deadline" if settings.are_times else "Limit"
    chart = curves_chart(layers, window, title, f"The density of the next {settings.quantity}.")
    return chart if deadline is None else with_rule(chart, deadline, f"{limit} {_deadline(settings)}")
