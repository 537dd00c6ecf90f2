// Reports a held st.slider's position, with one request in flight, and backs off when the server lags.
const TICK_MS = 10
let server, send, held, pending, shownHeld = false, seq = 0, slowReplies = 0, restUntil = 0, rests = 0

export function follow(latest, report) {
  if (held && server.revision !== latest.revision) held.sent = undefined
  server = latest
  send = report
  if (!pending || pending.seq !== latest.seq) return
  slowReplies = pending.waited > server.slow_ms ? slowReplies + 1 : 0
  if (!slowReplies) rests = 0
  settle(slowReplies >= 2)
}

// A busy browser skips ticks, so a slow phone's own drawing is not taken for a slow server.
function wait() {
  pending.waited += TICK_MS
  if (pending.waited >= server.lost_ms) settle(true)
}

function settle(lagging) {
  clearInterval(pending.timer)
  pending = undefined
  if (!lagging) return push()
  const rest = Math.min(server.rest_ms * 2 ** rests++, server.longest_rest_ms)
  restUntil = performance.now() + rest
  setTimeout(push, rest + 1)
}

function push() {
  if (!held?.input.isConnected || pending || held.input.value === held.sent) return
  if (performance.now() < restUntil) return
  held.sent = held.input.value
  shownHeld = true
  pending = {seq: ++seq, waited: 0, timer: setInterval(wait, TICK_MS)}
  send({seq, slider: held.slider, position: +held.sent, revision: server.revision})
}

addEventListener('pointerdown', ({target}) => {
  const slider = server?.sliders.find(key => target.closest?.(`.st-key-${key}`))
  const input = slider && target.closest(`.st-key-${slider}`).querySelector('input[type=range]')
  held = input ? {slider, input, start: input.value, sent: input.value} : undefined
  // A press on the track moves the thumb at once, so the chart need not wait for the release.
  if (held) requestAnimationFrame(push)
}, true)

addEventListener('pointermove', () => held && requestAnimationFrame(push), true)

for (const end of ['pointerup', 'pointercancel']) addEventListener(end, () => {
  const released = held
  held = undefined
  if (pending) { clearInterval(pending.timer); pending = undefined }
  // A slider let go where it began reports nothing, so the chart must be sent back there.
  if (released && shownHeld) setTimeout(() => released.input.value === released.start && send({}), 50)
  shownHeld = false
}, true)
