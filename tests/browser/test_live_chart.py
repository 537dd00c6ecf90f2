import re

import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks import serving

COIN = "/coin?data=HHT&prior=beta&a=2&b=2"
RANGES = "plot => [plot._fullLayout.xaxis.range, plot._fullLayout.yaxis.range]"
COUNT_MESSAGES = """() => {
  const send = WebSocket.prototype.send
  window.sent = 0
  WebSocket.prototype.send = function (data) { sent++; send.call(this, data) }
}"""
KEEP_LAST_CHART_REPORT = """{
  const send = WebSocket.prototype.send
  WebSocket.prototype.send = function (data) {
    const copy = data.slice()
    if (new TextDecoder().decode(copy).includes('"event"')) window.reportAgain = () => send.call(this, copy)
    send.call(this, data)
  }
}"""
WATCH_FOR_BLANKS = """() => {
  window.blanks = 0
  const first = document.querySelector('.js-plotly-plot')
  const frame = () => {
    blanks += !first.isConnected || !first.querySelector('path.js-line')
    requestAnimationFrame(frame)
  }
  frame()
}"""


def moved_thumb(visitor, start):
    thumb = visitor.page.get_by_test_id("stSliderThumbValue").first
    expect(thumb).not_to_have_text(f"{start:g}")
    return float(thumb.inner_text())


def expect_chart_at(visitor, a):
    best = f"{(a + 1) / (a + 3):.3f}"  # the mode of Beta(a + 2, 3)
    expect(visitor.stat("map")).to_have_text(best)
    expect(visitor.plot).to_contain_text(f"MAP {best}")


def test_the_chart_follows_a_held_slider_and_commits_once(visit):
    visitor = visit(COIN)
    page = visitor.page
    page.evaluate(WATCH_FOR_BLANKS)
    entries, axes = page.evaluate("history.length"), visitor.plot.evaluate(RANGES)
    visitor.hold(0.06, 1.05)
    expect(visitor.stat("map")).to_have_text("0.939")  # (2 + 29) / (3 + 30)
    expect(visitor.plot).to_contain_text("MAP 0.939")
    assert (visitor.params["a"], visitor.plot.evaluate(RANGES)) == ("2", axes)
    page.mouse.up()
    expect(page).to_have_url(re.compile("a=30&"))
    expect(visitor.stat("map")).to_have_text("0.939")
    assert (page.evaluate("history.length"), page.evaluate("blanks")) == (entries + 1, 0)


def test_a_drag_that_returns_to_its_start_restores_the_chart(visit):
    visitor = visit("/coin?data=HHT&a=30&b=2")
    visitor.hold(0.995, 0.3)
    expect(visitor.stat("map")).not_to_have_text("0.939")
    visitor.page.mouse.move(*visitor.track()(1.05))
    visitor.page.mouse.up()
    expect(visitor.stat("map")).to_have_text("0.939")


def test_the_chart_follows_a_press_on_the_track(visit):
    visitor = visit(COIN)
    visitor.page.mouse.move(*visitor.track()(0.6))
    visitor.page.mouse.down()
    a = moved_thumb(visitor, 2)
    expect_chart_at(visitor, a)
    assert visitor.params["a"] == "2"
    visitor.page.mouse.up()
    expect(visitor.page).to_have_url(re.compile(f"a={a:g}&"))


def test_after_a_quick_click_chart_readout_and_address_agree(visit):
    visitor, a = visit(COIN), 2
    # The release comes before the press is reported, while the report is on its way, or after the reply.
    for share, delay in ((0.9, 0), (0.3, 20), (0.7, 50), (0.45, 150)):
        visitor.page.mouse.click(*visitor.track()(share), delay=delay)
        a = moved_thumb(visitor, a)
        expect(visitor.page).to_have_url(re.compile(f"a={a:g}&"))
        visitor.settle()
        expect_chart_at(visitor, a)


def test_the_chart_follows_a_finger(visit):
    visitor = visit(COIN, phone=True)
    point = visitor.track()
    visitor.touch("touchStart", point(0.064))
    for share in (0.2, 0.5, 0.8, 1.03):
        visitor.touch("touchMove", point(share))
    expect(visitor.stat("map")).to_have_text("0.939")
    visitor.touch("touchEnd")
    expect(visitor.page).to_have_url(re.compile("a=30&"))


def test_a_lost_reply_does_not_wedge_the_slider(visit):
    losing = []

    def lose_requests(page):
        def connect(socket):
            real = socket.connect_to_server()
            socket.on_message(lambda message: losing or real.send(message))

        page.route_web_socket(re.compile("_stcore/stream"), connect)

    visitor = visit(COIN, before=lose_requests)
    losing.append(True)
    visitor.hold(0.06, 0.5)
    visitor.page.wait_for_timeout(300)
    losing.clear()
    visitor.page.mouse.move(*visitor.track()(1.05))
    expect(visitor.stat("map")).to_have_text("0.939")  # still held: it resumes by itself
    visitor.page.mouse.up()
    expect(visitor.page).to_have_url(re.compile("a=30&"))


