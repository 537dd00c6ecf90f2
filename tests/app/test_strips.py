"""The data above each model's chart."""

import json
import re

import numpy as np
import pytest

from tests.app.driver import App


def strip(link):
    payloads = [json.loads(element.proto.json or "{}") for element in App(link).test.get("bidi_component")]
    return next(each["strip"] for each in payloads if "figure" in each)


def places(html, kind):
    return [float(left) for left in re.findall(rf'class="{kind}" style="left:([\d.]+)%', html)]


@pytest.mark.parametrize("answers", ["shown", "hidden"])
def test_coins_real_and_imaginary(answers):
    coins = re.findall(r'--part:(\d+)%">(.)', strip(f"/coin?data=HTH&a=3.5&b=2&answers={answers}"))
    assert "".join(face for _, face in coins) == "HTHHHHT"
    assert [int(part) for part, _ in coins] == [100, 100, 100, 100, 100, 50, 100]


def test_many_flips_and_classes_are_bars_on_one_scale():
    assert re.findall(r"width:([\d.]+)", strip("/coin?data=150H,50T&a=51&b=1")) == ["75.00", "25.00", "25.00"]
    html = strip("/classes?data=cat:6,<b>:2,bird:0&alpha=3")
    assert re.findall(r"width:([\d.]+)", html) == ["75.00", "25.00", "25.00", "25.00", "25.00"]
    assert "<b>" not in html


def test_durations_are_dots_and_the_unfinished_are_arrows():
    html = strip("/durations?data=2,4,7,12%2B&mean=3&sd=1&sigma=2")
    assert (places(html, "dot"), places(html, "arrow")) == ([0, 20, 50], [100])
    assert places(html, "dot imaginary") == [10] * 4  # σ²/τ² tasks


def test_each_wait_ends_in_its_event():
    html = strip("/rates?data=2,3,5%2B&shape=1&rate=1e-9")
    assert (places(html, "dot"), places(html, "arrow")) == ([20, 50], [100]) and "imaginary" not in html


def test_a_classes_curves_peak_at_their_markers():
    curves = {each["name"]: each for each in App("/classes").charts[0]["data"]}
    x, y = (curves["Posterior (profile)"][axis] for axis in "xy")
    assert y == pytest.approx(2310 * x**6 * (1 - x) ** 4)  # 1 / B(7, 5)
    assert curves["MAP 0.600"]["y"] == pytest.approx([y.max()])
    assert curves["Prior"]["x"][np.argmax(curves["Prior"]["y"])] == pytest.approx(1 / 3)
    assert curves["Mean 0.538"]["y"][0] < 0
