"""The coin, described for the model page."""

from mapmle_core.likelihood.data import Sample
from mapmle_ui.model_page.model import Model, View
from mapmle_ui.model_page.views import as_data_arrives
from mapmle_ui.topics.coin import drawn, inputs, results, solution, views
from mapmle_ui.topics.coin.settings import CoinSettings
from mapmle_ui.widgets import controls

MODEL = Model[CoinSettings](
    name="coin",
    title="Coin flips",
    settings=CoinSettings,
    examples={
        "Heads, heads, tails": "data=HHT&a=2&b=2",
        "Two wins in two games": "data=HH&a=2&b=2&heads_name=Win&tails_name=Loss",
        "A spun euro: 140 heads in 250": "data=140H,110T&a=20&b=20",
        "A trick coin, two peaks": "data=HT&prior=mixture&weight=0.5&a=20&b=2&a2=2&b2=20",
        "A drawn prior that rules out the MLE": "data=HTT&prior=drawn&positions=0,0.5,0.5,1&heights=0,0,1,1",
        "No MAP at all": "data=HH&a=0.5&b=0.5",
        "A billion flips": "data=600000000H,400000000T&a=20&b=20",
    },
    entry=inputs.ENTRY,
    priors=inputs.PRIORS,
    simulator=inputs.SIMULATOR,
    options=inputs.options,
    on_pick=drawn.dragged,
    summary=results.summary,
    views={
        "density": View("Curves", views.probed_curves, shows_data=True),
        "estimates": View("The estimates alone", views.estimates, has_posterior=False),
        "likelihood": View("The likelihood alone", views.likelihood, has_posterior=False),
        "log": View("Curves in logs", views.probed_curves, shows_data=True),
        "arrival": View("As data arrives", as_data_arrives),
        "training": View("As training", views.training),
        "coordinate": View("Change of coordinate", views.log_odds),
    },
    strip=views.strip,
    by_hand=lambda settings: ("coin", Sample.of_flips(settings.known_data)),
    solution=lambda settings: solution.columns(settings.fit),
    question=lambda page: controls.typed(page, "next", "Flips ahead", width=150),
    prediction=lambda settings: results.heads_ahead(settings).prediction,
    results=results.quantities,
    program=results.program,
)
