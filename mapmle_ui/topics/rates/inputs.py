"""The rates page's controls."""

import math
from typing import Any

from mapmle_core.limits import MIN_EXPOSURE
from mapmle_core.rates import Events, column, predict, text
from mapmle_core.rates.data import Kind
from mapmle_core.reading import Reading
from mapmle_ui.model_page import prior_forms
from mapmle_ui.model_page.model import Entry, Priors, Simulator
from mapmle_ui.state.page import Page
from mapmle_ui.text import formats
from mapmle_ui.topics.rates.results import written
from mapmle_ui.topics.rates.settings import FORMS, MOST_LISTED, RatesSettings, totals
from mapmle_ui.widgets import controls
from mapmle_ui.widgets.sliders import IMAGINARY_COUNTS, SHAPES, Span, slider


def _as_text(settings: RatesSettings) -> str:
    return text.as_text(settings.data if settings.data.n <= MOST_LISTED else totals(settings.data))


def _read(settings: RatesSettings, typed: str) -> Reading[Events]:
    """Any counts could be waits, so waits stay waits until the visitor says otherwise."""
    return text.read_text(typed, kind="waits" if settings.data.kind == "waits" else None)


def _describe(settings: RatesSettings) -> str:
    events = settings.data
    if not events.n:
        return "No events yet"
    seen, time = formats.counted(events.count, "event"), formats.plain(events.exposure)
    if events.kind == "counts":
        return f"{seen} in {time} {'period' if events.exposure == 1 else 'periods'}"
    running = sum(count == 0 for count, _ in events.entries)
    return f"{seen} in a total wait of {time}" + (f", with {running:,} still running" if running else "")


def _counts_or_waits(page: Page[RatesSettings]) -> None:
    def read_again(settings: RatesSettings, kind: Kind) -> RatesSettings:
        numbers = (settings.origin.text or text.as_text(settings.data)).rpartition(":")[2]
        return settings.with_data(text.parse(numbers, kind=kind))

    kinds, shown = {"counts": "Counts", "waits": "Waits"}, page.settings.data.kind
    controls.select(page, "kind", "The numbers are", kinds, read_again, shown=shown, **controls.BESIDE_BOX)


def _spans(count: int, exposure: float) -> tuple[Span, Span]:
    """The spans of a time and of a rate. They follow the data's usual wait, so that they suit any unit."""
    wait = 10.0 ** round(math.log10((exposure or 1) / max(count, 1)))
    return (wait / 10, 30 * wait, wait / 10), (0.01 / wait, 10 / wait, 0.01 / wait)


def prior_sliders(page: Page[Any], events: Events) -> None:
    times, rates = _spans(events.count, events.exposure)
    if page.settings.prior == "gamma":
        slider(page, "shape", "Shape: pulls λ up", SHAPES)
        slider(page, "rate", "Rate (1 / scale): pulls λ down", times)
    elif page.settings.prior == "imaginary":
        slider(page, "imaginary_events", "Imaginary events, shape − 1", IMAGINARY_COUNTS)
        slider(page, "imaginary_time", "in this much imaginary time", times)
    else:
        prior_forms.range_sliders(page, "λ", rates)


def _true_rate(settings: RatesSettings) -> float:
    return settings.true_rate if settings.simulate == "chosen" else predict.secret_rate(settings.seed)


ENTRY = Entry[RatesSettings](
    label="Events in each period, or waits",
    placeholder="6, 2, 2, 1, or 11 in 4",
    observations="Observations",
    read=_read,
    as_text=_as_text,
    describe=_describe,
    empty=lambda settings: Events(0, 0, kind=settings.data.kind),
    offer=lambda _, table, settled: column.offer(table, settled),
    beside=_counts_or_waits,
    compared_as="rates",
)
PRIORS = Priors[RatesSettings](
    form=lambda page: prior_forms.choose(page, FORMS, RatesSettings.restated),
    sliders=lambda page: prior_sliders(page, page.settings.data),
    describe=lambda settings: written(settings.belief),
    neutral={"prior": "gamma", "shape": 1.0, "rate": MIN_EXPOSURE},
    neutral_name="a nearly flat prior",
)
SIMULATOR = Simulator[RatesSettings](
    truth=lambda page, new_truth: controls.typed(page, "true_rate", "True λ", new_truth("true_rate")),
    secret=lambda settings: f"The true λ is {formats.plain(_true_rate(settings))}.",
    draw=lambda settings, size: predict.simulate(settings.data, _true_rate(settings), settings.seed, size),
)
