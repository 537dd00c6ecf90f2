
// A clicker sends Page Up, Page Down and, from its blank-screen button, "." or "b".
// Forward reveals the answer first, so that two buttons are enough.
const FORWARD = ['reveal', 'next']
const BUTTONS = {PageDown: FORWARD, ArrowRight: FORWARD, PageUp: ['back'], ArrowLeft: ['back'], '.': ['reveal'], b: ['reveal']}
const USES_ARROWS = 'input, textarea, select, [role=slider], [role=tab], [role=radio], [role=menuitem], [role=option], [role=region]'

function isTyping({target: field}) {
  if (!field.matches('input[type=text], textarea')) return false
  const atTheEnd = field.value && field.selectionStart === field.value.length
  return field === edited || !atTheEnd
}

const cardButton = names => names.map(name => document.querySelector(`.st-key-${name} :is(a, button):not(:disabled)`)).find(Boolean)

addEventListener('keydown', event => {
  const sendsText = event.key === 'Enter' && (event.target.matches('input') || event.ctrlKey || event.metaKey)
  if (sendsText && edited) letGoOfText()
  const names = BUTTONS[event.key]
  if (!names || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return
  // Between two steps on different pages there is no card, but the address still names a step.
  const isPlaying = document.querySelector('.st-key-card') || new URLSearchParams(location.search).has('step')
  if (!isPlaying || document.querySelector('[role=dialog]')) return
  if (event.key.startsWith('Arrow') && event.target.closest(USES_ARROWS)) return
  if (event.key.length === 1 && (isTyping(event) || !cardButton(names))) return
  event.preventDefault()
  event.stopPropagation()
  edited?.blur()
  inTurn(() => { const button = cardButton(names); if (button) tapAgain(button) })
}, true)

addEventListener('click', ({target}) => {
  if (target.closest('.st-key-next, .st-key-back')) document.querySelector('[data-testid=stMain]').scrollTo(0, 0)
})

// Streamlit sends a field's text at Enter, but a box's only at Ctrl+Enter.
function sendText(field) {
  if (field !== edited) return
  const enter = {key: 'Enter', code: 'Enter', keyCode: 13, charCode: 13, ctrlKey: field.matches('textarea'), bubbles: true}
  for (const type of ['keydown', 'keypress']) field.dispatchEvent(new KeyboardEvent(type, enter))
}

// In a data box, Enter begins a new line and sends the text too. A lesson is sent at any pause, so a reload keeps it.
let pause
addEventListener('input', ({target, inputType}) => {
  clearTimeout(pause)
  if (target.matches('.st-key-box textarea') && inputType === 'insertLineBreak') setTimeout(sendText, 0, target)
  else if (target.matches('[class*=st-key-lesson-] :is(textarea, input[type=text]):not([role=combobox])')) pause = setTimeout(sendText, 500, target)
})
