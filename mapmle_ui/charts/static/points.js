// Puts a handle on each point in the layout's `meta.points`. While one is dragged, the server draws the frame
// for its place, one request at a time. The release reports that place as a pick.
export function addPoints(view, showFrame) {
  const {root, plot} = view, handles = []
  let held

  function add() {
    const handle = root.appendChild(Object.assign(document.createElement('div'), {className: 'handle'}))
    handle.addEventListener('pointerdown', event => drag(handle, event))
    handles.push(handle)
  }

  function put(handle, x, y, {xaxis, yaxis} = plot._fullLayout) {
    Object.assign(handle.style, {left: `${xaxis._offset + xaxis.d2p(x)}px`, top: `${plot.offsetTop + yaxis._offset + yaxis.d2p(y)}px`})
    handle.hidden = x < xaxis.range[0] || x > xaxis.range[1] || y > yaxis.range[1]
  }

  function drag(handle, down) {
    if (down.button || held) return
    const {xaxis, yaxis} = plot._fullLayout, index = handles.indexOf(handle), token = view.data.points
    const [x, y] = JSON.parse(plot.layout.meta.points)[index], ended = new AbortController(), {signal} = ended
    const within = (axis, pixel) => Math.min(Math.max(axis.p2d(pixel), axis.range[0]), axis.range[1])
    let report, asked, busy

    async function fetchFrames() {
      busy = true
      while (report !== asked && !signal.aborted) {
        const query = new URLSearchParams({at: asked = report})
        const reply = await fetch(new URL(`frames/${token}?${query}`, document.baseURI)).then(response => response.json())
        if (reply.frames.length && !signal.aborted) showFrame({...reply.frames[0], keepsAxes: true}, true)
      }
      busy = false
    }

    function end(isDropped) {
      ended.abort()
      held = undefined
      if (isDropped && report) view.setTriggerValue('picked', report)
      else showFrame(undefined).then(() => refresh())
    }

    held = handle
    down.preventDefault()
    handle.setPointerCapture(down.pointerId)
    handle.addEventListener('pointermove', ({clientX, clientY}) => {
      const to = [within(xaxis, xaxis.d2p(x) + clientX - down.clientX), within(yaxis, yaxis.d2p(y) + clientY - down.clientY)]
      put(handle, ...to)
      report = [index, ...to, xaxis.range[1] - xaxis.range[0]].map(number => +number.toPrecision(12)).join()
      if (!busy) fetchFrames().catch(() => {})  // Without frames, the release still moves the point.
    }, {signal})
    handle.addEventListener('pointerup', () => end(true), {signal})
    handle.addEventListener('pointercancel', () => end(false), {signal})
  }

  function refresh(layout = plot.layout, axes = plot._fullLayout) {
    const points = JSON.parse(layout?.meta?.points ?? '[]')
    while (handles.length > points.length) handles.pop().remove()
    while (handles.length < points.length) add()
    points.forEach((point, index) => handles[index] === held || put(handles[index], ...point, axes))
  }

  return {refresh, get isHeld() { return Boolean(held) }}
}
