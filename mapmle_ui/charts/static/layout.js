// Fits a figure to the element that shows it: its size, its theme and, on a phone, its scarce room.
import {hasRows} from './pick.js'

export const axesOf = layout => Object.keys(layout).filter(name => /^[xy]axis/.test(name))
let drawings = 0

export function fitted(figure, plot) {
  const {data: traces, layout} = JSON.parse(figure)
  const css = getComputedStyle(plot), background = css.getPropertyValue('--st-background-color')
  const narrow = plot.clientWidth < 520
  Object.assign(layout, {width: plot.clientWidth, height: plot.clientHeight})
  Object.assign(layout.font, {color: css.getPropertyValue('--st-text-color'), family: css.fontFamily})
  if (narrow) tighten(layout, traces)
  // On a touch screen a swipe must scroll the page, so zooming waits for full screen.
  if (matchMedia('(pointer: coarse)').matches && !document.fullscreenElement) layout.dragmode = false
  // plotly reuses the shapes of a trace that it knows, and leaves them as they were if the trace has become empty.
  drawings++
  traces.forEach((trace, index) => { trace.uid = `${drawings}-${index}` })
  for (const {textfont} of traces) {
    if (textfont?.shadow) textfont.shadow = Array(4).fill(`0 0 4px ${background}`).join()
    if (narrow && textfont?.size) textfont.size = 13
  }
  return {traces, layout}
}

// Under a moving slider the axes stay as they were in `start`, and grow only where the frame needs more room.
export function widen(layout, start) {
  for (const name of axesOf(layout)) {
    const own = layout[name].range, before = start[name]?.range
    if (!own || !before) continue
    const ends = [Math.min(...own, ...before), Math.max(...own, ...before)]
    layout[name].range = own[0] < own[1] ? ends : ends.reverse()
  }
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
