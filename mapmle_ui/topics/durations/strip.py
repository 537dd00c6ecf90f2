"""The durations as dots on a line, with the unfinished as arrows, and the prior's guess as imaginary tasks."""

import math

import numpy as np

from mapmle_core.durations import Durations, KnownSigma, NormalInverseGamma
from mapmle_core.durations.data import Summary
from mapmle_ui.charts import strips
from mapmle_ui.model_page.summary import from_logs
from mapmle_ui.state.memo import remembered
from mapmle_ui.text import formats
from mapmle_ui.topics.durations.settings import DurationsSettings

_LABEL_ROOM = 0.12  # Two numbers nearer than this share of the line would collide on a phone.
_MOST_IMAGINARY = 8


def draw(settings: DurationsSettings) -> str:
    data, in_logs = settings.fit.data, settings.family == "lognormal"
    guess, worth = _imaginary(settings)
    finished = [data.smallest, data.largest] if data.n else []
    ends = [*finished, *([min(data.unfinished), max(data.unfinished)] if len(data.unfinished) else [])]
    if not ends:
        return strips.strip("No data yet", strips.group(strips.line(), "No data yet", grow=1))
    # A guess that is far away would squeeze the data into one spot, so it waits at the line's end.
    low, high = (_scaled(value, in_logs) for value in (min(ends), max(ends)))
    reach = 4 * (high - low) or math.inf
    shown = min(max(guess, low - reach), high + reach) if worth else low
    low, high = min(low, shown), max(high, shown)

    def across(place: float) -> float:
        return (place - low) / (high - low) if high > low else 0.5

    marks, taken = [_observed(data, in_logs, low, high)], list[float]()
    real = _caption(data, settings.item)
    for value in [*ends, *(data.values if data.values is not None and data.n <= 8 else ())]:
        place = across(_scaled(value, in_logs))
        if all(abs(place - other) > _LABEL_ROOM for other in taken):
            taken.append(place)
            at_least = "+" if value in ends[len(finished) :] else ""
            marks.append(strips.label(place, settings.with_unit(formats.rounded(value, 4) + at_least)))
    if worth:
        parts = strips.parts_of(min(worth, _MOST_IMAGINARY)) or [0]
        marks.append(strips.marks([across(shown)] * len(parts), f"dot imaginary{' part' * (worth < 1)}"))
        at = settings.with_unit(formats.rounded(from_logs(guess) if in_logs else guess, 3))
        far = "" if shown == guess else ", further off"
        words = f"{formats.rounded(worth, 3)} imaginary at {at}{far}"
        marks.append(strips.label(across(shown), words, "imaginary above"))
        real += f", and {words}"
    return strips.strip(real, strips.group(strips.line(*marks), "", "labelled", grow=1))


def _imaginary(settings: DurationsSettings) -> tuple[float, float]:
    """The prior's mean, and how many observations it is worth."""
    belief = settings.belief
    if isinstance(belief, KnownSigma):
        return belief.mean, (belief.sigma / belief.sd) ** 2
    if isinstance(belief, NormalInverseGamma):
        return belief.mean, belief.kappa
    return 0, 0


def _scaled(value: float, in_logs: bool) -> float:
    return math.log(max(value, 1e-18)) if in_logs else value


def _caption(data: Durations, item: str) -> str:
    unfinished = f", {len(data.unfinished):,} unfinished" if len(data.unfinished) else ""
    return formats.counted(data.n, item) + unfinished


@remembered
def _observed(data: Durations, in_logs: bool, low: float, high: float) -> str:
    def across(values: object) -> np.ndarray:
        places = np.asarray(values, dtype=float)
        places = np.log(np.maximum(places, 1e-18)) if in_logs else places
        return (places - low) / (high - low) if high > low else np.full(len(places), 0.5)

    unfinished = np.sort(across(data.unfinished))
    arrows = strips.marks(unfinished[:: len(unfinished) // strips.MOST_DOTS + 1], "arrow")
    if data.values is None:
        start, end = across([data.smallest, data.largest])
        known = "their mean" if isinstance(data, Summary) else "their range"
        note = strips.label((start + end) / 2, f"{data.n:,} values: only {known} is drawn", "above")
        return strips.marks([start, end], "tick") + note + arrows
    places = across(data.values)
    if data.n <= strips.MOST_DOTS:
        return strips.marks(places) + arrows
    counts, _ = np.histogram(places, strips.COLUMNS, (0, 1))
    return strips.columns(counts.astype(float)) + arrows
