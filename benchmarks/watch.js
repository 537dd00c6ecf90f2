// Runs inside the page: times a slider's release until the first and the last painted frame with other curves or points.
const now = () => performance.now()
const shapes = '.js-plotly-plot path.js-line, .js-plotly-plot path.point'
window.picture = () =>
  [...document.querySelectorAll(shapes)].map(e => e.getAttribute('d') + e.getAttribute('transform')).join()

// The first repaint may show a frame that was sent ahead. The last is the server's own chart.
window.awaitRelease = () => {
  window.repaints = new Promise((done, fail) => {
    setTimeout(() => fail(new Error('no repaint within 10 s')), 10000)
    const times = []
    let last = picture(), busyAt
    addEventListener('pointerup', ({timeStamp}) => {
      const frame = () => {
        const current = picture(), running = document.querySelector('.stApp').dataset.testScriptState !== 'notRunning'
        const changed = current && current !== last
        if (changed) {
          last = current
          const afterPaint = new MessageChannel()
          afterPaint.port1.onmessage = () => times.push(now() - timeStamp)
          afterPaint.port2.postMessage(0)
        }
        if (changed || running) busyAt = now()
        if (times.length && now() - busyAt > 400) done([times[0], times.at(-1)])
        else requestAnimationFrame(frame)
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
