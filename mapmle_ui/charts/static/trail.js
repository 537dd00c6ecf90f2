// Fitting by hand. A drag on the chart stands in for the slider that `meta.scrub` names, and each frame that the
// thumb passes leaves its point behind. Frames don't know where the student has been since they were drawn.
import {drive} from './follow.js'

export function addTrail(view) {
  const {plot} = view, passed = new Map()
  let last = {}, isScrubbing = false
  const report = (kind, ...more) => view.setTriggerValue('picked', `${kind}:${[...passed.keys(), ...more].join()}`)

  // The frame, with the server's trail and the points passed since.
  function onto(frame, held) {
    if (!frame && !held) passed.clear()
    if (!view.layout.meta.trail || !(frame || held)) return frame
    if (last.frame === frame && last.data === view.data) return last.result
    const source = frame ?? view.data, figure = JSON.parse(source.figure), own = JSON.parse(view.data.figure).data
    if (!figure.layout.meta.trail) return frame
    const {here} = JSON.parse(figure.layout.meta.trail), {here: start, best: before} = JSON.parse(view.layout.meta.trail)
    // A frame of the prior's slider keeps the point, and has its own heights for the whole trail.
    if (frame && !passed.size && `${here.point}` === `${start.point}`) return frame
    if (!frame?.keepsAxes) passed.set(here.point.join(), here)
    const isTrail = trace => trace.meta === 'trail', isBest = trace => trace.legendgroup === 'best'
    const stops = [...passed.values()], trail = figure.data.find(isTrail), mark = figure.data.find(isBest)
    for (const axis of 'xy') trail[axis] = [...own.find(isTrail)[axis], ...stops.map(stop => stop[axis])]
    const best = [here, ...stops].reduce((best, stop) => stop.score > best.score ? stop : best, before ?? here)
    if (mark) Object.assign(mark, {x: [best.x], y: [best.y ?? figure.layout.yaxis.range[0]], name: best.label})
    last = {frame, data: view.data, result: {...source, figure: JSON.stringify(figure)}}
    return last.result
  }

  function scrub(down) {
    const name = plot.layout?.meta?.scrub, {xaxis, yaxis} = plot._fullLayout ?? {}
    if (!name || down.button) return
    const corner = plot.getBoundingClientRect(), across = ({clientX}) => clientX - corner.left - xaxis._offset
    const depth = down.clientY - corner.top - yaxis._offset
    const slider = across(down) > -12 && depth > 0 && drive(name)
    if (!slider) return
    const ended = new AbortController(), {signal} = ended, start = JSON.parse(view.data.sliders).find(each => each.name === name)
    const move = event => slider.move(xaxis.p2d(across(event)))
    const end = () => { slider.release(); ended.abort(); isScrubbing = false }
    isScrubbing = true
    if (down.pointerType === 'mouse') move(down)  // A finger may be about to scroll the page.
    addEventListener('pointermove', move, {signal})
    addEventListener('pointerup', up => { report('to', move(up)); end() }, {signal})
    addEventListener('pointercancel', () => { slider.move(start.position); end() }, {signal})
  }

  plot.addEventListener('pointerdown', scrub)
  const listening = new AbortController()
  for (const release of ['pointerup', 'keyup']) addEventListener(release, () => {
    if (!plot.isConnected) listening.abort()
    else if (passed.size > 1 && !isScrubbing) report('passed')
  }, {capture: true, signal: listening.signal})
  return {onto}
}
