// Keeps one plotly chart alive across Streamlit's reruns, with the visitor's zoom and legend choices.
// The chart fills the element `.chart .plot` and follows its size, so a style sheet sets the height there.
import {follow} from './drag.js'
import {placeLabels, withoutRoughLabels} from './labels.js'
import {addMenu} from './menu.js'
import {addPicking, hasRows} from './pick.js'

const CONFIG = {displayModeBar: false, showSendToCloud: false, showTips: false, doubleClick: false}
const views = new WeakMap()
const groupOf = trace => trace.legendgroup || trace.name

export async function update({parentElement, data, setTriggerValue}) {
  if (!views.has(parentElement)) views.set(parentElement, create(parentElement))
  const view = views.get(parentElement)
  if (view.data?.subject !== data.subject) Object.assign(view, {zoom: {}, hidden: new Set()})
  const changed = view.data?.figure !== data.figure
  const released = view.data?.held && !data.held
  Object.assign(view, {data, setTriggerValue})
  view.plot.setAttribute('aria-label', data.alt)
  // Asking for the next position first lets the server work while this one is drawn.
  if (data.sliders) follow(data, report => setTriggerValue('held', report))
  if (changed || view.look !== look(view)) await draw(view)
  else if (released && view.look) placeLabels(view.plot)
}

function create(parent) {
  const root = parent.appendChild(Object.assign(document.createElement('div'), {className: 'chart'}))
  const plot = root.appendChild(Object.assign(document.createElement('div'), {className: 'plot', role: 'img'}))
  const scene = parent.closest('[class*=st-key-scene-]')  // it holds the readout too
  const view = {root, plot, scene, resetZoom: () => { view.zoom = {}; draw(view) }}
  view.menu = addMenu(view)
  addPicking(plot, view.scene, value => view.setTriggerValue('picked', value))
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
  const {data, layout} = JSON.parse(view.data.figure), traces = withoutRoughLabels(data)
  const css = getComputedStyle(plot), background = css.getPropertyValue('--st-background-color')
  const narrow = plot.clientWidth < 520, first = !view.look
  view.look = look(view)
  Object.assign(layout, {width: plot.clientWidth, height: plot.clientHeight})
  Object.assign(layout.font, {color: css.getPropertyValue('--st-text-color'), family: css.fontFamily})
  if (narrow) tighten(layout, traces)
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

// On a phone the legend starts in the left margin, where four entries fit one line, unless names of rows are there.
function tighten(layout, traces) {
  const margin = {l: 40, r: 8, t: 28, b: 36}
  const x = hasRows(layout, traces) ? 0 : -(margin.l - 2) / (layout.width - margin.l - margin.r)
  const legend = {x, xanchor: 'left', indentation: -3, font: {size: 11}}
  for (const overrides of [{font: {size: 12}, margin, legend}, layout.meta.narrow]) {
    for (const [part, changes] of Object.entries(overrides)) Object.assign(layout[part], changes)
  }
}

function listen(view) {
  const label = () => view.plot._fullLayout && placeLabels(view.plot, view.data.held)
  label()
  view.plot.on('plotly_afterplot', label)
  document.fonts.ready.then(label)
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
