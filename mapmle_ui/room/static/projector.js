// The teacher's side of a room. It shares its names with the scripts in widgets/static.
// The counts are written here, and the page runs only when its chart has new answers to show.
const NEWS_MS = 600
const ROOM_CAN_WAIT = '[role=dialog], [role=menu], [role=listbox]'
let isFetchingNews = false, isPressing = false, nearSliderAt = -Infinity, handedTo, earlierRoom

// The key stays in this tab, and out of the address. The server has null until it is handed back, as after a reload.
function roomKey() {
  const {room} = page.data
  try {
    if (room === null) return sessionStorage.roomKey
    sessionStorage.roomKey = room
  } catch { /* A browser may deny storage to a page in a frame. */ }
  return room
}

// New data could rebuild a slider under the hand, or move a menu's items. The next poll tries again.
function runForRoom(key) {
  const isBusy = isPressing || performance.now() - nearSliderAt < 700 || document.querySelector(ROOM_CAN_WAIT)
  if (!isBusy && !waiting.length) inTurn(() => isPressing || page.setTriggerValue('room', key))
}

async function watchRoom() {
  const key = page && roomKey(), panel = document.querySelector('.room[data-news]')
  if (key && page.data.room === null) return runForRoom(key)
  if (!key || !panel || isFetchingNews) return
  const {news: address, question} = panel.dataset
  isFetchingNews = true
  const {status, news} = await fetchNews(address, {key, question: +question})
  isFetchingNews = false
  document.documentElement.dataset.room = status === 200 ? 'reached' : 'unreached'
  if (status === 404) return runForRoom(key)
  const now = document.querySelector('.room[data-news]')?.dataset
  if (status !== 200 || now?.question !== question) return
  for (const name of ['phones', 'answers']) {
    for (const count of document.querySelectorAll(`.room-${name}`)) count.textContent = news[name]
  }
  if (news.changes > +now.changes) runForRoom(key)
  try { await offerEarlierRoom(address, key, news.phones) } catch { /* Storage may be denied. */ }
}

// The browser remembers its last room that had phones. Another tab takes that over only if the teacher says so,
// since the next class may share the computer.
async function offerEarlierRoom(address, key, phones) {
  const earlier = earlierRoom ??= JSON.parse(localStorage.lastRoom ?? '{}')
  if (phones) localStorage.lastRoom = JSON.stringify({key, code: document.querySelector('.room-code').textContent})
  const button = document.querySelector('.room-earlier')
  if (!button) return
  const isOpen = earlier.key && earlier.key !== key && (await fetchNews(address, {key: earlier.key, question: 0})).status === 200
  button.hidden = !isOpen
  button.textContent = `Go back to room ${earlier.code}`
  button.onclick = () => {
    page.data.room = sessionStorage.roomKey = earlier.key  // Or a poll could write this tab's own key back.
    location.reload()
  }
}

// It goes to the public address with no cookies, so it fails wherever a phone would.
async function fetchNews(address, message) {
  try {
    const options = {method: 'POST', body: JSON.stringify(message), credentials: 'omit', signal: AbortSignal.timeout?.(5000)}
    const response = await fetch(address, options), news = await response.json()
    return 'changes' in news || 'problem' in news ? {status: response.status, news} : {}
  } catch {
    return {}
  }
}

const isOnSlider = ({target}) => Boolean(target.closest?.('[data-testid=stSlider]'))
addEventListener('pointerdown', ({button}) => { isPressing = button === 0 }, true)
addEventListener('keydown', event => { isPressing = isOnSlider(event) }, true)
for (const release of ['pointerup', 'pointercancel', 'keyup', 'blur']) addEventListener(release, () => { isPressing = false }, release !== 'blur')
for (const touch of ['pointermove', 'pointerup', 'keyup']) addEventListener(touch, event => { if (isOnSlider(event)) nearSliderAt = performance.now() }, true)
// Handing the key back at once puts it ahead of any tap, which could otherwise open a second room.
addEventListener('receipt', () => {
  const key = page && roomKey()
  if (key && page.data.room === null && handedTo !== page.data.visit) inTurn(() => page.setTriggerValue('room', key))
  handedTo = page?.data.visit
})
setInterval(watchRoom, NEWS_MS)
