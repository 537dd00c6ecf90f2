"""Class counts, described for the model page."""

from mapmle_ui.model_page.model import Model, View
from mapmle_ui.model_page.views import as_data_arrives
from mapmle_ui.topics.classes import inputs, results, solution, strip, views
from mapmle_ui.topics.classes.settings import ClassesSettings

MODEL = Model[ClassesSettings](
    name="classes",
    title="Class counts",
    settings=ClassesSettings,
    examples={
        "An unseen class": "data=cat:5,dog:2,bird:0&alpha=2&class=bird",
        "On the simplex, α = (2, 2, 2)": "data=cat:5,dog:2,bird:0&alpha=2,2,2&view=simplex",
        "Expecting cats, α = (20, 2, 2)": "data=cat:5,dog:2,bird:0&alpha=20,2,2&view=simplex",
        "Is this die fair?": "data=one:3,two:1,three:4,four:0,five:2,six:8&alpha=10&class=six",
        "No MAP at all": "data=cat:5,dog:2,bird:0&alpha=0.5&class=bird",
    },
    entry=inputs.ENTRY,
    priors=inputs.PRIORS,
    simulator=inputs.SIMULATOR,
    options=inputs.options,
    on_pick=inputs.follow,
    summary=results.summary,
    views={
        "marginal": View("Curves", views.one_class, shows_data=True),
        "all": View("All classes", views.all_classes),
        "simplex": View("Simplex", views.triangles),
        "arrival": View("As data arrives", as_data_arrives),
        "training": View("As training", views.training),
    },
    strip=strip.draw,
    solution=lambda settings: solution.columns(settings.fit, settings.index),
    prediction=results.next_label,
    results=results.quantities,
    numbers=results.numbers,
    sheet=results.sheet,
    program=results.program,
)
