"""Named groups, each with data of the same kind."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from mapmle_core import checks
from mapmle_core.coin import Flips
from mapmle_core.durations import Durations
from mapmle_core.limits import MAX_GROUPS
from mapmle_core.rates import Events

Data: TypeAlias = Flips | Events | Durations
Kind: TypeAlias = Literal["outcomes", "rates", "durations"]
KINDS: dict[Kind, str] = {"outcomes": "Yes or no", "rates": "Rates", "durations": "Durations"}


@dataclass(frozen=True)
class Groups:
    """`members` are Flips, Events or Durations, as `kind` says. `pooled` are the names that were given twice."""

    kind: Kind
    names: tuple[str, ...] = ()
    members: tuple[Data, ...] = ()
    pooled: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        checks.count("The number of groups", len(self.names), high=MAX_GROUPS)

    @property
    def n(self) -> int:
        return len(self.names)
