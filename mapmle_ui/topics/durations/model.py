"""Task durations, described for the model page."""

from mapmle_core.likelihood.data import Sample
from mapmle_ui.model_page import views
from mapmle_ui.model_page.model import Model, View
from mapmle_ui.topics.durations import (
    data_space,
    entry,
    inputs,
    joint,
    promises,
    question,
    results,
    solution,
    strip,
    summary,
)
from mapmle_ui.topics.durations.settings import NIG, DurationsSettings


def _by_hand(settings: DurationsSettings) -> tuple[str, Sample]:
    """The Normal is fitted to the values as they are, whichever family this page has."""
    return "normal", Sample.of_durations(settings.counted_data)


MODEL = Model[DurationsSettings](
    name="durations",
    title=lambda settings: "Task durations" if settings.are_times else "Measurements",
    settings=DurationsSettings,
    examples={
        "Three tasks, spread known": "data=1.3,1.2,1.4&prior=known-sigma&mean=1&sd=0.1&sigma=0.1",
        "Three tasks, spread unknown": f"data=1.3,1.2,1.4&prior={NIG}&mean=1&kappa=1&alpha=2&beta=0.02&view=contours",
        "A stubborn prior, two peaks": "data=1.3,1.2,1.4&prior=free-sigma&mean=3.2&sd=0.4",
        "Skewed tasks and a deadline": "data=0.5,1,1,1.5,2,2,3,4,6,9,14,26&family=lognormal"
        "&prior=typical&low=1&high=8&worth=3&tab=predict&view=data&deadline=8",
        "Unfinished tasks, and a date": "data=2,3,5,8,13,6%2B,20%2B&family=lognormal"
        "&prior=typical&low=2&high=20&worth=5&tab=predict&tasks=20&week=60",
        "One task: no MLE": f"data=2&prior={NIG}&mean=1.5&kappa=1&alpha=2&beta=0.5",
        "Plain measurements, by their summary": "data=summary:25,5.735&unit=none&mean=6.5&sd=0.4&sigma=0.5",
    },
    entry=entry.ENTRY,
    priors=inputs.PRIORS,
    simulator=inputs.SIMULATOR,
    summary=summary.summary,
    views={
        "curves": View("Curves", views.curves, shows_data=True),
        "data": View("Data and fit", data_space.scene),
        "contours": View("μ and σ together", joint.scene),
        "arrival": View("As data arrives", views.as_data_arrives),
    },
    strip=strip.draw,
    by_hand=_by_hand,
    solution=lambda settings: solution.columns(settings.fit),
    question=question.draw,
    prediction=promises.prediction,
    results=results.quantities,
    program=results.program,
)