def test_zoom_and_legend_outlast_the_prior_but_not_the_data(visit):
    visitor = visit(COIN)
    page, box = visitor.page, visitor.plot.bounding_box()
    page.mouse.move(box["x"] + 300, box["y"] + 150)
    page.mouse.down()
    page.mouse.move(box["x"] + 600, box["y"] + 350, steps=5)
    page.mouse.up()
    page.locator(".legend .traces", has_text="Prior").locator(".legendtoggle").click()
    hidden = "plot => plot.data.filter(trace => trace.visible === 'legendonly').map(trace => trace.name)"
    page.wait_for_function(f"({hidden})(document.querySelector('.js-plotly-plot')).length")
    zoomed = visitor.plot.evaluate(RANGES)
    assert zoomed[0][0] > 0.1
    page.get_by_role("radio", name="Probably fair").click()
    expect(visitor.stat("map")).to_have_text("0.5122")  # 21 / 41
    assert (visitor.plot.evaluate(RANGES), visitor.plot.evaluate(hidden)) == (zoomed, ["Prior"])
    visitor.button("+H").click()
    expect(visitor.plot).to_contain_text("MLE 0.750")
    assert (visitor.plot.evaluate(RANGES)[0], visitor.plot.evaluate(hidden)) == ([0, 1], [])


@pytest.mark.parametrize("blocked", ["**/plotly-basic.min.js", "**/chart.js", "**/BidiComponent*.js"])
def test_the_plain_chart_takes_over_when_a_script_is_blocked(visit, blocked):
    visitor = visit(COIN, before=lambda page: page.route(blocked, lambda route: route.abort()), wait=False)
    expect(visitor.page.get_by_test_id("stPlotlyChart")).to_contain_text("MAP 0.600", timeout=40_000)
    visitor.page.get_by_role("radio", name="Flat").click()
    expect(visitor.page.get_by_test_id("stPlotlyChart")).to_contain_text(["MAP 0.667"])
    expect(visitor.page.get_by_test_id("stPlotlyChart")).to_have_count(1)
    visitor.errors.clear()  # the blocked script's own


def test_a_failure_report_that_arrives_after_the_takeover_does_no_harm(visit):
    sockets = []

    def block_and_listen(page):
        page.route("**/chart.js", lambda route: route.abort())
        page.add_init_script(KEEP_LAST_CHART_REPORT)
        page.on("websocket", lambda socket: sockets.append(socket))

    visitor = visit(COIN, before=block_and_listen, wait=False)
    plain = visitor.page.get_by_test_id("stPlotlyChart")
    expect(plain).to_contain_text("MAP 0.600", timeout=40_000)
    replies = []
    sockets[0].on("framereceived", lambda frame: replies.append(ForwardMsg.FromString(frame)))
    with sockets[0].expect_event("framereceived", lambda _: replies[-1].HasField("script_finished")):
        visitor.page.evaluate("reportAgain()")
    assert not any(reply.delta.new_element.HasField("exception") for reply in replies)
    expect(plain).to_contain_text("MAP 0.600")
    visitor.errors.clear()  # the blocked script's own


def test_a_working_chart_is_not_replaced_and_asks_no_other_host(visit, server):
    requests = []
    visitor = visit(
        COIN, before=lambda page: page.on("request", lambda request: requests.append(request.url))
    )
    visitor.page.evaluate(COUNT_MESSAGES)
    visitor.page.wait_for_timeout(8_000)  # longer than the server waits for the component
    assert visitor.page.locator(".chart .js-plotly-plot").count() == 1
    assert visitor.page.evaluate("sent") == 0
    assert all(url.removeprefix("blob:").startswith((server.url, "data:")) for url in requests)


def test_text_follows_the_theme(visit):
    colours = [
        visit(COIN, color_scheme=scheme).plot.evaluate("plot => plot.layout.font.color")
        for scheme in ("light", "dark")
    ]
    assert colours == ["#1b2430", "#e9edf2"]


def test_full_screen_and_the_table_of_numbers(visit):
    visitor = visit(COIN)
    visitor.chart_menu("Table of numbers")
    expect(visitor.page.locator(".numbers tr", has_text="MAP 0.600")).to_contain_text(
        "2.0736"
    )  # 60 · 0.6³ · 0.4²
    visitor.chart_menu("Full screen")
    visitor.page.wait_for_function(
        "document.fullscreenElement?.querySelector('.main-svg').clientWidth > 1200"
    )


def test_downloads_and_html_that_works_offline(visit, tmp_path):
    visitor = visit(COIN + "&heads_name=</script><b>x")
    for kind, start in (("PNG", b"\x89PNG"), ("SVG", b"<svg"), ("HTML", b"<!doctype")):
        with visitor.page.expect_download() as download:
            visitor.chart_menu(f"Download {kind}")
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        assert path.read_bytes().startswith(start)
    offline = visit(path.as_uri(), offline=True, wait=False)
    expect(offline.plot).to_contain_text("MAP 0.600")
    expect(offline.plot).to_contain_text("the chance of </script><b>x")


def test_under_a_sub_path_inside_an_iframe(visit, tmp_path):
    with serving.serve(flags=["--server.baseUrlPath=maths/explorer"]) as server:
        link = f"{server.url}/maths/explorer{COIN}&embed=true"
        # A page on disk is of another site than the frame, as a course page is.
        course = tmp_path / "course.html"
        course.write_text(f'<iframe src="{link}" width="1300" height="740"></iframe>')
        page = visit(course.as_uri(), wait=False).page
        frame = page.frame_locator("iframe")
        expect(frame.locator(".chart")).to_contain_text("MAP 0.600", timeout=60_000)
        expect(frame.locator(".st-key-nav")).to_have_count(0)
        box = frame.get_by_test_id("stSliderThumbValue").first.locator("..").bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.mouse.down()
        page.mouse.move(box["x"] + 400, box["y"], steps=8)
        expect(frame.locator(".chart")).to_contain_text("MAP 0.939")
