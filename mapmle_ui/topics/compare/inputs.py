"""The compare page's controls."""

import math
import statistics
from dataclasses import replace

from mapmle_core._parsing.labels import all_quoted, listed
from mapmle_core.coin import Beta
from mapmle_core.durations import Durations, conversions
from mapmle_core.groups import column, text
from mapmle_core.groups.data import KINDS, Groups, Kind
from mapmle_core.rates import Events, Gamma
from mapmle_ui.model_page import entry, prior_forms
from mapmle_ui.model_page.model import Entry, Inputs, Priors
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import with_computed
from mapmle_ui.text import escape, formats
from mapmle_ui.topics.compare import link, ranking, words
from mapmle_ui.topics.compare.settings import FORMS, NEUTRAL, CompareSettings
from mapmle_ui.topics.durations.settings import UNITS
from mapmle_ui.topics.rates.inputs import spans
from mapmle_ui.widgets import controls, shell
from mapmle_ui.widgets.sliders import SHAPES, slider

_EXAMPLES = {
    "An A/B test": "data=A:48/1000,B:63/1000&a=1&b=1",
    "Sellers' ratings": "data=Ada:2/2,Bo:90/100,Cy:40/80,Dee:0/3,Eli:12/20,Flo:300/400&a=4&b=2",
    "Teams' task times": "data=Backend:2,3.5,1.5,4,2.5,3,5,2.5,Web:1.5,2.5,2,3,1.5,2,1,2.5,2,Mobile:1,1.5,"
    "Data:4,6,3.5,5&family=lognormal&prior=typical&low=1.2&high=5&worth=3",
    "Faults in each machine's hours": "data=Lathe:0 in 2,Press:9 in 40,Drill:14 in 25,Saw:3 in 3"
    "&shape=3&rate=6&better=lower",
}
_PLACEHOLDERS: dict[Kind, str] = {
    "outcomes": "A: 48/1000",
    "rates": "North: 11 in 4",
    "durations": "Web: 2h, 90 min",
}
_MOST_IN_BOX = 2_000


def draw(page: Page[CompareSettings], board: shell.Board) -> None:
    settings = page.settings
    inputs = of(settings)
    with board.data:
        entry.box(page, inputs)
    with board.tools:
        entry.tools(page, inputs)
        _options(page)
    with board.form:
        inputs.priors.form(page)
    if settings.data.n > 2:
        shell.view_switch(page, board, {"map": "Sort by MAP", "mle": "Sort by MLE"})
    with board.extras:
        if settings.prior != "learned":
            controls.button(page, "Learn the prior from the groups", _learned, key="learn")
        if (settings.data.n > ranking.MOST_ROWS or settings.find) and not settings.hidden:
            controls.typed(page, "find", "Find a group")


def of(settings: CompareSettings) -> Inputs[CompareSettings]:
    """The data box and the prior for the kind of data on the page."""
    kind = settings.data.kind
    box = Entry[CompareSettings](
        label="Groups, one on each line",
        placeholder=_PLACEHOLDERS[kind],
        observations="Groups",
        read=lambda now, typed, **answers: text.read_text(typed, now.data.kind, now.unit, **answers),
        as_text=_as_text,
        describe=_describe,
        preview=_preview,
        empty=lambda now: Groups(now.data.kind),
        offer=lambda now, table, settled: column.offer(table, settled, now.data.kind, now.unit),
        beside=_kind,
    )
    priors = Priors[CompareSettings](
        form=lambda page: prior_forms.choose(page, FORMS[kind], _restated),
        sliders=_prior_sliders,
        describe=words.prior,
        neutral=NEUTRAL[kind],
        neutral_name="a prior with no opinion",
    )
    return Inputs(settings=CompareSettings, examples=_EXAMPLES, entry=box, priors=priors)


def sliders(page: Page[CompareSettings]) -> None:
    entry.prior_sliders(of(page.settings), page)


def _prior_sliders(page: Page[CompareSettings]) -> None:
    """Their spans follow the groups' size, so that the prior can weigh against the data."""
    members = [data for data in page.settings.data.members if data.n]
    if page.settings.prior == "beta":
        are_large = members and statistics.median(data.n for data in members) >= 500
        shapes = (1.0, 500.0, 1.0) if are_large else SHAPES
        slider(page, "a", "a: pulls every group up", shapes)
        slider(page, "b", "b: pulls every group down", shapes)
    elif page.settings.prior == "gamma":
        events = [data for data in members if isinstance(data, Events)]
        times, _ = spans(sum(data.count for data in events), sum(data.exposure for data in events))
        slider(page, "shape", "Shape: pulls every group up", SHAPES)
        slider(page, "rate", "Rate (1 / scale): pulls every group down", times)
    elif page.settings.prior == "typical":
        longest = max(_extremes(page.settings)[1], 1e-9)
        step = 10.0 ** math.floor(math.log10(longest / 30))
        times = (step, step * math.ceil(2 * longest / step), step)
        slider(page, "worth", "This belief is worth so many tasks", (0.5, 30.0, 0.5))
        slider(page, "low", f"8 in 10 tasks take from ({page.settings.unit})", times)
        slider(page, "high", "to", times)


