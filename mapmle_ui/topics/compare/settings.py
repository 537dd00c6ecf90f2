"""The compare page's settings, and the prior and the ranking that they describe.

Each kind of data has its own page, which declares the priors. This page borrows them.
"""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeVar

from mapmle_core import InputError, Unique, groups
from mapmle_core.coin import Beta, Drawn
from mapmle_core.durations import Durations, KnownSigma
from mapmle_core.durations.data import MAX_DURATION, Family
from mapmle_core.groups import ranking
from mapmle_core.groups.data import Groups, Kind
from mapmle_core.limits import MAX_LABEL_CHARACTERS, MAX_RATE, MIN_EXPOSURE
from mapmle_core.rates import Gamma
from mapmle_ui.model_page.settings import DataSettings, Origin
from mapmle_ui.state import fields, links
from mapmle_ui.state.fields import in_prior, like, only
from mapmle_ui.state.memo import remembered
from mapmle_ui.state.settings import with_notice
from mapmle_ui.text import formats
from mapmle_ui.topics.coin import settings as coin
from mapmle_ui.topics.coin.settings import CoinSettings
from mapmle_ui.topics.compare import link
from mapmle_ui.topics.durations import settings as durations
from mapmle_ui.topics.durations.settings import NIG, DurationsSettings
from mapmle_ui.topics.rates import settings as rates
from mapmle_ui.topics.rates.settings import RatesSettings

OwnPage = TypeVar("OwnPage", CoinSettings, RatesSettings, DurationsSettings)
_LEARNED = {"learned": "Learned from the groups"}
FORMS: dict[Kind, dict[str, str]] = {
    "outcomes": {form: words for form, words in coin.FORMS.items() if form != "drawn"} | _LEARNED,
    "rates": rates.FORMS | _LEARNED,
    "durations": {"reference": ""} | durations.FORMS | _LEARNED,
}
NEUTRAL: dict[Kind, dict[str, Any]] = {
    "outcomes": {"prior": "beta", "a": 1.0, "b": 1.0},
    "rates": {"prior": "gamma", "shape": 1.0, "rate": MIN_EXPOSURE},
    "durations": {"prior": "reference"},
}
EXAMPLES = {
    "An A/B test": "data=A:48/1000,B:63/1000&a=1&b=1",
    "Sellers' ratings": "data=Ada:2/2,Bo:90/100,Cy:40/80,Dee:0/3,Eli:12/20,Flo:300/400&a=4&b=2",
    "Teams' task times": "data=Backend:2,3.5,1.5,4,2.5,3,5,2.5,Web:1.5,2.5,2,3,1.5,2,1,2.5,2,Mobile:1,1.5,"
    "Data:4,6,3.5,5&family=lognormal&prior=typical&low=1.2&high=5&worth=3",
    "Faults in each machine's hours": "data=Lathe:0 in 2,Press:9 in 40,Drill:14 in 25,Saw:3 in 3"
    "&shape=3&rate=6&better=lower",
}
_NUMERICAL, _MOST_NUMERICAL = ("free-sigma", "mixture"), 100  # These priors take a search for each group.
_learn, _rank = remembered(groups.learn_prior), remembered(ranking.rank)


def _are_durations(settings: "CompareSettings") -> bool:
    return settings.data.kind == "durations"


def _imaginary(kind: Kind) -> fields.When:
    return lambda settings: (settings.prior, settings.data.kind) == ("imaginary", kind)


