// Keeps one plotly chart alive across Streamlit's reruns, with the visitor's zoom and legend choices.
// The chart fills the element `.chart .plot` and follows its size, so a style sheet sets the height there.
import {follow} from './follow.js'
import {glideLabels, placeLabels} from './labels.js'
import {axesOf, fitted, widen} from './layout.js'
import {addMenu} from './menu.js'
import {setHtml} from './patch.js'
import {addPicking} from './pick.js'
import {addPoints} from './points.js'
import {Sketch, outlineOf} from './sketch.js'
import {addThreshold} from './threshold.js'
import {addTrail} from './trail.js'

const CONFIG = {displayModeBar: false, showSendToCloud: false, showTips: false, doubleClick: false}
const LABELS_MS = 150  // Under a held slider, labels look for a better place this often.
const views = new WeakMap()
const groupOf = trace => trace.legendgroup || trace.name

export function update({parentElement, data, setTriggerValue}) {
  if (!views.has(parentElement)) views.set(parentElement, create(parentElement))
  const view = views.get(parentElement)
  if (view.data?.subject !== data.subject) Object.assign(view, {zoom: {}, hidden: new Set()})
  Object.assign(view, {data, setTriggerValue, layout: JSON.parse(data.figure).layout})
  return data.sliders ? follow(JSON.parse(data.sliders), view.showFrame) : show(view)
}

// Shows a frame from a held slider or, without one, what the server last sent.
async function show(view, frame, held = false) {
  if (!frame && view.points.isHeld) return
  const {figure, strip = '', readout, alt, keepsAxes} = frame ?? view.data, released = view.held && !held
  const changed = figure !== view.figure
  Object.assign(view, {figure, held, keepsAxes})
  // A read after a write lays the page out again, so a frame reads first. At rest, the strip may change the plot's room.
  if (!held) showStrip(view, strip)
  const isStale = !held && (view.sketch || view.look !== look(view))
  const fit = (changed || isStale) && view.plot.clientWidth && fitted(figure, view.plot)
  // A release can come just before the chart's new data, and write an old readout over Streamlit's new one.
  const wroteAnother = view.readout !== undefined && view.readout !== readout
  if (held || released || wroteAnother) showReadout(view, readout, held)
  showStrip(view, strip)
  if (changed) view.plot.setAttribute('aria-label', alt)
  if (fit) return draw(view, fit)
  if (released && view.look) { placeLabels(view.plot); view.menu.refresh(); view.points.refresh() }
}

function showStrip(view, html) {
  if (html !== view.stripHtml) setHtml(view.strip, view.stripHtml = html)
}

// Streamlit writes the readout only when its own copy changes, so the frames' readouts can use the same element.
function showReadout(view, readout, held) {
  const element = view.scene.querySelector('.stHtml')
  if (!element || (held && readout === view.readout && element.firstChild === view.readoutNode)) return
  // On a phone the sliders lie beneath it, and would jump under the finger if it shrank.
  element.style.minHeight = held ? element.style.minHeight || `${element.offsetHeight}px` : ''
  setHtml(element, readout)
  Object.assign(view, {readout, readoutNode: element.firstChild})
}

function create(parent) {
  const root = parent.appendChild(Object.assign(document.createElement('div'), {className: 'chart'}))
  const strip = root.appendChild(Object.assign(document.createElement('div'), {className: 'strip'}))
  const plot = root.appendChild(Object.assign(document.createElement('div'), {className: 'plot', role: 'img'}))
  const scene = parent.closest('[class*=st-key-scene-]')  // It holds the readout too.
  const view = {root, strip, plot, scene, resetZoom: () => { view.zoom = {}; draw(view) }}
  view.menu = addMenu(view)
  const trail = addTrail(view)
  view.showFrame = (frame, held) => show(view, trail.onto(frame, held), held)
  view.points = addPoints(view, view.showFrame)
  addPicking(plot, view.scene, value => view.setTriggerValue('picked', value))
  addThreshold(plot, value => view.setTriggerValue('picked', value))
  new ResizeObserver((_, observer) => {
    if (!root.isConnected) { observer.disconnect(); Plotly.purge(plot) }
    else if (plot.clientWidth && view.look !== look(view)) draw(view)  // This also draws a chart that was mounted out of sight.
  }).observe(plot)
  return view
}

function look({plot}) {
  return [plot.clientWidth, plot.clientHeight, getComputedStyle(plot).getPropertyValue('--st-text-color')].join()
}

async function draw(view, {traces, layout} = fitted(view.figure, view.plot)) {
  const {plot} = view, first = !view.look
  widen(layout, view.layout)
  // An axis that moved would take a dragged point out from under the finger.
  if (view.keepsAxes) for (const name of axesOf(layout)) layout[name] = structuredClone(plot.layout[name])
  for (const name of axesOf(layout).filter(name => view.zoom[name])) {
    Object.assign(layout[name], {range: [...view.zoom[name]], autorange: false})
  }
  for (const trace of traces) if (view.hidden.has(groupOf(trace))) trace.visible = 'legendonly'
  const outline = outlineOf(traces, layout)
  if (view.held && outline && outline === view.outline) return sketch(view, traces, layout)
  view.sketch?.erase()
  Object.assign(view, {outline, sketch: undefined, look: [layout.width, layout.height, layout.font.color].join()})
  await Plotly.react(plot, traces, layout, CONFIG)
  if (!view.held) view.menu.refresh()
  view.points.refresh()
  if (first) listen(view)
}

function sketch(view, traces, layout) {
  view.sketch ??= new Sketch(view.plot)
  view.sketched = view.sketch.draw(traces, layout)
  view.points.refresh(layout, view.sketched.axes)
  glideLabels(view.plot, view.sketched)
  view.labelling ??= setTimeout(() => {
    view.labelling = undefined
    if (view.sketch && view.plot.isConnected) placeLabels(view.plot, true, view.sketched)
  }, LABELS_MS)
}

function listen(view) {
  const label = () => view.plot._fullLayout && !view.sketch && placeLabels(view.plot, view.held)
  label()
  view.plot.on('plotly_afterplot', label)
  document.fonts.ready.then(label)
  view.plot.on('plotly_relayout', change => {
    for (const key of Object.keys(change)) {
      const name = key.match(/^([xy]axis\d*)\.range/)?.[1]
      if (name) view.zoom[name] = [...view.plot.layout[name].range]
    }
    view.menu.refresh()
    view.points.refresh()
  })
  view.plot.on('plotly_restyle', () => {
    view.outline = undefined
    view.hidden = new Set(view.plot.data.filter(trace => trace.visible === 'legendonly').map(groupOf))
  })
  view.plot.on('plotly_doubleclick', view.resetZoom)
}
