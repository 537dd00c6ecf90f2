"""Probability from its definitions, in exact fractions, after Peter Norvig's probability notebook.

A space gives each outcome its probability, an event is a set of outcomes, and a random variable is a
function of the outcome.

>>> three = tosses(3)
>>> probability(such_that(lambda outcome: heads(outcome) == 2, three), three)
Fraction(3, 8)
"""

import itertools
import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias, TypeVar

from mapmle_core import checks, hypotheses
from mapmle_core.results import InputError, Undefined

__all__ = ["bayes", "conditional", "die", "distribution", "joint", "probability", "such_that", "tosses"]

MAX_TOSSES = 10  # A sample space lists all 2ⁿ outcomes.
MAX_SIDES = 100
MAX_COINS = 20
MAX_OBSERVED = 100

Outcome = TypeVar("Outcome", bound=Hashable)
Space: TypeAlias = Mapping[Outcome, Fraction]
Variable: TypeAlias = Callable[[Outcome], int]
Exact: TypeAlias = Fraction | float | str  # 0.1 and "1/10" both mean one tenth.

_IMPOSSIBLE = "The condition has probability 0, and conditioning on it would mean dividing by 0."
_NO_COIN = Undefined("None of the coins thought possible could have given these flips.")
_FRACTION = re.compile(r"\d{1,15}(/0{0,14}[1-9]\d{0,14})?|\d{0,15}\.\d{1,15}")


def tosses(n: int, theta: Exact = Fraction(1, 2)) -> dict[str, Fraction]:
    """The sample space of several flips of one coin.

    Parameters
    ----------
    n : int
        Up to 10.
    theta : Fraction, float or str
        The chance of heads.

    Returns
    -------
    dict
        The probability of each sequence.

    Examples
    --------
    >>> tosses(2, theta="1/3")["HT"]
    Fraction(2, 9)
    """
    n, chance = checks.count("The number of flips", n, 1, MAX_TOSSES), _chance(theta)
    sequences = map("".join, itertools.product("HT", repeat=n))
    return {each: chance ** heads(each) * (1 - chance) ** each.count("T") for each in sequences}


def die(sides: int = 6) -> dict[int, Fraction]:
    """The sample space of one roll of a fair die.

    Parameters
    ----------
    sides : int
        Up to 100.

    Returns
    -------
    dict
        The probability of each face.

    Examples
    --------
    >>> die()[6]
    Fraction(1, 6)
    """
    sides = checks.count("The number of sides", sides, 2, MAX_SIDES)
    return dict.fromkeys(range(1, sides + 1), Fraction(1, sides))


def such_that(holds: Callable[[Outcome], object], space: Space[Outcome]) -> frozenset[Outcome]:
    """The event that something is true of the outcome.

    Parameters
    ----------
    holds : callable
        It takes an outcome, and says whether that belongs to the event.

    Examples
    --------
    >>> sorted(such_that(lambda face: face > 4, die()))
    [5, 6]
    """
    return frozenset(outcome for outcome in space if holds(outcome))


def probability(event: Iterable[Outcome], space: Space[Outcome]) -> Fraction:
    """The sum of the probabilities of an event's outcomes.

    Examples
    --------
    >>> probability({5, 6}, die())
    Fraction(1, 3)
    """
    return sum((space[outcome] for outcome in _event(event, space)), Fraction(0))


def conditional(
    event: Iterable[Outcome], given: Iterable[Outcome], space: Space[Outcome]
) -> Fraction | Undefined:
    """P(event | given) = P(event and given) / P(given).

    Returns
    -------
    Fraction or Undefined
        `Undefined` if `given` has probability 0.

    Examples
    --------
    >>> conditional({6}, given={2, 4, 6}, space=die())
    Fraction(1, 3)
    """
    event, given = _event(event, space), _event(given, space)
    total = probability(given, space)
    return probability(event & given, space) / total if total else Undefined(_IMPOSSIBLE)


