// A click or tap on a chart whose layout has `meta.threshold` picks that place on its x axis.
const SLIP = 6  // A press that travels more pixels than this is a zoom or a swipe.
const DOUBLE_MS = 300  // A second click this soon resets the zoom instead.

export function addThreshold(plot, pick) {
  let waiting
  plot.addEventListener('pointerdown', down => {
    if (waiting) return void (waiting = clearTimeout(waiting))
    if (down.button || !plot.layout?.meta?.threshold || !down.target.matches('.nsewdrag')) return
    const axis = plot._fullLayout.xaxis, pressed = new AbortController(), {signal} = pressed
    const place = axis.p2d(down.clientX - plot.getBoundingClientRect().left - axis._offset)
    const report = `above:${place},${axis.range[1] - axis.range[0]}`
    addEventListener('pointercancel', () => pressed.abort(), {signal})
    addEventListener('pointerup', up => {
      pressed.abort()
      if (Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) > SLIP) return
      waiting = setTimeout(() => { waiting = undefined; pick(report) }, DOUBLE_MS)
    }, {signal})
  })
}
