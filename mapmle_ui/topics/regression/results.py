"""The regression page's numbers, as quantities, as the readout and as Python."""

from collections.abc import Iterator, Mapping

from mapmle_core import Unique, regression
from mapmle_core.regression.data import date_text
from mapmle_ui.text import formats
from mapmle_ui.text.quantities import Quantity, for_lessons
from mapmle_ui.text.readout import Stat
from mapmle_ui.topics.regression import errors
from mapmle_ui.topics.regression.settings import RegressionSettings


def headline(settings: RegressionSettings, fit: regression.Fit) -> Iterator[Quantity]:
    yield Quantity("λ, the penalty's factor", fit.strength, "penalty", show=_brief)
    for name, each in errors.of(settings, fit).items():
        yield Quantity(f"{name}, training error", each.training, f"{name.lower()}_training")
        yield Quantity(f"{name}, held-out error", each.held_out, f"{name.lower()}_held_out")


def stats(fit: regression.Fit, known: Mapping[str, Quantity]) -> list[Stat]:
    sigma = formats.plain(fit.sigma)
    if isinstance(fit.prior, regression.Gaussian):
        penalty = known["penalty"].stat("λ = σ²/τ²", "ridge", f"{sigma}² / {formats.plain(fit.prior.sd)}²")
    else:
        penalty = known["penalty"].stat("λ = 2σ²/b", "l1", f"2 × {sigma}² / {formats.plain(fit.prior.scale)}")
    both = [
        known[f"{name}_held_out"].stat(
            f"{name.upper()} held-out error", name, f"{known[f'{name}_training'].figure} in training"
        )
        for name in ("mle", "map")
    ]
    return [*both, penalty]


def quantities(settings: RegressionSettings) -> Iterator[Quantity]:
    fit = settings.fit
    yield Quantity("Points", fit.data.n)
    yield for_lessons("data", "The data", formats.counted(fit.data.n, "point"))
    yield Quantity("σ, the assumed noise", fit.sigma, show=formats.plain)
    yield from headline(settings, fit)
    if fit.data.n:
        is_ridge = isinstance(fit.prior, regression.Gaussian)
        alpha = fit.strength if is_ridge else fit.strength / (2 * fit.data.n)
        yield Quantity("scikit-learn's alpha", alpha)
        scale, is_dated = fit.squares.scale, fit.data.is_dated
        yield Quantity(
            "x at z = 0",
            date_text(scale.centre) if is_dated else scale.centre,
            show=None if is_dated else formats.exact,
        )
        yield Quantity(
            "x for each unit of z", scale.radius, unit="days" if is_dated else "", show=formats.exact
        )
    for name, (maximum, _) in fit.estimates.items():
        if not isinstance(maximum, Unique):
            yield Quantity(name, maximum)
            continue
        intercept, *weights = maximum.value.coef
        yield Quantity(f"{name}, intercept", intercept, f"{name.lower()}_intercept")
        for power, weight in enumerate(weights, 1):
            yield Quantity(
                f"{name}, weight of z^{power}", weight, f"{name.lower()}_slope" if fit.degree == 1 else ""
            )
        if weights:
            yield Quantity(
                f"{name}, size of the largest weight", max(map(abs, weights)), f"{name.lower()}_largest"
            )
        if name == "MAP":
            yield Quantity("MAP, weights that are exactly 0", weights.count(0), "zeros")


def snippet(settings: RegressionSettings) -> list[str]:
    fit = settings.fit
    imports, x = [], repr(list(fit.data.x))
    if fit.data.is_dated:
        imports, x = ["import numpy as np"], f'np.array({list(map(date_text, fit.data.x))!r}, "datetime64")'
    return [
        *imports,
        "from mapmle_core import regression",
        "",
        f"x = {x}",
        f"y = {list(fit.data.y)!r}",
        f"fit = regression.fit(x, y, {fit.degree}, regression.{fit.prior!r}, sigma={fit.sigma!r})",
        'print("MLE", fit.mle)',
        'print("MAP", fit.map)',
    ]


def _brief(value: float) -> str:
    return formats.rounded(value, 4) if 1e-4 <= value < 1e9 else formats.number(value)
