"""The bet: what each estimate would stake on the next game at even odds, and what that costs."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import xlogy

from mapmle_core import checks
from mapmle_core._distributions import modes
from mapmle_core._distributions.beta import Beta
from mapmle_core._distributions.curve import Floats
from mapmle_core.results import Undefined, Unique
from mapmle_core.risk import exact


@dataclass(frozen=True)
class Wager:
    """A Kelly bettor's move. Stakes and wealth are shares of the bankroll; costs are at the true θ."""

    estimate: float
    stake: float  # 2q − 1. A negative stake is a bet on a loss.
    after_win: float
    after_loss: float
    growth: float  # In the long run, this stake multiplies wealth by this factor a game.
    cross_entropy: float
    squared: float


@dataclass(frozen=True, eq=False)
class Bet:
    """`costs` is the cross-entropy of each of `estimates`, from 0 to 1; `best` is its minimum, at `theta`."""

    wagers: dict[exact.Estimator, Wager | Undefined]
    theta: float
    best: float
    estimates: Floats
    costs: Floats


def bet(prior: Beta, wins: int = 2, losses: int = 0, theta: float = 0.5) -> Bet:
    """What a Kelly bettor stakes on the next game at even odds, by each estimate of the chance of a win.

    Parameters
    ----------
    wins, losses : int
        The games so far. By default Kasparov has won two of two.
    theta : float
        The true chance of a win. By default the players are even.

    Returns
    -------
    Bet
        `wagers` maps "mle", "map" and "mean" to a `Wager`, or to `Undefined` where there is no estimate.
        `best` is the least possible cross-entropy.

    Examples
    --------
    >>> wagers = bet(Beta(2, 2)).wagers
    >>> wagers["mle"].stake, wagers["mle"].cross_entropy, wagers["map"].stake
    (1.0, inf, 0.5)
    """
    wins, losses = checks.count("The number of wins", wins), checks.count("The number of losses", losses)
    theta = exact.check_theta(theta)
    wagers = {name: _wager(wins, losses, exact.imaginary(prior, name), theta) for name in exact.ESTIMATORS}
    marked = [wager.estimate for wager in wagers.values() if isinstance(wager, Wager)]
    estimates = np.union1d(np.sin(np.linspace(0, np.pi / 2, 201)) ** 2, [theta, *marked])
    costs = 0.0 - xlogy(theta, estimates) - xlogy(1 - theta, 1 - estimates)
    return Bet(wagers, theta, float(costs[estimates == theta][0]), estimates, costs)


def _wager(wins: int, losses: int, imagined: exact.Imaginary, theta: float) -> Wager | Undefined:
    estimate = modes.maximise(
        (wins + imagined.heads, losses + imagined.tails),
        if_flat="With no games and nothing from a prior, every θ ties, so there is nothing to bet on.",
        if_unbounded="The posterior grows without limit at one end, so there is no MAP to bet on.",
    )
    if not isinstance(estimate, Unique):
        return Undefined(estimate.reason)
    win, loss = estimate.value
    cost = float(0.0 - xlogy(theta, win) - xlogy(1 - theta, loss))
    return Wager(win, win - loss, 2 * win, 2 * loss, 2 * math.exp(-cost), cost, (win - theta) ** 2)
