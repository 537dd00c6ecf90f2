"""The comparison as a scene, a table, exports, and a program."""

import json
import math
from dataclasses import replace

from mapmle_core.coin import Flips
from mapmle_core.groups.data import Data
from mapmle_core.rates import Events
from mapmle_ui.charts.scene import Scene
from mapmle_ui.model_page.summary import interval_name, percent
from mapmle_ui.text import readout
from mapmle_ui.text.values import Results, Sheet, Value, exported, interval_rows
from mapmle_ui.topics.compare import pair, ranking, words
from mapmle_ui.topics.compare.settings import CompareSettings

_MOST_LISTED = 100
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
            *(show(estimates[index]) for estimates in (ranked.mles, ranked.maps, ranked.means)),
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
    ranked, chances = settings.ranked, ranking.chances(settings)
    interval = interval_name(settings.mass, "equal-tailed")
    of = ""
    if settings.data.kind == "durations":
        of = f" of μ ({'log ' if settings.in_logs else ''}{settings.unit})"
    header = ["group", *_DATA_COLUMNS[settings.data.kind], f"MLE{of}", f"MAP{of}", f"posterior mean{of}"]
    header += [f"{interval}, low", f"{interval}, high", "chance of being the best"]
    rows: list[list[Value]] = [[*header, "rank by MLE", f"rank by {ranking.score_name(settings)}"]]
    for index in ranking.in_order(settings):
        values = [
            ranked.mles[index],
            ranked.maps[index],
            ranked.means[index],
            *ranking.interval(settings, index),
            chances[index],
        ]
        row: list[Value] = [settings.data.names[index], *_amounts(settings.data.members[index])]
        row += ["" if math.isnan(value) else float(value) for value in values]
        row += [
            "" if math.isnan(ranks[index]) else int(ranks[index])
            for ranks in (ranked.mle_ranks, ranked.ranks)
        ]
        rows.append(row)
    return rows


def table(settings: CompareSettings) -> Results:
    header, *rows = sheet(settings)
    results: dict[str, Value] = {"Prior": words.prior(settings)}
    results["Better is"] = "lower" if settings.lower_is_better else "higher"
    if settings.data.n == 2 and None not in settings.ranked.posteriors:
        between, (first, second) = pair.gap(settings), settings.data.names
        name = f"{second} {'÷' if settings.in_logs else '−'} {first}"
        results[f"{name}, most likely"] = exported(between.likeliest)
        results |= interval_rows(
            f"{name}, {interval_name(settings.mass, 'equal-tailed')}", ((between.low, between.high),)
        )
    for group, *cells in rows:
        results |= {
            f"{group}: {name}": "None." if cell == "" else cell
            for name, cell in zip(header[1:], cells, strict=True)
        }
    return results


def snippet(settings: CompareSettings) -> list[str]:
    data, belief = settings.known_data, settings.ranked.fits[0].prior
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
        f"prior = {learned if settings.prior == 'learned' else f'{topic}.{belief!r}'}",
        f"fits = {{name: {topic}.fit(each, prior{family}) for name, each in data.items()}}",
        "for name, fit in fits.items():",
        f"    print(name, fit.mle, fit.map, fit.mean, fit.credible({settings.mass!r}, 'equal-tailed'))",
    ]
    first, second = (data.names[index] for index in ranking.in_order(settings)[:2])
    label = f"P({first} > {second})"
    return [*lines, f"print({label!r}, groups.chance_greater(fits[{first!r}], fits[{second!r}]))"]


def _amounts(data: Data) -> tuple[float, ...]:
    if isinstance(data, Flips):
        return data.heads, data.n
    return (data.count, data.exposure) if isinstance(data, Events) else (data.n,)


def _arguments(data: Data) -> tuple[float, ...]:
    if isinstance(data, Flips):
        return data.heads, data.tails
    return (data.count, data.exposure) if isinstance(data, Events) else data.statistics
