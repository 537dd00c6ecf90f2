// Keeps what a visitor does in the order in which they did it.
//
// Streamlit sends typed text only when its field loses the focus, and merges taps that arrive during a run.
// So a tap waits here until the server has answered all that came before it, and is then made again.
const TAPS = '.stButton button, .stDownloadButton button, .stPageLink a, .stCode button'
const app = () => document.querySelector('.stApp')
const waiting = []
let edited, askAgain, replaying = false
let isSending = false  // Something has just been done, and Streamlit has yet to send it.
let sent = 0, answered = 0, asked = 0  // Each counts messages to the server.
let lastReceipt = window.mapmleReceipt?.data

const send = WebSocket.prototype.send
WebSocket.prototype.send = function (message) {
  sent++
  return send.call(this, message)
}

// Every run answers at least one message. Where several were merged, only an answer to `ask` shows that.
addEventListener('receipt', () => {
  const receipt = window.mapmleReceipt.data, isSameVisit = receipt.visit === lastReceipt?.visit
  if (isSameVisit) answered = Math.min(answered + receipt.runs - lastReceipt.runs, sent)
  if (receipt.asked <= sent) answered = Math.max(answered, receipt.asked)
  if (!isSameVisit || receipt.page !== lastReceipt.page) asked = 0  // The last page took any question with it.
  lastReceipt = receipt
  takeTurn()
})

function ask() {
  if (asked >= sent || !window.mapmleReceipt?.parentElement.isConnected) return
  asked = sent + 1
  window.mapmleReceipt.setStateValue('asked', asked)
  // Streamlit drops a fragment's message if it meets a run of the whole page, and every later tap would then wait.
  clearTimeout(askAgain)
  askAgain = setTimeout(() => {
    if (answered < asked) asked = 0
    takeTurn()
  }, 2000)
}

const isIdle = () => !isSending && app().dataset.testScriptState === 'notRunning' && app().dataset.testConnectionState === 'CONNECTED'
// A page that has failed gives no receipt, and its buttons must still work.
const isAnswered = () => answered >= Math.max(sent, asked) || !document.querySelector('.st-key-receipt')

// Streamlit sends a message from a task that it queues, so ours must queue behind that one.
function letStreamlitSend() {
  const mine = isSending = {}
  setTimeout(() => setTimeout(() => {
    if (isSending === mine) isSending = false
    takeTurn()
  }))
}

function inTurn(action) {
  waiting.push(action)
  if (waiting.length === 1) letStreamlitSend()
}

function takeTurn() {
  if (!waiting.length || !isIdle()) return
  if (!isAnswered()) return ask()
  letStreamlitSend()
  waiting.shift()()
}

new MutationObserver(takeTurn).observe(app(), {attributeFilter: ['data-test-script-state', 'data-test-connection-state']})

// A run may have replaced the element. Its successor has the same words.
function tapAgain(element, words) {
  const alike = [...document.querySelectorAll(TAPS)].filter(other => other.textContent === words)
  replaying = true
  ;(element.isConnected ? element : alike[0])?.click()
  replaying = false
}

const hasUnsentText = () => edited && edited === document.activeElement

function letGoOfText() {
  edited = undefined
  letStreamlitSend()
}

addEventListener('input', ({target}) => {
  if (target.matches('.stTextInput input, .stTextArea textarea')) edited = target
}, true)
addEventListener('focusout', ({target}) => target === edited && letGoOfText(), true)
// Sending the text at the press could move the button away before the release.
addEventListener('mousedown', event => hasUnsentText() && event.target.closest(TAPS) && event.preventDefault(), true)
addEventListener('click', event => {
  const element = event.target.closest(TAPS), opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey
  if (replaying || opensElsewhere) return
  // Safari leaves the focus in a field when a button is tapped.
  if (hasUnsentText() && event.target.closest('button, a, label') && !edited.closest('.stElementContainer').contains(event.target)) edited.blur()
  if (!element) return
  if (!waiting.length && isIdle() && isAnswered()) return letStreamlitSend()
  event.preventDefault()
  event.stopPropagation()
  const words = element.textContent
  inTurn(() => tapAgain(element, words))
}, true)
