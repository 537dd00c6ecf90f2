"""The events along a line of time, and after them the prior's imaginary ones."""

import numpy as np

from mapmle_core.rates import Events
from mapmle_ui.charts import strips
from mapmle_ui.state.memo import remembered
from mapmle_ui.text import formats
from mapmle_ui.topics.rates.settings import RatesSettings


def draw(settings: RatesSettings) -> str:
    events, (count, time) = settings.known_data, settings.belief.imaginary
    whole, groups = events.exposure + time, []
    captions = [f"{formats.counted(events.count, 'event')} in {formats.plain(events.exposure)}"]
    if events.n:
        groups.append(strips.group(_real(events), captions[0], grow=events.exposure / whole))
    if count > 0 or time > events.exposure / 1000:  # A nearly flat prior adds nothing to see.
        captions.append(
            f"{formats.rounded(count, 3)} imaginary in {formats.rounded(time, 3)}".replace("-", "−")
        )
        groups.append(strips.group(strips.line(_evenly(count)), captions[1], "imaginary", time / whole))
    return strips.strip(", and ".join(captions), *groups)


def _evenly(count: float) -> str:
    """Events whose moments are unknown."""
    if count > strips.MOST_DOTS:
        return strips.columns(np.ones(1))
    parts = strips.parts_of(max(count, 0))
    places = (np.arange(len(parts)) + 0.5) / max(len(parts), 1)
    whole = parts.count(1)
    return strips.marks(places[:whole]) + strips.marks(places[whole:], "dot part")


@remembered
def _real(events: Events) -> str:
    """A wait ends in its event. A period's events are spread evenly across it."""
    if not events.entries:
        return strips.line(_evenly(events.count))
    counts, lengths = np.array(events.entries, dtype=float).T
    ends = np.cumsum(lengths) / events.exposure
    starts = np.append(0, ends[:-1])
    if events.count > strips.MOST_DOTS or events.n > strips.MOST_DOTS:
        edges = np.linspace(0, 1, min(events.n, strips.COLUMNS) + 1)
        return strips.line(
            strips.columns(np.diff(np.interp(edges, np.append(0, ends), np.append(0, np.cumsum(counts)))))
        )
    if events.kind == "waits":
        return strips.line(strips.marks(ends[counts > 0]), strips.marks(ends[counts == 0], "arrow"))
    places = [
        start + (end - start) * (event + 1) / (count + 1)
        for start, end, count in zip(starts, ends, counts, strict=True)
        for event in range(int(count))
    ]
    return strips.line(strips.marks([0, *ends], "tick"), strips.marks(places))
