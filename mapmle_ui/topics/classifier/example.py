"""One training example: its one-hot label, the predicted probabilities, and −log s."""

from mapmle_core import InputError, classifier
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart, named_ticks
from mapmle_ui.charts.scene import Scene
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.classifier import looks
from mapmle_ui.topics.classifier.fits import Pair

# On their side, bars leave room for their labels on a phone.
_SIDEWAYS = {"orientation": "h", "textposition": "outside", "cliponaxis": False}


def scene(pair: Pair, number: int) -> Scene:
    """`number` counts from 1."""
    data = pair.data.training
    if number > data.n:
        raise InputError(f"There is no example {number:,}. Choose one of the {data.n:,} training examples.")
    places, traces, stats = list(range(len(data.labels))), [], []
    for each in pair.both:
        example = classifier.views.example(each.model, data, number - 1)
        texts = [_brief(chance) for chance in example.probabilities]
        bars = style.bars(
            each.title, example.probabilities, places, looks.ESTIMATES[each.name], 0.75, text=texts
        )
        if each is pair.mle:
            bars = style.hatched(bars, "/")
        traces.append(bars | _SIDEWAYS)
        chance = (
            f"1 − {formats.number(example.loss)}"
            if 0 < example.loss < 5e-4
            else formats.from_log(-example.loss)
        )
        stats.append(
            Stat(f"{each.title}: −log s", formats.number(example.loss), each.name.lower(), f"s = {chance}")
        )
    one_hot = list(map(str, example.one_hot))
    traces.insert(
        0, style.bars("Label", example.one_hot, places, style.NEUTRAL, 0.75, text=one_hot) | _SIDEWAYS
    )
    stats.append(Stat("One-hot label", f"({', '.join(one_hot)})", "one-hot"))
    label = escape.shortened(str(example.label), 30)
    sentence = (
        f"Example {number:,} is of class {label}. Its loss is −log s, where s is that class's probability."
    )
    features = ", ".join(
        f"{escape.shortened(name, 30)} = {formats.number(value)}"
        for name, value in zip(data.features, example.features, strict=True)
    )
    rows = named_ticks(looks.class_names(data), showgrid=False)
    layout = {"yaxis": rows, "xaxis": {"tickvals": [0, 0.25, 0.5, 0.75, 1], "showgrid": True}}
    alt = f"The probability that each fit gives each class. {sentence}"
    chart = Chart(traces, alt, "Probability", "Class", (0, 1.2), (len(places) - 0.5, -0.5), layout=layout)
    return Scene(chart, readout.block(stats, sentence) + pair.details(f"Its features: {features}."))


def _brief(chance: float) -> str:
    """A softmax never says 0 or 1, however it rounds."""
    if chance < 0.001:
        return "&lt;0.001"
    return "&gt;0.999" if chance > 0.999 else f"{chance:.3f}"
