// The graph's legend, drawn from the same looks as its edges.

const LINE_ENDS = {
  arrow: "M34 2 L44 7 L34 12 Z",
  bar: "M39 0 h3 v14 h-3 Z",
  circle: "M35 7 a4 4 0 1 0 8 0 a4 4 0 1 0 -8 0",
  diamond: "M33 7 l5.5 -4 l5.5 4 l-5.5 4 Z",
}

function shape(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name)
  for (const [attribute, value] of Object.entries(attributes)) node.setAttribute(attribute, value)
  node.append(...children)
  return node
}

function legendEntry([label, look]) {
  const line = shape("line", { x1: 2, x2: 39, y1: 7, y2: 7, "stroke-dasharray": look.dashes.join(" ") })
  const sample = shape("svg", { width: 44, height: 14, "aria-hidden": true }, line, shape("path", { d: LINE_ENDS[look.end] }))
  const entry = element("li", "", sample, element("span", "", element("b", "", look.name), ` ${look.meaning}`))
  entry.dataset.label = label
  return entry
}

function legend(looks) {
  const list = element("ul", "", ...Object.entries(looks).map(legendEntry))
  list.setAttribute("aria-label", "Legend")
  const note = "A thicker line has more consensus. n counts the papers that say so, and is 1 where no figures are shown. ≠ marks a dispute."
  return element("footer", "", list, element("p", "", note))
}
