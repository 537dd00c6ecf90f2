"""Everyone flips: each phone's MLE and MAP of one secret coin, side by side."""

import math
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from mapmle_core import InputError, Unique, coin
from mapmle_core.coin import Flips
from mapmle_core.coin.model import Belief
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, Mark, named_ticks
from mapmle_ui.charts.curves import with_rule
from mapmle_ui.charts.scene import Scene
from mapmle_ui.charts.style import Style, Trace
from mapmle_ui.room import rich_text
from mapmle_ui.room.question import Question, Stage
from mapmle_ui.state.memo import remembered
from mapmle_ui.state.settings import with_computed
from mapmle_ui.text import formats, readout
from mapmle_ui.text.readout import Stat

SIZES = (3, 5, 10)
_UPPER_ROW = 1.25  # The MAPs stand on 0, and the MLEs here. Each row is 1 high.


class Shown(NamedTuple):
    """What the projector may know. `tally` counts the phones with each set of flips."""

    tally: tuple[tuple[Flips, int], ...]
    stage: Stage
    bias: float | None


def new(screen: str, flips: int) -> Question:
    words = rich_text.plain("Flip the room's coin. What is its chance of heads?")
    bias = secrets.choice(range(20, 81, 5)) / 100
    return Question(activity="flips", screen=screen, words=words, flips=flips, bias=bias)


def prepared(settings: Any) -> Any:
    """The coin page with its prior's sliders showing."""
    return replace(settings, heads_name="Heads", tails_name="Tails", view="density", probe=None)


def by_strength(settings: Any) -> Any:
    """The same Beta, with one slider that draws the MAPs together."""
    if settings.prior != "beta":
        return settings
    return replace(with_computed(settings, settings.restated("mean-strength")), prior="mean-strength")


def shown(question: Question, answers: Sequence[str]) -> Shown:
    tally = Counter(Flips(answer.count("H"), answer.count("T")) for answer in sorted(answers))
    return Shown(tuple(tally.items()), question.stage, question.bias if question.stage == "told" else None)


def with_feedback(question: Question, settings: Any) -> Question:
    """Phones hold no statistics, so the estimates for all possible flips are worked out here, under this prior."""
    bias = question.bias if question.stage == "told" else None
    try:
        feedback = _feedback(settings.belief, question.flips, bias)
    except InputError:  # The chart says what is wrong with the prior.
        feedback = {}
    outcome = "" if bias is None else f"The true chance of heads is {formats.plain(bias)}."
    return replace(question, feedback=feedback, outcome=outcome)


def scene(settings: Any) -> Scene:
    room: Shown = settings.room
    fits = [(coin.fit(flips, settings.belief), phones) for flips, phones in room.tally]
    pairs = Counter[tuple[float, float | None]]()
    for fit, phones in fits:
        pairs[fit.data.heads / fit.data.n, _only(fit.map)] += phones
    mles = [mle for mle, _ in pairs.elements()]
    maps = [peak for _, peak in pairs.elements() if peak is not None]
    heads = sum(flips.heads * phones for flips, phones in room.tally)
    pooled = Flips(heads, sum(flips.tails * phones for flips, phones in room.tally))
    whole = coin.fit(pooled, settings.belief) if room.stage != "open" and pooled.n else None

    stats = [_spread("MLEs", mles, "mle", room.bias), _spread("MAPs", maps, "map", room.bias)]
    sentence = "One dot for each phone, in each row. Strengthen the prior, and the MAPs draw together."
    if whole:
        show = readout.format_for(whole.mle, whole.map)
        both = f"MLE {readout.estimate(whole.mle, show)}, MAP {readout.estimate(whole.map, show)}"
        stats.append(Stat(f"Pooled: {pooled.heads:,} heads in {pooled.n:,}", both))
        sentence = "The same prior has far less say against all the flips together."
    if room.bias is not None:
        sentence = f"The true θ is {formats.plain(room.bias)}. {_contest(pairs, room.bias)}"
    missing = len(mles) - len(maps)
    note = (
        f"Under this prior, there is no single MAP for {formats.counted(missing, 'phone')}."
        if missing
        else ""
    )

    chart = _chart(pairs, mles, maps, coin.fit(Flips(0, 0), settings.belief), whole, sentence)
    if room.bias is not None:
        chart = with_rule(chart, room.bias, f"True θ {formats.plain(room.bias)}", level=0.96)
    return Scene(chart, readout.block(stats, sentence, note), subject="flips")


@remembered
def _feedback(belief: Belief, flips: int, bias: float | None) -> dict[str, Any]:
    feedback = {}
    for n in range(1, flips + 1):
        for heads in range(n + 1):
            fit = coin.fit(Flips(heads, n - heads), belief)
            closer = "" if bias is None else _closer(heads / n, _only(fit.map), bias)
            feedback["H" * heads + "T" * (n - heads)] = {
                "mle": readout.estimate(fit.mle, formats.number),
                "map": readout.estimate(fit.map, formats.number),
                "words": {"": "", "tie": "Both were equally close."}.get(
                    closer, f"Your {closer} was closer."
                ),
            }
    return feedback


