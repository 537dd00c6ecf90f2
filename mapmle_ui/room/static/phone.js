// One request at a time, each carrying any answer that has yet to arrive. The page shows as sent only what the
// server's last reply holds.
'use strict'
const POLL_MS = 2000, PATIENCE_MS = 8000, MATHML = 'http://www.w3.org/1998/Math/MathML'
const UNITS = {ms: 'milliseconds', s: 'seconds', min: 'minutes', h: 'hours', d: 'days'}
const $ = id => document.getElementById(id)
const [, root, typedCode = ''] = location.pathname.match(/^(.*\/join)\/?([^/]+)?\/?$/)
const clean = text => text.replace(/%[0-9a-f]{2}|[^a-z0-9]/gi, '').toUpperCase()
const code = clean(typedCode)

// The token and an unsent answer outlast a locked screen or a reload, unless the browser denies storage.
let kept = {}
try { kept = JSON.parse(localStorage[`room:${code}`]) } catch {}
kept.token = kept.token || [...crypto.getRandomValues(new Uint32Array(4))].map(part => part.toString(36).padStart(7, '0')).join('')
function keep(changes) {
  Object.assign(kept, changes)
  try { localStorage[`room:${code}`] = JSON.stringify(kept) } catch {}
}

let question, refusal = '', trouble = '', isBusy = false, timer, drawnWords, drawnForm

async function exchange() {
  if (isBusy) return
  clearTimeout(timer)
  isBusy = true
  const sent = kept.unsent, {status, reply} = await post({token: kept.token, ...sent})
  isBusy = false
  if (status === 404) return noRoom(reply.problem)
  // Any other failure may pass, so the answer waits for the next try.
  const isSettled = status === 200 || status === 400 || status === 413
  trouble = isSettled ? '' : reply.problem
  if (status === 200) {
    if (question?.id !== reply.question?.id) refusal = ''
    question = reply.question
    if (!kept.hasJoined) keep({hasJoined: true})
  }
  if (sent && isSettled) {
    refusal = reply.refusal ?? reply.problem
    if (kept.unsent === sent) keep({unsent: undefined})
  }
  draw()
  timer = setTimeout(poll, kept.unsent && isSettled ? 0 : POLL_MS * (0.75 + Math.random() / 2))
}

async function post(message) {
  const giveUp = new AbortController()
  setTimeout(() => giveUp.abort(), PATIENCE_MS)
  try {
    const response = await fetch(`${root}/${code}`, {method: 'POST', body: JSON.stringify(message), signal: giveUp.signal})
    return {status: response.status, reply: await response.json()}
  } catch {
    return {status: 0, reply: {problem: 'No connection to the room. This page keeps trying.'}}
  }
}

function poll() {
  if (!document.hidden || kept.unsent) exchange()
}

function send(answer) {
  refusal = ''
  keep({unsent: {question: question.id, answer}})
  draw()
  exchange()
}

function noRoom(problem) {
  removeEventListener('online', poll)
  document.removeEventListener('visibilitychange', poll)
  try { localStorage.removeItem(`room:${code}`) } catch {}
  for (const id of ['number', 'choices', 'coins', 'flip', 'estimates']) $(id).hidden = true
  for (const id of ['verdict', 'status', 'room']) write(id, '')
  drawWords([kept.hasJoined ? 'This room has closed.' : 'Join the room'])
  write('problem', kept.hasJoined ? (kept.unsent ? 'Your last answer did not arrive.' : '') : problem)
  $('code').value = kept.hasJoined ? '' : code
  $('enter').hidden = false
}

// A screen reader speaks a live region whenever it is written, so only a change is.
function write(id, text, className = '') {
  if ($(id).textContent !== text) $(id).textContent = text
  $(id).className = className
}

function build(node, isMath) {
  if (typeof node === 'string') return node
  const [tag, attributes, ...children] = node
  isMath = isMath || tag === 'math'
  const element = isMath ? document.createElementNS(MATHML, tag) : document.createElement(tag)
  for (const name in attributes) element.setAttribute(name, attributes[name])
  element.append(...children.map(child => build(child, isMath)))
  return element
}

function drawWords(nodes) {
  if (drawnWords !== (drawnWords = JSON.stringify(nodes))) $('words').replaceChildren(...nodes.map(node => build(node)))
}