@dataclass(frozen=True, kw_only=True)
class CompareSettings(DataSettings[Groups]):
    OF_THE_DATA = ("find", "finished_only")

    data: Groups = fields.custom(link.read("A:48/1000,B:63/1000"), Groups("outcomes"), link.read, link.write)
    unit: str = like(DurationsSettings, "unit", when=_are_durations)
    family: Family = like(DurationsSettings, "family", when=_are_durations)
    prior: str = fields.choice("beta", [form for forms in FORMS.values() for form in forms], prior=True)
    a: float = like(CoinSettings, "a", default=1.0)
    b: float = like(CoinSettings, "b", default=1.0)
    a2: float = like(CoinSettings, "a2")
    b2: float = like(CoinSettings, "b2")
    weight: float = like(CoinSettings, "weight")
    # Several pages have a `mean`, a `low` and a `high`, so the prior itself judges these.
    mean: float = like(
        DurationsSettings, "mean", when=only("prior", "mean-strength", "known-sigma", "free-sigma", NIG)
    )
    low: float = fields.number(1.0, 0, max(MAX_DURATION, MAX_RATE), **in_prior("range", "typical"))
    high: float = fields.number(4.0, 0, max(MAX_DURATION, MAX_RATE), **in_prior("range", "typical"))
    sure: float = like(CoinSettings, "sure")
    strength: float = like(CoinSettings, "strength")
    imaginary_heads: float = like(CoinSettings, "imaginary_heads", when=_imaginary("outcomes"))
    imaginary_tails: float = like(CoinSettings, "imaginary_tails", when=_imaginary("outcomes"))
    shape: float = like(RatesSettings, "shape", default=1.0)
    rate: float = like(RatesSettings, "rate", default=MIN_EXPOSURE)
    imaginary_events: float = like(RatesSettings, "imaginary_events", when=_imaginary("rates"))
    imaginary_time: float = like(RatesSettings, "imaginary_time", when=_imaginary("rates"))
    sd: float = like(DurationsSettings, "sd")
    sigma: float = like(DurationsSettings, "sigma")
    kappa: float = like(DurationsSettings, "kappa")
    alpha: float = like(DurationsSettings, "alpha")
    beta: float = like(DurationsSettings, "beta")
    worth: float = like(DurationsSettings, "worth", default=3.0)
    better: str = fields.choice("", ("higher", "lower"))
    view: str = fields.choice("map", ("map", "mle"))
    find: str = fields.text(MAX_LABEL_CHARACTERS)
    mass: float = fields.number(0.95, 0.01, 0.999)
    margin: float = fields.number(0.0, 0, MAX_DURATION, when=lambda settings: settings.margin)
    certainty: float = fields.number(0.95, 0.6, 0.999, when=lambda settings: settings.certainty != 0.95)
    finished_only: bool = fields.flag(when=lambda settings: settings.unfinished)
    own_unit: str = ""  # The visitor's unit, while a file is shown in one that suits it better.

    def __post_init__(self) -> None:
        # The data decide which forms a prior can have.
        if self.prior not in FORMS[self.data.kind]:
            object.__setattr__(self, "prior", NEUTRAL[self.data.kind]["prior"])

    def with_data(self, data: Groups, origin: Origin | None = None) -> Self:
        """What was believed or wanted of one kind of data says nothing about another."""
        settings = super().with_data(data, origin)
        if data.kind == self.data.kind:
            return settings
        defaults = {name: each.default for name, each in fields.of(type(self)).items() if each.prior}
        return replace(settings, **defaults | NEUTRAL[data.kind], better="", margin=0.0, example_prior=None)

    def is_revised_by(self, data: Groups) -> bool:
        """A revision leaves at least half of the groups as they were."""
        now = dict(zip(data.names, data.members, strict=True))
        kept = sum(
            now.get(name) == each for name, each in zip(self.data.names, self.data.members, strict=True)
        )
        return 2 * kept >= self.data.n

    def lapsed(self) -> Self:
        """Learning suits many similar groups. Two arms of a test would be pulled together by it."""
        settings = super().lapsed()
        if (example := self.example) and example.better:  # Fewer faults are better, but fewer sales are not.
            settings = replace(settings, better="")
        if self.prior != "learned" or not self.data.n:
            return settings
        words = "The last prior was learned from other groups, so these start from a prior with no opinion."
        return with_notice(replace(settings, **NEUTRAL[self.data.kind], example_prior=None), words)

    @property
    def example(self) -> Self | None:
        """The example that these groups came with, if any."""
        examples = (links.decode_query(type(self), query) for query in EXAMPLES.values())
        return next((each for each in examples if each.data == self.data), None)

    @property
    def unfinished(self) -> int:
        return sum(len(data.unfinished) for data in self.data.members if isinstance(data, Durations))

    @cached_property
    def counted_data(self) -> Groups:
        data = self.known_data
        if not (self.finished_only and self.unfinished):
            return data
        return replace(
            data, members=tuple(each.finished for each in data.members if isinstance(each, Durations))
        )

    @property
    def left_out(self) -> list[str]:
        unfinished = self.finished_only and self.unfinished
        return [f"{formats.counted(unfinished, 'unfinished task')}."] if unfinished else []

    @property
    def symbol(self) -> str:
        """The unit of durations, which ratios and other plain values lack."""
        return self.unit if self.unit in durations.UNITS else ""

    def titled(self, words: str) -> str:
        return f"{words} ({self.symbol})" if self.symbol else words

    @property
    def lower_is_better(self) -> bool:
        return self.better == "lower" if self.better else _are_durations(self)

    @property
    def in_logs(self) -> bool:
        return _are_durations(self) and self.family == "lognormal"

    def on_page(self, page: type[OwnPage], **others: Any) -> OwnPage:
        """That page's settings, with this prior. A learned prior is spelled out."""
        values = {name: getattr(self, name) for name in shared_with(page)}
        if self.prior == "learned":
            learned = self._learned
            form = {Beta: "beta", Gamma: "gamma", KnownSigma: "known-sigma"}[type(learned)]
            values |= {"prior": form, **asdict(learned)}
        return page(**values, **others)

    @property
    def belief(self) -> ranking.Prior:
        if self.prior == "learned":
            return self._learned
        if self.data.kind == "rates":
            return self.on_page(RatesSettings).belief
        if self.data.kind == "durations":
            return self.on_page(DurationsSettings).belief
        belief = self.on_page(CoinSettings).belief
        assert not isinstance(belief, Drawn)
        return belief

    @property
    def _learned(self) -> Beta | Gamma | KnownSigma:
        learned = _learn(self.counted_data.members, family=self.family)
        if not isinstance(learned, Unique):
            raise InputError(f"No prior can be learned. {learned.reason}")
        return learned.value

    @property
    def ranked(self) -> ranking.Ranking:
        if self.known_data.n < 2:
            raise InputError("Type two or more groups, each on its own line, or choose an example.")
        if self.prior in _NUMERICAL and self.data.n > _MOST_NUMERICAL:
            raise InputError(f"This prior can compare at most {_MOST_NUMERICAL} groups. Choose another.")
        return _rank(self.counted_data, self.belief, self.family, self.lower_is_better)


def shared_with(page: type) -> list[str]:
    """The settings that mean the same here as on that page: the prior's, and the scale that it is stated in."""
    theirs, ours = fields.of(page), fields.of(CompareSettings)
    return [name for name in ours if name in theirs and (ours[name].prior or name in ("unit", "family"))]
