// The chart's menu: full screen, a table of its numbers, and downloads made in the browser on click.
import {sliderToSave} from './follow.js'
import {labelsAsLayout, plain} from './labels.js'
import {axesOf} from './layout.js'

const MOST_BYTES = 1_950_000  // A downloaded page stays under this size.
const views = new WeakMap()
const make = (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties)
  element.append(...children)
  return element
}

// A button anywhere on the page can ask for a chart's report, by the chart's key.
addEventListener('click', async ({target}) => {
  const button = target.closest?.('[data-report]')
  const view = button && views.get(document.querySelector(`.st-key-scene-${button.dataset.report} .chart`))
  if (!view) return
  button.disabled = true
  await page(view).finally(() => { button.disabled = false })
})

export function addMenu(view) {
  views.set(view.root, view)
  const table = make('div', {className: 'numbers', hidden: true, tabIndex: 0, role: 'region', ariaLabel: 'The numbers in the chart'})
  const item = (text, action) => make('button', {type: 'button', onclick: () => { menu.open = false; action() }}, text)
  const reset = make('button', {type: 'button', className: 'reset', hidden: true, onclick: view.resetZoom}, 'Reset zoom')
  const fullScreen = item('Full screen', () => document.fullscreenElement ? document.exitFullscreen() : view.root.requestFullscreen())
  fullScreen.hidden = !document.fullscreenEnabled
  const menu = make('details', {}, make('summary', {ariaLabel: 'Chart menu', title: 'Chart menu'}, '⋯'), make('div', {},
    fullScreen,
    item('Table of numbers', () => { table.hidden = !table.hidden; refresh() }),
    item('Download PNG', () => image(view, 'png')),
    item('Download SVG', () => image(view, 'svg')),
    item('Download HTML', () => whileWorking(page(view)))))
  menu.onkeydown = event => { if (event.key === 'Escape') menu.open = false }
  view.plot.addEventListener('pointerdown', () => { menu.open = false })
  view.root.append(make('div', {className: 'tools'}, reset, menu), table)

  // A slow model's frames take some seconds.
  function whileWorking(work) {
    const note = make('span', {role: 'status'}, 'Preparing the file…')
    reset.before(note)
    work.finally(() => note.remove())
  }

  function refresh() {
    reset.hidden = !Object.keys(view.zoom).length
    if (!table.hidden) table.replaceChildren(numbers(view))
  }
  return {refresh}
}

const shown = value => typeof value === 'number' ? String(+value.toPrecision(10)) : plain(value)

function numbers({plot}) {
  const row = (tag, cells) => make('tr', {}, ...cells.map(cell => make(tag, {}, cell)))
  const axes = plot._fullLayout
  const rows = plot._fullData.filter(trace => trace.hoverinfo !== 'skip' && trace.x && trace.y).flatMap(trace => {
    const axis = axes['xaxis' + trace.xaxis.slice(1)]
    const points = Array.from(trace.x, (x, i) => ({x, y: trace.y[i], label: trace.hovertext?.[i]}))
      .filter(({x, y}) => x === x && y === y && y !== null)
      .filter(({x}) => axis.type !== 'linear' || (x >= axis.range[0] && x <= axis.range[1]))
    const every = trace.mode === 'lines' ? Math.ceil(points.length / 25) : 1
    return points.filter((_, i) => i % every === 0).map(({x, y, label}) =>
      row('td', Array.isArray(trace.hovertext) ? [plain(trace.name), plain(label), ''] : [plain(trace.name), shown(x), shown(y)]))
  })
  const title = name => plain(plot.layout[name]?.title?.text) || 'Value'
  return make('table', {}, make('caption', {}, plot.ariaLabel), row('th', ['Series', title('xaxis'), title('yaxis')]), ...rows)
}

// A download has the chart's theme, zoom and legend choices, but not a phone's tight layout or the page's web font.
function figure({plot, data: {figure}}) {
  const {data: traces, layout} = JSON.parse(figure)
  traces.forEach((trace, index) => {
    trace.visible = plot.data[index].visible
    if (trace.meta === 'small mark') trace.showlegend = true  // An image has no hover, and no readout to be its key.
  })
  for (const name of axesOf(layout)) layout[name].range = plot.layout[name].range
  Object.assign(layout.font, {color: plot.layout.font.color, family: 'Arial, sans-serif'})
  layout.paper_bgcolor = getComputedStyle(plot).getPropertyValue('--st-background-color')
  return {data: traces, layout}
}

// The chart is first drawn out of sight at the image's size, to find where its labels go.
async function image(view, format) {
  const {data, layout} = figure(view), size = {width: 1100, height: 620}
  const trial = document.body.appendChild(make('div', {style: 'position: fixed; visibility: hidden'}))
  await Plotly.newPlot(trial, data, {...layout, ...size}, {staticPlot: true})
  const labelled = {data, layout: {...layout, ...labelsAsLayout(trial)}}
  Plotly.purge(trial)
  trial.remove()
  Plotly.downloadImage(labelled, {format, filename: view.data.name, ...size, scale: format === 'png' ? 2 : 1})
}

// A report in one file that needs no server, with the chart and a slider's frames. offline.js runs it.
async function page(view) {
  const source = async address => (await fetch(address)).text()
  const library = await source(new URL(view.data.plotly, document.baseURI))
  const modules = await Promise.all(['patch', 'labels', 'pick', 'layout', 'offline'].map(name => source(new URL(`${name}.js`, import.meta.url))))
  const sheet = [...document.querySelectorAll('style')].find(style => style.textContent.includes('.readout'))
  const css = getComputedStyle(view.plot)
  const theme = ['text-color', 'background-color', 'primary-color'].map(name => `--st-${name}: ${css.getPropertyValue(`--st-${name}`)}`)
  const {figure, strip, readout, alt, sliders} = view.data
  const {frames = [], ...slider} = (sliders && await sliderToSave()) ?? {}
  const start = {figure, strip, readout, alt, position: slider.position, value: slider.value}
  const report = JSON.parse(view.data.report), words = selector => document.querySelector(selector)?.innerText.trim()
  report.title = words('h1')
  report.question = (!report.answer && words('.st-key-question')) || report.question || report.title
  report.link = `${location.origin}${location.pathname}?${report.query}`
  report.saved = new Date().toLocaleDateString('en-GB', {dateStyle: 'long'})
  let others = frames.filter(frame => frame.position !== start.position), file
  // The frames come coarse to fine, so those that must go to make the file small enough are the last.
  do {
    const saved = await packed({report, slider, start, others})
    file = new Blob([`<!doctype html><html lang="en"><meta charset="utf-8"><title>MLE/MAP explorer</title>
<meta name="viewport" content="width=device-width"><style>${sheet?.textContent ?? ''}</style>
<body class="stApp" style="${theme.join(';')}" data-saved="${saved}"><script>${library}</script>
<script type="module">${modules.join('\n').replaceAll(/^import .*$/gm, '')}</script></html>`], {type: 'text/html'})
    others = others.slice(0, Math.floor(0.75 * others.length))
  } while (file.size > MOST_BYTES && others.length)
  const href = URL.createObjectURL(file)
  make('a', {href, download: `${view.data.name}.html`}).click()
  setTimeout(() => URL.revokeObjectURL(href), 60000)
}

// A value as compressed JSON in a data: address.
async function packed(value) {
  const stream = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream('gzip'))
  const reader = new FileReader()
  reader.readAsDataURL(await new Response(stream).blob())
  return new Promise(done => { reader.onload = () => done(reader.result) })
}
