"""The durations' results as a table and as Python."""

from collections.abc import Iterator
from dataclasses import replace

from mapmle_core import Undefined, Unique, durations
from mapmle_core.durations import KnownSigma
from mapmle_core.durations.data import Summary
from mapmle_ui.text.quantities import Quantity
from mapmle_ui.topics.durations.settings import DurationsSettings
from mapmle_ui.topics.durations.summary import summary

_MOST_IN_PROGRAM = 200


def quantities(settings: DurationsSettings) -> Iterator[Quantity]:
    fit, told = settings.fit, summary(settings)
    yield Quantity(f"Number of {settings.quantity}s", fit.data.n)
    if unfinished := settings.data.unfinished:
        yield Quantity(
            f"Number unfinished, {'left out' if settings.finished_only else 'counted'}", len(unfinished)
        )
        alone = durations.fit(settings.data.finished, fit.prior, fit.family).typical("mle")
        yield Quantity(
            f"Typical {settings.item}, by the MLE of the finished alone",
            alone,
            "finished_mle",
            settings.symbol,
        )
    yield Quantity("Unit", settings.unit)
    yield Quantity("Family", fit.family)
    yield from told.quantities
    unit = settings.symbol
    if told.as_quantity:
        unit = f"log {unit}" if unit else "in logs"
        in_logs = replace(told, as_quantity=None, of=" of μ", unit=unit)
        yield from (replace(each, name="") for each in in_logs.quantities)
    if isinstance(fit.prior, KnownSigma):
        yield Quantity("σ, given", fit.prior.sigma, unit=unit)
    else:
        for name, maximum in (("MLE", fit.mle), ("MAP", fit.map)):
            if isinstance(maximum, Unique):
                yield Quantity(f"{name} of σ", maximum.value.sigma, unit=unit)
    if isinstance(fit.posterior, KnownSigma):
        yield Quantity("Posterior sd of μ", fit.posterior.sd, unit=unit)
    which = "finished data" if fit.data.unfinished else "data"
    yield Quantity(f"σ of the {which}, dividing by n", fit.sigma_n, "mle_sigma", unit)
    yield Quantity(f"σ of the {which}, dividing by n − 1", fit.sigma_n_minus_1, "sample_sigma", unit)
    yield Quantity(f"Typical {settings.item}, by the MAP", fit.typical(), unit=settings.symbol)


def program(settings: DurationsSettings) -> list[str]:
    fit = settings.fit
    if fit.data.values is not None and fit.data.n <= _MOST_IN_PROGRAM:
        data = f"from_values({fit.data.values.tolist()!r})"
    elif isinstance(fit.data, Summary):
        data = f"from_summary{fit.data.arguments!r}"
    else:
        data = f"from_statistics{fit.data.statistics!r}"
    if fit.data.unfinished:
        data += f".with_unfinished({list(fit.data.unfinished)!r})"
    lines = [
        f"data = durations.Durations.{data}" + (f"  # in {settings.unit}" if settings.are_times else ""),
        f"fit = durations.fit(data, durations.{fit.prior!r}, family={fit.family!r})",
    ]
    if isinstance(fit.predictive, Undefined):
        return lines
    lines.append('print("The next: P50, P80, P90", [fit.predictive.quantile(p) for p in (0.5, 0.8, 0.9)])')
    if settings.limit is not None:
        lines.append(f'print("Chance within the deadline", fit.predictive.cdf({settings.limit!r}))')
    if settings.tasks > 1:
        lines.append(f"total = durations.total_of_next(fit, {settings.tasks}, seed={settings.seed})")
        lines.append('print("Total: P50, P80, P90", [total.quantile(p) for p in (0.5, 0.8, 0.9)])')
        if settings.limit is not None:
            lines.append(f'print("Chance of the total within the deadline", total.cdf({settings.limit!r}))')
    return lines
