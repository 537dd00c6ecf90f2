"""The numbers and the words under the durations chart."""

import math

from mapmle_core import Undefined, Unique, durations
from mapmle_core.durations import Fit, FreeSigma, KnownSigma, conflict
from mapmle_core.durations.data import MAX_DURATION
from mapmle_core.durations.predictions import Prediction
from mapmle_ui.model_page.summary import Summary, from_logs
from mapmle_ui.text import formats
from mapmle_ui.topics.durations.settings import DurationsSettings


def summary(settings: DurationsSettings) -> Summary:
    """Under the log-normal μ is no time, so the page speaks of exp(μ), the typical task."""
    fit, in_logs, typical = settings.fit, settings.family == "lognormal", f"typical {settings.item}"
    notes = [f"⚠ {words}"] if (words := clash(settings)) else []
    if changed := what_unfinished_changed(settings):
        notes.append(changed)
    if not isinstance(fit.other_peak, Undefined):
        notes.append("The posterior has a second peak. If that grows higher, the MAP jumps there.")
    if _interval_misses_map(settings):
        notes.append(
            "The interval misses the MAP: it follows the probability, and most lies away from this peak."
        )
    above = settings.above
    if above is not None and abs(above) <= MAX_DURATION and not isinstance(fit.predictive, Undefined):
        notes.append(_one_task_above(fit.predictive, above, settings))
    elif not (isinstance(fit.predictive, Undefined) or words):
        most, verb = settings.written(fit.predictive.quantile(0.9)), "take" if settings.are_times else "be"
        notes.append(f"The next {settings.item} is 90% sure to {verb} at most {most.removeprefix('about ')}.")
    axis = f"The {typical}, exp(μ)" if in_logs else f"μ, the mean {settings.quantity}"
    return Summary(
        view=fit.view(),
        mass=settings.mass,
        kind=settings.interval,
        axis=settings.titled(axis),
        subject=f"the {typical}" if in_logs else "the mean",
        name=f"the {typical}" if in_logs else "the mean μ",
        of=f" of the {typical}" if in_logs else " of μ",
        unit=settings.symbol,
        as_quantity=from_logs if in_logs else None,
        details=_sigmas(fit),
        notes=notes,
    )


def what_unfinished_changed(settings: DurationsSettings) -> str:
    """Told by the MLE, in which the prior has no part."""
    data = settings.known_data
    if not data.unfinished:
        return ""
    with_them, without = (
        durations.fit(each, settings.belief, settings.family).typical("mle") for each in (data, data.finished)
    )
    unfinished, typical = (
        formats.counted(len(data.unfinished), f"unfinished {settings.item}"),
        f"typical {settings.item}",
    )
    if isinstance(with_them, Undefined) or isinstance(without, Undefined):
        return f"⚠ Leaving out the {unfinished} understates the {typical}." if settings.finished_only else ""
    digits = next((k for k in (1, 2, 3) if f"{without:.{k + 1}g}" != f"{with_them:.{k + 1}g}"), 1)
    low, high = (settings.with_unit(_significant(each, digits + 1)) for each in (without, with_them))
    if low == high:
        return f"Counting the {unfinished} hardly changes the {typical}."
    if settings.finished_only:
        return f"⚠ Leaving out the {unfinished} lowers the MLE of the {typical} from {high} to {low}."
    return f"Counting the {unfinished} raises the MLE of the {typical} from {low} to {high}."


def _significant(value: float, digits: int) -> str:
    """5.0, and not 5; but 123 in full."""
    if not 1e-3 <= abs(value) < 1e9:
        return formats.rounded(value, digits)
    return f"{value:,.{max(digits - 1 - math.floor(math.log10(abs(value))), 0)}f}".replace("-", "−")


def _interval_misses_map(settings: DurationsSettings) -> bool:
    """With σ free, the MAP is the peak over μ and σ together, while the interval is for μ alone."""
    fit = settings.fit
    if not (isinstance(fit.prior, FreeSigma) and isinstance(fit.map, Unique)):
        return False
    interval = fit.credible(settings.mass, settings.interval)
    if isinstance(interval, Undefined):
        return False
    return not any(low <= fit.map.value.mu <= high for low, high in interval)


def _one_task_above(predictive: Prediction, above: float, settings: DurationsSettings) -> str:
    """The chance that μ is above a threshold is easily mistaken for this one."""
    limit = settings.with_unit(formats.exact(above))
    percent = formats.uncertain_percent(1 - predictive.cdf(above))
    return f"One {settings.item} is another matter: the chance that the next is above {limit} is {percent}."


def clash(settings: DurationsSettings) -> str:
    """How the prior conflicts with the data, if it does."""
    fit, ways = settings.fit, []
    mean = conflict.check(fit)
    above, below = ("longer", "shorter") if settings.are_times else ("higher", "lower")
    if not isinstance(mean, Undefined) and mean.is_surprising:
        ways.append(f"are far {above if mean.data_are_longer else below} than it expected")
    if conflict.sigma_is_too_small(fit):
        ways.append("vary far more than the known σ allows")
    return f"The prior conflicts with the data: these {settings.item}s {', and '.join(ways)}." if ways else ""


def _sigmas(fit: Fit) -> tuple[str, str]:
    """What stands under the MLE and the MAP. A known σ is no estimate, and has its slider."""
    if isinstance(fit.prior, KnownSigma):
        return "", ""
    sigmas = [each.value.sigma if isinstance(each, Unique) else None for each in (fit.mle, fit.map)]
    show = formats.telling_apart(*(sigma for sigma in sigmas if sigma is not None))
    name = "σ" if fit.family == "normal" else "σ of logs"
    of_mle, of_map = ("" if sigma is None else f"{name} {show(sigma)}" for sigma in sigmas)
    return of_mle, of_map
