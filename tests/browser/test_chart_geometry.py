"""The chart's real scripts, fed figures in one bare page: where labels go, and what a click picks."""

import base64
import json
import random
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import streamlit
from playwright.sync_api import expect

from benchmarks import serving
from mapmle_ui import topic
from mapmle_ui.charts import plain, style
from mapmle_ui.charts.chart import Chart, Mark, figure, to_json
from mapmle_ui.routes import page_names
from mapmle_ui.state import fields
from tests.app.driver import App

# The plot's size in a window 390 px wide, and in one 1366 px wide.
PHONE, LAPTOP = (358, 250), (900, 490)
FONT = next(Path(streamlit.__file__).parent.rglob("SourceSansVF-Upright*"))
PAGE = """<style>@font-face { font-family: Sans; font-weight: 100 900; src: url(data:font/woff2;base64,%s) }
body { margin: 0; font-family: Sans; --st-text-color: #1b2430; --st-background-color: white }
.plot { width: var(--width); height: var(--height) }</style>
<div class="st-key-scene-chart"><main></main><p data-pick="cat" tabindex="0"><b>Cat</b></p></div>
<script src="plotly/plotly-basic.min.js"></script>"""
SHOW = """async ([figure, [width, height]]) => {
  await document.fonts.load('16px Sans')
  document.body.style = `--width: ${width}px; --height: ${height}px`
  const {update} = await import('./static/chart.js')
  const data = {figure, alt: '', readout: '', strip: '', report: '{}', name: 'chart', subject: ''}
  data.plotly = 'plotly/plotly-basic.min.js'
  await update({parentElement: document.querySelector('main'), data, setTriggerValue: (...event) => events.push(event)})
}"""
MOVE = """async ([figure, held]) => {
  const {fitted} = await import('./static/layout.js'), {placeLabels} = await import('./static/labels.js')
  await document.fonts.load('16px Sans')
  const plot = document.querySelector('main'), {traces, layout} = fitted(figure, plot)
  placeLabels(await Plotly.react(plot, traces, layout), held)
}"""
# The browser itself says where the glyphs are and whether a point lies on a line, so no code is shared with labels.js.
FAULTS = """() => {
  const all = selector => [...document.querySelectorAll(selector)], pen = new OffscreenCanvas(1, 1).getContext('2d')
  const glyphs = text => {
    const {fontWeight, fontSize, fontFamily} = getComputedStyle(text), {left, right} = text.getBoundingClientRect()
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`
    const size = pen.measureText(text.textContent)
    const base = text.getStartPositionOfChar(0).matrixTransform(text.getScreenCTM()).y
    return {left, right, top: base - size.actualBoundingBoxAscent, bottom: base + size.actualBoundingBoxDescent}
  }
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
  const labels = all('.mark-labels text'), plot = document.querySelector('.plot'), faults = []
  const lines = all('.cartesianlayer .js-line, .shapelayer path, .mark-labels line')
    .filter(line => parseFloat(getComputedStyle(line).strokeWidth))
  const dashes = lines.map(line => line.style.strokeDasharray)
  lines.forEach(line => { line.style.strokeDasharray = '' })
  const area = document.querySelector('.nsewdrag').getBoundingClientRect()
  for (const label of labels) {
    const box = glyphs(label), {left, right, top, bottom} = box, rim = []
    const fault = what => faults.push(`${label.textContent} ${what}`)
    for (let x = left; x <= right; x += 0.9) rim.push(new DOMPoint(x, top), new DOMPoint(x, bottom))
    for (let y = top; y <= bottom; y += 0.9) rim.push(new DOMPoint(left, y), new DOMPoint(right, y))
    for (const line of lines) {
      const inverse = line.getScreenCTM().inverse()
      if (rim.some(point => line.isPointInStroke(point.matrixTransform(inverse)))) fault(`touches a ${line.tagName}`)
    }
    for (const thing of all('.cartesianlayer path.point, .textpoint text, .annotation-text'))
      if (meet(box, thing.getBoundingClientRect())) fault(`touches ${thing.textContent || 'a marker'}`)
    for (const other of labels) if (other !== label && meet(box, glyphs(other))) fault(`touches ${other.textContent}`)
    if (left < area.left || right > area.right || top < area.top || bottom > area.bottom) fault('leaves the plot')
  }
  lines.forEach((line, index) => { line.style.strokeDasharray = dashes[index] })
  const marks = plot.data.filter(trace => trace.meta === 'labelled mark' && trace.visible !== 'legendonly')
  if (marks.length !== labels.length) faults.push(`${labels.length} labels for ${marks.length} marks`)
  return {faults, labels: labels.length}
}"""


