"""The durations page's link keys and examples, and the fit that they describe."""

from dataclasses import asdict
from typing import Any

from mapmle_core import InputError, durations
from mapmle_core._distributions.streams import MAX_SEED
from mapmle_core.durations import Durations, FreeSigma, KnownSigma, NormalInverseGamma, Reference
from mapmle_core.durations.data import FAMILIES, MAX_DURATION
from mapmle_core.durations.model import Fit
from mapmle_core.durations.priors import MAX_BETA, MAX_SPREAD, MIN_BETA, MIN_SPREAD, Prior
from mapmle_core.durations.simulation import MAX_TASKS
from mapmle_core.limits import MAX_PRIOR_SHAPE, MIN_SHAPE
from mapmle_ui.model_page import options
from mapmle_ui.state import fields
from mapmle_ui.state.fields import Field, Spelling, only
from mapmle_ui.state.page import State
from mapmle_ui.text import formats
from mapmle_ui.widgets import entry

NIG = "normal-inverse-gamma"
PRIORS = {
    "known-sigma": "A guess at the mean; spread known",
    "free-sigma": "A guess at the mean; spread free",
    NIG: "A guess at both mean and spread",
    "typical": "A typical task takes from … to …",
    "reference": "No opinion (reference)",
}
SIGMA_TREATMENT = {
    "known-sigma": "The spread σ is taken as known. Only the mean μ is estimated.",
    "free-sigma": "The spread σ is estimated along with the mean μ, under a flat prior on σ.",
    NIG: "The spread σ is estimated along with the mean μ: a Normal-inverse-gamma prior.",
    "typical": "As if you had seen some tasks, 8 in 10 of them in this range. σ is estimated along with μ.",
    "reference": "The spread σ is estimated along with the mean μ, under the prior 1/σ².",
}
VIEWS = {
    "curves": "Curves over μ",
    "data": "Data and fit",
    "contours": "μ and σ together",
    "arrival": "As data arrives",
}
EXAMPLES = {
    "Three tasks, spread known": "data=1.3,1.2,1.4&prior=known-sigma&mean=1&sd=0.1&sigma=0.1",
    "Three tasks, spread unknown": f"data=1.3,1.2,1.4&prior={NIG}&mean=1&kappa=1&alpha=2&beta=0.02&view=contours",
    "A stubborn prior, two peaks": "data=1.3,1.2,1.4&prior=free-sigma&mean=3.2&sd=0.4",
    "Skewed tasks and a deadline": "data=0.5,1,1,1.5,2,2,3,4,6,9,14,26&family=lognormal"
    "&prior=typical&low=1&high=8&worth=3&tab=predict&view=data&deadline=8",
    "One task: no MLE": f"data=2&prior={NIG}&mean=1.5&kappa=1&alpha=2&beta=0.5",
}
NEUTRAL = {"prior": "reference"}
MOST_LISTED = 2_000
_STATISTICS = "stats:"


def read_link(text: str) -> Durations:
    parts = text.removeprefix(_STATISTICS).split(",") if text else []
    numbers = [fields.read_number(part, name=f"Value {place:,}") for place, part in enumerate(parts, 1)]
    if not text.startswith(_STATISTICS):
        return Durations.from_values(numbers)
    if len(numbers) not in (5, 7) or not numbers[0].is_integer():
        raise InputError(
            "Statistics are n, mean, sum of squares, least and most, then mean and squares of log x."
        )
    return Durations.from_statistics(int(numbers[0]), *numbers[1:])


def spell(data: Durations) -> list[Spelling]:
    statistics = _STATISTICS + ",".join(map(formats.exact, data.statistics))
    if data.values is None:
        return [Spelling(statistics)]
    summary = Spelling(
        statistics,
        "The link carries the durations' statistics, not each value. Estimates and predictions stay the same; "
        "the histogram, the observed percentiles and the order are left out.",
    )
    return (
        [summary] if data.n > MOST_LISTED else [Spelling(",".join(map(formats.exact, data.values))), summary]
    )


def _parameter(default: float, low: float, high: float, *priors: str) -> Field:
    return fields.number(default, low, high, when=only("prior", *priors), prior=True)


_PREDICTING, _CHOSEN = only("tab", "predict"), only("simulate", "chosen")
FIELDS = options.shared_fields(
    {
        **entry.data_fields(Durations.from_values([1.3, 1.2, 1.4]), Durations(), read_link, spell),
        "unit": fields.choice("h", ("s", "min", "h")),
        "family": fields.choice("normal", FAMILIES),
        "prior": fields.choice("known-sigma", list(PRIORS), prior=True),
        "mean": _parameter(1.0, -MAX_DURATION, MAX_DURATION, "known-sigma", "free-sigma", NIG),
        "sd": _parameter(0.1, MIN_SPREAD, MAX_SPREAD, "known-sigma", "free-sigma"),
        "sigma": _parameter(0.1, MIN_SPREAD, MAX_SPREAD, "known-sigma"),
        "kappa": _parameter(1.0, MIN_SHAPE, MAX_PRIOR_SHAPE, NIG),
        "alpha": _parameter(2.0, MIN_SHAPE, MAX_PRIOR_SHAPE, NIG),
        "beta": _parameter(0.02, MIN_BETA, MAX_BETA, NIG),
        "low": _parameter(1.0, 0, MAX_DURATION, "typical"),
        "high": _parameter(4.0, 0, MAX_DURATION, "typical"),
        "worth": _parameter(5.0, 2 * MIN_SHAPE, MAX_PRIOR_SHAPE, "typical"),
        "view": fields.choice("curves", list(VIEWS)),
        "deadline": fields.number(None, 0, MAX_DURATION),
        "tasks": fields.count(
            1, 1, MAX_TASKS, when=lambda values: _PREDICTING(values) or values["tasks"] > 1
        ),
        "true_mean": fields.number(1.5, -MAX_DURATION, MAX_DURATION, when=_CHOSEN),
        "true_sigma": fields.number(0.3, 0, MAX_SPREAD, when=_CHOSEN),
    }
) | {"seed": fields.count(1, 0, MAX_SEED, when=lambda values: values["simulate"] or values["tasks"] > 1)}


def prior(state: State) -> Prior:
    match state["prior"]:
        case "known-sigma":
            return KnownSigma(state["mean"], state["sd"], state["sigma"])
        case "free-sigma":
            return FreeSigma(state["mean"], state["sd"])
        case "typical":
            return NormalInverseGamma.from_typical(
                state["low"], state["high"], state["worth"], state["family"]
            )
        case "reference":
            return Reference()
    return NormalInverseGamma(state["mean"], state["kappa"], state["alpha"], state["beta"])


def fit(state: State) -> Fit:
    """Kept between the chart and the tab, since under a free σ it takes some work."""
    inputs = (state["data"], prior(state), state["family"])
    return state.memo("fit", inputs, lambda: durations.fit(*inputs))


def stated(belief: Prior) -> dict[str, Any]:
    """A prior's parameters as settings, which have the same names. Conversions' last digits are noise."""
    return {key: FIELDS[key].parse(f"{value:.14g}") for key, value in asdict(belief).items()}
