// Keeps what a visitor does in the order in which they did it, and carries on after a reload or a lost connection.
//
// Streamlit sends typed text only when its field loses the focus, and merges taps that arrive during a run.
// So a tap waits here until the text is sent and the server has answered, and is then made again.
const TAPS = '.stButton button, .stDownloadButton button, .stPageLink a, .stCode button'
const QUIET_MS = 50, UNSENT_MS = 700, LOST_MS = 6000
const app = () => document.querySelector('.stApp')
const waiting = []
let page, toldAddress, edited, sentAt = 0, heardAt = 0, actedAt = 0, replaying = false
let awaited  // The last edit, and the run that was on screen when it was made.

const sockets = new WeakSet(), send = WebSocket.prototype.send
WebSocket.prototype.send = function (message) {
  if (!sockets.has(this)) this.addEventListener('message', () => { heardAt = performance.now() })
  sockets.add(this)
  sentAt = performance.now()
  return send.call(this, message)
}

function noteEdit() {
  awaited = {at: performance.now(), run: page?.data.run}
}

// A new run shows that the server has the last edit. An edit that changed nothing is never sent.
function isReceived() {
  if (!awaited || page?.data.run !== awaited.run) return true
  return performance.now() - awaited.at > (sentAt >= awaited.at ? LOST_MS : UNSENT_MS)
}

function isSettled() {
  const now = performance.now(), {testScriptState, testConnectionState} = app().dataset
  const answered = heardAt >= sentAt || now - sentAt > LOST_MS
  const quiet = now - Math.max(heardAt, actedAt) > QUIET_MS
  return isReceived() && answered && quiet && testScriptState === 'notRunning' && testConnectionState === 'CONNECTED'
}

function inTurn(action) {
  waiting.push(action)
  if (waiting.length === 1) takeTurn()
}

function takeTurn() {
  if (!isSettled()) return setTimeout(takeTurn, 10)
  waiting[0]()
  actedAt = performance.now()
  waiting.shift()
  if (waiting.length) takeTurn()
}

// A run may have replaced the element. Its successor has the same words.
function tapAgain(element, words) {
  const alike = [...document.querySelectorAll(TAPS)].filter(other => other.textContent === words)
  replaying = true
  ;(element.isConnected ? element : alike[0])?.click()
  replaying = false
}

const hasUnsentText = () => edited && edited === document.activeElement

addEventListener('input', ({target}) => {
  if (target.matches('.stTextInput input, .stTextArea textarea')) edited = target
}, true)
addEventListener('focusout', ({target}) => {
  if (target !== edited) return
  edited = undefined
  noteEdit()
}, true)
// Sending the text at the press could move the button away before the release.
addEventListener('mousedown', event => hasUnsentText() && event.target.closest(TAPS) && event.preventDefault(), true)
addEventListener('click', event => {
  const element = event.target.closest(TAPS), opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey
  const isEdit = element?.matches('.stButton button:not([role=dialog] *)')
  if (replaying && isEdit) noteEdit()
  if (replaying || opensElsewhere) return
  // Safari leaves the focus in a field when a button is tapped.
  if (hasUnsentText() && event.target.closest('button, a, label') && !edited.closest('.stElementContainer').contains(event.target)) edited.blur()
  if (element && (waiting.length || !isSettled())) {
    event.preventDefault()
    event.stopPropagation()
    const words = element.textContent
    inTurn(() => tapAgain(element, words))
  } else {
    actedAt = performance.now()
    if (isEdit) noteEdit()
  }
}, true)

// Data too long for the address stays in this tab, and goes back to the server if that has forgotten it.
function keep() {
  if (page?.data.overflow) sessionStorage.kept = JSON.stringify({address: location.href, ...page.data})
}

function restore() {
  const {address, overflow, visit} = JSON.parse(sessionStorage.kept ?? '{}')
  if (address !== location.href || visit === page.data.visit) return
  delete sessionStorage.kept
  inTurn(() => page.setTriggerValue('kept', overflow))
}

// A lesson's draft stays in this browser. The newer copy wins: the server's if it has just changed, else the stored one.
let seenDraft = '', sentDraft
function syncDraft() {
  const {draft, visit} = page.data, stored = localStorage.lessonDraft ?? ''
  if (draft && draft !== seenDraft) localStorage.lessonDraft = draft
  else if (stored !== draft && sentDraft !== visit + stored) {
    sentDraft = visit + stored
    inTurn(() => page.setTriggerValue('draft', stored))
  }
  seenDraft = draft
}

// Over plain http, as from a laptop in a classroom, a browser has no clipboard API, and Copy would do nothing.
navigator.clipboard ??= {
  async writeText(text) {
    const fill = event => {
      event.clipboardData.setData('text/plain', text)
      event.preventDefault()
    }
    document.addEventListener('copy', fill)
    const isCopied = document.execCommand('copy')
    document.removeEventListener('copy', fill)
    if (!isCopied) throw new Error('The browser refused to copy.')
  },
}

addEventListener('storage', syncDraft)
addEventListener('pagehide', keep)
// A new session knows none of the old one's fragments, so the whole page must run again, from its link.
new MutationObserver(() => {
  if (app().dataset.testConnectionState !== 'CONNECTED') keep()
  else inTurn(() => page.setTriggerValue('reconnected', true))
}).observe(app(), {attributeFilter: ['data-test-connection-state']})

export default function (component) {
  page = component
  try { restore(); syncDraft() } catch { /* A browser may deny storage to a page in a frame. */ }
  // Community Cloud frames each app under /~/+/, which is no part of its public address.
  const address = location.origin + location.pathname.replace('/~/+/', '/')
  if (window !== top && address !== toldAddress) inTurn(() => page.setStateValue('address', address))
  toldAddress = address
}
