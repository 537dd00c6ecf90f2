"""The sample space, an event in it, and that event given another."""

from typing import Any

from mapmle_core import Undefined, foundations
from mapmle_core.foundations import Space
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, message
from mapmle_ui.charts.scene import Scene
from mapmle_ui.text import readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.foundations.bars import bar_chart, fraction_bars
from mapmle_ui.topics.foundations.settings import FoundationsSettings


def outcomes(settings: FoundationsSettings) -> Scene:
    space = settings.sample_space
    total = foundations.probability(space, space)
    sentence = (
        f"Exactly one of these {len(space)} outcomes happens, so their probabilities add up to {total}. "
        "Any set of them, such as A, is an event."
    )
    stats = [Stat("Outcomes in Ω", str(len(space))), Stat("P(Ω)", str(total))]
    return Scene(event_chart(settings), readout.block(stats, sentence))


def event(settings: FoundationsSettings) -> Scene:
    space, chosen = settings.sample_space, settings.outcomes_in("event")
    chance = foundations.probability(chosen, space)
    members = [outcome for outcome in space if outcome in chosen]
    stats = [
        Stat("P(A)", str(chance)),
        Stat("P(not A)", str(foundations.probability(space.keys() - chosen, space))),
    ]
    worked = (
        f"{' + '.join(str(space[outcome]) for outcome in members)} = {chance}" if len(members) > 1 else chance
    )
    sentence = f"A = {{{', '.join(map(str, members))}}}, so P(A) = {worked}."
    return Scene(event_chart(settings), readout.block(stats, sentence))


def conditional(settings: FoundationsSettings) -> Scene:
    space, chosen, given = settings.sample_space, settings.outcomes_in("event"), settings.outcomes_in("given")
    before, both, condition = (
        foundations.probability(each, space) for each in (chosen, chosen & given, given)
    )
    after, known = foundations.conditional(chosen, given, space), foundations.conditioned(given, space)
    stats = [Stat("P(A)", str(before)), Stat("P(A and B)", str(both)), Stat("P(B)", str(condition))]
    stats.append(Stat("P(A | B)", "none" if isinstance(after, Undefined) else str(after)))
    if isinstance(known, Undefined):
        return Scene(message(known.reason), readout.block(stats, "Put at least one outcome in B."))
    effect = f"Knowing B moves the chance of A from {before} to {after}."
    if foundations.independent(chosen, given, space):
        effect = "Knowing B changes nothing: A and B are independent."
    return Scene(
        event_chart(settings, known),
        readout.block(stats, f"P(A | B) = ({both}) ÷ ({condition}) = {after}. {effect}"),
    )


def event_chart(settings: FoundationsSettings, given_b: Space[Any] | None = None) -> Chart:
    """The outcomes, solid where they are in A. They have the prior's colour, or the posterior's once B is known."""
    before, chosen = settings.sample_space, settings.outcomes_in("event")
    space, look = (given_b, style.POSTERIOR) if given_b else (before, style.PRIOR)
    inside = {outcome: chance for outcome, chance in space.items() if outcome in chosen}
    outside = {outcome: chance for outcome, chance in space.items() if outcome not in chosen}
    traces = [fraction_bars("In A", inside, look), fraction_bars("Not in A", outside, look, 0.3)]
    if given_b:
        outline = {"color": "rgba(0,0,0,0)", "line": {"color": style.PRIOR.colour(), "width": 2.5}}
        traces.append(fraction_bars("Before B", before, look) | {"marker": outline, "textposition": "none"})
    alt = f"The probability of each outcome. A holds {', '.join(map(str, inside)) or 'none of them'}."
    return bar_chart(traces, alt, "Outcome", before, max(*space.values(), *before.values()))
