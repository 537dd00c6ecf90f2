"""The page's numbers, and a program that finds them with scipy alone."""

import math
from collections.abc import Iterator
from operator import itemgetter

from mapmle_core import Undefined, Unique
from mapmle_core.results import part_of
from mapmle_ui.text import formats
from mapmle_ui.text.quantities import Quantity, for_lessons
from mapmle_ui.topics.likelihood.examples import EXAMPLES
from mapmle_ui.topics.likelihood.settings import MOST_LISTED, LikelihoodSettings

_PRIORS_IN_SCIPY = {
    "Beta": "stats.beta.logpdf(theta, {}, {})",
    "Gamma": "stats.gamma.logpdf(theta, {}, scale=1 / {})",
    "Pareto": "stats.pareto.logpdf(theta, scale={}, b={})",
    "Normal": "stats.norm.logpdf(mu, {}, {})",
}


def quantities(settings: LikelihoodSettings) -> Iterator[Quantity]:
    problem, point, best = settings.objective, settings.point, settings.best
    yield Quantity("Observations", problem.data.n)
    maxima = {"MLE": problem.mle, "MAP": problem.peak} if settings.prior else {"MLE": problem.mle}
    for place, (symbol, suffix) in enumerate(zip(problem.family.symbols, ("", "_sigma"), strict=False)):
        for label, maximum in maxima.items():
            yield Quantity(
                f"{label} of {symbol}", part_of(maximum, itemgetter(place)), label.lower() + suffix
            )
        yield Quantity(
            f"Your best {symbol}", best[place] if best else Undefined("Nothing with a score has been tried.")
        )
        yield Quantity(f"Tried {symbol}", point[place], show=formats.plain)
    if outside := problem.outside(point):
        yield Quantity("Log-likelihood there", Undefined(f"{outside}."), "score")
        return
    there = float(problem.log_likelihood(*point))
    yield Quantity("Log-likelihood there", there, "score")
    yield _from_log("likelihood", "Likelihood there", there)
    if settings.prior:
        yield Quantity("Log prior there", float(problem.log_prior(point[0])))
    if isinstance(problem.mle, Unique):
        highest = float(problem.log_likelihood(*problem.mle.value))
        yield Quantity("Log-likelihood at the MLE", highest, "best_score")
        yield _from_log("at_mle", "Likelihood at the MLE", highest)


def _from_log(name: str, label: str, log: float) -> Quantity:
    """A product that no float can hold is given as text."""
    fits = abs(log) < 700 or log == -math.inf
    return for_lessons(name, label, math.exp(log) if fits else formats.from_log(log))


def snippet(settings: LikelihoodSettings) -> list[str]:
    problem, names = settings.objective, ", ".join(settings.keys)
    tally = problem.data.tally
    data = [f"x = np.array({tally.values.tolist()})", f"times = np.array({tally.times.astype(int).tolist()})"]
    if len(tally.values) > MOST_LISTED:
        data = ['x = np.loadtxt("values.txt")  # They are too many to list here.', "times = np.ones(len(x))"]
    score = f"times @ {EXAMPLES[settings.family].in_scipy}"
    if problem.prior:
        score += " + " + _PRIORS_IN_SCIPY[problem.family.prior.name].format(*problem.prior)
    return [
        "import numpy as np",
        "from scipy import stats",
        "",
        *data,
        "\n",
        f"def score({names}):",
        f"    return {score}",
        "\n",
        f'print("Score", score({", ".join(map(repr, settings.point))}))',
    ]
