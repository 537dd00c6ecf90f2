// Runs inside the page: times a slider's release until the first painted frame with other curves or points.
const now = () => performance.now()
const shapes = '.js-plotly-plot path.js-line, .js-plotly-plot path.point'
window.picture = () =>
  [...document.querySelectorAll(shapes)].map(e => e.getAttribute('d') + e.getAttribute('transform')).join()

window.awaitRelease = () => {
  window.repaint = new Promise((done, fail) => {
    setTimeout(() => fail(new Error('no repaint within 10 s')), 10000)
    const before = picture()
    addEventListener('pointerup', ({timeStamp}) => {
      const frame = () => {
        const current = picture()
        if (!current || current === before) return requestAnimationFrame(frame)
        const afterPaint = new MessageChannel()
        afterPaint.port1.onmessage = () => done(now() - timeStamp)
        afterPaint.port2.postMessage(0)
      }
      requestAnimationFrame(frame)
    }, {once: true, capture: true})
  })
}

window.countFrames = milliseconds => {
  window.counted = new Promise(done => {
    const end = now() + milliseconds, counts = {updates: 0, blank: 0}
    let last = picture()
    const frame = () => {
      const current = picture()
      if (!current) counts.blank++
      else if (current !== last) counts.updates++
      last = current || last
      now() < end ? requestAnimationFrame(frame) : done(counts)
    }
    requestAnimationFrame(frame)
  })
}
