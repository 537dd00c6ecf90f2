// Runs a downloaded page. menu.js joins this to the modules that it imports, so their names must all differ.
import {placeLabels} from './labels.js'
import {fitted, widen} from './layout.js'

document.body.insertAdjacentHTML('beforeend', `<style>
  body.stApp { box-sizing: border-box; margin: auto; max-width: 45rem; padding: 1rem .8rem; font-family: Arial, sans-serif;
    color: var(--st-text-color); background: var(--st-background-color); accent-color: var(--st-primary-color); }
  body.stApp h1 { margin: .2rem 0 .8rem; font-size: 1.6rem; white-space: normal; overflow-wrap: anywhere; }
  #answer { margin-bottom: .8rem; }
  #answer .readout dl { margin-top: .6rem; gap: .5rem 1.6rem; }
  #answer .readout:first-child { display: flex; flex-direction: column; }
  #answer .readout:first-child > .sentence { order: -1; font-weight: 600; }
  #answer :is(.classes, .arithmetic) { position: static; width: auto; }
  #answer .threshold button { display: none; }
  #plot { height: 360px; overflow: hidden; }
  #slider { display: block; width: 100%; height: 2rem; margin: 0; }
  #facts { display: grid; grid-template-columns: 5rem minmax(0, 1fr); gap: .35rem .8rem; padding-top: .8rem; border-top: 1px solid var(--line); font-size: .875rem; line-height: 1.35; }
  #facts dt { font-weight: 600; }
  #facts dd { margin: 0; overflow-wrap: anywhere; }
  #facts a { color: var(--map); font-size: .75rem; word-break: break-all; }
  @media (min-width: 561px) { /* A page of paper is as narrow as a tablet, but is read like a desk's screen. */
    #answer .readout dl { justify-content: start; column-gap: 2.4rem; }
    #answer .readout:first-child > .sentence { font-size: 1.1rem; }
    #answer .stat:not(.long) dd { font-size: 1.35rem; }
    #answer .decision dl { display: grid; grid-template-columns: auto auto; }
  }
  @page { margin: 12mm; }
  @media print { #slider { display: none; } body { print-color-adjust: exact; } }
</style>
<p id="source" class="small"></p><h1 id="question"></h1><div id="answer"></div>
<div class="chart"><div id="strip" class="strip"></div></div>
<div id="plot" role="img"></div>
<label hidden><span id="name"></span>: <b id="value"></b><input id="slider" type="range" step="any"></label>
<p id="fixed" class="small"></p><p id="moved" class="small" hidden></p><dl id="facts"></dl>`)

const part = id => document.getElementById(id)
const bytes = Uint8Array.from(atob(document.body.dataset.saved.split(',')[1]), letter => letter.charCodeAt(0))
const {report, slider, start, others} = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json()
const stops = [start, ...others].sort((a, b) => a.position - b.position)
let current = start

document.title = part('question').textContent = report.question
part('source').textContent = `MLE/MAP explorer · ${report.title} · ${report.saved}`
part('facts').innerHTML = `${report.facts}<dt>Link</dt><dd><a id="link"></a></dd>`
part('link').href = part('link').textContent = report.link
part('moved').textContent = `The slider has moved. The lines below are for ${slider.value}, as saved.`

async function showStop(stop) {
  current = stop
  const {traces, layout} = fitted(stop.figure, part('plot'))
  widen(layout, JSON.parse(start.figure).layout)
  part('plot').setAttribute('aria-label', stop.alt)
  part('strip').innerHTML = stop.strip
  part('answer').style.minHeight = stop === start ? '' : `${part('answer').offsetHeight}px`  // The slider must not jump up.
  part('answer').innerHTML = report.answer || stop.readout
  part('moved').hidden = stop === start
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

// Paper is white, whichever theme the page was saved in.
const onScreen = document.body.style.cssText
for (const [event, theme] of [['beforeprint', '--st-text-color: #1d2633; --st-background-color: #fff'], ['afterprint', '']]) {
  addEventListener(event, () => {
    document.body.style.cssText = `${onScreen};${theme}`
    showStop(current)
  })
}
