"""Groups, priors and estimates as a reader says them."""

import math
from collections.abc import Iterable
from dataclasses import replace

from mapmle_core._parsing.labels import all_quoted
from mapmle_core.coin import Beta, BetaMixture, Flips
from mapmle_core.durations import Durations, FreeSigma, KnownSigma, Reference
from mapmle_core.groups.compare import Fit
from mapmle_core.groups.data import Data
from mapmle_core.rates import Events, Gamma
from mapmle_ui.charts.chart import Chart
from mapmle_ui.model_page.main_chart import in_quantity
from mapmle_ui.model_page.summary import Summary, from_logs
from mapmle_ui.text import formats, readout
from mapmle_ui.text.formats import Show
from mapmle_ui.topics.coin import results as coin
from mapmle_ui.topics.compare.settings import CompareSettings
from mapmle_ui.topics.rates import results as rates

CONVINCING = 0.9  # Below this chance the page names no winner.
_FEW_GROUPS = 10


def has_data(data: Data) -> bool:
    return bool(data.n or (isinstance(data, Durations) and data.unfinished))


def amount(data: Data) -> str:
    if not has_data(data):
        return "no data"
    if isinstance(data, Flips):
        return f"{data.heads:,} of {data.n:,}"
    if isinstance(data, Events):
        return f"{data.count:,} in {formats.plain(data.exposure)}"
    return formats.counted(data.n, "duration") + (
        f", {len(data.unfinished):,} unfinished" if data.unfinished else ""
    )


def prior(settings: CompareSettings) -> str:
    belief = settings.belief
    if isinstance(belief, Beta | BetaMixture):
        return coin.written(belief)
    if isinstance(belief, Gamma):
        return rates.written(belief)
    if isinstance(belief, KnownSigma):
        mean, sd, sigma = (formats.rounded(each, 4) for each in (belief.mean, belief.sd, belief.sigma))
        return f"Normal(mean {mean}, sd {sd}), with σ = {sigma} for {'log times' if settings.in_logs else 'times'}"
    if isinstance(belief, FreeSigma):
        return (
            f"Normal(mean {formats.rounded(belief.mean, 4)}, sd {formats.rounded(belief.sd, 4)}), with σ free"
        )
    if isinstance(belief, Reference):
        return "the reference prior"
    return formats.parameters("Normal-inverse-gamma", belief.mean, belief.kappa, belief.alpha, belief.beta)


def quantity(settings: CompareSettings, value: float) -> float:
    """A log-normal's μ is no time, so it is told as the median time, exp(μ)."""
    return from_logs(value) if settings.in_logs else value


def shower(settings: CompareSettings, values: Iterable[float]) -> Show:
    """A format for the parameter, with digits enough to tell these values apart, and a chance from 100%."""
    scale, unit = {
        "outcomes": (100, "%"),
        "rates": (1, ""),
        "durations": (1, f" {settings.symbol}".rstrip()),
    }[settings.data.kind]
    numbers = {scale * quantity(settings, value) for value in values if not math.isnan(value)} | {100.0}

    def different(digits: int) -> int:
        return len({f"{number:.{digits}g}" for number in numbers})

    digits = next(digits for digits in range(3, 7) if different(digits) == different(6))

    def show(value: float) -> str:
        number = scale * quantity(settings, value)
        if not math.isfinite(number):
            return "none" if math.isnan(number) else formats.number(number)
        return formats.rounded(number, digits) + unit

    return show


def estimates(fit: Fit, show: Show) -> tuple[str, str]:
    """The MLE and the MAP as the group's own page has them, ties included."""
    view = fit.view()
    return readout.estimate(view.mle, show), readout.estimate(view.map, show)


def within(value: float, width: float, digits: int = 2) -> str:
    """A number that is known to about `width`: with digits enough to show that, and none of the noise far below it."""
    if abs(value) < 1e-5 * width:
        return "0"
    if 0 < width < abs(value) < math.inf:
        digits += min(round(math.log10(abs(value) / width)), 10)
    return formats.rounded(value, digits)


def on_axis(settings: CompareSettings, chart: Chart) -> Chart:
    """The chart with its x-axis named and numbered in the reader's quantity."""
    if settings.data.kind == "outcomes":
        layout = {**chart.layout, "xaxis": {"tickformat": "~%"}}
        return replace(chart, x_title="θ, the chance of a yes", layout=layout)
    if settings.data.kind == "rates":
        return replace(chart, x_title="λ, the rate of events")
    if not settings.in_logs:
        return replace(chart, x_title=settings.titled("μ, the mean duration"))
    title, view = settings.titled("The median duration, exp(μ)"), settings.ranked.fits[0].view()
    summary = Summary(view=view, axis=title, as_quantity=from_logs)
    return in_quantity(replace(chart, x_title=title), summary, "xaxis", chart.x_range)


def cautions(settings: CompareSettings) -> list[str]:
    """What a reader of either chart must know about the groups and the prior."""
    names, ranked, notes = settings.data.names, settings.ranked, []
    groups = list(zip(names, ranked.fits, ranked.posteriors, strict=True))
    if empty := [name for name, fit, posterior in groups if posterior and not has_data(fit.data)]:
        notes.append(
            f"With no data, {all_quoted(empty, 3)} {'gets' if len(empty) == 1 else 'get'} the prior."
        )
    if improper := [name for name, _, posterior in groups if not posterior]:
        why = "With no opinion, a group needs two different finished durations"
        if settings.prior != "reference":
            why = "This prior leaves σ to the data, which can't settle it"
        notes.append(f"{why}. To compare {all_quoted(improper, 3)}, choose another prior.")
    if settings.unfinished:
        unfinished = formats.counted(settings.unfinished, "unfinished task")
        left_out = f"⚠ Leaving out {unfinished} makes those groups look faster than they are."
        notes.append(
            left_out if settings.finished_only else f"With {unfinished}, counted as “at least this long”."
        )
    if settings.prior == "learned":
        notes.append(f"The learned prior is {prior(settings)}.")
        if sum(fit.data.n > 0 for fit in ranked.fits) < _FEW_GROUPS:
            notes.append("So few groups leave it uncertain, which the intervals and chances ignore.")
    return notes


def chance(value: float) -> str:
    return "none" if math.isnan(value) else formats.uncertain_percent(value)
