"""Setting a threshold and drawing a prior on the chart itself, by mouse and by finger."""

import pytest
from playwright.sync_api import expect

ON_SCREEN = """(plot, [x, y]) => {
  const {xaxis, yaxis} = plot._fullLayout, {left, top} = plot.getBoundingClientRect()
  return [left + xaxis._offset + xaxis.d2p(x), top + yaxis._offset + yaxis.d2p(y)]
}"""


@pytest.mark.parametrize("phone", [False, True])
def test_a_click_sets_the_threshold(visit, phone):
    visitor = visit("/coin?data=HHT&a=2&b=2", phone=phone)
    page, point = visitor.page, visitor.plot.evaluate(ON_SCREEN, [0.5, 0.5])
    if not phone:
        page.mouse.dblclick(*point)
        page.wait_for_timeout(600)
        assert "above" not in visitor.params
    (page.touchscreen.tap if phone else page.mouse.click)(*point)
    expect(page.locator(".threshold")).to_contain_text("66% chance that θ is above 0.5;")
    visitor.button("Remove the threshold").click()
    expect(page.locator(".threshold")).to_have_count(0)
