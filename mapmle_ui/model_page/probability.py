"""One probability seen through Beta curves: a coin's θ, or one class's share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from mapmle_core import Unbounded, Undefined, Unique
from mapmle_core._distributions.density import credible, curve_of
from mapmle_core._distributions.training import Losses
from mapmle_core._distributions.view import ParameterView, places
from mapmle_core.coin.model import Belief
from mapmle_core.results import Interval, IntervalKind, Maximum
from mapmle_ui.charts import style
from mapmle_ui.charts.arrival import arrival_chart
from mapmle_ui.charts.chart import Chart
from mapmle_ui.charts.curves import Layer
from mapmle_ui.charts.training import training_chart
from mapmle_ui.text import formats, readout
from mapmle_ui.text.formats import Show
from mapmle_ui.text.readout import Stat


@dataclass(frozen=True)
class Probability:
    n: int
    likelihood: Belief
    prior: Belief
    posterior: Belief
    mle: Maximum[float]
    map: Maximum[float]
    data_share: float | Undefined
    mass: float
    kind: IntervalKind

    @cached_property
    def show(self) -> Show:
        return readout.format_for(self.mle, self.map, self.posterior.mean, landmarks=(1,))

    @cached_property
    def interval(self) -> Interval:
        return credible(self.posterior, self.mass, self.kind)

    @property
    def interval_name(self) -> str:
        return readout.interval_name(self.mass, "equal-tailed" if self.posterior.is_flat else self.kind)

    def window(self, hidden: bool = False) -> tuple[float, float]:
        view = ParameterView(
            symbol="θ",
            has_data=self.n > 0,
            mle=self.mle,
            map=self.map,
            data_share=self.data_share,
            prior=self.prior,
            likelihood=self.likelihood,
            posterior=self.posterior,
        )
        return view.window(not hidden) or (0.0, 1.0)

    def marks(self, name: str, best: Maximum[float]) -> list[tuple[str, float]]:
        return [(f"{name} {self.show(place)}", place) for place in places(best)]

    def layers(self, hidden: bool, one_of_many: bool = False) -> list[Layer]:
        """Prior, likelihood and posterior. With no data there is only the prior, which then carries the MAP.

        For `one_of_many` classes the likelihood is a profile, and the joint MAP is no point of these curves.
        """
        window = self.window(hidden)
        mle, best = self.marks("MLE", self.mle), [] if one_of_many else self.marks("MAP", self.map)
        # A sharp prior far from the data must not flatten the curves that the page is about.
        layers = [
            Layer("Prior", curve_of(self.prior, window), style.PRIOR, sets_height=hidden or window == (0, 1))
        ]
        if self.n:
            likelihood = curve_of(self.likelihood, window, places(self.mle))
            layers.append(
                Layer(
                    "Likelihood (profile, scaled)" if one_of_many else "Likelihood (scaled)",
                    likelihood,
                    style.LIKELIHOOD,
                    () if hidden else mle,
                    readable=not hidden,
                )
            )
        if not hidden:
            posterior = curve_of(self.posterior, window, places(self.map))
            name = "Posterior" if self.n else "Posterior (the prior, so far)"
            layers.insert(0, Layer(name, posterior, style.POSTERIOR, best, self.interval, self.interval_name))
        return layers

    @property
    def stats(self) -> list[Stat]:
        interval = (self.interval_name, self.interval)
        return readout.estimates(self.mle, self.map, self.posterior.mean, interval, self.show, landmarks=(1,))

    def sentence(self, of: str = "the estimate") -> str:
        words = readout.what_the_prior_did(self.n, self.mle, self.map, self.data_share, self.show, of)
        if isinstance(self.map, Unbounded):
            words += f" The posterior mean, {self.show(self.posterior.mean)}, still exists."
        return words

    @property
    def notes(self) -> Sequence[str]:
        flat = self.posterior.is_flat and self.kind == "hdi"
        return ["A flat density has no one HDI, so the interval shown is the equal-tailed one."] * flat

    def arrival(
        self, sizes: Sequence[int], earlier: Sequence["Probability"], x_title: str, y_title: str
    ) -> Chart:
        """`earlier` is this probability after each of `sizes` observations."""
        intervals = [credible(each.posterior, self.mass, "equal-tailed") for each in earlier]
        names = (x_title, y_title, readout.interval_name(self.mass, "equal-tailed"))
        mles, maps = [each.mle for each in earlier], [each.map for each in earlier]
        return arrival_chart(sizes, mles, maps, intervals, names, self.show, (-0.04, 1.12))

    def training(self, losses: Losses, x_title: str) -> Chart:
        return training_chart(
            losses, self.window(), x_title, self.marks("MLE", self.mle), self.marks("MAP", self.map)
        )

    def training_sentence(self) -> str:
        if not (self.n and isinstance(self.map, Unique)):
            return self.sentence()
        return "The cross-entropy is lowest at the MLE. Add the penalty, −log prior, and the sum is lowest at the MAP."


def prior_four_ways(parameters: str, imaginary: Sequence[float], logs: Sequence[str]) -> list[Stat]:
    """One prior as parameters, imaginary counts, smoothing and penalty. `logs` names what each count multiplies."""
    shown, more = imaginary[:3], " …" * (len(imaginary) > 3)
    terms = [
        f"{'+' if count < 0 else '−'} {formats.plain(abs(count))} log {name}"
        for count, name in zip(shown, logs, strict=False)
    ]
    return [
        Stat("Parameters", parameters, "prior"),
        Stat("Imaginary counts", ", ".join(map(formats.plain, shown)) + more, "prior"),
        Stat(
            "Smoothing constant",
            formats.plain(shown[0]) if len(set(imaginary)) == 1 else "not one for all",
            "prior",
        ),
        Stat("Penalty", " ".join(terms).removeprefix("+ ") + more, "prior"),
    ]
