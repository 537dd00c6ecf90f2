"""One training example: its one-hot label, the predicted probabilities, and −log s."""

from mapmle_core import InputError, classifier
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.live import Scene
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.classifier import looks
from mapmle_ui.topics.classifier.fits import Pair


def scene(pair: Pair, number: int) -> Scene:
    """`number` counts from 1."""
    data = pair.data.training
    if number > data.n:
        raise InputError(f"There is no example {number:,}. Choose one of the {data.n:,} training examples.")
    seen = [(each, classifier.views.example(each.model, data, number - 1)) for each in pair.both]
    first, places = seen[0][1], list(range(len(data.labels)))
    series: list[tuple[str, tuple[float, ...], style.Style]] = [
        ("One-hot label", first.one_hot, style.NEUTRAL)
    ]
    series += [(each.title, one.probabilities, looks.ESTIMATES[each.kind]) for each, one in seen]
    traces = []
    for name, heights, look in series:
        # Hatching tells the MLE's bars from the MAP's without colour.
        marker = {
            "color": look.colour(0.75),
            "pattern": {"shape": "/" * (look is style.LIKELIHOOD), "solidity": 0.8},
        }
        text = [str(height) if isinstance(height, int) else _brief(height) for height in heights]
        labels = {"text": text, "textposition": "outside", "cliponaxis": False, "marker": marker}
        traces.append(style.bars(name, heights, places, look, orientation="h") | labels)
    stats = [
        Stat(f"{each.title}: −log s", formats.number(one.loss), each.kind, f"s = {_chance(one.loss)}")
        for each, one in seen
    ]
    stats.append(Stat("One-hot label", f"({', '.join(map(str, first.one_hot))})"))
    label = escape.shortened(str(first.label), 30)
    sentence = (
        f"Example {number:,} is of class {label}. Its loss is −log s, where s is that class's probability."
    )
    features = ", ".join(
        f"{escape.shortened(name, 30)} = {formats.number(value)}"
        for name, value in zip(data.features, first.features, strict=True)
    )
    # The bars lie on their side, so that their labels have room on a phone.
    rows = {"tickvals": places, "ticktext": looks.class_names(data), "showgrid": False}
    layout = {"yaxis": rows, "xaxis": {"tickvals": [0, 0.25, 0.5, 0.75, 1], "showgrid": True}}
    alt = f"The probability that each fit gives each class. {sentence}"
    chart = Chart(traces, alt, "Probability", "Class", (0, 1.15), (len(places) - 0.5, -0.5), layout=layout)
    return Scene(chart, readout.block(stats, sentence, f"Its features: {features}. {pair.reasons}"))


def _brief(chance: float) -> str:
    """A softmax never says 0 or 1, however it rounds."""
    return "&lt;0.001" if chance < 0.001 else "&gt;0.999" if chance > 0.999 else f"{chance:.3f}"


def _chance(loss: float) -> str:
    return f"1 − {formats.number(loss)}" if 0 < loss < 5e-4 else formats.from_log(-loss)
