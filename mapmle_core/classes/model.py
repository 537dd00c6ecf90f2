"""Class probabilities with a Dirichlet prior."""

import math
from dataclasses import dataclass
from functools import cached_property

from mapmle_core import _notebook, checks
from mapmle_core._distributions import density, modes, training
from mapmle_core._distributions.beta import Beta
from mapmle_core._distributions.curve import Window
from mapmle_core._distributions.view import ParameterView
from mapmle_core._parsing.series import Values
from mapmle_core.classes import text
from mapmle_core.classes.data import Counts
from mapmle_core.limits import MAX_CLASSES, MAX_SHAPE, MIN_SHAPE
from mapmle_core.results import InputError, Interval, IntervalKind, Maximum, Undefined, Unique, part_of

Shares = tuple[float, ...]


@dataclass(frozen=True)
class Dirichlet:
    """The density ∝ ∏ θⱼ^(αⱼ−1): as if αⱼ − 1 examples of each class had been seen.

    Parameters
    ----------
    alpha : tuple of float
        A value above 0 for each of at least two classes.

    Examples
    --------
    >>> Dirichlet((2, 1, 1)).mean
    (0.5, 0.25, 0.25)
    """

    alpha: tuple[float, ...]

    def __post_init__(self) -> None:
        alpha = tuple(checks.number("α", value, MIN_SHAPE, MAX_SHAPE) for value in self.alpha)
        checks.count("The number of α values", len(alpha), 2, MAX_CLASSES)
        checks.number("The sum of α", math.fsum(alpha), high=MAX_SHAPE)
        object.__setattr__(self, "alpha", alpha)

    @property
    def powers(self) -> tuple[float, ...]:
        return tuple(value - 1 for value in self.alpha)

    @cached_property
    def mean(self) -> Shares:
        total = math.fsum(self.alpha)
        return tuple(value / total for value in self.alpha)

    def imaginary(self, index: int) -> tuple[float, float]:
        """The imaginary examples, α − 1, of one class and of all the others together."""
        imagined = [modes.as_typed(value) - 1 for value in self.alpha]
        return float(imagined[index]), float(sum(imagined) - imagined[index])

    def marginal(self, index: int) -> Beta:
        """One class's probability alone. With three or more classes its peak is not the joint mode."""
        return Beta(self.alpha[index], math.fsum(self.alpha[:index] + self.alpha[index + 1 :]))

    def profile(self, index: int) -> Beta | None:
        """The density along one class's probability, at the best other shares. It peaks at the joint mode.

        If another class has α below 1, those shares can make it infinite.
        """
        others = self.alpha[:index] + self.alpha[index + 1 :]
        return Beta(self.alpha[index], math.fsum(others) - len(others) + 1) if min(others) >= 1 else None


