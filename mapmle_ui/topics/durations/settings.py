"""The durations page's settings, and the fit that they describe."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from mapmle_core import InputError, Undefined, checks, durations
from mapmle_core._distributions.streams import MAX_SEED
from mapmle_core.durations import Durations, FreeSigma, KnownSigma, NormalInverseGamma, Reference
from mapmle_core.durations.data import FAMILIES, MAX_DURATION, Family, Summary
from mapmle_core.durations.priors import MAX_BETA, MAX_SPREAD, MIN_BETA, MIN_SPREAD, Prior
from mapmle_core.durations.simulation import MAX_TASKS
from mapmle_core.durations.text import NO_UNIT
from mapmle_core.limits import MAX_PRIOR_SHAPE, MIN_SHAPE
from mapmle_ui.model_page.settings import ModelSettings, Origin
from mapmle_ui.state import fields
from mapmle_ui.state.fields import LinkText, in_prior, only
from mapmle_ui.state.memo import remembered
from mapmle_ui.text import formats

NIG = "normal-inverse-gamma"
FORMS = {
    "known-sigma": "Guess the mean; spread known",
    "free-sigma": "Guess the mean; spread free",
    NIG: "Guess both mean and spread",
    "typical": "A typical one is from … to …",
    "reference": "No opinion (reference)",
}
UNITS = {"ms": "milliseconds", "s": "seconds", "min": "minutes", "h": "hours", "d": "days"}
UNITS_OR_NONE = {**UNITS, NO_UNIT: "no unit"}
MOST_LISTED = 2_000
_STATISTICS, _SUMMARY = "stats:", "summary:"
_fit = remembered(durations.fit)  # Under a free σ a fit takes some work, and chart and tab both need it.


def _read_durations(text: str) -> Durations:
    parts = text.removeprefix(_STATISTICS).removeprefix(_SUMMARY).split(",") if text else []
    numbers = [fields.read_number(part, name=f"Value {place:,}") for place, part in enumerate(parts, 1)]
    if text.startswith(_SUMMARY):
        if len(numbers) not in (2, 3):
            raise InputError("A summary is n and the mean, and perhaps the sd.")
        return Durations.from_summary(checks.count("n", numbers[0]), *numbers[1:])
    if not text.startswith(_STATISTICS):
        return Durations.from_values(numbers)
    if len(numbers) not in (5, 7) or not numbers[0].is_integer():
        raise InputError(
            "Statistics are n, mean, sum of squares, least and most, then mean and squares of log x."
        )
    return Durations.from_statistics(int(numbers[0]), *numbers[1:])


def _write_durations(data: Durations) -> list[LinkText]:
    if isinstance(data, Summary):
        return [LinkText(_SUMMARY + ",".join(map(formats.exact, data.arguments)))]
    statistics = _STATISTICS + ",".join(map(formats.exact, data.statistics))
    if data.values is None:
        return [LinkText(statistics)]
    summary = LinkText(
        statistics,
        "The link carries the durations' statistics, not each value. Estimates and predictions stay the same; "
        "the histogram, the observed percentiles and the order are left out.",
    )
    if data.n > MOST_LISTED:
        return [summary]
    return [LinkText(",".join(map(formats.exact, data.values))), summary]


class AsEntered(NamedTuple):
    """The data before they were shown in another unit."""

    unit: str
    data: Durations
    origin: Origin


@dataclass(frozen=True, kw_only=True)
class DurationsSettings(ModelSettings[Durations]):
    """Every time is in `unit`. Under the log-normal, μ, σ and their priors describe the log of such a time."""

    data: Durations = fields.custom(
        Durations.from_values([1.3, 1.2, 1.4]), Durations(), _read_durations, _write_durations
    )
    unit: str = fields.choice("h", list(UNITS_OR_NONE))
    family: Family = fields.choice("normal", FAMILIES)
    prior: str = fields.choice("known-sigma", list(FORMS), prior=True)
    mean: float = fields.number(
        1.0, -MAX_DURATION, MAX_DURATION, **in_prior("known-sigma", "free-sigma", NIG)
    )
    sd: float = fields.number(0.1, MIN_SPREAD, MAX_SPREAD, **in_prior("known-sigma", "free-sigma"))
    sigma: float = fields.number(0.1, MIN_SPREAD, MAX_SPREAD, **in_prior("known-sigma"))
    kappa: float = fields.number(1.0, MIN_SHAPE, MAX_PRIOR_SHAPE, **in_prior(NIG))
    alpha: float = fields.number(2.0, MIN_SHAPE, MAX_PRIOR_SHAPE, **in_prior(NIG))
    beta: float = fields.number(0.02, MIN_BETA, MAX_BETA, **in_prior(NIG))
    low: float = fields.number(1.0, 0, MAX_DURATION, **in_prior("typical"))
    high: float = fields.number(4.0, 0, MAX_DURATION, **in_prior("typical"))
    worth: float = fields.number(5.0, 2 * MIN_SHAPE, MAX_PRIOR_SHAPE, **in_prior("typical"))
    view: str = fields.choice("curves", ("curves", "data", "contours", "arrival"))
    deadline: float | None = fields.number(None, -MAX_DURATION, MAX_DURATION)
    tasks: int = fields.count(1, 1, MAX_TASKS, when=lambda settings: settings.tasks > 1)
    seed: int = fields.count(1, 0, MAX_SEED, when=lambda settings: settings.simulate or settings.tasks > 1)
    true_mean: float = fields.number(1.5, -MAX_DURATION, MAX_DURATION, when=only("simulate", "chosen"))
    true_sigma: float = fields.number(0.3, 0, MAX_SPREAD, when=only("simulate", "chosen"))
    secret_unit: str = fields.choice("", list(UNITS), when=only("simulate", "secret"))
    as_entered: AsEntered | None = None
    own_unit: str = ""  # It is the visitor's unit, while a file is shown in one that suits it better.

    def with_data(self, data: Durations, origin: Origin | None = None) -> Self:
        return replace(super().with_data(data, origin), as_entered=None)

    @property
    def are_times(self) -> bool:
        return self.unit != NO_UNIT

    @property
    def item(self) -> str:
        """What a sentence calls one observation."""
        return "task" if self.are_times else "value"

    @property
    def quantity(self) -> str:
        """What a sentence calls the thing that was measured."""
        return "duration" if self.are_times else "value"

    @property
    def symbol(self) -> str:
        return self.unit if self.are_times else ""

    def with_unit(self, words: str) -> str:
        return f"{words} {self.symbol}".strip()

    def titled(self, words: str) -> str:
        """The title of an axis or a control."""
        return f"{words} ({self.unit})" if self.are_times else words

    def written(self, value: float | Undefined) -> str:
        if isinstance(value, Undefined):
            return "none"
        return formats.duration(value, self.unit) if self.are_times else formats.number(value)

    @property
    def belief(self) -> Prior:
        match self.prior:
            case "known-sigma":
                return KnownSigma(self.mean, self.sd, self.sigma)
            case "free-sigma":
                return FreeSigma(self.mean, self.sd)
            case "typical":
                return NormalInverseGamma.from_typical(self.low, self.high, self.worth, self.family)
            case "reference":
                return Reference()
        return NormalInverseGamma(self.mean, self.kappa, self.alpha, self.beta)

    @property
    def fit(self) -> durations.Fit:
        return _fit(self.known_data, self.belief, self.family)

    @property
    def usable_data(self) -> Durations:
        """The data to scale the sliders by; or none, where the family refuses them and the chart says why."""
        return self.data if self.family == "normal" or self.data.log_moments else Durations()
