"""A random variable's distribution, and the joint table of two."""

from mapmle_core import InputError, Undefined, foundations
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.live import Scene
from mapmle_ui.state.page import State
from mapmle_ui.text import readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.foundations import settings
from mapmle_ui.topics.foundations.bars import bar_chart, fraction_bars


def distribution(state: State) -> Scene:
    """Each outcome is a block, stacked on the value that the variable gives it."""
    space, (name, variable) = settings.space(state), settings.variable(state, "x")
    chances = foundations.distribution(variable, space)
    marker = {"color": style.POSTERIOR.colour(), "line": {"color": "white", "width": 1}}
    blocks = fraction_bars(
        "Outcomes", [(variable(each), chance) for each, chance in space.items()], style.POSTERIOR
    )
    blocks |= {
        "marker": marker,
        "text": [str(outcome) for outcome in space],
        "textposition": "inside",
        "insidetextfont": {"color": "white", "weight": 600},
        "insidetextanchor": "middle",
        "hovertext": [f"{outcome}: {chance}" for outcome, chance in space.items()],
        "hovertemplate": "%{hovertext}",
    }
    heights = [float(chance + max(chances.values()) / 50) for chance in chances.values()]
    totals = style.words(
        [f"<b>{each}</b>" for each in chances.values()], list(map(str, chances)), heights, "top center"
    )
    stats = [Stat(f"P(X = {value})", str(chance)) for value, chance in chances.items()]
    stats.append(Stat("Expected value", str(foundations.expectation(variable, space))))
    sentence = "Stack the outcomes that share a value of X, and you have the distribution of X."
    alt = f"The distribution of X. {', '.join(f'{stat.name} is {stat.value}' for stat in stats)}."
    chart = bar_chart([blocks, totals], alt, _title("X", name), chances, max(chances.values()), "stack")
    return Scene(chart, readout.block(stats, sentence))


def joint(state: State) -> Scene:
    (x_name, x), (y_name, y) = settings.variable(state, "x"), settings.variable(state, "y")
    table, row = foundations.joint(y, x, settings.space(state)), state["row"]
    given = table.given_row(row)
    if isinstance(given, Undefined):
        raise InputError(f"Y is never {row}. {given.reason}")
    rows, columns = list(table.rows), list(table.columns)
    cells = [(columns.index(column), rows.index(r), chance) for (r, column), chance in table.cells.items()]
    margins = [(len(columns), place, chance) for place, chance in enumerate(table.rows.values())]
    margins += [(place, len(rows), chance) for place, chance in enumerate(table.columns.values())]
    shapes = [
        _box(
            across,
            across,
            down,
            style.POSTERIOR.colour(0.04 + 0.5 * float(chance / max(table.cells.values()))),
        )
        for across, down, chance in cells
    ]
    shapes += [_box(across, across, down, style.NEUTRAL.colour(0.2)) for across, down, _ in margins]
    outline = {"line": {"width": 3, "color": style.POSTERIOR.colour()}}
    shapes.append(_box(0, len(columns), rows.index(row), "rgba(0,0,0,0)") | outline)
    across, down, chances = zip(*cells, *margins, strict=True)
    xs, ys = [*(f"X = {value}" for value in columns), "any X"], [*(f"Y = {value}" for value in rows), "any Y"]
    hover = [f"{xs[i]} and {ys[j]}: {chance}" for i, j, chance in zip(across, down, chances, strict=True)]
    told = {
        "name": "Probability",
        "hovertext": hover,
        "hoverinfo": "text",
        "textfont": {"size": 24, "weight": 600},
    }
    words = style.words([str(chance) for chance in chances], across, down, "middle center") | told
    layout = {
        "shapes": shapes,
        **{
            axis: {"tickvals": list(range(len(values) + 1)), "ticktext": [*map(str, values), "Sum"]}
            | {"showgrid": False, "showline": False}
            for axis, values in (("xaxis", columns), ("yaxis", rows))
        },
    }
    stats = [Stat(f"P(X = {value} | Y = {row})", str(chance)) for value, chance in given.items()]
    sentence = f"Divide the row Y = {row} by its sum, {table.rows[row]}, to condition on it. " + (
        "Every row gives the same: X and Y are independent."
        if table.independent
        else "X and Y are dependent."
    )
    alt = f"The joint probabilities of X and Y, and their sums. {'; '.join(hover)}."
    ranges = (-0.55, len(columns) + 0.55), (len(rows) + 0.55, -0.55)
    chart = Chart([words], alt, _title("X", x_name), _title("Y", y_name), *ranges, layout=layout)
    return Scene(chart, readout.block(stats, sentence))


def _title(letter: str, name: str) -> str:
    return f"{letter}: {name.lower()}" + " (1 = yes)" * (" is " in name)


def _box(first: int, last: int, row: int, colour: str) -> dict[str, object]:
    corners = {"x0": first - 0.48, "x1": last + 0.48, "y0": row - 0.47, "y1": row + 0.47}
    return {"type": "rect", "layer": "below", "fillcolor": colour, "line": {"width": 0}, **corners}
