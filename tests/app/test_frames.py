"""The frames that are sent ahead of a slider's thumb."""

import asyncio
import base64
import gc
import gzip
import json
import threading
import time

import numpy as np
import pytest
from starlette.requests import Request
from streamlit.testing.v1 import AppTest

from mapmle_ui.charts import frames
from tests.app.driver import App

COIN = "/coin?data=HHT&a=2&b=2"


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch):
    monkeypatch.setattr(frames, "_cache", frames.Cache(frames.CACHE_BYTES))


def tracks(app):
    return list(app.test.session_state["tracks"].values())


def reply(track, *positions, seconds=60):
    return json.loads(gzip.decompress(frames.reply(track, positions, time.monotonic() + seconds)))


def request(token, at):
    scope = {"type": "http", "path_params": {"token": token}, "query_string": f"at={at}".encode()}
    return asyncio.run(frames.respond(Request(scope)))


def figure_of(frame):
    def decoded(value):
        return np.frombuffer(base64.b64decode(value["bdata"]), value["dtype"]) if "bdata" in value else value

    return json.loads(frame["figure"], object_hook=decoded)


def test_a_frame_has_the_posterior_at_its_position():
    (frame,) = reply(tracks(App(COIN))[0], 7)["frames"]
    posterior = next(trace for trace in figure_of(frame)["data"] if trace["name"] == "Posterior")
    theta = posterior["x"].astype(float)
    assert posterior["y"] == pytest.approx(495 * theta**8 * (1 - theta) ** 2, abs=1e-4)  # Beta(9, 3)
    assert (frame["position"], frame["value"]) == (7, "7")
    assert "<dd>0.800</dd>" in frame["readout"]


@pytest.mark.parametrize(
    "link",
    [
        "/",
        "/coin?data=HHTHH&trail=1&pin=a:5;b:5",
        "/coin?data=HHT&prior=mixture&view=log",
        "/coin?data=HHT&prior=range&present=1",
        "/durations",
        "/durations?prior=normal-inverse-gamma&view=contours",
        "/classes?data=cat:5,dog:2,bird:0&alpha=1,2,3",
        "/rates",
        "/risk?view=theta",
        "/classifier",
        "/regression",
        "/naive_bayes",
    ],
)
def test_each_slider_s_frame_is_what_its_release_shows(link):
    app = App(link)
    assert tracks(app) and "was not used" not in app.messages
    for key in list(app.state.sliders):
        app.go(link)
        track = app.test.session_state["tracks"][key]
        widget = next(each for each in [*app.test.slider, *app.test.select_slider] if each.key == key)
        if widget.type == "slider":
            position = value = type(widget.value)(widget.min + 3 * widget.step)
        else:
            position, value = 3, type(widget.value)(widget.options[3])
        (frame,) = reply(track, position)["frames"]
        widget.set_value(value)
        app.run()
        drawn, released = figure_of(frame), app.charts[0]
        assert frame["readout"] in app.markup
        assert (frame["alt"], drawn["layout"]) == (released["alt"], released["layout"])
        for ahead, exact in zip(drawn["data"], released["data"], strict=True):
            assert ahead["y"] == pytest.approx(exact["y"], rel=1e-6, abs=1e-30, nan_ok=True)


def test_a_narrow_posterior_keeps_its_shape():
    app = App("/durations?data=1000000.01,1000000.02,1000000.04&prior=free-sigma&mean=1000000&sd=0.05")
    (frame,) = reply(tracks(app)[1], 0.03)["frames"]
    likelihood = next(trace for trace in figure_of(frame)["data"] if trace["name"].startswith("Likelihood"))
    assert len(set(likelihood["x"])) > 50


