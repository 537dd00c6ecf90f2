"""A random variable's distribution, and the joint table of two."""

from dataclasses import replace

from mapmle_core import InputError, Undefined, foundations
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, named_ticks
from mapmle_ui.charts.scene import Scene
from mapmle_ui.text import readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.foundations.bars import bar_chart
from mapmle_ui.topics.foundations.settings import FoundationsSettings, NamedVariable


def distribution(settings: FoundationsSettings) -> Scene:
    """Each outcome is a block, stacked on the value that the variable gives it."""
    space, x = settings.sample_space, settings.variable("x")
    chances = foundations.distribution(x.of, space)
    tallest = max(chances.values())
    blocks = style.bars(
        "Outcomes", [str(x.of(each)) for each in space], list(map(float, space.values())), style.PRIOR
    )
    blocks |= {
        "marker": {"color": style.PRIOR.colour(), "line": {"color": "white", "width": 1}},
        "insidetextfont": {"color": "black", "weight": 600},
        "text": [str(outcome) for outcome in space],
        "textposition": "inside",
        "insidetextanchor": "middle",
        "hovertext": [f"{outcome}: {chance}" for outcome, chance in space.items()],
        "hoverinfo": "text",
        "showlegend": False,
    }
    heights = [float(chance + tallest / 50) for chance in chances.values()]
    totals = style.words(
        [f"<b>{each}</b>" for each in chances.values()], list(map(str, chances)), heights, "top center"
    )
    stats = [Stat(f"P(X = {value})", str(chance)) for value, chance in chances.items()]
    stats.append(Stat("Expected value", str(foundations.expectation(x.of, space)), "expectation"))
    sentence = "Stack the outcomes that share a value of X, and you have the distribution of X."
    alt = f"The distribution of X. {', '.join(f'{stat.name} is {stat.value}' for stat in stats)}."
    chart = bar_chart([blocks, totals], alt, _title("X", x), chances, tallest)
    return Scene(replace(chart, layout=chart.layout | {"barmode": "stack"}), readout.block(stats, sentence))


def joint(settings: FoundationsSettings) -> Scene:
    x, y, row = settings.variable("x"), settings.variable("y"), settings.row
    table = foundations.joint(y.of, x.of, settings.sample_space)
    given = table.given_row(row)
    if isinstance(given, Undefined):
        raise InputError(f"Y is never {row}. {given.reason}")
    rows, columns, largest = list(table.rows), list(table.columns), max(table.cells.values())
    cells = [(columns.index(column), rows.index(r), chance) for (r, column), chance in table.cells.items()]
    margins = [(len(columns), place, chance) for place, chance in enumerate(table.rows.values())]
    margins += [(place, len(rows), chance) for place, chance in enumerate(table.columns.values())]
    shapes = [
        _box(i, i, j, style.PRIOR.colour(0.04 + 0.5 * float(chance / largest))) for i, j, chance in cells
    ]
    shapes += [_box(i, i, j, style.NEUTRAL.colour(0.2)) for i, j, _ in margins]
    shapes.append(
        _box(0, len(columns), rows.index(row), "rgba(0,0,0,0)")
        | {"line": {"width": 3, "color": style.POSTERIOR.colour()}}
    )
    across, down, chances = zip(*cells, *margins, strict=True)
    xs, ys = [*(f"X = {value}" for value in columns), "any X"], [*(f"Y = {value}" for value in rows), "any Y"]
    hover = [f"{xs[i]} and {ys[j]}: {chance}" for i, j, chance in (*cells, *margins)]
    words = style.words(
        list(map(str, chances)), across, down, "middle center", textfont={"size": 20, "weight": 600}
    )
    words |= {"name": "Probability", "hovertext": hover, "hoverinfo": "text"}
    layout = {"shapes": shapes, "xaxis": _headings(columns), "yaxis": _headings(rows)}
    stats = [Stat(f"P(X = {value} | Y = {row})", str(chance)) for value, chance in given.items()]
    verdict = (
        "Every row gives the same: X and Y are independent."
        if table.independent
        else "X and Y are dependent."
    )
    sentence = f"Divide the row Y = {row} by its sum, {table.rows[row]}, to condition on it. {verdict}"
    alt = f"The joint probabilities of X and Y, and their sums. {'; '.join(hover)}."
    ranges = (-0.55, len(columns) + 0.55), (len(rows) + 0.55, -0.55)
    return Scene(
        Chart([words], alt, _title("X", x), _title("Y", y), *ranges, layout=layout),
        readout.block(stats, sentence),
    )


def _title(letter: str, variable: NamedVariable) -> str:
    title = f"{letter}: {variable.name.lower()}"
    return f"{title} (1 = yes)" if " is " in title else title


def _headings(values: list[int]) -> dict[str, object]:
    return named_ticks([*map(str, values), "Sum"], showgrid=False, showline=False)


def _box(first: int, last: int, row: int, colour: str) -> dict[str, object]:
    corners = {"x0": first - 0.48, "x1": last + 0.48, "y0": row - 0.47, "y1": row + 0.47}
    return {"type": "rect", "layer": "below", "fillcolor": colour, "line": {"width": 0}, **corners}
