"""Each family's derivation: the log-likelihood, its slope, and where that is zero."""

from typing import NamedTuple

from mapmle_core import Unique
from mapmle_core.likelihood.families import Point
from mapmle_core.likelihood.score import Problem
from mapmle_core.results import Maximum
from mapmle_ui.topics.likelihood.settings import LikelihoodSettings
from mapmle_ui.widgets import worked
from mapmle_ui.widgets.worked import Step, number

_IN_LATEX = {"θ": r"\theta", "λ": r"\lambda", "α": r"\alpha", "μ": r"\mu", "σ": r"\sigma"}
_SUM = r"\textstyle\sum"


class Derivation(NamedTuple):
    """LaTeX. s is the data's sum, which `sum_is` defines."""

    one: str
    sum_is: str
    log: str
    slope: str
    mle: str
    map: str


_DERIVATIONS = {
    "coin": Derivation(
        r"\theta^x (1-\theta)^{1-x}",
        r"\text{heads}",
        r"s\log\theta + (n-s)\log(1-\theta)",
        r"\frac{s}{\theta} - \frac{n-s}{1-\theta}",
        r"\frac{s}{n}",
        r"\frac{s+a-1}{n+a+b-2}",
    ),
    "normal": Derivation(
        r"\frac{1}{\sigma\sqrt{2\pi}}\, e^{-(x-\mu)^2/2\sigma^2}",
        rf"{_SUM} x_i",
        rf"-n\log\sigma - \frac{{{_SUM}(x_i-\mu)^2}}{{2\sigma^2}} + c",
        r"\frac{s-n\mu}{\sigma^2}",
        r"\frac{s}{n}",
        r"\frac{s\tau^2 + m\hat\sigma^2}{n\tau^2 + \hat\sigma^2}",
    ),
    "poisson": Derivation(
        r"\frac{\lambda^x e^{-\lambda}}{x!}",
        rf"{_SUM} x_i",
        r"s\log\lambda - n\lambda + c",
        r"\frac{s}{\lambda} - n",
        r"\frac{s}{n}",
        r"\frac{s+k-1}{n+r}",
    ),
    "exponential": Derivation(
        r"\lambda e^{-\lambda x}",
        rf"{_SUM} x_i",
        r"n\log\lambda - \lambda s",
        r"\frac{n}{\lambda} - s",
        r"\frac{n}{s}",
        r"\frac{n+k-1}{s+r}",
    ),
    "geometric": Derivation(
        r"(1-\theta)^{x-1}\theta",
        rf"{_SUM} x_i",
        r"n\log\theta + (s-n)\log(1-\theta)",
        r"\frac{n}{\theta} - \frac{s-n}{1-\theta}",
        r"\frac{n}{s}",
        r"\frac{n+a-1}{s+a+b-2}",
    ),
    "uniform": Derivation(
        r"1/\theta \text{ if } x \le \theta \text{, else } 0",
        r"\max x_i",
        r"-n\log\theta \text{ if } \theta \ge s \text{, else } -\infty",
        r"-\frac{n}{\theta}",
        "s",
        r"\max(s, m)",
    ),
    "pareto": Derivation(
        r"\alpha / x^{\alpha+1}",
        rf"{_SUM} \log x_i",
        r"n\log\alpha - (\alpha+1)s",
        r"\frac{n}{\alpha} - s",
        r"\frac{n}{s}",
        r"\frac{n+k-1}{s+r}",
    ),
}
# Each prior's letters, and its log density, in which P stands for the parameter.
_PRIORS = {
    "Beta": (("a", "b"), r"(a-1)\log P + (b-1)\log(1-P) + c"),
    "Gamma": (("k", "r"), r"(k-1)\log P - r P + c"),
    "Pareto": (("m", "k"), r"-(k+1)\log P + c \text{ if } P \ge m"),
    "Normal": (("m", r"\tau"), r"-\frac{(P-m)^2}{2\tau^2} + c"),
}
_NEVER_LEVEL = (
    "The slope is never 0, so setting it to zero fails. The score only falls as θ grows, and drops to −∞ below "
    "the largest value. So the peak is at the edge of that cliff."
)


def columns(settings: LikelihoodSettings) -> dict[str, list[Step]]:
    problem, derivation, family = settings.objective, _DERIVATIONS[settings.family], settings.family
    data, symbol = problem.data, _IN_LATEX[problem.family.symbols[0]]
    total = data.largest if family == "uniform" else data.log_total if family == "pareto" else data.total
    mle = [
        Step("Each observation gives one factor.", [rf"p(x) &= {derivation.one}"]),
        worked.take_log(
            problem.family.symbols[0],
            rf"\log p(D) &= {derivation.log}",
            rf"n &= {data.n}, \quad s = {derivation.sum_is} = {number(total)}",
        ),
        Step("Find the slope.", [rf"\frac{{\partial \log p(D)}}{{\partial {symbol}}} &= {derivation.slope}"]),
        *_peak(problem, problem.mle, derivation.mle, "MLE", family),
    ]
    if not problem.prior:
        return {"MLE": mle}
    letters, log_prior = _PRIORS[problem.family.prior.name]
    values = r", \quad ".join(
        f"{letter} = {number(value)}" for letter, value in zip(letters, problem.prior, strict=True)
    )
    added = worked.add_prior(rf"\log p({symbol}) &= {log_prior.replace('P', symbol + ' ')}", f"&{values}")
    return {"MLE": mle, "MAP": [added, *_peak(problem, problem.peak, derivation.map, "MAP", family)]}


def _peak(problem: Problem, maximum: Maximum[Point], formula: str, name: str, family: str) -> list[Step]:
    if not isinstance(maximum, Unique):
        return [worked.no_root(name, maximum.reason)]
    place, *sigma = maximum.value
    words = "Set the slope to zero, and solve."
    if family == "uniform":
        words = (
            _NEVER_LEVEL
            if name == "MLE"
            else "Both terms fall as θ grows, so take the least θ that both allow."
        )
    elif place in problem.family.ranges[0]:
        words = "The score climbs all the way to the edge of the range, so the peak is there."
    steps = [Step(words, [rf"\hat{_IN_LATEX[problem.family.symbols[0]]} &= {formula} = {number(place)}"])]
    if sigma:
        root = rf"\hat\sigma &= \sqrt{{{_SUM}(x_i-\hat\mu)^2 / n}} = {number(sigma[0])}"
        both = " Each needs the other, so the two are solved together." if name == "MAP" else ""
        steps.append(Step(f"Do the same for σ.{both}", [root]))
    return steps
