"""Dragging θ, by the slider and on the chart."""

import re

import pytest
from playwright.sync_api import expect

_PLACE = """(plot, [x, y]) => {
  const {xaxis, yaxis} = plot._fullLayout, corner = plot.getBoundingClientRect()
  const down = y ? yaxis.d2p(y) : yaxis._length / 2
  return [corner.left + xaxis._offset + xaxis.d2p(x), corner.top + yaxis._offset + down]
}"""


def sweep(visitor, move, thetas):
    for theta in thetas:
        move(theta)
        expect(visitor.page.locator(".factors")).to_contain_text(f"θ = {theta}")


@pytest.mark.parametrize("how", ["slider", "finger on the chart"])
def test_a_sweep_out_and_back_leaves_its_trail_and_its_best(visit, how):
    visitor = visit("/likelihood?theta=0.2", phone=how != "slider")
    page, thetas = visitor.page, [0.25, 0.5, 0.7, 0.9, 0.4]
    if how == "slider":
        point = visitor.track()
        page.mouse.move(*point(0.2))
        page.mouse.down()
        sweep(visitor, lambda theta: page.mouse.move(*point(theta)), thetas)
    else:
        visitor.touch("touchStart", visitor.plot.evaluate(_PLACE, [0.15]))
        sweep(
            visitor, lambda theta: visitor.touch("touchMove", visitor.plot.evaluate(_PLACE, [theta])), thetas
        )
    best = re.compile(r"Your best 0\.(69|7)$")  # A nearby frame may stand in before the exact one arrives.
    expect(page.locator(".mark-labels")).to_have_text(best)
    page.mouse.up() if how == "slider" else visitor.touch("touchEnd")
    expect(page).to_have_url(re.compile(r"theta=0\.4&.*tried=[\d.,%C]*0\.9"))
    visitor.settle()
    expect(page.locator(".mark-labels")).to_have_text(best)
    visitor.expect_drawn_as_its_link()


def test_the_normals_point_is_dragged_over_mu_and_sigma(visit):
    visitor = visit("/likelihood?family=normal&mu=1&sigma=0.1")
    mouse = visitor.page.mouse
    mouse.move(*visitor.plot.evaluate(_PLACE, [1, 0.1]))
    mouse.down()
    mouse.move(*visitor.plot.evaluate(_PLACE, [1.3, 0.2]), steps=4)
    expect(visitor.page.locator(".factors")).to_contain_text(re.compile(r"μ = 1\.3, σ = 0\.(2|199)"))
    mouse.up()
    expect(visitor.page).to_have_url(re.compile(r"mu=1\.3&"))


def test_the_coin_leads_here_with_data_too_long_for_a_link(visit):
    visitor = visit("/coin")
    visitor.type("Flips", "HHT" * 1000)
    visitor.button("Fit these data by hand").click()
    expect(visitor.page.get_by_text("2,000 heads in 3,000 flips")).to_be_visible()
    assert "/likelihood" in visitor.page.url and len(visitor.page.url) < 200


@pytest.mark.parametrize("page", ["coin", "durations", "classes", "rates"])
def test_on_a_phone_the_data_the_chart_and_a_slider_share_the_first_screen(visit, page):
    visitor = visit(f"/{page}", phone=True)
    for part in (".strip .data", ".plot", "[data-testid=stSlider]"):
        expect(visitor.page.locator(part).first).to_be_in_viewport(ratio=1)
