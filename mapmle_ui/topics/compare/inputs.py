"""The compare page's controls."""

import statistics
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from mapmle_core import InputError
from mapmle_core._parsing.labels import all_quoted
from mapmle_core.checks import quoted
from mapmle_core.durations import Durations
from mapmle_core.groups import column, text
from mapmle_core.groups.data import KINDS, Data, Groups, Kind
from mapmle_core.rates import Events
from mapmle_core.reading import Reading
from mapmle_ui.model_page import entry, prior_forms
from mapmle_ui.model_page.model import Entry, Inputs, Priors
from mapmle_ui.state.page import Page
from mapmle_ui.text import formats
from mapmle_ui.topics.coin import inputs as coin_inputs
from mapmle_ui.topics.coin.settings import CoinSettings
from mapmle_ui.topics.compare import link, ranking, times, words
from mapmle_ui.topics.compare.settings import EXAMPLES, FORMS, NEUTRAL, CompareSettings
from mapmle_ui.topics.durations import edits
from mapmle_ui.topics.durations import inputs as durations_inputs
from mapmle_ui.topics.durations.box import as_text, restored, rounded
from mapmle_ui.topics.durations.settings import UNITS, UNITS_OR_NONE
from mapmle_ui.topics.rates import inputs as rates_inputs
from mapmle_ui.topics.rates.settings import RatesSettings
from mapmle_ui.widgets import controls, shell, upload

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
        read=_read,
        as_text=_as_text,
        describe=_describe,
        empty=lambda now: Groups(now.data.kind),
        offer=lambda now, table, settled: column.offer(table, settled, now.data.kind, now.symbol or "h"),
        use_file=times.use_file,
        give_back=times.give_back,
        beside=_kind,
        below=times.advise,
    )
    priors = Priors[CompareSettings](
        form=lambda page: prior_forms.choose(page, FORMS[kind], _restated),
        sliders=_prior_sliders,
        describe=words.prior,
        neutral=NEUTRAL[kind],
        neutral_name="a prior with no opinion",
    )
    return Inputs(settings=CompareSettings, examples=EXAMPLES, entry=box, priors=priors)


def sliders(page: Page[CompareSettings]) -> None:
    entry.prior_sliders(of(page.settings), page)


def _prior_sliders(page: Page[CompareSettings]) -> None:
    settings = page.settings
    if settings.prior == "learned":
        return
    if settings.data.kind == "outcomes":
        sizes = [data.n for data in settings.data.members if data.n]
        coin_inputs.prior_sliders(page, "successes", "failures", statistics.median(sizes or [0]) >= 500)
    elif settings.data.kind == "rates":
        rates_inputs.prior_sliders(page, _usual_events(settings.data))
    else:
        durations_inputs.prior_sliders(page, times.as_one_page(settings))


def _usual_events(groups: Groups) -> Events:
    """The average group, since the sum of all might pass a limit."""
    members = [data for data in groups.members if isinstance(data, Events) and data.n] or [Events(0, 0)]
    count, exposure = (
        statistics.fmean(getattr(data, name) for data in members) for name in ("count", "exposure")
    )
    return Events(round(count), exposure)


def _restated(settings: CompareSettings, form: str) -> Mapping[str, Any]:
    """As on each kind's own page. So a learned prior can be taken over by the sliders."""
    if form in ("learned", "reference"):
        return {}
    if settings.data.kind == "outcomes":
        return settings.on_page(CoinSettings).restated(form)
    if settings.data.kind == "rates":
        return settings.on_page(RatesSettings).restated(form)
    if (settings.prior, form) == ("learned", "known-sigma"):
        page = times.as_one_page(settings)
        return {"mean": page.mean, "sd": page.sd, "sigma": page.sigma}
    stated = replace(settings, prior="reference") if settings.prior == "learned" else settings
    return edits.starting_values(times.as_one_page(stated), form)


def _learned(settings: CompareSettings) -> CompareSettings:
    """Where no prior can be learned, the present one stays, and the reason is shown."""
    learned = replace(settings, prior="learned")
    words.prior(learned)
    return learned


