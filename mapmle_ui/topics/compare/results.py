"""The comparison as a scene, a table, exports, and a program."""

import json
import math
from collections.abc import Iterator
from dataclasses import astuple, replace
from typing import Any

import numpy as np

from mapmle_core import NotUnique, Undefined
from mapmle_core._distributions.curve import Floats
from mapmle_core.coin import Flips
from mapmle_core.durations import Durations
from mapmle_core.groups.data import Data
from mapmle_core.rates import Events
from mapmle_ui.charts.scene import Scene
from mapmle_ui.model_page.summary import interval_name, percent
from mapmle_ui.text import readout
from mapmle_ui.text.quantities import Quantity, Sheet, for_lessons, listed, of_interval
from mapmle_ui.topics.compare import decide, pair, ranking, words
from mapmle_ui.topics.compare.settings import CompareSettings

_MOST_LISTED = 100
_NONE = Undefined("This group has no such number.")
_DATA_COLUMNS = {
    "outcomes": ("successes", "trials"),
    "rates": ("events", "exposure"),
    "durations": ("durations",),
}


def scene(settings: CompareSettings) -> Scene:
    drawn = pair.scene(settings) if settings.data.n == 2 else ranking.scene(settings)
    subject = (settings.data, settings.family, settings.find)
    return replace(drawn, subject=subject, givens=lambda: ranking.givens(settings))


def numbers(settings: CompareSettings) -> str:
    ranked, (rows, which) = settings.ranked, ranking.found(settings, _MOST_LISTED)
    chances, show = ranking.chances(settings), words.shower(settings, ranked.scores[rows])
    header = ["Group", "Data", "MLE", "MAP", "Mean", "Rank by MLE", f"Rank by {ranking.score_name(settings)}"]
    header += ["Chance of best", f"{percent(settings.mass)} interval"]
    table = [
        (
            settings.data.names[index],
            words.amount(settings.data.members[index]),
            *words.estimates(ranked.fits[index], show),
            show(ranked.means[index]),
            *(
                "none" if math.isnan(ranks[index]) else f"{ranks[index]:,.0f}"
                for ranks in (ranked.mle_ranks, ranked.ranks)
            ),
            words.chance(chances[index]),
            " to ".join(dict.fromkeys(map(show, ranking.interval(settings, index)))),
        )
        for index in rows
    ]
    return readout.table(header, table) + readout.small(
        f"{which} The CSV under Export has every group.".strip()
    )


def sheet(settings: CompareSettings) -> Sheet:
    """A row for each group, best first. A cell is empty where there is no such number."""
    names, chances = settings.data.names, ranking.chances(settings)
    rows = {names[index]: listed(_row(settings, index, chances)) for index in ranking.in_order(settings)}
    if settings.data.n == 2 and None not in settings.ranked.posteriors:
        found = decide.of(settings)
        for name, wins, loss in zip(names, astuple(found.outcomes), found.losses, strict=True):
            rows[name].append(Quantity(f"chance of being better{decide.by_margin(settings)}", wins))
            rows[name].append(
                Quantity(f"expected loss of choosing it{', in log time' * settings.in_logs}", loss)
            )
    header = ["group", *(each.label for each in next(iter(rows.values())))]
    return [header, *([name, *((each.values or ("",))[0] for each in row)] for name, row in rows.items())]


def quantities(settings: CompareSettings) -> Iterator[Quantity]:
    """The names `mle`, `map` and `mean` go to the group that was given first."""
    ranked, names, chances = settings.ranked, settings.data.names, ranking.chances(settings)
    yield Quantity("Prior", words.prior(settings))
    yield Quantity("Better is", "lower" if settings.lower_is_better else "higher")
    yield for_lessons("first_by_mle", "First by the MLE", _leaders(names, ranked.mle_ranks), among=names)
    yield for_lessons("first_by_map", "First by the MAP", _leaders(names, ranked.ranks), among=names)
    highest = ranked.chances if isinstance(ranked.chances, Undefined) else float(np.nanmax(chances))
    yield for_lessons("chance", "Highest chance of being the best", highest)
    if settings.data.n == 2 and None not in ranked.posteriors:
        between, label = pair.gap(settings), f"{names[1]} {'÷' if settings.in_logs else '−'} {names[0]}"
        yield Quantity(f"{label}, most likely", between.likeliest, "difference")
        yield from of_interval(
            f"{label}, {interval_name(settings.mass, 'equal-tailed')}", ((between.low, between.high),)
        )
    for index in ranking.in_order(settings):
        for each in _row(settings, index, chances):
            yield replace(each, label=f"{names[index]}: {each.label}", name="" if index else each.name)
    if settings.data.n == 2 and None not in ranked.posteriors:
        yield from decide.quantities(settings)


