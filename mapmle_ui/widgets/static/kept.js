
// The tab keeps each page's link, and the values too long for it, for a server that has forgotten the visit.
// state/kept.py writes and reads them.
const TOO_LARGE = JSON.stringify({longer: {}, is_cut_short: true})

function keepLink({page, query, visit}) {
  if (visit === sessionStorage.visit) sessionStorage[`query:${page}`] = query
}

function keepOverflow({page, overflow}) {
  try { sessionStorage[`overflow:${page}`] = overflow } catch { sessionStorage[`overflow:${page}`] = TOO_LARGE }
}

function handBack({data: {page: here, visit}}) {
  if (visit === sessionStorage.visit) return
  sessionStorage.visit = visit
  const pages = Object.keys(sessionStorage).flatMap(key => key.match(/^query:(.+)/)?.[1] ?? [])
  const records = pages
    .map(name => [name, {query: sessionStorage[`query:${name}`], overflow: sessionStorage[`overflow:${name}`] ?? ''}])
    .filter(([name, {query, overflow}]) => name === here ? overflow : query)  // This page's link is in the address.
  if (records.length) inTurn(() => page.setTriggerValue('kept', JSON.stringify(Object.fromEntries(records))))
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

// The page's component and its receipt arrive in either order, so each calls this.
function keep() {
  if (!page) return
  try {
    handBack(page)
    if (page.data !== keptData) keepOverflow(keptData = page.data)
    if (window.mapmleReceipt) keepLink(window.mapmleReceipt.data)
    syncDraft()
  } catch { /* A browser may deny storage to a page in a frame. */ }
}

let keptData
addEventListener('receipt', keep)
addEventListener('storage', () => page && syncDraft())
