"""The sample space, an event in it, and that event given another."""

from fractions import Fraction
from typing import Any

from mapmle_core import Undefined, foundations
from mapmle_core.foundations import Space
from mapmle_ui.charts import chart as charts
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.live import Scene
from mapmle_ui.state.page import State
from mapmle_ui.text import readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.foundations import settings
from mapmle_ui.topics.foundations.bars import bar_chart, fraction_bars


def outcomes(state: State) -> Scene:
    space = settings.space(state)
    total = foundations.probability(space, space)
    sentence = (
        f"Exactly one of these {len(space)} outcomes happens, so their probabilities add up to {total}."
    )
    bars = fraction_bars("Outcomes", space.items(), style.NEUTRAL)
    chart = bar_chart(
        [bars], f"The probability of each outcome. {sentence}", "Outcome", space, max(space.values())
    )
    return Scene(
        chart, readout.block([Stat("Outcomes in Ω", str(len(space))), Stat("P(Ω)", str(total))], sentence)
    )


def event(state: State) -> Scene:
    space, chosen = settings.space(state), state[settings.key(state, "event")]
    chance = foundations.probability(chosen, space)
    stats = [
        Stat("P(A)", str(chance)),
        Stat("P(not A)", str(foundations.probability(space.keys() - chosen, space))),
    ]
    terms = [str(each) for outcome, each in space.items() if outcome in chosen]
    members = ", ".join(settings.experiment(state).listed(chosen))
    sentence = f"A = {{{members}}}, so P(A) = {(' + '.join(terms) + ' = ') * (len(terms) > 1)}{chance}."
    return Scene(_highlighted(space, chosen, sentence), readout.block(stats, sentence))


def conditional(state: State) -> Scene:
    space = settings.space(state)
    chosen, given = (state[settings.key(state, name)] for name in ("event", "given"))
    before, both, condition = (
        foundations.probability(each, space) for each in (chosen, chosen & given, given)
    )
    after, known = foundations.conditional(chosen, given, space), foundations.conditioned(given, space)
    stats = [
        Stat("P(A)", str(before)),
        Stat("P(A and B)", str(both)),
        Stat("P(B)", str(condition)),
        Stat("P(A | B)", "none" if isinstance(after, Undefined) else str(after)),
    ]
    if isinstance(known, Undefined):
        return Scene(charts.message(known.reason), readout.block(stats, "Put at least one outcome in B."))
    sentence = f"P(A | B) = ({both}) ÷ ({condition}) = {after}. " + (
        "Knowing B changes nothing: A and B are independent."
        if foundations.independent(chosen, given, space)
        else f"Knowing B moves the chance of A from {before} to {after}."
    )
    return Scene(_highlighted(known, chosen, sentence, space), readout.block(stats, sentence))


def _highlighted(
    space: Space[Any], chosen: frozenset[Any], sentence: str, before: Space[Any] | None = None
) -> Chart:
    def part(inside: bool) -> list[tuple[Any, Fraction]]:
        return [(outcome, chance) for outcome, chance in space.items() if (outcome in chosen) == inside]

    hatched = {"color": style.NEUTRAL.colour(0.4), "pattern": {"shape": "/", "solidity": 0.7}}
    traces = [
        fraction_bars("In A", part(True), style.POSTERIOR),
        fraction_bars("Not in A", part(False), style.NEUTRAL) | {"marker": hatched},
    ]
    if before:
        outline = {"color": "rgba(0,0,0,0)", "line": {"color": style.NEUTRAL.colour(), "width": 2}}
        earlier = fraction_bars("Before B", before.items(), style.NEUTRAL)
        traces.append(earlier | {"marker": outline, "textposition": "none"})
    tallest = max([*space.values(), *(before or {}).values()])
    return bar_chart(traces, f"The probability of each outcome. {sentence}", "Outcome", space, tallest)