def _leaders(names: tuple[str, ...], ranks: Floats) -> object:
    first: Any = tuple(name for name, rank in zip(names, ranks, strict=True) if rank == 1)
    if not first:
        return Undefined("No group has this estimate.")
    return first[0] if len(first) == 1 else NotUnique("Several groups tie.", first)


def _row(settings: CompareSettings, index: int, chances: Floats) -> list[Quantity]:
    ranked, kind, interval = settings.ranked, settings.data.kind, interval_name(settings.mass, "equal-tailed")
    amounts = zip(_DATA_COLUMNS[kind], _amounts(settings.data.members[index]), strict=True)
    row = [Quantity(label, amount) for label, amount in amounts]
    if settings.unfinished and isinstance(data := settings.data.members[index], Durations):
        row.append(
            Quantity(
                f"unfinished, {'left out' if settings.finished_only else 'counted'}", len(data.unfinished)
            )
        )
    low, high = ranking.interval(settings, index)
    values = (ranked.mles[index], ranked.maps[index], ranked.means[index], low, high)

    def estimates(of: str, of_ends: str, in_time: bool) -> list[Quantity]:
        labels = (f"MLE{of}", f"MAP{of}", f"posterior mean{of}", f"{interval}{of_ends}, low")
        named = zip(
            (*labels, f"{interval}{of_ends}, high"), values, ("mle", "map", "mean", "", ""), strict=True
        )
        return [
            Quantity(label, _known(words.quantity(settings, value) if in_time else value), name)
            for label, value, name in named
        ]

    if settings.in_logs:
        median = settings.titled(" of the median")
        row += estimates(median, median, in_time=True)
        of_mu = estimates(f" of μ ({f'log {settings.symbol}'.strip()})", "", in_time=False)
        row += [replace(each, name="", only_for="json") for each in of_mu]
    else:
        row += estimates(settings.titled(" of μ") if kind == "durations" else "", "", in_time=False)
    row.append(Quantity("chance of being the best", _known(chances[index])))
    for name, ranks in (("MLE", ranked.mle_ranks), (ranking.score_name(settings), ranked.ranks)):
        row.append(Quantity(f"rank by {name}", _NONE if math.isnan(ranks[index]) else int(ranks[index])))
    return row


def _known(value: float) -> float | Undefined:
    return _NONE if math.isnan(value) else float(value)


def snippet(settings: CompareSettings) -> list[str]:
    data, belief = settings.counted_data, settings.ranked.fits[0].prior
    topic, maker, family = "coin", "Flips", ""
    if data.kind == "rates":
        topic, maker = "rates", "Events"
    elif data.kind == "durations":
        topic, maker, family = "durations", "Durations.from_statistics", f", family={settings.family!r}"
    totals = {name: _arguments(member) for name, member in zip(data.names, data.members, strict=True)}
    # A browser takes seconds to colour thousands of numbers, but no time to colour one string.
    written = repr(totals) if data.n <= _MOST_LISTED else f"json.loads({json.dumps(totals)!r})"
    learned = f"groups.learn_prior(list(data.values()){family}).value"
    lines = [
        *(["import json"] if data.n > _MOST_LISTED else []),
        f"from mapmle_core import {topic}, groups",
        "",
        f"totals = {written}",
        f"data = {{name: {topic}.{maker}(*each) for name, each in totals.items()}}",
        *(
            f"data[{name!r}] = data[{name!r}].with_unfinished({list(member.unfinished)!r})"
            for name, member in zip(data.names, data.members, strict=True)
            if isinstance(member, Durations) and member.unfinished
        ),
        f"prior = {learned if settings.prior == 'learned' else f'{topic}.{belief!r}'}",
        f"fits = {{name: {topic}.fit(each, prior{family}) for name, each in data.items()}}",
        "for name, fit in fits.items():",
        f"    print(name, fit.mle, fit.map, fit.mean, fit.credible({settings.mass!r}, 'equal-tailed'))",
    ]
    first, second = (data.names[index] for index in ranking.in_order(settings)[:2])
    label = f"P({first} > {second})"
    if data.n == 2:
        for chosen, other in ((first, second), (second, first)):
            fits = ", ".join(
                f"fits[{name!r}]"
                for name in ((other, chosen) if settings.lower_is_better else (chosen, other))
            )
            lines.append(f"print('Expected loss of choosing', {chosen!r}, groups.expected_loss({fits}))")
    return [*lines, f"print({label!r}, groups.chance_greater(fits[{first!r}], fits[{second!r}]))"]


def _amounts(data: Data) -> tuple[float, ...]:
    if isinstance(data, Flips):
        return data.heads, data.n
    return (data.count, data.exposure) if isinstance(data, Events) else (data.n,)


def _arguments(data: Data) -> tuple[float, ...]:
    if isinstance(data, Flips):
        return data.heads, data.tails
    return (data.count, data.exposure) if isinstance(data, Events) else data.statistics
