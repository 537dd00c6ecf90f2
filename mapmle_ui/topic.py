"""What a page tells the rest of the app about itself, in topics/<name>/topic.py."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Generic

from mapmle_ui.state import links
from mapmle_ui.state.settings import Edit, S
from mapmle_ui.text.quantities import Quantities, Quantity
from mapmle_ui.text.report import Brief


@dataclass(frozen=True)
class Topic(Generic[S]):
    """`complete` derives whatever a link's settings imply but don't state.

    `quantities` is best a generator with the slow ones last, since a lesson stops at the last one that it needs.
    """

    settings: type[S]
    quantities: Callable[[S], Quantities]
    complete: Edit[S] = lambda settings: settings
    brief: Callable[[S], Brief] | None = None  # The data and the prior, for the report.

    def open(self, params: links.Params) -> S:
        return self.complete(links.decode(self.settings, params))

    def named(self, settings: S, wanted: Collection[str] | None = None) -> dict[str, Quantity]:
        """The quantities that have a name: all of them, or at least those `wanted` that exist."""
        found: dict[str, Quantity] = {}
        for each in self.quantities(settings):
            if each.name:
                found[each.name] = each
                if wanted is not None and found.keys() >= set(wanted):
                    break
        return found


def of(page: str) -> Topic[Any]:
    topic: Topic[Any] = import_module(f"mapmle_ui.topics.{page}.topic").TOPIC
    return topic
