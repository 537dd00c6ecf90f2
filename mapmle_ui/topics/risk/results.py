"""The risk page's results as a table and as Python."""

from mapmle_core import Undefined, risk
from mapmle_core.risk.outcomes import log_chance_mle_is_certain
from mapmle_ui.state.page import State
from mapmle_ui.text import formats
from mapmle_ui.topics.risk import averages, settings, spread
from mapmle_ui.topics.risk.settings import NAMES
from mapmle_ui.widgets import exports

_OF_A_WAGER = {
    "estimate": "estimate",
    "stake": "share staked on a win",
    "after_win": "wealth after a win",
    "after_loss": "wealth after a loss",
    "growth": "long-run growth factor per game",
    "cross_entropy": "cross-entropy",
    "squared": "squared error",
}


def table(state: State) -> exports.Results:
    """The numbers of the bet in its view, and those of n flips in the others."""
    setting = {"True θ": state["theta"], "Prior a": state["a"], "Prior b": state["b"]}
    return setting | (_bet(state) if state["view"] == "bet" else _averages(state))


def _bet(state: State) -> dict[str, exports.Value]:
    bet = risk.bet(settings.prior(state), theta=state["theta"])
    rows: dict[str, exports.Value] = {"Best possible cross-entropy": bet.best}
    for name, wager in bet.wagers.items():
        if isinstance(wager, Undefined):
            rows[NAMES[name]] = exports.value(wager)
        else:
            rows |= {f"{NAMES[name]}, {words}": getattr(wager, part) for part, words in _OF_A_WAGER.items()}
    return rows


def _averages(state: State) -> dict[str, exports.Value]:
    theta, n, prior = state["theta"], state["n"], settings.prior(state)
    rows: dict[str, exports.Value] = {"Flips": n}
    for loss in risk.exact.LOSSES:
        risks = averages.at_setting(state, loss)
        rows |= {f"{NAMES[name]}, {loss} risk": exports.value(value) for name, value in risks.items()}
    rows["Best possible cross-entropy"] = risk.exact.best_possible(theta, "cross-entropy")
    for name, each in spread.distributions(state).items():
        for part in ("bias", "variance"):
            rows[f"{NAMES[name]}, {part}"] = exports.value(getattr(each, part, each))
    rows["Log of the chance that the MLE says 0 or 1"] = log_chance_mle_is_certain(theta, n)
    hurts = risk.where_prior_hurts(n, prior, "map", state["loss"])
    label = f"θ where the MAP's {state['loss']} risk is above the MLE's"
    return rows | (exports.interval_rows(label, hurts) or {label: "Nowhere."})


def snippet(state: State) -> list[str]:
    a, b, theta = (formats.exact(state[key]) for key in ("a", "b", "theta"))
    start = ["from mapmle_core import coin, risk", "", f"prior = coin.Beta({a}, {b})"]
    if state["view"] == "bet":
        return [
            *start,
            f"for estimator, wager in risk.bet(prior, wins=2, losses=0, theta={theta}).wagers.items():",
            "    print(estimator, wager)",
        ]
    return [
        *start,
        f"theta, n, loss = {theta}, {state['n']}, {state['loss']!r}",
        "for estimator in ('mle', 'map', 'mean'):",
        "    print(estimator, risk.expected_loss(theta, n, prior, estimator, loss))",
        "print('The prior hurts in', risk.where_prior_hurts(n, prior, 'map', loss))",
    ]
