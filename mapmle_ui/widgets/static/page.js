
// The page's component, which carries on after a lost connection.
let page, toldAddress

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

// A new session knows none of the old one's fragments, so the whole page must run again, from its link.
new MutationObserver(() => {
  if (app().dataset.testConnectionState !== 'CONNECTED') return
  letStreamlitSend()
  page.setTriggerValue('reconnected', true)
}).observe(app(), {attributeFilter: ['data-test-connection-state']})

export default function (component) {
  page = component
  keep()
  // Community Cloud frames each app under /~/+/, which is no part of its public address.
  const address = location.origin + location.pathname.replace('/~/+/', '/')
  if (window !== top && address !== toldAddress) inTurn(() => page.setStateValue('address', address))
  toldAddress = address
}