def test_a_token_outlasts_its_own_slider_s_moves_and_nothing_else():
    app = App("/coin?data=HHT&a=2&b=2&view=arrival")
    a, b = (track.token for track in tracks(app))
    app.set("slider", "a:", 5.0)
    gc.collect()
    assert (request(a, 3).status_code, request(b, 3).status_code) == (200, 404)
    for link in (
        "data=THH&view=arrival",
        "data=THH",
        "data=THH&mass=0.5",
        "data=THH&mass=0.5&answers=hidden",
    ):
        token = tracks(app)[0].token
        app.go(f"/coin?a=5&b=2&{link}")
        gc.collect()
        assert request(token, 3).status_code == 404, link


@pytest.mark.parametrize("at", ["", "x", "nan", "1,inf", ",".join("1" * 17)])
def test_bad_positions_are_refused(at):
    app = App(COIN)
    assert request(tracks(app)[0].token, at).status_code == 400


@pytest.mark.parametrize("link", [f"{COIN}&", f"{COIN}&view=arrival&", "/durations?", "/classes?", "/rates?"])
def test_frames_carry_no_hidden_answer(link):
    for answers, has_answer in (("shown", True), ("hidden", False)):
        (frame,) = reply(tracks(App(f"{link}answers={answers}"))[0], 2)["frames"]
        assert (">MAP<" in frame["readout"] or "MAP " in frame["figure"]) == has_answer
    assert not any("osterior" in trace["name"] for trace in figure_of(frame)["data"])


def test_visitors_share_frames_only_when_all_their_settings_agree():
    link = "/coin?view=arrival&a=2&b=2&data="
    assert reply(tracks(App(f"{link}HHT"))[0], 7)["frames"]
    # With no time to draw, only the cache can answer.
    for data, is_shared in (("HHT", True), ("THH", False), ("HHTT", False), ("HHT&heads_name=Ann", False)):
        assert bool(reply(tracks(App(link + data))[0], 7, seconds=0)["frames"]) == is_shared, data


@pytest.mark.parametrize(
    ("page", "content"),
    [
        ("coin", "result\nyes\nno\n\nyes\n"),
        ("durations?prior=free-sigma&mean=2&sd=1", "hours\n1.5\nn/a\n2\n3.5\n"),
        ("classes", "pet\ncat\ndog\ncat\nbird\n"),
        (
            "classifier",
            "height,width,label\n" + "".join(f"{i % 7}.5,{i % 5}.25,{'ab'[i % 2]}\n" for i in range(30)),
        ),
    ],
)
def test_data_from_a_file_have_frames(page, content):
    app = App(f"/{page}").click("File")
    app.test.file_uploader[0].upload("mine.csv", content.encode())
    app.run().click("Use this data")
    assert len(reply(tracks(app)[0], 1, 2)["frames"]) == 2


def test_the_cache_is_bounded_in_bytes_and_keeps_what_is_used():
    cache = frames.Cache(most_bytes=100)
    for key in "abc":
        cache.add(key, bytes(40))
        cache.get("a")
    assert [key for key in "abc" if cache.get(key)] == ["a", "c"]
    cache.add("too large", bytes(101))
    assert not any(map(cache.get, ["a", "c", "too large"]))


def test_frames_give_way_while_a_page_runs():
    def slow_page(begun, finish):
        begun.set()
        finish.wait()

    track, begun, finish = tracks(App(COIN))[0], threading.Event(), threading.Event()
    reply(track, 3)
    other = threading.Thread(
        target=AppTest.from_function(slow_page, args=(begun, finish), default_timeout=60).run
    )
    other.start()
    begun.wait(60)
    meanwhile = reply(track, 3, 4, seconds=0.2)
    finish.set()
    other.join()
    assert [frame["position"] for frame in meanwhile["frames"]] == [3] and meanwhile["more"]
    assert len(reply(track, 3, 4)["frames"]) == 2


def test_a_slow_fit_gets_fewer_frames(monkeypatch):
    monkeypatch.setattr(frames, "_TRACK_SECONDS", 1e-6)
    answer = reply(tracks(App(COIN))[0], 3, 4, 5)
    assert (len(answer["frames"]), answer["more"]) == (1, False)