def _extremes(settings: CompareSettings) -> tuple[float, float]:
    times = [data for data in settings.data.members if isinstance(data, Durations) and data.n]
    return min((data.smallest for data in times), default=1), max((data.largest for data in times), default=4)


def _restated(settings: CompareSettings, form: str) -> dict[str, float]:
    """A learned prior can be taken over by the sliders. A typical task starts from the data's range."""
    if form == "typical":
        low, high = (float(f"{end:.2g}") for end in _extremes(settings))
        return {"low": low, "high": high}
    belief = None if form in ("learned", "reference") else settings.belief
    if isinstance(belief, Beta):
        return {"a": belief.a, "b": belief.b}
    return {"shape": belief.shape, "rate": belief.rate} if isinstance(belief, Gamma) else {}


def _learned(settings: CompareSettings) -> CompareSettings:
    """Where no prior can be learned, the present one stays, and the reason is shown."""
    learned = replace(settings, prior="learned")
    words.prior(learned)
    return learned


def _as_text(settings: CompareSettings) -> str:
    groups, lines = settings.data, []
    times = [data for data in groups.members if isinstance(data, Durations)]
    if sum(data.n for data in times) > _MOST_IN_BOX or any(data.values is None for data in times):
        return ""
    for name, data in zip(groups.names, groups.members, strict=True):
        lines.append(f"{text.written_name(name)}: {link.written(data)[0].replace(',', ', ')}")
    return "\n".join(lines)


def _describe(settings: CompareSettings) -> str:
    groups = settings.data
    if not groups.n:
        return "No groups yet"
    summary = formats.counted(groups.n, "group")
    if groups.kind == "rates":
        total = formats.counted(
            sum(data.count for data in groups.members if isinstance(data, Events)), "event"
        )
    else:
        total = formats.counted(
            sum(data.n for data in groups.members), "trial" if groups.kind == "outcomes" else "duration"
        )
    summary += f", {total}" + (f" in {UNITS[settings.unit]}" if groups.kind == "durations" else "")
    return (
        f"{summary}, with the repeats of {all_quoted(groups.pooled, 3)} pooled" if groups.pooled else summary
    )


def _preview(settings: CompareSettings) -> str:
    named = zip(settings.data.names, settings.data.members, strict=True)
    amounts = [f"{escape.shortened(name, 30)} has {words.amount(data)}" for name, data in named]
    return f"{_describe(settings)}: {listed(amounts, 3)}"


def _kind(page: Page[CompareSettings]) -> None:
    def read_again(settings: CompareSettings, kind: Kind) -> CompareSettings:
        """The text in the box stays, and is read as the new kind."""
        typed = settings.origin.text
        settings = settings.with_data(Groups(kind))
        return settings if typed is None else entry.typed(of(settings), settings, typed)

    controls.select(
        page, "kind", "The data are", KINDS, read_again, shown=page.settings.data.kind, **controls.BESIDE_BOX
    )


def _options(page: Page[CompareSettings]) -> None:
    with controls.popover("Options"):
        better = "lower" if page.settings.lower_is_better else "higher"
        controls.select(page, "better", "Better is", {"higher": "Higher", "lower": "Lower"}, shown=better)
        if page.settings.data.kind == "durations":
            controls.select(page, "family", "Family", {"normal": "Normal", "lognormal": "Log-normal"})
            controls.select(page, "unit", "Unit", UNITS, _in_unit)
        controls.exact_toggle(page)


def _in_unit(settings: CompareSettings, unit: str) -> CompareSettings:
    """The same times and the same prior, in another unit."""
    groups, old = settings.known_data, settings.unit
    members = [
        conversions.data_in_unit(data, old, unit) for data in groups.members if isinstance(data, Durations)
    ]
    low, high = (conversions.time_in_unit(time, old, unit) for time in (settings.low, settings.high))
    settings = replace(settings.with_data(replace(groups, members=tuple(members))), unit=unit)
    return with_computed(settings, {"low": low, "high": high})
