"""A hall of phones sends the coin page its data, while the teacher uses a slider in Chromium."""

import asyncio
import json
import multiprocessing
import os
import random
import secrets
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

import numpy as np
from playwright.sync_api import Page

from benchmarks import latency, serving
from benchmarks.visitor import fetch

_ARRIVING_SECONDS, _STAYING_SECONDS = 9, 30
# The server writes the address last, so a release has been answered once that has changed.
_AWAIT_RELEASE = """() => {
  const a = () => new URLSearchParams(location.search).get('a'), before = a()
  window.released = new Promise(done => addEventListener('pointerup', ({timeStamp}) => {
    const timer = setInterval(() => a() === before || (clearInterval(timer), done(performance.now() - timeStamp)), 2)
  }, {once: true, capture: true}))
}"""


@dataclass(frozen=True)
class Outcome:
    seconds: float
    p95_seconds: float  # For one phone to load the page, join and have its answer confirmed.
    lost: int
    failed: int
    cpu_share: float
    release_ms: float
    empty_release_ms: float
    held_rate: float
    empty_held_rate: float
    slowest_news_seconds: float


class Phone:
    """Does what static/phone.js does, with a new connection for each request."""

    def __init__(self, port: int, path: str) -> None:
        self.port, self.path, self.token = port, path, secrets.token_hex(12)

    async def post(self, **message: object) -> dict[str, Any]:
        body = json.dumps({"token": self.token, **message}).encode()
        head = f"POST {self.path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\nContent-Length: {len(body)}"
        async with asyncio.timeout(8):
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            writer.write(f"{head}\r\n\r\n".encode() + body)
            reply = await reader.read()
            writer.close()
        return json.loads(reply.partition(b"\r\n\r\n")[2])

    async def answer(self, text: str) -> str:
        """What the room says that it has kept."""
        question = (await self.post())["question"]
        return (await self.post(question=question["id"], answer=text))["question"]["answer"]


def lecture(phones: int) -> Outcome:
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, XDG_STATE_HOME=folder),
        serving.serve() as server,
        serving.chromium() as browser,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as hall,
    ):
        page = latency.open_page(browser, f"{server.url}/coin")
        path = _start(page)
        hall.submit(_crowd, server.port, path, 1, 0).result()  # Pays for the imports, and gives some data.
        _releases(page, 2)
        empty_release, empty_rate = _releases(page, _ARRIVING_SECONDS), latency.drag(page)[0]

        crowd = hall.submit(_crowd, server.port, path, phones, _STAYING_SECONDS)
        cpu, start = server.cpu_seconds, time.monotonic()
        release = _releases(page, _ARRIVING_SECONDS)
        cpu_share = (server.cpu_seconds - cpu) / (time.monotonic() - start)
        rate = latency.drag(page)[0]
        page.wait_for_timeout(2000)
        news = [_seconds_to_the_chart(page, server.port, path) for _ in range(8)]
        seconds, times, failed = crowd.result()
        arrived = page.evaluate("new URLSearchParams(location.search).get('data')").count("H") - 1
    p95 = float(np.quantile(times, 0.95))
    return Outcome(
        seconds, p95, phones - arrived, failed, cpu_share, release, empty_release, rate, empty_rate, max(news)
    )


def _start(page: Page) -> str:
    page.get_by_role("button", name="Share").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="Ask the room").click()
    dialog.get_by_text("Be the data").click()
    dialog.get_by_text("Question for the phones").wait_for()
    dialog.get_by_role("button", name="Start").click()
    dialog.wait_for(state="detached")
    page.locator(".room-data").wait_for()
    return f"/join/{page.locator('.room-code').inner_text()}"


def _crowd(port: int, path: str, phones: int, staying: float) -> tuple[float, list[float], int]:
    """When the last answer was in, how long each phone took, and how many phones met a failure."""
    start, times, ends = time.monotonic(), [], []

    async def student(place: int) -> None:
        await asyncio.sleep(place / phones * _ARRIVING_SECONDS)
        phone, began = Phone(port, path), time.monotonic()
        assert await fetch(port, path) and await phone.answer("Yes") == "Yes"
        ends.append(time.monotonic())
        times.append(ends[-1] - began)
        while time.monotonic() < start + staying:
            await asyncio.sleep(random.uniform(1.5, 2.5))
            assert (await phone.post())["question"]["answer"] == "Yes"

    async def everyone() -> list[BaseException | None]:
        return await asyncio.gather(*map(student, range(phones)), return_exceptions=True)

    failed = sum(result is not None for result in asyncio.run(everyone()))
    return max(ends) - start, times, failed


def _releases(page: Page, seconds: float) -> float:
    """The median milliseconds from a click on the slider to the server's answer. The pauses let the news in."""
    box = page.locator("[data-testid=stSlider] [data-orientation]").first.bounding_box()
    assert box
    times, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        page.evaluate(_AWAIT_RELEASE)
        page.mouse.click(
            box["x"] + box["width"] * random.uniform(*_other_half(page)), box["y"] + box["height"] / 2
        )
        times.append(page.evaluate("released"))
        page.wait_for_timeout(random.uniform(400, 1600))
    return statistics.median(times)


def _other_half(page: Page) -> tuple[float, float]:
    is_low = float(page.locator("input[type=range]").first.input_value()) < 15
    return (0.6, 0.9) if is_low else (0.1, 0.4)


def _seconds_to_the_chart(page: Page, port: int, path: str) -> float:
    page.evaluate("window.before = document.querySelector('.chart .plot').ariaLabel")
    page.wait_for_timeout(random.uniform(0, 600))
    start = time.monotonic()
    with ThreadPoolExecutor(1) as thread:  # Playwright's own event loop is running in this one.
        thread.submit(asyncio.run, Phone(port, path).answer("No")).result()
    page.wait_for_function("document.querySelector('.chart .plot').ariaLabel !== before")
    return time.monotonic() - start
