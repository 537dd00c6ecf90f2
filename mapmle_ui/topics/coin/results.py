"""The coin's results: in words, as a table, as Python, and as a prediction."""

import math
from collections.abc import Iterator

from mapmle_core import Undefined, Unique
from mapmle_core.coin import Drawn, curves, predict
from mapmle_core.coin.model import Belief, Fit, parts
from mapmle_ui.model_page.counts import CountAhead
from mapmle_ui.model_page.summary import Summary
from mapmle_ui.text import escape, formats
from mapmle_ui.text.quantities import Quantity, for_lessons
from mapmle_ui.topics.coin.settings import CoinSettings


def written(belief: Belief) -> str:
    if isinstance(belief, Drawn):
        points = zip(belief.positions, belief.heights, strict=True)
        lines = f"lines through {', '.join(formats.parameters('', *point) for point in points)}"
        return f"θ^{belief.heads} (1−θ)^{belief.tails} × {lines}" if belief.heads + belief.tails else lines
    terms = []
    for weight, part in parts(belief):
        beta = formats.parameters("Beta", part.a, part.b)
        terms.append(beta if weight == 1 else f"{formats.plain(weight)} · {beta}")
    return " + ".join(terms)


def summary(settings: CoinSettings) -> Summary:
    fit = settings.fit
    notes = [] if settings.prior in ("beta", "mixture", "drawn") else [f"This prior is {written(fit.prior)}."]
    if (
        isinstance(fit.prior, Drawn)
        and isinstance(fit.mle, Unique)
        and fit.prior.log_pdf(fit.mle.value) == -math.inf
    ):
        notes.append(
            "This prior rules out the MLE. Where the prior is 0 the posterior is 0, whatever the data."
        )
    axis = f"θ, the chance of {escape.plotly(settings.nouns[0])}"
    return Summary(view=fit.view(), mass=settings.mass, kind=settings.interval, axis=axis, notes=notes)


def heads_ahead(settings: CoinSettings) -> CountAhead:
    fit, flips, name = settings.fit, settings.next, settings.heads_name
    is_coin = name == "Heads"

    def expect(number: str) -> str:
        if is_coin:
            return f"{number} {'head' if number == '1' else 'heads'}"
        return f"“{name}” {'once' if number == '1' else f'{number} times'}"

    trial = "flip" if is_coin else "trial"
    return CountAhead(
        what="heads" if is_coin else f"“{name}” outcomes",
        when=f"in the next {trial if flips == 1 else formats.counted(flips, trial)}",
        expect=expect,
        exported_as=f"{'heads' if is_coin else f'× {name}'} in the next {formats.counted(flips, 'flip')}",
        view=fit.view(),
        averaged=predict.heads_ahead(fit.posterior, flips),
        given=lambda theta: predict.heads_ahead_at(theta, flips),
        mass=settings.mass,
    )


def quantities(settings: CoinSettings) -> Iterator[Quantity]:
    fit, (heads, tails) = settings.fit, settings.names
    yield Quantity(f"Count of {heads}", fit.data.heads)
    yield Quantity(f"Count of {tails} (tails)" if tails == heads else f"Count of {tails}", fit.data.tails)
    yield Quantity("Prior", written(fit.prior))
    yield Quantity("Posterior", written(fit.posterior), "posterior")
    yield from summary(settings).quantities
    best = fit.mle.value if isinstance(fit.mle, Unique) else None
    yield for_lessons("at_probe", "Likelihood at the probe", _likelihood(fit, settings.probe, "θ is probed"))
    yield for_lessons("at_mle", "Likelihood at the MLE", _likelihood(fit, best, "θ is likeliest"))
    yield for_lessons("area", "Area under the likelihood", fit.likelihood_area)
    yield for_lessons("log_odds_map", "MAP found in log-odds, as a θ", curves.in_log_odds(fit).map)


def _likelihood(fit: Fit, theta: float | None, which: str) -> float | Undefined:
    return Undefined(f"No {which}.") if theta is None else math.exp(curves.probe(fit, theta).log_likelihood)


def program(settings: CoinSettings) -> list[str]:
    belief = settings.belief
    prior = repr(belief).replace("Beta", "coin.Beta")
    if isinstance(belief, Drawn):
        prior = f"coin.Drawn(positions={belief.positions!r}, heights={belief.heights!r})"
    return [f"fit = coin.fit(coin.{settings.known_data!r}, {prior})"]
