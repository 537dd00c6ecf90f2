"""The compare page's settings, and the prior and the ranking that they describe."""

from dataclasses import dataclass, replace
from typing import Any, Self

from mapmle_core import InputError, Unique, groups
from mapmle_core.coin import Beta
from mapmle_core.durations import NormalInverseGamma, Reference
from mapmle_core.durations.data import FAMILIES, MAX_DURATION, Family
from mapmle_core.groups import ranking
from mapmle_core.groups.data import Groups, Kind
from mapmle_core.limits import (
    MAX_EXPOSURE,
    MAX_LABEL_CHARACTERS,
    MAX_PRIOR_SHAPE,
    MIN_EXPOSURE,
    MIN_RATE,
    MIN_SHAPE,
)
from mapmle_core.rates import Gamma
from mapmle_ui.model_page.settings import DataSettings, Origin
from mapmle_ui.state import fields
from mapmle_ui.state.fields import in_prior
from mapmle_ui.state.memo import remembered
from mapmle_ui.topics.compare import link
from mapmle_ui.topics.durations.settings import FORMS as DURATION_FORMS
from mapmle_ui.topics.durations.settings import UNITS

_LEARNED = {"learned": "Learned from the groups"}
FORMS: dict[Kind, dict[str, str]] = {
    "outcomes": {"beta": "Beta(a, b)", **_LEARNED},
    "rates": {"gamma": "Gamma(shape, rate)", **_LEARNED},
    "durations": {"reference": DURATION_FORMS["reference"], "typical": DURATION_FORMS["typical"], **_LEARNED},
}
NEUTRAL: dict[Kind, dict[str, Any]] = {
    "outcomes": {"prior": "beta", "a": 1.0, "b": 1.0},
    "rates": {"prior": "gamma", "shape": 1.0, "rate": MIN_EXPOSURE},
    "durations": {"prior": "reference"},
}
_learn, _rank = remembered(groups.learn_prior), remembered(ranking.rank)


def _are_durations(settings: "CompareSettings") -> bool:
    return settings.data.kind == "durations"


@dataclass(frozen=True, kw_only=True)
class CompareSettings(DataSettings[Groups]):
    data: Groups = fields.custom(link.read("A:48/1000,B:63/1000"), Groups("outcomes"), link.read, link.write)
    unit: str = fields.choice("h", list(UNITS), when=_are_durations)
    family: Family = fields.choice("normal", FAMILIES, when=_are_durations)
    prior: str = fields.choice("beta", ("beta", "gamma", "reference", "typical", "learned"), prior=True)
    a: float = fields.number(1.0, MIN_SHAPE, MAX_PRIOR_SHAPE, **in_prior("beta"))
    b: float = fields.number(1.0, MIN_SHAPE, MAX_PRIOR_SHAPE, **in_prior("beta"))
    shape: float = fields.number(1.0, MIN_SHAPE, MAX_PRIOR_SHAPE, **in_prior("gamma"))
    rate: float = fields.number(MIN_EXPOSURE, MIN_RATE, MAX_EXPOSURE, **in_prior("gamma"))
    low: float = fields.number(1.0, 0, MAX_DURATION, **in_prior("typical"))
    high: float = fields.number(4.0, 0, MAX_DURATION, **in_prior("typical"))
    worth: float = fields.number(3.0, 2 * MIN_SHAPE, MAX_PRIOR_SHAPE, **in_prior("typical"))
    better: str = fields.choice("", ("higher", "lower"))
    view: str = fields.choice("map", ("map", "mle"))
    find: str = fields.text(MAX_LABEL_CHARACTERS)
    mass: float = fields.number(0.95, 0.01, 0.999)

    def __post_init__(self) -> None:
        # The data decide which forms a prior can have.
        if self.prior not in FORMS[self.data.kind]:
            object.__setattr__(self, "prior", NEUTRAL[self.data.kind]["prior"])

    def with_data(self, data: Groups, origin: Origin | None = None) -> Self:
        """What was believed or wanted of one kind of data says nothing about another."""
        settings = super().with_data(data, origin)
        if data.kind == self.data.kind:
            return settings
        return replace(settings, **NEUTRAL[data.kind], better="", example_prior=None)

    @property
    def lower_is_better(self) -> bool:
        return self.better == "lower" if self.better else _are_durations(self)

    @property
    def in_logs(self) -> bool:
        return _are_durations(self) and self.family == "lognormal"

    @property
    def belief(self) -> ranking.Prior:
        match self.prior:
            case "beta":
                return Beta(self.a, self.b)
            case "gamma":
                return Gamma(self.shape, self.rate)
            case "typical":
                return NormalInverseGamma.from_typical(self.low, self.high, self.worth, self.family)
            case "reference":
                return Reference()
        learned = _learn(self.known_data.members, family=self.family)
        if not isinstance(learned, Unique):
            raise InputError(f"No prior can be learned. {learned.reason}")
        return learned.value

    @property
    def ranked(self) -> ranking.Ranking:
        if self.known_data.n < 2:
            raise InputError("Type two or more groups, each on its own line, or choose an example.")
        return _rank(self.data, self.belief, self.family, self.lower_is_better)
