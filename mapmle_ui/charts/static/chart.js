// Keeps one plotly chart alive across Streamlit's reruns, with the visitor's zoom and legend choices.
import {follow} from './drag.js'
import {addMenu} from './menu.js'

const CONFIG = {displayModeBar: false, showSendToCloud: false, showTips: false, doubleClick: false}
const views = new WeakMap()
const groupOf = trace => trace.legendgroup || trace.name

export async function update({parentElement, data, setTriggerValue}) {
  if (!views.has(parentElement)) views.set(parentElement, create(parentElement))
  const view = views.get(parentElement)
  if (view.data?.subject !== data.subject) Object.assign(view, {zoom: {}, hidden: new Set()})
  const changed = view.data?.figure !== data.figure
  view.data = data
  view.plot.setAttribute('aria-label', data.alt)
  // Asking for the next position first lets the server work while this one is drawn.
  if (data.sliders) follow(data, report => setTriggerValue('held', report))
  if (changed || view.look !== look(view)) await draw(view)
}

function create(parent) {
  const root = parent.appendChild(Object.assign(document.createElement('div'), {className: 'chart'}))
  const plot = root.appendChild(Object.assign(document.createElement('div'), {className: 'plot', role: 'img'}))
  const view = {root, plot, config: CONFIG, resetZoom: () => { view.zoom = {}; draw(view) }}
  view.menu = addMenu(view)
  new ResizeObserver((_, observer) => {
    if (!root.isConnected) { observer.disconnect(); Plotly.purge(plot) }
    else if (view.look !== look(view)) draw(view)  // also the first drawing, if it was mounted out of sight
  }).observe(plot)
  return view
}

function look({plot}) {
  return [plot.clientWidth, plot.clientHeight, getComputedStyle(plot).getPropertyValue('--st-text-color')].join()
}

async function draw(view) {
  const {plot} = view
  if (!plot.clientWidth) return
  const {data: traces, layout} = JSON.parse(view.data.figure)
  const css = getComputedStyle(plot), background = css.getPropertyValue('--st-background-color')
  const narrow = plot.clientWidth < 520, first = !view.look
  view.look = look(view)
  Object.assign(layout, {width: plot.clientWidth, height: plot.clientHeight})
  Object.assign(layout.font, {color: css.getPropertyValue('--st-text-color'), family: css.fontFamily})
  if (narrow) {
    const overrides = {font: {size: 12}, margin: {l: 40, r: 10, b: 40}, ...layout.meta.narrow}
    for (const [part, changes] of Object.entries(overrides)) Object.assign(layout[part], changes)
  }
  // On a touch screen a swipe must scroll the page, so zooming waits for full screen.
  if (matchMedia('(pointer: coarse)').matches && !document.fullscreenElement) layout.dragmode = false
  for (const [name, axis] of Object.entries(layout)) {
    if (!/^[xy]axis/.test(name)) continue
    const kept = view.zoom[name] ?? (view.data.held && !axis.range && plot._fullLayout?.[name]?.range)
    if (kept) Object.assign(axis, {range: [...kept], autorange: false})
  }
  for (const trace of traces) {
    if (view.hidden.has(groupOf(trace))) trace.visible = 'legendonly'
    if (trace.textfont?.shadow) trace.textfont.shadow = Array(4).fill(`0 0 4px ${background}`).join()
    if (narrow && trace.textfont?.size) trace.textfont.size = 13
  }
  await Plotly.react(plot, traces, layout, CONFIG)
  view.menu.refresh()
  if (first) listen(view)
}

function listen(view) {
  view.plot.on('plotly_relayout', change => {
    for (const key of Object.keys(change)) {
      const name = key.match(/^([xy]axis\d*)\.range/)?.[1]
      if (name) view.zoom[name] = [...view.plot.layout[name].range]
    }
    view.menu.refresh()
  })
  view.plot.on('plotly_restyle', () => {
    view.hidden = new Set(view.plot.data.filter(trace => trace.visible === 'legendonly').map(groupOf))
  })
  view.plot.on('plotly_doubleclick', view.resetZoom)
}
