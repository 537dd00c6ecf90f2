// Places the label of every mark by one rule: in the free spot nearest its marker, by preference above it.
// It measures what plotly has drawn, in pixels, so it suits any size, zoom and font.
import {childrenOf, setAttributes, setText} from './patch.js'

const CELL = 2, STEP = 3  // The map of ink has square cells, and the spots that are tried lie on a grid.
const CLEARANCE = 3  // So many pixels stay free between a label and anything else.
const WORD_GAP = 7  // Labels side by side need this much more, or they would read as one.
const LEADER_FROM = 13  // A label further than this from its marker's edge is tied to it by a line.
// Each fault of a spot counts as this many pixels of distance from the marker.
const COST = {touching: 2000, nearerAnotherMark: 14, below: 8, offCentre: 0.12, moving: 30}
const lastSpots = new WeakMap()
const isLabelled = trace => trace.meta === 'labelled mark' && trace.visible === true

export function plain(markup) {
  const text = String(markup ?? '')
  return /[<&]/.test(text) ? new DOMParser().parseFromString(text, 'text/html').body.textContent : text
}

// While `steady`, as during a drag, a label keeps its place beside its marker unless another is much better.
// The traces and axes are plotly's, unless a sketch has moved them.
export function placeLabels(plot, steady = false, {traces, axes} = {traces: plot._fullData, axes: plot._fullLayout}) {
  const svg = plot.querySelector('.main-svg'), {font} = plot._fullLayout
  const labelled = traces.filter(isLabelled)
  const layer = svg.querySelector('.mark-labels') ?? svg.appendChild(shape('g', {class: 'mark-labels'}))
  const look = {fill: font.color, 'font-family': font.family, 'font-size': font.size + 1, 'font-weight': 600}
  setAttributes(layer, {'pointer-events': 'none', 'text-anchor': 'middle', ...look})
  const [words, lines] = childrenOf(layer, 2, () => shape('g'))
  const all = childrenOf(words, labelled.length, () => shape('text')).map((element, index) => markOf(labelled[index], axes, element))
  const texts = all.length ? boxesOf(plot, '.textpoint text, .bartext, .annotation-text, .legend') : []
  const spots = [...new Set(all.map(mark => mark.subplot))].flatMap(subplot => {
    const marks = all.filter(mark => mark.subplot === subplot), {area} = marks[0]
    for (const mark of marks) {
      const before = steady ? lastSpots.get(plot)?.find(spot => spot.mark.key === mark.key) : undefined
      Object.assign(mark, {before, width: mark.element.getBBox().width, height: 1.1 * look['font-size']})
    }
    return arrange(marks, {area, marks, texts, inkIn: inkMap(plot, area)})
  })
  write(spots, lines, font)
  lastSpots.set(plot, spots)
  return spots
}

// Each label goes along with its marker. This measures nothing, so it is several times quicker than placing them.
export function glideLabels(plot, {traces, axes}) {
  const {font} = plot._fullLayout, spots = lastSpots.get(plot) ?? [], [words, lines] = plot.querySelector('.mark-labels').children
  const labelled = traces.filter(isLabelled), elements = [...words.children]
  for (const spot of spots) {
    const {element, area, width, height, x, y} = spot.mark, now = markOf(labelled[elements.indexOf(element)], axes, element)
    spot.x = clamp(spot.x + now.x - x, area.left + width / 2, area.right - width / 2)
    spot.y = clamp(spot.y + now.y - y, area.top + height / 2, area.bottom - height / 2)
    Object.assign(spot.mark, now)
    spot.leader &&= leaderTo(box(spot.x - width / 2, spot.y - height / 2, width, height), now) ?? spot.leader
  }
  write(spots, lines, font)
}

function write(spots, lines, font) {
  for (const {mark, x, y} of spots) setAttributes(mark.element, {x, y: y + 0.32 * (font.size + 1)})
  const led = spots.filter(spot => spot.leader)
  childrenOf(lines, led.length, () => shape('line', {'stroke-width': 1}))
    .forEach((line, index) => setAttributes(line, {...led[index].leader, stroke: led[index].mark.colour}))
}

// The marks choose in turn. If that leaves one with no free spot, they try again with that one first.
function arrange(marks, scene) {
  let order = marks, best, lowest = Infinity
  for (let attempt = 0; attempt < marks.length; attempt++) {
    const spots = []
    for (const mark of order) spots.push(bestSpot(mark, scene, spots))
    const cost = spots.reduce((sum, spot) => sum + spot.cost, 0)
    if (cost < lowest) [best, lowest] = [spots, cost]
    const crowded = spots.slice(1).find(spot => spot.cost >= COST.touching)?.mark
    if (!crowded) break
    order = [crowded, ...order.filter(mark => mark !== crowded)]
  }
  return best
}

