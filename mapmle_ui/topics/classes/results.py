"""The classes' results: in words, as tables, as Python, and as the next label."""

from collections.abc import Iterator
from dataclasses import replace

from mapmle_core import Unique, checks, classes
from mapmle_core.classes.model import one_class
from mapmle_ui.model_page.model import Prediction
from mapmle_ui.model_page.summary import Summary
from mapmle_ui.text import escape, formats, readout
from mapmle_ui.text.quantities import Quantity, Sheet, by_label, for_lessons
from mapmle_ui.topics.classes.overview import rows_shown
from mapmle_ui.topics.classes.settings import ClassesSettings


def written(belief: classes.Dirichlet) -> str:
    return formats.parameters("Dirichlet", *belief.alpha)


def of_class(settings: ClassesSettings, fit: classes.Fit, index: int) -> Summary:
    label, notes = fit.data.labels[index], []
    if settings.followed not in ("", *fit.data.labels):
        notes.append(
            f"There is no “class” called {checks.quoted(settings.followed)}, so the first is followed."
        )
    return Summary(
        view=fit.view(index),
        mass=settings.mass,
        kind=settings.interval,
        axis=f"θ, the chance of {escape.plotly(escape.told_apart(fit.data.labels, 28)[index])}",
        subject=f"“{escape.shortened(label, 60)}”",
        name=f"the share of “{escape.shortened(label, 60)}”",
        notes=notes,
    )


def summary(settings: ClassesSettings) -> Summary:
    return of_class(settings, settings.fit, settings.index)


def _row(settings: ClassesSettings, fit: classes.Fit, index: int) -> list[Quantity]:
    share = Summary(view=fit.view(index), mass=settings.mass, kind=settings.interval, axis="")
    estimates = [replace(each, label=each.label.replace("Post", "post")) for each in share.quantities]
    return [Quantity("count", fit.data.counts[index]), Quantity("α", fit.prior.alpha[index]), *estimates]


def quantities(settings: ClassesSettings) -> Iterator[Quantity]:
    """The names `mle`, `map` and `mean` go to the class that is followed."""
    fit, followed = settings.fit, settings.index
    yield for_lessons("posterior", "Posterior", written(fit.posterior))
    for index, label in enumerate(fit.data.labels):
        for each in _row(settings, fit, index):
            yield replace(each, label=f"{label}: {each.label}", name=each.name if index == followed else "")


def sheet(settings: ClassesSettings) -> Sheet:
    """One row for each class. An interval in two pieces adds columns, which the other rows leave empty."""
    fit = settings.fit
    rows = {label: by_label(_row(settings, fit, index)) for index, label in enumerate(fit.data.labels)}
    columns = list(dict.fromkeys(name for row in rows.values() for name in row))
    return [
        ["class", *columns],
        *([label, *(row.get(name, "") for name in columns)] for label, row in rows.items()),
    ]


def numbers(settings: ClassesSettings) -> str:
    fit, rows = settings.fit, []
    shown, which = rows_shown(fit.data, settings.index)
    for index in shown:
        share = of_class(settings, fit, index)
        given = (
            f"{fit.data.counts[index]:,}",
            formats.plain(fit.prior.alpha[index]),
            share.show(fit.prior.mean[index]),
        )
        rows.append((fit.data.labels[index], *given, *(stat.value for stat in share.stats)))
    header = ("Class", "Count", "α", "Prior mean", *(stat.name for stat in share.stats))
    rest = f" {which} Export has them all." if which else ""
    return readout.table(header, rows) + readout.small(f"The posterior is {written(fit.posterior)}.{rest}")


def next_label(settings: ClassesSettings) -> Prediction:
    fit = settings.fit
    shown, which = rows_shown(fit.data, settings.index)
    chance, label = formats.probability(fit.mean[settings.index]), fit.data.labels[settings.index]
    answer = f"The next label is “{label}” with a chance of {chance}, which is its posterior mean."
    if isinstance(fit.mle, Unique) and 0 in fit.data.counts:
        answer += " The MLE would call an unseen class impossible."
    rows = []
    for index in shown:
        plugged_in = [
            readout.estimate(one_class(each, index), formats.probability) for each in (fit.mle, fit.map)
        ]
        rows.append((fit.data.labels[index], formats.probability(fit.mean[index]), *plugged_in))
    header = ("Next label", "Posterior predictive", "Plug in the MLE", "Plug in the MAP")
    return Prediction([answer], details=readout.table(header, rows) + readout.small(which))


def program(settings: ClassesSettings) -> list[str]:
    fit = settings.fit
    return [
        f"data = classes.Counts({fit.data.labels!r}, {fit.data.counts!r})",
        f"fit = classes.fit(data, classes.Dirichlet({fit.prior.alpha!r}))",
    ]
