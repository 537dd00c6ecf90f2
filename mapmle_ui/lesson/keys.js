// A clicker sends Page Up, Page Down and, from its blank-screen button, "." or "b".
const BUTTONS = {PageDown: 'next', ArrowRight: 'next', PageUp: 'back', ArrowLeft: 'back', '.': 'reveal', b: 'reveal'}
const USES_KEYS = 'input, textarea, select, [role=slider], [role=tab], [role=radio], [role=menuitem], [role=option], [role=region]'

addEventListener('keydown', event => {
  const name = BUTTONS[event.key]
  if (!name || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return
  if (!document.querySelector('.st-key-card') || document.querySelector('[role=dialog]')) return
  if (!event.key.startsWith('Page') && event.target.closest(USES_KEYS)) return
  event.preventDefault()
  event.stopPropagation()
  document.querySelector(`.st-key-${name} :is(a, button)`)?.click()
}, true)

export default () => {}
