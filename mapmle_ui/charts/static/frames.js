// The frames of one slider, fetched from charts/frames.py coarse to fine, with one request in flight.
const STOPS = 64, BATCH = 16, BUSY_MS = 700

export class Track {
  frames = new Map()
  #more = true
  #loading
  #first

  constructor({token, span: [low, high, step]}) {
    const steps = Math.round((high - low) / step)
    const stops = new Set([low, high])
    for (let gap = STOPS / 2; gap >= 1; gap /= 2) {
      for (let stop = gap; stop < STOPS; stop += gap) stops.add(+(low + step * Math.round(steps * stop / STOPS)).toPrecision(15))
    }
    // A frame further from the thumb than `reach` would mislead more than a chart that waits.
    Object.assign(this, {token, step, stops: [...stops], reach: (high - low) / 15})
  }

  // Resolves when all stops are here, or the server has no more. The position `first` jumps the queue.
  load(first) {
    this.#first = first ?? this.#first
    return this.#loading ??= this.#fetchAll().catch(() => {}).finally(() => { this.#loading = undefined })
  }

  stop() {
    this.#more = false
  }

  async #fetchAll() {
    while (this.#more) {
      const wanted = new Set([this.#first ?? [], this.stops].flat().filter(position => !this.frames.has(position)))
      if (!wanted.size) return
      const query = new URLSearchParams({at: [...wanted].slice(0, BATCH)})
      const response = await fetch(new URL(`frames/${this.token}?${query}`, document.baseURI))
      const {frames, more} = await response.json()
      for (const frame of frames) this.frames.set(frame.position, frame)
      if (!more) this.stop()
      else if (!frames.length) await new Promise(resume => setTimeout(resume, BUSY_MS))
    }
  }
}
