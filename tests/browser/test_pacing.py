"""When drag.js asks for the next position, on a clock that only the test moves."""

from pathlib import Path

import pytest

from mapmle_ui.charts import live

SCRIPT = (Path(live.__file__).parent / "static" / "drag.js").read_text()
HOLD = """async ([script, pacing]) => {
  const {follow} = await import(URL.createObjectURL(new Blob([script], {type: 'text/javascript'})))
  const input = document.querySelector('input')
  window.requests = []
  window.reply = () => follow({...pacing, sliders: ['a'], seq: requests.at(-1)?.seq}, sent => requests.push(sent))
  window.move = () => { input.stepUp(); dispatchEvent(new Event('pointermove')) }
  reply()
  input.dispatchEvent(new Event('pointerdown'))
  move()
}"""


@pytest.fixture
def page(browser):
    """A held slider whose first request is on its way."""
    with browser.new_context() as context:
        page = context.new_page()
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.set_content("<div class='st-key-a'><input type='range'></div>")
        page.evaluate(HOLD, [SCRIPT, live.PACING])
        page.clock.run_for(20)
        yield page


def requests_after_reply(page, pass_time, milliseconds):
    page.evaluate("move()")
    pass_time(milliseconds)
    return page.evaluate("reply(), requests.length")


def test_quick_replies_keep_one_request_in_flight(page):
    assert [requests_after_reply(page, page.clock.run_for, 50) for _ in range(4)] == [2, 3, 4, 5]


def test_two_slow_replies_start_a_rest_that_ends_by_itself(page):
    assert [requests_after_reply(page, page.clock.run_for, 300) for _ in range(2)] == [2, 2]
    page.evaluate("move()")
    page.clock.run_for(1900)
    assert page.evaluate("requests.length") == 2
    page.clock.run_for(200)
    assert page.evaluate("requests.length") == 3


def test_a_slow_device_is_not_taken_for_a_slow_server(page):
    # fast_forward skips timers, as a browser does while it draws.
    assert [requests_after_reply(page, page.clock.fast_forward, 300) for _ in range(4)] == [2, 3, 4, 5]
