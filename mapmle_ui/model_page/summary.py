"""One parameter in words and numbers: the readout under the chart, and the labels on it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from mapmle_core import NotUnique, Unbounded, Undefined, Unique
from mapmle_core._distributions.view import ParameterView, places
from mapmle_core.results import Interval, IntervalKind, Maximum
from mapmle_ui.text import formats, readout
from mapmle_ui.text.formats import Show
from mapmle_ui.text.quantities import Quantity, of_interval
from mapmle_ui.text.readout import Stat


def percent(mass: float) -> str:
    return f"{formats.exact(float(f'{100 * mass:.13g}'))}%"


def interval_name(mass: float, kind: IntervalKind) -> str:
    """The interval's full name, for tables and exports."""
    return f"{percent(mass)} {'HDI' if kind == 'hdi' else 'equal-tailed'}"


def from_logs(mu: float) -> float:
    return math.exp(mu) if mu < 709 else math.inf


@dataclass(frozen=True, kw_only=True)
class Summary:
    """`axis` is chart markup; all other words are plain text.

    `as_quantity` turns a parameter that means little to a reader, such as a mean of logs, into their quantity.
    """

    view: ParameterView
    axis: str
    mass: float = 0.95
    kind: IntervalKind = "hdi"
    subject: str = "the estimate"
    name: str = ""  # What a sentence calls the parameter, if not by its symbol.
    of: str = ""  # Follows "MLE" in a table, where there are several parameters: " of μ".
    unit: str = ""
    as_quantity: Callable[[float], float] | None = None
    details: tuple[str, str] = ("", "")  # They stand under the MLE and the MAP.
    notes: Sequence[str] = ()

    @cached_property
    def interval(self) -> Interval | Undefined:
        return self.view.credible(self.mass, self.kind)

    @property
    def interval_label(self) -> str:
        return f"{percent(self.mass)} interval"

    def show(self, value: float) -> str:
        """A value of the parameter, with digits enough to tell it from the others on the page."""
        return f"{self._digits(self.quantity(value))} {self.unit}".strip()

    def marks(self, name: str, maximum: Maximum[float]) -> list[tuple[str, float]]:
        return [(f"{name} {self.show(place)}", place) for place in places(maximum)]

    def named(self, name: str, label: str, result: object, **attributes: Any) -> Quantity:
        """A result about the parameter, in the reader's quantity and with the page's digits."""
        if isinstance(result, Unique):
            result = Unique(self.quantity(result.value))
        elif isinstance(result, NotUnique):
            result = replace(result, ties=tuple(map(self.quantity, result.ties)))
        elif isinstance(result, float | int):
            result = self.quantity(result)
        return Quantity(label, result, name, self.unit, self._digits, **attributes)

    @property
    def estimates(self) -> list[Quantity]:
        view, of = self.view, self.of
        mean_label = f"At the mean of {view.symbol}" if self.as_quantity else f"Posterior mean{of}"
        return [
            self.named("mle", f"MLE{of}", view.mle),
            self.named("map", f"MAP{of}", view.map),
            self.named("mean", mean_label, view.mean),
        ]

    @property
    def quantities(self) -> list[Quantity]:
        """The estimates and the ends of the interval."""
        label = interval_name(self.mass, self.view.interval_kind(self.kind)) + self.of.replace("of", "for", 1)
        return [*self.estimates, *of_interval(label, self._pieces, unit=self.unit)]

    @property
    def stats(self) -> list[Stat]:
        """The four numbers that every model page shows, in the same order."""
        (mle, peak, mean), interval = self.estimates, "none"
        if not isinstance(self._pieces, Undefined):
            interval = f"{formats.interval(self._pieces, *self._landmarks)} {self.unit}".strip()
        return [
            mle.stat("MLE", detail=self.details[0]),
            peak.stat("MAP", detail=self.details[1]),
            mean.stat("" if self.as_quantity else "Posterior mean"),
            Stat(self.interval_label, interval, "interval"),
        ]

    @property
    def sentence(self) -> str:
        """What the prior did."""
        view, show = self.view, self.show
        if not isinstance(view.map, Unique):
            sentences = [] if view.has_data else ["With no data the posterior is the prior."]
            sentences.append(
                "There is no single MAP." if isinstance(view.map, NotUnique) else "There is no MAP."
            )
            sentences.append(view.map.reason)
            if isinstance(view.map, Unbounded) and not isinstance(view.mean, Undefined):
                sentences.append(f"The posterior mean, {show(view.mean)}, still exists.")
            return " ".join(sentences)
        peak = show(view.map.value)
        if not view.has_data:
            return f"With no data there is no single MLE, and the posterior is the prior. It peaks at {peak}."
        if not isinstance(view.mle, Unique):
            return f"There is no MLE. {view.mle.reason} The prior still gives a MAP, {peak}."
        mle = show(view.mle.value)
        if mle == peak:
            return f"The prior leaves {self.subject} at {mle}, where the MLE has it."
        if isinstance(view.data_share, Undefined):
            direction = "up" if view.map.value > view.mle.value else "down"
            return f"The prior moves {self.subject} {direction}, from {mle} to {peak}."
        data, prior = formats.percent(view.data_share), formats.percent(1 - view.data_share)
        return f"The prior pulls {self.subject} from {mle} to {peak}: {data} data, {prior} prior."

    def html(self, *notes: str) -> str:
        cautions = list(self.notes)
        if isinstance(self.view.mean, Undefined) and isinstance(self.view.map, Unique):
            cautions.append(self.view.mean.reason)
        if self.view.interval_kind(self.kind) != self.kind:
            cautions.append(
                "A level stretch of the posterior has no likeliest part, so the interval is the central one."
            )
        return readout.block(self.stats, self.sentence, *cautions, *notes)

    @property
    def _pieces(self) -> Interval | Undefined:
        if isinstance(self.interval, Undefined):
            return self.interval
        return tuple((self.quantity(low), self.quantity(high)) for low, high in self.interval)

    @cached_property
    def _digits(self) -> Show:
        values = [*places(self.view.mle), *places(self.view.map)]
        if not isinstance(self.view.mean, Undefined):
            values.append(self.view.mean)
        apart = formats.telling_apart(*map(self.quantity, values), *self._landmarks)
        if isinstance(self.interval, Undefined) or not values:
            return apart
        # Estimates that agree still need the digits that a narrow interval around them has.
        ends = self.quantity(self.interval[0][0]), self.quantity(self.interval[-1][1])
        narrow, centre = formats.telling_apart(*ends), self.quantity(values[0])
        return max(apart, narrow, key=lambda show: len(show(centre)))

    @property
    def _landmarks(self) -> tuple[float, ...]:
        """A probability that is not 1 must never be rounded to it."""
        return (1,) if self.view.support == (0, 1) else ()

    def on_axis(self, quantity: float) -> float:
        """The parameter may be the logarithm of the reader's quantity."""
        if self.as_quantity is None:
            return quantity
        return math.log(quantity) if quantity > 0 else -math.inf

    def quantity(self, value: float) -> float:
        return self.as_quantity(value) if self.as_quantity else value
