"""How likely is it above a threshold? The answer in words, as shading and as results."""

import math
from collections.abc import Sequence
from dataclasses import replace
from html import escape

from mapmle_core import Undefined
from mapmle_core._distributions.density import Density, chance_above
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.curves import Layer, with_rule
from mapmle_ui.model_page.summary import Summary
from mapmle_ui.state import fields
from mapmle_ui.text import formats
from mapmle_ui.text.quantities import Quantity, for_lessons

PICK = "above:"  # static/threshold.js reports a click as this, then the place and the width of the axis.


def clicked(summary: Summary, report: str) -> float | None:
    """The round value nearest a click. An empty report takes the threshold away."""
    if not report:
        return None
    place, width = map(fields.read_number, report.split(","))
    value, beside = summary.quantity(place), summary.quantity(place + width / 80)
    if not 0 < beside - value < math.inf:
        return value
    return round(value, -math.floor(math.log10(beside - value))) + 0.0


def shaded(layers: Sequence[Layer], summary: Summary, above: float) -> list[Layer]:
    """The tails of the prior and the posterior take the interval's place. A profile's area is no probability."""
    view, result = summary.view, []
    tails = {} if view.prior_profile else {style.PRIOR: ("Before", view.prior)}
    if not view.draws_profile:
        tails[style.POSTERIOR] = ("After", view.posterior)
    for layer in layers:
        when, density = tails.get(layer.style, ("", None))
        if density is not None and not isinstance(density, Undefined):
            start, end = max(summary.on_axis(above), layer.curve.x[0]), layer.curve.x[-1]
            band = ((start, end),) if start < end else ()
            layer = replace(layer, band=band, band_name=f"{when}: {_percent(density, summary, above)}")
        result.append(layer)
    return result


def marked(chart: Chart, summary: Summary, above: float) -> Chart:
    place = summary.on_axis(above)
    return with_rule(chart, place, f"Above {_written(summary, above)}") if math.isfinite(place) else chart


def sentence(summary: Summary, above: float) -> str:
    prior, posterior = summary.view.prior, summary.view.posterior
    claim = f"{summary.name or summary.view.symbol} is above {_written(summary, above)}"
    if isinstance(posterior, Undefined):
        return f"The chance that {claim} can't be given yet. {posterior.reason}"
    after = _percent(posterior, summary, above)
    article = "an" if after.startswith(("8", "11%", "18%", "over", "under")) else "a"
    if isinstance(prior, Undefined):
        return (
            f"There is {article} {after} chance that {claim}. An improper prior gives no chance to compare."
        )
    return (
        f"There is {article} {after} chance that {claim}; the prior said {_percent(prior, summary, above)}."
    )


def html(summary: Summary, above: float) -> str:
    remove = f'<button type="button" data-pick="{PICK}" aria-label="Remove the threshold">✕</button>'
    return f'<p class="sentence threshold"><span>{escape(sentence(summary, above))}</span>{remove}</p>'


def quantities(summary: Summary, above: float | None) -> list[Quantity]:
    if above is None:
        return [for_lessons("chance", "Chance above the threshold", Undefined("No threshold is set."))]
    claim = f"{summary.name or summary.view.symbol} is above {formats.exact(above)} {summary.unit}".strip()
    after, before = (
        density if isinstance(density, Undefined) else chance(density, summary, above)
        for density in (summary.view.posterior, summary.view.prior)
    )
    return [
        Quantity(f"Posterior chance that {claim}", after, "chance"),
        Quantity(f"Prior chance that {claim}", before),
    ]


def chance(density: Density, summary: Summary, above: float) -> float:
    place = summary.on_axis(above)
    return chance_above(density, place) if math.isfinite(place) else 1.0


def _percent(density: Density, summary: Summary, above: float) -> str:
    """Only a threshold that no value can cross gives 0% or 100%. Elsewhere those would be rounding."""
    tail, (low, high) = chance(density, summary, above), density.support
    if low < summary.on_axis(above) < high:
        return formats.uncertain_percent(tail)
    return formats.percent(tail)


def _written(summary: Summary, above: float) -> str:
    return f"{formats.exact(above).replace('-', '−')} {summary.unit}".strip()