def conditioned(given: Iterable[Outcome], space: Space[Outcome]) -> dict[Outcome, Fraction] | Undefined:
    """The space once `given` is known: other outcomes drop to 0, and the rest are scaled to sum to 1."""
    given = _event(given, space)
    total = probability(given, space)
    if not total:
        return Undefined(_IMPOSSIBLE)
    return {outcome: chance / total if outcome in given else Fraction(0) for outcome, chance in space.items()}


def independent(first: Iterable[Outcome], second: Iterable[Outcome], space: Space[Outcome]) -> bool:
    first, second = _event(first, space), _event(second, space)
    return probability(first & second, space) == probability(first, space) * probability(second, space)


def events_of(variable: Variable[Outcome], space: Space[Outcome]) -> dict[int, frozenset[Outcome]]:
    """For each value, in rising order, the event that the variable takes it."""
    values = {outcome: variable(outcome) for outcome in space}
    return {
        value: frozenset(outcome for outcome in space if values[outcome] == value)
        for value in sorted(set(values.values()))
    }


def distribution(variable: Variable[Outcome], space: Space[Outcome]) -> dict[int, Fraction]:
    """The distribution of a random variable.

    Parameters
    ----------
    variable : callable
        It takes an outcome, and gives a whole number.

    Returns
    -------
    dict
        The probability of each value, from the lowest value up.

    Examples
    --------
    >>> distribution(lambda flips: flips.count("H"), tosses(2))
    {0: Fraction(1, 4), 1: Fraction(1, 2), 2: Fraction(1, 4)}
    """
    return {value: probability(event, space) for value, event in events_of(variable, space).items()}


def expectation(variable: Variable[Outcome], space: Space[Outcome]) -> Fraction:
    return sum((variable(outcome) * chance for outcome, chance in space.items()), Fraction(0))


@dataclass(frozen=True)
class Joint:
    """Two variables' table, `cells[row value, column value]`, and its margins: the marginal distributions."""

    cells: dict[tuple[int, int], Fraction]
    rows: dict[int, Fraction]
    columns: dict[int, Fraction]

    def given_row(self, row: int) -> dict[int, Fraction] | Undefined:
        """The distribution of the column variable, given this value of the row variable."""
        if not self.rows.get(row):
            return Undefined(_IMPOSSIBLE)
        return {column: self.cells[row, column] / self.rows[row] for column in self.columns}

    @property
    def independent(self) -> bool:
        return all(
            cell == self.rows[row] * self.columns[column] for (row, column), cell in self.cells.items()
        )


def joint(first: Variable[Outcome], second: Variable[Outcome], space: Space[Outcome]) -> Joint:
    """The joint distribution of two random variables.

    Parameters
    ----------
    first, second : callable
        Each takes an outcome, and gives a whole number.

    Returns
    -------
    Joint
        `cells[first's value, second's value]`, and the marginals `rows` and `columns`.

    Examples
    --------
    >>> joint(lambda face: face % 2, lambda face: face // 4, die()).cells[0, 1]
    Fraction(1, 3)
    """
    rows, columns = events_of(first, space), events_of(second, space)
    cells = {
        (row, column): probability(rows[row] & columns[column], space) for row in rows for column in columns
    }
    return Joint(cells, distribution(first, space), distribution(second, space))


@dataclass(frozen=True)
class Bayes:
    """Bayes' theorem as a table with an entry per coin: posterior = prior × likelihood / evidence.

    `mle` and `map` list the chance of heads of every coin that ties for the best.
    """

    coins: tuple[Fraction, ...]
    prior: tuple[Fraction, ...]
    likelihood: tuple[Fraction, ...]
    product: tuple[Fraction, ...]
    evidence: Fraction
    posterior: tuple[Fraction, ...] | Undefined
    mle: tuple[Fraction, ...] | Undefined
    map: tuple[Fraction, ...] | Undefined
    next_heads: Fraction | Undefined


