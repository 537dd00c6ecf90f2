"""Frames ahead: the scene at other positions of a slider, sent before the thumb gets there.

Each slider on screen has a track, which static/frames.js asks for frames by its secret token. They travel over
plain HTTP and are drawn in one thread of their own, so they cause no rerun and hold none up. A point of a
drawn prior can go anywhere, so its frames are asked for one at a time, as it moves.
"""

import asyncio
import gzip
import hashlib
import json
import math
import pickle
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic
from weakref import WeakValueDictionary

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response

from mapmle_core import InputError
from mapmle_ui.charts import chart as charts
from mapmle_ui.charts.scene import Scene, finished
from mapmle_ui.state import memo
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import Edit, S

CACHE_BYTES = 12 * 2**20
MOST_POSITIONS = 16  # One request can ask for so many.
_POINTS = "points"
_REPLY_SECONDS = 0.25  # A reply leaves after this long, with the frames that are ready.
_QUIET_SECONDS = 0.03
_TRACK_SECONDS = 6  # One track gets this much of the processor, so a slow fit has fewer frames.


@dataclass
class Track(Generic[S]):
    """The scenes along one slider. `settings` have it at position 0, so its own moves leave the track as it is."""

    name: str
    edit_at: Callable[[Any], Edit[S]]
    text: Callable[[S], str]
    draw: Callable[[S], Scene]
    settings: S
    remembered: memo.Results
    token: str = field(default_factory=secrets.token_urlsafe)
    seconds: float = 0

    @cached_property
    def fingerprint(self) -> bytes:
        """Visitors share frames only if all their settings, data included, are the same to the byte."""
        return hashlib.sha256(pickle.dumps((self.name, self.settings))).digest()

    def frame(self, position: float | str) -> bytes:
        settings = self.settings
        with suppress(InputError):  # The page says why, once the point is let go.
            settings = self.edit_at(position)(settings)
        scene = finished(self.draw, settings)
        figure = charts.to_json(
            charts.figure(scene.chart, settings.present), charts.suits_floats(scene.chart)
        )
        parts = {
            "figure": figure,
            "strip": scene.chart.strip,
            "readout": scene.readout,
            "alt": scene.chart.alt,
        }
        return json.dumps({"position": position, "value": self.text(settings), **parts}).encode()


class Cache:
    """Frames up to a total size. The one that has gone longest without use makes room."""

    def __init__(self, most_bytes: int) -> None:
        self.room = most_bytes
        self._frames: OrderedDict[object, bytes] = OrderedDict()

    def get(self, key: object) -> bytes | None:
        if key in self._frames:
            self._frames.move_to_end(key)
        return self._frames.get(key)

    def add(self, key: object, frame: bytes) -> None:
        self._frames[key] = frame
        self.room -= len(frame)
        while self.room < 0:
            self.room += len(self._frames.popitem(last=False)[1])


# Only its visitor's session keeps a track alive, so a token dies when the settings change or the visit ends.
_tracks: WeakValueDictionary[str, Track[Any]] = WeakValueDictionary()
_cache = Cache(CACHE_BYTES)
_worker = ThreadPoolExecutor(1, "frames")
_last_run = 0.0


def offer(page: Page[S], draw: Callable[[S], Scene]) -> list[dict[str, Any]]:
    """Make a track for each of the page's sliders, and tell the browser what it needs to ask for them."""
    tracks: dict[str, Track[S]] = st.session_state.setdefault("tracks", {})
    earlier = tracks.copy()
    tracks.clear()
    for key, slider in page.sliders.items():
        settings = slider.edit_at(0)(page.settings)
        track = earlier.get(key)
        if track is None or not _are_same(track.settings, settings):
            track = Track(key, slider.edit_at, slider.text, draw, settings, memo.results())
        tracks[key] = _tracks[track.token] = track
    return [
        {
            "key": key,
            "token": tracks[key].token,
            "name": slider.name,
            "label": slider.label,
            "span": slider.span,
            "position": slider.position,
            "value": slider.text(page.settings),
            "prior": slider.is_prior,
        }
        for key, slider in page.sliders.items()
    ]


def offer_points(page: Page[S], draw: Callable[[S], Scene], on_drag: Callable[[S, str], S]) -> str:
    """The token of a track whose positions are what static/points.js reports of a dragged point."""

    def edit_at(report: str) -> Edit[S]:
        return lambda settings: on_drag(settings, report)

    track = Track(_POINTS, edit_at, lambda _: "", draw, page.settings, memo.results())
    st.session_state["tracks"][_POINTS] = _tracks[track.token] = track
    return track.token


async def respond(request: Request) -> Response:
    """The frames at the positions in `?at=`, as far as there is time for them."""
    track, at = _tracks.get(request.path_params["token"]), request.query_params.get("at", "")
    if track is None:
        return Response(status_code=404)
    try:
        numbers = [float(text) for text in at.split(",")]
    except ValueError:
        numbers = []
    if not (0 < len(numbers) <= MOST_POSITIONS and all(map(math.isfinite, numbers))):
        return Response(f"Give 1 to {MOST_POSITIONS} numbers as “at”.", status_code=400)
    positions: Sequence[float | str] = [",".join(map(repr, numbers))] if track.name == _POINTS else numbers
    body = await asyncio.wrap_future(
        _worker.submit(reply, track, positions, time.monotonic() + _REPLY_SECONDS)
    )
    headers = {"Content-Encoding": "gzip", "Cache-Control": "no-store"}
    return Response(body, headers=headers, media_type="application/json")


def reply(track: Track[Any], positions: Sequence[float | str], deadline: float) -> bytes:
    """Compressed JSON with the frames that are ready by `deadline`, and whether the track can draw `more`."""
    frames = []
    with memo.borrowed(track.remembered):
        for position in positions:
            frame = _cache.get((track.fingerprint, position))
            if frame is None and track.seconds < _TRACK_SECONDS and _wait_for_quiet(deadline):
                start = time.thread_time()
                frame = track.frame(position)
                track.seconds += time.thread_time() - start
                _cache.add((track.fingerprint, position), frame)
            if frame:
                frames.append(frame)
    has_time_left = json.dumps(track.seconds < _TRACK_SECONDS).encode()
    return gzip.compress(b'{"more":%b,"frames":[%b]}' % (has_time_left, b",".join(frames)), compresslevel=3)


def _wait_for_quiet(deadline: float) -> bool:
    """Frames give way: one is begun only once nobody's page has run for a moment.

    Starting in every short gap would hold up the requests that are just arriving.
    """
    global _last_run
    while (now := time.monotonic()) < deadline:
        # Streamlit names a run's thread.
        if any(thread.name == "ScriptRunner.scriptThread" for thread in threading.enumerate()):
            _last_run = now
        elif now - _last_run > _QUIET_SECONDS:
            return True
        time.sleep(0.003)
    return False


def _are_same(old: S, new: S) -> bool:
    """Data in another order compare equal, so they must be the very same object."""
    return getattr(old, "data", None) is getattr(new, "data", None) and old == new