function draw() {
  const waiting = question === undefined ? 'Joining…' : 'You are in. The next question will appear here.'
  const {activity, isOpen, choices = [], answer, feedback} = question ?? {}, focused = document.activeElement
  drawWords(question?.words ?? [waiting])
  if (question) drawForm()
  $('number').hidden = !isOpen || activity === 'flips' || choices.length > 0
  $('choices').hidden = !isOpen || !choices.length
  $('coins').hidden = activity !== 'flips'
  $('flip').hidden = !isOpen || activity !== 'flips' || answer.length >= question.flips
  $('estimates').hidden = !feedback?.mle
  if (focused.closest('[hidden]')) $('words').focus()
  for (const button of $('choices').children) button.setAttribute('aria-pressed', button.value === answer)
  for (const name of ['mle', 'map']) write(name, feedback?.[name] ?? '')
  if (activity === 'flips') drawCoins()
  const sign = {true: '✓ ', false: '✗ '}[feedback?.isRight] ?? ''
  write('verdict', [feedback?.words && sign + feedback.words, question?.outcome].filter(Boolean).join(' '), feedback?.isRight ? 'right' : '')
  write('status', ...status())
  write('problem', trouble || refusal)
}

// The form is made once for each question, so that a poll never touches what is being typed.
function drawForm() {
  const {id, activity, choices, takes, label, unit, flips, answer} = question
  write('label', `Your answer${label && `: ${label}`}${unit && `, in ${UNITS[unit] ?? unit}`}`)
  if (drawnForm === (drawnForm = JSON.stringify([id, choices]))) return
  $('typed').value = kept.unsent?.question === id ? kept.unsent.answer : answer
  $('keys').hidden = takes !== 'number'
  $('choices').replaceChildren(...choices.map(value => build(['button', {value}, value])))
  $('coins').replaceChildren(...Array.from({length: activity === 'flips' ? flips : 0}, () => build(['li', {}])))
}

function drawCoins() {
  [...$('coins').children].forEach((coin, place) => {
    coin.className = coin.textContent = question.answer[place] ?? ''
    coin.setAttribute('aria-label', {H: 'Heads', T: 'Tails'}[coin.className] ?? 'Not yet flipped')
  })
}

function status() {
  if (kept.unsent) return [trouble ? 'Your answer has not arrived yet.' : 'Sending…']
  if (!question) return ['']
  const {activity, isOpen, answer, unit, choices, flips, isDropped} = question
  if (activity === 'flips') {
    const heads = answer.split('H').length - 1
    if (!answer) return [isOpen ? `You have ${flips} flips.` : 'The flipping is over.']
    return [`${heads} ${heads === 1 ? 'head' : 'heads'} in ${answer.length} ${answer.length === 1 ? 'flip' : 'flips'}.`]
  }
  const shown = unit && !choices.length && !answer.endsWith(unit) ? `${answer} ${unit}` : answer
  if (isDropped) return [`The teacher has left out ${shown}.${isOpen ? ' You can send another.' : ''}`]
  if (!answer) return [isOpen ? '' : 'This question has closed.']
  if (!isOpen) return [`You sent ${shown}.`]
  return refusal ? [`Your earlier answer, ${shown}, still counts.`] : [`Received: ${shown}. You can still change it.`, 'arrived']
}

$('enter').onsubmit = event => {
  event.preventDefault()
  location.href = `${root}/${clean($('code').value)}`
}
$('number').onsubmit = event => {
  event.preventDefault()
  send($('typed').value.slice(0, 200))  // That is still too long to be accepted, but not to be sent.
}
$('choices').onclick = ({target}) => target.value !== undefined && send(target.value)
$('flip').onclick = () => {
  const wanted = kept.unsent?.question === question.id ? +kept.unsent.answer : 0
  send(String(Math.min(Math.max(wanted, question.answer.length) + 1, question.flips)))
}
// An iPhone's number pad lacks these keys. Pressing one must not close it.
$('keys').onmousedown = event => event.preventDefault()
$('keys').onclick = ({target}) => {
  $('typed').setRangeText(target.value ?? '', $('typed').selectionStart, $('typed').selectionEnd, 'end')
  $('typed').focus()
}

if (code) {
  keep({})
  write('room', `Room ${code.slice(0, 4)}-${code.slice(4, 16)}`)
  document.addEventListener('visibilitychange', poll)
  addEventListener('online', poll)
  draw()
  exchange()
} else {
  drawWords(['Join the room'])
  $('enter').hidden = false
}