def bayes(coins: Sequence[Exact], observed: str, prior: Sequence[Exact] | None = None) -> Bayes:
    """Which of several coins made these flips? The likelihood is that of the sequence in its order.

    Parameters
    ----------
    coins : sequence of Fraction, float or str
        Each coin's chance of heads.
    observed : str
        The flips, such as "HHT".
    prior : sequence of Fraction, float or str, optional
        A weight for each coin, equal by default. The weights are scaled to sum to 1.

    Returns
    -------
    Bayes
        The `prior`, `likelihood` and `posterior` of each coin, the `evidence`, `next_heads`, `mle` and `map`.

    Examples
    --------
    >>> [str(chance) for chance in bayes(["1/4", "1/2", "3/4"], "HHT").posterior]
    ['3/20', '2/5', '9/20']
    """
    checks.count("The number of coins", len(coins), 1, MAX_COINS)
    thetas = tuple(_chance(coin) for coin in coins)
    if len(set(thetas)) < len(thetas):
        raise InputError("Each coin must have a different chance of heads.")
    if not isinstance(observed, str) or set(observed) - set("HT"):
        raise InputError(f"The flips must be the letters H and T, not {checks.quoted(observed)}.")
    checks.count("The number of flips", len(observed), high=MAX_OBSERVED)
    weights = [_exact("A prior weight", weight) for weight in ([1] * len(coins) if prior is None else prior)]
    if len(weights) != len(coins):
        raise InputError(f"There are {len(coins)} coins but {len(weights)} prior weights.")
    if not any(weights):
        raise InputError("At least one coin needs a prior weight above 0.")

    likelihood = hypotheses.coin_likelihoods(thetas, heads(observed), observed.count("T"))
    fit = hypotheses.fit([f"coin {row}" for row in range(len(thetas))], weights, likelihood)
    table = fit.exact
    mle = tuple(thetas[row] for row in fit.mle_rows) or _NO_COIN
    map_estimate = tuple(thetas[row] for row in fit.map_rows) or _NO_COIN
    columns = (thetas, table.prior, likelihood, table.product, table.evidence)
    if isinstance(table.posterior, Undefined):
        return Bayes(*columns, _NO_COIN, mle, map_estimate, _NO_COIN)
    terms = (theta * share for theta, share in zip(thetas, table.posterior, strict=True))
    return Bayes(*columns, table.posterior, mle, map_estimate, sum(terms, Fraction(0)))


def heads(outcome: str) -> int:
    return outcome.count("H")


def first_is_heads(outcome: str) -> int:
    return int(outcome.startswith("H"))


def last_is_heads(outcome: str) -> int:
    return int(outcome.endswith("H"))


def longest_run(outcome: str) -> int:
    return max(len(list(run)) for _, run in itertools.groupby(outcome))


def face(outcome: int) -> int:
    return outcome


def is_even(outcome: int) -> int:
    return int(outcome % 2 == 0)


def _event(outcomes: Iterable[Outcome], space: Space[Outcome]) -> frozenset[Outcome]:
    event = frozenset(outcomes)
    if unknown := event - space.keys():
        raise InputError(f"{checks.quoted(min(map(str, unknown)))} is not an outcome of this sample space.")
    return event


def _chance(value: Exact) -> Fraction:
    chance = _exact("A chance of heads", value)
    if chance > 1:
        raise InputError(f"A chance of heads must be at most 1, not {checks.quoted(value)}.")
    return chance


def _exact(name: str, value: Exact) -> Fraction:
    if isinstance(value, str):
        if not _FRACTION.fullmatch(value.strip()):
            raise InputError(f"{name} must be written like 3/4 or 0.75, not {checks.quoted(value)}.")
        return Fraction(value)
    number = checks.number(name, value, 0)
    return value if isinstance(value, Fraction) else Fraction(repr(number))