def _only(maximum: object) -> float | None:
    return float(maximum.value) if isinstance(maximum, Unique) else None


def _closer(mle: float, peak: float | None, bias: float) -> str:
    if peak is None:
        return ""
    lead = abs(mle - bias) - abs(peak - bias)
    if abs(lead) < 1e-9:
        return "tie"
    return "MAP" if lead > 0 else "MLE"


def _contest(pairs: Counter[tuple[float, float | None]], bias: float) -> str:
    wins = Counter(_closer(mle, peak, bias) for mle, peak in pairs.elements())
    ties = f", and neither for {wins['tie']:,}" if wins["tie"] else ""
    return f"The MAP was closer for {wins['MAP']:,} of you, the MLE for {wins['MLE']:,}{ties}."


def _spread(name: str, values: Sequence[float], kind: str, bias: float | None) -> Stat:
    if not values:
        return Stat(name, "none", kind)
    if bias is not None:
        return Stat(
            f"{name}: average miss", formats.number(float(np.mean(np.abs(np.subtract(values, bias))))), kind
        )
    return Stat(name, " to ".join(dict.fromkeys(map(formats.number, (min(values), max(values))))), kind)


def _chart(
    pairs: Mapping[tuple[float, float | None], int],
    mles: Sequence[float],
    maps: Sequence[float],
    prior: coin.Fit,
    whole: coin.Fit | None,
    alt: str,
) -> Chart:
    # The dots shrink as the largest heap grows, so that a hall fits as well as a seminar.
    rows = max(8, math.ceil(1.7 * math.sqrt(max(Counter(mles).values(), default=1))))
    moves = [(mle, peak, np.nan) for mle, peak in pairs if peak is not None]
    faint = {"color": style.NEUTRAL.colour(0.4), "width": 1}
    traces = [
        style.guide([0, 1], [_UPPER_ROW] * 2, line=faint),
        style.guide(np.ravel(moves), np.tile([_UPPER_ROW, 0, np.nan], len(moves)), line=faint),
        _heaps("MLEs", mles, style.LIKELIHOOD, _UPPER_ROW, rows),
        _heaps("MAPs", maps, style.POSTERIOR, 0, rows),
        *_curve("Prior", prior, style.PRIOR, 0.7),
    ]
    marks = []
    if whole:
        traces += _curve("Pooled posterior", whole, style.POSTERIOR, 1)
        if (peak := _only(whole.map)) is not None:
            marks.append(Mark(f"Pooled MAP {formats.number(peak)}", peak, 1, style.POSTERIOR, labelled=False))
    names = named_ticks(["MAPs", "MLEs"], tickvals=[0.4, _UPPER_ROW + 0.4], showgrid=False)
    return Chart(
        traces,
        f"The MLE and the MAP of each of {formats.counted(len(mles), 'phone')}. {alt}",
        "θ, the chance of heads",
        x_range=(-0.05, 1.05),
        y_range=(0, _UPPER_ROW + 1.1),
        marks=marks,
        layout={"yaxis": names},
    )


def _heaps(name: str, values: Sequence[float], look: Style, floor: float, rows: int) -> Trace:
    """Equal values stand in a block that is centred on their value."""
    size, x, y, texts = 96 / rows, [], [], []
    for value, count in Counter(round(value, 9) for value in values).items():
        columns, places = math.ceil(count / rows), np.arange(count)
        x += (value + (places % columns - (columns - 1) / 2) * size / 580).tolist()
        y += (floor + (places // columns + 0.6) / rows).tolist()
        texts += [f"{formats.number(value)} on {formats.counted(count, 'phone')}"] * count
    dots = style.points(name, np.array(x), np.array(y), look, size, cliponaxis=False, showlegend=False)
    return dots | {"marker": dots["marker"] | {"opacity": 0.85}} | style.hover(texts)


def _curve(name: str, fit: coin.Fit, look: Style, height: float) -> list[Trace]:
    """The fit's posterior as a shape alone, with its peak at `height`."""
    curve = fit.view().curves((0, 1)).posterior
    if curve is None:
        return []
    inside = curve.y[(curve.x > 0.02) & (curve.x < 0.98)]
    top = (
        curve.y.max() if np.isfinite(curve.y).all() and isinstance(fit.map, Unique) else inside.max(initial=0)
    )
    shape = curve.y / (top or 1)
    y = np.where(shape <= 1.2, height * shape, np.nan)
    return [style.line(name, curve.x, y, look, hoverinfo="skip", showlegend=True)]