def _as_text(settings: CompareSettings) -> str:
    groups, lines = settings.data, []
    timed = [data for data in groups.members if isinstance(data, Durations)]
    if sum(data.n for data in timed) + settings.unfinished > _MOST_IN_BOX or any(
        data.values is None for data in timed
    ):
        return ""
    for name, data in zip(groups.names, groups.members, strict=True):
        lines.append(f"{text.written_name(name)}: {_shown(data)}")
    return "\n".join(lines)


def _shown(data: Data) -> str:
    if isinstance(data, Events):
        return f"{data.count} in {rounded([data.exposure])[0]}"
    return as_text(data) if isinstance(data, Durations) else link.written(data)[0].text


def _read(settings: CompareSettings, typed: str, **answers: str) -> Reading[Groups]:
    """Numbers that the box showed rounded, and that were left alone, keep all their digits."""
    reading = text.read_text(typed, settings.data.kind, settings.unit, **answers)
    before = dict(zip(settings.data.names, settings.data.members, strict=True))
    lines = set((settings.origin.text or _as_text(settings)).splitlines())
    shown = {line.rpartition(": ")[0]: line for line in lines}

    def in_full(name: str, data: Data) -> Data:
        old, line = before.get(name), shown.get(text.written_name(name), "")
        if isinstance(data, Durations) and isinstance(old, Durations):
            return restored(data, old, line)
        if isinstance(data, Events) and isinstance(old, Events) and line.endswith(_shown(old)):
            is_untouched = (data.count, data.exposure) == (old.count, float(rounded([old.exposure])[0]))
            return old if is_untouched and data.exposure != old.exposure else data
        return data

    members = tuple(map(in_full, reading.data.names, reading.data.members))
    return replace(reading, data=replace(reading.data, members=members))


def _describe(settings: CompareSettings) -> str:
    groups = settings.data
    if not groups.n:
        return "No groups yet"
    summary = formats.counted(groups.n, "group")
    if groups.kind == "rates":
        events = [data for data in groups.members if isinstance(data, Events)]
        time = formats.plain(sum(data.exposure for data in events))
        are_waits = any(data.kind == "waits" for data in events)
        total = formats.counted(sum(data.count for data in events), "event")
        total += f" in a total wait of {time}" if are_waits else f" in {time} periods"
    else:
        total = formats.counted(
            sum(data.n for data in groups.members), "trial" if groups.kind == "outcomes" else "duration"
        )
    summary += f", {total}" + (
        f" in {UNITS[settings.unit]}" if groups.kind == "durations" and settings.symbol else ""
    )
    if settings.unfinished:
        summary += f", and {settings.unfinished:,} unfinished"
    if groups.pooled:
        summary += f", with the repeats of {all_quoted(groups.pooled, 3)} pooled"
    return f"{summary}; {settings.better} is better" if settings.better else summary


def _kind(page: Page[CompareSettings]) -> None:
    def read_again(settings: CompareSettings, kind: Kind) -> CompareSettings:
        """The text in the box stays, and is read as the new kind. Only an example makes way."""
        typed, wanted = settings.origin.text, quoted(KINDS[kind])
        if file := settings.origin.file:
            reason = f"Choose {file} again to read it as {wanted}. The server kept only the values in use."
            upload.ask_again(reason, {"compare": kind})
            return settings
        if typed is None and settings.data.n and not settings.example:
            typed = _as_text(settings)
            if not typed:
                raise InputError(f"These data can't be read as {wanted}. To start afresh, press Clear first.")
        emptied = settings.lapsed().with_data(Groups(kind))
        if typed is None:
            return emptied
        changed = entry.typed(of(emptied), emptied, typed)
        # Text such as 48/1000 can only be of one kind, and then the prior must stay too.
        return replace(settings, origin=changed.origin) if changed.data == settings.data else changed

    controls.select(
        page, "kind", "The data are", KINDS, read_again, shown=page.settings.data.kind, **controls.BESIDE_BOX
    )


def _options(page: Page[CompareSettings]) -> None:
    with controls.popover("Options"):
        better = "lower" if page.settings.lower_is_better else "higher"
        controls.select(page, "better", "Better is", {"higher": "Higher", "lower": "Lower"}, shown=better)
        if page.settings.data.kind == "durations":
            controls.select(
                page, "family", "Family", {"normal": "Normal", "lognormal": "Log-normal"}, times.in_family
            )
            controls.select(page, "unit", "Unit", UNITS_OR_NONE, times.in_unit)
        controls.exact_toggle(page)
