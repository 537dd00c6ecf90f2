"""A rate's results: in words, as a table and as a prediction."""

from mapmle_core.rates import Gamma, predict
from mapmle_ui.model_page.counts import CountAhead
from mapmle_ui.model_page.summary import Summary
from mapmle_ui.text import formats
from mapmle_ui.text.quantities import Quantity
from mapmle_ui.topics.rates.settings import RatesSettings


def written(belief: Gamma) -> str:
    return f"Gamma(shape {formats.plain(belief.shape)}, rate {formats.plain(belief.rate)})"


def summary(settings: RatesSettings) -> Summary:
    fit, axis = settings.fit, f"λ, events per {settings.time_unit}"
    notes = [] if settings.prior == "gamma" else [f"This prior is {written(fit.prior)}."]
    return Summary(view=fit.view(), mass=settings.mass, kind=settings.interval, axis=axis, notes=notes)


def events_ahead(settings: RatesSettings) -> CountAhead:
    fit, time = settings.fit, settings.next
    units = "periods" if settings.data.kind == "counts" else "units of time"
    stretch = settings.time_unit if time == 1 else f"{formats.plain(time)} {units}"
    return CountAhead(
        what="events",
        expect=lambda number: f"{number} {'event' if number == '1' else 'events'}",
        when=f"in the next {stretch}",
        view=fit.view(),
        averaged=predict.count_ahead(fit.posterior, time),
        given=lambda rate: predict.count_ahead_at(rate, time),
        mass=settings.mass,
    )


def quantities(settings: RatesSettings) -> list[Quantity]:
    fit = settings.fit
    return [
        Quantity("Events", fit.data.count),
        Quantity("Exposure", fit.data.exposure),
        Quantity("Prior", written(fit.prior)),
        Quantity("Posterior", written(fit.posterior), "posterior"),
        *summary(settings).quantities,
    ]
