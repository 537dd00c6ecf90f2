"""The durations page's settings, and the fit that they describe."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from mapmle_core import InputError, Undefined, checks, durations
from mapmle_core._distributions.streams import MAX_SEED
from mapmle_core.durations import Durations, FreeSigma, KnownSigma, NormalInverseGamma, Reference
from mapmle_core.durations.conversions import time_in_unit
from mapmle_core.durations.data import FAMILIES, MAX_DURATION, MIN_DURATION, Family
from mapmle_core.durations.priors import MAX_BETA, MAX_SPREAD, MIN_BETA, MIN_SPREAD, Prior
from mapmle_core.durations.schedule import Schedule, read_date
from mapmle_core.durations.simulation import MAX_TASKS
from mapmle_core.durations.text import NO_UNIT
from mapmle_core.limits import MAX_PRIOR_SHAPE, MIN_SHAPE
from mapmle_ui.model_page.settings import ModelSettings, Origin
from mapmle_ui.state import fields
from mapmle_ui.state.fields import in_prior, only
from mapmle_ui.state.memo import remembered
from mapmle_ui.text import formats
from mapmle_ui.topics.durations import link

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
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_fit = remembered(durations.fit)  # Under a free σ a fit takes some work, and chart and tab both need it.


def _read_date(text: str) -> dt.date:
    if not (_ISO_DATE.fullmatch(text) and (day := read_date(text))):
        raise InputError(f"It must be a date such as 2027-03-15, not {checks.quoted(text)}.")
    return day


def _read_deadline(text: str) -> float | dt.date:
    return (
        _read_date(text)
        if _ISO_DATE.fullmatch(text)
        else fields.read_number(text, -MAX_DURATION, MAX_DURATION)
    )


def _write_deadline(deadline: float | dt.date) -> str:
    return str(deadline) if isinstance(deadline, dt.date) else formats.exact(deadline)


class AsEntered(NamedTuple):
    """The data before they were shown in another unit."""

    unit: str
    data: Durations
    origin: Origin


@dataclass(frozen=True, kw_only=True)
class DurationsSettings(ModelSettings[Durations]):
    """Every time is in `unit`. Under the log-normal, μ, σ and their priors describe the log of such a time."""

    OF_THE_DATA = ("finished_only", "elapsed")

    data: Durations = fields.custom(
        Durations.from_values([1.3, 1.2, 1.4]), Durations(), link.read, link.write
    )
    finished_only: bool = fields.flag(when=lambda settings: settings.data.unfinished)
    elapsed: bool = fields.flag()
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
    deadline: float | dt.date | None = fields.simple(None, _read_deadline, _write_deadline)
    week: float | None = fields.number(None, MIN_DURATION, MAX_DURATION)
    start: dt.date | None = fields.simple(None, _read_date)
    tasks: int = fields.count(1, 1, MAX_TASKS, when=lambda settings: settings.tasks > 1)
    seed: int = fields.count(1, 0, MAX_SEED, when=lambda settings: settings.simulate or settings.tasks > 1)
    true_mean: float = fields.number(1.5, -MAX_DURATION, MAX_DURATION, when=only("simulate", "chosen"))
    true_sigma: float = fields.number(0.3, 0, MAX_SPREAD, when=only("simulate", "chosen"))
    secret_unit: str = fields.choice("", list(UNITS), when=only("simulate", "secret"))
    as_entered: AsEntered | None = None
    own_unit: str = ""  # The visitor's unit, while a file is shown in one that suits it better.

    def __post_init__(self) -> None:
        # Once there are dates the start is written down, so that the link gives the same ones tomorrow.
        if self.start is None and (self.week or isinstance(self.deadline, dt.date)):
            object.__setattr__(self, "start", dt.date.today())

    def with_data(self, data: Durations, origin: Origin | None = None) -> Self:
        finished_only = self.finished_only and bool(data.unfinished)
        return replace(super().with_data(data, origin), as_entered=None, finished_only=finished_only)

    @property
    def counted_data(self) -> Durations:
        return self.known_data.finished if self.finished_only else self.known_data

    @property
    def left_out(self) -> list[str]:
        unfinished = len(self.data.unfinished) * self.finished_only
        return [f"{formats.counted(unfinished, f'unfinished {self.item}')}."] if unfinished else []

    @property
    def first_day(self) -> dt.date:
        return self.start or dt.date.today()

    @property
    def schedule(self) -> Schedule | None:
        """Elapsed time passes round the clock. Effort needs the team's hours."""
        if not self.are_times:
            return None
        if not self.elapsed:
            return Schedule(self.first_day, self.week / 5) if self.week else None
        if self.start:
            return Schedule(self.start, time_in_unit(1.0, "d", self.unit), weekends=True)
        return None

    @property
    def limit(self) -> float | None:
        """The deadline as an amount, in the data's unit. A date before the first day of work gives none."""
        if not isinstance(self.deadline, dt.date):
            return self.deadline
        work = self.schedule.work_by(self.deadline) if self.schedule else 0
        return min(work, MAX_DURATION) or None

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
        return _fit(self.counted_data, self.belief, self.family)

    @property
    def usable_data(self) -> Durations:
        """The data to scale the sliders by; or none, where the family refuses them and the chart says why."""
        return self.data if self.family == "normal" or self.data.log_moments else Durations()
