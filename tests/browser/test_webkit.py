"""Safari's engine, driven by WebDriver's own protocol, which needs no client library."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from benchmarks import serving


def until(attempt):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(URLError):  # The driver is still starting, or the element is not there yet.
            if result := attempt():
                return result
        time.sleep(0.1)
    raise TimeoutError


class WebKit:
    def __init__(self, port):
        self.address = f"http://127.0.0.1:{port}/session"
        self.address += "/" + until(lambda: self.call("", capabilities={}))["sessionId"]
        self.call("/window/rect", width=1280, height=900)

    def call(self, command, **arguments):
        request = Request(self.address + command, json.dumps(arguments).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return json.load(response)["value"]

    def find(self, selector, wanted="element"):
        """`wanted` is JavaScript, in which `element` is the first match."""
        script = f"const element = document.querySelector(arguments[0]); return element && {wanted}"
        return until(lambda: self.call("/execute/sync", script=script, args=[selector]))

    def wait_for(self, selector, words):
        self.find(selector, f"element.textContent.includes({json.dumps(words)})")

    def act(self, selector, command, **arguments):
        (element,) = self.find(selector).values()
        self.call(f"/element/{element}/{command}", **arguments)

    def mouse(self, *actions):
        self.call("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])


@pytest.fixture
def webkit(need):
    need(shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"), "WebKitWebDriver with xvfb-run")
    port = serving.free_port()
    command = ["xvfb-run", "-a", "-s", "-screen 0 1400x1000x24", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL) as driver:
        try:
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)  # The display and the browser are in its group.


def test_joining_a_room_and_dragging_a_slider(webkit, server):
    lesson = f"{server.url}/coin?step=practise-coin"
    webkit.call("/url", url=lesson)
    webkit.find(".js-plotly-plot .main-svg")
    webkit.act(".st-key-ask-the-room button", "click")
    webkit.call("/url", url=webkit.find("[role=dialog] .room-address", "element.href"))
    webkit.find("#words math")
    webkit.act("#typed", "value", text="2/3")
    webkit.act("#number > button", "click")
    webkit.wait_for("#status", "Received: 2/3")

    webkit.call("/url", url=f"{lesson}&answers=shown")  # The tab still holds the teacher's key.
    webkit.wait_for(".room-words", "1 of 1 was right.")
    webkit.wait_for(".chart", "MAP 0.667")
    track = "[data-testid=stSlider] [data-orientation]"
    box = webkit.find(
        track, "(element.scrollIntoView({block: 'center'}), element.getBoundingClientRect().toJSON())"
    )
    start, end = (
        {
            "type": "pointerMove",
            "x": int(box["x"] + share * box["width"]),
            "y": int(box["y"] + box["height"] / 2),
        }
        for share in (0.1, 1.05)
    )
    webkit.mouse(start, {"type": "pointerDown", "button": 0}, {**end, "duration": 300})
    webkit.wait_for(".chart", "MAP 0.897")  # 35/39, while the slider is held
    webkit.mouse({"type": "pointerUp", "button": 0})
    webkit.find("html", "location.search.includes('a=30&')")