@cache
def figure_at(link):
    """This file's only contact with the pages."""
    app = App(link)
    assert "was not used" not in app.messages
    return app.charts[0]


def show(page, drawn, size=LAPTOP):
    def listed(array):
        return np.where(np.isfinite(array), array, None).tolist()

    page.evaluate(SHOW, [json.dumps(drawn, default=listed), size])


@pytest.fixture(scope="module")
def scripts():
    port = serving.free_port()
    command = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", str(port)]
    with serving.listening(command, port, serving.ROOT / "mapmle_ui" / "charts") as server:
        yield server.url


@pytest.fixture
def page(browser, scripts, request):
    with browser.new_context(has_touch=getattr(request, "param", False)) as context:
        page = context.new_page()
        page.goto(scripts)
        page.set_content(PAGE % base64.b64encode(FONT.read_bytes()).decode())
        page.evaluate("window.events = []")
        yield page


def weight(draw):
    return draw.choice([0.5, 1, 2, round(draw.uniform(1, 8), 1), round(draw.uniform(1, 30), 1)])


def coin(draw):
    n = draw.choice([1, 3, 10, 40, 1000])
    heads = draw.randint(0, n)
    extras = [f"&pin=a:{weight(draw)};b:{weight(draw)}", f"&probe={draw.random():.2f}", "&view=log"]
    chosen = "".join(extra for extra in extras if draw.random() < 0.4)
    return f"/coin?data={heads}H,{n - heads}T&a={weight(draw)}&b={weight(draw)}{chosen}"


def durations(draw):
    times = ",".join(f"{draw.lognormvariate(0.3, 0.3):.2f}" for _ in range(draw.randint(2, 12)))
    prior = draw.choice(["known-sigma", "free-sigma", "normal-inverse-gamma"])
    extra = draw.choice(["", "", "&view=contours", f"&pin=mean:{draw.uniform(1, 2):.2f}"])
    belief = f"mean={draw.uniform(0.5, 2.5):.2f}&sd={draw.uniform(0.05, 0.6):.2f}"
    return f"/durations?data={times}&prior={prior}&{belief}{extra}"


def classes(draw):
    counts = ",".join(f"{name}:{draw.choice([0, 1, 2, 5, 30])}" for name in ("cat", "dog", "bird"))
    return f"/classes?data={counts}&alpha={weight(draw)}&view=marginal&class={draw.choice(['cat', 'bird'])}"


def rates(draw):
    counts = ",".join(str(draw.choice([0, 1, 2, 6, 40])) for _ in range(draw.randint(1, 6)))
    return f"/rates?data={counts}&shape={weight(draw)}&rate={weight(draw)}"


def risk(draw):
    setting = f"a={weight(draw)}&b={weight(draw)}&theta={draw.random():.2f}&n={draw.choice([2, 10, 50])}"
    return f"/risk?view={draw.choice(['bet', 'bet', 'theta', 'n'])}&{setting}"


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
@pytest.mark.parametrize("model", [coin, durations, classes, rates, risk])
def test_no_label_touches_anything(page, model, size):
    links = [model(random.Random(seed)) for seed in range(30)]
    faults, labels = {}, 0
    for link in links:
        show(page, figure_at(link), size)
        found = page.evaluate(FAULTS)
        labels += found["labels"]
        if found["faults"]:
            faults[link] = found["faults"]
    assert faults == {}
    assert labels > len(links)


def bells(*peaks, as_figure=figure, **more):
    """A curve with a mark on its peak for each of `peaks`, over a shaded band."""
    x = np.linspace(0, 1, 300)
    names = ["Prior", "Likelihood", "Posterior"]
    looks = [style.PRIOR, style.LIKELIHOOD, style.POSTERIOR]
    traces = [
        style.line(name, x, np.exp(-(((x - peak) / 0.15) ** 2)), look, legendgroup=name)
        for name, look, peak in zip(names, looks, peaks, strict=True)
    ]
    traces.append(style.area("95% interval", [0.4, 0.4, 0.6, 0.6], [0, 0.5, 0.5, 0], style.POSTERIOR))
    marks = [
        Mark(f"{name} {peak:.3f}", peak, 1, look, name)
        for name, look, peak in zip(names, looks, peaks, strict=True)
    ]
    return as_figure(Chart(traces, "", "θ", "Density", (0, 1), (0, 1.25), [*marks, *more.values()]))


