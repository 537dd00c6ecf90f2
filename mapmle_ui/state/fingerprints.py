"""A short stand-in for a value, which differs whenever any part of the value does.

`==` won't do, since data in another order compare equal. Nor will a plain pickle, which varies with the
properties that an object has cached and with which of its parts are the same object.
"""

import dataclasses
import hashlib
import io
import pickle
import weakref
from typing import Any

_SLOW_BYTES = 10_000
_of_large: dict[int, bytes] = {}  # By id. A million durations are read once, and not at each slider's move.


def fingerprint(value: object) -> bytes:
    return hashlib.sha256(_pickled(value)).digest()


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        is_frozen = dataclasses.is_dataclass(type(value)) and value.__dataclass_params__.frozen
        return (type(value), (_of_fields(value),)) if is_frozen else NotImplemented


def _of_fields(value: Any) -> bytes:
    if id(value) in _of_large:
        return _of_large[id(value)]
    content = _pickled([getattr(value, each.name) for each in dataclasses.fields(value)])
    digest = hashlib.sha256(content).digest()
    if len(content) > _SLOW_BYTES:
        _of_large[id(value)] = digest
        weakref.finalize(value, _of_large.pop, id(value), None)
    return digest


def _pickled(value: object) -> bytes:
    content = io.BytesIO()
    pickler = _Pickler(content, pickle.HIGHEST_PROTOCOL)
    pickler.fast = True  # A repeated object is then written out again, and not referred to.
    pickler.dump(value)
    return content.getvalue()
