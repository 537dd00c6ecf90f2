"""How often the chart changes under a held slider, beside how often the thumb moves with no chart to follow it."""

import statistics
from dataclasses import dataclass

from playwright.sync_api import Browser

from benchmarks import latency

_WATCH_THE_THUMB = "void (window.picture = () => document.querySelector('input[type=range]').value)"


@dataclass(frozen=True)
class Rates:
    chart: float
    thumb: float


def rates(browser: Browser, url: str, rounds: int = 3) -> Rates:
    """The two take turns, so that a slow spell of the machine falls on both."""
    seen = [(_sweep(browser, url, alone=False), _sweep(browser, url, alone=True)) for _ in range(rounds)]
    return Rates(*map(statistics.median, zip(*seen, strict=True)))


def _sweep(browser: Browser, url: str, alone: bool) -> float:
    """On a fresh page, which has no frames until the pointer comes to its slider."""
    page = latency.open_page(browser, url)
    page.wait_for_timeout(1500)
    if alone:
        page.route("**/frames/**", lambda request: request.abort())
        page.evaluate(_WATCH_THE_THUMB)
    rate, _ = latency.drag(page)
    page.context.close()
    return rate
