// plotly needs several screen refreshes to redraw. So under a held slider, a copy of its drawing stands in for it,
// and each frame only moves the copy's curves, markers and ticks. plotly's own drawing and state stay untouched.
import {clipped} from './labels.js'
import {axesOf} from './layout.js'
import {childrenOf, setAttributes, setText} from './patch.js'

const FAR = 20000, BEYOND = 100  // Points are kept within so many pixels, and dashes are drawn so far out of view.
const linesOf = text => text === '' ? [] : String(text).split('<br>')
const hasPlainTexts = ({text}) => Array.isArray(text) && !text.flatMap(linesOf).some(line => /[<&$]/.test(line))

// All of a figure that a sketch can't change. Two figures with the same outline can be sketched from each other.
export function outlineOf(traces, layout) {
  if (axesOf(layout).some(name => !layout[name].range)) return undefined
  const axesCanMove = traces.every(canMove) && !layout.shapes?.length && !layout.annotations?.length
  const axes = axesOf(layout).filter(name => axesCanMove && hasPlainTicks(layout[name]))
  const looks = traces.map(trace => {
    if (!canMove(trace)) return trace
    const {x, y, uid, name, text, hovertext, hovertemplate, customdata, ...look} = trace
    const ys = valuesOf(y), known = Array.from(valuesOf(x), (each, index) => isPoint(each, ys[index]))
    const isDrawn = [known.includes(true), known.some((each, index) => each && known[index + 1])]  // A point, and a line.
    const words = look.mode.includes('text') && (hasPlainTexts(trace) ? text.map(each => linesOf(each).length) : text)
    return [look, isDrawn, words, look.showlegend === false || layout.showlegend === false || name]
  })
  const ranges = Object.fromEntries(axes.map(name => [name, {...layout[name], range: undefined}]))
  return JSON.stringify([{...layout, ...ranges, meta: undefined}, looks], (key, value) => key === 'uid' ? undefined : value)
}

function canMove({type, mode, fill, line, marker, textfont, text, textposition, x, y, error_x, error_y}) {
  if (type !== 'scatter' || !mode || !x || !y || line?.shape || error_x || error_y || (fill && fill !== 'toself')) return false
  // Points with looks of their own keep them only if none is left out.
  const looks = [...Object.values({...marker, ...textfont}), ...Object.values(marker?.line ?? {}), textposition]
  if (mode.includes('text')) looks.push(text)
  if (!looks.some(look => Array.isArray(look) || look?.dtype)) return true
  const ys = valuesOf(y)
  return valuesOf(x).every((each, index) => isPoint(each, ys[index]))
}

// Beyond these sizes, plotly writes powers of ten.
function hasPlainTicks({range, type = 'linear', tickvals, dtick, tickformat, tickprefix, matches, zeroline}) {
  const size = Math.max(...range.map(Math.abs)), isOwn = tickvals || dtick || tickformat || tickprefix || matches || zeroline
  return type === 'linear' && !isOwn && 0.01 <= size && size < 10000
}

export class Sketch {
  constructor(plot) {
    this.plot = plot
    this.original = plot.querySelector('.cartesianlayer')
    this.copy = this.original.cloneNode(true)
    this.original.replaceWith(this.copy)
    this.ranges = {}
    plot.querySelector('.hoverlayer').style.display = 'none'  // It would tell of plotly's own drawing.
  }

  erase() {
    this.copy.replaceWith(this.original)
    this.plot.querySelector('.hoverlayer').style.display = ''
  }

  // Returns the traces and the axes as they now are, in the form that plotly gives its own.
  draw(traces, layout) {
    const axes = {}
    for (const name of axesOf(layout)) {
      const own = this.plot._fullLayout[name], {range} = layout[name]
      if (!own) continue
      const axis = axes[name] = scaled(own, range)
      if (`${range}` !== `${this.ranges[name] ?? own.range}`) drawTicks(this.copy, axis)
      this.ranges[name] = range
    }
    const moved = this.plot._fullData.map(own => {
      const trace = traces[own.index]
      if (own.visible !== true || !canMove(trace)) return own
      const now = {...own, name: trace.name, text: trace.text, x: valuesOf(trace.x), y: valuesOf(trace.y)}
      const group = this.copy.querySelector(`.trace${own.uid}`)
      if (group) drawTrace(group, now, axes[`xaxis${own.xaxis.slice(1)}`], axes[`yaxis${own.yaxis.slice(1)}`])
      return now
    })
    return {traces: moved, axes}
  }
}

// plotly's axis with another range.
function scaled(axis, range) {
  const [from, to] = axis._id.startsWith('y') ? range.toReversed() : range
  const linear = axis.type === 'linear' ? value => value : axis.d2l
  const d2p = value => hundredths(axis._length * (linear(value) - from) / (to - from))
  return {...axis, range, d2p}
}

