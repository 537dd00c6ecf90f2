"""The prediction of a count, such as the heads in the next ten flips or tomorrow's calls."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from mapmle_core import Unique
from mapmle_core._distributions.counts import CountPrediction
from mapmle_core._distributions.view import ParameterView
from mapmle_ui.charts import style
from mapmle_ui.charts.chart import Chart
from mapmle_ui.model_page.model import Prediction
from mapmle_ui.model_page.summary import interval_name, percent
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.text.quantities import Quantity, of_interval

_MOST_POINTS = 60


@dataclass(frozen=True)
class CountAhead:
    """`averaged` is the posterior predictive, and `given` the prediction if the parameter had a certain value."""

    what: str  # Such as "heads".
    when: str  # Such as "in the next 10 flips".
    view: ParameterView
    averaged: CountPrediction
    given: Callable[[float], CountPrediction]
    mass: float
    expect: Callable[[str], str]  # A number in words: "1 head", "54 heads".
    exported_as: str = ""  # Exported JSON keeps an earlier wording of `what` and `when`.

    @property
    def ways(self) -> list[tuple[str, CountPrediction, style.Style]]:
        ways = [("Posterior predictive", self.averaged, style.MEAN)]
        for name, maximum, look in (
            ("MLE", self.view.mle, style.LIKELIHOOD),
            ("MAP", self.view.map, style.POSTERIOR),
        ):
            if isinstance(maximum, Unique):
                ways.append((f"Plug in the {name}", self.given(maximum.value), look))
        return ways

    @property
    def results(self) -> list[Quantity]:
        wording = f"{self.what} {self.when}"
        if self.exported_as in ("", wording):
            return self._results(wording)
        promised = [replace(each, only_for="json") for each in self._results(self.exported_as)]
        return [*self._results(wording), *promised]

    def _results(self, wording: str) -> list[Quantity]:
        results = []
        for way, prediction, _ in self.ways:
            label = f"Number of {wording}, {way[0].lower()}{way[1:]}"
            interval = (prediction.interval(self.mass),)
            results += [
                Quantity(f"{label}: expected", prediction.mean),
                *of_interval(f"{label}: {interval_name(self.mass, 'equal-tailed')}", interval),
                Quantity(f"{label}: chance of none", prediction.chance_of(0)),
            ]
        return results

    @property
    def prediction(self) -> Prediction:
        low, high = self.averaged.interval(self.mass)
        span = f"{low:,}" if low == high else f"{low:,} to {high:,}"
        answer = (
            f"Expect {self.expect(_expected(self.averaged))} {self.when}. "
            f"With a chance of at least {percent(self.mass)}, there will be {span}."
        )
        extremes = {"Chance of none": 0}
        if self.averaged.most:
            extremes[f"Chance of all {self.averaged.most:,}"] = self.averaged.most
        traces, rows = [], []
        for way, prediction, look in self.ways:
            counts, chances = prediction.bars()
            few_or_many = style.points if len(counts) <= _MOST_POINTS else style.line
            traces.append(
                (style.bars if prediction is self.averaged else few_or_many)(way, counts, chances, look)
            )
            interval = "{:,} to {:,}".format(*prediction.interval(self.mass))
            at_extremes = [formats.probability(prediction.chance_of(count)) for count in extremes.values()]
            rows.append((way, _expected(prediction), interval, *at_extremes))
        title = f"Number of {escape.plotly(self.what)} {self.when}"
        ticks = {"xaxis": {"dtick": 1}} if high - low <= 10 else {}
        chart = Chart(
            traces,
            f"The chance of each number of {self.what} {self.when}.",
            title,
            "Probability",
            layout=ticks,
        )
        table = readout.table(("Prediction", "Expected", f"{percent(self.mass)} interval", *extremes), rows)
        return Prediction([answer], chart, table, self.results)


def _expected(prediction: CountPrediction) -> str:
    """A mean count, which can claim no fraction once it is large."""
    return (
        formats.plain(round(prediction.mean))
        if prediction.mean >= 100
        else formats.rounded(prediction.mean, 3)
    )
