"""Rates, described for the model page."""

from mapmle_ui.model_page import views
from mapmle_ui.model_page.model import Model, View
from mapmle_ui.topics.rates import inputs, results, solution
from mapmle_ui.topics.rates.settings import RatesSettings
from mapmle_ui.widgets import controls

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
        "density": View("Curves", views.curves),
        "log": View("Curves in logs", views.log_curves),
        "arrival": View("As data arrives", views.as_data_arrives),
    },
    solution=lambda settings: solution.columns(settings.fit),
    question=lambda page: controls.typed(page, "next", "Time ahead", width=150),
    prediction=lambda settings: results.events_ahead(settings).prediction,
    results=results.quantities,
    program=lambda settings: [f"fit = rates.fit(rates.{settings.known_data!r}, rates.{settings.belief!r})"],
)
