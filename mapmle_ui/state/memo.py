"""Slow results, kept for one visitor and one to a function, so that memory is bounded and nothing is shared."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

T = TypeVar("T")
P = ParamSpec("P")


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """Keep the function's last result until this visitor calls it with other arguments."""

    @wraps(function)
    def recall(*args: P.args, **kwargs: P.kwargs) -> T:
        # A download is built outside any visitor's run.
        in_a_run = get_script_run_ctx(suppress_warning=True) is not None
        kept: dict[object, tuple[Any, T]] = st.session_state.setdefault("memo", {}) if in_a_run else {}
        if function not in kept or kept[function][0] != (args, kwargs):
            kept.pop(function, None)  # A large old result is freed before the new one is made.
            kept[function] = ((args, kwargs), function(*args, **kwargs))
        return kept[function][1]

    return recall
