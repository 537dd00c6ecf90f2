"""The risk page's results as a table and as Python."""

from collections.abc import Iterator
from dataclasses import replace

from mapmle_core import NotUnique, Undefined, risk
from mapmle_core.results import Interval
from mapmle_core.risk.outcomes import log_chance_mle_is_certain
from mapmle_ui.text import formats
from mapmle_ui.text.quantities import Quantity, for_lessons, of_interval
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
_NAMED = {
    ("map", "estimate"): "map",
    ("mle", "cross_entropy"): "mle_cost",
    ("map", "cross_entropy"): "map_cost",
}


def quantities(settings: RiskSettings) -> Iterator[Quantity]:
    """The tables hold the numbers of the bet in its view, and those of n flips in the others."""
    yield Quantity("True θ", settings.theta)
    yield Quantity("Prior a", settings.a)
    yield Quantity("Prior b", settings.b)
    best = risk.exact.best_possible(settings.theta, "cross-entropy")
    yield Quantity("Best possible cross-entropy", best, "best_cost")
    in_view, other = (_bet, _averages) if settings.view == "bet" else (_averages, _bet)
    yield from in_view(settings)
    yield from (replace(each, only_for="lessons") for each in other(settings))


def _bet(settings: RiskSettings) -> Iterator[Quantity]:
    for estimator, wager in risk.bet(settings.prior, theta=settings.theta).wagers.items():
        if isinstance(wager, Undefined):
            yield Quantity(NAMES[estimator], wager)
        for part, words in _OF_A_WAGER.items():
            label, name = f"{NAMES[estimator]}, {words}", _NAMED.get((estimator, part), "")
            if isinstance(wager, Undefined):
                yield for_lessons(name, label, wager)
            else:
                yield Quantity(label, getattr(wager, part), name)


def _averages(settings: RiskSettings) -> Iterator[Quantity]:
    theta, n, prior = settings.theta, settings.n, settings.prior
    yield Quantity("Flips", n)
    for estimator, each in spread.distributions(settings).items():
        for loss in risk.exact.LOSSES:
            expected = risk.expected_loss(theta, n, prior, estimator, loss)
            name = f"{estimator}_risk" if loss == settings.loss else ""
            yield Quantity(f"{NAMES[estimator]}, {loss} risk", expected, name)
        for part in ("bias", "variance"):
            yield Quantity(f"{NAMES[estimator]}, {part}", getattr(each, part, each))
    yield Quantity("Log of the chance that the MLE says 0 or 1", log_chance_mle_is_certain(theta, n))
    hurts = risk.where_prior_hurts(n, prior, "map", settings.loss)
    label = f"θ where the MAP's {settings.loss} risk is above the MLE's"
    yield from of_interval(label, hurts) if hurts else [Quantity(label, "Nowhere.")]
    yield for_lessons("wins_from", "Lowest θ at which the MAP wins", _end_of_wins(hurts, 0))
    yield for_lessons("wins_to", "Highest θ at which the MAP wins", _end_of_wins(hurts, 1))


def _end_of_wins(hurts: Interval | Undefined, side: int) -> float | NotUnique | Undefined:
    """The MAP wins in the gaps between the pieces where it hurts."""
    if isinstance(hurts, Undefined):
        return hurts
    edges = [0.0, *(end for piece in hurts for end in piece), 1.0]
    ends = [gap[side] for gap in zip(edges[::2], edges[1::2], strict=True) if gap[0] < gap[1]]
    if not ends:
        return Undefined("The MAP wins at no θ.")
    return ends[0] if len(ends) == 1 else NotUnique("The MAP wins in several ranges of θ.", tuple(ends))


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