def test_six_marks_and_a_legend_of_one_line_fit_a_phone(page):
    crowd = {
        "mean": Mark("Mean 0.520", 0.52, 0.98, style.MEAN, labelled=False),
        "pinned": Mark("Pinned MAP 0.480", 0.48, 0.7, style.NEUTRAL, hollow=True),
        "probe": Mark("θ = 0.55", 0.55, 0.4, style.LIKELIHOOD, hollow=True),
    }
    show(page, bells(0.45, 0.55, 0.5, **crowd), PHONE)
    assert page.evaluate(FAULTS) == {"faults": [], "labels": 5}
    expect(page.locator(".cartesianlayer path.point")).to_have_count(6)
    expect(page.locator(".plot")).not_to_contain_text("Mean")
    assert page.locator(".mark-labels line").count() > 0  # such a crowd needs leaders
    entries = [entry.bounding_box() for entry in page.locator(".legendtext").all()]
    assert len(entries) == 4 and len({entry["y"] for entry in entries}) == 1
    assert entries[-1]["x"] + entries[-1]["width"] <= PHONE[0]
    assert page.locator(".nsewdrag").bounding_box()["width"] > 295


def test_labels_glide_during_a_drag(page):
    page.add_style_tag(content=f"main {{ width: {PHONE[0]}px; height: {PHONE[1]}px }}")

    def jumps(held):
        """How often a label leaps while one peak moves past the other two, under 3 pixels at a time."""
        places, labels = [], page.locator(".mark-labels text")
        for peak in np.linspace(0.15, 0.85, 80):
            page.evaluate(MOVE, [json.dumps(bells(0.3, 0.6, peak), default=np.ndarray.tolist), held])
            places.append(labels.evaluate_all("all => all.map(text => [text.getBBox().x, text.getBBox().y])"))
        return np.sum(np.linalg.norm(np.diff(places, axis=0), axis=2) > 5)

    assert jumps(held=True) < jumps(held=False)


def test_labels_follow_the_zoom_and_the_legend(page):
    show(page, bells(0.2, 0.5, 0.55))
    page.evaluate("Plotly.relayout(document.querySelector('.plot'), {'xaxis.range': [0.4, 0.7]})")
    labels = page.locator(".mark-labels text")
    expect(labels).to_have_text(["← Prior 0.200", "Likelihood 0.500", "Posterior 0.550"])
    assert page.evaluate(FAULTS)["faults"] == []
    page.locator(".legend .traces", has_text="Prior").locator(".legendtoggle").click()
    expect(labels).to_have_text(["Likelihood 0.500", "Posterior 0.550"])


def test_downloads_have_each_label_once(page, tmp_path):
    show(page, bells(0.45, 0.55, 0.5), PHONE)
    for kind in ("SVG", "HTML"):
        page.locator("summary").click()
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Download {kind}").click()
        download.value.save_as(tmp_path / f"chart.{kind.lower()}")
    for name in ("chart.svg", "chart.html"):
        page.goto((tmp_path / name).as_uri())
        for label in ("Prior 0.450", "Likelihood 0.550", "Posterior 0.500"):
            expect(page.locator("text", has_text=label)).to_have_count(1)
    assert page.evaluate(FAULTS.replace("'.plot'", "'#plot'")) == {"faults": [], "labels": 3}


def test_without_our_scripts_the_labels_stay_apart_and_inside(page):
    drawn = bells(0.97, 0.98, 0.99, as_figure=plain.figure)
    drawn["layout"] |= {"width": 700, "height": 450}
    page.evaluate(
        "figure => Plotly.newPlot(document.querySelector('main'), JSON.parse(figure))",
        json.dumps(drawn, default=np.ndarray.tolist),
    )
    area = page.locator(".nsewdrag").bounding_box()
    boxes = [text.bounding_box() for text in page.locator(".textpoint text").all()]
    tops = sorted(box["y"] for box in boxes)
    assert len(tops) == 3 and min(np.diff(tops)) >= 16 and tops[0] >= area["y"]
    assert all(box["x"] + box["width"] <= area["x"] + area["width"] for box in boxes)


