"""Results kept for one visitor, one to a name, so that memory stays bounded and nothing is shared."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    def __init__(self) -> None:
        self._kept: dict[str, tuple[Hashable, Any]] = {}

    def __call__(self, name: str, inputs: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, kept until `inputs` change."""
        if name not in self._kept or self._kept[name][0] != inputs:
            self._kept.pop(name, None)  # free a large old result before making the new one
            self._kept[name] = (inputs, compute())
        result: T = self._kept[name][1]
        return result
