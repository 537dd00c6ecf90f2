"""The risk page's results as a table and as Python."""

from mapmle_core import Undefined, risk
from mapmle_core.risk.outcomes import log_chance_mle_is_certain
from mapmle_ui.text import formats
from mapmle_ui.text.values import Results, Value, exported, interval_rows
from mapmle_ui.topics.risk import spread
from mapmle_ui.topics.risk.drawing import NAMES
from mapmle_ui.topics.risk.settings import RiskSettings

_OF_A_WAGER = {
    "estimate": "estimate",
    "stake": "share staked on a win",
    "after_win": "wealth after a win",
    "after_loss": "wealth after a loss",
    "growth": "long-run growth factor per game",
    "cross_entropy": "cross-entropy",
    "squared": "squared error",
}


def table(settings: RiskSettings) -> Results:
    """The numbers of the bet in its view, and those of n flips in the others."""
    rows = {"True θ": settings.theta, "Prior a": settings.a, "Prior b": settings.b}
    rows["Best possible cross-entropy"] = risk.exact.best_possible(settings.theta, "cross-entropy")
    return rows | (_bet(settings) if settings.view == "bet" else _averages(settings))


def _bet(settings: RiskSettings) -> dict[str, Value]:
    rows: dict[str, Value] = {}
    for name, wager in risk.bet(settings.prior, theta=settings.theta).wagers.items():
        if isinstance(wager, Undefined):
            rows[NAMES[name]] = exported(wager)
        else:
            rows |= {f"{NAMES[name]}, {words}": getattr(wager, part) for part, words in _OF_A_WAGER.items()}
    return rows


def _averages(settings: RiskSettings) -> dict[str, Value]:
    theta, n, prior = settings.theta, settings.n, settings.prior
    rows: dict[str, Value] = {"Flips": n}
    for name, each in spread.distributions(settings).items():
        for loss in risk.exact.LOSSES:
            rows[f"{NAMES[name]}, {loss} risk"] = exported(risk.expected_loss(theta, n, prior, name, loss))
        for part in ("bias", "variance"):
            rows[f"{NAMES[name]}, {part}"] = exported(getattr(each, part, each))
    rows["Log of the chance that the MLE says 0 or 1"] = log_chance_mle_is_certain(theta, n)
    hurts = risk.where_prior_hurts(n, prior, "map", settings.loss)
    label = f"θ where the MAP's {settings.loss} risk is above the MLE's"
    return rows | (interval_rows(label, hurts) or {label: "Nowhere."})


def snippet(settings: RiskSettings) -> list[str]:
    a, b, theta = map(formats.exact, (settings.a, settings.b, settings.theta))
    start = ["from mapmle_core import coin, risk", "", f"prior = coin.Beta({a}, {b})"]
    if settings.view == "bet":
        return [
            *start,
            f"for estimator, wager in risk.bet(prior, wins=2, losses=0, theta={theta}).wagers.items():",
            "    print(estimator, wager)",
        ]
    return [
        *start,
        f"theta, n, loss = {theta}, {settings.n}, {settings.loss!r}",
        "for estimator in ('mle', 'map', 'mean'):",
        "    print(estimator, risk.expected_loss(theta, n, prior, estimator, loss))",
        "print('The prior hurts in', risk.where_prior_hurts(n, prior, 'map', loss))",
    ]
