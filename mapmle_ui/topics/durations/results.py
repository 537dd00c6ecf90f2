"""The durations' results as a table and as Python."""

from mapmle_core import Undefined, Unique
from mapmle_core.durations import KnownSigma
from mapmle_core.durations.data import Summary
from mapmle_ui.model_page.summary import interval_name
from mapmle_ui.text.values import Results, Value, exported, interval_rows
from mapmle_ui.topics.durations.settings import DurationsSettings

_MOST_IN_PROGRAM = 200


def table(settings: DurationsSettings) -> Results:
    fit = settings.fit
    results: dict[str, Value] = {
        f"Number of {settings.quantity}s": fit.data.n,
        "Unit": settings.unit,
        "Family": fit.family,
    }
    for name, maximum in (("MLE", fit.mle), ("MAP", fit.map)):
        results[f"{name} of μ"] = maximum.value.mu if isinstance(maximum, Unique) else exported(maximum)
        if isinstance(maximum, Unique) and not isinstance(fit.prior, KnownSigma):
            results[f"{name} of σ"] = maximum.value.sigma
    if isinstance(fit.prior, KnownSigma):
        results["σ, given"] = fit.prior.sigma
    if isinstance(fit.posterior, KnownSigma):
        results["Posterior sd of μ"] = fit.posterior.sd
    interval = fit.credible(settings.mass, settings.interval)
    return results | {
        "Posterior mean of μ": exported(fit.mean),
        **interval_rows(f"{interval_name(settings.mass, settings.interval)} for μ", interval),
        "σ of the data, dividing by n": exported(fit.sigma_n),
        "σ of the data, dividing by n − 1": exported(fit.sigma_n_minus_1),
        f"Typical {settings.item}, by the MAP": exported(fit.typical()),
    }


def program(settings: DurationsSettings) -> list[str]:
    fit = settings.fit
    if fit.data.values is not None and fit.data.n <= _MOST_IN_PROGRAM:
        data = f"from_values({fit.data.values.tolist()!r})"
    elif isinstance(fit.data, Summary):
        data = f"from_summary{fit.data.arguments!r}"
    else:
        data = f"from_statistics{fit.data.statistics!r}"
    lines = [
        f"data = durations.Durations.{data}" + (f"  # in {settings.unit}" if settings.are_times else ""),
        f"fit = durations.fit(data, durations.{fit.prior!r}, family={fit.family!r})",
    ]
    if isinstance(fit.predictive, Undefined):
        return lines
    lines.append('print("The next: P50, P80, P90", [fit.predictive.quantile(p) for p in (0.5, 0.8, 0.9)])')
    if settings.deadline is not None:
        lines.append(f'print("Chance within the deadline", fit.predictive.cdf({settings.deadline!r}))')
    if settings.tasks > 1:
        lines.append(f"total = durations.total_of_next(fit, {settings.tasks}, seed={settings.seed})")
        lines.append('print("Total: P50, P80, P90", [total.quantile(p) for p in (0.5, 0.8, 0.9)])')
    return lines
