import re

import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks import serving
from tests.browser.line import Line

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
PICTURE = """plot => ({
  labels: [...plot.querySelectorAll('.mark-labels text, .cartesianlayer text')].map(text => text.textContent),
  places: [...plot.querySelectorAll('.scatterlayer path, .gridlayer path, .xtick text, .ytick text')]
    .flatMap(path => `${path.getAttribute('d')} ${path.getAttribute('transform')}`.match(/-?[0-9.]+/g) ?? [])
    .map(Number),
})"""
WATCH_THE_ESTIMATES = """() => {
  window.estimates = []
  const note = () => estimates.push(['mle', 'map'].map(kind => document.querySelector(`.stat.${kind} dd`).textContent))
  new MutationObserver(note).observe(document.querySelector('.st-key-scene-chart'), {childList: true, subtree: true})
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
    entries = page.evaluate("history.length")
    page.evaluate(COUNT_MESSAGES)
    visitor.hold(0.06, 1.05)
    expect(visitor.stat("map")).to_have_text("0.939")  # (2 + 29) / (3 + 30)
    expect(visitor.plot).to_contain_text("MAP 0.939")
    assert (visitor.params["a"], page.evaluate("sent")) == ("2", 0)
    # The prior, Beta(30, 2), peaks at 930 · (29/30)²⁹ / 30 = 11.6.
    assert float(visitor.plot.locator(".ytick").last.text_content()) >= 10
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


@pytest.mark.parametrize(
    "link",
    [
        "/coin?data=HHT&a=10&b=2",
        "/coin?data=HHT&a=10&b=10&view=arrival",
        "/likelihood?theta=0.3&view=product&answers=shown",
    ],
)
def test_a_held_slider_s_picture_is_the_one_that_its_release_draws(visit, link):
    visitor = visit(link)
    visitor.hold(0.33, 0.4)
    visitor.page.wait_for_timeout(700)
    by_plotly = visitor.plot.evaluate("plot => plot.data[0].uid")
    with visitor.page.expect_response(lambda reply: "/frames/" in reply.url):
        visitor.page.mouse.move(*visitor.track()(0.903))  # The axes grow, so the ticks must move too.
    visitor.page.wait_for_timeout(1500)
    held = visitor.plot.evaluate(PICTURE)
    assert visitor.plot.evaluate("plot => plot.data[0].uid") == by_plotly, "It should have been sketched."
    visitor.page.mouse.up()
    expect(visitor.page).not_to_have_url(re.compile("a=10&|theta=0.3&"))
    visitor.settle()
    visitor.expect_drawn_as_its_link()
    released = visitor.plot.evaluate(PICTURE)
    assert len(held["places"]) > 100 and held["labels"] == released["labels"]
    assert held["places"] == pytest.approx(released["places"], abs=0.1)


def test_a_shading_that_has_gone_leaves_the_chart(visit):
    visitor = visit("/classifier?shape=separable&width=1")
    for width in (0.6, 0.35, 0.2, 0.1):  # In the end no class is 75% sure anywhere.
        visitor.page.get_by_role("slider").first.press("ArrowLeft")
        expect(visitor.page).to_have_url(re.compile(f"width={width}&"))
        visitor.settle()
    visitor.expect_drawn_as_its_link()


def test_a_drawn_prior_has_points_to_drag_beside_a_narrow_likelihood(visit):
    visitor = visit("/coin?data=140H,2360T&prior=drawn")
    expect(visitor.page.locator(".handle").locator("visible=true")).to_have_count(2)


def test_the_axes_stay_while_a_peak_sinks(visit):
    visitor = visit("/coin?data=HHT&a=30&b=2")
    ticks = visitor.plot.locator(".ytick").all_text_contents()
    visitor.hold(0.995, 0.1)
    expect_chart_at(visitor, moved_thumb(visitor, 30))
    assert visitor.plot.locator(".ytick").all_text_contents() == ticks
    visitor.page.mouse.up()
    visitor.page.wait_for_function(f"({RANGES})(document.querySelector('.js-plotly-plot'))[1][1] < 4")


def test_the_chart_follows_a_held_key_without_the_server_s_replies(visit):
    line = Line()
    visitor = visit(COIN, before=line.connect)
    line.is_cut = True
    visitor.page.get_by_role("slider").first.focus()
    for _ in range(30):
        visitor.page.keyboard.down("ArrowRight")
    expect_chart_at(visitor, 5)
    line.mend()
    visitor.page.keyboard.up("ArrowRight")
    expect(visitor.page).to_have_url(re.compile("a=5&"))
    visitor.settle()
    expect_chart_at(visitor, 5)


def test_once_the_frames_are_here_a_drag_needs_no_network(visit):
    visitor = visit(COIN)
    visitor.hold(0.06, 1.05)
    expect_chart_at(visitor, 30)
    visitor.page.context.set_offline(True)
    visitor.page.mouse.move(*visitor.track()(-0.05))
    expect_chart_at(visitor, 0.1)


def test_a_failed_request_for_frames_does_not_wedge_the_slider(visit):
    visitor = visit(COIN)
    visitor.page.route("**/frames/**", lambda route: route.abort())
    visitor.hold(0.06, 0.5)
    visitor.page.wait_for_timeout(300)
    expect_chart_at(visitor, 2)
    visitor.page.unroute("**/frames/**")
    visitor.page.mouse.move(*visitor.track()(1.05))
    expect_chart_at(visitor, 30)


def test_no_frame_outlives_the_data_it_was_drawn_for(visit):
    visitor = visit(COIN)
    visitor.hold(0.06, 1.05)
    expect_chart_at(visitor, 30)
    visitor.page.mouse.move(*visitor.track()(0.5))
    visitor.page.mouse.up()
    visitor.settle()
    visitor.type("Flips", "TTTT")
    expect(visitor.plot).to_contain_text("MLE 0")
    expect(visitor.plot).not_to_contain_text("MLE 0.667")
    visitor.page.evaluate(WATCH_THE_ESTIMATES)
    visitor.hold(0.5, 1.05)
    expect(visitor.stat("map")).to_have_text("0.853")  # 29 / 34
    assert not any("0.667" in mle for mle, _ in visitor.page.evaluate("estimates"))


def test_the_readout_is_the_server_s_after_a_slider_in_use_leaves_the_page(visit):
    line = Line()
    visitor = visit(COIN, before=line.connect)
    visitor.page.wait_for_timeout(1000)  # The chart reports that it is mounted.
    line.is_cut = True
    visitor.button("Examples").click()
    visitor.page.get_by_role("menuitem", name="A drawn prior").click()
    visitor.page.get_by_role("slider").first.press("End")
    visitor.expect_estimates("0.667", "0.939")
    line.pass_one()
    expect(visitor.page).to_have_url(re.compile("prior=drawn"))
    visitor.settle()
    visitor.expect_estimates("0.333", "0.500")  # The data are HTT, and the prior is zero below a half.


def test_a_second_slider_waits_until_the_server_has_the_first(visit):
    line = Line()
    visitor = visit(COIN, before=line.connect)
    with visitor.page.expect_response("**/frames/**"):
        visitor.page.mouse.move(*visitor.track(1)(0.5))  # This fetches b's frames for a = 2.
    line.is_cut = True
    visitor.hold(0.06, 1.05)
    expect_chart_at(visitor, 30)
    visitor.page.mouse.up()
    visitor.page.evaluate(WATCH_THE_ESTIMATES)
    visitor.hold(0.06, 1.05, index=1)
    visitor.page.wait_for_timeout(1000)
    line.mend()
    expect(visitor.stat("map")).to_have_text("0.5082")  # 31 / 61
    assert min(float(best) for _, best in visitor.page.evaluate("estimates")) > 0.5


@pytest.mark.parametrize("link", ["/", "/durations", "/classes", "/rates", "/risk", "/classifier"])
def test_chart_and_readout_follow_on_every_page(visit, link):
    visitor = visit(link)
    readout, alt = (
        visitor.page.locator(".st-key-scene-chart .stHtml"),
        visitor.plot.get_attribute("aria-label"),
    )
    before, address = readout.text_content(), visitor.page.url
    visitor.hold(0.5, -0.05)
    visitor.page.mouse.move(*visitor.track()(1.05))
    expect(readout).not_to_have_text(before)
    expect(visitor.plot).not_to_have_attribute("aria-label", alt)
    assert visitor.page.url == address
    visitor.page.mouse.up()
    expect(visitor.page).not_to_have_url(address)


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
    page.get_by_role("slider").first.press("End")
    expect(page).to_have_url(re.compile("a=30&"))
    expect(visitor.stat("map")).to_have_text("0.939")
    assert (visitor.plot.evaluate(RANGES), visitor.plot.evaluate(hidden)) == (zoomed, ["Prior"])
    visitor.button("+H").click()
    expect(visitor.plot).to_contain_text("MLE 0.750")
    assert (visitor.plot.evaluate(RANGES)[0], visitor.plot.evaluate(hidden)) == ([0, 1], [])


@pytest.mark.parametrize("blocked", ["**/plotly-basic.min.js", "**/chart.js"])
def test_the_plain_chart_takes_over_when_a_script_is_blocked(visit, blocked):
    visitor = visit(COIN, before=lambda page: page.route(blocked, lambda route: route.abort()), wait=False)
    expect(visitor.page.get_by_test_id("stPlotlyChart")).to_contain_text("MAP 0.600", timeout=40_000)
    visitor.page.get_by_role("slider").first.press("End")
    expect(visitor.page.get_by_test_id("stPlotlyChart")).to_contain_text(["MAP 0.939"])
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


def test_a_silent_chart_is_replaced_but_not_a_working_one_which_asks_no_other_host(visit, server):
    requests = []
    visitor = visit(
        COIN, before=lambda page: page.on("request", lambda request: requests.append(request.url))
    )
    visitor.page.evaluate(COUNT_MESSAGES)
    # The second visit begins later, so the server's patience with the first runs out sooner.
    silent = visit(
        COIN, before=lambda page: page.route("**/BidiComponent*.js", lambda route: route.abort()), wait=False
    )
    expect(silent.page.get_by_test_id("stPlotlyChart")).to_contain_text("MAP 0.600", timeout=40_000)
    silent.page.get_by_role("slider").first.press("End")
    expect(silent.page.get_by_test_id("stPlotlyChart")).to_contain_text(["MAP 0.939"])
    silent.errors.clear()  # the blocked script's own
    assert visitor.page.locator(".chart .js-plotly-plot").count() == 1
    assert visitor.page.evaluate("sent") == 0
    assert requests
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
    assert re.search(
        'class="legendtext"[^>]*>Mean 0.571<', (tmp_path / "coin.svg").read_text(encoding="utf-8")
    )
    offline = visit(path.as_uri(), offline=True, wait=False)
    expect(offline.plot).to_contain_text("MAP 0.600")
    expect(offline.plot).to_contain_text("the chance of “</script><b>x”")
    assert offline.page.locator(".strip").inner_html() == visitor.page.locator(".strip").inner_html() != ""
    assert path.stat().st_size < 2e6
    slider = offline.page.get_by_role("slider")
    slider.press("End")
    expect_chart_at(offline, 30)
    slider.click(position={"x": 200, "y": 10})
    slider.press("ArrowLeft")
    a = float(offline.page.locator("#value").inner_text())
    assert 2 < a < 10
    expect_chart_at(offline, a)


@pytest.mark.parametrize(
    "link",
    [
        "/classifier?shape=moons&n=500",
        "/durations?prior=normal-inverse-gamma&view=contours",
        "/coin?answers=hidden&exact=1",
    ],
)
def test_any_page_s_html_is_small_and_has_a_slider(visit, tmp_path, link):
    visitor = visit(link)
    with visitor.page.expect_download(timeout=120_000) as download:
        visitor.chart_menu("Download HTML")
    download.value.save_as(path := tmp_path / "chart.html")
    assert path.stat().st_size < 2e6
    offline = visit(path.as_uri(), offline=True, wait=False)
    expect(offline.plot.locator(".cartesianlayer")).to_be_visible()
    shapes = "plot => [...plot.querySelectorAll('.cartesianlayer path')].map(path => path.getAttribute('d')).join()"
    before = offline.plot.evaluate(shapes)
    offline.page.get_by_role("slider").press("Home")
    assert offline.plot.evaluate(shapes) != before
    answers = "".join(offline.page.locator("#answer, #plot, #facts").all_text_contents())
    assert ("MAP" in answers) == ("hidden" not in link) and "Data" in answers


def test_scripts_come_compressed_and_a_second_visit_fetches_none(visit):
    sizes = "performance.getEntriesByType('resource').map(file => [file.name, file.transferSize, file.decodedBodySize])"
    visitor = visit(COIN)
    scripts = [each for each in visitor.page.evaluate(sizes) if each[0].endswith(".js")]
    assert sum(sent for _, sent, _ in scripts) < sum(size for *_, size in scripts) / 3
    visitor.page.goto("about:blank")
    visitor.page.go_back()
    visitor.wait_for_chart()
    again = {name: sent for name, sent, _ in visitor.page.evaluate(sizes) if name.endswith(".js")}
    assert len(again) > 20 and not any(again.values())


def test_under_a_sub_path_inside_an_iframe(visit, tmp_path):
    with serving.serve(flags=["--server.baseUrlPath=maths/explorer"]) as server:
        link = f"{server.url}/maths/explorer{COIN}&embed=true"
        # A page on disk is of another site than the frame, as a course page is.
        course = tmp_path / "course.html"
        course.write_text(f'<iframe src="{link}" width="1300" height="740"></iframe>')
        page = visit(course.as_uri(), wait=False).page
        frame = page.frame_locator("iframe")
        expect(frame.locator(".chart")).to_contain_text("MAP 0.600", timeout=60_000)
        expect(frame.get_by_role("button", name="Pages")).to_have_count(0)
        box = frame.get_by_test_id("stSliderThumbValue").first.locator("..").bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.mouse.down()
        page.mouse.move(box["x"] + 400, box["y"], steps=8)
        expect(frame.locator(".chart")).to_contain_text("MAP 0.939")
