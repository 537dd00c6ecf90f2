// The chart's menu: full screen, a table of its numbers, and downloads made in the browser on click.
const make = (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties)
  element.append(...children)
  return element
}

export function addMenu(view) {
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
    item('Download HTML', () => page(view))))
  menu.onkeydown = event => { if (event.key === 'Escape') menu.open = false }
  view.plot.addEventListener('pointerdown', () => { menu.open = false })
  view.root.append(make('div', {className: 'tools'}, reset, menu), table)

  function refresh() {
    reset.hidden = !Object.keys(view.zoom).length
    if (!table.hidden) table.replaceChildren(numbers(view))
  }
  return {refresh}
}

const plain = markup => new DOMParser().parseFromString(String(markup ?? ''), 'text/html').body.textContent
const shown = value => typeof value === 'number' ? String(+value.toPrecision(10)) : plain(value)

function numbers({plot}) {
  const row = (tag, cells) => make('tr', {}, ...cells.map(cell => make(tag, {}, cell)))
  const axes = plot._fullLayout
  const rows = plot._fullData.filter(trace => trace.hoverinfo !== 'skip' && trace.x && trace.y && !trace.z).flatMap(trace => {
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

function figure({plot}) {
  const paper_bgcolor = getComputedStyle(plot).getPropertyValue('--st-background-color')
  return {data: plot.data, layout: {...plot.layout, paper_bgcolor, width: undefined, height: undefined}}
}

function image(view, format) {
  Plotly.downloadImage(figure(view), {format, filename: view.data.name, width: 1100, height: 620, scale: format === 'png' ? 2 : 1})
}

async function page(view) {
  const library = await (await fetch(new URL(view.data.plotly, document.baseURI))).text()
  const {layout} = figure(view), {data} = JSON.parse(view.data.figure)
  const json = JSON.stringify({data, layout, config: {displaylogo: false, showSendToCloud: false, responsive: true}})
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>MLE/MAP explorer</title>
<body style="margin:0"><div id="chart" style="height:100vh"></div><script>${library}</script>
<script>Plotly.newPlot('chart', ${json.replaceAll('<', '\\u003c')})</script></html>`
  const href = URL.createObjectURL(new Blob([html], {type: 'text/html'}))
  make('a', {href, download: `${view.data.name}.html`}).click()
  setTimeout(() => URL.revokeObjectURL(href), 60000)
}
