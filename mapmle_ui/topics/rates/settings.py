"""The rates page's settings, and the fit that they describe."""

import re
from dataclasses import dataclass

from mapmle_core import rates
from mapmle_core.limits import MAX_EXPOSURE, MAX_PRIOR_SHAPE, MAX_RATE, MIN_EXPOSURE, MIN_RATE, MIN_SHAPE
from mapmle_core.rates import Events, Gamma, predict, text
from mapmle_ui.model_page.settings import ModelSettings
from mapmle_ui.state import fields
from mapmle_ui.state.fields import LinkText, in_prior, only

FORMS = {"gamma": "Gamma(shape, rate)", "imaginary": "Imaginary events", "range": "A likely range"}
MOST_LISTED = 2_000


def totals(events: Events) -> Events:
    return Events(events.count, events.exposure, kind=events.kind)


def _read_events(link_text: str) -> Events:
    """In a link every comma separates, and the + of a running wait may have arrived as a space."""
    return rates.parse(re.sub(r"(?<=\d) (?=,|$)", "+", link_text).replace(",", ", "))


def _write_events(events: Events) -> list[LinkText]:
    summed = LinkText(text.as_text(totals(events)), "The link carries the totals, but not each observation.")
    if events.n > MOST_LISTED:
        return [summed]
    return [LinkText(text.as_text(events).replace(", ", ",").replace(": ", ":")), summed]


@dataclass(frozen=True, kw_only=True)
class RatesSettings(ModelSettings[Events]):
    data: Events = fields.custom(Events.from_counts([6, 2, 2, 1]), Events(0, 0), _read_events, _write_events)
    prior: str = fields.choice("gamma", list(FORMS), prior=True)
    shape: float = fields.number(10.0, MIN_SHAPE, MAX_PRIOR_SHAPE, **in_prior("gamma"))
    rate: float = fields.number(2.0, MIN_RATE, MAX_EXPOSURE, **in_prior("gamma"))
    imaginary_events: float = fields.number(9.0, 0, MAX_PRIOR_SHAPE, **in_prior("imaginary"))
    imaginary_time: float = fields.number(2.0, MIN_RATE, MAX_EXPOSURE, **in_prior("imaginary"))
    low: float = fields.number(2.0, MIN_RATE, MAX_RATE, **in_prior("range"))
    high: float = fields.number(8.0, MIN_RATE, MAX_RATE, **in_prior("range"))
    sure: float = fields.probability(0.9, **in_prior("range"))
    view: str = fields.choice("density", ("density", "log", "arrival"))
    true_rate: float = fields.number(3.0, 0, predict.MAX_SIMULATED_RATE, when=only("simulate", "chosen"))
    next: float = fields.number(1.0, MIN_EXPOSURE, MAX_EXPOSURE, when=lambda settings: settings.next != 1)

    @property
    def belief(self) -> Gamma:
        if self.prior == "imaginary":
            return Gamma.from_imaginary(self.imaginary_events, self.imaginary_time)
        if self.prior == "range":
            return Gamma.from_interval(self.low, self.high, self.sure)
        return Gamma(self.shape, self.rate)

    @property
    def fit(self) -> rates.Fit:
        return rates.fit(self.known_data, self.belief)

    @property
    def time_unit(self) -> str:
        return "period" if self.data.kind == "counts" else "unit of time"

    def restated(self, form: str) -> dict[str, float]:
        """The settings that state this prior in another form."""
        gamma = self.belief
        if form == "imaginary":
            return {"imaginary_events": gamma.imaginary[0], "imaginary_time": gamma.imaginary[1]}
        if form == "range":
            return {"low": gamma.quantile(0.05), "high": gamma.quantile(0.95), "sure": 0.9}
        return {"shape": gamma.shape, "rate": gamma.rate}
