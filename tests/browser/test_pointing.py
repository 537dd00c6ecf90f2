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


@pytest.mark.parametrize("phone", [False, True])
def test_the_map_follows_a_dragged_point(visit, phone):
    """After HHT the MAP stays on the triangle's apex while that lies from ½ to ¾."""
    visitor = visit("/coin?data=HHT&prior=drawn&positions=0,0.5,1&heights=0,1,0", phone=phone)
    page, handles = visitor.page, visitor.page.locator(".handle")
    expect(handles).to_have_count(3)
    (left, _), (x, y), (right, _) = (
        (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for box in (each.bounding_box() for each in handles.all())
    )
    target = left + 0.7 * (right - left)
    if phone:
        visitor.touch("touchStart", (x, y))
        for place in ((x + target) / 2, target):
            visitor.touch("touchMove", (place, y - 20))
    else:
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(target, y - 20, steps=6)
    visitor.expect_estimates("0.667", "0.700")
    assert visitor.params["positions"] == "0,0.5,1"
    visitor.touch("touchEnd") if phone else page.mouse.up()
    page.wait_for_function("location.search.includes('0.7')")
    visitor.settle()
    assert visitor.params["positions"] == "0,0.7,1" and "above" not in visitor.params
    visitor.expect_estimates("0.667", "0.700")
    visitor.tap(visitor.button("Undo"))
    visitor.expect_estimates("0.667", "0.500")
    page.wait_for_function(
        f"Math.abs(document.querySelectorAll('.handle')[1].getBoundingClientRect().x + 20 - {x}) < 2"
    )
