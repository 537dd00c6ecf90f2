"""The coin's MLE and MAP, derived with the visitor's own numbers."""

from fractions import Fraction

from mapmle_core import Unique, coin
from mapmle_core._distributions.modes import as_typed
from mapmle_core.coin import Beta, BetaMixture, Drawn
from mapmle_core.results import Maximum
from mapmle_ui.widgets import worked
from mapmle_ui.widgets.worked import Step, factor, fraction, number

_HEADS, _TAILS = r"\theta", r"(1-\theta)"
_MAP = r"\hat\theta_{\mathrm{MAP}}"


def columns(fit: coin.Fit) -> dict[str, list[Step]]:
    if isinstance(fit.prior, Beta):
        steps = _beta(fit, fit.prior)
    elif isinstance(fit.prior, BetaMixture):
        steps = _mixture(fit, fit.prior)
    else:
        steps = _drawn(fit, fit.prior)
    return {"MLE": _mle(fit), "MAP": steps}


def _mle(fit: coin.Fit) -> list[Step]:
    heads, tails, sequence = Fraction(fit.data.heads), Fraction(fit.data.tails), fit.data.sequence
    one_by_one = r"\cdot ".join(_HEADS if flip == "H" else _TAILS for flip in sequence)
    product = [r"p(D\mid\theta) &= \textstyle\prod_i p(x_i\mid\theta)"]
    if 1 < len(sequence) <= 5:
        product.append(f"&= {one_by_one}")
    product.append(f"&= {_powers(heads, tails)}")
    return [
        Step(
            "The flips are independent, so their probabilities multiply. "
            "Counting every order of them would only add a constant factor.",
            product,
        ),
        worked.take_log("θ", rf"\log p(D\mid\theta) &= {_logs(heads, tails)}"),
        *_root("MLE", heads, tails, fit.mle),
    ]


def _beta(fit: coin.Fit, prior: Beta) -> list[Step]:
    heads, tails = fit.data.heads, fit.data.tails
    a, b = as_typed(prior.a), as_typed(prior.b)
    up, down = heads + a - 1, tails + b - 1
    return [
        worked.add_prior(
            rf"p(\theta) &= {_named(a, b)} \propto {_powers(a - 1, b - 1)}",
            rf"\log p(\theta\mid D) &= {_logs(Fraction(heads), Fraction(tails))}",
            rf"&\quad + {_logs(a - 1, b - 1)} + c",
            rf"&= {_logs(up, down)} + c",
        ),
        *_root("MAP", up, down, fit.map),
        worked.conjugate(
            "Beta",
            rf"p(\theta\mid D) &= \mathrm{{Beta}}({number(a)} + {heads},\ {number(b)} + {tails})",
            rf"&= {_named(a + heads, b + tails)}",
            rf"\text{{mean}} &{fraction((a + heads) / (a + b + heads + tails))}",
        ),
        _evidence(
            fit, rf"\frac{{B({number(a + heads)},\ {number(b + tails)})}}{{B({number(a)},\ {number(b)})}}"
        ),
    ]


def _mixture(fit: coin.Fit, prior: BetaMixture) -> list[Step]:
    assert isinstance(fit.posterior, BetaMixture)
    heads, tails = fit.data.heads, fit.data.tails
    slope = r"\textstyle\sum_k w_k'\,\mathrm{Beta}(\theta\mid a_k', b_k')"
    slope += r"\left(\frac{a_k'-1}{\theta} - \frac{b_k'-1}{1-\theta}\right) &= 0"
    found = [rf"{_MAP} &\approx {number(fit.map.value)}"] if isinstance(fit.map, Unique) else []
    search = "Set the derivative to zero. No formula gives its roots, so they are searched for and compared."
    return [
        worked.add_prior(
            *_blend(r"p(\theta)", prior),
            rf"\log p(\theta\mid D) &= {_logs(Fraction(heads), Fraction(tails))}",
            r"&\quad + \log p(\theta) + c",
        ),
        Step(
            "The conjugate update: each Beta takes the flips, and is reweighted by how well it foresaw them.",
            [
                rf"w_k' &\propto w_k \frac{{B(a_k + {heads},\ b_k + {tails})}}{{B(a_k,\ b_k)}}",
                *_blend(r"p(\theta\mid D)", fit.posterior),
            ],
        ),
        Step(search if isinstance(fit.map, Unique) else f"{search} {fit.map.reason}", [slope, *found]),
        _evidence(fit, rf"\textstyle\sum_k w_k \frac{{B(a_k + {heads},\ b_k + {tails})}}{{B(a_k,\ b_k)}}"),
    ]


