"""A rate's MLE and MAP, derived with the visitor's own numbers."""

from fractions import Fraction

from mapmle_core import Unique, rates
from mapmle_core._distributions.modes import as_typed
from mapmle_core.results import Maximum
from mapmle_ui.widgets import worked
from mapmle_ui.widgets.worked import Step, factor, fraction, number


def columns(fit: rates.Fit) -> dict[str, list[Step]]:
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
            worked.take_log("λ", rf"\log p(D\mid\lambda) &= {_logs(k, t)} + c"),
            _root("MLE", k, t, fit.mle),
        ],
        "MAP": [
            worked.add_prior(
                rf"\log p(\lambda) &= {_logs(a - 1, b)} + c",
                rf"\log p(\lambda\mid D) &= {_logs(k + a - 1, t + b)} + c",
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
    slope = rf"\frac{{{number(events)}}}{{\lambda}} - {factor(time)}"
    estimate = rf"\hat\lambda_{{\mathrm{{{name}}}}}"
    if not isinstance(maximum, Unique):
        return worked.no_root(name, maximum.reason)
    if events == 0:
        return Step(f"The curve falls all the way from λ = 0, so the {name} is there.", [f"{estimate} &= 0"])
    root = f"{estimate} &= {number(events)} / {factor(time)} {fraction(events / time)}"
    return Step("Set the derivative to zero, and solve.", [f"{slope} &= 0", root])