@dataclass(frozen=True)
class Fit:
    """What the counts and the prior say about each class's probability. `fit` makes one.

    Attributes
    ----------
    data : Counts
    prior, posterior : Dirichlet
    mle, map : Unique, NotUnique or Unbounded
        A value has an entry for each class, in the order of `data.labels`.

    Examples
    --------
    >>> fit(Counts(("cat", "dog"), (2, 0)), Dirichlet((1, 1))).mean
    (0.75, 0.25)
    """

    data: Counts
    prior: Dirichlet
    posterior: Dirichlet
    mle: Maximum[Shares]
    map: Maximum[Shares]

    @property
    def mean(self) -> Shares:
        """The posterior mean, which is also the chance of each class being the next label."""
        return self.posterior.mean

    def credible(self, mass: float = 0.95, kind: IntervalKind = "hdi") -> tuple[Interval, ...]:
        """A credible interval for each class's probability, from its marginal Beta.

        Parameters
        ----------
        mass : float
            The posterior probability that each interval holds.
        kind : "hdi" or "equal-tailed"

        Returns
        -------
        tuple
            For each class, a tuple of (low, high) pieces.

        Examples
        --------
        >>> cat, dog = fit(Counts(("cat", "dog"), (2, 0)), Dirichlet((1, 1))).credible()
        >>> [round(end, 3) for end in dog[0]]
        [0.0, 0.632]
        """
        marginals = [self.posterior.marginal(index) for index in range(len(self.mean))]
        intervals = {marginal: density.credible(marginal, mass, kind) for marginal in set(marginals)}
        return tuple(intervals[marginal] for marginal in marginals)

    @property
    def powers(self) -> tuple[float, ...]:
        """The exponent of each θⱼ in the posterior."""
        return modes.exponents(self.data.counts, self.prior.alpha)

    def _repr_html_(self) -> str:
        views = ((label, self.view(index)) for index, label in enumerate(self.data.labels))
        return _notebook.estimates(
            f"Each class's share, from {self.data.n:,} labels.", views, len(self.data.labels)
        )

    def view(self, index: int) -> ParameterView:
        """One class's probability. With three or more classes its MAP is part of the joint one."""
        index = checks.count("The class's index", index, high=len(self.mean) - 1)
        one_of_many = len(self.mean) > 2
        profile = self.posterior.profile(index) if one_of_many and isinstance(self.map, Unique) else None
        prior_profile = self.prior.profile(index) if profile else None
        return ParameterView(
            symbol="θ",
            has_data=self.data.n > 0,
            mle=one_class(self.mle, index),
            map=one_class(self.map, index),
            data_share=self.data_share,
            prior=self.prior.marginal(index),
            likelihood=self.likelihood(index),
            posterior=self.posterior.marginal(index),
            likelihood_kind="profile, scaled" if one_of_many else "scaled",
            posterior_kind="profile, scaled" if profile else "",
            profile=profile,
            prior_profile=prior_profile,
        )

    def losses(self, index: int, window: Window) -> training.Losses:
        """Along one class's θ, the others keeping their proportions: the minima are at its MLE and joint MAP."""
        view, count = self.view(index), self.data.counts[index]
        cross_entropy = training.counted_loss(count, self.data.n - count)
        penalty = training.counted_loss(*self.prior.imaginary(index))
        return training.losses(view, window, cross_entropy, penalty)

    def likelihood(self, index: int) -> Beta:
        """One class's profile likelihood θ^nⱼ (1−θ)^(n−nⱼ), scaled to area 1."""
        return Beta(self.data.counts[index] + 1, self.data.n - self.data.counts[index] + 1)

    @property
    def data_share(self) -> float | Undefined:
        return modes.data_share(self.data.n, self.prior.alpha)


def fit(data: Counts | Values, prior: Dirichlet) -> Fit:
    """Estimate the probabilities of K classes, whose likelihood is ∏ θⱼ^nⱼ. An unseen class counts towards K.

    Parameters
    ----------
    data : Counts, or anything that `parse` takes
    prior : Dirichlet
        With one α for each class.

    Returns
    -------
    Fit
        MLE = nⱼ / n, which is `NotUnique` with no observations. MAP = (nⱼ + αⱼ − 1) / (n + Σα − K), which
        is `Unbounded` if an unseen class has α below 1.

    Examples
    --------
    >>> fit(Counts(("cat", "dog", "bird"), (5, 2, 0)), Dirichlet((2, 2, 2))).map
    Unique(value=(0.6, 0.3, 0.1))
    """
    if not isinstance(prior, Dirichlet):
        raise InputError("The prior of classes must be a Dirichlet.")
    if not isinstance(data, Counts):
        data = text.parse(data)
    if len(data.counts) < 2:
        raise InputError("Name at least two classes. One that was never seen has the count 0.")
    if len(prior.alpha) != len(data.counts):
        raise InputError(f"There are {len(data.counts)} classes but {len(prior.alpha)} values of α.")
    powers = modes.exponents(data.counts, prior.alpha)
    spiking = [checks.quoted(label) for label, power in zip(data.labels, powers, strict=True) if power < 0]
    if len(spiking) > 3:
        spiking[3:] = [f"one of {len(spiking) - 3} more"]
    mle = modes.maximise(
        data.counts,
        if_flat="With no observations the likelihood is flat, so all probabilities tie.",
        if_unbounded="",
    )
    map_estimate = modes.maximise(
        powers,
        if_flat="The posterior is flat: every set of probabilities is as good as any other.",
        if_unbounded=f"An unseen class with α below 1 makes the density climb without limit as the probability "
        f"of {' or '.join(spiking)} nears 0, so no point is the highest.",
    )
    posterior = Dirichlet(tuple(alpha + count for alpha, count in zip(prior.alpha, data.counts, strict=True)))
    return Fit(data, prior, posterior, mle, map_estimate)


def one_class(maximum: Maximum[Shares], index: int) -> Maximum[float]:
    """One class's part of a joint maximum."""
    return part_of(maximum, lambda shares: shares[index])
