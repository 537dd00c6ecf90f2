// While a slider is held, by pointer or key, the chart shows the frame nearest its thumb.
// After the release that frame stays until the server's own chart has caught up with the thumb.
import {Track} from './frames.js'

const REST_MS = 120  // A thumb that rests between two stops for this long gets a frame of its own.
const KEYS = /^(Arrow|Page|Home|End)/
let sliders = [], tracks = new Map(), showFrame, pointedAt, pressed, active, lastUsed, driven

const inputOf = ({key}) => document.querySelector(`.st-key-${CSS.escape(key)} input[type=range]`)
const sliderAt = target => sliders.find(({key}) => target?.closest?.(`.st-key-${CSS.escape(key)}`))

// A slider's token changes with the data and with every other setting, and its old frames go with it.
export function follow(latest, show) {
  [sliders, showFrame] = [latest, show]
  for (const [token, track] of tracks) {
    if (sliders.some(slider => slider.token === token)) continue
    track.stop()
    tracks.delete(token)
  }
  if (!pressed) driven = undefined
  if (active) return choose()
  if (sliderAt(pointedAt)) trackOf(sliderAt(pointedAt)).load()
  return showFrame(undefined)
}

// For a downloaded page: the prior's slider that was used last, with all its frames, and the other sliders' values.
export async function sliderToSave() {
  const priors = sliders.filter(slider => slider.prior), choices = priors.length ? priors : sliders
  const chosen = choices.find(slider => slider.key === lastUsed) ?? choices[0], track = chosen && trackOf(chosen)
  if (!track) return undefined
  const named = ({label, value}) => ({label, value})
  const saved = {...named(chosen), position: chosen.position, fixed: sliders.filter(slider => slider !== chosen).map(named)}
  await track.load()
  return {...saved, frames: track.stops.flatMap(position => track.frames.get(position) ?? [])}
}

// Another control stands in for the slider of the setting `name`. `move` gives back the position, on the slider's steps.
// The caller reports that to the server when it calls `release`, and the frame stays until the server answers.
export function drive(name) {
  const slider = sliders.find(slider => slider.name === name)
  if (!slider) return undefined
  const {key, span: [low, high, step]} = slider
  trackOf(slider).load()
  return {
    move(to) {
      const position = Math.min(Math.max(+(step * Math.round(to / step)).toPrecision(14), low), high)
      driven = {key, position}
      press(key)
      return position
    },
    release() { pressed = undefined },
  }
}

function trackOf(slider) {
  if (!tracks.has(slider.token)) tracks.set(slider.token, new Track(slider))
  return tracks.get(slider.token)
}

// Drawing as soon as the thumb has moved leaves the next screen refresh time to paint.
const thumbMoves = new MutationObserver(() => active && choose())

function press(key) {
  pressed = key
  // Until the server has the last slider's value, this one's frames are out of date.
  if (!pressed || active) return
  active = {key: lastUsed = pressed}
  const input = inputOf(active)
  if (input) thumbMoves.observe(input, {attributeFilter: ['value']})
  requestAnimationFrame(function tick() {
    choose()
    if (active) requestAnimationFrame(tick)
    else if (pressed) press(sliders.find(({key}) => key === pressed)?.key)
  })
}

function choose() {
  const slider = sliders.find(({key}) => key === active?.key)
  const thumb = slider && (driven?.key === slider.key ? driven.position : +inputOf(slider)?.value)
  const track = Number.isFinite(thumb) && trackOf(slider)
  const away = ({position}) => Math.abs(position - thumb)
  const caughtUp = track && away(slider) <= track.step / 2
  if (!track || (caughtUp && pressed !== slider.key)) {
    active = driven = undefined
    return showFrame(undefined)
  }
  if (track !== active.track) {
    Object.assign(active, {track, frame: undefined, thumb: undefined})
    track.load()
  }
  if (thumb !== active.thumb) Object.assign(active, {thumb, askAt: performance.now() + REST_MS})
  if (pressed === slider.key && performance.now() > active.askAt) {
    active.askAt = Infinity
    track.load(caughtUp ? undefined : thumb)
  }
  // The server's own chart counts as the frame at its position.
  const nearest = [...track.frames.values()].reduce((best, frame) => away(frame) < away(best) ? frame : best, slider)
  if (caughtUp) active.frame = undefined
  else if (away(nearest) <= track.reach) active.frame = nearest === slider ? undefined : nearest
  showFrame(active.frame, true)
}

for (const approach of ['pointerover', 'focusin']) addEventListener(approach, ({target}) => {
  const slider = sliderAt(target)
  if (slider && slider !== sliderAt(pointedAt)) trackOf(slider).load()
  pointedAt = target
}, true)
addEventListener('pointerdown', ({target}) => press(sliderAt(target)?.key), true)
addEventListener('keydown', ({target, key}) => KEYS.test(key) && press(sliderAt(target)?.key), true)
for (const release of ['pointerup', 'pointercancel', 'keyup']) addEventListener(release, () => { pressed = undefined }, true)
addEventListener('blur', () => { pressed = undefined })
