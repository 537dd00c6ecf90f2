"""When several tasks will all be done: the chance against their total time, or against the date."""

import datetime as dt
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mapmle_core import Undefined
from mapmle_core._distributions.curve import Floats
from mapmle_core.durations import predictions
from mapmle_core.durations.schedule import Schedule
from mapmle_core.durations.simulation import SimulatedTotal
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark
from mapmle_ui.text import formats
from mapmle_ui.topics.durations.settings import UNITS, DurationsSettings

PERCENTS = (50, 80, 90)
Way = predictions.Prediction | SimulatedTotal
_MOST_POINTS = 120


def day(date: dt.date | Undefined, weekday: bool = True) -> str:
    if isinstance(date, Undefined):
        return "none"
    return f"{date:%a} " * weekday + f"{date.day} {date:%b %Y}"


def dates(way: Way, schedule: Schedule) -> list[dt.date | Undefined]:
    return [schedule.done_on(way.quantile(level / 100)) for level in PERCENTS]


def assumed(settings: DurationsSettings) -> list[str]:
    schedule, notes = settings.schedule, []
    if schedule and settings.week and not settings.elapsed:
        notes.append(
            f"The team gives these tasks {formats.plain(settings.week)} {UNITS[settings.unit]} a week, spread over "
            f"Monday to Friday from {day(schedule.start)}, with no holidays and no waiting."
        )
    elif schedule:
        notes.append(f"The clock runs day and night from the start of {day(schedule.start)}.")
    family = "Normal" if settings.family == "normal" else "log-normal"
    notes.append(f"Each {settings.item} is an independent draw from one {family} distribution.")
    if settings.are_times and (schedule or settings.tasks > 1):
        begun = " Work left on the unfinished ones is not included." if settings.data.unfinished else ""
        notes.append(f"The tasks are new ones, like those in the data, and no more are added.{begun}")
    return notes


def chart(way: Way, settings: DurationsSettings) -> Chart | None:
    found = [way.quantile(p) for p in (0.01, 0.5, 0.8, 0.9, 0.98)]
    times = [each for each in found if not isinstance(each, Undefined)]
    if len(times) < len(found) or not times[0] < times[3] < 1e17 or times[1] < -1e17:
        return None
    first, *promised, last = times
    # A heavy tail would squeeze the three promises into a corner.
    reach = promised[2] - promised[0]
    low, high = max(first, promised[0] - 2 * reach), min(last, promised[2] + 0.6 * reach)
    if settings.schedule:
        return _by_date(way, settings, settings.schedule, low, high)
    limit = settings.limit
    shows_limit = limit is not None and low - 3 * (high - low) < limit < high + 3 * (high - low)
    ends = [low, high, limit] if limit is not None and shows_limit else [low, high]
    x = np.linspace(min(ends), max(ends), _MOST_POINTS).clip(-1e18, 1e18)
    marks = [
        (f"{level}%: {settings.written(time)}", time) for level, time in zip(PERCENTS, promised, strict=True)
    ]
    deadline = (
        ("Deadline" if settings.are_times else "Limit", limit) if limit is not None and shows_limit else None
    )
    title = settings.titled(f"The total of the next {formats.counted(settings.tasks, settings.item)}")
    return _rising(x, way.cdf, marks, deadline, title, "Chance that it is enough")


def _by_date(
    way: Way, settings: DurationsSettings, schedule: Schedule, low: float, high: float
) -> Chart | None:
    """The x-axis counts days from the start, and each chance is for the end of its day."""
    found = [schedule.done_on(low), *dates(way, schedule), schedule.done_on(high)]
    days = [(each - schedule.start).days for each in found if not isinstance(each, Undefined)]
    if len(days) < len(found):
        return None
    first, *promised, last = days
    first, last, deadline = first - 1, last + 1, None
    if isinstance(settings.deadline, dt.date) and settings.limit:
        due, room = (settings.deadline - schedule.start).days, 3 * (last - first) + 14
        if first - room < due < last + room:
            first, last, deadline = min(first, due - 1), max(last, due + 1), ("Deadline", due)

    def date(place: float) -> dt.date:
        return schedule.start + dt.timedelta(place)

    def chance(place: float) -> float:
        work = min(schedule.work_by(date(place)), 1e18)
        return way.cdf(work) if work else 0.0  # A Normal's negative totals can't end before work begins.

    def short(place: float) -> str:
        return (
            day(date(place), weekday=False) if last - first > 300 else f"{date(place).day} {date(place):%b}"
        )

    x = np.union1d(
        np.linspace(first, last, _MOST_POINTS).round(), [*promised, *(deadline[1:] if deadline else ())]
    )
    # Promises that fall on one day share the label of the surest.
    by_day = dict(zip(promised, PERCENTS, strict=True))
    marks = [(f"{level}%: {short(place)}", float(place)) for place, level in by_day.items()]
    drawn = _rising(x, chance, marks, deadline, "", "Chance of being done")
    hover = style.hover(
        f"{day(date(place))}: {formats.uncertain_percent(chance(place))}" for place in x.tolist()
    )
    step = (last - first) // 5 + 1
    ticks = list(range(first + step // 2, last + 1, step))
    axis = {"tickvals": ticks, "ticktext": list(map(short, ticks)), "tickangle": 0}
    return replace(drawn, traces=[drawn.traces[0] | hover], layout={**drawn.layout, "xaxis": axis})


def _rising(
    x: Floats,
    chance: Callable[[float], float],
    promises: list[tuple[str, float]],
    deadline: tuple[str, float] | None,
    x_title: str,
    y_title: str,
) -> Chart:
    marks = [Mark(label, place, chance(place), style.MEAN) for label, place in reversed(promises)]
    if deadline:
        name, place = deadline
        label = f"{name}: {formats.percent_beside(chance(place), 0.9)}"
        marks.insert(0, Mark(label, place, chance(place), style.NEUTRAL, hollow=True))
    look = {
        "line": style.MEAN.line() | {"dash": "solid"},
        "fill": "tozeroy",
        "fillcolor": style.MEAN.colour(0.12),
    }
    curve = style.line(
        y_title, x, np.array([chance(each) for each in x.tolist()]), style.MEAN, showlegend=False, **look
    )
    alt = f"{y_title} (a rising curve). {'. '.join(mark.label for mark in reversed(marks))}."
    margin = 0.02 * (x[-1] - x[0])
    layout = {"yaxis": {"tickformat": ".0%", "dtick": 0.25}, "margin": {"t": 14}}
    window = float(x[0] - margin), float(x[-1] + margin)
    return Chart([curve], alt, x_title, y_title, window, (0, 1.12), marks, layout, {"margin": {"t": 8}})
