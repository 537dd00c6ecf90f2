"""Rates, described for the model page."""

from mapmle_core import InputError
from mapmle_core.likelihood.data import Sample
from mapmle_ui.model_page import views
from mapmle_ui.model_page.model import Model, View
from mapmle_ui.topics.rates import inputs, results, solution, strip
from mapmle_ui.topics.rates.settings import RatesSettings
from mapmle_ui.widgets import controls


def _by_hand(settings: RatesSettings) -> tuple[str, Sample]:
    events = settings.known_data
    counts, lengths = [count for count, _ in events.entries], [length for _, length in events.entries]
    if events.kind == "counts" and set(lengths) == {1}:
        return "poisson", Sample.of(counts)
    if events.kind == "waits" and set(counts) == {1}:
        return "exponential", Sample.of(lengths)
    raise InputError(
        "Fitting by hand needs the count in each of some equal periods, or waits that have all ended."
    )


MODEL = Model[RatesSettings](
    name="rates",
    title="Rates",
    settings=RatesSettings,
    examples={
        "Calls on four days": "data=6,2,2,1&shape=10&rate=2",
        "Waits, one still running": "data=2,3,1,5%2B&shape=2&rate=4",
        "No accident in five years": "data=0,0,0,0,0&shape=2&rate=4",
        "No MAP at all": "data=0,0&shape=0.5&rate=1",
    },
    entry=inputs.ENTRY,
    priors=inputs.PRIORS,
    simulator=inputs.SIMULATOR,
    summary=results.summary,
    views={
        "density": View("Curves", views.curves, shows_data=True),
        "log": View("Curves in logs", views.log_curves, shows_data=True),
        "arrival": View("As data arrives", views.as_data_arrives),
    },
    strip=strip.draw,
    by_hand=_by_hand,
    solution=lambda settings: solution.columns(settings.fit),
    question=lambda page: controls.typed(page, "next", "Time ahead", width=150),
    prediction=lambda settings: results.events_ahead(settings).prediction,
    results=results.quantities,
    program=lambda settings: [f"fit = rates.fit(rates.{settings.known_data!r}, rates.{settings.belief!r})"],
)
