"""What the page says about each family, and the example that it opens on."""

from typing import NamedTuple

from mapmle_core.coin import Flips
from mapmle_core.likelihood.data import Sample
from mapmle_core.likelihood.families import Point


class Example(NamedTuple):
    """`sliders` labels each parameter. `in_scipy` is one observation's term, for the exported program."""

    title: str
    data: Sample
    point: Point
    prior: tuple[float, float]
    sliders: tuple[str, ...]
    in_scipy: str


EXAMPLES = {
    "coin": Example(
        "Heads, heads, tails",
        Sample.of_flips(Flips.from_sequence("HHT")),
        point=(0.3,),
        prior=(2.0, 2.0),
        sliders=("θ, the chance of heads",),
        in_scipy="stats.bernoulli.logpmf(x, theta)",
    ),
    "normal": Example(
        "Three tasks, in hours",
        Sample.of([1.3, 1.2, 1.4]),
        point=(1.1, 0.2),
        prior=(1.0, 0.1),
        sliders=("μ, the centre", "σ, the spread"),
        in_scipy="stats.norm.logpdf(x, mu, sigma)",
    ),
    "poisson": Example(
        "Calls on four days",
        Sample.of([6, 2, 2, 1]),
        point=(1.5,),
        prior=(10.0, 2.0),
        sliders=("λ, the mean count",),
        in_scipy="stats.poisson.logpmf(x, theta)",
    ),
    "exponential": Example(
        "Three waits for a bus",
        Sample.of([2, 3, 1]),
        point=(1.0,),
        prior=(2.0, 4.0),
        sliders=("λ, the rate",),
        in_scipy="stats.expon.logpdf(x, scale=1 / theta)",
    ),
    "geometric": Example(
        "Tries until it worked",
        Sample.of([3, 1, 4, 2]),
        point=(0.7,),
        prior=(2.0, 2.0),
        sliders=("θ, the chance that a try works",),
        in_scipy="stats.geom.logpmf(x, theta)",
    ),
    "uniform": Example(
        "Three random lengths",
        Sample.of([0.4, 1.4, 0.9]),
        point=(3.0,),
        prior=(2.0, 3.0),
        sliders=("θ, the largest possible value",),
        in_scipy="stats.uniform.logpdf(x, scale=theta)",
    ),
    "pareto": Example(
        "Four claims, each of at least 1",
        Sample.of([1.5, 2, 4, 1.2]),
        point=(3.0,),
        prior=(2.0, 1.0),
        sliders=("α, the shape",),
        in_scipy="stats.pareto.logpdf(x, theta)",
    ),
}
