"""The numbers and the words under the durations chart."""

from dataclasses import dataclass
from functools import cached_property

from mapmle_core import Undefined, Unique
from mapmle_core.durations import FreeSigma, KnownSigma, conflict
from mapmle_core.durations.model import Estimate, Fit
from mapmle_core.results import Interval, IntervalKind, Maximum
from mapmle_ui.text import formats, readout
from mapmle_ui.text.formats import Show


def mu_of(best: Maximum[Estimate]) -> Maximum[float]:
    return Unique(best.value.mu) if isinstance(best, Unique) else best


def time(value: float | Undefined, unit: str) -> str:
    return "none" if isinstance(value, Undefined) else f"{formats.number(value)} {unit}"


@dataclass(frozen=True)
class Summary:
    fit: Fit
    unit: str
    mass: float
    kind: IntervalKind

    @cached_property
    def show(self) -> Show:
        return readout.format_for(mu_of(self.fit.mle), mu_of(self.fit.map), self.fit.mean)

    @cached_property
    def interval(self) -> Interval | Undefined:
        return self.fit.credible(self.mass, self.kind)

    @property
    def interval_name(self) -> str:
        return readout.interval_name(self.mass, self.kind)

    @property
    def axis(self) -> str:
        if self.fit.family == "normal":
            return f"μ, the mean duration ({self.unit})"
        return f"μ, the mean of log duration (log {self.unit})"

    @property
    def sentence(self) -> str:
        fit = self.fit
        return readout.what_the_prior_did(
            fit.data.n, mu_of(fit.mle), mu_of(fit.map), fit.data_share, self.show, "μ"
        )

    def html(self, *notes: str) -> str:
        fit = self.fit
        interval = (f"{self.interval_name} for μ", self.interval)
        stats = readout.estimates(mu_of(fit.mle), mu_of(fit.map), fit.mean, interval, self.show)
        show = formats.telling_apart(
            *(best.value.sigma for best in (fit.mle, fit.map) if isinstance(best, Unique))
        )
        typical = (fit.typical("mle"), fit.typical("map"))
        for place, best in enumerate((fit.mle, fit.map)):
            if isinstance(best, Unique):
                detail = f"σ = {show(best.value.sigma)}" + ", given" * isinstance(fit.prior, KnownSigma)
                if fit.family == "lognormal":  # μ is then no time
                    detail += f"; typically {time(typical[place], self.unit)}"
                stats[place] = stats[place]._replace(detail=detail)
        missing = fit.mean.reason if isinstance(fit.mean, Undefined) and isinstance(fit.map, Unique) else ""
        return readout.block(stats, self.sentence, *self._cautions(), missing, *notes, self._in_time())

    @cached_property
    def clash(self) -> str:
        """How the prior conflicts with the data, if it does."""
        mean, ways = conflict.check(self.fit), []
        if not isinstance(mean, Undefined) and mean.is_surprising:
            ways.append(f"are far {'longer' if mean.data_are_longer else 'shorter'} than it expected")
        if conflict.sigma_is_too_small(self.fit):
            ways.append("vary far more than the known σ allows")
        return f"The prior conflicts with the data: these tasks {', and '.join(ways)}." * bool(ways)

    def _cautions(self) -> list[str]:
        fit, cautions = self.fit, [f"⚠ {self.clash}"] * bool(self.clash)
        if not isinstance(fit.other_peak, Undefined):
            cautions.append(
                f"A second peak lies at μ = {self.show(fit.other_peak.mu)}. If it grows higher, the MAP jumps there."
            )
        if (
            isinstance(fit.prior, FreeSigma)
            and isinstance(fit.map, Unique)
            and not isinstance(self.interval, Undefined)
        ):
            inside = any(low <= fit.map.value.mu <= high for low, high in self.interval)
            words = (
                "The interval misses the MAP: it follows the probability, and most lies away from this peak."
            )
            cautions += [words] * (not inside)
        return cautions

    def _in_time(self) -> str:
        fit, parts = self.fit, []
        if not isinstance(fit.sigma_n, Undefined) and not isinstance(fit.sigma_n_minus_1, Undefined):
            show = formats.telling_apart(fit.sigma_n, fit.sigma_n_minus_1)
            parts.append(
                f"The data's σ is {show(fit.sigma_n)} dividing by n, {show(fit.sigma_n_minus_1)} by n − 1."
            )
        if not isinstance(fit.predictive, Undefined):
            typical, promise = time(fit.typical(), self.unit), time(fit.predictive.quantile(0.9), self.unit)
            start = "By this prior, the" if self.clash else "The"
            parts.append(
                f"{start} typical task takes {typical}; the next is 90% sure to take at most {promise}."
            )
        return " ".join(parts)