// The labels as parts of the layout, since plotly makes its images from the figure and not from the page.
export function labelsAsLayout(plot) {
  const {_size: paper, font} = plot._fullLayout
  const across = x => (x - paper.l) / paper.w, up = y => 1 - (y - paper.t) / paper.h
  const onPaper = {xref: 'paper', yref: 'paper'}, placed = placeLabels(plot)
  const annotations = placed.map(({mark, x, y}) => ({
    ...onPaper, x: across(x), y: up(y), xanchor: 'center', yanchor: 'middle', showarrow: false,
    text: mark.markup, font: {size: font.size + 1, weight: 600}}))
  const shapes = placed.filter(({leader}) => leader).map(({mark, leader: {x1, y1, x2, y2}}) => ({
    ...onPaper, type: 'line', x0: across(x1), y0: up(y1), x1: across(x2), y1: up(y2), line: {color: mark.colour, width: 1}}))
  return {
    annotations: [...plot.layout.annotations ?? [], ...annotations],
    shapes: [...plot.layout.shapes ?? [], ...shapes],
  }
}

// A zoom or a held slider can put a mark out of view. Its label then waits at the edge, with an arrow.
function markOf(trace, axes, element) {
  const xaxis = axes[`xaxis${trace.xaxis.slice(1)}`], yaxis = axes[`yaxis${trace.yaxis.slice(1)}`]
  const area = box(xaxis._offset, yaxis._offset, xaxis._length, yaxis._length)
  const [x, y] = [[xaxis, trace.x[0]], [yaxis, trace.y[0]]].map(([axis, value]) => axis._offset + axis.d2p(value))
  let markup = trace.name
  if (x < area.left - 1) markup = `← ${markup}`
  else if (x > area.right + 1) markup += ' →'
  else if (y < area.top - 1) markup += ' ↑'
  else if (y > area.bottom + 1) markup += ' ↓'
  setText(element, plain(markup))
  return {
    x: clamp(x, area.left, area.right), y: clamp(y, area.top, area.bottom), radius: trace.marker.size / 2,
    colour: trace.marker.color, key: trace.name.replace(/[\d.,]/g, '') + trace.marker.color, markup, element,
    area, subplot: trace.xaxis + trace.yaxis,
  }
}

function bestSpot(mark, {area, marks, texts, inkIn}, taken) {
  const {width, height, before} = mark
  const words = [...texts, ...taken.map(spot => grown(spot.label, WORD_GAP, 0))], leaders = taken.flatMap(spot => spot.leader ?? [])
  // A label has not moved if it stays where it was, or glides along with its marker.
  const still = before ? [before.mark, mark].map(from => ({dx: before.x - from.x, dy: before.y - from.y})) : []
  const columns = offsets(area.left + width / 2 + 2 - mark.x, area.right - width / 2 - 2 - mark.x, still.map(({dx}) => dx))
  const rows = offsets(area.top + height / 2 - mark.y, area.bottom - height / 2 - 1 - mark.y, still.map(({dy}) => dy))
  let best = {cost: Infinity}
  for (const dy of rows) {
    if (Math.abs(dy) - height / 2 > best.cost) break
    for (const dx of columns) {
      if (Math.abs(dx) - width / 2 > best.cost) break
      const x = mark.x + dx, y = mark.y + dy, label = box(x - width / 2, y - height / 2, width, height)
      const away = distance(label, mark), room = grown(label, CLEARANCE), ink = inkIn(room)
      let cost = away + COST.offCentre * Math.abs(dx) + (dy > 0 ? COST.below : 0)
      // Where no spot is free, the least ink wins, and covering other words is worst.
      if (ink) cost += COST.touching + 10 * ink
      if (cost >= best.cost) continue
      if (before) cost += Math.min(COST.moving, ...still.map(spot => 3 * Math.hypot(dx - spot.dx, dy - spot.dy)))
      if (words.some(text => overlap(text, room))) cost += 10 * COST.touching
      if (marks.some(other => distance(label, other) < away - 2)) cost += COST.nearerAnotherMark
      if (leaders.some(leader => clipped(leader, room))) cost += COST.touching
      const leader = leaderTo(label, mark)
      if (leader && words.some(text => clipped(leader, grown(text, 1)))) cost += COST.touching
      if (cost < best.cost) best = {mark, x, y, label, leader, cost}
    }
  }
  return best
}

// The offsets from a marker to try between `low` and `high`, the nearest first.
function offsets(low, high, more) {
  const found = more.filter(offset => low <= offset && offset <= high)
  for (let offset = STEP * Math.ceil(low / STEP); offset <= high; offset += STEP) found.push(offset)
  return found.length ? found.sort((a, b) => Math.abs(a) - Math.abs(b) || b - a) : [(low + high) / 2]
}

