// What the components share. Strings among an element's children become text nodes, never markup.

function element(name, className, ...children) {
  const node = document.createElement(name)
  node.className = className
  node.append(...children)
  return node
}

function icon(name) {
  const node = element("span", "cp-icon")
  node.dataset.icon = name
  node.setAttribute("aria-hidden", "true")
  return node
}
