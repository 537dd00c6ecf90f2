"""Slow results, kept for one visitor and one to a function, so that memory is bounded and nothing is shared."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

T = TypeVar("T")
P = ParamSpec("P")
Results = dict[object, tuple[Any, Any]]
_borrowed: ContextVar[Results] = ContextVar("borrowed")


def results() -> Results:
    """This visitor's results. Downloads and frames are made outside any visitor's run."""
    if get_script_run_ctx(suppress_warning=True) is None:
        return _borrowed.get({})
    kept: Results = st.session_state.setdefault("memo", {})
    return kept


@contextmanager
def borrowed(kept: Results) -> Iterator[None]:
    """Outside a run, use a copy of a visitor's results."""
    token = _borrowed.set(dict(kept))
    try:
        yield
    finally:
        _borrowed.reset(token)


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """Keep the function's last result until this visitor calls it with other arguments."""

    @wraps(function)
    def recall(*args: P.args, **kwargs: P.kwargs) -> T:
        kept: dict[object, tuple[Any, T]] = results()
        if function not in kept or kept[function][0] != (args, kwargs):
            kept.pop(function, None)  # A large old result is freed before the new one is made.
            kept[function] = ((args, kwargs), function(*args, **kwargs))
        return kept[function][1]

    return recall