function drawTrace(group, {x, y, text, line, cliponaxis}, xaxis, yaxis) {
  const pieces = [[]], points = [], near = pixel => Math.min(Math.max(pixel, -FAR), FAR)
  for (let index = 0; index < x.length; index++) {
    const across = near(xaxis.d2p(x[index])), up = near(yaxis.d2p(y[index]))
    if (isPoint(x[index], y[index]) && isPoint(across, up)) {
      pieces.at(-1).push([across, up])
      points.push({across, up, index})
    } else pieces.push([])
  }
  const paths = pieces.filter(piece => piece.length > 1).map(piece => `M${piece.join('L')}`)
  const curves = group.querySelector('.lines'), markers = group.querySelector('.points'), words = group.querySelector('.text')
  if (curves.firstChild) {
    const view = {left: -BEYOND, top: -BEYOND, right: xaxis._length + BEYOND, bottom: yaxis._length + BEYOND}
    const shown = line.dash === 'solid' ? paths : pieces.map(piece => pathWithin(piece, view))
    childrenOf(curves, 1)[0].setAttribute('d', shown.join(''))
  }
  group.querySelector('.js-fill')?.setAttribute('d', paths.map(path => `${path}Z`).join(''))
  const isShown = ({across, up}) => cliponaxis || (across >= 0 && across <= xaxis._length && up >= 0 && up <= yaxis._length)
  const place = (parent, move) => parent.firstChild && childrenOf(parent, points.length).forEach((node, at) => {
    setAttributes(node, {display: isShown(points[at]) ? 'inline' : 'none'})
    move(node, points[at])
  })
  place(markers, (marker, {across, up}) => setAttributes(marker, {transform: `translate(${across},${up})`}))
  const isPlain = words.firstChild && hasPlainTexts({text})
  place(words, (word, {across, up, index}) => {
    for (const part of word.querySelectorAll('text, tspan.line')) setAttributes(part, {x: across, y: up})
    const lines = isPlain ? linesOf(text[index]) : [], spans = word.querySelectorAll(lines.length > 1 ? 'tspan.line' : 'text')
    lines.forEach((each, at) => setText(spans[at], each))
  })
}

// The browser works out every dash of a line, however far out of view. On a long tail that takes several frames.
function pathWithin(points, view) {
  let path = '', end
  for (let at = 1; at < points.length; at++) {
    const [[x1, y1], [x2, y2]] = [points[at - 1], points[at]], part = clipped({x1, y1, x2, y2}, view)
    if (!part) continue
    const start = [part.x1, part.y1].map(hundredths).join()
    if (start !== end) path += `M${start}`
    path += `L${end = [part.x2, part.y2].map(hundredths).join()}`
  }
  return path
}

const hundredths = pixel => Math.round(100 * pixel) / 100

// By plotly's rule: the first step of 2, 5 or 10 times a power of ten that gives fewer ticks than the axis has room for.
function drawTicks(drawing, axis) {
  const isUpright = axis._id.startsWith('y'), [low, high] = axis.range.toSorted((a, b) => a - b)
  const room = axis.nticks || Math.min(Math.max(axis._length / (isUpright ? 40 : 80), 4), 9) + 1
  const rough = (high - low) / room, power = 10 ** Math.floor(Math.log10(rough))
  const step = power * ([2, 5].find(each => each > rough / power) ?? 10), slack = (high - low) / 1e4, ticks = []
  for (let count = Math.ceil((low - slack) / step); count * step <= high + slack; count++) ticks.push(+(count * step).toPrecision(14))
  // Each element slides along the axis, and keeps its place across it.
  const slide = (element, tick) => {
    const [, x, y] = element.getAttribute('transform').match(/translate\(([^,]+),([^)]+)\)/), to = axis._offset + axis.d2p(tick)
    setAttributes(element, {transform: isUpright ? `translate(${x},${to})` : `translate(${to},${y})`})
  }
  const each = (selector, ticks, move) => {
    const old = [...drawing.querySelectorAll(selector)]
    if (!old.length) return
    for (const extra of old.slice(ticks.length)) extra.remove()
    ticks.forEach((tick, at) => move(old[at] ?? old[0].parentNode.appendChild(old[0].cloneNode(true)), tick))
  }
  each(`.${axis._id}grid`, ticks.filter(tick => axis.d2p(tick) > 1 && axis.d2p(tick) < axis._length - 1), slide)
  each(`g.${axis._id}tick`, ticks, ({firstChild: label}, tick) => {
    slide(label, tick)
    setText(label, `${tick}${axis.ticksuffix ?? ''}`.replace('-', '−'))
    label.style.opacity = 1  // plotly hides a label that overlaps the chart's edge.
  })
}

const isKnown = value => typeof value === 'string' || Number.isFinite(value)
const isPoint = (x, y) => isKnown(x) && isKnown(y)
const decoded = new WeakMap()

// charts/chart.py sends an array as its bytes.
function valuesOf(array) {
  if (!array.dtype) return array
  if (!decoded.has(array)) {
    const text = atob(array.bdata), bytes = new Uint8Array(text.length)
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at)
    decoded.set(array, new (array.dtype === 'f4' ? Float32Array : Float64Array)(bytes.buffer))
  }
  return decoded.get(array)
}
