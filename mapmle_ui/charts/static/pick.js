// A click or tap picks a point that has `customdata`. In a chart of rows, the whole row picks it, name and all.
// An element of the readout that has `data-pick` is picked likewise, or by Enter or Space.
// Where the layout has `meta.taps`, a tap anywhere on the plot picks its own place, as "x,y".
const REACH = 22  // So many pixels are about half a fingertip.

export const hasRows = ({yaxis}, traces) =>
  Boolean(yaxis.ticktext) || yaxis.type === 'category' || traces.some(trace => trace.orientation === 'h')

export function addPicking(plot, scene, pick) {
  const pickInReadout = event => {
    const element = event.target.closest('[data-pick]')
    if (!element || !plot.isConnected) return
    event.preventDefault()  // Space would scroll, and a button would click as well.
    pick(element.dataset.pick)
  }
  scene.addEventListener('click', pickInReadout)
  scene.addEventListener('keydown', event => ['Enter', ' '].includes(event.key) && pickInReadout(event))
  plot.addEventListener('pointermove', event => {
    event.target.style.cursor = valueAt(plot, event) === undefined ? '' : 'pointer'
  })
  // plotly repeats a tap as a click of its own, so a press picks only once.
  let pressed = false
  plot.addEventListener('pointerdown', () => { pressed = true })
  plot.addEventListener('click', event => {
    const value = pressed ? valueAt(plot, event) : undefined
    if (value === undefined) return
    pressed = false
    pick(value)
  })
}

function placeAt(plot, clientX, clientY) {
  const corner = plot.getBoundingClientRect(), {xaxis, yaxis} = plot._fullLayout
  const x = clientX - corner.left - xaxis._offset, y = clientY - corner.top - yaxis._offset
  return x < 0 || x > xaxis._length || y < 0 || y > yaxis._length ? undefined : `${xaxis.p2d(x)},${yaxis.p2d(y)}`
}

function valueAt(plot, {clientX, clientY}) {
  if (plot.layout?.meta?.taps) return placeAt(plot, clientX, clientY)
  const traces = plot._fullData?.filter(trace => trace.customdata && trace.visible === true)
  if (!traces?.length) return undefined
  const corner = plot.getBoundingClientRect(), rows = hasRows(plot.layout, plot.data)
  let value, nearest = Infinity
  for (const trace of traces) {
    const [xaxis, yaxis] = ['x', 'y'].map(letter => plot._fullLayout[`${letter}axis${trace[`${letter}axis`].slice(1)}`])
    const x = clientX - corner.left - xaxis._offset, y = clientY - corner.top - yaxis._offset
    if (rows && (y < 0 || y > yaxis._length)) continue  // The legend and the axis belong to no row.
    const reach = rows ? Math.abs(yaxis.l2p(1) - yaxis.l2p(0)) / 2 : REACH
    trace.customdata.forEach((each, index) => {
      const away = Math.hypot(rows ? 0 : xaxis.d2p(trace.x[index]) - x, yaxis.d2p(trace.y[index]) - y)
      if (away <= reach && away < nearest) [value, nearest] = [each, away]
    })
  }
  return value
}
