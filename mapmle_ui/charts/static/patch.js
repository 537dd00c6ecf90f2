// Changes elements in place. A new element makes the browser check the page's styles again, which takes most of a frame.

export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value)
  }
  return element
}

export function setText(element, text) {
  if (element.childNodes.length !== 1 || element.firstElementChild) element.textContent = text
  else if (element.firstChild.data !== text) element.firstChild.data = text
}

// Exactly `count` children of `parent`. `make` gives any that are lacking.
export function childrenOf(parent, count, make = () => parent.firstElementChild.cloneNode(true)) {
  while (parent.children.length < count) parent.append(make())
  while (parent.children.length > count) parent.lastElementChild.remove()
  return [...parent.children]
}

// The same result as setting innerHTML.
export function setHtml(element, html) {
  patchChildren(element, Object.assign(document.createElement('template'), {innerHTML: html}).content)
}

function patchChildren(parent, model) {
  const olds = [...parent.childNodes], news = [...model.childNodes]
  for (const extra of olds.slice(news.length)) extra.remove()
  news.forEach((node, index) => {
    const old = olds[index]
    if (!old) parent.append(node)
    else if (old.isEqualNode(node)) return
    else if (old.nodeName !== node.nodeName || `${old.getAttributeNames?.()}` !== `${node.getAttributeNames?.()}`) old.replaceWith(node)
    else if (!node.attributes) old.data = node.data
    else patchChildren(setAttributes(old, Object.fromEntries([...node.attributes].map(({name, value}) => [name, value]))), node)
  })
}
