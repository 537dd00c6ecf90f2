// Runs a downloaded page. menu.js joins this to the modules that it imports, so their names must all differ.
import {placeLabels} from './labels.js'
import {fitted, widen} from './layout.js'

document.body.insertAdjacentHTML('beforeend', `<style>
  body.stApp { margin: auto; max-width: 70rem; padding: .5rem .8rem; font-family: Arial, sans-serif;
    color: var(--st-text-color); background: var(--st-background-color); accent-color: var(--st-primary-color); }
  #plot { height: clamp(260px, 100vh - 15rem, 640px); overflow: hidden; }
  #slider { display: block; width: 100%; height: 2rem; margin: 0; }
  #readout { margin-top: .6rem; }
</style>
<div class="chart"><div id="strip" class="strip"></div></div>
<div id="plot" role="img"></div>
<label hidden><span id="name"></span>: <b id="value"></b><input id="slider" type="range" step="any"></label>
<p id="fixed" class="small"></p><div id="readout"></div>`)

const part = id => document.getElementById(id)
const bytes = Uint8Array.from(atob(document.body.dataset.saved.split(',')[1]), letter => letter.charCodeAt(0))
const {slider, start, others} = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json()
const stops = [start, ...others].sort((a, b) => a.position - b.position)
let current = start

async function showStop(stop) {
  current = stop
  const {traces, layout} = fitted(stop.figure, part('plot'))
  widen(layout, JSON.parse(start.figure).layout)
  part('plot').setAttribute('aria-label', stop.alt)
  part('strip').innerHTML = stop.strip
  part('readout').innerHTML = stop.readout
  part('value').textContent = part('slider').ariaValueText = stop.value
  part('slider').value = stop.position
  await Plotly.react(part('plot'), traces, layout, {displayModeBar: false, showTips: false})
}

// The thumb snaps to the stops, so the value beside it is always the one that the chart and the numbers are for.
if (others.length) {
  Object.assign(part('slider'), {min: stops[0].position, max: stops.at(-1).position})
  part('slider').parentElement.hidden = false
  part('name').textContent = slider.label
  part('fixed').textContent = slider.fixed.map(({label, value}) => `${label}: ${value}`).join(' · ')
  part('slider').oninput = ({target}) => {
    const away = stop => Math.abs(stop.position - target.value)
    showStop(stops.reduce((best, stop) => away(stop) < away(best) ? stop : best))
  }
  part('slider').onkeydown = event => {
    const move = {ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1}[event.key]
    if (!move) return
    event.preventDefault()
    showStop(stops[stops.indexOf(current) + move] ?? current)
  }
}
await showStop(start)
placeLabels(part('plot'))
part('plot').on('plotly_afterplot', () => placeLabels(part('plot'), true))
addEventListener('resize', () => showStop(current))