function leaderTo(label, mark) {
  const length = distance(label, mark)
  if (length < mark.radius + LEADER_FROM) return undefined
  const end = nearest(label, mark)
  const along = pixels => [mark.x + (end.x - mark.x) * pixels / length, mark.y + (end.y - mark.y) * pixels / length]
  const [x1, y1] = along(mark.radius + 1), [x2, y2] = along(length - 1)
  return {x1, y1, x2, y2}
}

// Returns a function that counts the inked cells in a box at once, from running sums over the plot.
function inkMap(plot, area) {
  const columns = Math.ceil((area.right - area.left) / CELL) + 2, rows = Math.ceil((area.bottom - area.top) / CELL) + 2
  const sums = new Int32Array(columns * rows)
  const column = x => clamp(Math.floor((x - area.left) / CELL) + 1, 1, columns - 1)
  const row = y => clamp(Math.floor((y - area.top) / CELL) + 1, 1, rows - 1)
  const ink = (left, top, right, bottom) => {
    for (let r = row(top); r <= row(bottom); r++) sums.fill(1, r * columns + column(left), r * columns + column(right) + 1)
  }
  for (const {left, top, right, bottom} of boxesOf(plot, '.cartesianlayer :is(path.point, .point path)')) ink(left, top, right, bottom)
  for (const path of plot.querySelectorAll('.cartesianlayer path.js-line, .shapelayer path')) {
    const half = parseFloat(path.style.strokeWidth) / 2
    if (!half) continue  // This outlines a shaded area, which a label may lie on.
    for (const segment of segmentsOf(path)) {
      const {x1, y1, x2, y2} = clipped(segment, area) ?? {}
      const pieces = Math.ceil(Math.hypot(x2 - x1, y2 - y1) / CELL) || 1
      for (let piece = 0; x1 !== undefined && piece <= pieces; piece++) {
        const x = x1 + (x2 - x1) * piece / pieces, y = y1 + (y2 - y1) * piece / pieces
        ink(x - half, y - half, x + half, y + half)
      }
    }
  }
  for (let r = 1; r < rows; r++) {
    for (let at = r * columns + 1, inRow = 0; at < (r + 1) * columns; at++) {
      inRow += sums[at]
      sums[at] = inRow + sums[at - columns]
    }
  }
  return ({left, top, right, bottom}) => {
    const above = (row(top) - 1) * columns, last = row(bottom) * columns, first = column(left) - 1, end = column(right)
    return sums[last + end] - sums[last + first] - sums[above + end] + sums[above + first]
  }
}

// plotly writes its lines with the commands M and L, and its steps and rectangles with H and V.
function* segmentsOf(path) {
  const {e: left, f: top} = path.getCTM()
  let x, y
  for (const [, command, first, second] of (path.getAttribute('d') ?? '').matchAll(/([MLHV])([-+\d.e]+),?([-+\d.e]*)/g)) {
    const [x1, y1] = [x, y]
    if (command === 'H') x = left + +first
    else if (command === 'V') y = top + +first
    else [x, y] = [left + +first, top + +second]
    if (command !== 'M') yield {x1, y1, x2: x, y2: y}
  }
}

function boxesOf(plot, selector) {
  return [...plot.querySelectorAll(selector)].flatMap(element => {
    const {x, y, width, height} = element.getBBox(), {a, d, e, f} = element.getCTM()
    return width ? [box(e + a * x, f + d * y, a * width, d * height)] : []
  })
}

// The part of a segment that lies in a box, if any (Liang and Barsky's method).
export function clipped({x1, y1, x2, y2}, {left, top, right, bottom}) {
  const dx = x2 - x1, dy = y2 - y1
  let from = 0, to = 1
  for (const [speed, room] of [[-dx, x1 - left], [dx, right - x1], [-dy, y1 - top], [dy, bottom - y1]]) {
    if (speed < 0) from = Math.max(from, room / speed)
    else if (speed > 0) to = Math.min(to, room / speed)
    else if (room < 0) return undefined
  }
  return from <= to ? {x1: x1 + from * dx, y1: y1 + from * dy, x2: x1 + to * dx, y2: y1 + to * dy} : undefined
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high)
const box = (left, top, width, height) => ({left, top, right: left + width, bottom: top + height})
const grown = ({left, top, right, bottom}, x, y = x) => ({left: left - x, top: top - y, right: right + x, bottom: bottom + y})
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
const nearest = ({left, top, right, bottom}, {x, y}) => ({x: clamp(x, left, right), y: clamp(y, top, bottom)})

function distance(label, point) {
  const {x, y} = nearest(label, point)
  return Math.hypot(x - point.x, y - point.y)
}

const shape = (tag, attributes = {}) => setAttributes(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes)