@pytest.mark.parametrize("page", [False, True], ids=["mouse", "finger"], indirect=True)
def test_a_click_picks_a_point_or_its_whole_row(page):
    press = page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click

    def picked(across, down):
        area = page.locator(".nsewdrag").bounding_box()
        place = area["x"] + across * area["width"], area["y"] + down * area["height"]
        page.mouse.move(*place)
        cursor = page.evaluate("at => getComputedStyle(document.elementFromPoint(...at)).cursor", place)
        press(*place)
        page.wait_for_timeout(400)  # or the next would make it a double click
        events = page.evaluate("events.splice(0)")
        assert (cursor == "pointer") == bool(events)
        return events

    points = style.points("MAP", [0.25, 0.75], [0, 1], style.POSTERIOR, customdata=[0, "dog"])
    ranges = {"x_range": (0, 1), "y_range": (1.5, -0.5)}
    show(page, figure(Chart([points], "", **ranges)))
    assert [picked(0.25, 0.25), picked(0.76, 0.75), picked(0.6, 0.25)] == [
        [["picked", 0]],
        [["picked", "dog"]],
        [],
    ]
    rows = {"yaxis": {"tickvals": [0, 1], "ticktext": ["cat", "dog"]}}
    show(page, figure(Chart([points], "", **ranges, layout=rows)))
    assert [picked(0.9, 0.45), picked(-0.02, 0.6), picked(0.5, -0.03)] == [
        [["picked", 0]],
        [["picked", "dog"]],
        [],
    ]


def test_a_click_or_a_key_picks_a_row_of_the_readout(page):
    show(page, bells(0.2, 0.5, 0.55))
    page.get_by_text("Cat").click()
    for key in ("Enter", "x", "Space"):
        page.keyboard.press(key)
    assert page.evaluate("events") == [["picked", "cat"]] * 3


def test_the_chart_takes_its_height_from_the_style_sheet(page):
    show(page, bells(0.2, 0.5, 0.55))
    page.add_style_tag(content=".chart .plot { height: 222px }")
    expect(page.locator(".main-svg").first).to_have_attribute("height", "222")


# A sketch of a figure, made over plotly's drawing of the same one, must change nothing that can be seen.
SKETCH = """async () => {
  const {fitted} = await import('./static/layout.js'), {Sketch} = await import('./static/sketch.js')
  const plot = document.querySelector('.plot'), {traces, layout} = fitted(window.shown, plot)
  const boxes = () => [...plot.querySelectorAll('.scatterlayer .trace > g')].flatMap(part => {
    if (part.matches('.lines')) {  // Out of view, each cuts its lines short in its own way.
      const seen = [...part.innerHTML.matchAll(/[ML](-?[0-9.]+),(-?[0-9.]+)/g)].map(([, x, y]) => [+x, +y])
        .filter(([x, y]) => x > -50 && x < 900 && y > -50 && y < 450)
      const ends = values => seen.length ? [Math.min(...values), Math.max(...values)] : [0, 0]
      return [...ends(seen.map(([x]) => x)), ...ends(seen.map(([, y]) => y))]
    }
    const {left, top, right, bottom} = part.getBoundingClientRect()
    const within = (pixels, most) => pixels.map(pixel => Math.min(Math.max(pixel, 0), most))
    return right > left ? [...within([left, right], 900), ...within([top, bottom], 490)] : [0, 0, 0, 0]
  })
  const drawn = boxes(), sketch = new Sketch(plot)
  for (const name in layout) if (/axis/.test(name)) layout[name].range ??= plot._fullLayout[name]?.range
  sketch.draw(traces, layout)
  const sketched = boxes()
  sketch.erase()
  return [drawn, sketched]
}"""


@pytest.mark.parametrize("name", [name for name in page_names() if name != "lesson"])
def test_every_view_of_every_page_is_drawn_and_can_be_sketched(page, name):
    view = fields.of(topic.of(name).settings).get("view")
    for link in [f"/{name}?view={option}" for option in view.options] if view else [f"/{name}"]:
        text = to_json(App(link.replace("/home", "/")).charts[0])
        page.evaluate(SHOW, [text, LAPTOP])
        page.evaluate("text => { window.shown = text }", text)
        drawn, sketched = page.evaluate(SKETCH)
        assert sketched == pytest.approx(drawn, abs=1), link
