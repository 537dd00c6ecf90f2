"""The classes' results as tables and as Python, and the next label."""

from mapmle_core import Unique
from mapmle_core.classes.model import one_class
from mapmle_ui.state.page import State
from mapmle_ui.text import formats, readout
from mapmle_ui.topics.classes import settings, views
from mapmle_ui.topics.classes.overview import rows_shown
from mapmle_ui.widgets import exports


def table(state: State) -> exports.Results:
    fit = settings.fit(state)
    results: dict[str, exports.Value] = {}
    for index, label in enumerate(fit.data.labels):
        theta = views.probability(state, fit, index)
        own = {
            "count": fit.data.counts[index],
            "α": fit.prior.alpha[index],
            "MLE": exports.value(theta.mle),
            "MAP": exports.value(theta.map),
            "posterior mean": fit.mean[index],
            **exports.interval_rows(theta.interval_name, theta.interval),
        }
        results |= {f"{label}: {name}": value for name, value in own.items()}
    return results


def by_class(state: State) -> str:
    fit = settings.fit(state)
    shown, which = rows_shown(fit.data, settings.followed(state))
    shares = [views.probability(state, fit, index) for index in shown]
    rows = [
        (
            fit.data.labels[index],
            f"{fit.data.counts[index]:,}",
            formats.plain(fit.prior.alpha[index]),
            theta.show(theta.prior.mean),
            *(stat.value for stat in theta.stats),
        )
        for index, theta in zip(shown, shares, strict=True)
    ]
    header = ("Class", "Count", "α", "Prior mean", *(stat.name for stat in shares[0].stats))
    return readout.table(header, rows) + readout.small(f"{which} Export has them all.") * bool(which)


def prediction(state: State) -> str:
    fit = settings.fit(state)
    shown, which = rows_shown(fit.data, settings.followed(state))
    rows = [
        (
            fit.data.labels[index],
            formats.probability(fit.mean[index]),
            *(readout.estimate(one_class(best, index), formats.probability) for best in (fit.mle, fit.map)),
        )
        for index in shown
    ]
    sentence = (
        "The chance of each class being the next label, averaged over the posterior, is the posterior mean."
    )
    if isinstance(fit.mle, Unique) and 0 in fit.data.counts:
        sentence += " The MLE calls an unseen class impossible."
    header = ("Next label", "Posterior predictive", "Plug in the MLE", "Plug in the MAP")
    return readout.block([], sentence, which) + readout.table(header, rows)


def snippet(state: State) -> list[str]:
    fit = settings.fit(state)
    return [
        "from mapmle_core import classes",
        "",
        f"data = classes.Counts({fit.data.labels!r}, {fit.data.counts!r})",
        f"fit = classes.fit(data, classes.Dirichlet({fit.prior.alpha!r}))",
        *exports.printing(state),
    ]
