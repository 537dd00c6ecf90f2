"""The coin's results: in words, as a table, as Python, and as a prediction."""

from mapmle_core.coin import predict
from mapmle_core.coin.model import Belief, parts
from mapmle_ui.model_page.counts import CountAhead
from mapmle_ui.model_page.summary import Summary
from mapmle_ui.text import escape, formats
from mapmle_ui.topics.coin.settings import CoinSettings
from mapmle_ui.widgets import exports


def written(belief: Belief) -> str:
    terms = []
    for weight, part in parts(belief):
        beta = formats.parameters("Beta", part.a, part.b)
        terms.append(beta if weight == 1 else f"{formats.plain(weight)} · {beta}")
    return " + ".join(terms)


def summary(settings: CoinSettings) -> Summary:
    fit = settings.fit
    notes = [] if settings.prior in ("beta", "mixture") else [f"This prior is {written(fit.prior)}."]
    axis = f"θ, the chance of {escape.plotly(settings.nouns[0])}"
    return Summary(view=fit.view(), mass=settings.mass, kind=settings.interval, axis=axis, notes=notes)


def heads_ahead(settings: CoinSettings) -> CountAhead:
    fit, flips = settings.fit, settings.next
    return CountAhead(
        what="heads" if settings.heads_name == "Heads" else f"× {settings.heads_name}",
        when=f"in the next {formats.counted(flips, 'flip')}",
        view=fit.view(),
        averaged=predict.heads_ahead(fit.posterior, flips),
        given=lambda theta: predict.heads_ahead_at(theta, flips),
        mass=settings.mass,
    )


def table(settings: CoinSettings) -> exports.Results:
    fit, (heads, tails) = settings.fit, settings.names
    return {
        f"Count of {heads}": fit.data.heads,
        f"Count of {tails} (tails)" if tails == heads else f"Count of {tails}": fit.data.tails,
        "Prior": written(fit.prior),
        "Posterior": written(fit.posterior),
        **summary(settings).results,
    }


def program(settings: CoinSettings) -> list[str]:
    prior = repr(settings.belief).replace("Beta", "coin.Beta")
    return [f"fit = coin.fit(coin.{settings.known_data!r}, {prior})"]