def _drawn(fit: coin.Fit, prior: Drawn) -> list[Step]:
    heads, tails = Fraction(fit.data.heads), Fraction(fit.data.tails)
    steps = [
        Step(
            "Between two points the prior is a straight line. Add its log to the log-likelihood.",
            [
                r"p(\theta) &\propto u + v\theta",
                rf"\log p(\theta\mid D) &= {_logs(heads, tails)}",
                r"&\quad + \log(u + v\theta) + c",
            ],
        ),
        Step(
            "Set the derivative to zero, which gives a quadratic for each line. Compare its roots with the corners.",
            [rf"\frac{{{heads}}}{{\theta}} - \frac{{{tails}}}{{1-\theta}} + \frac{{v}}{{u + v\theta}} &= 0"],
        ),
    ]
    if not isinstance(fit.map, Unique):
        steps.append(Step(f"There is no one MAP. {fit.map.reason}"))
    elif fit.map.value in prior.positions:
        steps.append(Step("A corner is the highest.", [rf"{_MAP} &= {number(fit.map.value)}"]))
    else:
        (left, right), (first, last) = next(line for line in prior.lines if line[0][1] > fit.map.value)
        slope = (as_typed(last) - as_typed(first)) / (as_typed(right) - as_typed(left))
        line = rf"u &= {number(as_typed(first) - slope * as_typed(left))},\quad v = {number(slope)}"
        words = f"The highest is a root, on the line from {left:.15g} to {right:.15g}."
        steps.append(Step(words, [line, rf"{_MAP} &\approx {number(fit.map.value)}"]))
    return [*steps, _evidence(fit)]


def _root(name: str, up: Fraction, down: Fraction, maximum: Maximum[float]) -> list[Step]:
    slope = rf"\frac{{{number(up)}}}{{\theta}} - \frac{{{number(down)}}}{{1-\theta}}"
    estimate = rf"\hat\theta_{{\mathrm{{{name}}}}}"
    if not isinstance(maximum, Unique):
        return [worked.no_root(name, maximum.reason, rf"\frac{{d}}{{d\theta}} &= {slope}")]
    if up == 0 or down == 0:
        trend = "rises all the way to θ = 1" if up else "falls all the way from θ = 0"
        words = f"The derivative is never zero: the curve {trend}, so the {name} is at that end."
        return [Step(words, [rf"{slope} &{'>' if up else '<'} 0", f"{estimate} &= {int(maximum.value)}"])]
    root = (
        rf"{estimate} &= \frac{{{number(up)}}}{{{number(up)} + {number(down)}}} {fraction(up / (up + down))}"
    )
    return [Step("Set the derivative to zero, and solve.", [f"{slope} &= 0", root])]


def _evidence(fit: coin.Fit, ratio: str = "") -> Step:
    words = "The evidence is the chance of these flips, in their order, averaged over the prior."
    lines = [r"p(D) &= \textstyle\int_0^1 p(D\mid\theta)\,p(\theta)\,d\theta"]
    if ratio:
        words += " B is the Beta function."
        lines[0] += f" = {ratio}"
    if fit.data.n <= 60 and fit.log_evidence > -700:
        lines.append(f"&{fraction(fit.exact_evidence)}")
    lines.append(rf"\log p(D) &\approx {number(fit.log_evidence)}")
    return Step(words, lines)


def _blend(name: str, mixture: BetaMixture) -> list[str]:
    # The core holds a weight that underflows at a tiny positive floor, which is not its value.
    terms = [
        (number(w) if w > 1e-290 else r"(\approx 0)") + rf"\,{_named(c.a, c.b)}" for w, c in mixture.parts
    ]
    return [f"{name} &= {terms[0]}", *(rf"&\quad + {term}" for term in terms[1:])]


def _named(a: Fraction | float, b: Fraction | float) -> str:
    return rf"\mathrm{{Beta}}({number(a)},\ {number(b)})"


def _powers(up: Fraction, down: Fraction) -> str:
    return f"{_HEADS}^{{{number(up)}}}{_TAILS}^{{{number(down)}}}"


def _logs(up: Fraction, down: Fraction) -> str:
    return rf"{factor(up)}\log\theta + {factor(down)}\log{_TAILS}"
