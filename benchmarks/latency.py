"""What one visitor feels, measured inside Chromium: first chart, release to repaint, and a drag."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.serving import ROOT

_WARM_UP = 2
_DRAG_SECONDS = 4
# The yardstick for a held slider: the same frames and the same plotly.js, and nothing else on the page.
_STATIC_PAGE = """<input type="range" step="any" style="width: 300px"><div id="plot"></div><script>
const input = document.querySelector('input')
window.start = (figures, size) => {
  let shown
  const tick = () => {
    const figure = figures[Math.round(input.value / 100 * (figures.length - 1))]
    if (figure !== shown) {
      const {data, layout} = JSON.parse(shown = figure)
      Plotly.react('plot', data, {...layout, ...size}, {displayModeBar: false})
    }
    requestAnimationFrame(tick)
  }
  tick()
}</script>"""


def new_page(browser: Browser) -> Page:
    page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    page.add_init_script(path=Path(__file__).parent / "watch.js")
    return page


def go(page: Page, url: str) -> None:
    page.goto(url, wait_until="commit")
    page.wait_for_function("window.picture?.()", timeout=60_000)


def open_page(browser: Browser, url: str) -> Page:
    page = new_page(browser)
    go(page, url)
    return page


def static_page(browser: Browser, url: str) -> Page:
    """A page without a server that redraws the frames of the first slider at `url`."""
    page, replies = open_page(browser, url), []
    page.on("response", lambda reply: replies.append(reply) if "/frames/" in reply.url else None)
    page.mouse.move(*_track(page)(0.5))
    page.wait_for_timeout(3000)
    frames = sorted(
        (frame["position"], frame["figure"]) for reply in replies for frame in reply.json()["frames"]
    )
    size = page.locator(".js-plotly-plot").first.bounding_box()
    page.goto("about:blank")
    page.set_content(_STATIC_PAGE)
    page.add_script_tag(path=ROOT / "mapmle_ui" / "charts" / "plotly" / "plotly-basic.min.js")
    page.evaluate("([figures, size]) => start(figures, size)", [[figure for _, figure in frames], size])
    return page


def _track(page: Page) -> Callable[[float], tuple[float, float]]:
    box = page.locator("[data-testid=stSlider] [data-orientation], body > input").first.bounding_box()
    assert box
    return lambda share: (box["x"] + box["width"] * share, box["y"] + box["height"] / 2)


def release_to_repaint(page: Page, clicks: int = 8) -> list[tuple[float, float]]:
    """For each instant click on the first slider's track, milliseconds to the first repaint and to the last."""
    point, times = _track(page), []
    for click in range(clicks + _WARM_UP):
        place = point(0.1 + 0.8 * ((0.6 + click * 0.381966) % 1))
        page.mouse.move(*place)
        page.evaluate("awaitRelease()")
        page.wait_for_timeout(click * 7 % 17)  # so that clicks fall all over a frame
        page.mouse.click(*place)
        times.append(page.evaluate("repaints"))
    return times[_WARM_UP:]


def median_repaints(pages: dict[str, Page], rounds: int = 2) -> dict[str, tuple[float, float]]:
    """The pages take turns, so that a slow spell of the machine falls on all of them."""
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in pages}
    for _ in range(rounds):
        for name, page in pages.items():
            page.bring_to_front()
            times[name] += release_to_repaint(page)
    return {name: tuple(np.median(each, axis=0)) for name, each in times.items()}


def drag(page: Page) -> tuple[float, int]:
    """Chart updates a second, and blank frames, while the first slider is swept to and fro, a length a second."""
    page.bring_to_front()
    point = _track(page)
    page.mouse.move(*point(0.06))
    page.mouse.down()
    page.evaluate(f"countFrames({_DRAG_SECONDS * 1000})")
    start = time.monotonic()
    while (elapsed := time.monotonic() - start) < _DRAG_SECONDS:
        page.mouse.move(*point(0.06 + 0.88 * abs((elapsed + 1) % 2 - 1)))
        time.sleep(1 / 120)
    counts = page.evaluate("counted")
    page.mouse.up()
    return counts["updates"] / _DRAG_SECONDS, counts["blank"]
