"""A rate's results: in words, as a table, as a prediction, and derived with the visitor's own numbers."""

from fractions import Fraction

from mapmle_core import Unique
from mapmle_core._distributions.modes import as_typed
from mapmle_core.rates import Gamma, predict
from mapmle_core.results import Maximum
from mapmle_ui.model_page.counts import CountAhead
from mapmle_ui.model_page.summary import Summary
from mapmle_ui.text import formats
from mapmle_ui.text.values import Results
from mapmle_ui.topics.rates.settings import RatesSettings
from mapmle_ui.widgets.worked import Step, factor, fraction, number


def written(belief: Gamma) -> str:
    return f"Gamma(shape {formats.plain(belief.shape)}, rate {formats.plain(belief.rate)})"


def summary(settings: RatesSettings) -> Summary:
    fit, axis = settings.fit, f"λ, events per {settings.time_unit}"
    notes = [] if settings.prior == "gamma" else [f"This prior is {written(fit.prior)}."]
    return Summary(view=fit.view(), mass=settings.mass, kind=settings.interval, axis=axis, notes=notes)


def events_ahead(settings: RatesSettings) -> CountAhead:
    fit, time = settings.fit, settings.next
    units = "periods" if settings.data.kind == "counts" else "units of time"
    return CountAhead(
        what="events",
        when=f"in the next {settings.time_unit}"
        if time == 1
        else f"in the next {formats.plain(time)} {units}",
        view=fit.view(),
        averaged=predict.count_ahead(fit.posterior, time),
        given=lambda rate: predict.count_ahead_at(rate, time),
        mass=settings.mass,
    )


def table(settings: RatesSettings) -> Results:
    fit = settings.fit
    beliefs = {"Prior": written(fit.prior), "Posterior": written(fit.posterior)}
    return {"Events": fit.data.count, "Exposure": fit.data.exposure, **beliefs, **summary(settings).results}


def solution(settings: RatesSettings) -> dict[str, list[Step]]:
    fit = settings.fit
    k, t, a, b = map(as_typed, (fit.data.count, fit.data.exposure, fit.prior.shape, fit.prior.rate))
    return {
        "MLE": [
            Step(
                "Counts and waits alike give a likelihood that holds only k, the events, and t, the time watched.",
                [
                    r"p(D\mid\lambda) &\propto \lambda^k e^{-\lambda t}",
                    rf"k &= {number(k)},\quad t = {number(t)}",
                ],
            ),
            Step("Take the log. It peaks at the same λ.", [rf"\log p(D\mid\lambda) &= {_logs(k, t)} + c"]),
            _root("MLE", k, t, fit.mle),
        ],
        "MAP": [
            Step(
                "Add the log prior to the log-likelihood.",
                [
                    rf"\log p(\lambda) &= {_logs(a - 1, b)} + c",
                    rf"\log p(\lambda\mid D) &= {_logs(k + a - 1, t + b)} + c",
                ],
            ),
            _root("MAP", k + a - 1, t + b, fit.map),
            Step(
                "The conjugate update: prior times likelihood is a Gamma again, written with its shape and its rate.",
                [
                    rf"p(\lambda\mid D) &= \mathrm{{Gamma}}({number(a)} + {number(k)},\ {number(b)} + {number(t)})",
                    rf"\text{{mean}} &{fraction((a + k) / (b + t))}",
                ],
            ),
        ],
    }


def _logs(events: Fraction, time: Fraction) -> str:
    return rf"{factor(events)}\log\lambda - {factor(time)}\lambda"


def _root(name: str, events: Fraction, time: Fraction, maximum: Maximum[float]) -> Step:
    slope, estimate = (
        rf"\frac{{{number(events)}}}{{\lambda}} - {factor(time)}",
        rf"\hat\lambda_{{\mathrm{{{name}}}}}",
    )
    if not isinstance(maximum, Unique):
        return Step(f"The derivative picks out no {name}. {maximum.reason}")
    if events == 0:
        return Step(f"The curve falls all the way from λ = 0, so the {name} is there.", [f"{estimate} &= 0"])
    root = f"{estimate} &= {number(events)} / {factor(time)} {fraction(events / time)}"
    return Step("Set the derivative to zero, and solve.", [f"{slope} &= 0", root])
