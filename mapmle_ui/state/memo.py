"""Slow results, computed once for all who ask for the same thing, even while the first is still at work.

A result is found only by the fingerprint of everything that went into it, so nobody gets one made from data
that they don't have. Visitors share the very same object: never change it.
"""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from threading import Lock
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar, cast
from uuid import uuid4
from weakref import WeakValueDictionary

import numpy as np
import streamlit as st
from cachetools import TTLCache
from streamlit.runtime.scriptrunner import get_script_run_ctx

from mapmle_ui.state.fingerprints import fingerprint

T = TypeVar("T")
P = ParamSpec("P")
CACHE_BYTES = 32 * 2**20
LARGE_BYTES = CACHE_BYTES // 8
KEPT_SECONDS = 600


@dataclass
class Result:
    """Whoever holds the lock computes `value`. `size` is 0 until that is done."""

    lock: Lock = field(default_factory=Lock)
    value: object = None
    size: int = 0


Results = dict[str, Result]

# A result lasts while someone waits for it, or while it is recent, or, if large, while a visitor holds it.
_alive: WeakValueDictionary[bytes, Result] = WeakValueDictionary()
_recent: TTLCache[bytes, Result] = TTLCache(CACHE_BYTES, KEPT_SECONDS, getsizeof=lambda result: result.size)
_lock = Lock()
_borrowed: ContextVar[Results] = ContextVar("borrowed")


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """For a function of its arguments alone. They must be values that pickle, and so no closures."""
    name = uuid4().hex

    @wraps(function)
    def recall(*args: P.args, **kwargs: P.kwargs) -> T:
        return once(name, (args, kwargs), lambda: function(*args, **kwargs))

    return recall


def once(name: str, inputs: object, compute: Callable[[], T]) -> T:
    """What `compute` gives, which `name` and `inputs` must decide. If it raises, the next in line tries again."""
    key, own = fingerprint((name, inputs)), results()
    with _lock:
        result = _alive.setdefault(key, Result())
    own.pop(name, None)  # A large old result is freed before the new one is made.
    with result.lock:
        if not result.size:
            result.value = compute()
            result.size = _bytes_in(result)
    if result.size > LARGE_BYTES:  # One visitor's file must not push out the results of a whole class.
        own[name] = result
    else:
        with _lock:
            _recent[key] = result
    return cast(T, result.value)


def results() -> Results:
    """This visitor's last large result of each name. Frames are made outside any visitor's run."""
    if get_script_run_ctx(suppress_warning=True) is None:
        return _borrowed.get({})
    kept: Results = st.session_state.setdefault("memo", {})
    return kept


@contextmanager
def borrowed(kept: Results) -> Iterator[None]:
    """Outside a run, hold a copy of a visitor's large results."""
    token = _borrowed.set(dict(kept))
    try:
        yield
    finally:
        _borrowed.reset(token)


def _bytes_in(value: object) -> int:
    """The memory that `value` keeps in use, counted until it is known to be large."""
    size, seen, level = 0, set[int](), [value]
    while level and size <= LARGE_BYTES:
        fresh = {id(each): each for each in level if id(each) not in seen}
        seen.update(fresh)
        size += sum(map(sys.getsizeof, fresh.values()))
        level = [part for each in fresh.values() for part in _parts(each)] if size <= LARGE_BYTES else []
    return size


def _parts(value: object) -> list[Any]:
    if isinstance(value, np.ndarray):
        return [value.base]
    if isinstance(value, FunctionType):
        return [value.__closure__, value.__defaults__]
    # Classes and modules stay in memory anyway.
    return [] if isinstance(value, type | ModuleType) else gc.get_referents(value)
